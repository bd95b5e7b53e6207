"""Squared distances in many columns, from a matrix product: |x - c|² = |x|² + |c|² - 2 x·c.

That is several times as quick as measuring them, but its rounding error grows with |x|² and |c|².
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Ints
from ..compiled import summing_kernel
from ..waiting import bands

FEWEST_COLUMNS, FEWEST_CELLS = 10, 10_000  # for the product to pay
IN_CACHE = 25_000  # numbers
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
        rows, offsets = np.empty((len(centers), centers.shape[1] + 2)), centers - self.middle
        rows[:, :-2], rows[:, -2], rows[:, -1] = -2 * offsets, np.vecdot(offsets, offsets), 1
        return rows

    def add_best(self, candidates: Floats, costs: Floats) -> tuple[Ints, Floats]:
        """For each row of `costs`, find the candidate that lowers it most, and lower it.

        Working out the winners' costs again is quicker than storing a large table of everyone's.
        """
        attempts, draws, d = candidates.shape
        centers, totals = candidates.reshape(-1, d), np.zeros(attempts * draws)
        for band, table in self.in_bands(self.rows(centers)):
            _cap(table, band.start, centers, self.X, self.columns[-1], costs, totals)
            if draws == 1:  # the only candidate wins
                costs[:, band] = table
        best = totals.reshape(attempts, draws).argmin(axis=1)
        winners = best + draws * np.arange(attempts)
        if table.shape[1] == len(self.X):  # one band held it all
            costs[:] = table[winners]
        elif draws > 1:
            self.add_best(centers[winners, None], costs)
        return best, totals[winners]

    def in_bands(self, rows: Floats) -> Iterator[tuple[slice, Floats]]:
        """`rows @ columns`, for as many points at a time as stay in the cache."""
        for band in bands(len(self.X), min(len(rows), IN_CACHE // 100), IN_CACHE):
            yield band, rows @ self.columns[:, band]


@summing_kernel
def _cap(
    estimates: Floats,
    top: int,
    centers: Floats,
    X: Floats,
    lengths: Floats,
    costs: Floats,
    totals: Floats,
) -> None:
    """Cap the estimates at the costs, and add them up. Short ones are measured, so 0 is exact.

    The centres fall into equal groups, one for each row of `costs`.
    """
    lengths, count = lengths[top:], estimates.shape[1]
    for j in range(len(centers)):
        ceilings, shorts, total = costs[j * len(costs) // len(centers), top:], 0, 0.0
        for i in range(count):
            shorts += estimates[j, i] <= SHORT * lengths[i]
        for i in range(count if shorts else 0):
            if estimates[j, i] <= SHORT * lengths[i]:
                measured = 0.0
                for a in range(X.shape[1]):
                    measured += (X[top + i, a] - centers[j, a]) ** 2
                estimates[j, i] = measured
        for i in range(count):
            estimates[j, i] = cost = min(estimates[j, i], ceilings[i])
            total += cost
        totals[j] += total
