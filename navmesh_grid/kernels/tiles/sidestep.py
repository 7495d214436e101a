"""Where a piece would have arrived, and the short search that takes it round others."""

from __future__ import annotations

import math

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.heap import Heap
from navmesh_grid.kernels.core.numbers import INF, WITHIN
from navmesh_grid.kernels.inlined import codes, compass, dearness
from navmesh_grid.kernels.tiles.board import Board, Piece

ENOUGH = 48  # Cells after which a search takes the best that it has found.
MOST_CELLS = 400  # Cells after which it gives up.
REJOIN_CELLS = 32  # How many cells of its route it may rejoin.
OUTRANKS_WALKING = 1e9  # Scales what matters more than the length of the walk.
SOONER = 1 - 1e-6  # Of equal ways, this picks the one that is back on the route first.
STEP_BERTH = 1.5  # In cells: a fleer steps no nearer than this to its threat.

# The words that a search keeps for a cell.
SEEN = 0  # The number of the last search that reached it.
PARENT = 1
ON_ROUTE = 2  # The number of the last search whose piece had it ahead on its route.
INDEX = 3  # Where in that route.
WORDS = 4


def _lands(purpose: int) -> bool:
    return purpose == codes.VACANCY or purpose == codes.LANDING


class Sidestep:
    """Dijkstra's search over the free cells round a piece, by steps that it could take back."""

    words: memoryview[int]
    scores: memoryview[float]

    def __init__(self, board: Board) -> None:
        self.board, self.heap, self.number = board, Heap(), 0
        self.words = zeros(WORDS * board.lattice.size, np.int32)
        self.scores = zeros(board.lattice.size, np.float64)

    def end_of(self, piece: Piece) -> int:
        """Return the cell of its goal."""
        return piece.floor.locate(piece.goal.near_x, piece.goal.near_y)

    def is_there(self, piece: Piece, cell: int) -> bool:
        """Tell whether a cell is as near as its goal asks, if that is more than a point."""
        goal, floor = piece.goal, piece.floor
        if goal.fleeing:
            return floor.distance(cell, goal.x, goal.y) >= piece.within
        if goal.zone > 0:
            return floor.distance(cell, goal.zone_x, goal.zone_y) <= goal.zone
        if goal.ring is None:
            return False
        distance = floor.distance(cell, goal.x, goal.y)
        if distance > piece.within * WITHIN:
            is_near = distance < 2 * (piece.radius + goal.quarry_radius + floor.stride)
            if not (is_near and self.board.touches(piece, cell, goal.x, goal.y)):
                return False
            if piece.size > 1:
                return True  # Its own floor has walls wherever its square does not fit.
        x, y = floor.node_x(cell), floor.node_y(cell)
        if goal.peeps:
            return floor.sees(cell, x, y, goal.near_x, goal.near_y)
        return floor.sees(cell, x, y, goal.x, goal.y)

    def is_in_group(self, piece: Piece, other: Piece | None, cell: int) -> bool:
        """Tell whether another, who holds a cell, is of the group round a piece's goal."""
        if other is None or piece.goal.is_exact or not self._stays(other):
            return False
        end = self.end_of(piece)
        if end >= 0 and self._leads_in(piece, cell, end):
            return True
        if not other.settled or other.goal.ring is not None or other.goal.fleeing:
            return False
        # A part of a group that has come away must not hold itself together.
        is_earlier = not piece.settled or other.start_at < piece.start_at
        apart = abs(other.goal.x - piece.goal.x) + abs(other.goal.y - piece.goal.y)
        return is_earlier and (self.end_of(other) == end or apart < piece.floor.room)

    def _stays(self, other: Piece | None) -> bool:
        if other is None or other is self.board.booking or other.led:
            return False
        return other is self.board.fixture or (
            other.mode == codes.RESTING and other.home == other.cell
        )

    def _leads_in(self, piece: Piece, cell: int, end: int) -> bool:
        """Tell whether bodies that stay fill the way from a cell to another, ever nearer it."""
        floor, board = piece.floor, self.board
        x, y = floor.node_x(end), floor.node_y(end)
        while cell != end:
            nearer, least = -1, floor.distance(cell, x, y)
            for direction in range(compass.DIRECTIONS):
                beyond = cell + board.lattice.offsets[direction]
                is_legal = floor.graph.steps_out[cell] >> direction & 1
                distance = floor.distance(beyond, x, y)
                if is_legal and distance < least and self._stays(board.holder(piece, beyond)):
                    nearer, least = beyond, distance
            if nearer < 0:
                return False
            cell = nearer
        return self._stays(board.holder(piece, end))

    def joins_group(self, piece: Piece, cell: int) -> bool:
        """Tell whether a cell is its goal's, or next to one of the group round that."""
        for direction in range(compass.DIRECTIONS):
            beyond = cell + self.board.lattice.offsets[direction]
            if piece.floor.graph.steps_out[cell] >> direction & 1 and self.is_in_group(
                piece, self.board.holder(piece, beyond), beyond
            ):
                return True
        return cell == self.end_of(piece)

    def find(self, piece: Piece, start: int, purpose: int) -> int:
        """Return the best cell near another for a purpose, or -1."""
        board, graph, heap = self.board, piece.floor.graph, self.heap
        self.number += 1
        if purpose == codes.ONWARD:
            self._mark_route(piece)
        self.limit = self._limit(piece, start, purpose)
        heap.size, best, least, count = 0, -1, INF, 0
        self._reach(start, -1, 0.0)
        while heap.size and (
            count < ENOUGH or (best < 0 and (count < MOST_CELLS or _lands(purpose)))
        ):
            score, cell = heap.keys[0], heap.pop()
            if score > self.scores[cell]:
                continue
            count += 1
            demerit = score + self._demerit(piece, start, cell, purpose)
            if demerit < least:
                best, least = cell, demerit
            for direction in range(compass.DIRECTIONS):
                if self._may_step(piece, start, cell, direction, purpose):
                    beyond = cell + board.lattice.offsets[direction]
                    step = graph.untied_lengths[direction] * graph.charges[beyond]
                    self._reach(beyond, cell, score + step)
        return best

    def take(self, piece: Piece, cell: int) -> None:
        """Send a piece to a cell that was just found from its own."""
        if self.words[WORDS * cell + ON_ROUTE] == self.number:
            piece.cursor = self.words[WORDS * cell + INDEX]
        piece.aside.clear()
        while cell != piece.cell:
            piece.aside.append(cell)
            cell = self.words[WORDS * cell + PARENT]

    def _mark_route(self, piece: Piece) -> None:
        last = 0 if piece.route is None else min(piece.cursor + REJOIN_CELLS, len(piece.route))
        for index in range(piece.cursor, last):
            cell = piece.route[index]
            if cell >= 0 and self.words[WORDS * cell + ON_ROUTE] != self.number:
                self.words[WORDS * cell + ON_ROUTE] = self.number
                self.words[WORDS * cell + INDEX] = index
            if index in piece.hops:
                break

    def _limit(self, piece: Piece, start: int, purpose: int) -> float:
        """Return the least cost that is a hazard to it."""
        graph = piece.floor.graph
        dearest = graph.costs[start]
        if purpose == codes.ONWARD and piece.route is not None and piece.cursor < len(piece.route):
            ahead = piece.route[piece.cursor]
            dearest = max(dearest, graph.costs[ahead]) if piece.floor.is_open(ahead) else dearest
        return INF if _lands(purpose) else dearest * dearness.HAZARD / dearness.PERCENT

    def _reach(self, cell: int, parent: int, score: float) -> None:
        if self.words[WORDS * cell + SEEN] != self.number or score * WITHIN < self.scores[cell]:
            self.words[WORDS * cell + SEEN], self.words[WORDS * cell + PARENT] = self.number, parent
            self.scores[cell] = score
            self.heap.reserve(self.heap.size + 1)
            self.heap.push(score, cell)

    def _may_step(self, piece: Piece, start: int, cell: int, direction: int, purpose: int) -> bool:
        floor, beyond = piece.floor, cell + self.board.lattice.offsets[direction]
        if not (floor.graph.steps_out[cell] & floor.graph.steps_in[cell]) >> direction & 1:
            return False
        if _lands(purpose):
            other = self.board.holder(piece, beyond)
            return purpose == codes.VACANCY or other is None or other.is_movable_by(piece)
        if floor.graph.costs[beyond] >= self.limit:
            return False
        if piece.goal.fleeing:
            least = min(
                floor.distance(start, piece.goal.x, piece.goal.y), STEP_BERTH * floor.stride
            )
            if floor.distance(beyond, piece.goal.x, piece.goal.y) < least:
                return False
        other = self.board.blocker(piece, cell, direction)
        # Those who are walking freely will be gone by the time that it has taken a step.
        return other is None or (cell != start and other.lag_for > 0 and not other.led)

    def _demerit(self, piece: Piece, start: int, cell: int, purpose: int) -> float:
        """Return what counts against a cell besides the walk there; infinity if it will not do."""
        floor, goal = piece.floor, piece.goal
        if _lands(purpose):
            return 0.0 if self.board.holder(piece, cell) is None else INF
        if cell == start:
            return INF
        if purpose == codes.GATHER:
            distance = floor.distance(cell, goal.near_x, goal.near_y)
            is_nearer = distance * WITHIN < floor.distance(start, goal.near_x, goal.near_y)
            if cell == self.end_of(piece):
                return 0.0
            is_place = is_nearer and self.joins_group(piece, cell)
            return math.floor(distance / floor.room) * OUTRANKS_WALKING if is_place else INF
        if not goal.fleeing and self.is_there(piece, cell):
            return -OUTRANKS_WALKING
        if piece.route is None:
            return goal.cost_from(cell) if goal.cost_from(cell) < goal.cost_from(start) else INF
        if self.words[WORDS * cell + ON_ROUTE] != self.number:
            return INF
        total: float = piece.totals[self.words[WORDS * cell + INDEX]]
        return -total * SOONER
