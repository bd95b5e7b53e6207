"""Goodall's similarity (1966): two records are alike if few pairs agree as well as they do."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from scipy.special import chdtrc, xlogy

from ..arrays import Floats, Ints
from ..categories import GAP, Mixed
from ..compiled import threadable_kernel
from ..threads import map_ahead
from ..waiting import bands
from .gaps import scores_by_rank

FEW_ROWS = 500  # too little work to share between two cores


@dataclass
class Evidence:
    """What one column says about each two of its values. Row i has value number `codes[i]`."""

    column: Any
    codes: Ints
    surprise: Floats  # a χ² with two degrees of freedom; GAP, which is -1, picks a border of zeros

    def between(self, rows: Any, others: Any) -> Floats:
        """The surprise of each of some rows with each of some others; 0 if either has a gap."""
        return self.surprise.take(self.codes[rows], axis=0).take(self.codes[others], axis=1)

    def add_to(self, totals: Floats) -> tuple[tuple[int, int], float]:
        """Add to each pair's total, in the order of `pdist`. Gives the most surprising pair."""
        codes, own = self.codes % len(self.surprise), np.empty(len(self.surprise))
        i, j, most = _add_surprises(self.surprise, codes, own, totals)
        return (i, j), most


@threadable_kernel
def _add_surprises(
    surprise: Floats, codes: Ints, own: Floats, totals: Floats
) -> tuple[int, int, float]:
    place, first, second, most = 0, 0, 0, 0.0
    for i in range(len(codes)):
        code = codes[i]
        for j in range(len(own)):  # reading it in order first is quicker than jumping about in it
            own[j] = surprise[code, j]
        for j in range(i + 1, len(codes)):
            value = own[np.uintp(codes[np.uintp(j)])]
            totals[np.uintp(place)] += value
            place += 1
            if value > most:
                first, second, most = i, j, value
    return first, second, most


def evidence(table: Mixed) -> Iterator[Evidence]:
    """The evidence of each column that has two or more cells filled in."""
    by_rank = lru_cache(1)(fisher)  # columns with no gaps all need the same

    def ranked(column: Any, numbers: Floats) -> Evidence | None:
        if (n := np.sum(known := ~np.isnan(numbers))) < 2:
            return None
        values, counts = np.unique(numbers[known], return_counts=True)
        surprise = scores_by_rank(values, counts, by_rank(n * (n - 1) // 2))
        return Evidence(column, np.where(known, np.searchsorted(values, numbers), GAP), surprise)

    each = map if len(table.numbers) <= FEW_ROWS else map_ahead
    yield from filter(None, each(ranked, table.numeric_columns, table.numbers.T))
    for column, codes in zip(table.categories.columns, table.categories.codes.T):
        if (known := codes != GAP).sum() > 1:
            share = nominal_shares(np.bincount(codes[known]))
            yield Evidence(column, codes, np.pad(lancaster(share), (0, 1)))


def nominal_shares(counts: Ints) -> Floats:
    """A match is equalled only by matches on values as rare. A mismatch is equalled by any pair."""
    matches, n = counts * (counts - 1), counts.sum()
    share = np.ones((len(counts), len(counts)))
    np.fill_diagonal(share, (counts <= counts[:, None]) @ matches / (n * (n - 1)))
    return share


def fisher(pairs: int) -> Floats:
    """-2 ln share, for each number of pairs out of so many. None at all counts as one."""
    share = np.arange(pairs + 1.0)
    share[0] = 1
    share /= pairs
    return np.multiply(np.log(share, out=share), -2, out=share)


def lancaster(share: Floats) -> Floats:
    """The mean of -2 ln u for u from the next smaller share up to this one: fair to tied pairs."""
    levels = np.unique(np.append(share.diagonal(), [0, 1]))
    means = 2 * (1 - np.diff(xlogy(levels, levels)) / np.diff(levels))
    return np.append(0, means)[np.searchsorted(levels, share)]


def chance_of(totals: Floats, columns: np.ndarray) -> Floats:
    """The chance that luck gives so large a total, from so many columns; 0.5 from none.

    The total is a χ² with two degrees of freedom for each column, and such a tail is a short sum.
    """
    chances = np.empty(len(totals))
    for band in bands(len(totals), 1, 16_000):
        total, count, chance = totals[band], columns[band].astype(float), chances[band]
        chance[:] = 0
        _sum_series(total / 2, count, int(count.max()), chance)
        chance *= np.exp(-np.minimum(total, 1200) / 2)
        doubtful = (total > 1200) | (chance > 1 - 1e-6)  # it overflows, or loses its last digits
        chance[doubtful] = chdtrc(2 * count[doubtful], total[doubtful])
        chance[count == 0] = 0.5
    return chances


@threadable_kernel
def _sum_series(x: Floats, terms: Floats, most: int, sums: Floats) -> None:
    """The first terms of 1 + x + x² / 2! + ..., by Horner's rule."""
    for k in range(most, 0, -1):
        inverse = 1 / k
        for i in range(len(x)):
            sums[i] = sums[i] * x[i] * inverse + (k <= terms[i])
