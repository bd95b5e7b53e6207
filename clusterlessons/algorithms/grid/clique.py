"""CLIQUE: Agrawal, Gehrke, Gunopulos and Raghavan (1998). Clusters that live in a few columns."""

import math
from collections.abc import Generator, Iterator
from typing import Any

from ...core.arrays import Data, Ints
from ...core.clustering import Clustering
from ...core.density.grid import Grid, Occupied, occupied
from ...core.density.units import (
    Subspace,
    Unit,
    joined,
    number_joined,
    projections,
    units_at,
    worth_keeping,
)
from ...core.method import Steps, method
from ...core.options import whole
from ...core.points import as_points, column_titles
from ...core.step import Step, later
from .budget import Budget, TooMuchWork
from .clique_defaults import clique_options, varying_columns
from .regions import Region, headlines, regions

JOIN = "Join for {name}: {made:# candidate}; {lost:,} dropped for having a sparse projection."
COUNT = "Count in {name}: {found:,} of {asked:# candidate} with more than {limit:# point}."
PRUNE = "Prune: keep the {kept:# subspace} covering {least:,} points or more, and drop {dropped:,}."
DESCRIBE = "A cluster of {size:# point}: {description}."
STOP = "Stop at {dims:# column}: going deeper is too much work, so clusters may have more."
NOTHING = "No subspace has both dense and sparse units, so there is nothing to label."

Candidates = dict[Subspace, list[Unit]]
Dense = dict[Subspace, dict[Unit, int]]


@method(scene="lattice")
def clique(
    X: Data,
    intervals: int | None = None,
    threshold: float | None = None,
    *,
    max_dims: int | None = None,
    min_size: int | None = None,
    prune: bool = False,
    bounds: Any = None,
) -> Steps:
    """Find the dense units of every subspace, from one column upwards, and describe their clusters.

    A unit is dense if it holds more than a share `threshold` of the points. That and `intervals`
    are chosen from the data, but a `threshold` given alone is for 10 intervals. The search stops at
    `max_dims` columns: by default as deep as is affordable, which the result reports. `prune`
    drops subspaces of low coverage, by the paper's MDL rule, and may lose clusters. `bounds` is a
    (low, high) for each column. Constant columns are left out.

    The result has `subspaces`, `dense` (the units and their counts) and `clusters`, which overlap:
    each has a `subspace`, `rows` and a `description`. The paper stops there. `labels` is our own
    summary, and `labelled[j]` is the cluster with label j. It suits groups that are tight in a few
    columns; broad groups lose their fringes, and are merged if their dense units touch. A cluster
    of under `min_size` points gets no label: by default 2% of them, or 1 if `threshold` is given.
    """
    points = as_points(X, copy=False)
    (n, d), names = points.shape, column_titles(X, points.shape[1])
    grid, cells, threshold, min_size = clique_options(
        points, intervals, threshold, min_size, bounds
    )
    limit = math.floor(float(threshold) * n + 1e-9)  # 0.29 × 100 is not 28
    deepest = d if max_dims is None else min(d, whole("max_dims", max_dims, least=1))

    budget, dense, clusters = Budget(n), Dense(), list[Region]()
    candidates = single_intervals(grid, budget)
    for dims in range(1, deepest + 1):
        level, tallies = yield from count(candidates, cells, limit, names)
        if prune and dims > 1 and level:
            yield from drop_low_coverage(level)
        dense |= level
        clusters += regions({subspace: tallies[subspace] for subspace in level}, grid, names)
        if dims == deepest:
            break
        try:
            candidates = yield from propose(level, dims + 1, names, budget)
        except TooMuchWork:
            if max_dims is not None or dims == 1:  # single columns are too little to call an answer
                raise
            yield Step("stop", STOP, dims=dims)
            break

    labels, labelled = headlines([c for c in clusters if len(c.rows) >= min_size], n)
    yield from describe(labelled)
    facts = {"clusters": clusters, "labelled": labelled, "dense": dense, "grid": grid}
    used = {"intervals": grid.intervals, "threshold": threshold, "min_size": min_size}
    return Clustering(labels, subspaces=list(dense), max_dims=dims, **used, **facts)


def single_intervals(grid: Grid, budget: Budget) -> Candidates:
    """Every interval of every column that varies."""
    columns = varying_columns(grid)
    budget.spend(1, subspaces=len(columns), candidates=len(columns) * grid.intervals)
    return {(j,): [((j, i),) for i in range(grid.intervals)] for j in columns}


def count(
    candidates: Candidates, cells: Ints, limit: int, names: list[str]
) -> Generator[Step, None, tuple[Dense, dict[Subspace, Occupied]]]:
    """Keep the candidates that hold more than `limit` points, and note which points they hold."""
    level, tallies = Dense(), {}
    for subspace, units in candidates.items():
        crowded = occupied(cells[:, subspace]).above(limit)
        held = dict(zip(units_at(subspace, crowded.cells), crowded.counts.tolist()))
        if found := {unit: held[unit] for unit in units if unit in held}:
            level[subspace], tallies[subspace] = found, crowded  # the same, by monotonicity
        facts = {"name": " × ".join(names[j] for j in subspace), "limit": limit, "dense": found}
        facts |= {"candidates": units, "asked": len(units), "found": len(found)}
        yield Step("count", COUNT, subspace=subspace, **facts)
    return level, tallies


def propose(
    level: Dense, dims: int, names: list[str], budget: Budget
) -> Generator[Step, None, Candidates]:
    """The units of `dims` columns whose projections are all dense. No point is read."""
    budget.spend(dims, candidates=number_joined(level.values()))
    dense = {unit for found in level.values() for unit in found}
    candidates = Candidates()
    for subspace, units in joined(dense).items():
        # A pair has no projections but the two that were joined.
        kept = units if dims == 2 else [u for u in units if dense.issuperset(projections(u))]
        if kept:
            candidates[subspace] = kept
        facts = {"name": " × ".join(names[j] for j in subspace), "lost": len(units) - len(kept)}
        yield Step(
            "join", JOIN, subspace=subspace, joined=units, candidates=kept, made=len(units), **facts
        )
    budget.spend(dims, subspaces=len(candidates))
    return candidates


def drop_low_coverage(level: Dense) -> Iterator[Step]:
    """Remove from `level` the subspaces whose dense units hold few points."""
    coverage = {subspace: sum(found.values()) for subspace, found in level.items()}
    ranked = sorted(level, key=lambda subspace: -coverage[subspace])
    kept = worth_keeping([coverage[subspace] for subspace in ranked])
    for subspace in ranked[kept:]:
        del level[subspace]
    facts = {"kept": kept, "least": coverage[ranked[kept - 1]], "dropped": len(ranked) - kept}
    yield Step("prune", PRUNE, subspaces=ranked[kept:], **facts)


def describe(labelled: list[Region]) -> Iterator[Step]:
    for label, cluster in enumerate(labelled):
        facts = {"size": len(cluster.rows), "description": later(getattr, cluster, "description")}
        yield Step("describe", DESCRIBE, label=label, subspace=cluster.subspace, **facts)
    if not labelled:
        yield Step("nothing", NOTHING)
