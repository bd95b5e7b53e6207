"""CURE's clusters, with a close-up of representatives being chosen and shrunk."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ...core.arrays import Floats, Ints
from ...core.merging.representatives import Outline
from ..knobs import Knobs
from ..marks import draw_points, draw_rings, draw_segments
from ..scene import Scene
from ..style import ALERT, GREY, INK, PALE, point_size

LAST_MERGES = 12  # these decide the most, so none of their steps is skipped
EARLY_FRAMES = 60
SPOT: dict[str, Any] = {"marker": "o", "color": INK, "markeredgecolor": "white", "zorder": 5}


class RepresentativesScene(Scene):
    """Every cluster with its representatives as black dots, and the latest merge magnified."""

    def backdrop(self) -> None:
        self.lay_out(side=0.42)
        self.side.set(xlim=(-1.15, 1.15), ylim=(-1.15, 1.15), xticks=[], yticks=[], aspect="equal")
        self.side.set_title("close-up of the latest merge")
        self.side.spines[:].set_visible(True)
        # Working backwards, the larger of two clusters passes its look on to their union.
        self.looks: dict[int, int] = {}  # of the cluster that each "shrink" step finishes
        look, fresh = self.run.result.labels.copy(), self.run.result.labels.max() + 1
        for index in reversed(range(len(self.steps))):
            if (step := self.steps[index]).kind == "merge":
                first, second = step.first, step.second
                self.looks[index + 2] = look[first[0]]
                look[min(second, first, key=len)] = fresh
                fresh += 1

    def frames(self) -> list[int]:
        if len(self.steps) <= 2 * EARLY_FRAMES:
            return list(range(len(self.steps)))
        done = sorted(self.looks)
        stages = [i for i, step in enumerate(self.steps) if step.kind in ("part", "pool", "drop")]
        late = range(done[-LAST_MERGES:][0] - 2, len(self.steps)) if done else [len(self.steps) - 1]
        early = [i - 2 for i in done[:: 1 + len(done) // EARLY_FRAMES]]
        return sorted({0, *stages, *early, *late})

    def clusters_at(self, index: int) -> tuple[Ints, list[Outline], Ints]:
        """Each row's look (-1 if dropped, -2 if alone), the clusters, and the rows in play."""
        labels, playing = np.full(len(self.xy), -2), self.steps[0].rows
        clusters: dict[int, Outline] = {}
        for i, step in enumerate(self.steps[: index + 1]):
            if step.kind == "scatter":
                clusters.pop(self.steps[i - 1].second[0], None)
                clusters[step.cluster.rows[0]] = step.cluster
                labels[step.cluster.rows] = self.looks[i + 1]
            elif step.kind == "drop":
                labels[step.dropped] = -1
            elif step.kind in ("part", "pool"):
                playing = step.rows
        in_play = np.isin(list(clusters), playing) & (labels[list(clusters)] >= 0)
        return labels, [c for c, shown in zip(clusters.values(), in_play) if shown], playing

    def draw(self, index: int) -> None:
        step = self.steps[index]
        if step.kind == "label" and self.looks:
            self.draw_merge(self.steps[max(self.looks)], step.labels, {})
        elif step.kind not in ("merge", "scatter", "shrink"):
            self.side.text(0, 0, "no merge at this step", ha="center", color=GREY)
        if step.kind == "label":
            draw_points(self.ax, self.xy, step.labels)
            self.draw_spots(self.ax, self.page(np.vstack(self.run.result.spots)), 6)
            return
        labels, clusters, rows = self.clusters_at(index)
        size = point_size(len(self.steps[0].rows))
        if len(rows) < len(self.xy):
            draw_points(self.ax, self.xy, color=PALE)
        self.draw_members(self.ax, self.xy[rows], labels[rows], size)
        newest = step.cluster if step.kind == "scatter" else None
        if spots := [cluster.representatives for cluster in clusters if cluster is not newest]:
            self.draw_spots(self.ax, self.page(np.vstack(spots)), 6 if len(spots) < 30 else 3)
        if step.kind == "drop":
            draw_rings(self.ax, self.xy[step.dropped], markersize=2 * size, markeredgewidth=0.8)
        elif step.kind in ("merge", "scatter", "shrink"):
            self.draw_merge(step, labels, {cluster.rows[0]: cluster for cluster in clusters})

    def draw_merge(self, step: Any, labels: Ints, by_first_row: dict[int, Outline]) -> None:
        rows = np.r_[step.first, step.second] if step.kind == "merge" else step.cluster.rows
        low, high = self.xy[rows].min(axis=0), self.xy[rows].max(axis=0)

        def zoom(xy: Floats) -> Floats:
            return (2 * xy - low - high) / ((high - low).max() or 1)

        self.draw_members(self.side, zoom(self.xy[rows]), labels[rows], point_size(2 * len(rows)))
        if step.kind == "merge":
            points = self.page.points
            assert points is not None
            A, B = (
                by_first_row[own[0]].representatives if len(own) > 1 else points[own]
                for own in (step.first, step.second)
            )
            i, j = divmod(int(np.linalg.norm(A[:, None] - B, axis=2).argmin()), len(B))
            ends = self.page([A[i], B[j]])
            self.draw_spots(self.side, zoom(self.page(np.vstack([A, B]))), 7)
            for ax, pair in [(self.ax, ends), (self.side, zoom(ends))]:
                draw_segments(ax, *pair, color=ALERT, linewidth=2, zorder=4)
                draw_rings(ax, pair, markersize=12)
            return
        chosen, mean = self.xy[step.cluster.scattered], self.page(step.cluster.mean)
        shrunk = self.page(step.cluster.representatives)
        self.side.plot(*zoom(mean), marker="+", markersize=12, markeredgewidth=2, color=ALERT)
        for ax, old, new in [(self.ax, chosen, shrunk), (self.side, zoom(chosen), zoom(shrunk))]:
            draw_rings(ax, old, markersize=10, color=INK, markeredgewidth=1)
            if step.kind == "shrink":
                draw_segments(ax, old, new, color=INK, linewidth=1.2, zorder=4)
        if step.kind == "shrink":
            self.draw_spots(self.side, zoom(shrunk), 7)
            return
        for turn, xy in enumerate(zoom(chosen), 1):
            self.side.annotate(str(turn), xy, (6, 5), textcoords="offset points", weight="bold")

    def draw_members(self, ax: Axes, xy: Floats, labels: Ints, size: float) -> None:
        draw_points(ax, xy[labels == -2], markersize=size)
        draw_points(ax, xy[labels > -2], labels[labels > -2], markersize=size)

    def draw_spots(self, ax: Axes, xy: Floats, size: float) -> None:
        draw_points(ax, xy, markersize=size, markeredgewidth=size / 10, **SPOT)

    def knobs(self) -> Knobs:
        usual = super().knobs()
        knobs: Knobs = {"k": usual["k"], "representatives": range(1, 41)}
        knobs |= {"alpha": (0.0, 1.0), "outliers": (0.0, 0.4)}
        if self.run.result.sample_size < len(self.xy) or self.run.result.partitions > 1:
            most, least = min(len(self.xy), 2500), max(int(usual["k"][-1]), 8)
            if least < most:
                knobs |= {"sample_size": range(least, most + 1), "partitions": range(1, 9)}
        return knobs
