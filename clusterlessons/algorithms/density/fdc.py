"""DBSCAN's clusters found cell by cell, in the manner of FDC: Zhou, Cheung and Kao (1999)."""

from collections.abc import Generator, Iterator
from typing import Literal

import numpy as np

from ...core.arrays import Bools, Data, Floats, Ints
from ...core.clustering import numbered
from ...core.distances import Space
from ...core.method import Steps, method
from ...core.options import one_of, whole
from ...core.search.blocks import BlockSearch
from ...core.search.halving import Cell, halve, whole_cell
from ...core.search.neighbors import POWERS
from ...core.step import Step
from ...core.unionfind import UnionFind
from ...core.waiting import with_progress
from .dbscan import COUNT, attach
from .defaults import density_options

SPLIT = (
    "Split: {size:,} points are too many for a cell, so cut column {column} at their median, {cut}."
)
INSIDE = (
    "Inside cell {number}: compare its {size:# point}. That settles {settled:,}; "
    "{waiting:,} within {eps} of a wall must wait."
)
ACROSS = (
    "Across the walls of cell {number}: compare {short:# point} still short of neighbours with "
    "{others:,} outside. That makes {promoted:,} of them core."
)
JOIN = "Join: connecting the core points inside each cell leaves {groups:# group}."
RECONCILE = "Reconcile: edges across the walls make {merges:# merge}, leaving {groups:# group}."
MOST_PAIRS, MOST_IN_FRINGES = 500_000_000, 20_000_000


@method(scene="walls")
def fdc(
    X: Data,
    eps: float | None = None,
    min_pts: int | None = None,
    *,
    cell_size: int = 100,
    metric: Literal["euclidean", "manhattan", "chebyshev"] = "euclidean",
) -> Steps:
    """DBSCAN by divide and conquer: search inside cells, and across walls only where needed.

    The outline is the paper's. The rest is a reconstruction: cells are halved at the median of
    their longest side until none has more than `cell_size` points, counts are completed before any
    point is called core, and a border point joins its nearest core point. The result is that of
    `dbscan` for every `cell_size`, and also has `cells` and `pairs`, the pairs it may compare.
    """
    space = Space(X, one_of("metric", metric, POWERS))
    cell_size, n = whole("cell_size", cell_size, least=1), len(space)
    eps, min_pts = density_options(space, eps, min_pts)
    cells = yield from split(space.objects, cell_size, eps)
    search = BlockSearch(space.objects, eps, POWERS[metric])

    counts = yield from count_neighbors(search, cells, n, eps, min_pts)
    core = counts >= min_pts
    yield Step("count", COUNT, core=core, cores=core.sum(), n=n, eps=eps, min_pts=min_pts)

    groups = UnionFind(n)
    yield from join(groups, search, cells, core)

    anchors = np.full(n, -1)
    for cell in cells:
        nearby = np.concatenate([cell.rows, cell.fringe])
        search.note_nearest(cell.rows[~core[cell.rows]], nearby[core[nearby]], anchors)
    found = yield from attach(groups, anchors, core, eps, min_pts)
    found.facts |= {"cells": cells, "pairs": round(sum(cell.pairs for cell in cells))}
    return found


def split(X: Floats, cell_size: int, eps: float) -> Generator[Step, None, list[Cell]]:
    """Halve the space until every cell is small, and refuse if that leaves too much to compare."""
    waiting, cells, pairs, in_fringes = [whole_cell(X)], [], 0.0, 0
    while waiting:
        cell = waiting.pop()
        if len(cell.rows) > cell_size:
            column, cut, halves = halve(X, cell, eps)
            waiting.extend(reversed(halves))
            yield Step("split", SPLIT, size=len(cell.rows), column=column, cut=cut, box=cell[:2])
        else:
            cells.append(cell)
            pairs, in_fringes = pairs + cell.pairs, in_fringes + len(cell.fringe)
        if pairs > MOST_PAIRS or in_fringes > MOST_IN_FRINGES:
            raise ValueError(
                "These cells leave too many pairs to compare. Use a smaller eps or another "
                "cell_size, or use dbscan, which gives the same clusters."
            )
    return cells


def count_neighbors(
    search: BlockSearch, cells: list[Cell], n: int, eps: float, min_pts: int
) -> Generator[Step, None, Ints]:
    """Count inside each cell, and then across its walls for the points that are still in doubt."""
    counts = np.zeros(n, dtype=np.intp)
    for number, cell in enumerate(cells, 1):
        search.add_counts(cell.rows, cell.rows, counts, enough=min_pts)
        size, waiting = len(cell.rows), len(cell.rim)
        facts = {"size": size, "settled": size - waiting, "waiting": waiting, "eps": eps}
        yield Step("inside", INSIDE, cell=cell, number=number, **facts)
    for number, cell in enumerate(cells, 1):
        short = cell.rows[cell.on_rim & (counts[cell.rows] < min_pts)]
        search.add_counts(short, cell.fringe, counts, enough=min_pts)
        promoted = short[counts[short] >= min_pts]
        facts = {"short": len(short), "others": len(cell.fringe), "promoted": len(promoted)}
        yield Step("across", ACROSS, cell=cell, number=number, rows=promoted, **facts)
    return counts


def join(groups: UnionFind, search: BlockSearch, cells: list[Cell], core: Bools) -> Iterator[Step]:
    """Link the core points inside each cell, and then those on either side of each wall."""
    home, left = numbered((cell.rows for cell in cells), len(core)), core.sum()
    inside = [(cell.rows, cell.rows) for cell in cells]
    across = [(cell.rim, cell.fringe[home[cell.fringe] > j]) for j, cell in enumerate(cells)]
    for kind, note, sides in [("join", JOIN, inside), ("reconcile", RECONCILE, across)]:
        made, roots = [np.empty((0, 2), dtype=np.intp)], groups.roots()
        for own, others in with_progress(sides, "Joining", rows=len(core)):
            made += search.links(own[core[own]], others[core[others]], roots)
        links = np.concatenate(made)
        links = links.compress(groups.union_all(*links.T), axis=0)
        left -= len(links)
        yield Step(kind, note, links=links, merges=len(links), groups=left, roots=groups.roots())
