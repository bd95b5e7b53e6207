"""From a key press on a slider to new pixels, in JupyterLab and Chromium. These are wall times."""

import tempfile
from pathlib import Path
from statistics import median

import nbformat

from tests.browser.lab import running_lab

from . import sliders
from .measure import LOG, Measure
from .report import marked, ms

COLUMNS = ["Work", "Ours", "`interact`", "Ratio", "Target"]

OURS = """
import clusterlessons as cl
X = cl.datasets.disc({n})
cl.play(cl.kmeans, X, k=5, restarts={restarts})
"""
THEIRS = """
import ipywidgets, matplotlib.pyplot as plt
states = [(s.labels, s.centers) for s in cl.kmeans.steps(X, 5, restarts=2) if "labels" in s.facts]

@ipywidgets.interact(step=ipywidgets.IntSlider(0, 0, len(states) - 1))
def show(step):
    labels, centers = states[step]
    plt.figure(figsize=(7.2, 3.9))
    plt.scatter(*X.T, c=labels, s=6)
    plt.scatter(*centers.T, c="red")
    plt.title(step)
    plt.show()
"""
# Both are timed alike: from the key going down to the first screen refresh with the new picture.
STOPWATCH = """cell => {
    window.lap = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error("The picture did not change.")), 10000);
        let began;
        addEventListener("keydown", () => began = performance.now(), {capture: true, once: true});
        const stop = () => requestAnimationFrame(() => resolve(performance.now() - began));
        cell.addEventListener("load", stop, {capture: true, once: true});
        const watched = {subtree: true, attributeFilter: ["data-showing"]};
        new MutationObserver(stop).observe(cell, watched);
    });
}"""


def rows():
    with tempfile.TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
        for n in (2000, 20_000):
            turns = [turn for _ in range(3) for turn in _turns(*_open(lab, n, restarts=10))]
            new, ahead, interact = map(median, zip(*turns))
            yield _row("A new frame", n, new, interact, 2.5)
            yield _row("A frame sent ahead", n, ahead, interact, 4)
        ours, _ = _open(lab, 2000, restarts=1)
        lap = median(_press(ours, ours.locator(".noUi-handle").first) for _ in range(5))
        LOG.append(Measure("Moving k", "disc", 2000, wall_seconds=lap))
        cell = marked(ms(lap), lap > sliders.BUDGET)
        yield ["Moving k, 2,000 points", cell, "", "", f"{ms(sliders.BUDGET)} ms"]


def _turns(ours, theirs):
    """Page Up jumps past the frames that were sent ahead; an arrow key lands on one."""
    slider, handle = ours.locator("input[type=range]"), theirs.locator(".noUi-handle")
    for _ in range(9):
        yield _press(ours, slider, "PageUp"), _press(ours, slider), _press(theirs, handle)


def _row(work, n, ours, theirs, target):
    for stage, lap in [("ours", ours), ("peer", theirs)]:
        LOG.append(Measure(work, "disc", n, stage, wall_seconds=lap))
    ratio = marked(f"{theirs / ours:.1f}", theirs / ours < target)
    return [f"{work}, {n:,} points", ms(ours), ms(theirs), ratio, f"{target:g}"]


def _open(lab, n, restarts):
    cells = map(nbformat.v4.new_code_cell, [OURS.format(n=n, restarts=restarts), THEIRS])
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    name = f"timing-{n}-{restarts}.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells), metadata=kernel), lab.folder / name)
    lab.open(name)
    lab.run_all()
    lab.cell("ipywidgets.interact").locator("img").wait_for()
    return lab.cell("cl.play"), lab.cell("ipywidgets.interact")


def _press(cell, control, key="ArrowRight"):
    control.focus()
    cell.page.wait_for_timeout(700)  # a learner reads the sentence
    cell.evaluate(STOPWATCH)
    cell.page.keyboard.press(key)
    return cell.page.evaluate("window.lap") / 1000


JOBS = {"lab": rows}
