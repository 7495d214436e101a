"""The part of `Agent.why` that is the same for every kind of movement."""

from __future__ import annotations

import itertools
import math
from dataclasses import replace

from navmesh_grid.agents.backends.backend import Backend
from navmesh_grid.agents.bodies import BodyAdapter
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.orders.follow import Follow
from navmesh_grid.agents.orders.lists import list_order_of
from navmesh_grid.agents.orders.order import BodyOrder
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.explanations.explanation import HAS_A_WAY, Explanation, Reason, written
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.pose import first_on_line, nearest_ahead

_HELD_UP = 0.8  # Seconds without progress. Even a slow walker makes some in less.
_JUST_NOW = 0.25  # Seconds.
_LONGEST_QUEUE = 10.0  # In tiles.
_IN_THE_WAY = 2.0  # In tiles: the widest gap to a body that may be holding an agent up.
_TOUCHING = 0.25  # The same, for an agent that has only just stopped.

NOT_IN_CROWD = Explanation(
    Reason.IDLE, "It has left its crowd, or the game has kept no reference to the Crowd."
)
_NO_ORDER = Explanation(Reason.IDLE, "It has no order.")
_EMPTY_LIST = Explanation(Reason.IDLE, "The list of sprites that it was given is empty.")
_WATCHING = Explanation(Reason.IDLE, "It has not seen what it is to chase, and has no other order.")
_ARRIVED = Explanation(Reason.ARRIVED, "It has arrived.")
_PAUSING = Explanation(Reason.ARRIVED, "It has arrived, and is pausing before it goes on.")
_CORNERED = Explanation(Reason.ARRIVED, "It has fled as far as it needs to, or as far as it can.")
_STUNNED = Explanation(Reason.STUNNED, "Its speed is 0.")
_PLANNING = Explanation(Reason.PLANNING, "It is waiting for crowd.update to find its path.")
_ON_ITS_WAY = Explanation(Reason.ON_ITS_WAY, "It is on its way.")


def explain_agent(backend: Backend, member: Member) -> Explanation:
    """Only an agent that has no way to its goal can cost a search."""
    if member.state in (AgentState.IDLE, AgentState.ARRIVED):
        return _why_at_rest(member)
    if member.state is AgentState.NO_PATH:
        if (trouble := backend.why_no_way(member)) is not HAS_A_WAY:
            return trouble
        return _STUNNED if member.options.top_speed == 0 else _PLANNING
    if member.options.top_speed == 0:
        return _STUNNED
    if found := _why_held(backend, member):
        is_stuck = member.state is AgentState.STUCK
        goal, name = _goal_of(member, backend.roster), member.adapter.map
        return replace(found, goal=goal, goal_map=goal and name) if is_stuck else found
    if backend.is_planning(member):
        return _PLANNING
    if backend.falls_short(member) and (trouble := backend.why_no_way(member)) is not HAS_A_WAY:
        return replace(trouble, sentence=f"{trouble} It is going as near as it can.")
    return _ON_ITS_WAY


def _why_at_rest(member: Member) -> Explanation:
    if member.state is AgentState.IDLE:
        if list_order_of(member.order):
            return _EMPTY_LIST
        return _WATCHING if member.watch else _NO_ORDER
    if member.phase is Phase.PAUSED:
        return _PAUSING
    return _CORNERED if member.leg and member.leg.target.fleeing else _ARRIVED


def _why_held(backend: Backend, member: Member) -> Explanation | None:
    pose, progress = member.adapter.pose, member.adapter.progress
    is_stuck = member.state is AgentState.STUCK
    if (is_stuck or progress.held_for > _HELD_UP) and progress.undone_ago < _JUST_NOW:
        return _held_by_game(member)
    stands = is_stuck or backend.action(member) == "stand"
    if stands and (found := backend.why_waiting(member)):
        return found
    if not is_stuck:
        is_queuing = codes.NOT_WAITING < pose.wait_reason < codes.IN_DOOR
        is_held = progress.held_for > _JUST_NOW and not backend.is_planning(member)
        if not (stands and (is_queuing or is_held)):
            return None
        return waiting_for_body(backend.roster, member, _IN_THE_WAY if is_queuing else _TOUCHING)
    if found := _barred_on_route(backend, member) or waiting_for_body(backend.roster, member):
        return found
    if progress.undone_ago <= progress.held_for:
        return _held_by_game(member)
    place = written((pose.x, pose.y), progress.tile)
    sentence = f"It has a way, but is making no progress at {place}. It keeps trying."
    return Explanation(Reason.ON_ITS_WAY, sentence, (pose.x, pose.y), map=member.adapter.map)


def _barred_on_route(backend: Backend, member: Member) -> Explanation | None:
    """Blame the first body on an agent's route that will not make way, if there is one nearby.

    Any bodies between the agent and that body are only queuing for the same reason.
    """
    roster, pose, order = backend.roster, member.adapter.pose, member.order
    reach = _LONGEST_QUEUE * member.adapter.progress.tile
    target = order.body if isinstance(order, BodyOrder) else None
    firm = [
        each
        for each in roster.adapters()
        if _why_it_stays(roster, each, member) and each.body is not target
    ]
    poses, walked = [each.pose for each in firm], 0.0
    for start, end in itertools.pairwise(backend.waypoints(member) if firm else ()):
        if walked > reach:
            break
        number = first_on_line(pose, poses, *start, *end, reach - walked)
        if other := roster.adapter_numbered(number):
            return _barred_by(roster, other, member)
        walked += math.dist(start, end)
    return None


def waiting_for_body(
    roster: Roster, member: Member, tiles: float = _IN_THE_WAY
) -> Explanation | None:
    """Blame the body that an agent waits for, or else the nearest within a gap of some tiles."""
    adapter, order = member.adapter, member.order
    target = roster.adapter_of(order.body) if isinstance(order, BodyOrder) else None
    other = roster.adapter_numbered(adapter.pose.waits_for)
    lacks_slot = adapter.pose.wait_reason == codes.FOR_SLOT and other in (None, target)
    if other is None or lacks_slot:
        poses = [each.pose for each in roster.adapters() if each is not target]
        ahead = _goal_of(member, roster) or (adapter.pose.x, adapter.pose.y)
        reach = tiles * adapter.progress.tile
        other = roster.adapter_numbered(nearest_ahead(adapter.pose, poses, *ahead, reach)) or other
    if other is None:
        return None
    if lacks_slot and other is target and isinstance(order, Follow):
        return _blame(other, "It waits out of range, so as not to be in the way of {}", member)
    if lacks_slot:
        return _blame(other, "Others hold all the places near its goal. It waits behind {}", member)
    if adapter.pose.wait_reason == codes.FOR_TURN:
        return _blame(other, "It waits for {} to come through a narrow passage", member)
    return _barred_by(roster, other, member)


def _barred_by(roster: Roster, other: BodyAdapter, waiting: Member) -> Explanation:
    return _blame(other, "Its way is barred by {}" + _why_it_stays(roster, other, waiting), waiting)


def _blame(other: BodyAdapter, text: str, waiting: Member) -> Explanation:
    """Word a sentence, in which ``{}`` stands for a body."""
    point = other.pose.x + other.pose.lag_x, other.pose.y + other.pose.lag_y
    sentence = text.format(f"{other.name} at {written(point, waiting.adapter.progress.tile)}") + "."
    return Explanation(Reason.WAITING_FOR_BODY, sentence, point, other.body, waiting.adapter.map)


def _why_it_stays(roster: Roster, other: BodyAdapter, waiting: Member) -> str:
    """Return a clause that says why a body will not make way for an agent, or else nothing."""
    member = roster.member_of(other.body)
    if member is None:
        return ", which only the game moves"
    if member.options.top_speed == 0:
        return ", whose speed is 0"
    if member.options.tile_locked and member.stands_firm and member is not waiting:
        return ", which the game moves with step()"
    return ", whose priority is higher" * (member.options.priority > waiting.options.priority)


def _held_by_game(member: Member) -> Explanation:
    adapter = member.adapter
    point = adapter.feet()
    if adapter.driver is None:
        cause, advice = "The game", "Look for code that sets its position, or an engine that does."
    else:
        cause, advice = "Its physics engine", "It has a wall there, or is not being stepped."
    sentence = (
        f"{cause} keeps undoing its moves at {written(point, adapter.progress.tile)}. {advice}"
    )
    return Explanation(Reason.HELD_BY_GAME, sentence, point, map=adapter.map)


def _goal_of(member: Member, roster: Roster) -> Point | None:
    """Return where an agent's present leg leads, if it leads to anywhere in particular."""
    target = member.leg and member.leg.target
    if not target or target.fleeing:
        return None
    return target.point or roster.feet_of(target.body)
