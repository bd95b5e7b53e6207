"""SBAC, similarity-based agglomerative clustering: Li and Biswas (2002)."""

from typing import Any, Literal

import numpy as np
from scipy.spatial.distance import squareform

from ...core.arrays import Data, Floats
from ...core.categories import GAP, as_mixed
from ...core.clustering import Clustering
from ...core.distances import Space
from ...core.method import Steps, method
from ...core.metrics.goodall import chance_of, evidence
from ...core.options import cluster_count, one_of
from ...core.step import Step
from ...core.waiting import with_progress
from .agglomerative import REASONS, closest_pairs
from .merging import cut, merge

MOST_ROWS = 5000
LINKAGES = ["single", "complete", "average"]

COLUMN = "In column {column}, no two records are more alike than {pair:row}: a surprise of {most}."
COMBINE = "Add up the columns' surprises. A pair's dissimilarity is the chance of so large a total."


@method(scene="evidence")
def sbac(
    X: Data,
    k: int,
    *,
    linkage: Literal["single", "complete", "average"] = "average",
    categorical: Any = None,
) -> Steps:
    """Merge the records whose agreement is least likely to be chance, so rare values count most.

    X may mix numbers, text, categories and gaps, and needs no scaling. `categorical` names columns
    whose numbers are only names. Two choices are ours: a pair is judged on the columns that both
    have (with none it gets 0.5, as a random pair would on average), and the tree is cut at k, where
    the paper looks for distinct clusters.

    The result has `labels`, `tree`, `linkage` and the n × n `dissimilarities`.
    """
    table = as_mixed(X, categorical)
    n, k = len(table.numbers), cluster_count(k, len(table.numbers))
    one_of("linkage", linkage, LINKAGES)
    if n > MOST_ROWS:
        raise ValueError(
            f"SBAC ranks all pairs of rows in every column, so its limit is {MOST_ROWS:,} rows, "
            f"but X has {n:,}. Use a sample of the rows, or kprototypes."
        )
    chi2, filled = np.zeros(n * (n - 1) // 2), []
    for column in with_progress(evidence(table), "Ranking pairs", len(table.is_numeric)):
        pair, most = column.add_to(chi2)
        filled.append(column.codes != GAP)
        yield Step("column", COLUMN, column=repr(column.column), pair=pair, most=most)

    known = np.reshape(filled, (-1, n)).astype(np.float32)
    columns = squareform(known.T @ known, checks=False)
    D = squareform(chance_of(chi2, columns))
    yield Step("start", COMBINE, clusters=n)
    tree = yield from merge(closest_pairs(Space(D, "precomputed"), linkage), n, REASONS[linkage])
    return (yield from cut_into(k, tree, linkage, D))


def cut_into(k: int, tree: Floats, linkage: str, dissimilarities: Floats) -> Steps:
    n = len(dissimilarities)
    labels = yield from cut(tree, n, cluster_count(k, n))
    return Clustering(labels, tree=tree, linkage=linkage, dissimilarities=dissimilarities)


sbac.recut = cut_into
