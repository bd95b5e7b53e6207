"""Groups that can be joined but never split: Galler and Fischer (1964), Tarjan (1975)."""

import numpy as np

from .arrays import Bools, Floats, Ints
from .compiled import kernel


@kernel
def find(parent: Ints, i: int) -> int:
    """The root of i's group: the one member that is its own parent."""
    while parent[i] != i:
        parent[i] = parent[parent[i]]  # skip a generation, so that the next search is shorter
        i = parent[i]
    return i


@kernel
def union(parent: Ints, size: Ints, i: int, j: int) -> bool:
    """Join the groups of i and j, and say whether they were apart."""
    big, small = find(parent, i), find(parent, j)
    if big == small:
        return False
    if size[big] < size[small]:
        big, small = small, big
    parent[small] = big  # hanging the smaller tree under the larger keeps both shallow
    size[big] += size[small]
    return True


class UnionFind:
    """n items, each in a group of its own to begin with. `size` is kept up to date for roots."""

    def __init__(self, n: int) -> None:
        self.parent, self.size = np.arange(n), np.ones(n, dtype=np.intp)

    def find(self, i: int) -> int:
        return find(self.parent, i)

    def union(self, i: int, j: int) -> bool:
        return union(self.parent, self.size, i, j)

    def union_all(self, firsts: Ints, seconds: Ints) -> Bools:
        """Join each of `firsts` to its partner in `seconds`, and say which pairs were apart."""
        firsts, seconds = (np.ascontiguousarray(ends, dtype=np.intp) for ends in (firsts, seconds))
        were_apart = np.empty(len(firsts), dtype=bool)
        _union_all(self.parent, self.size, firsts, seconds, were_apart)
        return were_apart

    def roots(self) -> Ints:
        """Every item's root."""
        return roots_of(self.parent)


def roots_of(parent: Ints) -> Ints:
    """Where following `parent` from each item ends, as a new array."""
    while ((above := parent[parent]) != parent).any():
        parent = above
    return above


def tree_of_links(links: Ints, heights: Floats) -> Floats:
    """The linkage matrix that records the unions along a spanning tree's links, in their order."""
    groups, tree = UnionFind(n := len(links) + 1), np.empty((len(links), 4))
    _record_unions(groups.parent, groups.size, np.arange(n), links, tree)
    tree[:, 2] = heights
    return tree


@kernel
def _union_all(parent: Ints, size: Ints, firsts: Ints, seconds: Ints, were_apart: Bools) -> None:
    for pair in range(len(firsts)):
        were_apart[pair] = union(parent, size, firsts[pair], seconds[pair])


@kernel
def _record_unions(parent: Ints, size: Ints, node: Ints, links: Ints, tree: Floats) -> None:
    for m in range(len(links)):
        a, b = find(parent, links[m, 0]), find(parent, links[m, 1])
        tree[m, 0], tree[m, 1] = min(node[a], node[b]), max(node[a], node[b])
        tree[m, 3] = size[a] + size[b]
        union(parent, size, a, b)
        node[a] = node[b] = len(node) + m
