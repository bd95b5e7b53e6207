"""Where the centres start, and trying more than one start."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.method import Steps
from ...core.options import one_of, too_few_distinct, whole
from ...core.points import as_points
from ...core.prototypes.draws import draw_in_proportion
from ...core.step import LaterStep, Step, later
from ...core.waiting import with_progress
from .rules import Rules

Start: TypeAlias = tuple[Floats, list[Step]]  # the centres, and the steps that chose them

FIRST = "The first centre is a point drawn at random: {row:row}."
NEXT = (
    "Draw {draws} candidates, favouring points far from every centre. Keep {row:row}, "
    "which lowers the cost most: from {before} to {cost}."
)


class Choice(NamedTuple):
    """One round of k-means++. For each attempt: the rows drawn, the row kept, and the cost then."""

    candidates: Ints
    row: Ints
    cost: Floats


def starts(
    rules: Rules, k: int, init: Any, attempts: int, rng: np.random.Generator
) -> Iterator[Start]:
    """Each attempt's start, as `init` says: "k-means++", "random", or k centres."""
    X = rules.X
    if not isinstance(init, str):
        centers = given_centers(init, k, X.shape[1])
        yield centers, [Step("start", "Start from the {k:# centre} given.", k=k, centers=centers)]
    elif one_of("init", init, ["k-means++", "random"]) == "random":
        for _ in range(attempts):
            rows = rng.choice(len(X), k, replace=False)
            note = "Start from {k:# point} drawn at random: {rows:row}."
            yield X[rows], [Step("start", note, k=k, rows=rows, centers=X[rows])]
    else:
        draws = 2 + int(math.log(k))
        room = min(max(2 * X.size, 100_000), 4_000_000)  # more costs at once would be slower
        together = max(1, room // (draws * len(X)))
        for done in range(0, attempts, together):
            yield from plus_plus(rules, k, draws, min(together, attempts - done), rng)


def given_centers(init: Any, k: int, d: int) -> Floats:
    centers = as_points(init, "init")
    if centers.shape != (k, d):
        raise ValueError(
            f"init must have a row for each of the k = {k} centres and a column for each of "
            f"the data's {d}, but it is {len(centers)} × {centers.shape[1]}."
        )
    return centers


def plus_plus(
    rules: Rules, k: int, draws: int, attempts: int, rng: np.random.Generator
) -> Iterator[Start]:
    """k-means++: draw each new centre with a chance in proportion to what the point costs now.

    Like scikit-learn, this draws a few candidates each time and keeps the one that helps most.
    Each array has a row for each attempt, so that one pass over the data serves them all.
    """
    X, each = rules.X, np.arange(attempts)
    firsts, chances = _luck(len(X), k, draws, attempts, rng)
    costs = np.full((attempts, len(X)), np.inf)  # of each point, at its nearest centre so far
    choices: list[Choice] = []
    for j in range(k):
        if j > 0 and not choices[-1].cost.all():
            raise too_few_distinct(k, j)
        candidates = draw_in_proportion(costs, chances[:, j - 1]) if j > 0 else firsts
        best, cost = rules.add_best(X.take(candidates, axis=0), costs)  # this lowers `costs`
        choices.append(Choice(candidates, candidates[each, best], cost))
    return (_start(X, choices, attempt) for attempt in range(attempts))


def _luck(
    n: int, k: int, draws: int, attempts: int, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    """Each attempt's first row and later random numbers, as if the attempts ran one by one."""
    luck = [([rng.integers(n)], rng.random((k - 1, draws))) for _ in range(attempts)]
    firsts, chances = zip(*luck)
    return np.array(firsts), np.array(chances)


def _start(X: Floats, choices: list[Choice], attempt: int) -> Start:
    rows = [choice.row.item(attempt) for choice in choices]

    def told(j: int) -> Step:
        chosen = {"row": rows[j], "centers": X[rows[: j + 1]]}
        if j == 0:
            return Step("seed", FIRST, **chosen)
        candidates = choices[j].candidates[attempt]
        costs = {"before": choices[j - 1].cost[attempt], "cost": choices[j].cost[attempt]}
        return Step("seed", NEXT, **chosen, draws=len(candidates), candidates=candidates, **costs)

    return X.take(rows, axis=0), [LaterStep("seed", told, j) for j in range(len(rows))]


def best_from_starts(
    rules: Rules,
    k: int,
    init: Any,
    restarts: int,
    rng: np.random.Generator,
    improve: Callable[[Floats], Steps],
) -> Steps:
    """Improve each start, and keep the best. Centres that are given are tried once."""
    restarts = whole("restarts", restarts, least=1) if isinstance(init, str) else 1
    waiting = starts(rules, k, init, restarts, rng)

    def attempt() -> Steps:
        centers, steps = next(waiting)
        yield from steps
        return (yield from improve(centers))

    return best_of(restarts, attempt)


def best_of(restarts: int, attempt: Callable[[], Steps]) -> Steps:
    """Make several attempts, and keep the first with the lowest cost."""
    best = yield from attempt()
    if whole("restarts", restarts, least=1) == 1:
        return best
    costs = [best.cost]
    for number in with_progress(range(2, restarts + 1), "Restarting"):
        note = "Start again: attempt {number} of {restarts}. The cost to beat is {best}."
        yield Step("restart", note, number=number, restarts=restarts, best=best.cost)
        found = yield from attempt()
        costs.append(found.cost)
        if found.cost < best.cost * (1 - 1e-12):  # not merely by rounding
            best = found
    note = "The {restarts} attempts cost from {cost} to {worst}. Keep the cheapest."
    facts = {**best.facts, "labels": later(np.copy, best.labels), "restarts": restarts}
    yield Step("best", note, **facts, worst=max(costs), costs=costs)
    return best
