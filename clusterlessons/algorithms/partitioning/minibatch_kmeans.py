"""Mini-batch k-means: Sculley (2010)."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...core.arrays import Data, Floats, Ints
from ...core.clustering import Clustering
from ...core.method import Steps, method
from ...core.options import cluster_count, random_stream, whole
from ...core.points import as_points
from ...core.prototypes.centers import NearestCenters, take_in
from ...core.step import LaterStep, Step
from .alternate import use_every_center
from .kmeans import Means
from .starts import best_of, starts

BATCH = (
    "Batch {number}: {size:# random point} join their nearest centres. Each centre "
    "moves part of the way to the mean of its new points: at most {rate:.0%}."
)


@method(scene="centers")
def minibatch_kmeans(
    X: Data,
    k: int,
    *,
    batch_size: int = 256,
    init: Any = "k-means++",
    restarts: int = 3,
    max_iter: int = 50,
    seed: int | None = 0,
) -> Steps:
    """k-means from small random batches, for data too large to sweep many times.

    Each centre is the mean of all the batch points it has ever won, so it moves less and less.
    There are `max_iter` batches. `init`, `restarts` and the result are as in `kmeans`, without
    `rounds` and `converged`.
    """
    points, rng = as_points(X), random_stream(seed)
    k, max_iter = cluster_count(k, len(points)), whole("max_iter", max_iter)
    batch_size = min(whole("batch_size", batch_size, least=1), len(points))
    rules, search = Means(points), NearestCenters(points)

    def attempt() -> Steps:
        centers = _start_from_sample(rules, k, init, rng)
        yield Step("start", "Start from {k:# centre}.", k=k, centers=centers)
        won = np.zeros(k, np.intp)
        for number, rows in enumerate(_batches(len(points), batch_size, max_iter, rng), start=1):
            search.measure(rows, centers)
            labels = search.labels.take(rows)
            centers, won = take_in(points, rows, labels, centers, won)
            yield LaterStep("batch", _step, (number, rows, labels, centers, won))
        return (yield from _label_everything(rules, centers, refill=max_iter > 0))

    return (yield from best_of(restarts if isinstance(init, str) else 1, attempt))


def _step(what: tuple[int, Ints, Ints, Floats, Ints]) -> Step:
    number, rows, labels, centers, won = what
    rates = np.bincount(labels, minlength=len(won)) / np.maximum(won, 1)
    facts = {"number": number, "size": len(rows), "rate": rates.max()}
    return Step("batch", BATCH, **facts, rows=rows, batch_labels=labels, centers=centers)


def _batches(n: int, size: int, count: int, rng: np.random.Generator) -> Iterator[Ints]:
    together = 1 + 100_000 // size  # drawing many takes little longer than drawing one
    for done in range(0, count, together):
        yield from rng.integers(n, size=(min(together, count - done), size))


def _start_from_sample(rules: Means, k: int, init: Any, rng: np.random.Generator) -> Floats:
    size = max(2000, 20 * k)
    if len(rules.X) > size:
        sample = rules.X[rng.choice(len(rules.X), size, replace=False)]
        if len(np.unique(sample @ rng.random(sample.shape[1]))) >= k:  # enough distinct points
            rules = Means(sample)
    centers, _ = next(starts(rules, k, init, 1, rng))
    return centers


def _label_everything(rules: Means, centers: Floats, refill: bool) -> Steps:
    rules.start_again()
    rules.assign(centers)
    centers = use_every_center(rules, centers) if refill else centers
    cost = rules.cost(centers, rules.labels)
    note = "One pass over all {n:# point} gives each its nearest centre. The cost is {cost}."
    yield Step("assign", note, n=len(rules.X), cost=cost, centers=centers, labels=rules.labels)
    return Clustering(rules.labels, centers=centers, cost=cost)
