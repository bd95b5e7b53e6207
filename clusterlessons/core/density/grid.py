"""The grid under every grid method. Only cells that hold something are ever stored.

A cell is a row of whole numbers: its interval along each column, counted from 0.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial import KDTree

from ..arrays import Floats, Ints
from ..clustering import renumbered
from ..options import whole
from ..unionfind import UnionFind

MOST_INTERVALS = 2**24
SLACK = 1 - 1e-9  # a cell that is exactly at a threshold must pass it despite rounding


@dataclass(frozen=True, eq=False)
class Grid:
    """The box from `low` to `high`, with every column cut into `intervals` equal parts."""

    low: Floats
    high: Floats
    intervals: int

    @classmethod
    def over(cls, X: Floats, intervals: int, bounds: Any = None) -> "Grid":
        """The smallest grid that covers X, or the one with `bounds`: (low, high) by column."""
        if whole("intervals", intervals, least=1) > MOST_INTERVALS:
            raise ValueError(f"intervals is {intervals:,}. Choose at most {MOST_INTERVALS:,}.")
        if bounds is None:
            low, high = np.array([(column.min(), column.max()) for column in X.T]).T
        else:
            low, high = _checked_bounds(bounds, X.shape[1]).T
        return cls(low, high, int(intervals))

    @property
    def width(self) -> Floats:
        """A cell's side along each column. It is 0 for a column that never varies."""
        return (self.high - self.low) / self.intervals

    def corner(self, cells: Any) -> Floats:
        """The lowest corner of each cell. `cells + 1` gives the highest, `+ 0.5` the centre."""
        return self.low + (self.high - self.low) * np.asarray(cells) / self.intervals

    def edges(self, column: int) -> Floats:
        """The intervals + 1 values at which one column is cut."""
        low, high = self.low[column], self.high[column]
        return np.append(low + (high - low) * np.arange(self.intervals) / self.intervals, high)

    def locate(self, X: Floats) -> Ints:
        """Each point's cell. An interval includes its lower edge, and the last one both edges."""
        if X.shape[1] != len(self.low):
            raise ValueError(f"The grid has {len(self.low)} columns, but X has {X.shape[1]}.")
        cells = np.zeros(X.shape, dtype=np.intp, order="F")
        for column, values in enumerate(X.T):
            low, high, edges = self.low[column], self.high[column], self.edges(column)
            if (outside := (values < low) | (values > high)).any():
                row = outside.argmax()
                raise ValueError(
                    f"Row {row} has {values[row]:g} in column {column}, outside the grid, which "
                    f"runs from {low:g} to {high:g} there. Give wider bounds."
                )
            if high > low:
                guess = ((values - low) / (high - low) * self.intervals).astype(np.intp)
                guess = np.minimum(guess, self.intervals - 1)
                edges[-1] = np.inf
                # Rounding can put a value that lies on an edge one interval out.
                cells[:, column] = guess - (values < edges[guess]) + (values >= edges[guess + 1])
        return cells


class Occupied(NamedTuple):
    """The distinct cells in dictionary order, the points in each, and each point's place."""

    cells: Ints
    counts: Ints
    of_point: Ints  # point i lies in cells[of_point[i]]

    def above(self, limit: int) -> "Occupied":
        """Only the cells with more than `limit` points. A point in any other has the place -1."""
        kept = np.flatnonzero(self.counts > limit)
        places = np.full(len(self.counts), -1, np.min_scalar_type(-1 - len(kept)))  # saves memory
        places[kept] = np.arange(len(kept))
        return Occupied(self.cells[kept], self.counts[kept], places[self.of_point])


def occupied(cells: Ints) -> Occupied:
    """Count points, given the cell of each. Pass `cells[:, columns]` to count in a subspace."""
    keys, size = np.zeros(len(cells), dtype=np.intp), 1
    for column in cells.T if len(cells) else ():
        low = int(column.min())
        span = int(column.max()) - low + 1
        if size * span >= 2**62:  # too many to number them all, so number only those in use
            keys, size = _ranks(keys, size), len(cells)
        keys, size = keys * span + (column - low), size * span
    of_point = _ranks(keys, size)
    counts = np.bincount(of_point)
    member = np.empty(len(counts), dtype=np.intp)
    member[of_point] = np.arange(len(cells))
    return Occupied(cells[member], counts, of_point)


def look_up(cells: Ints, wanted: Ints) -> Ints:
    """Where each wanted cell stands among the distinct `cells`, or -1 if it is not there."""
    both = occupied(np.concatenate([cells, wanted]))
    places = np.full(len(both.cells), -1)
    places[both.of_point[: len(cells)]] = np.arange(len(cells))
    return places[both.of_point[len(cells) :]]


def labels_of(wanted: Ints, cells: Ints, labels: Ints) -> Ints:
    """The label of each wanted cell, given those of some `cells`, and -1 for any other."""
    return np.append(labels, -1)[look_up(cells, wanted)]


def touching(cells: Ints, corners: bool = False) -> Ints:
    """The pairs of places of cells that share a face or, with `corners`, as little as a corner."""
    tree = KDTree(cells, balanced_tree=False)
    return tree.query_pairs(1, p=np.inf if corners else 1, output_type="ndarray")


def connected(cells: Ints, corners: bool = False) -> Ints:
    """A group for each cell, 0, 1, ... in order, shared by cells that a chain of touches links."""
    groups = UnionFind(len(cells))
    groups.union_all(*touching(cells, corners).T)
    return renumbered(groups.roots())


def _ranks(keys: Ints, size: int) -> Ints:
    """Renumber keys below `size` as 0, 1, ..., keeping their order."""
    if size > 4 * len(keys):
        return np.unique(keys, return_inverse=True)[1]
    return (np.cumsum(np.bincount(keys) > 0) - 1)[keys]  # a small grid needs no sorting


def _checked_bounds(bounds: Any, d: int) -> Floats:
    advice = f"bounds must be {d} pairs (low, high), one for each column, but it is {bounds!r}."
    try:
        pairs = np.array(bounds, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(advice) from None
    if pairs.shape != (d, 2) or not np.isfinite(pairs).all() or (pairs[:, 0] >= pairs[:, 1]).any():
        raise ValueError(advice)
    return pairs
