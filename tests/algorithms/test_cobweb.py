from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import clusterlessons as cl
from tests.strategies import grids

ZOO = cl.datasets.zoo().drop(columns="type")


def guesses(X):
    return sum((count / len(X)) ** 2 for column in X.T for count in Counter(column).values())


def category_utility(X, groups, skill=guesses):
    everyone = X[sum(groups, [])]
    gains = [len(g) / len(everyone) * (skill(X[g]) - skill(everyone)) for g in groups]
    return sum(gains) / len(groups)


def check_every_score(X, steps, skill):
    """Rebuild each operator's partition from the rows, and score it from scratch."""
    shape = {}
    for step in steps:
        if "add" in step.facts.get("scores", {}):
            children, new = shape[step.at][1], [step.row]

            def rows(concepts):
                return [c.rows[: shape[c][0]] for c in concepts]

            def hosted(groups, new=new):
                return [
                    category_utility(X, [g + new if g is host else g for g in groups], skill)
                    for host in groups
                ]

            groups = rows(children)
            a, b = np.argsort(-np.round(hosted(groups), 10), kind="stable")[:2]
            right = {
                "add": max(hosted(groups)),
                "create": category_utility(X, [*groups, new], skill),
            }
            if len(groups) > 2:
                rest = [g for j, g in enumerate(groups) if j not in (a, b)]
                right["merge"] = category_utility(X, [*rest, groups[a] + groups[b] + new], skill)
            if below := shape[children[a]][1]:
                right["split"] = max(hosted(groups[:a] + groups[a + 1 :] + rows(below)))
            assert step.scores == pytest.approx(right, abs=1e-9)
            assert step.utility == pytest.approx(max(right.values()), abs=1e-9)
        shape.update(step.facts.get("tree", {}))


def check_sums(concept):
    assert concept.summary[0] == len(concept.rows) == len(set(concept.rows))
    if concept.children:
        assert sum(c.summary for c in concept.children) == pytest.approx(concept.summary)
        assert sorted(r for c in concept.children for r in c.rows) == sorted(concept.rows)
    for child in concept.children:
        check_sums(child)


@given(grids(most=16))
def test_scores_are_those_of_the_formula_and_no_record_is_counted_twice(X):
    story = cl.cobweb.run(X)
    check_every_score(X, story.steps, guesses)
    check_sums(story.result.root)


def test_all_four_operators_fire_with_the_right_scores():
    story = cl.cobweb.run(ZOO[:40])
    assert {"add", "create", "merge", "split"} <= {step.kind for step in story.steps}
    check_every_score(ZOO[:40].to_numpy(), story.steps, guesses)
    check_sums(story.result.root)


def test_two_records_branch_unless_they_are_identical():
    assert cl.cobweb([["a", "x"], ["b", "y"]]).utility == 0.5
    assert not cl.cobweb([["a", "x"]] * 5).root.children


def test_merging_and_splitting_raise_the_mean_utility():
    means = [
        np.mean([cl.cobweb(ZOO, reorganize=allowed, seed=seed).utility for seed in range(15)])
        for allowed in (False, True)
    ]
    assert means[1] > means[0]


@pytest.mark.parametrize("k", [1, 2, 3, 7, 20])
def test_k_clusters_report_their_own_utility_and_shares(k):
    found = cl.cobweb(ZOO, k)
    groups = [np.flatnonzero(found.labels == j).tolist() for j in range(k)]
    assert found.utility == pytest.approx(category_utility(ZOO.to_numpy(), groups))
    assert found.shares["milk", True].tolist() == ZOO.milk.groupby(found.labels).mean().tolist()


def test_the_tree_guesses_a_hidden_column_of_new_records():
    house = cl.datasets.house_votes()
    new = house[300:].drop(columns="party")
    filled = cl.cobweb(house[:300]).fill(new)
    assert np.mean(filled.party == house.party[300:]) > 0.85
    assert filled.notna().all(axis=None)
    assert (filled[new.columns] == new).sum().equals(new.count())


def test_what_it_cannot_do_is_refused():
    with pytest.raises(ValueError, match="'name' has 101"):
        cl.cobweb(ZOO.assign(name=ZOO.index))
    with pytest.raises(ValueError, match=r"measurements.*classit"):
        cl.cobweb(cl.datasets.blobs(50)[0])
    with pytest.raises(ValueError, match="only 2"):
        cl.cobweb(list("aabb"), 3)
    with pytest.raises(ValueError, match="'wings'"):
        cl.cobweb(ZOO).fill(pd.DataFrame({"wings": [True]}))


def test_another_k_is_read_off_the_same_tree():
    story = first = cl.cobweb.run(ZOO, 3)
    for k in (9, None, 2):
        story, fresh = story.changed({"k": k}), cl.cobweb.run(ZOO, k)
        assert story.result.root is first.result.root
        assert story.result.labels.tolist() == fresh.result.labels.tolist()
        assert story.result.shares.equals(fresh.result.shares)
        assert (len(story.steps), story.steps[-1].note) == (len(fresh.steps), fresh.steps[-1].note)
