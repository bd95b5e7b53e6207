"""Cutting a weighted graph in two, by a balanced spectral bisection.

Finding the lightest balanced cut is NP-hard. Chameleon's authors approximate it with the program
hMETIS; this is a substitute that needs only SciPy, and its cuts can be heavier.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..arrays import Bools, Floats, Ints

Graph: TypeAlias = Any  # a symmetric scipy.sparse.csr_array of weights, with an empty diagonal

BALANCE = 0.25  # the least share of the nodes on either side


class Cut(NamedTuple):
    """The total weight of some edges, and their number."""

    weight: float
    edges: int

    @property
    def mean(self) -> float:
        return self.weight / max(self.edges, 1)


class Cutter:
    """Bisects groups of a graph's nodes and keeps the cuts, as rejoining often restores a group."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.known: dict[bytes, Cut] = {}

    def bisect(self, nodes: Ints) -> tuple[Bools, Cut]:
        side, cut = bisect(within(self.graph, nodes))
        self.known[nodes.tobytes()] = cut
        return side, cut

    def inner(self, nodes: Ints) -> Cut:
        """The cut that would bisect the nodes."""
        return self.known.get(nodes.tobytes()) or bisect(within(self.graph, nodes))[1]


def bisect(graph: Graph) -> tuple[Bools, Cut]:
    """Line up the nodes of a connected graph, and cut the line where the least weight crosses.

    Return which nodes are on the side of node 0, and the cut. A single node has an empty cut.
    """
    if (n := graph.shape[0]) == 1:
        return np.ones(1, dtype=bool), Cut(0.0, 0)
    place = np.argsort(np.argsort(line_up(graph), kind="stable"))
    start, end = place.repeat(np.diff(graph.indptr)), place[graph.indices]
    forwards = np.flatnonzero(start < end)
    start, end, weights = start[forwards], end[forwards], graph.data[forwards]
    crossing = np.cumsum(np.bincount(start, weights, n) - np.bincount(end, weights, n))
    least = int(np.ceil(BALANCE * n))
    last = least - 1 + crossing[least - 1 : n - least].argmin()
    cut = weights[(start <= last) & (last < end)]
    return (place <= last) == (place[0] <= last), Cut(float(cut.sum()), len(cut))


def line_up(graph: Graph) -> Floats:
    """A position for each node, such that heavy edges are short: the Fiedler vector."""
    from .laplacian import degrees, lowest_modes  # loads SciPy's solvers, which is slow

    return -lowest_modes(graph, degrees(graph), 2)[1][:, 1]


def within(graph: Graph, nodes: Ints) -> Graph:
    """The graph of just these nodes and the edges among them: `graph[nodes][:, nodes]`, sooner."""
    from scipy.sparse import csr_array  # slow to load

    number = np.full(graph.shape[0], -1, dtype=graph.indices.dtype)
    number[nodes] = np.arange(len(nodes))
    starts, stops = graph.indptr[nodes], graph.indptr[nodes + 1]
    ends = np.cumsum(stops - starts)
    edges = np.arange(ends[-1]) + (stops - ends).repeat(stops - starts)  # all that leave the nodes
    to = number.take(graph.indices[edges])
    kept = np.flatnonzero(to >= 0)
    bounds = kept.searchsorted(np.append(0, ends)).astype(to.dtype)
    return csr_array((graph.data[edges[kept]], to[kept], bounds), (len(nodes), len(nodes)))


def pieces(graph: Graph, nodes: Ints) -> list[Ints]:
    """The nodes, in groups that are connected without the help of any others."""
    from .laplacian import connected_pieces

    return [nodes[piece] for piece in connected_pieces(within(graph, nodes))]
