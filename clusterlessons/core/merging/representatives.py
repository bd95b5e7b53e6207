"""CURE's inner loops: choosing a cluster's representatives, and finding the closest two clusters.

Each cluster remembers its nearest. When that one is merged away, the old gap is still a lower
bound, so a new search waits until the gap is the smallest of all.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..compiled import kernel

UNKNOWN = GONE = -1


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

    All their representatives stand side by side in `columns`, each with its cluster in `owners`.
    """

    columns: Floats
    owners: Ints
    end: int  # of the places in use

    def __init__(self, clusters: list[Outline]) -> None:
        self.clusters = dict(enumerate(clusters))
        spots = [cluster.representatives for cluster in clusters]
        self.nearest, self.gaps = np.full(len(spots), UNKNOWN), np.zeros(len(spots))
        self._lay_out(np.concatenate(spots).T, np.repeat(range(len(spots)), list(map(len, spots))))

    def __len__(self) -> int:
        return len(self.clusters)

    def closest(self) -> tuple[int, int, float]:
        """The two clusters whose representatives come closest, and how close."""
        while (b := self.nearest.item(a := int(self.gaps.argmin()))) == UNKNOWN:
            self._search(a)
        return a, b, self.gaps[a]

    def replace(self, a: int, b: int, merged: Outline) -> None:
        """Put `merged` in the place of a, and remove b."""
        self.remove(b)
        _forget(a, self.owners, self.nearest, self.gaps)
        self.clusters[a], spots = merged, merged.representatives
        if self.end + len(spots) > len(self.owners):
            kept = np.flatnonzero(self.owners != GONE)
            self._lay_out(self.columns.take(kept, axis=1), self.owners[kept], len(spots))
        new = slice(self.end, self.end + len(spots))
        self.columns[:, new], self.owners[new], self.end = spots.T, a, new.stop
        self._search(a)

    def remove(self, a: int) -> None:
        del self.clusters[a]
        _forget(a, self.owners, self.nearest, self.gaps)

    def isolation(self, a: int) -> float:
        """The gap from a cluster to its nearest."""
        if self.nearest[a] == UNKNOWN:
            self._search(a)
        return self.gaps[a]

    def _lay_out(self, columns: Floats, owners: Ints, spare: int = 0) -> None:
        """Start again with just these representatives, and some room for new ones."""
        d, self.end = columns.shape
        room = self.end + self.end // 8 + spare
        self.columns, self.owners = np.empty((d, room)), np.full(room, GONE)
        self.columns[:, : self.end], self.owners[: self.end] = columns, owners
        self.scratch = np.empty((2, room))

    def _search(self, a: int) -> None:
        _measure(self.clusters[a].representatives, self.columns, self.end, self.scratch)
        _note_nearest(a, self.scratch, self.owners, self.end, self.nearest, self.gaps)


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
        for c in range(d):
            here = points[chosen[turn - 1], c] if turn else mean[c]
            for i in range(n):
                gap = columns[c, i] - here
                squared[i] = (squared[i] if c else 0.0) + gap * gap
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
def _forget(a: int, owners: Ints, nearest: Ints, gaps: Floats) -> None:
    gaps[a] = np.inf
    for i in range(len(owners)):
        owners[i] = GONE if owners[i] == a else owners[i]
    for i in range(len(nearest)):
        nearest[i] = UNKNOWN if nearest[i] == a else nearest[i]


@kernel
def _measure(own: Floats, columns: Floats, end: int, scratch: Floats) -> None:
    """Fill `scratch[0]` with the squared distance from each representative to the nearest own."""
    least, squared = scratch[0], scratch[1]
    for i in range(len(own)):
        for c in range(len(columns)):
            here = own[i, c]
            for j in range(end):
                gap = columns[c, j] - here
                squared[j] = (squared[j] if c else 0.0) + gap * gap
        for j in range(end):
            least[j] = least[j] if i and least[j] < squared[j] else squared[j]


@kernel
def _note_nearest(
    a: int, scratch: Floats, owners: Ints, end: int, nearest: Ints, gaps: Floats
) -> None:
    """Note the cluster nearest to a, and tell any cluster to which a is now the nearest."""
    best, least = a, np.inf
    for j in range(end):  # NaN fails every test below
        scratch[0, j] = np.sqrt(scratch[0, j]) if (owners[j] != GONE) & (owners[j] != a) else np.nan
    for j in range(end):
        b, gap = owners[j], scratch[0, j]
        if gap <= least and (gap < least or b < best):
            best, least = b, gap
        if gap <= gaps[b] and (gap < gaps[b] or a < nearest[b]):
            nearest[b], gaps[b] = a, gap
    nearest[a], gaps[a] = best, least
