"""Writes a crowd's agents as plain data."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from navmesh_grid.agents.member import HasBody, Member
from navmesh_grid.agents.options.directions import DIRECTIONS, DIRECTIONS8
from navmesh_grid.agents.orders.lists import is_list
from navmesh_grid.agents.orders.on_sight import Stage
from navmesh_grid.agents.orders.order import BodyOrder, save_order
from navmesh_grid.agents.record import Names, seconds_of
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.saves import FORMAT, VERSION
from navmesh_grid.agents.simulation import Simulation
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.checks import describe
from navmesh_grid.errors import InvalidTypeError, InvalidValueError

Lists = dict[str, Any]
"""The game's lists of bodies, by name."""


def checked_lists(lists: Any) -> Lists:
    is_mapping = isinstance(lists, Mapping) and all(isinstance(name, str) for name in lists)
    are_lists = is_mapping and all(isinstance(each, Collection) for each in lists.values())
    if not (lists is None or (are_lists and all(map(is_list, lists.values())))):
        raise InvalidTypeError(
            f"lists is {describe(lists)}; it must be a dict from names to lists, as in "
            f'{{"coins": coins}}.'
        )
    return dict(lists or {})


def bodies_in(listed: Any) -> list[Any]:
    return [each.body if isinstance(each, HasBody) else each for each in listed]


def given_names(roster: Roster) -> Names:
    """Return the names that bodies have been given, or raise if any is used twice.

    Sprites that have left their lists, and will leave the crowd in its next frame, have none.
    """
    entries = [(member.adapter, member.options.name) for member, _ in roster.agents.values()]
    entries += [(each.adapter, each.name) for each in roster.avoided.values()]
    names = {id(at.body): name for at, name in entries if name is not None and not at.has_left()}
    for name, count in Counter(names.values()).items():
        if count > 1:
            raise InvalidValueError(
                f"{count} bodies in this crowd are named {name!r}; give each a name of its own."
            )
    return names


def names_to_save_by(roster: Roster, lists: Lists) -> Names:
    """Return the names to save by, or raise if one that is needed is missing."""
    names: dict[int, Any] = {}
    for name, listed in lists.items():
        places = enumerate(bodies_in(listed))
        names |= {id(body): {"list": name, "index": index} for index, body in places}
    names |= {id(listed): name for name, listed in lists.items()}
    names |= given_names(roster)
    for member in _staying(roster):
        title = member.adapter.name
        if member.options.name is None:
            raise InvalidValueError(
                f"{title} has no name, so it cannot be saved. Pass name= to crowd.add, or set "
                "agent.name."
            )
        for order in filter(None, (member.order, member.watch)):
            for subject in (each for each in order.subjects() if id(each) not in names):
                if not hasattr(subject, "position") and (like := _name_of_like(subject, lists)):
                    names[id(subject)] = like
                    continue
                if order is member.order and _is_spotted_in_list(member):
                    continue
                advice = "in this crowd; pass name= to crowd.avoid or crowd.add"
                if not hasattr(subject, "position"):
                    advice = 'to be saved by; pass it, as in crowd.save(lists={"coins": coins})'
                raise InvalidValueError(
                    f"the order of {title} is about a {type(subject).__name__} that has no name "
                    f"{advice}."
                )
    return names


def _name_of_like(listed: Any, lists: Lists) -> str | None:
    """Return the name of a list of the same bodies. A game may make a new list for each call."""
    held = [*map(id, bodies_in(listed))]
    return next((name for name in lists if [*map(id, bodies_in(lists[name]))] == held), None)


def _is_spotted_in_list(member: Member) -> bool:
    """Tell whether an agent chases a body that it saw in its watch's list, even if now removed."""
    watch = member.watch
    return bool(watch and watch.is_list and watch.alarm and watch.alarm.stage is Stage.CHASING)


def save(simulation: Simulation, roster: Roster, names: Names) -> dict[str, Any]:
    agents = {member.options.name: _write(simulation, member, names) for member in _staying(roster)}
    return {"format": FORMAT, "version": VERSION, "agents": agents}


def _staying(roster: Roster) -> list[Member]:
    return [member for member, _ in roster.agents.values() if not member.adapter.has_left()]


def _write(simulation: Simulation, member: Member, names: Names) -> dict[str, Any]:
    adapter, order, pose = member.adapter, member.order, member.adapter.pose
    if _is_spotted_in_list(member) and isinstance(order, BodyOrder) and order.identity not in names:
        order = None
    if order is not None and order.ends_if_moved and simulation.tiles.has_been_moved(member):
        order = None
    data, watch = save_order(order, names), member.watch
    is_waiting = data is not None and "list" in data  # For a body to be chosen from that.
    state, order = (
        member.state if data else AgentState.IDLE,
        order if data and not is_waiting else None,
    )
    progress = {Phase.PAUSED: "paused", Phase.AT_END: "at_end"}.get(member.phase, "under_way")
    pause = max(member.start_at - simulation.now, 0.0) if member.phase is Phase.PAUSED else 0.0
    is_unmoved = pose.lag_for or adapter.feet() == (pose.x, pose.y)
    home = simulation.ground.home_of(member) if is_unmoved else None
    push = {"offset": [pose.push_x, pose.push_y], "seconds": pose.push_for, "shove": pose.shoves}
    return {
        "position": list(simulation.backend_of(member).place_to_save(member)),
        "map": adapter.map,
        "angle": adapter.angle(),
        "heading": [adapter.gait.heading_x, adapter.gait.heading_y],
        "direction": DIRECTIONS[adapter.gait.direction],
        "direction8": DIRECTIONS8[adapter.gait.eighth],
        "velocity": pose.handling and [pose.handling.vx, pose.handling.vy],
        "home": home and list(home),
        "push": push if pose.push_for else None,
        "rise": pose.rise,
        "order": data,
        "watch": watch and watch.save(names),
        "order_map": member.order_map if order else None,
        "state": str(AgentState.MOVING if is_waiting and state is not AgentState.IDLE else state),
        "progress": progress,
        "pause": seconds_of(pause),
        "callback": str(member.owed) if order and member.owed else None,
        "returning": member.returns,
        "stands_firm": member.stands_firm,
        "obstacles": [
            {"cell": list(met.cell), "fence": met.is_fence, "allowed": is_allowed}
            for met, is_allowed in member.answers.items()
        ],
    }
