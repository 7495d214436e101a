"""Free movement: discs that walk at any angle, steer round one another and slide along walls."""

from __future__ import annotations

import math
import weakref
from collections.abc import Mapping

from navmesh_grid.agents.backends.free.resolver import DeadlockResolver
from navmesh_grid.agents.backends.ground.mover import (
    Course,
    Event,
    Landing,
    take_events,
    take_links,
)
from navmesh_grid.agents.backends.ground.terrain_speeds import TerrainSpeeds
from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.hit_boxes import RelativeBox
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.options import Options
from navmesh_grid.floor_plans.detours import Delay
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Point
from navmesh_grid.grid import Link
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.locomotion.free.delays import delays_near, walkers_near
from navmesh_grid.kernels.locomotion.free.motion import Motion
from navmesh_grid.kernels.locomotion.free.walker import KeepOutBox, Walker
from navmesh_grid.kernels.locomotion.goal import Goal
from navmesh_grid.kernels.locomotion.pose import Pose

_LOOKS_ROUND = 10  # In cells: how far off a walker sees the bodies that would hold it up.
_SAME_BUSINESS = 2  # In cells: a goal that moves less leaves a walker's part in a jam as it is.
_TO_PASS = 2.1  # In radii: the room that two need to pass each other.
_TOUCH = 0.8  # The share of their radii's sum to which two may close in a crush.
_AT_ONCE = 1e-12  # Seconds.


class FreeMover:
    """A `Mover` whose poses are walkers, over the kernels in ``kernels.crowd``."""

    def __init__(self, now: float, avoidance: bool) -> None:
        self._motion = Motion(now, avoidance)
        self._resolver = DeadlockResolver(self._motion)
        self._bindings: weakref.WeakSet[NavBinding] = weakref.WeakSet()
        self._terrain_speeds = TerrainSpeeds()

    def add(self, member: Member, binding: NavBinding, shape: Shape) -> Walker:
        options, nav, geometry = member.options, member.options.nav, binding.geometry
        if binding not in self._bindings:
            self._share_passages(binding)
        walker = Walker(member.adapter.pose, binding.floor)
        walker.shape, walker.cells, walker.boxy = shape.copy(), binding.plan.cells, shape.boxy
        walker.speed, walker.driven = options.speed, member.adapter.driver is not None
        walker.priority, walker.any_angle = options.priority, options.walks_at_any_angle
        walker.terrain_speed = bool(options.terrain_speed)
        if isinstance(options.terrain_speed, Mapping):
            walker.speed_map = self._terrain_speeds.take(walker, binding, options.terrain_speed)
        in_lanes = binding.plan.is_cellular and geometry.orientation != "hexagonal"
        walker.axial = in_lanes and not walker.any_angle and nav.diagonals == "never"
        walker.takes_turns = _TO_PASS * walker.radius > nav.size * geometry.room
        self._motion.add(walker)
        return walker

    def add_fixed(self, like: Pose) -> Walker:
        walker = Walker(like, None)
        self._motion.add(walker)
        return walker

    def holder_of(self, like: Pose, options: Options | None) -> int | None:
        return None  # Discs that overlap push each other apart.

    def vacancy(
        self, walker: Walker, binding: NavBinding, map_id: int, point: Point, how: Landing
    ) -> Point | None:
        return point  # `land` finds the place.

    def resting_place(self, walker: Walker, point: Point) -> Point:
        return point

    def stand_firm(self, walker: Walker, is_firm: bool) -> None:
        """Discs pass each other in a door."""

    def land(self, walker: Walker) -> None:
        self._motion.steering.aiming.land(walker)
        walker.rest()

    def remove(self, walker: Walker) -> None:
        self._resolver.excuse(walker)
        self._motion.remove(walker)
        walker.keep_out = None  # type: ignore[assignment]
        self._terrain_speeds.give_up(walker)

    def set_speed(self, walker: Walker, speed: float) -> None:
        walker.speed = speed

    def set_priority(self, walker: Walker, priority: float) -> None:
        self._resolver.excuse(walker)
        walker.priority = priority

    def push(self, walker: Walker, offset: Point, seconds: float, keeps_home: bool) -> None:
        self._resolver.excuse(walker)
        walker.push_x, walker.push_y = walker.push_x + offset[0], walker.push_y + offset[1]
        walker.push_for, walker.keeps_home = max(seconds, _AT_ONCE), keeps_home

    def keep_off(self, walker: Walker, other: Walker | None, box: RelativeBox) -> None:
        walker.keep_out = None if other is None else KeepOutBox(other, *box)  # type: ignore[assignment]

    def touch(self, walker: Walker, point: Point, radius: float) -> float:
        return walker.radius + radius

    def step(self, walker: Walker, direction: int) -> bool:
        return False  # Its bodies are not on the lattice.

    def aim_of(self, walker: Walker) -> Point:
        return walker.aim_x, walker.aim_y

    def place(self, walker: Walker, point: Point) -> None:
        if walker.follows_plan and math.dist(point, (walker.x, walker.y)) > walker.floor.stride:
            self._resolver.excuse(walker)
        self._motion.place(walker, *point)

    def follow(self, walker: Walker, course: Course) -> None:
        old, new = walker.goal, course.goal
        if walker.follows_plan and walker.is_walking():
            moved = math.dist((old.x, old.y), (new.x, new.y))
            if moved > _SAME_BUSINESS * walker.floor.stride:
                self._resolver.excuse(walker)
        self._motion.steering.follow(walker, course)

    def halt(self, walker: Walker, goal: Goal | None = None) -> None:
        self._resolver.excuse(walker)
        walker.set_goal(goal)
        walker.halted = walker.is_walking()
        walker.rest()
        if goal is not None:
            self._motion.settle(walker)

    def follow_edit(self, binding: NavBinding) -> None:
        self._motion.doubt_routes(binding.floor)
        self._resolver.follow_edit()

    def is_walking(self, walker: Walker) -> bool:
        return walker.is_walking()

    def cost_ahead(self, walker: Walker) -> float:
        return self._motion.steering.by_route.cost_ahead(walker)

    def next_stop(self, walker: Walker) -> Point | None:
        node = self._motion.steering.aiming.node_ahead(walker)
        return None if node < 0 else (walker.floor.node_x(node), walker.floor.node_y(node))

    def delays(self, walker: Walker) -> list[Delay]:
        near = delays_near(self._motion.walkers, walker, _LOOKS_ROUND * walker.floor.stride)
        return [Delay(x, y, radius, seconds * walker.speed) for x, y, radius, seconds in near]

    def immovables(self, walker: Walker) -> list[Disc]:
        reach = _LOOKS_ROUND * walker.floor.stride
        near = walkers_near(self._motion.walkers, walker, reach)
        still = (each for each in near if each.speed == 0 and each is not walker)
        return [(each.x, each.y, _TOUCH * (each.radius + walker.radius)) for each in still]

    def run(self, seconds: float) -> None:
        self._terrain_speeds.catch_up()
        self._resolver.work(self._bindings)
        self._motion.run(seconds)

    def catch_up(self, walker: Walker) -> bool:
        return self._motion.stepper.catch_up(walker)

    def take_events(self) -> list[tuple[int, Event]]:
        return take_events(self._motion.clock)

    def take_links(self) -> list[tuple[int, Link]]:
        return take_links(self._motion.clock)

    def _share_passages(self, binding: NavBinding) -> None:
        """Floors of the same cells number them alike, so their walkers can take turns together."""
        for other in self._bindings:
            if (
                other.layers is binding.layers
                and other.plan.cell_geometry == binding.plan.cell_geometry
            ):
                binding.plan.cells.locks = other.plan.cells.locks
        self._bindings.add(binding)
