"""One navigator's map as a moving body meets it: in world units, with sides and corners.

A cell's *side* is solid when a wall or a fence lies across it, and a *corner* when any side that
meets there is. A body no wider than a cell can touch only the sides and corners of the cell that it
is in. A wide unit's graph already leaves room for its square, so the same holds for what remains of
its radius. A side that is only forbidden stops a body's centre, and lets its rim hang over.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of
from navmesh_grid.kernels.crowd.half_planes import HalfPlanes
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass
from navmesh_grid.kernels.lines.ray import Ray

INF = float("inf")
LONGEST_PASSAGE = 512  # In cells. A longer one counts as several.
SQUARE_SIDES = 4
HEXAGON_SIDES = 6
LEAST_SLOWNESS = 0.25
MOST_SLOWNESS = 4.0
GRAZE = 1e-4  # The share of a body's width by which it may overlap a corner without touching.
LEDGE = 1e-3  # In `room`: how near a body's centre comes to a side that it may not cross.
UNHINDERED = 4.0  # In strides: more than any move, so that a face that is clear always wins.
TINY = 1e-300  # Keeps a divisor from being zero.


class WallCollider:
    """Side ``k`` runs from corner ``k`` to the next.

    Args:
        graph: The navigator's graph.
        geometry: Its geometry, read by its attributes.
        locks: Who has each narrow passage; shared by the colliders whose cells mean the same.

    Attributes:
        stride: The geometry's.
        room: The geometry's.
        lengths: The length of a step in each direction.
        grazed: Whether the last line that was measured passed too near a corner.
        reached: The cell in which the last line or `travel` ended.
    """

    corner_x: memoryview[float]
    corner_y: memoryview[float]
    normal_x: memoryview[float]
    normal_y: memoryview[float]
    limits: memoryview[float]
    across: memoryview[int]
    lengths: memoryview[float]

    def __init__(self, graph: Graph, geometry: Any, locks: dict[int, Any]) -> None:
        self.graph, self.geometry, self.locks = graph, geometry, locks
        self.lattice = graph.lattice
        self.ray = Ray(self.lattice)
        self.sides, self.across = self.ray.sides, self.ray.neighbours
        self.cuts_corners = self.sides == SQUARE_SIDES and self.graph.rule.flanks < 2
        directions = self.graph.rule.directions
        # A cell with this mask has nothing solid around it. With -1, no mask proves that.
        irregular = self.graph.fenced or self.graph.directed or directions == compass.FOUR_WAY
        self.all_moves = -1 if irregular else directions
        corners = np.array(geometry.outline)
        _, normals, limits = geometry.sides
        self.stride: float = geometry.stride
        self.room: float = geometry.room
        self.corner_x, self.corner_y = (buffer_of(axis, np.float64) for axis in corners.T)
        self.normal_x, self.normal_y = (buffer_of(axis, np.float64) for axis in normals.T)
        self.limits = buffer_of(limits, np.float64)
        moves = np.column_stack([self.lattice.step_u, self.lattice.step_v])
        self.lengths = buffer_of(np.hypot(*(moves @ [geometry.u_axis, geometry.v_axis]).T), float)

    def center_x(self, cell: int) -> float:
        return self.lattice.world_x(self.lattice.u(cell), self.lattice.v(cell))

    def center_y(self, cell: int) -> float:
        return self.lattice.world_y(self.lattice.u(cell), self.lattice.v(cell))

    def is_open(self, cell: int) -> bool:
        return cell >= 0 and self.graph.costs[cell] < INF

    def slowness(self, cell: int) -> float:
        """Return what the ground divides a speed by."""
        cost = self.graph.costs[cell] if self.is_open(cell) else 1.0
        return min(max(cost, LEAST_SLOWNESS), MOST_SLOWNESS)

    def locate(self, x: float, y: float) -> int:
        """Return the cell at a point, or -1 off the map."""
        return self.lattice.find(self.geometry.cell_at((x, y)))

    def aim(self, cell: int, x: float, y: float, dx: float, dy: float) -> None:
        """Point the ray from (x, y), which is in `cell`, along (dx, dy)."""
        u, v = self.lattice.u_at(x, y), self.lattice.v_at(x, y)
        du, dv = self.lattice.u_at(x + dx, y + dy) - u, self.lattice.v_at(x + dx, y + dy) - v
        self.ray.aim(cell, u - self.lattice.u(cell), v - self.lattice.v(cell), du, dv)

    def travel(self, cell: int, x: float, y: float, dx: float, dy: float) -> bool:
        """Follow a move from a cell on the map to set `reached`. Tell whether it was legal."""
        self.aim(cell, x, y, dx, dy)
        legal = True
        while True:
            direction = self.ray.step()
            if direction < 0:
                self.reached = cell
                return legal
            if not self.graph.is_real(self.ray.cell):
                self.reached = -1
                return False
            legal = legal and self._may_cross(cell, direction)
            cell = self.ray.cell

    def share_within(
        self, cell: int, x: float, y: float, dx: float, dy: float, effort: float
    ) -> float:
        """Return how much of a move an `effort` pays for, where all of it on plain ground is 1.

        A result above 1 means all of it, and is 1 plus the effort that is left.
        """
        self.aim(cell, x, y, dx, dy)
        while True:
            slowness, before = self.slowness(self.ray.cell), self.ray.travelled
            ended = not self.graph.is_real(self.ray.cell) or self.ray.step() < 0
            needed = ((1.0 if ended else self.ray.travelled) - before) * slowness
            if needed > effort:
                return before + effort / slowness
            effort -= needed
            if ended:
                return 1 + effort

    def measure(
        self, cell: int, x: float, y: float, to_x: float, to_y: float, clearance: float, boxy: int
    ) -> float:
        """Return a line's length times the mean cost along it, or infinity if it is barred.

        Also set `grazed`, for a disc or, if `boxy`, a body of the cell's shape.
        """
        self.grazed, self.reached = False, cell
        if not self.is_open(cell):
            return INF
        dx, dy = to_x - x, to_y - y
        length = math.sqrt(dx * dx + dy * dy)
        width = clearance * length
        if boxy:
            width = 0.0
            for corner in range(self.sides):
                width = max(width, self.corner_x[corner] * dy - self.corner_y[corner] * dx)
            width *= clearance / self.room
        self.aim(cell, x, y, dx, dy)
        total = 0.0
        while True:
            if width > 0 and not self.grazed and self.graph.unwalled[cell] != self.all_moves:
                self._look_for_grazes(cell, x, y, dx, dy, width * (1 - GRAZE))
            before = self.ray.travelled
            direction = self.ray.step()
            total += (self.ray.travelled - before) * self.graph.costs[cell]
            if direction < 0:
                self.reached = cell
                return total * length
            if not self._may_cross(cell, direction):
                return INF
            cell = self.ray.cell

    def _look_for_grazes(
        self, cell: int, x: float, y: float, dx: float, dy: float, width: float
    ) -> None:
        x, y = self.center_x(cell) - x, self.center_y(cell) - y
        for corner in range(self.sides):
            to_x, to_y = x + self.corner_x[corner], y + self.corner_y[corner]
            if (
                abs(to_x * dy - to_y * dx) < width
                and 0 < to_x * dx + to_y * dy < dx * dx + dy * dy
                and self._is_solid(cell, corner)
            ):
                self.grazed = True

    def add_walls(
        self,
        planes: HalfPlanes,
        cell: int,
        x: float,
        y: float,
        dx: float,
        dy: float,
        clearance: float,
        boxy: int,
    ) -> None:
        """Limit a move of about (dx, dy) from an open cell. One too near may come no nearer."""
        moves = self.graph.unwalled[cell]
        if moves == self.all_moves:
            return
        x, y = x - self.center_x(cell), y - self.center_y(cell)
        for side in range(self.sides):
            if (moves & ~self.graph.steps_out[cell]) >> self.across[side] & 1:
                gap = self.limits[side] - self.normal_x[side] * x - self.normal_y[side] * y
                gap = max(gap - LEDGE * self.room, 0.0)
                planes.add(-self.normal_x[side], -self.normal_y[side], -gap)
            corner, earlier = side, self.across[side - 1 if side else self.sides - 1]
            if not moves >> self.across[side] & 1:
                corner = -1 if boxy else self._end_nearest(side, x, y)
            elif not (moves >> earlier & 1 and self._is_solid(cell, side)):
                continue
            if corner < 0:
                toward_x, toward_y = self.normal_x[side], self.normal_y[side]
                gap = self.limits[side] - toward_x * x - toward_y * y - clearance
            elif boxy:
                to_x, to_y = self.corner_x[corner] - x, self.corner_y[corner] - y
                face = self._clearest_face(to_x, to_y, dx, dy, clearance)
                toward_x, toward_y = self.normal_x[face], self.normal_y[face]
                gap = toward_x * to_x + toward_y * to_y - clearance * self.limits[face] / self.room
            else:
                to_x, to_y = self.corner_x[corner] - x, self.corner_y[corner] - y
                distance = math.sqrt(to_x * to_x + to_y * to_y) + TINY
                toward_x, toward_y, gap = to_x / distance, to_y / distance, distance - clearance
            planes.add(-toward_x, -toward_y, -max(gap, 0.0))

    def _end_nearest(self, side: int, x: float, y: float) -> int:
        """Return the corner that is a side's nearest point to (x, y), or -1 if neither is."""
        last = (side + 1) % self.sides
        dx, dy = (
            self.corner_x[last] - self.corner_x[side],
            self.corner_y[last] - self.corner_y[side],
        )
        along = (x - self.corner_x[side]) * dx + (y - self.corner_y[side]) * dy
        return side if along < 0 else last if along > dx * dx + dy * dy else -1

    def _clearest_face(
        self, to_x: float, to_y: float, dx: float, dy: float, clearance: float
    ) -> int:
        """Of the faces of a box that a corner lies beyond, return the one that hinders it least."""
        best, most = 0, -INF
        for face in range(self.sides):
            gap = self.normal_x[face] * to_x + self.normal_y[face] * to_y
            gap -= clearance * self.limits[face] / self.room
            if gap > -GRAZE * self.room:
                gap += (
                    UNHINDERED * self.stride - self.normal_x[face] * dx - self.normal_y[face] * dy
                )
            if gap > most:
                best, most = face, gap
        return best

    def _may_cross(self, cell: int, direction: int) -> bool:
        if self.graph.unwalled[cell] >> direction & 1:
            return self.graph.steps_out[cell] >> direction & 1 == 1
        # With no diagonal moves, a line may still pass through a corner that is clear all round.
        if self.sides != SQUARE_SIDES or direction < compass.STRAIGHTS:
            return False
        first, second = direction & compass.FLANK, (direction + 1) & compass.FLANK
        beside = self.graph.steps_out[cell] >> first & self.graph.steps_out[cell] >> second
        onward = self.graph.steps_out[cell + self.lattice.offsets[first]] >> second
        onward &= self.graph.steps_out[cell + self.lattice.offsets[second]] >> first
        return beside & onward & 1 == 1

    def _is_solid(self, cell: int, corner: int) -> bool:
        first, second = self.across[corner - 1 if corner else self.sides - 1], self.across[corner]
        if not self.graph.unwalled[cell] >> first & self.graph.unwalled[cell] >> second & 1:
            return True
        beyond_first = self.graph.unwalled[cell + self.lattice.offsets[first]]
        if self.sides == HEXAGON_SIDES:
            return beyond_first >> self.across[(corner + 1) % self.sides] & 1 == 0
        beyond_second = self.graph.unwalled[cell + self.lattice.offsets[second]]
        return beyond_first >> second & beyond_second >> first & 1 == 0

    def is_narrow(self, cell: int, direction: int) -> bool:
        """Tell whether a legal step passes between two solid corners."""
        if (
            self.graph.unwalled[cell] != self.all_moves
            and self.graph.unwalled[cell] >> direction & 1
        ):
            for side in range(self.sides):
                if self.across[side] == direction:
                    following = (side + 1) % self.sides
                    return self._is_solid(cell, side) and self._is_solid(cell, following)
        return False

    def way_out(self, cell: int, direction: int) -> int:
        """Follow narrow steps until they open out or fork. Return the last, cell and direction."""
        for _ in range(LONGEST_PASSAGE):
            ahead, onward, choices = cell + self.lattice.offsets[direction], 0, 0
            for side in range(self.sides):
                way = self.across[side]
                if way != direction ^ compass.REVERSE and self.graph.unwalled[ahead] >> way & 1:
                    onward, choices = way, choices + 1
            if choices != 1 or not self.is_narrow(ahead, onward):
                break
            cell, direction = ahead, onward
        return cell << compass.BITS | direction
