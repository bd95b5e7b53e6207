"""Every method's steps and player, as far as the kernel's part goes."""

from functools import partial
from itertools import product

import clusterlessons as cl

from . import sliders
from .data import LARGE, SIZES, SMALL, UNTUNED, USUAL
from .measure import Effort, Measure, measure, warm_up, worst
from .methods import arguments
from .report import timed

COLUMNS = ["Method", "Notes", "First frame", "Later frame", "Slider, 200", "Slider", "Which"]
COLUMNS += ["First frame, 20,000", "Later frame, 20,000", "Peak MB"]
CASES = [("sorted", SMALL), ("sorted", USUAL), ("50-D", USUAL), ("lopsided", LARGE)]
CAP = 4  # seconds


def stages(name, data, n):
    method, (X, options), players = cl.catalog[name], arguments(name, data, n), []
    yield (
        "first frame",
        lambda: players.append(cl.play(method, X, **options)),
        sliders.forget_drawings,
    )
    player = players[0]
    for frame in (len(player.film) // 3, 2 * len(player.film) // 3, -1):
        yield "later frame", partial(_show, player.film, frame)
    if n < LARGE or Effort.thorough:
        for option, move, undo in sliders.moves(player):
            yield f"slider {option}", move, undo
        yield "notes", lambda: [step.note for step in method.steps(X, **options)]


def _show(film, frame):
    return film.jpeg(frame), film.note(frame)


def rows(name):
    warm_up(lambda: next(stages(name, "sorted", SMALL))[1])
    found = []
    for data, n in product(UNTUNED, SIZES) if Effort.thorough else CASES:
        found += measure(Measure(name, data, n), partial(stages, name, data, n), CAP)

    def slowest(stage, n):
        return worst(m for m in found if m.stage.startswith(stage) and m.n == n)

    def cell(stage, n, *budget):
        return timed(slowest(stage, n), *budget)

    yield [
        f"`{name}`",
        *(cell(stage, USUAL) for stage in ("notes", "first frame", "later frame")),
        *(cell("slider", n, sliders.BUDGET) for n in (SMALL, USUAL)),
        slider.stage.removeprefix("slider ") if (slider := slowest("slider", USUAL)) else "",
        *(cell(stage, LARGE) for stage in ("first frame", "later frame")),
        f"{max(m.megabytes for m in found):,.0f}",
    ]


JOBS = {name: partial(rows, name) for name in sorted(cl.catalog)}
