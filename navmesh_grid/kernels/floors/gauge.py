"""Measures how large a disc, or a box of fixed proportions, can be among some walls.

For a disc that is the distance to the nearest wall. For a box it is half the longer side at which
the box would first touch one, found by the separating axis theorem.
"""

from __future__ import annotations

import math

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import INF, ROUNDING, TINY
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.floors.walls import Walls

SEGMENT_FLOATS = 5  # Its start, the way from there to its end, and 1 over the square of that.
FIRST_GAUGE_CAPACITY = 64
MOST_FACES = 6  # Round one point.
FACE_FLOATS = 5  # The room that it leaves, its normal, and how fast the room grows along each axis.
DISC_OPPOSED = 0.5  # Two faces make a ridge for a disc if their normals' dot product is below this.
AXIAL = 1 - 1e-9  # A normal with this much along an axis is that axis.


class Gauge:
    """Call `load`, and then measure. *Room* is a clearance in world units.

    Args:
        half_x: With `half_y`, the proportions of the box, the larger being 1. For a disc, 0.
        most: The room that there is where no wall is near.

    Attributes:
        rooms: By segment, the room that it left at the point last measured.
        listed: The first `listed_count` of these are the segments that `shortlist` chose.
        steepest: The most that the room can grow for each unit of distance.
        ridge_x: With `ridge_y`, what `find_ridge` found; infinite if nothing.
    """

    segments: memoryview[float]
    rooms: memoryview[float]
    listed: memoryview[int]
    faces: memoryview[float]

    def __init__(self, half_x: float, half_y: float, most: float) -> None:
        self.half_x, self.half_y, self.most, self.boxy = half_x, half_y, most, half_x > 0
        self.steepest = 1 / min(half_x, half_y) if half_x > 0 else 1.0
        self.faces, self.count = zeros(FACE_FLOATS * MOST_FACES, np.float64), 0
        self._make_room(FIRST_GAUGE_CAPACITY)

    def _make_room(self, count: int) -> None:
        self.segments = zeros(SEGMENT_FLOATS * count, np.float64)
        self.listed, self.rooms = zeros(count, np.int32), zeros(count, np.float64)

    def load(self, walls: Walls) -> None:
        """Take the segments that some walls have just gathered."""
        if walls.count > len(self.rooms):
            self._make_room(2 * walls.count)
        self.count = walls.count
        for index in range(walls.count):
            x, y, at = walls.found[4 * index], walls.found[4 * index + 1], SEGMENT_FLOATS * index
            dx, dy = walls.found[4 * index + 2] - x, walls.found[4 * index + 3] - y
            self.segments[at], self.segments[at + 1] = x, y
            self.segments[at + 2], self.segments[at + 3] = dx, dy
            self.segments[at + 4] = 1 / (dx * dx + dy * dy + TINY)

    def room_at(self, x: float, y: float) -> float:
        return self._room_over(x, y, 0.0, 0.0)

    def _room_over(self, x: float, y: float, lead_x: float, lead_y: float) -> float:
        """Return the room for a box that is lengthened by a lead at each end. Fill in `rooms`."""
        least = self.most
        for index in range(self.count):
            room = self._room_from(index, x, y, lead_x, lead_y)
            self.rooms[index], least = room, min(least, room)
        return least

    def shortlist(self, below: float) -> None:
        """Choose the segments that left less than some room at the point last measured."""
        self.listed_count = 0
        for index in range(self.count):
            self.listed[self.listed_count] = index
            self.listed_count += self.rooms[index] < below

    def shortlist_for_steps(self, x: float, y: float, longest: float) -> None:
        """Choose the segments that could leave less room along a step than at its start."""
        room = self.room_at(x, y)
        if self.boxy:
            self.shortlist(room + longest * self.steepest)
        else:
            self.shortlist(length_of(room, longest))

    def room_along(self, x: float, y: float, dx: float, dy: float) -> float:
        """Return the least room that the shortlist leaves between the ends of a step.

        The result may be too high if the least room is at an end of the step.
        """
        least, squared = self.most, dx * dx + dy * dy
        inverse = 1 / math.sqrt(squared + TINY)
        for place in range(self.listed_count):
            index = self.listed[place]
            if self.boxy:
                least = min(least, self._box_room(index, x, y, dx, dy))
                continue
            at = SEGMENT_FLOATS * index
            ax, ay = self.segments[at] - x, self.segments[at + 1] - y
            along_x, along_y = self.segments[at + 2], self.segments[at + 3]
            bx, by = ax + along_x, ay + along_y
            side_a, side_b = ax * dy - ay * dx, bx * dy - by * dx
            if 0 < ax * dx + ay * dy < squared:
                least = min(least, abs(side_a) * inverse)
            if 0 < bx * dx + by * dy < squared:
                least = min(least, abs(side_b) * inverse)
            before = ax * along_y - ay * along_x
            if side_a * side_b < 0 and before * (before - dx * along_y + dy * along_x) < 0:
                return 0.0
        return least

    def find_ridge(self, x: float, y: float, lead_x: float, lead_y: float, reach: float) -> float:
        """Find how far along each axis, within reach, two walls leave the same room.

        With a lead, only walls that run along it count. Return the room at the point itself.
        """
        self.ridge_x = self.ridge_y = INF
        room = self._room_over(x, y, lead_x, lead_y)
        self.shortlist(min(room + (2 * reach + lead_x + lead_y) * self.steepest, self.most))
        count = self._find_faces(x, y, lead_x, lead_y)
        lowest_x = lowest_y = INF
        # For a disc, the nearest wall is one of the two. A box meets each axis by itself.
        for first in range(count if self.boxy else min(count, 1)):
            for second in range(first + 1, count):
                ours, theirs = FACE_FLOATS * first, FACE_FLOATS * second
                facing = self.faces[ours + 1] * self.faces[theirs + 1]
                facing += self.faces[ours + 2] * self.faces[theirs + 2]
                if facing >= (-ROUNDING if self.boxy else DISC_OPPOSED):
                    continue
                closing_x = self.faces[ours + 3] - self.faces[theirs + 3]
                closing_y = self.faces[ours + 4] - self.faces[theirs + 4]
                is_x = abs(closing_x) >= abs(closing_y)
                if lead_x + lead_y > 0 and (facing > -AXIAL or is_x == (lead_x > 0)):
                    continue
                shift = (self.faces[theirs] - self.faces[ours]) / (closing_x if is_x else closing_y)
                gain = shift * self.faces[ours + 3 if is_x else ours + 4]
                level = self.faces[ours] + gain
                if abs(shift) > reach or gain < 0:
                    continue
                if is_x and level < lowest_x:
                    self.ridge_x, lowest_x = shift, level
                elif not is_x and level < lowest_y:
                    self.ridge_y, lowest_y = shift, level
        return room

    def _find_faces(self, x: float, y: float, lead_x: float, lead_y: float) -> int:
        """Nearest first, make a flat *face* of each listed segment that is not behind another."""
        count = 0
        while self.listed_count and count < MOST_FACES:
            nearest = self.listed[0]
            for place in range(1, self.listed_count):
                if self.rooms[self.listed[place]] < self.rooms[nearest]:
                    nearest = self.listed[place]
            room, at = self._room_from(nearest, x, y, lead_x, lead_y), FACE_FLOATS * count
            half = max(room, TINY)
            if self.boxy:
                half = length_of(self.out_x, self.out_y)
            normal_x, normal_y = self.out_x / half, self.out_y / half
            half = abs(normal_x) * self.half_x + abs(normal_y) * self.half_y if self.boxy else 1.0
            self.faces[at], self.faces[at + 1], self.faces[at + 2] = room, normal_x, normal_y
            self.faces[at + 3], self.faces[at + 4] = normal_x / half, normal_y / half
            line = self._farthest(nearest, normal_x, normal_y) + ROUNDING * self.most
            count, kept = count + 1, 0
            for place in range(self.listed_count):
                self.listed[kept] = self.listed[place]
                kept += self._farthest(self.listed[place], normal_x, normal_y) > line
            self.listed_count = kept
        return count

    def _farthest(self, index: int, axis_x: float, axis_y: float) -> float:
        at = SEGMENT_FLOATS * index
        beyond = self.segments[at + 2] * axis_x + self.segments[at + 3] * axis_y
        return self.segments[at] * axis_x + self.segments[at + 1] * axis_y + max(beyond, 0.0)

    def _room_from(self, index: int, x: float, y: float, lead_x: float, lead_y: float) -> float:
        """Return the room that one segment leaves, and set `out_x` and `out_y` to point from it."""
        if self.boxy:
            return self._box_room(index, x - lead_x, y - lead_y, 2 * lead_x, 2 * lead_y)
        at = SEGMENT_FLOATS * index
        x, y = x - self.segments[at], y - self.segments[at + 1]
        dx, dy = self.segments[at + 2], self.segments[at + 3]
        share = min(max((x * dx + y * dy) * self.segments[at + 4], 0.0), 1.0)
        x, y = x - share * dx, y - share * dy
        self.out_x, self.out_y = x, y
        return length_of(x, y)

    def _box_room(self, index: int, x: float, y: float, dx: float, dy: float) -> float:
        """Like `_room_from`, for a box that moves by (dx, dy). A crossing gives negative room."""
        at, self.widest = SEGMENT_FLOATS * index, -INF
        x, y = self.segments[at] - x, self.segments[at + 1] - y
        along_x, along_y = self.segments[at + 2], self.segments[at + 3]
        self._part(1.0, 0.0, x, along_x, dx)
        self._part(0.0, 1.0, y, along_y, dy)
        if along_x != 0 and along_y != 0:
            moved = dx * along_y - dy * along_x
            self._part(along_y, -along_x, x * along_y - y * along_x, 0.0, moved)
        if dx != 0 and dy != 0:
            self._part(dy, -dx, x * dy - y * dx, along_x * dy - along_y * dx, 0.0)
        return self.widest

    def _part(self, axis_x: float, axis_y: float, start: float, span: float, moved: float) -> None:
        """Keep in `widest` the room along an axis, given the segment and step along it."""
        ahead = start + min(span, 0.0) - max(moved, 0.0)
        behind = min(moved, 0.0) - start - max(span, 0.0)
        room = max(ahead, behind) / (abs(axis_x) * self.half_x + abs(axis_y) * self.half_y)
        if room > self.widest:
            sign = -1.0 if ahead > behind else 1.0
            self.widest, self.out_x, self.out_y = room, sign * axis_x, sign * axis_y
