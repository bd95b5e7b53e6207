"""Chameleon's graph, which joins each point to its nearest neighbours."""

import numpy as np

from ...core.arrays import Ints
from ...core.distances import Space
from ...core.graphs.bisection import Graph
from ...core.repeats import first_equals
from ...core.search.neighbors import index_power, nearest
from ...core.unionfind import roots_of


def first_copies(space: Space) -> Ints:
    """For each row, the first row that is at the very same place. Usually that is itself."""
    if index_power(space):  # only equal rows are at one place, so nothing need be measured
        return first_equals(space.objects)
    rows = np.arange(len(space))
    if len(space) > 1:
        distance, other = (table[:, 0] for table in nearest(space, 1))
        rows = np.where((distance == 0) & (other < rows), other, rows)
    return roots_of(rows)  # only distances that break the triangle inequality make chains


def similarity_graph(space: Space, rows: Ints, neighbors: int) -> Graph:
    """An edge between two of `rows` if either lists the other among its nearest.

    Its weight is 1 / (1 + distance / typical), where typical is the median distance listed.
    """
    from scipy.sparse import csr_array  # slow to load

    n = len(space)
    if len(rows) == 1:
        return csr_array((n, n))
    distances, others = nearest(space.only(rows), neighbors)
    weights = 1 / (1 + distances / (np.median(distances) or 1))
    listed = csr_array((weights.ravel(), (rows.repeat(neighbors), rows[others.ravel()])), (n, n))
    return listed.maximum(listed.T)
