"""A tree of concepts growing, beside the score of each operator: COBWEB and CLASSIT."""

from typing import Any

import numpy as np

from ...algorithms.model.concepts import Concept
from ...core.points import row_names
from ...core.step import Step
from ..knobs import Knobs
from ..lettering import draw_words
from ..marks import draw_points, draw_rings, draw_segments, set_stage
from ..projection import Projection
from ..scene import ADD_POINTS, MOST_FRAMES, Scene
from ..style import ALERT, GREY, INK, PALE, color, point_size

OPERATORS = ["add", "create", "merge", "split"]
LEVELS, MOST_NAMED, MOST_WRITTEN = 4, 14, 24

Shape = dict[Concept, tuple[int, list[Concept]]]  # each concept's size and children, at one moment


class ConceptsScene(Scene):
    """Each branch of the root has its own colour. A ring marks where the record is deciding."""

    size = (8.0, 4.2)

    def project(self) -> Projection:
        self.numeric = "acuity" in self.run.options
        self.click_modes = (ADD_POINTS,) if self.numeric else ()
        return Projection(self.run.X if self.numeric else np.zeros(len(self.run.result.labels)))

    def backdrop(self) -> None:
        self.root, self.names = self.run.result.root, row_names(self.run.X)
        self.canopy = self.figure.add_axes((0.01, 0.02, 0.64, 0.96))
        self.canopy.set(xlim=(0, 1), ylim=(LEVELS + 0.6, -0.4))
        self.canopy.set_axis_off()
        bottom, height = (0.71, 0.22) if self.numeric else (0.3, 0.4)
        self.bars = self.figure.add_axes((0.735, bottom, 0.25, height))
        self.bars.set(xlim=(0, 1.45), ylim=(3.6, -0.6), xticks=[], title="category utility")
        self.bars.set_yticks(range(4), OPERATORS)
        self.bars.spines["bottom"].set_visible(False)
        self.ax = self.canopy
        if self.numeric:
            self.ax = self.figure.add_axes((0.735, 0.12, 0.25, 0.53))
            set_stage(self.ax, self.page)
            for label in (self.ax.xaxis.label, self.ax.yaxis.label):
                label.set_text(label.get_text().split(" (")[0])

    def frames(self) -> list[int]:
        """Of a long run, the start in full, and then decisions at the top, which matter most."""
        if len(self.steps) <= MOST_FRAMES:
            return super().frames()
        top = [i for i, step in enumerate(self.steps) if step.facts.get("level") == 1]
        changes = [i for i in top if self.steps[i].kind != "add"]
        spread = [some[:: 1 + len(some) // 80] for some in (top, changes)]
        return sorted({*range(40), *spread[0], *spread[1], len(self.steps) - 1})

    def draw(self, index: int) -> None:
        step, shape = self.steps[index], Shape()
        for earlier in self.steps[: index + 1]:
            shape.update(earlier.facts.get("tree", {}))
        if step.kind == "cut" and self.run.options["k"] is not None:
            labels = step.labels
        else:
            labels = np.full(len(self.xy), -1)
            for j, branch in enumerate(shape[self.root][1] or [self.root]):
                labels[branch.rows[: shape[branch][0]]] = j
        self.draw_tree(step, shape, labels)
        self.draw_scores(step)
        if self.numeric:
            size = 0.7 * point_size(len(self.xy))
            draw_points(self.ax, self.xy[labels < 0], color=PALE, markersize=size)
            draw_points(self.ax, self.xy[labels >= 0], labels[labels >= 0], markersize=size)
            if "row" in step.facts:
                draw_rings(self.ax, self.xy[step.row], markersize=11)

    def draw_tree(self, step: Step, shape: Shape, labels: Any) -> None:
        places, widths = lay_out(shape, self.root)
        edges = [(c, child) for c in places for child in shape[c][1] if child in places]
        if edges:
            ends = np.array([[places[parent], places[child]] for parent, child in edges])
            draw_segments(self.canopy, ends[:, 0], ends[:, 1])
        dots: dict[tuple[int, int], list[tuple[float, int]]] = {}
        numbered: dict[tuple[float, int], str] = {}
        for concept, (x, y) in places.items():
            size, children = shape[concept]
            own = set(labels[concept.rows[:size]].tolist()) - {-1}
            written = widths[concept] >= 1 / MOST_WRITTEN
            look = (own.pop() if len(own) == 1 else -1, 17 if written else 4)
            dots.setdefault(look, []).append((x, y))
            if written:
                numbered[x, y] = str(size)
                if not children and len(self.xy) <= MOST_NAMED:
                    row = concept.rows[0]
                    name = f"row {row}" if self.names is None else str(self.names[row])[:9]
                    draw_words(self.canopy, (x, y + 0.32), [name + "…" * (size > 1)], 7.5)
        draw_words(self.canopy, list(numbered), list(numbered.values()), 7.5, "bold", "white")
        for (label, size), xy in dots.items():
            self.canopy.plot(*np.transpose(xy), "o", color=color(label), markersize=size, mew=0)
        if any(y == LEVELS and shape[concept][1] for concept, (_, y) in places.items()):
            self.canopy.text(0.5, LEVELS + 0.5, "lower levels are not shown", c=GREY, ha="center")
        at, to = (step.facts.get(name, False) for name in ("at", "to"))
        if at in places:
            draw_rings(self.canopy, places[at], markersize=23)
        if to in places:
            draw_segments(self.canopy, places[at], places[to], color=ALERT, linewidth=2.5)

    def draw_scores(self, step: Step) -> None:
        scores = step.facts.get("scores", {})
        if "add" not in scores:
            why = "no choice to make" if step.kind != "cut" else "all records are in"
            self.bars.text(0.1, 1.5, why, color=GREY, va="center")
            return
        top = max(scores.values()) or 1
        for y, name in enumerate(OPERATORS):
            length, won = max(scores.get(name, 0) / top, 0), name == step.kind
            self.bars.hlines(y, 0, length, color=ALERT if won else PALE, linewidth=11)
            text = f"{scores[name]:.4g}" if name in scores else "not open"
            self.bars.text(length + 0.03, y, text, va="center", color=INK if won else GREY)

    def knobs(self) -> Knobs:
        knobs = super().knobs()
        knobs["k"] = [None, *range(1, min(len(self.xy), 8) + 1)]
        if self.numeric:
            found = self.run.result
            knobs["cutoff"] = (0.0, max(0.2 / found.acuity, found.cutoff))  # past most top levels
        return knobs


def lay_out(shape: Shape, root: Concept) -> tuple[dict[Concept, Any], dict[Concept, float]]:
    """Where each of the top levels' concepts goes, and its share of the width, by its size."""
    places, widths, waiting = {}, {}, [(root, 0.0, 1.0, 0)]
    while waiting:
        concept, left, width, level = waiting.pop()
        places[concept], widths[concept] = (left + width / 2, level), width
        children = shape[concept][1] if level < LEVELS else []
        total = sum(shape[child][0] for child in children)
        for child in children:
            share = width * shape[child][0] / total
            waiting.append((child, left, share, level + 1))
            left += share
    return places, widths
