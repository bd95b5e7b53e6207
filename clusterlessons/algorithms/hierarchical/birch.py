"""BIRCH: Zhang, Ramakrishnan and Livny (1996)."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from ...core.arrays import Data, Floats, Ints
from ...core.chunks import checked_chunks, in_pieces
from ...core.clustering import NOISE, Clustering
from ...core.distances import Space
from ...core.merging import features as cf
from ...core.method import Steps, method
from ...core.metrics.named import METRICS
from ...core.options import cluster_count, whole
from ...core.points import as_points
from ...core.waiting import WORK, bands, with_progress
from .agglomerative import closest_pairs
from .scan import Scan, usual_budget
from .summary_tree import Node, Sketch

GROUP = "Merge the {count:# entry/entries}, weighted by N, into {k:# cluster} by Ward's linkage."
ASSIGN = "Read the rows a second time, and give each to the nearest of the {k:# centre}."


@method(scene="summaries")
def birch(
    X: Data,
    k: int,
    *,
    threshold: float | None = None,
    branching: int = 50,
    max_entries: int | None = None,
    outliers: bool = False,
) -> Steps:
    """Summarise the points in one pass as a tree of small subclusters, then cluster those.

    No entry's radius exceeds `threshold`, which starts at 0 unless given, and rises whenever there
    are over `max_entries` entries (by default 1,000, or 10k). A node has at most `branching` items.
    With `outliers`, sparse entries that are left over from rebuilding become noise.

    X may be an iterator of tables, such as `pd.read_csv(path, chunksize=10_000)`. Nothing is then
    kept for each row, so `labels` is empty: use the result's `predict` on each chunk. The result
    also has `centers`, the final `threshold`, and the entries' `N`, `LS` and `SS`.
    """
    points = None if isinstance(X, Iterator) else as_points(X)
    k = whole("k", k, least=1) if points is None else cluster_count(k, len(points))
    budget = usual_budget(k, max(1000, 10 * k)) if max_entries is None else max_entries
    scan = Scan(FeatureNode(), threshold, branching, budget, outliers)
    chunks = checked_chunks(X) if points is None else in_pieces(points)
    rows = chain.from_iterable(map(cf.one_each, with_progress(chunks, "Chunks read")))
    yield from scan.run(rows, "radius")

    entries = np.array(scan.tree.entries())
    pairs = closest_pairs(Space(entries[:, cf.CENTROID]), "ward", weights=entries[:, cf.SIZE])
    groups = scan.group(pairs, k)
    clusters = np.array([cf.total(entries[groups == j]) for j in range(k)])
    centers = clusters[:, cf.CENTROID]
    yield scan.step("group", GROUP, k=k, groups=groups, centers=centers)

    facts = dict(zip(["N", "LS", "SS"], cf.triples(entries)))
    found = Summarised([], centers=centers, threshold=scan.tree.threshold, **facts)
    found.facts["max_entries"] = scan.max_entries
    found.counts = clusters[:, cf.SIZE].astype(np.intp)
    found.landmarks = np.vstack([entries, *scan.aside])[:, cf.CENTROID]
    if points is not None:
        found.labels = found.predict(points)
        yield scan.step("assign", ASSIGN, k=k, groups=groups, centers=centers, labels=found.labels)
    return found


class FeatureNode(Node):
    """Keeps a table with one clustering feature for each item."""

    _total: Floats | None  # parents ask for it often, so it is kept until the table changes

    def total(self) -> Floats:
        if self._total is None:
            self._total = cf.total(self.table)
        return self._total

    def fill(self, items: list[Any]) -> None:
        self.table = np.array(items if self.is_leaf else [node.total() for node in items])
        self.items, self._total = self.table if self.is_leaf else items, None

    def append(self, entry: Floats) -> None:
        self.items = self.table = np.concatenate((self.table, entry[None]))
        self._total = None

    def closest(self, entry: Floats) -> int:
        return cf.closest(self.table, entry)

    def absorb(self, i: int, entry: Floats, threshold: float) -> float:
        self._total = None
        return cf.absorb(self.table, i, entry, threshold)

    def gaps(self) -> Floats:
        return METRICS["euclidean"].between(self.table[:, cf.CENTROID], self.table[:, cf.CENTROID])

    def needs(self) -> Floats:
        return cf.radii_if_joined(self.table, self.gaps())

    def sketch(self) -> Sketch:
        table = self.table.copy()
        sizes = table[:, cf.SIZE]
        return Sketch(sizes, table[:, cf.CENTROID], np.sqrt(table[:, cf.SCATTER] / sizes))


class Summarised(Clustering):
    """BIRCH's result, which can label rows that it has not kept."""

    counts: Ints  # of the rows that each cluster's entries absorbed
    landmarks: Floats  # the centroids of the tree's entries, then those of the outliers

    @property
    def sizes(self) -> Ints:
        return super().sizes if len(self.labels) else self.counts

    def predict(self, X: Data) -> Ints:
        """Each row's nearest centre, or -1 if its nearest entry was set aside as an outlier."""
        from scipy.spatial import KDTree  # slow to load

        points, d = as_points(X, copy=False), self.centers.shape[1]
        if points.shape[1] != d:
            raise ValueError(
                f"X must have the {d} columns that were clustered, not {points.shape[1]}."
            )

        def nearest(among: Floats) -> Ints:
            tree, parts = KDTree(among), bands(len(points), among.size, WORK)
            return np.concatenate([tree.query(points[part])[1] for part in parts])

        labels = nearest(self.centers)
        if len(self.landmarks) > len(self.N):
            labels[nearest(self.landmarks) >= len(self.N)] = NOISE
        return labels
