"""A hierarchy growing from the top, as splinter groups break away."""

from bisect import bisect_right

import numpy as np

from ...core.arrays import Ints
from ...core.step import Step
from ..marks import draw_points, draw_rings
from ..scene import MOST_FRAMES
from ..style import ALERT, INK, point_size
from .merges import MergesScene

FIRST_SPLITS = 12


class SplitsScene(MergesScene):
    """The cluster being split with its splinter group marked, and the dendrogram down to there."""

    def frames(self) -> list[int]:
        """The first splits decide the most, so they get as many frames as all the others."""
        early = bisect_right(self.steps[:-1], FIRST_SPLITS, key=lambda step: step.clusters)
        moves, rest = range(0, early, 1 + early // MOST_FRAMES), range(early, len(self.steps))
        turns = [i for i in range(early) if self.steps[i].kind != "follow"]
        return sorted({*moves, *turns, *rest[:: 1 + len(rest) // 50], len(self.steps) - 1})

    def draw_progress(self, step: Step, groups: Ints, merges: int) -> None:
        self.shape.trace(self.side, slice(merges, None), color=INK)
        if step.kind == "split":
            self.draw_clusters(groups)
            self.shape.trace(self.side, merges, color=ALERT, linewidth=2.2)
            return
        self.draw_clusters(groups, grey=~np.isin(self.leaves, step.members))
        look = {"color": ALERT, "marker": "X", "markersize": 1.4 * point_size(len(self.xy))}
        draw_points(self.ax, self.xy[step.splinter], **look)
        draw_rings(self.ax, self.xy[step.row])
