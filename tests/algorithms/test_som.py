import numpy as np
import pytest
from hypothesis import given

import clusterlessons as cl
from clusterlessons.core.prototypes.lattice import topographic_error, trained, u_matrix
from tests.strategies import clouds


@given(clouds())
def test_training_is_kohonens_rule_for_every_unit(X):
    start = np.random.default_rng(0).normal(size=(12, X.shape[1]))
    rates, sigmas = np.linspace(0.5, 0.1, len(X)), np.linspace(2, 0.3, len(X))
    W, places = start.copy(), np.array(list(np.ndindex(3, 4)))
    for x, rate, sigma in zip(X, rates, sigmas):
        away = places - places[np.linalg.norm(W - x, axis=1).argmin()]
        W += rate * np.exp(-np.sum(away**2, axis=1) / (2 * sigma**2))[:, None] * (x - W)
    assert trained(start.reshape(3, 4, -1), X, rates, sigmas).reshape(12, -1) == pytest.approx(W)


@pytest.mark.parametrize("seed", range(5))
def test_a_chain_sorts_itself(seed):
    chain = cl.som(cl.datasets.uniform(200, 1), rows=1, columns=15, seed=seed).weights.ravel()
    assert abs(np.sign(np.diff(chain)).sum()) == 14


def test_moving_the_winner_alone_gives_no_map():
    X = cl.datasets.uniform(500)
    assert cl.som(X).topographic_error < 0.05
    assert cl.som(X, sigma=0.01).topographic_error > 0.7


def test_the_u_matrix_and_topographic_error_by_hand():
    weights = np.array([[0.0, 1, 5], [2, 2, 5]])[..., None]
    assert u_matrix(weights) == pytest.approx(np.array([[1.5, 2, 2], [1, 4 / 3, 1.5]]))
    folded = np.array([[0.0, 9, 1]])[..., None]
    assert topographic_error(folded, np.array([[0.4], [8.0]])) == 0.5


def test_the_result_is_consistent_and_can_be_trained_further():
    X = cl.datasets.blobs(90)[0]
    found = cl.som(X, rows=3, columns=5)
    own = np.linalg.norm(X - found.weights[tuple(found.places.T)], axis=1)
    assert own == pytest.approx(np.linalg.norm(X - found.weights[:, :, None], axis=3).min((0, 1)))
    assert (found.hits.sum(), len(found.sizes)) == (90, np.count_nonzero(found.hits))
    again = cl.som(X, rows=3, columns=5, init=found.weights, updates=0)
    assert np.array_equal(again.labels, found.labels)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 5, "rows": 2, "columns": 2}, "larger map"),
        ({"rows": 1000, "columns": 1000}, "too much work"),
        ({"init": [[0, 0]]}, "a row for each"),
        ({"rate": 2}, "rate"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        cl.som(cl.datasets.uniform(50), **options)


def test_training_in_bands_changes_nothing(monkeypatch):
    X = cl.datasets.blobs(90)[0]
    whole = cl.som(X, rows=3, columns=5)
    monkeypatch.setattr("clusterlessons.core.prototypes.lattice.WORK", 200)
    assert np.array_equal(cl.som(X, rows=3, columns=5).weights, whole.weights)
