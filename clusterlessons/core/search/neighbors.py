"""Finding each point's neighbours under any metric, without keeping all n × n distances."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..distances import Space
from ..options import refuse_large_table
from ..waiting import WORK, bands, with_progress
from .cells import CellSearch
from .listed import ListedSearch, listed_search
from .screen import FEW_COLUMNS, Screen

POWERS = {"manhattan": 1.0, "euclidean": 2.0, "chebyshev": np.inf}  # these can use an index
BLOCK = 250_000  # distances held at one time
FEW = 100  # so few rows are simply all compared, in row order, as they would be by hand
ALWAYS_SCREENED, PROBES = 2500, 8  # rows; and in more, those whose surroundings are looked at
MOST_ROWS_COMPARED, MOST_ROWS_ASKED = 100_000, 10_000  # by a named metric, and by a function


def nearest(space: Space, k: int) -> tuple[Floats, Ints]:
    """The distances to each point's k nearest other points, and their rows, both n × k.

    They are in order of distance, with ties going to the lowest row. k must be less than n.
    """
    n = len(space)
    refuse_large_table(n * k, "neighbours in all", "Use fewer neighbours or a sample of the rows.")
    stand_in = _stand_ins(space.objects, k) if index_power(space) else np.arange(n)
    if len(kept := np.flatnonzero(stand_in == np.arange(n))) < n:
        distances, others = nearest(Space(space.objects[kept], space.metric), k)
        places = kept.searchsorted(stand_in)
        return distances[places], kept[others[places]]
    distances, others = np.empty((n, k)), np.empty((n, k), dtype=np.intp)
    for rows, D, columns in _candidates(space, k):
        unsorted = (D[:, 1:] <= D[:, :-1]).any(axis=1) | (columns[:, 0] != rows)
        itself = columns[unsorted] == rows[unsorted, None]
        order = np.lexsort((columns[unsorted], np.where(itself, -1, D[unsorted])))
        for table in D, columns:
            table[unsorted] = np.take_along_axis(table[unsorted], order, axis=1)
        distances[rows], others[rows] = D[:, 1 : k + 1], columns[:, 1 : k + 1]
    return distances, others


def core_distances(space: Space, min_pts: int, rows: Ints | None = None) -> Floats:
    """How far each point (or each of `rows`) must look to see min_pts points, itself included."""
    rows = np.arange(len(space)) if rows is None else rows
    if min_pts > len(space):
        return np.full(len(rows), np.inf)
    if is_wide(space):
        return Screen(space.objects).reach(rows, min_pts)
    if power := index_power(space):
        tree, points = _tree(space), space.objects[rows]
        parts = [points[part] for part in _queries(space, len(rows), min_pts)]
        return np.concatenate([tree.query(part, [min_pts], p=power)[0][:, 0] for part in parts])
    refuse_all_pairs(len(space), callable(space.metric))
    blocks = distance_blocks(space, rows)
    return np.concatenate([np.partition(D, min_pts - 1)[:, min_pts - 1].copy() for _, D in blocks])


def radius_search(space: Space, eps: float) -> "PairSearch | CellSearch | ListedSearch":
    """A way to ask which points are within eps of which. Exactly eps counts as within."""
    power = index_power(space)
    if power == 2 and (listed := listed_search(space.objects, eps)):
        return listed
    return CellSearch(space.objects, eps, power) if power else PairSearch(space, eps)


class PairSearch:
    """Answers by measuring every pair, a block at a time, so it suits any metric."""

    def __init__(self, space: Space, eps: float) -> None:
        refuse_all_pairs(len(space), callable(space.metric))
        self.space, self.eps = space, eps

    def around(self, row: int) -> Ints:
        """The rows within eps of one row, in order, itself included."""
        return np.flatnonzero(next(distance_blocks(self.space, np.array([row])))[1] <= self.eps)

    def counts(self, enough: int) -> Ints:
        """The number of points within eps of each, counting no further than `enough`."""
        blocks = distance_blocks(self.space, np.arange(len(self.space)))
        return np.concatenate([(self.eps >= D).sum(axis=1) for _, D in blocks]).clip(max=enough)

    def links(self, chosen: Bools) -> Iterator[Ints]:
        """Pairs of chosen rows within eps, as m × 2 blocks: enough to make every connection."""
        among = np.flatnonzero(chosen)
        for rows, D in distance_blocks(self.space, among, among):
            i, j = np.nonzero((self.eps >= D) & (rows[:, None] < among))
            yield np.column_stack([rows[i], among[j]])

    def nearest_chosen(self, chosen: Bools) -> Ints:
        """For each row not chosen, the nearest chosen row within eps (the lowest of a tie).

        It is -1 where there is none, and for the chosen rows themselves.
        """
        among, found = np.flatnonzero(chosen), np.full(len(chosen), -1)
        if len(among):
            for rows, D in distance_blocks(self.space, np.flatnonzero(~chosen), among):
                found[rows] = np.where(D.min(axis=1) <= self.eps, among[D.argmin(axis=1)], -1)
        return found


def distance_blocks(
    space: Space, rows: Ints, columns: Ints | None = None
) -> Iterator[tuple[Ints, Floats]]:
    """A few of `rows` at a time, with their distances to `columns` or to every row."""
    height = max(1, BLOCK // max(1, len(space if columns is None else columns)))
    tops = range(0, len(rows), height)
    for top in with_progress(tops, "Comparing all pairs") if len(tops) > 1 else tops:
        block = rows[top : top + height]
        if columns is not None:
            yield block, space.between(block, columns)
        else:
            D = space.between(block)
            D[np.arange(len(block)), block] = 0  # whatever rounding says, a point is where it is
            yield block, D


def refuse_all_pairs(n: int, by_function: bool) -> None:
    if n > (most := MOST_ROWS_ASKED if by_function else MOST_ROWS_COMPARED):
        raise ValueError(
            f"This would compare all {n:,} × {n:,} pairs of rows, and the limit is {most:,} rows. "
            "Use a sample of the rows, or the euclidean, manhattan or chebyshev metric."
        )


def index_power(space: Space) -> float | None:
    """The Minkowski power of a space that is searched by tree or grid. Otherwise None."""
    return POWERS.get(space.metric) if isinstance(space.metric, str) and len(space) > FEW else None


def is_wide(space: Space) -> bool:
    """Whether a Euclidean space is searched more quickly by screening every pair than by tree.

    A tree gains from more rows, and loses from each dimension that the points fill, which may be
    far fewer than the columns. In m of them, a ball grows by 8^(1/m) to hold eight times as many.
    """
    if index_power(space) != 2 or space.objects.shape[1] <= FEW_COLUMNS:
        return False
    if (n := len(space)) <= ALWAYS_SCREENED:
        return True
    too_many = 2 * np.log2(n / ALWAYS_SCREENED)  # dimensions; about where the two take equally long
    D = space.between(np.linspace(0, n - 1, PROBES).astype(np.intp))
    radii = np.sort(np.where(D > 0, D, np.inf))  # copies say nothing of the shape
    return bool(np.mean(radii[:, 39] / 8 ** (1 / max(too_many, 1)) < radii[:, 4]) >= 0.5)


def neighborly_order(space: Space) -> Ints:
    """The rows, with near points mostly near each other if the space has an index."""
    return _tree(space).indices if index_power(space) else np.arange(len(space))


def _tree(space: Space) -> Any:
    from scipy.spatial import KDTree  # slow to load

    return KDTree(space.objects, balanced_tree=False)


def _queries(space: Space, count: int, width: int) -> list[slice]:
    """Batches of queries to a tree. Each column may double the points that a query visits."""
    n, d = space.objects.shape
    return bands(count, max(d * min(n, width * 2**d), width * WORK // BLOCK), WORK)


def _stand_ins(X: Floats, k: int) -> Ints:
    """For each row, itself or, if k + 1 copies of it come earlier, the last of those.

    Such a row is nobody's neighbour, and has the same neighbours as its stand-in.
    """
    rows = np.arange(len(X))
    if len(np.unique(X[:, 0])) >= len(X) - k:
        return rows
    order = np.lexsort(X.T)
    is_first = np.append(True, (X[order[1:]] != X[order[:-1]]).any(axis=1))
    first = np.maximum.accumulate(rows * is_first)
    return order[np.minimum(rows, first + k)][np.argsort(order)]


def _candidates(space: Space, k: int) -> Iterator[tuple[Ints, Floats, Ints]]:
    """Blocks of rows, with distances and columns that take in their k nearest and all ties."""
    n, rows, width = len(space), np.arange(len(space)), k + 2
    if is_wide(space):
        yield from Screen(space.objects).nearest(rows, k + 1)
        return
    if power := index_power(space):
        tree = _tree(space)
        while len(rows) and width < n:  # widen the search for rows whose last place is tied
            tied = []
            for part in _queries(space, len(rows), width):
                block = rows[part]
                D, columns = tree.query(space.objects[block], width, p=power)
                clear = D[:, -1] > D[:, k]
                yield block[clear], D[clear], columns[clear]
                tied.append(block[~clear])
            rows, width = np.concatenate(tied), 4 * width
    else:
        refuse_all_pairs(n, callable(space.metric))
    for block, D in distance_blocks(space, rows):
        width = (np.partition(D, k)[:, [k]] >= D).sum(axis=1).max()
        columns = np.argpartition(D, width - 1)[:, :width]
        yield block, np.take_along_axis(D, columns, axis=1), columns
