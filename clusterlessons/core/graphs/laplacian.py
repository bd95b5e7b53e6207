"""The lowest eigenvectors of a graph's Laplacian, by whichever library solver suits the graph."""

from typing import Any

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.csgraph import breadth_first_order, connected_components
from scipy.sparse.linalg import LinearOperator, eigsh, splu

from ..arrays import Floats, Ints

SMALL, SHIFT, SAME = 150, 1e-9, 1e-8


def lowest_modes(W: Any, masses: Floats, count: int) -> tuple[Floats, Floats]:
    """The `count` least λ with (D − W) u = λ × masses × u, and an n × count table of the u.

    Each connected piece is solved alone, since iterative solvers miss repeated eigenvalues.
    """
    L, scale = sparse.csr_array(_diagonal(W.sum(axis=1)) - W), masses**-0.5
    L.data = scale.repeat(np.diff(L.indptr)) * L.data * scale[L.indices]
    pieces, piece = connected_components(W, directed=False)
    members = [np.flatnonzero(piece == p) for p in range(pieces)]
    flat = [(0.0, rows, np.full(len(rows), masses[rows].sum() ** -0.5)) for rows in members]
    waves: list[tuple[float, Ints, Floats]] = []
    room = count - pieces
    for rows in sorted(members, key=len, reverse=True) if room > 0 else []:
        own = L[rows][:, rows] if pieces > 1 else L
        if len(rows) == 1 or (len(waves) == room > 2 and _solve(own, 2)[0].max() > waves[-1][0]):
            continue  # not even its first wave is low enough
        values, vectors = _solve(own, min(room + 1, len(rows)))
        for j in np.argsort(values)[1:]:
            waves.append((max(values[j], 1e-300), rows, vectors[:, j] / np.sqrt(masses[rows])))
        waves = sorted(waves, key=lambda wave: (wave[0], wave[1][0]))[:room]
    modes = (flat + waves)[:count]
    table = np.zeros((len(masses), len(modes)))
    for column, (_, rows, u) in zip(table.T, modes):
        first_clear = np.argmax(np.abs(u) > 1e-3 * np.abs(u).max())
        column[rows] = u * np.sign(u[first_clear])  # either sign is right; be the same everywhere
    return np.array([mode[0] for mode in modes]).round(14), table


def _solve(L: Any, count: int) -> tuple[Floats, Floats]:
    n = L.shape[0]
    if n <= max(SMALL, 5 * count) or L.nnz > n * n / 5:
        return linalg.eigh(L.toarray(), subset_by_index=(0, count - 1))
    if _hops_across(L) < 1.2 * n ** (1 / 3):
        # As in many dimensions: Lanczos is quick, and factors would be dense.
        flipped = _diagonal(np.ones(n)) - L
        values, vectors = _greatest(lambda u: flipped @ u, n, count, kept=2 * count + 12)
        return 1 - values, vectors
    # L is symmetric, so we may transpose it wherever that is quicker.
    symmetric = {"diag_pivot_thresh": 0, "options": {"SymmetricMode": True}}
    shifted = (L + _diagonal(np.full(n, SHIFT))).T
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
        return eigsh(matrix, count, which="LA", v0=rng.normal(size=n), ncv=kept, tol=1e-7)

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


def _hops_across(L: Any) -> int:
    """The number of edges from the first node to the one farthest from it."""
    order, reached_from = breadth_first_order(L, 0)
    node, hops = order[-1], 0
    while node:
        node, hops = reached_from[node], hops + 1
    return hops


def _diagonal(values: Floats) -> Any:
    """As `sparse.diags_array`, but already in the format that sums need."""
    places = np.arange(len(values) + 1, dtype=np.int32)
    return sparse.csr_array((values, places[:-1], places))
