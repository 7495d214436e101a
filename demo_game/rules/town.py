"""Town: deliver letters, a tile at a time, over ledges and into a house."""

from __future__ import annotations

import itertools

from demo_game.assets import TILEMAPS
from demo_game.rules.game import Body, Game, Outcome
from navmesh_grid import Agent, Crowd, MapSet, MapSetNavigator, Point, load_tiled

TOWN, HOUSE = "town", "town_house"
FILES = {name: TILEMAPS / f"{name}.tmx" for name in (TOWN, HOUSE)}
LEDGE = "ledge"

_PLAYER_PACE, _STROLL, _SCAMPER = 5.0, 2.2, 3.4  # Cells a second.
_ERRAND_TIME = 11.0


class Town(Game):
    """Everyone is placed by the objects in the two maps. `grid` is the one that the player is on.

    Attributes:
        folk: By name.
        letters: The names of those who are still to get one.
    """

    def __init__(self) -> None:
        self.maps = {name: load_tiled(file) for name, file in FILES.items()}
        joined = MapSet(self.maps)
        super().__init__(FILES[TOWN], self.maps[TOWN])
        self.cell = self.grid.geometry.cell_size[0]
        self._nav = MapSetNavigator(joined, diagonals="never")
        self.crowd = Crowd(tile_locked=True, deterministic=True)
        self._doors = {link.a: link.b for link in joined.links}
        self._doors |= {link.b: link.a for link in joined.links}
        self._arrived: set[Agent] = set()

        self.player = self._add("player", TOWN, _PLAYER_PACE)
        self.player.on_arrive = self._on_tile
        self.lamb = self._add("lamb", TOWN, _PLAYER_PACE)
        self.lamb.follow(self.player)
        self.folk = {
            "baker": self._add("baker", HOUSE, _STROLL),
            "granny": self._add("granny", HOUSE, _STROLL / 2),
            "gardener": self._add("gardener", TOWN, _STROLL),
            "child": self._add("child", TOWN, _SCAMPER),
        }
        self.folk["granny"].wander(radius=2 * self.cell, seed=1)
        self.folk["gardener"].wander(radius=3 * self.cell, seed=1)
        self.folk["child"].patrol(self.grid.objects["child's round"], pause=0.4)
        self._errands = itertools.cycle([(TOWN, "stall"), (HOUSE, "baker")])
        self._next_errand = 0.0
        self.letters = list(self.folk)
        self._sought: Agent | None = None

    def here(self) -> list[Agent]:
        """Return all who are on the player's map."""
        return [agent for agent in self.crowd if agent.map == self.player.map]

    def step(self, direction: str) -> None:
        if not self._is_on_ledge():
            self._sought = None
            self.player.step(direction)

    def click(self, point: Point) -> None:
        """Walk up to whoever is there, or else to the tile."""
        near = self.crowd.near(point, 0.8 * self.cell, map=self.player.map)
        self._seek(next((agent for agent in near if agent in self.folk.values()), None))
        if self._sought is None:
            self.player.move_to(point)

    def summary(self) -> str:
        letters = f"{len(self.folk) - len(self.letters)} of {len(self.folk)} letters delivered"
        return f"{len(self._arrived)} agents arrived; {self.outcome.value}, with {letters}"

    def _add(self, name: str, place: str, pace: float) -> Agent:
        body = Body(self.maps[place].objects[name].position)
        agent = self.crowd.add(body, self._nav, speed=pace * self.cell, map=place, name=name)
        agent.on_arrive = self._arrived.add
        return agent

    def _seek(self, person: Agent | None) -> None:
        self._sought = person
        if person:
            self.player.chase(person)  # Through the door too, if need be.

    def _is_on_ledge(self) -> bool:
        return self.grid.terrain_at(self.player.cell) == LEDGE

    def _on_tile(self, player: Agent) -> None:
        """The player has ended a step or a walk."""
        self._arrived.add(player)
        if self._sought is None and (beyond := self._doors.get((player.map or TOWN, player.cell))):
            name, cell = beyond
            player.stop()
            self.crowd.place(player, self.maps[name].center_of(cell), map=name)

    def _advance(self, delta_time: float) -> None:
        if self.time >= self._next_errand:
            self._next_errand += _ERRAND_TIME
            place, spot = next(self._errands)
            self.folk["baker"].move_to(self.maps[place].objects[spot].position, map=place)
        if self._is_on_ledge() and not self.player.is_walking:
            self.player.step("down")
        self.crowd.update(delta_time)
        self.grid = self.maps[str(self.player.map)]
        for agent in self.crowd.near(self.player.position, 1.1 * self.cell, map=self.player.map):
            if agent.name in self.letters:
                self.letters.remove(agent.name)
            if agent is self._sought:
                self._sought = None
                self.player.stop()
        if not self.letters:
            self.outcome = Outcome.WON

    def _autoplay(self) -> None:
        self._seek(self.folk[self.letters[-1]])
