"""Reusing the pixels of an axis's ticks and label.

They take matplotlib most of the time that it needs for a figure, and a knob seldom changes them.
"""

from collections.abc import Hashable
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from PIL import Image

MOST_KEPT = 24
Stamp = tuple[int, int, Any]  # the lower left corner, and the pixels from the bottom row up

_stamps: dict[Hashable, Stamp] = {}  # the last to be used is last


def draw_reusing_rulers(canvas: FigureCanvasAgg, maker: object) -> None:
    """Draw a figure. Those with the same `maker` must set the same words in the same type."""
    renderer, stamps = canvas.get_renderer(), {}
    for ax in canvas.figure.axes:
        ax.apply_aspect()
        for axis in (ax.xaxis, ax.yaxis):
            if not ax.axison:
                axis.set_visible(False)  # or it would be measured, to place the title
            elif axis.get_visible() and (looks := _looks(axis)):
                key = maker, looks
                stamp = _stamps.pop(key) if key in _stamps else _drawn_alone(axis, renderer)
                stamps[axis] = _stamps[key] = stamp
                axis.set_visible(False)
    canvas.draw()
    for axis, stamp in stamps.items():
        renderer.draw_image(renderer.new_gc(), *stamp)
        axis.set_visible(True)
    for stale in list(_stamps)[:-MOST_KEPT]:
        del _stamps[stale]


def _looks(axis: Any) -> Hashable | None:
    """None for an axis with a factor such as 1e6 at its end, for which the title must make room."""
    places, formatter = list(axis.get_majorticklocs()), axis.get_major_formatter()
    words = formatter.format_ticks(places)
    if formatter.get_offset():
        return None
    scale = axis.axis_name, axis.axes.bbox.bounds, axis.get_scale(), *axis.get_view_interval()
    return *scale, *places, *words, axis.get_label_text(), repr(axis.get_tick_params())


def _drawn_alone(axis: Any, renderer: RendererAgg) -> Stamp:
    renderer.clear()
    axis.draw(renderer)
    page = Image.fromarray(np.asarray(renderer.buffer_rgba()))
    box = page.getbbox() or (0, 0, 1, 1)
    return box[0], page.height - box[3], np.asarray(page.crop(box))[::-1].copy()
