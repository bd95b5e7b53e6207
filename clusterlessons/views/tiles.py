"""Grid cells as tiles on a map of the first two columns."""

from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import TwoSlopeNorm
from matplotlib.transforms import AffineDeltaTransform

from ..core.arrays import Data, Floats, Ints
from ..core.density.grid import Grid
from ..core.points import as_points, is_frame
from .projection import Projection
from .style import color


def first_columns(X: Data) -> Projection:
    """Cells are square only along the data's own axes, so these are shown, not a rotation."""
    return Projection(X.iloc[:, :2] if is_frame(X) else as_points(X)[:, :2])


def draw_tiles(ax: Axes, grid: Grid, starts: Any, side: float = 1, **style: Any) -> PolyCollection:
    """Squares `side` cells wide, with their lowest corners at the cells `starts`."""
    low, high = grid.corner(starts)[:, :2], grid.corner(starts + side)[:, :2]
    if low.shape[1] == 1:
        low, high = (np.column_stack([x, np.zeros(len(x))]) for x in (low, high))
    flat = (high == low) * (grid.width.max() or 0.2) * side / 2  # a constant column still shows
    low, high = low - flat, high + flat
    # Two outlines serve for all. With just one, matplotlib would round its size and leave seams.
    outlines = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * (high - low)[:2, None]
    look: dict[str, Any] = {"offsets": low, "offset_transform": ax.transData, "zorder": 0.5}
    look |= {"transform": AffineDeltaTransform(cast(Any, ax.transData)), "linewidth": 0}
    tiles = PolyCollection(outlines, **look | style)
    ax.add_collection(tiles, autolim=False)
    return tiles


def draw_regions(ax: Axes, grid: Grid, cells: Ints, labels: Ints, alpha: float = 0.4) -> None:
    draw_tiles(ax, grid, cells, facecolors=[color(label) for label in labels], alpha=alpha)


def band_corners(step: Any) -> tuple[Floats, int]:
    """Where a WaveCluster step's cells start on the original grid, and how wide they are."""
    side = 2**step.level
    return step.cells * side + step.center + (1 - side) / 2, side


def draw_band(ax: Axes, grid: Grid, step: Any, top: float) -> PolyCollection:
    """A WaveCluster level's heights: blue above zero and red below."""
    starts, side = band_corners(step)
    order = step.heights.argsort()  # of cells that hide one another, the highest shows
    look = {"cmap": "RdBu", "norm": TwoSlopeNorm(0, -top / 2, top), "antialiased": False}
    return draw_tiles(ax, grid, starts[order], side, array=step.heights[order], **look)
