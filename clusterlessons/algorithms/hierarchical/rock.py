"""ROCK: Guha, Rastogi and Shim (1999)."""

import numpy as np

from ...core.arrays import Data
from ...core.clustering import NOISE, Clustering
from ...core.method import Steps, method
from ...core.metrics.baskets import as_baskets, shared
from ...core.options import between, cluster_count, random_stream, some_rows, whole
from ...core.step import Step
from .links import best_linked, cut_and_weed, label_the_rest, neighbors, usual_theta
from .merging import merge

MOST_ROWS, USUAL_SAMPLE = 10_000, 3000  # the links of 10,000 records take 800 MB

SAMPLE = "Draw {size:# record} at random. Only these will be merged."
NEIGHBORS = "Records with a similarity of at least {theta} are neighbours: {pairs:# pair} in all."
LINKS = "Each neighbour that two records share is a link between them: {links:# link} in all."
REASON = "{links:# link} where {expected} would be expected is the best goodness, {goodness}."
UNDO, STOP = "No links are left. Undo {undone:# merge} to leave ", "No links are left. That leaves "
LEFT = "{found:# cluster} of {min_size} or more records, and {outliers:# outlier}."
LABEL = "Each of the other records joins the cluster where it has most neighbours for the size."


@method(scene="links")
def rock(
    X: Data,
    k: int,
    *,
    theta: float | None = None,
    min_size: int | None = None,
    sample: int | None = None,
    seed: int | None = 0,
) -> Steps:
    """Merge the clusters whose records share the most neighbours, for their sizes.

    X is a table of categories, whose gaps are skipped, or baskets: a list of sets, or a table of
    only True and False (or 1 and 0), in which only True counts. Two records are neighbours if their
    Jaccard similarity is at least `theta`; no record is its own. Clusters smaller than `min_size`
    are noise, and do not count towards k. If the links run out first, there are more than k.
    The paper weeds out small clusters too; our rule for it and both defaults are our own.
    A column of measurements is refused, as by `kmodes`.

    `sample` records are merged and the rest labelled from them. By default that is all of up to
    10,000 records, or 3,000 of more. The result has `labels`, `theta`, `min_size` and `sample`.
    """
    baskets = as_baskets(X)
    n, k = len(baskets), cluster_count(k, len(baskets))
    sample = sample_size(sample, n, k)
    rows = some_rows(n, sample, random_stream(seed))
    theta = usual_theta(baskets[rows], k) if theta is None else checked_theta(theta)
    f = round((1 - theta) / (1 + theta), 12)  # each of m members should have m ** f neighbours
    usual_size = min(max(sample // (10 * k), 2), 5)
    min_size = usual_size if min_size is None else whole("min_size", min_size, least=1)
    if sample < n:
        yield Step("sample", SAMPLE, size=sample, rows=rows)

    near = neighbors(baskets[rows], theta)
    yield Step("neighbors", NEIGHBORS, theta=theta, pairs=np.count_nonzero(near) // 2, near=near)
    links = shared(near)
    yield Step("links", LINKS, links=int(links.sum()) // 2)
    groups = "sampled records" if sample < n else None
    tree = yield from merge(best_linked(links, f), sample, REASON, groups)

    labels = np.full(n, NOISE)
    labels[rows], undone = cut_and_weed(tree, sample, k, min_size)
    found, outliers = int(labels.max()) + 1, int(np.sum(labels[rows] == NOISE))
    facts = {"undone": undone, "found": found, "outliers": outliers, "min_size": min_size}
    yield Step("cut", (UNDO if undone else STOP) + LEFT, labels=labels, tree=tree, **facts)
    if sample < n and found:
        labels = label_the_rest(baskets, labels, rows, theta, f)
        yield Step("label", LABEL, labels=labels)
    return Clustering(labels, theta=theta, min_size=min_size, sample=sample)


def sample_size(sample: int | None, n: int, k: int) -> int:
    if sample is None:
        sample = n if n <= MOST_ROWS else max(USUAL_SAMPLE, k)
    sample = min(whole("sample", sample, least=k), n)
    if sample > MOST_ROWS:
        raise ValueError(f"ROCK can merge at most {MOST_ROWS:,} records. Choose a smaller sample.")
    return sample


def checked_theta(theta: float) -> float:
    if (theta := between("theta", theta, 0, 1)) == 1:
        raise ValueError("theta must be below 1: at 1 no links are expected. Try 0.99.")
    return theta
