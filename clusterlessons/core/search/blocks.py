"""Comparing each of some rows with each of some others, under a Minkowski distance."""

import math
from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Ints
from ..compiled import kernel
from ..waiting import WORK, bands
from .cells import limit_for

IN_CACHE = 40_000  # numbers


class BlockSearch:
    """Each question is about the `others` within eps of each of `rows`."""

    def __init__(self, X: Floats, eps: float, power: float) -> None:
        self.X, self.power, self.limit = X, power, limit_for(eps, power)
        self.columns = np.vstack([X.T, np.zeros(len(X))]).copy()

    def add_counts(self, rows: Ints, others: Ints, counts: Ints, enough: int) -> None:
        """A row may be dropped once its count is `enough`."""
        for band in bands(len(others), self.X.shape[1], IN_CACHE):
            if band.start:
                rows = rows[counts[rows] < enough]
            columns = self._columns(others[band])
            for batch in self._batches(rows, others[band]):
                _add_counts(self.X, batch, columns, self.power, self.limit, counts)

    def links(self, rows: Ints, others: Ints, groups: Ints) -> Iterator[Ints]:
        """Pairs within eps, as m × 2 blocks: enough to make every connection between `groups`."""
        for batch in self._batches(rows, others):
            links, theirs = np.empty((len(batch) + len(others), 2), np.intp), groups[others]
            columns = self._columns(others)
            yield links[
                : _link(self.X, batch, columns, self.power, self.limit, others, theirs, links)
            ]

    def note_nearest(self, rows: Ints, others: Ints, nearest: Ints) -> None:
        """Write down each row's nearest within eps (the lowest of a tie), or -1."""
        for batch in self._batches(rows, others):
            _note_nearest(
                self.X, batch, self._columns(others), self.power, self.limit, others, nearest
            )

    def _columns(self, rows: Ints) -> Floats:
        """The points turned on their side, and a spare last line for `_measure`."""
        return self.columns.take(rows, axis=1)

    def _batches(self, rows: Ints, others: Ints) -> list[Ints]:
        size = 1 + WORK // (1 + len(others) * self.X.shape[1])
        if len(rows) <= size:
            return [rows]
        return [rows[first : first + size] for first in range(0, len(rows), size)]


@kernel
def _measure(X: Floats, row: int, columns: Floats, power: float) -> None:
    """Fill the last line with the distances from a row, left squared if they are Euclidean."""
    d = X.shape[1]
    for j in range(columns.shape[1]):
        columns[d, j] = 0
    for column in range(d):
        here = X[row, column]
        for j in range(columns.shape[1]):
            total, gap = columns[d, j], abs(columns[column, j] - here)
            gap = gap * gap if power == 2 else gap
            columns[d, j] = total + gap if power <= 2 else max(total, gap)


@kernel
def _add_counts(
    X: Floats, rows: Ints, columns: Floats, power: float, limit: float, counts: Ints
) -> None:
    for i in range(len(rows)):
        _measure(X, rows[i], columns, power)
        count = 0
        for j in range(columns.shape[1]):
            count += columns[-1, j] <= limit
        counts[rows[i]] += count


@kernel
def _link(
    X: Floats,
    rows: Ints,
    columns: Floats,
    power: float,
    limit: float,
    others: Ints,
    theirs: Ints,
    links: Ints,
) -> int:
    count = 0
    for i in range(len(rows)):
        _measure(X, rows[i], columns, power)
        own = -1
        for j in range(len(others)):
            if (columns[-1, j] <= limit) & (theirs[j] != own):
                links[count, 0], links[count, 1], taken = rows[i], others[j], theirs[j]
                count += 1
                if own < 0:
                    own = taken
                else:  # the two groups are one now, and need no second link
                    for k in range(len(others)):
                        theirs[k] += (theirs[k] == taken) * (own - taken)
    return count


@kernel
def _note_nearest(
    X: Floats, rows: Ints, columns: Floats, power: float, limit: float, others: Ints, nearest: Ints
) -> None:
    for i in range(len(rows)):
        _measure(X, rows[i], columns, power)
        least, best = np.inf, -1
        for j in range(len(others)):
            apart = columns[-1, j]
            if apart <= limit:
                apart = math.sqrt(apart) if power == 2 else apart  # ties as others see them
                if apart < least or (apart == least and others[j] < best):
                    least, best = apart, others[j]
        nearest[rows[i]] = best
