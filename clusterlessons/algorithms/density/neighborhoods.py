"""GDBSCAN's two questions: which objects are neighbours, and which neighbourhoods are crowded."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from ...core.arrays import Data, Floats, Ints
from ...core.distances import Metric, Space
from ...core.options import above, whole
from ...core.points import as_points
from ...core.search.cells import CellSearch
from ...core.search.listed import ListedSearch
from ...core.search.neighbors import radius_search, refuse_all_pairs
from ...core.step import later
from .defaults import usual_eps, usual_min_pts

SEES = "Visit {row:row}: its neighbourhood holds {count:# point}"
ALMOST = 1 - 1e-12  # ten weights of 0.1 should reach 1


class Neighborhoods:
    """`is_crowded(row)` judges a neighbourhood, and `claim(row)` takes its unclaimed rows.

    `sentence` words the verdict, from `facts(row)`.
    """

    def __init__(
        self,
        X: Data,
        eps: Any,
        min_pts: Any,
        metric: Metric,
        predicate: Any,
        weights: Any,
        is_core: Any,
    ) -> None:
        _check_function("predicate", predicate, "two objects")
        _check_function("is_core", is_core, "a neighbourhood's row numbers")
        if predicate is not None and (eps is not None or metric != "euclidean"):
            raise ValueError("predicate takes the place of eps and metric. Leave those out.")
        if is_core is not None and (min_pts is not None or weights is not None):
            raise ValueError("is_core takes the place of min_pts and weights. Leave those out.")
        self.space = Space(X, metric if predicate is None else predicate)
        self.n, self.predicate, self.is_core = len(self.space), predicate, is_core
        self.weights = None if weights is None else _as_weights(weights, self.n)

        points = usual_min_pts(self.space)
        self.min_pts: float | None = None
        if is_core is not None:
            self.sentence = SEES + " and {verdict} the core test"
        elif self.weights is None:
            self.min_pts = points = points if min_pts is None else whole("min_pts", min_pts, 1)
            self.sentence = SEES + " and needs {min_pts}"
        else:
            mean = float(self.weights.mean())
            self.min_pts = points * mean if min_pts is None else above("min_pts", min_pts)
            points = max(1, round(min(self.min_pts / mean, self.n)))
            self.sentence = SEES + ", weighs {weight} and needs {min_pts}"

        self.eps: float | None = None
        search = None
        if predicate is None:
            self.eps = usual_eps(self.space, points) if eps is None else above("eps", eps)
            search = radius_search(self.space, self.eps)
        else:
            refuse_all_pairs(self.n, by_function=True)
        self.around = functools.lru_cache(1)(search.around if search else self._ask_predicate)
        self.size = functools.cache(self._size)  # so that no predicate is asked again for a note
        self.is_crowded: Callable[[int], bool] = self._test
        self.claim: Callable[[int], list[int]] = self._claim
        self.free = np.ones(self.n, dtype=bool)
        if isinstance(search, CellSearch | ListedSearch) and self.min_pts:  # judge all at once
            enough = self.min_pts if self.weights is None else self.min_pts * ALMOST
            self.is_crowded = (search.counts(enough, self.weights) >= enough).tolist().__getitem__
            self.claim = search.claimer()

    def facts(self, row: int) -> dict[str, Any]:
        count, weight = later(lambda: self.size(row)[0]), later(lambda: self.size(row)[1])
        return {"count": count, "weight": weight, "min_pts": self.min_pts}

    def _size(self, row: int) -> tuple[int, float]:
        near = self.around(row)
        return len(near), len(near) if self.weights is None else self.weights[near].sum()

    def _test(self, row: int) -> bool:
        weight = self.size(row)[1]
        if self.min_pts is None:
            return _as_answer("is_core", self.is_core(self.around(row).copy()))
        return weight >= self.min_pts * ALMOST

    def _claim(self, row: int) -> list[int]:
        near = self.around(row)
        near = near[self.free[near]]
        self.free[near] = False
        return near.tolist()

    def _ask_predicate(self, row: int) -> Ints:
        objects, own = self.space.objects, self.space.objects[row]
        answers = [_as_answer("predicate", self.predicate(own, other)) for other in objects]
        answers[row] = True
        near = np.flatnonzero(answers)
        for other in near[near != row]:
            if not self.predicate(objects[other], own):
                raise ValueError(
                    f"The predicate makes row {other} a neighbour of row {row}, but not the other "
                    "way round. It must be symmetric: try predicate(a, b) and predicate(b, a)."
                )
        return near


def _check_function(name: str, function: Any, takes: str) -> None:
    if function is not None and not callable(function):
        raise ValueError(f"{name} must be a function that takes {takes} and gives True or False.")


def _as_answer(name: str, answer: Any) -> bool:
    if answer is True or answer is False or answer is np.True_ or answer is np.False_:
        return bool(answer)
    raise ValueError(f"{name} must return True or False, but it gave {repr(answer)[:40]}.")


def _as_weights(weights: Any, n: int) -> Floats:
    column = as_points(weights, "weights")
    if column.shape != (n, 1):
        raise ValueError(
            f"weights must be one number for each of the {n:,} rows, but it has {column.size:,}."
        )
    if column.min() < 0:
        raise ValueError(
            f"weights must be 0 or more, but row {column.argmin()} has {column.min():g}."
        )
    if not column.any():
        raise ValueError("The weights are all 0, so no neighbourhood could be crowded.")
    return column[:, 0]
