"""Distances for methods that measure only what they need, and say how much that was."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..distances import ALL, Space, refuse_large_matrix
from ..options import too_few_distinct
from ..prototypes.centers import Columns
from ..prototypes.swaps import two_nearest

BLOCK = 2_000_000  # distances held at a time


class CountingSpace(Space):
    """A space that counts the distances it has `measured`."""

    measured = 0

    def between(self, rows: Any, columns: Any = ALL) -> Floats:
        table = super().between(rows, columns)
        self.measured += table.size
        return table

    def from_one(self, row: int, others: Any = ALL) -> Floats:
        """The same up to rounding, and quicker for a method that asks for whole rows many times."""
        if others is not ALL or self.metric != "euclidean":
            return super().from_one(row, others)
        self.measured += len(self)
        return np.sqrt(self._columns.squared_distances(self.objects[row : row + 1])[0])

    @cached_property
    def _columns(self) -> Columns:
        return Columns(self.objects)

    def among(self, rows: Any) -> Floats:
        """The square table of distances among a few rows. Each pair counts once."""
        refuse_large_matrix(len(rows))
        self.measured += len(rows) * (len(rows) - 1) // 2
        return self._square(np.asarray(rows))

    def two_nearest(self, medoids: Ints) -> tuple[Ints, Floats, Floats]:
        """Each row's nearest medoid, its distance, and the next distance."""
        width = 1 + BLOCK // len(medoids)
        parts = [
            two_nearest(self.between(medoids, slice(start, start + width)), medoids - start)
            for start in range(0, len(self), width)
        ]
        labels, nearest, second = map(np.concatenate, zip(*parts))
        return labels, nearest, second


def first_distinct(space: Space, rows: Iterable[int], k: int) -> Ints:
    """The first k of these rows that are not repeats of one another."""
    chosen: list[int] = []
    for row in rows:
        if not chosen or space.between([row], chosen).all():
            chosen.append(row)
        if len(chosen) == k:
            return np.array(chosen, dtype=np.intp)
    raise too_few_distinct(k, len(chosen))
