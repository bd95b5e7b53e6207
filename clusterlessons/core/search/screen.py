"""Euclidean search in many columns, where a tree or a grid rules out almost nothing.

A matrix product measures every pair roughly, and very quickly, by |a - b|² = |a|² + |b|² - 2a·b.
Only the pairs that pass this screen are measured properly, so its rounding changes no answer.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..compiled import kernel
from ..waiting import bands, with_progress

FEW_COLUMNS = 8
TILE = 512  # rows, so that a tile of the product stays in the processor's cache
AT_A_TIME, MOST_AT_A_TIME = 400_000, 8_000_000  # rough distances: best, and if rows are long


class Screen:
    """`left(rows) @ right` is a little under the squared distances, counted in `unit`s.

    The last few rows may be `visitors`, which have nearest neighbours but are nobody's.
    """

    def __init__(self, X: Floats, visitors: int = 0, precision: Any = np.float32) -> None:
        self.X, (n, d), self.residents = X, X.shape, len(X) - visitors
        precision = precision if d < 10_000 else np.float64  # rounding grows with the columns
        centered = X - np.median(X[:: 1 + n // 30], axis=0)
        self.unit = max(centered.max(), -centered.min()) or 1.0
        self.slack = 4 * (d + 4) * float(np.finfo(precision).eps)  # more than rounding can add
        self.tiny = 1e8 * float(np.finfo(precision).tiny)  # more than underflow can lose
        self.right = np.empty((d + 2, n), precision)
        points = np.divide(centered.T, self.unit, out=self.right[:d], casting="same_kind")
        self.squares = np.einsum("ij,ij->j", points, points)
        self.right[d], self.right[d + 1] = 1, (1 - self.slack) * self.squares

    def left(self, rows: Ints | slice) -> Any:
        lines = self.right.T[rows]
        return np.column_stack([-2 * lines[:, :-2], lines[:, -1], lines[:, -2]])

    def pairs_within(self, eps: float) -> Iterator[tuple[Ints, Floats]]:
        """Blocks of pairs i < j, with their distances: all those within eps, and a few more."""
        n, d = self.X.shape
        limit = (1 + self.slack) * float(min(eps, 2 * d * self.unit) / self.unit) ** 2 + self.tiny
        for top in with_progress(range(0, n, TILE), "Comparing all pairs", rows=n):
            left = self.left(slice(top, top + TILE))
            for side in range(top, n, TILE):
                i, j = _places(left @ self.right[:, side : side + TILE] <= limit)
                once = i + top < j + side
                i, j = i[once] + top, j[once] + side
                yield np.column_stack([i, j]), self._lengths(i, j, like_tree=False)

    def nearest(self, rows: Ints, count: int) -> Iterator[tuple[Ints, Floats, Ints]]:
        """Blocks of `rows`, with the distances to their `count` nearest, in order, and those rows.

        A row counts itself. All ties are given, and short lines are filled up with infinity and -1.
        """
        n, screen = self.residents, self
        parts = bands(len(rows), n, min(max(AT_A_TIME, 64 * n), MOST_AT_A_TIME))
        for part in with_progress(parts, "Comparing all pairs", rows=len(rows)):
            block = rows[part]
            i, j = screen._maybe_nearest(block, count)
            if len(i) > len(block) * (2 * count + n // 50) and screen is self:
                screen = Screen(self.X, len(self.X) - n, np.float64)  # too many get through
                i, j = screen._maybe_nearest(block, count)
            starts = i.searchsorted(np.arange(len(block)))
            place = np.arange(len(i)) - starts[i]
            D = np.full((len(block), place.max() + 1), np.inf)
            D[i, place] = self._lengths(block[i], j, like_tree=True)
            order, D = D.argsort(), np.sort(D)
            width = (D[:, count - 1 : count] >= D).any(axis=0).sum()
            D, columns = D[:, :width], j.take(starts[:, None] + order[:, :width], mode="clip")
            yield block, D, np.where(np.isinf(D), -1, columns)

    def reach(self, rows: Ints, count: int) -> Floats:
        """How far each of `rows` must look to see `count` points."""
        return np.concatenate([D[:, count - 1].copy() for _, D, _ in self.nearest(rows, count)])

    def _maybe_nearest(self, rows: Ints, count: int) -> tuple[Ints, Ints]:
        """Deal the points into piles. The best of `count` piles bound the `count` nearest."""
        rough, n = self.left(rows) @ self.right[:, : self.residents], self.residents
        piles = min(n, max(8 * count, 256))
        best = rough[:, : n - n % piles].reshape(len(rows), -1, piles).min(axis=1)
        bound = np.partition(best, count - 1)[:, count - 1]
        # A rough square is under by at most 2 × slack × (|a|² + |b|²), and |b| ≤ |a| + |a - b|.
        limit = (bound + 6 * self.slack * self.squares[rows] + self.tiny) / (1 - 4 * self.slack)
        return _places(rough <= limit[:, None])

    def _lengths(self, firsts: Ints, seconds: Ints, like_tree: bool) -> Floats:
        squares, d = np.empty(len(firsts)), self.X.shape[1]
        _measure(self.X, firsts, seconds, d // 4 * like_tree, squares)
        return np.sqrt(squares)


def _places(table: Any) -> tuple[Ints, Ints]:
    """`table.nonzero()`, many times as fast."""
    flat = np.flatnonzero(table)
    lines = flat // table.shape[1]
    return lines, flat - lines * table.shape[1]


@kernel
def _measure(X: Floats, firsts: Ints, seconds: Ints, fours: int, squares: Floats) -> None:
    """SciPy's tree adds up four columns abreast, and our grid one. Doing alike keeps their ties."""
    for pair in range(len(squares)):
        p, q = X[firsts[pair]], X[seconds[pair]]
        a = b = c = d = 0.0
        for four in range(fours):
            a += (p[4 * four] - q[4 * four]) ** 2
            b += (p[4 * four + 1] - q[4 * four + 1]) ** 2
            c += (p[4 * four + 2] - q[4 * four + 2]) ** 2
            d += (p[4 * four + 3] - q[4 * four + 3]) ** 2
        total = a + b + c + d
        for column in range(4 * fours, len(p)):
            total += (p[column] - q[column]) ** 2
        squares[pair] = total
