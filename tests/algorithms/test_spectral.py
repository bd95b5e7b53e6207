import numpy as np
import pytest
from hypothesis import given
from scipy.linalg import eigh
from sklearn.cluster import SpectralClustering

import clusterlessons as cl
from tests.strategies import clouds

TURN = np.linspace(0, 2 * np.pi, 400, endpoint=False)
GRAPHS = {
    "thin": cl.datasets.uniform(400, 2),
    "bushy": cl.datasets.uniform(400, 12),
    "in pieces": cl.datasets.rings(400)[0],
    "with repeated eigenvalues": np.c_[np.cos(TURN), np.sin(TURN)],
}


@pytest.mark.parametrize("laplacian", ["random-walk", "unnormalized"])
@pytest.mark.parametrize("kind", GRAPHS)
def test_every_solver_agrees_with_a_dense_one(kind, laplacian):
    found = cl.spectral(GRAPHS[kind], 4, laplacian=laplacian)
    W = found.graph.toarray()
    D, U = np.diag(W.sum(axis=1)), found.embedding
    mass = D if laplacian == "random-walk" else np.eye(len(W))
    assert found.eigenvalues == pytest.approx(eigh(D - W, mass)[0][:5], abs=1e-8)
    assert pytest.approx(mass @ U * found.eigenvalues[:4], abs=1e-6) == (D - W) @ U


def test_the_symmetric_embedding_is_ng_jordan_and_weisss():
    found = cl.spectral(cl.datasets.uniform(60), 3, gamma=20, laplacian="symmetric")
    W = found.graph.toarray()
    U = eigh(W / np.sqrt(np.outer(W.sum(0), W.sum(0))))[1][:, :-4:-1]
    assert np.abs(found.embedding) == pytest.approx(np.abs(U) / np.linalg.norm(U, axis=1)[:, None])


def test_it_agrees_with_scikit_learn_on_the_same_graph():
    found = cl.spectral(cl.datasets.blobs(300, spread=1.6)[0], 3)
    peer = SpectralClustering(3, affinity="precomputed", random_state=0)
    assert found.pieces == 1
    assert cl.adjusted_rand(peer.fit_predict(found.graph.toarray()), found) == 1


@given(clouds(least=10))
def test_there_is_a_zero_eigenvalue_for_each_piece(X):
    found = cl.spectral(X, 4, neighbors=2)
    assert np.sum(found.eigenvalues < 1e-12) == min(found.pieces, 4)
    assert len(found.sizes) == 4


def test_rings_are_separated_until_the_bandwidth_is_too_wide():
    X, truth = cl.datasets.rings(300)
    for options in ({}, {"gamma": 20}):
        assert cl.adjusted_rand(truth, cl.spectral(X, 2, **options)) == 1
    assert cl.adjusted_rand(truth, cl.spectral(X, 2, gamma=0.1)) < 0.1


def test_a_spare_piece_or_a_lone_point_joins_the_nearest_large_piece():
    X, truth = cl.datasets.blobs([15, 50, 50], centers=[(40, 0), (0, 0), (25, 0)])
    assert cl.adjusted_rand(truth == 1, cl.spectral(X, 2)) == 1
    assert cl.adjusted_rand(truth[14:] == 1, cl.spectral(X[14:], 2, gamma=1)) == 1


def test_bad_input_is_named():
    X = cl.datasets.uniform(10)
    with pytest.raises(ValueError, match="only one"):
        cl.spectral(X, 2, neighbors=3, gamma=1)
    with pytest.raises(ValueError, match="9 at most"):
        cl.spectral(X, 2, neighbors=10)
    with pytest.raises(ValueError, match="2 distinct"):
        cl.spectral(X[[0, 1, 0, 1]], 3)


@pytest.mark.parametrize("seed", range(3))
def test_the_lowest_eigenvalues_are_found_in_whichever_piece_has_them(seed):
    rng = np.random.default_rng(seed)
    ball, string = rng.normal(size=(260, 9)), np.outer(np.arange(40), np.ones(9)) + 100
    found = cl.spectral(np.vstack([ball, rng.normal(-100, 1, (170, 9)), string, string + 500]), 9)
    W = found.graph.toarray()
    D = np.diag(W.sum(axis=1))
    assert found.pieces == 4
    assert found.eigenvalues == pytest.approx(eigh(D - W, D)[0][:10], abs=1e-8)


@pytest.mark.parametrize("d", [8, 9])
def test_every_copy_of_a_repeated_eigenvalue_is_found(d):
    corners = (np.arange(2**d)[:, None] >> np.arange(d)) % 2
    found = cl.spectral(corners, 8, neighbors=d)
    assert found.eigenvalues == pytest.approx([0, *[2 / d] * 8], abs=1e-8)


def test_faint_edges_that_defeat_lanczos_still_give_the_lowest_eigenvalues():
    X = np.random.default_rng(21).normal(size=(420, 3))
    found = cl.spectral(X, 2, gamma=20, laplacian="unnormalized")
    W = found.graph.toarray()
    expected = eigh(np.diag(W.sum(axis=1)) - W, eigvals_only=True)[:3]
    assert found.eigenvalues == pytest.approx(expected, rel=0, abs=1e-12)
