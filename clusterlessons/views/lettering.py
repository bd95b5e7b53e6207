"""Many short words at once, as outlines: a call of `ax.text` for each takes half a millisecond."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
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
    font = FontProperties(family=STYLE["font.family"], weight=weight)
    corners, codes = map(np.asarray, text_to_path.get_text_path(font, word, ismath=False))
    if not len(corners):  # nothing that prints
        return Path(np.zeros((1, 2)))
    corners = corners / text_to_path.FONT_SCALE
    across = corners[codes != Path.CLOSEPOLY, 0]
    return Path(size * (corners - ((across.min() + across.max()) / 2, MIDDLE)), codes)
