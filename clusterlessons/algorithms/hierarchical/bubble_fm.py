"""BUBBLE-FM: Ganti, Ramakrishnan, Gehrke, Powell and French (1999)."""

from typing import Any

import numpy as np

from ...core.arrays import Data
from ...core.distances import Metric
from ...core.method import Steps, method
from ...core.metrics.counting import CountingSpace
from ...core.metrics.fastmap import FastMap
from ...core.options import whole
from .bubble import SampleNode, cluster_objects
from .clustroids import Bubble


@method(scene="summaries")
def bubble_fm(
    X: Data,
    k: int,
    *,
    metric: Metric = "euclidean",
    threshold: float | None = None,
    branching: int = 15,
    max_entries: int | None = None,
    dimensions: int = 3,
    seed: int | None = 0,
) -> Steps:
    """BUBBLE with fewer distances to measure, since its inner nodes route objects by rough maps.

    Each inner node has a map of its samples, and placing an object on it takes 2 × `dimensions`
    distances. Leaves use true distances, so a poor map can misroute an object but never enters a
    RowSum. The rest is as in `bubble`.
    """
    leaf = MappedNode(CountingSpace(X, metric), branching, seed)
    leaf.dimensions = whole("dimensions", dimensions, least=1)
    return (yield from cluster_objects(leaf, k, threshold, branching, max_entries))


class MappedNode(SampleNode):
    dimensions: int

    def fill(self, items: list[Any]) -> None:
        super().fill(items)
        self.map: FastMap | None = None  # new samples need a new map, once something is routed

    def closest(self, entry: Bubble) -> int:
        if self.is_leaf or len(self.rows) <= 2 * self.dimensions:
            return super().closest(entry)
        if self.map is None:
            self.map = FastMap(self.space, self.rows, self.dimensions)
            self.centroids = np.add.reduceat(self.map.images, self.starts) / self.shares[:, None]
        offsets = self.centroids - self.map.place(entry.clustroid)
        return int((offsets * offsets).sum(axis=1).argmin())
