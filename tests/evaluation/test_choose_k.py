from itertools import combinations

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

import clusterlessons as cl
from clusterlessons.evaluation.rules.prediction import strength

RULES = ["elbow", "silhouette", "gap", "bic", "prediction"]
X, TRUTH = cl.datasets.blobs(120, spread=0.6)


@pytest.mark.parametrize("by", RULES)
def test_three_groups_in_any_units_even_at_the_end_of_the_range(by):
    run = cl.choose_k.run(X * 1e-3 + 1e6, by, k_max=3)
    assert repr(run.result).startswith("k = 3. ")
    assert all(step.note.endswith(".") for step in run.steps)


@pytest.mark.parametrize("by, k", list(zip(RULES, [None, None, 1, 1, 1])))
def test_one_round_group_is_not_split(by, k):
    assert cl.choose_k(cl.datasets.blobs(200, 1)[0], by, k_max=4).k == k


@pytest.mark.parametrize("by", ["silhouette", "bic", "prediction"])
def test_the_last_k_tried_is_no_answer(by):
    found = cl.choose_k(X, by, k_max=2)
    assert found.k is None and "Raise k_max" in found.reason


@pytest.mark.parametrize("by", RULES)
def test_copies_of_a_few_points(by):
    assert cl.choose_k(np.repeat([[0, 0], [5, 0], [0, 6]], 20, axis=0), by).k == 3
    assert cl.choose_k(np.ones((9, 2)), by).k in (1, None)


def test_the_rule_of_thumb():
    assert cl.choose_k(np.zeros(10_000), "thumb").k == 71


def test_bic_against_the_densities():
    found = cl.choose_k(X, "bic", k_max=4)
    means = np.array([X[j == TRUTH].mean(axis=0) for j in TRUTH])
    log_likelihood = norm.logpdf(X, means, (X - means).std()).sum() + 120 * np.log(1 / 3)
    assert found.scores[3] == pytest.approx(-2 * log_likelihood + 9 * np.log(120))
    odds = np.exp((found.scores[3] - found.scores[4]) / 2)
    assert found.posterior[4] / found.posterior[3] == pytest.approx(odds)
    assert found.posterior.sum() == pytest.approx(1)


def test_gap_against_scikit_learn():
    turned, rng = PCA().fit_transform(X), np.random.default_rng(0)
    sets = [turned, *rng.uniform(turned.min(axis=0), turned.max(axis=0), (20, *X.shape))]
    own, *null = np.log([KMeans(3, n_init=3, random_state=0).fit(U).inertia_ for U in sets])
    row = cl.choose_k(X, "gap", k_max=2, repeats=20).table.loc[3]
    assert row.gap == pytest.approx(np.mean(null) - own, abs=0.06)
    assert row.error == pytest.approx(np.std(null), rel=0.5)


def test_a_slanting_streak_is_one_cluster_to_the_gap():
    assert cl.choose_k(cl.datasets.stripes(200, 1)[0], "gap", k_max=4).k == 1


def test_the_gap_gets_past_a_stall_at_one_cluster():
    grid, _ = cl.datasets.blobs(180, centers=8 * np.argwhere(np.ones((3, 3))))
    found = cl.choose_k(grid, "gap")
    assert found.k == 9 and "stalled" in found.reason


def test_the_gap_takes_the_first_peak_and_not_the_highest():
    pairs, _ = cl.datasets.blobs(120, centers=[0, 2, 40, 42], spread=0.1)
    found = cl.choose_k(pairs, "gap", k_max=5)
    assert found.k == 2 and "much wider at k = 4" in found.reason


def test_an_outlier_is_not_a_predictable_cluster():
    assert strength(np.array([0, 0, 0, 1]), np.array([0, 0, 0, 1])) == 0


def test_strength_pair_by_pair():
    labels, foretold = np.random.default_rng(0).integers(3, size=(2, 40))
    shares = [
        np.mean([a == b for a, b in combinations(foretold[labels == j], 2)]) for j in range(3)
    ]
    assert strength(labels, foretold) == pytest.approx(min(shares))


@pytest.mark.parametrize("by", ["elbow", "silhouette", "prediction"])
def test_another_method_on_a_table_of_distances(by):
    D = cl.distances(X, "manhattan")
    assert cl.choose_k(D, by, method=cl.pam, metric="precomputed", k_max=5).k == 3


@pytest.mark.parametrize("by", ["elbow", "silhouette"])
def test_categories(by):
    slips = np.random.default_rng(0).random((120, 8)) < 0.05
    answers = np.array(list("abcd"))[np.where(slips, 3, TRUTH[:, None])]
    assert cl.choose_k(answers, by, method=cl.kmodes, k_max=4).k == 3


def test_sampling_is_reported():
    found = cl.choose_k(X, sample=60, k_max=4)
    assert (found.k, len(found.rows)) == (3, 60) and "60 of the 120 rows" in found.reason


@pytest.mark.parametrize(
    "options, message",
    [
        ({"by": "silouette"}, "Did you mean 'silhouette'"),
        ({"k": 3}, "k_max"),
        ({"k_max": 1}, "k_max"),
        ({"method": lambda X: X}, "no option k"),
        ({"by": "gap", "method": cl.pam, "metric": "manhattan"}, "Euclidean"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        cl.choose_k(X, **options)
