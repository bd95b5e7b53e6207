"""AutoClass: Cheeseman and others (1988), with the score of Cheeseman and Stutz (1996)."""

from typing import Any

import numpy as np
import pandas as pd

from ...core.arrays import Data
from ...core.categories import as_mixed
from ...core.clustering import Clustering
from ...core.method import Steps, method
from ...core.options import between, random_stream, shared_count, too_few_distinct, whole
from ...core.repeats import count_distinct
from ...core.step import Step
from ...core.waiting import with_progress
from .classes import Classes, ClassFamily
from .em import Fit, em, mixture_step, rough_shares

FIRST_TRIES = [1, 2, 3, 5, 7, 10, 15, 25]
START = "Attempt {number} of {restarts}: start with {k:# component}."
TRIM = "Attempt {number} of {restarts}: start from the best so far, less one component."
SCORE = (
    "With {k:# component} left, the log-likelihood is {log_likelihood:,.1f}. Averaged over all "
    "the values that the parameters might have had, it is {score:,.1f}: {verdict}."
)
BEST = "Keep the attempt with the highest score, {score:,.1f}. It has {k:# component}."


@method(scene="classes")
def autoclass(
    X: Data,
    k: int | None = None,
    *,
    categorical: Any = None,
    restarts: int = 24,
    max_iter: int = 100,
    tol: float = 1e-5,
    seed: int | None = 0,
) -> Steps:
    """Find the classes, and the number of them, that make a table of mixed columns most probable.

    A class is AutoClass's word for a component. Within one the columns are independent, so
    correlated numbers give extra classes. Missing is a value of its own. `categorical` lists
    columns whose numbers are only names. Each attempt starts with `k` classes if it is given, and
    drops any that empty out.

    Our choices: a normal-inverse-gamma prior for numbers, whose measurement error is that of
    rounding to the smallest step in their column; and starts from k-means. The original program
    makes far more attempts, aimed near its best ten. We aim near the best three, and also try the
    best one with a class taken away.

    The result has `labels` (largest class first), `memberships`, `k`, `score` (the logarithm of
    the marginal likelihood), `log_likelihood`, `converged`, tables of the `classes` and of all the
    `attempts`, and the columns `ignored` for being constant, or text that never repeats.
    """
    family, rng = ClassFamily(as_mixed(X, categorical)), random_stream(seed)
    max_iter, tol = whole("max_iter", max_iter), between("tol", tol, 0, np.inf)
    restarts, distinct = whole("restarts", restarts, least=1), count_distinct(family.points)
    n = len(family.points)
    if k is not None and (k := shared_count(k, n)) > distinct:
        raise too_few_distinct(k, distinct)

    attempts: list[dict[str, Any]] = []
    trimmed: list[Classes] = []
    best, best_score = None, -np.inf
    for number in with_progress(range(1, restarts + 1), "Searching for classes", rows=n):
        if trimmed and number > len(FIRST_TRIES):
            start, note = trimmed.pop(0), TRIM
        else:
            count = k or min(next_count(attempts, rng), distinct)
            start, note = family.maximize(rough_shares(family.points, count, rng)), START
        started = len(start.weights)
        yield Step("start", note, number=number, restarts=restarts, k=started)
        fit = yield from em(family, start, max_iter, tol)
        score = family.score(fit.shares)
        if is_best := score > best_score + 1e-6:
            best, best_score = fit, score
            trimmed = [] if k else family.without_one(fit.mixture)[:2]
        facts = {"k": len(fit.shares), "log_likelihood": fit.log_likelihood, "score": score}
        attempts.append({"started": started, **facts})
        verdict = "the best score so far" if is_best else f"no better than {best_score:,.1f}"
        yield mixture_step("score", SCORE, family, fit.mixture, verdict=verdict, **facts)
    assert best is not None
    return (yield from keep(family, best, best_score, attempts))


def keep(family: ClassFamily, best: Fit, score: float, attempts: list[dict[str, Any]]) -> Steps:
    """Make the result of the best attempt, with its largest class first."""
    facts = {"k": len(best.shares), "log_likelihood": best.log_likelihood, "score": score}
    sizes = np.bincount(best.shares.argmax(axis=0), minlength=len(best.shares))
    classes = best.mixture.only(np.argsort(-sizes, kind="stable"))
    yield (last := mixture_step("best", BEST, family, classes, **facts))
    return Clustering(
        last.labels,
        memberships=last.memberships,
        **facts,
        converged=best.converged,
        classes=family.describe(classes),
        attempts=pd.DataFrame(attempts),
        ignored=family.ignored,
    )


def next_count(attempts: list[dict[str, Any]], rng: np.random.Generator) -> int:
    """First a fixed list; then a draw from a log-normal fitted to the best results so far."""
    if len(attempts) < len(FIRST_TRIES):
        return FIRST_TRIES[len(attempts)]
    leaders = sorted(attempts, key=lambda attempt: -round(attempt["score"], 6))[:3]
    logs = np.log([attempt["k"] for attempt in leaders])
    return max(2, round(rng.lognormal(logs.mean(), max(logs.std(), 0.2))))
