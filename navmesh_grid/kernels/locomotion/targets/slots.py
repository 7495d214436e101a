"""Slots: the discs of ground that bodies have claimed round one target or point."""

from __future__ import annotations

import math
from typing import Any

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes

LEAST_BUCKETS = 4
ROW_SHUFFLE = 1009  # A prime, which spreads the rows of squares over the buckets.
LAST_SQUARE = 1e6  # Each way from the origin. Slots farther off share the last square.
LEAST_PACKING = 0.55  # The share of a disc that a group must cover to fill it.
ALONGSIDE = 2.5  # A share of two radii's sum, within which a holder may step into a vacant slot.


class Slot:
    """One claim. Its holder keeps `walk` up to date, and acts on `is_void` and `look`.

    Attributes:
        groups: Its holder's collision groups. Slots that share none may overlap.
        depth: About how far the walk to the target is. Slots are filled from the least depth.
        reach: The greatest depth at which its holder could be in range.
        spacing: How near it may be to another slot in range, as a share of their radii's sum.
        walk: How far its holder has yet to go.
        least_walk: The least that any holder has had left, which was at the time `neared_at`.
        is_void: Another body has taken the ground, or the target has gone.
        is_abandoned: Its holder could not get there. It is kept, so that no other body tries.
        is_detached: It lies a little apart from the other slots, to leave a doorway clear.
        is_in_view: The goal can be seen from it.
        look: How widely its holder should look for a better slot; see `inlined.codes`.
        room: A disc of this radius or more is known not to fit beside it.
        following: The next slot in its bucket.
    """

    def __init__(self, x: float, y: float, radius: float) -> None:
        self.x, self.y, self.radius, self.room = x, y, radius, INF
        self.spacing = self.depth = self.reach = self.walk = self.priority = 0.0
        self.is_in_range = self.is_in_view = False
        self.is_void = self.is_abandoned = self.is_detached = False
        self.least_walk, self.neared_at = INF, 0.0
        self.look, self.index, self.groups = codes.NO_LOOK, -1, 1
        self.following: Slot = None  # type: ignore[assignment]

    def restart(self, now: float) -> None:
        self.least_walk, self.neared_at = INF, now

    def distance_to(self, x: float, y: float) -> float:
        return length_of(x - self.x, y - self.y)


class Slots:
    """A spatial hash of slots, in squares as wide as the largest of them.

    Attributes:
        x: With `y`, where the target was when the first slot was claimed.
        fresh_starts: Counts the events that give all the holders a reason to try again.
        packed: The radius of the disc that the holders fill round a point, once one has arrived.
        stirred_at: When a body last joined, or the holders last saw a fresh start.
        busy_at: When a slot was last claimed, or a holder was on its way to one in range.
        served_at: When a holder was last in range, or last made progress towards such a slot.
    """

    def __init__(self) -> None:
        self.claims: list[Slot] = []
        self.buckets: list[Any] = []
        self.x = self.y = self.largest = self.packed = self.area = 0.0
        self.asked_x = self.asked_y = 0.0  # The same as `Goal.asked_x` and `Goal.asked_y`.
        self.stirred_at, self.stirred_by = -INF, 0  # The second is `fresh_starts` at that time.
        self.counted_at, self.counted, self.is_manned, self.is_group = -INF, 0, False, False
        self.fresh_starts = 0
        self.busy_at = self.served_at = self.edited_at = -INF

    def add(self, slot: Slot) -> None:
        slot.index = len(self.claims)
        self.claims.append(slot)
        if slot.radius <= self.largest and 2 * len(self.claims) <= len(self.buckets):
            self._link(slot)
            return
        self.largest = max(self.largest, slot.radius)
        self.buckets = [None] * (LEAST_BUCKETS << len(self.claims).bit_length())
        for slot in self.claims:
            self._link(slot)

    def remove(self, slot: Slot, look: int) -> None:
        """Take out a slot. The holders alongside may be told to `look` at the ground it leaves."""
        bucket = self._bucket(self._square(slot.x), self._square(slot.y))
        other = self.buckets[bucket]
        if other is slot:
            self.buckets[bucket] = slot.following
        else:
            while other.following is not slot:
                other = other.following
            other.following = slot.following
        other = self.claims.pop()
        if other is not slot:
            self.claims[slot.index], other.index = other, slot.index
        slot.is_void, slot.following = True, None  # type: ignore[assignment]
        near: list[Slot] = []
        self.gather(slot.x, slot.y, ALONGSIDE * (slot.radius + self.largest), slot.groups, near)
        for other in near:
            other.room = INF
            if other.depth > slot.depth:
                other.look = max(other.look, look)

    def vacate(self, slot: Slot) -> None:
        """Remove the slot of a body that leaves for good. If it was in range, others look again."""
        self.remove(slot, codes.LOOK_NEARBY)
        if slot.is_in_range and slot.walk < slot.radius:
            self.start_afresh(slot.depth + ALONGSIDE * (slot.radius + self.largest))

    def start_afresh(self, depth: float) -> None:
        """Forget the abandoned slots, and have those who wait within some depth look again."""
        self.fresh_starts += 1
        for slot in self.claims[:]:
            if slot.is_abandoned:
                self.remove(slot, codes.LOOK_NEARBY)
            elif (slot.depth < depth or slot.is_detached) and not slot.is_in_range:
                slot.look = codes.LOOK_EVERYWHERE

    def count_in(self, slot: Slot, x: float, y: float, now: float, has_stayed: bool) -> None:
        """In each step, count a holder that is at a point towards `packed`."""
        if now != self.counted_at:
            self.packed = math.sqrt(self.area / LEAST_PACKING) if self.is_manned else 0.0
            self.counted_at, self.area, self.is_manned = now, 0.0, False
            self.is_group, self.counted = self.counted > 1, 0
        self.is_manned |= has_stayed
        dx, dy, reach = x - self.x, y - self.y, self.packed + slot.radius
        if slot.is_in_view and dx * dx + dy * dy < reach * reach:
            self.area, self.counted = self.area + slot.radius * slot.radius, self.counted + 1

    def is_packed_at(self, x: float, y: float) -> bool:
        """Tell whether a point is on the ground that several holders fill."""
        dx, dy = x - self.x, y - self.y
        return self.is_group and dx * dx + dy * dy < self.packed * self.packed

    def follow_edit(self, now: float) -> None:
        if now != self.edited_at:
            self.edited_at = now
            self.start_afresh(INF)

    def clear(self) -> None:
        for slot in self.claims:
            slot.is_void, slot.following = True, None  # type: ignore[assignment]
        self.claims, self.buckets, self.fresh_starts = [], [], self.fresh_starts + 1

    def gather(self, x: float, y: float, reach: float, groups: int, found: list[Slot]) -> None:
        """List the slots of some collision groups that come within reach of a point."""
        if not self.claims:
            return
        widest = reach + self.largest
        left, right = self._square(x - widest), self._square(x + widest)
        bottom, top = self._square(y - widest), self._square(y + widest)
        if (right - left + 1) * (top - bottom + 1) > len(self.claims):
            for slot in self.claims:
                if slot.groups & groups and slot.distance_to(x, y) < reach + slot.radius:
                    found.append(slot)
            return
        for row in range(bottom, top + 1):
            for column in range(left, right + 1):
                slot = self.buckets[self._bucket(column, row)]
                while slot is not None:
                    is_here = self._square(slot.y) == row and self._square(slot.x) == column
                    if (
                        is_here
                        and slot.groups & groups
                        and slot.distance_to(x, y) < reach + slot.radius
                    ):
                        found.append(slot)
                    slot = slot.following

    def _link(self, slot: Slot) -> None:
        bucket = self._bucket(self._square(slot.x), self._square(slot.y))
        slot.following, self.buckets[bucket] = self.buckets[bucket], slot

    def _square(self, coordinate: float) -> int:
        square = min(max(coordinate / (2 * self.largest), -LAST_SQUARE), LAST_SQUARE)
        return int(square + LAST_SQUARE)

    def _bucket(self, column: int, row: int) -> int:
        return (column + row * ROW_SHUFFLE) & (len(self.buckets) - 1)
