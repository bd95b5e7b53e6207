"""The inner loops of k-modes and k-prototypes: mismatches, commonest values and squared gaps."""

import numpy as np

from ..arrays import Floats, Ints
from ..compiled import kernel


class Codes:
    """The records' codes a column at a time, as the smallest integers that will hold them."""

    def __init__(self, codes: Floats) -> None:
        self.most = int(codes.max(initial=0)) + 1
        self.columns = codes.T.astype(np.min_scalar_type(self.most), order="C")

    def mismatches(self, modes: Floats, rows: slice | Ints) -> Floats:
        """In how many cells each mode (a row of the result) differs from each record (a column)."""
        differs = modes.astype(self.columns.dtype)[:, :, None] != self.columns[:, rows]
        counts = differs.view(np.uint8).sum(axis=1, dtype=np.min_scalar_type(len(self.columns)))
        return counts.astype(float, order="C")

    def modes(self, labels: Ints, k: int) -> Floats:
        """Each cluster's commonest code in each column (the lowest in a tie), or NaN if empty."""
        modes = np.full((k, len(self.columns)), np.nan)
        _fill_modes(self.columns, labels, np.zeros((k, self.most), np.intp), modes)
        return modes


@kernel
def add_squared_gaps(centers: Floats, columns: Floats, costs: Floats) -> None:
    """Add each centre's squared distance to each point (a column), skipping any NaN."""
    for j in range(len(centers)):
        for a in range(len(columns)):
            center = centers[j, a]
            for i in range(costs.shape[1]):
                squared = (center - columns[a, i]) ** 2
                costs[j, i] += squared if squared > 0 else 0.0


@kernel
def _fill_modes(columns: Ints, labels: Ints, counts: Ints, modes: Floats) -> None:
    for a in range(len(columns)):
        highest = 0
        for i in range(len(labels)):
            counts[np.uintp(labels[i]), columns[a, i]] += 1
            highest = max(highest, int(columns[a, i]))
        for j in range(len(modes)):
            most = 0
            for code in range(highest + 1):
                if counts[j, code] > most:
                    most, modes[j, a] = counts[j, code], code
                counts[j, code] = 0
