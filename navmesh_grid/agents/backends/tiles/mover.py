"""Tile-locked movement: bodies stand on cells' centres, and step to cells that are free."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping

from navmesh_grid.agents.backends.ground.mover import (
    Course,
    Event,
    Landing,
    take_events,
    take_links,
)
from navmesh_grid.agents.backends.ground.terrain_speeds import TerrainSpeeds
from navmesh_grid.agents.backends.tiles.jam import cells_under
from navmesh_grid.agents.backends.tiles.resolver import DeadlockResolver
from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.hit_boxes import RelativeBox
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.options import Options
from navmesh_grid.floor_plans.detours import Delay
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Geometry, Point
from navmesh_grid.grid import Link
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.goal import Goal
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.kernels.locomotion.tiles.reservations import ReservationTable, TileWalker
from navmesh_grid.kernels.locomotion.tiles.stepper import TileStepper

_LOOKS_ROUND = 10  # In cells: how far off a walker sees the bodies that it cannot move.
_SAME_BUSINESS = 2  # In cells: a goal that moves less leaves a walker's part in a plan as it is.
_FLOURISH = 0.75  # In cells: how far the game may move a body on a step, as for a bob.
_LEAP_FLOURISH = 3.0  # The same on a link, as for a jump.
_INSIDE = 0.95  # Of the distance between the centres of two that are side by side.
_IMMOVABLE = 60.0  # Seconds lost by a route through a body that cannot be moved.
_AT_ONCE = 1e-12  # Seconds.


class TileMover:
    """A `Mover` whose poses are walkers, over the kernels in ``kernels.tiles``.

    Each map has a table, with a stepper for it and a resolver for that.
    """

    def __init__(self, now: float, avoidance: bool) -> None:
        self._clock, self._avoids, self._terrain_speeds = Clock(now), avoidance, TerrainSpeeds()
        self._resolvers: dict[tuple[int, Geometry], DeadlockResolver] = {}  # By map and layout.
        self._resolver_of: dict[TileWalker, DeadlockResolver] = {}
        self._fixed: dict[
            TileWalker, dict[ReservationTable, int]
        ] = {}  # Each with its cell on its map's tables.

    def add(self, member: Member, binding: NavBinding, shape: Shape) -> TileWalker:
        options, walker = member.options, TileWalker(member.adapter.pose, binding.floor)
        walker.size, walker.speed, walker.priority = binding.size, options.speed, options.priority
        walker.terrain_speed = bool(options.terrain_speed)
        if isinstance(options.terrain_speed, Mapping):
            walker.speed_map = self._terrain_speeds.take(walker, binding, options.terrain_speed)
        resolver = self._resolver_of[walker] = self._resolver_for(
            walker.map_id, binding.layers.geometry
        )
        resolver.stepper.table.add(walker)
        resolver.stepper.put(walker, walker.x, walker.y)
        self.stand_firm(walker, member.stands_firm)
        return walker

    def add_fixed(self, like: Pose) -> TileWalker:
        walker = TileWalker(like, None)
        self._fixed[walker] = {}
        self._stand(walker)
        return walker

    def holder_of(self, like: Pose, options: Options | None) -> int | None:
        walker, point = TileWalker(like, None), (like.x, like.y)
        if options is not None:
            self._resolver_for(like.map_id, options.nav.grid.geometry)
            walker.size = options.nav.size
            point = options.nav.grid.geometry.center_of(options.nav.geometry.cell_at(point))
        for table in self._tables(like.map_id):
            cell = table.cell_at(*point)
            other = table.holder(walker, cell) if cell >= 0 else None
            if other is table.fixture and options is not None:
                under = cells_under(table, walker, cell)
                return next(
                    each.number for each, at in self._fixed.items() if at.get(table) in under
                )
            if other is not None and other is not table.fixture:
                return other.number
        return None

    def vacancy(
        self, walker: TileWalker, binding: NavBinding, map_id: int, point: Point, how: Landing
    ) -> Point | None:
        resolver, floor = self._resolver_for(map_id, binding.layers.geometry), binding.floor
        if (cell := floor.locate(*point)) < 0:
            return point
        probe, table = TileWalker(walker, floor), resolver.stepper.table
        probe.size, probe.priority = binding.size, walker.priority
        probe.slot = walker.slot if resolver is self._resolver_of[walker] else 0
        found = -1
        if how is Landing.BESIDE:
            table.fixed[cell] += 1
            found = resolver.stepper.vacancy(probe, cell, codes.VACANCY)
            table.fixed[cell] -= 1
        if found < 0:
            purpose = codes.LANDING if how is Landing.NEAR else codes.VACANCY
            found = resolver.stepper.vacancy(probe, cell, purpose)
        return None if found < 0 else (floor.node_x(found), floor.node_y(found))

    def resting_place(self, walker: TileWalker, point: Point) -> Point:
        floor = walker.floor
        if (cell := floor.locate(*point)) == walker.cell:
            return point
        found = self._resolver_of[walker].stepper.cell_for(walker, *point)
        return point if found in (-1, cell) else (floor.node_x(found), floor.node_y(found))

    def stand_firm(self, walker: TileWalker, is_firm: bool) -> None:
        if is_firm:
            self._resolver_of[walker].excuse(walker)
        walker.own_cell = walker.cell if is_firm else -1

    def land(self, walker: TileWalker) -> None:
        """Adding it has put it on a free cell."""

    def remove(self, walker: TileWalker) -> None:
        if walker in self._fixed:
            for table, cell in self._fixed.pop(walker).items():
                table.fixed[cell] -= 1
            return
        resolver = self._resolver_of.pop(walker)
        resolver.forget(walker)
        resolver.stepper.table.remove(walker)
        self._terrain_speeds.give_up(walker)

    def set_speed(self, walker: TileWalker, speed: float) -> None:
        walker.speed = speed

    def set_priority(self, walker: TileWalker, priority: float) -> None:
        self._resolver_of[walker].excuse(walker)
        walker.priority = priority

    def push(self, walker: TileWalker, offset: Point, seconds: float, keeps_home: bool) -> None:
        self._resolver_of[walker].excuse(walker)
        walker.push_x, walker.push_y = walker.push_x + offset[0], walker.push_y + offset[1]
        walker.push_for = max(seconds, _AT_ONCE)
        walker.keeps_home = keeps_home

    def keep_off(self, walker: TileWalker, other: TileWalker | None, box: RelativeBox) -> None:
        """It keeps off every cell that another holds."""

    def touch(self, walker: TileWalker, point: Point, radius: float) -> float:
        touches = self._resolver_of[walker].stepper.table.touches(walker, walker.cell, *point)
        return math.dist((walker.x, walker.y), point) if touches else 0.0

    def step(self, walker: TileWalker, direction: int) -> bool:
        resolver = self._resolver_of[walker]
        resolver.excuse(walker)
        has_stepped = resolver.stepper.step(walker, direction)
        if has_stepped:
            resolver.stepper.rest(walker, None)
        elif resolver.stepper.may_step(walker, direction):
            target = walker.cell + resolver.stepper.table.lattice.offsets[direction]
            resolver.ask_way(walker, target, self._clock.now)
        walker.own_cell = walker.cell
        return has_stepped

    def aim_of(self, walker: TileWalker) -> Point:
        if walker.mode == codes.WALKING or walker.home < 0:
            return walker.x, walker.y
        return walker.floor.node_x(walker.home), walker.floor.node_y(walker.home)

    def place(self, walker: TileWalker, point: Point) -> None:
        if walker in self._fixed:
            walker.x, walker.y = point
            self._stand(walker)
            return
        floor, body = walker.floor, (walker.x + walker.lag_x, walker.y + walker.lag_y)
        leeway = (
            (_LEAP_FLOURISH if walker.heading < 0 else _FLOURISH)
            * floor.stride
            * bool(walker.lag_for)
        )
        if math.dist(point, body) < leeway or (floor.locate(*point) == walker.cell >= 0):
            walker.hopped |= not walker.lag_for  # Back to its centre.
            return
        resolver, goal, is_walking = (
            self._resolver_of[walker],
            walker.goal,
            walker.mode == codes.WALKING,
        )
        is_firm = walker.cell == walker.own_cell
        resolver.excuse(walker)
        resolver.stepper.put(walker, *point)
        self.stand_firm(walker, is_firm)
        if is_walking:
            resolver.stepper.release(walker)
        else:
            resolver.stepper.rest(walker, None)
            walker.home_x, walker.home_y = walker.x, walker.y
        if goal is not None and not is_walking:
            self._clock.events.extend([(walker.number, codes.FREED), (walker.number, codes.LOST)])
        self._clock.events.append((walker.number, codes.SHIFTED))

    def follow(self, walker: TileWalker, course: Course) -> None:
        resolver, old, new = self._resolver_of[walker], walker.goal, course.goal
        if walker.follows_plan:
            moved = math.inf if old is None else math.dist((old.x, old.y), (new.x, new.y))
            if moved > _SAME_BUSINESS * walker.floor.stride:
                resolver.excuse(walker)
        resolver.stepper.follow(walker, course)

    def halt(self, walker: TileWalker, goal: Goal | None = None) -> None:
        resolver = self._resolver_of[walker]
        resolver.excuse(walker)
        resolver.stepper.rest(walker, goal)

    def follow_edit(self, binding: NavBinding) -> None:
        """Each step is checked as it is taken, and those at rest look at their cells often."""

    def is_walking(self, walker: TileWalker) -> bool:
        return walker.mode == codes.WALKING or walker.lag_for > 0

    def cost_ahead(self, walker: TileWalker) -> float:
        return self._resolver_of[walker].stepper.cost_ahead(walker)

    def next_stop(self, walker: TileWalker) -> Point | None:
        return None  # Its pose is there already.

    def delays(self, walker: TileWalker) -> list[Delay]:
        return [Delay(*disc, _IMMOVABLE * walker.speed) for disc in self.immovables(walker)]

    def immovables(self, walker: TileWalker) -> list[Disc]:
        floor, table = walker.floor, self._resolver_of[walker].stepper.table
        discs = [
            (each.x, each.y, _INSIDE * (each.radius + walker.radius))
            for each in table.walkers[1:]
            if each is not walker and not each.is_movable_by(walker) and not self.is_walking(each)
        ]
        geometry = next(
            key[1] for key, each in self._resolvers.items() if each.stepper.table is table
        )
        for cells in self._fixed.values():
            if table in cells:
                center = geometry.center_of(table.lattice.cell(cells[table]))
                discs.append((*center, _INSIDE * (floor.room + walker.radius)))
        reach = _LOOKS_ROUND * floor.stride
        return [disc for disc in discs if math.dist(disc[:2], (walker.x, walker.y)) < reach]

    def run(self, seconds: float) -> None:
        self._terrain_speeds.catch_up()
        self._clock.advance(seconds)
        for resolver in self._resolvers.values():
            resolver.work(self._clock.now)
            resolver.stepper.run(seconds)

    def catch_up(self, walker: TileWalker) -> bool:
        return False

    def take_events(self) -> list[tuple[int, Event]]:
        return take_events(self._clock)

    def take_links(self) -> list[tuple[int, Link]]:
        return take_links(self._clock)

    def _resolver_for(self, map_id: int, geometry: Geometry) -> DeadlockResolver:
        if (map_id, geometry) not in self._resolvers:
            table = ReservationTable(Lattice(geometry), self._avoids)
            self._resolvers[map_id, geometry] = DeadlockResolver(TileStepper(self._clock, table))
            for walker in self._fixed:
                self._stand(walker)
        return self._resolvers[map_id, geometry]

    def _tables(self, map_id: int) -> Iterator[ReservationTable]:
        return (each.stepper.table for key, each in self._resolvers.items() if key[0] == map_id)

    def _stand(self, walker: TileWalker) -> None:
        """Have a fixed body hold the cell that it is in, and no other."""
        cells = self._fixed[walker]
        for table in self._tables(walker.map_id):
            if table in cells:
                table.fixed[cells.pop(table)] -= 1
            if (cell := table.cell_at(walker.x, walker.y)) >= 0:
                cells[table] = cell
                table.fixed[cell] += 1
