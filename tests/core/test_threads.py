import threading

import numpy as np
import pytest

import clusterlessons as cl
from clusterlessons.core.density import landscape
from clusterlessons.core.metrics import goodall
from clusterlessons.core.threads import AHEAD, map_ahead


@pytest.mark.parametrize("n", [0, 1, 2, 3, 20])
def test_results_come_in_order(n):
    assert list(map_ahead(pow, range(n), [2] * n)) == [i**2 for i in range(n)]


def test_little_is_done_ahead_and_no_thread_outlives_an_early_stop():
    done, threads = [], threading.active_count()
    results = map_ahead(done.append, range(100))
    next(results)
    results.close()
    assert (len(done), threading.active_count()) == (AHEAD + 1, threads)


def test_an_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(map_ahead(divmod, [1, 1], [1, 0]))


def test_sbac_gives_the_same_on_two_cores(monkeypatch):
    X = np.random.default_rng(0).normal(size=(80, 7)).round(1)
    X[::3, 2] = X[1:, 4] = np.nan
    alone = cl.sbac(X, 3)
    monkeypatch.setattr(goodall, "FEW_ROWS", 0)
    assert np.array_equal(cl.sbac(X, 3).dissimilarities, alone.dissimilarities)


def test_denclue_gives_the_same_on_two_cores(monkeypatch):
    X = cl.datasets.blobs(200)[0]
    alone = cl.denclue(X)
    monkeypatch.setattr(landscape, "BATCH", 10_000)
    shared = cl.denclue(X)
    assert np.array_equal(shared.attractors, alone.attractors)
    assert np.array_equal(shared.labels, alone.labels)
