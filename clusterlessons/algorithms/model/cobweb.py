"""COBWEB: Fisher (1987)."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ...core.arrays import Data, Floats
from ...core.categories import GAP, Categories, as_categories, as_frame, refuse_measurements
from ...core.method import Steps, method
from ...core.options import cluster_count
from ...core.prototypes.peaks import right_guesses
from .concepts import Concept, ConceptTree, first_best
from .growing import grow, read_off

MOST_VALUES, MOST_COUNTS = 100, 30_000_000  # in a column; in all the records together


@method(scene="concepts")
def cobweb(
    X: Data,
    k: int | None = None,
    *,
    reorganize: bool = True,
    shuffle: bool = True,
    seed: int | None = 0,
) -> Steps:
    """Grow a tree of concepts, a record at a time, that makes the records' values easy to guess.

    Every column is a category, and a gap counts for no value. Sorted rows make a poor tree, so
    they are shuffled unless `shuffle` is False. Without `reorganize`, nothing is merged or split.
    Of tied operators the first of add, create, merge and split is taken. The clusters are the top
    level of the tree; reading off `k` of them instead is our addition. A column of measurements is
    refused, as by `kmodes`.

    The result has `labels`, their category `utility`, the `root`, the clusters as `concepts`,
    each one's `shares` of every value, and `fill(records)`, which guesses what belongs in gaps.
    """
    table = as_categories(X)
    refuse_measurements(X, instead="classit")
    refuse_many_values(table)
    k = None if k is None else cluster_count(k, len(table.codes))
    tree = ConceptTree(right_guesses, reorganize=reorganize)
    root = yield from grow(tree, tallies(table.codes, table), shuffle, seed)
    items = [(column, v) for column, values in zip(table.columns, table.values) for v in values]
    names = pd.MultiIndex.from_tuples(items, names=["column", "value"])
    return (yield from clusters(k, root, names, partial(fill, tree, root, table)))


def clusters(k: int | None, root: Concept, names: pd.Index, fill: Any) -> Steps:
    """Read the clusters off a grown tree. `names` are the (column, value) pairs that it counts."""
    k = None if k is None else cluster_count(k, len(root.rows))
    found = yield from read_off(ConceptTree(right_guesses), root, k)
    counts = np.array([concept.summary for concept in found.concepts])
    found.facts["shares"] = pd.DataFrame(counts[:, 1:] / counts[:, :1], columns=names)
    found.facts["fill"] = fill
    return found


cobweb.recut = lambda k, root, shares, fill, **_: clusters(k, root, shares.columns, fill)


def tallies(codes: np.ndarray, table: Categories) -> Floats:
    """Each record as a 1 that counts it, and then a 1 for each value that it has."""
    columns = [column[:, None] == np.arange(size) for column, size in zip(codes.T, table.sizes)]
    return np.hstack([np.ones((len(codes), 1)), *columns])


def fill(tree: ConceptTree, root: Concept, table: Categories, X: Data) -> pd.DataFrame:
    """Send each record down without changing the tree, and fill its gaps from where it ends."""
    frame = as_frame(X)
    if unknown := [column for column in frame.columns if column not in table.columns]:
        raise ValueError(f"The tree was grown without column {unknown[0]!r}. Leave it out.")
    frame = frame.reindex(columns=table.columns).astype(object)
    codes = np.full(frame.shape, GAP)
    for a, values in enumerate(table.values):
        codes[:, a] = pd.Index(values, dtype=object).get_indexer(frame.iloc[:, a])
    for code, x in zip(codes, tallies(codes, table)):
        path = [root]
        while hosts := path[-1].children:
            path.append(hosts[first_best(tree.gains(hosts, x))])
        counts = np.split(np.array([c.summary[1:] for c in path]), table.sizes.cumsum(), axis=1)
        for a in np.flatnonzero(code == GAP).tolist():
            if len(seen := counts[a][counts[a].any(axis=1)]):  # the lowest concept that has a value
                code[a] = seen[-1].argmax()
    return frame.where(frame.notna(), table.decode(codes).to_numpy())


def refuse_many_values(table: Categories) -> None:
    if table.sizes.max() > MOST_VALUES:
        raise ValueError(
            f"Column {table.columns[table.sizes.argmax()]!r} has {table.sizes.max():,} different "
            f"values, and COBWEB's limit is {MOST_VALUES}. Leave out names, and group rare values. "
            "For measurements, use classit."
        )
    if len(table.codes) * table.sizes.sum() > MOST_COUNTS:
        raise ValueError(
            f"A tree of {len(table.codes):,} records with {table.sizes.sum():,} different values "
            "would not fit in memory. Use a sample of the rows, or kmodes."
        )
