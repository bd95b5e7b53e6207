"""A sum of Gaussian bumps, one on each point, with distances measured in units of their width."""

import itertools
from typing import Any, TypeAlias

import numpy as np
from numpy import uintp  # with unsigned indices, numba need not allow for negative ones

from ..arrays import Bools, Floats, Ints
from ..compiled import kernel, summing_kernel
from ..threads import on_two_cores
from ..waiting import WORK, bands

FAR = 5.0  # beyond this a bump is under four millionths, and is left out
STRIP = FAR / 2
MOST_RUNS = 6  # strips within FAR of a place: five, and one for rounding
MOST_PAIRS = 5e8  # looked at in one step of all the climbers
SPACING = 0.25  # between the samples along a path
BATCH = WORK // 5  # numbers compared, which is enough to repay a thread

# Each strip's least and greatest value, its first point, and the columns that are cut and sorted.
Strips: TypeAlias = tuple[Floats, Floats, Ints, int, int]
Runs: TypeAlias = np.ndarray  # by place and nearby strip: a first point, and a number of points


class Landscape:
    """One column is cut into strips and each is sorted by another, so a sum reads a few runs."""

    def __init__(self, points: Floats) -> None:
        widest = np.subtract(*np.quantile(points, [0.1, 0.9], axis=0)).argsort(kind="stable")
        self.column, along = np.resize(widest, 2).tolist()
        numbers = points[:, self.column] // STRIP
        order = np.lexsort((points[:, along], numbers))
        self.columns = points[order].T.copy()
        starts = np.unique(numbers[order], return_index=True)[1]
        values = self.columns[self.column]
        low, high = np.minimum.reduceat(values, starts), np.maximum.reduceat(values, starts)
        self.strips = (low, high, np.append(starts, len(points)), self.column, along)
        parts = (np.ascontiguousarray(points[part]) for part in bands(len(points), 1, 100_000))
        pairs = (self._runs(part, np.ones(len(part), dtype=bool))[:, :, 1].sum() for part in parts)
        if any(so_far > MOST_PAIRS for so_far in itertools.accumulate(pairs)):
            raise ValueError(
                f"Each step uphill would compare over {MOST_PAIRS:,.0f} pairs, which is too "
                "slow. Use a smaller sigma, a sample of the rows, or a method like dbscan."
            )

    def survey(self, places: Floats) -> tuple[Floats, Floats]:
        """The height at each place, and the mean of the points weighted by their bumps there."""
        heights, means = np.zeros(len(places)), np.array(places, order="C")
        self.advance(means, heights, np.ones(len(places), dtype=bool), 0.0)
        return heights, means

    def advance(self, places: Floats, heights: Floats, rising: Bools, tol: float) -> None:
        """Note the height of each place that is rising, and move it to its weighted mean.

        One that would move by less than `tol` stays where it is, and is no longer rising.
        """

        def move(batch: slice) -> None:
            climbers = places[batch], heights[batch], rising[batch]
            runs = self._runs(places[batch], rising[batch])
            pulls, weights = map(np.empty, self.columns.shape)
            _move_to_means(self.columns, runs, *climbers, tol, weights, pulls)

        on_two_cores(move, bands(len(places), self.columns.size, BATCH))

    def _runs(self, places: Floats, wanted: Bools) -> Runs:
        runs = np.zeros((len(places), MOST_RUNS, 2), dtype=uintp)
        _find_runs(self.columns, self.strips, places, wanted, runs)
        return runs

    def stays_above(self, ways: Floats, level: float) -> Ints:
        """The numbers of the straight paths (pairs of places) with no sample below `level`."""
        starts, ends = ways[:, 0], ways[:, 1]
        paths, lengths = np.arange(len(starts)), np.linalg.norm(ends - starts, axis=1)
        pieces = 2
        while pieces == 2 or pieces * SPACING < 2 * lengths[paths].max(initial=0):
            for share in np.arange(1, pieces, 2) / pieces:  # the middle first: it fails most often
                heights = self.survey(starts[paths] + share * (ends - starts)[paths])[0]
                paths = paths[heights >= level]
            pieces *= 2
        return paths

    def nearest_strangers(self, places: Floats, groups: Ints) -> Ints:
        """For each place, the nearest in another group; or -1 if their bumps cannot overlap."""
        order = np.argsort(places[:, self.column], kind="stable")
        places, groups = places[order], groups[order]
        found = np.full(len(places), -1)
        on_two_cores(
            lambda batch: _find_strangers(places, groups, self.column, batch.start, found[batch]),
            bands(len(places), places.size, BATCH),
        )
        return np.where(found < 0, -1, order[found])[np.argsort(order)]


@kernel
def _find_runs(columns: Floats, strips: Strips, places: Floats, wanted: Bools, runs: Runs) -> None:
    """For each wanted place, the run of each strip that may be within FAR of it."""
    low, high, starts, across, along = strips
    keys = columns[along]
    for i in range(len(places)):
        if not wanted[i]:
            continue
        x, y = places[i, across], places[i, along]
        nearest = _place_of(x - FAR, high, np.intp(0), len(high))
        for strip in range(nearest, min(nearest + MOST_RUNS, len(high))):
            if low[strip] > x + FAR:
                break
            gap = max(low[strip] - x, x - high[strip], 0.0) if across != along else 0.0
            chord = np.sqrt(max(FAR**2 - gap**2, 0.0)) + 1e-15 * abs(y)  # never rounded to nothing
            first = _place_of(y - chord, keys, starts[strip], starts[strip + 1])
            last = _place_of(y + chord, keys, starts[strip], starts[strip + 1])
            runs[i, strip - nearest, 0], runs[i, strip - nearest, 1] = first, last - first


@kernel
def _place_of(value: float, keys: Floats, first: Any, last: int) -> int:
    """A binary search in `keys[first:last]`, with no branch for the processor to guess wrongly."""
    size = last - first
    while size > 1:
        first += (keys[uintp(first + (size >> 1))] < value) * (size >> 1)
        size -= size >> 1
    return first + (keys[first] < value)


@summing_kernel
def _move_to_means(
    columns: Floats,
    runs: Runs,
    places: Floats,
    heights: Floats,
    rising: Bools,
    tol: float,
    weights: Floats,
    pulls: Floats,
) -> None:
    for i in range(len(places)):
        if not rising[i]:
            continue
        for column in range(len(columns)):
            here, count = places[i, column], uintp(0)
            for run in range(MOST_RUNS):
                first, size = runs[i, run, 0], runs[i, run, 1]
                for j in range(size):
                    so_far = weights[count + j] if column else 0.0
                    weights[count + j] = so_far + (columns[column, first + j] - here) ** 2
                count += size
        height = 0.0
        for j in range(count):
            weights[j] = _bump(weights[j])
            height += weights[j]
        heights[i], stride = height, 0.0
        for column in range(len(columns) if height else 0):
            here, count, pull = places[i, column], uintp(0), 0.0
            for run in range(MOST_RUNS):
                first, size = runs[i, run, 0], runs[i, run, 1]
                for j in range(size):
                    pull += weights[count + j] * (columns[column, first + j] - here)
                count += size
            pulls[column] = pull / height
            stride += pulls[column] ** 2
        rising[i] = height > 0 and np.sqrt(stride) >= tol
        for column in range(len(columns) if rising[i] else 0):
            places[i, column] += pulls[column]


@kernel
def _bump(square: float) -> float:
    """exp(-square / 2) to ten digits. The library's exp cannot do eight numbers at a time."""
    x = square * (-0.5 / 256)
    root = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120 + x * (1 / 720))))))
    return root**256 if square < FAR**2 else 0.0


@summing_kernel
def _find_strangers(places: Floats, groups: Ints, column: int, top: int, found: Ints) -> None:
    for i in range(top, top + len(found)):
        least = (2 * FAR) ** 2
        for way in range(-1, 2, 2):
            for other in range(i + way, -1 if way < 0 else len(places), way):
                j = uintp(other)
                if (places[j, column] - places[i, column]) ** 2 >= least:
                    break
                if groups[i] != groups[j]:
                    square = 0.0
                    for a in range(places.shape[1]):
                        square += (places[i, a] - places[j, a]) ** 2
                    if square < least:
                        found[i - top], least = other, square
