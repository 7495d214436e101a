"""Marshal: notices the jams on one board, has a joint plan made for each, and sees it through."""

from __future__ import annotations

import math
from collections.abc import Generator

from navmesh_grid.agents.movers.tiles.giving_way import GivingWay
from navmesh_grid.agents.movers.tiles.jam import Move, plan_jam
from navmesh_grid.agents.movers.tiles.procession import Procession
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.tiles.board import Piece
from navmesh_grid.kernels.tiles.pacer import Pacer

# A piece that stalls again so soon, and so near, is planned for over a wider area.
_SOON = 60.0  # Seconds.
_NEAR = 2.5  # Cells.

_RESTS = 0.5  # Seconds before a piece whose jam could not be cleared is looked at again.
_PLANS_PER_FRAME = 2  # That are begun.


class Marshal:
    """One plan is made at a time, and any number may be under way in different places."""

    def __init__(self, pacer: Pacer) -> None:
        self.pacer = pacer
        self._records: dict[Piece, list[tuple[float, Point]]] = {}  # When and where it stalled.
        self._rests_until: dict[Piece, float] = {}
        self._processions: dict[Piece, Procession | GivingWay] = {}
        self._held: list[Piece] = []  # While their plan is made; the stalled one first.
        self._planning: Generator[None, None, list[Move] | None] | None = None

    def work(self, now: float) -> None:
        """Go on with everything for one frame."""
        stalled = sorted(self.pacer.stalled, key=lambda each: each.progress_at)
        self.pacer.stalled.clear()
        due = (each for each in stalled if self._is_due(each, now))
        for _ in range(_PLANS_PER_FRAME):
            if self._planning is None and (first := next(due, None)):
                self._held = [first]
                self._planning = plan_jam(self.pacer, first, self._count(first, now), self._held)
            if self._planning is None or not self._plan_on(now):
                break
        for procession in dict.fromkeys(self._processions.values()):
            for piece in procession.advance(now):
                self._release(piece)
            if procession.is_stalled(now):
                self._disband(procession)

    def ask_way(self, player: Piece, target: int, now: float) -> None:
        """Have those who bar a player's step to a cell give way, if they will."""
        giving_way = GivingWay(self.pacer.board, player, target, now)
        self._processions.update(dict.fromkeys(giving_way.pieces, giving_way))

    def excuse(self, piece: Piece) -> None:
        """Give up any plan that a piece is in, since it has left or has other business."""
        if piece in self._held:
            self._take_over(None, -math.inf)
        if procession := self._processions.get(piece):
            self._disband(procession)

    def forget(self, piece: Piece) -> None:
        self.excuse(piece)
        self._records.pop(piece, None)
        self._rests_until.pop(piece, None)
        while piece in self.pacer.stalled:
            self.pacer.stalled.remove(piece)

    def _is_due(self, piece: Piece, now: float) -> bool:
        is_waiting = piece.mode == codes.WALKING and not (piece.led or piece.lag_for)
        is_on_map = piece.cell >= 0  # A plan is made of steps, and none leads in from outside.
        return is_waiting and is_on_map and now >= self._rests_until.get(piece, now)

    def _count(self, piece: Piece, now: float) -> int:
        """Note that a piece has stalled, and return how often it lately has about here."""
        here = piece.x, piece.y
        record = [each for each in self._records.get(piece, ()) if now < each[0] + _SOON]
        record = self._records[piece] = [*record, (now, here)]
        return sum(math.dist(here, there) < _NEAR * piece.floor.stride for _, there in record)

    def _plan_on(self, now: float) -> bool:
        """Tell whether the plan is finished."""
        assert self._planning is not None
        try:
            next(self._planning)
        except StopIteration as finished:
            self._take_over(finished.value, now)
            return True
        return False

    def _take_over(self, moves: list[Move] | None, now: float) -> None:
        held, self._held, self._planning = self._held, [], None
        if moves:
            procession = Procession(self.pacer.board, moves, now)
            self._processions.update(dict.fromkeys(procession.pieces, procession))
        else:
            self._rests_until[held[0]] = now + _RESTS
        for piece in held:
            if piece.led and piece not in self._processions:
                self.pacer.release(piece)

    def _release(self, piece: Piece) -> None:
        del self._processions[piece]
        self.pacer.release(piece)

    def _disband(self, procession: Procession | GivingWay) -> None:
        for piece in procession.disband():
            self._release(piece)
