"""Choosing eps and min_pts from the data. The papers leave both to the user."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...core.arrays import Floats
from ...core.density.levels import Islands, best_level, best_rung, islands
from ...core.distances import Space
from ...core.merging.spanning import spanning_tree
from ...core.options import above, whole
from ...core.repeats import first_rows, row_ranks
from ...core.search.neighbors import (
    core_distances,
    distance_blocks,
    index_power,
    is_wide,
    nearest,
    radius_search,
)
from ...core.unionfind import UnionFind

SAMPLE = 2000  # points whose surroundings set the scale
RADII = 14
TALL = 4  # neighbours are counted up to this many times min_pts
XI_LADDER = np.geomspace(1, 0.15, 24)  # as shares of the median density at the points
LINKS = 8  # the nearest points that stand for a point's surroundings
MOST_LISTED = 10_000_000  # neighbours, in all


def density_options(space: Space, eps: Any, min_pts: Any) -> tuple[float, int]:
    """eps and min_pts, checked if they are given and chosen if they are None."""
    min_pts = usual_min_pts(space) if min_pts is None else whole("min_pts", min_pts, least=1)
    return usual_eps(space, min_pts) if eps is None else above("eps", eps), min_pts


def usual_min_pts(space: Space) -> int:
    """Twice the number of columns or log2(n), whichever is more, but at most a fifth of n."""
    n = len(space)
    columns = (
        space.objects.shape[1] if space.metric != "precomputed" and space.objects.ndim == 2 else 2
    )
    wanted = max(2 * min(columns, 10), round(np.log2(n)))
    return min(wanted, max(n // 5, 2), n)


def usual_cluster_size(space: Space, given: Any, min_pts: int) -> int:
    """min_cluster_size, checked if it is given. Otherwise √n / 2, or min_pts if that is more."""
    if given is not None:
        return whole("min_cluster_size", given, least=2)
    return max(2, min_pts, round(np.sqrt(len(space)) / 2))


def usual_sigma(X: Floats) -> float:
    """Three eighths of the radius in which a typical point sees √n of the distinct points."""
    space = Space(X[first_rows(row_ranks(X))])
    if (n := len(space)) == 1:
        return 1.0
    rows = np.linspace(0, n - 1, min(n, SAMPLE)).astype(np.intp)
    return float(np.median(core_distances(space, max(2, round(np.sqrt(n))), rows))) * 3 / 8


def usual_xi(X: Floats, density: Floats) -> float:
    """The density at which the points part most clearly into groups. See `core.levels`."""
    rows, counts = first_rows(ranks := row_ranks(X)), np.bincount(ranks)
    others = nearest(Space(X[rows]), min(LINKS, len(rows) - 1))[1]
    pairs = np.column_stack([np.indices(others.shape)[0].ravel(), others.ravel()])
    return best_level(XI_LADDER * np.median(density), pairs, density[rows], counts)


def usual_eps(space: Space, min_pts: int) -> float:
    """The radius at which the core points part most clearly into groups. See `core.levels`."""
    if not index_power(space) and len(space) <= SAMPLE:
        space = Space(space.matrix(), "precomputed")  # measure once, not once for each radius
    radii = _ladder(space, min_pts).tolist()
    islands_at = _island_finder(space, min_pts)
    ladder = [islands_at(eps) for eps in radii]
    while len(radii) < 5 * RADII and _still_merging(ladder):
        radii.append(radii[-1] * (radii[1] / radii[0]))
        ladder.append(islands_at(radii[-1]))
    return float(radii[best_rung(ladder)])


def _still_merging(ladder: list[Islands]) -> bool:
    numbers = [len(rung.sizes) for rung in ladder[-RADII // 2 :]]
    return numbers[-1] > 1 and len(set(numbers)) > 1


def _ladder(space: Space, min_pts: int) -> Floats:
    """Radii from the one that makes half of the points core, up to at most three times that."""
    rows = np.linspace(0, len(space) - 1, min(len(space), SAMPLE)).astype(np.intp)
    needed = core_distances(space, min(max(min_pts, 2), len(space)), rows)
    low, high = np.quantile(needed, [0.5, 0.9])
    if low == 0:  # most rows are repeats, as in rounded data, so go by the gaps between values
        blocks = distance_blocks(space, rows[:: 1 + len(rows) // 100])
        gaps = np.concatenate([D.min(axis=1, where=D > 0, initial=np.inf) for _, D in blocks])
        gap = np.median(gaps) if np.isfinite(gaps).all() else 1.0
        return gap * np.geomspace(0.95, 2.2, RADII)
    # The ladder starts a hair up, so that no rung is exactly a distance and at rounding's mercy.
    return low * np.geomspace(1.001, np.clip(high / low, 1.1, 3 ** (1 / 3)) ** 3, RADII)


def _island_finder(space: Space, min_pts: int) -> Callable[[float], Islands]:
    """Search afresh at each radius or, where a search must measure every pair, once for all."""
    n, most = len(space), TALL * min_pts
    if most > min(n, MOST_LISTED // n) or not is_wide(space):
        return partial(_islands, space, min_pts)
    seen = np.column_stack([np.zeros(n), nearest(space, most - 1)[0]])
    links, lengths = spanning_tree(space, floors=seen[:, min_pts - 1])  # as in HDBSCAN

    def islands_at(eps: float) -> Islands:
        groups, heights = UnionFind(n), (seen <= eps).sum(axis=1) / min_pts
        groups.union_all(*links[lengths <= eps].T)
        return islands(groups.roots()[heights >= 1], heights[heights >= 1])

    return islands_at


def _islands(space: Space, min_pts: int, eps: float) -> Islands:
    search, groups = radius_search(space, eps), UnionFind(len(space))
    heights = search.counts(enough=TALL * min_pts) / min_pts
    core = heights >= 1
    for pairs in search.links(core):
        groups.union_all(*pairs.T)
    return islands(groups.roots()[core], heights[core])
