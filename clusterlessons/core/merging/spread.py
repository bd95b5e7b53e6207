"""How spread out DIANA's clusters are, without measuring a whole cluster after every split.

Some data, such as repeated rows, lose one point at a time. Measuring afresh would then take n³.
"""

import numpy as np

from ..arrays import Floats, Ints
from ..compiled import kernel

AT_A_TIME = 256  # rows; Ctrl-C is heard between calls


class Spreads:
    """`totals` has each row's total distance to the others in its cluster."""

    def __init__(self, D: Floats) -> None:
        # For each row: its total now, and its total and greatest distance when last measured.
        self.D, self.state = D, np.zeros((3, len(D)))
        self.totals = self.state[0]

    def diameter(self, members: Ints, lost: Ints) -> float:
        """The greatest distance in a cluster that has just `lost` some rows. Revises `totals`."""
        for top in range(0, len(members), AT_A_TIME):
            _revise_totals(self.D, members[top : top + AT_A_TIME], members, lost, self.state)
        return _diameter(self.D, members, self.state)


@kernel
def _measure(D: Floats, i: int, members: Ints, state: Floats) -> None:
    total, farthest, row = 0.0, 0.0, D[i]
    for j in members:
        distance = row[np.uintp(j)]  # unsigned, so numba need not allow for negative indices
        total += distance
        farthest = distance if distance > farthest else farthest
    state[0, i], state[1, i], state[2, i] = total, total, farthest


@kernel
def _revise_totals(D: Floats, rows: Ints, members: Ints, lost: Ints, state: Floats) -> None:
    totals, measured, few_lost = state[0], state[1], 0 < 4 * len(lost) < len(members)
    for i in rows:
        if few_lost:
            for j in lost:
                totals[i] -= D[i, j]
        if not few_lost or totals[i] < measured[i] / 4:  # or else rounding could build up
            _measure(D, i, members, state)


@kernel
def _diameter(D: Floats, members: Ints, state: Floats) -> float:
    """A row's reach can only have shrunk, so few rows need measuring to find the longest."""
    reach, likeliest = state[2], members[0]
    for i in members:
        likeliest = i if reach[i] > reach[likeliest] else likeliest
    _measure(D, likeliest, members, state)
    widest = reach[likeliest]
    for i in members:
        if reach[i] > widest:
            _measure(D, i, members, state)
            widest = max(widest, reach[i])
    return widest
