"""What k-means and its relatives disagree about."""

from abc import ABC, abstractmethod

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.prototypes.centers import lowest
from ...core.waiting import BAND, bands

EVERY_ROW = slice(0, None)


class Rules(ABC):
    """What a point costs at a centre, and which centre is the cheapest for a cluster."""

    center_name: str  # "mean", "median", ...

    def __init__(self, X: Floats) -> None:
        self.X = X

    def start_again(self) -> None:
        """Begin an attempt, with no point in any cluster."""
        self.labels: Ints = np.full(len(self.X), -1)
        self.last: tuple[Floats, Floats] | None = None  # centres, and their table of costs

    @abstractmethod
    def costs(self, centers: Floats, rows: slice | Ints = EVERY_ROW) -> Floats:
        """What each of these points (a column) would cost at each centre (a row)."""

    @abstractmethod
    def best_centers(self, k: int) -> Floats:
        """The cheapest centre for each cluster in `labels`, or NaN for one with no members."""

    def add_best(self, candidates: Floats, costs: Floats) -> tuple[Ints, Floats]:
        """For each attempt, lower `costs` by the best of its candidates. Give that, and the sum."""
        costs_with = self.costs_with(candidates, costs)
        totals = costs_with.sum(axis=2)
        best = totals.argmin(axis=1)
        for attempt, winner in enumerate(best.tolist()):
            costs[attempt] = costs_with[attempt, winner]
        return best, totals.min(axis=1)

    def costs_with(self, candidates: Floats, costs: Floats) -> Floats:
        """What each attempt's `costs` would become if each of its candidates were a centre too."""
        return np.array([np.minimum(self.costs(new), old) for new, old in zip(candidates, costs)])

    def nearest(self, centers: Floats) -> Ints:
        """Each point's cheapest centre. A tie goes to the first."""
        parts = bands(len(self.X), centers.size + 10 * len(centers))
        return np.concatenate([lowest(self.costs(centers, rows)) for rows in parts])

    def assign(self, centers: Floats) -> int:
        """Put each point with its cheapest centre, and say how many changed cluster."""
        small = len(centers) * len(self.X) <= BAND
        labels = lowest(self._revised_costs(centers)) if small else self.nearest(centers)
        before, self.labels = self.labels, labels
        return int(np.count_nonzero(labels != before))

    def _revised_costs(self, centers: Floats) -> Floats:
        """`costs(centers)`. In late rounds few centres move, and only those are measured again."""
        before, table = self.last or (np.nan, np.empty((len(centers), len(self.X))))
        moved = np.flatnonzero((centers != before).any(axis=1))
        for band in bands(len(moved), self.X.size):
            table[moved[band]] = self.costs(centers[moved[band]])
        self.last = centers, table
        return table

    def own_costs(self, centers: Floats, labels: Ints) -> Floats:
        """What each point costs at its own centre."""
        own = np.empty(len(labels))
        for j in range(len(centers)):
            members = np.flatnonzero(labels == j)
            own[members] = self.costs(centers[[j]], members)[0]
        return own

    def cost(self, centers: Floats, labels: Ints) -> float:
        return float(self.own_costs(centers, labels).sum())

    def cost_after(self, centers: Floats, assigned_to: Floats) -> float:
        """The cost at `centers` of the clusters that formed round `assigned_to`."""
        return self.cost(centers, self.nearest(assigned_to))
