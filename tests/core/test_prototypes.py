"""The shortcuts under k-means and its relatives, against the long way round."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import mode, multivariate_normal

from clusterlessons.algorithms.partitioning.kmeans import Means
from clusterlessons.algorithms.partitioning.starts import starts
from clusterlessons.core.prototypes.centers import NearestCenters, lowest, squared_distances
from clusterlessons.core.prototypes.draws import draw_in_proportion
from clusterlessons.core.prototypes.estimates import Estimates
from clusterlessons.core.prototypes.gaussians import Gaussians
from clusterlessons.core.prototypes.records import Codes

PLAIN = np.random.default_rng(0).normal(size=(900, 13))
AWKWARD = {
    "plain": PLAIN,
    "ties": PLAIN.round(),
    "repeats": PLAIN[np.arange(900) % 20],
    "timestamps": PLAIN + 1.7e9,
    "tiny": PLAIN * 1e-90,
    "far apart": PLAIN + 1e9 * (np.arange(900) % 3)[:, None],
}


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("draws", [1, 3, 30])
def test_the_best_candidate_lowers_the_costs_and_zero_is_exact(name, draws):
    X = AWKWARD[name]
    exact = cdist(X[1 : 1 + 2 * draws], X, "sqeuclidean").reshape(2, draws, -1)
    costs = np.array([np.full(len(X), np.inf), cdist(X[:1], X, "sqeuclidean")[0]])
    costs_with = np.minimum(exact, costs[:, None])
    best, totals = Estimates(X).add_best(X[1 : 1 + 2 * draws].reshape(2, draws, -1), costs)
    np.testing.assert_allclose(costs, costs_with[[0, 1], best], rtol=1e-9)
    np.testing.assert_allclose([totals, costs.sum(axis=1)], [costs_with.sum(2).min(1)] * 2, 1e-9)


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("k", [1, 7, 70])
def test_estimates_never_change_which_centre_is_nearest(name, k):
    X, before = AWKWARD[name], -1
    search = NearestCenters(X, Estimates(X))
    for centers in [X[:k], X[1 : k + 1], X[1 : k + 1] * (1 + 1e-12), X[:k]]:
        nearest = squared_distances(centers, X).argmin(axis=0)
        assert search.move_to(centers) == np.sum(nearest != before)
        assert np.array_equal(search.labels, before := nearest)


@pytest.mark.parametrize("d", [2, 13])
def test_starts_drawn_together_are_those_drawn_one_by_one(d):
    rules, rng = Means(PLAIN[:, :d].copy()), np.random.default_rng(1)
    together = starts(rules, 5, "k-means++", 45, np.random.default_rng(1))
    singly = [next(starts(rules, 5, "k-means++", 1, rng)) for _ in range(45)]
    for (centers, steps), (expected, told) in zip(together, singly, strict=True):
        assert np.array_equal(centers, expected)
        assert [step.note for step in steps] == [step.note for step in told]


def test_a_point_that_costs_nothing_is_never_drawn():
    weights, chances = np.array([[0, 1, 0, 3, 0.0]]), np.array([[0, 0.2, 0.25, 1 - 2**-53]])
    assert draw_in_proportion(weights, chances).tolist() == [[1, 1, 3, 3]]


@pytest.mark.parametrize("k", [1, 5, 255, 256])
def test_lowest_is_argmin(k):
    table = np.random.default_rng(k).integers(k, size=(k, 200)).astype(float)
    assert np.array_equal(lowest(table), table.argmin(axis=0))


@pytest.mark.parametrize(("values", "d"), [(3, 4), (300, 300)])
def test_codes_past_what_a_byte_holds(values, d):
    X, labels = np.random.default_rng(d).integers(values, size=(50, d)), np.arange(50) % 3
    codes = Codes(X.astype(float))
    assert np.array_equal(codes.mismatches(X[:4], slice(None)), (X[:4, None] != X).sum(axis=2))
    modes = codes.modes(labels, 4)
    assert np.array_equal(modes[:3], [mode(X[labels == j]).mode for j in range(3)])
    assert np.isnan(modes[3]).all()


@pytest.mark.parametrize("d", [1, 16, 17, 40])
def test_gaussians_have_scipys_densities_in_any_number_of_strips(d):
    rng = np.random.default_rng(d)
    X, roots = rng.normal(size=(2500, d)), rng.normal(size=(3, d, 2 * d))
    mixture = Gaussians(np.array([0.2, 0.5, 0.3]), X[:3], roots @ roots.transpose(0, 2, 1))
    each = zip(mixture.weights, mixture.centers, mixture.covariances)
    wanted = [np.log(weight) + multivariate_normal(*bell).logpdf(X) for weight, *bell in each]
    np.testing.assert_allclose(mixture.log_joint(X.T), wanted, rtol=1e-9)
