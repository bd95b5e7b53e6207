"""The marks that plots and scenes are made of.

They use lines, not `scatter`: a line of markers draws several times faster.
"""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from ..core.arrays import Floats, Ints
from .projection import MOST_NAMED, Projection
from .style import ALERT, COLORS, GREY, INK, MARKERS, color, marker, point_size

MOST_DRAWN = 20_000
MOST_EDGES, MOST_INK = 15_000, 400  # the ink is a total length, in widths of the data
MARKER_SCALE = {"s": 0.9, "D": 0.85, "^": 1.15, "v": 1.15, "<": 1.15, "P": 1.15}  # equal ink


def set_stage(ax: Axes, page: Projection, extra: Any = None) -> None:
    """Label the axes and fit them, at equal scale, round the data and any `extra` places."""
    xy = page.xy if extra is None else np.vstack([page.xy, extra])
    low, high = xy.min(axis=0), xy.max(axis=0)
    sides = high - low
    margin = 0.07 * (sides.max() or max(1e-6 * np.abs(high).max(), 1))
    if sides.min() > 0 and sides.max() > 50 * sides.min():
        margin = 0.07 * sides  # at equal scale these would be a line
    else:
        ax.set_aspect("equal")
        margin = margin + np.maximum(0.4 * sides.max() - sides, 0) / 2
    ax.set_xlim((low - margin)[0], (high + margin)[0])
    ax.set_ylim((low - margin)[1], (high + margin)[1])
    ax.set_xlabel(page.axis_labels[0], parse_math=False)
    ax.set_ylabel(page.axis_labels[1], parse_math=False)
    if not page.axis_labels[1]:
        ax.set_yticks([])


def draw_points(ax: Axes, xy: Floats, labels: Any = None, **style: Any) -> None:
    """Points by cluster, noise as grey crosses. Of a huge crowd, an even sample is drawn."""
    style = {"linestyle": "", "markersize": point_size(len(xy)), **style}
    if labels is None:
        shown = xy[:: 1 + len(xy) // (MOST_DRAWN + 1)]
        ax.plot(*shown.T, **{"marker": "o", "color": GREY, "markeredgewidth": 0, **style})
        return
    labels = np.asarray(labels)
    looks = np.where(labels < 0, -1, labels % (len(COLORS) * len(MARKERS)))
    for look in (np.flatnonzero(np.bincount(looks + 1)) - 1).tolist():
        members = xy.compress(looks == look, axis=0)
        if len(members) > 100:  # a small cluster is never thinned away
            members = members[:: 1 + len(xy) // (MOST_DRAWN + 1)]
        own = {"marker": marker(look), "color": color(look), "markeredgewidth": 0.8 * (look < 0)}
        size = style["markersize"] * MARKER_SCALE.get(style.get("marker", marker(look)), 1)
        ax.plot(*members.T, **{**own, **style, "markersize": size})


def draw_centers(ax: Axes, xy: Floats, **style: Any) -> None:
    """Centres as large outlined markers, each in its cluster's colour and shape."""
    outline = {"markersize": 12, "markeredgecolor": INK, "markeredgewidth": 1.6, "zorder": 5}
    draw_points(ax, np.asarray(xy), np.arange(len(xy)), **{**outline, **style})


def draw_segments(ax: Axes, starts: Any, ends: Any, **style: Any) -> None:
    """A straight line from each start to its end."""
    starts, ends = np.broadcast_arrays(np.atleast_2d(starts), np.atleast_2d(ends))
    path = np.stack([starts, ends, np.full(starts.shape, np.nan)], axis=1).reshape(-1, 2)
    ax.plot(*path.T, **{"color": GREY, "linewidth": 0.8, "zorder": 1, **style})


def draw_edges(ax: Axes, xy: Floats, ends: Ints, **style: Any) -> None:
    """A line for each pair of rows in `ends`; of enough to blot out the page, an even sample."""
    ink = np.hypot(*(xy[ends[:, 0]] - xy[ends[:, 1]]).T).sum() / (np.ptp(xy, axis=0).max() or 1)
    shown = ends[:: 1 + int(max(len(ends) / MOST_EDGES, ink / MOST_INK))]
    draw_segments(ax, xy[shown[:, 0]], xy[shown[:, 1]], **style)


def draw_rings(ax: Axes, xy: Any, **style: Any) -> None:
    """Circle the points that the reader should look at."""
    ring = {"marker": "o", "markersize": 18, "markerfacecolor": "none", "markeredgewidth": 1.5}
    ax.plot(*np.atleast_2d(xy).T, **{**ring, "linestyle": "", "color": ALERT, "zorder": 6, **style})


def draw_shape(ax: Axes, x: Any, y: Any, **style: Any) -> None:
    """A filled outline. `ax.fill` would visit its corners one by one, to widen the axes."""
    ax.add_artist(Polygon(np.column_stack([x, y]), **style))


def draw_names(ax: Axes, page: Projection) -> None:
    """Write each row's name beside it, if the rows have names and are few."""
    if page.names is not None and len(page.names) <= MOST_NAMED:
        for name, place in zip(page.names, page.xy):
            ax.annotate(name, place, (7, 6), textcoords="offset points", parse_math=False)
