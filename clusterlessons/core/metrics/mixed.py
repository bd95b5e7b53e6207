"""Distances between records that are not plain numbers: matching, Gower and Jaccard."""

from typing import Any, TypeAlias

import numpy as np

from ..arrays import Data, Floats
from ..compiled import kernel
from ..points import as_points, place
from ..waiting import bands
from ..words import number

Codes: TypeAlias = np.ndarray  # integers of the narrowest type that holds them


def as_category_codes(X: Data) -> Codes:
    """For matching, where every column is a category, even if its values are numbers."""
    from ..categories import as_categories  # loads pandas, which is slow

    codes = as_categories(X).codes
    _refuse_blank_rows(codes < 0)
    # Narrow integers are compared many at a time. They must also hold a count of the columns.
    return codes.astype(np.min_scalar_type(-1 - max(codes.max(), codes.shape[1])))


def matching(A: Codes, B: Codes) -> Floats:
    """Of the columns that both rows have, the share in which they differ; 1 if there are none."""
    D, filled = np.empty((len(A), len(B))), (B >= 0).sum(axis=1, dtype=B.dtype)
    _matching(A, B.T.copy(), filled, np.empty_like(filled), np.empty_like(filled), D)
    return D


@kernel
def _matching(
    A: Codes, columns: Codes, filled: Codes, known: Codes, same: Codes, D: Floats
) -> None:
    for i in range(len(A)):
        for j in range(len(filled)):
            known[j], same[j] = filled[j], 0
        for a in range(len(columns)):
            own = A[i, a]
            if own < 0:
                for j in range(len(filled)):
                    known[j] -= columns[a, j] >= 0
            else:
                for j in range(len(filled)):
                    same[j] += own == columns[a, j]
        for j in range(len(filled)):
            both = max(np.float64(known[j]), 1.0)
            D[i, j] = (both - same[j]) / both


def as_shares_of_range(X: Data) -> Floats:
    """For Gower (1971): numbers, dates and ordered categories from 0 to 1; the rest as codes."""
    from ..categories import as_frame, as_mixed

    table = as_mixed(as_frame(X).apply(_ordered_as_numbers))
    above_least = table.numbers - np.fmin.reduce(table.numbers)  # fmin and fmax skip gaps
    ranges = np.fmax.reduce(above_least)
    shares = above_least / np.where(ranges > 0, ranges, 1)
    codes = table.categories.codes
    records = np.hstack([shares, np.where(codes < 0, np.nan, codes)])
    _refuse_blank_rows(np.isnan(records))
    return np.ascontiguousarray(records)


def gower(A: Floats, B: Floats) -> Floats:
    """The mean difference over the columns that both rows have, or 1 if there are none.

    Capping a difference at 1 leaves shares of a range alone, and makes unequal codes count 1.
    """
    D = np.zeros((len(A), len(B)))
    _gower(A, B.T.copy(), np.zeros(len(B)), D)
    return D


@kernel
def _gower(A: Floats, columns: Floats, known: Floats, D: Floats) -> None:
    for i in range(len(A)):
        for a in range(len(columns)):
            own = A[i, a]
            for j in range(len(known)):
                gap = abs(own - columns[a, j])
                D[i, j] += gap if gap < 1 else gap >= 1  # NaN fails every comparison
                known[j] += gap >= 0
        for j in range(len(known)):
            D[i, j], known[j] = D[i, j] / known[j] if known[j] else 1.0, 0


def as_presences(X: Data) -> np.ndarray:
    """For Jaccard: a 1 for each thing that a row has, from a list of sets or a yes/no table."""
    import pandas as pd

    listed = isinstance(X, list | tuple | pd.Series) and len(X) > 0
    if listed and all(isinstance(row, set | frozenset) for row in X):
        columns = {item: j for j, item in enumerate(set().union(*X))}
        has = np.zeros((len(X), len(columns)), dtype=np.float32)
        for i, row in enumerate(X):
            has[i, [columns[item] for item in row]] = 1
        return has
    advice = (
        'With metric="jaccard", give a list of sets, or a table of True and False or 1 and 0, '
        'such as X > 0, X == "yes" or pd.get_dummies(X).'
    )
    try:
        points = as_points(X)
    except ValueError as error:
        raise ValueError(f"{error} {advice}") from None
    if len(odd := np.argwhere((points != 0) & (points != 1))):
        row, column = odd[0]
        raise ValueError(
            f"In X, {place(X, row, column)} is {number(points[row, column])}. {advice}"
        )
    return points.astype(np.float32)  # counts are exact in it, and twice as quick


def jaccard(A: np.ndarray, B: np.ndarray) -> Floats:
    """Of the things that either row has, the share that only one has. Empty rows are 0 apart."""
    D, first, second = np.empty((len(A), len(B))), A.sum(1, dtype=float), B.sum(1, dtype=float)
    for band in bands(len(A), len(B), 500_000):  # the counts then stay in the cache
        _unshared(A[band] @ B.T, first[band], second, D[band])
    return D


@kernel
def _unshared(both: np.ndarray, first: Floats, second: Floats, D: Floats) -> None:
    for i in range(len(first)):
        for j in range(len(second)):
            either = first[i] + second[j] - both[i, j]
            D[i, j] = (either - both[i, j]) / max(either, 1.0)


def _ordered_as_numbers(column: Any) -> Any:
    if getattr(column.dtype, "ordered", False):
        return column.cat.codes.where(column.notna())
    if column.dtype.kind in "mM":
        return (column - column.min()).dt.total_seconds()
    return column


def _refuse_blank_rows(gaps: np.ndarray) -> None:
    if (blank := gaps.all(axis=1)).any():
        raise ValueError(
            f"Row {blank.argmax()} of X has no values at all, so it cannot be compared with any "
            'other. Leave such rows out: for a DataFrame, X.dropna(how="all").'
        )
