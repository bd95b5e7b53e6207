"""k-medians: Bradley, Mangasarian and Street (1996)."""

from typing import Any

import numpy as np

from ...core.arrays import Data, Floats, Ints
from ...core.method import Steps, method
from ...core.metrics.named import METRICS
from ...core.points import as_points
from .alternate import alternate_with_restarts
from .rules import EVERY_ROW, Rules


@method(scene="centers")
def kmedians(
    X: Data,
    k: int,
    *,
    init: Any = "k-means++",
    restarts: int = 10,
    max_iter: int = 300,
    tol: float = 0.0,
    seed: int | None = 0,
) -> Steps:
    """Find k centres that make the sum of Manhattan distances to the nearest centre small.

    The options and the result are those of `kmeans`. The "k-means++" start draws points in
    proportion to their Manhattan distance, since that is what they cost here.
    """
    rules = Medians(as_points(X))
    return (yield from alternate_with_restarts(rules, k, init, restarts, max_iter, tol, seed))


class Medians(Rules):
    """A point costs its Manhattan distance, so the best centre is the median of each column."""

    center_name = "median"

    def start_again(self) -> None:
        super().start_again()
        self.known: dict[int, tuple[Ints, Floats]] = {}  # each cluster's last members and median

    def costs(self, centers: Floats, rows: slice | Ints = EVERY_ROW) -> Floats:
        return METRICS["manhattan"].between(centers, self.X[rows])

    def best_centers(self, k: int) -> Floats:
        for j in range(k):  # late rounds leave most clusters as they were
            rows = np.flatnonzero(self.labels == j)
            if j not in self.known or not np.array_equal(self.known[j][0], rows):
                self.known[j] = rows, medians(self.X.take(rows, axis=0))
        return np.array([median for _, median in self.known.values()])


def medians(points: Floats) -> Floats:
    """Of each column, or NaN if there are no points."""
    if (n := len(points)) == 0:
        return np.full(points.shape[1], np.nan)
    ranked = points.T.copy()
    ranked.sort()
    return (ranked[:, (n - 1) // 2] + ranked[:, n // 2]) / 2
