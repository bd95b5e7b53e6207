"""Chameleon's second phase: judge the seam between two clusters by the seams inside them."""

from collections.abc import Generator, Iterator
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.distances import Space
from ...core.graphs.bisection import Cut, Cutter, Graph
from ...core.step import Step
from ...core.unionfind import UnionFind
from ...core.waiting import with_progress
from .agglomerative import closest_pairs
from .merging import merge

LINKED = "interconnectivity {ri:.3g} and closeness {rc:.3g} give the best score, {score:.3g}."
APART = "no edges are left between any clusters, and these two are the nearest."

Seams = dict[tuple[int, int], Cut]  # the edges between two clusters, the lower number first


class Cluster(NamedTuple):
    """A cluster's rows, and the cut that would bisect it."""

    rows: Ints
    inner: Cut


class Choice(NamedTuple):
    """A part from each of two clusters, and how well the clusters go together."""

    pair: tuple[int, int]
    ri: float = 0
    rc: float = 0
    score: float = 0


def rejoin(
    space: Space, cutter: Cutter, parts: list[Ints], leaves: Ints, alpha: float
) -> Generator[Step, None, Floats]:
    """Merge the parts until one cluster is left, and return their tree."""
    best = best_pairs(cutter, parts, seams_between(cutter.graph, leaves), alpha)
    choices = list(with_progress(best, "Rejoining", len(parts) - 1, rows=len(space)))
    reasons = [LINKED.format(**choice._asdict()) for choice in choices]
    choices += nearest_islands(space, parts, choices)
    pairs = [
        (*choice.pair, turn, {"ri": choice.ri, "rc": choice.rc, "score": choice.score, "why": why})
        for turn, (choice, why) in enumerate(zip(choices, chain(reasons, repeat(APART))), 1)
    ]
    return (yield from merge(pairs, len(parts), "{why}", groups="parts"))


def relative(seam: Cut, a: Cluster, b: Cluster) -> tuple[float, float]:
    """The relative interconnectivity and closeness of two clusters with `seam` between them."""
    if a.inner.edges + b.inner.edges == 0:  # two single points have only the seam to go by
        return 1.0, 1.0
    usual_weight = (a.inner.weight + b.inner.weight) / 2
    share = len(a.rows) / (len(a.rows) + len(b.rows))
    usual_mean = share * a.inner.mean + (1 - share) * b.inner.mean
    return seam.weight / usual_weight, seam.mean / usual_mean


def best_pairs(cutter: Cutter, parts: list[Ints], seams: Seams, alpha: float) -> Iterator[Choice]:
    """The two clusters with the best score, for one merge after another, while any have a seam."""

    def measured(rows: Ints) -> Cluster:
        return Cluster(rows, cutter.inner(rows))

    def judged(pair: tuple[int, int]) -> Choice:
        ri, rc = relative(seams[pair], clusters[pair[0]], clusters[pair[1]])
        return Choice(pair, ri, rc, ri * rc**alpha)

    clusters = [measured(rows) for rows in parts]
    choices = {pair: judged(pair) for pair in seams}
    while choices:
        best = min(choices.values(), key=lambda choice: (-choice.score, choice.pair))
        yield best
        a, b = best.pair
        seams = seams_after_merge(seams, a, b)
        if any(a in pair for pair in seams):
            clusters[a] = measured(np.sort(np.concatenate([clusters[a].rows, clusters[b].rows])))
        choices = {pair: judged(pair) if a in pair else choices[pair] for pair in seams}


def seams_between(graph: Graph, leaves: Ints) -> Seams:
    edges, m = graph.tocoo(), int(leaves.max()) + 1
    a, b = leaves[edges.row], leaves[edges.col]
    pairs, which = np.unique((a * m + b)[a < b], return_inverse=True)
    cuts = map(Cut, np.bincount(which, edges.data[a < b]).tolist(), np.bincount(which).tolist())
    return {divmod(int(pair), m): cut for pair, cut in zip(pairs, cuts)}


def seams_after_merge(seams: Seams, a: int, b: int) -> Seams:
    """b's seams are added to a's, and the one between them is gone."""
    after = {pair: seam for pair, seam in seams.items() if b not in pair}
    for pair in sorted(seams.keys() - after.keys() - {(a, b)}):
        other = pair[0] if pair[1] == b else pair[1]
        new = (min(a, other), max(a, other))
        own = after.get(new, Cut(0, 0))
        after[new] = Cut(own.weight + seams[pair].weight, own.edges + seams[pair].edges)
    return after


def nearest_islands(space: Space, parts: list[Ints], made: list[Choice]) -> list[Choice]:
    """The merges that finish the tree: single linkage on one row from each part."""
    if len(made) == len(parts) - 1:
        return []
    joined, rows = UnionFind(len(parts)), [part[0] for part in parts]
    for choice in made:
        joined.union(*choice.pair)
    D = np.triu(space.between(rows, rows), 1)
    links = closest_pairs(Space(D + D.T, "precomputed"), "single")
    return [Choice((a, b)) for a, b, *_ in links if joined.union(a, b)]
