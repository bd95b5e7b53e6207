"""Many short words at once, as outlines: a call of `ax.text` for each takes half a millisecond."""

from functools import lru_cache
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from .style import INK, STYLE

MIDDLE = 0.3  # of the size of the type, above the baseline


def draw_words(
    ax: Axes, xy: Any, words: list[str], size: float, weight: str = "normal", color: Any = INK
) -> None:
    """Each word centred on its place. `color` is one colour, or one for each."""
    outlines = [_outline(" ".join(word.split()), size, weight) for word in words]
    look: dict[str, Any] = {"facecolor": color, "linewidth": 0, "zorder": 4, "clip_on": False}
    look |= {"offsets": np.reshape(xy, (-1, 2)), "offset_transform": ax.transData, "snap": False}
    points = Affine2D().scale(ax.figure.dpi / 72)
    ax.add_collection(PathCollection(outlines, transform=points, **look), autolim=False)


@lru_cache(maxsize=1000)
def _outline(word: str, size: float, weight: str) -> Path:
    if not word:
        return Path(np.zeros((1, 2)))
    font = FontProperties(family=STYLE["font.family"], weight=weight)
    with mpl.rc_context({"text.parse_math": False}):
        outline = TextPath((0, 0), word, size, font)
    across = np.asarray(outline.vertices)[outline.codes != Path.CLOSEPOLY, 0]
    return outline.transformed(
        Affine2D().translate(-np.ptp(across) / 2 - across.min(), -MIDDLE * size)
    )
