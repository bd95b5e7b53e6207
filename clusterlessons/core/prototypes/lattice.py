"""A self-organising map's lattice. Weights are rows × columns × d; units are counted row by row."""

import numpy as np

from ..arrays import Floats, Ints, aligned_zeros
from ..compiled import kernel
from ..waiting import WORK, bands
from .centers import squared_distances

AT_A_TIME = 50_000  # distances, which then stay in the cache


def trained(weights: Floats, inputs: Floats, rates: Floats, sigmas: Floats) -> Floats:
    """The weights after Kohonen's update for each input in turn."""
    rows, columns, d = weights.shape
    units, bell = rows * columns, np.empty(max(rows, columns))
    table = aligned_zeros(d + 2, units)  # long rows, a place for each unit, suit the processor
    W, squares, pull = table[:d], table[d], table[d + 1]
    W[:, :units] = weights.reshape(units, d).T
    for band in bands(len(inputs), W.size, WORK):
        squares[:] = _squares(W, inputs[band.start])
        _train(W, rows, columns, inputs[band], rates[band], sigmas[band], squares, pull, bell)
    return W[:, :units].T.copy().reshape(weights.shape)


def nearest_place(weights: Floats, point: Floats) -> tuple[int, int]:
    """The row and column of the unit that would win this point."""
    W = weights.reshape(-1, len(point)).T.copy()
    return divmod(int(_squares(W, point).argmin()), weights.shape[1])


def _squares(W: Floats, point: Floats) -> Floats:
    return np.asarray(np.sum((W - point[:, None]) ** 2, axis=0))


@kernel
def _train(
    W: Floats,
    rows: int,
    columns: int,
    inputs: Floats,
    rates: Floats,
    sigmas: Floats,
    squares: Floats,
    pull: Floats,
    bell: Floats,
) -> None:
    """`squares` holds each unit's squared distance to the input that is shown next."""
    for t in range(len(inputs)):
        winner, least = 0, np.inf
        for j in range(rows * columns):
            if squares[j] < least:
                winner, least = j, squares[j]
            squares[j] = 0.0
        # A Gaussian on a lattice is a bell down the rows times a bell along the columns.
        for away in range(len(bell)):
            widths = away / sigmas[t]
            bell[away] = np.exp(-0.5 * widths * widths) if widths < 20 else 0.0
        row, column = winner // columns, winner % columns
        for r in range(rows):
            for c in range(columns):
                pull[r * columns + c] = rates[t] * bell[abs(r - row)] * bell[abs(c - column)]
        # Measuring the next input as each weight moves saves a second trip through them all.
        for a in range(len(W)):
            x, following = inputs[t, a], inputs[min(t + 1, len(inputs) - 1), a]
            for j in range(len(squares)):
                W[a, j] = moved = W[a, j] + pull[j] * (x - W[a, j])
                squares[j] += (following - moved) * (following - moved)


def two_nearest(weights: Floats, X: Floats) -> Ints:
    """Two rows: each point's nearest unit, and its second nearest."""
    W, units = weights.reshape(-1, X.shape[1]), np.empty((2, len(X)), dtype=np.intp)
    for band in bands(len(X), len(W), AT_A_TIME):
        squares = squared_distances(X[band], W)
        units[0, band] = nearest = squares.argmin(axis=1)
        squares[np.arange(len(squares)), nearest] = np.inf
        units[1, band] = squares.argmin(axis=1)
    return units


def u_matrix(weights: Floats) -> Floats:
    """Each unit's mean distance, in the data's space, to the units above, below and beside it."""
    totals, counts = np.zeros((2, *weights.shape[:2]))
    for axis, sides in enumerate([(np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])]):
        lengths = np.linalg.norm(np.diff(weights, axis=axis), axis=2)
        for side in sides:
            totals[side] += lengths
            counts[side] += 1
    return totals / np.maximum(counts, 1)


def quantization_error(weights: Floats, X: Floats) -> float:
    """The mean distance from a point to its nearest unit."""
    nearest = weights.reshape(-1, X.shape[1])[two_nearest(weights, X)[0]]
    return float(np.linalg.norm(X - nearest, axis=1).mean())


def topographic_error(weights: Floats, X: Floats) -> float:
    """The share of points whose two nearest units do not touch, even at a corner."""
    places = np.array(np.divmod(two_nearest(weights, X), weights.shape[1]))
    return float(np.mean(np.abs(places[:, 0] - places[:, 1]).max(axis=0) > 1))
