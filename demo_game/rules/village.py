"""Village: steal the gems and reach the jetty without being caught."""

from __future__ import annotations

import math
from collections.abc import Iterable

from demo_game.assets import TILEMAPS
from demo_game.rules.crates import TERRAIN, Crates
from demo_game.rules.game import Body, Game, Outcome
from demo_game.rules.guard import Guard
from demo_game.rules.thief import Thief
from navmesh_grid import (
    Agent,
    Cell,
    Crowd,
    MapObject,
    NavGrid,
    Navigator,
    Obstacle,
    Point,
)

OPEN_TIME, SHUT_TIME = 7.0, 4.0
_PLAYER_PACE, _STROLL, _BOLT = 2.7, 1.4, 3.8  # Cells a second on grass.
_REACH, _STARTLED, _CALM, _EARSHOT = 0.8, 2.5, 5.5, 11  # Cells.
_UNLOCKING, _BREAKING = 2, 4  # What a shut gate and a crate cost, in cells of grass.


class Gate:
    """Opens and shuts by the clock, but never on someone in the gateway. Guards can open it.

    Attributes:
        time_left: Seconds until it next moves.
    """

    def __init__(self, grid: NavGrid, place: MapObject, time_left: float) -> None:
        self._grid, self.name, self.time_left = grid, place.name, time_left
        xs, ys = zip(*place.points, strict=True)
        self.edges: tuple[float, float, float, float] = min(xs), max(xs), min(ys), max(ys)
        self._obstacle: Obstacle | None = None

    @property
    def shut(self) -> bool:
        return self._obstacle is not None

    def open(self) -> None:
        if self._obstacle:
            self._obstacle.remove()
            self._obstacle, self.time_left = None, OPEN_TIME

    def covers(self, cell: Cell) -> bool:
        return self._obstacle in self._grid.obstacles_at(cell)

    def update(self, people: Iterable[Body], delta_time: float) -> None:
        self.time_left = max(self.time_left - delta_time, 0)
        if self.time_left:
            return
        if self._obstacle:
            self.open()
        elif not any(self._holds(*person.position) for person in people):
            self._obstacle = self._grid.add_world_obstacle(*self.edges, terrain="gate")
            self.time_left = SHUT_TIME

    def _holds(self, x: float, y: float) -> bool:
        (left, right, bottom, top), room = self.edges, self._grid.geometry.cell_size[0] / 3
        return left - room < x < right + room and bottom - room < y < top + room


class Villager:
    """Wanders, and runs from the player."""

    def __init__(self, crowd: Crowd, nav: Navigator, home: MapObject) -> None:
        self._cell, self._home = nav.grid.geometry.cell_size[0], home
        self.body = Body(home.position)
        self.agent = crowd.add(self.body, nav, speed=self._cell, radius=0.28 * self._cell)
        self.fleeing = False
        self._wander()

    def update(self, player: Body) -> None:
        cells = math.dist(self.body.position, player.position) / self._cell
        if self.fleeing and cells > _CALM:
            self._wander()
        elif not self.fleeing and cells < _STARTLED:
            self.fleeing, self.agent.speed = True, _BOLT * self._cell
            self.agent.flee(player, safe_distance=2 * _CALM * self._cell)

    def _wander(self) -> None:
        self.fleeing, self.agent.speed = False, _STROLL * self._cell
        self.agent.wander(center=self._home.position, seed=self._home.id)


class Village(Game):
    """Everything is placed by the objects in village.tmx.

    Attributes:
        gems: Where the gems lie that are still to steal.
        vehicles: The cart and the boat.
    """

    def __init__(self) -> None:
        super().__init__(TILEMAPS / "village.tmx")
        grid, objects = self.grid, self.grid.objects
        self.cell = grid.geometry.cell_size[0]
        self.nav, self.crowd = Navigator(grid), Crowd(deterministic=True)
        self.player = Body(objects["player"].position)
        self.crates = Crates(grid, self.player)
        self.walker = self.crowd.add(
            self.player,
            Navigator(grid, costs={TERRAIN: _BREAKING}),
            speed=_PLAYER_PACE * self.cell,
            radius=0.3 * self.cell,
            terrain_speed=True,
        )
        grid.add_terrain("gate")
        keyholder = Navigator(grid, costs={"gate": _UNLOCKING, TERRAIN: _BREAKING})
        self.guards = [Guard(self.crowd, keyholder, each) for each in objects.find(class_="patrol")]
        for agent in (self.walker, *(guard.agent for guard in self.guards)):
            agent.on_obstacle = self._clear_way
        homes = objects.find(class_="villager")
        self.villagers = [Villager(self.crowd, self.nav, home) for home in homes]
        gateways = enumerate(objects.find(class_="gate"))
        self.gates = [Gate(grid, place, 2 + OPEN_TIME * index / 1.4) for index, place in gateways]
        self.gems = [gem.position for gem in objects.find(class_="gem")]
        self.gem_count = len(self.gems)
        self.jetty = objects["jetty"].position

        # The boat passes under the bridges, so it has a crowd of its own and avoids nobody on them.
        self._river = Crowd(avoidance=False, deterministic=True)
        afloat = Navigator(grid, costs={"water": 1, "bridge": 1, "*": math.inf})
        self.vehicles = {
            "cart": self._vehicle("cart", self.crowd, Navigator(grid, size=2), radius=0.55),
            "boat": self._vehicle("boat", self._river, afloat, radius=0.45),
        }
        self._arrived: set[Agent] = set()
        for agent in (*self.crowd, *self._river):
            agent.on_arrive = self._arrived.add
        self._thief: Thief | None = None

    def walk_to(self, point: Point) -> None:
        if self.outcome is Outcome.PLAYING:
            self.walker.move_to(point)

    def steer(self, dx: float, dy: float) -> None:
        """Walk a little way in a direction, sliding along whatever is in the way."""
        (x, y), stride = self.player.position, 0.6 * self.cell
        for right, up in ((dx, dy), (dx, 0), (0, dy)):
            ahead = x + right * stride, y + up * stride
            if (right or up) and self.nav.nearest_open_point(ahead) == ahead:
                self.walk_to(ahead)
                return

    def drop_crate(self) -> None:
        if self.outcome is Outcome.PLAYING:
            self.crates.drop(agent.body for agent in self.crowd)

    def summary(self) -> str:
        gems = f"{self.gem_count - len(self.gems)} of {self.gem_count} gems"
        return f"{len(self._arrived)} agents arrived; {self.outcome.value}, with {gems}"

    def _clear_way(self, agent: Agent, cell: Cell) -> None:
        """The thief's navigator has no cost for gates, so he never asks to open one."""
        self.crates.attack(cell)
        for gate in self.gates:
            if gate.covers(cell):
                gate.open()

    def _vehicle(self, name: str, crowd: Crowd, nav: Navigator, radius: float) -> Agent:
        (route,) = self.grid.objects.find(class_=name)
        agent = crowd.add(
            Body(route.points[0]),
            nav,
            speed=1.8 * self.cell,
            radius=radius * self.cell,
            facing="right",
            turn_speed=160,
            acceleration=2.5 * self.cell,
        )
        agent.patrol(route, pause=1.5)
        return agent

    def _near_player(self, point: Point) -> bool:
        return math.dist(point, self.player.position) < _REACH * self.cell

    def _advance(self, delta_time: float) -> None:
        if self.outcome is Outcome.WON:
            return
        self.crates.update(delta_time)
        for gate in self.gates:
            people = [self.player, *(each.body for each in self.guards + self.villagers)]
            gate.update(people, delta_time)
        for guard in self.guards:
            guard.update(self.player, delta_time)
            if guard.is_shouting:
                self._raise_alarm(guard)
        for villager in self.villagers:
            villager.update(self.player)
        self.crowd.update(delta_time)
        self._river.update(delta_time)
        if self.outcome is Outcome.PLAYING:
            self._judge()

    def _raise_alarm(self, caller: Guard) -> None:
        """Those in earshot join the chase, and all close in once the player is caught."""
        cells = math.inf if self.outcome is Outcome.LOST else _EARSHOT
        for guard in self.guards:
            if math.dist(guard.body.position, caller.body.position) < cells * self.cell:
                guard.give_chase(self.player)

    def _judge(self) -> None:
        self.gems = [gem for gem in self.gems if not self._near_player(gem)]
        if not self.gems and self._near_player(self.jetty):
            self.outcome = Outcome.WON
        elif any(self._near_player(guard.body.position) for guard in self.guards):
            self.outcome = Outcome.LOST
            self.walker.stop()
            self.walker.speed = 0

    def _autoplay(self) -> None:
        self._thief = self._thief or Thief(self.grid, self.player, self.guards)
        if point := self._thief.choose(self.gems or [self.jetty], self.time):
            self.walk_to(point)
