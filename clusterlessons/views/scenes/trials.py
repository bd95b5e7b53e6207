"""A cluster admitting points on trial, beside the test that decides."""

import numpy as np

from ...core.clustering import NOISE
from ...core.step import Step
from ..boxes import draw_occupied
from ..knobs import Knobs
from ..marks import draw_points, draw_rings
from ..scene import Scene
from ..style import ALERT, GREY, INK, PALE, point_size

TALLEST = 3.5


class TrialsScene(Scene):
    """The members, their area and the rejected points; alongside, the test's bins."""

    def backdrop(self) -> None:
        self.lay_out(side=0.36)
        self.ax.set_title("shaded: the cluster's area;  +: rejected")
        self.side.set(xlim=(0, 1), ylim=(0, TALLEST), title="found ÷ expected")
        self.side.set_xticks([0.12, 0.88], ["short", "long"])
        self.side.set_xlabel("nearest-neighbour distance")
        self.accepted_at = {s.row: i for i, s in enumerate(self.steps) if s.kind == "accept"}

    def draw(self, index: int) -> None:
        step, size = self.steps[index], point_size(len(self.xy))
        labels, members, rejected = self.state(index)
        if step.kind == "done":
            draw_points(self.ax, self.xy, self.run.result.labels)
        else:
            draw_points(self.ax, self.xy[labels < 0], color=PALE, markersize=size)
            draw_points(self.ax, self.xy[labels >= 0], labels[labels >= 0], markersize=size)
            self.ax.plot(*self.xy[rejected].T, "+", color=ALERT, markersize=size + 1)
        if (test := self.newest("fit", index)) is None:
            return
        if step.kind == "skip":
            draw_points(self.ax, self.xy[step.rows], color=ALERT, markersize=size)
        elif step.kind != "done" and self.page.is_exact:
            draw_occupied(self.ax, self.xy[members], test.side)
        if "row" in step.facts:
            draw_rings(self.ax, self.xy[step.row], markersize=size + 6)
        passes, edges = test.p >= self.run.options["level"], np.linspace(0, 1, len(test.counts) + 1)
        heights = np.minimum(test.counts / test.counts.mean(), 0.88 * TALLEST)
        self.side.stairs(heights, edges, fill=True, color=GREY if passes else ALERT, alpha=0.6)
        self.side.axhline(1, color=INK, linewidth=1, linestyle="--")
        verdict = f"{'last test: ' * ('fit' not in step.facts)}p = {test.p:.2g}"
        self.side.text(0.5, 0.93 * TALLEST, verdict, ha="center", color=INK if passes else ALERT)

    def state(self, index: int) -> tuple[np.ndarray, list[int], list[int]]:
        """The labels so far, and the members and rejects of the newest cluster."""
        labels, label = np.full(len(self.xy), NOISE), 0
        members, rejected = list[int](), set[int]()
        for place, step in enumerate(self.steps[: index + 1]):
            if step.kind == "seed":
                members, rejected, label = step.rows.tolist(), set(), self.look(step, place)
                labels[members] = label
            elif step.kind == "accept":
                members.append(step.row)
                labels[step.row] = label
                rejected.discard(step.row)
            elif step.kind == "reject":
                rejected.add(step.row)
        return labels, members, sorted(rejected)

    def look(self, seed: Step, place: int) -> int:
        """A cluster wears its final look from the start, unless its seed is later taken from it."""
        final, taken = self.run.result.labels, self.accepted_at.get(seed.row, -1) > place
        return final.max() + 1 + place % 7 if taken or final[seed.row] < 0 else final[seed.row]

    def knobs(self) -> Knobs:
        return {"level": [0.0, 0.0001, 0.001, 0.01, 0.05], "reach": (1.0, 5.0)}
