"""A move rule as tables: which steps are legal, and which are worth trying.

Where a cell and its open neighbours all cost the same, most steps onward are matched by a route
from the cell's parent that skips it. Dropping those leaves one canonical path among the equally
cheap ones (Harabor and Grastien, 2011; Sturtevant and Rabin, 2016), which is both faster and what
makes paths over open ground straight. The tables are worked out from the rule rather than written
down, so they hold for every corner rule and for hexagons.

A step is dropped only if a rival route is shorter, or is as long and ends with a step of higher
rank. So of all the optimal ways into a cell, the one of highest rank always survives.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.buffers import buffer_of, zeros

HOP = 8


class Moves:
    """The tables of one rule.

    Args:
        flanks: How many of the two cells beside a diagonal must be open; 3 forbids diagonals.
        hexagonal: Use the six steps of a hexagon instead.

    Attributes:
        legal: By mask of open neighbours, the mask of legal steps.
        lowest: By mask, its lowest direction.
        onward: At ``pattern * 16 + arrival``, the mask of steps to try; an arrival of 8 drops none.
            A pattern below 256 is the open neighbours of a cell on even ground. Otherwise it is 256
            plus the legal steps, plus 512 at a link or fence, which sets bit 8 of the result.
    """

    legal: memoryview[int]
    lowest: memoryview[int]
    onward: memoryview[int]
    # A *spot* is a place in the 5 x 5 square around a cell, which is at spot 12.
    steps: memoryview[int]
    toward: memoryview[int]

    def __init__(self, flanks: int, hexagonal: bool) -> None:
        self.hexagonal = hexagonal
        self.flanks = 0 if hexagonal else flanks
        self.directions = 0b10101111 if hexagonal else 0b1111 if flanks > 2 else 0b11111111
        self.steps = buffer_of([1, 5, -1, -5, 6, 4, -6, -4], np.int32)
        self.toward = buffer_of([HOP] * 25, np.int32)
        self.legal = zeros(256, np.uint8)
        self.lowest = zeros(256, np.uint8)
        self.onward = zeros(1024 * 16, np.uint16)
        self._tabulate()

    def _tabulate(self) -> None:
        for direction in range(8):
            self.toward[12 + self.steps[direction]] = direction
        for mask in range(256):
            for direction in range(7, -1, -1):
                self.legal[mask] |= self._allows(mask, 12, direction) << direction
                if mask >> direction & 1:
                    self.lowest[mask] = direction
            for arrival in range(HOP + 1):
                kept = self.legal[mask]
                for direction in range(8 if arrival < HOP else 0):
                    if kept >> direction & 1 and self._is_bettered(mask, arrival, direction):
                        kept ^= 1 << direction
                self.onward[mask * 16 + arrival] = kept
                kept = mask & ~(1 << (arrival ^ 2))
                self.onward[(768 + mask) * 16 + arrival] = kept | 1 << HOP
                for direction in range(8 if arrival < HOP else 0):
                    if self._is_beside_parent(arrival, direction):
                        kept &= ~(1 << direction)
                self.onward[(256 + mask) * 16 + arrival] = kept

    def _allows(self, opened: int, spot: int, direction: int) -> bool:
        if not self.directions >> direction & 1:
            return False
        if not self._is_open(opened, spot + self.steps[direction]):
            return False
        if direction < 4:
            return True
        passable = int(self._is_open(opened, spot + self.steps[direction & 3]))
        passable += self._is_open(opened, spot + self.steps[(direction + 1) & 3])
        return passable >= self.flanks

    def _is_open(self, opened: int, spot: int) -> bool:
        return spot == 12 or (opened >> self.toward[spot] & 1) == 1

    def _is_beside_parent(self, arrival: int, direction: int) -> bool:
        """A cell one straight step from the parent is best reached by it, whatever the costs."""
        direct = self.toward[12 + self.steps[arrival] + self.steps[direction]]
        return self.directions >> direct & 1 == 1 and self._length(direct) == 2

    def _is_bettered(self, opened: int, arrival: int, direction: int) -> bool:
        parent, target = 12 - self.steps[arrival], 12 + self.steps[direction]
        if parent == target:
            return True
        own = self._length(arrival) + self._length(direction)
        for first in range(8):
            middle = parent + self.steps[first]
            if middle == 12 or not self._allows(opened, parent, first):
                continue
            if middle == target:
                return True
            for last in range(8):
                if middle + self.steps[last] == target and self._allows(opened, middle, last):
                    rival = self._length(first) + self._length(last)
                    if rival < own or (rival == own and self._rank(last) > self._rank(direction)):
                        return True
        return False

    def _length(self, direction: int) -> int:
        """Routes of two steps compare the same for any diagonal strictly between 1 and 2."""
        return 2 if direction < 4 or self.hexagonal else 3

    def _rank(self, direction: int) -> int:
        if direction >= 4:
            return 0
        return 1 if self.directions == 0b11111111 else 1 + (direction & 1)
