import numpy as np
import pytest
from hypothesis import given

import clusterlessons as cl
from clusterlessons.algorithms.model.growing import leaves
from tests.algorithms.test_cobweb import check_every_score, check_sums
from tests.strategies import clouds

X, TRUTH = cl.datasets.blobs(150, centers=[(0, 0), (12, 1), (6, 11)])


@given(clouds(most=14))
def test_scores_are_those_of_the_formula(points):
    def skill(group):
        return np.sum(1 / np.maximum(group.std(axis=0), 0.5)) / (2 * np.sqrt(np.pi))

    story = cl.classit.run(points, acuity=0.5)
    check_every_score(points, story.steps, skill)
    check_sums(story.result.root)


def test_the_size_of_a_gap_matters_as_it_would_not_to_binned_values():
    assert cl.classit([0, 10], acuity=1).utility == pytest.approx(0.1128, abs=1e-4)
    assert cl.classit([0, 4], acuity=1).utility == pytest.approx(0.0705, abs=1e-4)


def test_an_acuity_above_every_spread_leaves_one_concept():
    found = cl.classit(X, acuity=50, cutoff=0)
    assert (found.utility, found.root.children) == (0, [])


def test_a_higher_cutoff_keeps_fewer_leaves():
    counts = [leaves(cl.classit(X, acuity=0.2, cutoff=cutoff).root) for cutoff in (0, 0.1, 10)]
    assert counts[0] > counts[1] > counts[2] == 1


def test_the_default_acuity_is_fine_enough_for_k():
    assert len(cl.classit(X, 10).sizes) == 10
    with_outlier = cl.classit(np.r_[X, [[1e6, 0]]], 4)
    assert sorted(with_outlier.sizes)[0] == 1
    with pytest.raises(ValueError, match="smaller acuity"):
        cl.classit(X, 3, acuity=50)


def test_sorted_rows_do_no_harm_by_default():
    order = np.argsort(X[:, 0])
    found = cl.classit(X[order], 3)
    assert cl.adjusted_rand(TRUTH[order], found) > 0.9
    assert found.centers[0] == pytest.approx(X[order][found.labels == 0].mean(axis=0))


@pytest.mark.parametrize(
    ("sizes", "centers"),
    [([300, 20], [(0, 0), (8, 0)]), (400, [(10 * i, 10 * j) for i in range(4) for j in range(2)])],
)
def test_the_default_acuity_suits_unequal_groups_and_many_groups(sizes, centers):
    points, truth = cl.datasets.blobs(sizes, centers=centers)
    assert cl.adjusted_rand(truth, cl.classit(points, len(centers))) > 0.95


@pytest.mark.parametrize("k", [3, 100])
def test_a_tree_from_trials_tells_the_story_of_the_acuity_that_it_reports(k):
    tried = cl.classit.run(X, k)
    told = cl.classit.run(X, k, acuity=tried.result.acuity)
    assert [step.note for step in tried.steps] == [step.note for step in told.steps]
    assert tried.steps[0].at is tried.result.root
