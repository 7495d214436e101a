"""Those who live on the Cliffs, each showing one kind of order."""

from __future__ import annotations

import math

from demo_game.rules.cliff_level import Level, Sprite, make_body
from navmesh_grid import Crowd, MapObject

_TALL, _SHORT = 24, 16  # Pixels.
_CHASE, _PLOD, _HOP = 1.8, 1.0, 3.2  # Pixels a tick.
_STARTLED, _CALM, _ROAMING = 100, 180, 160  # Pixels.
_REST_TIME, _PAUSE = 3.0, 0.6  # Seconds.


class Dweller:
    """A body in the crowd, placed by an object of the map.

    Attributes:
        order: The name of the order that it has.
        jumps: How many times it may jump before it lands.
    """

    jumps = 1

    def __init__(
        self, level: Level, crowd: Crowd, home: MapObject, height: int, speed: float
    ) -> None:
        self.name, self.order = home.name, "stop"
        self.body = make_body(home.position, height)
        nav = level.navigator(self.body, speed, self.jumps)
        self.agent = crowd.add(self.body, nav, name=home.name)

    def update(self, hero: Sprite, time: float) -> None:
        """Change its order, if need be."""

    def catches(self, hero: Sprite, time: float) -> bool:
        """Tell whether it strikes the hero now."""
        return self.body.collides_with_sprite(hero)


class Chaser(Dweller):
    """Follows the hero everywhere, and rests after each catch."""

    def __init__(self, level: Level, crowd: Crowd, home: MapObject) -> None:
        super().__init__(level, crowd, home, _TALL, _CHASE)
        self._wakes_at = 0.0

    def update(self, hero: Sprite, time: float) -> None:
        if self.order == "stop" and time >= self._wakes_at:
            self.order = "chase"
            self.agent.chase(hero)

    def catches(self, hero: Sprite, time: float) -> bool:
        if self.order == "stop" or not super().catches(hero, time):
            return False
        self.order, self._wakes_at = "stop", time + _REST_TIME
        self.agent.stop()
        return True


class Patroller(Dweller):
    """Walks a line drawn in Tiled, back and forth."""

    jumps = 0

    def __init__(self, level: Level, crowd: Crowd, home: MapObject) -> None:
        super().__init__(level, crowd, home, _SHORT, _PLOD)
        self.order = "patrol"
        self.agent.patrol(home, pause=_PAUSE)


class Critter(Dweller):
    """Wanders, and runs from the hero."""

    jumps = 2

    def __init__(self, level: Level, crowd: Crowd, home: MapObject) -> None:
        super().__init__(level, crowd, home, _SHORT, _HOP)
        self._seed = home.id

    def update(self, hero: Sprite, time: float) -> None:
        gap = math.dist(self.body.position, hero.position)
        if self.order != "flee" and gap < _STARTLED:
            self.order = "flee"
            self.agent.flee(hero, safe_distance=_CALM)
        elif self.order != "wander" and gap > _CALM:
            self.order = "wander"
            self.agent.wander(radius=_ROAMING, seed=self._seed)

    def catches(self, hero: Sprite, time: float) -> bool:
        return False


KINDS: dict[str, type[Chaser | Patroller | Critter]] = {
    "chaser": Chaser,
    "patrol": Patroller,
    "critter": Critter,
}
"""By the class of their objects in the map."""
