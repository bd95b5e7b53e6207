from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
from scipy.stats import chi2, rankdata

import clusterlessons as cl
from clusterlessons.core.categories import as_mixed
from clusterlessons.core.metrics.goodall import chance_of, evidence, nominal_shares
from tests.strategies import grids


def naive_surprises(column, nominal):
    def rank(a, b):
        if nominal:
            return (0, np.sum(column == a)) if a == b else (1, 0)
        return abs(a - b), np.sum((min(a, b) <= column) & (column <= max(a, b)))

    ranks = [rank(a, b) for a, b in combinations(column, 2)]
    for own in ranks:
        D, below = np.mean([r <= own for r in ranks]), np.mean([r < own for r in ranks])
        lancaster = 2 * (1 - (D * np.log(D) - below * np.log(below or 1)) / (D - below))
        yield lancaster if nominal else -2 * np.log(D)


@given(grids(most=11))
def test_dissimilarities_are_those_of_counting_all_pairs(X):
    assume(len(X) > 1)
    total = np.sum([list(naive_surprises(column, a == 0)) for a, column in enumerate(X.T)], axis=0)
    for scale in (1, 0.1):  # tenths are not exact in binary, but their gaps must still tie
        D = cl.sbac(X * scale, 1, categorical=[0]).dissimilarities
        assert squareform(D) == pytest.approx(chi2.sf(total, 2 * X.shape[1]))


@pytest.mark.parametrize("spread", [500, 10**6])
def test_ties_survive_the_ranking_of_many_pairs_in_batches(spread):
    x = np.random.default_rng(0).integers(spread, size=700)
    low, high = np.sort(x[np.array(np.triu_indices(len(x), 1))], axis=0)
    inside = np.sort(x).searchsorted(high, "right") - np.sort(x).searchsorted(low)
    shares = rankdata(1000 * (high - low) + inside, "max") / len(low)
    assert np.allclose(squareform(cl.sbac(x, 1).dissimilarities), shares, 1e-12, 0)


def test_the_short_sum_is_the_tail_of_chi_squared():
    columns, totals = np.meshgrid([1, 2, 7, 50, 590, 2000], np.geomspace(1e-9, 1e4, 300))
    chances = chance_of(totals.ravel(), columns.ravel())
    assert np.allclose(chances, chi2.sf(totals, 2 * columns).ravel(), 1e-11, 1e-300)


def test_a_match_on_a_rare_value_counts_for_more():
    (column,) = evidence(as_mixed(list("aabbbccccc")))
    assert 45 * nominal_shares(np.bincount(column.codes)).diagonal() == pytest.approx([1, 4, 14])
    pairs = np.triu_indices(10, 1)
    assert column.between(slice(None), slice(None))[pairs].mean() == pytest.approx(2)
    D = cl.sbac(list("aabbbccccc"), 3).dissimilarities
    assert D[0, 1] < D[2, 3] < D[5, 6] < D[0, 2]  # Gower gives the first three 0


def test_an_equal_gap_counts_for_more_where_records_are_few():
    D = cl.sbac([1, 2, 3, 3, 10], 2).dissimilarities
    assert [D[2, 3], D[0, 1], D[1, 2]] == pytest.approx([0.1, 0.2, 0.4])


def test_the_tree_is_average_linkage_and_columns_need_no_scaling():
    X, _ = cl.datasets.blobs(40)
    found = cl.sbac(X, 3)
    assert found.tree[:, 2] == pytest.approx(
        linkage(squareform(found.dissimilarities), "average")[:, 2]
    )
    assert np.array_equal(cl.sbac(X * [1000, 0.01], 3).labels, found.labels)


def test_a_pair_is_judged_on_the_columns_that_both_have():
    table = pd.DataFrame({"x": [1, 2, 4, 9, None], "kind": ["a", None, "b", "a", None]})
    D = cl.sbac(table, 2).dissimilarities
    assert D[0, 1] == pytest.approx(1 / 6)
    assert D[0, 4] == 0.5
    assert cl.play(cl.sbac, table, k=2, linkage="complete").film.jpeg(4)


def test_what_it_cannot_do_is_refused():
    with pytest.raises(ValueError, match="5,001"):
        cl.sbac(np.arange(5001), 2)
    with pytest.raises(ValueError, match="linkage"):
        cl.sbac([1, 2, 3], 2, linkage="ward")
