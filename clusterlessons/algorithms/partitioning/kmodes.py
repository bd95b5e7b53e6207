"""k-modes: Huang (1998)."""

from typing import Any

from ...core.arrays import Data, Floats, Ints
from ...core.categories import refuse_measurements
from ...core.method import Steps, method
from ...core.prototypes.records import Codes
from .alternate import alternate_with_restarts
from .records import Records
from .rules import EVERY_ROW, Rules


@method(scene="records")
def kmodes(
    X: Data,
    k: int,
    *,
    init: Any = "k-means++",
    restarts: int = 30,
    max_iter: int = 100,
    tol: float = 0.0,
    seed: int | None = 0,
) -> Steps:
    """Find k typical records, the modes, from which the real ones differ in few cells.

    Every column is a category, and a gap is a category of its own. Numbers may name categories,
    but a column of over ten that have fractions, or that seldom repeat, is refused.
    `init` is "k-means++" (records drawn in proportion to their mismatches), "random" or k records.
    Modes are revised once all the records have moved; Huang revises them after each one. Of two
    equally common values, a mode takes the one that appears first in the table.

    The other options and the result are those of `kmeans`, but `centers` is a DataFrame.
    """
    records = Records(X, all_categories=True)
    refuse_measurements(X, instead="kprototypes")
    steps = alternate_with_restarts(
        Modes(records.rows), k, records.start(init), restarts, max_iter, tol, seed
    )
    return (yield from records.retold(steps))


class Modes(Rules):
    """A record costs its number of mismatches, so the best centre is the mode of each column."""

    center_name = "commonest value"

    def __init__(self, X: Floats) -> None:
        super().__init__(X)
        self.codes = Codes(X)

    def costs(self, centers: Floats, rows: slice | Ints = EVERY_ROW) -> Floats:
        return self.codes.mismatches(centers, rows)

    def best_centers(self, k: int) -> Floats:
        return self.codes.modes(self.labels, k)
