"""Shortcuts that open only on wide, long tables give the answers that plain measuring gives."""

import inspect

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics import silhouette_samples

import clusterlessons as cl
from clusterlessons.core.metrics import goodall, minkowski
from clusterlessons.core.prototypes import estimates, gaussians
from clusterlessons.core.search import listed, neighbors
from clusterlessons.evaluation.comparison.contest import FOR_CATEGORIES

pytestmark = pytest.mark.filterwarnings("error")

N, D = 520, 20
rng = np.random.default_rng(0)
TRUTH = np.arange(N) % 3
POINTS = 3 * rng.normal(size=(3, D))[TRUTH] + rng.normal(size=(N, D))

ODD = {
    "repeats and a constant column": np.c_[POINTS[rng.integers(60, size=N)], np.full(N, 0.1)],
    "a far outlier": np.r_[POINTS, 1e9 * POINTS[:1]],
    "a huge offset": POINTS + 1e9,
    "a tiny scale": POINTS * 1e-90,
    "single precision, by columns": np.asfortranarray(POINTS, np.float32),
}
THRESHOLDS = [
    (estimates, "FEWEST_COLUMNS"),
    (gaussians, "FEW_COLUMNS"),
    (goodall, "FEW_ROWS"),
    (listed, "FEW_COLUMNS"),
    (minkowski, "LITTLE"),
    (neighbors, "FEW_COLUMNS"),
]
TOO_WIDE_FOR = {"dbclasd", "sting", "wavecluster"}


@pytest.mark.parametrize("name", sorted(set(cl.catalog) - TOO_WIDE_FOR))
def test_the_shortcuts_change_no_label(name, monkeypatch):
    method, quick = cl.catalog[name], {"k": 3, "restarts": 2, "max_dims": 2}
    options = {key: quick[key] for key in quick if key in inspect.signature(method).parameters}
    tables = {"categories": POINTS // 4} if name in FOR_CATEGORIES else ODD
    found = {kind: method(X, **options).labels for kind, X in tables.items()}
    for module, threshold in THRESHOLDS:
        monkeypatch.setattr(module, threshold, np.inf)
    for kind, X in tables.items():
        assert np.array_equal(method(X, **options).labels, found[kind]), kind


@pytest.mark.parametrize("kind", ODD)
@pytest.mark.parametrize("k", [1, 50])
def test_k_means_leaves_each_point_with_its_nearest_centre(kind, k):
    found = cl.kmeans(ODD[kind], k, restarts=2)
    assert np.array_equal(found.labels, cdist(ODD[kind], found.centers).argmin(axis=1))


@pytest.mark.parametrize("kind", ODD)
@pytest.mark.parametrize(
    ("metric", "scipys"), [("euclidean",) * 2, ("chebyshev",) * 2, ("manhattan", "cityblock")]
)
def test_distances_and_silhouettes(kind, metric, scipys):
    X = np.tile(ODD[kind], (2, 1))
    labels, table = np.resize(TRUTH, len(X)), cdist(X, X, scipys)
    np.testing.assert_allclose(cl.distances(X, metric=metric), table, rtol=1e-12)
    expected = silhouette_samples(table, labels, metric="precomputed").mean()
    assert np.mean(cl.silhouette(X, labels, metric=metric)) == pytest.approx(expected)
