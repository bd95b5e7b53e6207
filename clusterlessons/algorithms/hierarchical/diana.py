"""DIANA, Divisive Analysis: Kaufman and Rousseeuw (1990), after Macnaughton-Smith et al. (1964)."""

import heapq
from collections.abc import Generator

import numpy as np

from ...core.arrays import Bools, Data, Floats, Ints
from ...core.clustering import Clustering
from ...core.distances import Metric, Space
from ...core.merging.spread import Spreads
from ...core.merging.tree import labels_after, refuse_to_part_repeats
from ...core.method import Steps, method
from ...core.options import cluster_count
from ...core.prototypes.swaps import first_lowest
from ...core.step import Step, later
from ...core.waiting import with_progress

LEAVE = (
    "The widest cluster has {size:# point}. On average {row:row} is farthest from the others, "
    "{to_rest}, so it starts a splinter group."
)
FOLLOW = (
    "On average {row:row} is {to_rest} from those who stay and {to_splinter} from the splinter "
    "group. Nobody gains more by moving, so it moves."
)
SPLIT = "Nobody else gains by moving. Split into {sizes:list} points at the diameter, {height}."
CUT = "Keep {splits:# split} from the top, which leaves {clusters:# cluster}."


@method(scene="splits")
def diana(X: Data, k: int, *, metric: Metric = "euclidean") -> Steps:
    """Split the widest cluster until every point is alone, then cut the tree into k clusters.

    A split's height is the cluster's diameter, its greatest distance. Ties go to the lowest row.
    The result has `labels`, `tree` (a SciPy linkage matrix, so the last split comes first) and the
    divisive `coefficient`, 1 - (mean height at which a point is left alone) / (top height).
    """
    space = Space(X, metric)
    n, k, D = len(space), cluster_count(k, len(space)), space.matrix()
    tree, alone_at = np.zeros((n - 1, 4)), np.zeros(n)
    spreads = Spreads(D)
    waiting = [_measured(spreads, np.arange(n), np.arange(0), None)]
    splits = range(n - 2, -1, -1)
    for m in with_progress(splits, "Splitting", rows=n):
        _, _, members, diameter, place = heapq.heappop(waiting)
        tree[m, 2:] = diameter, len(members)
        if place:
            tree[place] = n + m  # only now does this cluster have a number for its parent to record
        gone = yield from splinter(D, members, spreads.totals[members], clusters=n - 1 - m)
        parts = members[gone], members[~gone]
        for side, part in enumerate(parts):
            if len(part) > 1:
                heapq.heappush(waiting, _measured(spreads, part, parts[1 - side], (m, side)))
            else:
                tree[m, side], alone_at[part] = part[0], diameter
        facts = {"first": parts[0], "second": parts[1], "sizes": [len(part) for part in parts]}
        yield Step("split", SPLIT, **facts, height=diameter, clusters=n - m)
    tree[:, :2].sort()
    coefficient = float(1 - alone_at.mean() / tree[-1, 2]) if alone_at.any() else 0.0
    return (yield from cut_into(k, tree, coefficient))


def cut_into(k: int, tree: Floats, coefficient: float) -> Steps:
    n = len(tree) + 1
    refuse_to_part_repeats(tree, k := cluster_count(k, n))
    labels = labels_after(tree[: n - k], n)
    yield Step("cut", CUT, splits=k - 1, clusters=k, labels=labels)
    return Clustering(labels, tree=tree, coefficient=coefficient)


diana.recut = cut_into


def splinter(
    D: Floats, members: Ints, totals: Floats, clusters: int
) -> Generator[Step, None, Bools]:
    """Which members leave: the most distant one, then each that is nearer to those who left."""
    size, order = len(members), list[int]()
    from_splinter, i = np.zeros(size), first_lowest(-totals)
    kind, note, means = "leave", LEAVE, {"to_rest": totals[i] / (size - 1)}
    while True:
        order.append(row := members[i])
        from_splinter[i] = np.inf  # so that it is not chosen again
        so_far = later(np.take, order, range(len(order)))
        facts = {"row": row, "members": members, "splinter": so_far, "clusters": clusters}
        yield Step(kind, note, size=size, **facts, **means)
        if len(order) == size - 1:
            break
        from_splinter += D[row].take(members)
        to_splinter = from_splinter / len(order)
        to_rest = (totals - from_splinter) / (size - len(order) - 1)
        i = first_lowest(to_splinter - to_rest)
        if to_rest[i] <= to_splinter[i] * (1 + 1e-10):  # a gain that is only rounding is no gain
            break
        kind, note, means = "follow", FOLLOW, {"to_rest": to_rest[i], "to_splinter": to_splinter[i]}
    return from_splinter == np.inf


def _measured(spreads: Spreads, members: Ints, lost: Ints, place: tuple[int, int] | None) -> tuple:
    """A cluster as it waits in the queue, where the widest comes first, then the lowest row."""
    diameter = spreads.diameter(members, lost)
    return -diameter, members[0], members, diameter, place
