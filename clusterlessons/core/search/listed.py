"""Radius search from a list of all the close pairs, for data in too many columns for a grid."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Bools, Floats, Ints
from .screen import FEW_COLUMNS, Screen

MOST_EACH, MOST_PAIRS = 500, 10_000_000  # with more neighbours, a search that stops early wins


class ListedSearch:
    """Answers the same questions as `neighbors.PairSearch`, from a list of the close pairs."""

    def __init__(self, n: int, pairs: Ints, lengths: Floats) -> None:
        self.n, self.pairs, self.lengths = n, pairs, lengths

    @cached_property
    def _lists(self) -> tuple[Ints, list[int]]:
        """Every row's neighbours, in order and end to end, and where each row's begin."""
        (i, j), rows = self.pairs.T, np.arange(self.n)
        keys = np.sort(np.concatenate([i << 32 | j, j << 32 | i, rows << 32 | rows]))
        return keys & 0xFFFFFFFF, [*keys.searchsorted(rows << 32).tolist(), len(keys)]

    def around(self, row: int) -> Ints:
        neighbors, starts = self._lists
        return neighbors[starts[row] : starts[row + 1]]

    def claimer(self) -> Callable[[int], list[int]]:
        """A function that lists the rows within eps of a row, but no row a second time."""
        (neighbors, starts), free = self._lists, np.ones(self.n, dtype=bool)

        def claim(row: int) -> list[int]:
            near = neighbors[starts[row] : starts[row + 1]]
            if len(near := near[free[near]]):
                free[near] = False
            return near.tolist()

        return claim

    def counts(self, enough: float, weights: Floats | None = None) -> Any:
        if weights is None:
            return (1 + np.bincount(self.pairs.ravel(), minlength=self.n)).clip(max=enough)
        neighbors, starts = self._lists
        return np.add.reduceat(weights[neighbors], starts[:-1]).clip(max=enough)

    def links(self, chosen: Bools) -> Iterator[Ints]:
        yield self.pairs.compress(chosen[self.pairs[:, 0]] & chosen[self.pairs[:, 1]], axis=0)

    def nearest_chosen(self, chosen: Bools) -> Ints:
        mixed = chosen[self.pairs[:, 0]] != chosen[self.pairs[:, 1]]
        a, b = self.pairs[mixed].T
        rows, anchors = np.where(chosen[a], b, a), np.where(chosen[a], a, b)
        order = np.lexsort((anchors, self.lengths[mixed]))
        rows, first = np.unique(rows[order], return_index=True)
        found = np.full(self.n, -1)
        found[rows] = anchors[order][first]
        return found


def listed_search(X: Floats, eps: float) -> ListedSearch | None:
    """None where a grid would do better: in few columns, or with a tiny or a huge eps."""
    if X.shape[1] <= FEW_COLUMNS or not 0 < X.std(axis=0).max() < 4 * eps:
        return None
    found, lengths, room = [], [], min(MOST_EACH * len(X), MOST_PAIRS)
    for pairs, exact in Screen(X).pairs_within(eps):
        if (room := room - len(pairs)) < 0:
            return None
        found.append(pairs.compress(exact <= eps, axis=0))
        lengths.append(exact[exact <= eps])
    return ListedSearch(len(X), np.concatenate(found), np.concatenate(lengths))
