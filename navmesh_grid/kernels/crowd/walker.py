"""All that free movement knows of one body."""

from __future__ import annotations

import math
from typing import Any

from navmesh_grid.kernels.crowd.goal import Goal
from navmesh_grid.kernels.crowd.pose import Pose
from navmesh_grid.kernels.crowd.wall_collider import WallCollider
from navmesh_grid.kernels.inlined import codes

INF = float("inf")


class Walker(Pose):
    """A disc. With no `walls` it is fixed: the game moves it, and others only avoid it."""

    def __init__(
        self, number: int, x: float, y: float, radius: float, walls: WallCollider | None
    ) -> None:
        Pose.__init__(self, number, x, y, radius)
        self.walls: WallCollider = walls  # type: ignore[assignment]
        self.index = -1  # Its place in the list of its `Motion`.

        # What it is. The mover sets these.
        self.speed = 0.0
        self.clearance = 0.0  # How far it keeps from walls.
        self.boxy = False  # Against walls it has the shape of a cell, not of a disc.
        self.axial = False  # It walks along the axes of the lattice.
        self.takes_turns = False  # Two such cannot pass in a corridor one cell wide.
        self.terrain_speed = self.any_angle = self.driven = False

        # Its route. With none it follows its goal's field.
        self.goal: Goal = None  # type: ignore[assignment]
        self.route: Any = None
        self.hops: Any = ()  # The indexes of the points that links leave.
        self.field: Any = None  # The goal's field when it last looked.
        self.quarry = -1  # The goal's, when it last looked.
        self.stop_distance = 0.0
        self.settled = False  # It rests at its goal, and counts in `Goal.area`.

        # See `steering`. At rest, the aim is the place to come back to.
        self.aim_kind = codes.NO_AIM
        self.beyond = 0.0  # About how far the goal is from the aim.
        self.on_track = False
        self.check_at = 0.0  # When it next looks at its route.

        # See `motion`.
        self.vx = self.vy = 0.0  # Its velocity in the last step.
        self.progress_at = 0.0  # When it last got anywhere, which was to the mark.
        self.mark_x = self.mark_y = 0.0
        self.patient_at = 0.0  # When it last had a good reason to stand.
        self.luck = self.luck_until = 0.0  # Added to its rank, to break a deadlock.

        # See `passage_locks`.
        self.precedence = 0.0  # Among those who share a turn, the highest goes first.

        # See `avoidance`.
        self.rank = 0.0
        self.borrowed = 0.0  # The rank taken on from one that it must make way for.
        self.chain = self.borrowed_chain = 0  # How many times each rank has been passed on.
        self.shown_x = self.shown_y = 0.0  # The velocity that others reckon with.
        self.choice_x = self.choice_y = 0.0  # The velocity picked for this step.
        self.veer = 0.0  # How far it bears right, as a slope.
        self.tangled = 0  # Above 0, it only tries to spread out.
        self.company = codes.ALONE
        self.cornered = False  # It is at rest, and has to make way beside a wall.
        self.neighbours = 0  # How many it has; see `neighbours`.

        self.rest()
        if walls is None:
            self.mode = codes.FIXED
        else:
            self.cell = self.walls.locate(x, y)

    def rest(self) -> None:
        """Stand still, and take this for the place to come back to."""
        self.mode = codes.RESTING
        self.aim_x, self.aim_y = self.x, self.y
        self.want_x = self.want_y = 0.0  # The velocity that it would take if it were alone.
        self.held_up = 0.0  # Seconds lately spent at well under that speed.
        self.insist_until = 0.0
        self.jostled_at = -INF  # When it was last deflected.
        self.alarms = 0  # How many spells of patience have run out since it got anywhere.
        self.passage = 0  # The way out of the narrow passage that it is at, or 0.
        self.queuing = False  # It waits for its turn there.
        self.caught = False  # It is keeping pace with a goal that moves.

    def set_goal(self, goal: Goal | None) -> None:
        self.unsettle()
        if goal is not self.goal:
            self.caught = False
        self.goal, self.field = goal, None  # type: ignore[assignment]
        self.quarry = -1 if goal is None else goal.quarry

    def settle(self) -> None:
        """Come to rest at the goal."""
        self.rest()
        self.settled = True
        self.goal.area += self.radius * self.radius

    def unsettle(self) -> None:
        if self.settled:
            self.goal.area = max(self.goal.area - self.radius * self.radius, 0.0)
            self.settled = False

    def is_walking(self) -> bool:
        return self.mode == codes.WALKING

    def to_aim(self) -> float:
        """Return the distance to its aim."""
        dx, dy = self.aim_x - self.x, self.aim_y - self.y
        return math.sqrt(dx * dx + dy * dy)

    def remaining(self) -> float:
        """Return about how far it has yet to walk."""
        return self.to_aim() + max(self.beyond, 0.0)
