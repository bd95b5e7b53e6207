"""SBAC's hierarchy growing, with what each column had to say for the latest merge."""

from dataclasses import replace
from itertools import islice
from weakref import WeakKeyDictionary

import numpy as np

from ...algorithms.hierarchical.sbac import LINKAGES
from ...core.arrays import Ints
from ...core.categories import as_mixed
from ...core.metrics.goodall import Evidence, evidence
from ...core.step import Step
from ..knobs import Knobs
from ..marks import draw_rings
from ..style import ALERT, GREY, INK
from . import merges

MOST_COLUMNS = 20
# By first step, which runs that differ only in k have in common.
_ranked: WeakKeyDictionary[Step, list[Evidence]] = WeakKeyDictionary()


class EvidenceScene(merges.MergesScene):
    """A bar is a column's surprise, averaged over the pairs across the merge. Luck gives 2."""

    size = (8.6, 3.9)

    def backdrop(self) -> None:
        super().backdrop()
        if self.page.points is None:
            self.click_modes = ()
        self.ax.set_position((0.07, 0.12, 0.29, 0.81))
        self.side.set_position((0.7, 0.16, 0.29, 0.77))
        if (first := self.steps[0]) not in _ranked:
            table = as_mixed(self.run.X, self.run.options["categorical"])
            _ranked[first] = [  # a bar needs few digits, and these tables are n × n
                replace(column, surprise=column.surprise.astype(np.float16))
                for column in islice(evidence(table), MOST_COLUMNS)
            ]
        self.columns = _ranked[first]
        most = max([step.most for step in self.steps if step.kind == "column"] + [3])
        self.bars = self.figure.add_axes((0.475, 0.12, 0.15, 0.81))
        self.bars.set(xlim=(0, 1.05 * most), ylim=(max(len(self.columns), 1) - 0.4, -0.6))
        self.bars.set(xlabel="dotted: luck alone", title="surprise by column")
        names = [str(column.column)[:14] for column in self.columns]
        self.bars.set_yticks(range(len(names)), names, size=8)
        self.bars.axvline(2, color=INK, linestyle=":", linewidth=1)

    def draw(self, index: int) -> None:
        super().draw(index)
        step = self.steps[index]
        if step.kind == "column":
            draw_rings(self.ax, self.xy[list(step.pair)], markersize=14)
            self.draw_bars(*np.reshape(step.pair, (2, 1)))
        elif step.kind == "cut" and len(self.shape.tree):
            cut = self.shape.n - step.clusters  # the last merge that was kept
            if cut:
                kept = self.steps[index - 1 - len(self.shape.tree) + cut]
                self.draw_bars(np.array(kept.first), np.array(kept.second), GREY)

    def draw_reason(self, step: Step, first: Ints, second: Ints) -> None:
        super().draw_reason(step, first, second)
        self.draw_bars(first, second)

    def draw_bars(self, first: Ints, second: Ints, color: str = ALERT) -> None:
        means = [column.between(first, second).mean(dtype=float) for column in self.columns]
        self.bars.hlines(range(len(means)), 0, means, color=color, linewidth=7)

    def farthest_pair(self, first: Ints, second: Ints) -> list[int]:
        across = self.run.result.dissimilarities[np.ix_(first, second)]
        i, j = divmod(int(across.argmax()), len(second))
        return [first[i], second[j]]

    def knobs(self) -> Knobs:
        return super().knobs() | {"linkage": list(LINKAGES)}
