"""The M step for Gaussians, under each of four rules for their shapes."""

from functools import cached_property
from typing import Literal

import numpy as np

from ...core.arrays import Floats
from ...core.prototypes.centers import squared_distances
from ...core.prototypes.gaussians import Gaussians, scatter, typical_variance
from .em import Family

Shape = Literal["full", "tied", "diag", "spherical"]
FLOOR = 1e-8  # this share of a column's variance is added to every Gaussian's, so none is zero


class GaussianFamily(Family):
    def __init__(self, X: Floats, shape: Shape) -> None:
        self.X, self.shape, self.columns = X, shape, np.ascontiguousarray(X.T)
        self.origin = np.median(X[:: 1 + len(X) // 100], axis=0)
        self.offsets = X - self.origin  # averaging these stays accurate for timestamps
        variances = np.array([typical_variance(column) for column in self.columns])
        self.floor = FLOOR * np.where(variances > 0, variances, variances.max() or 1)

    def log_joint(self, mixture: Gaussians) -> Floats:
        return mixture.log_joint(self.columns)

    def maximize(self, shares: Floats) -> Gaussians:
        """Each Gaussian takes the weighted count, mean and covariance of the points."""
        totals = shares.sum(axis=1)
        centers = self.origin + shares @ self.offsets / totals[:, None]
        covariances = scatter(self.X, self.columns, centers, shares) / totals[:, None, None]
        weights = totals / totals.sum()
        return Gaussians(weights, centers, self.shaped(covariances, weights))

    def shaped(self, covariances: Floats, weights: Floats) -> Floats:
        """The likeliest covariances that the shape allows, given the unrestricted ones."""
        identity = np.eye(len(self.floor))
        # The second factor outweighs rounding errors, which a remote outlier makes large.
        covariances = (covariances + identity * self.floor) * (1 + 1e-12 * identity)
        if self.shape == "tied":
            return np.array([np.tensordot(weights, covariances, 1)] * len(weights))
        if self.shape == "diag":
            return covariances * identity
        if self.shape == "spherical":
            return covariances.diagonal(axis1=1, axis2=2).mean(axis=1)[:, None, None] * identity
        return covariances

    def around(self, centers: Floats) -> Gaussians:
        """Equal, upright Gaussians, as wide as the points lie from their nearest centres."""
        k, nearest = len(centers), squared_distances(centers, self.X).argmin(axis=0)
        covariance = np.diag(np.mean((self.X - centers[nearest]) ** 2, axis=0))
        weights = np.full(k, 1 / k)
        return Gaussians(weights, centers, self.shaped(np.array([covariance] * k), weights))

    def parameters(self, k: int) -> int:
        """How many numbers are free to be fitted: weights, centres and covariances."""
        d = len(self.floor)
        matrix = d * (d + 1) // 2
        shapes = {"full": k * matrix, "tied": matrix, "diag": k * d, "spherical": k}
        return (k - 1) + k * d + shapes[self.shape]

    def collapsed(self, mixture: Gaussians) -> int:
        """How many Gaussians are flat in more directions than the data as a whole are."""
        return int(np.sum(self._flat_directions(mixture) > self._flat_in_data))

    @cached_property
    def _flat_in_data(self) -> Floats:
        return self._flat_directions(self.maximize(np.ones((1, len(self.X)))))

    def _flat_directions(self, mixture: Gaussians) -> Floats:
        floor = self.shaped(np.zeros_like(mixture.covariances[:1]), np.ones(1))[0].diagonal()
        in_floors = mixture.covariances / np.outer(np.sqrt(floor), np.sqrt(floor))
        return np.sum(np.linalg.eigvalsh(in_floors) < 1.001, axis=1)
