"""The arithmetic of BIRCH's clustering features.

A feature is a row: N, the scatter (the sum of squared distances to the centroid), then the
centroid. It says what (N, LS, SS) says, but a radius is no longer the difference of two huge
numbers, so it stays accurate far from the origin (Lang and Schubert, 2020).
"""

import numpy as np

from ..arrays import Floats
from ..compiled import kernel

SIZE, SCATTER, CENTROID = 0, 1, slice(2, None)


def one_each(points: Floats) -> Floats:
    """A feature for each point on its own."""
    return np.column_stack([np.ones(len(points)), np.zeros(len(points)), points])


def triples(features: Floats) -> tuple[Floats, Floats, Floats]:
    """The features as N, LS and SS."""
    N, centroids = features[:, SIZE], features[:, CENTROID]
    return N, N[:, None] * centroids, features[:, SCATTER] + N * np.sum(centroids**2, axis=1)


@kernel
def closest(features: Floats, new: Floats) -> int:
    """The first of the features whose centroid is nearest to the new one's."""
    best, least = 0, np.inf
    for i in range(len(features)):
        squared = 0.0
        for a in range(2, len(new)):
            squared += (features[i, a] - new[a]) ** 2
        if squared < least:
            best, least = i, squared
    return best


@kernel
def absorb(features: Floats, i: int, new: Floats, threshold: float) -> float:
    """The radius of features[i] and `new` together. They are added if it is within `threshold`."""
    size, squared = features[i, SIZE] + new[SIZE], 0.0
    for a in range(2, len(new)):
        squared += (features[i, a] - new[a]) ** 2
    scatter = features[i, SCATTER] + new[SCATTER] + squared * features[i, SIZE] * new[SIZE] / size
    radius = np.sqrt(scatter / size)
    if radius <= threshold:
        features[i, SIZE], features[i, SCATTER] = size, scatter
        for a in range(2, len(new)):
            features[i, a] += (new[a] - features[i, a]) * new[SIZE] / size
    return radius


def total(features: Floats) -> Floats:
    """The sum of some features."""
    together = features[:1].copy()
    _absorb_all(together, 0, features[1:])
    return together[0]


@kernel
def _absorb_all(features: Floats, i: int, others: Floats) -> None:
    for j in range(len(others)):
        absorb(features, i, others[j], np.inf)


def radii_if_joined(features: Floats, gaps: Floats) -> Floats:
    """The radius of each pair of features together, given the distances between their centroids."""
    size, scatter = features[:, SIZE], features[:, SCATTER]
    sizes = np.add.outer(size, size)
    return np.sqrt(
        (np.add.outer(scatter, scatter) + gaps**2 * np.outer(size, size) / sizes) / sizes
    )
