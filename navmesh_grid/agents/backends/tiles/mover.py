"""TileMover: the `Mover` for bodies that step from cell to cell."""

from __future__ import annotations

import math
from collections.abc import Iterator
from enum import Enum, auto

from navmesh_grid.agents.backends.ground.mover import LOOKS_ROUND, Mover, MoveRequest
from navmesh_grid.agents.backends.tiles.giving_way import GivingWay
from navmesh_grid.agents.backends.tiles.jam import TileJams, cells_under
from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.deadlock.resolver import DeadlockResolver
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.options.options import Options
from navmesh_grid.floor_plans.detours import Delay
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Geometry, Point
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.kernels.locomotion.targets.goal import Goal
from navmesh_grid.kernels.locomotion.targets.range import Range
from navmesh_grid.kernels.locomotion.tiles.reservations import ReservationTable
from navmesh_grid.kernels.locomotion.tiles.routes import route_cost_ahead
from navmesh_grid.kernels.locomotion.tiles.stepper import TileStepper
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker

_STEP_LEEWAY = 0.75  # In cells: how far the game may move a body that is on a step, as for a bob.
_INSIDE = 0.95  # A share of the distance between the centres of two bodies that are side by side.
_IMMOVABLE = 60.0  # Seconds lost by a route through a body that cannot be moved.
_ON_CENTRE = 1e-6  # In cells.


class Landing(Enum):
    """Where a body that comes to a point may stand, if another body is there."""

    ANYWHERE = auto()  # On the nearest free cell.
    NEAR = auto()  # The same, but not beyond any body that would refuse to make way.
    BESIDE = auto()  # As `ANYWHERE`, but off the point even if that is free.


class TileMover(Mover[TileWalker]):
    """Each map has its own `ReservationTable` and `TileStepper`."""

    def __init__(self, now: float, avoidance: bool) -> None:
        super().__init__(now)
        self._avoids = avoidance
        self._steppers: dict[tuple[int, Geometry], TileStepper] = {}  # By map and layout.
        jams = TileJams()
        self._resolver, self._stepper_of = DeadlockResolver(jams), jams.steppers
        # Each fixed body, with its cell in each of its map's tables.
        self._fixed: dict[TileWalker, dict[ReservationTable, int]] = {}

    def _add(self, member: Member, binding: NavBinding, shape: Shape) -> TileWalker:
        walker = TileWalker(member.adapter.pose, binding.floor)
        walker.size = binding.size
        stepper = self._stepper_for(walker.map_id, binding.layers.geometry)
        self._stepper_of[walker] = stepper
        stepper.table.add(walker)
        point = walker.x, walker.y
        stepper.walks.put(walker, *point)
        walker.hopped = (walker.x, walker.y) != point
        walker.firm_cell = walker.cell if member.stands_firm else -1
        return walker

    def add_fixed(self, like: Pose) -> TileWalker:
        walker = TileWalker(like, None)
        self._fixed[walker] = {}
        self._stand(walker)
        return walker

    def holder_of(self, like: Pose, options: Options | None) -> int | None:
        walker, point = TileWalker(like, None), (like.x, like.y)
        if options is not None:
            self._stepper_for(like.map_id, options.nav.grid.geometry)
            walker.size = options.nav.size
            point = options.nav.grid.geometry.center_of(options.nav.geometry.cell_at(point))
        for table in self._tables(like.map_id):
            cell = table.cell_at(*point)
            other = table.holder(walker, cell) if cell >= 0 else None
            if other is table.fixture and options is not None:
                under = cells_under(table, walker, cell)
                there = (each for each, at in self._fixed.items() if at.get(table) in under)
                return next(each.number for each in there if walker.groups & each.groups)
            if other is not None and other is not table.fixture:
                return other.number
        return None

    def vacancy(
        self, walker: TileWalker, binding: NavBinding, map_id: int, point: Point, how: Landing
    ) -> Point | None:
        stepper, floor = self._stepper_for(map_id, binding.layers.geometry), binding.floor
        if (cell := floor.locate(*point)) < 0:
            return point
        probe, table = TileWalker(walker, floor), stepper.table
        probe.size, probe.priority = binding.size, walker.priority
        probe.table_index = walker.table_index if stepper is self._stepper_of[walker] else 0
        found = -1
        if how is Landing.BESIDE:
            table.count_fixed(walker.groups, cell, 1)
            found = stepper.sidestep.vacancy(probe, cell, codes.VACANCY)
            table.count_fixed(walker.groups, cell, -1)
        if found < 0:
            purpose = codes.LANDING if how is Landing.NEAR else codes.VACANCY
            found = stepper.sidestep.vacancy(probe, cell, purpose)
        return None if found < 0 else (floor.node_x(found), floor.node_y(found))

    def resting_place(self, walker: TileWalker, point: Point) -> Point:
        floor = walker.floor
        if (cell := floor.locate(*point)) == walker.cell:
            return point
        found = self._stepper_of[walker].sidestep.cell_for(walker, *point)
        return point if found in (-1, cell) else (floor.node_x(found), floor.node_y(found))

    def _remove(self, walker: TileWalker) -> None:
        if walker in self._fixed:
            for table, cell in self._fixed.pop(walker).items():
                table.count_fixed(walker.groups, cell, -1)
            return
        self._resolver.forget(walker)
        self._stepper_of.pop(walker).table.remove(walker)

    def door_reach(self, walker: TileWalker) -> float:
        return _ON_CENTRE * walker.floor.stride

    def push(self, walker: TileWalker, offset: Point, seconds: float, keeps_home: bool) -> None:
        if walker.is_pushed:  # What is left of an earlier push includes the step that it is on.
            offset = offset[0] - walker.lag_x, offset[1] - walker.lag_y
        walker.is_pushed = False
        super().push(walker, offset, seconds, keeps_home)

    def spare_time(self, walker: TileWalker) -> float:
        """As `TileStepper.spare_time`."""
        return self._stepper_of[walker].spare_time(walker)

    def lead_on(self, walker: TileWalker) -> list[TileWalker]:
        """Return a walker that has just set off, and the companions that it has drawn after it."""
        return self._stepper_of[walker].lead_on(walker) or [walker]

    def catch_up(self, walker: TileWalker) -> bool:
        return self._stepper_of[walker].catch_up(walker)

    def step(self, walker: TileWalker, direction: int, spare: float) -> bool:
        stepper = self._stepper_of[walker]
        self.leave_plan(walker)
        has_stepped = stepper.step(walker, direction, spare)
        if has_stepped:
            stepper.walks.rest(walker, None, None)
        elif stepper.may_step(walker, direction):
            target = walker.cell + stepper.table.lattice.offsets[direction]
            self._resolver.start(GivingWay(stepper.table, walker, target, self.clock.now))
        walker.firm_cell = walker.cell
        return has_stepped

    def aim_of(self, walker: TileWalker) -> Point:
        if walker.mode == codes.WALKING or walker.home < 0:
            return walker.x, walker.y
        return walker.floor.node_x(walker.home), walker.floor.node_y(walker.home)

    def resume_step(self, walker: TileWalker, old: TileWalker, start: int) -> None:
        """As `ReservationTable.resume_step`."""
        self._stepper_of[walker].table.resume_step(walker, old, start)

    def is_elsewhere(self, walker: TileWalker, point: Point) -> bool:
        """Tell whether a point is neither on a walker's cell nor on its step to that cell."""
        is_on_cell = walker.floor.locate(*point) == walker.cell >= 0
        return not (is_on_cell or self.is_in_transit(walker, point))

    def place(self, walker: TileWalker, point: Point) -> None:
        if walker in self._fixed:
            walker.x, walker.y = point
            self._stand(walker)
            return
        if not self.is_elsewhere(walker, point):
            walker.hopped |= not walker.lag_for  # Back to its centre.
            return
        stepper, goal = self._stepper_of[walker], walker.goal
        is_walking = walker.mode == codes.WALKING
        is_firm = walker.cell == walker.firm_cell
        self.leave_plan(walker)
        stepper.walks.put(walker, *point)
        walker.firm_cell = walker.cell if is_firm else -1
        if is_walking:
            stepper.walks.release(walker)
        else:
            stepper.walks.rest(walker, None, None)
            walker.home_x, walker.home_y = walker.x, walker.y
        if goal is not None and not is_walking:
            self.clock.events.extend([(walker.number, codes.FREED), (walker.number, codes.LOST)])
        self.clock.events.append((walker.number, codes.SHIFTED))

    def _leeway(self, walker: TileWalker) -> float:
        return _STEP_LEEWAY if walker.heading >= 0 else super()._leeway(walker)

    def _follow(self, walker: TileWalker, request: MoveRequest) -> None:
        self._stepper_of[walker].walks.follow(walker, request)

    def halt(
        self, walker: TileWalker, goal: Goal | None = None, reach: Range | None = None
    ) -> None:
        self.leave_plan(walker)
        self._stepper_of[walker].walks.rest(walker, goal, reach)

    def cost_ahead(self, walker: TileWalker) -> float:
        return route_cost_ahead(walker)

    def path_start(self, walker: TileWalker) -> Point:
        return walker.x, walker.y  # Its pose is already at the end of its step.

    def delays(self, walker: TileWalker) -> list[Delay]:
        return [Delay(*disc, _IMMOVABLE * walker.speed) for disc in self.immovables(walker)]

    def immovables(self, walker: TileWalker) -> list[Disc]:
        floor, table = walker.floor, self._stepper_of[walker].table
        discs = [
            (each.x, each.y, _INSIDE * (each.radius + walker.radius))
            for each in table.walkers[1:]
            if each is not walker and walker.groups & each.groups
            if not (each.is_movable_by(walker) or each.is_walking())
        ]
        geometry = next(key[1] for key, each in self._steppers.items() if each.table is table)
        for fixed, cells in self._fixed.items():
            if table in cells and walker.groups & fixed.groups:
                center = geometry.center_of(table.lattice.cell(cells[table]))
                discs.append((*center, _INSIDE * (floor.room + walker.radius)))
        reach = LOOKS_ROUND * floor.stride
        return [disc for disc in discs if math.dist(disc[:2], (walker.x, walker.y)) < reach]

    def _run(self, seconds: float) -> None:
        self.clock.advance(seconds)
        stalled = [each for each in self.clock.take_stalled() if each in self._stepper_of]
        self._resolver.work(sorted(stalled, key=lambda each: each.gained_at), self.clock.now)
        for stepper in self._steppers.values():
            stepper.run(seconds)

    def _stepper_for(self, map_id: int, geometry: Geometry) -> TileStepper:
        if (map_id, geometry) not in self._steppers:
            table = ReservationTable(Lattice(geometry), self._avoids)
            self._steppers[map_id, geometry] = TileStepper(self.clock, table)
            for walker in self._fixed:
                self._stand(walker)
        return self._steppers[map_id, geometry]

    def _tables(self, map_id: int) -> Iterator[ReservationTable]:
        return (each.table for key, each in self._steppers.items() if key[0] == map_id)

    def _stand(self, walker: TileWalker) -> None:
        """Have a fixed body hold the cell that it is in, and no other."""
        cells = self._fixed[walker]
        for table in self._tables(walker.map_id):
            if table in cells:
                table.count_fixed(walker.groups, cells.pop(table), -1)
            if (cell := table.cell_at(walker.x, walker.y)) >= 0:
                cells[table] = cell
                table.count_fixed(walker.groups, cell, 1)
