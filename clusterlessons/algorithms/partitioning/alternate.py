"""The loop that k-means and its relatives share: assign the points, move the centres, repeat."""

import math
from typing import Any

import numpy as np

from ...core.arrays import Floats
from ...core.clustering import Clustering
from ...core.method import Steps
from ...core.options import between, cluster_count, random_stream, too_few_distinct, whole
from ...core.step import LaterStep, Step, later
from .rules import Rules
from .starts import best_from_starts

ASSIGN = "Each point joins its nearest centre. The cost is {cost}."
REASSIGN = "{changed:# point is/points are} now nearer to another centre. The cost falls to {cost}."
SETTLED = "No point changes cluster, so no centre would move: stop. The cost is {cost}."
UPDATE = "Move each centre to the {center_name} of its points. The cost is now {cost}."
REFILL = " A centre that had no points jumps to the costliest point instead."
LAST_REFILL = "Before stopping, a centre with no points jumps to the costliest. The cost is {cost}."


def alternate(rules: Rules, centers: Floats, max_iter: int, tol: float) -> Steps:
    """Lloyd's method, from one start."""
    rounds = 0
    while True:
        changed = rules.assign(centers)
        note = ASSIGN if rounds == 0 else REASSIGN if changed else SETTLED
        yield LaterStep("assign", _step, (note, rules, centers, centers, changed))
        converged = changed <= tol * len(rules.X)
        if converged or rounds == max_iter:
            break

        before, centers = centers, rules.best_centers(len(centers))
        note = UPDATE + REFILL if refill_empty(rules, centers) else UPDATE
        yield LaterStep("update", _step, (note, rules, centers, before, None))
        rounds += 1
    if rounds and changed and (refilled := use_every_center(rules, centers)) is not centers:
        centers, converged = refilled, False
        yield LaterStep("assign", _step, (LAST_REFILL, rules, centers, centers, changed))
    cost = rules.cost(centers, rules.labels)
    return Clustering(rules.labels, centers=centers, cost=cost, rounds=rounds, converged=converged)


def alternate_with_restarts(
    rules: Rules,
    k: int,
    init: Any,
    restarts: int,
    max_iter: int,
    tol: float,
    seed: int | None,
) -> Steps:
    """Check the options, then run Lloyd's method from each start and keep the best."""
    max_iter, tol, rng = whole("max_iter", max_iter), between("tol", tol, 0, 1), random_stream(seed)
    k = cluster_count(k, len(rules.X))

    def attempt(centers: Floats) -> Steps:
        rules.start_again()
        return alternate(rules, centers, max_iter, tol)

    return best_from_starts(rules, k, init, restarts, rng, attempt)


def refill_empty(rules: Rules, centers: Floats) -> bool:
    """Move each centre that is NaN, having no members, onto the point that costs the most."""
    if not math.isnan(sum(centers[:, 0].tolist())):  # quicker than numpy, for so few
        return False
    empty = np.flatnonzero(np.isnan(centers[:, 0]))
    centers[empty] = rules.X[0]
    costs = rules.own_costs(centers, rules.labels)
    for j in empty:
        if costs.max() == 0:
            raise too_few_distinct(len(centers), len(np.unique(rules.X, axis=0)))
        centers[j] = rules.X[costs.argmax()]
        costs = np.minimum(costs, rules.costs(centers[[j]])[0])
    return True


def use_every_center(rules: Rules, centers: Floats) -> Floats:
    """After an early stop: refill and assign again until no cluster is empty."""
    while not (sizes := np.bincount(rules.labels, minlength=len(centers))).all():
        centers = np.where(sizes[:, None], centers, np.nan)
        refill_empty(rules, centers)
        rules.assign(centers)
    return centers


def _step(what: tuple[str, Rules, Floats, Floats, int | None]) -> Step:
    note, rules, centers, assigned_to, changed = what
    # The centres settle everything else, so labels and costs wait until someone asks.
    labels, cost = later(rules.nearest, assigned_to), later(rules.cost_after, centers, assigned_to)
    facts = {"centers": centers, "labels": labels, "cost": cost}
    if changed is None:
        return Step("update", note, **facts, center_name=rules.center_name)
    return Step("assign", note, **facts, changed=changed)
