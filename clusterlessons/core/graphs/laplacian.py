"""The lowest eigenvectors of a graph's Laplacian, by whichever library solver suits the graph."""

from contextlib import suppress
from copy import copy
from typing import Any

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.csgraph import breadth_first_order, connected_components
from scipy.sparse.linalg import ArpackNoConvergence, LinearOperator, eigsh, splu

from ..arrays import Floats, Ints

SMALL, SHIFT, SAME, RESTARTS = 150, 1e-9, 1e-8, 1000


def lowest_modes(W: Any, masses: Floats, count: int) -> tuple[Floats, Floats]:
    """The `count` least λ with (D − W) u = λ × masses × u, and an n × count table of the u.

    Each connected piece is solved alone, since iterative solvers miss repeated eigenvalues.
    """
    scale, members = masses**-0.5, connected_pieces(W)
    # Scaled by the masses, the Laplacian is this `diagonal` less the sparse table of `links`.
    diagonal = scale * degrees(W) * scale
    links = copy(W)
    links.data = scale.repeat(np.diff(W.indptr)) * W.data * scale[W.indices]
    flat = [(0.0, rows, np.full(len(rows), masses[rows].sum() ** -0.5)) for rows in members]
    waves: list[tuple[float, Ints, Floats]] = []
    room = count - len(members)
    for rows in sorted(members, key=len, reverse=True) if room > 0 else []:
        own = diagonal[rows], links[rows][:, rows] if len(members) > 1 else links
        if len(rows) == 1 or (len(waves) == room > 2 and _solve(*own, 2)[0].max() > waves[-1][0]):
            continue  # not even its first wave is low enough
        values, vectors = _solve(*own, min(room + 1, len(rows)))
        for j in np.argsort(values)[1:]:
            waves.append((max(values[j], 1e-300), rows, vectors[:, j] / np.sqrt(masses[rows])))
        waves = sorted(waves, key=lambda wave: (wave[0], wave[1][0]))[:room]
    modes = (flat + waves)[:count]
    table = np.zeros((len(masses), len(modes)))
    for column, (_, rows, u) in zip(table.T, modes):
        first_clear = np.argmax(np.abs(u) > 1e-3 * np.abs(u).max())
        column[rows] = u * np.sign(u[first_clear])  # either sign is right; be the same everywhere
    return np.array([mode[0] for mode in modes]).round(14), table


def degrees(W: Any) -> Floats:
    """`W.sum(axis=1)`, sooner."""
    totals, linked = np.zeros(W.shape[0]), W.indptr[:-1] < W.indptr[1:]
    totals[linked] = np.add.reduceat(W.data, W.indptr[:-1][linked])
    return totals


def connected_pieces(W: Any) -> list[Ints]:
    """The nodes of each connected piece, in the order of their first nodes."""
    # Every edge goes both ways, so asking for strong connection only saves a transposition.
    count, piece = connected_components(W, connection="strong")
    return sorted((np.flatnonzero(piece == p) for p in range(count)), key=lambda rows: rows[0])


def _solve(diagonal: Floats, links: Any, count: int) -> tuple[Floats, Floats]:
    n = len(diagonal)
    if n <= max(SMALL, 5 * count) or links.nnz + n > n * n / 5:
        return linalg.eigh(np.diag(diagonal) - links.toarray(), subset_by_index=(0, count - 1))
    if _hops_across(links) < 1.2 * n ** (1 / 3):
        # As in many dimensions: Lanczos is quick, and factors would be dense.
        flipped = _diagonal(1 - diagonal) + links
        with suppress(ArpackNoConvergence):  # faint edges can crowd the eigenvalues too closely
            values, vectors = _greatest(lambda u: flipped @ u, n, count, kept=2 * count + 12)
            return 1 - values, vectors
    # The table is symmetric, so we may transpose it wherever that is quicker.
    symmetric = {"diag_pivot_thresh": 0, "options": {"SymmetricMode": True}}
    shifted = (_diagonal(diagonal + SHIFT) - links).T
    factors = splu(shifted, "MMD_AT_PLUS_A", relax=1, panel_size=2, **symmetric)
    values, vectors = _greatest(lambda u: factors.solve(u, "T"), n, count)
    return 1 / values - SHIFT, vectors


def _greatest(times: Any, n: int, count: int, kept: int | None = None) -> tuple[Floats, Floats]:
    """The greatest eigenvalues of the matrix that `times` multiplies by, with their vectors.

    A repeated eigenvalue, as in a lattice, may have further copies that the solver has missed.
    """
    rng = np.random.default_rng(0)

    def solve(times: Any, count: int) -> tuple[Floats, Floats]:
        matrix = LinearOperator((n, n), times, dtype=float)
        start = rng.normal(size=n)
        return eigsh(matrix, count, which="LA", v0=start, ncv=kept, tol=1e-7, maxiter=RESTARTS)

    def without_found(u: Floats) -> Floats:
        return times(u) - vectors @ ((values - values.min() + 1) * (u @ vectors))

    values, vectors = solve(times, count)
    while (np.diff(np.sort(values)) < SAME * np.abs(np.sort(values)[1:])).any():
        (value,), vector = solve(without_found, 1)
        if value - values.min() <= SAME * (1 + abs(value)):
            break
        least = values.argmin()
        values[least], vectors[:, least] = value, vector[:, 0]
    return values, vectors


def _hops_across(links: Any) -> int:
    """The number of edges from the first node to the one farthest from it."""
    order, reached_from = breadth_first_order(links, 0)
    node, hops = order[-1], 0
    while node:
        node, hops = reached_from[node], hops + 1
    return hops


def _diagonal(values: Floats) -> Any:
    """As `sparse.diags_array`, but already in the format that sums need."""
    places = np.arange(len(values) + 1, dtype=np.int32)
    return sparse.csr_array((values, places[:-1], places))
