"""FastMap: coordinates for objects that have only distances (Faloutsos and Lin, 1995)."""

import math
from typing import TypeVar

import numpy as np

from ..arrays import Floats, Ints
from ..distances import Space

Squares = TypeVar("Squares", float, Floats)


class FastMap:
    """Places some rows in at most q dimensions (`images`), and any other row by 2q distances.

    Each axis runs between two distant pivots, and explains part of every squared distance. The
    next axis works on what is left.
    """

    def __init__(self, space: Space, rows: Ints, q: int) -> None:
        self.space = space
        self.images = np.zeros((len(rows), 0))
        pivots, self.lengths = [], []
        squared: dict[int, Floats] = {}

        def left_from(i: int) -> Floats:
            if i not in squared:
                squared[i] = space.from_one(rows[i], rows) ** 2
            return np.maximum(squared[i] - ((self.images - self.images[i]) ** 2).sum(axis=1), 0)

        a = 0
        for _ in range(q):
            a = int(left_from(a).argmax())  # two hops, each to the farthest object
            b = int((from_a := left_from(a)).argmax())
            if from_a[b] <= 1e-10 * squared[0].max():  # only rounding is left to explain
                break
            length = math.sqrt(from_a[b])
            axis = along(from_a, left_from(b), length)
            self.images = np.column_stack([self.images, axis])
            pivots += [a, b]
            self.lengths.append(length)
        self.pivots, self.pivot_images = rows[pivots], self.images[pivots].T.tolist()

    def place(self, row: int) -> Floats:
        image = []  # for so few numbers, lists are quicker than arrays
        left = [gap * gap for gap in self.space.from_one(row, self.pivots).tolist()]
        for axis, (length, pivots) in enumerate(zip(self.lengths, self.pivot_images)):
            image.append(x := along(left[2 * axis], left[2 * axis + 1], length))
            left = [max(square - (p - x) * (p - x), 0.0) for square, p in zip(left, pivots)]
        return np.array(image)


def along(squared_to_a: Squares, squared_to_b: Squares, length: float) -> Squares:
    """How far along the line from a to b an object lies, by the law of cosines."""
    return (squared_to_a + length**2 - squared_to_b) / (2 * length)
