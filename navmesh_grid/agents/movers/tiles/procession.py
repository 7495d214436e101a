"""Procession: leads pieces through a joint plan, each as fast as the rest allow.

Only the order in which they enter each cell is kept (Hönig and others, 2019), so mixed speeds
cannot spoil the plan.
"""

from __future__ import annotations

from collections import defaultdict, deque

from navmesh_grid.agents.movers.jams.solving import share_progress
from navmesh_grid.agents.movers.tiles.jam import Move, cells_under
from navmesh_grid.kernels.tiles.board import Board, Piece

_PATIENCE = 0.5  # Seconds for which nobody may move before the plan is given up.


class Procession:
    """It books the cells that it has yet to enter, so that others keep out."""

    def __init__(self, board: Board, moves: list[Move], now: float) -> None:
        self._board, self._moved_at = board, now
        # By piece, each step with its number and the cells that it enters; by cell, those numbers.
        self._steps: dict[Piece, deque[tuple[int, int, set[int]]]] = defaultdict(deque)
        self._turns: dict[int, deque[int]] = defaultdict(deque)
        at = {piece: piece.cell for piece, _ in moves}
        for number, (piece, cell) in enumerate(moves):
            entered = cells_under(board, piece, cell) - cells_under(board, piece, at[piece])
            at[piece] = cell
            self._steps[piece].append((number, cell, entered))
            for each in entered:
                self._turns[each].append(number)
                board.booked[each] += 1

    @property
    def pieces(self) -> list[Piece]:
        return list(self._steps)

    def advance(self, now: float) -> list[Piece]:
        """Give each piece whose turn it is its next step. Return those that have no more."""
        share_progress(self.pieces)
        for piece, steps in self._steps.items():
            if piece.cell == steps[0][1]:
                self._unbook(steps.popleft()[2])
            if piece.lag_for:
                self._moved_at = now
        done = [piece for piece, steps in self._steps.items() if not steps]
        for piece in done:
            del self._steps[piece]
        for piece, steps in self._steps.items():
            number, cell, entered = steps[0]
            if not piece.aside and all(self._turns[each][0] == number for each in entered):
                piece.aside.append(cell)
        if done:
            self._moved_at = now + max(piece.lag_for for piece in done)
        return done

    def is_stalled(self, now: float) -> bool:
        return now > self._moved_at + _PATIENCE

    def disband(self) -> list[Piece]:
        """Give up what is left of the plan, and return the pieces that were still in it."""
        for cell, turns in self._turns.items():
            self._board.booked[cell] -= len(turns)
        pieces = self.pieces
        self._steps.clear()
        self._turns.clear()
        return pieces

    def _unbook(self, cells: set[int]) -> None:
        for cell in cells:
            self._turns[cell].popleft()
            self._board.booked[cell] -= 1
