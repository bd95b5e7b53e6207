from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import eigh
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from sklearn.neighbors import kneighbors_graph

import clusterlessons as cl
from clusterlessons.algorithms.hierarchical.rejoining import best_pairs, seams_between
from clusterlessons.core.graphs.bisection import Cutter, bisect, line_up, pieces, within
from tests.strategies import clouds, grids

few = settings(max_examples=15)


def test_the_graph_is_scikit_learns_with_similarities_for_weights():
    X, _ = cl.datasets.moons()
    listed = kneighbors_graph(X, 6, mode="distance")
    D = listed.maximum(listed.T).toarray()
    expected = np.where(D > 0, 1 / (1 + D / np.median(listed.data)), 0)
    assert np.allclose(cl.chameleon(X, 2, neighbors=6).graph.toarray(), expected)


@pytest.mark.parametrize("n", [40, 300])
def test_a_cut_is_the_lightest_balanced_one_along_the_fiedler_vector(n):
    graph = cl.chameleon(cl.datasets.uniform(n) * (2, 1), 1).graph
    W = graph.toarray()
    degrees = np.diag(W.sum(axis=1))
    fiedler = eigh(degrees - W, degrees)[1][:, 1]
    assert abs(np.corrcoef(fiedler, line_up(graph))[0, 1]) > 0.9999
    order, (side, cut) = fiedler.argsort(), bisect(graph)
    lightest = min(W[order[:m]][:, order[m:]].sum() for m in range(n // 4, n - n // 4 + 1))
    assert cut.weight == pytest.approx(lightest) == W[side][:, ~side].sum()


def test_a_cut_is_balanced_even_when_a_lopsided_one_is_lighter():
    W = 1 - np.eye(12)
    W[0, 2:] = W[2:, 0] = 0
    assert 3 <= bisect(csr_array(W))[0].sum() <= 9


def naive_score(W, A, B, alpha):
    def inner(rows):
        own = W[rows][:, rows]
        side = bisect(csr_array(own))[0]
        weights = own[side][:, ~side]
        return weights.sum(), weights.sum() / max(1, np.count_nonzero(weights))

    seam, (cut_a, mean_a), (cut_b, mean_b) = W[A][:, B], inner(A), inner(B)
    if not seam.any() or len(A) == len(B) == 1:
        return float(seam.any())
    closeness = seam[seam > 0].mean() / np.average([mean_a, mean_b], weights=[len(A), len(B)])
    return 2 * seam.sum() / (cut_a + cut_b) * closeness**alpha


@few
@given(clouds(least=20, most=50), st.floats(0, 3))
def test_each_merge_has_the_best_score_by_the_papers_formulas(X, alpha):
    run = cl.chameleon.run(X, 1, neighbors=5, part_size=12, alpha=alpha)
    W, groups = run.result.graph.toarray(), run.result.leaves.copy()
    for step in (step for step in run.steps if step.kind == "merge"):
        rows = {j: np.flatnonzero(groups == j) for j in np.unique(groups)}
        scores = {(a, b): naive_score(W, rows[a], rows[b], alpha) for a, b in combinations(rows, 2)}
        a, b = sorted([step.first[0], step.second[0]])
        assert step.score == pytest.approx(max(scores.values())) == scores[a, b]
        groups[groups == b] = a


def test_scaling_every_weight_changes_no_score():
    found = cl.chameleon(cl.datasets.moons()[0], 2)
    parts = [np.flatnonzero(found.leaves == j) for j in range(found.leaves.max() + 1)]

    def scores(graph):
        seams = seams_between(graph, found.leaves)
        return [best.score for best in best_pairs(Cutter(graph), parts, seams, 2)]

    assert scores(found.graph * 1000) == pytest.approx(scores(found.graph))


def test_parts_follow_the_graph_where_k_means_would_jump_the_gap():
    X, truth = cl.datasets.rings(600)
    found = cl.chameleon(X, 2, part_size=150)
    assert np.bincount(found.leaves).max() <= 150
    assert cl.purity(truth, found.leaves) == 1 == cl.adjusted_rand(truth, found)
    assert cl.purity(truth, cl.kmeans(X, found.leaves.max() + 1)) < 0.95


def test_it_parts_dense_neighbours_and_keeps_a_sparse_curve_whole():
    X, truth = cl.datasets.horseshoe()
    assert cl.adjusted_rand(truth, cl.chameleon(X, 3)) > 0.98
    assert cl.adjusted_rand(truth, cl.cure(X, 3)) < 0.7


def test_the_nearest_islands_are_joined_when_k_asks_for_it():
    X, truth = cl.datasets.blobs(120, centers=[(0, 0), (200, 0), (30, 0)])
    found = cl.chameleon(X, 2)
    assert np.array_equal(found.labels, truth == 1)
    assert np.array_equal(cl.cut_tree(found, 3), truth)


@few
@given(grids(), st.integers(1, 4), st.integers(1, 5), st.integers(1, 30))
def test_there_are_k_clusters_and_repeats_stay_together(X, k, neighbors, part_size):
    distinct, copy_of = np.unique(X, axis=0, return_inverse=True)
    k = min(k, len(distinct))
    found = cl.chameleon(X, k, neighbors=neighbors, part_size=part_size)
    assert len(found.sizes) == k
    assert len(set(zip(copy_of.ravel(), found.labels))) == len(distinct)


@pytest.mark.parametrize("metric", ["manhattan", "cosine", "gower", "matching"])
def test_a_table_of_distances_does_as_well_as_the_points(metric):
    X = cl.datasets.blobs(60)[0][[*range(60), 3, 3, 7]].round(1 if metric == "matching" else 9)
    from_table = cl.chameleon(cl.distances(X, metric), 3, metric="precomputed")
    assert np.array_equal(from_table.labels, cl.chameleon(X, 3, metric=metric).labels)


@pytest.mark.parametrize(
    ("n", "options", "message"),
    [
        (30, {"alpha": -1}, "alpha"),
        (30, {"neighbors": 0}, "neighbors"),
        (30, {"part_size": 0.5}, "part_size"),
        (3000, {"part_size": 1}, "Raise part_size"),
        (60_000, {}, "too long"),
    ],
)
def test_bad_options_and_too_much_work_are_refused(n, options, message):
    with pytest.raises(ValueError, match=message):
        cl.chameleon(cl.datasets.uniform(n), 3, **options)


@pytest.mark.parametrize("size", [1, 2, 25, 60])
def test_part_of_a_graph_is_what_scipy_would_cut_out(size):
    rng = np.random.default_rng(size)
    graph = cl.chameleon(rng.normal(size=(60, 2)), 2, neighbors=2).graph
    nodes = np.sort(rng.choice(60, size, replace=False))
    part = graph[nodes][:, nodes]
    np.testing.assert_array_equal(within(graph, nodes).toarray(), part.toarray())
    count, piece = connected_components(part, directed=False)
    expected = [nodes[piece == j].tolist() for j in range(count)]
    assert [rows.tolist() for rows in pieces(graph, nodes)] == expected
