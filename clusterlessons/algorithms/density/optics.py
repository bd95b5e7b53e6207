"""OPTICS: Ankerst, Breunig, Kriegel and Sander (1999)."""

from typing import Any, NamedTuple

import numpy as np

from ...core.arrays import Data, Floats, Ints
from ...core.clustering import NOISE, Clustering, numbered, renumbered
from ...core.distances import Metric, Space
from ...core.merging.spanning import refuse_long_scan
from ...core.method import Steps, method
from ...core.options import above, between, whole
from ...core.search.neighbors import core_distances
from ...core.search.seeds import SeedQueue, seeds_after
from ...core.step import LaterStep, Step, later
from ...core.waiting import with_progress
from .defaults import usual_cluster_size, usual_min_pts
from .ripples import LEVEL, only_ripples
from .valleys import flat_cut, fullest, rim, steep_valleys

START = "The queue is empty, so start at {row:row}, which has no reachability. "
VISIT = "Visit {row:row}, first in the queue: {source:row} reaches it at {reachability}. "
OFFER = "Its core distance is {core}, and it makes a better offer to {lowered:# point}."
NOT_CORE = "It cannot see enough points to be core, so it makes no offers."
CUT = "Cut the plot at {eps}: the stretches below it are {clusters:# cluster}, with {noise} noise."
VALLEYS = (
    "Walls that change by {xi:.0%} or more in one step enclose {valleys:# valley}. Keeping the "
    "fullest that do not overlap gives {clusters:# cluster}, with {noise} noise."
)


class Walk(NamedTuple):
    order: Ints
    reachability: Floats  # this and the rest are by row
    core_distances: Floats
    predecessors: Ints


@method(scene="reachability")
def optics(
    X: Data,
    min_pts: int | None = None,
    *,
    eps: float | None = None,
    xi: float = 0.01,
    min_cluster_size: int | None = None,
    max_eps: float | None = None,
    metric: Metric = "euclidean",
) -> Steps:
    """Walk through the points, always to the easiest to reach, so that clusters become valleys.

    With `eps`, the labels come from a flat cut, which groups the core points as DBSCAN would.
    Otherwise they come from valleys of at least `min_cluster_size` points, whose walls change by a
    share `xi` in one step. The paper stops at these nested valleys; which of them become labels
    (see `fullest`) is our choice. Nothing is reached from farther than `max_eps`. Given neither
    `min_pts` nor `min_cluster_size`, it does not split data that are level: see `ripples.py`.

    The result has `labels`, `order`, `valleys` (first and last positions in `order`) and, by row,
    `reachability`, `core_distances` and `predecessors` (-1 where a walk starts).
    """
    space = Space(X, metric)
    refuse_long_scan(n := len(space))
    by_default = min_pts is None and min_cluster_size is None and eps is None
    min_pts = usual_min_pts(space) if min_pts is None else whole("min_pts", min_pts, least=1)
    least = usual_cluster_size(space, min_cluster_size, min_pts)
    xi = between("xi", xi, 0.001, 0.999)
    limit = farthest_reach(max_eps, eps)

    core = core_distances(space, min_pts)
    core[core > limit] = np.inf
    queue, order = SeedQueue(space, limit), np.empty(n, dtype=np.intp)
    reachability, sources = np.empty(n), np.empty(n, dtype=np.intp)
    for position in with_progress(range(n), "Walking", rows=n):
        row, reach, source = queue.pop()
        order[position], reachability[row], sources[row] = row, reach, source
        lowered = queue.offer(row, core[row])
        yield LaterStep("visit", visit_step, (queue, core, position, row, source, reach, lowered))

    walk = Walk(order, reachability, core, sources)
    return (yield from extract(space, walk, eps, xi, min_pts, least, by_default))


def visit_step(visit: tuple[SeedQueue, Floats, int, int, int, float, int]) -> Step:
    queue, core, position, row, source, reach, lowered = visit
    note = (START if source < 0 else VISIT) + (OFFER if core[row] < np.inf else NOT_CORE)
    seeds = later(seeds_after, position + 1, queue.space, core, queue.max_eps)
    facts = {"row": row, "source": source, "reachability": reach, "core": core[row]}
    return Step("visit", note, **facts, lowered=lowered, queue=seeds)


def farthest_reach(max_eps: Any, eps: float | None) -> float:
    limit = np.inf if max_eps in (None, np.inf) else above("max_eps", max_eps)
    if eps is not None and above("eps", eps) > limit:
        raise ValueError(f"eps is {eps:g}, but the plot stops at max_eps, {limit:g}. Cut lower.")
    return limit


def extract(
    space: Space,
    walk: Walk,
    eps: float | None,
    xi: float,
    min_pts: int,
    least: int,
    by_default: bool,
) -> Steps:
    """Read clusters off the reachability plot: those below `eps`, or else its fullest valleys."""
    order, reachability, core, sources = walk
    n, plot, positions = len(order), reachability[order], np.argsort(order)
    came_from = np.where(sources < 0, -1, positions[sources])[order]
    valleys = steep_valleys(plot, came_from, xi, min_pts, least)
    chosen = [] if eps else fullest(plot, valleys)
    clusters = ((order[first : last + 1], rim(plot, first, last)) for first, last in chosen)
    if is_level := by_default and only_ripples(space, min_pts, core, clusters):
        valleys = steep_valleys(plot, came_from, xi, min_pts, least := n // 2 + 1)
        chosen = fullest(plot, valleys)
    stretches = (slice(first, last + 1) for first, last in chosen)
    groups = flat_cut(plot, core[order], eps) if eps else numbered(stretches, n)
    labels = renumbered(groups[positions])
    facts = {"labels": labels, "clusters": labels.max() + 1, "noise": np.sum(labels == NOISE)}
    note = CUT if eps else VALLEYS + LEVEL * is_level
    yield Step("extract", note, eps=eps, xi=xi, valleys=len(valleys), **facts)
    ends = np.array(valleys, dtype=np.intp).reshape(-1, 2)
    return Clustering(
        labels, **walk._asdict(), valleys=ends, min_pts=min_pts, min_cluster_size=least
    )
