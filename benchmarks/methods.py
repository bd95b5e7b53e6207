"""Every method of the catalog, called with its defaults."""

from functools import partial
from math import inf

import pandas as pd

import clusterlessons as cl
from clusterlessons.evaluation.comparison.contest import FOR_CATEGORIES

from . import survey
from .data import K, untuned

COLUMNS = ["Method", *survey.COLUMNS, "Claim", "Refuses"]
BUDGET = 1.0  # seconds, up to the usual size

# The power of n in each chapter's summary, at its worst, leaving out any logarithm.
CLAIMS = {
    **dict.fromkeys(["kmeans", "kmedians", "minibatch_kmeans", "kmodes", "kprototypes"], 1),
    **dict.fromkeys(["fcm", "pcm", "gmm", "autoclass", "som", "clara", "focused_clarans"], 1),
    **dict.fromkeys(["cure", "sting", "wavecluster", "clique", "optigrid"], 1),
    **dict.fromkeys(["pam", "clarans", "agglomerative", "diana", "chameleon", "kernel_kmeans"], 2),
    **dict.fromkeys(["dbscan", "gdbscan", "fdc", "dbclasd", "optics", "hdbscan", "denclue"], 2),
    **dict.fromkeys(["birch", "bubble", "bubble_fm", "cobweb", "classit"], 1),
    "sbac": 2,
    "rock": 3,
    "spectral": 3,
}
FOR_ONE_ROUND = ["kmeans", "kmedians", "kmodes", "kprototypes", "fcm", "pcm", "gmm", "autoclass"]
FOR_ONE_ROUND += ["pam", "kernel_kmeans"]
FOR_MIXED = ("kprototypes", "sbac")


def arguments(name, data, n):
    """A data set in the form that the method is for, and k if it takes one."""
    X = untuned(data, n, categorical=name in FOR_CATEGORIES)
    if name in FOR_MIXED:
        words = pd.DataFrame(untuned(data, n, categorical=True)[:, :3]).add_prefix("word")
        X = pd.DataFrame(X).add_prefix("number").join(words.astype(str))
    return X, {"k": K} if "k" in cl.catalog[name].__signature__.parameters else {}


def rows(name):
    def prepare(data, n):
        X, options = arguments(name, data, n)
        return partial(cl.catalog[name], X, **options)

    def steps(data, n):
        X, options = arguments(name, data, n)
        return sum(1 for _ in cl.catalog[name].steps(X, **options))

    rounds = steps if name in FOR_ONE_ROUND else None  # each of their rounds has the same steps
    cells, refusals = survey.survey(name, prepare, BUDGET, CLAIMS.get(name, inf), rounds)
    yield [f"`{name}`", *cells, str(CLAIMS.get(name, "")), refusals]


JOBS = {name: partial(rows, name) for name in sorted(cl.catalog)}
