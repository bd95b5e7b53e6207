"""Radius search on a grid of cells eps wide, where neighbours share a cell or touch it.

The grid cuts up to three columns. Distances are always measured in all of them.
"""

import itertools
import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..compiled import inlined_kernel, kernel
from ..waiting import WORK


class CellSearch:
    """Answers the same questions as `neighbors.PairSearch`, for Minkowski distances."""

    def __init__(self, X: Floats, eps: float, power: float) -> None:
        keys, steps = _cell_keys(X, eps)
        small_keys = keys.astype(np.min_scalar_type(keys.max()))  # these sort faster
        self.rows = small_keys.argsort(kind="stable")  # a "place" is a position in this order
        self.places = np.empty_like(self.rows)
        self.places[self.rows] = np.arange(len(X))
        self.points, keys = X.take(self.rows, axis=0), keys[self.rows]
        opens_cell = np.append(True, keys[1:] != keys[:-1])
        self.cell, self.starts = opens_cell.cumsum() - 1, np.flatnonzero(np.append(opens_cell, 1))
        touching = np.empty((len(self.starts) - 1, len(steps)), dtype=np.intp)
        _find_touching(keys[opens_cell], np.array(steps), touching)
        self.grid = (self.points, self.cell, touching, power, limit_for(eps, power))
        crowd = min(len(X), len(steps) * int((self.starts[1:] - self.starts[:-1]).max()))
        self.batch = 1 + WORK // (crowd * X.shape[1])
        self.found = np.empty_like(self.rows)

    def around(self, row: int) -> Ints:
        count = _around(*self.grid, self.starts, self.found, self.places[row])
        return np.sort(self.rows[self.found[:count]])

    def claimer(self) -> Callable[[int], list[int]]:
        """A function that lists the rows within eps of a row, but no row a second time."""
        queue, sources = np.empty((2, len(self.rows) + 1), dtype=np.intp)
        everyone = self._lined_up(np.ones(len(self.rows), dtype=bool))
        spread = partial(_spread, *self.grid, *everyone, queue, sources, 0, 1, 1)
        # Python reads a few items more quickly from lists and memory views than from arrays.
        row_at, places, reached = self.rows.tolist().__getitem__, self.places.tolist(), queue.data

        def claim(row: int) -> list[int]:
            reached[0] = places[row]
            return sorted(map(row_at, reached[1:tail])) if (tail := spread()) > 1 else []

        return claim

    def counts(self, enough: float, weights: Floats | None = None) -> Any:
        totals = np.empty(len(self.rows))
        each = np.ones(len(self.rows)) if weights is None else weights[self.rows]
        for batch in self._batches(np.arange(len(self.rows))):
            _weigh(*self.grid, self.starts, batch, each, float(enough), totals)
        return totals[self.places].astype(np.intp if weights is None else float)

    def links(self, chosen: Bools) -> Iterator[Ints]:
        """Only the first link found to each row is given, so there are fewer than n of them."""
        state, count, tail = (*self.grid, *self._lined_up(chosen)), int(chosen.sum()), 0
        queue, sources = np.full((2, count), -1)
        for head in range(0, count, self.batch):
            tail = _spread(*state, queue, sources, head, min(head + self.batch, count), tail)
        reached_from = np.full(len(chosen), -1)
        reached_from[self.rows[queue]] = sources
        ends = np.flatnonzero(reached_from >= 0)
        yield np.column_stack([self.rows[reached_from[ends]], ends])

    def nearest_chosen(self, chosen: Bools) -> Ints:
        found, anchors = np.full(len(chosen), -1), self._lined_up(chosen)[:2]
        for batch in self._batches(np.flatnonzero(~chosen[self.rows])):
            _note_nearest(*self.grid, *anchors, self.rows, batch, found)
        return found

    def _lined_up(self, chosen: Bools) -> tuple[Ints, Ints, Ints, Floats]:
        """Each cell keeps its chosen points, until reached, in waiting[start:end] and in a box."""
        waiting = np.flatnonzero(chosen[self.rows])
        starts = waiting.searchsorted(self.starts)
        boxes = np.full((2, len(starts), self.points.shape[1]), np.inf)
        boxes[0] = -np.inf  # a box is fitted once its cell has been searched
        return waiting, starts, starts[1:].copy(), boxes

    def _batches(self, places: Ints) -> Iterator[Ints]:
        return (places[first : first + self.batch] for first in range(0, len(places), self.batch))


def _cell_keys(X: Floats, eps: float) -> tuple[Ints, list[int]]:
    """A number for each point's cell, and what to add to reach the touching cells, own first."""
    columns = [_strips(column, eps) for column in np.ascontiguousarray(X.T)]
    keys, steps, stride = np.zeros(len(X), dtype=np.intp), [0], 1
    for strips in sorted(columns, key=_variance, reverse=True)[:3]:
        width = int(strips.max()) + 2  # a spare strip keeps the two edges from touching
        if stride * width < 2**62:
            keys += stride * strips
            steps = [a * stride + b for a, b in itertools.product((0, -1, 1), steps)]
            stride *= width
    return keys, steps


def _strips(values: Floats, eps: float) -> Ints:
    """Each strip opens at a value, so that a far outlier costs one strip and not billions."""
    strips = np.empty(len(values), dtype=np.intp)
    _number_strips(values, values.argsort(), eps, strips)
    return strips


def _variance(strips: Ints) -> float:
    """`strips.var()` times n², which is quicker, and exact unless there are very many."""
    values = strips.astype(float)
    return float(len(values) * (values @ values) - values.sum() ** 2)


def limit_for(eps: float, power: float) -> float:
    """eps; or for squared distances the largest whose root is within it, not always eps * eps."""
    if power != 2:
        return eps
    square = eps * eps
    while math.sqrt(larger := math.nextafter(square, math.inf)) <= eps:
        square = larger
    return square


@kernel
def _number_strips(values: Floats, order: Ints, eps: float, strips: Ints) -> None:
    strip, edge = 0, values[order[0]]
    for place in range(len(order)):
        i = order[place]
        if values[i] - edge > eps:
            strip, edge = strip + 1, values[i]
        strips[i] = strip


@kernel
def _find_touching(keys: Ints, steps: Ints, touching: Ints) -> None:
    """For each cell, the cells at each of those steps from it, or -1 where there is none."""
    for side in range(len(steps)):
        other = 0
        for cell in range(len(keys)):
            wanted = keys[cell] + steps[side]
            while other < len(keys) - 1 and keys[other] < wanted:
                other += 1
            touching[cell, side] = other if keys[other] == wanted else -1


@kernel
def _add(total: float, gap: float, power: float) -> float:
    if power == 2:
        return total + gap * gap
    return total + abs(gap) if power == 1 else max(total, abs(gap))


@inlined_kernel
def _apart(X: Floats, i: int, j: int, power: float) -> float:
    """The distance, left squared if it is Euclidean."""
    j = np.uint64(j)  # type: ignore[assignment]  # spares a check for counting from the end
    if X.shape[1] == 2:  # the commonest case, where setting up a loop costs more than the sum
        return _add(_add(0.0, X[i, 0] - X[j, 0], power), X[i, 1] - X[j, 1], power)
    total = 0.0
    for column in range(X.shape[1]):
        total = _add(total, X[i, column] - X[j, column], power)
    return total


# The kernels below begin with the grid: the points sorted by cell, each point's cell, the cells
# that touch each cell, the Minkowski power, and eps on the scale of `_apart`.
# fmt: off
@kernel
def _around(
    X: Floats, cell: Ints, touching: Ints, power: float, limit: float,
    starts: Ints, found: Ints, i: int,
) -> int:
    count = 0
    for side in range(touching.shape[1]):
        other = touching[cell[i], side]
        if other >= 0:
            for j in range(starts[other], starts[other + 1]):
                if _apart(X, i, j, power) <= limit:
                    found[count] = j
                    count += 1
    return count


@kernel
def _weigh(
    X: Floats, cell: Ints, touching: Ints, power: float, limit: float,
    starts: Ints, batch: Ints, weights: Floats, enough: float, totals: Floats,
) -> None:
    for slot in range(len(batch)):
        i, total = batch[slot], 0.0
        for side in range(touching.shape[1]):
            other = touching[cell[i], side]
            if other >= 0:
                for j in range(starts[other], starts[other + 1]):
                    near = _apart(X, i, j, power) <= limit
                    total += near * weights[j]
                    if total >= enough:
                        break
                if total >= enough:
                    break
        totals[i] = total


@kernel
def _note_nearest(
    X: Floats, cell: Ints, touching: Ints, power: float, limit: float,
    anchors: Ints, starts: Ints, rows: Ints, batch: Ints, found: Ints,
) -> None:
    for slot in range(len(batch)):
        i, least, best, bound = batch[slot], np.inf, -1, limit
        for side in range(touching.shape[1]):
            other = touching[cell[i], side]
            if other >= 0:
                for anchor in range(starts[other], starts[other + 1]):
                    j = anchors[np.uint64(anchor)]
                    apart = _apart(X, i, j, power)
                    if apart <= bound:
                        bound = min(bound, apart * (1 + 1e-14))
                        apart = math.sqrt(apart) if power == 2 else apart  # ties as others see them
                        if apart < least or (apart == least and rows[j] < best):
                            least, best = apart, rows[j]
        found[rows[i]] = best


@kernel
def _spread(
    X: Floats, cell: Ints, touching: Ints, power: float, limit: float,
    waiting: Ints, starts: Ints, ends: Ints, boxes: Floats,
    queue: Ints, sources: Ints, first: int, last: int, tail: int,
) -> int:
    """Add the waiting points that queue[first:last] reach to its tail, and give the new tail.

    A reached point is never measured to again, which is why a large eps costs no more time.
    """
    fresh = 0
    for head in range(first, last):
        if head == tail:  # nothing reaches further, so start from any point that still waits
            while ends[fresh] == starts[fresh]:
                fresh += 1
            ends[fresh] -= 1
            queue[tail] = waiting[ends[fresh]]
            tail += 1
        i = queue[head]
        for side in range(touching.shape[1]):
            other = touching[cell[i], side]
            if other < 0 or ends[other] == starts[other]:
                continue
            if _to_box(X, i, boxes, other, power) > limit:
                continue
            end = starts[other]
            for slot in range(starts[other], ends[other]):
                j = waiting[slot]
                if _apart(X, i, j, power) <= limit:
                    queue[tail], sources[tail] = j, i
                    tail += 1
                else:
                    waiting[end] = j
                    end += 1
            if end < ends[other] or boxes[1, other, 0] == np.inf:
                ends[other] = end
                _fit_box(X, waiting, starts[other], end, boxes, other)
    return tail
# fmt: on


@inlined_kernel
def _to_box(X: Floats, i: int, boxes: Floats, box: int, power: float) -> float:
    total = 0.0
    for column in range(X.shape[1]):
        nearest = min(max(X[i, column], boxes[0, box, column]), boxes[1, box, column])
        total = _add(total, X[i, column] - nearest, power)
    return total


@kernel
def _fit_box(X: Floats, waiting: Ints, start: int, end: int, boxes: Floats, box: int) -> None:
    for column in range(X.shape[1]):
        low, high = np.inf, -np.inf
        for slot in range(start, end):
            low, high = min(low, X[waiting[slot], column]), max(high, X[waiting[slot], column])
        boxes[0, box, column], boxes[1, box, column] = low, high
