"""Chameleon: cut a neighbour graph into small parts, then rejoin those that belong together."""

from collections.abc import Generator
from math import ceil

import numpy as np

from ...core.arrays import Data, Ints
from ...core.clustering import Clustering, numbered
from ...core.distances import Metric, Space
from ...core.graphs.bisection import Cutter, pieces
from ...core.merging.tree import by_row
from ...core.method import Steps, method
from ...core.options import between, cluster_count, too_few_distinct, whole
from ...core.step import Step
from .merging import cut
from .rejoining import rejoin
from .similarity_graph import first_copies, similarity_graph

GRAPH = (
    "Join each point to its {neighbors:# nearest neighbour}. That makes {edges:# edge}, the short "
    "ones heaviest, in {count:# connected piece}."
)
BISECT = (
    "Cut the largest part, of {size:,} points, into {sizes:list}. This breaks {edges:# edge} of "
    "total weight {weight}, and leaves {count:# part}."
)
MOST_ROWS, MOST_PARTS = 50_000, 2000


@method(scene="graph_cuts")
def chameleon(
    X: Data,
    k: int,
    *,
    neighbors: int | None = None,
    part_size: int | None = None,
    alpha: float = 2.0,
    metric: Metric = "euclidean",
) -> Steps:
    """Cut the neighbour graph into small parts, then merge those that are well linked and close.

    A pair of parts scores its relative interconnectivity × relative closeness ** `alpha`.
    Each point lists `neighbors` others (by default 10, or fewer in small data). Cutting goes on
    until no part is larger than `part_size` (by default 4% of the points, but at least 20,
    and at most an average cluster).

    The paper cuts with hMETIS; a balanced spectral bisection is our substitute. Our other choices:
    repeated rows count once, and pieces that no edge joins are merged last, the nearest first.
    The result has `labels`, the `graph` (sparse), each row's part in `leaves`, the `tree` of the
    parts (a merge's height is its turn: 1, 2, ...), `neighbors` and `part_size`.
    """
    space = Space(X, metric)
    k, alpha = cluster_count(k, len(space)), between("alpha", alpha, 0, 10)
    refuse_many_rows(len(space))
    first = first_copies(space)
    rows = np.unique(first)
    neighbors, part_size = graph_options(len(rows), k, neighbors, part_size)

    graph = similarity_graph(space, rows, neighbors)
    parts = pieces(graph, rows)
    refuse_many_parts(max(len(parts), len(rows) // part_size, k))
    facts = {"neighbors": neighbors, "edges": graph.nnz // 2, "count": len(parts)}
    yield Step("graph", GRAPH, parts=parts, **facts)
    cutter = Cutter(graph)
    parts = yield from cut_up(cutter, parts, part_size, k)
    leaves = numbered(parts, len(space))[first]

    tree = yield from rejoin(space, cutter, parts, leaves, alpha)
    labels = by_row((yield from cut(tree, len(parts), k)), leaves)
    return Clustering(
        labels, tree=tree, leaves=leaves, graph=graph, neighbors=neighbors, part_size=part_size
    )


def cut_up(
    cutter: Cutter, parts: list[Ints], part_size: int, k: int
) -> Generator[Step, None, list[Ints]]:
    """Bisect the largest part until all are small. A side that falls apart makes several parts."""
    while len(largest := max(parts, key=len)) > part_size or len(parts) < k:
        side, broken = cutter.bisect(largest)
        made = pieces(cutter.graph, largest[side]) + pieces(cutter.graph, largest[~side])
        parts = sorted([part for part in parts if part is not largest] + made, key=lambda p: p[0])
        facts = {"size": len(largest), "sizes": list(map(len, made)), "count": len(parts)}
        yield Step("bisect", BISECT, parts=made, **broken._asdict(), **facts)
    return parts


def graph_options(n: int, k: int, neighbors: int | None, part_size: int | None) -> tuple[int, int]:
    """`neighbors` and `part_size` for n distinct points, checked or chosen."""
    if k > n:
        raise too_few_distinct(k, n)
    neighbors = min(10, max(2, n // (2 * k))) if neighbors is None else neighbors
    neighbors = min(whole("neighbors", neighbors, least=1), n - 1)
    part_size = min(max(20, ceil(n / 25)), ceil(n / k)) if part_size is None else part_size
    return neighbors, whole("part_size", part_size, least=1)


def refuse_many_rows(n: int) -> None:
    if n > MOST_ROWS:
        raise ValueError(
            f"Cutting a graph of {n:,} points would take too long. The limit is "
            f"{MOST_ROWS:,}. Use a sample of the rows, or a method that scales, like cure."
        )


def refuse_many_parts(count: int) -> None:
    if count > MOST_PARTS:
        raise ValueError(
            f"The graph would be in at least {count:,} parts, and rejoining more than "
            f"{MOST_PARTS:,} takes too long. Raise part_size or neighbors, or lower k."
        )
