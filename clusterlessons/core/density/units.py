"""CLIQUE's units, and the rectangles that describe a set of them."""

import itertools
import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from operator import itemgetter
from typing import TypeAlias

from ..arrays import Ints

Unit: TypeAlias = tuple[tuple[int, int], ...]  # (column, interval) pairs, in order of column
Subspace: TypeAlias = tuple[int, ...]
Place: TypeAlias = tuple[int, ...]  # a unit's intervals alone
Rectangle: TypeAlias = list[range]


def subspace_of(unit: Unit) -> Subspace:
    return tuple([column for column, _ in unit])


def units_at(subspace: Subspace, places: Ints) -> Iterator[Unit]:
    """The units of a subspace, given a row of intervals for each."""
    return zip(*map(zip, map(itertools.repeat, subspace), places.T.tolist()))


def projections(unit: Unit) -> Iterator[Unit]:
    """The units that are left when one column is ignored."""
    return itertools.combinations(unit, len(unit) - 1)


def joined(dense: Collection[Unit]) -> dict[Subspace, list[Unit]]:
    """Join every two units that are the same except that they end in different columns."""
    candidates: dict[Subspace, list[Unit]] = {}
    for stem, family in itertools.groupby(sorted(dense), lambda unit: unit[:-1]):
        ends = itertools.groupby([unit[-1] for unit in family], lambda end: end[0])
        for firsts, seconds in itertools.combinations([list(same) for _, same in ends], 2):
            units = [(*stem, first, second) for first in firsts for second in seconds]
            candidates.setdefault(subspace_of(units[0]), []).extend(units)
    return dict(sorted(candidates.items()))


def number_joined(subspaces: Iterable[Collection[Unit]]) -> int:
    """How many units `joined` would make, from each subspace's in order, without making them."""
    total, earlier = 0, Counter[Unit]()
    for units in subspaces:
        for stem, family in itertools.groupby(units, itemgetter(slice(-1))):
            size = len(list(family))
            total += size * earlier[stem]  # each joins all that end in another column
            earlier[stem] += size
    return total


def worth_keeping(coverages: list[int]) -> int:
    """How many of these coverages, largest first, to keep: the cut that takes the fewest bits."""

    def bits(group: list[int]) -> float:
        mean = math.ceil(sum(group) / len(group)) if group else 0
        return sum(math.log2(value or 1) for value in [mean, *(abs(x - mean) for x in group)])

    cuts = range(len(coverages), 0, -1)
    return min(cuts, key=lambda i: bits(coverages[:i]) + bits(coverages[i:]), default=0)


def cover(places: Collection[Place]) -> list[Rectangle]:
    """Maximal rectangles that cover exactly these places, none of which could be left out."""
    rectangles, inside, times = [], set(places), Counter[Place]()
    for place in sorted(inside):
        if not times[place]:
            rectangles.append(_grown(place, inside))
            times.update(itertools.product(*rectangles[-1]))
    for rectangle in sorted(rectangles, key=lambda sides: math.prod(map(len, sides))):
        if all(times[place] > 1 for place in itertools.product(*rectangle)):
            rectangles.remove(rectangle)
            times.subtract(itertools.product(*rectangle))
    return rectangles


def _grown(place: Place, inside: set[Place]) -> Rectangle:
    """Stretch a unit as far as it will go both ways, along one column after another."""
    sides = [range(i, i + 1) for i in place]

    def fits(axis: int, i: int) -> bool:
        return inside.issuperset(itertools.product(*sides[:axis], [i], *sides[axis + 1 :]))

    for axis, low in enumerate(place):
        high = low + 1
        while fits(axis, low - 1):
            low -= 1
        while fits(axis, high):
            high += 1
        sides[axis] = range(low, high)
    return sides
