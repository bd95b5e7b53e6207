"""CLIQUE's clusters: what they hold, how they read, and which of them become labels."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...core.arrays import Ints
from ...core.clustering import NOISE
from ...core.density.grid import Grid, Occupied, connected
from ...core.density.units import Rectangle, Subspace, cover

LEADERS, WITNESSES = 1500, 1000  # the most clusters that are compared, and rows to compare them on


@dataclass(frozen=True, eq=False, repr=False)
class Region:
    """Connected dense units of one subspace, and the rows that lie in them."""

    subspace: Subspace
    units: Ints  # a row of intervals for each
    rows: Ints
    lift: float  # how many times more points it holds than an even spread would put there
    grid: Grid
    names: list[str]

    @property
    def rectangles(self) -> list[Rectangle]:
        return cover([tuple(unit) for unit in self.units.tolist()])

    @property
    def description(self) -> str:
        """An OR of ANDs of intervals."""
        terms = [" and ".join(map(self._interval, self.subspace, r)) for r in self.rectangles]
        return terms[0] if len(terms) == 1 else " or ".join(f"({term})" for term in terms)

    def _interval(self, column: int, side: range) -> str:
        edges, width = self.grid.edges(column), self.grid.width[column]
        decimals = 2 - int(np.floor(np.log10(width))) if width else 12
        low, high = (f"{round(edges[i], decimals) + 0:.15g}" for i in (side.start, side.stop))
        sign = "≤" if side.stop == self.grid.intervals or not width else "<"
        return f"{low} ≤ {self.names[column]} {sign} {high}"

    def __repr__(self) -> str:
        return f"Region({len(self.rows):,} points: {self.description})"


def regions(dense: dict[Subspace, Occupied], grid: Grid, names: list[str]) -> Iterator[Region]:
    """Split each subspace's dense units into groups that are linked face to face."""
    for (subspace, found), groups in zip(dense.items(), _groups([*dense.values()])):
        count, n = int(groups.max()) + 1, len(found.of_point)
        of_unit = np.append(groups + 1, 0).astype(found.of_point.dtype)  # narrow ones sort quickly
        _, *members = _split(of_unit.take(found.of_point), count + 1)
        for places, rows in zip(_split(groups, count), members):
            lift = len(rows) * grid.intervals ** len(subspace) / (len(places) * n)
            yield Region(subspace, found.cells[places], rows, lift, grid, names)


def _groups(subspaces: list[Occupied]) -> list[Ints]:
    """`connected` for each, in one search: the subspaces are stacked, too far apart to touch."""
    if not subspaces:
        return []
    sizes = [len(found.cells) for found in subspaces]
    floors = np.repeat(2 * np.arange(len(sizes)), sizes)
    groups = connected(np.column_stack([floors, np.vstack([found.cells for found in subspaces])]))
    return [part - part[0] for part in np.split(groups, np.cumsum(sizes)[:-1])]


def _split(groups: Ints, count: int) -> list[Ints]:
    """The places that hold each of the numbers below `count`."""
    if count <= 4:  # looking for each is quicker than sorting
        return [(groups == number).nonzero()[0] for number in range(count)]
    order, sizes = groups.argsort(kind="stable"), np.bincount(groups, minlength=count).tolist()
    return [order[end - size : end] for size, end in zip(sizes, itertools.accumulate(sizes))]


def headlines(clusters: list[Region], n: int) -> tuple[Ints, list[Region]]:
    """One label for each point, and the clusters that were given a label.

    The cluster with most points beyond an even spread chooses first, but those that another
    subspace parts in two wait until last. A later one is only another view of the same points, and
    gets no label, if half of it is taken or it holds half of an earlier one. One that fills its
    whole subspace gets none either.
    """
    labels, chosen = np.full(n, NOISE), list[Region]()
    ranked = sorted(clusters, key=lambda c: -len(c.rows) * (1 - 1 / c.lift))
    waiting = set(itertools.compress(ranked, parted(ranked[:LEADERS], n)))
    for cluster in sorted(ranked, key=waiting.__contains__):
        free, *shared = np.bincount(labels[cluster.rows] + 1, minlength=len(chosen) + 1).tolist()
        repeats = any(2 * count >= len(other.rows) for count, other in zip(shared, chosen))
        says_nothing = len(cluster.units) == cluster.grid.intervals ** len(cluster.subspace)
        if not says_nothing and 2 * free > len(cluster.rows) and not repeats:
            labels[cluster.rows[labels[cluster.rows] == NOISE]] = len(chosen)
            chosen.append(cluster)
    return labels, chosen


def parted(clusters: list[Region], n: int) -> list[bool]:
    """For each, whether some one subspace has two clusters that are parts of it.

    A part lies mostly inside it, makes up a fifth of it, and is at least a third as dense.
    """
    ranks = np.minimum(np.random.default_rng(0).permutation(n).argsort(), WITNESSES)
    holds = np.zeros((len(clusters), WITNESSES + 1), np.float32)
    for row, cluster in zip(holds, clusters):
        row[ranks[cluster.rows]] = 1
    holds[:, WITNESSES] = 0  # every row that is not a witness
    sizes, lifts = holds.sum(axis=1), np.array([c.lift for c in clusters])
    by_subspace = defaultdict(list)
    for j, cluster in enumerate(clusters):
        by_subspace[cluster.subspace].append(j)
    families = [family for family in by_subspace.values() if len(family) > 1]
    if not families:
        return [False] * len(clusters)
    small = np.concatenate(families)
    shared = holds @ holds[small].T
    parts = (shared > sizes[small] / 2) & (shared > sizes[:, None] / 5)
    parts &= lifts[small] > lifts[:, None] / 3
    starts = np.cumsum([0, *map(len, families[:-1])])
    return list(np.add.reduceat(parts, starts, axis=1).max(axis=1) > 1)
