"""Each chapter in a new kernel with nothing compiled yet, as on a learner's first day."""

import os
import tempfile
import time
from ast import literal_eval
from functools import partial
from pathlib import Path

import psutil
from nbformat.v4 import new_code_cell

from clusterlessons.course import chapters
from clusterlessons.practice.kernel import kernel_client
from clusterlessons.practice.notebook import read_notebook

from . import sliders
from .measure import LOG, Measure, megabytes
from .report import marked, ms

COLUMNS = ["Chapter", "Wall (s)", "Kernel's processor (s)", "Peak MB", "Slowest slider", "Which"]
BUDGET, CAP = 20, 120  # seconds for the chapter, and for one cell
TRY_SLIDERS = f"""
import sys
sys.path.append({str(Path(__file__).parents[1])!r})
from benchmarks.sliders import slowest_on_show
slowest_on_show()
"""


def rows(path):
    client = kernel_client(read_notebook(path), timeout=CAP)
    with tempfile.TemporaryDirectory() as empty:
        began = time.perf_counter()
        with client.setup_kernel(cwd=empty, env=os.environ | {"NUMBA_CACHE_DIR": empty}):
            for index, cell in enumerate(client.nb.cells):
                client.execute_cell(cell, index)
            wall, pid = time.perf_counter() - began, client.km.provisioner.pid
            seconds, peak = sum(psutil.Process(pid).cpu_times()[:4]), megabytes("VmHWM", pid)
            client.nb.cells.append(last := new_code_cell(TRY_SLIDERS))
            client.execute_cell(last, len(client.nb.cells) - 1)
    slowest, which = literal_eval(last.outputs[-1].data["text/plain"])
    LOG.append(Measure("chapter", path.stem, None, "cold", seconds, peak, wall_seconds=wall))
    cold = marked(f"{wall:.1f}", wall > BUDGET), f"{seconds:.1f}", f"{peak:,.0f}"
    slider = marked(ms(slowest), slowest > sliders.BUDGET) if which else ""
    yield [path.stem, *cold, slider, which]


JOBS = {name: partial(rows, path) for name, path in chapters("notebooks").items()}
