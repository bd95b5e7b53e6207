"""How CURE thins its data: a random sample at the start, and small clusters dropped on the way."""

from collections.abc import Iterator
from math import ceil, log, sqrt

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.distances import Space
from ...core.merging.representatives import Pool
from ...core.options import too_few_distinct, whole
from ...core.repeats import count_distinct
from ...core.search.neighbors import nearest
from ...core.step import Step
from ...core.unionfind import UnionFind
from ...core.words import counted

PART_SIZE, MOST_SAMPLED = 2500, 50_000
KNOT = 7  # so few points together may still be outliers
LEAK = 0.05  # of a separate group's neighbours, the share that may be in other groups
DROP = (
    "Drop {count:# cluster} of at most {small:# point} as outliers, {points:# point} in all. "
    "That leaves {clusters:# cluster}."
)


def enough_to_catch(points: float, share: float, risk: float = 0.001) -> int:
    """The paper's sample size for catching `points` of a cluster that is `share` of the data.

    It fails with a probability of at most `risk`, however many rows there are.
    """
    surprise = log(1 / risk)
    return ceil((points + surprise + sqrt(surprise**2 + 2 * points * surprise)) / share)


def draw_sample(X: Floats, k: int, size: int | None, stream: np.random.Generator) -> Ints:
    """Rows in random order: by default, enough to catch 20 of a cluster a tenth of the average."""
    if size is None:
        size = min(max(PART_SIZE, enough_to_catch(20, 0.1 / k)), MOST_SAMPLED)
    size = min(whole("sample_size", size, least=k), len(X))
    if size > MOST_SAMPLED:
        raise ValueError(
            f"Merging a sample of {size:,} points would take too long. Choose a sample_size of at "
            f"most {MOST_SAMPLED:,}: the other points are labelled afterwards."
        )
    sample = stream.choice(len(X), size, replace=False)
    if (distinct := count_distinct(X[sample])) < k:
        if size == len(X):
            raise too_few_distinct(k, distinct)
        raise ValueError(
            f"k is {k}, but the sample has only {counted(distinct, 'distinct point')}. "
            "Choose a smaller k or a larger sample_size."
        )
    return sample


def outlier_rounds(size: int, k: int) -> list[tuple[int, int]]:
    """For each round, how many clusters are left by then, and how few points count as small.

    The second round's figures are our choice: up to a tenth of an average cluster.
    """
    return [(size // 3, 2), (3 * k, max(2, size // (10 * k)))]


def rare_groups(X: Floats, sample: Ints, most: int) -> Ints:
    """Rows of the groups, of up to `most` points, that keep to themselves.

    Points are linked if each is among the other's KNOT nearest. Strays may be linked too, but many
    of their neighbours are in some crowd.
    """
    if most <= KNOT:
        return sample[:0]
    rows, near = np.arange(len(sample)), nearest(Space(X[sample]), KNOT)[1]
    groups = UnionFind(len(sample))
    for others in near.T:
        mutual = (near[others] == rows[:, None]).any(axis=1)
        groups.union_all(rows[mutual], others[mutual])
    group = groups.roots()
    sizes = groups.size[group]
    elsewhere = ((group[near] != group[:, None]) & (sizes[near] > KNOT)).mean(axis=1)
    separate = np.bincount(group, elsewhere)[group] <= LEAK * sizes
    return sample[separate & (sizes > KNOT) & (sizes <= most)]


def drop_small(pool: Pool, small: int, allowance: int, spared: Ints, k: int) -> Iterator[Step]:
    """Drop clusters of up to `small` points, the smallest and then the loneliest first.

    Keep the `spared` rows, and stop short of dropping more than `allowance` points or of leaving
    fewer than k clusters.
    """
    rows, safe = {a: cluster.rows for a, cluster in pool.clusters.items()}, set(spared.tolist())
    order = [a for a in rows if len(rows[a]) <= small and rows[a][0] not in safe]
    order.sort(key=lambda a: (len(rows[a]), -pool.isolation(a), a))
    affordable = int(np.sum(np.cumsum([len(rows[a]) for a in order]) <= allowance))
    if gone := order[: min(affordable, len(pool) - k)]:
        for a in gone:
            pool.remove(a)
        dropped = np.sort(np.concatenate([rows[a] for a in gone]))
        facts = {"count": len(gone), "points": len(dropped), "clusters": len(pool)}
        yield Step("drop", DROP, dropped=dropped, small=small, **facts)
