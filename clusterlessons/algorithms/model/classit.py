"""CLASSIT: Gennari, Langley and Fisher (1989)."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ...core.arrays import Data, Floats
from ...core.method import Steps, finish, method
from ...core.options import above, between, cluster_count, too_few_distinct
from ...core.points import as_points
from ...core.prototypes.peaks import PEAK, sharpness
from ...core.repeats import count_distinct
from ...core.step import Step
from ..partitioning.kmeans import kmeans
from .concepts import Concept, ConceptTree
from .growing import Growth, grow, leaves, read_off

MOST_HALVINGS = 50
MOST_HELD = 20_000  # rows, whose steps take about 100 MB


@method(scene="concepts")
def classit(
    X: Data,
    k: int | None = None,
    *,
    acuity: float | None = None,
    cutoff: float | None = None,
    reorganize: bool = True,
    shuffle: bool = True,
    seed: int | None = 0,
) -> Steps:
    """COBWEB for measurements: a concept is a bell curve in each column, the narrower the better.

    No standard deviation (the population's) counts as less than `acuity`, which is in the data's
    units, so put the columns on one scale first. A level whose utility is no more than `cutoff` is
    not kept. Our default acuity is the spread inside k-means's clusters or, without k, a quarter of
    the columns' typical standard deviation; it is halved until the tree has k leaves. Our default
    cutoff is 1% of what one column can score at that acuity.
    The other options are those of `cobweb`.

    The result has `labels`, `utility`, `root`, `concepts`, `centers`, `spreads` and both settings.
    """
    points = as_points(X)
    origin = np.median(points, axis=0)  # sums of squares lose their digits far from 0
    moved = points - origin
    records = np.c_[np.ones(len(points)), moved, moved**2]
    k = None if k is None else cluster_count(k, len(points))
    cutoff = None if cutoff is None else between("cutoff", cutoff, 0, np.inf)

    def tree_at(acuity: float) -> ConceptTree:
        least = 0.01 * PEAK / acuity if cutoff is None else cutoff
        return ConceptTree(partial(sharpness, acuity), least, reorganize)

    def grow_at(acuity: float) -> Growth:
        return grow(tree_at(acuity), records, shuffle, seed)

    if acuity is None and k and k > 1:
        acuity, growth = fine_enough(grow_at, first_acuity(moved, k, seed), k, len(points))
    else:
        acuity = first_acuity(moved, 1, seed) if acuity is None else above("acuity", acuity)
        growth = grow_at(acuity)
    tree, root = tree_at(acuity), (yield from growth)
    found = yield from read_off(tree, root, k, acuity=acuity, cutoff=tree.cutoff)
    members = [points[concept.rows] for concept in found.concepts]
    found.facts["centers"] = np.array([group.mean(axis=0) for group in members])
    found.facts["spreads"] = np.array([group.std(axis=0) for group in members])
    return found


def first_acuity(points: Floats, k: int, seed: int | None) -> float:
    """About one cluster's spread. A finer acuity slices big clusters; a coarser blurs borders."""
    if k > (distinct := count_distinct(points)):
        raise too_few_distinct(k, distinct)
    if 1 < k < distinct:
        return float(np.sqrt(kmeans(points, k, seed=seed).cost / points.size))
    return float(np.sqrt(points.var(axis=0).mean())) / 4 or 1.0


def fine_enough(
    grow_at: Callable[[float], Growth], first: float, k: int, n: int
) -> tuple[float, Growth]:
    """Halve the acuity until the tree has k leaves. Gives that acuity, and that tree's growth."""
    for halvings in range(MOST_HALVINGS + 1):
        acuity, steps = first / 2**halvings, list[Step]()
        root = finish(grow_at(acuity), keep=steps if n <= MOST_HELD else None)
        if leaves(root) >= k:
            break
    return above("acuity", acuity), _retold(steps, root) if steps else grow_at(acuity)


def _retold(steps: list[Step], root: Concept) -> Growth:
    """Quicker than growing the same tree again."""
    yield from steps
    return root
