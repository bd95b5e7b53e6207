"""The balanced tree of summaries under BIRCH, BUBBLE and BUBBLE-FM."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ...core.arrays import Floats


class Sketch(NamedTuple):
    """A node at one moment: its entries' sizes, centres and radii, or else its children."""

    sizes: Any = ()
    centers: Any = ()
    radii: Any = ()
    children: tuple["Sketch", ...] = ()

    def leaves(self) -> list["Sketch"]:
        return [leaf for child in self.children for leaf in child.leaves()] or [self]


class Node(ABC):
    """A leaf's items are entries, each the summary of a subcluster. Other nodes' are nodes.

    A subclass says what an entry is, and how to measure from one to the items.
    """

    is_leaf: bool
    items: Any

    @abstractmethod
    def fill(self, items: list[Any]) -> None:
        """Hold these items."""

    @abstractmethod
    def closest(self, entry: Any) -> int:
        """The position of the item closest to the entry."""

    @abstractmethod
    def absorb(self, i: int, entry: Any, threshold: float) -> float:
        """The threshold that item i needs to take the entry in. It does so, if that is allowed."""

    @abstractmethod
    def gaps(self) -> Floats:
        """The table of distances between the items."""

    @abstractmethod
    def sketch(self) -> Sketch:
        """A leaf's entries as they are now."""

    def needs(self) -> Floats:
        """The threshold at which each pair of a leaf's entries would join."""
        return self.gaps()

    def append(self, entry: Any) -> None:
        self.fill([*self.items, entry])

    def like(self, items: list[Any], is_leaf: bool) -> "Node":
        node = copy.copy(self)
        node.is_leaf = is_leaf
        node.fill(items)
        return node

    def leaves(self) -> Iterator["Node"]:
        if self.is_leaf:
            yield self
        else:
            for child in self.items:
                yield from child.leaves()


class SummaryTree:
    """Every node has at most `branching` items, and every leaf is at the same depth."""

    def __init__(self, leaf: Node, threshold: float, branching: int) -> None:
        self.root, self.threshold, self.branching = leaf, threshold, branching
        self.count, self.height = 0, 1  # of entries, and of levels

    def insert(self, entry: Any, may_open: bool = True) -> tuple[float, int]:
        """Give the threshold that joining the closest entry needed, and how many nodes split."""
        if self.count == 0:
            self.root, self.count = self.root.like([entry], is_leaf=True), 1
            return np.inf, 0
        leaf, path = self.root, []
        while not leaf.is_leaf:  # go down by the closest item of each node
            path.append((leaf, i := leaf.closest(entry)))
            leaf = leaf.items[i]
        needed = leaf.absorb(leaf.closest(entry), entry, self.threshold)
        if needed <= self.threshold or may_open:
            for node, i in path:
                node.absorb(i, entry, np.inf)
        if needed <= self.threshold or not may_open:
            return needed, 0
        leaf.append(entry)
        self.count += 1
        return needed, self.split_upwards(leaf, path)

    def split_upwards(self, node: Node, path: list[tuple[Node, int]]) -> int:
        splits = 0
        while len(node.items) > self.branching:
            splits += 1
            if not path:  # the only way to grow taller, so the leaves stay level
                self.root, self.height = (
                    node.like(self.halves(node), is_leaf=False),
                    self.height + 1,
                )
                break
            parent, i = path.pop()
            parent.fill([*parent.items[:i], *self.halves(node), *parent.items[i + 1 :]])
            if len(parent.items) <= self.branching:
                self.refine(parent, just_split=(i, i + 1))
            node = parent
        return splits

    def halves(self, node: Node) -> list[Node]:
        """Split round the two farthest items. The others join the nearer, if it has room."""
        gaps = node.gaps()
        a, b = _best_pair(gaps)
        leaning = gaps[a] - gaps[b]
        leaning[[a, b]] = -np.inf, np.inf
        cut = min(max(np.count_nonzero(leaning <= 0), len(gaps) - self.branching), self.branching)
        order = leaning.argsort(kind="stable").tolist()
        sides = order[:cut], order[cut:]
        return [node.like([node.items[i] for i in sorted(side)], node.is_leaf) for side in sides]

    def refine(self, node: Node, just_split: tuple[int, int]) -> None:
        """Where splitting stops, merge the two closest children, and resplit them if need be."""
        i, j = _best_pair(-node.gaps())
        if (i, j) != just_split:
            a, b = node.items[i], node.items[j]
            both = a.like([*a.items, *b.items], a.is_leaf)
            instead = self.halves(both) if len(both.items) > self.branching else [both]
            node.fill([*node.items[:i], *instead, *node.items[i + 1 : j], *node.items[j + 1 :]])

    def entries(self) -> list[Any]:
        return [entry for leaf in self.root.leaves() for entry in leaf.items]

    def sketch(self, node: Node | None = None) -> Sketch:
        node = node or self.root
        return node.sketch() if node.is_leaf else Sketch(children=(*map(self.sketch, node.items),))


def _best_pair(scores: Floats) -> tuple[int, int]:
    """The first i < j with the highest score."""
    above_diagonal = np.where(np.tri(len(scores), dtype=bool), -np.inf, scores)
    return divmod(int(above_diagonal.argmax()), len(scores))
