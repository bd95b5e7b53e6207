"""Drawing what OPTICS and HDBSCAN build: the reachability plot, and the tree of branches."""

from collections.abc import Iterable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Floats
from ..core.clustering import Clustering
from .marks import draw_segments, draw_shape
from .style import GREY, INK, PALE, STYLE, color
from .trees import draw_cut

FEW = 15  # so few bars or branches are told apart, and named


def reachability_plot(found: Clustering, *, title: str = "", ax: Axes | None = None) -> Axes:
    """A bar for each point in the order of `cl.optics`, with its cut or its valleys underneath."""
    if not (isinstance(found, Clustering) and "reachability" in found.facts):
        raise ValueError("Give the result of OPTICS: cl.reachability_plot(cl.optics(X)).")
    ax = ax or plt.figure(figsize=(7, 3), layout="constrained").add_subplot()
    with plt.rc_context(STYLE):
        Skyline(found, ax).draw_result()
        ax.set_title(title)
    return ax


class Skyline:
    """The axes of a reachability plot. A bar that reaches the top has no reachability at all."""

    def __init__(self, found: Clustering, ax: Axes) -> None:
        self.found, self.ax, self.plot = found, ax, found.reachability[found.order]
        n, highest = len(self.plot), self.plot.max(where=self.plot < np.inf, initial=0)
        self.top = (1.5 if n <= FEW else 1.15) * (highest or 1)
        ax.set(xlim=(-0.5 - n / 100, n - 0.5), ylim=(-0.16 * self.top, self.top))
        ax.set(xlabel="order of visiting", ylabel="reachability")
        ax.set_yticks([tick for tick in ax.get_yticks() if 0 <= tick <= self.top])
        if found.row_names is not None and n <= FEW:
            ax.set_xticks(range(n), found.row_names[found.order], parse_math=False)

    def bars(self, heights: Floats, first: int = 0, **style: Any) -> None:
        """Bars side by side, as one filled shape, which draws far faster than `bar`."""
        edges = (first + np.arange(len(heights) + 1) - 0.5).repeat(2)
        outline = np.pad(heights.clip(max=self.top).repeat(2), 1)
        draw_shape(self.ax, edges, outline, **{"linewidth": 0.4, **style})
        if len(self.plot) <= FEW:
            self.ax.vlines(edges[::2], 0, self.top, color="white", linewidth=3, zorder=1.5)

    def draw_result(self) -> None:
        labels = self.found.labels[self.found.order]
        starts = np.flatnonzero(np.diff(labels, prepend=-2))
        for first, heights in zip(starts.tolist(), np.split(self.plot, starts[1:])):
            self.bars(heights, first, color=color(labels[first]))
        if eps := self.found.options["eps"]:
            draw_cut(self.ax, eps)
        elif len(valleys := self.found.valleys):
            tiers = np.zeros(len(valleys))  # each valley is drawn below those inside it
            for i, (first, last) in enumerate(valleys):
                inner = (valleys[:i, 0] <= last) & (valleys[:i, 1] >= first)
                tiers[i] = 1 + tiers[:i][inner].max(initial=0)
            depth = -0.16 * self.top * tiers / (tiers.max() + 1)
            ends = (np.column_stack([column, depth]) for column in valleys.T)
            draw_segments(self.ax, *ends, color=INK, marker="|", markersize=3)


class Icicles:
    """HDBSCAN's branches, each as wide as its number of points: its area is its stability."""

    def __init__(self, found: Clustering, ax: Axes) -> None:
        self.found, self.ax, n = found, ax, len(found.labels)
        self.middles = [0.0] * len(found.branches)
        for number, branch in enumerate(found.branches):
            widths = np.array([found.branches[child].sizes[0] for child in branch.children])
            places = self.middles[number] + np.cumsum(widths) - (widths + widths.sum()) / 2
            for child, place in zip(branch.children, places):
                self.middles[child] = place
        self.deepest = max(max(branch.until, default=1) for branch in found.branches)
        ax.set(xlim=(-0.53 * n, 0.53 * n), ylim=(1.04 * self.deepest, 0), xticks=[])
        ax.set(xlabel="width: points in the branch", ylabel="λ = 1 / radius")

    def label_of(self, number: int) -> int:
        """The label of the first point in a branch."""
        node, n = self.found.branches[number].node, len(self.found.labels)
        while node >= n:
            node = int(self.found.tree[node - n, 0])
        return self.found.labels[node]

    def draw(self, colors: Iterable[tuple[int, str]] = ()) -> None:
        looks = dict(colors)
        for number, branch in enumerate(self.found.branches):
            if branch.sizes:
                depths = np.repeat([branch.birth, *branch.until], 2)[1:-1]
                half, middle = np.repeat(branch.sizes, 2) / 2, self.middles[number]
                outline = middle + np.append(-half, half[::-1]), np.append(depths, depths[::-1])
                draw_shape(self.ax, *outline, fc=looks.get(number, PALE), ec=GREY, lw=0.5)
                if len(self.middles) <= FEW:
                    self.ax.text(
                        middle,
                        depths[[0, -1]] @ (0.7, 0.3),
                        str(number),
                        ha="center",
                        va="center",
                        size=8,
                    )

    def draw_result(self) -> None:
        self.draw((number, color(self.label_of(number))) for number in self.found.chosen)
