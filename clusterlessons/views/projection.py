"""Laying any data out on a flat page."""

from typing import Any

import numpy as np

from ..core.arrays import Data, Floats
from ..core.distances import Space
from ..core.metrics.sphere import latitude_longitude_columns
from ..core.points import as_points, column_names, is_frame, row_names

MOST_NAMED = 26  # with more points than this, names would hide them
LANDMARKS = 300
# Principal components would show these metrics' clusters as a jumble.
MAPPED_METRICS = ("cosine", "matching", "jaccard", "gower")


class Projection:
    """Where each row is drawn (`xy`), and what the axes mean.

    One or two numeric columns are drawn as they are, and more as their first two principal
    components. Places on the globe are drawn with north at the top. Other objects are placed by
    classical scaling of their distances.
    """

    def __init__(self, X: Data, metric: Any = None) -> None:
        names = row_names(X)
        self.names = [str(name) for name in names] if names is not None else None
        self.points: Floats | None = None  # the data as numbers, where they are plain numbers
        self.is_globe = metric == "great-circle"
        if _needs_map(X, metric):
            self.xy = _classical_scaling(Space(X, metric))
            self.axis_labels = ["map of the distances, axis 1", "axis 2"]
            return
        if _is_numeric(X) or np.ndim(X) != 2:
            self.points = as_points(X)
        table = _encoded(X) if self.points is None else self.points
        d = table.shape[1]
        if self.is_globe:
            north, east = latitude_longitude_columns(X)
            self.origin, self.axes = np.zeros(2), np.eye(2)[:, [east, north]]
            self.axis_labels = ["longitude (°)", "latitude (°)"]
        elif d <= 2 and self.points is not None:
            self.origin, self.axes = np.zeros(d), np.eye(d, 2)
            self.axis_labels = [*(column_names(X) or "xy"[:d]), ""][:2]
        else:
            self.origin = table.mean(axis=0)
            self.axes, shares = _principal_axes(table - self.origin)
            self.axis_labels = [
                f"principal component {i + 1} ({share:.0%} of the variance)"
                for i, share in enumerate(shares)
            ]
        self.xy = self(table)

    def __call__(self, points: Any) -> Floats:
        """Where other points of the same space, such as centres, fall on the page."""
        return (np.asarray(points, dtype=float) - self.origin) @ self.axes

    def back(self, x: float, y: float) -> Floats:
        """The point of the data's space that lies in the page at (x, y)."""
        return self.origin + self.axes @ (x, y)

    def nearest_row(self, x: float, y: float) -> int:
        return int(np.hypot(*(self.xy - (x, y)).T).argmin())

    @property
    def is_exact(self) -> bool:
        """Whether the page shows two columns as they are, so that distances on it are true."""
        return self.points is not None and self.points.shape[1] == 2 and not self.is_globe


def _needs_map(X: Data, metric: Any) -> bool:
    if metric in MAPPED_METRICS:
        return not _is_numeric(X) or as_points(X, copy=False).shape[1] > 2
    return metric == "precomputed" or (callable(metric) and not _is_numeric(X))


def _is_numeric(X: Data) -> bool:
    try:
        as_points(X, copy=False)
    except ValueError:
        return False
    return True


def _encoded(X: Data) -> Floats:
    """Mixed columns with gaps as numbers on one scale. This is for the picture only."""
    import pandas as pd

    frame = X if is_frame(X) else pd.DataFrame(X).infer_objects()
    if frame.empty:
        raise ValueError("X is empty: there are no points to draw.")
    numbers = frame.select_dtypes("number").astype(float).replace([np.inf, -np.inf], np.nan)
    parts = [((numbers - numbers.mean()) / numbers.std()).fillna(0).to_numpy()]
    for _, column in frame.select_dtypes(exclude="number").items():
        common = column.value_counts().index[:30]
        parts += [column.isin([value]).to_numpy(float)[:, None] for value in common]
    return np.hstack(parts)


def _principal_axes(centered: Floats) -> tuple[Floats, Floats]:
    sample = centered[:: 1 + len(centered) // 5000]
    _, spread, directions = np.linalg.svd(np.linalg.qr(sample, "r"), full_matrices=False)
    axes, shares = np.zeros((centered.shape[1], 2)), np.zeros(2)
    for i, direction in enumerate(directions[:2]):
        axes[:, i] = direction * np.sign(direction[np.abs(direction).argmax()])  # same everywhere
        shares[i] = spread[i] ** 2 / (np.sum(spread**2) or 1)
    return axes, shares


def _classical_scaling(space: Space) -> Floats:
    """Map a few hundred landmarks, and place the rest by their distances to those."""
    landmarks = np.arange(0, len(space), 1 + len(space) // LANDMARKS)
    squared = space.between(landmarks) ** 2
    among = squared[:, landmarks]
    mean = among.mean(axis=1, keepdims=True)
    values, vectors = np.linalg.eigh((mean + mean.T - among - among.mean()) / 2)
    xy = np.zeros((len(space), 2))
    for i, (value, vector) in enumerate(zip(values[::-1][:2], vectors.T[::-1])):
        if value > 1e-9 * values[-1]:
            sign = np.sign(vector[np.abs(vector).argmax()])
            xy[:, i] = sign * vector @ (mean - squared) / (2 * np.sqrt(value))
    return xy
