"""Choosing the number of clusters, by any of six rules."""

from typing import Any, Literal

from ..algorithms.partitioning.kmeans import kmeans
from ..core.arrays import Data
from ..core.method import narrated
from ..core.options import one_of, random_stream, whole
from ..core.step import Step
from .rerun import Rerun
from .rules.bic import by_bic
from .rules.elbow import by_elbow
from .rules.gap import by_gap
from .rules.prediction import by_prediction_strength
from .rules.search import Choosing, Search
from .rules.thumb import by_thumb
from .rules.widest import by_silhouette

RULES = {
    "thumb": by_thumb,
    "elbow": by_elbow,
    "silhouette": by_silhouette,
    "gap": by_gap,
    "bic": by_bic,
    "prediction": by_prediction_strength,
}


@narrated(scene="candidates")
def choose_k(
    X: Data,
    by: Literal["thumb", "elbow", "silhouette", "gap", "bic", "prediction"] = "silhouette",
    *,
    method: Any = kmeans,
    k_max: int = 10,
    repeats: int = 10,
    sample: int | None = 2000,
    seed: int | None = 0,
    **options: Any,
) -> Choosing:
    """Run `method`, with its `options`, for each k up to `k_max`, and let a rule choose.

    The result's `k` is 1 if the rule prefers no split, and None if it finds no answer. Its `table`
    has the scores; these go just past `k_max`, to tell a peak from a curve that is still rising.

    The silhouette, the gap and prediction strength are costly, so they look at a random `sample`
    of the rows (None for all), and draw `repeats` uniform data sets or splits.
    """
    rule, rng = RULES[one_of("rule", by, RULES)], random_stream(seed)
    rerun = Rerun(method, options, rng)
    if "k" not in rerun.takes:
        raise ValueError(f"{rerun.name} has no option k, so there is no k to choose.")
    if "k" in options:
        raise ValueError("choose_k tries each k itself. To limit the search, give k_max.")
    search = Search(X, rerun, whole("k_max", k_max, least=2), whole("repeats", repeats, least=2))
    if sample is not None and by in ("silhouette", "gap", "prediction"):
        search.keep_at_most(whole("sample", sample, least=10))
    choice = yield from rule(search)
    choice.by, choice.rows = by, search.rows
    if search.n < len(X):
        choice.reason += f" This rests on a random {search.n:,} of the {len(X):,} rows."
    yield Step("choose", "{verdict}", verdict=choice.verdict, k=choice.k)
    return choice
