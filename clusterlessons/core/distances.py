"""Distances between rows, whether `metric` is a name, a function or "precomputed"."""

import copy
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from .arrays import Data, Floats, Ints
from .compiled import kernel
from .metrics.named import METRICS
from .options import one_of, within_memory
from .points import as_points
from .words import number

Metric: TypeAlias = str | Callable[[Any, Any], float]

MOST_ROWS_FOR_MATRIX = 20_000  # 3.2 GB of distances
MOST_AT_ONCE = 500_000_000  # pairs × columns in one call, since Ctrl-C waits for it
FEW_ROWS = 500  # a table of no more is not worth halving
MIRRORED = 16  # rows checked together, which makes good use of the cache for their columns
ALL = slice(None)


def distances(X: Data, metric: Metric = "euclidean") -> Floats:
    """The n × n table of distances between the rows of X.

    For numbers: "euclidean", "manhattan", "chebyshev", "diagonal" (octile) or "cosine".
    For latitude and longitude in degrees: "great-circle", in kilometres.
    For sets or True and False: "jaccard". For categories: "matching". For a mixture: "gower".
    The last two skip gaps. `metric` may also be a function of two rows.
    """
    with within_memory("distances"):
        return Space(X, metric).matrix()


def refuse_large_matrix(n: int, instead: str = "kmeans") -> None:
    if n > MOST_ROWS_FOR_MATRIX:
        raise ValueError(
            f"This needs a table of all {n:,} × {n:,} pairs, which is {number(8e-9 * n * n)} GB. "
            f"The limit is {MOST_ROWS_FOR_MATRIX:,} rows. Use a sample of the rows, or a method "
            f"that needs no such table, like {instead}."
        )


class Space:
    """Some objects and a way to measure between them. Nothing is measured until it is asked for."""

    def __init__(self, X: Data, metric: Metric = "euclidean") -> None:
        self.metric = metric
        if callable(metric):
            self.objects = _as_objects(X)
        elif one_of("metric", metric, [*METRICS, "precomputed"]) == "precomputed":
            self.objects = _as_distances(X)
        else:
            self.objects = METRICS[metric].prepare(X)

    def __len__(self) -> int:
        return len(self.objects)

    def between(self, rows: Any, columns: Any = ALL) -> Floats:
        """The distances from some rows to some others, each given as row numbers or a slice."""
        if callable(self.metric):
            others = self._numbers(columns)
            return np.array([[self._ask(i, j) for j in others] for i in self._numbers(rows)])
        if self.metric == "precomputed":
            return self.objects[rows][:, columns]
        return METRICS[self.metric].between(self.objects[rows], self.objects[columns])

    def from_one(self, row: int, others: Any = ALL) -> Floats:
        """The distances from one row to some others."""
        return self.between(slice(row, row + 1), others)[0]

    def only(self, rows: Ints) -> "Space":
        """The space of just these rows, which are given in order."""
        if len(rows) == len(self):
            return self
        part, is_table = copy.copy(self), self.metric == "precomputed"
        part.objects = self.objects[np.ix_(rows, rows) if is_table else rows]
        return part

    def matrix(self, instead: str = "kmeans") -> Floats:
        """All n × n distances. A precomputed table is not copied, so do not write into it."""
        if self.metric == "precomputed":
            return self.objects
        refuse_large_matrix(len(self), instead)
        return self._square(np.arange(len(self)))

    def _square(self, rows: Ints) -> Floats:
        """The distances among some rows. A large table is made in bands, each pair only once."""
        n = len(rows)
        if callable(self.metric):
            D = np.zeros((n, n))
            for i in range(1, n):
                D[i, :i] = D[:i, i] = [self._ask(rows[i], j) for j in rows[:i]]
            return D
        if self.metric == "precomputed":
            return self.objects[np.ix_(rows, rows)]
        metric, objects = METRICS[self.metric], self.objects[rows]
        measure, width = metric.between, max(objects.shape[1], 50)
        if n * n * width <= MOST_AT_ONCE and (metric.cheap or n <= FEW_ROWS):
            return measure(objects, objects)
        D, height = np.empty((n, n)), min(n // 64 + width, 1 + MOST_AT_ONCE // (n * width))
        for top in range(0, n, height):
            band = slice(top, top + height)
            D[band, :top] = block = measure(objects[band], objects[:top])
            D[:top, band], D[band, band] = block.T, measure(objects[band], objects[band])
        return D

    def _numbers(self, rows: Any) -> Any:
        return range(len(self))[rows] if isinstance(rows, slice) else rows

    def _ask(self, i: int, j: int) -> float:
        assert callable(self.metric)
        distance = self.metric(self.objects[i], self.objects[j])
        if isinstance(distance, int | float | np.number | np.bool_) and 0 <= distance < np.inf:
            return float(distance)
        raise ValueError(
            f"The metric gave {distance!r} for rows {i} and {j}. "
            "It must return one finite number, 0 or more."
        )


def _as_objects(X: Data) -> np.ndarray:
    """Numbers are checked as usual. Words, sets and records go to the function as they are."""
    if not hasattr(X, "__len__") or isinstance(X, str | dict | set):
        raise ValueError(f"X must be a list or a table of objects, not a {type(X).__name__}.")
    rows = X.to_numpy() if hasattr(X, "to_numpy") else X
    objects = np.fromiter(rows, dtype=object, count=len(rows))
    shapes = {np.shape(row) for row in objects}
    numeric = len(shapes) <= 1 and np.asarray(rows).dtype.kind in "biuf"
    if not numeric and len(objects):
        return objects
    points = as_points(X)
    return points[:, 0] if shapes == {()} else points


def _as_distances(X: Data) -> Floats:
    # A large array of floats is usually fine, and then one pass over it is enough.
    ready = type(X) is np.ndarray and X.dtype == float and X.ndim == 2 and X.size > 0
    D = np.require(X, requirements=["C", "A", "W"]) if ready else as_points(X, copy=False)
    advice = 'With metric="precomputed", X is a table of distances, such as cl.distances gives.'
    if D.shape[0] != D.shape[1]:
        raise ValueError(f"X is {D.shape[0]} × {D.shape[1]}, which is not square. {advice}")
    if (i := _first_faulty_row(D, MIRRORED)) < 0:
        return D
    as_points(X, copy=False)  # names a missing or infinite value
    if D[i].min() < 0:
        fault = f"row {i}, column {D[i].argmin()} is negative"
    elif D[i, i] > 1e-6 * D[i].max():
        fault = f"the distance from row {i} to itself is {number(D[i, i])}, not 0"
    else:
        j = np.abs(D[i] - D[:, i]).argmax()
        fault = f"row {i} to row {j} is {D[i, j]:.8g}, but the way back is {D[j, i]:.8g}"
    raise ValueError(f"In X, {fault}. {advice}")


@kernel
def _first_faulty_row(D: Floats, band: int) -> int:
    """A row that is negative, not finite, not its column's mirror, or not 0 from itself; or -1."""
    n = len(D)
    for top in range(0, n, band):
        for j in range(top, n):
            for i in range(top, min(top + band, n)):
                there, back = D[np.uintp(i), np.uintp(j)], D[np.uintp(j), np.uintp(i)]
                if not abs(there - back) <= 1e-6 * min(there, back):
                    return i
    for i in range(n):
        j = 0
        while j < n and D[i, i] > 1e-6 * D[i, j]:  # usually 0, or else tiny beside something
            j += 1
        if j == n:
            return i
    return -1
