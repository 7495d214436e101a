"""Sidestep: finds short ways round other bodies, and free cells near a held one."""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.heap import Heap
from navmesh_grid.kernels.core.numbers import INF, SLIGHT, WITHIN
from navmesh_grid.kernels.inlined import codes, compass, cost_limits
from navmesh_grid.kernels.locomotion.targets.manners import (
    is_on_ledge,
)
from navmesh_grid.kernels.locomotion.tiles.arrival import TileArrival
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

    def __init__(self, arrival: TileArrival) -> None:
        self.arrival, self.heap, self.number = arrival, Heap(), 0
        self.table = self.arrival.table
        self.words = zeros(WORDS * self.table.lattice.size, np.int32)
        self.scores = zeros(self.table.lattice.size, np.float64)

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

    def vacancy(self, walker: TileWalker, cell: int, purpose: int) -> int:
        """Return the nearest cell to another on which a walker could stand, or -1."""
        is_free = self.table.holder(walker, cell) is None
        return cell if is_free else self.find(walker, cell, purpose)

    def cell_for(self, walker: TileWalker, x: float, y: float) -> int:
        """Return the cell at a point or, if that is held, the nearest free one. Off the map, -1.

        If the walker could walk to no free cell, return the nearest whatever lies between.
        """
        cell = walker.floor.locate(x, y)
        if cell < 0:  # A wide walker by the rim may have its middle on the map, but not its corner.
            cell = self.table.cell_at(x, y)
        if cell >= 0:
            vacant = self.vacancy(walker, cell, codes.VACANCY)
            cell = vacant if vacant >= 0 else self.table.nearest_unheld(walker, cell)
        return cell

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
            demerit = self.arrival.demerit_at(walker, cell) * floor.graph.charges[start]
            if walker.range.kind == codes.CHASE and walker.range.keeps_distance():
                demerit -= SLIGHT * walker.range.distance / walker.range.farthest  # Straight back.
            return demerit
        if purpose == codes.GATHER and walker.pursues():
            is_place = goal.cost_from(cell) * WITHIN < goal.cost_from(start)
            is_place = (
                is_place and self.arrival.joins_group(walker, cell) and not is_on_ledge(floor, cell)
            )
            return goal.cost_from(cell) * OUTRANKS_WALKING if is_place else INF
        if purpose == codes.GATHER:
            distance = floor.distance(cell, goal.near_x, goal.near_y)
            is_nearer = distance * WITHIN < floor.distance(start, goal.near_x, goal.near_y)
            if cell == self.arrival.end_of(walker):
                return 0.0
            is_place = is_nearer and self.arrival.joins_group(walker, cell)
            return distance / floor.room * OUTRANKS_WALKING if is_place else INF
        if not goal.fleeing and self.arrival.is_there(walker, cell):
            return -OUTRANKS_WALKING
        if walker.route is None:
            return goal.cost_from(cell) if goal.cost_from(cell) < goal.cost_from(start) else INF
        if self.words[WORDS * cell + ON_ROUTE] != self.number:
            return INF
        total: float = walker.totals[self.words[WORDS * cell + INDEX]]
        return -total * SOONER
