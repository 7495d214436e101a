"""Writes a crowd's agents as plain data."""

from __future__ import annotations

from collections import Counter
from typing import Any

from navmesh_grid.agents.member import Member
from navmesh_grid.agents.options import DIRECTIONS
from navmesh_grid.agents.orders.order import BodyOrder
from navmesh_grid.agents.orders.record import Names, seconds_of
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.saves import FORMAT, VERSION
from navmesh_grid.agents.simulation import Simulation
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.errors import InvalidValueError


def given_names(roster: Roster) -> Names:
    """Return the names that bodies have been given, or raise if any is used twice.

    Sprites that have left their lists, and will leave the crowd in its next frame, have none.
    """
    entries = [(member.adapter, member.options.name) for member, _ in roster.agents.values()]
    entries += roster.avoided.values()
    names = {id(at.body): name for at, name in entries if name is not None and not at.has_left()}
    for name, count in Counter(names.values()).items():
        if count > 1:
            raise InvalidValueError(
                f"{count} bodies in this crowd are named {name!r}; give each a name of its own."
            )
    return names


def names_to_save_by(roster: Roster) -> Names:
    """Return the names to save by, or raise if one that is needed is missing."""
    names = given_names(roster)
    for member in _staying(roster):
        order, title = member.order, member.adapter.name
        if member.options.name is None:
            raise InvalidValueError(
                f"{title} has no name to be saved by; pass name= to crowd.add, or set agent.name."
            )
        needs_name = isinstance(order, BodyOrder) and order.needs_name and not order.is_void
        if needs_name and isinstance(order, BodyOrder) and id(order.body) not in names:
            raise InvalidValueError(
                f"the order of {title} is about a {type(order.body).__name__} that has no name in "
                "this crowd; pass name= to crowd.avoid or crowd.add."
            )
    return names


def save(simulation: Simulation, roster: Roster, names: Names) -> dict[str, Any]:
    agents = {member.options.name: _write(simulation, member, names) for member in _staying(roster)}
    return {"format": FORMAT, "version": VERSION, "agents": agents}


def _staying(roster: Roster) -> list[Member]:
    return [member for member, _ in roster.agents.values() if not member.adapter.has_left()]


def _write(simulation: Simulation, member: Member, names: Names) -> dict[str, Any]:
    adapter, order, pose = member.adapter, member.order, member.adapter.pose
    if order is not None and order.is_void:
        order = None
    progress = {Phase.PAUSED: "paused", Phase.AT_END: "at_end"}.get(member.phase, "under_way")
    pause = max(member.start_at - simulation.now, 0.0) if member.phase is Phase.PAUSED else 0.0
    is_unmoved = pose.lag_for or adapter.feet() == (pose.x, pose.y)
    home = simulation.ground.home_of(member) if is_unmoved else None
    push = {"offset": [pose.push_x, pose.push_y], "seconds": pose.push_for}
    return {
        "position": list(simulation.backend_of(member).place_to_save(member)),
        "map": adapter.map,
        "angle": adapter.angle(),
        "heading": [adapter.gait.heading_x, adapter.gait.heading_y],
        "direction": DIRECTIONS[adapter.gait.direction],
        "home": home and list(home),
        "push": push if pose.push_for else None,
        "rise": pose.rise,
        "order": order and {"kind": order.kind, **order.save(names)},
        "order_map": member.order_map if order else None,
        "state": str(member.state if order else AgentState.IDLE),
        "progress": progress,
        "pause": seconds_of(pause),
        "callback": str(member.owed) if order and member.owed else None,
        "returning": member.returns,
        "stands_firm": member.stands_firm,
    }
