"""ROCK's inner loops: the goodness of one cluster's possible merges, and adding up links."""

import numpy as np

from ..arrays import Floats, Ints
from ..compiled import kernel


@kernel
def goodness(links: Floats, within: Floats, sizes: Ints, a: int, others: Ints, row: Floats) -> None:
    """Fill `row` with the links from cluster a to each of the others, over the number expected.

    `within[m]` is the number of links expected inside a cluster of m records.
    """
    own, together = within[sizes[a]], within[sizes[a] :]
    for j in range(len(others)):
        b = np.uintp(others[j])  # unsigned, so numba need not allow for negative indices
        size = np.uintp(sizes[b])
        row[j] = links[a, b] / (together[size] - (own + within[size]))


@kernel
def add_links(links: Floats, a: int, b: int, others: Ints) -> None:
    """Give cluster a the links of b to the others."""
    for other in others:
        if links[b, other] and other != a:  # writing down a column is slow, so skip what we can
            links[a, other] += links[b, other]
            links[other, a] = links[a, other]
