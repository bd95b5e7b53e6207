import gc
from functools import partial

import numba
import pytest
from tqdm import tqdm

import clusterlessons.core.compiled  # noqa: F401
from clusterlessons.core import waiting


@pytest.mark.parametrize("compiles", [False, True])
def test_time_spent_compiling_does_not_count_towards_a_bar(monkeypatch, compiles):
    monkeypatch.setattr(waiting, "tqdm", partial(tqdm, disable=False))
    bar = waiting.with_progress(range(2), "Adding")
    for number in bar:
        if compiles:
            numba.njit(lambda x: x + 1)(number)
    assert (bar.delay > waiting.DELAY) == compiles


@pytest.mark.parametrize("collecting", [False, True])
def test_compiling_leaves_the_garbage_collector_as_it_was_even_if_it_fails(collecting):
    (gc.enable if collecting else gc.disable)()
    try:
        with pytest.raises(numba.TypingError):
            numba.njit(lambda x: x.nothing)(1)
        assert gc.isenabled() == collecting
    finally:
        gc.enable()
