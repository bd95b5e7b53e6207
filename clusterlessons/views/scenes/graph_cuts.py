"""Chameleon's graph being cut into parts and rejoined, beside the score of each merge."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ...core.arrays import Bools, Ints
from ...core.graphs.bisection import bisect, within
from ..knobs import Knobs
from ..marks import draw_edges, draw_points
from ..scene import Changes, Scene
from ..style import ALERT, GREY, INK, PALE
from ..trees import Dendrogram


class GraphCutsScene(Scene):
    """Edges inside a part are grey. Those being cut or mended are red, and inner cuts black."""

    drag_hint = "Drag among the scores to set k."

    def backdrop(self) -> None:
        self.lay_out(side=0.36)
        found = self.run.result
        self.ends = np.transpose(found.graph.nonzero())
        self.ends = self.ends[self.ends[:, 0] < self.ends[:, 1]]
        self.distinct = np.concatenate(self.steps[0].parts)
        self.shape = Dendrogram(found.tree, len(found.tree) + 1)
        merges = [step for step in self.steps if step.kind == "merge" and step.score > 0]
        self.scores = np.reshape([(step.clusters, step.score) for step in merges], (-1, 2))
        low, high = self.scores[:, 1].min(initial=0.5), self.scores[:, 1].max(initial=1)
        self.side.set(yscale="log", ylim=(low / 2, 2 * high), xlim=(self.shape.n, 0))
        self.side.set(xlabel="clusters left", title="score of each merge")
        self.side.locator_params(axis="x", integer=True, nbins=5)
        self.side.yaxis.set_major_formatter("{x:g}")
        self.side.minorticks_off()
        self.side.plot(*self.scores.T, "o", color=PALE, markersize=4)

    def draw(self, index: int) -> None:
        step, leaves = self.steps[index], self.run.result.leaves
        if step.kind in ("graph", "bisect"):
            groups = self.parts_at(index)
            if step.kind == "bisect":
                self.draw_edges(self.across(self.parts_at(index - 1), groups), ALERT, 1.4)
        else:
            merges = self.shape.n - step.clusters - (step.kind == "merge")
            groups = self.shape.lasting_labels(merges)[leaves]
            done = self.scores[self.scores[:, 0] >= step.clusters]
            self.side.plot(*done.T, "o", color=INK, markersize=4)
            if step.kind == "merge":
                self.draw_seams(groups, self.shape.lasting_labels(merges + 1)[leaves], step.pair)
                self.side.plot(*done[done[:, 0] == step.clusters].T, "o", color=ALERT)
            else:
                self.side.axvline(step.clusters - 0.5, color=ALERT, linestyle="--", linewidth=1.2)
        self.draw_edges(self.inside(groups), GREY, 0.4, zorder=1)
        draw_points(self.ax, self.xy[groups >= 0], groups[groups >= 0])

    def note(self, index: int) -> str:
        step = self.steps[index]
        if "undone" in step.facts:  # the usual note speaks of heights, which are not on show
            return step.say("Undo the last {undone:# merge}, to leave {clusters:# cluster}.")
        return step.note

    def parts_at(self, index: int) -> Ints:
        """Each row's part during the cutting. The first piece of a part keeps its number."""
        groups, fresh = np.full(len(self.xy), -1), 0
        for step in self.steps[: index + 1]:
            for part in step.parts[step.kind == "bisect" :]:
                groups[part], fresh = fresh, fresh + 1
        return groups

    def draw_seams(self, before: Ints, after: Ints, pair: tuple[int, int]) -> None:
        """The edges between two clusters, and the cut inside each that they are judged by."""
        found = self.run.result
        for leaf in pair:
            own = before == before[np.argmax(found.leaves == leaf)]
            rows = np.intersect1d(np.flatnonzero(own), self.distinct)
            halves = before.copy()
            halves[rows[bisect(within(found.graph, rows))[0]]] = -1
            self.draw_edges(self.across(before, halves), INK, 1)
        self.draw_edges(self.across(after, before), ALERT, 1.4)

    def inside(self, groups: Ints) -> Bools:
        return groups[self.ends[:, 0]] == groups[self.ends[:, 1]]

    def across(self, coarse: Ints, fine: Ints) -> Bools:
        return self.inside(coarse) & ~self.inside(fine)

    def draw_edges(self, chosen: Bools, color: str, width: float, **style: Any) -> None:
        look = {"color": color, "linewidth": width, "zorder": 3, **style}
        draw_edges(self.ax, self.xy, self.ends[chosen], **look)

    def knobs(self) -> Knobs:
        n = len(self.distinct)
        return {
            "k": range(1, min(n, max(10, 2 * self.run.options["k"])) + 1),
            "neighbors": range(1, min(max(n, 2), 41)),
            "part_size": range(1 + n // 200, max(n // 2, 2) + 1),
            "alpha": (0.0, 5.0),
        }

    def drag(self, ax: Axes, x: float, y: float) -> Changes:
        k = int(np.clip(np.ceil(x), 1, self.shape.n))
        return {} if k == self.run.options["k"] else {"k": k}
