"""BUBBLE: Ganti, Ramakrishnan, Gehrke, Powell and French (1999)."""

from typing import Any

import numpy as np

from ...core.arrays import Data, Floats, Ints
from ...core.clustering import Clustering
from ...core.distances import Metric
from ...core.merging.ward import ward_from_distances
from ...core.method import Steps, method
from ...core.metrics.counting import CountingSpace
from ...core.options import cluster_count, random_stream, whole
from ...core.prototypes.swaps import first_lowest
from ...core.waiting import with_progress
from ..partitioning.clara import assign_all
from .clustroids import Bubble
from .scan import Scan, usual_budget
from .summary_tree import Node, Sketch

GROUP = "Merge the {count:# clustroid}, weighted by N, into {k:# cluster} by Ward's linkage."
ASSIGN = (
    "Read the rows a second time, and give each to the nearest of the clusters' own clustroids, "
    "{medoids:row}. In all, {measured:# distance was/distances were} measured."
)
SAMPLES_PER_BRANCH = 5


@method(scene="summaries")
def bubble(
    X: Data,
    k: int,
    *,
    metric: Metric = "euclidean",
    threshold: float | None = None,
    branching: int = 15,
    max_entries: int | None = None,
    seed: int | None = 0,
) -> Steps:
    """BIRCH for objects that have only distances, with a central member in place of each mean.

    That member of an entry is its clustroid.
    An object joins the nearest clustroid within `threshold`, which starts at 0 unless given, and
    rises whenever there are over `max_entries` entries (by default 200, or 10k). A node has at most
    `branching` items. The result has `labels`, `medoids` (the row that stands for each cluster),
    the final `threshold`, the entries' `clustroids` (rows), `N` and `radii`, and `measured`, the
    number of distances that were worked out.
    """
    leaf = SampleNode(CountingSpace(X, metric), branching, seed)
    return (yield from cluster_objects(leaf, k, threshold, branching, max_entries))


def cluster_objects(
    leaf: "SampleNode", k: int, threshold: float | None, branching: int, max_entries: int | None
) -> Steps:
    space, n = leaf.space, len(leaf.space)
    k = cluster_count(k, n)
    scan = Scan(
        leaf,
        threshold,
        branching,
        usual_budget(k, max(200, 10 * k)) if max_entries is None else max_entries,
    )
    yield from scan.run(map(Bubble, with_progress(range(n), "Rows read")), "distance")

    N, clustroids, radii, _ = leaf.like(scan.tree.entries(), is_leaf=True).sketch()
    D = space.among(clustroids)
    groups = scan.group(ward_from_distances(D, N), k)
    row_sums = np.array([row**2 @ (N * (groups == own)) for row, own in zip(D, groups)])
    medoids = clustroids[[first_lowest(np.where(groups == j, row_sums, np.inf)) for j in range(k)]]
    yield scan.step("group", GROUP, k=k, groups=groups, medoids=medoids)

    facts = {"labels": assign_all(space, medoids)[0], "medoids": medoids}
    yield scan.step("assign", ASSIGN, k=k, groups=groups, **facts, measured=space.measured)
    facts |= {"threshold": scan.tree.threshold, "max_entries": scan.max_entries}
    return Clustering(**facts, clustroids=clustroids, N=N, radii=radii, measured=space.measured)


class SampleNode(Node):
    """A leaf measures to its entries' clustroids; any other node, to a sample from each child."""

    def __init__(self, space: CountingSpace, branching: int, seed: int | None) -> None:
        self.space, self.rng = space, random_stream(seed)
        self.budget = SAMPLES_PER_BRANCH * whole("branching", branching, least=3)

    def fill(self, items: list[Any]) -> None:
        self.items = items
        if self.is_leaf:
            self.rows: Ints = np.array([entry.clustroid for entry in items])
            return
        counts = np.array([len(child.items) for child in items])
        shares = np.maximum(self.budget * counts // counts.sum(), 1)
        samples = [self.rng.permutation(child.rows)[:share] for child, share in zip(items, shares)]
        self.rows, self.shares = np.concatenate(samples), np.array([len(s) for s in samples])
        self.starts = self.shares.cumsum() - self.shares

    def closest(self, entry: Bubble) -> int:
        distances = self.space.from_one(entry.clustroid, self.rows)
        if self.is_leaf:
            i = int(distances.argmin())
            self.gap = distances.item(i)  # `absorb` comes next, and need not ask again
            return i
        return int((np.add.reduceat(distances * distances, self.starts) / self.shares).argmin())

    def absorb(self, i: int, entry: Bubble, threshold: float) -> float:
        if not self.is_leaf:
            return 0  # samples change only when a child splits
        if self.gap <= threshold:
            self.items[i].absorb(entry, self.space)
            self.rows[i] = self.items[i].clustroid
        return self.gap

    def gaps(self) -> Floats:
        """Between children this uses one sampled object from each, to save calls."""
        return self.space.among(self.rows if self.is_leaf else self.rows[self.starts])

    def sketch(self) -> Sketch:
        sizes, radii = zip(*((entry.size, entry.radius) for entry in self.items))
        return Sketch(np.array(sizes), self.rows.copy(), np.array(radii))
