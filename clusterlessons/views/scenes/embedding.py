"""Spectral clustering: the graph, beside its eigenvalues and its embedding."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ...core.arrays import Floats
from ..knobs import Knobs
from ..marks import MOST_DRAWN, draw_edges, draw_points, draw_rings, draw_segments
from ..projection import Projection
from ..scene import Scene
from ..style import ALERT, GREY, INK, point_size

MOST_EDGES = 8000


def strongest_edges(graph: Any) -> Any:
    """The two ends of each edge, or of the heaviest few thousand."""
    pairs = graph.tocoo()
    once = np.flatnonzero((pairs.row < pairs.col) & (pairs.data > 0.01 * pairs.data.max(initial=0)))
    kept = once[np.argsort(-pairs.data[once], kind="stable")[:MOST_EDGES]]
    return np.array([pairs.row[kept], pairs.col[kept]])


def draw_vector(ax: Axes, xy: Floats, vector: Floats) -> None:
    """Points coloured by their value in an eigenvector: red above zero, blue below."""
    every, top = 1 + len(xy) // MOST_DRAWN, np.abs(vector).max()
    look: dict[str, Any] = {"s": (point_size(len(xy)) + 1) ** 2, "linewidths": 0, "zorder": 3}
    x, y = xy[::every].T
    ax.scatter(x, y, c=vector[::every], cmap="coolwarm", vmin=-top, vmax=top, **look)


class EmbeddingScene(Scene):
    """The same edges are drawn in both spaces: the embedding is the layout that shortens them."""

    size = (7.2, 4.4)

    def backdrop(self) -> None:
        self.lay_out(side=0.42)
        self.side.set_position((0.665, 0.12, 0.315, 0.47))
        self.values = self.figure.add_axes((0.665, 0.74, 0.315, 0.19))
        self.spectrum, found = self.newest("spectrum", len(self.steps) - 1), self.run.result
        self.numbers = np.arange(1, len(self.spectrum) + 1)
        self.values.plot(self.numbers, self.spectrum, "o", color=GREY, markersize=4)
        self.values.set_title("lowest eigenvalues")
        self.values.margins(0.08, 0.2)
        self.values.xaxis.set_major_locator(MaxNLocator(10, integer=True))

        k = found.embedding.shape[1]
        self.places = Projection(found.embedding).xy
        names = ["eigenvector 1", "eigenvector 2" * (k > 1)] if k <= 2 else ["flattened to 2-D", ""]
        middle, half = (self.places.max(0) + self.places.min(0)) / 2, np.ptp(self.places, axis=0)
        half = 0.6 * (half.max() or 1)
        self.side.set(xlabel=names[0], ylabel=names[1], title="embedding", xticks=[], yticks=[])
        self.side.set(xlim=middle[0] + [-half, half], ylim=middle[1] + [-half, half])
        self.edges = strongest_edges(found.graph)
        self.first_edges = strongest_edges(self.steps[0].graph)

    def draw(self, index: int) -> None:
        step, thin = self.steps[index], {"linewidth": 0.5, "alpha": 0.6}
        draw_edges(self.ax, self.xy, (self.edges if index else self.first_edges).T, **thin)
        if step.kind == "eigenvector":
            draw_vector(self.ax, self.xy, step.vector)
            draw_rings(self.values, (step.number, step.value), markersize=10)
            return
        labels = step.facts.get("labels")
        plain = {"color": INK} if labels is None else {}
        draw_points(self.ax, self.xy, labels, **plain)
        if step.kind == "tie":
            draw_segments(self.ax, *self.xy[step.ties.T], color=ALERT, linewidth=2)
        if step.kind in ("embed", "cluster"):
            k = self.run.options["k"]
            self.values.plot(self.numbers[:k], self.spectrum[:k], "o", color=INK, markersize=5)
            draw_segments(self.side, *self.places[self.edges], **thin)
            draw_points(self.side, self.places, labels, markersize=5, **plain)
        if labels is not None:
            cut = self.edges[:, labels[self.edges[0]] != labels[self.edges[1]]]
            draw_segments(self.ax, *self.xy[cut], color=ALERT, zorder=1.5)

    def knobs(self) -> Knobs:
        knobs = super().knobs()
        if "neighbors" in knobs:
            knobs["neighbors"] = range(1, min(max(len(self.xy), 2), 61))
        return knobs
