"""CURE's inner loops: choosing a cluster's representatives, and finding the closest two clusters.

Each cluster remembers the nearest of those older than itself, so every pair is watched by its
younger half. When that nearest one is merged away, the old gap is still a lower bound, so a new
search waits until the gap is the smallest of all.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, aligned_zeros
from ..compiled import kernel

GONE, NOWHERE = -1, np.iinfo(np.intp).max


class Outline(NamedTuple):
    """A cluster's rows, their mean, the rows that are well scattered, and those after shrinking."""

    rows: Ints
    mean: Floats
    scattered: Ints
    representatives: Floats


def outline(X: Floats, rows: Ints, count: int, alpha: float) -> Outline:
    """Choose up to `count` scattered members, and move each a share alpha towards the mean."""
    points = X.take(rows, axis=0)
    if len(rows) == 1:
        return Outline(rows, points[0], rows, points)
    mean, chosen = np.zeros(X.shape[1]), np.empty(min(count, len(rows)), np.intp)
    chosen = chosen[: _scatter(points, points.T.copy(), mean, chosen, np.empty((2, len(rows))))]
    spots = points.take(chosen, axis=0)
    return Outline(rows, mean, rows[chosen], spots + alpha * (mean - spots))


class Pool:
    """Some clusters, numbered by their place in the list given, that can be merged or replaced.

    All their representatives stand side by side in `columns`, oldest first, each with its cluster
    in `owners`. `places` says where each cluster's stand.
    """

    columns: Floats
    owners: Ints
    end: int  # of the places in use

    def __init__(self, clusters: list[Outline]) -> None:
        self.clusters, n = dict(enumerate(clusters)), len(clusters)
        spots = [cluster.representatives for cluster in clusters]
        self.nearest, self.gaps, self.places = np.arange(n), np.zeros(n), np.arange(n)
        self._lay_out(np.concatenate(spots).T, np.repeat(range(n), list(map(len, spots))))
        for a in range(n):
            self._search_older(a)

    def __len__(self) -> int:
        return len(self.clusters)

    def closest(self) -> tuple[int, int, float]:
        """The two clusters whose representatives come closest, and how close."""
        while True:
            b = self.nearest.item(a := _with_least_gap(self.nearest, self.gaps))
            if self.places[b] < self.places[a]:  # or else b has since been replaced or removed
                return min(a, b), max(a, b), self.gaps[a]
            self._search_older(a)

    def replace(self, a: int, b: int, merged: Outline) -> None:
        """Put `merged` in the place of a, and remove b."""
        self.remove(b)
        self.owners[self.owners == a] = GONE
        self.clusters[a], spots = merged, merged.representatives
        if self.end + len(spots) > len(self.owners):
            kept = np.flatnonzero(self.owners != GONE)
            self._lay_out(self.columns.take(kept, axis=1), self.owners[kept], len(spots))
        new = slice(self.end, self.end + len(spots))
        self.columns[:, new], self.owners[new] = spots.T, a
        self.places[a], self.end = new.start, new.stop
        self._search_older(a)

    def remove(self, a: int) -> None:
        del self.clusters[a]
        self.owners[self.owners == a], self.places[a], self.gaps[a] = GONE, NOWHERE, np.inf

    def isolation(self, a: int) -> float:
        """The gap from a cluster to its nearest."""
        return self._search(a, self.end)[1]

    def _lay_out(self, columns: Floats, owners: Ints, spare: int = 0) -> None:
        """Start again with just these representatives, and some room for new ones."""
        d, self.end = columns.shape
        table = aligned_zeros(d + 2, self.end + self.end // 8 + spare)
        self.columns, self.scratch = table[:d], table[d:]
        self.owners = np.full(table.shape[1], GONE)
        self.columns[:, : self.end], self.owners[: self.end] = columns, owners
        self.places[owners] = np.arange(self.end)

    def _search_older(self, a: int) -> None:
        self.nearest[a], self.gaps[a] = self._search(a, self.places.item(a))

    def _search(self, a: int, end: int) -> tuple[int, float]:
        own = self.clusters[a].representatives
        return _nearest(a, own, self.columns, self.owners, end, self.scratch)


@kernel
def _scatter(points: Floats, columns: Floats, mean: Floats, chosen: Ints, scratch: Floats) -> int:
    """Find the mean and the point farthest from it, then each time the farthest from those chosen.

    Give how many were chosen, which is fewer than asked for if only repeats are left.
    """
    (d, n), away, squared = columns.shape, scratch[0], scratch[1]
    for i in range(n):
        for c in range(d):
            mean[c] += points[i, c] - points[0, c]  # exact for repeated rows
    for c in range(d):
        mean[c] = points[0, c] + mean[c] / n
    for turn in range(len(chosen)):
        _squares(points[chosen[turn - 1]] if turn else mean, columns, n, squared)
        farthest, most = 0, 0.0
        for i in range(n):
            away[i] = away[i] if turn > 1 and away[i] < squared[i] else squared[i]
            if away[i] > most:
                farthest, most = i, away[i]
        if turn and most == 0:
            return turn
        chosen[turn] = farthest
    return len(chosen)


@kernel
def _with_least_gap(nearest: Ints, gaps: Floats) -> int:
    """Of tied clusters, the one that makes the lowest pair with its nearest."""
    best, least, lowest = 0, np.inf, 0
    for a in range(len(gaps)):
        if gaps[a] <= least:
            pair = min(a, nearest[a]) * len(gaps) + max(a, nearest[a])
            if gaps[a] < least or pair < lowest:
                best, least, lowest = a, gaps[a], pair
    return best


@kernel
def _nearest(
    a: int, own: Floats, columns: Floats, owners: Ints, end: int, scratch: Floats
) -> tuple[int, float]:
    """The lowest of the other clusters before `end` that come nearest to `own`, and the gap."""
    away, squared = scratch[0], scratch[1]
    for i in range(len(own)):
        _squares(own[i], columns, end, squared)
        for j in range(end):
            away[j] = away[j] if i and away[j] < squared[j] else squared[j]
    best, least, limit = a, np.inf, np.inf
    for j in range(end):
        if away[j] <= limit and owners[j] != GONE and owners[j] != a:
            gap = np.sqrt(away[j])
            if gap < least or (gap == least and owners[j] < best):
                best, least = owners[j], gap
                limit = away[j] * (1 + 1e-15)  # a larger square may round to the same root
    return best, least


@kernel
def _squares(point: Floats, columns: Floats, end: int, squared: Floats) -> None:
    """The squared distances from a point to the first `end` of some that are on their side."""
    fours = len(point) // 4 * 4
    for j in range(end):
        squared[j] = 0
    for c in range(0, fours, 4):  # four columns at a time spares trips to memory
        own = point[c], point[c + 1], point[c + 2], point[c + 3]
        for j in range(end):
            total = squared[j]
            for more in range(4):
                gap = columns[c + more, j] - own[more]
                total += gap * gap
            squared[j] = total
    for c in range(fours, len(point)):
        here = point[c]
        for j in range(end):
            gap = columns[c, j] - here
            squared[j] += gap * gap
