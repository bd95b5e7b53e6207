"""Finding the closest two clusters without searching all pairs at every merge.

A cluster is known by its lowest row, and remembers the nearest of the clusters after it. When that
one is merged away, the old gap is still a lower bound, so a new search waits until the gap is the
smallest of all. This is the idea of the "generic" algorithm in Müllner (2011).
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import LINE, Floats, Ints, aligned_zeros
from ..compiled import kernel
from ..distances import Space, refuse_large_matrix
from ..repeats import first_equals
from ..search.neighbors import index_power
from ..waiting import WORK

COMPLETE, AVERAGE, CENTROID, WARD = range(4)
RULES = {"complete": COMPLETE, "average": AVERAGE, "centroid": CENTROID, "ward": WARD}
UNKNOWN = -1
AT_A_TIME = 200_000  # distances


def closest_clusters(space: Space, linkage: str, sizes: Floats) -> Iterator[tuple[int, int, float]]:
    """The closest two clusters and their distance, again and again as each pair is merged."""
    rule = RULES[linkage]
    by_centers = rule >= CENTROID  # these need no table, and work in squared distances
    if not by_centers:
        refuse_large_matrix(len(space), instead='linkage="ward"')
    rows = np.arange(len(space))
    first = first_equals(space.objects) if index_power(space) else rows
    for copy in sorted(np.flatnonzero(first < rows).tolist(), key=first.item):
        yield first.item(copy), copy, 0.0  # repeated rows go first, and need no measuring
    rows = rows[first == rows]
    if by_centers:
        data = _laid_out((space.objects[rows] - np.median(space.objects, axis=0)).T)
    else:
        data = _upper_triangle(space.only(rows))
    yield from _closest_distinct(data, rule, np.bincount(first, sizes)[rows], rows)


def _closest_distinct(
    data: Floats, rule: int, sizes: Floats, names: Ints
) -> Iterator[tuple[int, int, float]]:
    left, turn, by_centers = len(names), 0, rule >= CENTROID
    nearest, gaps, row = np.full(left, UNKNOWN), np.zeros(left), np.empty(left)
    while left > 1:
        alive = np.flatnonzero(sizes)
        if by_centers and left < 0.9 * len(names):  # stop passing over those now gone
            anew = np.cumsum(sizes > 0) - 1
            nearest = np.where(nearest == UNKNOWN, UNKNOWN, anew[nearest])[alive]
            data, sizes, gaps = _laid_out(data.take(alive, axis=1)), sizes[alive], gaps[alive]
            names, row = names[alive], row[:left]
        turns = 1 + min(WORK // (len(names) * (10 + len(data))), 100 + left // 8)
        pairs, heights = np.empty((2, turns), np.intp), np.empty(turns)
        # Floats of 0 or more sort like their bits, and only a search of integers is vectorised.
        bits = gaps.view(np.int64), row.view(np.int64)
        made = _take_turns(data, rule, sizes, nearest, gaps, row, bits, alive, turn, pairs, heights)
        heights = np.sqrt(heights[:made]) if by_centers else heights[:made]
        yield from zip(*names[pairs[:, :made]].tolist(), heights.tolist())
        left, turn = left - made, turn + turns


def _laid_out(columns: Floats) -> Floats:
    """Centres on their side, with lines of 0 added to make a pair and some fours."""
    d, n = columns.shape
    data = aligned_zeros(d + (2 - d) % 4, n)
    data[:d, :n] = columns
    return data


def _upper_triangle(space: Space) -> Floats:
    """The distances from each row to the later ones, in one long row that `_place` indexes."""
    n, top = len(space), 0
    triangle = np.empty((1, n * (n - 1) // 2))
    while top < n - 1:
        height = 1 if callable(space.metric) else max(16, AT_A_TIME // (n - top))
        block = space.between(slice(top, top + height), slice(top + 1, n))
        _store(triangle[0, _place(top, top + 1, n) :], block)
        top += height
    return triangle


@kernel
def _place(i: int, j: int, n: int) -> int:
    """Where the triangle keeps the distance between rows i < j. Unsigned indices are quicker."""
    return np.uintp((i * (2 * n - i - 3) >> 1) + j - 1)  # type: ignore[return-value]


@kernel
def _store(places: Floats, block: Floats) -> None:
    """Copy the block's diagonal and all above it, row after row."""
    filled = np.uintp(0)
    for i in range(len(block)):
        for j in range(i, block.shape[1]):
            places[filled] = abs(block[i, np.uintp(j)])  # -0.0 would sort wrongly as an integer
            filled += np.uintp(1)


@kernel
def _take_turns(
    data: Floats,
    rule: int,
    sizes: Floats,
    nearest: Ints,
    gaps: Floats,
    row: Floats,
    bits: tuple[Ints, Ints],
    alive: Ints,
    first_turn: int,
    pairs: Ints,
    heights: Floats,
) -> int:
    """Each turn, the cluster with the least gap takes in its nearest, if known, and looks again.

    The first n turns go to the clusters in order. Record the merges, and give their number.
    """
    n, made, (gap_bits, row_bits) = len(row), 0, bits
    for turn in range(first_turn, first_turn + len(heights)):
        a = turn if turn < n else _first_lowest(gap_bits)
        b, earlier = nearest[a], 0
        start = a + 1 if rule < CENTROID else a - a % LINE  # whole lines of the cache are quicker
        if b != UNKNOWN:
            pairs[0, made], pairs[1, made], heights[made] = a, b, gaps[a]
            _combine(data, rule, sizes, a, b, alive)
            sizes[a], sizes[b], gaps[b], made = sizes[a] + sizes[b], 0.0, np.inf, made + 1
            if made == len(alive) - 1:
                break
            for i in range(b):
                nearest[i] = UNKNOWN if (nearest[i] == a) | (nearest[i] == b) else nearest[i]
            if rule == CENTROID:  # by no other rule can a merge bring a cluster closer
                start, earlier = 0, a
        _measure(data, rule, sizes, a, start, row)
        for i in range(earlier):
            closer = (row[i] < gaps[i]) | ((row[i] == gaps[i]) & (a < nearest[i]))
            gaps[i], nearest[i] = min(row[i], gaps[i]), nearest[i] + closer * (a - nearest[i])
        if a == n - 1:
            gaps[a] = np.inf
        else:
            nearest[a] = a + 1 + _first_lowest(row_bits[a + 1 :])
            gaps[a] = row[nearest[a]]
    return made


@kernel
def _measure(data: Floats, rule: int, sizes: Floats, a: int, start: int, row: Floats) -> None:
    """Fill `row[start:]` with the distances from a. Clusters that are gone are infinitely far."""
    out, others, size = row[start:], sizes[start:], sizes[a]
    if rule < CENTROID:
        kept = data[0, _place(a, start, len(row)) :]
        for j in range(len(out)):
            out[j] = kept[j] + (0.0 if others[j] > 0 else np.inf)
        return
    xs, ys, x, y = data[0, start:], data[1, start:], data[0, a], data[1, a]
    for j in range(len(out)):
        out[j] = (xs[j] - x) ** 2 + (ys[j] - y) ** 2
    for c in range(2, len(data), 4):  # four columns at a time spares trips to memory
        own = data[c, a], data[c + 1, a], data[c + 2, a], data[c + 3, a]
        for j in range(len(out)):
            total = out[j]
            for more in range(4):
                total += (data[c + more, np.uintp(start + j)] - own[more]) ** 2
            out[j] = total
    for j in range(len(out)):
        weight = 2 * size * others[j] / (size + others[j]) if rule == WARD else 1.0
        out[j] = out[j] * weight if others[j] > 0 else np.inf


@kernel
def _combine(data: Floats, rule: int, sizes: Floats, a: int, b: int, alive: Ints) -> None:
    """Give a the centre of a and b together, or else their distances, as Lance and Williams do.

    `alive` may list some clusters that have just gone, whose distances are never used.
    """
    n, share = len(sizes), sizes[b] / (sizes[a] + sizes[b])
    if rule >= CENTROID:
        for column in range(len(data)):
            data[column, a] += share * (data[column, b] - data[column, a])
        return

    def merged(to_a: float, to_b: float) -> float:
        return max(to_a, to_b) if rule == COMPLETE else to_a + share * (to_b - to_a)

    table, passed = data[0], 1
    for i in alive:  # the shorter these loops are, the more fetches from memory overlap
        if i == a:
            break
        of_a, passed = _place(i, a, n), passed + 1
        table[of_a] = merged(table[of_a], table[_place(i, b, n)])
    for i in alive[passed:]:
        if i == b:
            break
        of_a = _place(a, i, n)
        table[of_a] = merged(table[of_a], table[_place(i, b, n)])
    from_a, from_b = table[_place(a, b + 1, n) :], table[_place(b, b + 1, n) :]
    for j in range(n - b - 1):  # these lie side by side, so it is quicker not to skip the gone
        from_a[j] = merged(from_a[j], from_b[j])


@kernel
def _first_lowest(bits: Ints) -> int:
    least, first = bits[0], len(bits)
    for j in range(len(bits)):
        least = bits[j] if bits[j] < least else least
    for j in range(len(bits)):
        place = j if bits[j] == least else len(bits)
        first = place if place < first else first
    return first
