"""DENCLUE: Hinneburg and Keim (1998), with the climb of Hinneburg and Gabriel (2007)."""

from collections.abc import Callable, Generator

import numpy as np

from ...core.arrays import Bools, Data, Floats, Ints
from ...core.clustering import NOISE, Clustering, renumbered
from ...core.density.landscape import Landscape
from ...core.method import Steps, method
from ...core.options import above, whole
from ...core.points import as_points
from ...core.step import Step, later
from ...core.unionfind import UnionFind
from ...core.waiting import with_progress
from .defaults import usual_sigma, usual_xi

START = "Put a bell of width {sigma} on each point. The density at the points averages {height}."
CLIMB = (
    "Step {number}: each point moves to the weighted mean of the data around it. Their density now "
    "averages {height}, with {moving:# point} still rising."
)
PEAKS = (
    "The climbs end at {peaks:# attractor}, {low} of them lower than {xi}. "
    "That makes {noise:# point} noise."
)
JOIN = "The density stays at {xi} or more from {start:xy} to {end:xy}, so two hills become one."
DONE = "No other path was found that stays at {xi} or more, which leaves {clusters:# cluster}."
TOGETHER, SAME_PEAK = 0.04, 0.1  # in units of sigma
AT_A_TIME = 50  # paths, shortest first: one that succeeds makes many others needless


@method(scene="climbing")
def denclue(
    X: Data,
    sigma: float | None = None,
    xi: float | None = None,
    *,
    max_iter: int = 5000,
    tol: float = 1e-5,
) -> Steps:
    """Let each point climb the density to a peak, and join the peaks that a high path connects.

    The density is a sum of exp(-distance² / 2 sigma²), not normalised: a lone point has 1. A climb
    ends at a step shorter than `tol` × sigma. A point is noise if its peak is below `xi`. The
    papers leave the search for paths open; `join` is ours, and may miss a pass barely above `xi`.
    The result has `labels`, `attractors` and their `heights`, `basins` (each row's attractor, which
    is the answer of mean shift), `density` (by row), `sigma` and `xi`.
    """
    X = as_points(X)
    sigma = usual_sigma(X) if sigma is None else above("sigma", sigma)
    max_iter, tol = whole("max_iter", max_iter), above("tol", tol)
    above("sigma", sigma, low=np.ptp(X, axis=0).max() / 1e150)  # or squared distances overflow
    origin = np.median(X, axis=0)
    land = Landscape(points := (X - origin) / sigma)

    def restore(places: Floats, rows: Ints | slice = slice(None)) -> Floats:
        return origin + sigma * places[rows]

    density, targets = land.survey(points)
    xi = usual_xi(points, density) if xi is None else above("xi", xi)
    yield Step("start", START, sigma=sigma, height=density.mean(), places=X)
    ends, end_of = yield from climb(land, points, density, targets, max_iter, tol, restore)

    basins = renumbered(_same_peak(ends)[end_of])
    peaks = ends[end_of[np.unique(basins, return_index=True)[1]]]
    heights = land.survey(peaks)[0]
    low = heights < xi
    yield Step("peaks", PEAKS, peaks=len(peaks), xi=xi, low=low.sum(), noise=low[basins].sum())

    high = np.append(density, heights) >= xi
    places, hills = np.vstack([points, peaks])[high], np.append(basins, range(len(peaks)))[high]
    groups = UnionFind(len(peaks))
    for pair in join(land, places, hills, groups, xi):
        start, end = restore(places, pair)
        yield Step("join", JOIN, start=start, end=end, hills=hills[pair], xi=xi)
    labels = renumbered(np.where(low, NOISE, groups.roots())[basins])
    yield Step("done", DONE, labels=labels, clusters=labels.max() + 1, xi=xi)
    facts = {"attractors": restore(peaks), "heights": heights, "basins": basins, "density": density}
    return Clustering(labels, **facts, sigma=sigma, xi=xi)


def climb(
    land: Landscape,
    points: Floats,
    heights: Floats,
    targets: Floats,
    max_iter: int,
    tol: float,
    restore: Callable,
) -> Generator[Step, None, tuple[Floats, Ints]]:
    """Where the climbs end, and which end is each row's. Climbers who meet go on as one party."""
    places, party, rising = points, np.arange(len(points)), np.ones(len(points), dtype=bool)
    numbers = range(1, max_iter + 1)
    for number in with_progress(iter(numbers), "Climbing", rows=len(points)):
        leaders, joined = _meetings(targets)
        places, heights, rising = targets.take(leaders, axis=0), heights[leaders], rising[leaders]
        party, targets = joined[party], places.copy()
        land.advance(targets, heights, rising, tol)  # to the weighted means: the next places
        facts = {"height": later(_mean, heights, party), "moving": later(_sum, rising, party)}
        yield Step("climb", CLIMB, number=number, places=later(restore, places, party), **facts)
        if not rising.any():
            break
    return places, party


def join(
    land: Landscape, places: Floats, hills: Ints, groups: UnionFind, xi: float
) -> Generator[Ints, None, None]:
    """From each high place, try the straight path to the nearest one in another group. Repeat.

    A climb never descends, so such a path and the climbs from its ends connect two peaks.
    """
    merged = len(places) > 0
    while merged:
        others, merged = land.nearest_strangers(places, groups.roots()[hills]), False
        pairs = np.column_stack([np.arange(len(places)), others])[others >= 0]
        pairs = pairs[np.linalg.norm(np.subtract(*places[pairs.T]), axis=1).argsort(kind="stable")]
        while len(pairs):
            tried, pairs = pairs[:AT_A_TIME], pairs[AT_A_TIME:]
            passable = tried[land.stays_above(places[tried], xi)]
            for pair in passable[groups.union_all(*hills[passable].T)]:
                merged = True
                yield pair
            pairs = pairs[np.not_equal(*groups.roots()[hills[pairs.T]])]


def _meetings(places: Floats) -> tuple[Ints, Ints]:
    """One place for each small cube that holds any, and which of those stands for each place."""
    cubes = np.rint(places / TOGETHER) + 0.0  # adding zero turns -0.0 into 0.0
    keys = cubes.view(f"S{cubes[0].nbytes}").ravel()
    return np.unique(keys, return_index=True, return_inverse=True)[1:]


def _mean(by_party: Floats, party: Ints) -> float:
    return by_party[party].mean()


def _sum(by_party: Bools, party: Ints) -> int:
    return by_party[party].sum()


def _same_peak(ends: Floats) -> Ints:
    from scipy.spatial import KDTree  # slow to load

    groups = UnionFind(len(ends))
    groups.union_all(*KDTree(ends).query_pairs(SAME_PEAK, output_type="ndarray").T)
    return groups.roots()
