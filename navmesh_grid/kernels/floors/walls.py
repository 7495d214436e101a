"""The true outlines of a map's walls, as line segments that are gathered near a body.

They are the sides of whole wall cells, and the pieces of drawn shapes and fences that lie in each
other cell. A *gap* is how far a shape is from a segment, and is negative if they overlap. For a box
it is taken along the axis that best separates them (the separating axis theorem).
"""

from __future__ import annotations

from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of, grown, zeros
from navmesh_grid.kernels.core.numbers import INF, ROUNDING, TINY
from navmesh_grid.kernels.floors.half_planes import HalfPlanes
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.floors.vectors import crosses_ray, length_of
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.inlined import compass, polygons
from navmesh_grid.kernels.lines.ray import Ray
from navmesh_grid.kernels.lines.segments import Segments

CELL_REACH = 0.75  # On the lattice, no cell reaches farther than this from its centre.
PADDING = 5  # Lines of cells that a lattice has beyond its map, at the most.
MOST_PLANES = 12  # For one body. Any further walls lie behind the nearest ones.
WALL_FIT_ROUNDS = 6
FIT_OVERLAP = 1e-3  # Of its clearance: the overlap with which a shape still fits.
# How near a body's centre comes to a forbidden side, as a share of the way from the cell's centre.
LEDGE_SHARE = 1e-3


class Walls:
    """Call `gather`, and then ask about the segments that it found.

    Args:
        lattice: The lattice of the map's cells.
        geometry: The geometry of those cells, read by its attributes.
        ground: By cell, what it costs beside its pieces; infinite if it is all wall.
        segments: The segments of the pieces that stop this unit.

    Attributes:
        fenced: By cell, the directions in which the game has put a fence.
        forbidden: By cell, those in which a body's centre may not leave it. Unless `has_ledges`,
            there are none.
        near_ledge: Whether any cell that was looked at has a forbidden direction.
        count: How many segments were gathered.
        cheapest: With `costliest`, the range of the costs of the open cells looked at.
        normal_x: With `normal_y`, the way out from the segment whose gap was last taken.
    """

    fenced: memoryview[int]
    forbidden: memoryview[int]
    across: memoryview[int]
    corner_x: memoryview[float]
    corner_y: memoryview[float]
    found: memoryview[float]
    gaps: memoryview[float]

    def __init__(
        self, lattice: Lattice, geometry: Any, ground: memoryview[float], segments: Segments
    ) -> None:
        self.lattice, self.ground, self.ray = lattice, ground, Ray(lattice)
        self.segments = segments
        self.fenced, self.forbidden = zeros(lattice.size, np.uint8), zeros(lattice.size, np.uint8)
        self.has_ledges = self.near_ledge = False
        self.sides, self.across = self.ray.sides, self.ray.neighbours
        corners = np.array([*geometry.outline, geometry.outline[0]])
        self.corner_x, self.corner_y = (buffer_of(axis, np.float64) for axis in corners.T)
        self.rounding: float = ROUNDING * geometry.stride
        self.found, self.gaps = zeros(4 * MOST_PLANES, np.float64), zeros(MOST_PLANES, np.float64)
        self.planes, self.count = HalfPlanes(), 0

    def gather(
        self, x: float, y: float, to_x: float, to_y: float, reach: float, limit: float
    ) -> None:
        """Find the segments within `reach` of the box between two points, and maybe a few more.

        Cells that cost `limit` or more count as walls.
        """
        lattice = self.lattice
        self.frame(x, y, to_x, to_y, reach)
        for v in range(self.first_v, self.last_v + 1):
            for u in range(self.first_u, self.last_u + 1):
                cell = lattice.at(u, v)
                if cell >= 0 and self.ground[cell] < INF:
                    self._gather_cell(cell, lattice.world_x(u, v), lattice.world_y(u, v), limit)

    def hinders(
        self,
        x: float,
        y: float,
        to_x: float,
        to_y: float,
        shape: Shape,
        is_solid: Any,
        passed: set[int],
    ) -> bool:
        """Tell whether a shape that is leaving a closed cell would touch a wall on a line.

        Only the closed cells for which `is_solid` holds count, but the pieces in all of them do,
        except those of the `passed` polygons.
        """
        lattice = self.lattice
        self.frame(x, y, to_x, to_y, shape.clearance)
        for v in range(self.first_v, self.last_v + 1):
            for u in range(self.first_u, self.last_u + 1):
                cell = lattice.at(u, v)
                if cell < 0:
                    continue
                self._gather_pieces(cell, passed)
                if self.ground[cell] == INF and is_solid(cell):
                    for side in range(self.sides):
                        self.keep_side(side, lattice.world_x(u, v), lattice.world_y(u, v))
        return self.crosses(x, y, to_x, to_y) or self.grazes(x, y, to_x, to_y, shape)

    def frame(self, x: float, y: float, to_x: float, to_y: float, reach: float) -> None:
        """Begin to gather: set the box, and the range of the cells that reach into it."""
        lattice = self.lattice
        self.left, self.right = min(x, to_x) - reach, max(x, to_x) + reach
        self.bottom, self.top = min(y, to_y) - reach, max(y, to_y) + reach
        self.count, self.cheapest, self.costliest, self.near_ledge = 0, INF, 0.0, False
        low_u = low_v = INF
        high_u = high_v = -INF
        for corner in range(4):
            x, y = self.left if corner & 1 else self.right, self.top if corner & 2 else self.bottom
            low_u, high_u = min(low_u, lattice.u_at(x, y)), max(high_u, lattice.u_at(x, y))
            low_v, high_v = min(low_v, lattice.v_at(x, y)), max(high_v, lattice.v_at(x, y))
        span = 2.0 * (lattice.width + lattice.height + PADDING)  # No cell's u or v is larger.
        self.first_u = lattice.clamp(max(low_u + 1 - CELL_REACH, -span))
        self.first_v = lattice.clamp(max(low_v + 1 - CELL_REACH, -span))
        self.last_u = lattice.clamp(min(high_u + CELL_REACH, span))
        self.last_v = lattice.clamp(min(high_v + CELL_REACH, span))

    def _gather_cell(self, cell: int, x: float, y: float, limit: float) -> None:
        cost = self.ground[cell]
        self.cheapest, self.costliest = min(self.cheapest, cost), max(self.costliest, cost)
        self.near_ledge |= self.forbidden[cell] != 0
        for side in range(self.sides):
            beyond = self.ground[cell + self.lattice.offsets[self.across[side]]]
            if (
                beyond == INF
                or cost < limit <= beyond
                or self.fenced[cell] >> self.across[side] & 1
            ):
                self.keep_side(side, x, y)
        self._gather_pieces(cell, None)

    def keep_side(self, side: int, x: float, y: float) -> None:
        ax, ay = x + self.corner_x[side], y + self.corner_y[side]
        self._keep(ax, ay, x + self.corner_x[side + 1], y + self.corner_y[side + 1])

    def _gather_pieces(self, cell: int, passed: set[int] | None) -> None:
        segments = self.segments
        segment = segments.firsts[cell]
        while segment:
            if passed is None or segments.polygons[segment] not in passed:
                self.keep_segment(segment)
            segment = segments.following[segment]

    def keep_segment(self, segment: int) -> None:
        at = 4 * segment
        ax, ay = self.segments.ends[at], self.segments.ends[at + 1]
        self._keep(ax, ay, self.segments.ends[at + 2], self.segments.ends[at + 3])

    def _keep(self, ax: float, ay: float, bx: float, by: float) -> None:
        if max(ax, bx) < self.left or min(ax, bx) > self.right:
            return
        if max(ay, by) < self.bottom or min(ay, by) > self.top:
            return
        at = 4 * self.count
        if at == len(self.found):
            self._grow()
        self.found[at], self.found[at + 1] = ax, ay
        self.found[at + 2], self.found[at + 3] = bx, by
        self.count += 1

    def _grow(self) -> None:
        self.gaps = zeros(2 * self.count, np.float64)
        self.found = grown(self.found, 8 * self.count)

    def is_inside(self, x: float, y: float) -> bool:
        """Tell whether a point is in a wall or off the map. This needs no `gather`."""
        cell = self.ray.cell_at(x, y)
        if cell < 0 or self.ground[cell] == INF:
            return True
        return self._next_around(self.segments.firsts[cell], x, y) != 0

    def polygons_at(self, x: float, y: float) -> set[int]:
        """Return the numbers of the polygons whose pieces hold a point on the map."""
        found, segment = set(), self.segments.firsts[self.ray.cell_at(x, y)]
        while self._next_around(segment, x, y):
            last = self._next_around(segment, x, y)
            found.add(self.segments.polygons[last])
            segment = self.segments.following[last]
        return found

    def _next_around(self, segment: int, x: float, y: float) -> int:
        """Return the last segment of the first piece, from a segment on, that holds a point."""
        segments, inside = self.segments, False
        while segment:
            polygon, following = segments.polygons[segment], segments.following[segment]
            ax, ay = segments.ends[4 * segment], segments.ends[4 * segment + 1]
            bx, by = segments.ends[4 * segment + 2], segments.ends[4 * segment + 3]
            if polygon != polygons.FENCE:
                inside ^= crosses_ray(x, y, ax, ay, bx, by)
            if inside and not (following and segments.polygons[following] == polygon):
                return segment
            segment = following
        return 0

    def is_forbidden(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Tell whether a line leaves any cell in a forbidden direction. This needs no `gather`."""
        cell = self.ray.cell_at(x, y) if self.has_ledges else -1
        if cell >= 0:
            self.ray.aim_at_world(cell, x, y, to_x - x, to_y - y)
        while cell >= 0 and self.lattice.is_on_map(cell):
            direction = self.ray.step()
            if direction >= 0 and self.forbidden[cell] >> direction & 1:
                return True
            cell = self.ray.cell if direction >= 0 else -1
        return False

    def add_ledges(self, planes: HalfPlanes, x: float, y: float, drops: bool) -> None:
        """Keep a centre within the sides of its cell that it may not cross; see `Shape.drops`."""
        lattice, cell = self.lattice, self.ray.cell_at(x, y)
        x -= lattice.world_x(lattice.u(cell), lattice.v(cell))
        y -= lattice.world_y(lattice.u(cell), lattice.v(cell))
        for side in range(self.sides if cell >= 0 else 0):
            direction = self.across[side]
            back = self.forbidden[cell + lattice.offsets[direction]] >> (
                direction ^ compass.REVERSE
            )
            if self.forbidden[cell] >> direction & 1 or (back & 1 and not drops):
                ax, ay = self.corner_x[side], self.corner_y[side]
                out_x, out_y = self.corner_y[side + 1] - ay, ax - self.corner_x[side + 1]
                length = length_of(out_x, out_y) + TINY
                length = length if out_x * ax + out_y * ay > 0 else -length
                out_x, out_y = out_x / length, out_y / length
                gap = out_x * (ax * (1 - LEDGE_SHARE) - x) + out_y * (ay * (1 - LEDGE_SHARE) - y)
                planes.add(-out_x, -out_y, -max(gap, 0.0))

    def crosses(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Tell whether the line between two points meets any segment."""
        index = 0
        while index < self.count and not self.meets(index, x, y, to_x, to_y):
            index += 1
        return index < self.count

    def grazes(self, x: float, y: float, to_x: float, to_y: float, shape: Shape) -> bool:
        """Tell whether a shape overlaps any segment on its way between two points."""
        for index in range(self.count):
            if self._swept_gap(index, x, y, to_x, to_y, shape) < -self.rounding:
                return True
        return False

    def add_planes(
        self, planes: HalfPlanes, x: float, y: float, shape: Shape, reach: float, pushes: bool
    ) -> None:
        """Limit a move of up to `reach`. If `pushes`, it must also end every overlap.

        Nearest first, each segment adds a half-plane unless it lies behind one that is there.
        """
        for index in range(self.count):
            self.gaps[index] = self.gap(index, x, y, shape)
        for _ in range(MOST_PLANES):
            nearest, least = -1, reach
            for index in range(self.count):
                if self.gaps[index] < least:
                    nearest, least = index, self.gaps[index]
            if nearest < 0:
                return
            self.gap(nearest, x, y, shape)
            planes.add(self.normal_x, self.normal_y, -least if pushes else -max(least, 0.0))
            line = self._farthest_along_normal(nearest) + self.rounding
            for index in range(self.count):
                if self._farthest_along_normal(index) <= line:
                    self.gaps[index] = INF

    def fit(self, x: float, y: float, shape: Shape, margin: float, reach: float) -> bool:
        """Find the nearest place, within `reach`, that leaves a margin round a shape.

        It is left in `fit_x` and `fit_y`, on the same side of each wall as the point.
        """
        self.fit_x, self.fit_y = x, y
        return self.refit(x, y, shape, margin, reach)

    def refit(self, x: float, y: float, shape: Shape, margin: float, reach: float) -> bool:
        """Like `fit`, but on the side of each wall where `fit_x` and `fit_y` already are."""
        planes = self.planes
        for _ in range(WALL_FIT_ROUNDS):
            planes.count = 0
            self.add_planes(planes, self.fit_x, self.fit_y, shape, margin + reach, True)
            for index in range(planes.count):
                planes.bounds[index] += margin - self.rounding / 2
            if not planes.solve(x - self.fit_x, y - self.fit_y, 2 * reach + self.rounding):
                return False
            self.fit_x, self.fit_y = self.fit_x + planes.x, self.fit_y + planes.y
            if abs(planes.x) + abs(planes.y) < self.rounding:
                break
        else:
            # In a gap that is too narrow, it may swing out and back without settling.
            for index in range(self.count):
                if self.gap(index, self.fit_x, self.fit_y, shape) < -FIT_OVERLAP * shape.clearance:
                    return False
        return max(abs(self.fit_x - x), abs(self.fit_y - y)) <= reach

    def _farthest_along_normal(self, index: int) -> float:
        at = 4 * index
        first = self.found[at] * self.normal_x + self.found[at + 1] * self.normal_y
        return max(first, self.found[at + 2] * self.normal_x + self.found[at + 3] * self.normal_y)

    def gap(self, index: int, x: float, y: float, shape: Shape) -> float:
        ax, ay = self.found[4 * index] - x, self.found[4 * index + 1] - y
        bx, by = self.found[4 * index + 2] - x, self.found[4 * index + 3] - y
        dx, dy = bx - ax, by - ay
        length = length_of(dx, dy) + TINY
        if shape.boxy:
            self.best = -INF
            self._try_axis(1.0, 0.0, ax, ay, bx, by, 0.0, shape)
            self._try_axis(0.0, 1.0, ax, ay, bx, by, 0.0, shape)
            self._try_axis(dy / length, -dx / length, ax, ay, bx, by, 0.0, shape)
            return self.best
        share = min(max(-(ax * dx + ay * dy) / length / length, 0.0), 1.0)
        ax, ay = ax + share * dx, ay + share * dy
        distance = length_of(ax, ay)
        if distance > self.rounding:
            self.normal_x, self.normal_y = -ax / distance, -ay / distance
        else:
            self.normal_x, self.normal_y = dy / length, -dx / length
        return distance - shape.clearance

    def _try_axis(
        self,
        axis_x: float,
        axis_y: float,
        ax: float,
        ay: float,
        bx: float,
        by: float,
        swept: float,
        shape: Shape,
    ) -> None:
        """Raise `best` to the gap along an axis, for a box that moves `swept` along that axis."""
        half = abs(axis_x) * shape.half_x + abs(axis_y) * shape.half_y
        first, last = ax * axis_x + ay * axis_y, bx * axis_x + by * axis_y
        ahead = min(first, last) - half - max(swept, 0.0)
        behind = min(swept, 0.0) - half - max(first, last)
        if max(ahead, behind) > self.best and half > 0:
            sign = -1.0 if ahead > behind else 1.0
            self.best = max(ahead, behind)
            self.normal_x, self.normal_y = sign * axis_x, sign * axis_y

    def _swept_gap(
        self, index: int, x: float, y: float, to_x: float, to_y: float, shape: Shape
    ) -> float:
        ax, ay = self.found[4 * index] - x, self.found[4 * index + 1] - y
        bx, by = self.found[4 * index + 2] - x, self.found[4 * index + 3] - y
        dx, dy = to_x - x, to_y - y
        length = length_of(dx, dy) + TINY
        if shape.boxy:
            side = length_of(bx - ax, by - ay) + TINY
            out_x, out_y = (by - ay) / side, (ax - bx) / side
            self.best = -INF
            self._try_axis(1.0, 0.0, ax, ay, bx, by, dx, shape)
            self._try_axis(0.0, 1.0, ax, ay, bx, by, dy, shape)
            self._try_axis(out_x, out_y, ax, ay, bx, by, dx * out_x + dy * out_y, shape)
            self._try_axis(dy / length, -dx / length, ax, ay, bx, by, 0.0, shape)
            return self.best
        if self.meets(index, x, y, to_x, to_y):
            return -INF
        ends = min(self.gap(index, x, y, shape), self.gap(index, to_x, to_y, shape))
        dx, dy = dx / length, dy / length
        if 0 < ax * dx + ay * dy < length:
            ends = min(ends, abs(ax * dy - ay * dx) - shape.clearance)
        if 0 < bx * dx + by * dy < length:
            ends = min(ends, abs(bx * dy - by * dx) - shape.clearance)
        return ends

    def meets(self, index: int, x: float, y: float, to_x: float, to_y: float) -> bool:
        """A line that only starts or ends on a segment does not meet it."""
        ax, ay = self.found[4 * index] - x, self.found[4 * index + 1] - y
        bx, by = self.found[4 * index + 2] - x, self.found[4 * index + 3] - y
        dx, dy = to_x - x, to_y - y
        if (ax * dy - ay * dx > 0) == (bx * dy - by * dx > 0):
            return False
        before = ax * (by - ay) - ay * (bx - ax)
        after = (ax - dx) * (by - ay) - (ay - dy) * (bx - ax)
        return before * after < 0
