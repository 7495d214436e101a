"""A move rule as tables: which steps are legal, and which are worth trying.

Most steps onward from a cell are matched by a route from its parent that skips it. Dropping those
leaves one canonical path among the equally cheap ones (Harabor and Grastien, 2011; Sturtevant and
Rabin, 2016), which is both faster and what makes paths over open ground straight. The tables are
worked out from the rule, so they hold for every corner rule, for hexagons and for mixed costs.

A step is dropped only if a rival route is cheaper, or costs the same and ends with a step of higher
rank. So of all the optimal ways into a cell, the one of highest rank always survives.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of, zeros
from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import compass, rows

CENTER = 8
NO_DIAGONALS = 3  # As a count of flanks, of which a diagonal has only two.
# Among mixed costs, a rival route must be this much cheaper, or rounding could hide the saving.
CLEARLY_LESS = 0.999


class Moves:
    """The tables of one rule. A *place* is a direction from a cell, or `CENTER` for the cell.

    Args:
        flanks: How many of the two cells beside a diagonal must be open, or `NO_DIAGONALS`.
        hexagonal: Use the six steps of a hexagon instead.
        diagonal: A diagonal's length.

    Attributes:
        legal: By mask of open neighbours, the mask of legal steps.
        lowest: By mask, its lowest direction.
        ranked: By mask, its direction of highest rank. Queued in this order, the step that keeps
            the most ways open is taken first, so a search crosses open ground without backtracking.
        inward: By neighbour, the directions from it that lead to the cell or another neighbour.
        onward: The steps to try, laid out as `inlined.rows` says.
    """

    legal: memoryview[int]
    lowest: memoryview[int]
    ranked: memoryview[int]
    inward: memoryview[int]
    onward: memoryview[int]
    beyond: memoryview[int]
    toward: memoryview[int]

    def __init__(self, flanks: int, hexagonal: bool, diagonal: float) -> None:
        self.hexagonal, self.diagonal = hexagonal, diagonal
        self.flanks = 0 if hexagonal else flanks
        square = compass.FOUR_WAY if flanks == NO_DIAGONALS else compass.EIGHT_WAY
        self.directions = compass.SIX_WAY if hexagonal else square
        places = [1, 1j, -1, -1j, 1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j, 0]
        number = {place: index for index, place in enumerate(places)}
        pairs = [(start, other) for start in places for other in places[:CENTER]]
        self.beyond = buffer_of([number.get(a + b, -1) for a, b in pairs], np.int32)
        self.toward = buffer_of(
            [number.get(b - a, -1) if a != b else -1 for a, b in pairs], np.int32
        )
        stays = np.reshape(self.beyond, (-1, compass.DIRECTIONS)) >= 0
        self.inward = buffer_of(np.packbits(stays, axis=1, bitorder="little"), np.uint8)
        self.legal = zeros(compass.EIGHT_WAY + 1, np.uint8)
        self.lowest = zeros(compass.EIGHT_WAY + 1, np.uint8)
        self.ranked = zeros(compass.EIGHT_WAY + 1, np.uint8)
        self.onward = zeros(rows.LEARNED * rows.WIDTH, np.uint16)
        self._tabulate()

    def _tabulate(self) -> None:
        costs = buffer_of([1.0] * (CENTER + 1), np.float64)
        for mask in range(compass.EIGHT_WAY + 1):
            for direction in range(compass.DIRECTIONS - 1, -1, -1):
                costs[direction] = 1.0 if mask >> direction & 1 else INF
                self.legal[mask] |= self._allows(mask, CENTER, direction) << direction
                if mask >> direction & 1:
                    if not mask >> (direction + 1) or self._rank(direction) >= self._rank(
                        self.ranked[mask]
                    ):
                        self.ranked[mask] = direction
                    self.lowest[mask] = direction
            self.fill_row(self.onward, mask, costs)
            for arrival in range(compass.HOP + 1):
                kept = mask & ~(1 << (arrival ^ compass.REVERSE))
                self._fill_both_ways(rows.IRREGULAR + mask, arrival, kept | rows.SPECIAL)
                # One straight step from the parent beats any two steps, whatever the costs.
                for direction in range(compass.DIRECTIONS if arrival < compass.HOP else 0):
                    direct = self._toward(arrival ^ compass.REVERSE, direction)
                    if direct >= 0 and self.directions >> direct & 1 and self._length(direct) == 1:
                        kept &= ~(1 << direction)
                self._fill_both_ways(rows.UNEVEN + mask, arrival, kept)

    def _fill_both_ways(self, row: int, arrival: int, entry: int) -> None:
        self.onward[row * rows.WIDTH + arrival] = entry
        self.onward[row * rows.WIDTH + rows.BACKWARD + arrival] = entry

    def _beyond(self, place: int, direction: int) -> int:
        """Return the place that a step from another leads to, or -1."""
        return self.beyond[place * compass.DIRECTIONS + direction]

    def _toward(self, place: int, other: int) -> int:
        """Return the direction from one place to another, or -1 if they are not neighbours."""
        return self.toward[place * compass.DIRECTIONS + other]

    def fill_row(self, onward: memoryview[int], row: int, costs: memoryview[float]) -> None:
        """Work out the steps to try from an open cell, given the cost of each place."""
        opened = 0
        for direction in range(compass.DIRECTIONS):
            opened |= (costs[direction] < INF) << direction
        for backward in range(2):
            for arrival in range(compass.HOP + 1):
                kept = self.legal[opened]
                for direction in range(compass.DIRECTIONS if arrival < compass.HOP else 0):
                    if kept >> direction & 1:
                        bettered = self._is_bettered(
                            costs, opened, arrival, direction, backward == 1
                        )
                        kept ^= bettered << direction
                onward[row * rows.WIDTH + backward * rows.BACKWARD + arrival] = kept

    def _allows(self, opened: int, place: int, direction: int) -> bool:
        opened |= 1 << CENTER
        if not (self.directions >> direction & opened >> self._beyond(place, direction) & 1):
            return False
        if direction < compass.STRAIGHTS:
            return True
        passable = opened >> self._beyond(place, direction & compass.FLANK) & 1
        passable += opened >> self._beyond(place, (direction + 1) & compass.FLANK) & 1
        return passable >= self.flanks

    def _is_bettered(
        self, costs: memoryview[float], opened: int, arrival: int, direction: int, backward: bool
    ) -> bool:
        """Tell whether a route from the parent that skips the cell makes a step needless.

        Going backward, a step costs the cell that it leaves.
        """
        parent = arrival ^ compass.REVERSE
        if parent == direction:
            return True
        end_cost = costs[parent if backward else direction]
        own = self._length(direction if backward else arrival) * costs[CENTER]
        own += self._length(arrival if backward else direction) * end_cost
        first = self._toward(parent, direction)
        if first >= 0 and self._allows(opened, parent, first):
            even = end_cost == costs[CENTER]
            return even or self._length(first) * end_cost < own * CLEARLY_LESS
        for middle in range(compass.DIRECTIONS):
            first, last = self._toward(parent, middle), self._toward(middle, direction)
            if first < 0 or last < 0:
                continue
            if self._allows(opened, parent, first) and self._allows(opened, middle, last):
                rival = self._length(last if backward else first) * costs[middle]
                rival += self._length(first if backward else last) * end_cost
                even = end_cost == costs[CENTER] and end_cost == costs[middle]
                if rival < own * (1.0 if even else CLEARLY_LESS):
                    return True
                if even and rival == own and self._rank(last) > self._rank(direction):
                    return True
        return False

    def _length(self, direction: int) -> float:
        return 1.0 if direction < compass.STRAIGHTS or self.hexagonal else self.diagonal

    def _rank(self, direction: int) -> int:
        """Straights outrank diagonals. Where there are none, one axis outranks the other.

        Round a hexagon, every second direction outranks the two beside it.
        """
        if self.hexagonal:
            return compass.EVERY_SECOND_OF_SIX >> direction & 1
        if direction >= compass.STRAIGHTS:
            return 0
        return 1 if self.directions == compass.EIGHT_WAY else 1 + (direction & 1)
