"""Kernel k-means, whose centres cannot be drawn: their territories can, and distances to them."""

import numpy as np
from matplotlib.colors import to_rgba_array

from ...algorithms.graph.kernel_kmeans import to_centers
from ...core.arrays import Floats, Ints
from ...core.graphs.similarity import gaussian, kernel_table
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
        self.K = kernel_table(self.run.X, kernel, gamma, share=1)[0]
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

    def sums(self, labels: Ints) -> Floats:
        return (labels == np.arange(labels.max() + 1)[:, None]) @ self.K

    def own_and_other(self, labels: Ints) -> Floats:
        sums, rows = self.sums(labels), np.arange(len(labels))
        squares = to_centers(self.K.diagonal(), sums, sums, labels)
        own = squares[labels, rows]
        if len(squares) > 1:
            squares[labels, rows] = np.inf
        return np.column_stack([own, squares.min(axis=0)])

    def draw(self, index: int) -> None:
        if "labels" not in self.steps[index].facts:
            draw_points(self.ax, self.xy)
            return
        labels = self.steps[index].labels
        if self.is_shaded:
            clusters = labels == np.arange(labels.max() + 1)[:, None]
            to_pixels = np.array([(self.up[own].T @ self.across[own]).ravel() for own in clusters])
            sums = to_pixels, self.sums(labels)
            owner = to_centers(1, *sums, labels).argmin(axis=0).reshape(PIXELS, PIXELS)
            tints = 0.84 + 0.16 * to_rgba_array([color(j) for j in range(labels.max() + 1)])
            self.ax.pcolormesh(*self.grid, tints[owner], zorder=0)
        draw_points(self.ax, self.xy, labels)
        draw_points(self.side, self.own_and_other(labels), labels)

    def knobs(self) -> Knobs:
        knobs = super().knobs() | {"init": ["both", "seeds", "random"]}
        if self.run.options["kernel"] == "precomputed":
            del knobs["kernel"]
            return knobs
        return knobs | {"kernel": ["gaussian", "linear"]}
