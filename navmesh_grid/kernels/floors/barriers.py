"""The walls, fences and obstacles that a unit may plan through, as one body meets them.

To the planner such a *barrier* is only costly ground. A body that must ask the game first collides
with it here, as with a wall, unless the body has a *permit* for it. Each barrier has a number: an
obstacle has its own, all walls of one terrain share one, and so do all fences.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.floors.floor import Floor
from navmesh_grid.kernels.floors.half_planes import HalfPlanes
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.floors.walls import Walls
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.inlined import codes, compass, polygons
from navmesh_grid.kernels.lines.segments import Segments

# These two are in strides.
AT_BARRIER = 0.05  # A body this near a barrier is in front of it.
STILL_AT_BARRIER = 0.25  # The same, for a body that already waits there, or can get no nearer.

LEAST_SLIDE = 0.2  # A body that can make less than this share of a move is stopped.
PERMIT_RANGE = 2.0  # In strides: how far from a barrier a body keeps a permit that it has not used.
BOX_REACH = 2**0.5  # In its clearance: how far a box's corner is from its middle, at the most.


class Barriers:
    """The barriers of one map, for one unit. The owner keeps the arrays up to date.

    Args:
        geometry: The geometry of the map's cells, read by its attributes.
        segments: The outlines of the barriers that cover only a part of a cell.

    Attributes:
        numbers: By cell, the number of the wall or obstacle on it.
        is_partial: By cell, whether that barrier is its `segments`, and not the whole cell.
        fences: By cell, the directions in which a fence lies.
        walls: Has the segments that `gather` last found.
        found_numbers: With `found_cells`, the barrier and cell of each such segment. For a fence,
            the cell is the one beyond the fence, or -1 if it must be worked out.
    """

    numbers: memoryview[int]
    is_partial: memoryview[int]
    fences: memoryview[int]

    def __init__(self, lattice: Lattice, geometry: Any, segments: Segments) -> None:
        self.lattice, self.segments = lattice, segments
        self.stride: float = geometry.stride
        self.numbers = zeros(lattice.size, np.int32)
        self.is_partial, self.fences = zeros(lattice.size, np.uint8), zeros(lattice.size, np.uint8)
        self.walls = Walls(lattice, geometry, zeros(lattice.size, np.float64), segments)
        self.found_numbers: list[int] = []
        self.found_cells: list[int] = []

    def number_at(self, x: float, y: float) -> int:
        """Return the number of the barrier that a point is in."""
        cell = self.lattice.cell_at(x, y)
        if cell < 0 or (self.is_partial[cell] and not self.walls.is_inside(x, y)):
            return codes.NO_BARRIER
        return self.numbers[cell]

    def gather(
        self,
        x: float,
        y: float,
        to_x: float,
        to_y: float,
        reach: float,
        permits: set[int],
        permitted: bool,
    ) -> bool:
        """As `Walls.gather`, for the barriers that are `permitted` or not. Tell if it found any."""
        walls, lattice = self.walls, self.lattice
        self.found_numbers.clear()
        self.found_cells.clear()
        walls.frame(x, y, to_x, to_y, reach)
        for v in range(walls.first_v, walls.last_v + 1):
            for u in range(walls.first_u, walls.last_u + 1):
                cell = lattice.at(u, v)
                if cell < 0:
                    continue
                number, middle_x, middle_y = (
                    self.numbers[cell],
                    lattice.world_x(u, v),
                    lattice.world_y(u, v),
                )
                if number and (number in permits) == permitted:
                    self._gather_outline(cell, middle_x, middle_y)
                has_fence = self.fences[cell] != 0 or self.segments.firsts[cell] != 0
                if has_fence and (codes.ANY_FENCE in permits) == permitted:
                    self._gather_fences(cell, middle_x, middle_y, x, y)
        return walls.count > 0

    def _gather_outline(self, cell: int, middle_x: float, middle_y: float) -> None:
        walls, number = self.walls, self.numbers[cell]
        if self.is_partial[cell]:
            self._gather_segments(cell, False)
        else:
            for side in range(walls.sides):
                beyond = cell + self.lattice.offsets[walls.across[side]]
                if self.numbers[beyond] != number or self.is_partial[beyond]:
                    walls.keep_side(side, middle_x, middle_y)
        self._label(number, cell)

    def _gather_fences(
        self, cell: int, middle_x: float, middle_y: float, x: float, y: float
    ) -> None:
        """Each fence is on two cells. It is taken from the cell that is nearer (x, y)."""
        walls = self.walls
        for side in range(walls.sides):
            beyond = cell + self.lattice.offsets[walls.across[side]]
            if self.fences[cell] >> walls.across[side] & 1:
                u, v = self.lattice.u(beyond), self.lattice.v(beyond)
                dx, dy = self.lattice.world_x(u, v) - x, self.lattice.world_y(u, v) - y
                if length_of(middle_x - x, middle_y - y) <= length_of(dx, dy):
                    walls.keep_side(side, middle_x, middle_y)
                    self._label(codes.ANY_FENCE, beyond)
        self._gather_segments(cell, True)
        self._label(codes.ANY_FENCE, -1)

    def _gather_segments(self, cell: int, are_fences: bool) -> None:
        segment = self.segments.firsts[cell]
        while segment:
            if (self.segments.polygons[segment] == polygons.FENCE) == are_fences:
                self.walls.keep_segment(segment)
            segment = self.segments.following[segment]

    def _label(self, number: int, cell: int) -> None:
        """Say what the segments that have just been kept belong to."""
        while len(self.found_numbers) < self.walls.count:
            self.found_numbers.append(number)
            self.found_cells.append(cell)


class BarrierSensor:
    """One body's view of the barriers.

    Attributes:
        permits: The numbers of the barriers that the body may enter.
        has_entered: The body has made use of its newest permit.
        number: With `cell`, the barrier that the body was last found to be in front of.
        x: With `y`, the place of the barrier that the body waits for, at the front or in a queue.
        clear_x: With `clear_y`, what `find_clear_place` last found.
    """

    def __init__(self, barriers: Barriers, shape: Shape) -> None:
        self.barriers, self.shape = barriers, shape
        self.walls = self.barriers.walls
        self.permits: set[int] = set()
        self.extent = shape.clearance * (BOX_REACH if shape.boxy else 1.0)
        self.planes, self.has_entered = HalfPlanes(), False
        self.number, self.cell = codes.NO_BARRIER, -1
        self.x = self.y = self.clear_x = self.clear_y = self.asked_x = self.asked_y = 0.0
        self.failed_x = self.failed_y = INF  # See `note_failure`.

    def permit(self, number: int, x: float, y: float) -> None:
        """Let the body, which is at a point, enter a barrier."""
        self.permits.add(number)
        self.has_entered, self.asked_x, self.asked_y = False, x, y

    def review_permits(self, x: float, y: float) -> None:
        """Permit any barrier that the body is in. Drop its permits once it has left them behind."""
        number, reach = self.barriers.number_at(x, y), PERMIT_RANGE * self.barriers.stride
        if number != codes.NO_BARRIER:
            self.permits.add(number)
            self.has_entered = True
        elif self.permits:
            self.barriers.gather(x, y, x, y, self.extent + reach, self.permits, True)
            gap = self._least_gap(x, y)
            self.has_entered |= gap < -self.shape.clearance / 2
            has_left = gap > reach and length_of(x - self.asked_x, y - self.asked_y) > reach
            # An engine that throws it out leaves it touching the barrier.
            if has_left or (self.has_entered and gap > -self.walls.rounding):
                self.permits.clear()

    def limit(self, planes: HalfPlanes, x: float, y: float, reach: float) -> None:
        """Limit a move of up to some length."""
        if self._gather(x, y, x, y, reach):
            self.walls.add_planes(planes, x, y, self.shape, reach * BOX_REACH, False)

    def hides(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Tell whether a barrier lies between two points."""
        is_near = self.barriers.gather(x, y, to_x, to_y, 0.0, self.permits, False)
        return is_near and self.walls.crosses(x, y, to_x, to_y)

    def find_clear_place(self, floor: Floor, shape: Shape, x: float, y: float) -> bool:
        """If the body at a point just outside a barrier overlaps it, find a clear place nearby.

        The body's `shape` must fit on the floor there. Return True only if it found a new place.
        """
        walls, reach = self.walls, 2 * self.extent
        if not self._gather(x, y, x, y, reach) or self._least_gap(x, y) >= -walls.rounding:
            return False
        if self.barriers.number_at(x, y) or not walls.fit(x, y, self.shape, walls.rounding, reach):
            return False
        self.clear_x, self.clear_y = walls.fit_x, walls.fit_y
        if not floor.fit(self.clear_x, self.clear_y, shape):
            return False
        moved = abs(floor.fit_x - self.clear_x) + abs(floor.fit_y - self.clear_y)
        self.clear_x, self.clear_y = floor.fit_x, floor.fit_y
        return moved < AT_BARRIER * self.barriers.stride

    def bars_way(
        self, floor: Floor, node: int, shape: Shape, x: float, y: float, to_x: float, to_y: float
    ) -> bool:
        """Tell whether the body is in front of a barrier that it must enter to get to a point.

        That is so if the line there leads in, or if it cannot slide past.
        """
        walls, is_waiting = self.walls, self.number != codes.NO_BARRIER
        has_failed = to_x == self.failed_x and to_y == self.failed_y
        near = self.barriers.stride * (STILL_AT_BARRIER if is_waiting or has_failed else AT_BARRIER)
        self.number, dx, dy = codes.NO_BARRIER, to_x - x, to_y - y
        if not self._gather(x, y, x, y, near) or (dx == 0 and dy == 0):
            return False
        crossed, faced, least, most = -1, -1, near, 0.0
        for index in range(walls.count):
            gap = walls.gap(index, x, y, self.shape)
            toward = -(walls.normal_x * dx + walls.normal_y * dy)
            if gap <= least and walls.meets(index, x, y, to_x, to_y):
                crossed, least = index, gap
            if gap <= near and toward > most:
                faced, most = index, toward
        if crossed < 0 and faced < 0:
            return False
        if crossed < 0 and not (has_failed or self._is_wedged(floor, node, shape, x, y, dx, dy)):
            return False
        index = crossed if crossed >= 0 else faced
        cell = self.barriers.found_cells[index]
        if cell < 0:  # A drawn fence may run anywhere in its cell.
            beyond = walls.gap(index, x, y, self.shape) + self.shape.clearance + near
            cell = self.barriers.lattice.cell_at(
                x - walls.normal_x * beyond, y - walls.normal_y * beyond
            )
        return cell >= 0 and self._note(self.barriers.found_numbers[index], cell)

    def note_failure(self, x: float, y: float) -> None:
        """Take note that the body gets no nearer a point, so it is not sliding past anything."""
        self.failed_x, self.failed_y = x, y

    def bars_point(self, x: float, y: float) -> bool:
        """Tell whether a barrier keeps the body off a point."""
        is_covered = self.barriers.number_at(x, y) != codes.NO_BARRIER
        return is_covered and self._bars_cell(self.barriers.lattice.cell_at(x, y))

    def is_still_barred(self) -> bool:
        """Tell whether the wall or obstacle that it last found is still in the body's way."""
        return self.number > codes.ANY_FENCE and self._bars_cell(self.cell)

    def _bars_cell(self, cell: int) -> bool:
        number = self.barriers.numbers[cell]
        return (
            number != codes.NO_BARRIER and number not in self.permits and self._note(number, cell)
        )

    def bars_step(self, cell: int, direction: int, is_diagonal: bool, cuts_corners: bool) -> bool:
        """Tell whether a barrier is in the way of a step from one of the map's cells."""
        lattice = self.barriers.lattice
        beyond = cell + lattice.offsets[direction]
        if not is_diagonal:
            return self._is_fenced(cell, direction) or self._bars_cell(beyond)
        for turn in range(2):
            first, second = (
                (direction + turn) & compass.FLANK,
                (direction + 1 - turn) & compass.FLANK,
            )
            flank = cell + lattice.offsets[first]
            if self._is_fenced(cell, first) or self._is_fenced(flank, second):
                return True
            if not cuts_corners and self._bars_cell(flank):
                return True
        return self._bars_cell(beyond)

    def _is_fenced(self, cell: int, direction: int) -> bool:
        if not self.barriers.fences[cell] >> direction & 1 or codes.ANY_FENCE in self.permits:
            return False
        return self._note(codes.ANY_FENCE, cell + self.barriers.lattice.offsets[direction])

    def queue_behind(
        self, x: float, y: float, other: BarrierSensor, at_x: float, at_y: float
    ) -> bool:
        """Wait for the same barrier as another body, if that one is nearer it."""
        ahead = length_of(other.x - at_x, other.y - at_y)
        if ahead >= length_of(other.x - x, other.y - y):
            return False
        self.number, self.x, self.y = codes.NO_BARRIER, other.x, other.y
        return True

    def _note(self, number: int, cell: int) -> bool:
        lattice = self.barriers.lattice
        u, v = lattice.u(cell), lattice.v(cell)
        self.number, self.cell = number, cell
        self.x, self.y = lattice.world_x(u, v), lattice.world_y(u, v)
        return True

    def _gather(self, x: float, y: float, to_x: float, to_y: float, gap: float) -> bool:
        return self.barriers.gather(x, y, to_x, to_y, self.extent + gap, self.permits, False)

    def _least_gap(self, x: float, y: float) -> float:
        least = INF
        for index in range(self.walls.count):
            least = min(least, self.walls.gap(index, x, y, self.shape))
        return least

    def _is_wedged(
        self, floor: Floor, node: int, shape: Shape, x: float, y: float, dx: float, dy: float
    ) -> bool:
        """Tell whether the real walls would let the body go some way, and the barriers do not."""
        planes, length = self.planes, length_of(dx, dy)
        step = min(length, floor.room)
        dx, dy, planes.count = dx * step / length, dy * step / length, 0
        floor.add_walls(planes, node, x, y, dx, dy, shape)
        planes.solve(dx, dy, step)
        if planes.x * dx + planes.y * dy < LEAST_SLIDE * step * step:
            return False
        self.walls.add_planes(planes, x, y, self.shape, step, False)
        planes.solve(dx, dy, step)
        return planes.x * dx + planes.y * dy < LEAST_SLIDE * step * step
