"""Neighbourhood: finds the agents near a point, without looking at the whole crowd.

This module is compiled like a kernel, since a game may ask it about every agent in every frame.
"""

from __future__ import annotations

import math
from typing import Any

from navmesh_grid.agents.bodies import BodyAdapter

SCANS = 4  # This many scans of all agents take about as long as listing the agents by square.
LEAST_SIDE = 2.0**-10  # Of a square, in world units.
MOST_SIDE = 2.0**50
OUTERMOST = 2.0**25  # The last row or column of squares, which takes in all beyond it.
ROW = 2.0**27  # What a square's row counts for, in the number by which it is listed.


class Neighbourhood:
    """Valid until the bodies next move. After many questions, it lists the bodies by square."""

    def __init__(self, adapters: list[BodyAdapter]) -> None:
        self.adapters, self._asked = adapters, 0
        self._by_side: dict[float, dict[float, list[BodyAdapter]]] = {}

    def near(self, x: float, y: float, reach: float, map_name: str | None) -> list[Any]:
        """Return the steered bodies whose positions are within reach of a point, nearest first."""
        side = LEAST_SIDE
        while side < reach and side < MOST_SIDE:
            side *= 2
        found, self._asked = [], self._asked + 1
        is_listed = self._asked > SCANS and reach <= side
        candidates = self._listed_near(x, y, reach, side) if is_listed else self.adapters
        for adapter in candidates:
            if adapter.steered and adapter.map == map_name:
                at_x, at_y = adapter.body.position
                distance = math.hypot(at_x - x, at_y - y)
                if distance <= reach and not adapter.has_left():
                    found.append((distance, adapter.pose.number, adapter.body))
        found.sort()
        return [each[2] for each in found]

    def _listed_near(self, x: float, y: float, reach: float, side: float) -> list[BodyAdapter]:
        squares = self._squares(side)
        listed: list[BodyAdapter] = []
        left, right = _line_at(x - reach, side), _line_at(x + reach, side)
        for row in range(_line_at(y - reach, side), _line_at(y + reach, side) + 1):
            for column in range(left, right + 1):
                listed += squares.get(row * ROW + column, ())
        return listed

    def _squares(self, side: float) -> dict[float, list[BodyAdapter]]:
        if side not in self._by_side:
            squares: dict[float, list[BodyAdapter]] = {}
            for adapter in self.adapters:
                x, y = adapter.body.position
                squares.setdefault(_line_at(y, side) * ROW + _line_at(x, side), []).append(adapter)
            self._by_side[side] = squares
        return self._by_side[side]


def _line_at(place: float, side: float) -> int:
    """Return the row or column of squares at an x or a y."""
    line = place / side
    line = math.floor(line) if abs(line) < OUTERMOST else math.copysign(OUTERMOST, line)
    return int(line)
