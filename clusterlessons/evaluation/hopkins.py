"""The Hopkins statistic: are the points more clumped than uniform ones would be?"""

import textwrap
from collections.abc import Generator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..core.arrays import Data, Floats, Ints
from ..core.method import narrated
from ..core.options import one_of, random_stream, whole
from ..core.points import as_points
from ..core.prototypes.centers import squared_distances
from ..core.search.screen import FEW_COLUMNS, Screen
from ..core.step import Step
from ..core.waiting import with_progress

FORMULAS = {
    "han-kamber": "Σy / (Σx + Σy)",  # near 0 for clustered data
    "lawson-jurs": "Σx / (Σx + Σy)",  # near 1
    "cross-jain": "Σxᵈ / (Σxᵈ + Σyᵈ)",  # near 1, with distances raised to the dimension d
}
PROBE = (
    "Probe {number} of {m} lands {distance} from the nearest point, {nearest:row}. Σx = {total}."
)
SAMPLE = (
    "Sample {number} of {m}, {row:row}, is {distance} from its nearest neighbour, {nearest:row}. "
    "Σy = {total}."
)
RATIO = "With Σx = {sum_x} and Σy = {sum_y}, H = {formula} = {statistic:.3f}."
POWER_RATIO = "Raise each distance to the power d = {d}. Then H = {formula} = {statistic:.3f}."
TEST = (
    "{as_clumped} of {simulations:# uniform data set} of this size, in this box, scored as clumped "
    "as H = {statistic:.3f}, so p = {p_value:.3f}."
)
WORTH_SCREENING = 4_000_000  # probes × points × columns


@dataclass(repr=False)
class Hopkins:
    """The statistic, its p-value, and the distances they came from."""

    statistic: float
    p_value: float | None
    convention: str
    probes: Floats  # the random places
    rows: Ints  # the sampled points
    x: Floats  # from each probe to the nearest point
    y: Floats  # from each sampled point to its nearest neighbour
    null: Floats  # the statistic for each simulated uniform data set

    @property
    def m(self) -> int:
        return len(self.x)

    def __repr__(self) -> str:
        end = 0 if self.convention == "han-kamber" else 1
        scale = (
            f"H = {FORMULAS[self.convention]} = {self.statistic:.3f}, from m = {self.m} probes. "
            f"Uniform data score about 0.5 and clustered data near {end}."
        )
        return "\n".join(textwrap.fill(text, 88) for text in (scale, self._meaning()))

    def _meaning(self) -> str:
        if self.p_value is None:
            return "No uniform data were simulated, so there is no p-value."
        if len(self.null) < 19:  # the least p-value, 1 / (simulations + 1), is then above 0.05
            return f"p = {self.p_value:.3f}, from too few simulations to show anything. Try 199."
        if self.p_value > 0.975 and len(self.null) >= 39:
            return f"p = {self.p_value:.3f}: the points are more evenly spaced than random ones."
        if self.p_value > 0.05:
            return f"p = {self.p_value:.3f}: this is no evidence that the points are clumped."
        meaning = (
            f"p = {self.p_value:.3f}: the points are more clumped than uniform ones. "
            "That does not show that there is more than one cluster."
        )
        if (copies := np.count_nonzero(self.y == 0)) > self.m / 4:
            meaning += f" Rounding may be the cause: {copies} sampled points have exact copies."
        return meaning


@narrated(scene="probes")
def hopkins(
    X: Data,
    *,
    m: int | None = None,
    convention: Literal["han-kamber", "lawson-jurs", "cross-jain"] = "han-kamber",
    simulations: int = 199,
    seed: int | None = 0,
) -> Generator[Step, None, Hopkins]:
    """Compare the gaps between points with the gaps round m random probes in their bounding box.

    `m` defaults to a tenth of the points, at most 100. Clustered data score near 0 by the default
    `convention`, and near 1 by the other two. The p-value is the share of `simulations` uniform
    data sets, counting the data as one more, that look at least as clumped.
    """
    points, rng = as_points(X), random_stream(seed)
    n, low, sides = len(points), points.min(axis=0), np.ptp(points, axis=0)
    one_of("convention", convention, FORMULAS)
    simulations = whole("simulations", simulations)
    m = _probe_count(m, n, sides)
    power = int(np.count_nonzero(sides)) if convention == "cross-jain" else 1

    probes = low + sides * rng.random((m, len(sides)))
    nearest, x = nearest_points(points, probes)
    for i, total in enumerate(x.cumsum()):
        facts = {"probe": probes[i], "nearest": nearest[i], "distance": x[i], "total": total}
        yield Step("probe", PROBE, number=i + 1, m=m, **facts)

    rows = rng.choice(n, m, replace=False)
    nearest, y = nearest_points(points, points[rows], themselves=rows)
    for i, total in enumerate(y.cumsum()):
        facts = {"row": rows[i], "nearest": nearest[i], "distance": y[i], "total": total}
        yield Step("sample", SAMPLE, number=i + 1, m=m, **facts)

    share = _share(x, y, power)
    statistic = share if convention == "han-kamber" else 1 - share
    facts = {"sum_x": x.sum(), "sum_y": y.sum(), "formula": FORMULAS[convention], "d": power}
    yield Step("ratio", RATIO if power == 1 else POWER_RATIO, statistic=statistic, **facts)

    trials = with_progress(range(simulations), "Simulating uniform data")
    shares = np.array([_uniform_share(n, sides, m, power, rng) for _ in trials])
    null = shares if convention == "han-kamber" else 1 - shares
    as_clumped = int(np.sum(shares <= share))
    p_value = (as_clumped + 1) / (simulations + 1) if simulations else None
    if simulations:
        facts = {"as_clumped": as_clumped, "statistic": statistic, "p_value": p_value}
        yield Step("test", TEST, simulations=simulations, null=null, **facts)
    return Hopkins(statistic, p_value, convention, probes, rows, x, y, null)


def _probe_count(m: int | None, n: int, sides: Floats) -> int:
    m = min(max(n // 10, 1), 100) if m is None else whole("m", m, least=1)
    if m > n:
        raise ValueError(f"m is {m}, but there are only {n} points to sample. Try about n / 10.")
    if not sides.any():
        raise ValueError("The Hopkins statistic needs at least two distinct points.")
    return m


def nearest_points(
    points: Floats, queries: Floats, themselves: Ints | None = None
) -> tuple[Ints, Floats]:
    """The nearest point to each query, and its distance. A row is not its own neighbour."""
    nearest, least = np.empty(len(queries), np.intp), np.empty(len(queries))
    size = max(8, 200_000 // len(points))  # queries at a time, which bounds the memory
    for start in range(0, len(queries), size):
        part = slice(start, start + size)
        squared = squared_distances(queries[part], points)
        each = np.arange(len(squared))
        if themselves is not None:
            squared[each, themselves[part]] = np.inf
        nearest[part] = squared.argmin(axis=1)
        least[part] = squared[each, nearest[part]]
    return nearest, np.sqrt(least)


def _share(x: Floats, y: Floats, power: int) -> float:
    unit = max(x.max(), y.max())  # keeps high powers from overflowing
    if unit == 0:
        raise ValueError(
            "The values of X differ only in their last digits, so every probe lands on a point. "
            "Subtract each column's mean first."
        )
    sum_x, sum_y = np.sum((x / unit) ** power), np.sum((y / unit) ** power)
    return float(sum_y / (sum_x + sum_y))


def _uniform_share(n: int, sides: Floats, m: int, power: int, rng: np.random.Generator) -> float:
    """The statistic for n uniform points that, like the data, touch every side of the box."""
    columns = rng.random((len(sides), n))
    columns -= columns.min(axis=1, keepdims=True)
    columns *= (sides / columns.max(axis=1))[:, None]
    both = np.empty((n + m, len(sides)))
    both[:n], both[n:] = columns.T, sides * rng.random((m, len(sides)))
    if len(sides) > FEW_COLUMNS and m * columns.size > WORTH_SCREENING:
        screen = Screen(both, visitors=m)
        return _share(screen.reach(n + np.arange(m), 1), screen.reach(np.arange(m), 2), power)
    _, x = nearest_points(both[:n], both[n:])
    _, y = nearest_points(both[:n], both[:m], themselves=np.arange(m))
    return _share(x, y, power)
