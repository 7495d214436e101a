"""The state of a crowd's members, in flat columns, and its exchange with their bodies."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from navmesh_grid.kernels.buffers import zeros
from navmesh_grid.kernels.codes import (
    EMPTY,
    FIXED,
    LOST,
    REMOVED,
    RESTING,
    SHIFTED,
    UNREADABLE,
    WALKING,
)
from navmesh_grid.kernels.floor import Floor

INF = float("inf")
UNKNOWN = object()


class Goal:
    """Where some walkers are going, and the field that leads there if they share one.

    Attributes:
        quarry: The slot of the body that stands at the goal, or -1.
        area: The sum of the squared radii of the walkers that have settled here.
        revision: Grows with each new field.
        moving: Whoever catches up with it keeps pace instead of settling.
        fleeing: The field leads away, and wherever it ends will do.
    """

    following: memoryview[int]
    costs: memoryview[float]

    def __init__(self, x: float, y: float, fleeing: bool) -> None:
        self.x, self.y, self.fleeing = x, y, fleeing
        self.quarry, self.area, self.revision, self.moving = -1, 0.0, 0, False

    def set_field(self, following: Any, costs: Any) -> None:
        self.following, self.costs = following, costs
        self.revision += 1


class Walkers:
    """Each member has a slot, which is its index in every column. Positions are those of the feet.

    Attributes:
        clock: Seconds of game time so far.
        frame: The length of the last frame that took any time.
        events: (slot, what happened) for the crowd to act on. The reader clears it.
    """

    def __init__(self) -> None:
        self.count = self.capacity = 0
        self.clock = self.frame = 0.0
        self.events: list[tuple[int, int]] = []
        self.vacant: list[int] = []
        self.bodies: list[Any] = []
        self.drivers: list[Any] = []
        # Each body's position as last read or written, if that is a tuple and so cannot change.
        self.known: list[Any] = []
        self.floors: list[Any] = []
        self.goals: list[Any] = []
        # A walker with no route follows its goal's field. `hops` holds the points that links leave.
        self.routes: list[Any] = []
        self.hops: list[Any] = []
        real: memoryview[float] = zeros(0, np.float64)
        whole: memoryview[int] = zeros(0, np.int32)
        flag: memoryview[int] = zeros(0, np.uint8)
        # What it is. `clearance` is how far it keeps from walls; a boxy body has its cell's shape.
        self.speed = self.radius = self.clearance = self.anchor_x = self.anchor_y = real
        self.art_angle = self.turn_speed = self.stop_distance = real
        self.mode = self.terrain_speed = self.any_angle = self.axial = self.boxy = flag
        self.takes_turns = self.driven = self.listable = self.listed = flag
        # Where it is, its velocity in the last step, and how far it has walked in this frame.
        self.x = self.y = self.vx = self.vy = self.moved_x = self.moved_y = real
        self.cell = whole
        self.hopped = self.settled = self.caught = flag
        # Where it is heading or, at rest, belongs; how far the goal is beyond; what kind of point
        # that is; and whether the line there is known to be clear.
        self.aim_x = self.aim_y = self.beyond = real
        self.cursor = self.revision = whole
        self.aim_kind = self.on_track = flag
        # When it may start, next looks at its route, was last deflected, and last got anywhere.
        self.start_at = self.check_at = self.jostled_at = self.progress_at = real
        self.mark_x = self.mark_y = self.patient_at = real
        self.alarms = flag
        # The velocity that it wants, and its standing among those in its way; see `avoidance`.
        self.want_x = self.want_y = self.pace = self.held_up = self.insist_until = real
        self.luck = self.luck_until = self.precedence = real
        self.passage = self.quarry = whole
        self.queuing = flag

    def add(self, body: Any, floor: Floor | None, driver: Any, x: float, y: float) -> int:
        """Return a zeroed slot for a body: at rest on a floor, or fixed if there is none."""
        if self.vacant:
            slot = self.vacant.pop()
        else:
            slot = self.count
            if slot == self.capacity:
                self._grow()
            self.count += 1
        self.bodies[slot], self.floors[slot], self.drivers[slot] = body, floor, driver
        self.x[slot], self.y[slot], self.known[slot] = x, y, UNKNOWN
        self.vx[slot] = self.vy[slot] = self.moved_x[slot] = self.moved_y[slot] = 0.0
        self.anchor_x[slot] = self.anchor_y[slot] = self.turn_speed[slot] = 0.0
        self.luck_until[slot] = self.start_at[slot] = self.stop_distance[slot] = 0.0
        self.quarry[slot] = -1
        self.driven[slot], self.hopped[slot] = driver is not None, False
        self.listable[slot] = hasattr(body, "sprite_lists")
        self.listed[slot] = bool(getattr(body, "sprite_lists", None))
        self.cell[slot] = -1 if floor is None else floor.locate(x, y)
        self.rest(slot)
        if floor is None:
            self.mode[slot] = FIXED
        return slot

    def _grow(self) -> None:
        extra = max(self.capacity, 16)
        self.capacity += extra
        names = [name for name in dir(self) if getattr(getattr(self, name), "ndim", 0)]
        for index, name in enumerate(names):
            # Columns that all began on a page would compete for the same few lines of the cache.
            old, lead = np.asarray(getattr(self, name)), 8 * index
            setattr(self, name, np.pad(old, (lead, extra))[lead:].data)
        for column in self._object_columns():
            column.extend([None] * extra)

    def _object_columns(self) -> tuple[list[Any], ...]:
        owned = self.bodies, self.drivers, self.known
        return *owned, self.floors, self.goals, self.routes, self.hops

    def remove(self, slot: int) -> None:
        self.set_goal(slot, None)
        self.mode[slot] = EMPTY
        for column in self._object_columns():
            column[slot] = None
        self.vacant.append(slot)

    def set_goal(self, slot: int, goal: Goal | None) -> None:
        self._unsettle(slot)
        if goal is not self.goals[slot]:
            self.caught[slot] = False
        self.goals[slot], self.quarry[slot] = goal, -1 if goal is None else goal.quarry

    def _unsettle(self, slot: int) -> None:
        if self.settled[slot]:
            goal: Goal = self.goals[slot]
            goal.area = max(goal.area - self.radius[slot] * self.radius[slot], 0.0)
            self.settled[slot] = False

    def rest(self, slot: int) -> None:
        """Stand still, and take this for the place to come back to."""
        self.mode[slot] = RESTING
        self.aim_x[slot], self.aim_y[slot] = self.x[slot], self.y[slot]
        self.want_x[slot] = self.want_y[slot] = self.held_up[slot] = self.insist_until[slot] = 0.0
        self.jostled_at[slot] = -INF
        self.passage[slot] = self.queuing[slot] = self.alarms[slot] = self.caught[slot] = 0

    def read(self) -> None:
        """Take in what the game has done to the bodies since the last frame."""
        for slot in range(self.count):
            if self.mode[slot] == EMPTY:
                continue
            body = self.bodies[slot]
            if self.listable[slot]:
                if body.sprite_lists:
                    self.listed[slot] = True
                elif self.listed[slot]:
                    self.events.append((slot, REMOVED))
                    continue
            position = body.position
            if position is self.known[slot]:
                if self.mode[slot] == FIXED:
                    self.vx[slot] = self.vy[slot] = 0.0
                continue
            try:
                x, y = position
                x, y = x + self.anchor_x[slot], y + self.anchor_y[slot]
            except (TypeError, ValueError, OverflowError):
                x = y = INF
            if abs(x) < INF and abs(y) < INF:
                self._place(slot, x, y)
                self.known[slot] = position if type(position) is tuple else UNKNOWN
            else:
                self.events.append((slot, UNREADABLE))

    def _place(self, slot: int, x: float, y: float) -> None:
        dx, dy = x - self.x[slot], y - self.y[slot]
        distance = math.sqrt(dx * dx + dy * dy)
        if self.mode[slot] == FIXED:
            seconds = self.frame
            walked = seconds > 0 and distance < 4 * self.radius[slot]
            self.vx[slot] = dx / seconds if walked else 0.0
            self.vy[slot] = dy / seconds if walked else 0.0
            self.x[slot], self.y[slot] = x, y
            return
        floor: Floor = self.floors[slot]
        if distance < 1e-9 * floor.stride:
            return
        jumped = distance > floor.stride
        if jumped or self.cell[slot] < 0:
            self.cell[slot] = floor.locate(x, y)
        else:
            floor.travel(self.cell[slot], self.x[slot], self.y[slot], dx, dy)
            self.cell[slot] = floor.reached
        self.x[slot], self.y[slot] = x, y
        if self.mode[slot] != WALKING:
            if jumped:
                self._unsettle(slot)
            if jumped or not self.driven[slot]:
                self.events.append((slot, SHIFTED))
            if jumped or not self.driven[slot] or self.jostled_at[slot] == -INF:
                self.rest(slot)
        elif distance > 1e-3 * floor.stride:
            self.on_track[slot], self.jostled_at[slot] = False, self.clock
            want_x, want_y = self.want_x[slot], self.want_y[slot]
            if -2 * (dx * want_x + dy * want_y) > (want_x * want_x + want_y * want_y) * self.frame:
                # Its engine took back most of the last move.
                self.insist_until[slot] = self.clock + 0.3
            if jumped:
                self.check_at[slot] = 0.0
                self.events.append((slot, LOST))

    def write(self, slot: int) -> None:
        """Give a body the frame's motion."""
        body, driver = self.bodies[slot], self.drivers[slot]
        moved = self.moved_x[slot] != 0 or self.moved_y[slot] != 0
        if moved or self.hopped[slot] or self.driven[slot]:
            position = (self.x[slot] - self.anchor_x[slot], self.y[slot] - self.anchor_y[slot])
            self.known[slot] = UNKNOWN if self.driven[slot] else position
            if not self.driven[slot]:
                body.position = position
            elif self.hopped[slot]:
                driver.place(body, position)
            else:
                driver.move(body, position, self.frame)
            self.hopped[slot] = False
        if moved and self.turn_speed[slot] > 0 and self.mode[slot] != EMPTY:
            self._turn(slot, body, driver)

    def _turn(self, slot: int, body: Any, driver: Any) -> None:
        """Turn towards the motion, the more slowly the slower that is, so a nudge spins nobody."""
        dx, dy = self.moved_x[slot], self.moved_y[slot]
        angle = body.angle
        error = math.atan2(dx, dy) * 57.29577951308232 - self.art_angle[slot] - angle
        error -= 360 * math.floor(error / 360 + 0.5)
        walking = math.sqrt(dx * dx + dy * dy) / (self.pace[slot] + 1e-300)
        most = self.turn_speed[slot] * min(walking, self.frame)
        if abs(error) > 1e-9:
            angle += min(max(error, -most), most)
            angle -= 360 * math.floor(angle / 360)
            if self.driven[slot]:
                driver.turn(body, angle)
            else:
                body.angle = angle

    def write_all(self) -> None:
        for slot in range(self.count):
            if self.mode[slot] > FIXED:
                self.write(slot)

    def position(self, slot: int) -> tuple[float, float]:
        return self.x[slot], self.y[slot]

    def cell_of(self, slot: int) -> int:
        return self.cell[slot]

    def velocity(self, slot: int) -> tuple[float, float]:
        if self.frame == 0:
            return 0.0, 0.0
        return self.moved_x[slot] / self.frame, self.moved_y[slot] / self.frame

    def set_stop_distance(self, slot: int, distance: float) -> None:
        self.stop_distance[slot] = distance

    def is_walking(self, slot: int) -> bool:
        return self.mode[slot] == WALKING

    def started_at(self, slot: int) -> float:
        """Return when a walker set off or, at rest, when it arrived."""
        return self.start_at[slot]
