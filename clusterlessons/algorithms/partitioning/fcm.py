"""Fuzzy c-means: Dunn (1973) for m = 2, and Bezdek (1981) for any m."""

from functools import partial
from typing import Any

import numpy as np

from ...core.arrays import Data, Floats
from ...core.clustering import unused_last
from ...core.method import Steps, method
from ...core.options import above, between, random_stream, shared_count, whole
from ...core.points import as_points
from ...core.waiting import bands
from .graded import TINY, Grading, alternate_graded, in_bands
from .kmeans import Means
from .starts import best_from_starts


@method(scene="memberships")
def fcm(
    X: Data,
    k: int,
    *,
    m: float | None = None,
    init: Any = "k-means++",
    restarts: int = 5,
    max_iter: int = 300,
    tol: float = 1e-5,
    seed: int | None = 0,
) -> Steps:
    """Share every point among k centres, giving the nearer ones the larger shares.

    The cost that it lowers is the sum of membership ** m × squared distance.
    `m` is above 1: near 1 this is k-means, and larger values share more evenly. It defaults to
    the customary 2, or less for data in so many dimensions that 2 could merge all the centres.
    `init` and `restarts` are as in `kmeans`. An attempt stops when no membership changes by more
    than `tol`, or after `max_iter` rounds.

    The result has `memberships` (n × k, each row summing to 1), `labels` (the largest of each
    row), `centers`, `cost`, `m`, `rounds` and `converged`.
    """
    points = as_points(X)
    k, rng = shared_count(k, len(points)), random_stream(seed)
    max_iter, tol = whole("max_iter", max_iter), between("tol", tol, 0, 1)
    m = min(2.0, 1 + (collapsing_m(points) - 1) / 3) if m is None else above("m", m, 1)

    improve = partial(alternate_graded, Shares(points, m), max_iter=max_iter, tol=tol)
    best = yield from best_from_starts(Means(points), k, init, restarts, rng, improve)
    return unused_last(best, "centers")


class Shares(Grading):
    """A point has one unit of membership, and gives more of it to nearer centres."""

    note = "Share each point among the centres, giving more to the nearer ones."

    def memberships(self, squared: Floats) -> Floats:
        pull, least = np.empty_like(squared), squared.min(axis=0)
        if least.min() < TINY:  # a point on a centre is its own
            squared = in_bands(lambda d2: np.maximum(d2, TINY), squared)
            least = np.maximum(least, TINY)
        for band in bands(*squared.shape):
            part = np.divide(least, squared[band], out=pull[band])
            if self.m != 2:
                part **= 1 / (self.m - 1)  # of at most 1, so this cannot overflow
        pull /= pull.sum(axis=0)
        return pull


def collapsing_m(X: Floats) -> float:
    """The m above which centres that come near the mean of all the data are trapped there.

    This is the bound of Yu, Cheng and Huang (2004), measured on at most 1,000 of the points.
    """
    offsets = X[:: 1 + len(X) // 1001] - X.mean(axis=0)
    lengths = np.linalg.norm(offsets, axis=1)
    if not lengths.any():
        return np.inf
    directions = offsets[lengths > 0] / lengths[lengths > 0, None]
    main_share = np.linalg.norm(directions, 2) ** 2 / len(directions)
    return float(1 / (1 - 2 * main_share)) if main_share < 0.5 else np.inf
