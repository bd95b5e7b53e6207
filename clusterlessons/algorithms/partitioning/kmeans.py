"""k-means: Lloyd (1957, published 1982), with the starts of Arthur and Vassilvitskii (2007)."""

from typing import Any

import numpy as np

from ...core.arrays import Data, Floats, Ints
from ...core.method import Steps, method
from ...core.points import as_points
from ...core.prototypes.centers import (
    NearestCenters,
    cluster_means,
    squared_distances,
    sum_of_squares,
)
from ...core.prototypes.estimates import Estimates, worth_estimating
from .alternate import alternate_with_restarts
from .rules import EVERY_ROW, Rules


@method(scene="centers")
def kmeans(
    X: Data,
    k: int,
    *,
    init: Any = "k-means++",
    restarts: int = 10,
    max_iter: int = 300,
    tol: float = 0.0,
    seed: int | None = 0,
) -> Steps:
    """Find k centres that make the sum of squared distances to the nearest centre small.

    `init` is "k-means++", "random" (k of the points) or k centres. The cheapest of `restarts`
    attempts is kept; given centres are tried once. An attempt stops when at most a share `tol`
    of the points change cluster, or after `max_iter` rounds.

    The result has `labels`, `centers`, `cost`, `rounds` and `converged`.
    """
    rules = Means(as_points(X))
    return (yield from alternate_with_restarts(rules, k, init, restarts, max_iter, tol, seed))


class Means(Rules):
    """A point costs its squared distance to the centre, so the best centre is the mean."""

    center_name = "mean"
    estimates: Estimates | None = None  # costly to prepare, so left to k-means++

    def start_again(self) -> None:
        self.tracker = NearestCenters(self.X, self.estimates)
        self.labels = self.tracker.labels

    def costs(self, centers: Floats, rows: slice | Ints = EVERY_ROW) -> Floats:
        return squared_distances(centers, self.X[rows])

    def add_best(self, candidates: Floats, costs: Floats) -> tuple[Ints, Floats]:
        if not worth_estimating(self.X):
            return super().add_best(candidates, costs)
        self.estimates = self.estimates or Estimates(self.X)
        return self.estimates.add_best(candidates, costs)

    def costs_with(self, candidates: Floats, costs: Floats) -> Floats:
        centers = candidates.reshape(-1, self.X.shape[1])  # those of all attempts, in one pass
        table = self.costs(centers).reshape(len(costs), -1, len(self.X))
        return np.minimum(table, costs[:, None], out=table)

    def best_centers(self, k: int) -> Floats:
        return cluster_means(self.X, self.labels, k)

    def assign(self, centers: Floats) -> int:
        return self.tracker.move_to(centers)  # skips the points that cannot have changed

    def cost(self, centers: Floats, labels: Ints) -> float:
        return sum_of_squares(self.X, centers, labels)
