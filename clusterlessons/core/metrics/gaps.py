"""Ranking all pairs of a column's values by the gap between them, for Goodall's similarity."""

import numpy as np

from ..arrays import Floats, Ints
from ..compiled import threadable_kernel

BITS = 14  # enough to count the rows, and little enough to pack two counts beside a gap
DROPPED = 28  # bits: gaps are compared to seven digits, so that 0.3 - 0.2 equals 0.2 - 0.1
BATCH = 32_000  # pairs: so few are sorted and filed within the processor's cache


def scores_by_rank(values: Floats, counts: Ints, scores: Floats) -> Floats:
    """For each two values, `scores[r]`, where r pairs of records are at least as similar.

    A smaller gap is more similar; so is an equal gap with fewer records from end to end. The table
    has one more row and column, of zeros, for a missing value.
    """
    m, starts = len(values), np.append(0, counts.cumsum())
    table, value_of = np.empty((m + 1, m + 1)), np.repeat(np.arange(m), counts)
    table[-1] = table[:, -1] = 0
    keys, ends, rank = np.empty(m * (m + 1) // 2, np.int64), np.full(m, m), len(scores) - 1
    for narrowest in _batch_limits(values):
        batch = keys[: _take_keys(values, starts, narrowest, ends, keys)]
        batch.sort()  # far quicker than an argsort, which is why each key must say whose it is
        rank = _file_scores(batch, counts, starts, value_of, scores, rank, table)
    _mirror(table)
    return table


def _batch_limits(values: Floats) -> list[int]:
    """Falling gaps that cut the pairs into batches, going by the gaps of a few of the values."""
    few = values[:: 1 + len(values) // 100]
    gaps = np.sort(np.abs(few - few[:, None]), axis=None).view(np.int64) >> DROPPED
    step = 1 + 2 * BATCH * len(gaps) // len(values) ** 2
    return [*gaps[step::step][::-1].tolist(), 0]


@threadable_kernel
def _take_keys(values: Floats, starts: Ints, narrowest: int, ends: Ints, keys: np.ndarray) -> int:
    """Each pair of values as one integer: its gap, its records from end to end, its lower value.

    Pairs from `ends[low]` up were taken before. Gives the number of new keys.
    """
    count = 0
    for low in range(len(values)):
        own, before, end = values[low], starts[low], ends[low]
        while end > low:
            bits = np.float64(abs(values[np.uintp(end - 1)] - own)).view(np.int64)
            gap = (bits + 2 ** (DROPPED - 1)) >> DROPPED
            if gap < narrowest:
                break
            keys[np.uintp(count)] = (gap << BITS | starts[np.uintp(end)] - before) << BITS | low
            count, end = count + 1, end - 1
        ends[low] = end
    return count


@threadable_kernel
def _file_scores(
    keys: np.ndarray,
    counts: Ints,
    starts: Ints,
    value_of: Ints,
    scores: Floats,
    rank: int,
    table: Floats,
) -> int:
    """Count down through the sorted keys. A run of ties all take the rank of its first."""
    previous, tied_rank = -1, rank
    for i in range(len(keys) - 1, -1, -1):
        key = keys[np.uintp(i)]  # unsigned, so numba need not allow for negative indices
        inside, low = key >> BITS & 2**BITS - 1, np.uintp(key & 2**BITS - 1)
        high = np.uintp(value_of[np.uintp(starts[low] + inside - 1)])
        tied_rank, previous = tied_rank if key >> BITS == previous else rank, key >> BITS
        table[low, high] = scores[np.uintp(tied_rank)]
        rank -= counts[low] * counts[high] if low < high else counts[low] * (counts[low] - 1) // 2
    return rank


@threadable_kernel
def _mirror(table: Floats) -> None:
    for top in range(0, len(table), 8):  # eight rows together make good use of the cache
        for high in range(top, len(table)):
            for low in range(top, min(top + 8, high)):
                table[high, low] = table[low, high]
