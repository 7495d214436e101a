"""Every call that a game can make, with the arguments that it is tried with.

A call is plain data, so a sequence can be printed and played again. Its function makes one change
at most, and keeps the game's records only after that, so a refused call leaves no trace in them.
"""

import copy
import json
import math
import pickle
from collections.abc import Callable
from typing import NamedTuple

import arcade
import numpy as np
from hypothesis import strategies as st

from navmesh_grid import NavGrid

from .bodies import Actor, make_body, make_driver
from .worlds import HAZARD_COST, RUNNERS, TILE, UNITS

MOST_ACTORS = 10


class Call(NamedTuple):
    name: str
    arguments: dict

    def __repr__(self):
        return f"Call({self.name!r}, {self.arguments})"


class CallKind(NamedTuple):
    make: Callable
    strategy: st.SearchStrategy
    needs_agent: bool
    is_question: bool


class GameError(Exception):
    """A mistake in the game's own callback."""


CALLS: dict[str, CallKind] = {}


def call(is_question=False, **strategies):
    """List a function among the calls. One that `is_question` must change nothing."""

    def register(make):
        name = make.__name__
        strategy = st.fixed_dictionaries(strategies).map(lambda given: Call(name, given))
        CALLS[name] = CallKind(make, strategy, "who" in strategies, is_question)
        return make

    return register


def mostly(usual, *rare):
    """Return a strategy that draws each of the `usual` values four times as often as the rest."""
    return st.sampled_from([*usual] * 4 + [*rare])


numbers = st.integers(0, 95)
who = st.integers(0, MOST_ACTORS - 1)
_FORMS = ["open"] * 4 + ["inside"], "side", "corner", "rim", "any", "off", "far", "huge", "nan"
spots = st.tuples(mostly(*_FORMS), numbers)
distances = mostly([0, TILE / 2, TILE, 1.5 * TILE, 100], 1e-9, 1e12, -1)
maps = mostly([None, None, "town", "inn"], "nowhere")
units = mostly(["plain", "plain", "four_way"], *UNITS, "wide", "wide")
flags = st.booleans()
_OPTIONS = {
    "speed": mostly([64, 120, 128, 300], 0, 0, 5000, -1),
    "radius": mostly([None, 8, 12, TILE / 2], 2, 24, 0),
    "anchor": mostly([(0, 0), (0, -8)], (0, -TILE / 2), (math.inf, 0)),
    "terrain_speed": mostly([False, True, {"mud": 0.5}], {"lava": 2}, "yes"),
    "any_angle": mostly([None, False, True]),
    "facing": mostly([None, "up", "right"], "north"),
    "turn_speed": mostly([720, 90], 0, -1),
    "driver": mostly(["free", "pinned", "barred", "simple"], None),
    "priority": mostly([0, 1, -1], math.nan),
    "write_velocity": mostly([True], False),
    "acceleration": mostly([300, 2000, 60], None, 0, math.inf),
    "forward_only": mostly([True], False),
    "collision_groups": mostly(["air", (), ("air", "default")], "default", 7),
}
option = st.one_of([st.tuples(st.just(name), values) for name, values in _OPTIONS.items()])


def _map(game, name):
    """In a world of one map, only a wrong name is passed on."""
    return name if game.world.maps or name == "nowhere" else None


def _new_map(game, name):
    return _map(game, name) or next(iter(game.world.grounds))


def _other(game, number):
    """Return an actor as a game would name it: by its agent, or by its body."""
    actor = game.actors[number % len(game.actors)]
    return actor.agent if actor.agent and number % 2 else actor.body


def _join(game, actor):
    game.actors.append(actor)
    if hasattr(actor.body, "sprite_lists"):
        game.sprites.append(actor.body)


# The crowd.


@call(
    spot=spots,
    map=maps,
    unit=units,
    body=st.sampled_from(["sprite", "point", "tile"]),
    options=st.lists(option, max_size=2),
)
def add(game, spot, map, unit, body, options):
    if len(game.actors) >= MOST_ACTORS:
        return
    map, unit, position = _new_map(game, map), game.world.unit_for(unit), game.point(spot, map)
    actor = Actor(f"body {len(game.actors)}", make_body(body, position, unit), unit=unit)
    actor.options = dict(options[1:]) if actor.runs else {"speed": 128, **dict(options)}
    if actor.options.get("forward_only") and spot[1] % 8:
        actor.options.setdefault("facing", "up")
    if "driver" in actor.options:
        actor.options["driver"] = make_driver(actor.options["driver"], actor.body)
    nav = game.world.nav(unit)
    actor.agent = game.crowd.add(actor.body, nav, name=actor.name, map=map, **actor.options)
    _join(game, actor)
    game.listen(actor)


@call(who=who)
def add_again(game, who):
    actor = game.agent_of(who)
    body, nav, map = actor.body, actor.agent.nav, actor.agent.map
    actor.agent = game.crowd.add(body, nav, name=actor.name, map=map, **actor.options)
    game.listen(actor)
    game.referee.note_placed(actor)


@call(
    spot=spots,
    map=maps,
    radius=mostly([10, TILE / 2], None, 0),
    is_avoided=mostly([True], False),
    groups=mostly(["default"], "air", 7),
)
def add_player(game, spot, map, radius, is_avoided, groups="default"):
    if len(game.actors) >= MOST_ACTORS:
        return
    body = make_body("sprite" if spot[1] % 2 else "point", game.point(spot, map))
    actor = Actor(
        f"body {len(game.actors)}", body, None, None, {"radius": radius, "collision_groups": groups}
    )
    actor.map = _new_map(game, map)
    if is_avoided:
        game.crowd.avoid(body, name=actor.name, map=actor.map, **actor.options)
    if is_avoided or spot[0] not in ("huge", "nan"):
        _join(game, actor)


@call(who=who, other=numbers)
def remove(game, who, other):
    game.crowd.remove(game.agent_of(who).agent if other % 2 else _other(game, other // 2))


@call(who=who, other=numbers, spot=spots, map=maps)
def place(game, who, other, spot, map):
    actor = game.agent_of(who) if other % 2 else game.actors[other // 2 % len(game.actors)]
    map = _map(game, map)
    game.crowd.place(actor.body, game.point(spot, map or actor.present_map), map=map)
    actor.map = map or actor.map
    game.referee.note_placed(actor)


@call(who=who, others=st.lists(who, max_size=5), spot=spots, map=maps)
def move_group(game, who, others, spot, map):
    actors, map = [game.agent_of(each) for each in (who, *others)], _map(game, map)
    point = game.point(spot, map or actors[0].present_map)
    game.crowd.move_group([actor.agent for actor in actors], point, map=map)


@call()
def save(game):
    game.saves.append(json.dumps(game.crowd.save(game.lists), allow_nan=False))


_DAMAGE = [("position", [2e7, 46]), ("position", None), ("state", "lost"), ("map", "nowhere")]


@call(number=numbers, damage=mostly([None, None], *_DAMAGE))
def restore(game, number, damage):
    """Restore an earlier save or a new one, perhaps with its last agent's record damaged."""
    saves = [*game.saves, None]
    data = json.loads(saves[number % len(saves)] or json.dumps(game.crowd.save(game.lists)))
    if damage and data["agents"]:
        [*data["agents"].values()][-1][damage[0]] = damage[1]
    game.crowd.restore(data, game.lists)
    for actor in game.actors:
        game.referee.note_placed(actor)


@call(frames=st.sampled_from([1, 2, 10, 40]), seconds=mostly([1 / 60, 1 / 20, 0.25], 0, 1e-9, 3))
def update(game, frames, seconds):
    if game.caller is None:
        for _ in range(frames if seconds < 0.2 else min(frames, 4)):
            game.frame(seconds)


@call(is_question=True, seconds=st.sampled_from([-1, math.nan, "soon"]))
def bad_update(game, seconds):
    game.crowd.update(1 / 60 if game.caller else seconds)


@call(is_question=True, spot=spots, radius=distances, map=maps)
def ask_crowd(game, spot, radius, map):
    crowd, point = game.crowd, game.point(spot, map)
    assert crowd and len(crowd) == len(list(crowd)) and repr(crowd)
    assert crowd.tile_locked == game.world.is_tile_locked
    for agent in crowd.near(point, radius, map=_map(game, map)):
        assert agent in crowd and math.dist(agent.body.position, point) <= radius


# Orders.


def _aim(game, who, spot, map):
    """Return an agent, a point on the map that it is sent to, and that map's name."""
    actor, map = game.agent_of(who), _map(game, map)
    return actor.agent, game.point(spot, map or actor.present_map), map


@call(who=who, spot=spots, within=mostly([0], TILE / 2, 50, -1), map=maps)
def move_to(game, who, spot, within, map):
    agent, point, map = _aim(game, who, spot, map)
    agent.move_to(point, within=within, map=map)


@call(who=who, spot=spots, other=numbers, within=distances, map=maps)
def approach(game, who, spot, other, within, map):
    agent, point, map = _aim(game, who, spot, map)
    ground = game.ground(map or agent.map)
    things = [point, _other(game, other // 3), *getattr(ground.grid, "objects", ())]
    things += [each for each in ground.handles if hasattr(each, "cells")]
    agent.approach(things[other % len(things)], within=within, map=map)


@call(
    who=who,
    other=numbers,
    stop_distance=mostly([0, 0, TILE, 100], -1),
    keep_away=mostly([0], TILE, 64),
    see_through=mostly([()], ["door"], ["glass"]),
)
def chase(game, who, other, **options):
    game.agent_of(who).agent.chase(_other(game, other), **options)


@call(who=who, other=numbers, distance=st.none() | distances)
def follow(game, who, other, distance):
    game.agent_of(who).agent.follow(_other(game, other), distance=distance)


@call(who=who, other=numbers, safe_distance=st.none() | distances)
def flee(game, who, other, safe_distance):
    game.agent_of(who).agent.flee(_other(game, other), safe_distance=safe_distance)


@call(who=who, flees=flags, distance=mostly([0, TILE, 100], -1))
def order_about_list(game, who, flees, distance):
    agent = game.agent_of(who).agent
    if flees:
        agent.flee(game.sprites, safe_distance=distance)
    else:
        agent.chase(game.sprites, stop_distance=distance)


@call(
    who=who,
    other=st.none() | numbers,
    distance=mostly([100, math.inf], 0, -1),
    angle=mostly([360, 90], 400),
    give_up=mostly([0, 1], math.inf),
    stop_distance=mostly([0], TILE),
)
def chase_on_sight(game, who, other, **options):
    bodies = game.sprites if other is None else _other(game, other)
    game.agent_of(who).agent.chase_on_sight(bodies, **options)


@call(who=who, axis=mostly(["x", "x", "y"], "z"), pause=mostly([0, 0.5], math.inf))
def pace(game, who, **options):
    game.agent_of(who).agent.pace(**options)


@call(who=who, start=st.none() | spots, end=spots, unit=st.none() | units)
def walk(game, who, start, end, unit):
    """Walk a path for its own kind of unit, or for another kind.

    Which of two equal paths a navigator gives depends on its past, so a new one is asked.
    """
    actor = game.agent_of(who)
    unit = game.world.unit_for(unit) if unit else actor.unit
    nav = game.world.nav(unit) if unit in RUNNERS else game.world.new_nav(unit)
    nav = nav[actor.agent.map] if game.world.maps else nav
    start = game.point(start, actor.agent.map) if start else actor.agent.position
    actor.agent.walk(nav.find_world_path(start, game.point(end, actor.agent.map)))


@call(
    who=who,
    spots=st.lists(spots, max_size=3),
    mode=mostly([None, "back_and_forth", "once"], "twice"),
    pause=mostly([0, 0.5], math.inf, -1),
    map=maps,
)
def patrol(game, who, spots, mode, pause, map):
    agent, map = game.agent_of(who).agent, _map(game, map)
    points = [game.point(spot, map or agent.map) for spot in spots]
    agent.patrol(points, mode=mode, pause=pause, map=map)


@call(
    who=who,
    spot=st.none() | spots,
    radius=st.none() | distances,
    pause=mostly([(0.5, 2), 0], (2, 1)),
    seed=mostly([None, 7]),
    side=mostly([None, 3 * TILE], 0, -1),
    map=maps,
)
def wander(game, who, spot, map, side=None, **options):
    agent, (x, y), map = _aim(game, who, spot or ("any", 0), map)
    area = None if side is None else (x, x + side, y, y + side)
    agent.wander(center=spot and (x, y), area=area, map=map, **options)


_OFFSETS = mostly(
    [0, TILE / 2, -TILE / 2, TILE, -TILE, 1.5 * TILE, -1.5 * TILE, 70], 1e-9, 1e11, 1e300
)


@call(who=who, offset=st.tuples(_OFFSETS, _OFFSETS), seconds=mostly([0.2, 0, 1], -1), shove=flags)
def push(game, who, offset, seconds, shove=False):
    game.agent_of(who).agent.push(offset, seconds, shove=shove)


@call(who=who, direction=mostly(["up", "down", "left", "right"], "up-left", "down-right", "north"))
def step(game, who, direction):
    game.agent_of(who).agent.step(direction)


@call(who=who, direction=mostly(["up", "down", "left", "right"]), frames=st.sampled_from([5, 40]))
def hold_key(game, who, direction, frames):
    agent = game.agent_of(who).agent
    for _ in range(frames if game.caller is None else 1):
        agent.step(direction)
        game.referee.note_call()
        if game.caller is None:
            game.frame(1 / 60)


@call(who=who)
def stop(game, who):
    game.agent_of(who).agent.stop()


@call(who=who)
def keep_order(game, who):
    game.orders.append(game.agent_of(who).agent.order)


@call(who=who, number=numbers)
def resume(game, who, number):
    """Resume an order that was kept, or the present one of any agent."""
    orders = [*game.orders, game.agent_of(number).agent.order]
    game.agent_of(who).agent.resume(orders[number % len(orders)])


@call(who=who, spot=spots)
def face(game, who, spot):
    agent, point, _ = _aim(game, who, spot, None)
    agent.face(point)


@call(who=who, spot=spots, other=numbers)
def look_at(game, who, spot, other):
    agent, point, _ = _aim(game, who, spot, None)
    agent.look_at((point, _other(game, other // 3), None)[other % 3])


# An agent's options, callbacks and readings.


@call(who=who, option=option)
def set_option(game, who, option):
    actor, (name, value) = game.agent_of(who), option
    value = make_driver(value, actor.body) if name == "driver" else value
    setattr(actor.agent, name, value)
    actor.options[name] = value
    game.referee.note_placed(actor)


@call(who=who, speed=st.sampled_from([0, 0, 128]))
def stun_or_free(game, who, speed):
    set_option(game, who, ("speed", speed))


@call(who=who, unit=units)
def set_nav(game, who, unit):
    actor, unit = game.agent_of(who), game.world.unit_for(unit)
    actor.agent.nav = game.world.nav(unit)
    actor.unit = unit
    game.referee.note_placed(actor)


@call(who=who, answer=mostly(["refuse", "allow", "open"], None))
def ask_at_doors(game, who, answer):
    """Only a keyholder has anything to ask about, so a top-down agent becomes one."""
    actor = game.agent_of(who)
    if actor.runs:
        actor.agent.on_obstacle = answer and print
    elif actor.unit != "keyholder":
        set_nav(game, who, "keyholder")
    actor.answer = None if actor.runs else answer
    game.listen(actor)
    game.referee.note_placed(actor)


@call(who=who, number=numbers)
def shut_door_ahead(game, who, number):
    agent = game.agent_of(who).agent
    if points := agent.waypoints:
        ground = game.ground(agent.map)
        cell = ground.grid.cell_at(points[number % len(points)])
        ground.note_added(ground.grid.add_obstacle([cell], terrain="door"))


@call(who=who)
def rename(game, who):
    actor = game.agent_of(who)
    actor.agent.name = actor.name = actor.name + "'"


@call(
    who=who,
    callback=mostly(
        ["on_arrive", "on_arrive", "on_fail"], "on_link", "on_map_change", "on_obstacle"
    ),
    reaction=st.deferred(lambda: st.one_of([kind.strategy for kind in CALLS.values()])),
)
def react(game, who, callback, reaction):
    """Have one of an agent's callbacks make a call, whenever it is called from now on."""
    game.reactions[game.agent_of(who), callback] = reaction


@call()
def fail_in_callback(game):
    if game.caller:
        raise GameError


_NO_WAY = {"start_in_wall", "goal_in_wall", "too_narrow", "one_way", "cut_off"}
_UNDER_WAY = {"on_its_way", "planning", "stunned", "held_by_game"}
_UNDER_WAY |= {"waiting_for_body", "waiting_at_obstacle"}
_REASONS = {
    "idle": {"idle"},
    "arrived": {"arrived"},
    "moving": _UNDER_WAY,
    "stuck": _UNDER_WAY - {"planning"},
    "no_path": _NO_WAY | {"planning", "stunned", "waiting_for_body"},
}


def _check_why(agent):
    why = agent.why
    if str(why).endswith("It is going as near as it can."):
        assert agent.state == "moving" and why.reason in _NO_WAY, (agent, why)
    else:
        assert why.reason in _REASONS[agent.state] and str(why).endswith("."), (agent, why)
    assert why.point is None or all(map(math.isfinite, why.point))
    assert (why.reason == "too_narrow") == (why.width is not None)
    if why.reason == "waiting_for_body":
        assert why.body is not agent.body and why.body.position


@call(is_question=True, who=who, start=spots, goal=spots, radius=mostly([0], 10, 20, 70, -1))
def ask_why(game, who, start, goal, radius):
    actor = game.agent_of(who)
    for each in game.cast():
        _check_why(each.agent)
    names = (actor.agent.map, list(game.world.grounds)[-1]) if game.world.maps else (None, None)
    ends = [game.point(spot, name) for spot, name in zip((start, goal), names, strict=True)]
    ends = list(zip(names, ends, strict=True)) if game.world.maps else ends
    assert actor.agent.nav.explain(*ends, radius=radius).reason in {"on_its_way", *_NO_WAY}


@call(is_question=True, who=who, other=numbers, distance=distances, angle=mostly([360, 90], 400))
def ask_agent(game, who, other, distance, angle):
    actor = game.agent_of(who)
    agent = actor.agent
    assert repr(agent) and agent.body is actor.body and agent.name == actor.name
    assert agent.distance_left >= 0 and agent.radius > 0
    assert all(map(math.isfinite, (*agent.velocity, *agent.position)))
    assert agent.target is None or agent.target is not agent.body
    assert agent.on_obstacle is None or actor.answer
    assert agent.action and agent.is_walking in (True, False)
    points = (*agent.waypoints, *(agent.path.points if agent.path else ()))
    assert all(math.isfinite(x) and math.isfinite(y) for x, y in points)
    _check_why(agent)
    assert agent.field is None or agent.field.costs.size
    for name in _OPTIONS:
        getattr(agent, name)
    assert 0 <= agent.heading < 360 and agent.direction8
    agent.can_see(agent.body.position)
    agent.can_see(_other(game, other), distance=distance, angle=angle)
    assert len(agent.cell) == 2


# What a game does to its bodies behind the crowd's back.


@call(who=who, other=numbers, spot=spots.filter(lambda spot: spot[0] != "nan"))
def teleport(game, who, other, spot):
    actor = game.actors[other % len(game.actors)]
    if spot[0] != "huge":
        actor.body.position = game.point(spot, actor.present_map)
        game.referee.note_placed(actor)


@call(who=who, other=numbers, dx=st.sampled_from([0, 3, -TILE / 2]), dy=st.sampled_from([0, -3]))
def nudge(game, who, other, dx, dy):
    actor = game.actors[other % len(game.actors)]
    actor.body.position = actor.body.position[0] + dx, actor.body.position[1] + dy
    game.referee.note_placed(actor)


@call(who=who, other=numbers)
def kill(game, who, other):
    body = game.actors[other % len(game.actors)].body
    if hasattr(body, "sprite_lists"):
        body.remove_from_sprite_lists()


@call(who=who, other=numbers)
def revive(game, who, other):
    """Put a sprite back in its list, as a pool does."""
    body = game.actors[other % len(game.actors)].body
    if hasattr(body, "sprite_lists") and body not in game.sprites:
        game.sprites.append(body)


@call(who=who, scale=st.sampled_from([(-1, 1), (1, 1), (0.5, 0.5), (1.5, 1)]))
def rescale(game, who, scale):
    actor = game.agent_of(who)
    if hasattr(actor.body, "scale") and not actor.runs:
        actor.body.scale = scale
        game.referee.note_placed(actor)


@call(
    is_question=True, who=who, spot=spots, radius=mostly([0], 10, -1), hidden=flags, most=distances
)
def ask_for_places(game, who, spot, radius, hidden, most):
    actor = game.agent_of(who)
    agent, near = actor.agent, game.point(spot, actor.agent.map)
    nav = agent.nav[agent.map] if game.world.maps else agent.nav
    point = nav.random_point(near, max_distance=most, radius=radius, hidden=hidden)
    assert point is None or math.dist(point, near) <= most + 1e-6
    if not actor.runs:
        cells = game.ground(agent.map).cells
        ends = [(agent.map, at) if game.world.maps else at for at in cells[:: len(cells) // 3]]
        found = agent.nav.find_nearest(ends[0], ends[1:], adjacent=hidden)
        assert found is None or found.cost >= 0


# The grids.

cells = st.tuples(mostly(["any", "under", "ahead"], "off"), numbers)


def _cell(game, cell, name):
    """Return any cell, the one under a body, the one beside that, or one off the map."""
    (form, number), ground = cell, game.ground(name)
    if form in ("under", "ahead") and game.actors:
        x, y = ground.grid.cell_at(game.actors[number % len(game.actors)].body.position)
        return x + (form == "ahead") * (number % 3 - 1), y + (form == "ahead") * (number % 2)
    return (-1, number) if form == "off" else ground.cells[number % len(ground.cells)]


@call(
    cells=st.lists(cells, min_size=1, max_size=3),
    map=maps,
    cost=mostly([1, 3, HAZARD_COST, math.inf, math.inf], 0.25, 0),
    is_mud=flags,
)
def set_costs(game, cells, map, cost, is_mud):
    ground, cells = game.ground(map), [_cell(game, cell, map) for cell in cells]
    terrain = "mud" if is_mud and cost < math.inf else None
    if len(cells) == 1:
        ground.grid.set_cost(cells[0], cost, terrain=terrain)
    else:
        ground.grid.set_costs(cells, cost, terrain=terrain)
    ground.note_costs(cells, cost)


@call(cells=st.lists(cells, max_size=3), map=maps, terrain=mostly([None, "door"], 7))
def add_obstacle(game, cells, map, terrain):
    ground, cells = game.ground(map), [_cell(game, cell, map) for cell in cells]
    ground.note_added(ground.grid.add_obstacle(cells, terrain=terrain))


@call(spot=spots, map=maps, side=mostly([0, TILE / 2, TILE, 2 * TILE], 1e9, -1))
def add_world_obstacle(game, spot, map, side):
    ground, (x, y) = game.ground(map), game.point(spot, map)
    ground.note_added(ground.grid.add_world_obstacle(x, x + side, y, y + side))


@call(cell=cells, map=maps, step=mostly([(1, 0), (0, 1), (-1, 0), (0, -1)], (1, 1)), one_way=flags)
def add_fence(game, cell, map, step, one_way):
    ground, (x, y) = game.ground(map), _cell(game, cell, map)
    ground.note_added(ground.grid.add_fence((x, y), (x + step[0], y + step[1]), one_way=one_way))


@call(
    a=st.tuples(maps, cells),
    b=st.tuples(maps, cells),
    cost=mostly([1, 0.5], 0),
    one_way=flags,
    duration=mostly([0, 0.5], -1),
    terrain=mostly([None, "door"], 7),
)
def add_link(game, a, b, **options):
    a, b = ((_new_map(game, name), _cell(game, cell, name)) for name, cell in (a, b))
    ground, maps = game.ground(a[0]), game.world.maps
    link = maps.add_link(a, b, **options) if maps else ground.grid.add_link(a[1], b[1], **options)
    ground.note_added(link)


@call(
    spot=spots,
    map=maps,
    number=numbers,
    size=st.sampled_from([(TILE, TILE), (12, 12), (6, 2 * TILE), None]),
    angle=st.sampled_from([0, 0, 30]),
)
def change_crate(game, spot, map, number, size, angle):
    """Add a crate, or move one. With no size, break it."""
    ground, point = game.ground(map), game.point(spot, map)
    crates = ground.crates
    if not np.isfinite(point).all() or game.world.level:
        return
    if is_new := number % 3 >= len(crates):
        crates.append(arcade.SpriteSolidColor(*size or (TILE, TILE)))
    crate = crates[min(number % 3, len(crates) - 1)]
    before = crate.hit_box.get_adjusted_points()
    crate.position, crate.angle = point, angle
    if size is None:
        crates.remove(crate)
    if size is None or is_new or before != crate.hit_box.get_adjusted_points():
        ground.note_crate(crate)
    if ground.obstacles is None:
        ground.grid.sync()
    else:
        ground.obstacles.update()


@call(map=maps, number=numbers)
def remove_handle(game, map, number):
    ground = game.ground(map)
    if ground.handles:
        handle = ground.handles[-1 - number % len(ground.handles)]
        handle.remove()
        ground.note_removed(handle)


@call(map=maps, name=mostly(["glass", "lava"], None))
def add_terrain(game, map, name):
    game.ground(map).grid.add_terrain(name)


@call(cell=cells)
def toggle_block(game, cell):
    """In a platformer, build a wall or take one away."""
    level, cell = game.world.level, _cell(game, cell, None)
    if level and cell in game.ground(None).grid and cell[0] > 1:
        level.toggle(cell)


@call(who=who, cell=cells, extra=mostly([5], 0, -1))
def set_penalties(game, who, cell, extra):
    actor = game.agent_of(who)
    if not actor.runs:
        nav = actor.agent.nav[actor.agent.map] if game.world.maps else actor.agent.nav
        nav.set_penalties({_cell(game, cell, actor.agent.map): extra})


@call(is_question=True, cell=cells, spot=spots, map=maps)
def ask_grid(game, cell, spot, map):
    ground, maps = game.ground(map), game.world.maps
    grid, cell = ground.grid, _cell(game, cell, map)
    present = [each for each in ground.handles if each not in ground.removed]
    assert repr(grid) and all(each in present for each in (*grid.links, *grid.fences))
    assert all(
        each.active == (each in present) for each in ground.handles if hasattr(each, "cells")
    )
    assert all(link.terrain in (None, "door") for link in grid.links)
    assert all(cell in each.cells for each in grid.obstacles_at(cell))
    assert all(link.cost > 0 and link.one_way in (True, False) for link in grid.links)
    assert (grid.height, grid.width, grid.origin) == (*grid.costs.shape, (0, 0))
    assert not maps or (repr(maps) and set(maps) == set(game.world.grounds) and len(maps))
    assert not maps or all(link.a[0] in maps and link.b[0] in maps for link in maps.links)
    for twin in (copy.copy(grid), pickle.loads(pickle.dumps(grid))):
        assert np.array_equal(twin.costs, grid.costs)
    walls = np.isinf(grid.costs)
    text = "\n".join("".join(row) for row in np.where(walls, "#", "."))
    for twin in (NavGrid.from_walls(walls), NavGrid.from_text(text)):
        assert np.array_equal(np.isinf(twin.costs), walls)
    assert len(grid.cell_at(game.point(spot, map))) == 2
    assert grid.cell_at(grid.center_of(cell)) == cell and grid.terrain_at(cell) in grid.terrains
    assert cell not in ground.walls or grid.cost_at(cell) == math.inf
    if hasattr(grid, "properties_at"):
        assert grid.properties_at(cell) == {}
