import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import KDTree
from scipy.stats import beta, kstest

import clusterlessons as cl

BLOBS = cl.datasets.blobs(300, spread=0.5)[0]
CONVENTIONS = ["han-kamber", "lawson-jurs", "cross-jain"]


def words(found):
    return " ".join(repr(found).split())


@pytest.mark.parametrize(("n", "d"), [(2, 1), (50, 2), (300, 7), (30_000, 3)])
@pytest.mark.parametrize("convention", CONVENTIONS)
def test_distances_and_formulas_match_a_kd_tree(n, d, convention):
    X = np.random.default_rng(n).normal(size=(n, d))
    found, tree = cl.hopkins(X, convention=convention, simulations=0), KDTree(X)
    x, y = tree.query(found.probes)[0], tree.query(X[found.rows], k=2)[0][:, 1]
    assert found.x == pytest.approx(x)
    assert found.y == pytest.approx(y)
    expected = {
        "han-kamber": y.sum() / (x + y).sum(),
        "lawson-jurs": x.sum() / (x + y).sum(),
        "cross-jain": (x**d).sum() / (x**d + y**d).sum(),
    }
    assert found.statistic == pytest.approx(expected[convention])


def test_probes_fill_the_box_and_no_point_is_sampled_twice():
    found = cl.hopkins(BLOBS, m=300, simulations=0)
    for column in ((found.probes - BLOBS.min(axis=0)) / np.ptp(BLOBS, axis=0)).T:
        assert 0 <= column.min() < column.max() <= 1
        assert kstest(column, "uniform").pvalue > 0.001
    assert sorted(found.rows) == list(range(300))


@pytest.mark.parametrize(("n", "m"), [(5, 1), (250, 25), (5000, 100)])
def test_m_is_a_tenth_of_the_points_within_limits(n, m):
    assert cl.hopkins(cl.datasets.uniform(n), simulations=0).m == m


def test_opposite_conventions_mirror_each_other_and_all_flag_clusters():
    low, high, raised = (cl.hopkins(BLOBS, convention=name) for name in CONVENTIONS)
    assert low.statistic < 0.2 < 0.8 < high.statistic < raised.statistic
    assert high.null == pytest.approx(1 - low.null)
    assert low.p_value == high.p_value == raised.p_value == 1 / 200
    assert "near 0." in words(low)
    assert "near 1." in words(high)


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_the_p_value_counts_the_clumped_tail_and_the_data_themselves(convention):
    found = cl.hopkins(cl.datasets.uniform(100), convention=convention)
    sign = 1 if convention == "han-kamber" else -1
    assert found.p_value == (np.sum(sign * found.null <= sign * found.statistic) + 1) / 200


@pytest.mark.parametrize(
    ("n", "sides", "convention"),
    [(8, [1, 1], "han-kamber"), (60, [100, 1, 1], "lawson-jurs"), (60, [1] * 10, "cross-jain")],
)
def test_p_values_of_uniform_data_are_uniform(n, sides, convention):
    rng, options = np.random.default_rng(n), {"convention": convention, "simulations": 19}
    tables = rng.random((300, n, len(sides))) * sides
    p = np.array([cl.hopkins(X, seed=seed, **options).p_value for seed, X in enumerate(tables)])
    for level in (0.05, 0.25, 0.5, 0.9):
        assert np.mean(p <= level) == pytest.approx(
            level, abs=3.5 * (level * (1 - level) / 300) ** 0.5
        )


def test_the_beta_law_holds_on_a_line_but_edges_spoil_it_in_ten_dimensions():
    options = {"m": 10, "convention": "cross-jain", "simulations": 600}
    line, cube = (cl.hopkins(cl.datasets.uniform(300, d), **options).null for d in (1, 10))
    assert kstest(line, beta(10, 10).cdf).pvalue > 0.001
    assert cube.std() > 1.3 * beta(10, 10).std()


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(-30, 30), st.floats(-1e4, 1e4), st.sampled_from(CONVENTIONS))
def test_units_and_origin_do_not_matter(exponent, shift, convention):
    X, options = cl.datasets.uniform(40, 20), {"convention": convention, "simulations": 9}
    found, moved = cl.hopkins(X, **options), cl.hopkins((X + shift) * 10.0**exponent, **options)
    assert moved.statistic == pytest.approx(found.statistic)
    assert moved.p_value == found.p_value


def test_a_constant_column_is_not_a_dimension():
    X = np.column_stack([BLOBS, np.ones(300)])
    found = cl.hopkins(X, convention="cross-jain", simulations=0)
    assert found.statistic == pytest.approx((found.x**2).sum() / (found.x**2 + found.y**2).sum())


@pytest.mark.parametrize(
    ("X", "options", "said"),
    [
        (cl.datasets.blobs(300, k=1)[0], {}, "does not show that there is more than one cluster"),
        (cl.datasets.uniform(), {}, "no evidence"),
        (np.indices((15, 15)).reshape(2, -1).T, {}, "evenly spaced"),
        (cl.datasets.uniform().round(1), {}, "Rounding may be the cause"),
        (BLOBS, {"simulations": 0}, "no p-value"),
        (BLOBS, {"simulations": 5}, "too few simulations"),
    ],
)
def test_the_result_says_what_it_means(X, options, said):
    assert said in words(cl.hopkins(X, **options))


def test_the_steps_add_up_to_the_result_and_a_seed_repeats_it():
    run = cl.hopkins.run(BLOBS, m=3, seed=5)
    assert [step.kind for step in run.steps] == ["probe"] * 3 + ["sample"] * 3 + ["ratio", "test"]
    sum_x, sum_y = run.steps[2].total, run.steps[5].total
    assert run.result.statistic == pytest.approx(sum_y / (sum_x + sum_y))
    assert f"{run.result.statistic:.3f}" in run.steps[6].note
    assert cl.hopkins(BLOBS, m=3, seed=5).statistic == run.result.statistic
    assert cl.hopkins(BLOBS, m=3, seed=6).statistic != run.result.statistic


@pytest.mark.parametrize(
    ("X", "options", "said"),
    [
        ([[1, 2]], {}, "two distinct points"),
        (np.ones((9, 2)), {}, "two distinct points"),
        ([[1, 2], [3, np.nan]], {}, "(?i)row 1"),
        (BLOBS, {"m": 301}, "only 300 points"),
        (BLOBS, {"m": 0}, "m must"),
        (BLOBS, {"m": 0.1}, "m must"),
        (BLOBS, {"simulations": -1}, "simulations must"),
        (BLOBS, {"convention": "han-kambr"}, "han-kamber"),
    ],
)
def test_bad_input_is_refused_before_the_first_step(X, options, said):
    with pytest.raises(ValueError, match=said):
        next(cl.hopkins.steps(X, **options))


def test_screening_many_columns_changes_no_simulation(monkeypatch):
    X = np.random.default_rng(0).random((300, 20)) * np.arange(20)
    measured = cl.hopkins(X, simulations=5).null
    monkeypatch.setattr("clusterlessons.evaluation.hopkins.WORTH_SCREENING", 0)
    assert cl.hopkins(X, simulations=5).null == pytest.approx(measured, rel=1e-12)
