"""Checks all of a saved crowd, and only then gives it to the agents."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from navmesh_grid.agents.backends.platformer.machine import check_kind, check_order
from navmesh_grid.agents.member import Member, MetBarrier, SavedProgress
from navmesh_grid.agents.options.directions import DIRECTIONS, DIRECTIONS8
from navmesh_grid.agents.options.fitting import Fitting, fit
from navmesh_grid.agents.options.options import Options
from navmesh_grid.agents.orders.lists import ListOrder
from navmesh_grid.agents.orders.on_sight import ChaseOnSight
from navmesh_grid.agents.orders.order import load_order
from navmesh_grid.agents.record import Record, Setting
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.saves import FORMAT, VERSION
from navmesh_grid.agents.saves.saving import Lists, bodies_in, given_names
from navmesh_grid.agents.simulation import Simulation
from navmesh_grid.agents.states import AgentState, Phase
from navmesh_grid.checks import MAX_MEASURE, describe
from navmesh_grid.errors import InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.locomotion.gait import Gait

_PHASES = {"under_way": Phase.NEW, "at_end": Phase.AT_END, "paused": Phase.PAUSED}
_AT_REST = (AgentState.ARRIVED, AgentState.NO_PATH)
_WITH_ORDER = (*_AT_REST, AgentState.MOVING, AgentState.STUCK)


class Saved(NamedTuple):
    """One agent's checked record."""

    member: Member
    options: Options
    position: Point
    angle: float | None
    gait: Gait
    home: Point | None
    push: tuple[Point, float]
    shoves: bool
    velocity: Point
    rise: float
    progress: SavedProgress


class _Cast(NamedTuple):
    """What saved orders may be about, by name: bodies, lists, and the bodies in those."""

    bodies: dict[str, Any]
    lists: Lists
    contents: dict[str, list[Any]]


def read(data: Any, roster: Roster, lists: Lists) -> list[Saved]:
    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        hint = " Read the text with json.loads first." * isinstance(data, str | bytes)
        raise InvalidValueError(
            f"the data is not what crowd.save() gives.{hint} It is {describe(data)}."
        )
    top = Record(data, "data")
    if top.whole("version", 1) > VERSION:
        raise InvalidValueError(
            f"the crowd was saved by a newer navmesh_grid, as version {data['version']}. This "
            f"navmesh_grid reads up to version {VERSION}, so please upgrade it."
        )
    names = given_names(roster)
    everyone = [adapter.body for adapter in roster.adapters()]
    bodies = {names[id(body)]: body for body in everyone if id(body) in names}
    cast = _Cast(bodies, lists, {name: bodies_in(listed) for name, listed in lists.items()})
    agents, records = top.record("agents"), []
    for name in agents.keys():  # noqa: SIM118
        if name not in bodies or id(bodies[name]) not in roster.agents:
            raise InvalidValueError(
                f"the saved crowd has an agent named {name!r}, but this crowd has no such agent. "
                f"Add it first, with crowd.add(..., name={name!r})."
            )
        member, _ = roster.agents[id(bodies[name])]
        records.append(_read_agent(agents.record(name), member, cast))
    return records


def apply(simulation: Simulation, roster: Roster, records: list[Saved]) -> None:
    """All the agents leave their backends before any comes back, so none takes another's cell."""
    fittings = [_put_body(saved) for saved in records]
    maps_before = {saved.member: saved.member.adapter.map for saved in records}
    for member in maps_before:
        simulation.backend_of(member).remove(member)
    for saved, fitting in zip(records, fittings, strict=True):
        saved.member.restore(saved.progress, simulation.now)
        simulation.backend_of(saved.member).add_again(saved.member, saved.options, fitting)
    for saved in records:
        simulation.backend_of(saved.member).machine.resume(saved.member)
        simulation.lookouts.follow(saved.member)
        if saved.home is not None:
            simulation.ground.machine.send_home(saved.member, saved.home)
    for member, before in maps_before.items():
        if member.adapter.map != before:
            roster.news.append((member, None))
        simulation.ground.journeys.note_map_change(member.adapter, before, skipped=maps_before)


def _put_body(saved: Saved) -> Fitting:
    saved.member.adapter.put(saved.position, saved.angle)
    fitting = fit(saved.member.adapter.body, saved.member.number, saved.options)
    pose, fitting.adapter.gait = fitting.adapter.pose, saved.gait
    (pose.push_x, pose.push_y), pose.push_for = saved.push
    pose.rise, pose.shoves = saved.rise, saved.shoves
    fitting.adapter.look_at(saved.member.adapter.look)
    if pose.handling is not None:
        pose.handling.vx, pose.handling.vy = saved.velocity
    return fitting


def _read_agent(saved: Record, member: Member, cast: _Cast) -> Saved:
    heading, push = saved.point("heading"), ((0.0, 0.0), 0.0)
    if not math.isclose(math.hypot(*heading), 1, abs_tol=0.01):
        saved.refuse("heading", "a vector of length 1")
    gait = Gait(*heading)
    gait.direction = DIRECTIONS.index(saved.word("direction", DIRECTIONS))
    if "direction8" in saved:
        gait.set_eighth(DIRECTIONS8.index(saved.word("direction8", DIRECTIONS8)))
    shoves, moves = False, "velocity" in saved and saved.has("velocity")
    if saved.has("push"):
        record = saved.record("push")
        push = record.point("offset"), record.number("seconds")
        shoves = "shove" in record and record.flag("shove")
    options = member.options._replace(map=_read_map(saved, "map", member)).checked()
    fit(member.adapter.body, member.number, options)  # It raises if the body no longer suits them.
    return Saved(
        member,
        options,
        saved.point("position"),
        saved.number("angle", -MAX_MEASURE) if saved.has("angle") else None,
        gait,
        saved.point("home") if saved.has("home") else None,
        push,
        shoves,
        saved.point("velocity", 2 * MAX_MEASURE) if moves else (0.0, 0.0),
        saved.number("rise", -MAX_MEASURE) if "rise" in saved else 0.0,
        _read_progress(saved, member, options, cast),
    )


def _read_map(saved: Record, key: str, member: Member) -> str | None:
    """An agent that was saved with no map stays on its map. Other maps need a `MapSetNavigator`."""
    present, maps = member.options.map, member.options.maps
    if key not in saved or not saved.has(key):
        return present
    name = saved.text(key)
    if name != present and (maps is None or name not in maps.maps):
        raise InvalidValueError(
            f"{member.adapter.name} was saved with the map {name!r}, but its navigator has no map "
            "of that name."
        )
    return name


def _read_progress(saved: Record, member: Member, options: Options, cast: _Cast) -> SavedProgress:
    setting = Setting(
        options.nav,
        lambda: options.grid_of(_read_map(saved, "order_map", member)),
        partial(_body_in, member, cast),
        partial(_list_named, member, cast),
        lambda record, key: _read_map(record, key, member),
        lambda kind: check_kind(kind, options),
    )
    has_watch = "watch" in saved and saved.has("watch")
    watch = ChaseOnSight.read(saved.record("watch"), setting) if has_watch else None
    order = load_order(saved, "order", setting)
    for each in filter(None, (order, watch)):
        check_order(each, options)
    progress = SavedProgress(
        stands_firm="stands_firm" in saved and saved.flag("stands_firm"),
        watch=watch,
        answers=_read_answers(saved) if "obstacles" in saved and member.asks_at_barriers else (),
    )
    if not saved.has("order"):
        return progress._replace(state=saved.word("state", [AgentState.IDLE]))
    if order is None:
        return progress
    if isinstance(order, ListOrder):
        state = AgentState.MOVING if len(order.bodies) else AgentState.IDLE
        return progress._replace(order=order, order_map=options.map, state=state)
    phase = _PHASES[saved.word("progress", _PHASES)]
    return progress._replace(
        order=order,
        order_map=_read_map(saved, "order_map", member),
        state=saved.word("state", _WITH_ORDER if phase is Phase.NEW else _AT_REST),
        phase=phase,
        start_at=saved.seconds("pause"),
        owed=saved.word("callback", (*_AT_REST, AgentState.STUCK))
        if saved.has("callback")
        else None,
        returns=saved.flag("returning"),
    )


def _read_answers(saved: Record) -> tuple[tuple[MetBarrier, bool], ...]:
    listed, answers = saved.items("obstacles"), []
    for each in map(listed.record, range(len(listed))):
        cell = each.items("cell", 2)
        met = MetBarrier((cell.whole(0), cell.whole(1)), each.flag("fence"))
        answers.append((met, each.flag("allowed")))
    return tuple(answers)


def _list_named(member: Member, cast: _Cast, name: str) -> Any:
    if name not in cast.lists:
        raise InvalidValueError(
            f"the saved order of {member.adapter.name} is about the list {name!r}; pass it, as in "
            f"crowd.restore(data, lists={{{name!r}: ...}})."
        )
    return cast.lists[name]


def _body_in(member: Member, cast: _Cast, saved: Record) -> Any:
    if saved.is_record("body"):
        name, index = saved.record("body").text("list"), saved.record("body").whole("index", 0)
        _list_named(member, cast, name)
        body = cast.contents[name][index] if index < len(cast.contents[name]) else None
        return None if body is member.adapter.body else body
    if (name := saved.text("body")) not in cast.bodies:
        raise InvalidValueError(
            f"the saved order of {member.adapter.name} is about {name!r}, and no body in this "
            f"crowd has that name; add it first, with crowd.avoid(..., name={name!r}) or crowd.add."
        )
    if cast.bodies[name] is member.adapter.body:
        raise InvalidValueError(f"the saved crowd is damaged: the order of {name} is about itself.")
    return cast.bodies[name]
