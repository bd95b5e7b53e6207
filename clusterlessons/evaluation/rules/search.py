"""What the rules for k share: the candidates to try, and the form of the answer."""

import textwrap
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ...core.arrays import Data, Floats, Ints
from ...core.clustering import NOISE, Clustering
from ...core.distances import Space
from ...core.options import some_rows
from ...core.points import as_points
from ...core.repeats import count_distinct
from ...core.step import Step
from ...core.waiting import with_progress
from ..internal import within_squares
from ..rerun import Rerun

Choosing: TypeAlias = Generator[Step, None, "Choice"]


@dataclass(repr=False)
class Choice:
    """The chosen `k` or None, the `reason` in words, and a `table` with a row for each k tried."""

    k: int | None
    reason: str
    table: pd.DataFrame
    by: str = ""
    rows: Ints = field(default_factory=lambda: np.arange(0))  # those that were looked at

    @property
    def scores(self) -> pd.Series:
        """The rule's own score for each k: the table's first column."""
        return self.table.iloc[:, 0]

    @property
    def posterior(self) -> pd.Series:
        """The probability of each k."""
        if "posterior" not in self.table:
            raise AttributeError('Only by="bic" gives a posterior.')
        return self.table["posterior"]

    @property
    def verdict(self) -> str:
        answer = "No k chosen" if self.k is None else f"k = {self.k}"
        return f"{answer}. {self.reason}"

    def __repr__(self) -> str:
        return textwrap.fill(self.verdict, 88)


class Search:
    """Some data, a method, and the values of k to try."""

    def __init__(self, X: Data, rerun: Rerun, k_max: int, repeats: int) -> None:
        self.X, self.rerun, self.k_max, self.repeats = X, rerun, k_max, repeats
        self.n = len(Space(X, rerun.metric))
        self.rows = np.arange(self.n)
        self.beyond = 1  # how far past k_max to look, since a k is judged by what follows it
        if self.n < 4:
            raise ValueError(f"Choosing k needs at least 4 rows, but X has {self.n}.")

    def keep_at_most(self, size: int) -> None:
        if self.n > size:
            self.rows, self.n = some_rows(self.n, size, self.rerun.rng), size
            self.X = self.rerun.part(self.X, self.rows)

    @cached_property
    def points(self) -> Floats:
        if self.rerun.metric != "euclidean":
            raise ValueError(
                "This rule works with means and Euclidean distance. For another metric, choose "
                'by="silhouette" or by="prediction".'
            )
        return as_points(self.X)

    @cached_property
    def ks(self) -> range:
        """From 1 to just past `k_max`, if the data have enough rows, and enough distinct ones."""
        last = self.k_max + self.beyond
        return range(1, min(last, self.n // 2 + 1, distinct_rows(self.X)) + 1)

    def clusterings(self) -> Iterator[tuple[int, Clustering]]:
        yield 1, self.rerun(self.X, k=1)  # before the bar, which should not time any compiling
        for k in with_progress(self.ks[1:], "Trying each k"):
            yield k, self.rerun(self.X, k=k)

    def squares(self, points: Floats, found: Clustering) -> float:
        """The k-means cost, with noise as one more cluster, kept above 0 so that it has a log."""
        return max(within_squares(points, found.labels - min(found.labels.min(), 0)), self.floor)

    @cached_property
    def floor(self) -> float:
        return 1e-20 * self.n * float(self.points.var(axis=0).sum()) or 1e-300

    def uniform_sets(self) -> list[Floats]:
        """Data with no clusters, filling a box that is turned to lie along the real points."""
        centered = self.points - self.points.mean(axis=0)
        axes = np.linalg.svd(centered, full_matrices=False).Vh
        largest = np.abs(axes).argmax(axis=1, keepdims=True)
        axes *= np.sign(np.take_along_axis(axes, largest, 1))  # the same on every platform
        turned = centered @ axes.T
        shares = self.rerun.rng.random((self.repeats, *turned.shape))
        box = turned.min(axis=0) + np.ptp(turned, axis=0) * shares
        return list(box @ axes + self.points.mean(axis=0))

    def table(self, **columns: Any) -> pd.DataFrame:
        return pd.DataFrame(columns, pd.Index(self.ks, name="k"))

    def answer(self, k: int, reason: str, table: pd.DataFrame) -> Choice:
        """A rule's favourite, unless it is merely the last one tried."""
        if k == self.ks[-1] and k < distinct_rows(self.X):
            advice = "Raise k_max, or try" if k > self.k_max else "The rows are few. Try"
            edge = f"The score is still good, or still improving, at k = {k}, the last one tried."
            return Choice(None, f"{edge} {advice} another rule.", table)
        return Choice(k, reason, table)


def distinct_rows(X: Data) -> int:
    """Rows of a table that differ. Objects that cannot be compared, such as sets, all count."""
    if isinstance(X, np.ndarray) and X.dtype == float:
        return count_distinct(X.reshape(len(X), -1))
    try:
        return int(pd.util.hash_pandas_object(pd.DataFrame(X), index=False).nunique())
    except TypeError:
        return len(X)


def cluster_sizes(found: Clustering) -> Ints:
    """The sizes that are not 0, with noise as one more cluster."""
    sizes = np.bincount(found.labels - NOISE)
    return sizes[sizes > 0]
