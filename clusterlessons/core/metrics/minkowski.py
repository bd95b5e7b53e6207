"""Euclidean, Manhattan and Chebyshev distances: the Minkowski powers 2, 1 and infinity."""

import numpy as np

from ..arrays import Floats
from ..compiled import kernel

SCIPY_NAMES = {1.0: "cityblock", 2.0: "euclidean", np.inf: "chebyshev"}
FEW_ROWS, LITTLE = 8, 1_000_000  # less does not repay turning the points into columns
CACHED = 80_000  # numbers that stay in the processor's cache while every row is set against them
AT_A_TIME = 4  # columns, which saves trips to memory


def minkowski(A: Floats, B: Floats, power: float) -> Floats:
    """Every row of A against every row of B. A large table is made many pairs at a stroke."""
    work = len(A) * len(B) * (B.shape[1] + 4)  # a pair costs SciPy about four columns to begin
    if min(len(A), len(B)) < FEW_ROWS or work < LITTLE:
        from scipy.spatial.distance import cdist  # slow to load, and k-means never needs it

        return cdist(A, B, SCIPY_NAMES[power])
    D, rows = np.empty((len(A), len(B))), _padded(A.T).T.copy()
    width = max(CACHED // rows.shape[1], 256)
    for left in range(0, len(B), width):
        _measure(rows, _padded(B[left : left + width].T), power, D, left)
    return D


def _padded(columns: Floats) -> Floats:
    padded = np.empty((len(columns) + -len(columns) % AT_A_TIME, columns.shape[1]))
    padded[: len(columns)], padded[len(columns) :] = columns, 0
    return padded


@kernel
def _measure(rows: Floats, columns: Floats, power: float, D: Floats, left: int) -> None:
    """Adds up the columns in order, as SciPy does, so that the two round alike."""
    for i in range(len(rows)):
        totals = D[i, left:]
        for a in range(0, len(columns), AT_A_TIME):
            own = rows[i, a], rows[i, a + 1], rows[i, a + 2], rows[i, a + 3]
            for j in range(columns.shape[1]):
                total = totals[j] if a else 0.0
                for b in range(AT_A_TIME):
                    gap = abs(own[b] - columns[a + b, j])
                    if power == 2:
                        total += gap * gap
                    elif power == 1:
                        total += gap
                    elif gap > total:
                        total = gap
                totals[j] = total
        if power == 2:
            for j in range(columns.shape[1]):
                totals[j] = np.sqrt(totals[j])
