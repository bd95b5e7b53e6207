"""Moving each slider of a player by one notch."""

import time
from functools import partial

import ipywidgets

from clusterlessons.views import lettering, player, rulers

BUDGET = 0.2  # seconds


def moves(shown):
    """For each slider: its name, a function that moves it, and one that puts everything back."""
    return [
        (name, partial(_turn, shown, name, _next_value(knob)), partial(_put_back, shown))
        for name, knob in shown.knobs.items()
        if not isinstance(knob, ipywidgets.Dropdown) and knob.min < knob.max
    ]


def forget_drawings():
    rulers._stamps.clear()
    lettering._outline.cache_clear()
    player.film_of.cache_clear()


def slowest_on_show():
    """The seconds and the name of the slowest slider in this kernel, at the better of two turns."""
    found = [(0.0, "")]
    for shown in list(ipywidgets.widgets.widget._instances.values()):
        if isinstance(shown, player.Player):
            for name, move, undo in moves(shown):
                seconds = min(_timed(move, undo) for _ in range(2))
                found.append((seconds, f"`{shown.run.method.name}`, {name}"))
    return max(found)


def _next_value(knob):
    return knob.value + (knob.step if knob.value + knob.step <= knob.max else -knob.step)


def _timed(move, undo):
    undo()
    began = time.process_time()
    move()
    return time.process_time() - began


def _turn(shown, name, value):
    shown.change({name: value})
    if shown.screen.error:
        raise RuntimeError(shown.screen.error)


def _put_back(shown):
    forget_drawings()
    shown.reset()
