"""How well a concept predicts its own members: by peaks of bell curves, or of counts."""

from functools import partial

import numpy as np

from ..arrays import Floats
from ..compiled import kernel, summing_kernel

PEAK = 1 / (2 * np.sqrt(np.pi))  # the integral of a normal density squared is PEAK / σ


@partial(kernel, fastmath={"reassoc"})  # any order, but unfused: one point's variance stays 0
def sharpness(acuity: float, one: Floats, other: Floats) -> float:
    """Size × Σ PEAK / σ, for the points of two summaries together.

    A summary is a size, then each column's sum, then its sum of squares.
    """
    n, d, total = one[0] + other[0], len(one) // 2, 0.0
    for a in range(1, d + 1):
        mean = (one[a] + other[a]) / n
        variance = (one[d + a] + other[d + a]) / n - mean * mean
        total += 1 / max(np.sqrt(max(variance, 0.0)), acuity)
    return float(n * PEAK * total)


@summing_kernel
def right_guesses(one: Floats, other: Floats) -> float:
    """Size × Σ P(value)², for the records of two summaries together.

    That is how many values are got right by guessing each as often as it occurs. A summary is a
    size, then a count for each value.
    """
    total = 0.0
    for a in range(1, len(one)):
        count = one[a] + other[a]
        total += count * count
    return float(total / (one[0] + other[0]))
