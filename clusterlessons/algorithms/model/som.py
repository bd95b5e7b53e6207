"""The self-organising map: Kohonen (1982)."""

from typing import Any

import numpy as np

from ...core.arrays import Data, Floats, Ints
from ...core.clustering import Clustering, renumbered
from ...core.method import Steps, method
from ...core.options import (
    above,
    between,
    cluster_count,
    one_of,
    random_stream,
    refuse_large_table,
    whole,
)
from ...core.points import as_points
from ...core.prototypes.lattice import (
    nearest_place,
    quantization_error,
    topographic_error,
    trained,
    two_nearest,
    u_matrix,
)
from ...core.step import Step, later
from ...core.waiting import with_progress
from ...core.words import counted
from ..partitioning.kmeans import kmeans

START = "Start a lattice of {rows} × {columns} units, {where}."
PULL = (
    "Show {row:row}. The nearest unit, at {winner:xy} on the lattice, moves {rate:.0%} of the way "
    "to it. The others follow less, by a bell of width σ = {sigma:.2f} on the lattice."
)
TRAIN = (
    "After {done:# update}, σ is {sigma:.2f} and the rate {rate:.2f}. A point is on average "
    "{error} from its nearest unit, and for {torn:.0%} the two nearest units do not touch."
)
GROUP = "Each point goes to its nearest unit, and k-means sorts those units into {k:# cluster}."
ONE_BY_ONE, STRETCHES, MOST_UNITS, MOST_UPDATES = 6, 45, 10_000, 20_000_000
QUICK_WORK = 10**9  # weights moved: below this, a progress bar could only be timing the compiler


@method(scene="unfolding")
def som(
    X: Data,
    k: int | None = None,
    *,
    rows: int | None = None,
    columns: int | None = None,
    sigma: float | None = None,
    final_sigma: float = 0.6,
    rate: float = 0.5,
    updates: int | None = None,
    init: Any = "random",
    seed: int | None = 0,
) -> Steps:
    """Drape a lattice of units over the data, so that neighbours on it stand for similar points.

    By default it is square, with about 5√n units (400 at most), and gets 200 updates a unit. The
    bell shrinks geometrically from `sigma` (half the longer side) to `final_sigma`, and `rate` to
    a fiftieth of itself. `init` is "random" (points of X) or a weight for each unit, row by row.

    A map is not yet a clustering. With `k`, we group the units by k-means, counting each once for
    every point it holds. Without it, each unit that holds any points is a cluster.

    The result has `labels`, `weights` (rows × columns × d), each point's `places` on the lattice,
    `hits` and `u_matrix` (both rows × columns), `quantization_error` and `topographic_error`.
    """
    points, rng = as_points(X), random_stream(seed)
    k = None if k is None else cluster_count(k, len(points))
    rows, columns, updates = map_size(points, k, rows, columns, updates)
    sigma = above("sigma", max(rows, columns) / 2 if sigma is None else sigma)
    sigmas, rates = cooling(sigma, final_sigma, rate, updates)
    order = np.resize(rng.permutation(len(points)), updates)  # all, shuffled, over and over

    weights = starting_weights(points, rows * columns, init, rng).reshape(rows, columns, -1)
    where = "each on a point drawn at random" if isinstance(init, str) else "at the weights given"
    yield Step("start", START, weights=weights, rows=rows, columns=columns, where=where)
    runs, is_long = stretches(updates), updates * weights.size > QUICK_WORK
    for start, end in with_progress(runs, "Training the map") if is_long else runs:
        before, shown = weights, points[order[start:end]]
        weights = trained(before, shown, rates[start:end], sigmas[start:end])
        facts = {"weights": weights, "done": end, "sigma": sigmas[end - 1], "rate": rates[end - 1]}
        if end <= ONE_BY_ONE:
            winner = nearest_place(before, shown[0])
            yield Step("pull", PULL, row=order[start], winner=winner, before=before, **facts)
        else:
            facts["error"] = later(quantization_error, weights, points)
            yield Step("train", TRAIN, torn=later(topographic_error, weights, points), **facts)

    units = two_nearest(weights, points)[0]
    labels = renumbered(units) if k is None else grouped(weights, units, k, seed)
    if k is not None:
        yield Step("group", GROUP, k=k, weights=weights, labels=labels, units=units)
    used = {"rows": rows, "columns": columns, "sigma": sigma, "updates": updates}
    return Clustering(labels, weights=weights, **readings(weights, points, units), **used)


def map_size(
    X: Floats, k: int | None, rows: Any, columns: Any, updates: Any
) -> tuple[int, int, int]:
    """The lattice's rows and columns and the number of updates, checked or chosen."""
    side = min(20, round(np.sqrt(5 * np.sqrt(len(X)))))
    side = max(side, int(np.ceil(np.sqrt(2 * (k or 1)))))
    rows = whole("rows", side if rows is None else rows, least=1)
    columns = whole("columns", side if columns is None else columns, least=1)
    updates = whole("updates", 200 * rows * columns if updates is None else updates)
    if rows * columns > MOST_UNITS or updates > MOST_UPDATES:
        raise ValueError(
            f"A map of {rows * columns:,} units with {updates:,} updates is too much work. The "
            f"limits are {MOST_UNITS:,} and {MOST_UPDATES:,}."
        )
    size = rows * columns * X.shape[1]
    refuse_large_table(size, "weights (units × columns)", "Use a smaller map or fewer columns.")
    return rows, columns, updates


def cooling(sigma: float, final_sigma: float, rate: float, updates: int) -> tuple[Floats, Floats]:
    """The bell's width and the rate at each update. Both fall geometrically."""
    time = np.linspace(0, 1, updates)
    sigmas = sigma * np.exp(time * np.log(min(above("final_sigma", final_sigma) / sigma, 1)))
    return sigmas, between("rate", rate, 0, 1) * np.exp(time * np.log(0.02))


def starting_weights(X: Floats, count: int, init: Any, rng: np.random.Generator) -> Floats:
    if isinstance(init, str) and one_of("init", init, ["random"]):
        return X[rng.choice(len(X), count, replace=count > len(X))]
    is_lattice = getattr(init, "ndim", 0) == 3  # such as an earlier result's weights
    weights = as_points(init.reshape(-1, init.shape[2]) if is_lattice else init, "init")
    if weights.shape != (count, X.shape[1]):
        raise ValueError(
            f"init must have a row for each of the {count} units and a column for each of the "
            f"data's {X.shape[1]}, but it is {len(weights)} × {weights.shape[1]}."
        )
    return weights


def stretches(updates: int) -> list[tuple[int, int]]:
    """Where each step starts and ends: a few single updates, then longer and longer runs."""
    longer = (updates * np.linspace(0, 1, STRETCHES + 1) ** 2).astype(int).tolist()
    ends = sorted({*range(min(ONE_BY_ONE, updates) + 1), *longer})
    return list(zip(ends, ends[1:]))


def grouped(weights: Floats, units: Ints, k: int, seed: int | None) -> Ints:
    stand_ins = weights.reshape(-1, weights.shape[2])
    if (used := len(np.unique(stand_ins[np.unique(units)], axis=0))) < k:
        raise ValueError(
            f"k is {k}, but the points fall on only {counted(used, 'unit')} of the map. Choose a "
            "smaller k or, if the rows are not repeats, a larger map."
        )
    return renumbered(kmeans(stand_ins[units], k, seed=seed).labels)


def readings(weights: Floats, X: Floats, units: Ints) -> dict[str, Any]:
    """Where the points lie on a trained map, and how well it fits them."""
    rows, columns, _ = weights.shape
    return {
        "places": np.column_stack(np.divmod(units, columns)),
        "hits": np.bincount(units, minlength=rows * columns).reshape(rows, columns),
        "u_matrix": u_matrix(weights),
        "quantization_error": quantization_error(weights, X),
        "topographic_error": topographic_error(weights, X),
    }
