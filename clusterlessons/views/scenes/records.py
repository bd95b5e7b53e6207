"""A table of records, grouped under their centres: k-modes and k-prototypes."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgb
from matplotlib.patches import Rectangle

from ...algorithms.partitioning.kprototypes import mean_variance
from ...algorithms.partitioning.records import Records
from ...core.arrays import Floats, Ints
from ...core.points import row_names
from ...core.words import counted
from ..knobs import Knobs
from ..lettering import draw_words
from ..marks import draw_segments
from ..projection import Projection
from ..scene import Scene
from ..style import ALERT, INK, color

MOST_COLUMNS, MOST_WRITTEN, MOST_STRIPES = 20, 16, 600
HEADING = 0.055  # the share of the height that a centre's row takes, where there is room


class RecordsScene(Scene):
    """Each centre heads its cluster. A cell is dark where the record disagrees with the centre."""

    size = (7.2, 4.6)
    defaults = {"restarts": 1}
    click_modes = ()

    def project(self) -> Projection:
        options = self.run.options
        self.records = Records(
            self.run.X, options.get("categorical"), all_categories="gamma" not in options
        )
        return Projection(np.zeros(len(self.records.rows)))  # a table needs no map

    def backdrop(self) -> None:
        self.shown = np.argsort(self.records.order)[:MOST_COLUMNS]
        n, d, k = len(self.xy), len(self.shown), self.run.options["k"]
        self.heading = 1 / (n + 1.3 * k + 0.3) if n <= MOST_WRITTEN else min(HEADING, 0.45 / k)
        self.font = 9.0 if d <= 8 else 6.5
        self.letters = max(int(590 / self.font / d), 4)
        slanted = d > 6
        self.ax = self.figure.add_axes((0.12, 0.05, 0.75, 0.76 if slanted else 0.87))
        self.ax.set(xlim=(0, d), ylim=(1, 0), yticks=[], frame_on=False)
        names = [_short(name, 16 if slanted else 14) for name in self.records.columns[:d]]
        slant: dict[str, Any] = {"rotation": 40, "ha": "left", "rotation_mode": "anchor"}
        self.ax.xaxis.tick_top()
        self.ax.set_xticks(np.arange(d) + 0.5, names, size=8.5, **(slant if slanted else {}))
        self.ax.tick_params(length=0)
        key = "Dark cells differ from their centre. ▸ has just moved; a red frame has just changed."
        hidden = len(self.records.columns) - d
        self.ax.set_xlabel(key + f" Not shown: {counted(hidden, 'column')}." * (hidden > 0), size=8)

    def blocks(self, index: int) -> list[tuple[int, Ints, float, float]]:
        """For each cluster (or -1 for none yet): its rows, their top, and the height of one."""
        step, n = self.steps[index], len(self.xy)
        labels = step.labels if "labels" in step.facts else np.full(n, -1)
        k = len(step.coded) if "coded" in step.facts else 0
        height, top, blocks = (1 - self.heading * (1.3 * k + 0.3)) / n, 0.0, []
        for j in [*range(k), -1]:
            rows = np.flatnonzero(labels == j)
            top += self.heading * (1.3 if j >= 0 else 0.3)
            blocks.append((j, rows, top, height))
            top += height * len(rows)
        return blocks

    def draw(self, index: int) -> None:
        step, before = self.steps[index], self.steps[index - 1]
        centers = step.centers.to_numpy(object) if "coded" in step.facts else []
        for j, rows, top, height in self.blocks(index):
            if j >= 0:
                self.draw_center(index, j, len(rows), top - self.heading)
                self.write(centers[j], top - self.heading / 2, weight="bold")
            if len(rows):
                self.draw_records(rows, step.coded[j] if j >= 0 else None, j, top, height)
            if step.kind == "assign" and before.kind == "update":
                moved = top + height * (np.flatnonzero(before.labels[rows] != j)[:500] + 0.5)
                beside = np.full(len(moved), -0.012 * len(self.shown))
                self.ax.plot(beside, moved, ">", color=ALERT, markersize=4, clip_on=False)

    def draw_center(self, index: int, j: int, size: int, top: float) -> None:
        step, d, middle = self.steps[index], len(self.shown), top + self.heading / 2
        self.ax.add_patch(Rectangle((0, top), d, self.heading, color=color(j), alpha=0.55, lw=0))
        self.ax.text(-0.02 * d, middle, f"centre {j}", ha="right", va="center", weight="bold")
        if "labels" in step.facts:
            self.ax.text(1.01 * d, middle, counted(size, "record"), va="center", size=8)
        if step.kind == "update":
            for a in np.flatnonzero((step.coded[j] != self.steps[index - 1].coded[j])[self.shown]):
                self.ax.add_patch(
                    Rectangle((int(a), top), 1, self.heading, fill=False, ec=ALERT, lw=2)
                )

    def draw_records(self, rows: Ints, center: Any, j: int, top: float, height: float) -> None:
        d, bottom = len(self.shown), top + height * len(rows)
        rows = rows[:: 1 + len(self.xy) // MOST_STRIPES]
        dark = np.zeros((len(rows), d)) if center is None else self.disagreement(rows, center)
        pale, shade = 0.86 + 0.14 * np.array(to_rgb(color(j))), dark[..., None]
        cells = pale * (1 - shade) + 0.25 * shade
        self.ax.pcolormesh(np.arange(d + 1), np.linspace(top, bottom, len(rows) + 1), cells)
        ends = (np.column_stack([np.arange(1, d), np.full(d - 1, y)]) for y in (top, bottom))
        draw_segments(self.ax, *ends, color="white", linewidth=1, solid_capstyle="butt", zorder=2)
        if len(self.xy) <= MOST_WRITTEN:
            names, values = row_names(self.run.X), self.records.decode(self.records.rows[rows])
            for i, row in enumerate(rows):
                middle, name = top + height * (i + 0.5), row if names is None else names[row]
                self.write(values.iloc[i], middle, dark[i])
                self.ax.text(-0.025 * d, middle, _short(name, 10), ha="right", va="center", size=9)

    def disagreement(self, rows: Ints, center: Floats) -> Floats:
        """1 for a mismatch. For a number, its squared difference, up to 1 at a typical variance."""
        cells, split = self.records.rows[rows], self.records.split
        dark = (cells != center).astype(float)
        if split:
            squares = np.nan_to_num(cells[:, :split] - center[:split]) ** 2
            dark[:, :split] = np.minimum(squares / self.variance, 1)
        return dark[:, self.shown]

    def write(self, values: Any, y: float, dark: Any = None, weight: str = "normal") -> None:
        words = [_short(value, self.letters) for value in list(values)[: len(self.shown)]]
        ink = INK if dark is None else ["white" if shade > 0.6 else INK for shade in dark]
        places = [(a + 0.5, y) for a in range(len(words))]
        draw_words(self.ax, places, words, self.font, weight, ink)

    @cached_property
    def variance(self) -> float:
        return mean_variance(self.records.rows[:, : self.records.split]) or 1.0

    def knobs(self) -> Knobs:
        knobs = super().knobs() | {"init": ["k-means++", "random"]}
        distinct = len(np.unique(self.records.rows[:2000], axis=0))
        knobs["k"] = range(1, min(distinct, 10) + 1)
        if "gamma" in self.run.options:
            knobs["gamma"] = (self.variance / 20, self.variance * 10.05)
        return knobs


def _short(value: Any, letters: int) -> str:
    if pd.isna(value) is True:
        return "–"
    text = f"{value:.3g}" if isinstance(value, float) and abs(value) < 999 else str(value)
    text = f"{value:.0f}" if isinstance(value, float) and abs(value) >= 999 else text
    return text if len(text) <= letters else text[: letters - 1] + "…"
