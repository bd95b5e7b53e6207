"""The silhouette, Rousseeuw (1987): is each point nearer to its own cluster than to the next?"""

from collections.abc import Callable, Generator
from typing import Any

import numpy as np

from ..core.arrays import Data, Floats, Ints
from ..core.clustering import NOISE
from ..core.distances import Metric, Space
from ..core.method import narrated
from ..core.metrics.named import METRICS
from ..core.step import Step
from .internal import cluster_codes

MOST_NARRATED = 60  # points; of more, an even sample gets a step
AT_ONCE = 200_000  # distances
MINKOWSKI = ("euclidean", "manhattan", "chebyshev")

POINT = (
    "On average {row:row} is a = {a} from the rest of its cluster and b = {b} from the next "
    "nearest cluster, so s = (b − a) / max(a, b) = {score:.2f}."
)
ALONE = "No other point shares a cluster with {row:row}, so it scores 0."
MEAN = "The mean silhouette is {mean:.3f}, with {negative:# point} nearer to another cluster."
UNCLUSTERED = " That mean counts {noise:# noise point} as 0."


@narrated(scene="silhouettes")
def silhouette(
    X: Data, labels: Any, *, metric: Metric = "euclidean"
) -> Generator[Step, None, Floats]:
    """A score for each row, from 1 (well inside its cluster) to -1 (nearer to another).

    A point alone in its cluster scores 0. So does noise (-1), which is nobody's neighbour either:
    `.mean()` thus gives no credit for discarded points. scikit-learn takes noise for a cluster.
    Time grows with n², but memory only with n.
    """
    space = Space(X, metric)
    codes = cluster_codes(labels, len(space))
    clustered = codes != NOISE
    a, b = mean_distances(space, codes)
    alone = np.bincount(codes + 1)[codes + 1] == 1
    scored = clustered & ~alone & (a != b)
    scores = np.divide(b - a, np.maximum(a, b), np.zeros(len(codes)), where=scored)

    rows = np.flatnonzero(clustered)
    for row in rows[:: 1 + (len(rows) - 1) // MOST_NARRATED]:
        facts = {"row": row, "a": a[row], "b": b[row], "score": scores[row]}
        yield Step("point", ALONE if alone[row] else POINT, **facts)
    noise = len(codes) - len(rows)
    facts = {"mean": scores.mean(), "negative": np.sum(scores < 0), "noise": noise}
    yield Step("mean", MEAN + UNCLUSTERED * bool(noise), labels=codes, **facts)
    return scores


def mean_distances(space: Space, codes: Ints) -> tuple[Floats, Floats]:
    """Each point's mean distance to the rest of its cluster, and to the nearest other cluster.

    With the points in cluster order, a strip of rows is measured only against itself and later
    points. Its row sums serve the strip and its column sums the later points.
    """
    order = np.argsort(codes, kind="stable")[np.sum(codes == NOISE) :]
    n, sizes, measure = len(order), np.bincount(codes[order]), _strips(space, order)
    ends = sizes.cumsum()
    columns = space.objects.shape[1] if space.metric in MINKOWSKI else 1
    least = np.clip(2 * columns, 8, 64)  # rows in a strip, to repay copying the later points
    own, other = np.zeros(n), np.full(n, np.inf)
    for j, (start, end) in enumerate(zip(ends - sizes, ends)):
        to_cluster = np.zeros(n)
        height = min(max(AT_ONCE // (n - start), least), 1 + n // 16)
        for top in range(start, end, height):
            bottom = min(top + height, end)
            D = measure(top, bottom)
            np.fill_diagonal(D, 0)
            sums = np.add.reduceat(D, np.append(0, ends[j:-1] - top), axis=1)
            own[top:bottom] = to_cluster[top:bottom] + sums[:, 0]
            to_later = (sums[:, 1:] / sizes[j + 1 :]).min(axis=1, initial=np.inf)
            other[top:bottom] = np.minimum(other[top:bottom], to_later)
            to_cluster[top:] += np.ones(len(D)) @ D
        own[start:end] /= max(sizes[j] - 1, 1)
        other[end:] = np.minimum(other[end:], to_cluster[end:] / sizes[j])
    a, b = np.zeros((2, len(codes)))
    a[order], b[order] = own, other
    return a, b


def _strips(space: Space, order: Ints) -> Callable[[int, int], Floats]:
    """A function for the distances from `order[top:bottom]` to `order[top:]`."""
    if space.metric not in MINKOWSKI:
        return lambda top, bottom: space.between(order[top:bottom], order[top:])
    points = np.asfortranarray(space.objects[order])  # these are measured a column at a time
    return lambda top, bottom: METRICS[str(space.metric)].between(points[top:bottom], points[top:])
