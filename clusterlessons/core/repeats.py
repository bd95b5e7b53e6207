"""Finding repeated rows, many times faster than `np.unique(X, axis=0)`."""

import numpy as np

from .arrays import Floats, Ints


def row_ranks(X: Floats) -> Ints:
    """Each row's place among the distinct rows in dictionary order. Equal rows share a place."""
    ranks = np.unique(X[:, 0], return_inverse=True)[1]
    for column in X.T[1:]:
        if ranks.max() == len(X) - 1:  # all are told apart already
            break
        finer = ranks * len(X) + np.unique(column, return_inverse=True)[1]
        ranks = np.unique(finer, return_inverse=True)[1]
    return ranks


def count_distinct(X: Floats) -> int:
    return int(row_ranks(X).max()) + 1


def first_rows(ranks: Ints) -> Ints:
    """The lowest row with each rank."""
    rows = np.full(ranks.max() + 1, len(ranks))
    np.minimum.at(rows, ranks, np.arange(len(ranks)))
    return rows


def first_equals(X: Floats) -> Ints:
    """For each row, the first row that is equal to it. Usually that is itself."""
    ranks = row_ranks(X)
    return first_rows(ranks)[ranks]
