"""One pass over the data into a tree of bounded size, and the clustering of what it holds."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ...core.arrays import Ints
from ...core.distances import MOST_ROWS_FOR_MATRIX
from ...core.merging.tree import labels_after
from ...core.method import finish
from ...core.options import between, too_few_distinct, whole
from ...core.step import Step
from ...core.words import counted, number
from .merging import Pairs, merge
from .summary_tree import Node, SummaryTree

FIRST = "The first entry holds just {row:row}."
TRY = "Adding {row:row} to the closest entry takes a {measure} of {needed}, "
JOIN = TRY + "within the threshold, {threshold}. It is absorbed."
OPEN = TRY + "over the threshold, {threshold}. It opens a new entry."
SPLIT = OPEN + " That overfills the leaf: split {splits:# node}. The tree has {height} levels."
READ = "After {read:# row} the tree has {count:# entry/entries} on {height:# level}."
REBUILD = (
    "After {read:# row} there is no room for {before} entries. Raise the threshold to {threshold} "
    "and insert the entries into a new tree, where they become {count}."
)
NARRATED = 150  # rows; after these there is a step each time the number read grows by a quarter
LEAST_GROWTH = 1.02  # in many dimensions, a little more can swallow whole clusters


def usual_budget(k: int, wanted: int) -> int:
    """As many entries as are wanted, or as can be clustered afterwards."""
    between("k", k, 1, MOST_ROWS_FOR_MATRIX)
    return min(wanted, MOST_ROWS_FOR_MATRIX)


class Scan:
    """Fills a tree, and rebuilds it more coarsely whenever it has over `max_entries` entries.

    With `outliers`, sparse entries wait `aside` until some entry of the tree can absorb them.
    """

    def __init__(
        self, leaf: Node, threshold: Any, branching: Any, max_entries: Any, outliers: bool = False
    ) -> None:
        threshold = 0.0 if threshold is None else between("threshold", threshold, 0, 1e100)
        self.tree = SummaryTree(leaf, threshold, whole("branching", branching, least=3))
        self.max_entries = whole("max_entries", max_entries, least=2)
        between("max_entries", max_entries, 2, MOST_ROWS_FOR_MATRIX)
        self.outliers, self.read = outliers, 0
        self.aside: list[Any] = []

    def run(self, entries: Iterable[Any], measure: str) -> Iterator[Step]:
        """Insert an entry for each row. `measure` names what the threshold limits."""
        report_at = 1.25 * NARRATED
        for self.read, entry in enumerate(entries, start=1):
            needed, splits = self.tree.insert(entry)
            if self.read <= NARRATED:
                kind, note = ("join", JOIN) if needed <= self.tree.threshold else ("open", OPEN)
                kind, note = ("split", SPLIT) if splits else (kind, note)
                facts = {"row": self.read - 1, "measure": measure, "needed": needed}
                yield self.step(kind, note if self.read > 1 else FIRST, **facts, splits=splits)
            elif self.read >= report_at:
                report_at *= 1.25
                yield self.step("read", READ)
            while (before := self.tree.count) > self.max_entries:
                self.rebuild()
                yield self.step("rebuild", REBUILD, before=before)
        self.aside = self.not_absorbed(self.aside)

    def rebuild(self) -> None:
        """Only the entries are inserted again, never the rows."""
        old = self.tree
        entries, sparse = old.entries(), np.array([], dtype=np.intp)
        if self.outliers:  # sparse is under a quarter of the average; a fifth more may be kept
            sizes = np.concatenate([leaf.sizes for leaf in old.sketch().leaves()])
            room = self.max_entries // 5 - len(self.aside)
            sparse = sizes.argsort(kind="stable")[: min(room, np.sum(sizes < sizes.mean() / 4))]
        self.tree = SummaryTree(old.root, next_threshold(old), old.branching)
        for i in np.delete(np.arange(len(entries)), sparse).tolist():
            self.tree.insert(entries[i])
        self.aside = self.not_absorbed(self.aside + [entries[i] for i in sparse])

    def not_absorbed(self, entries: list[Any]) -> list[Any]:
        tree = self.tree
        return [entry for entry in entries if tree.insert(entry, False)[0] > tree.threshold]

    def step(self, kind: str, note: str, **facts: Any) -> Step:
        tree = self.tree
        facts |= {"count": tree.count, "height": tree.height, "threshold": tree.threshold}
        return Step(kind, note, **facts, read=self.read, tree=tree.sketch())

    def group(self, pairs: Pairs, k: int) -> Ints:
        """A cluster for each entry, from merging the `pairs` until k are left."""
        count, threshold = self.tree.count, self.tree.threshold
        if count < k and threshold > 0:
            raise ValueError(
                f"k is {k}, but at a threshold of {number(threshold)} the tree has only "
                f"{counted(count, 'entry/entries')}. Lower threshold or k, or raise max_entries."
            )
        merges = finish(merge(pairs, count, reason=""))
        if (distinct := 1 + np.count_nonzero(merges[:, 2])) < k:
            raise too_few_distinct(k, int(distinct))
        return labels_after(merges[: count - k], count)


def next_threshold(tree: SummaryTree) -> float:
    """Enough for a third of the entries to join a neighbour in their leaf, and always a rise."""
    needs = []
    for leaf in tree.root.leaves():
        table = leaf.needs()
        needs += np.where(table > tree.threshold, table, np.inf).min(axis=1).tolist()
    needs = sorted(need for need in needs if need < np.inf) or [0]
    # The margin stops rounding from deciding whether that last pair itself joins.
    return max(LEAST_GROWTH * tree.threshold, needs[len(needs) // 3] * (1 + 1e-9))
