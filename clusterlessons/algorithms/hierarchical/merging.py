"""The loop under every method that builds a hierarchy from the bottom up."""

from collections.abc import Generator, Iterable
from itertools import chain
from typing import Any

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.merging.tree import labels_after, leaves_under
from ...core.step import LaterStep, Step, later
from ...core.unionfind import find
from ...core.waiting import with_progress

Pairs = Iterable[tuple[int, int, float] | tuple[int, int, float, dict[str, Any]]]

BY_NAME = "Merge {first:row} with {second:row}: "
BY_SIZE = "Merge clusters of {sizes:list} %s: "
LEFT = " That leaves {clusters:# cluster}."
CUT = "Undo {undone:# merge}, from height {height} on, to leave {clusters:# cluster}."
WHOLE = "Keep every merge, which leaves {clusters:# cluster}."
MOST_NAMED = 6


def merge(
    pairs: Pairs, n: int, reason: str, groups: str | None = None
) -> Generator[Step, None, Floats]:
    """Start with n clusters of one leaf, merge them as `pairs` says, and return the tree.

    `pairs` gives a leaf from each of the next two clusters, and their `height`. It may stop early.
    `reason` is the sentence that says why. If the leaves are not rows, `groups` says what they are.
    A pair may end with a dictionary of more facts for that sentence.
    """
    parent, node, size = np.arange(n), list(range(n)), [1] * n
    tree: list[tuple[int, int, float, int]] = []

    def members(of: int) -> list[int]:
        return sorted(leaves_under(tree, n, of))

    def told(merged: tuple) -> Step:
        m, left, right, sizes, (i, j, height, *more) = merged
        who = BY_SIZE % (groups or "points") if groups or sum(sizes) > MOST_NAMED else BY_NAME
        facts = {"first": later(members, left), "second": later(members, right), "pair": (i, j)}
        facts |= {"sizes": sizes, "height": height, "clusters": n - m - 1}
        return Step("merge", who + reason + LEFT, **facts | dict(*more))

    pairs = with_progress(pairs, "Merging", n - 1, rows=n)
    for m, pair in enumerate(pairs):
        a, b, height = pair[:3]
        if not (size[a] and size[b]):  # only a root has a size, and most methods give roots
            a, b = find(parent, a), find(parent, b)
        left, right, sizes = node[a], node[b], (size[a], size[b])
        total = size[a] + size[b]
        parent[b], node[a], size[a], size[b] = a, n + m, total, 0
        tree.append((left, right, height, total) if left < right else (right, left, height, total))
        yield LaterStep("merge", told, (m, left, right, sizes, pair))
    return np.fromiter(chain.from_iterable(tree), float, 4 * len(tree)).reshape(-1, 4)


def cut(tree: Floats, n: int, k: int) -> Generator[Step, None, Ints]:
    """A label for each leaf, with the last merges undone so that there are at least k clusters."""
    kept = min(n - k, len(tree))
    labels, undone = labels_after(tree[:kept], n), len(tree) - kept
    facts = {"undone": undone, "height": tree[kept, 2]} if undone else {}
    yield Step("cut", CUT if undone else WHOLE, clusters=n - kept, labels=labels, **facts)
    return labels
