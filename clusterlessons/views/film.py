"""Turning a scene's steps into pictures, quickly."""

import io
import textwrap
from typing import Any

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..core.method import Run
from .rulers import draw_reusing_rulers
from .scene import Scene
from .style import STYLE

DPI = 160  # shown at about 100 to the inch, so it stays sharp on a fine screen


class Film:
    """The frames of one run. The axes are drawn once; each frame adds only what moves."""

    def __init__(self, scene: type[Scene], run: Run, settings: dict[str, Any]) -> None:
        with mpl.rc_context(STYLE):
            self.figure = _blank_figure(scene.size)
            self.canvas = FigureCanvasAgg(self.figure)
            self.scene = scene(run, self.figure, settings)
            draw_reusing_rulers(self.canvas, scene)
        for ax in self.figure.axes:
            ax.set_autoscale_on(False)
        self.backdrop = self.canvas.copy_from_bbox(self.figure.bbox)
        self.fixed = set(self._artists())
        self.frames = self.scene.frames()

    def __len__(self) -> int:
        return len(self.frames)

    def note(self, frame: int) -> str:
        return self.scene.note(self.frames[frame])

    def picture(self, frame: int) -> Image.Image:
        """The frame, in pixels that the next call overwrites."""
        self.canvas.restore_region(self.backdrop)
        try:
            with mpl.rc_context(STYLE):
                self.scene.draw(self.frames[frame])
                for artist in sorted(self._added(), key=Artist.get_zorder):
                    self.figure.draw_artist(artist)
        finally:
            for artist in self._added():
                artist.remove()
            for ax in self.figure.axes:
                ax.containers.clear()
        size, pixels = self.canvas.get_width_height(), self.canvas.buffer_rgba()
        return Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1)

    def jpeg(self, frame: int) -> bytes:
        file = io.BytesIO()
        self.picture(frame).save(file, "JPEG", quality=88)
        return file.getvalue()

    def poster(self) -> bytes:
        """The last frame with its sentence beneath, as a PNG for readers who have no kernel."""
        picture, caption = self.picture(-1), _blank_figure((self.scene.size[0], 0.55))
        text = textwrap.fill(self.note(-1), int(14 * self.scene.size[0]), max_lines=3)
        caption.text(0.02, 0.95, text, va="top", size=9, parse_math=False)
        pixels, size = FigureCanvasAgg(caption).print_to_buffer()
        poster = Image.new("RGB", (picture.width, picture.height + size[1]), "white")
        poster.paste(picture)
        poster.paste(Image.frombytes("RGBA", size, pixels), (0, picture.height))
        file = io.BytesIO()
        poster.save(file, "PNG", compress_level=2)
        return file.getvalue()

    def locate(self, across: float, down: float) -> tuple[Axes, float, float] | None:
        """The panel and data coordinates under a place given as shares of the picture's size."""
        pixel = self.figure.transFigure.transform((across, 1 - down))
        for ax in self.figure.axes:
            if ax.bbox.contains(*pixel):
                x, y = ax.transData.inverted().transform(pixel)
                return ax, float(x), float(y)
        return None

    def _artists(self) -> list[Artist]:
        return [artist for ax in self.figure.axes for artist in ax.get_children()]

    def _added(self) -> list[Artist]:
        return [artist for artist in self._artists() if artist not in self.fixed]


def _blank_figure(size: tuple[float, float]) -> Figure:
    figure = Figure(size, DPI, facecolor="white")
    figure.set_layout_engine("none")  # scenes place their own axes, which is much quicker
    return figure
