"""Lookouts: changes the orders of the agents that chase on sight."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from navmesh_grid.agents.backends.backend import Backend
from navmesh_grid.agents.bodies import position_of
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.orders.chase import Chase
from navmesh_grid.agents.orders.move_to import MoveTo
from navmesh_grid.agents.orders.on_sight import FULL_CIRCLE, Alarm, ChaseOnSight, Stage
from navmesh_grid.agents.orders.order import Order, split_map
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.states import AgentState
from navmesh_grid.agents.watches.body_lists import CLEARLY_NEARER, BodyLists
from navmesh_grid.agents.watches.rota import Rota
from navmesh_grid.agents.watches.sight import can_see
from navmesh_grid.strict import internals

_LOOKS_EVERY = 0.1  # The most seconds between two looks.
_FEW = 32  # So many agents look in every frame.


class Lookouts:
    """Once the game has given a `Member.watch`, only this class changes it.

    From       When                                       To         And the agent
    WATCHING   it sees a body                             CHASING    chases that
    CHASING    it sees a body that is clearly nearer      CHASING    chases that
    CHASING    it no longer sees the body                 SEARCHING  goes to where it last did
    CHASING    the body leaves the game or the list       WATCHING   resumes its earlier order
    SEARCHING  it sees a body                             CHASING    chases that
    SEARCHING  it has waited there for long enough        WATCHING   resumes its earlier order
    """

    def __init__(
        self, roster: Roster, lists: BodyLists, backend_of: Callable[[Member], Backend]
    ) -> None:
        self._roster, self._lists, self._backend_of = roster, lists, backend_of
        self._rota, self._looked_at = Rota[Member](_LOOKS_EVERY, _FEW), dict[Member, float]()

    def give(self, member: Member, watch: ChaseOnSight) -> None:
        """Begin or resume a watch. A new watch keeps the old watch's stage and earlier order."""
        before = member.watch
        if watch.alarm is not None:
            member.watch = watch.copy_with(None)
            self._resume(member, watch.present)
        elif before is None or before != watch:
            member.watch = replace(watch, alarm=Alarm() if before is None else before.alarm)
            if (
                before
                and before.options != watch.options
                and (body := _chased_by(member)) is not None
            ):
                self._give(member, Chase(body, *watch.options), None)
        self.follow(member)

    def follow(self, member: Member) -> None:
        if member.watch is not None and member not in self._rota:
            self._rota.add(member)

    def review(self, now: float, seconds: float) -> None:
        """Have some of the agents look, before a frame that begins `now`."""
        for member in self._rota.turns(seconds):
            watch = member.watch
            if watch is None or watch.alarm is None or not member.adapter.present:
                self._rota.drop(member)
                self._looked_at.pop(member, None)
            elif watch.alarm.stage is Stage.WATCHING:
                self._look_out(member, watch, watch.alarm)
            elif watch.alarm.stage is Stage.CHASING:
                self._keep_in_sight(member, watch, watch.alarm)
                self._looked_at[member] = now
            elif not self._look_out(member, watch, watch.alarm):
                self._search(member, watch, watch.alarm, now - self._looked_at.get(member, now))
                self._looked_at[member] = now

    def _look_out(
        self, member: Member, watch: ChaseOnSight, alarm: Alarm, within: float = math.inf
    ) -> bool:
        """Chase the nearest body that is in sight, and tell whether there is one.

        If the watch is for a list, only the bodies `within` some distance count.
        """
        if watch.is_list:
            bodies, adapter = self._lists.read(watch.bodies), member.adapter
            near = bodies.within(adapter.body, min(watch.distance, within), adapter, watch.angle)
            body = next((at for _, at in near if self._sees(member, watch, at, watch.angle)), None)
        else:
            body = watch.bodies if self._sees(member, watch, watch.bodies, watch.angle) else None
        if body is None or not self._is_wanted(watch, body):
            return False
        if alarm.stage is Stage.WATCHING:
            alarm.earlier = member.order_to_resume
        alarm.stage, alarm.last_seen = Stage.CHASING, position_of(body, "body")
        alarm.seen_on = member.adapter.map
        self._give(member, Chase(body, *watch.options), None)
        return True

    def _keep_in_sight(self, member: Member, watch: ChaseOnSight, alarm: Alarm) -> None:
        """A chaser faces the way that it walks, so during a chase it sees in all directions."""
        body = _chased_by(member)
        is_gone = body is None or not self._is_wanted(watch, body)
        if not is_gone and self._sees(member, watch, body, FULL_CIRCLE):
            alarm.last_seen, alarm.seen_on = position_of(body, "body"), member.adapter.map
            if watch.is_list:
                apart = math.dist(member.adapter.body.position, alarm.last_seen)
                self._look_out(member, watch, alarm, CLEARLY_NEARER * apart)
        elif self._look_out(member, watch, alarm):
            return
        elif is_gone:
            self._stand_down(member, alarm)
        else:
            alarm.stage, alarm.waited = Stage.SEARCHING, 0.0
            self._give(member, MoveTo(alarm.last_seen), alarm.seen_on)

    def _search(self, member: Member, watch: ChaseOnSight, alarm: Alarm, seconds: float) -> None:
        is_refused = not all(member.answers.values())  # It waits at a door that stays shut.
        if member.state is not AgentState.MOVING or member.returns or is_refused:
            alarm.waited += seconds
            if alarm.waited >= watch.give_up:
                self._stand_down(member, alarm)

    def _stand_down(self, member: Member, alarm: Alarm) -> None:
        earlier, alarm.stage, alarm.earlier = alarm.earlier, Stage.WATCHING, None
        self._backend_of(member).machine.stop(member)
        if earlier is not None:
            self._give(member, *split_map(earlier))

    def _resume(self, member: Member, order: Order | None) -> None:
        if order is None:
            self._backend_of(member).machine.stop(member)
        else:
            self._give(member, *split_map(order))

    def _give(self, member: Member, order: Order, name: str | None) -> None:
        self._backend_of(member).machine.give(member, order, name, restarts=False)

    def _is_wanted(self, watch: ChaseOnSight, body: Any) -> bool:
        if watch.is_list:
            return id(body) in self._lists.read(watch.bodies).identities
        return body is watch.bodies and not watch.is_over

    def _sees(self, member: Member, watch: ChaseOnSight, body: Any, angle: float) -> bool:
        clear = watch.options.see_through
        if clear:  # The agent may since have come to a map that lacks some of the names.
            clear = tuple(name for name in clear if name in internals(member.options.nav.grid).ids)
        return can_see(member, body, self._roster.adapter_of(body), watch.distance, angle, clear)


def _chased_by(member: Member) -> Any:
    watch, order = member.watch, member.order
    is_chasing = (
        watch is not None and watch.alarm is not None and watch.alarm.stage is Stage.CHASING
    )
    return order.body if is_chasing and isinstance(order, Chase) else None
