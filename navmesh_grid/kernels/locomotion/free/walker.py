"""Walker: all that free movement knows of one body."""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF, SLIGHT
from navmesh_grid.kernels.floors.cell_floor import CellFloor
from navmesh_grid.kernels.floors.floor import Floor
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.floors.vectors import distance_to_line, length_of
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.free.state import (
    ArrivalState,
    AvoidanceState,
    PassageState,
    PlaceState,
    ProgressState,
    RouteState,
)
from navmesh_grid.kernels.locomotion.ground_pose import GroundPose
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.kernels.locomotion.targets.goal import Goal
from navmesh_grid.kernels.locomotion.targets.range import Range

ON_END = 0.9  # A share of the radii's sum. A walker can squeeze in beside a body farther off.
STILL = 0.2  # Seconds without a move, after which a fixed body counts as standing.


class Walker(GroundPose):
    """A disc that moves at any angle. `state` describes its parts."""

    def __init__(self, like: Pose, floor: Floor | None) -> None:
        GroundPose.__init__(self, like, floor)
        self.index = -1  # Its place in `Motion.walkers`.
        self.neighbour_count = 0
        self.target_number = codes.NOBODY  # Its goal's `target_number` at the last review.

        # The mover sets these.
        self.shape: Shape = None  # type: ignore[assignment]
        self.cells: CellFloor = None  # type: ignore[assignment]
        self.keeps_to_lanes = False  # It walks along the lines between the centres of cells.
        self.any_angle = self.is_driven = False
        self.lead_x = self.lead_y = 0.0  # The point that a joint plan leads it to.

        # A step works out these velocities in turn.
        self.want_x = self.want_y = 0.0  # What it would do if it were alone.
        self.drive_x = self.drive_y = 0.0  # What it tries, after avoidance and any easing.
        self.vx = self.vy = 0.0  # What walls and other bodies let it do.

        # Avoidance sets these. Every neighbour reads them, which is quicker here than in a part.
        self.rank = 0.0  # Walkers of a lower rank clear its way.
        self.shown_x = self.shown_y = 0.0  # The velocity that others expect of it.

        self.from_x, self.from_y, self.from_cell = self.x, self.y, -1  # When the frame began.
        self.clearing_for = 0.0  # Seconds spent stepping clear of a wall that it overlaps.
        self.route, self.progress, self.arrival = RouteState(), ProgressState(), ArrivalState()
        self.avoidance, self.passage = AvoidanceState(), PassageState()
        self.place = PlaceState()
        if self.handling is not None:
            self.vx, self.vy = self.handling.vx, self.handling.vy
        self.route.set_home(self.x, self.y, -INF)
        if floor is None:
            self.progress.note_gain(-INF)
        else:
            self.cell = self.floor.locate(self.x, self.y)

    def rest(self) -> None:
        """Stand still, and make this place its home."""
        self.mode, self.want_x, self.want_y = codes.RESTING, 0.0, 0.0
        self.stop_waiting(self.wait_reason)
        self.route.set_home(self.x, self.y, -INF)
        self.progress.relax()
        self.arrival.rest()
        self.avoidance.stop_spreading()
        self.passage.leave()

    def halt(self) -> None:
        """Come to rest at the end of a walk. Only a walker with an acceleration may coast on."""
        self.rest()
        self.halted, self.drive_x, self.drive_y = True, 0.0, 0.0

    def set_goal(self, goal: Goal | None, reach: Range | None) -> None:
        self.arrival.unsettle()
        self.route.forget_goal()
        if goal is not self.goal or reach is not self.range:
            if self.wait_reason != codes.FOR_TURN:
                self.stop_waiting(self.wait_reason)
            self.progress.measure_from(INF)
            self.place.leave()
        self.goal, self.range = goal, reach  # type: ignore[assignment]
        self.target_number = codes.NOBODY if goal is None else goal.target_number

    def lead_to(self, x: float, y: float) -> None:
        self.follows_plan, self.lead_x, self.lead_y = True, x, y

    def is_target(self) -> bool:
        """Tell whether others have gone after it, and its body goes where its pose does."""
        return self.pursued is not None and self.mode != codes.FIXED and not self.balked

    def is_queuing(self) -> bool:
        return self.wait_reason == codes.FOR_TURN

    def lacks_slot(self) -> bool:
        return self.wait_reason == codes.FOR_SLOT

    def awaits_others(self) -> bool:
        """Tell whether it waits for its turn, for a slot or for the game."""
        return codes.FOR_TURN <= self.wait_reason <= codes.FOR_GAME

    def stands(self) -> bool:
        """Tell whether it means to stay where it is for now, though it has some way to go."""
        return self.awaits_others() and not self.is_clearing()

    def has_reason_to_stand(self) -> bool:
        if self.wait_reason == codes.FOR_GAME or (self.mode != codes.FIXED and self.speed == 0):
            return True
        if self.place.slot is not None and self.push_for == 0:
            return self.place.is_excused
        return Pose.has_reason_to_stand(self)

    def is_escaping(self) -> bool:
        """Tell whether it is walking out of a wall."""
        return self.mode == codes.WALKING and self.route.aim_kind == codes.ESCAPE

    def is_clearing(self) -> bool:
        """Tell whether it is stepping clear of a wall that it overlaps."""
        if self.mode == codes.RETURNING:
            return self.route.may_overlap_wall
        return self.mode == codes.WALKING and self.route.aim_kind == codes.CLEARING

    def is_standing_fast(self, now: float) -> bool:
        """Tell whether it is still, and cannot be moved."""
        if self.mode == codes.FIXED:
            return now > self.progress.gained_at + STILL
        return self.speed == 0

    def bars(self, other: Walker) -> bool:
        """Tell whether it is resting, and has too high a priority to make way for another."""
        return self.priority > other.priority and self.mode == codes.RESTING

    def stands_for(self, other: Walker) -> bool:
        """Tell whether it is on its slot, and keeps that when another of its pack comes by.

        Only a walker with a slot in range may push through, and never through its own row of slots.
        """
        slot, theirs = self.place.slot, other.place.slot
        if slot is None or other.goal is None or self.place.slots is not other.goal.slots:
            return False
        if not (self.arrival.is_settled or self.lacks_slot()) or self.priority < other.priority:
            return False
        if theirs is None or not theirs.is_in_range:
            return not other.place.is_retreating
        return slot.is_in_range and slot.reach < theirs.reach + other.radius

    def squeezes_by(self, other: Walker, now: float) -> bool:
        """Tell whether it is a companion that must get past another, or else trap their leader."""
        if not (self.place.is_retreating and now < self.progress.insist_until):
            return False
        is_fellow = other.goal is not None and other.goal.slots is self.goal.slots
        return is_fellow and self.range.kind == codes.FOLLOW

    def is_hemmed_in(self) -> bool:
        """Tell whether walls leave no room on either side for another of its size to pass."""
        length, floor = self.to_aim(), self.floor
        if length == 0:
            return False
        scale = (2 * self.radius + self.shape.clearance) / length
        dx, dy = (self.y - self.route.aim_y) * scale, (self.route.aim_x - self.x) * scale
        if floor.travel(self.cell, self.x, self.y, dx, dy):
            return False
        return not floor.travel(self.cell, self.x, self.y, -dx, -dy)

    def will_pass(self, x: float, y: float, reach: float) -> bool:
        points, from_x, from_y = self.route.points, self.x, self.y
        for index in range(self.cursor, 0 if points is None else len(points)):
            to_x, to_y = points[index]
            if distance_to_line(x, y, from_x, from_y, to_x, to_y) < reach:
                return True
            from_x, from_y = to_x, to_y
        return False

    def sees(self, other: Walker) -> bool:
        """Tell whether no wall lies between its middle and another walker's."""
        return self.floor.sees(self.cell, self.x, self.y, other.x, other.y)

    def is_on_end_of(self, other: Walker) -> bool:
        """Tell whether it leaves no room for another walker at the end of that walker's route."""
        dx, dy = self.x - other.route.end_x, self.y - other.route.end_y
        apart = self.radius + other.radius
        return dx * dx + dy * dy < apart * apart * ON_END * ON_END

    def sits_on_end_of(self, other: Walker, now: float) -> bool:
        """Like `is_on_end_of`, but only if it will stay, and has not just been pushed there."""
        if not self.is_on_end_of(other):
            return False
        if self.mode == codes.FIXED or self.speed == 0:
            return self.is_standing_fast(now)
        if self.follows_plan or (self.goal is not None and not self.arrival.is_settled):
            return False
        dx, dy = self.route.aim_x - other.route.end_x, self.route.aim_y - other.route.end_y
        return length_of(dx, dy) < self.radius + other.radius

    def is_at_home_on_end(self) -> bool:
        """Tell whether its home is the very end of its route."""
        gap = abs(self.route.aim_x - self.route.end_x) + abs(self.route.aim_y - self.route.end_y)
        return gap < SLIGHT * self.radius

    def to_goal(self) -> float:
        dx, dy = self.goal.x - self.x, self.goal.y - self.y
        return length_of(dx, dy)

    def to_aim(self) -> float:
        dx, dy = self.route.aim_x - self.x, self.route.aim_y - self.y
        return length_of(dx, dy)

    def swing(self) -> float:
        """Return how far a walker with `Handling` may stray from its route in a turn."""
        return max(self.radius, self.floor.room)

    def stopping_distance(self) -> float:
        """Return how far it would go if it braked now."""
        return (
            0.0 if self.handling is None else self.handling.stopping_distance(self.handling.speed())
        )

    def extra_seconds(self) -> float:
        """Return the seconds by which its handling makes it more patient."""
        return self.seconds_to_turn_back(self.floor.stride)

    def to_place(self) -> float:
        dx, dy = self.place.x - self.x, self.place.y - self.y
        return length_of(dx, dy)

    def place_ahead(self) -> tuple[float, float] | None:
        return (self.place.x, self.place.y) if self.place.is_set else None

    def to_threat(self) -> float:
        """Return how far a fleer is from its threat, as the game measures that."""
        self.range.measure(self.x, self.y)
        return self.range.distance

    def closes_on_hit_box(self) -> bool:
        """Tell whether hit boxes, and not discs, say how near its target it may come."""
        reach = self.range
        if reach is None or reach.widest_gap < 0:
            return False
        return reach.own.is_exact or reach.goal.body.is_exact

    def presses_in(self) -> bool:
        """Tell whether it is in a pack that must touch a walking target.

        If it slowed down it would lose its place, so only the stepper keeps it out of the target.
        A walker with `Handling` still brakes, since it would be slow to set off again.
        """
        if self.range is None or self.neighbour_count < 2:
            return False
        return self.range.farthest == 0 and self.range.presses()

    def is_in_range(self) -> bool:
        """Tell whether it has been reported as in range of its target, or in its zone."""
        return self.range is not None and self.range.is_met

    def remaining(self) -> float:
        return self.to_aim() + max(self.route.beyond, 0.0)
