import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal
from sklearn.mixture import GaussianMixture

import clusterlessons as cl
from tests.strategies import clouds

SHAPES = ["full", "tied", "diag", "spherical"]
IRIS = cl.datasets.iris().drop(columns="species").to_numpy()


@pytest.mark.filterwarnings("ignore:Best performing")
@pytest.mark.parametrize("shape", SHAPES)
def test_it_matches_scikit_learn_round_for_round(shape):
    options = {"covariance": shape, "init": IRIS[[0, 60, 120]], "tol": 0}
    start, found = (cl.gmm(IRIS, 3, max_iter=rounds, **options) for rounds in (0, 5))
    full = np.linalg.inv(start.covariances)
    diagonals = full.diagonal(axis1=1, axis2=2)
    precisions = dict(zip(SHAPES, [full, full[0], diagonals, diagonals[:, 0]]))[shape]
    peer = GaussianMixture(3, covariance_type=shape, max_iter=5, tol=0, reg_covar=0)
    peer.set_params(weights_init=start.weights, means_init=start.centers)
    peer.set_params(precisions_init=precisions).fit(IRIS)
    assert found.memberships == pytest.approx(peer.predict_proba(IRIS), abs=1e-4)
    assert found.bic == pytest.approx(peer.bic(IRIS), abs=1e-3)


@given(clouds(least=20), st.sampled_from(SHAPES))
def test_the_likelihood_never_falls(X, shape):
    run = cl.gmm.run(X, 2, covariance=shape, init="random", restarts=1, max_iter=15)
    climb = [step.log_likelihood for step in run.steps[1:]]
    assert np.diff(climb).min(initial=0) > -1e-4
    assert run.result.memberships.sum(axis=1) == pytest.approx(1)


def test_the_density_of_new_points_is_the_weighted_sum_of_the_bells():
    found, new = cl.gmm(IRIS, 3), IRIS[:20] + 0.1
    bells = zip(found.weights, found.centers, found.covariances)
    density = sum(w * multivariate_normal(c, S).pdf(new) for w, c, S in bells)
    assert found.mixture.log_density(new) == pytest.approx(np.log(density))
    assert found.mixture.memberships(1e6 * new).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(4))
def test_it_finds_the_stripes_that_k_means_cuts_across(seed):
    X, truth = cl.datasets.stripes(seed=seed)
    assert (
        cl.adjusted_rand(truth, cl.gmm(X, 3))
        > 0.95
        > 0.5
        > cl.adjusted_rand(truth, cl.kmeans(X, 3))
    )


def test_a_collapsed_attempt_loses_despite_its_likelihood():
    X = np.r_[cl.datasets.blobs(30, k=2)[0], [[9, 9]]]
    run = cl.gmm.run(X, 2, init="random", restarts=30)
    spike = cl.gmm(X, 2, init=[[0, 0], [9, 9]])
    assert (spike.collapsed, run.result.collapsed) == (1, 0)
    assert (
        max(s.log_likelihood for s in run.steps if s.kind == "stop") > run.result.log_likelihood + 1
    )


def test_a_repeated_or_constant_column_is_no_collapse():
    found = cl.gmm(np.c_[IRIS, IRIS[:, 0], np.ones(150)], 2)
    assert (found.collapsed, sorted(found.sizes)) == (0, [50, 100])


@pytest.mark.parametrize(
    ("options", "message"),
    [({"covariance": "round"}, "spherical"), ({"init": [[1, 2]]}, "k = 3"), ({"tol": -1}, "tol")],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        cl.gmm(IRIS, 3, **options)


@pytest.mark.parametrize("apart", [0.3, 4])
def test_skipping_slight_shares_in_many_columns_changes_no_covariance(apart):
    rng = np.random.default_rng(0)
    centers = apart * rng.normal(size=(4, 12))
    X = centers.repeat(100, axis=0) + rng.normal(size=(400, 12))
    start, found = (cl.gmm(X, 4, init=centers, max_iter=rounds) for rounds in (0, 1))
    right = [np.cov(X.T, aweights=shares, bias=True) for shares in start.memberships.T]
    assert found.covariances == pytest.approx(np.array(right), abs=1e-6)
