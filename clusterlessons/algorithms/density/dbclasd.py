"""DBCLASD: Xu, Ester, Kriegel and Sander (1998). A cluster is an evenly scattered patch."""

from collections import deque
from collections.abc import Generator

import numpy as np

from ...core.arrays import Data, Floats
from ...core.clustering import NOISE, Clustering, renumbered
from ...core.density.evenness import Sample, Unseen, fit
from ...core.distances import Space
from ...core.method import Steps, method
from ...core.options import above, between
from ...core.points import as_points
from ...core.repeats import first_rows, row_ranks
from ...core.search.neighbors import nearest
from ...core.step import Step
from ...core.waiting import with_progress

START = 30  # a chi-squared test needs about this many values
MOST_POINTS = 20_000
TEST = "χ² = {fit.chi2:.1f}, p = {fit.p:.2g}"
NOTES = {
    "seed": f"Start from {{row:row}} and its 29 nearest: {TEST}. Even enough to begin a cluster.",
    "skip": f"Start from {{row:row}} and its 29 nearest: {TEST}. Too uneven, so move on.",
    "accept": f"Try {{row:row}}: {TEST}. It all still looks even, so it stays, making {{size:,}}.",
    "reject": f"Try {{row:row}}: {TEST}, below {{level}}. It is set aside for now.",
}
RETRY = "The cluster has changed since they were tried, so try {count:# rejected point} again."
DONE = "Every point has had its turn: {clusters:# cluster} and {noise:# noise point}."


@method(scene="trials")
def dbclasd(X: Data, *, level: float = 0.001, reach: float = 2.0) -> Steps:
    """Grow each cluster for as long as its nearest-neighbour distances look like uniform points'.

    It needs no radius, but the test, its bins and these two constants are a reconstruction. A
    point is rejected if it brings the p-value below `level`. Candidates lie within `reach` times
    the longest such distance to be expected. Repeated rows count once, and a cluster has at least
    30 points.
    """
    level, reach = between("level", level, 0, 1), above("reach", reach)
    points, rows, of_row = _distinct(as_points(X))
    if len(points) == 1:
        yield Step("done", DONE, clusters=1, noise=0)
        return Clustering(np.zeros(len(of_row)))
    labels = np.full(len(points), NOISE)
    starts = np.column_stack([np.arange(len(points)), nearest(Space(points), START - 1)[1]])
    for seed in with_progress(range(len(points)), "Growing clusters"):
        start = starts[seed]
        if labels[seed] != NOISE or np.count_nonzero(labels[start] == NOISE) <= START / 2:
            continue  # a stray beside a cluster would only grow that cluster again
        members = Sample.of(points, start)
        test = fit(members)
        kind = "seed" if test.p >= level else "skip"
        yield Step(kind, NOTES[kind], row=rows[seed], rows=rows[start], fit=test)
        if kind == "seed":
            members = yield from grow(members, points, rows, level, reach)
            labels[members.rows] = seed  # even those that an earlier cluster had
    labels[np.bincount(labels + 1)[labels + 1] < START] = NOISE  # scraps that later clusters left
    labels = renumbered(labels[of_row])
    yield Step("done", DONE, clusters=labels.max() + 1, noise=np.sum(labels == NOISE))
    return Clustering(labels)


def grow(
    members: Sample, points: Floats, rows: np.ndarray, level: float, reach: float
) -> Generator[Step, None, Sample]:
    """Admit candidates on trial, and retry the rejected until a whole round admits none."""
    unseen, queue, bound = Unseen(points, members.rows), deque[int](), fit(members).bound
    for point in members.rows.tolist():
        queue.extend(unseen.take_near(point, reach * bound))
    while queue:
        size_before, rejected = len(members.rows), []
        while queue:
            trial = members.plus(points, point := queue.popleft())
            test = fit(trial)
            if passes := test.p >= level:
                members = trial
                queue.extend(unseen.take_near(point, reach * test.bound))
            else:
                rejected.append(point)
            kind, size = "accept" if passes else "reject", len(members.rows)
            yield Step(kind, NOTES[kind], row=rows[point], fit=test, size=size, level=level)
        if rejected and len(members.rows) > size_before:
            queue.extend(rejected)
            yield Step("retry", RETRY, count=len(rejected))
    return members


def _distinct(X: Floats) -> tuple[Floats, np.ndarray, np.ndarray]:
    """The distinct points without constant columns, their first rows, and each row's point."""
    varied = X[:, (X[0] != X).any(axis=0)]
    if varied.shape[1] not in (0, 2, 3):
        raise ValueError(
            f"dbclasd is for maps, with 2 or 3 columns that vary, but X has {varied.shape[1]}. "
            "Use dbscan, which takes any number."
        )
    ranks = row_ranks(varied) if varied.size else np.zeros(len(X), dtype=np.intp)
    if (count := ranks.max() + 1) > 1 and not START <= count <= MOST_POINTS:
        raise ValueError(
            f"dbclasd needs from {START} to {MOST_POINTS:,} distinct points, but X has "
            f"{count:,}. Use dbscan, which takes any number."
        )
    rows = first_rows(of_row := renumbered(ranks))
    return np.ascontiguousarray(varied[rows]), rows, of_row
