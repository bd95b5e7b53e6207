"""Possibilistic c-means: Krishnapuram and Keller (1993)."""

from typing import Any

import numpy as np

from ...core.arrays import Data, Floats, Ints
from ...core.clustering import unused_last
from ...core.method import Steps, method
from ...core.options import above, between
from ...core.points import as_points
from ...core.prototypes.centers import lowest, squared_distances
from ...core.step import Step
from .fcm import fcm
from .graded import TINY, Grading, alternate_graded, in_bands, raised

START = (
    "Start where fuzzy c-means ends. Its clusters' spreads fix the radii at which a point is "
    "half typical: {radii:list}."
)
MET = (
    "Centres {first} and {second} have ended only {gap} apart, well inside each other's radius. "
    "Nothing keeps centres apart, and these two describe the same cluster."
)


@method(scene="memberships")
def pcm(
    X: Data,
    k: int,
    *,
    m: float | None = None,
    reach: float = 1.0,
    init: Any = "k-means++",
    restarts: int = 5,
    max_iter: int = 300,
    tol: float = 1e-5,
    seed: int | None = 0,
) -> Steps:
    """Say how typical each point is of each of k clusters. An outlier is typical of none.

    This first runs `fcm` with the same options. A cluster's `eta`, the squared distance at which
    typicality is 1/2, is its weighted mean squared distance there, times `reach` (the paper's K).
    It is then held fixed. The centres ignore one another, so several may end on one dense spot.

    The result is like `fcm`'s, with `eta` too, but the rows of `memberships` need not sum to 1.
    Even an outlier is labelled, with the cluster of which it is most typical.
    """
    points, reach = as_points(X), between("reach", above("reach", reach), 0, 1e6)
    fuzzy = fcm(points, k, m=m, init=init, restarts=restarts, max_iter=max_iter, tol=tol, seed=seed)
    weights, squared = (
        raised(fuzzy.memberships.T, fuzzy.m),
        squared_distances(fuzzy.centers, points),
    )
    spread = in_bands(np.multiply, weights, squared).sum(axis=1) / np.maximum(
        weights.sum(axis=1), TINY
    )
    eta = np.maximum(reach * spread, TINY)
    yield Step("start", START, centers=fuzzy.centers, memberships=fuzzy.memberships, radii=eta**0.5)

    grading = Typicalities(points, fuzzy.m, eta)
    found = yield from alternate_graded(grading, fuzzy.centers, max_iter, tol)
    found.facts["eta"] = eta

    apart = squared_distances(found.centers, found.centers)
    for first, second in np.argwhere(np.triu(apart < np.minimum.outer(eta, eta) / 4, 1))[:1]:
        facts = {**found.facts, "grading": grading, "gap": apart[first, second] ** 0.5}
        yield Step("met", MET, first=first, second=second, **facts)
    return unused_last(found, "centers", "eta")


class Typicalities(Grading):
    """Each centre grades each point by distance alone, whatever the other centres do."""

    note = "Each centre grades every point by its distance alone."

    def __init__(self, X: Floats, m: float, eta: Floats) -> None:
        super().__init__(X, m)
        self.eta = eta[:, None]

    @np.errstate(over="ignore")  # infinitely far is simply not typical at all
    def memberships(self, squared: Floats) -> Floats:
        return in_bands(
            lambda d2, eta: 1 / (1 + (d2 / eta) ** (1 / (self.m - 1))), squared, self.eta
        )

    def cost(self, squared: Floats, memberships: Floats) -> float:
        left_out = in_bands(lambda u, eta: eta * (1 - u) ** self.m, memberships, self.eta)
        return super().cost(squared, memberships) + float(left_out.sum())

    @np.errstate(over="ignore")
    def labels(self, centers: Floats) -> Ints:
        return lowest(in_bands(np.divide, squared_distances(centers, self.X), self.eta))
