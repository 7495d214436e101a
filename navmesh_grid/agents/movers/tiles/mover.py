"""Tile-locked movement: bodies stand on cells' centres, and step to cells that are free."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping

from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.hit_boxes import Box
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.movers.mover import Course, Event, Landing, take_events, take_links
from navmesh_grid.agents.movers.terrain_speeds import TerrainSpeeds
from navmesh_grid.agents.movers.tiles.jam import cells_under
from navmesh_grid.agents.movers.tiles.marshal import Marshal
from navmesh_grid.agents.options import Options
from navmesh_grid.floor_plans.detours import Delay
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Geometry, Point
from navmesh_grid.grid import Link
from navmesh_grid.kernels.crowd.clock import Clock
from navmesh_grid.kernels.crowd.goal import Goal
from navmesh_grid.kernels.crowd.pose import Pose
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.tiles.board import Board, Piece
from navmesh_grid.kernels.tiles.pacer import Pacer

_LOOKS_ROUND = 10  # In cells: how far off a piece sees the bodies that it cannot move.
_SAME_BUSINESS = 2  # In cells: a goal that moves less leaves a piece's part in a plan as it is.
_FLOURISH = 0.75  # In cells: how far the game may move a body on a step, as for a bob.
_LEAP_FLOURISH = 3.0  # The same on a link, as for a jump.
_INSIDE = 0.95  # Of the distance between the centres of two that are side by side.
_IMMOVABLE = 60.0  # Seconds lost by a route through a body that cannot be moved.
_AT_ONCE = 1e-12  # Seconds.


class TileMover:
    """A `Mover` whose poses are pieces, over the kernels in ``kernels.tiles``.

    Each map has a board, with a pacer for it and a marshal for that.
    """

    def __init__(self, now: float, avoidance: bool) -> None:
        self._clock, self._avoids, self._terrain_speeds = Clock(now), avoidance, TerrainSpeeds()
        self._marshals: dict[tuple[int, Geometry], Marshal] = {}  # By map and layout.
        self._marshal_of: dict[Piece, Marshal] = {}
        self._fixed: dict[Piece, dict[Board, int]] = {}  # Each with its cell on its map's boards.

    def add(self, member: Member, binding: NavBinding, shape: Shape) -> Piece:
        options, piece = member.options, Piece(member.link.pose, binding.floor)
        piece.size, piece.speed, piece.priority = binding.size, options.speed, options.priority
        piece.terrain_speed = bool(options.terrain_speed)
        if isinstance(options.terrain_speed, Mapping):
            piece.going = self._terrain_speeds.take(piece, binding, options.terrain_speed)
        marshal = self._marshal_of[piece] = self._marshal_for(piece.map_id, binding.layers.geometry)
        marshal.pacer.board.add(piece)
        marshal.pacer.put(piece, piece.x, piece.y)
        self.stand_firm(piece, member.stands_firm)
        return piece

    def add_fixed(self, like: Pose) -> Piece:
        piece = Piece(like, None)
        self._fixed[piece] = {}
        self._stand(piece)
        return piece

    def holder_of(self, like: Pose, options: Options | None) -> int | None:
        piece, point = Piece(like, None), (like.x, like.y)
        if options is not None:
            self._marshal_for(like.map_id, options.nav.grid.geometry)
            piece.size = options.nav.size
            point = options.nav.grid.geometry.center_of(options.nav.geometry.cell_at(point))
        for board in self._boards(like.map_id):
            cell = board.cell_at(*point)
            other = board.holder(piece, cell) if cell >= 0 else None
            if other is board.fixture and options is not None:
                under = cells_under(board, piece, cell)
                return next(
                    each.number for each, at in self._fixed.items() if at.get(board) in under
                )
            if other is not None and other is not board.fixture:
                return other.number
        return None

    def vacancy(
        self, piece: Piece, binding: NavBinding, map_id: int, point: Point, how: Landing
    ) -> Point | None:
        marshal, floor = self._marshal_for(map_id, binding.layers.geometry), binding.floor
        if (cell := floor.locate(*point)) < 0:
            return point
        probe, board = Piece(piece, floor), marshal.pacer.board
        probe.size, probe.priority = binding.size, piece.priority
        probe.slot = piece.slot if marshal is self._marshal_of[piece] else 0
        found = -1
        if how is Landing.BESIDE:
            board.fixed[cell] += 1
            found = marshal.pacer.vacancy(probe, cell, codes.VACANCY)
            board.fixed[cell] -= 1
        if found < 0:
            purpose = codes.LANDING if how is Landing.NEAR else codes.VACANCY
            found = marshal.pacer.vacancy(probe, cell, purpose)
        return None if found < 0 else (floor.node_x(found), floor.node_y(found))

    def resting_place(self, piece: Piece, point: Point) -> Point:
        floor = piece.floor
        if (cell := floor.locate(*point)) == piece.cell:
            return point
        found = self._marshal_of[piece].pacer.cell_for(piece, *point)
        return point if found in (-1, cell) else (floor.node_x(found), floor.node_y(found))

    def stand_firm(self, piece: Piece, is_firm: bool) -> None:
        if is_firm:
            self._marshal_of[piece].excuse(piece)
        piece.own_cell = piece.cell if is_firm else -1

    def land(self, piece: Piece) -> None:
        """Adding it has put it on a free cell."""

    def remove(self, piece: Piece) -> None:
        if piece in self._fixed:
            for board, cell in self._fixed.pop(piece).items():
                board.fixed[cell] -= 1
            return
        marshal = self._marshal_of.pop(piece)
        marshal.forget(piece)
        marshal.pacer.board.remove(piece)
        self._terrain_speeds.give_up(piece)

    def set_speed(self, piece: Piece, speed: float) -> None:
        piece.speed = speed

    def set_priority(self, piece: Piece, priority: float) -> None:
        self._marshal_of[piece].excuse(piece)
        piece.priority = priority

    def push(self, piece: Piece, offset: Point, seconds: float, keeps_home: bool) -> None:
        self._marshal_of[piece].excuse(piece)
        piece.push_x, piece.push_y = piece.push_x + offset[0], piece.push_y + offset[1]
        piece.push_for = max(seconds, _AT_ONCE)
        piece.keeps_home = keeps_home

    def keep_off(self, piece: Piece, other: Piece | None, box: Box) -> None:
        """It keeps off every cell that another holds."""

    def touch(self, piece: Piece, point: Point, radius: float) -> float:
        touches = self._marshal_of[piece].pacer.board.touches(piece, piece.cell, *point)
        return math.dist((piece.x, piece.y), point) if touches else 0.0

    def step(self, piece: Piece, direction: int) -> bool:
        marshal = self._marshal_of[piece]
        marshal.excuse(piece)
        has_stepped = marshal.pacer.step(piece, direction)
        if has_stepped:
            marshal.pacer.rest(piece, None)
        elif marshal.pacer.may_step(piece, direction):
            target = piece.cell + marshal.pacer.board.lattice.offsets[direction]
            marshal.ask_way(piece, target, self._clock.now)
        piece.own_cell = piece.cell
        return has_stepped

    def aim_of(self, piece: Piece) -> Point:
        if piece.mode == codes.WALKING or piece.home < 0:
            return piece.x, piece.y
        return piece.floor.node_x(piece.home), piece.floor.node_y(piece.home)

    def place(self, piece: Piece, point: Point) -> None:
        if piece in self._fixed:
            piece.x, piece.y = point
            self._stand(piece)
            return
        floor, body = piece.floor, (piece.x + piece.lag_x, piece.y + piece.lag_y)
        leeway = (
            (_LEAP_FLOURISH if piece.heading < 0 else _FLOURISH)
            * floor.stride
            * bool(piece.lag_for)
        )
        if math.dist(point, body) < leeway or (floor.locate(*point) == piece.cell >= 0):
            piece.hopped |= not piece.lag_for  # Back to its centre.
            return
        marshal, goal, is_walking = self._marshal_of[piece], piece.goal, piece.mode == codes.WALKING
        is_firm = piece.cell == piece.own_cell
        marshal.excuse(piece)
        marshal.pacer.put(piece, *point)
        self.stand_firm(piece, is_firm)
        if is_walking:
            marshal.pacer.release(piece)
        else:
            marshal.pacer.rest(piece, None)
            piece.home_x, piece.home_y = piece.x, piece.y
        if goal is not None and not is_walking:
            self._clock.events.extend([(piece.number, codes.FREED), (piece.number, codes.LOST)])
        self._clock.events.append((piece.number, codes.SHIFTED))

    def follow(self, piece: Piece, course: Course) -> None:
        marshal, old, new = self._marshal_of[piece], piece.goal, course.goal
        if piece.led:
            moved = math.inf if old is None else math.dist((old.x, old.y), (new.x, new.y))
            if moved > _SAME_BUSINESS * piece.floor.stride:
                marshal.excuse(piece)
        marshal.pacer.follow(piece, course)

    def halt(self, piece: Piece, goal: Goal | None = None) -> None:
        marshal = self._marshal_of[piece]
        marshal.excuse(piece)
        marshal.pacer.rest(piece, goal)

    def follow_edit(self, binding: NavBinding) -> None:
        """Each step is checked as it is taken, and those at rest look at their cells often."""

    def is_walking(self, piece: Piece) -> bool:
        return piece.mode == codes.WALKING or piece.lag_for > 0

    def cost_ahead(self, piece: Piece) -> float:
        return self._marshal_of[piece].pacer.cost_ahead(piece)

    def next_stop(self, piece: Piece) -> Point | None:
        return None  # Its pose is there already.

    def delays(self, piece: Piece) -> list[Delay]:
        return [Delay(*disc, _IMMOVABLE * piece.speed) for disc in self.immovables(piece)]

    def immovables(self, piece: Piece) -> list[Disc]:
        floor, board = piece.floor, self._marshal_of[piece].pacer.board
        discs = [
            (each.x, each.y, _INSIDE * (each.radius + piece.radius))
            for each in board.pieces[1:]
            if each is not piece and not each.is_movable_by(piece) and not self.is_walking(each)
        ]
        geometry = next(key[1] for key, each in self._marshals.items() if each.pacer.board is board)
        for cells in self._fixed.values():
            if board in cells:
                center = geometry.center_of(board.lattice.cell(cells[board]))
                discs.append((*center, _INSIDE * (floor.room + piece.radius)))
        reach = _LOOKS_ROUND * floor.stride
        return [disc for disc in discs if math.dist(disc[:2], (piece.x, piece.y)) < reach]

    def run(self, seconds: float) -> None:
        self._terrain_speeds.catch_up()
        self._clock.advance(seconds)
        for marshal in self._marshals.values():
            marshal.work(self._clock.now)
            marshal.pacer.run(seconds)

    def catch_up(self, piece: Piece) -> bool:
        return False

    def take_events(self) -> list[tuple[int, Event]]:
        return take_events(self._clock)

    def take_links(self) -> list[tuple[int, Link]]:
        return take_links(self._clock)

    def _marshal_for(self, map_id: int, geometry: Geometry) -> Marshal:
        if (map_id, geometry) not in self._marshals:
            board = Board(Lattice(geometry), self._avoids)
            self._marshals[map_id, geometry] = Marshal(Pacer(self._clock, board))
            for piece in self._fixed:
                self._stand(piece)
        return self._marshals[map_id, geometry]

    def _boards(self, map_id: int) -> Iterator[Board]:
        return (each.pacer.board for key, each in self._marshals.items() if key[0] == map_id)

    def _stand(self, piece: Piece) -> None:
        """Have a fixed body hold the cell that it is in, and no other."""
        cells = self._fixed[piece]
        for board in self._boards(piece.map_id):
            if board in cells:
                board.fixed[cells.pop(board)] -= 1
            if (cell := board.cell_at(piece.x, piece.y)) >= 0:
                cells[board] = cell
                board.fixed[cell] += 1
