"""A jam on tiles. Its vertices are the cells round a stalled walker."""

from __future__ import annotations

import itertools
from collections.abc import Generator, Iterator
from functools import reduce
from operator import or_

from navmesh_grid.agents.deadlock.jam import Graph
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import codes, compass, cost_limits
from navmesh_grid.kernels.locomotion.tiles.reservations import ReservationTable
from navmesh_grid.kernels.locomotion.tiles.stepper import TileStepper
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker

_MOST_WALKERS = 40  # An area grows no more once it holds so many.
# With a large walker, a first plan moves the fewest walkers. Each later plan moves one more.
_FEWEST_SHUFFLED, _MOST_SHUFFLED = 3, 7


def cells_under(table: ReservationTable, walker: TileWalker, cell: int) -> frozenset[int]:
    return frozenset(table.under(walker, cell, part) for part in range(walker.size**2))


def steps_from(walker: TileWalker, cell: int) -> dict[int, int]:
    """Return the cells that a walker could step to from a cell, and back, by direction."""
    graph = walker.floor.graph
    both_ways, offsets = graph.steps_out[cell] & graph.steps_in[cell], graph.lattice.offsets
    return {way: cell + offsets[way] for way in range(compass.DIRECTIONS) if both_ways >> way & 1}


def hazard_cost(walker: TileWalker) -> float:
    """Return the least cost of a cell that a walker would not make way onto."""
    return walker.floor.graph.costs[walker.cell] * cost_limits.HAZARD / cost_limits.PERCENT


class TileJams:
    """The `JamFinder` of tile-locked movement.

    Attributes:
        steppers: The stepper of each walker.
    """

    def __init__(self) -> None:
        self.steppers: dict[TileWalker, TileStepper] = {}

    def find_jam(
        self, first: TileWalker, size: int, attempt: int
    ) -> Generator[None, None, TileJam | None]:
        yield from ()  # Cells need no laying out, so this never takes more than a frame.
        jam = TileJam(self.steppers[first], first, size, attempt)
        return jam if len(jam.starts) > 1 else None

    def release(self, body: TileWalker) -> None:
        self.steppers[body].walks.release(body)


class TileJam:
    """A `Jam`. If all its walkers take one cell, they share a graph. Otherwise each has its own."""

    def __init__(self, stepper: TileStepper, first: TileWalker, size: int, attempt: int) -> None:
        self._stepper, self._table = stepper, stepper.table
        area = _Area(self._table, first, first, size)
        self._areas = dict.fromkeys(area.walkers, area)
        if any(walker.size > 1 for walker in area.walkers):
            nearest = list(area.walkers)[: min(_FEWEST_SHUFFLED + attempt, _MOST_SHUFFLED)]
            self._areas = {each: _Area(self._table, each, first, size) for each in nearest}
        self.starts = {walker: walker.cell for walker in self._areas}
        self.spacing, self.entries_due = first.floor.stride, self._table.booked
        groups = reduce(or_, (walker.groups for walker in self.starts))
        for own, walker in {own: walker for walker, own in self._areas.items()}.items():
            for cell in own.graph:
                for under in self.covers(walker, cell):
                    self._table.bookers[under] = groups
        left_out = {each for own in self._areas.values() for each in own.walkers} - {*self.starts}
        self._taken = {cell for each in left_out for cell in self.covers(each, each.cell)}

    def graph_for(self, body: TileWalker) -> Graph:
        return self._areas[body].graph

    def covers(self, body: TileWalker, vertex: int) -> frozenset[int]:
        return cells_under(self._table, body, vertex)

    def may_stand(self, body: TileWalker, vertex: int) -> bool:
        is_free = not self._taken or self._taken.isdisjoint(self.covers(body, vertex))
        return is_free and body.floor.is_open(vertex)

    def point(self, body: TileWalker, vertex: int) -> Point:
        return body.floor.node_x(vertex), body.floor.node_y(vertex)

    def route_ahead(self, body: TileWalker) -> tuple[list[int], bool]:
        graph = self.graph_for(body)
        ahead = self._stepper.arrival.cells_ahead(body, 2 * len(graph))
        route = list(itertools.takewhile(graph.__contains__, ahead))
        if len(route) == len(ahead):
            return route, body.goal.is_exact  # That is a door, by which it leaves the map.
        beyond = ahead[len(route)]
        other = self._table.holder(body, beyond) if beyond >= 0 else None
        stays = other is not None and other.mode != codes.WALKING and not other.is_movable_by(body)
        return route, not stays

    def home(self, body: TileWalker) -> int:
        is_away = body.mode == codes.RESTING and body.home in self.graph_for(body)
        return body.home if is_away else body.cell

    def is_aside(self, body: TileWalker, vertices: set[int]) -> bool:
        return vertices.isdisjoint(self.covers(body, body.cell))

    def lead(self, body: TileWalker, vertex: int) -> bool:
        body.follows_plan, body.aside[:] = True, [] if body.cell == vertex else [vertex]
        return body.cell == vertex


class _Area:
    """The cells nearest a walker that it can use, and can reach by two-way steps.

    Attributes:
        walkers: The walkers in it that would make way for `first`, nearest first.
    """

    def __init__(
        self, table: ReservationTable, walker: TileWalker, first: TileWalker, size: int
    ) -> None:
        self._table, self._walker, self._first = table, walker, first
        self.walkers: dict[TileWalker, None] = {walker: None}
        self.graph: dict[int, list[int]] = {walker.cell: []}
        cells = [walker.cell]
        for cell in cells:
            for beyond in self._steps(cell):
                grows = len(cells) < size and len(self.walkers) < _MOST_WALKERS
                if grows and beyond not in self.graph and self._admits(beyond):
                    self.graph[beyond] = []
                    cells.append(beyond)
                if beyond in self.graph:
                    self.graph[cell].append(beyond)
        if not walker.floor.is_open(walker.cell):
            # No step leads into a wall, but the planners find a walker by going out from its goal.
            for beyond in self.graph[walker.cell]:
                self.graph[beyond].append(walker.cell)

    def _steps(self, cell: int) -> Iterator[int]:
        """Leave out a diagonal where two straight steps can replace it, so that no steps cross."""
        floor, offsets = self._walker.floor, self._table.lattice.offsets
        for direction, beyond in steps_from(self._walker, cell).items():
            is_diagonal = direction >= compass.STRAIGHTS and not self._table.hexagonal
            flanks = (cell + offsets[(direction + side) & compass.FLANK] for side in (0, 1))
            if not (is_diagonal and any(map(floor.is_open, flanks))):
                yield beyond

    def _admits(self, cell: int) -> bool:
        table, under = self._table, cells_under(self._table, self._walker, cell)
        if self._walker.floor.graph.costs[cell] >= hazard_cost(self._walker):
            return False
        if any(table.booked[each] or table.is_fixed(self._walker, each) for each in under):
            return False
        others = list(filter(None, (table.walker_on(self._walker, each) for each in sorted(under))))
        if not all(self._would_join(each) for each in others):
            return False
        self.walkers |= dict.fromkeys(w for w in others if w.size > 1 or w.cell in under)
        return True

    def _would_join(self, other: TileWalker) -> bool:
        is_free = not other.is_busy() and other.floor.is_open(other.cell)
        return other is self._first or (is_free and other.is_movable_by(self._first))
