"""Spectral clustering: Shi and Malik (2000); Ng, Jordan and Weiss (2001)."""

from typing import Any, Literal, get_args

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ...core.arrays import Data, Ints
from ...core.clustering import Clustering, renumbered
from ...core.distances import Metric, Space
from ...core.graphs.laplacian import lowest_modes
from ...core.graphs.similarity import gaussian
from ...core.method import Steps, method
from ...core.options import (
    above,
    between,
    cluster_count,
    one_of,
    refuse_large_table,
    too_few_distinct,
    whole,
)
from ...core.search.neighbors import distance_blocks, nearest
from ...core.step import Step, later
from ..partitioning.kmeans import kmeans

Laplacian = Literal["random-walk", "symmetric", "unnormalized"]
NEAREST = (
    "Join each point to its {neighbors:# nearest neighbour}, with weight 1 if the choice is mutual "
    "and {one_sided} if not."
)
ALL_PAIRS = "Join every two points, with weight exp(−{gamma} × distance²)."
PIECES = " The graph has {edges:# edge} and is in {pieces:# piece}."
TIE = "There are more pieces than clusters. Tie each smaller one to the nearest of the {k} largest."
FLAT = "Eigenvector {number} has eigenvalue 0: it is constant on one whole piece of the graph."
WAVE = (
    "Eigenvector {number} has eigenvalue {value:.3g}. Of all patterns at right angles to the "
    "earlier ones, it changes least along the edges."
)
EMBED = "Give each point its {k:# value} in those eigenvectors as new coordinates{scaled}."
CLUSTER = (
    "k-means groups the new coordinates. The clusters cut {cut:percent} of the graph's weight."
)
MOST_PAIRED, MOST_EDGES, MOST_COORDINATES = 5000, 5_000_000, 10_000_000
FAINTEST = 1e-12


@method(scene="embedding")
def spectral(
    X: Data,
    k: int,
    *,
    neighbors: int | None = None,
    one_sided: float = 0.05,
    gamma: float | None = None,
    laplacian: Laplacian = "random-walk",
    metric: Metric = "euclidean",
    restarts: int = 10,
    seed: int | None = 0,
) -> Steps:
    """Join similar points into a graph, and run k-means on its Laplacian's lowest k eigenvectors.

    Each point chooses its `neighbors` nearest others (10, or fewer in small data). An edge weighs 1
    if the choice is mutual, and `one_sided` if not: little, so that strays make weak bridges. Most
    books use 0.5 or 1. With `gamma`, all pairs are joined by Gaussian weights instead.
    `laplacian` is "random-walk" (Shi and Malik), "symmetric" (Ng, Jordan and Weiss) or
    "unnormalized". Eigenvectors cannot choose among more than k separate pieces, so we then tie
    each smaller piece to the nearest of the k largest.

    The result has `labels`, the sparse `graph`, its number of `pieces` before any tying, the n × k
    `embedding`, the lowest k + 1 `eigenvalues`, and `neighbors`.
    """
    space = Space(X, metric)
    n, k = len(space), cluster_count(k, len(space))
    one_of("laplacian", laplacian, get_args(Laplacian))
    advice = "Use a smaller k or a sample of the rows."
    refuse_large_table(n * k, "coordinates (rows × k)", advice, most=MOST_COORDINATES)
    refuse_too_few_distinct(space.objects, k)

    W, neighbors, one_sided = chosen_graph(space, k, neighbors, one_sided, gamma)
    pieces, piece = connected_components(W, directed=False)
    facts = {"neighbors": neighbors, "gamma": gamma, "edges": W.nnz // 2, "pieces": pieces}
    note = NEAREST if gamma is None else ALL_PAIRS
    yield Step("graph", note + PIECES, graph=W, one_sided=one_sided, **facts)
    if pieces > k:
        ties = shortest_ties(space, piece, k)
        W = W + 2 * edges(ties[:, 0], ties[:, 1], n)
        yield Step("tie", TIE, graph=W, ties=ties, k=k)

    degrees = W.sum(axis=1)
    masses = np.ones(n) if laplacian == "unnormalized" else np.where(degrees > 0, degrees, 1)
    eigenvalues, vectors = lowest_modes(W, masses, k + 1)
    for j, (value, vector) in enumerate(zip(eigenvalues[:k], vectors.T)):
        note = FLAT if j < pieces else WAVE
        yield Step("eigenvector", note, number=j + 1, value=value, vector=vector)
    embedding, scaled = vectors[:, :k], ""
    if laplacian == "symmetric":  # its eigenvectors are √degree times these, which this cancels
        embedding = embedding / np.linalg.norm(embedding, axis=1, keepdims=True)
        scaled = ", scaled to length 1"
    spectrum = later(lambda: lowest_modes(W, masses, max(10, k + 3))[0])
    yield Step("embed", EMBED, k=k, scaled=scaled, embedding=embedding, spectrum=spectrum)

    labels = renumbered(kmeans(embedding, k, restarts=restarts, seed=seed).labels)
    yield Step("cluster", CLUSTER, labels=labels, cut=later(share_cut, W, labels))
    facts = {"graph": W, "pieces": pieces, "neighbors": neighbors}
    return Clustering(labels, embedding=embedding, eigenvalues=eigenvalues, **facts)


def refuse_too_few_distinct(rows: Any, k: int) -> None:
    if rows.ndim < 2 or rows.dtype == object or np.unique(rows[:, 0]).size >= k:
        return
    if (distinct := len(np.unique(rows, axis=0))) < k:
        raise too_few_distinct(k, distinct)


def chosen_graph(
    space: Space, k: int, neighbors: int | None, one_sided: float, gamma: float | None
) -> tuple[Any, int | None, float]:
    """The graph that the options ask for, with `neighbors` and `one_sided` as they were used."""
    if gamma is not None:
        if neighbors is not None:
            raise ValueError("neighbors and gamma build different graphs. Give only one of them.")
        return gaussian_graph(space, above("gamma", gamma)), None, one_sided
    usual = min(10, max(2, len(space) // (2 * k)), len(space) - 1)
    neighbors = usual if neighbors is None else whole("neighbors", neighbors, least=1)
    one_sided = between("one_sided", one_sided, 1e-6, 1)
    return neighbor_graph(space, neighbors, one_sided), neighbors, one_sided


def edges(choosers: Ints, chosen: Ints, n: int) -> Any:
    """A symmetric sparse table, in which each choice adds ½ to an edge."""
    ends = choosers.astype(np.int32), chosen.astype(np.int32)  # as SciPy's graph routines need
    choices = sparse.csr_array((np.full(len(chosen), 0.5), ends), shape=(n, n))
    return choices + choices.T


def neighbor_graph(space: Space, neighbors: int, one_sided: float) -> Any:
    n = len(space)
    if neighbors > (most := min(n - 1, MOST_EDGES // n)):
        raise ValueError(f"neighbors is {neighbors}, but with {n:,} rows it can be {most} at most.")
    chosen = np.sort(nearest(space, neighbors)[1])  # the order that a sparse table keeps
    W = edges(np.arange(n).repeat(neighbors), chosen.ravel(), n)
    W.data[W.data < 1] = one_sided
    return W


def gaussian_graph(space: Space, gamma: float) -> Any:
    if len(space) > MOST_PAIRED:
        raise ValueError(
            f"gamma joins all pairs, which is too slow for more than {MOST_PAIRED:,} rows. Leave "
            "it out, to join nearest neighbours only."
        )
    W = gaussian(space.matrix() ** 2, gamma)
    np.fill_diagonal(W, 0)
    return sparse.csr_array(np.where(W > FAINTEST, W, 0))


def shortest_ties(space: Space, piece: Ints, k: int) -> Ints:
    """For each piece outside the k largest, the closest pair of rows that joins it to those."""
    is_large = np.isin(piece, np.argsort(-np.bincount(piece), kind="stable")[:k])
    small, large = np.flatnonzero(~is_large), np.flatnonzero(is_large)
    blocks = [(D.min(axis=1), D.argmin(axis=1)) for _, D in distance_blocks(space, small, large)]
    lengths, ends = map(np.concatenate, zip(*blocks))
    order = np.argsort(lengths, kind="stable")
    shortest = order[np.unique(piece[small[order]], return_index=True)[1]]
    return np.column_stack([small[shortest], large[ends[shortest]]])


def share_cut(W: Any, labels: Ints) -> float:
    pairs = W.tocoo()
    return pairs.data[labels[pairs.row] != labels[pairs.col]].sum() / (pairs.data.sum() or 1)
