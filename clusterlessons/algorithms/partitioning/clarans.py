"""CLARANS, Clustering Large Applications by Randomized Search: Ng and Han (1994)."""

import itertools
from typing import Any

import numpy as np

from ...core.arrays import Data, Ints
from ...core.clustering import Clustering
from ...core.distances import ALL, Metric
from ...core.method import Steps, method
from ...core.metrics.counting import CountingSpace
from ...core.options import cluster_count, random_stream, whole
from ...core.step import Step
from ...core.waiting import with_progress
from .clara import first_medoids
from .starts import best_of

START = "Start from {medoids:row}, at a cost of {cost}."
FAIL = "Swapping {old:row} for {new:row} would cost {offer}, not less than {cost}. "
FAIL += "That is failure {tries} of {patience}."
SWAP = "Try {tries} succeeds: swap {old:row} for {new:row}. Cost falls from {before} to {cost}."
STOP = "After {patience:# failure} in a row, out of {neighbors:# possible swap}, stop at {cost}."
MOST_WORK = 10**10  # distances in one run of failures, of which a walk has several


@method(scene="walk")
def clarans(
    X: Data,
    k: int,
    *,
    metric: Metric = "euclidean",
    patience: int | None = None,
    restarts: int = 2,
    init: Any = "random",
    seed: int | None = 0,
) -> Steps:
    """Try random swaps of a medoid, price each on all the rows, and make the first that helps.

    A walk ends after `patience` failures in a row (the paper's maxneighbor): by default 1.25% of
    the k(n - k) swaps, and at least 250. No swap is tried twice from one place. The best of
    `restarts` walks (numlocal) is kept; each starts from `init`, "random" or k rows. The result
    has `labels`, `medoids`, `cost`, `patience` and `measured`, the number of distances.
    """
    space = CountingSpace(X, metric)
    k = cluster_count(k, len(space))
    found = yield from search(Prices(space), k, patience, restarts, init, random_stream(seed))
    return Clustering(found.labels, **found.facts, measured=space.measured)


class Prices:
    """Prices one swap at a time, from each point's distances to its two nearest medoids."""

    def __init__(self, space: CountingSpace) -> None:
        self.space = space
        self.rows: Ints = np.arange(len(space))  # what the points are called in the whole data

    def move_to(self, medoids: Ints) -> None:
        self.medoids = medoids
        self.labels, self.nearest, self.second = self.space.two_nearest(medoids)
        self.cost = float(self.nearest.sum())

    def change(self, slot: int, new: int, points: Any = ALL) -> float:
        """How much more these points would pay if `new` took the place of `medoids[slot]`."""
        nearest = self.nearest[points]
        fallback = np.where(self.labels[points] == slot, self.second[points], nearest)
        return float((np.minimum(self.space.from_one(new, points), fallback) - nearest).sum())

    def facts(self) -> dict[str, Any]:
        return {"medoids": self.rows[self.medoids], "cost": self.cost}


def search(
    prices: Prices, k: int, patience: int | None, restarts: int, init: Any, rng: np.random.Generator
) -> Steps:
    """The best of several walks."""
    neighbors = k * (len(prices.rows) - k)
    usual = max(250, round(0.0125 * neighbors))
    most = min(neighbors, usual if patience is None else whole("patience", patience, least=1))
    if most * len(prices.rows) > MOST_WORK:
        raise ValueError(
            f"Pricing {most:,} swaps in a row on {len(prices.rows):,} points would take too long. "
            "Lower patience, or use clara, or focused_clarans with representatives."
        )

    def attempt() -> Steps:
        return walk(prices, first_medoids(prices.space, k, init, rng), most, rng)

    return best_of(whole("restarts", restarts, least=1), attempt)


def walk(prices: Prices, medoids: Ints, patience: int, rng: np.random.Generator) -> Steps:
    """Move to the first cheaper neighbour found, until `patience` tries in a row have failed."""
    k, rows = len(medoids), prices.rows
    prices.move_to(medoids)
    yield Step("start", START, **prices.facts())
    for _ in with_progress(itertools.count(), "Swaps made"):
        others = np.delete(np.arange(len(rows)), medoids)
        for tries, draw in enumerate(rng.choice(k * len(others), patience, replace=False), 1):
            slot, new, before = draw % k, others[draw // k], prices.cost
            offer = before + prices.change(slot, new)
            tried = {"old": rows[medoids[slot]], "new": rows[new], "offer": offer, "tries": tries}
            if offer < before * (1 - 1e-10):
                medoids = np.where(np.arange(k) == slot, new, medoids)
                prices.move_to(medoids)
                yield Step("swap", SWAP, **prices.facts(), **tried, before=before)
                break
            yield Step("fail", FAIL, **prices.facts(), **tried, patience=patience)
        else:
            break
    yield Step("stop", STOP, **prices.facts(), patience=patience, neighbors=k * len(others))
    return Clustering(prices.labels, medoids=rows[medoids], cost=prices.cost, patience=patience)
