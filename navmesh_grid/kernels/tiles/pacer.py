"""Takes the pieces of one board from cell to cell, and says which of them need a joint plan."""

from __future__ import annotations

import math
from typing import Any

from navmesh_grid.kernels.core.numbers import INF, ROUNDING, SAME_COST, SLIGHT
from navmesh_grid.kernels.crowd.clock import Clock
from navmesh_grid.kernels.crowd.goal import Goal
from navmesh_grid.kernels.inlined import codes, compass
from navmesh_grid.kernels.tiles.board import Board, Piece
from navmesh_grid.kernels.tiles.sidestep import Sidestep

# In steps of its own, or of the one in its way if those are slower.
WAIT_STEPS = 1.2  # For which it waits for one who is moving, before it looks for a way round.
STALL = 1.5  # For which it is blocked before it asks for a joint plan.

# In seconds.
LOOKS_AGAIN = 0.1
ASKS_AGAIN = 0.5

MOST_SIDESTEPS = 3  # With no progress. After that it is dancing with someone.
CATCHES_UP = 4  # How many cells it may have walked of a route before it is given it.


class Pacer:
    """A piece decides what to do only when its body has caught up with it, on a cell's centre.

    Attributes:
        stalled: The pieces that others hold up. The reader clears it.
    """

    def __init__(self, clock: Clock, board: Board) -> None:
        self.clock, self.board, self.sidestep = clock, board, Sidestep(board)
        self.stalled: list[Piece] = []
        self.frame = 0.0  # The seconds in the last frame.

    def vacancy(self, piece: Piece, cell: int, purpose: int) -> int:
        """Return a cell if a piece could stand there, or else the nearest where it could, or -1."""
        is_free = self.board.holder(piece, cell) is None
        return cell if is_free else self.sidestep.find(piece, cell, purpose)

    def cell_for(self, piece: Piece, x: float, y: float) -> int:
        """Return the cell at a point or, if that is held, the nearest free one. Off the map, -1.

        If the piece could walk to no free cell, return the nearest whatever lies between.
        """
        cell = piece.floor.locate(x, y)
        if cell < 0:  # A wide piece by the rim may have its middle on the map, but not its corner.
            cell = self.board.cell_at(x, y)
        if cell >= 0:
            vacant = self.vacancy(piece, cell, codes.VACANCY)
            cell = vacant if vacant >= 0 else self.board.nearest_unheld(piece, cell)
        return cell

    def put(self, piece: Piece, x: float, y: float) -> None:
        """Stand a piece on the cell that `cell_for` gives."""
        self.board.lift(piece)
        cell = self.cell_for(piece, x, y)
        self.board.put(piece, cell, -1)
        piece.x = piece.floor.node_x(cell) if cell >= 0 else x
        piece.y = piece.floor.node_y(cell) if cell >= 0 else y
        piece.lag_x = piece.lag_y = piece.lag_for = piece.retry_at = 0.0
        piece.hopped, piece.home = True, cell
        piece.aside.clear()

    def follow(self, piece: Piece, course: Any) -> None:
        """Set off on a ``Course``: along its points or, if it has none, its goal's field."""
        if course.goal is not piece.goal or piece.mode != codes.WALKING or course.is_strict:
            piece.best, piece.sidesteps, piece.blocked_at = INF, 0, INF
            piece.progress_at = self.clock.now
        self._aim(piece, course.goal, codes.WALKING)
        piece.hops, piece.escapes, piece.within = course.hops, course.escapes, course.within
        piece.start_at, piece.halted = course.start_at, False
        if course.points is not None:
            piece.route = [piece.floor.locate(x, y) for x, y in course.points]
            piece.totals, piece.cursor = [0.0], 0
            for index in range(len(piece.route) - 1):
                cost = self._leg_cost(piece, index)
                piece.totals.append(piece.totals[index] + (cost if cost < INF else 0.0))
            for index in range(min(CATCHES_UP, len(piece.route)) - 1, -1, -1):
                piece.cursor = index if piece.route[index] == piece.cell else piece.cursor

    def rest(self, piece: Piece, goal: Goal | None) -> None:
        """Stand where it is or is stepping to: with a goal, as one who has arrived."""
        self._aim(piece, goal, codes.RESTING)
        piece.settled, piece.home = goal is not None, piece.cell

    def _aim(self, piece: Piece, goal: Goal | None, mode: int) -> None:
        piece.goal, piece.mode, piece.route, piece.retry_at = goal, mode, None, 0.0  # type: ignore[assignment]
        piece.settled = piece.waiting = piece.is_lost = piece.gathers = False
        if not piece.led:
            piece.aside.clear()

    def cost_ahead(self, piece: Piece) -> float:
        """Return what the rest of its own route costs; infinity if that is cut or dearer."""
        if piece.mode != codes.WALKING or piece.route is None or piece.is_lost:
            return INF
        first, total = max(piece.cursor - 1, piece.escapes), 0.0
        for index in range(first, len(piece.route) - 1):
            total += self._leg_cost(piece, index)
        before = piece.totals[len(piece.route) - 1] - piece.totals[min(first, len(piece.route) - 1)]
        if total > before * SAME_COST + ROUNDING:
            return INF
        return self._left_of_route(piece) * piece.floor.stride

    def _left_of_route(self, piece: Piece) -> float:
        return float(piece.totals[len(piece.route) - 1] - piece.totals[piece.cursor])

    def _leg_cost(self, piece: Piece, index: int) -> float:
        graph, cell, beyond = piece.floor.graph, piece.route[index], piece.route[index + 1]
        if cell == beyond or min(cell, beyond) < 0:
            return 0.0
        if index in piece.hops:
            return graph.hop_cost(cell, beyond)
        direction = self._direction(piece, cell, beyond)
        return INF if direction < 0 else graph.lengths[direction] * graph.charges[beyond]

    def _direction(self, piece: Piece, cell: int, beyond: int) -> int:
        """Return the direction of the legal step between two cells, or -1."""
        direction = self.board.lattice.direction(cell, beyond) if min(cell, beyond) >= 0 else -1
        is_legal = direction >= 0 and piece.floor.graph.steps_out[cell] >> direction & 1
        return direction if is_legal else -1

    def way_ahead(self, piece: Piece, most: int) -> list[int]:
        """List some of the cells that it has yet to enter, and then -1 if it goes on by a link."""
        way = [piece.cell, *piece.aside[::-1]]
        cell, index = way[len(way) - 1], piece.cursor
        while len(way) < most and not (piece.gathers or self._may_end(piece, cell)):
            if piece.route is None:
                cell = piece.goal.following(cell)
            elif index < len(piece.route):
                hops = index - 1 in piece.hops and cell == piece.route[index - 1]
                cell, index = -1 if hops else piece.route[index], index + 1
            else:
                break
            if cell and cell != way[len(way) - 1]:
                way.append(max(cell, -1))
            if cell <= 0:
                break
        return way

    def _may_end(self, piece: Piece, cell: int) -> bool:
        """In a zone, it must go on past any cell that another holds."""
        is_taken = piece.goal.zone > 0 and self.board.holder(piece, cell) is not None
        return not is_taken and self.sidestep.is_there(piece, cell)

    def release(self, piece: Piece) -> None:
        """Stop leading a piece, and let it find its own way from where it is."""
        piece.led = piece.gathers = False
        piece.best, piece.sidesteps, piece.blocked_at, piece.retry_at = INF, 0, INF, 0.0
        piece.aside.clear()
        if piece.mode == codes.WALKING and piece.route is not None:
            self._lose(piece)

    def may_step(self, piece: Piece, direction: int) -> bool:
        """Tell whether a piece could take a step, if no other body were in the way."""
        if piece.cell < 0 or piece.speed == 0:
            return False
        return piece.floor.graph.steps_out[piece.cell] >> direction & 1 == 1

    def step(self, piece: Piece, direction: int) -> bool:
        """Begin a step if it is legal and free, and tell whether it was."""
        if not self.may_step(piece, direction):
            return False
        other = self.board.blocker(piece, piece.cell, direction)
        if not (other is None or other is self.board.booking):
            return False
        spare = self.clock.now - piece.start_at if piece.settled else INF
        self._begin(piece, piece.cell + self.board.lattice.offsets[direction], direction, -1.0)
        if 0 < spare < min(self.frame, piece.lag_for):
            # What the last step left of its frame, so that a walk keeps its pace.
            piece.lag_for -= spare
        return True

    def run(self, seconds: float) -> None:
        """Play the frame that ends at the clock's time."""
        self.frame = seconds
        for slot in range(1, len(self.board.pieces)):
            piece, left = self.board.pieces[slot], seconds
            piece.moved_x = piece.moved_y = 0.0
            piece.shoved = False
            while True:
                if piece.lag_for > 0:
                    piece.hopped |= piece.heading < 0
                    piece.shoved |= piece.is_pushed
                    left = piece.glide(left)
                    if piece.lag_for > 0:
                        break
                if piece.left >= 0:
                    self.board.finish(piece)
                if piece.mode == codes.WALKING and not (piece.led or piece.push_for > 0):
                    left = min(left, self.clock.now - piece.start_at)
                if left < 0 or not self._go_on(piece, self.clock.now - left):
                    break

    def _go_on(self, piece: Piece, moment: float) -> bool:
        """Decide what a piece that stands on its cell does next. Tell whether it has set off."""
        if piece.push_for > 0:
            return self._shove(piece)
        if piece.led:
            if piece.settled:
                self._watch(piece)
            return self._obey(piece)
        if piece.mode != codes.WALKING:
            if self.clock.now >= piece.retry_at:
                self._watch(piece)
            return False
        if piece.is_lost or (piece.route is None and not piece.floor.is_open(piece.cell)):
            if self.clock.now >= piece.retry_at or not piece.is_lost:
                self._lose(piece)
            return False
        if piece.route is not None:
            while piece.cursor < len(piece.route) - 1 and piece.route[piece.cursor] == piece.cell:
                piece.cursor += 1
        is_out = piece.floor.is_open(piece.cell)
        if is_out and self.sidestep.is_there(piece, piece.cell):
            return self._arrive(piece, moment)
        if piece.gathers and not piece.aside:
            piece.gathers = False
            if self.sidestep.joins_group(piece, piece.cell):
                return self._arrive(piece, moment)
        return self._walk(piece, moment)

    def _walk(self, piece: Piece, moment: float) -> bool:
        is_link = escapes = False
        if piece.aside:
            target = piece.aside[len(piece.aside) - 1]
        elif piece.route is None:
            target = piece.goal.following(piece.cell)
            is_link, target = target < 0, piece.cell if target == 0 else max(target, ~target)
        else:
            target, escapes = piece.route[piece.cursor], 0 < piece.cursor <= piece.escapes
            is_link = piece.cursor - 1 in piece.hops and piece.route[piece.cursor - 1] == piece.cell
        if target == piece.cell:
            return self._end(piece, moment)
        if piece.speed == 0:
            piece.blocked_at = INF
            return False
        if is_link or (escapes and not piece.floor.is_open(piece.cell)):
            return self._leap(piece, target, is_link)
        direction = self._direction(piece, piece.cell, target)
        if direction < 0:
            if not (piece.route is not None and self._steps_aside(piece, codes.ONWARD)):
                self._lose(piece)
            return not piece.is_lost
        other = self.board.blocker(piece, piece.cell, direction)
        if other is not None:
            return self._wait(piece, other, target, moment)
        if piece.aside:
            piece.aside.pop()
        self._begin(piece, target, direction, -1.0)
        self._note_progress(piece)
        return True

    def _end(self, piece: Piece, moment: float) -> bool:
        """It is at the end of its way, which may be out of date."""
        goal = piece.goal
        if piece.route is None and goal.cost_from(piece.cell) == INF:
            self._lose(piece)
        elif goal.ring is not None and piece.cell != self.sidestep.end_of(piece):
            if piece.route is not None:
                self._lose(piece)
        else:
            self._arrive(piece, moment)
        return False

    def _arrive(self, piece: Piece, moment: float) -> bool:
        self.rest(piece, piece.goal)
        piece.start_at, piece.halted = moment, piece.cell != piece.own_cell
        self.clock.report(piece.number, codes.ENDED)
        return False

    def _lose(self, piece: Piece) -> None:
        piece.is_lost, piece.retry_at = True, self.clock.now + ASKS_AGAIN
        self.clock.report(piece.number, codes.LOST)

    def _begin(self, piece: Piece, cell: int, direction: int, seconds: float) -> None:
        """Set off for a cell: at its own pace, unless given some seconds."""
        floor = piece.floor
        if seconds < 0:
            piece.pace, slowness = piece.speed, 1.0
            if piece.terrain_speed:
                slowness = floor.slowness(piece.cell, piece.going) + floor.slowness(
                    cell, piece.going
                )
                piece.pace /= slowness / 2
            seconds = floor.distance(cell, piece.x, piece.y) / piece.pace
        self.board.put(piece, cell, direction)
        piece.leap(floor.node_x(cell), floor.node_y(cell), seconds)
        piece.hopped |= seconds == 0
        piece.blocked_at, piece.retry_at, piece.own_cell = INF, 0.0, -1
        piece.waiting = piece.is_pushed = False

    def _leap(self, piece: Piece, target: int, is_link: bool) -> bool:
        """Take a link, or a step out of a wall. If a link's end stays held, land near that."""
        if target < 0 or (is_link and piece.floor.graph.hop_cost(piece.cell, target) == INF):
            self._lose(piece)
            return False
        link: Any = piece.floor.link_between(piece.cell, target) if is_link else None
        landing = target
        if self.board.holder(piece, target) is not None:
            piece.blocked_at = min(piece.blocked_at, self.clock.now)
            if self.clock.now < piece.blocked_at + WAIT_STEPS * piece.floor.stride / piece.speed:
                return False
            if not is_link:
                return self._wait(piece, self.board.holder(piece, target), target, self.clock.now)
            landing = self.sidestep.find(piece, target, codes.LANDING)
            if landing < 0 or landing == piece.cell:
                return False
        if is_link:
            self.clock.links.append((piece.number, link))
        is_step = not is_link and piece.cell >= 0
        direction = self.board.lattice.direction(piece.cell, target) if is_step else -1
        self._begin(piece, landing, direction, link.duration if is_link else -1.0)
        self._note_progress(piece)
        if landing != target and piece.route is not None:
            self._lose(piece)
        return True

    def _obey(self, piece: Piece) -> bool:
        direction = self._direction(piece, piece.cell, piece.aside[0]) if piece.aside else -1
        if direction < 0 or piece.speed == 0:
            return False
        if self.board.blocker(piece, piece.cell, direction) is not None:
            return False
        if piece.settled:
            self.clock.report(piece.number, codes.DISPLACED)
        self._begin(piece, piece.aside.pop(), direction, -1.0)
        self.board.booking.advanced_at = max(self.board.booking.advanced_at, piece.advanced_at)
        piece.settled = False
        return True

    def _note_progress(self, piece: Piece) -> None:
        if piece.route is None:
            remaining = piece.goal.cost_from(piece.cell)
        else:
            remaining = self._left_of_route(piece)
            remaining += len(piece.aside) * piece.floor.graph.cheapest
        if remaining < piece.best or piece.goal.moving or piece.goal.fleeing:
            piece.best, piece.sidesteps, piece.progress_at = remaining, 0, self.clock.now

    def _steps_aside(self, piece: Piece, purpose: int) -> bool:
        cell = self.sidestep.find(piece, piece.cell, purpose) if piece.cell >= 0 else -1
        if cell >= 0:
            self.sidestep.take(piece, cell)
            piece.gathers = purpose == codes.GATHER
        return cell >= 0

    def _goes_round(self, piece: Piece) -> bool:
        goes = piece.sidesteps < MOST_SIDESTEPS and self._steps_aside(piece, codes.ONWARD)
        piece.sidesteps += goes
        return goes

    def _wait(self, piece: Piece, other: Any, target: int, moment: float) -> bool:
        """Another is in its way. Go round, join its group, wait, or ask for help."""
        now, goal = self.clock.now, piece.goal
        piece.blocked_at = min(piece.blocked_at, now)
        if not other.is_leaping():
            piece.advanced_at = max(piece.advanced_at, other.advanced_at)
        if other is self.board.booking or other.led:
            piece.blocked_at = now  # A plan that gets nowhere is given up.
            if now < piece.retry_at:
                return False
            piece.retry_at = now + LOOKS_AGAIN
            return self._goes_round(piece)
        slower = min(piece.speed, other.speed) if other.speed > 0 else piece.speed
        steps = (now - piece.blocked_at) * slower / piece.floor.stride
        is_leaving = other.lag_for > 0 and other.cell != target and other.speed >= piece.speed
        should_yield = other.mode == codes.WALKING and other.priority < piece.priority
        if now < piece.retry_at or ((is_leaving or should_yield) and steps < WAIT_STEPS):
            return False
        piece.retry_at = now + LOOKS_AGAIN
        at_point = goal.ring is None and not goal.fleeing
        if at_point and self.sidestep.is_in_group(piece, other, target):
            if goal.zone > 0 and self._steps_aside(piece, codes.ONWARD):
                return True
            return self._steps_aside(piece, codes.GATHER) or self._arrive(piece, moment)
        if self._goes_round(piece):
            return True
        if goal.ring is not None and other.goal is not None and other.goal.ring is goal.ring:
            piece.waiting = other.settled or other.waiting
            if piece.waiting:
                piece.blocked_at, piece.sidesteps = now, 0
                return False
        if steps >= STALL:
            self._complain(piece, other, moment)
        return False

    def _complain(self, piece: Piece, other: Piece, moment: float) -> None:
        now, goal = self.clock.now, piece.goal
        if goal.fleeing and piece.route is None:
            is_safe = piece.floor.distance(piece.cell, goal.x, goal.y) >= goal.safe
            if is_safe or goal.cost_from(piece.cell) >= goal.hopeless:
                self._arrive(piece, moment)
                return
        if other.is_movable_by(piece):
            self.stalled.append(piece)
        if now >= piece.stalled_at + ASKS_AGAIN:
            piece.stalled_at = now
            self.clock.report(piece.number, codes.HELD_UP)

    def _watch(self, piece: Piece) -> None:
        """Report one at rest that is in a wall, is not at home, or could be nearer its goal."""
        floor, goal, home = piece.floor, piece.goal, piece.home
        piece.retry_at = self.clock.now + ASKS_AGAIN
        if piece.cell < 0:
            return
        if not floor.is_open(piece.cell):
            self.clock.report(piece.number, codes.FREED)
            home = piece.cell
        elif piece.cell == home and (piece.settled or goal is None):
            at_point = piece.settled and goal.ring is None and not goal.fleeing
            home = self.sidestep.end_of(piece) if at_point else -1
            if home < 0 or home == piece.cell or self.sidestep.is_there(piece, piece.cell):
                return
            piece.retry_at = self.clock.now + LOOKS_AGAIN
            if self.sidestep.joins_group(piece, piece.cell):
                return
            self.clock.report(piece.number, codes.DISPLACED)
        piece.home_x, piece.home_y, piece.settled = floor.node_x(home), floor.node_y(home), False
        self.clock.report(piece.number, codes.LOST)

    def _shove(self, piece: Piece) -> bool:
        """Take the step that best goes on with a knock-back, or else end that."""
        floor, best, most = piece.floor, -1, 0.0
        length = math.sqrt(piece.push_x * piece.push_x + piece.push_y * piece.push_y)
        for direction in range(compass.DIRECTIONS if piece.cell >= 0 else 0):
            beyond = piece.cell + self.board.lattice.offsets[direction]
            dx, dy = floor.node_x(beyond) - piece.x, floor.node_y(beyond) - piece.y
            along = (dx * piece.push_x + dy * piece.push_y) / floor.lengths[direction]
            if floor.graph.rule.directions >> direction & 1 and along > most:
                best, most = direction, along
        is_far = best >= 0 and most >= floor.lengths[best] / 2
        if is_far and floor.graph.steps_out[piece.cell] >> best & 1:
            other = self.board.blocker(piece, piece.cell, best)
            if other is None or other is self.board.booking:
                x, y, is_firm = piece.x, piece.y, piece.cell == piece.own_cell
                steps = max(math.floor(length / floor.lengths[best] + 0.5), 1.0)
                seconds = piece.push_for / steps
                self._begin(piece, piece.cell + self.board.lattice.offsets[best], best, seconds)
                piece.push_x, piece.push_y = piece.push_x - piece.x + x, piece.push_y - piece.y + y
                if most < floor.lengths[best] * (0.5 + SLIGHT):
                    # Half a step was rounded up. What is left points back the way it came.
                    piece.push_x = piece.push_y = 0.0
                piece.push_for, piece.is_pushed = max(piece.push_for - seconds, ROUNDING), True
                piece.own_cell = piece.cell if is_firm else -1
                if piece.settled:
                    self.clock.report(piece.number, codes.DISPLACED)
                piece.settled = False
                return True
        piece.push_x = piece.push_y = piece.push_for = 0.0
        if not piece.keeps_home:
            piece.home = piece.cell
        self.release(piece)
        return False
