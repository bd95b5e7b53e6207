from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist

import clusterlessons as cl
from clusterlessons.algorithms.hierarchical.agglomerative import closest_pairs
from clusterlessons.algorithms.hierarchical.merging import cut, merge
from clusterlessons.core.distances import Space
from clusterlessons.core.method import finish
from tests.strategies import clouds, grids

every_linkage = pytest.mark.parametrize(
    "linkage", ["single", "complete", "average", "centroid", "ward"]
)


def apart(X, A, B, linkage):
    """The distance between two clusters, straight from its definition."""
    if linkage == "centroid":
        return np.linalg.norm(X[A].mean(axis=0) - X[B].mean(axis=0))
    if linkage == "ward":
        whole, a, b = (len(rows) * X[rows].var(axis=0).sum() for rows in (A + B, A, B))
        return np.sqrt(2 * max(whole - a - b, 0))
    between = np.linalg.norm(X[A][:, None] - X[B], axis=2)
    return {"single": np.min, "complete": np.max, "average": np.mean}[linkage](between)


def merges(X, linkage, **options):
    steps = cl.agglomerative.steps(X, 1, linkage=linkage, **options)
    return [step for step in steps if step.kind == "merge"]


@every_linkage
@given(X=clouds())
def test_the_tree_is_scipys(linkage, X):
    tree = cl.agglomerative(X, 2, linkage=linkage).tree
    np.testing.assert_allclose(tree, hierarchy.linkage(X, linkage), rtol=1e-7, atol=1e-12)


@every_linkage
def test_the_tree_is_scipys_on_more_rows_than_one_block(linkage):
    X = np.random.default_rng(0).normal(size=(700, 9))
    tree = cl.agglomerative(X, 2, linkage=linkage).tree
    np.testing.assert_allclose(tree, hierarchy.linkage(X, linkage))


@every_linkage
@given(X=grids(most=10))
def test_among_ties_and_repeats_every_merge_is_of_a_closest_pair(linkage, X):
    clusters = [[i] for i in range(len(X))]
    for step in merges(X, linkage):
        gaps = {(A[0], B[0]): apart(X, A, B, linkage) for A, B in combinations(clusters, 2)}
        assert step.height == pytest.approx(min(gaps.values()), abs=1e-6)
        assert step.height == pytest.approx(apart(X, step.first, step.second, linkage), abs=1e-6)
        if linkage == "complete":  # its ties are exact, free of rounding
            assert step.pair == min(gaps, key=gaps.get)
        others = [rows for rows in clusters if rows not in (step.first, step.second)]
        clusters = sorted([*others, sorted(step.first + step.second)])
    assert len(clusters) == 1


@pytest.mark.parametrize("linkage", ["complete", "average"])
def test_repeats_merge_in_the_same_order_as_in_a_table(linkage):
    X = np.random.default_rng(0).integers(9, size=(300, 2))
    from_table = cl.agglomerative(cl.distances(X), 2, linkage=linkage, metric="precomputed")
    np.testing.assert_array_equal(cl.agglomerative(X, 2, linkage=linkage).tree, from_table.tree)


@pytest.mark.parametrize("linkage", ["average", "centroid", "ward"])
def test_repeats_count_towards_the_heights(linkage):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(150, 3))[rng.integers(150, size=400)]
    tree = cl.agglomerative(X, 2, linkage=linkage).tree
    np.testing.assert_allclose(tree[:, 2], hierarchy.linkage(X, linkage)[:, 2], atol=1e-12)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@given(X=grids())
def test_single_linkage_takes_tied_pairs_of_points_from_the_lowest_row(metric, X):
    D, labels, links = cl.distances(X, metric), np.arange(len(X)), []
    for i, j in sorted(combinations(range(len(X)), 2), key=lambda pair: D[pair]):
        if labels[i] != labels[j]:
            labels[labels == labels[j]] = labels[i]
            links.append((i, j))
    assert [step.pair for step in merges(X, "single", metric=metric)] == links


@pytest.mark.parametrize("linkage", ["single", "complete", "average"])
def test_a_metric_may_be_a_name_a_function_or_a_table(linkage):
    X, _ = cl.datasets.blobs(40)
    D = cl.distances(X, "manhattan")
    for data, metric in [(X, "manhattan"), (X, lambda a, b: abs(a - b).sum()), (D, "precomputed")]:
        tree = cl.agglomerative(data, 3, linkage=linkage, metric=metric).tree
        np.testing.assert_allclose(tree, hierarchy.linkage(pdist(X, "cityblock"), linkage))
    assert np.array_equal(D, cl.distances(X, "manhattan"))


@every_linkage
def test_a_weight_counts_as_repeated_rows(linkage):
    X, weights = cl.datasets.uniform(20), 1 + np.arange(20) % 4
    heights = [height for _, _, height in closest_pairs(Space(X), linkage, weights)]
    assert heights == pytest.approx(hierarchy.linkage(X.repeat(weights, axis=0), linkage)[-19:, 2])


def test_a_cut_gives_k_clusters_even_where_the_tree_turns_down():
    found = cl.agglomerative([[0, 0], [2, 0], [1, 1.8]], 2, linkage="centroid")
    assert found.tree[:, 2].tolist() == pytest.approx([2, 1.8])
    assert found.labels.tolist() == [0, 0, 1]
    assert cl.cut_tree(found, height=1.9).tolist() == [0, 1, 2]
    assert cl.cut_tree(found, height=2).tolist() == [0, 0, 0]


@given(X=clouds())
def test_cuts_are_scipys(X):
    found = cl.agglomerative(X, 3)
    height = found.tree[len(X) // 2, 2]
    theirs = hierarchy.fcluster(found.tree, height, "distance")
    assert cl.adjusted_rand(theirs, cl.cut_tree(found, height=height)) == 1
    assert np.array_equal(cl.cut_tree(found.tree, 3), found.labels)


def test_merging_may_stop_early():
    tree = finish(merge([(0, 3, 1.0), (3, 1, 2.0)], 5, "they are close."))
    assert tree.tolist() == [[0, 3, 1, 2], [1, 5, 2, 3]]
    assert finish(cut(tree, 5, k=1)).tolist() == [0, 0, 1, 0, 2]


def test_the_default_linkage_suits_the_metric():
    X = cl.datasets.ten_points()
    assert cl.agglomerative(X, 2).linkage == "ward"
    assert cl.agglomerative(X, 2, metric="manhattan").linkage == "average"
    assert merges(X, "single")[0].note.startswith("Merge X6 with X8: their nearest points are 1")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cl.agglomerative([0, 1], 2, linkage="wards"), "Did you mean 'ward'"),
        (lambda: cl.agglomerative([0, 1], 2, linkage="ward", metric="manhattan"), "centres"),
        (lambda: cl.agglomerative([0, 0, 1], 3), "2 distinct points"),
        (lambda: cl.agglomerative(np.arange(30_000), 2, linkage="average"), "ward"),
        (lambda: cl.agglomerative(np.arange(300_000), 2), "too long"),
        (lambda: cl.cut_tree(cl.agglomerative([0, 1], 2)), "either k or height"),
        (lambda: cl.cut_tree(cl.pam([0, 1], 2), 2), "no tree"),
        (lambda: cl.cut_tree(np.ones((5, 2)), 2), "linkage matrix"),
    ],
)
def test_bad_requests_are_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
