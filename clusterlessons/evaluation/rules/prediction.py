"""Prediction strength, Tibshirani and Walther (2005): can one half foretell the other?"""

import numpy as np

from ...core.arrays import Ints
from ...core.clustering import NOISE, Clustering
from ...core.distances import Space
from ...core.prototypes.centers import lowest, squared_distances
from ...core.step import Step
from .search import Choosing, Search, distinct_rows

STRONG = 0.8
TRY = (
    "With {k:# cluster}, one half of the rows keeps together {score:.0%} of the pairs in the other "
    "half's worst cluster, on average."
)


def by_prediction_strength(search: Search) -> Choosing:
    rerun, space = search.rerun, Space(search.X, search.rerun.metric)
    splits = [np.array_split(rerun.rng.permutation(search.n), 2) for _ in range(search.repeats)]
    halves = [[rerun.part(search.X, rows) for rows in split] for split in splits]
    most = [min(map(distinct_rows, pair)) for pair in halves]
    scores = []
    for k, found in search.clusterings():
        strengths = np.zeros((search.repeats, 2))  # a half too small for k clusters scores 0
        for i in np.flatnonzero(k <= np.array(most)):
            fits = [rerun(half, k=k) for half in halves[i]]
            for train, test in [(0, 1), (1, 0)]:
                foretold = foretell(space, fits[train], splits[i][train], splits[i][test])
                strengths[i, test] = strength(fits[test].labels, foretold)
        scores.append(strengths.mean())
        yield Step("try", TRY, k=k, score=scores[-1], labels=found.labels)

    table = search.table(strength=scores)
    k = int(max(table.index[table.strength >= STRONG], default=1))
    reason = (
        f"This is the largest k at which clusters found in one half of the rows predict those in "
        f"the other: the strength is {scores[k - 1]:.2f}, and {STRONG} is needed."
    )
    if k == 1:
        reason = f"No split found in one half of the rows predicts the other half by {STRONG}."
    return search.answer(k, reason, table)


def foretell(space: Space, found: Clustering, train: Ints, test: Ints) -> Ints:
    """Put each test row with the nearest k-means centre, or medoid, or else training row."""
    if found.method in ("kmeans", "minibatch_kmeans"):
        return lowest(squared_distances(found.centers, space.objects[test]))
    guides = found.facts.get("medoids", np.arange(len(train)))
    blocks = np.array_split(test, 1 + len(test) * len(guides) // 1_000_000)
    nearest = np.concatenate([space.between(rows, train[guides]).argmin(axis=1) for rows in blocks])
    return found.labels[guides[nearest]]


def strength(labels: Ints, foretold: Ints) -> float:
    """The least share of any cluster's pairs that were foretold together.

    A lone point has no pairs and scores 0, or else peeling off outliers would raise k for free.
    """
    rows, columns = labels.max() + 2, foretold.max() + 2  # the first of each is for noise
    cells = (labels - NOISE) * columns + foretold - NOISE
    counts = np.bincount(cells, minlength=rows * columns).reshape(rows, columns)[1:]
    sizes, together = counts.sum(axis=1), counts[:, 1:]
    shares = np.vecdot(together, together - 1) / np.maximum(sizes * (sizes - 1), 1)
    return float(min(shares[sizes > 0], default=0))
