"""The distances that can be asked for by name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..arrays import Data, Floats
from ..compiled import kernel
from ..points import as_points
from . import mixed, sphere
from .minkowski import minkowski


@dataclass(frozen=True)
class NamedMetric:
    prepare: Callable[[Data], np.ndarray]  # checks the data, and gives a row for each object
    between: Callable[[np.ndarray, np.ndarray], Floats]  # every row of one against the other
    cheap: bool = False  # measuring a pair again is as quick as copying it, and rounds alike


def _diagonal(A: Floats, B: Floats) -> Floats:
    """The shortest walk along a grid's lines and diagonals, known in games as octile distance.

    In two columns it is max(gaps) + (√2 - 1) min(gaps). In more, a step across m columns at once
    costs √m. Chebyshev is the same walk with every step priced at 1.
    """
    d, D = A.shape[1], np.zeros((len(A), len(B)))
    price = np.diff(np.sqrt(np.arange(d + 1)))  # what the first, second, ... column adds to a step
    _add_walks(A, B, price, np.empty(d), D)
    return D


@kernel
def _add_walks(A: Floats, B: Floats, price: Floats, gaps: Floats, D: Floats) -> None:
    d = len(gaps)
    for i in range(len(A)):
        for j in range(len(B)):
            for column in range(d):  # a short insertion sort, widest first, with no branches
                gap = abs(A[i, column] - B[j, column])
                for rank in range(column):
                    gaps[rank], gap = max(gaps[rank], gap), min(gaps[rank], gap)
                gaps[column] = gap
            for rank in range(d):
                D[i, j] += price[rank] * gaps[rank]


METRICS = {
    "euclidean": NamedMetric(as_points, partial(minkowski, power=2.0), cheap=True),
    "manhattan": NamedMetric(as_points, partial(minkowski, power=1.0), cheap=True),
    "chebyshev": NamedMetric(as_points, partial(minkowski, power=np.inf), cheap=True),
    "diagonal": NamedMetric(as_points, _diagonal),
    "cosine": NamedMetric(sphere.as_directions, sphere.cosine),
    "great-circle": NamedMetric(sphere.on_globe, sphere.great_circle),
    "matching": NamedMetric(mixed.as_category_codes, mixed.matching, cheap=True),
    "gower": NamedMetric(mixed.as_shares_of_range, mixed.gower),
    "jaccard": NamedMetric(mixed.as_presences, mixed.jaccard, cheap=True),
}
