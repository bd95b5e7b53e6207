"""DBCLASD's test: are a set's nearest-neighbour distances those of evenly scattered points?"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special.cython_special import chdtrc  # for one number, quicker than the ufunc

from ..arrays import Bools, Floats, Ints
from ..compiled import kernel


class Sample(NamedTuple):
    """Some distinct points, with each one's distance to the nearest of the others."""

    rows: Ints
    points: Floats
    gaps: Floats

    @classmethod
    def of(cls, X: Floats, rows: Ints) -> "Sample":
        points = X[rows]
        D = np.linalg.norm(points[:, None] - points, axis=2)
        np.fill_diagonal(D, np.inf)
        return cls(rows, points, D.min(axis=1))

    def plus(self, X: Floats, row: int) -> "Sample":
        points, gaps = np.concatenate((self.points, X[row : row + 1])), np.empty(len(self.gaps) + 1)
        _new_gaps(points, self.gaps, gaps)
        return Sample(np.concatenate((self.rows, (row,))), points, gaps)


class Fit(NamedTuple):
    """How well the gaps follow the law for as many uniform points on the same area."""

    side: float  # of the grid's cells: the largest gap
    area: float  # of the occupied cells
    counts: Ints  # of gaps, in bins that the law would fill equally
    chi2: float
    p: float
    bound: float  # the gap that the law expects only one of the points to exceed


def fit(sample: Sample) -> Fit:
    n, d = sample.points.shape
    side, ball = sample.gaps.item(sample.gaps.argmax()), math.pi ** (d / 2) / math.gamma(d / 2 + 1)
    cells = _cells_occupied(sample.points, side, np.zeros(4 << n.bit_length(), dtype=np.intp))
    bins = int(max(4, min(n / 5, 2 * n**0.4)))
    counts = np.empty(bins, dtype=np.intp)
    squares = _fill_bins(sample.gaps, side * (cells / ball) ** (1 / d), d, counts)
    chi2 = squares * bins / n - n  # the sum of (count - n / bins)² / (n / bins)
    bound = side * (cells / ball * (1 - n ** (-1 / n))) ** (1 / d)
    return Fit(side, cells * side**d, counts, chi2, chdtrc(bins - 2.0, max(chi2, 0.0)), bound)


class Unseen:
    """The points that a growing cluster has yet to meet."""

    def __init__(self, X: Floats, seen: Ints) -> None:
        self.columns, self.found = np.zeros((3, len(X))), np.empty(len(X), dtype=np.intp)
        self.columns[: X.shape[1]] = X.T
        self.waiting = np.ones(len(X), dtype=bool)
        self.waiting[seen] = False

    def take_near(self, row: int, radius: float) -> list[int]:
        """Those within `radius` of a point, in order. Each is given out only once."""
        return self.found[
            : _take_near(self.columns, self.waiting, row, radius, self.found)
        ].tolist()


@kernel
def _take_near(columns: Floats, waiting: Bools, row: int, radius: float, found: Ints) -> int:
    count, x, y, z = 0, columns[0, row], columns[1, row], columns[2, row]
    for i in range(len(waiting)):  # two loops, since this one can do many points at a stroke
        square = (columns[0, i] - x) ** 2 + (columns[1, i] - y) ** 2 + (columns[2, i] - z) ** 2
        found[i] = waiting[i] & (square <= radius * radius)
        count += found[i]
    taken = 0
    for i in range(len(waiting) if count else 0):
        if found[i]:
            found[taken], waiting[i], taken = i, False, taken + 1
    return count


@kernel
def _new_gaps(points: Floats, old: Floats, gaps: Floats) -> None:
    """The gaps, given what they were before the last point came."""
    last, least = len(old), np.inf
    for i in range(last):
        square = (points[i, 0] - points[last, 0]) ** 2 + (points[i, 1] - points[last, 1]) ** 2
        if points.shape[1] == 3:
            square += (points[i, 2] - points[last, 2]) ** 2
        gaps[i] = math.sqrt(square) if square < old[i] ** 2 else old[i]
        least = square if square < least else least
    gaps[last] = math.sqrt(least)


@kernel
def _cells_occupied(points: Floats, side: float, table: Ints) -> int:
    """On a grid with a cell centred on the first point. A hash table is quicker than sorting."""
    last, used = len(table) - 1, 0
    for i in range(len(points)):
        key = 1
        for column in range(points.shape[1]):
            key = key * 1_000_003 + math.floor((points[i, column] - points[0, column]) / side + 0.5)
        slot = (key * 2_654_435_761 >> 8) & last
        while table[slot] != 0 and table[slot] != key:
            slot = (slot + 1) & last
        used += table[slot] == 0
        table[slot] = key
    return used


@kernel
def _fill_bins(gaps: Floats, radius: float, d: int, counts: Ints) -> int:
    """Bin by F(x) = 1 - (1 - (x / radius)^d)^n, where a ball of that radius has the whole area.

    Gives the sum of the squared counts.
    """
    binned, squares = 0, 0
    for j in range(len(counts)):
        edge = radius * (1 - (1 - (j + 1) / len(counts)) ** (1 / len(gaps))) ** (1 / d)
        edge, below = edge if j + 1 < len(counts) else np.inf, 0
        for i in range(len(gaps)):
            below += gaps[i] < edge
        counts[j], binned = below - binned, below
        squares += counts[j] ** 2
    return squares
