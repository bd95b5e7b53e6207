import itertools

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import haversine_distances

import clusterlessons as cl
from clusterlessons.core.distances import Space
from clusterlessons.views.projection import Projection
from tests.strategies import clouds, grids

rng = np.random.default_rng(0)
PLACES = rng.uniform((-90, -180), (90, 180), (40, 2))
BASKETS = rng.random((40, 70)) < 0.2
PENGUINS = cl.datasets.penguins()[::8].assign(heavy=lambda t: t.iloc[:, 5] > 4000)
EXAMPLES = [
    ("diagonal", rng.normal(size=(40, 3))),
    ("cosine", rng.normal(size=(40, 2))),
    ("cosine", rng.normal(size=(40, 9))),
    ("great-circle", PLACES),
    ("matching", rng.choice(list("abc"), (40, 6))),
    ("jaccard", BASKETS),
    ("jaccard", [set(np.flatnonzero(row)) for row in BASKETS]),
    ("gower", PENGUINS),
]


@pytest.mark.parametrize("d", [1, 2, 3, 4])
def test_diagonal_is_the_shortest_walk_on_a_grid(d):
    cells = np.array(list(itertools.product(range(4), repeat=d)))
    steps = cdist(cells, cells) * (cdist(cells, cells, "chebyshev") == 1)
    assert_allclose(cl.distances(cells, "diagonal"), shortest_path(steps))


@given(clouds())
def test_cosine_agrees_with_scipy(X):
    assert_allclose(cl.distances(X, "cosine"), cdist(X, X, "cosine"), atol=1e-12)


def test_cosine_is_exact_for_multiples_and_keeps_tiny_angles():
    assert not cl.distances(np.outer([1, 3, 0.7, 1e-200], [0.1, 0.2, 0.7]), "cosine").any()
    assert_allclose(cl.distances([[1, 0], [1, 1e-9]], "cosine")[0, 1], 5e-19)


def test_great_circle_agrees_with_scikit_learn():
    expected = 6371.0088 * haversine_distances(np.radians(PLACES))
    assert_allclose(cl.distances(PLACES, "great-circle"), expected)


def test_great_circle_knows_the_date_line_and_the_poles():
    D = cl.distances([(10, 180), (10, -180), (90, 5), (90, 77), (-90, 0)], "great-circle")
    assert (D[0, 1], D[2, 3], round(D[2, 4])) == (0, 0, 20015)


@pytest.mark.parametrize("names", [("long", "lat"), ("pickupLongitude", "y"), ("x", "START_LAT")])
def test_named_columns_may_put_longitude_first(names):
    table = pd.DataFrame(PLACES[:, ::-1], columns=names)
    assert_allclose(cl.distances(table, "great-circle"), cl.distances(PLACES, "great-circle"))
    for X in (table, PLACES):
        page = Projection(X, "great-circle")
        assert_allclose(page.xy, PLACES[:, ::-1])
        assert_allclose(page.back(*page.xy[3]), np.asarray(X)[3])


@given(grids())
def test_matching_and_jaccard_agree_with_scipy(X):
    for table in (X, X.astype(str)):
        assert_allclose(cl.distances(table, "matching"), cdist(X, X, "hamming"))
    assert_allclose(cl.distances(X > 3, "jaccard"), cdist(X > 3, X > 3, "jaccard"))


def test_jaccard_takes_sets():
    D = cl.distances([{"tea", "jam"}, {"tea", "egg", 7}, set(), set()], "jaccard")
    assert (D[0, 1], D[0, 2], D[2, 3]) == (0.75, 1, 0)


def test_gower_is_its_definition_on_a_table_with_gaps():
    table = PENGUINS.mask(np.random.default_rng(1).random(PENGUINS.shape) < 0.1)
    ranges = {name: c.max() - c.min() for name, c in table.select_dtypes("number").items()}

    def gower(a, b):
        known = [name for name in a if pd.notna(a[name]) and pd.notna(b[name])]
        return np.mean(
            [abs(a[c] - b[c]) / ranges[c] if c in ranges else a[c] != b[c] for c in known]
        )

    records = table.to_dict("records")
    assert_allclose(cl.distances(table, "gower"), [[gower(a, b) for a in records] for b in records])


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        (pd.Categorical(["S", "M", "L"], ["S", "M", "L"], ordered=True), [0, 0.5, 1]),
        (pd.Categorical([1, 2, 3]), [0, 1, 1]),
        (pd.to_datetime(["2020-01-01", "2020-01-02", "2020-01-05"]), [0, 0.25, 1]),
        (pd.array([1, 2, 5], dtype="Int64"), [0, 0.25, 1]),
        (pd.Series([1, 2.0, 5], dtype=object), [0, 0.25, 1]),
        (["1", "2", "5"], [0, 1, 1]),
        ([True, True, False], [0, 0, 1]),
        ([7, 7, 7], [0, 0, 0]),
    ],
)
def test_gower_reads_each_kind_of_column(column, expected):
    table = pd.DataFrame({"a": column, "empty": np.nan})
    assert_allclose(cl.distances(table, "gower")[0], expected)


@pytest.mark.parametrize("metric", ["gower", "matching"])
def test_gaps_are_skipped_and_rows_with_no_column_in_common_are_far_apart(metric):
    D = cl.distances([[1, None], [None, "a"], [1, "b"]], metric)
    assert D.tolist() == [[0, 1, 0], [1, 0, 1], [0, 1, 0]]


@pytest.mark.parametrize(
    ("metric", "X", "message"),
    [
        ("cosine", [[1, 2], [0, 0]], "Row 1 of X is all zeros"),
        ("great-circle", [[1, 2, 3]], "3 columns"),
        ("great-circle", [[0, 0], [139, 35]], "latitude.*row 1, column 0 is 139"),
        ("great-circle", [[0, 400]], "longitude"),
        ("jaccard", [[0, 1], [3, 0]], "row 1, column 0 is 3"),
        ("jaccard", [["yes", "no"]], "get_dummies"),
        ("gower", [[1, "a"], [None, None]], "Row 1 of X has no values"),
        ("gower", [[1, "a"], [np.inf, "b"]], "infinite value at row 1, column 0"),
        ("gower", [], "empty"),
        ("matching", "table.csv", "read it first"),
    ],
)
def test_bad_data_are_named(metric, X, message):
    with pytest.raises(ValueError, match=message):
        cl.distances(X, metric)


@pytest.mark.parametrize(("metric", "X"), EXAMPLES, ids=[metric for metric, _ in EXAMPLES])
def test_each_metric_can_be_clustered_drawn_and_played(metric, X):
    D, found = cl.distances(X, metric), cl.pam(X, 3, metric=metric)
    assert_allclose(D, D.T, rtol=1e-9)
    assert not D.diagonal().any()
    assert_allclose(Space(X, metric).between([5, 2], slice(3, 9)), D[[5, 2], 3:9])
    assert found.cost == pytest.approx(cl.pam(D, 3, metric="precomputed").cost)
    plt.close(cl.plot(X, found).figure)
    player = cl.play(cl.pam, X, 3, metric=metric)
    player.change({"k": 2})
    assert not player.screen.error


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "matching", "gower", "jaccard"])
def test_a_table_made_in_bands_is_the_same_and_symmetric(metric, monkeypatch):
    X = np.c_[np.random.default_rng(0).integers(2, size=(150, 7)), np.ones(150)]
    at_once = cl.distances(X, metric)
    monkeypatch.setattr("clusterlessons.core.distances.MOST_AT_ONCE", 300_000)
    D = cl.distances(X, metric)
    assert_allclose(D, at_once)
    assert np.array_equal(D, D.T)


@pytest.mark.parametrize("d", [1, 4, 7, 130])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "cosine"])
def test_a_large_table_is_scipys_and_exactly_symmetric(metric, d):
    X = np.random.default_rng(d).normal(size=(701, d)) + (metric != "cosine") * 1e9
    X[-1] = X[0]
    D = cl.distances(X, metric)
    assert_allclose(D, cdist(X, X, metric.replace("manhattan", "cityblock")), 1e-13, 1e-14)
    assert np.array_equal(D, D.T)
    assert D[0, -1] == D[5, 5] == 0
