"""HitBox: the outline by which the game judges a body or a thing, and where that is."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.locomotion.targets.hull import Hull

LONGEST_PARTING = 2.0  # Arcade 3's engines move a body out of a slight overlap by whole pixels.
EXACT_PARTING = 0.5  # Arcade 4's engines move it by the overlap's depth, which is less than this.
ENGINE_ROUNDING = 0.011  # Pixels.
STEADY = 0.01  # The share by which a steady body's move may differ from its last.
PROBE_FRAMES = 2  # A contact has shown whether a body is solid once this many frames have begun.


class HitBox:
    """Some hulls round a point, which for a body is its feet. A body has only one hull.

    A physics engine throws a body out of any wall that overlaps it, and chasers may be its walls.
    So a body that jumps aside from a contact and then stands is *solid*: later chasers stop just
    short of it. Otherwise two chasers on opposite sides would leave the engine no room.

    Attributes:
        bounds: The box that a companion keeps out of, or None if the body has no size.
        is_exact: The hull is a sprite's own hit box, and not a disc that stands in for one.
        anchor_x: With `anchor_y`, the offset from the body's position to its feet.
        blur: How far from its point the game may see it, because the game rounds positions.
        revision: Goes up whenever the hulls change.
        is_wanted: Another body is near, so the hulls must be kept up to date.
        last_x: With `last_y`, how far it moved before this frame.
        is_steady: Its last two moves were the same.
        lead_x: With `lead_y`, how far it has yet to move in this step.
        heading_x: With `heading_y`, the unit vector of its latest move, whose length is `step`.
        nearest: The hull that the last measurement found.
    """

    def __init__(self, x: float, y: float, anchor_x: float, anchor_y: float) -> None:
        self.x, self.y, self.anchor_x, self.anchor_y = x, y, anchor_x, anchor_y
        self.hulls: list[Hull] = []
        self.bounds: Hull = None  # type: ignore[assignment]
        self.nearest: Hull = None  # type: ignore[assignment]
        self.extent, self.revision, self.is_exact, self.is_wanted = 0.0, 0, False, False
        self.seen_x, self.seen_y, self.seen_at = x, y, -INF
        self.last_x = self.last_y = self.lead_x = self.lead_y = self.blur = 0.0
        self.heading_x = self.heading_y = self.step = 0.0
        self.is_solid, self.is_steady, self.since_contact = False, False, PROBE_FRAMES

    def reshape(self, hulls: list[Hull], bounds: Hull | None, is_exact: bool) -> None:
        self.hulls, self.nearest, self.is_exact = hulls, hulls[0], is_exact
        self.bounds, self.revision = bounds, self.revision + 1  # type: ignore[assignment]
        self.extent = 0.0
        for hull in hulls:
            self.extent = max(self.extent, hull.extent)

    def follow(self, x: float, y: float, now: float) -> None:
        """Take note of where the body is, as a frame begins."""
        dx, dy, self.x, self.y = x - self.seen_x, y - self.seen_y, x, y
        if now == self.seen_at:
            return
        length = length_of(dx, dy)
        if self.since_contact < PROBE_FRAMES:
            self.since_contact += 1
            if self.since_contact == PROBE_FRAMES:
                has_moved = self.last_x != 0 or self.last_y != 0
                self.is_solid = length == 0 and has_moved and self._may_have_been_parted()
        if 0 < length < INF:
            self.heading_x, self.heading_y = dx / length, dy / length
            self.step = min(length, self.extent)
        self.is_steady = abs(dx - self.last_x) + abs(dy - self.last_y) < STEADY * length
        self.last_x, self.last_y = (dx, dy) if self.seen_at > -INF else (0.0, 0.0)
        self.seen_x, self.seen_y, self.seen_at = x, y, now

    def expect(self, dx: float, dy: float) -> None:
        self.lead_x, self.lead_y = dx, dy

    def move_to(self, x: float, y: float) -> None:
        """Take note of where the body is, once it has moved as far as it will in this step."""
        self.x, self.y, self.lead_x, self.lead_y = x, y, 0.0, 0.0

    def note_contact(self) -> None:
        """Watch how the body takes an overlap, unless it is clearly walking."""
        if self._may_have_been_parted() and not (self.is_steady or self.must_be_spared()):
            self.since_contact = 0

    def must_be_spared(self) -> bool:
        """Tell whether the body is solid, or a contact has yet to show whether it is."""
        return self.is_solid or self.since_contact < PROBE_FRAMES

    def _may_have_been_parted(self) -> bool:
        """Tell whether the body stood still, or moved as an engine moves it out of an overlap."""
        across, up = abs(self.last_x), abs(self.last_y)
        off = abs(across - math.floor(across + 0.5)) + abs(up - math.floor(up + 0.5))
        if max(across, up) < EXACT_PARTING:
            return True
        return off < ENGINE_ROUNDING and max(across, up) < LONGEST_PARTING + ENGINE_ROUNDING

    def gap_to(self, other: Hull, x: float, y: float) -> float:
        """Return the gap to a hull whose origin is at a world point. `nearest` has the normal."""
        least, x, y = INF, x - self.x, y - self.y
        for hull in self.hulls:
            across = max(hull.left - x - other.right, x + other.left - hull.right)
            if max(across, hull.bottom - y - other.top, y + other.bottom - hull.top) < least:
                gap = hull.gap_to(other, x, y)
                if gap < least:
                    least, self.nearest = gap, hull
        return least

    def distance_to(self, x: float, y: float) -> float:
        """Return how far a world point is from the hulls. `nearest` has the nearest point."""
        least, x, y = INF, x - self.x, y - self.y
        for hull in self.hulls:
            if max(hull.left - x, x - hull.right, hull.bottom - y, y - hull.top) < least:
                distance = hull.distance_to(x, y) - hull.radius
                if distance < least:
                    least, self.nearest = distance, hull
        return least
