"""GDBSCAN: Sander, Ester, Kriegel and Xu (1998). It grows clusters from seeds, as DBSCAN did."""

from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np

from ...core.arrays import Bools, Data, Ints
from ...core.clustering import NOISE, Clustering
from ...core.distances import Metric
from ...core.method import Steps, method
from ...core.step import LaterStep, Step
from .neighborhoods import Neighborhoods

OUTCOMES = {
    "skip": "so it is not core. It is noise unless a cluster reaches it later.",
    "seed": "so it is core and starts a cluster with {gained:# other}; {waiting:,} to visit.",
    "grow": "so it is core too. It brings in {gained:# new point}; {waiting:,} to visit.",
    "border": "so it is a border point, and brings in nothing; {waiting:,} to visit.",
}
DONE = "Every point has been visited: {clusters:# cluster} and {noise:# noise point}."


@method(scene="expansion")
def gdbscan(
    X: Data,
    eps: float | None = None,
    min_pts: float | None = None,
    *,
    metric: Metric = "euclidean",
    predicate: Callable[[Any, Any], bool] | None = None,
    weights: Any = None,
    is_core: Callable[[Ints], bool] | None = None,
) -> Steps:
    """DBSCAN for any meaning of "near" and of "crowded".

    With only `eps` and `min_pts`, it is DBSCAN itself.
    `predicate(a, b)` says whether two objects are neighbours, in place of `eps` and `metric`. It
    must be symmetric; an object is always its own neighbour. With `weights`, one for each row, a
    core point's neighbours weigh at least `min_pts` together. Or `is_core(rows)` replaces that
    test: it is given the row numbers of a neighbourhood.

    Seeds are tried in row order, and a border point stays with the first cluster to reach it. The
    result has `labels`, `core` and `border` (booleans), and `eps` and `min_pts` (None if unused).
    """
    rule = Neighborhoods(X, eps, min_pts, metric, predicate, weights, is_core)
    labels, core, clusters = [NOISE] * rule.n, [False] * rule.n, 0
    for seed in range(rule.n):
        if labels[seed] != NOISE:
            continue
        queue = deque([seed])
        while queue:
            point = queue.popleft()
            if rule.is_crowded(point):  # only a core point passes membership on
                core[point], kind = True, "seed" if point == seed else "grow"
                new = rule.claim(point)  # its neighbours that are in no cluster yet
                for other in new:
                    labels[other] = clusters
                    if other > seed:  # the others have had their visit, as seeds
                        queue.append(other)
            else:
                new, kind = [], "skip" if point == seed else "border"
            yield LaterStep(kind, visit_step, (rule, kind, point, new, len(queue)))
        if core[seed]:
            clusters += 1
    yield Step("done", DONE, clusters=clusters, noise=labels.count(NOISE))
    return as_clustering(np.array(labels), np.array(core), rule)


def as_clustering(labels: Ints, core: Bools, rule: Neighborhoods) -> Clustering:
    border = (labels != NOISE) & ~core
    return Clustering(labels, core=core, border=border, eps=rule.eps, min_pts=rule.min_pts)


def visit_step(visit: tuple[Neighborhoods, str, int, list[int], int]) -> Step:
    rule, kind, row, joined, waiting = visit
    return Step(
        kind,
        f"{rule.sentence}, {OUTCOMES[kind]}",
        row=row,
        joined=np.array(joined, dtype=np.intp),
        gained=len(joined) - (kind == "seed"),
        waiting=waiting,
        verdict="passes" if kind in ("seed", "grow") else "fails",
        **rule.facts(row),
    )
