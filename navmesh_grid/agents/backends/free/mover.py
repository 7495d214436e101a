"""FreeMover: the `Mover` for discs that walk at any angle."""

from __future__ import annotations

import math

from navmesh_grid.agents.backends.free.jam import FreeJams
from navmesh_grid.agents.backends.ground.mover import LOOKS_ROUND, Mover, MoveRequest
from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.deadlock.resolver import DeadlockResolver
from navmesh_grid.agents.member import Member
from navmesh_grid.floor_plans.detours import Delay
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.locomotion.free.delays import delays_near, walkers_near
from navmesh_grid.kernels.locomotion.free.motion import Motion
from navmesh_grid.kernels.locomotion.free.walker import Walker
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.kernels.locomotion.targets.goal import Goal
from navmesh_grid.kernels.locomotion.targets.range import Range

_TO_PASS = 2.1  # In radii: the room that two walkers need to pass each other.
_TOUCH = 0.8  # The share of their radii's sum to which two walkers may close in a crush.
_CROWDED = 2.0  # In radii, added to a cell: the reach of a door, which others may be standing on.


class FreeMover(Mover[Walker]):
    def __init__(self, now: float, avoidance: bool) -> None:
        super().__init__(now)
        self.motion = Motion(self.clock, avoidance)
        jams = FreeJams(self.motion)
        self._resolver, self._bindings = DeadlockResolver(jams), jams.bindings

    def add_fixed(self, like: Pose) -> Walker:
        walker = Walker(like, None)
        self.motion.add(walker)
        return walker

    def place(self, walker: Walker, point: Point) -> None:
        if walker.lag_for and self.is_in_transit(walker, point):
            return
        if walker.follows_plan and math.dist(point, (walker.x, walker.y)) > walker.floor.stride:
            self.leave_plan(walker)
        self.motion.place(walker, *point)

    def halt(self, walker: Walker, goal: Goal | None = None, reach: Range | None = None) -> None:
        self.leave_plan(walker)
        self.motion.stop(walker, goal, reach)

    def follow_edit(self, binding: NavBinding) -> None:
        self.motion.follow_edit(binding.floor)
        for walker in self._resolver.bodies:
            if not walker.floor.is_open(walker.cell):
                self.leave_plan(walker)  # It must first get out of the wall that was built on it.

    def catch_up(self, walker: Walker) -> bool:
        return self.motion.stepper.catch_up(walker)

    def aim_of(self, walker: Walker) -> Point:
        return walker.route.aim_x, walker.route.aim_y

    def path_start(self, walker: Walker) -> Point:
        floor, node = walker.floor, self.motion.steering.aiming.node_ahead(walker)
        return (walker.x, walker.y) if node < 0 else (floor.node_x(node), floor.node_y(node))

    def cost_ahead(self, walker: Walker) -> float:
        return self.motion.steering.by_route.cost_ahead(walker)

    def hidden_place(self, walker: Walker) -> Point | None:
        place = (
            walker.place_ahead()
            if walker.is_walking() and walker.floor.is_open(walker.cell)
            else None
        )
        return (
            None
            if place is None or self.motion.steering.aiming.is_open_to(walker, *place)
            else place
        )

    def give_up_place(self, walker: Walker) -> None:
        self.motion.assigner.give_up(walker)

    def door_reach(self, walker: Walker) -> float:
        return walker.floor.stride + _CROWDED * walker.radius

    def delays(self, walker: Walker) -> list[Delay]:
        near = delays_near(self.motion.walkers, walker, LOOKS_ROUND * walker.floor.stride)
        return [Delay(x, y, radius, seconds * walker.speed) for x, y, radius, seconds in near]

    def immovables(self, walker: Walker) -> list[Disc]:
        near = walkers_near(self.motion.walkers, walker, LOOKS_ROUND * walker.floor.stride)
        still = (each for each in near if each.speed == 0 and each is not walker)
        return [(each.x, each.y, _TOUCH * (each.radius + walker.radius)) for each in still]

    def _add(self, member: Member, binding: NavBinding, shape: Shape) -> Walker:
        options, nav, geometry = member.options, member.options.nav, binding.geometry
        if binding not in self._bindings:
            self._share_passages(binding)
        walker, driver = Walker(member.adapter.pose, binding.floor), member.adapter.driver
        walker.shape, walker.cells = shape.copy(), binding.plan.cells
        walker.is_driven, walker.any_angle = driver is not None, options.walks_at_any_angle
        if getattr(driver, "is_rigid", False) and member.build.box is not None:
            walker.is_rigid, walker.bulk = True, max(walker.radius, *member.build.box)
        if options.facing is not None and member.build.box is not None:
            walker.shape.overhang = math.hypot(*member.build.box) - min(member.build.box)
        has_lanes = binding.plan.is_cellular and geometry.orientation != "hexagonal"
        walker.keeps_to_lanes = has_lanes and not walker.any_angle and nav.diagonals == "never"
        walker.passage.takes_turns = _TO_PASS * walker.radius > nav.size * geometry.room
        self.motion.add(walker)
        return walker

    def _remove(self, walker: Walker) -> None:
        self._resolver.forget(walker)
        self.motion.remove(walker)

    def _changes_goal(self, walker: Walker, goal: Goal) -> bool:
        return walker.is_walking() and super()._changes_goal(walker, goal)

    def _follow(self, walker: Walker, request: MoveRequest) -> None:
        self.motion.steering.follow(walker, request)

    def _run(self, seconds: float) -> None:
        stalled = [each for each in self.clock.take_stalled() if each.index >= 0]
        stalled.sort(key=lambda each: each.progress.gained_at)
        self._resolver.work(stalled, self.clock.now)
        self.motion.run(seconds)

    def _share_passages(self, binding: NavBinding) -> None:
        """Floors of the same cells number them alike, so their walkers can take turns together."""
        for other in self._bindings:
            is_same_map = other.layers is binding.layers
            if is_same_map and other.plan.cell_geometry == binding.plan.cell_geometry:
                binding.plan.cells.locks = other.plan.cells.locks
        self._bindings.add(binding)
