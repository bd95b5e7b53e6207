"""The inner loop of k-means++: drawing points with chances in proportion to their costs."""

import numpy as np

from ..arrays import Floats, Ints
from ..compiled import kernel


def draw_in_proportion(weights: Floats, chances: Floats) -> Ints:
    """For each row, `np.searchsorted(weights.cumsum(), chances * weights.sum(), "right")`."""
    drawn = np.empty(chances.shape, np.intp)
    _draw(weights, np.ascontiguousarray(chances), np.empty(weights.shape[1]), drawn)
    return drawn


@kernel
def _draw(weights: Floats, chances: Floats, running: Floats, drawn: Ints) -> None:
    for row in range(len(weights)):
        total = 0.0
        for i in range(len(running)):
            total += weights[row, i]
            running[i] = total
        for draw in range(chances.shape[1]):
            low, high = 0, len(running) - 1
            while low < high:
                middle = (low + high) // 2
                passed = running[middle] > chances[row, draw] * total
                low, high = (low, middle) if passed else (middle + 1, high)
            drawn[row, draw] = low
