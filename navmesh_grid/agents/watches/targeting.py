"""Targeting: picks the body that an agent chases or flees, from the list in its order."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from navmesh_grid.agents.backends.backend import Backend
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.orders.flee import HEAD_START
from navmesh_grid.agents.orders.lists import FleeAll, ListOrder, list_order_of
from navmesh_grid.agents.orders.order import BodyOrder
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.state_machine import StateMachine
from navmesh_grid.agents.states import AgentState
from navmesh_grid.agents.watches.body_lists import CLEARLY_NEARER, BodyList, BodyLists
from navmesh_grid.agents.watches.rota import Rota
from navmesh_grid.geometry import Point

_LOOKS_EVERY = 0.1  # The most seconds between two looks.
_FEW = 32  # So many agents look at their lists in every frame.

# Seconds between two searches for one chaser.
_SOONEST = 0.25
_LATEST = 2.0  # Even if nothing has changed. The game may have put the chaser elsewhere.

_ALSO_FLED = 3.0  # In safe distances: the other threats that are this near count for a flight.
_MOST_THREATS = 12


class _Search(NamedTuple):
    """When a chaser's last search began, and how its list and its map then were."""

    began_at: float
    circumstances: tuple[int, int]


class Targeting:
    """A chaser goes after the nearest body by route. A fleer keeps its distance from the nearest in
    a straight line, by a flight that also leads away from the others.
    """

    def __init__(
        self, roster: Roster, lists: BodyLists, backend_of: Callable[[Member], Backend]
    ) -> None:
        self._roster, self._lists, self._backend_of = roster, lists, backend_of
        self._rota = Rota[Member](_LOOKS_EVERY, _FEW)
        self._searches: dict[Member, _Search] = {}
        self._awaited: dict[Member, ListOrder] = {}  # Those whose searches are under way.

    def review(self, machines: list[StateMachine], now: float, seconds: float) -> None:
        """Look at some agents' lists, and at all that need a target, before a frame."""
        due = dict.fromkeys(self._rota.turns(seconds))
        for machine in machines:
            for member in machine.take_listing():
                due[member] = None
                if member not in self._rota:
                    self._rota.add(member)
        seekers = defaultdict[tuple[Backend, BodyList], list[Member]](list)
        for member in due:
            order = list_order_of(member.order)
            if order is None or not member.adapter.present:
                self._rota.drop(member)
                self._searches.pop(member, None)
                continue
            bodies = self._lists.read(order.bodies)
            if isinstance(order, FleeAll):
                self._review_fleer(member, order, bodies, now)
            elif self._needs_search(member, order, bodies, now):
                self._awaited[member] = order
                seekers[self._backend_of(member), bodies].append(member)
        for (backend, bodies), members in seekers.items():
            backend.find_nearest(members, bodies.candidates, partial(self._take_answer, bodies))

    def _needs_search(self, member: Member, order: ListOrder, bodies: BodyList, now: float) -> bool:
        """Settle a chaser's target if that takes no search. Otherwise tell whether one is due."""
        machine, target = self._backend_of(member).machine, _target_of(member)
        count = len(bodies.bodies) - (id(member.adapter.body) in bodies.identities)
        if target is None or id(target) not in bodies.identities:
            if count == 1:
                self._aim(member, order, _first_other(member, bodies))
            else:
                machine.await_target(member, order, has_any=count > 0)
            target = None
        if count < 2 or member in self._awaited or _keeps_target(member, bodies):
            return False
        last = self._searches.get(member)
        if target is not None and last and now < last.began_at + _SOONEST:
            return False
        circumstances = bodies.layout(member.adapter.progress.tile), machine.revision_of(member)
        is_fresh = last and last.circumstances == circumstances and now < last.began_at + _LATEST
        if target is not None and is_fresh:
            return False
        self._searches[member] = _Search(now, circumstances)
        return True

    def _take_answer(self, bodies: BodyList, member: Member, body: Any) -> None:
        """Act on the end of a search. With no way to any body, go as near to one as possible."""
        asked, order = self._awaited.pop(member), list_order_of(member.order)
        if order is None or not member.adapter.present or _keeps_target(member, bodies):
            return
        if order != asked and self._lists.read(order.bodies).identities != bodies.identities:
            return
        if body is None and _target_of(member) is None:
            near = (body for _, body in bodies.within(member.adapter.body, math.inf))
            body = next(near, _first_other(member, bodies))
        if body is not None and id(body) in self._lists.read(order.bodies).identities:
            self._aim(member, order, body)

    def _review_fleer(self, member: Member, order: FleeAll, bodies: BodyList, now: float) -> None:
        backend, safe, threat = self._backend_of(member), order.safe_distance, _target_of(member)
        near = list(bodies.within(member.adapter.body, safe * HEAD_START))
        apart = next((distance for distance, body in near if body is threat), math.inf)
        is_safe = member.state is AgentState.ARRIVED and not (near and near[0][0] < safe)
        has_threat = threat is not None and id(threat) in bodies.identities
        is_outdone = near and (near[0][0] < CLEARLY_NEARER * apart or near[0][0] < safe <= apart)
        if not has_threat or (is_outdone and not is_safe):
            threat = near[0][1] if near else _first_other(member, bodies)
            if threat is None:
                backend.machine.await_target(member, order, has_any=False)
                return
            others = self._threats_round(threat, member, bodies, safe) if near else []
            backend.machine.give(member, order.about(threat, others), None, restarts=False)
            member.returns = is_safe  # It was already safe, so it has no new arrival to report.
        elif near and not is_safe:
            others = self._threats_round(threat, member, bodies, safe)
            backend.note_other_threats(member, others, now)

    def _threats_round(
        self, threat: Any, member: Member, bodies: BodyList, safe: float
    ) -> list[Point]:
        """Return the places of the other bodies that a flight from one must also lead away from."""
        others = (each for _, each in bodies.within(threat, _ALSO_FLED * safe))
        others = (each for each in others if each is not member.adapter.body)
        return [self._roster.feet_of(each) for each in itertools.islice(others, _MOST_THREATS)]

    def _aim(self, member: Member, order: ListOrder, body: Any) -> None:
        self._backend_of(member).machine.give(member, order.about(body), None, restarts=False)


def _target_of(member: Member) -> Any:
    return member.order.body if isinstance(member.order, BodyOrder) else None


def _keeps_target(member: Member, bodies: BodyList) -> bool:
    """Tell whether a chaser has its target in range, and no other body is clearly nearer."""
    body, target = member.adapter.body, _target_of(member)
    if member.state is not AgentState.ARRIVED or target is None:
        return False
    reach = CLEARLY_NEARER * math.dist(body.position, target.position)
    return all(other is target for _, other in bodies.within(body, reach))


def _first_other(member: Member, bodies: BodyList) -> Any:
    return next((body for body in bodies.bodies if body is not member.adapter.body), None)
