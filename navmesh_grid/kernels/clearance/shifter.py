"""Moves a node from its lattice point to the middle of a gap that passes near it.

The middle of a gap is a *ridge* of the clearance (the medial axis). With a line of nodes on each
ridge, a gap that is only just wide enough for a body is open to it, whatever its size.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF, SLIGHT
from navmesh_grid.kernels.floors.gauge import Gauge
from navmesh_grid.kernels.floors.half_planes import HalfPlanes
from navmesh_grid.kernels.floors.walls import Walls

# In spacings.
SHIFT = 0.55  # How far a node may be shifted along each axis.
SHIFT_FOR_LANE = 0.98  # The same, where the node that is nearer the ridge is in a lane.
LEAD_IN = 2.0  # How far before a gap the nodes of a box line up with it.
LEDGE_MARGIN = 0.5  # How far a node is put from a side that can be crossed only one way.

LANE_WIDTH = 1e-5  # In half tiles.
RIDGE_ROUNDS = 3  # A ridge between curved walls is found by Newton's method.


class Shifter:
    """A node is in a *lane* if its room is a whole number of half tiles.

    For a disc, such a node stays where it is. A ridge cuts across a bend, and straight steps along
    it would shut a corridor of whole tiles to a disc that just fits.

    Attributes:
        x: With `y`, where the node is.
    """

    def __init__(self, spacing: float, tile: float) -> None:
        self.spacing, self.half_tile, self.planes = spacing, tile / 2, HalfPlanes()
        self.x = self.y = 0.0

    def clear_ledges(self, walls: Walls) -> None:
        """Move a node that lies on a one-way side, or at the end of one, into its own cell."""
        planes, margin, x, y = self.planes, LEDGE_MARGIN * self.spacing, self.x, self.y
        planes.count = 0
        walls.add_ledges(planes, self.x, self.y, False)
        for index in range(planes.count):
            lack = margin + planes.bounds[index]
            if 2 * lack > margin:
                self.x += planes.normal_x[index] * lack
                self.y += planes.normal_y[index] * lack
        if self.x == x and self.y == y and self._is_at_end_of_ledge(walls):
            lattice = walls.lattice
            cell = walls.ray.cell_at(x, y)
            dx = lattice.world_x(lattice.u(cell), lattice.v(cell)) - x
            dy = lattice.world_y(lattice.u(cell), lattice.v(cell)) - y
            scale = margin / max(abs(dx), abs(dy), margin)
            self.x, self.y = x + dx * scale, y + dy * scale

    def _is_at_end_of_ledge(self, walls: Walls) -> bool:
        """A route that turned there would seem, from one frame to the next, to cross the ledge."""
        reach = LEDGE_MARGIN * self.spacing / 2
        for corner in range(4):
            dx, dy = reach if corner & 1 else -reach, reach if corner & 2 else -reach
            # A line that passes just beside the node.
            x, y, to_x, to_y = self.x + dx, self.y + dy / 2, self.x - dx / 2, self.y - dy
            if walls.is_forbidden(x, y, to_x, to_y) or walls.is_forbidden(to_x, to_y, x, y):
                return True
        return False

    def to_ridge(self, gauge: Gauge) -> bool:
        """Shift the node if a ridge is near. Tell whether it is now on one, or in a lane."""
        x, y, is_found = self.x, self.y, False
        if gauge.boxy:
            is_found = self._line_up(gauge)
        for attempt in range(RIDGE_ROUNDS):
            room = gauge.find_ridge(self.x, self.y, 0.0, 0.0, self.spacing)
            if attempt == 0 and (room <= 0 or self._is_lane(gauge, room)):
                return True
            dx, dy = gauge.ridge_x, gauge.ridge_y
            moves_x = self._allows(gauge, x, y, self.x + dx - x, 0.0)
            moves_y = self._allows(gauge, x, y, 0.0, self.y + dy - y)
            dx, dy = dx if moves_x else 0.0, dy if moves_y else 0.0
            self.x, self.y, is_found = self.x + dx, self.y + dy, is_found or moves_x or moves_y
            if abs(dx) + abs(dy) < SLIGHT * self.spacing:
                break
        return is_found

    def _line_up(self, gauge: Gauge) -> bool:
        """A box cannot slant into a gap, so the nodes that lead to one are lined up with it."""
        lead, reach = LEAD_IN * self.spacing, SHIFT * self.spacing
        gauge.find_ridge(self.x, self.y, lead, 0.0, reach)
        dy = gauge.ridge_y
        gauge.find_ridge(self.x, self.y, 0.0, lead, reach)
        self.x += gauge.ridge_x if gauge.ridge_x < INF else 0.0
        self.y += dy if dy < INF else 0.0
        return min(dy, gauge.ridge_x) < INF

    def _allows(self, gauge: Gauge, x: float, y: float, dx: float, dy: float) -> bool:
        """Tell whether the node of a lattice point may be shifted so far along one axis."""
        length = abs(dx + dy) / self.spacing
        if length <= SHIFT or length > SHIFT_FOR_LANE or gauge.boxy:
            return length <= SHIFT
        return self._is_lane(gauge, gauge.room_at(x + dx / length, y + dy / length))

    def _is_lane(self, gauge: Gauge, room: float) -> bool:
        halves = room / self.half_tile
        is_whole = abs(halves - math.floor(halves + 0.5)) < LANE_WIDTH
        return is_whole and room < gauge.most and not gauge.boxy
