"""Kernel k-means, whose centres cannot be drawn: their territories can, and distances to them."""

import numpy as np
from matplotlib.colors import to_rgba_array

from ...core.arrays import Floats, Ints
from ...core.graphs.similarity import gaussian
from ..knobs import Knobs
from ..marks import draw_points
from ..scene import Scene
from ..style import GREY, color

PIXELS = 80


class UnseenScene(Scene):
    """A point on the wrong ground at the left is under the diagonal at the right, and will move."""

    defaults = {"restarts": 1, "init": "random"}

    def backdrop(self) -> None:
        self.lay_out(side=0.42)
        kernel, gamma = self.run.options["kernel"], self.run.result.gamma
        self.is_shaded = kernel == "gaussian" and self.page.is_exact
        if self.is_shaded:  # this kernel is a factor for x times a factor for y
            limits = self.ax.get_xlim(), self.ax.get_ylim()
            self.grid = [np.linspace(*ends, PIXELS) for ends in limits]
            gaps = map(np.subtract.outer, self.xy.T, self.grid)
            self.across, self.up = (gaussian(gap**2, gamma) for gap in gaps)
        ends = [self.own_and_other(it.labels) for it in (self.steps[0], self.run.result)]
        margin = 0.08 * (np.ptp(ends) or 1)
        limit = np.min(ends) - margin, np.max(ends) + margin
        self.side.set(xlim=limit, ylim=limit, aspect="equal", title="squared distance to centres")
        self.side.set(xlabel="its own cluster's", ylabel="the nearest other")
        self.side.plot(limit, limit, color=GREY, linestyle="--", linewidth=1)
        self.side.text(0.97, 0.04, "will move", transform=self.side.transAxes, ha="right", size=8)

    def own_and_other(self, labels: Ints) -> Floats:
        """Each point's squared distances to two centres, from the round that had these labels."""
        rounds = (step for step in self.steps if "own" in step.facts)
        step = next(step for step in rounds if np.array_equal(step.labels, labels))
        return np.column_stack([step.own, step.other if labels.any() else step.own])

    def draw(self, index: int) -> None:
        if "labels" not in self.steps[index].facts:
            draw_points(self.ax, self.xy)
            return
        labels = self.steps[index].labels
        squares = self.own_and_other(labels)
        if self.is_shaded:
            self.draw_territories(labels, squares[:, 0])
        draw_points(self.ax, self.xy, labels)
        draw_points(self.side, squares, labels)

    def draw_territories(self, labels: Ints, own: Floats) -> None:
        """A place's squared distance to a centre is 2 − 2 × mean similarity − mean of `own`."""
        nearness = [
            2 * self.up[members].T @ self.across[members] / members.sum() + own[members].mean()
            for members in labels == np.arange(labels.max() + 1)[:, None]
        ]
        tints = 0.84 + 0.16 * to_rgba_array([color(j) for j in range(len(nearness))])
        self.ax.pcolormesh(*self.grid, tints[np.argmax(nearness, axis=0)], zorder=0)

    def knobs(self) -> Knobs:
        knobs = super().knobs() | {"init": ["both", "seeds", "random"]}
        if self.run.options["kernel"] == "precomputed":
            del knobs["kernel"]
            return knobs
        return knobs | {"kernel": ["gaussian", "linear"]}
