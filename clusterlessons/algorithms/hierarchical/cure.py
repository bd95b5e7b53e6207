"""CURE: merge the clusters whose shrunken representatives come closest."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from ...core.arrays import Data, Floats, Ints
from ...core.clustering import NOISE, Clustering, numbered, renumbered
from ...core.merging.representatives import Outline, Pool, outline
from ...core.method import Steps, method
from ...core.options import between, cluster_count, random_stream, whole
from ...core.points import as_points
from ...core.prototypes.centers import NearestCenters
from ...core.step import Step
from ...core.waiting import with_progress
from .merging import BY_NAME, BY_SIZE, LEFT, MOST_NAMED
from .thinning import PART_SIZE, draw_sample, drop_small, outlier_rounds, rare_groups

WHOLE = "Each of the {size:# point} starts as a cluster of its own."
SAMPLE = "Draw a sample of {size:,} of the {n:,} points. Each starts as a cluster of its own."
PART = "Take part {number} of {parts}, and merge its {size:# point} among themselves."
POOL = "Pool the {clusters:# cluster} from all the parts."
REASON = "their nearest representatives are {height} apart, the least of any two clusters."
SCATTER = "Choose {count:# scattered point} afresh, each as far as possible from those before it."
SHRINK = "Move each of them {alpha:.0%} of the way to the cluster's mean, {mean:xy}."
LABEL = "Give the remaining {rest:# point} the label of the nearest representative."
DONE = "Stop at {k:# cluster}. Every point is in one, so none is left to label."
MOST_REPRESENTATIVES = 1000


@method(scene="representatives")
def cure(
    X: Data,
    k: int,
    *,
    representatives: int = 10,
    alpha: float = 0.3,
    outliers: float = 0.1,
    sample_size: int | None = None,
    partitions: int | None = None,
    seed: int | None = 0,
) -> Steps:
    """Merge the clusters whose few scattered representatives come closest, working on a sample.

    The other points then take the label of the nearest representative.
    Each cluster has up to `representatives` scattered members, moved a share `alpha` of the way to
    its mean. The sample is first merged to a third in separate `partitions`, by default of up to
    2,500 points. Small clusters are dropped then, and again shortly before k is reached.

    Our choices: each round drops at most a share `outliers` of the sample (0 turns it off) and
    spares separate groups of eight or more. Dropped points are labelled like those outside the
    sample, so there is no noise label.
    The result has `labels`, `spots` (each cluster's representatives), the rows of the `sample`,
    the rows that were `dropped`, `sample_size` and `partitions`.
    """
    X, stream = as_points(X), random_stream(seed)
    n, k = len(X), cluster_count(k, len(X))
    count = whole("representatives", representatives, least=1)
    between("representatives", count, 1, MOST_REPRESENTATIVES)
    alpha, outliers = between("alpha", alpha, 0, 1), between("outliers", outliers, 0, 1)
    sample = draw_sample(X, k, sample_size, stream)
    size = len(sample)
    parts = whole("partitions", ceil(size / PART_SIZE) if partitions is None else partitions, 1)
    between("partitions", parts, 1, size)
    yield Step("start", SAMPLE if size < n else WHOLE, rows=sample, size=size, n=n)

    clusters: list[Outline] = []
    for number, part in enumerate(np.array_split(sample, parts), 1):
        if parts > 1:
            yield Step("part", PART, rows=part, size=len(part), number=number, parts=parts)
        pool = Pool([outline(X, row, count, alpha) for row in np.sort(part)[:, None]])
        yield from merge_down(X, pool, len(part) // 3, k, count, alpha)
        clusters += pool.clusters.values()
    if parts > 1:
        pool = Pool(sorted(clusters, key=lambda cluster: cluster.rows[0]))
        yield Step("pool", POOL, rows=sample, clusters=len(pool))

    allowance = int(outliers * size)
    spared = rare_groups(X, sample, most=min(allowance, size // 10))
    for left, small in outlier_rounds(size, k):
        yield from merge_down(X, pool, left, k, count, alpha)
        yield from drop_small(pool, small, allowance, spared, k)
    yield from merge_down(X, pool, k, k, count, alpha)
    return (yield from label_the_rest(X, list(pool.clusters.values()), sample, parts))


def label_the_rest(X: Floats, clusters: list[Outline], sample: Ints, parts: int) -> Steps:
    """Give each point that is in no cluster to the one with the nearest representative."""
    labels = numbered((cluster.rows for cluster in clusters), len(X))
    rest = labels == NOISE
    dropped = np.sort(sample[rest[sample]])
    labels[rest] = nearest_cluster(X[rest], clusters)
    labels = renumbered(labels)
    clusters.sort(key=lambda cluster: labels[cluster.rows[0]])
    note = LABEL if rest.any() else DONE
    yield Step("label", note, labels=labels, rest=int(rest.sum()), k=len(clusters))
    spots = [cluster.representatives for cluster in clusters]
    used = {"sample_size": len(sample), "partitions": parts}
    return Clustering(labels, spots=spots, sample=np.sort(sample), dropped=dropped, **used)


def merge_down(
    X: Floats, pool: Pool, left: int, k: int, count: int, alpha: float
) -> Iterator[Step]:
    """Merge the closest two clusters until `left` remain and no two coincide, or only k remain."""
    for _ in with_progress(range(len(pool) - k), "Merging", rows=len(pool)):
        a, b, gap = pool.closest()
        if len(pool) <= left and gap > 0:
            break
        first, second = pool.clusters[a].rows, pool.clusters[b].rows
        merged = outline(X, np.sort(np.concatenate([first, second])), count, alpha)
        pool.replace(a, b, merged)
        who = BY_NAME if len(merged.rows) <= MOST_NAMED else BY_SIZE % "points"
        facts = {"first": first, "second": second, "sizes": (len(first), len(second))}
        yield Step("merge", who + REASON + LEFT, height=gap, clusters=len(pool), **facts)
        yield Step("scatter", SCATTER, cluster=merged, count=len(merged.scattered))
        yield Step("shrink", SHRINK, cluster=merged, alpha=alpha, mean=merged.mean)


def nearest_cluster(points: Floats, clusters: list[Outline]) -> Ints:
    """For each point, the cluster that owns the nearest representative."""
    spots = [cluster.representatives for cluster in clusters]
    search = NearestCenters(points)
    search.move_to(np.vstack(spots))
    return np.repeat(np.arange(len(spots)), list(map(len, spots)))[search.labels]
