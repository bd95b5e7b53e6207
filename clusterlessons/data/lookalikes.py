"""Random tables with the shape of a real one, but just one hump.

The idea is Helgeson, Vock and Bair's (2021). They smooth each column until it has one peak; here
its valleys are filled in, which leaves a long tail as it is.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.optimize import isotonic_regression
from scipy.special import ndtr, ndtri

from ..core.arrays import Floats

COMMON = 0.05  # a value that this share of the rows has, such as a rating, is kept exactly


def lookalikes(values: pd.DataFrame, rng: np.random.Generator) -> Iterator[pd.DataFrame]:
    """Measurements keep their correlations and lose their valleys. Categories are shuffled."""
    names = list(values.select_dtypes("number"))
    real = values[names].to_numpy(float)
    shapes = [Shape(column) for column in real.T]

    def draw(root: Floats, rows: int) -> Floats:
        """Correlated normal columns, each then bent to the shape of its hump."""
        normal = rng.normal(size=(rows, len(names))) @ root / np.linalg.norm(root, axis=0)
        columns = ndtr(normal.T, order="C")
        for column, shape in zip(columns, shapes):
            column[:] = shape.at(column)
        return columns

    asked = wanted = _rank_correlations(real.T)
    for _ in range(2):  # ties weaken correlations, so ask for more until they come out right
        asked = asked + wanted - _rank_correlations(draw(_square_root(asked), 20_000))
    root, originals = _square_root(asked), {name: values[name].to_numpy() for name in values}
    while True:
        shuffled = {name: rng.permutation(column) for name, column in originals.items()}
        yield pd.DataFrame(shuffled | dict(zip(names, draw(root, len(values)))))


class Shape:
    """A column with its valleys filled in, and its common values kept."""

    def __init__(self, column: Floats) -> None:
        self.hump = one_hump(column)
        self.steps = np.diff(self.hump, append=self.hump[-1])
        self.distinct, counts = np.unique(column, return_counts=True)
        self.common = counts >= max(COMMON * len(column), 3)

    def at(self, shares: Floats) -> Floats:
        """The values below which these shares of the column lie."""
        places = np.maximum(shares * len(self.hump) - 0.5, 0)
        below = places.astype(np.intp)
        values = self.hump[below] + (places - below) * self.steps[below]
        if not self.common.any():
            return values
        nearest = np.searchsorted((self.distinct[1:] + self.distinct[:-1]) / 2, values)
        return np.where(self.common[nearest], self.distinct[nearest], values)


def one_hump(column: Floats) -> Floats:
    """Sorted values close to these, whose steps shrink up to one peak and grow after it."""
    distinct, counts = np.unique(column, return_counts=True)
    if len(distinct) < 3:
        return np.sort(column)
    shares = np.concatenate([[0], counts.cumsum()]) / len(column)
    edges = np.concatenate([distinct[:1], (distinct[1:] + distinct[:-1]) / 2, distinct[-1:]])
    edges[[0, -1]] += edges[[0, -1]] - edges[[1, -2]]
    untied = np.interp((np.arange(len(column)) + 0.5) / len(column), shares, edges)
    steps = np.diff(untied)

    def peaking_at(peak: int) -> Floats:
        before = isotonic_regression(steps[:peak], increasing=False).x
        after = isotonic_regression(steps[peak:]).x
        return np.concatenate([untied[:1], before, after]).cumsum()

    candidates = map(peaking_at, np.linspace(1, len(steps) - 1, 41).astype(int))
    return min(candidates, key=lambda hump: np.sum((hump - untied) ** 2))


def _square_root(correlations: Floats) -> Floats:
    sizes, directions = np.linalg.eigh(correlations)
    return directions * np.sqrt(sizes.clip(0)) @ directions.T


def _rank_correlations(columns: Floats) -> Floats:
    n, scores = columns.shape[1], np.empty(columns.shape)
    normal_scores = ndtri(np.arange(2 * n + 1) / 2 / (n + 1))  # for each rank, in steps of a half
    for column, out in zip(columns, scores):
        _, which, counts = np.unique(column, return_inverse=True, return_counts=True)
        out[:] = normal_scores[2 * counts.cumsum() - counts + 1][which]  # ties share a mean rank
    scores -= scores.mean(axis=1, keepdims=True)
    scores /= np.maximum(np.sqrt(np.vecdot(scores, scores)), 1e-6)[:, None]
    correlations = scores @ scores.T
    np.fill_diagonal(correlations, 1)
    return correlations
