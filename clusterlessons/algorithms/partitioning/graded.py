"""The loop that FCM and PCM share: grade the points, move the centres to weighted means, repeat."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.clustering import Clustering
from ...core.method import Steps
from ...core.prototypes.centers import lowest, squared_distances
from ...core.step import Step, later
from ...core.waiting import bands

TINY = np.finfo(float).tiny  # stands in for zero wherever it would be divided by

GRADE = " The worst placed, {weakest:row}, reaches only {weakest_grade:.2f}. The cost is {cost}."
SETTLED = "No membership changes by more than {tol}: stop. The cost is {cost}."
UPDATE = (
    "Move each centre to the mean of all the points, weighted by membership to the power {m}. "
    "The longest move is {move}, and the cost is now {cost}."
)


def in_bands(formula: Callable[..., Floats], *tables: Floats) -> Floats:
    """formula(*tables), a few rows at a time, since large tables would keep Ctrl-C waiting."""
    parts = bands(*tables[0].shape)
    if len(parts) == 1:
        return formula(*tables)
    out = np.empty_like(tables[0])
    for band in parts:
        out[band] = formula(*(table[band] for table in tables))
    return out


def raised(table: Floats, power: float) -> Floats:
    return in_bands(lambda part: part**power, table)


class Grading(ABC):
    """How squared distances become memberships. Both are k × n: a row for each centre."""

    note: str

    def __init__(self, X: Floats, m: float) -> None:
        self.X, self.m = X, m

    @abstractmethod
    def memberships(self, squared: Floats) -> Floats: ...

    def cost(self, squared: Floats, memberships: Floats) -> float:
        return float(np.vdot(raised(memberships, self.m), squared))

    def labels(self, centers: Floats) -> Ints:
        """Each point's strongest cluster."""
        return lowest(squared_distances(centers, self.X))

    def at(self, centers: Floats) -> Floats:
        return self.memberships(squared_distances(centers, self.X))


def alternate_graded(grading: Grading, centers: Floats, max_iter: int, tol: float) -> Steps:
    """Improve the memberships and the centres in turn, from one start."""
    X, m = grading.X, grading.m
    origin = np.median(X[:: 1 + len(X) // 100], axis=0)
    offsets = X - origin  # averaging these stays accurate for values the size of timestamps
    memberships, rounds, converged = grading.at(centers), 0, False
    while True:
        note = SETTLED if converged else grading.note + GRADE
        yield _step("assign", note, grading, centers, centers, tol=tol)
        if converged or rounds == max_iter:
            break

        weights = raised(memberships, m)
        totals = weights.sum(axis=1, keepdims=True)
        means = origin + weights @ offsets / np.maximum(totals, TINY)
        before, centers = centers, np.where(totals > TINY, means, centers)
        move = later(_longest_move, before, centers)
        yield _step("update", UPDATE, grading, centers, before, m=m, move=move)

        old, memberships = memberships, grading.at(centers)
        rounds, converged = rounds + 1, _all_within(tol, old, memberships)
    return Clustering(
        grading.labels(centers),
        centers=centers,
        memberships=memberships.T,
        cost=grading.cost(squared_distances(centers, X), memberships),
        m=m,
        rounds=rounds,
        converged=converged,
    )


def _all_within(tol: float, old: Floats, new: Floats) -> bool:
    """A row at a time, since the first nearly always settles it."""
    return all(np.abs(before - after).max() <= tol for before, after in zip(old, new))


def _longest_move(before: Floats, after: Floats) -> float:
    return np.linalg.norm(after - before, axis=1).max()


def _step(
    kind: str, note: str, grading: Grading, centers: Floats, graded_at: Floats, **facts: Any
) -> Step:
    # The centres settle everything else, so the k × n tables are made again only if someone asks.
    def cost() -> float:
        return grading.cost(squared_distances(centers, grading.X), grading.at(graded_at))

    return Step(
        kind,
        note,
        centers=centers,
        grading=grading,
        memberships=later(lambda: grading.at(graded_at).T),
        labels=later(grading.labels, graded_at),
        weakest=later(lambda: grading.at(graded_at).max(axis=0).round(9).argmin()),
        weakest_grade=later(lambda: grading.at(graded_at).max(axis=0).min()),
        cost=later(cost),
        **facts,
    )
