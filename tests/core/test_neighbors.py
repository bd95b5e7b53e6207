import numpy as np
import pytest

from clusterlessons.algorithms.density.defaults import usual_eps
from clusterlessons.core.clustering import renumbered
from clusterlessons.core.distances import Space
from clusterlessons.core.search import cells, listed, neighbors, screen
from clusterlessons.core.search.neighbors import PairSearch, core_distances, nearest, radius_search
from clusterlessons.core.unionfind import UnionFind

rng = np.random.default_rng(0)
DATA = {
    "few": rng.integers(4, size=(20, 2)),
    "ties": rng.integers(9, size=(300, 2)),
    "tenths": rng.integers(40, size=(300, 3)) / 10,
    "one column": rng.normal(0, 60, (200, 1)),
    "six columns": rng.normal(0, 0.7, (300, 6)),
    "far outlier": np.r_[rng.normal(0, 4, (200, 2)), [[1e30, -1e30]]],
    "identical": np.ones((120, 2)),
}
every_data = pytest.mark.parametrize("name", DATA)
every_metric = pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])


@every_data
@every_metric
def test_nearest_is_a_stable_sort_of_the_other_rows(name, metric):
    space = Space(DATA[name], metric)
    D = space.matrix()
    order = np.argsort(D - 1e99 * np.eye(len(D)), kind="stable")[:, 1:]
    for searched in (space, Space(D, "precomputed")):
        for k in (1, 6, len(D) - 1):
            distances, rows = nearest(searched, k)
            assert np.allclose(distances, np.sort(D)[:, 1 : k + 1])
            assert np.allclose(core_distances(searched, k + 1), distances[:, -1])
            assert name == "tenths" or np.array_equal(rows, order[:, :k])


@every_data
@every_metric
@pytest.mark.parametrize("eps", [0.3, 1, 1e40])
def test_the_grid_answers_as_all_pairs_do(name, metric, eps, monkeypatch):
    monkeypatch.setattr(cells, "WORK", 20_000)
    assert_answers_as_all_pairs_do(Space(DATA[name], metric), eps)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1, 2.0**40), (2.0**-200, 0), (2.0**200, 0)])
def test_a_list_of_pairs_answers_as_all_pairs_do(seed, scale, offset, monkeypatch):
    monkeypatch.setattr(screen, "TILE", 64)
    X = np.random.default_rng(seed).integers(3, size=(200, 12))  # many pairs are exactly eps apart
    X[0, 0] = 100 * (seed % 2)
    space = Space(X * scale + offset)
    for eps in (2 * scale, 3 * scale, 1e300):
        assert isinstance(radius_search(space, eps), listed.ListedSearch)
        assert_answers_as_all_pairs_do(space, eps)


def test_too_many_neighbours_are_not_listed():
    assert isinstance(radius_search(Space(rng.normal(size=(1200, 12))), 99), cells.CellSearch)


def assert_answers_as_all_pairs_do(space, eps):
    near, chosen = space.matrix() <= eps, np.arange(len(space)) % 3 > 0
    grid, pairs = radius_search(space, eps), PairSearch(space, eps)
    partitions = []
    for search in (grid, pairs):
        assert np.array_equal(search.counts(5), near.sum(axis=1).clip(max=5))
        assert np.array_equal(search.around(7), np.flatnonzero(near[7]))
        groups = UnionFind(len(space))
        for links in search.links(chosen):
            assert near[*links.T].all() and chosen[links].all()
            groups.union_all(*links.T)
        partitions.append(renumbered(groups.roots()))
    assert np.array_equal(*partitions)
    assert np.array_equal(grid.nearest_chosen(chosen), pairs.nearest_chosen(chosen))


def test_too_many_pairs_are_refused_at_once():
    space = Space(np.arange(20_000), lambda a, b: abs(a - b))
    for search in (nearest, radius_search, core_distances):
        with pytest.raises(ValueError, match="sample"):
            search(space, 3)


@pytest.mark.parametrize("k", [1, 4, 30])
def test_many_copies_of_a_row_go_to_the_lowest_rows(k):
    X = np.random.default_rng(k).geometric(0.5, (400, 2)).astype(float)
    D = np.abs(X[:, None] - X).sum(axis=2)
    np.fill_diagonal(D, np.inf)
    distances, others = nearest(Space(X, "manhattan"), k)
    assert np.array_equal(others, D.argsort(axis=1, kind="stable")[:, :k])
    assert np.array_equal(distances, np.sort(D)[:, :k])


@pytest.mark.parametrize("d", [17, 40])
def test_a_screen_of_wide_data_gives_the_trees_answers_to_the_last_bit(d, monkeypatch):
    X = np.random.default_rng(d).integers(3, size=(300, d)) / 10  # ties that rounding breaks
    space = Space(np.vstack([X, X[:20]]))

    def answers():
        return *nearest(space, 7), core_distances(space, 9), usual_eps(space, 6)

    assert neighbors.is_wide(space)
    screened = answers()
    monkeypatch.setattr(neighbors, "FEW_COLUMNS", d)
    assert all(map(np.array_equal, screened, answers()))


def test_a_flat_shape_in_many_columns_keeps_its_tree():
    assert not neighbors.is_wide(Space(rng.random((9000, 2)) @ rng.random((2, 40))))
    assert neighbors.is_wide(Space(np.r_[rng.random((9000, 40)), np.full((1, 40), 1e9)]))


@pytest.mark.parametrize("apart", [0, 1e3, 1e9, 1e30])
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1, 2.0**40), (2.0**-200, 0), (2.0**200, 0)])
def test_the_screen_loses_no_neighbour_to_rounding(apart, scale, offset, monkeypatch):
    monkeypatch.setattr(screen, "MOST_AT_A_TIME", 60_000)
    X = np.random.default_rng(0).integers(3, size=(600, 11)).astype(float)
    X[::3, 0] += apart
    space = Space(X * scale + offset)
    D = space.matrix()
    np.fill_diagonal(D, -1)
    distances, others = nearest(space, 5)
    assert np.array_equal(others, D.argsort(kind="stable")[:, 1:6])
    assert np.array_equal(distances, np.sort(D)[:, 1:6])


@every_data
def test_each_row_is_claimed_by_the_first_to_reach_it(name):
    space = Space(DATA[name])
    claim, free = cells.CellSearch(space.objects, 1, 2.0).claimer(), np.ones(len(space), bool)
    for row, near in enumerate(space.matrix() <= 1):
        assert claim(row) == np.flatnonzero(near & free).tolist()
        free &= ~near


@pytest.mark.parametrize("far", [1e9, 1e20, 1e90])
def test_a_far_outlier_does_not_let_every_pair_through_the_screen(far, monkeypatch):
    X, measured = np.random.default_rng(0).normal(size=(600, 11)), []
    X[7, 0] = far  # such as a code for a missing value
    measure = screen._measure
    monkeypatch.setattr(screen, "_measure", lambda *a: (measured.append(len(a[1])), measure(*a)))
    nearest(Space(X), 5)
    assert 5 * len(X) < sum(measured) < 10 * len(X)


def test_a_list_of_pairs_weighs_and_claims_as_a_grid_does():
    X, weights = rng.integers(3, size=(200, 12)).astype(float), rng.integers(4, size=200) / 2
    searches = listed.listed_search(X, 3), cells.CellSearch(X, 3, 2.0)
    assert np.array_equal(*(search.counts(9, weights).clip(max=9) for search in searches))
    claim, grid_claim = (search.claimer() for search in searches)
    assert all(claim(row) == grid_claim(row) for row in range(200))
