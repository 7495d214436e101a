"""All that free movement knows of one body."""

from __future__ import annotations

import math
from typing import Any

from navmesh_grid.kernels.core.numbers import INF, SLIGHT
from navmesh_grid.kernels.floors.cell_floor import CellFloor
from navmesh_grid.kernels.floors.floor import Floor, SpeedMap
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.goal import Goal
from navmesh_grid.kernels.locomotion.pose import Pose

ON_END = 0.9  # Of the radii's sum. A walker can squeeze in beside one that is farther off.
STILL = 0.2  # Seconds without a move after which a fixed body is standing.
AGAIN = 20.0  # Seconds within which a second eviction suggests that two are trading places.


class KeepOutBox:
    """A box round another body that a walker's centre never enters."""

    def __init__(self, body: Pose, dx: float, dy: float, half_x: float, half_y: float) -> None:
        self.body, self.dx, self.dy, self.half_x, self.half_y = body, dx, dy, half_x, half_y


class Walker(Pose):
    """A disc. With no `floor` it is fixed: the game moves it, and others only avoid it."""

    def __init__(self, like: Pose, floor: Floor | None) -> None:
        Pose.__init__(self, like.number, like.x, like.y, like.radius)
        self.floor: Floor = floor  # type: ignore[assignment]
        self.map_id = like.map_id
        self.index = -1  # Its place in the list of its `Motion`.

        # What it is. The mover sets these.
        self.shape: Shape = None  # type: ignore[assignment]
        self.cells: CellFloor = None  # type: ignore[assignment]
        self.speed = self.priority = 0.0
        self.speed_map: SpeedMap = None  # type: ignore[assignment]
        self.keep_out: KeepOutBox = None  # type: ignore[assignment]
        self.boxy = False  # Its shape is a box.
        self.axial = False  # It walks along the axes of the lattice.
        self.takes_turns = False  # Two such cannot pass in a corridor one cell wide.
        self.terrain_speed = self.any_angle = self.driven = False

        # Its route. With none it follows its goal's field.
        self.goal: Goal = None  # type: ignore[assignment]
        self.route: Any = None
        self.hops: Any = ()  # The indexes of the points that links leave.
        self.field: Any = None  # The goal's field when it last looked.
        self.target_number = -1  # The goal's, when it last looked.
        self.costs: Any = ()  # Of each leg, when it was given the route.
        self.escapes = 0  # How many of the first legs lead out of a wall.
        self.strict = False  # See `Course.is_strict`.
        self.stop_distance = 0.0

        # See `steering`. At rest, the aim is the place to come back to.
        self.aim_kind = codes.NO_AIM
        self.beyond = 0.0  # About how far the goal is from the aim.
        self.on_track = False
        self.may_overlap_wall = True  # It may overlap a wall.
        self.check_at = 0.0  # When it next looks at its route.
        self.end_x = self.end_y = 0.0  # Where its shape fits nearest the goal.
        self.seen_x = self.seen_y = INF  # Where the goal was when it worked that out.

        # See `arrival`.
        self.settled = False  # It rests at its goal.
        self.counted = False  # It has done so, and counts in `Goal.area`.
        self.in_range = False  # It has settled within range of the goal's body.
        self.sighted = False  # It could see its goal from where it settled.
        self.in_zone = False  # It settled within its goal's zone.
        self.closes_in = False  # A wall hid that body from where it would have stopped.

        # See `motion`.
        self.vx = self.vy = 0.0  # Its velocity in the last step.
        self.from_x, self.from_y, self.from_cell = self.x, self.y, -1  # When the frame began.
        self.keeps_home = False  # At rest, it goes back after a knock-back.
        self.clearing = 0.0  # Seconds spent stepping clear of a wall that it overlaps.
        self.lead_x = self.lead_y = 0.0  # While it is led, it goes here whatever else it would do.
        self.behind_at = INF  # When fellow chasers first barred its way to a target at rest.
        self.sense = 0  # The way round that it chose, and keeps to: 1 is anticlockwise.
        self.departures = 0  # `Ring.departures` as it was then.
        self.counts_at = 0.0  # When it may next count the free places round its target.
        self.most_places = 0  # The most that it has counted since it first gave up.
        self.backs = False  # It is led, and is backing away to let the one ahead turn.

        # See `progress`.
        self.best = INF  # The least that it has had left to walk.
        self.progress_at = 0.0  # When it last got anywhere, which was to the mark.
        self.mark_x = self.mark_y = 0.0
        self.patient_at = 0.0  # When it last had a good reason to stand.
        self.hindered_at = 0.0  # When it last did not walk freely.
        self.alarm_at = self.wonders_at = 0.0  # When it last raised an alarm; may next wonder.
        self.evicted_at = -INF  # When others last pushed it from where it had come to rest.
        self.contested = False  # That has happened again and again.
        self.retry_at = 0.0  # When, if braced, it next tries to get by.
        self.tie_break = self.tie_break_until = 0.0  # Added to its rank, to break a deadlock.

        # See `passage_locks`.
        self.precedence = 0.0  # Among those who share a turn, the highest goes first.
        self.scouts_at = 0.0  # When it next looks far ahead.

        # See `avoidance`.
        self.rank = 0.0
        self.borrowed = 0.0  # The rank taken on from one that it must make way for.
        self.chain = self.borrowed_chain = 0  # How many times each rank has been passed on.
        self.shown_x = self.shown_y = 0.0  # The velocity that others reckon with.
        self.choice_x = self.choice_y = 0.0  # The velocity picked for this step.
        self.veer = 0.0  # How far it bears right, as a slope.
        self.tangled = 0  # Above 0 while it is in a heap of overlapping bodies.
        self.company = codes.ALONE
        self.crossed = False  # It touches one that can move and has another goal, or none.
        self.meets_pack = False  # It touches a fellow chaser that is in range, or waits.
        self.cornered = False  # It is at rest, and has to make way beside a wall.
        self.neighbours = 0  # How many it has; see `neighbours`.

        self.rest()
        if floor is None:
            self.mode, self.progress_at = codes.FIXED, -INF
        else:
            self.cell = self.floor.locate(self.x, self.y)

    def rest(self) -> None:
        """Stand still, and take this for the place to come back to."""
        self.mode = codes.RESTING
        self.aim_x, self.aim_y = self.x, self.y
        self.want_x = self.want_y = 0.0  # The velocity that it would take if it were alone.
        self.held_up = 0.0  # Seconds lately spent at well under that speed.
        self.insist_until = 0.0
        self.jostled_at = -INF  # When it was last deflected.
        self.alarmed = False  # It has got no nearer its goal for a while.
        self.braced = False  # It is stuck behind a body that cannot be moved, and stands still.
        self.displaced = False  # It had arrived, and others have pushed it away.
        self.spreading = False  # It was in a heap, and will be at home wherever it ends up.
        self.circling = self.waiting = False  # Behind fellow chasers, it goes round or waits.
        self.shut_out = False  # It waits among those with a longer range, as its own is full.
        self.presses = False  # It pushes in among them, as there is room.
        self.passage = 0  # The way out of the narrow passage that it is at, or 0.
        self.bound_for = 0  # The same for one that it has yet to reach.
        self.queuing = False  # It waits for its turn there.
        self.caught = False  # It is keeping pace with a goal that moves.

    def set_goal(self, goal: Goal | None) -> None:
        self.unsettle()
        if goal is not self.goal:
            self.best, self.behind_at, self.braced = INF, INF, False
            self.circling = self.waiting = self.presses = self.shut_out = False
            self.count_in(False)
        self.seen_x, self.closes_in = INF, False
        self.goal, self.field = goal, None  # type: ignore[assignment]
        self.target_number = -1 if goal is None else goal.target_number

    def settle(self) -> None:
        """Come to rest at the goal."""
        self.rest()
        self.settled, self.in_range, self.halted = True, False, True
        self.choice_x = self.choice_y = 0.0  # It does not coast on.
        self.count_in(True)

    def unsettle(self) -> None:
        self.settled = self.in_range = False

    def count_in(self, counted: bool) -> None:
        """Join or leave the count of those who have arrived at its goal."""
        if counted != self.counted:
            pool, change = self.goal.pool(), 1 if counted else -1
            pool.area = max(pool.area + change * self.radius * self.radius, 0.0)
            pool.count, self.counted = pool.count + change, counted
            if self.goal.ring is not None and not counted:
                self.goal.ring.note_departure()

    def evict(self, now: float) -> None:
        """Take note that others have pushed it from where it had come to rest."""
        self.contested, self.evicted_at = self.was_evicted(now), now

    def was_evicted(self, now: float) -> bool:
        return now < self.evicted_at + AGAIN

    def is_on_floor(self) -> bool:
        """Tell whether its node is open, rather than in a wall or off the map."""
        return self.cell >= 0 and self.floor.graph.costs[self.cell] < INF

    def stands(self) -> bool:
        """Tell whether it means to stay where it is for now, though it has a way to go."""
        if self.queuing or self.waiting or self.braced:
            return not self.is_clearing()
        return False

    def has_reason_to_stand(self) -> bool:
        if self.waiting or self.circling or self.presses:
            return True  # It is in an outer row round its target.
        if self.mode != codes.FIXED and self.speed == 0:
            return True
        return self.push_for > 0 or self.lag_for > 0

    def is_clearing(self) -> bool:
        """Tell whether it is stepping clear of a wall that it overlaps."""
        walks = self.mode == codes.WALKING and self.aim_kind == codes.DETOUR
        return self.may_overlap_wall != 0 and (walks or self.mode == codes.RETURNING)

    def is_standing_fast(self, now: float) -> bool:
        """Tell whether it is still, and cannot be moved."""
        return now > self.progress_at + STILL if self.mode == codes.FIXED else self.speed == 0

    def bars(self, other: Walker) -> bool:
        """Tell whether it is at rest, and too high in priority to make way for another."""
        return self.priority > other.priority and self.mode == codes.RESTING

    def is_walking(self) -> bool:
        return self.mode == codes.WALKING

    def has_goal_of(self, other: Walker) -> bool:
        """Tell whether two are bound for about the same point."""
        return abs(self.goal.x - other.goal.x) + abs(self.goal.y - other.goal.y) < other.radius

    def is_on_end_of(self, other: Walker) -> bool:
        """Tell whether it leaves no room for another at the end of that one's walk."""
        dx, dy, apart = self.x - other.end_x, self.y - other.end_y, self.radius + other.radius
        return dx * dx + dy * dy < apart * apart * ON_END * ON_END

    def sits_on_end_of(self, other: Walker, now: float) -> bool:
        """Tell whether it is there to stay, and has not merely been pushed there."""
        if not self.is_on_end_of(other):
            return False
        if self.mode == codes.FIXED or self.speed == 0:
            return self.is_standing_fast(now)
        if self.follows_plan or (self.goal is not None and not self.settled):
            return False
        dx, dy = self.aim_x - other.end_x, self.aim_y - other.end_y
        return math.sqrt(dx * dx + dy * dy) < self.radius + other.radius

    def is_at_home_on_end(self) -> bool:
        """Tell whether the place that it would come back to is the very end of its walk."""
        return abs(self.aim_x - self.end_x) + abs(self.aim_y - self.end_y) < SLIGHT * self.radius

    def lead_to(self, x: float, y: float) -> None:
        self.follows_plan, self.lead_x, self.lead_y = True, x, y

    def to_goal(self) -> float:
        dx, dy = self.goal.x - self.x, self.goal.y - self.y
        return math.sqrt(dx * dx + dy * dy)

    def to_aim(self) -> float:
        """Return the distance to its aim."""
        dx, dy = self.aim_x - self.x, self.aim_y - self.y
        return math.sqrt(dx * dx + dy * dy)

    def remaining(self) -> float:
        """Return about how far it has yet to walk."""
        return self.to_aim() + max(self.beyond, 0.0)
