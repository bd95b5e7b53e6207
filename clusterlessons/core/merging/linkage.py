"""Finding the closest two clusters without searching all pairs at every merge.

A cluster is known by its lowest row, and remembers the nearest of the clusters after it. When that
one is merged away, the old gap is still a lower bound, so a new search waits until the gap is the
smallest of all. This is the idea of the "generic" algorithm in Müllner (2011).
"""

from collections.abc import Iterator
from math import sqrt
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..compiled import kernel
from ..distances import Space, refuse_large_matrix
from ..repeats import first_equals
from ..search.neighbors import index_power

COMPLETE, AVERAGE, CENTROID, WARD = range(4)
RULES = {"complete": COMPLETE, "average": AVERAGE, "centroid": CENTROID, "ward": WARD}
UNKNOWN = -1
AT_A_TIME = 300_000  # distances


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
    data = _centers(space.objects, rows) if by_centers else _upper_triangle(space.only(rows))
    yield from _closest_distinct(data, rule, np.bincount(first, sizes)[rows], rows.tolist())


def _closest_distinct(
    data: Floats, rule: int, sizes: Floats, names: list[int]
) -> Iterator[tuple[int, int, float]]:
    n, by_centers = len(names), rule >= CENTROID
    nearest, gaps, row = np.full(n, UNKNOWN), np.zeros(n), np.empty(n)
    for a in range(n):
        _measure(data, rule, sizes, a, a + 1, row)
        _remember_nearest(a, row, nearest, gaps)
    alive, a = np.arange(n), int(gaps.argmin())
    for left in range(n, 1, -1):
        if by_centers and 100 < left < 0.8 * len(names):  # stop passing over those now gone
            kept, anew = np.flatnonzero(sizes), np.cumsum(sizes > 0) - 1
            nearest, a = np.where(nearest == UNKNOWN, UNKNOWN, anew[nearest])[kept], anew.item(a)
            data, sizes, gaps, row = data.take(kept, axis=1), sizes[kept], gaps[kept], row[kept]
            names = np.take(names, kept).tolist()
        b, gap = nearest.item(a), gaps.item(a)
        yield names[a], names[b], sqrt(gap) if by_centers else gap
        if not by_centers:
            _combine(data, rule, sizes, a, b, row, alive, left)
        if left > 2:
            a = _closest_after(a, b, data, rule, sizes, nearest, gaps, row)


def _centers(points: Floats, rows: Ints) -> Floats:
    """Some of the points turned on their side, with an even number of lines to read in pairs."""
    n, d = len(rows), points.shape[1]
    columns = np.zeros((d + d % 2, n))
    columns[:d] = (points[rows] - np.median(points, axis=0)).T
    return columns


def _upper_triangle(space: Space) -> Floats:
    """The distances from each row to the later ones, in one long row that `_place` indexes."""
    n = len(space)
    height = 1 if callable(space.metric) else max(16, AT_A_TIME // n)
    triangle = np.empty((1, n * (n - 1) // 2))
    for top in range(0, n - 1, height):
        _store(triangle[0], space.between(slice(top, top + height), slice(top + 1, n)), top, n)
    return triangle


@kernel
def _place(i: int, j: int, n: int) -> int:
    """Where the triangle keeps the distance between rows i < j. Unsigned indices are quicker."""
    return np.uintp((i * (2 * n - i - 3) >> 1) + j - 1)  # type: ignore[return-value]


@kernel
def _store(triangle: Floats, block: Floats, top: int, n: int) -> None:
    for i in range(top, top + len(block)):
        given, kept = block[i - top, i - top :], triangle[_place(i, i + 1, n) :]
        for j in range(len(given)):
            kept[j] = abs(given[j])  # -0.0 would sort wrongly as an integer


@kernel
def _closest_after(
    a: int, b: int, data: Floats, rule: int, sizes: Floats, nearest: Ints, gaps: Floats, row: Floats
) -> int:
    """Merge b into a, and give the first cluster of the pair that is closest then.

    With a table, `row` has the merged cluster's distances already.
    """
    share = sizes[b] / (sizes[a] + sizes[b])
    sizes[a], sizes[b], gaps[b] = sizes[a] + sizes[b], 0.0, np.inf
    if rule >= CENTROID:
        for column in range(len(data)):
            data[column, a] += share * (data[column, b] - data[column, a])
        start: Any = np.intp(0)  # for a plain 0, numba would compile `_measure` a second time
        _measure(data, rule, sizes, a, start, row)
    for i in range(b):
        nearest[i] = UNKNOWN if nearest[i] == b else nearest[i]
    for i in range(a):
        gap, old = gaps[i], nearest[i]
        closer = (row[i] < gap) | ((row[i] == gap) & (a <= old))
        gaps[i], nearest[i] = (
            row[i] if closer else gap,
            a if closer else UNKNOWN if old == a else old,
        )
    while True:
        _remember_nearest(a, row, nearest, gaps)
        a = _first_lowest(gaps)
        if nearest[a] != UNKNOWN:
            return a
        _measure(data, rule, sizes, a, a + 1, row)


@kernel
def _measure(data: Floats, rule: int, sizes: Floats, a: int, start: int, row: Floats) -> None:
    """Fill `row[start:]` with the distances from a. Clusters that are gone are infinitely far."""
    out, others, size = row[start:], sizes[start:], sizes[a]
    if rule < CENTROID:
        kept = data[0, _place(a, start, len(row)) :]
        for j in range(len(out)):
            out[j] = kept[j] + (0.0 if others[j] > 0 else np.inf)
        return
    for c in range(0, len(data), 2):
        xs, ys, x, y = data[c, start:], data[c + 1, start:], data[c, a], data[c + 1, a]
        for j in range(len(out)):
            dx, dy = xs[j] - x, ys[j] - y
            out[j] = (out[j] if c else 0.0) + dx * dx + dy * dy
    for j in range(len(out)):
        weight = 2 * size * others[j] / (size + others[j]) if rule == WARD else 1.0
        out[j] = out[j] * weight if others[j] > 0 else np.inf


@kernel
def _combine(
    data: Floats, rule: int, sizes: Floats, a: int, b: int, row: Floats, alive: Ints, left: int
) -> None:
    """Lance and Williams's update: the merged cluster's distances follow from its two parts'.

    `alive` begins with the clusters that are `left`, in order, and b is taken out of it.
    """
    n, share = len(row), sizes[b] / (sizes[a] + sizes[b])

    def update(i: int, of_a: int, of_b: int) -> None:
        to_a, to_b = data[0, of_a], data[0, of_b]
        merged = max(to_a, to_b) if rule == COMPLETE else to_a + share * (to_b - to_a)
        data[0, of_a] = row[np.uintp(i)] = merged

    for j in range(left):
        i = alive[j]
        if i < a:
            update(i, _place(i, a, n), _place(i, b, n))
        elif a < i < b:
            update(i, _place(a, i, n), _place(i, b, n))
        elif b < i:
            update(i, _place(a, i, n), _place(b, i, n))
            alive[np.uintp(j - 1)] = i
    row[b] = np.inf


@kernel
def _remember_nearest(a: int, row: Floats, nearest: Ints, gaps: Floats) -> None:
    if a == len(row) - 1:
        gaps[a] = np.inf
    else:
        nearest[a] = a + 1 + _first_lowest(row[a + 1 :])
        gaps[a] = row[nearest[a]]


@kernel
def _first_lowest(values: Floats) -> int:
    # Floats of 0 or more sort like their bits, and only loops over integers are vectorised here.
    bits = values.view(np.int64)
    least, first = bits[0], len(bits)
    for j in range(len(bits)):
        least = bits[j] if bits[j] < least else least
    for j in range(len(bits)):
        place = j if bits[j] == least else len(bits)
        first = place if place < first else first
    return first
