"""A floor whose nodes are the map's own cells, for bodies that fit in them.

A cell's *side* is solid when a wall or a fence lies across it, and a *corner* when any side that
meets there is. A body no wider than a cell can touch only the sides and corners of the cell that it
is in and, among diamonds, the sides that go on in line from those. A wide unit's graph already
leaves room for its square, so the same holds for what remains of its radius. A side that is only
forbidden stops a body's centre, and lets its rim hang over.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of
from navmesh_grid.kernels.core.numbers import INF, ROUNDING, SLIGHT, TINY
from navmesh_grid.kernels.floors.floor import Floor
from navmesh_grid.kernels.floors.half_planes import HalfPlanes
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass
from navmesh_grid.kernels.lines.ray import Ray

LONGEST_PASSAGE = 512  # In cells. A longer one counts as several.
SQUARE_SIDES = 4
HEXAGON_SIDES = 6
CELL_FIT_ROUNDS = 4
GRAZE = 1e-4  # The share of a body's width by which it may overlap a corner without touching.
LEDGE_GAP = 1e-3  # In `room`: how near a body's centre comes to a side that it may not cross.
UNHINDERED = 4.0  # In strides: more than any move, so that a face that is clear always wins.


class CellFloor(Floor):
    """Side ``k`` runs from corner ``k`` to the next. A box counts as having the cell's shape.

    Attributes:
        limit: The `Shape.limit` of the shape that is being tested.
    """

    corner_x: memoryview[float]
    corner_y: memoryview[float]
    normal_x: memoryview[float]
    normal_y: memoryview[float]
    limits: memoryview[float]
    across: memoryview[int]

    def __init__(self, graph: Graph, geometry: Any) -> None:
        Floor.__init__(self, graph, geometry, Ray(graph.lattice), graph.costs)
        self.sides, self.across, self.limit = self.ray.sides, self.ray.neighbours, INF
        self.cuts_corners = self.sides == SQUARE_SIDES and self.graph.rule.flanks < 2
        corners, (_, normals, limits) = np.array(geometry.outline), geometry.sides
        self.corner_x, self.corner_y = (buffer_of(axis, np.float64) for axis in corners.T)
        self.normal_x, self.normal_y = (buffer_of(axis, np.float64) for axis in normals.T)
        self.limits = buffer_of(limits, np.float64)
        self.is_skewed = self.sides == SQUARE_SIDES and abs(normals[0] @ normals[1]) > ROUNDING

    def locate(self, x: float, y: float) -> int:
        return self.ray.cell_at(x, y)

    def cell_of(self, node: int, x: float, y: float) -> int:
        return node

    def travel(self, node: int, x: float, y: float, dx: float, dy: float) -> bool:
        if node >= 0 and self.ray.is_well_inside(node, x + dx, y + dy):
            self.reached = node
            return True
        return self.trace(node, x, y, dx, dy, True)

    def sees(self, node: int, x: float, y: float, to_x: float, to_y: float) -> bool:
        return self.is_open(node) and self.trace(node, x, y, to_x - x, to_y - y, False)

    def trace(self, node: int, x: float, y: float, dx: float, dy: float, walks: bool) -> bool:
        """Like `travel`. Unless it `walks`, forbidden steps do not count."""
        if node < 0:
            self.reached = self.locate(x + dx, y + dy)
            return False
        self.ray.aim_at_world(node, x, y, dx, dy)
        legal = True
        while True:
            direction = self.ray.step()
            if direction < 0:
                self.reached = node
                return legal
            if not self.graph.is_real(self.ray.cell):
                self.reached = -1
                return False
            legal = legal and self._may_cross(node, direction, walks)
            node = self.ray.cell

    def measure(
        self, node: int, x: float, y: float, to_x: float, to_y: float, shape: Shape
    ) -> float:
        self.grazed, self.reached, self.costliest, self.limit = False, node, 0.0, shape.limit
        if not self.is_open(node):
            return INF
        dx, dy = to_x - x, to_y - y
        length = length_of(dx, dy)
        width = 0.0 if self.cuts_corners else shape.clearance * length
        if shape.boxy and width > 0:
            width = 0.0
            for corner in range(self.sides):
                width = max(width, self.corner_x[corner] * dy - self.corner_y[corner] * dx)
            width *= shape.clearance / self.room
        self.ray.aim_at_world(node, x, y, dx, dy)
        total = 0.0
        while True:
            if width > 0 and not self.grazed and not self._is_plain(self._mask(node)):
                self._look_for_grazes(node, x, y, dx, dy, width * (1 - GRAZE))
                if self.grazed and not self.may_graze:
                    return INF
            before = self.ray.travelled
            direction = self.ray.step()
            total += (self.ray.travelled - before) * self.graph.charges[node]
            self.costliest = max(self.costliest, self.graph.costs[node])
            if direction < 0:
                self.reached = node
                return total * length
            if (
                not self._may_cross(node, direction, True)
                or self.ground[self.ray.cell] >= self.limit
            ):
                return INF
            node = self.ray.cell

    def _look_for_grazes(
        self, cell: int, x: float, y: float, dx: float, dy: float, width: float
    ) -> None:
        x, y = Floor.node_x(self, cell) - x, Floor.node_y(self, cell) - y
        for corner in range(self.sides):
            to_x, to_y = x + self.corner_x[corner], y + self.corner_y[corner]
            along = to_x * dx + to_y * dy
            beside = (abs(to_x * dy - to_y * dx) < width) & (along > 0)
            if beside & (along < dx * dx + dy * dy) and self._is_solid(cell, corner):
                self.grazed = True

    def add_walls(
        self, planes: HalfPlanes, node: int, x: float, y: float, dx: float, dy: float, shape: Shape
    ) -> None:
        first = planes.count
        self._add_sides(planes, node, x, y, dx, dy, shape)
        overlaps = False
        for index in range(first, planes.count):
            overlaps = overlaps or planes.bounds[index] > SLIGHT * self.room
            planes.bounds[index] = min(planes.bounds[index], 0.0)
        if (
            overlaps
            and shape.limit > self.graph.costliest
            and not (shape.boxy or self.cuts_corners)
        ):
            self._add_corners(planes, node, x, y, shape.clearance)

    def _add_corners(
        self, planes: HalfPlanes, cell: int, x: float, y: float, clearance: float
    ) -> None:
        """Keep a disc that overlaps a door from sliding along that, and into the wall beside it."""
        for corner in range(self.sides):
            if self._is_solid(cell, corner):
                to_x = self.node_x(cell) + self.corner_x[corner] - x
                to_y = self.node_y(cell) + self.corner_y[corner] - y
                distance = length_of(to_x, to_y) + TINY
                planes.add(-to_x / distance, -to_y / distance, min(clearance - distance, 0.0))

    def fit(self, x: float, y: float, shape: Shape) -> bool:
        planes, cell = self.planes, self.locate(x, y)
        self.fit_x, self.fit_y = x, y
        if not self.is_open(cell):
            return False
        for _ in range(CELL_FIT_ROUNDS):
            planes.count = 0
            self._add_sides(planes, cell, self.fit_x, self.fit_y, 0.0, 0.0, shape)
            for index in range(planes.count):
                planes.bounds[index] -= ROUNDING * self.room
            if planes.all_allow(0.0, 0.0):
                break
            if not planes.solve(0.0, 0.0, 2 * self.stride):
                self.fit_x, self.fit_y = self.node_x(cell), self.node_y(cell)
                break
            self.travel(cell, self.fit_x, self.fit_y, planes.x, planes.y)
            self.fit_x, self.fit_y = self.fit_x + planes.x, self.fit_y + planes.y
            cell = self.reached if self.is_open(self.reached) else cell
        return True

    def _add_sides(
        self, planes: HalfPlanes, cell: int, x: float, y: float, dx: float, dy: float, shape: Shape
    ) -> None:
        """Add the half-planes within which a shape overlaps no side or corner of its cell."""
        self.limit, clearance, boxy = shape.limit, shape.clearance, shape.boxy
        moves = self._mask(cell)
        if self._is_plain(moves):
            return
        x, y = x - self.node_x(cell), y - self.node_y(cell)
        allowed = self.graph.steps_out[cell] & (moves if shape.drops else self.graph.steps_in[cell])
        for side in range(self.sides):
            if (moves & ~allowed) >> self.across[side] & 1:
                gap = self.limits[side] - self.normal_x[side] * x - self.normal_y[side] * y
                gap = max(gap - LEDGE_GAP * self.room, 0.0)
                planes.add(-self.normal_x[side], -self.normal_y[side], -gap)
            if self.is_skewed and not boxy and self._faces_next_wall(cell, side, x, y):
                gap = self.limits[side] - self.normal_x[side] * x - self.normal_y[side] * y
                planes.add(-self.normal_x[side], -self.normal_y[side], clearance - gap)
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
                distance = length_of(to_x, to_y) + TINY
                toward_x, toward_y, gap = to_x / distance, to_y / distance, distance - clearance
                # For a body right on the corner, that direction is only rounding noise.
                if distance < GRAZE * self.room:
                    toward_x, toward_y = self.corner_x[corner], self.corner_y[corner]
                    distance = length_of(toward_x, toward_y)
                    toward_x, toward_y = toward_x / distance, toward_y / distance
            planes.add(-toward_x, -toward_y, -gap)

    def _faces_next_wall(self, cell: int, side: int, x: float, y: float) -> bool:
        """Tell whether (x, y) is beside a solid side that goes on in line from one of its cell's.

        That can be so at the blunt corners of a diamond.
        """
        end = self._end_nearest(side, x, y)
        if end < 0:
            return False
        beside = self.across[(side + (self.sides - 1 if end == side else 1)) % self.sides]
        if not self._mask(cell) >> beside & 1:
            return False
        return self._mask(cell + self.lattice.offsets[beside]) >> self.across[side] & 1 == 0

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

    def _may_cross(self, cell: int, direction: int, walks: bool) -> bool:
        if self.graph.unwalled[cell] >> direction & 1:
            return self._steps(cell, walks) >> direction & 1 == 1
        # With no diagonal moves, a line may still pass through a corner that is clear all round.
        if self.sides != SQUARE_SIDES or direction < compass.STRAIGHTS:
            return False
        first, second = direction & compass.FLANK, (direction + 1) & compass.FLANK
        beside = self._steps(cell, walks) >> first & self._steps(cell, walks) >> second
        onward = self._steps(cell + self.lattice.offsets[first], walks) >> second
        onward &= self._steps(cell + self.lattice.offsets[second], walks) >> first
        return beside & onward & 1 == 1

    def _steps(self, cell: int, walks: bool) -> int:
        return self.graph.steps_out[cell] if walks else self.graph.unwalled[cell]

    def _is_plain(self, moves: int) -> bool:
        """Tell whether a cell's mask proves that nothing bars a body around it."""
        directions = self.graph.rule.directions
        if moves != directions or directions == compass.FOUR_WAY:
            return False
        return not (self.graph.fenced or self.graph.directed)

    def _mask(self, cell: int) -> int:
        """Return the directions in which neither a wall nor ground past the limit lies."""
        moves = self.graph.unwalled[cell]
        if self.limit <= self.graph.costliest:
            for direction in range(compass.DIRECTIONS):
                if self.ground[cell + self.lattice.offsets[direction]] >= self.limit:
                    moves &= ~(1 << direction)
        return moves

    def _is_solid(self, cell: int, corner: int) -> bool:
        first, second = self.across[corner - 1 if corner else self.sides - 1], self.across[corner]
        moves = self._mask(cell)
        if not moves >> first & moves >> second & 1:
            return True
        beyond_first = self._mask(cell + self.lattice.offsets[first])
        if self.sides == HEXAGON_SIDES:
            return beyond_first >> self.across[(corner + 1) % self.sides] & 1 == 0
        beyond_second = self._mask(cell + self.lattice.offsets[second])
        return beyond_first >> second & beyond_second >> first & 1 == 0

    def is_narrow(self, cell: int, direction: int) -> bool:
        """Tell whether a legal step passes between two solid corners."""
        moves = self._mask(cell)
        if not self._is_plain(moves) and moves >> direction & 1:
            for side in range(self.sides):
                if self.across[side] == direction:
                    following = (side + 1) % self.sides
                    return self._is_solid(cell, side) and self._is_solid(cell, following)
        return False

    def way_out(self, cell: int, direction: int) -> int:
        """Follow narrow steps until they open out or fork. Return the last step, packed."""
        for _ in range(LONGEST_PASSAGE):
            ahead, onward, choices = cell + self.lattice.offsets[direction], 0, 0
            for side in range(self.sides):
                way = self.across[side]
                if way != direction ^ compass.REVERSE and self._mask(ahead) >> way & 1:
                    onward, choices = way, choices + 1
            if choices != 1 or not self.is_narrow(ahead, onward):
                break
            cell, direction = ahead, onward
        return cell << compass.BITS | direction
