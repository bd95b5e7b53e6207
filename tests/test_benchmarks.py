"""The benchmark leaves nothing out, and survives what it measures. Nothing here is timed."""

import os
import signal
import sys
from pathlib import Path

import numpy as np
import pytest

if sys.platform != "linux":
    pytest.skip("The benchmark reads /proc.", allow_module_level=True)

import clusterlessons as cl
from benchmarks import data, methods, sliders, survey
from benchmarks.cli import SECTIONS, chosen
from benchmarks.measure import Measure, measure
from benchmarks.report import update
from clusterlessons.course import chapters

PAGE = Path(__file__).parents[1] / "docs/speed.md"
OURS = {name for name, it in cl.catalog.items() if it.__module__.startswith("clusterlessons.")}


def test_every_method_and_interface_has_a_job():
    plan = {section: set(jobs) for section, jobs in chosen([]).items()}
    assert plan["methods"] >= OURS >= methods.CLAIMS.keys()
    assert plan["players"] >= OURS
    assert plan["chapters"] == chapters("notebooks").keys()
    assert plan["commands"] >= {"import", "start", "check", "grade"}
    assert plan["tools"] >= {"playground", "read_table", "choose_k", "silhouette", "adjusted_rand"}
    assert plan["checks"] and plan["browser"]
    assert plan["peers"] | plan["tools"] <= set(cl.__all__)


def test_names_choose_sections_and_jobs():
    assert list(chosen(["pam"])) == ["methods", "players", "peers", "chapters"]
    assert chosen(["peers", "pam", "som"]) == {"peers": ["pam", "som"]}
    with pytest.raises(ValueError, match="Nothing is called pamm"):
        chosen(["pamm"])


@pytest.mark.parametrize("name", data.UNTUNED)
def test_the_data_repeat_and_have_a_categorical_form(name):
    X, codes = data.untuned(name, 200), data.untuned(name, 200, categorical=True)
    assert np.array_equal(X, data.untuned(name, 200))
    assert len(X) == len(codes) == 200
    assert set(codes.flat) == set(range(5))


def spin():
    while True:
        pass


@pytest.mark.parametrize(
    ("work", "cap", "outcomes"),
    [
        (int, 30, ["done", "done"]),
        (lambda: cl.standardize([]), 30, ["refused"]),
        (lambda: int("not ours"), 30, ["failed"]),
        (lambda: os.kill(os.getpid(), signal.SIGKILL), 30, ["failed"]),
        (spin, 0.02, ["stopped"]),
    ],
)
def test_each_way_of_ending_is_told_apart(work, cap, outcomes):
    found = measure(Measure("test"), lambda: [("first", work), ("second", int)], cap)
    assert [(m.stage, m.outcome) for m in found] == list(zip(["first", "second"], outcomes))


def test_growth_past_the_claim_is_marked():
    usual, large = {"chain": Measure("", seconds=0.05)}, [Measure("", "chain", seconds=5)]
    assert survey.growth(usual, large, claim=2) == "2.0"
    assert survey.growth(usual, large, claim=1) == "**2.0** ✗ chain"
    assert survey.growth(usual, large, 1, rounds=lambda data, n: n) == "2.0 (1.0 a round) chain"
    assert "✗" in survey.growth(usual, large, 1, rounds=lambda data, n: 7)


def test_a_stopped_call_has_its_memory_recorded():
    def hoard():
        return np.ones(2**24), spin()

    [found] = measure(Measure("test"), lambda: [("call", hoard)], cap=1.5)
    assert (found.outcome, found.megabytes) == ("stopped", pytest.approx(128, abs=15))


def test_each_slider_is_moved_from_where_the_player_began():
    player, seen = cl.play(cl.kmeans, data.groups(50), k=3), {}
    for name, move, undo in sliders.moves(player):
        undo()
        move()
        seen[name] = [player.run.options[option] for option in ("k", "restarts", "seed")]
    assert seen == {"k": [4, 1, 0], "restarts": [3, 2, 0], "seed": [3, 1, 1]}


def test_the_page_has_a_place_for_each_section_and_only_that_is_rewritten(tmp_path):
    (page := tmp_path / "speed.md").write_bytes(PAGE.read_bytes())
    for section in ["hardware", *SECTIONS]:
        update(page, section, [])
    empty = page.read_text(encoding="utf-8")
    update(page, "tools", ["| a | 1 |", "| b | 2 |"])
    update(page, "tools", ["| a | 3 |"], keep=True)
    marker = "<!-- benchmark: tools -->\n\n"
    expected = empty.replace(marker, marker + "| a | 3 |\n| b | 2 |\n")
    assert page.read_text(encoding="utf-8") == expected
