"""Kernel k-means: Schölkopf, Smola and Müller (1998)."""

from itertools import cycle
from typing import Any, get_args

import numpy as np

from ...core.arrays import Data, Floats, Ints
from ...core.clustering import Clustering
from ...core.graphs.similarity import Kernel, kernel_table
from ...core.method import Steps, method
from ...core.options import cluster_count, one_of, random_stream, too_few_distinct, whole
from ...core.step import Step
from ..partitioning.starts import best_of

START = "Start from {where}. Measured through the kernel, the cost is {cost}."
MOVE = (
    "{changed:# point was/points were} nearer to another cluster's unseen centre, and moved. The "
    "cost falls from {before} to {cost}."
)
STOP = "Every point is in the cluster whose centre is nearest: stop. The cost is {cost}."
STARTS = {"seeds": "a few far-apart points and their followers", "random": "labels dealt at random"}


@method(scene="unseen")
def kernel_kmeans(
    X: Data,
    k: int,
    *,
    kernel: Kernel = "gaussian",
    gamma: float | None = None,
    init: Any = "both",
    restarts: int = 10,
    max_iter: int = 300,
    seed: int | None = 0,
) -> Steps:
    """Run k-means in the space where the dot product of two points is their kernel value.

    `kernel` is "gaussian", exp(−gamma × distance²); "linear", which gives plain k-means; or
    "precomputed", when X is the n × n table itself. By default 1 / gamma is the squared distance
    within which a point has half a cluster's worth of the others.

    `init` is "seeds" (k-means++ through the kernel), "random" (labels), "both" (those in turn) or
    a label for each row. The result has `labels`, `cost`, `gamma`, `rounds` and `converged`.
    """
    k, max_iter, rng = whole("k", k, least=1), whole("max_iter", max_iter), random_stream(seed)
    K, gamma = kernel_table(X, one_of("kernel", kernel, get_args(Kernel)), gamma, share=0.5 / k)
    k, named = cluster_count(k, len(K)), isinstance(init, str)
    ways = cycle(STARTS if named and one_of("init", init, ["both", *STARTS]) == "both" else [init])
    around_seeds(K, k, rng)  # refuses a k that is more than the distinct points

    def attempt() -> Steps:
        if not named:
            return reassign(K, given_labels(init, k, len(K)), "the labels given", max_iter)
        way = next(ways)
        labels = around_seeds(K, k, rng) if way == "seeds" else rng.permutation(len(K)) % k
        return reassign(K, labels, STARTS[way], max_iter)

    found = yield from best_of(restarts if named else 1, attempt)
    found.facts["gamma"] = gamma
    return found


def reassign(K: Floats, labels: Ints, where: str, max_iter: int) -> Steps:
    """Move every point to the cluster with the nearest centre, until none moves."""
    k, rows, itself = labels.max() + 1, np.arange(len(K)), K.diagonal().copy()
    sums, rounds, facts = ClusterSums(K, labels), 0, dict[str, Any](where=where)
    while True:
        squares = to_centers(itself, sums.table, labels)
        own = squares[labels, rows]
        other = np.where(labels == np.arange(k)[:, None], np.inf, squares).min(axis=0)
        cost = max(float(own.sum()), 0)
        kind, note = ("move", MOVE) if rounds else ("start", START)
        yield Step(kind, note, labels=labels, cost=cost, own=own, other=other, **facts)
        nearer = other < own - 1e-12 * itself.max()
        if not nearer.any() or rounds == max_iter:
            break
        new = labels.copy()
        new[nearer] = squares[:, nearer].argmin(axis=0)
        for j in np.flatnonzero(np.bincount(new, minlength=k) == 0):
            # An empty cluster takes the costliest spare point.
            new[np.where(np.bincount(new)[new] > 1, squares[new, rows], -np.inf).argmax()] = j
        moved = np.flatnonzero(new != labels).tolist()
        for i in moved:
            sums.move(i, labels[i], new[i])
        labels, rounds, facts = new, rounds + 1, {"changed": len(moved), "before": cost}
    if converged := not nearer.any():
        yield Step("stop", STOP, labels=labels, cost=cost)
    return Clustering(labels, cost=cost, rounds=rounds, converged=converged)


def to_centers(itself: Floats, sums: Floats, labels: Ints) -> Floats:
    """Squared distances from the k unseen centres to the points, from similarities alone.

    Each is `itself - 2 × sums / size + within / size²`: a point's similarity to itself, its total
    to the cluster, and the total over all pairs within the cluster.
    """
    sizes = np.bincount(labels)[:, None]
    within = np.bincount(labels, sums[labels, np.arange(len(labels))])[:, None]
    squares = sums * (-2 / sizes)
    squares += itself
    squares += within / sizes**2
    return squares


class ClusterSums:
    """`table[j, i]` is point i's total similarity to cluster j. It is kept up as points move."""

    def __init__(self, K: Floats, labels: Ints) -> None:
        self.K, self.table = K, np.zeros((labels.max() + 1, len(K)))
        self.rows = list(self.table)  # quicker to pick out than `table[j]`
        for j, similarities in zip(labels.tolist(), K):
            self.rows[j] += similarities

    def move(self, i: int, old: int, new: int) -> None:
        similarities = self.K[i]
        self.rows[old] -= similarities
        self.rows[new] += similarities


def around_seeds(K: Floats, k: int, rng: np.random.Generator) -> Ints:
    """Draw k points as k-means++ does, and label every point by the nearest of them."""
    labels, least, own = np.zeros(len(K), dtype=np.intp), np.full(len(K), np.inf), K.diagonal()
    for j in range(k):
        if not least.any():
            raise too_few_distinct(k, j)
        seed = rng.choice(len(K), p=least / least.sum() if j else None)
        squares = np.maximum(own - 2 * K[seed] + own[seed], 0)
        labels[squares < least], least = j, np.minimum(squares, least)
    return labels


def given_labels(init: Any, k: int, n: int) -> Ints:
    labels = np.asarray(init)
    if labels.shape != (n,) or labels.dtype.kind not in "iub" or set(labels) != set(range(k)):
        raise ValueError(
            f"init must give each of the {n:,} rows a label from 0 to {k - 1}, and use them all."
        )
    return labels.astype(np.intp)
