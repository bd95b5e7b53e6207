"""The inner loops of k-means: squared distances, nearest centres and means."""

import numpy as np

from ..arrays import Floats, Ints, aligned_zeros
from ..compiled import kernel
from ..waiting import bands
from .estimates import Estimates

BLOCK = 136  # points measured together; not a power of two, which would crowd the cache
MOST_AT_ONCE = 500_000_000  # points × centres × columns in a call, since Ctrl-C waits for it
MANY_DOUBTS = 0.4  # of the points: estimating all is then quicker than measuring these
IN_ORDER = np.empty(0, np.intp)  # in place of a list of rows: all of them


def squared_distances(centers: Floats, X: Floats) -> Floats:
    """The squared Euclidean distance from each centre (a row) to each point (a column)."""
    out, block = np.empty((len(centers), len(X))), aligned_zeros(X.shape[1], BLOCK)
    for band in bands(len(centers), X.size + 50 * len(X), MOST_AT_ONCE):
        _fill_distances(np.ascontiguousarray(centers[band]), X, block, out[band])
    return out


class Columns:
    """For measuring the same points many times: they are turned into columns only once."""

    def __init__(self, X: Floats) -> None:
        self.columns = np.ascontiguousarray(X.T)

    def squared_distances(self, centers: Floats) -> Floats:
        out = np.empty((len(centers), self.columns.shape[1]))
        for center, row in zip(centers, out):
            _measure(self.columns, len(row), center, row)
        return out


def lowest(table: Floats) -> Ints:
    """`table.argmin(axis=0)`, which is slow for a table of few rows."""
    k, n = table.shape
    countdown = np.arange(k, 0, -1, dtype=np.min_scalar_type(k))[:, None]
    places = np.empty(n, np.intp)
    for band in bands(n, k):
        is_least = table[:, band] == table[:, band].min(axis=0)
        places[band] = k - (is_least * countdown).max(axis=0)
    return places


def cluster_means(X: Floats, labels: Ints, k: int) -> Floats:
    """The mean of each cluster, or NaN for one with no members."""
    means = np.zeros((k, X.shape[1]))
    _fill_means(X, IN_ORDER, labels, means, np.zeros(means.shape), np.zeros(k, np.intp))
    return means


def take_in(X: Floats, rows: Ints, labels: Ints, means: Floats, sizes: Ints) -> tuple[Floats, Ints]:
    """The clusters' means and sizes once these rows, which have these labels, have joined them."""
    moved, sizes = np.zeros(means.shape), sizes.copy()
    _fill_means(X, rows, labels, moved, means.copy(), sizes)
    if 0 in sizes.tolist():  # quicker than numpy, for so few
        moved[sizes == 0] = means[sizes == 0]
    return moved, sizes


def sum_of_squares(X: Floats, centers: Floats, labels: Ints) -> float:
    """The squared distance from each point to its own centre, summed."""
    by_column = np.zeros(X.shape[1])
    _sum_by_column(X, centers, labels, by_column)
    return float(sum(by_column.tolist()))


class NearestCenters:
    """Keeps each point's nearest centre up to date as the centres move.

    A point's slack is how much farther its second-nearest centre is than its nearest. Until the
    centres have moved by that much, the point cannot change cluster and is not measured again.
    This is Hamerly's (2010) idea with one bound for each point; the labels are exactly Lloyd's.

    In many columns slack is soon used up. Given `estimates`, only the close calls are measured.
    """

    def __init__(self, X: Floats, estimates: Estimates | None = None) -> None:
        self.X, self.estimates = X, estimates
        self.labels = np.full(len(X), -1, dtype=np.intp)
        self.slack, self.doubtful = np.zeros(len(X)), np.empty(len(X), np.intp)
        self.centers: Floats | None = None
        self.room = aligned_zeros(X.shape[1] + 3, BLOCK), np.empty(BLOCK, np.intp)

    def move_to(self, centers: Floats) -> int:
        """Update `labels`, and say how many changed."""
        before, self.centers = centers if self.centers is None else self.centers, centers
        labels, slack, shifts = self.labels, self.slack, np.zeros(len(centers))
        changed, doubts = 0, _use_slack(before, centers, shifts, labels, slack, self.doubtful)
        doubtful = self.doubtful[:doubts]
        if self.estimates and doubts > MANY_DOUBTS * len(labels):
            changed = self._estimate(self.estimates, centers)
            doubtful = (slack <= 0).nonzero()[0]
        return changed + self.measure(doubtful, centers)

    def measure(self, rows: Ints, centers: Floats) -> int:
        """Update the labels of just these rows, and say how many changed."""
        if len(rows) > BLOCK and len(rows) * centers.size > MOST_AT_ONCE:
            return sum(self.measure(half, centers) for half in np.array_split(rows, 2))
        return _reassign(self.X, centers, rows, self.labels, self.slack, *self.room)

    def _estimate(self, estimates: Estimates, centers: Floats) -> int:
        changed, rows = 0, estimates.rows(centers)
        for band, table in estimates.in_bands(rows):
            points = estimates.columns[-1, band], self.labels[band], self.slack[band]
            changed += _assign_if_clear(table, rows, *points, *self.room)
        return changed


@kernel
def _sum_by_column(X: Floats, centers: Floats, labels: Ints, by_column: Floats) -> None:
    for i in range(len(X)):
        own = labels[i]
        for a in range(X.shape[1]):
            by_column[a] += (X[i, a] - centers[own, a]) ** 2


@kernel
def _measure(columns: Floats, count: int, center: Floats, out: Floats) -> None:
    odd = len(center) % 2
    x, y = center[0], center[1 - odd]
    for b in range(count):
        out[b] = (columns[0, b] - x) ** 2 + (0.0 if odd else (columns[1, b] - y) ** 2)
    for a in range(2 - odd, len(center), 2):  # two columns at a time halves the trips to memory
        x, y = center[a], center[a + 1]
        for b in range(count):
            out[b] += (columns[a, b] - x) ** 2 + (columns[a + 1, b] - y) ** 2


@kernel
def _fill_distances(centers: Floats, X: Floats, columns: Floats, out: Floats) -> None:
    for start in range(0, len(X), BLOCK):
        points = X[start : start + BLOCK]
        for b in range(len(points)):
            for a in range(X.shape[1]):
                columns[a, b] = points[b, a]
        for j in range(len(centers)):
            _measure(columns, len(points), centers[j], out[j, start:])


@kernel
def _use_slack(
    before: Floats, centers: Floats, shifts: Floats, labels: Ints, slack: Floats, doubtful: Ints
) -> int:
    """List the points that have no slack left, and count them."""
    largest, doubts = 0.0, 0
    for j in range(len(centers)):
        for a in range(centers.shape[1]):
            shifts[j] += (centers[j, a] - before[j, a]) ** 2
        shifts[j] = np.sqrt(shifts[j])
        largest = max(largest, shifts[j])
    for i in range(len(labels)):
        left = slack[i] - (shifts[np.uintp(max(labels[i], 0))] + largest)
        doubtful[np.uintp(doubts)] = i  # unsigned, so numba need not allow for negative indices
        slack[i], doubts = left, doubts + (left <= 0)
    return doubts


@kernel
def _keep_nearest_two(
    j: int, count: int, distance: Floats, nearest: Ints, first: Floats, second: Floats
) -> None:
    """Compare the distances to centre j with the least two so far."""
    if j == 0:
        for b in range(count):
            first[b] = second[b] = np.inf
    for b in range(count):
        new, least = distance[b], first[b]
        nearest[b] = j if new < least else nearest[b]
        second[b] = min(second[b], max(least, new))
        first[b] = min(least, new)


@kernel
def _reassign(
    X: Floats,
    centers: Floats,
    doubtful: Ints,
    labels: Ints,
    slack: Floats,
    room: Floats,
    nearest: Ints,
) -> int:
    distance, first, second, columns = room[0], room[1], room[2], room[3:]
    changed = 0
    for start in range(0, len(doubtful), BLOCK):
        rows = doubtful[start : start + BLOCK]
        for b in range(0, len(rows), 2):  # neighbours are quicker written in pairs
            one, other = np.uintp(rows[b]), np.uintp(rows[min(b + 1, len(rows) - 1)])
            for a in range(X.shape[1]):
                columns[a, b], columns[a, b + 1] = X[one, a], X[other, a]
        for j in range(len(centers)):
            _measure(columns, len(rows), centers[j], distance)
            _keep_nearest_two(j, len(rows), distance, nearest, first, second)
        for b in range(len(rows)):  # a hair less than the true slack, to allow for rounding
            distance[b] = np.sqrt(second[b]) * (1 - 1e-9) - np.sqrt(first[b])
        for b in range(len(rows)):
            row = np.uintp(rows[b])
            changed += labels[row] != nearest[b]
            labels[row], slack[row] = nearest[b], distance[b]
    return changed


@kernel
def _assign_if_clear(
    estimates: Floats,
    rows: Floats,
    point_lengths: Floats,
    labels: Ints,
    slack: Floats,
    room: Floats,
    nearest: Ints,
) -> int:
    """Assign the points that have slack even if the estimates are as wrong as they can be."""
    first, second = room[1], room[2]
    changed, rounding, longest = 0, 2e-15 * rows.shape[1], 1e-280
    for j in range(len(rows)):
        longest = max(longest, rows[j, -2])
    for start in range(0, len(labels), BLOCK):
        lengths = point_lengths[start : start + BLOCK]
        own, spare = labels[start:], slack[start:]
        for j in range(len(rows)):
            _keep_nearest_two(j, len(lengths), estimates[j, start:], nearest, first, second)
        for b in range(len(lengths)):
            error = rounding * (lengths[b] + longest)
            at_least, at_most = max(second[b] - error, 0.0), first[b] + error
            spare[b] = np.sqrt(at_least) * (1 - 1e-9) - np.sqrt(at_most)
        for b in range(len(lengths)):
            if spare[b] > 0:
                changed += own[b] != nearest[b]
                own[b] = nearest[b]
    return changed


@kernel
def _fill_means(
    X: Floats, rows: Ints, labels: Ints, means: Floats, anchors: Floats, sizes: Ints
) -> None:
    # Adding up offsets from one member keeps the mean accurate for values the size of timestamps.
    # A cluster that has a size already must have its mean as its anchor.
    k, d = means.shape
    for b in range(len(labels)):
        i, j = np.uintp(rows[b] if len(rows) else b), np.uintp(labels[b])
        size = sizes[j]
        sizes[j] = size + 1
        if size == 0:
            for a in range(d):
                anchors[j, a] = X[i, a]
        if d == 2:  # in the plane, starting a loop costs more than its two additions
            x, y = X[i, 0] - anchors[j, 0], X[i, 1] - anchors[j, 1]
            means[j, 0], means[j, 1] = means[j, 0] + x, means[j, 1] + y
            continue
        for a in range(d):
            means[j, a] += X[i, a] - anchors[j, a]
    for cluster in range(k):
        for a in range(d):
            means[cluster, a] = anchors[cluster, a] + means[cluster, a] / sizes[cluster]
