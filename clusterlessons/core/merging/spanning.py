"""The minimum spanning tree, by Prim's method: n² steps, but no table of Euclidean distances."""

import numpy as np

from ..arrays import Floats, Ints
from ..compiled import kernel
from ..distances import Space
from ..waiting import WORK, with_progress

MOST_ROWS = 200_000  # the time grows as n², and this many take about a minute


def refuse_long_scan(n: int) -> None:
    if n > MOST_ROWS:
        raise ValueError(
            f"Comparing all pairs of {n:,} rows would take too long. The limit is "
            f"{MOST_ROWS:,}. Use a sample of the rows, or a method that scales, like kmeans."
        )


def spanning_tree(space: Space, floors: Floats | None = None) -> tuple[Ints, Floats]:
    """The n - 1 pairs of rows that connect all rows most cheaply, and their distances.

    They come shortest first. Among equally long pairs, the one with the lowest rows is preferred.
    With `floors`, one for each row, no pair counts as shorter than the floor of either end.
    """
    n, is_table = len(space), space.metric != "euclidean"
    data = space.matrix() if is_table else space.objects.T.copy()
    # Rows outside the tree are kept in front, each with its nearest row inside and the gap to it.
    rows, sources, gaps = np.arange(n), np.full(n, n), np.full(n, np.inf)
    # Floats of 0 or more sort like their bits, and only a search of integers is vectorised.
    bits, spare = gaps.view(np.int64), np.empty(n)
    floors = np.empty(0) if floors is None else np.abs(floors) ** (1 if is_table else 2)
    at_a_time = 1 + WORK // (n * (10 if is_table else 10 + len(data)))
    rounds = range(n - 1, 0, -at_a_time)
    for outside in with_progress(rounds, "Linking", rows=n):
        _grow(
            data,
            is_table,
            floors,
            rows,
            sources,
            gaps,
            bits,
            spare,
            outside,
            max(outside - at_a_time, 0),
        )
    low, high = np.minimum(rows, sources)[:-1], np.maximum(rows, sources)[:-1]
    order = np.lexsort((high, low, gaps[:-1]))
    return np.column_stack([low, high])[order], gaps[order] if is_table else np.sqrt(gaps[order])


@kernel
def _grow(
    data: Floats,
    is_table: bool,
    floors: Floats,
    rows: Ints,
    sources: Ints,
    gaps: Floats,
    bits: Ints,
    to_newest: Floats,
    start: int,
    stop: int,
) -> None:
    """Bring the nearest outside row into the tree, until only `stop` rows are outside."""
    for outside in range(start, stop, -1):
        newest = rows[outside]
        if is_table:
            for j in range(outside):
                to_newest[j] = abs(data[newest, rows[j]])  # -0.0 would sort wrongly as an integer
        else:
            for j in range(outside):
                to_newest[j] = 0
            for a in range(0, len(data) - 3, 4):  # four columns at a time spares trips to memory
                w, x = data[a, outside], data[a + 1, outside]
                y, z = data[a + 2, outside], data[a + 3, outside]
                for j in range(outside):
                    half = to_newest[j] + (data[a, j] - w) ** 2 + (data[a + 1, j] - x) ** 2
                    to_newest[j] = half + (data[a + 2, j] - y) ** 2 + (data[a + 3, j] - z) ** 2
            for column in range(len(data) // 4 * 4, len(data)):
                here = data[column, outside]
                for j in range(outside):
                    to_newest[j] += (data[column, j] - here) ** 2
        if len(floors):
            floor = floors[outside]
            for j in range(outside):
                to_newest[j] = max(to_newest[j], max(floors[j], floor))
        for j in range(outside):
            gap, source = gaps[j], sources[j]
            closer = (to_newest[j] < gap) | ((to_newest[j] == gap) & (newest < source))
            gaps[j], sources[j] = min(gap, to_newest[j]), source + closer * (newest - source)
        best, last = _shortest(rows, sources, bits, outside), outside - 1
        rows[best], rows[last] = rows[last], rows[best]
        sources[best], sources[last] = sources[last], sources[best]
        gaps[best], gaps[last] = gaps[last], gaps[best]
        if len(floors):
            floors[best], floors[last] = floors[last], floors[best]
        if not is_table:
            for column in range(len(data)):
                data[column, best], data[column, last] = data[column, last], data[column, best]


@kernel
def _shortest(rows: Ints, sources: Ints, bits: Ints, count: int) -> int:
    least, ties, best = bits[0], 0, 0
    for j in range(count):
        least = min(least, bits[j])
    for j in range(count):
        ties += bits[j] == least
        best = max(best, j * (bits[j] == least))
    if ties > 1:
        for j in range(best):
            if bits[j] == least and _pair(rows[j], sources[j]) < _pair(rows[best], sources[best]):
                best = j
    return best


@kernel
def _pair(i: int, j: int) -> int:
    return min(i, j) << 32 | max(i, j)
