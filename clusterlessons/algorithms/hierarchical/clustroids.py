"""BUBBLE's summary of a subcluster, made from distances alone."""

import math

import numpy as np

from ...core.arrays import Floats
from ...core.distances import Space

KEPT_AT_EACH_END = 5


class Bubble:
    """A few members (`rows`), in order of RowSum, their sum of squared distances to all members.

    The first is the clustroid. A RowSum grows with the distance from the middle, so the lowest are
    kept as its likely successors, and the highest as candidates after a merge.
    """

    def __init__(self, row: int) -> None:
        self.size, self.rows, self.row_sums = 1, np.array([row]), np.zeros(1)

    @property
    def clustroid(self) -> int:
        return self.rows.item(0)

    @property
    def radius(self) -> float:
        return math.sqrt(self.row_sums.item(0) / self.size)

    def sums_from(self, squared: Floats) -> Floats:
        """Outsiders' sums of squared distances to all members, from those to the members kept."""
        if self.size == len(self.rows):
            return squared.sum(axis=1)
        # This would be exact if the clustroid were the mean.
        return self.row_sums.item(0) + self.size * squared[:, 0]

    def absorb(self, other: "Bubble", space: Space) -> None:
        squared = space.between(self.rows, other.rows) ** 2
        ours, theirs = other.sums_from(squared), self.sums_from(squared.T)
        rows = np.concatenate([self.rows, other.rows])
        row_sums = np.concatenate([self.row_sums + ours, other.row_sums + theirs])
        order = np.lexsort((rows, row_sums))
        if len(order) > 2 * KEPT_AT_EACH_END:
            order = np.concatenate([order[:KEPT_AT_EACH_END], order[-KEPT_AT_EACH_END:]])
        self.size, self.rows, self.row_sums = self.size + other.size, rows[order], row_sums[order]
