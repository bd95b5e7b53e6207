"""The cost of every possible swap of a medoid, kept up to date as the medoids change."""

import numpy as np

from ..arrays import Floats, Ints
from ..compiled import kernel


class SwapTable:
    """The table of FastPAM1 (Schubert and Rousseeuw, 2019), which gives exactly PAM's costs.

    Add a candidate to the medoids, and each point pays the smaller of its present distance and
    the distance to the candidate: the total is `after_adding`. Now remove a medoid, and only its
    own members pay more, as they fall back on the candidate or on their second-nearest medoid:
    that is `for_removing`. Both are sums over points, so when the medoids change, only the points
    whose two nearest medoids changed are counted again.
    """

    def __init__(self, D: Floats, k: int) -> None:
        self.D, self.k = D, k
        self._clear()

    def _clear(self) -> None:
        n = len(self.D)
        self.labels = np.zeros(n, dtype=np.intp)
        self.nearest, self.second = np.zeros(n), np.zeros(n)
        self.after_adding, self.for_removing = np.zeros(n), np.zeros((self.k, n))
        self.cost = self._peak = 0.0

    def move_to(self, medoids: Ints) -> None:
        """Make these rows the medoids. `labels` becomes a new array, so steps may keep it."""
        labels, nearest, second = two_nearest(self.D[medoids], medoids)
        cost = float(nearest.sum())
        if cost < 1e-3 * self._peak:  # rounding left over from much larger sums would now matter
            self._clear()
        old, new = (self.labels, self.nearest, self.second), (labels, nearest, second)
        _revise(self.D, *old, *new, self.after_adding, self.for_removing)
        self.labels, self.nearest, self.second = new
        self.cost, self._peak = cost, max(cost, self._peak)

    def after_swapping(self) -> Floats:
        """The cost after each swap: a row for each medoid, a column for each candidate."""
        return self.after_adding + self.for_removing


def two_nearest(to_medoids: Floats, medoids: Ints) -> tuple[Ints, Floats, Floats]:
    """From k × n distances: each point's nearest medoid, its distance, and the next distance.

    `medoids` are positions among the n points. They may lie outside, if these are only some.
    """
    n = to_medoids.shape[1]
    labels, nearest, second = np.zeros(n, np.intp), np.full(n, np.inf), np.full(n, np.inf)
    _fill_two_nearest(to_medoids, medoids.argsort(), labels, nearest, second)
    here = np.flatnonzero((medoids >= 0) & (medoids < n))
    labels[medoids[here]] = here  # even when two medoids are copies of one point
    return labels, nearest, second


def first_lowest(costs: Floats) -> int:
    """The position of the lowest cost. Costs that differ only by rounding count as tied."""
    lowest = costs.min()
    return int((costs <= lowest + 1e-11 * abs(lowest)).argmax())


@kernel
def _fill_two_nearest(
    to_medoids: Floats, order: Ints, labels: Ints, nearest: Floats, second: Floats
) -> None:
    for rank in range(len(order)):
        j = order[rank]  # lowest row first, so that it wins ties
        for i in range(len(labels)):
            distance = to_medoids[j, i]
            labels[i] = j if distance < nearest[i] else labels[i]
            second[i] = min(second[i], max(nearest[i], distance))
            nearest[i] = min(nearest[i], distance)


@kernel
def _revise(
    D: Floats,
    old_labels: Ints,
    old_nearest: Floats,
    old_second: Floats,
    labels: Ints,
    nearest: Floats,
    second: Floats,
    after_adding: Floats,
    for_removing: Floats,
) -> None:
    for i in range(len(D)):
        was, was_next, now, now_next = old_nearest[i], old_second[i], nearest[i], second[i]
        old, new = old_labels[i], labels[i]
        if old != new:
            for h in range(len(D)):
                to_h = D[i, h]
                after_adding[h] += min(to_h, now) - min(to_h, was)
                for_removing[old, h] -= min(to_h, was_next) - min(to_h, was)
                for_removing[new, h] += min(to_h, now_next) - min(to_h, now)
        elif was != now:  # its medoid was replaced, so it stays in the same row of the table
            for h in range(len(D)):
                to_h = D[i, h]
                rise = min(to_h, now) - min(to_h, was)
                after_adding[h] += rise
                for_removing[new, h] += min(to_h, now_next) - min(to_h, was_next) - rise
        elif was_next != now_next:
            for h in range(len(D)):
                for_removing[new, h] += min(D[i, h], now_next) - min(D[i, h], was_next)
