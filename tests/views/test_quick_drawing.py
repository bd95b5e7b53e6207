"""The shortcuts in drawing give what matplotlib's own, slower calls give."""

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import clusterlessons as cl
from clusterlessons.views import rulers
from clusterlessons.views.lettering import draw_words
from clusterlessons.views.tiles import draw_tiles


def page(**settings):
    canvas = FigureCanvasAgg(Figure((4, 3), 160, layout="none"))
    ax = canvas.figure.add_axes(settings.pop("position", (0.2, 0.2, 0.7, 0.7)))
    ax.set(**settings)
    return canvas, ax


def pixels(canvas):
    return np.array(canvas.buffer_rgba(), dtype=int)[..., :3]


def test_reused_rulers_are_those_of_the_figure_in_hand():
    changes = [{}, {"xlim": (0, 2)}, {"xlim": (0.01, 1)}, {"ylabel": "a"}, {"ylabel": "b"}]
    changes += [{"position": (0.3, 0.2, 0.6, 0.7)}, {"aspect": 2}, {"xticks": []}]
    changes += [{"xticks": [0, 1], "xticklabels": words} for words in (["a", "b"], ["a", "c"])]
    changes += [{"ylim": (1, 9), "yscale": "log"}, {"ylim": (0, 1e9), "title": 40 * "w"}]
    for settings in 2 * changes:
        plain, quick = page(**settings)[0], page(**settings)[0]
        plain.draw()
        rulers.draw_reusing_rulers(quick, "test")
        assert np.abs(pixels(plain) - pixels(quick)).max() <= 4, settings
    assert 0 < len(rulers._stamps) <= rulers.MOST_KEPT


@pytest.mark.parametrize("word", ["148", "row 3", "$1 or $\\x", "two\nlines"])
def test_a_word_stays_text_and_lands_where_matplotlib_puts_it(word):
    boxes = []
    for quick in (False, True):
        canvas, ax = page()
        ax.set_axis_off()
        if quick:
            draw_words(ax, [(0.5, 0.5), (0, 0), (0, 1)], [word, " ", "\u200b"], 9)
        else:
            text = word.replace("\n", " ")
            ax.text(0.5, 0.5, text, size=9, ha="center", va="center", parse_math=False)
        canvas.draw()
        ink = np.argwhere(pixels(canvas).max(axis=2) < 160)
        boxes.append([ink.min(axis=0), ink.max(axis=0)])
    np.testing.assert_allclose(*boxes, atol=3)


@pytest.mark.parametrize("count", [0, 1, 13, 169])
def test_tiles_cover_their_cells_without_seams(count):
    grid = cl.wavecluster([(0, 0), (1, 1)] * 5, intervals=13).grid
    canvas, ax = page()
    ax.set_axis_off()
    draw_tiles(ax, grid, np.argwhere(np.ones((13, 13)))[:count], facecolor="black")
    canvas.draw()
    covered = (pixels(canvas).max(axis=2) == 0).sum() / ax.bbox.size.prod()
    assert covered == pytest.approx(count / 169, rel=0.05)
