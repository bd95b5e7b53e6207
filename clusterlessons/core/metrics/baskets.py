"""Records as sets of items, and counting what two sets share."""

import numpy as np
import pandas as pd

from ..arrays import Data, Floats
from ..categories import GAP, as_categories, refuse_measurements
from ..compiled import kernel
from .mixed import as_presences

MOST_CELLS = 500_000_000  # records × different items


def as_baskets(X: Data) -> np.ndarray:
    """A row for each record and a column for each item, with True where the record has it.

    In a list of sets, the items are given. In a table of only True and False (or 1 and 0), they are
    the columns. In any other table an item is a column's value, and a gap is no item.
    """
    listed = isinstance(X, list | tuple | pd.Series) and len(X) > 0
    if listed and all(isinstance(row, set | frozenset) for row in X):
        _refuse_large(len(X), len(set().union(*X)))
        return as_presences(X) > 0
    table = as_categories(X)
    refuse_measurements(X, instead="sbac")
    values = [value for column in table.values for value in column]
    _refuse_large(len(table.codes), len(values))
    rows, columns = np.nonzero(table.codes != GAP)
    has = np.zeros((len(table.codes), len(values)), dtype=bool)
    has[rows, (table.sizes.cumsum() - table.sizes)[columns] + table.codes[rows, columns]] = True
    return has[:, [value == 1 for value in values]] if set(values) <= {0, 1} else has


def similarities(A: np.ndarray, B: np.ndarray) -> Floats:
    """Jaccard: of the items that either basket has, the share that both have; 0 if none."""
    first, second = A.astype(np.float32), B.astype(np.float32)  # exact for counts, and quick
    shares = np.empty((len(A), len(B)))
    _fill_shares(first @ second.T, first.sum(axis=1), second.sum(axis=1), shares)
    return shares


@kernel
def _fill_shares(both: np.ndarray, first: np.ndarray, second: np.ndarray, shares: Floats) -> None:
    for i in range(len(first)):
        for j in range(len(second)):
            shares[i, j] = both[i, j] / max(np.float64(first[i]) + second[j] - both[i, j], 1.0)


def shared(has: np.ndarray) -> Floats:
    """For every two different rows, in how many columns both are True.

    This is `has @ has.T` with an empty diagonal, but it compares 64 columns at a stroke.
    """
    bits = np.packbits(np.pad(has, [(0, 0), (0, -has.shape[1] % 64)]), axis=1)
    words, counts = np.ascontiguousarray(bits).view(np.uint64), np.zeros((len(has), len(has)))
    for top in range(0, len(has), 32):  # Ctrl-C is heard between calls
        _count_shared(words, counts, top, min(top + 32, len(has)))
    return counts


@kernel
def _count_shared(words: np.ndarray, counts: Floats, top: int, bottom: int) -> None:
    for j in range(top + 1, len(words)):
        for i in range(top, min(bottom, j)):
            count = 0
            for w in range(words.shape[1]):
                count += _ones(words[i, w] & words[j, w])
            counts[i, j] = counts[j, i] = count


@kernel
def _ones(word: np.uint64) -> int:
    """How many bits are set. The compiler knows this loop, and makes it one instruction."""
    count = 0
    while word:
        word &= word - np.uint64(1)
        count += 1
    return count


def _refuse_large(n: int, items: int) -> None:
    if n * items > MOST_CELLS:
        raise ValueError(
            f"X has {n:,} records and {items:,} different items, which is too many to compare. "
            "Leave out columns of names or measurements, or the rarest items."
        )
