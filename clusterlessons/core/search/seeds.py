"""OPTICS's queue of seeds: the points not yet visited, each with the best offer it has had."""

import math

import numpy as np

from ..arrays import Floats, Ints
from ..compiled import kernel
from ..distances import Space
from .neighbors import neighborly_order

ROUNDING = 1 + 1e-14  # core distances come from a k-d tree, which adds up in another order
BLOCK = 128
VISITED = -1.0  # stands in for the reachability, where no offer can beat it

# Two tables of whole numbers, because each array passed to a kernel costs as much as a block does.
# Offers are held as the bits of their floats, which sort alike and whose loops are vectorised.
TICKET, REACH, SOURCE = range(3)  # of each place; a ticket is its row << 32 | the place itself
LEADER, BEST, WORST = range(3)  # of each block; the leader is the ticket with the best offer


class SeedQueue:
    """The points lie in blocks of near neighbours, and each block knows its best and worst offer.

    So `pop` looks only at the bests, and `offer` passes over a block that is too far away to gain.
    A "place" is a position in this layout, whose last block is filled up with visited places.
    """

    def __init__(self, space: Space, max_eps: float) -> None:
        self.space, self.max_eps, self.is_euclidean = space, max_eps, space.metric == "euclidean"
        self.rows = np.pad(neighborly_order(space), (0, -len(space) % BLOCK), "edge")
        places = np.arange(len(self.rows))
        self.places = np.stack([self.rows << 32 | places, places, np.full_like(places, -1)])
        self.reach = self.places[REACH].view(float)
        self.reach[:] = np.where(places < len(space), np.inf, VISITED)
        self.blocks = np.empty((3, len(places) // BLOCK), dtype=np.intp)
        for block in range(len(places) // BLOCK):
            _review(self.places, self.blocks, block)
        if self.is_euclidean:
            in_blocks = space.objects[self.rows].reshape(len(self.rows) // BLOCK, BLOCK, -1)
            self.points = in_blocks.transpose(0, 2, 1).copy()  # by block, column and place
            self.boxes = np.stack([self.points.min(axis=2).T, self.points.max(axis=2).T]).copy()
            self.spare = np.empty(BLOCK + len(in_blocks))

    def pop(self) -> tuple[int, float, int]:
        """Remove the lowest row of least reachability. Give it, that value, and who offered it."""
        row, self.place = divmod(_leader(self.blocks, 0, self.blocks.shape[1]), 1 << 32)
        least, self.reach[self.place] = self.reach.item(self.place), VISITED
        _review(self.places, self.blocks, self.place // BLOCK)
        return row, least, self.places.item(SOURCE, self.place)

    def offer(self, row: int, core: float) -> int:
        """Offer each seed max(core, its distance) from the row just popped. Count who accepts."""
        if core > self.max_eps:
            return 0
        if self.is_euclidean:
            layout = self.places, self.blocks, self.points, self.boxes, self.spare
            return _offer_nearby(*layout, self.place, core, self.max_eps)
        distances, waiting = np.zeros(len(self.rows)), np.flatnonzero(self.reach != VISITED)
        if len(waiting):
            distances[waiting] = self.space.between([row], self.rows[waiting])[0]
        return _lower(
            self.places, self.blocks, 0, len(self.rows) // BLOCK, distances, row, core, self.max_eps
        )

    def seeds(self) -> tuple[Ints, Floats, Ints]:
        """The rows that have had an offer, best first, with those offers and their sources."""
        sources = self.places[SOURCE]
        places = np.flatnonzero((self.reach != VISITED) & (sources >= 0))
        places = places[np.lexsort((self.rows[places], self.reach[places]))]
        return self.rows[places], self.reach[places], sources[places]


def seeds_after(visits: int, space: Space, core: Floats, max_eps: float) -> tuple:
    """The queue after some visits. Replaying them is cheaper than keeping n copies of it."""
    queue = SeedQueue(space, max_eps)
    for _ in range(visits):
        row = queue.pop()[0]
        queue.offer(row, core[row])
    return queue.seeds()


@kernel
def _leader(table: Ints, start: int, stop: int) -> int:
    """In a stretch of either table, the lowest ticket with the best offer."""
    best, ticket = np.uint64(table[REACH, start]), 1 << 62
    for j in range(stop - start):  # unsigned, so that VISITED comes last
        best = min(best, np.uint64(table[REACH, np.uint64(start + j)]))
    for j in range(stop - start):
        at = np.uint64(start + j)
        ticket = min(ticket, (np.uint64(table[REACH, at]) != best) << 62 | table[TICKET, at])
    return ticket


@kernel
def _review(places: Ints, blocks: Ints, block: int) -> None:
    worst, leader = 0, _leader(places, block * BLOCK, (block + 1) * BLOCK)
    for j in range(BLOCK):
        worst = max(worst, places[REACH, np.uint64(block * BLOCK + j)])
    blocks[LEADER, block], blocks[BEST, block] = leader, places[REACH, leader & 0xFFFFFFFF]
    blocks[WORST, block] = worst


@kernel
def _offer_nearby(
    places: Ints,
    blocks: Ints,
    points: Floats,
    boxes: Floats,
    spare: Floats,
    at: int,
    core: float,
    max_eps: float,
) -> int:
    """`spare` is room for the distances to one block's places, and then to each block's box."""
    count, d, home, seat = len(points), points.shape[1], at // BLOCK, at % BLOCK
    for block in range(count):
        spare[BLOCK + block] = 0
    for column in range(d):
        here = points[home, column, seat]
        for block in range(count):
            gap = max(boxes[0, column, block] - here, here - boxes[1, column, block])
            spare[BLOCK + block] += max(gap, 0.0) ** 2
    row, lowered = places[TICKET, at] >> 32, 0
    for block in range(count):
        worst = np.int64(blocks[WORST, block]).view(np.float64)
        if spare[BLOCK + block] > (worst * ROUNDING) ** 2 or core >= worst:
            continue
        for j in range(BLOCK):
            spare[j] = 0
        for column in range(d):
            here = points[home, column, seat]
            for j in range(BLOCK):
                spare[j] += (points[block, column, j] - here) ** 2
        for j in range(BLOCK):
            spare[j] = math.sqrt(spare[j])
        lowered += _lower(places, blocks, block, block + 1, spare, row, core, max_eps)
    return lowered


@kernel
def _lower(
    places: Ints,
    blocks: Ints,
    first: int,
    last: int,
    distances: Floats,
    row: int,
    core: float,
    max_eps: float,
) -> int:
    """Make the offers to the blocks from `first` up to `last`, whose distances are given."""
    lowered = 0
    for j in range((last - first) * BLOCK):
        place = np.uint64(first * BLOCK + j)
        offer = distances[j] if distances[j] > core * ROUNDING else abs(core)
        bits = np.float64(offer).view(np.int64)
        better = (bits < places[REACH, place]) & (offer <= max_eps)
        places[REACH, place] += better * (bits - places[REACH, place])
        places[SOURCE, place] += better * (row - places[SOURCE, place])
        lowered += better
    for block in range(first, last if lowered else 0):
        _review(places, blocks, block)
    return lowered
