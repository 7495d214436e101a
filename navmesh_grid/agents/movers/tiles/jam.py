"""Plans for all the pieces round one that is stalled, as steps that can be taken one at a time.

`Lacam` plans for pieces of one cell, and `shuffle` for a jam that has a larger one. Both find
a plan whenever there is one, but are cut short, and begun again over a wider area the next time.
"""

from __future__ import annotations

import itertools
from collections.abc import Generator, Iterator
from typing import NamedTuple

from navmesh_grid.agents.movers.jams.solving import solve
from navmesh_grid.agents.movers.tiles.shuffle import Mobile, shuffle
from navmesh_grid.kernels.crowd.lacam import Lacam
from navmesh_grid.kernels.inlined import codes, compass, dearness
from navmesh_grid.kernels.tiles.board import Board, Piece
from navmesh_grid.kernels.tiles.pacer import Pacer

Move = tuple[Piece, int]
"""A piece, and the cell that it steps to."""

# For a piece's first jam, and each that soon follows: the cells of the area, and the searches.
_EFFORTS = ((30, 2), (90, 3), (270, 4), (800, 5), (1600, 5))
_SELFISH = 2  # How many of those plans are carried out only as far as the stalled piece needs.
_MOST_PIECES = 40  # An area grows no more once it holds so many.
_BERTH = 1.5  # In cells: how far a fleer keeps from its threat.
_MOST_SHUFFLED = 8  # In a jam with a large piece. Those farther off stay where they are.


class _Ending(NamedTuple):
    """Where a piece's part in a plan ends, and the cells by which it would go there alone.

    At an exit it walks on, and so leaves the cell free.
    """

    cell: int
    is_exit: bool
    way: list[int]


def cells_under(board: Board, piece: Piece, cell: int) -> set[int]:
    return {board.under(piece, cell, part) for part in range(piece.size**2)}


def plan_jam(
    pacer: Pacer, first: Piece, attempt: int, held: list[Piece]
) -> Generator[None, None, list[Move] | None]:
    """Those who must wait for the plan are led, and put in `held`."""
    attempt = (attempt - 1) % len(_EFFORTS) + 1  # In a throng, a small plan may do after all.
    size, searches = _EFFORTS[attempt - 1]
    area = _Area(pacer.board, first, first, size)
    pieces = list(area.pieces)
    if len(pieces) == 1:
        return None
    is_plain = all(piece.size == 1 for piece in pieces)
    pieces = pieces if is_plain else pieces[: min(attempt + 2, _MOST_SHUFFLED)]
    areas = {each: area if is_plain else _Area(pacer.board, each, first, size) for each in pieces}
    ends = _endings(pacer, areas)
    if ends[first].cell == first.cell:
        return None
    held[:] = pieces
    for piece in pieces:
        piece.led = True
        piece.aside.clear()
    if is_plain:
        moves = yield from _by_lacam(area, ends, searches)
        return _needed_by(first, moves) if moves and attempt <= _SELFISH else moves
    return (yield from _by_shuffling(pacer.board, areas, ends, searches))


class _Area:
    """The cells nearest a piece, by steps that it could take back, less those that it cannot use.

    Attributes:
        neighbours: By cell, nearest first, those of the area next to it.
        pieces: Those in it that would make way for `first`, nearest first.
    """

    def __init__(self, board: Board, piece: Piece, first: Piece, size: int) -> None:
        self._board, self._piece, self._first, self._graph = board, piece, first, piece.floor.graph
        self._limit = self._graph.costs[piece.cell] * dearness.HAZARD / dearness.PERCENT
        self.pieces: dict[Piece, None] = {piece: None}
        self.neighbours: dict[int, list[int]] = {piece.cell: []}
        cells = [piece.cell]
        for cell in cells:
            for beyond in self._steps(cell):
                grows = len(cells) < size and len(self.pieces) < _MOST_PIECES
                if grows and beyond not in self.neighbours and self._admits(beyond):
                    self.neighbours[beyond] = []
                    cells.append(beyond)
                if beyond in self.neighbours:
                    self.neighbours[cell].append(beyond)
        if not self._graph.is_open(piece.cell):
            # No step leads into a wall, but the planners find a piece by going out from its goal.
            for beyond in self.neighbours[piece.cell]:
                self.neighbours[beyond].append(piece.cell)

    def outward(self, start: int) -> Iterator[int]:
        """Yield the cells that can be reached from one, nearest first."""
        cells, seen = [start], {start}
        for cell in cells:
            yield cell
            cells += (new := [each for each in self.neighbours[cell] if each not in seen])
            seen.update(new)

    def _steps(self, cell: int) -> Iterator[int]:
        """A diagonal is left out where two straight steps stand in for it, so that none cross."""
        graph, offsets = self._graph, self._board.lattice.offsets
        both_ways = graph.steps_out[cell] & graph.steps_in[cell]
        for direction in range(compass.DIRECTIONS):
            is_needless = direction >= compass.STRAIGHTS and not self._board.hexagonal
            if is_needless:
                flanks = (offsets[(direction + each) & compass.FLANK] for each in (0, 1))
                is_needless = any(graph.is_open(cell + each) for each in flanks)
            if both_ways >> direction & 1 and not is_needless:
                yield cell + offsets[direction]

    def _admits(self, cell: int) -> bool:
        board, under = self._board, cells_under(self._board, self._piece, cell)
        if self._graph.costs[cell] >= self._limit:
            return False
        if any(board.booked[each] or board.fixed[each] for each in under):
            return False
        others = list(filter(None, map(board.piece_on, sorted(under))))
        if not all(self._would_join(each) for each in others):
            return False
        self.pieces.update(
            dict.fromkeys(each for each in others if each.size > 1 or each.cell in under)
        )
        return True

    def _would_join(self, other: Piece) -> bool:
        if other is self._first:
            return True
        is_free = not (other.led or other.push_for or other.is_leaping()) and other.floor.is_open(
            other.cell
        )
        return is_free and other.is_movable_by(self._first)


def _endings(pacer: Pacer, areas: dict[Piece, _Area]) -> dict[Piece, _Ending]:
    """Those at rest go home. The others go as far along their ways as there is room."""
    ways = {piece: _way_in(pacer, piece, area) for piece, area in areas.items()}
    taken, ends = set[int](), {}
    for piece in sorted(ways, key=lambda each: len(ways[each][0]) if _is_bound(each) else 0):
        way, leaves = ways[piece]
        if leaves:
            ends[piece] = _Ending(way[-1], True, way)
            continue
        choices = itertools.chain(way[::-1], areas[piece].outward(way[-1]))
        free = (each for each in choices if taken.isdisjoint(cells_under(pacer.board, piece, each)))
        ends[piece] = _Ending(next(free, piece.cell), False, way)
        taken |= cells_under(pacer.board, piece, ends[piece].cell)
    return {piece: ends[piece] for piece in areas}


def _is_bound(piece: Piece) -> bool:
    return piece.mode == codes.WALKING and not piece.waiting


def _way_in(pacer: Pacer, piece: Piece, area: _Area) -> tuple[list[int], bool]:
    """Return the cells of a piece's way through an area, and whether it can walk on from there."""
    if not _is_bound(piece):
        is_away = piece.mode == codes.RESTING and piece.home in area.neighbours
        return [piece.home if is_away else piece.cell], False
    ahead = pacer.way_ahead(piece, 2 * len(area.neighbours))
    way = list(itertools.takewhile(area.neighbours.__contains__, ahead))
    if len(way) == len(ahead):
        return way, piece.goal.is_exact  # That is a door, by which it leaves the map.
    beyond = ahead[len(way)]
    other = pacer.board.holder(piece, beyond) if beyond >= 0 else None
    stays = other is not None and other.mode != codes.WALKING and not other.is_movable_by(piece)
    return way, not stays


def _by_lacam(
    area: _Area, ends: dict[Piece, _Ending], searches: int
) -> Generator[None, None, list[Move] | None]:
    cells, pieces = list(area.neighbours), list(ends)
    vertex = {cell: index for index, cell in enumerate(cells)}
    search = Lacam(
        [[vertex[each] for each in area.neighbours[cell]] for cell in cells],
        [vertex[piece.cell] for piece in pieces],
        [vertex[end.cell] for end in ends.values()],
        [end.is_exit for end in ends.values()],
        [[vertex[cell] for cell in _bans(piece, pieces, area, ends[piece])] for piece in pieces],
        rotates=False,
    )
    plan = yield from solve(search, len(pieces), searches)
    if plan is None:
        return None
    moves = []
    for before, after in itertools.pairwise(plan):
        movers = {at: index for index, at in enumerate(before) if 0 <= after[index] != at}
        while movers:  # Each goes once the cell that it wants has been left.
            for at in [each for each, index in movers.items() if after[index] not in movers]:
                index = movers.pop(at)
                moves.append((pieces[index], cells[after[index]]))
    return _without_idle_loops(moves, pieces)


def _bans(piece: Piece, pieces: list[Piece], area: _Area, end: _Ending) -> list[int]:
    """Return the cells that it cannot stand on, or will not: for a fleer, those by its threat."""
    floor, goal = piece.floor, piece.goal
    if _outranks_all(piece, pieces):
        return list(area.neighbours.keys() - {*end.way, end.cell})
    banned = [at for at in area.neighbours if not (floor.is_open(at) or at == piece.cell)]
    if goal is not None and goal.fleeing:
        least = min(floor.distance(cell, goal.x, goal.y) for cell in (piece.cell, end.cell))
        least = min(least, _BERTH * floor.stride)
        banned += [at for at in area.neighbours if floor.distance(at, goal.x, goal.y) < least]
    return banned


def _outranks_all(piece: Piece, pieces: list[Piece]) -> bool:
    """Tell whether it makes way for none of the others, and so keeps to its own cells."""
    return all(other is piece or other.priority < piece.priority for other in pieces)


def _without_idle_loops(moves: list[Move], pieces: list[Piece]) -> list[Move]:
    """Drop each walk that brings a piece back to a cell which nobody has needed meanwhile."""
    kept: dict[int, Move] = {}
    walks = {piece: [-1] for piece in pieces}  # The numbers of its moves that are kept.
    entries = {piece.cell: [(piece, -1)] for piece in pieces}  # By cell, who came, in which move.
    for number, (piece, cell) in enumerate(moves):
        if (came := entries.get(cell)) and came[-1][0] is piece:
            while walks[piece][-1] != came[-1][1]:
                dropped = walks[piece].pop()
                entries[kept.pop(dropped)[1]].remove((piece, dropped))
        else:
            kept[number] = piece, cell
            walks[piece].append(number)
            entries.setdefault(cell, []).append((piece, number))
    return list(kept.values())


def _needed_by(first: Piece, moves: list[Move]) -> list[Move]:
    """Keep one piece's moves, and those that clear the way for them. The rest are let go."""
    at, leaving = {piece: piece.cell for piece, _ in moves}, []
    for piece, cell in moves:
        leaving.append(at[piece])
        at[piece] = cell
    needed, wanted, kept = {first}, set[int](), []
    for (piece, cell), left in zip(moves[::-1], leaving[::-1], strict=True):
        if piece in needed or left in wanted:
            needed.add(piece)
            wanted.discard(left)
            wanted.add(cell)
            kept.append((piece, cell))
    return kept[::-1]


def _by_shuffling(
    board: Board, areas: dict[Piece, _Area], ends: dict[Piece, _Ending], searches: int
) -> Generator[None, None, list[Move] | None]:
    pieces = list(areas)
    around = {other for each in areas.values() for other in each.pieces} - set(pieces)
    taken = {cell for other in around for cell in cells_under(board, other, other.cell)}
    mobiles = []
    for piece, own in areas.items():
        covers = {cell: frozenset(cells_under(board, piece, cell)) for cell in own.neighbours}
        end = ends[piece]
        usable = end.way if _outranks_all(piece, pieces) else covers
        usable = [cell for cell in usable if taken.isdisjoint(covers[cell])]
        covers = {cell: covers[cell] for cell in (*usable, piece.cell)}  # It can always stay.
        way = [cell for cell in own.outward(end.cell) if cell in covers]
        is_exit = end.is_exit and way[0] == end.cell
        mobiles.append(Mobile(piece.cell, way[0], is_exit, own.neighbours, covers))
    steps = yield from shuffle(mobiles, searches)
    return None if steps is None else [(pieces[index], cell) for index, cell in steps]
