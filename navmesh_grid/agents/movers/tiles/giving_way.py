"""GivingWay: the pieces that a player's barred step bumps into back out of its way."""

from __future__ import annotations

from navmesh_grid.agents.movers.tiles.jam import cells_under
from navmesh_grid.kernels.inlined import codes, compass, dearness
from navmesh_grid.kernels.tiles.board import Board, Piece

_LOOKS_ROUND = 100  # How many cells are searched for a way round, before any piece gives way.
_WAITS = 2.0  # Seconds for which the pieces leave the way clear, if the player does not take it.


class GivingWay:
    """Each piece takes one step, and stands until the player has had the chance to move on.

    A piece gives way only if it is short of where it is going, and the player has no short way
    round it. So a guard who has been posted in a door stays there, and the player can still bump
    into a villager to talk.

    Args:
        target: The cell to which the player could not step.
    """

    def __init__(self, board: Board, player: Piece, target: int, now: float) -> None:
        self._board, self._player, self._start, self._moved_at = board, player, player.cell, now
        self._steps: dict[Piece, int] = {}
        self._refusing: set[Piece] = set()
        self._wanted = cells_under(board, player, target) | cells_under(board, player, player.cell)
        if self._has_way_round(target) or not self._clear(player, target):
            self._steps.clear()
        for piece, cell in self._steps.items():
            piece.led = True
            piece.aside[:] = [cell]

    @property
    def pieces(self) -> list[Piece]:
        return list(self._steps)

    def advance(self, now: float) -> list[Piece]:
        """Return the pieces that may go on their way again, which is all of them or none."""
        if any(piece.lag_for for piece in self._steps):
            self._moved_at = now
        return self.disband() if self._player.cell != self._start else []

    def is_stalled(self, now: float) -> bool:
        return now > self._moved_at + _WAITS

    def disband(self) -> list[Piece]:
        pieces, self._steps = self.pieces, {}
        return pieces

    def _has_way_round(self, target: int) -> bool:
        """Tell whether the player could soon walk to every free cell beside the one it wants."""
        board, player = self._board, self._player

        def is_free(cell: int) -> bool:
            return board.holder(player, cell) is None

        beside = _steps_from(player, target)
        missing, cells = set(filter(is_free, beside)) - {player.cell}, [player.cell]
        if not missing:
            return False  # Those in the way stand in a file.
        for cell in cells:
            if len(cells) < _LOOKS_ROUND:
                cells += [at for at in _steps_from(player, cell) if at not in cells and is_free(at)]
        return missing.issubset(cells)

    def _clear(self, mover: Piece, cell: int) -> bool:
        """Find steps for the others that hold a cell which a piece needs. Tell if there are any."""
        holders = map(self._board.piece_on, sorted(cells_under(self._board, mover, cell)))
        others = [each for each in dict.fromkeys(holders) if each and each is not mover]
        return all(each in self._steps or self._find_step(each) for each in others)

    def _find_step(self, piece: Piece) -> bool:
        is_free = not (piece.led or piece.lag_for or piece.push_for or piece in self._refusing)
        if not (is_free and piece.is_movable_by(self._player) and _is_short_of_goal(piece)):
            return False
        self._refusing.add(piece)  # Those behind it cannot ask it to move in turn.
        board, steps, wanted = self._board, self._steps, self._wanted
        for cell in self._ways_out(piece):
            under = cells_under(board, piece, cell)
            if wanted.isdisjoint(under) and not any(board.fixed[each] for each in under):
                self._steps, self._wanted = steps.copy(), wanted | under
                if self._clear(piece, cell):
                    self._steps[piece] = cell
                    return True
        self._steps, self._wanted = steps, wanted
        return False

    def _ways_out(self, piece: Piece) -> list[int]:
        """List the cells that a piece could give way to, free and nearby ones first.

        Those nearest the player are to one side, so the piece is not driven all across a room.
        """
        floor, board, player = piece.floor, self._board, self._player
        costs = floor.graph.costs
        limit = costs[piece.cell] * dearness.HAZARD / dearness.PERCENT
        return sorted(
            (cell for cell in _steps_from(piece, piece.cell) if costs[cell] < limit),
            key=lambda cell: (
                board.holder(piece, cell) is not None,
                floor.distance(cell, player.x, player.y),
            ),
        )


def _steps_from(piece: Piece, cell: int) -> list[int]:
    """List the cells that a piece could step to from one, and back."""
    graph = piece.floor.graph
    both_ways, offsets = graph.steps_out[cell] & graph.steps_in[cell], graph.lattice.offsets
    return [cell + offsets[each] for each in range(compass.DIRECTIONS) if both_ways >> each & 1]


def _is_short_of_goal(piece: Piece) -> bool:
    """Tell whether a piece is on its way, or has stopped beside a point that another holds."""
    goal = piece.goal
    if piece.mode == codes.WALKING or piece.cell != piece.home:
        return True
    if goal is None or goal.ring is not None or goal.fleeing or goal.zone:
        return False
    return piece.floor.locate(goal.near_x, goal.near_y) != piece.cell
