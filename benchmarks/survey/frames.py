"""The calls that a game may make for every agent in every frame. Each time is a frame's worth."""

from __future__ import annotations

import operator
import statistics
from collections.abc import Callable, Iterator
from typing import Any

import arcade

from benchmarks.racing import timed
from benchmarks.survey.sites import Site, Troop
from navmesh_grid import Agent
from navmesh_grid.arcade import NavOverlay

ROUNDS = 21
Times = Iterator[tuple[str, float]]
Call = Callable[[Agent[Any]], object]

READ_EVERYWHERE = "waypoints path distance_left why velocity action is_walking"
READ = (
    "state order target position cell direction direction8 heading field body speed priority "
    "radius terrain_speed any_angle nav map anchor facing turn_speed acceleration forward_only "
    "collision_groups driver write_velocity name on_obstacle"
)
SET_AGAIN = "speed priority anchor facing nav collision_groups acceleration"


def each_frame(troop: Troop, work: Callable[[], object]) -> float:
    """Return the median time of some work, with a frame played before each round."""

    def one_round() -> float:
        troop.play()
        arcade.get_window().ctx.finish()  # The overlay must not wait for its last drawing.
        return timed(work)[0]

    return statistics.median(one_round() for _ in range(ROUNDS))


def for_all(troop: Troop, call: Call) -> float:
    return each_frame(troop, lambda: list(map(call, troop.agents)))


def measure(site: Site) -> Times:
    kinds = {
        "chasers": site.chasers,
        "patrols": site.patrols,
        "tile-locked chasers": site.tile_chasers,
        "agents bound for another map": site.travellers,
        "platformer chasers": site.runners,
    }
    for kind, make in kinds.items():
        troop = make()
        yield (
            f"`Crowd.update`, {kind}",
            statistics.median(timed(troop.play)[0] for _ in range(ROUNDS)),
        )
        for name in READ_EVERYWHERE.split():
            yield f"`Agent.{name}`, {kind}", for_all(troop, operator.attrgetter(name))
        yield f"`NavOverlay.draw`, {kind}", _overlay(troop)
    troop = site.chasers()
    for name in READ.split():
        yield f"`Agent.{name}`", for_all(troop, operator.attrgetter(name))
    for name in SET_AGAIN.split():
        yield f"`Agent.{name} = ` what it is", for_all(troop, _setting_again(name))
    yield from ((name, for_all(troop, call)) for name, call in _questions(site, troop).items())
    yield from _orders_again(site)


def _setting_again(name: str) -> Call:
    return lambda agent: setattr(agent, name, getattr(agent, name))


def _overlay(troop: Troop) -> float:
    nav: Any = troop.agents[0].nav
    return each_frame(troop, NavOverlay(nav["0"] if troop.agents[0].map else nav, troop.crowd).draw)


def _questions(site: Site, troop: Troop) -> dict[str, Call]:
    nav, grid, player, crowd = site.nav, site.grid, troop.player, troop.crowd
    return {
        "`Agent.can_see`": lambda agent: agent.can_see(player),
        "`Agent.can_see` in a cone": lambda it: it.can_see(player, distance=site.sight, angle=90),
        "`Agent.face`": lambda agent: agent.face(player.position),
        "`Agent.look_at`": lambda agent: agent.look_at(player),
        "`Agent.speed = ` another": lambda it: setattr(
            it, "speed", site.tile * site.chance.uniform(2, 4)
        ),
        "`Crowd.near`": lambda agent: crowd.near(agent.body.position, 3 * site.tile),
        "`Navigator.world_line_of_sight`": lambda it: nav.world_line_of_sight(
            it.position, player.position
        ),
        "`Navigator.raycast`": lambda agent: nav.raycast(agent.position, player.position),
        "`Navigator.line_of_sight`": lambda agent: nav.line_of_sight(agent.cell, site.cells[0]),
        "`Navigator.connected`": lambda agent: nav.connected(agent.cell, site.cells[0]),
        "`Navigator.cost_at`": lambda agent: nav.cost_at(agent.cell),
        "`Navigator.nearest_open_point`": lambda agent: nav.nearest_open_point(agent.position),
        "`NavGrid.cell_at`": lambda agent: grid.cell_at(agent.body.position),
        "`NavGrid.center_of`": lambda agent: grid.center_of(site.cells[0]),
        "`NavGrid.cost_at`": lambda agent: grid.cost_at(agent.cell),
        "`NavGrid.terrain_at`": lambda agent: grid.terrain_at(agent.cell),
        "`NavGrid.obstacles_at`": lambda agent: grid.obstacles_at(agent.cell),
        "`TiledGrid.properties_at`": lambda agent: grid.properties_at(agent.cell),
    }


def _orders_again(site: Site) -> Times:
    """A game may give an agent its present order in every frame."""
    troop, (goal, other) = site.troop(), (site.point(), site.point())
    player, coins = troop.player, site.sprites(20)
    orders: dict[str, Call] = {
        "move_to": lambda agent: agent.move_to(goal),
        "approach": lambda agent: agent.approach(player),
        "chase": lambda agent: agent.chase(player),
        "chase_on_sight": lambda agent: agent.chase_on_sight(player, distance=site.sight),
        "follow": lambda agent: agent.follow(player),
        "flee": lambda agent: agent.flee(player),
        "pace": lambda agent: agent.pace(),
        "patrol": lambda agent: agent.patrol([goal, other]),
        "wander": lambda agent: agent.wander(),
        "resume": lambda agent: agent.resume(agent.order),
        "stop": lambda agent: agent.stop(),
    }
    for name, order in orders.items():
        yield f"`Agent.{name}` again", for_all(troop.ordered(order), order)
    yield "`Agent.chase` of a list, again", for_all(troop, lambda agent: agent.chase(coins))
    yield (
        "`Agent.move_to` a point that moves",
        for_all(troop, lambda it: it.move_to(player.position)),
    )
    troop.crowd.move_group(troop.agents, goal)
    yield (
        "`Crowd.move_group` again",
        each_frame(troop, lambda: troop.crowd.move_group(troop.agents, goal)),
    )
    yield "`Agent.step`", for_all(site.troop(tile_locked=True), lambda agent: agent.step("left"))
