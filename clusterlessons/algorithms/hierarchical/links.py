"""The parts of ROCK: neighbours, the best-linked pair, outliers, and records outside the sample."""

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.clustering import NOISE, renumbered
from ...core.merging.goodness import add_links, goodness
from ...core.merging.tree import labels_after
from ...core.metrics.baskets import similarities
from ...core.waiting import with_progress
from .merging import Pairs

BLOCK = 256  # rows compared at a time


def neighbors(baskets: np.ndarray, theta: float) -> np.ndarray:
    near = np.empty((len(baskets), len(baskets)), dtype=bool)
    for i in with_progress(range(0, len(baskets), BLOCK), "Finding neighbours"):
        near[i : i + BLOCK] = similarities(baskets[i : i + BLOCK], baskets) >= theta
    np.fill_diagonal(near, False)
    return near


def best_linked(links: Floats, f: float) -> Pairs:
    """The pair of clusters with the greatest goodness, again and again. It uses up `links`."""
    clusters, sizes = np.arange(len(links)), np.ones(len(links), dtype=np.intp)
    within: Floats = np.arange(2 * len(links) + 1, dtype=float) ** (1 + 2 * f)  # expected, by size
    hope = links.max(axis=1) / (within[2] - 2)  # never less than a cluster's best goodness
    row = np.empty(len(links))
    while hope[i := int(hope.argmax())] > 0:
        a = clusters.item(i)
        goodness(links, within, sizes, a, clusters, row)
        if (best := row[j := int(row.argmax())]) < hope[i]:  # its best partner has been merged away
            hope[i] = best
            continue
        b = clusters.item(j)
        facts = {"links": int(links[a, b]), "expected": links[a, b] / best, "goodness": best}
        yield a, b, 1 / best, facts
        clusters, hope, row = _without(clusters, j), _without(hope, j), row[:-1]
        add_links(links, a, b, clusters)
        sizes[a] += sizes[b]
        goodness(links, within, sizes, a, clusters, row)
        np.maximum(hope, row, out=hope)
        hope[clusters.searchsorted(a)] = row.max()


def _without(items: np.ndarray, j: int) -> np.ndarray:
    """Like `np.delete`, but in place."""
    items[j:-1] = items[j + 1 :]
    return items[:-1]


def cut_and_weed(tree: Floats, n: int, k: int, min_size: int) -> tuple[Ints, int]:
    """Labels from the last moment with k large clusters (or the most), and the merges undone.

    Stragglers are merged last. If they counted towards k, real clusters would merge to make room.
    """
    large = np.r_[np.ones(n), tree[:, 3]] >= min_size
    gained = large[n:] - large[tree[:, :2].astype(np.intp)].sum(axis=1)
    counts = np.r_[large[:n].sum(), gained].cumsum()
    kept = int(np.flatnonzero(counts >= min(k, counts.max()))[-1])
    labels = labels_after(tree[:kept], n)
    labels[np.bincount(labels)[labels] < min_size] = NOISE
    return renumbered(labels), len(tree) - kept


def label_the_rest(baskets: np.ndarray, labels: Ints, rows: Ints, theta: float, f: float) -> Ints:
    """Neighbours in each cluster's sample, over the (size + 1) ** f expected: the most wins."""
    members = (labels[rows, None] == np.arange(labels.max() + 1)).astype(np.float32)
    labels, rest = labels.copy(), np.setdiff1d(np.arange(len(baskets)), rows)
    for top in with_progress(range(0, len(rest), BLOCK), "Labelling"):
        block = rest[top : top + BLOCK]
        counts = (similarities(baskets[block], baskets[rows]) >= theta) @ members
        best = (counts / (members.sum(axis=0) + 1) ** f).argmax(axis=1)
        labels[block] = np.where(counts.any(axis=1), best, NOISE)
    return labels


def usual_theta(baskets: np.ndarray, k: int) -> float:
    """The similarity at which a typical record's neighbours would fill half an average cluster."""
    probes = baskets[:: 1 + len(baskets) // BLOCK]
    ranked = -np.sort(-similarities(probes, baskets), axis=1)  # each probe itself comes first
    wanted = min(max(3, len(baskets) // (2 * k)), len(baskets) - 1)
    return float(np.clip(np.quantile(ranked[:, wanted], 0.5, method="lower"), 0.01, 0.99))
