import subprocess
from queue import Queue

import clusterlessons as cl
from clusterlessons import warming
from clusterlessons.evaluation.comparison import contest


def test_every_method_is_run(monkeypatch):
    names = []
    monkeypatch.setattr(contest, "cluster", lambda name, X, k: names.append(name))
    warming.run_every_method()
    assert sorted(names) == sorted(cl.catalog)


def test_the_other_process_succeeds_beside_a_learners_own_numpy_py(monkeypatch, tmp_path):
    (tmp_path / "numpy.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    run, ended = subprocess.run, Queue()
    monkeypatch.setattr(subprocess, "run", lambda command, **kw: ended.put(run(command, **kw)))
    warming.compile_ahead()
    assert ended.get(timeout=300).returncode == 0
