"""HeldKeys: joins the steps of a held key, so that the body moves as far in every frame.

A step usually ends within a frame. If the game asked for another before that frame, the next step
takes the rest of the frame. The game hears of that step when it next asks for it.
"""

from __future__ import annotations

from navmesh_grid.agents.member import Member
from navmesh_grid.agents.orders.order import Order
from navmesh_grid.agents.orders.step import OneStep
from navmesh_grid.agents.states import Phase


class HeldKeys:
    def __init__(self) -> None:
        # By member, the direction that the game asked for, and the step that was then under way.
        self._asked: dict[Member, tuple[int, Order]] = {}
        self._begun: dict[Member, tuple[int, Order]] = {}  # The same for steps that were joined on.

    def hold(self, member: Member, direction: int) -> bool:
        """Note a `step` call made during a step. Tell whether the step under way answers it."""
        if self._begun.pop(member, None) == (direction, member.order):
            return True
        if isinstance(member.order, OneStep):
            self._asked[member] = direction, member.order
        return False

    def take_due(self) -> list[tuple[Member, int]]:
        """After a frame's callbacks, return who has finished a step and been left alone since."""
        asked, self._asked = self._asked, {}
        return [
            (member, direction)
            for member, (direction, order) in asked.items()
            if member.adapter.present and member.order == order and member.phase is Phase.AT_END
        ]

    def note_begun(self, member: Member, direction: int, order: Order) -> None:
        self._begun[member] = direction, order

    def begin_frame(self) -> None:
        self._begun.clear()
