import itertools
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import clusterlessons as cl
from clusterlessons.core.density.units import cover, joined, number_joined, worth_keeping


def planted(seed=0):
    rng = np.random.default_rng(seed)
    X = rng.random((2000, 10))
    X[:600, [1, 4, 7]] = rng.uniform(0.42, 0.58, (600, 3))
    X[600:1100, [2, 8]] = rng.uniform(0.12, 0.28, (500, 2))
    return X, np.repeat([0, 1, -1], [600, 500, 900])


@given(st.integers(0, 1000), st.integers(1, 5), st.integers(2, 4), st.integers(0, 8))
def test_dense_units_and_clusters_are_those_of_an_exhaustive_search(seed, d, intervals, limit):
    cells = np.random.default_rng(seed).binomial(intervals - 1, 0.4, (50, d))
    found = cl.clique(cells + 0.5, intervals, limit / 50, bounds=[(0, intervals)] * d)
    expected = {}
    for dims in range(1, d + 1):
        for subspace in itertools.combinations(range(d), dims):
            counts = Counter(tuple(zip(subspace, row)) for row in cells[:, subspace].tolist())
            if dense := {unit: count for unit, count in counts.items() if count > limit}:
                expected[subspace] = dense
    assert found.dense == expected
    for subspace, dense in expected.items():
        picture = np.zeros([intervals] * len(subspace))
        picture[tuple(np.array(list(dense))[:, :, 1].T)] = 1
        pieces, k = ndimage.label(picture)
        of_point = pieces[tuple(cells[:, subspace].T)]
        assert sorted(c.rows.tolist() for c in found.clusters if c.subspace == subspace) == sorted(
            np.flatnonzero(of_point == piece + 1).tolist() for piece in range(k)
        )
    for dims in (1, 2):
        level = [dense for subspace, dense in found.dense.items() if len(subspace) == dims]
        made = joined([unit for dense in level for unit in dense])
        assert number_joined(level) == sum(map(len, made.values()))


def test_it_finds_overlapping_clusters_in_different_subspaces_by_default():
    X, truth = planted(5)
    found = cl.clique(X)
    assert [cluster.subspace for cluster in found.labelled] == [(1, 4, 7), (2, 8)]
    assert np.intersect1d(*(cluster.rows for cluster in found.labelled)).size
    assert cl.adjusted_rand(truth, found) > 0.85


def test_uniform_columns_are_not_labelled():
    assert not len(cl.clique(cl.datasets.uniform(1000, 10)).sizes)


@given(st.sets(st.tuples(*[st.integers(0, 3)] * 3), min_size=1, max_size=50))
def test_a_cover_is_exact_and_has_nothing_to_spare(places):
    parts = [set(itertools.product(*rectangle)) for rectangle in cover(places)]
    assert set().union(*parts) == places
    for i in range(len(parts)):
        assert set().union(*parts[:i], *parts[i + 1 :]) != places


def test_an_l_takes_two_rectangles_and_the_upper_edge_is_inside():
    X = pd.DataFrame([(0, 0), (1, 0), (3, 0), (0, 1), (0, 3)], columns=["a", "b"])
    (cluster,) = [c for c in cl.clique(X, 3, 0).clusters if c.subspace == (0, 1)]
    assert cluster.description == "(0 ≤ a ≤ 3 and 0 ≤ b < 1) or (0 ≤ a < 1 and 0 ≤ b ≤ 3)"


def test_pruning_cuts_where_the_coverage_drops():
    assert worth_keeping([1000, 980, 950, 120, 100, 90]) == 3
    X, _ = planted()
    assert set(cl.clique(X, prune=True).subspaces) < set(cl.clique(X).subspaces)


def test_an_exploding_search_is_refused_and_the_advice_works():
    X = np.repeat(cl.datasets.uniform(3, 30), 20, axis=0)
    with pytest.raises(ValueError, match="max_dims=3"):
        cl.clique(X, max_dims=30)
    assert max(map(len, cl.clique(X, max_dims=2).subspaces)) == 2
    with pytest.raises(ValueError, match="fewer intervals"):
        cl.clique(X, intervals=10**6)


def test_by_default_a_search_stops_as_deep_as_it_can_afford_and_says_so():
    X, truth = cl.datasets.blobs(300, centers=20 * cl.datasets.uniform(3, 20), spread=0.3)
    found = cl.clique(X)
    assert found.max_dims == max(map(len, found.subspaces)) == 3
    assert cl.adjusted_rand(truth, found) > 0.9
    assert sum(step.kind == "stop" for step in cl.clique.steps(X)) == 1


def test_groups_that_overlap_in_one_subspace_are_labelled_in_another_that_parts_them():
    X, truth = cl.datasets.blobs(600, centers=[(0, 0, 0, 0), (0, 0, 12, 0), (12, 12, 6, 12)])
    found = cl.clique(X)
    assert len({np.bincount(found.labels[truth == j] + 1).argmax() for j in range(3)} - {0}) == 3
