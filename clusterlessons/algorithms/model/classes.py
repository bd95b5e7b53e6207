"""AutoClass's model: within a class, every column is an independent Gaussian or a loaded die.

The log-density is linear in a few terms of each record (1, x and x² for a number, a flag for each
value of a category), so both EM steps are one matrix product with the table of those terms.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import entr, gammaln

from ...core.arrays import Floats
from ...core.categories import Mixed
from ...core.points import refuse_tiny
from ...core.prototypes.gaussians import cache_sized, typical_variance
from .em import Family

# The normal-inverse-gamma prior, for a standardised column. It expects a class to be about a
# seventh as wide as its column, with the force of two records, and to lie anywhere within it.
KAPPA, A, B = 0.02, 1.0, 0.02
EMPTY = 0.5  # a class with less than half a record is dropped
MOST_TERMS = 200_000_000  # 1.6 GB


@dataclass(frozen=True)
class Classes:
    """A row for each class. The numbers are in standardised units."""

    weights: Floats
    means: Floats
    variances: Floats
    chances: Floats  # of every value of every category, side by side

    def only(self, chosen: Any) -> "Classes":
        weights, *rest = (part[chosen] for part in vars(self).values())
        return Classes(weights / weights.sum(), *rest)


class ClassFamily(Family):
    def __init__(self, table: Mixed) -> None:
        n, categories = len(table.numbers), table.categories.gaps_as_values()
        self.ignored: list[Any] = []
        self.scales: list[tuple[Any, float, float]] = []
        dice, scores, errors = [], [], []
        for name, codes, values in zip(categories.columns, categories.codes.T, categories.values):
            if 1 < len(values) < n:
                dice.append((name, codes, ["missing" if v is None else v for v in values]))
            else:  # all the same, or all different like names
                self.ignored.append(name)
        for name, column in zip(table.numeric_columns, table.numbers.T):
            gaps = np.isnan(column)
            known = column[~gaps]
            if 0 < len(known) < n:
                dice.append((name, gaps, ["known", "missing"]))
            if len(steps := np.diff(np.unique(known))):
                refuse_tiny(known[:, None], f"Column {name!r}")
                origin, unit = np.median(known), np.sqrt(typical_variance(known))
                self.scales.append((name, origin, unit))
                scores.append((column - origin) / unit)
                errors.append((steps.min() / unit) ** 2 / 12)  # the variance of rounding
            elif len(known) in (0, n):
                self.ignored.append(name)

        self.values = [(name, value) for name, _, values in dice for value in values]
        if n * len(self.values) > MOST_TERMS:
            raise ValueError(
                f"The categories of X have {len(self.values):,} values in all, too many for "
                f"{n:,} rows. Leave out {max(dice, key=lambda die: len(die[2]))[0]!r}."
            )
        sides = [len(values) for _, _, values in dice]
        self.prior = 1 / np.repeat(np.array(sides, dtype=float), sides)
        flags = [codes == side for _, codes, values in dice for side in range(len(values))]
        z = np.reshape(scores, (-1, n))
        present, filled = ~np.isnan(z), np.nan_to_num(z)
        # A number's term "1" is 0 at its gaps. Columns without gaps share the first row of ones.
        gappy = ~present.all(axis=1)
        self.counted_in = np.where(gappy, gappy.cumsum(), 0)
        squares = np.nan_to_num(z**2 + np.c_[errors])
        self.terms = np.vstack([np.ones(n), present[gappy], filled, squares, *flags])
        self.dice, self.cuts = len(dice), (1 + gappy.sum() + len(z) * np.arange(3)).tolist()
        self.parts = cache_sized(n, 2 * len(self.terms))
        self.points = np.vstack([np.zeros(n), filled, *flags]).T.copy()  # for finding starts

    def log_joint(self, mixture: Classes) -> Floats:
        mean, variance = mixture.means, mixture.variances
        constants = np.zeros((len(mean), self.cuts[0]))
        constants[:, 0] = np.log(mixture.weights)
        by_column = -(np.log(2 * np.pi * variance) + mean**2 / variance) / 2
        np.add.at(constants.T, self.counted_in, by_column.T)
        kinds = constants, mean / variance, -0.5 / variance, np.log(mixture.chances)
        factors = np.concatenate(kinds, axis=1)
        table = np.empty((len(factors), self.terms.shape[1]))
        for part in self.parts:
            np.matmul(factors, self.terms[:, part], out=table[:, part])
        return table

    def maximize(self, shares: Floats) -> Classes:
        """The most probable classes: as if the prior had added a fraction of a record to each."""
        sums = self._sums(shares)
        sizes, known, totals, a, b, counts = self._posterior(sums[sums[:, 0] >= EMPTY])
        weights = (sizes[:, 0] + 1 / len(sizes)) / (sizes.sum() + 1)
        chances = (counts + self.prior) / (sizes + 1)
        return Classes(weights, totals / (KAPPA + known), b / a, chances)

    def score(self, shares: Floats) -> float:
        """Cheeseman and Stutz's estimate of ln p(data), with every parameter integrated out.

        It is exact for data completed with these shares. Their correction for not really knowing
        the classes, ln p(data | θ) − ln p(completed data | θ), equals the entropy of the shares.
        """
        sizes, known, _, a, b, counts = self._posterior(self._sums(shares))
        k, n = shares.shape
        weights = np.sum(gammaln(sizes + 1 / k) - gammaln(1 / k)) - gammaln(n + 1)
        dice = np.sum(gammaln(counts + self.prior) - gammaln(self.prior))
        dice -= self.dice * gammaln(sizes + 1).sum()
        numbers = gammaln(a) - gammaln(A) + A * np.log(B) - a * np.log(b)
        numbers += (np.log(KAPPA / (KAPPA + known)) - known * np.log(2 * np.pi)) / 2
        relabelings = gammaln(k + 1)
        return float(weights + dice + numbers.sum() + entr(shares).sum() + relabelings) + self.shift

    def expect(self, mixture: Classes) -> tuple[Floats, float]:
        shares, log_likelihood = super().expect(mixture)
        return shares, log_likelihood + self.shift

    def without_one(self, mixture: Classes) -> list[Classes]:
        """The mixture less each of its classes in turn, starting with the one least missed."""
        k = len(mixture.weights)
        fewer = [mixture.only(np.arange(k) != j) for j in range(k) if k > 1]
        return sorted(fewer, key=lambda classes: -round(self.expect(classes)[1], 6))

    @cached_property
    def shift(self) -> float:
        """What turns a log-density of standardised numbers into one in the table's own units."""
        known = self.terms[: self.cuts[0]].sum(axis=1)[self.counted_in]
        return -float(known @ np.log([unit for _, _, unit in self.scales]))

    def describe(self, mixture: Classes) -> pd.DataFrame:
        """A column for each class: its weight, means, standard deviations and chances."""
        rows = [(("class", "weight"), mixture.weights)]
        for (name, origin, unit), z, var in zip(self.scales, mixture.means.T, mixture.variances.T):
            rows += [((name, "mean"), origin + unit * z), ((name, "sd"), unit * np.sqrt(var))]
        labels, numbers = zip(*rows, *zip(self.values, mixture.chances.T))
        return pd.DataFrame(np.array(numbers), pd.MultiIndex.from_tuples(labels))

    def _sums(self, shares: Floats) -> Floats:
        """Each class's total of each term."""
        parts = reversed(self.parts)  # the E step has left the last ones in the cache
        return np.asarray(sum(shares[:, part] @ self.terms[:, part].T for part in parts))

    def _posterior(self, sums: Floats) -> tuple[Floats, ...]:
        sizes, known = sums[:, :1], sums[:, self.counted_in]
        totals, squares, counts = (sums[:, a:b] for a, b in pairwise([*self.cuts, None]))
        b = B + (squares - totals**2 / (KAPPA + known)) / 2
        return sizes, known, totals, A + known / 2, b, counts
