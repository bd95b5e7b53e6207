"""A mixture of Gaussians, and Bayes' rule in logarithms. Tables are k × n, which is quickest."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Data, Floats
from ..points import as_points

CACHE = 2**17  # numbers
WIDEST = 2048  # points: larger scratch tables are handed back to the system, which is slow
NEGLIGIBLE = -200.0  # exp is very slow where it underflows, and no share may be exactly 0
SLIGHT = 1e-20  # a share this much smaller than another is lost in rounding beside it
FEW_COLUMNS = 6
STRIP = 16  # rows of a triangular matrix, multiplied together without the zeros beside them


def cache_sized(n: int, height: int) -> list[slice]:
    """n points in parts, so that a table with `height` numbers for each stays in the cache."""
    width = min(max(CACHE // height, 64), WIDEST)
    return [slice(first, first + width) for first in range(0, n, width)]


def bayes_rule(log_joint: Floats) -> tuple[Floats, Floats]:
    """From ln(weight × density): the memberships, which overwrite it, and each ln(density).

    Subtracting each point's largest term first keeps a remote point from giving 0 / 0.
    """
    largest = log_joint.max(axis=0)
    log_joint -= largest
    shares = np.exp(np.maximum(log_joint, NEGLIGIBLE, out=log_joint), out=log_joint)
    totals = shares.sum(axis=0)
    shares /= totals
    return shares, largest + np.log(totals)


def scatter(X: Floats, columns: Floats, centers: Floats, shares: Floats) -> Floats:
    """Σ share × (x − centre)(x − centre)ᵀ for each centre. `columns` is a d × n copy of X.

    In many columns most points belong almost wholly to one Gaussian, and the others can skip them.
    """
    if len(columns) > FEW_COLUMNS:
        matter = shares > SLIGHT * shares.max(axis=1, keepdims=True)
        if np.count_nonzero(matter) < matter.size / 2:
            each = zip(matter, centers, shares)
            return np.array([_scatter_of_rows(X, *gaussian) for gaussian in each])
    return _scatter(columns, centers, shares)


def _scatter_of_rows(X: Floats, chosen: Bools, center: Floats, shares: Floats) -> Floats:
    [rows] = chosen.nonzero()
    offsets = X.take(rows, axis=0)
    offsets -= center
    offsets *= np.sqrt(shares.take(rows))[:, None]
    return offsets.T @ offsets


def _scatter(columns: Floats, centers: Floats, shares: Floats) -> Floats:
    total = np.zeros(centers.shape + centers.shape[1:])
    for part in cache_sized(columns.shape[1], 4 * centers.size):
        offsets = columns[:, part] - centers[:, :, None]  # k × d × points
        total += (offsets * shares[:, None, part]) @ offsets.transpose(0, 2, 1)
    return (total + total.transpose(0, 2, 1)) / 2


def _whitened_squares(columns: Floats, origin: Floats, maps: Floats) -> Floats:
    """Mahalanobis distances, squared. A map is a column that shifts, then a lower triangle."""
    (d, n), k = columns.shape, len(maps)
    strips = [maps[:, top : top + STRIP, : top + STRIP + 1] for top in range(0, d, STRIP)]
    parts = cache_sized(n, k * min(d, STRIP) + d)
    squares, width = np.empty((k, n)), min(n, parts[0].stop)
    padded, room = np.empty((1 + d, width)), np.empty((k, min(d, STRIP), width))
    padded[0] = 1  # so that one product both shifts and rescales the points
    for part in parts:
        count, total = squares[0, part].size, squares[:, part]
        np.subtract(columns[:, part], origin[:, None], out=padded[1:, :count])
        for strip in strips:
            _, height, depth = strip.shape
            scores = np.matmul(strip, padded[:depth, :count], out=room[:, :height, :count])
            if strip is strips[0]:
                np.einsum("kan,kan->kn", scores, scores, out=total)
            else:
                total += np.einsum("kan,kan->kn", scores, scores)
    return squares


@dataclass(frozen=True)
class Gaussians:
    """k bells, each with a weight, a centre and a d × d covariance matrix."""

    weights: Floats
    centers: Floats
    covariances: Floats

    def log_density(self, X: Data) -> Floats:
        """The logarithm of the mixture's density at each row of X, which may be new points."""
        return bayes_rule(self.log_joint(self._columns(X)))[1]

    def memberships(self, X: Data) -> Floats:
        """For each row of X, the probability that each Gaussian made it: n × k."""
        return bayes_rule(self.log_joint(self._columns(X)))[0].T

    def log_joint(self, columns: Floats) -> Floats:
        """ln(weight × density) for each Gaussian and each point of a d × n table."""
        from scipy.linalg.lapack import dtrtri  # inverts a triangular matrix; slow to load

        roots = np.linalg.cholesky(self.covariances)
        origin = self.centers[self.weights.argmax()]
        whiten = np.array([dtrtri(root, lower=True)[0] for root in roots])
        shifts = whiten @ (origin - self.centers)[:, :, None]
        squares = _whitened_squares(columns, origin, np.concatenate([shifts, whiten], axis=2))
        log_volumes = np.log(np.sqrt(2 * np.pi) * roots.diagonal(axis1=1, axis2=2)).sum(axis=1)
        squares *= -0.5
        squares += (np.log(self.weights) - log_volumes)[:, None]
        return squares

    def _columns(self, X: Data) -> Floats:
        points, d = as_points(X), self.centers.shape[1]
        if points.shape[1] != d:
            raise ValueError(
                f"Each point must have {d} values, like those that the mixture was fitted to, but "
                f"X is {len(points)} × {points.shape[1]}. Write a single point as [[x, y, ...]]."
            )
        return points.T


def typical_variance(values: Floats) -> float:
    """The variance of one column, with the hundredth at either end pulled in. 0 if constant."""
    ranked, last = np.sort(values), len(values) - 1
    inner = values.clip(ranked[math.ceil(0.01 * last)], ranked[math.floor(0.99 * last)])
    return float(np.var(inner - inner[0]) or np.var(values - values[0]))
