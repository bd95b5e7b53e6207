"""Is a table more clustered than look-alikes that have its shape but just one hump?"""

import textwrap
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..algorithms.partitioning.kmeans import kmeans
from ..core.arrays import Floats
from ..core.options import random_stream, some_rows, whole
from ..core.repeats import count_distinct
from ..core.waiting import with_progress
from ..data.lookalikes import lookalikes
from ..data.preparing import Prepared, encoded

MOST_ROWS, FEWEST_ROWS = 1000, 10
MOST_CHANCE, LEAST_GAIN = 0.05, 0.1  # a cloud that is merely bent can gain several per cent
HEADLINES = {
    "yes": "Evidence of clusters",
    "unclear": "Unclear, as the difference is slight",
    "no": "No evidence of clusters",
}


@dataclass(repr=False)
class Comparison:
    """`spread` is the share of the sum of squares that k-means leaves within clusters, by k."""

    spread: pd.Series
    lookalikes: pd.DataFrame  # the same, with a row for each look-alike
    p_value: float
    examples: list[pd.DataFrame]  # the rows that were tested, then five look-alikes, all scaled

    @property
    def gain(self) -> pd.Series:
        """How much less spread the table leaves than a typical look-alike, as a share."""
        return 1 - self.spread / self.lookalikes.median()

    @property
    def verdict(self) -> str:
        """Are there clusters? "yes", "no", or "unclear" if the difference is real but slight."""
        if self.p_value > MOST_CHANCE:
            return "no"
        return "yes" if self.gain.max() >= LEAST_GAIN else "unclear"

    def __repr__(self) -> str:
        k, gain = self.gain.idxmax(), self.gain.max()
        return textwrap.fill(
            f"{HEADLINES[self.verdict]}: at best (k = {k}) the table leaves {abs(gain):.0%} "
            f"{'less' if gain > 0 else 'more'} spread than a typical one of {len(self.lookalikes)} "
            f"look-alikes, and p = {self.p_value:.3f}.",
            88,
        )


def against_lookalikes(
    prepared: Prepared, *, k_max: int = 6, repeats: int = 39, seed: int | None = 0
) -> Comparison:
    """Run k-means for k = 2 to `k_max` on the table, or 1,000 of its rows, and on look-alikes.

    The `verdict` is "yes" if p is at most 0.05 and, for some k, it leaves at least 10%
    less spread. The p-value allows for having tried several k.
    """
    if not isinstance(prepared, Prepared):
        raise ValueError("This needs the result of cl.prepare(table), not the table or its X.")
    values, rng = prepared.values, random_stream(seed)
    if len(values) < FEWEST_ROWS:
        raise ValueError(
            f"{len(values)} rows are too few to tell clusters from chance; {FEWEST_ROWS} is the "
            "least. Draw a dendrogram, and look at the rows themselves."
        )
    if len(values) > MOST_ROWS:
        values = values.iloc[some_rows(len(values), MOST_ROWS, rng)]
    ks, X = range(2, whole("k_max", k_max, least=2) + 1), encoded(values)
    fakes = lookalikes(values, rng)
    tables = [X, *(encoded(next(fakes)) for _ in range(whole("repeats", repeats, least=19)))]
    spreads = pd.DataFrame([_spreads(T.to_numpy(), ks) for T in with_progress(tables, "Comparing")])
    spreads = spreads.set_axis(pd.Index(ks, name="k"), axis=1)
    # Every table, real or not, is judged at the k where it stands out most from all of them.
    logs = np.log(spreads)
    standing = ((logs.median() - logs) / (logs.std() + 1e-9)).max(axis=1)
    p_value = float(np.mean(standing >= standing[0] - 1e-9))
    return Comparison(spreads.iloc[0], spreads[1:], p_value, tables[:6])


def _spreads(X: Floats, ks: range) -> list[float]:
    X = np.ascontiguousarray(X)
    total, distinct = np.sum((X - X.mean(axis=0)) ** 2), count_distinct(X)
    # With no more distinct rows than clusters nothing is left, but the logarithm needs a little.
    return [kmeans(X, k, restarts=3).cost / total if k < distinct else 1e-6 for k in ks]
