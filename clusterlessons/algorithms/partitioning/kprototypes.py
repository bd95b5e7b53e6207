"""k-prototypes: Huang (1997 and 1998)."""

from typing import Any

import numpy as np

from ...core.arrays import Data, Floats, Ints
from ...core.method import Steps, method
from ...core.options import between
from ...core.points import LARGEST
from ...core.prototypes.centers import cluster_means
from ...core.prototypes.records import Codes, add_squared_gaps
from .alternate import alternate_with_restarts
from .records import Records
from .rules import EVERY_ROW, Rules


@method(scene="records")
def kprototypes(
    X: Data,
    k: int,
    *,
    gamma: float | None = None,
    categorical: Any = None,
    init: Any = "k-means++",
    restarts: int = 10,
    max_iter: int = 100,
    tol: float = 0.0,
    seed: int | None = 0,
) -> Steps:
    """k-means on the numeric columns and k-modes on the rest, with one cost for both.

    A record costs its squared distance plus `gamma` for each mismatch. As for `kmeans`, put the
    numeric columns on one scale first. `gamma` defaults to their mean variance, so a mismatch
    costs as much as being one standard deviation out.

    Text, booleans and pandas categories are categories, as are the columns named in `categorical`.
    A missing category is a category of its own; a missing number is left out of cost and mean.

    The other options are those of `kmodes`. The result also has `gamma`.
    """
    records = Records(X, categorical)
    if gamma is None:
        gamma = mean_variance(records.rows[:, : records.split]) or 1.0
    price = between("gamma", gamma, 0, LARGEST**2)
    rules = Prototypes(records, price)
    steps = alternate_with_restarts(rules, k, records.start(init), restarts, max_iter, tol, seed)
    found = yield from records.retold(steps)
    found.facts["gamma"] = price
    return found


class Prototypes(Rules):
    """The two parts of the cost share no column, so means and modes are each best for their own."""

    center_name = "mean or commonest value"

    def __init__(self, records: Records, gamma: float) -> None:
        super().__init__(records.rows)
        self.split, self.gamma = records.split, gamma
        self.numbers = np.ascontiguousarray(self.X.T[: self.split])  # a column at a time
        self.codes = Codes(self.X[:, self.split :])
        # What a centre holds where it has no number, as when it starts on a record with a gap.
        self.usual = np.array([np.nanmedian(column) for column in self.numbers])

    def costs(self, centers: Floats, rows: slice | Ints = EVERY_ROW) -> Floats:
        costs = self.gamma * self.codes.mismatches(centers[:, self.split :], rows)
        means = np.where(np.isnan(centers[:, : self.split]), self.usual, centers[:, : self.split])
        add_squared_gaps(means, np.ascontiguousarray(self.numbers[:, rows]), costs)
        return costs

    def best_centers(self, k: int) -> Floats:
        centers = np.empty((k, self.X.shape[1]))
        means = cluster_means(self.X, self.labels, k)[:, : self.split]
        for a in np.flatnonzero(np.isnan(means).any(axis=0)):  # a gap has spoilt these
            known = ~np.isnan(self.X[:, a])
            means[:, a] = cluster_means(self.X[known, a : a + 1], self.labels[known], k)[:, 0]
        centers[:, : self.split] = np.where(np.isnan(means), self.usual, means)
        centers[:, self.split :] = self.codes.modes(self.labels, k)
        centers[np.bincount(self.labels, minlength=k) == 0] = np.nan
        return centers


def mean_variance(numbers: Floats) -> float:
    """Over the columns that vary; 0 if none does."""
    varying = [column for column in numbers.T if np.nanmin(column) < np.nanmax(column)]
    return float(np.mean([np.nanvar(column) for column in varying])) if varying else 0.0
