"""One piece of work on every untuned data set at three sizes, summed up in one row."""

from functools import partial
from math import inf, log10
from statistics import median

from .data import LARGE, SMALL, UNTUNED, USUAL
from .measure import Effort, Measure, measure, warm_up, worst
from .report import marked, ms, timed

COLUMNS = ["200", "2,000, median", "2,000", "20,000", "Sets tried", "Peak MB", "Growth"]
CAP, CAP_IF_ROUNDS = 10, 40  # processor seconds for one call; a round's cost needs a whole run
ALLOWANCE = 3  # no more data sets are begun at the large size once this many seconds are spent
LEEWAY = 0.35  # in an exponent: n log n is 1.1, and more rows mean more rounds and cache misses
TOO_QUICK = 0.1  # seconds at the large size, below which growth is not held against a claim


def survey(name, prepare, budget=inf, claim=inf, rounds=None):
    """The cells under `COLUMNS`, and the refusals. `prepare(data, n)` gives what is to be timed.

    If the claim is for one round, `rounds(data, n)` counts them.
    """
    cap = CAP_IF_ROUNDS if rounds else CAP

    def run(data, n):
        return measure(Measure(name, data, n), lambda: [("call", prepare(data, n))], cap)[0]

    for data in ("sorted", "50-D"):
        warm_up(partial(prepare, data, SMALL))
    small = [run(data, SMALL) for data in UNTUNED]
    usual, large = {data: run(data, USUAL) for data in UNTUNED}, []
    for data in sorted(usual, key=lambda data: -usual[data].seconds):
        if Effort.thorough or sum(m.seconds for m in large) < ALLOWANCE:
            large.append(run(data, LARGE))
    everything = [*small, *usual.values(), *large]
    times = [m.seconds for m in usual.values() if m.outcome != "refused"]
    return [
        timed(worst(small), budget),
        ms(median(times)) if times else "",
        timed(worst(usual.values()), budget, naming_data=True),
        timed(worst(large), naming_data=True),
        str(len(large)),
        f"{max(m.megabytes for m in everything):,.0f}",
        growth(usual, large, claim, rounds),
    ], refusals(everything)


def growth(usual, large, claim, rounds=None):
    """The largest p for which time went as nᵖ from the usual size to the large one."""
    powers = [
        (log10(m.seconds / usual[m.data].seconds) / log10(LARGE / USUAL), m)
        for m in large
        if m.outcome in ("done", "stopped") and usual[m.data].outcome == "done"
    ]
    if not powers:
        return ""
    slow_enough = [pair for pair in powers if pair[1].seconds > TOO_QUICK]
    power, steepest = max(slow_enough or powers, key=lambda pair: pair[0])
    text = f"{'> ' if steepest.outcome == 'stopped' else ''}{power:z.1f}"
    if not slow_enough or power <= claim + LEEWAY:
        return text
    if rounds and steepest.outcome == "done":
        power = max(
            power - log10(rounds(m.data, LARGE) / rounds(m.data, USUAL)) / log10(LARGE / USUAL)
            for power, m in slow_enough
            if power > claim + LEEWAY
        )
        text += f" ({power:z.1f} a round)"
    return f"{marked(text, power > claim + LEEWAY)} {steepest.data}"


def refusals(measures):
    """Which data sets were refused, and at what sizes if not at all that were tried."""
    sizes = {}
    for data in UNTUNED:
        tried = [m for m in measures if m.data == data]
        if refused := [f"{m.n:,}" for m in tried if m.outcome == "refused"]:
            where = "" if len(refused) == len(tried) else f" at {' and '.join(refused)}"
            sizes.setdefault(where, []).append(data)
    return "; ".join(
        ("all" if len(names) == len(UNTUNED) else ", ".join(names)) + where
        for where, names in sizes.items()
    )
