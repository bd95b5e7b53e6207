"""Squared distances in many columns, from a matrix product: |x - c|² = |x|² + |c|² - 2 x·c.

That is several times as quick as measuring them, but its rounding error grows with |x|² and |c|².
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats
from ..compiled import kernel
from ..waiting import bands

FEWEST_COLUMNS, FEWEST_CELLS = 8, 10_000  # for the product to pay
IN_CACHE = 50_000  # numbers
SHORT = 1e-4  # of |x|²: in a squared distance below this, the error could matter


def worth_estimating(X: Floats) -> bool:
    return X.shape[1] >= FEWEST_COLUMNS and X.size >= FEWEST_CELLS


class Estimates:
    """The points, made ready for many products. Lengths are taken from the middle of the data."""

    def __init__(self, X: Floats) -> None:
        sample = np.sort(X[:: 1 + len(X) // 30], axis=0)
        self.X, self.middle = X, sample[len(sample) // 2]
        self.columns = np.empty((X.shape[1] + 2, len(X)))  # for each point: x, then 1, then |x|²
        for band in bands(len(X), X.shape[1], IN_CACHE):
            offsets = X[band] - self.middle
            self.columns[:-2, band], self.columns[-1, band] = offsets.T, np.vecdot(offsets, offsets)
        self.columns[-2] = 1

    def rows(self, centers: Floats) -> Floats:
        """A row for each centre: -2 c, then |c|², then 1. `rows @ columns` are the estimates."""
        rows = np.empty((len(centers), centers.shape[1] + 2))
        _fill_rows(centers, self.middle, rows)
        return rows

    def squared_distances(self, centers: Floats, at_most: Floats) -> Floats:
        """From each centre to each point, up to a ceiling. Short ones are measured, so 0 is exact.

        The centres fall into equal groups, and `at_most` has a row of ceilings for each group.
        """
        rows, out = self.rows(centers), np.empty((len(centers), len(self.X)))
        for band, estimates in self.in_bands(rows):
            _correct(estimates, band.start, centers, self.X, self.columns[-1], at_most, out)
        return out

    def in_bands(self, rows: Floats) -> Iterator[tuple[slice, Floats]]:
        """`rows @ columns`, for as many points at a time as stay in the cache."""
        for band in bands(len(self.X), min(len(rows), IN_CACHE // 100), IN_CACHE):
            yield band, rows @ self.columns[:, band]


@kernel
def _fill_rows(centers: Floats, middle: Floats, rows: Floats) -> None:
    for j in range(len(centers)):
        length = 0.0
        for a in range(len(middle)):
            offset = centers[j, a] - middle[a]
            rows[j, a] = -2 * offset
            length += offset * offset
        rows[j, len(middle)], rows[j, len(middle) + 1] = length, 1.0


@kernel
def _correct(
    estimates: Floats,
    top: int,
    centers: Floats,
    X: Floats,
    lengths: Floats,
    at_most: Floats,
    out: Floats,
) -> None:
    lengths, count = lengths[top:], estimates.shape[1]
    for j in range(len(centers)):
        group, shorts = j * len(at_most) // len(centers), 0
        ceilings, part = at_most[group, top:], out[j, top:]
        for i in range(count):
            part[i] = min(estimates[j, i], ceilings[i])
            shorts += estimates[j, i] <= SHORT * lengths[i]
        for i in range(count if shorts else 0):
            if estimates[j, i] <= SHORT * lengths[i]:
                total = 0.0
                for a in range(X.shape[1]):
                    total += (X[top + i, a] - centers[j, a]) ** 2
                part[i] = min(total, ceilings[i])
