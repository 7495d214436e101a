"""Sidestep: says where a walker has arrived, and finds short ways round other bodies."""

from __future__ import annotations

import math

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.heap import Heap
from navmesh_grid.kernels.core.numbers import INF, SLIGHT, WITHIN
from navmesh_grid.kernels.inlined import codes, compass, cost_limits
from navmesh_grid.kernels.locomotion.targets.manners import (
    BAD_RESTING_PLACE,
    demerit_of,
    is_bad_resting_place,
    is_on_ledge,
)
from navmesh_grid.kernels.locomotion.tiles.reservations import ReservationTable
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker

ENOUGH = 48  # Cells after which a search takes the best that it has found.
MOST_CELLS = 400  # Cells after which it gives up.
REJOIN_CELLS = 32  # How many cells of its route it may rejoin.
OUTRANKS_WALKING = 1e9  # Scales what matters more than the length of the walk.
SOONER = 1 - 1e-6  # Of equal ways, this picks the one that is back on the route first.

# The words that a search keeps for a cell.
SEEN = 0  # The number of the last search that reached it.
PARENT = 1
ON_ROUTE = 2  # The number of the last search whose walker had it ahead on its route.
INDEX = 3  # Where in that route.
WORDS = 4


def _lands(purpose: int) -> bool:
    return purpose == codes.VACANCY or purpose == codes.LANDING


class Sidestep:
    """Dijkstra's search over the free cells round a walker, by steps that it could take back.

    Attributes:
        least: The walk to the cell that was last found, with all that counts against that cell.
    """

    words: memoryview[int]
    scores: memoryview[float]

    def __init__(self, table: ReservationTable) -> None:
        self.table, self.heap, self.number = table, Heap(), 0
        self.words = zeros(WORDS * table.lattice.size, np.int32)
        self.scores = zeros(table.lattice.size, np.float64)

    def end_of(self, walker: TileWalker) -> int:
        """Return the cell of a walker's goal."""
        return walker.floor.locate(walker.goal.near_x, walker.goal.near_y)

    def is_there(self, walker: TileWalker, cell: int) -> bool:
        """Tell whether a walker may end its walk at a cell. For a bare point, return False."""
        reach, floor = walker.range, walker.floor
        if reach is None:
            return False
        x, y = floor.node_x(cell), floor.node_y(cell)
        if reach.kind == codes.FLEE:
            reach.measure(x, y)
            return reach.distance >= reach.farthest
        if not self.is_in_range(walker, cell) or is_on_ledge(floor, cell):
            return False
        if reach.kind != codes.APPROACH or not walker.pursues():
            return True
        # Unless the cells are in rows and columns, none of them is straight beside another.
        has_rows = self.table.lattice.uy == 0 and self.table.lattice.vx == 0
        return not has_rows or reach.is_at_side(x, y)

    def is_in_range(self, walker: TileWalker, cell: int) -> bool:
        """Tell whether a cell is near enough to a target, with nothing solid between."""
        reach, floor = walker.range, walker.floor
        x, y = floor.node_x(cell), floor.node_y(cell)
        if not reach.is_near(x, y, reach.kind != codes.ZONE):
            is_near = reach.is_about_body() and reach.gap < 2 * (walker.radius + floor.stride)
            if not (is_near and self.table.touches(walker, cell, reach.goal)):
                return False
            if walker.size > 1:
                return True  # Its own floor has walls wherever its square does not fit.
        if reach.is_too_near() and not reach.is_cornered:
            return False
        return not walker.needs_sight() or reach.is_in_view(floor, cell, x, y)

    def demerit_at(self, walker: TileWalker, cell: int) -> float:
        """Return what counts against a cell as a place for a walker to keep its range at."""
        reach, floor = walker.range, walker.floor
        x, y = floor.node_x(cell), floor.node_y(cell)
        if reach.keeps_distance():
            is_barred = walker.pressed_from >= 0 and cell == walker.cell
            touches = reach.kind == codes.FOLLOW and self.table.touches(walker, cell, reach.goal)
            touches = touches and self.is_in_range(walker, cell)
            demerit = demerit_of(reach, floor, x, y, is_barred, touches)
        else:
            demerit = 0.0 if self.is_there(walker, cell) else INF
        if demerit < INF and is_bad_resting_place(floor, x, y, 0.0, reach.tile):
            demerit += BAD_RESTING_PLACE * (not reach.goal.moving)
        return demerit

    def is_in_group(self, walker: TileWalker, other: TileWalker | None, cell: int) -> bool:
        """Tell whether the walker that holds a cell is in the group round another's goal."""
        if other is not None and walker.pursues():
            is_fellow = other.goal is not None and other.goal.slots is walker.goal.slots
            return is_fellow and (other.is_settled or other.wait_reason == codes.FOR_SLOT)
        if other is None or walker.goal.is_exact or not self._stays(other):
            return False
        end = self.end_of(walker)
        if end >= 0 and self._leads_in(walker, cell, end):
            return True
        if not other.is_settled or other.pursues() or other.goal.fleeing:
            return False
        # Only an earlier arrival counts, or walkers cut off from a group would keep each other.
        is_earlier = not walker.is_settled or other.start_at < walker.start_at
        apart = abs(other.goal.x - walker.goal.x) + abs(other.goal.y - walker.goal.y)
        return is_earlier and (self.end_of(other) == end or apart < walker.floor.room)

    def is_at_corner(self, walker: TileWalker, cell: int) -> bool:
        """Tell whether a walker's target is on a cell, and the walker is next to its pack."""
        is_targets = cell == self.table.cell_at(walker.goal.body.x, walker.goal.body.y)
        return is_targets and self.joins_group(walker, walker.cell)

    def _stays(self, other: TileWalker | None) -> bool:
        if other is None or other is self.table.booking or other.follows_plan:
            return False
        is_at_home = other.mode == codes.RESTING and other.home == other.cell
        is_waiting = other.wait_reason in (codes.FOR_SLOT, codes.FOR_GAME)
        is_standing = other.lag_for == 0 and (is_at_home or is_waiting)
        return other is self.table.fixture or is_standing

    def _leads_in(self, walker: TileWalker, cell: int, end: int) -> bool:
        """Tell whether bodies that stay fill the way from a cell to another, ever nearer it."""
        floor, table = walker.floor, self.table
        x, y = floor.node_x(end), floor.node_y(end)
        while cell != end:
            nearer, least = -1, floor.distance(cell, x, y)
            for direction in range(compass.DIRECTIONS):
                beyond = cell + table.lattice.offsets[direction]
                is_legal = floor.graph.steps_out[cell] >> direction & 1
                distance = floor.distance(beyond, x, y)
                if is_legal and distance < least and self._stays(table.holder(walker, beyond)):
                    nearer, least = beyond, distance
            if nearer < 0:
                return False
            cell = nearer
        return self._stays(table.holder(walker, end))

    def joins_group(self, walker: TileWalker, cell: int) -> bool:
        """Tell whether a cell is a walker's goal, or is next to the group round that goal."""
        for direction in range(compass.DIRECTIONS):
            beyond = cell + self.table.lattice.offsets[direction]
            is_legal = walker.floor.graph.steps_out[cell] >> direction & 1
            if is_legal and self.is_in_group(walker, self.table.holder(walker, beyond), beyond):
                return True
        return cell == self.end_of(walker) and not walker.pursues()

    def find(self, walker: TileWalker, start: int, purpose: int) -> int:
        """Return the best cell near another for a purpose, or -1."""
        table, graph, heap = self.table, walker.floor.graph, self.heap
        self.number += 1
        if purpose == codes.ONWARD:
            self._mark_route(walker)
        self.limit = self._limit(walker, start, purpose)
        heap.size, best, least, count = 0, -1, INF, 0
        self._reach(start, -1, 0.0)
        while heap.size and (
            count < ENOUGH or (best < 0 and (count < MOST_CELLS or _lands(purpose)))
        ):
            score, cell = heap.keys[0], heap.pop()
            if score > self.scores[cell]:
                continue
            count += 1
            demerit = score + self._demerit(walker, start, cell, purpose)
            if demerit < least:
                best, least = cell, demerit
            for direction in range(compass.DIRECTIONS):
                if self._may_step(walker, start, cell, direction, purpose):
                    beyond = cell + table.lattice.offsets[direction]
                    step = graph.untied_lengths[direction] * graph.charges[beyond]
                    self._reach(beyond, cell, score + step)
        self.least = least
        return best

    def take(self, walker: TileWalker, cell: int) -> None:
        """Send a walker to a cell that was just found from its own."""
        if self.words[WORDS * cell + ON_ROUTE] == self.number:
            walker.cursor = self.words[WORDS * cell + INDEX]
        walker.aside.clear()
        while cell != walker.cell:
            walker.aside.append(cell)
            cell = self.words[WORDS * cell + PARENT]

    def _mark_route(self, walker: TileWalker) -> None:
        last = 0 if walker.route is None else min(walker.cursor + REJOIN_CELLS, len(walker.route))
        for index in range(walker.cursor, last):
            cell = walker.route[index]
            if cell >= 0 and self.words[WORDS * cell + ON_ROUTE] != self.number:
                self.words[WORDS * cell + ON_ROUTE] = self.number
                self.words[WORDS * cell + INDEX] = index
            if index in walker.hops:
                break

    def _limit(self, walker: TileWalker, start: int, purpose: int) -> float:
        """Return the least cost that is a hazard to a walker."""
        graph = walker.floor.graph
        costliest = graph.costs[start]
        if purpose == codes.ONWARD and walker.cursor < len(walker.route or ()):
            ahead = walker.route[walker.cursor]
            if walker.floor.is_open(ahead):
                costliest = max(costliest, graph.costs[ahead])
        return INF if _lands(purpose) else costliest * cost_limits.HAZARD / cost_limits.PERCENT

    def _reach(self, cell: int, parent: int, score: float) -> None:
        if self.words[WORDS * cell + SEEN] != self.number or score * WITHIN < self.scores[cell]:
            self.words[WORDS * cell + SEEN], self.words[WORDS * cell + PARENT] = self.number, parent
            self.scores[cell] = score
            self.heap.reserve(self.heap.size + 1)
            self.heap.push(score, cell)

    def _may_step(
        self, walker: TileWalker, start: int, cell: int, direction: int, purpose: int
    ) -> bool:
        floor, beyond = walker.floor, cell + self.table.lattice.offsets[direction]
        if not (floor.graph.steps_out[cell] & floor.graph.steps_in[cell]) >> direction & 1:
            return False
        if _lands(purpose):
            other = self.table.holder(walker, beyond)
            return purpose == codes.VACANCY or other is None or other.is_movable_by(walker)
        if floor.graph.costs[beyond] >= self.limit or self.table.is_at_barrier(
            walker, cell, direction
        ):
            return False
        backs_off = purpose == codes.RETREAT and walker.range.keeps_distance()
        comes_back = walker.wait_reason == codes.FOR_SLOT and walker.pressed_from < 0
        if walker.goal.fleeing or (backs_off and (walker.goal.moving or not comes_back)):
            threat = walker.range.goal
            least = min(floor.distance(start, threat.x, threat.y), threat.berth)
            if floor.distance(beyond, threat.x, threat.y) < least:
                return False
        other = self.table.blocker(walker, cell, direction)
        # Bodies that are walking freely will be gone once this walker has taken a step.
        return other is None or (cell != start and other.lag_for > 0 and not other.follows_plan)

    def _demerit(self, walker: TileWalker, start: int, cell: int, purpose: int) -> float:
        """Return what counts against a cell besides the walk there; infinity if it will not do."""
        floor, goal = walker.floor, walker.goal
        if _lands(purpose):
            return 0.0 if self.table.holder(walker, cell) is None else INF
        if cell == start:
            return INF
        if purpose == codes.RETREAT:
            demerit = self.demerit_at(walker, cell) * floor.graph.charges[start]
            if walker.range.kind == codes.CHASE and walker.range.keeps_distance():
                demerit -= SLIGHT * walker.range.distance / walker.range.farthest  # Straight back.
            return demerit
        if purpose == codes.GATHER and walker.pursues():
            is_place = goal.cost_from(cell) * WITHIN < goal.cost_from(start)
            is_place = is_place and self.joins_group(walker, cell) and not is_on_ledge(floor, cell)
            return goal.cost_from(cell) * OUTRANKS_WALKING if is_place else INF
        if purpose == codes.GATHER:
            distance = floor.distance(cell, goal.near_x, goal.near_y)
            is_nearer = distance * WITHIN < floor.distance(start, goal.near_x, goal.near_y)
            if cell == self.end_of(walker):
                return 0.0
            is_place = is_nearer and self.joins_group(walker, cell)
            return math.floor(distance / floor.room) * OUTRANKS_WALKING if is_place else INF
        if not goal.fleeing and self.is_there(walker, cell):
            return -OUTRANKS_WALKING
        if walker.route is None:
            return goal.cost_from(cell) if goal.cost_from(cell) < goal.cost_from(start) else INF
        if self.words[WORDS * cell + ON_ROUTE] != self.number:
            return INF
        total: float = walker.totals[self.words[WORDS * cell + INDEX]]
        return -total * SOONER
