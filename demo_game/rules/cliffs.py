"""Cliffs: a platformer. Collect the gems, by the keys or by clicking."""

from __future__ import annotations

import math

from demo_game.assets import TILEMAPS
from demo_game.rules.cliff_dwellers import KINDS
from demo_game.rules.cliff_level import Level, Sprite, make_body
from demo_game.rules.climber import HEIGHT, Climber
from demo_game.rules.game import FRAME, Game, Outcome
from navmesh_grid import Agent, Crowd, Point

CLIFFS = TILEMAPS / "cliffs.tmx"

_SAFE_TIME = 2.0  # Seconds.


class Cliffs(Game):
    """Everything is placed by cliffs.tmx. It is played in whole ticks, 60 to a second.

    Attributes:
        cut_off: The gems that crates have put out of reach of the start.
        catches, spikings: How often the hero has been caught, and has touched spikes or the saw.
    """

    def __init__(self) -> None:
        super().__init__(CLIFFS)
        objects = self.grid.objects
        self.level, self.crowd = Level(CLIFFS), Crowd(deterministic=True)
        self.hero = Climber(self.level, self.crowd, objects["player"].position)
        self.dwellers = [
            kind(self.level, self.crowd, home)
            for class_, kind in KINDS.items()
            for home in objects.find(class_=class_)
        ]
        self.gem_count = len(self.level.gems)
        self.cut_off: list[Sprite] = []
        self.catches = self.spikings = 0
        self._safe_until = 0.0
        self._owed = 0.0  # Ticks, from minus a half to a half.
        self._wanted: Sprite | None = None
        self._arrived: set[Agent] = set()
        for agent in self.crowd:
            agent.on_arrive = self._arrived.add

    @property
    def is_safe(self) -> bool:
        """Whether the hero was hurt so lately that nobody can catch them."""
        return self.time < self._safe_until

    @property
    def score(self) -> str:
        return f"{self.gem_count - len(self.level.gems)} of {self.gem_count}"

    def send(self, point: Point) -> None:
        self.hero.goal = point

    def steer(self, right: float, up: float) -> None:
        """Say how the keys are pushing, from now until the next call."""
        self.hero.keys = right, up

    def toggle_crate(self, point: Point) -> None:
        if (cell := self.grid.cell_at(point)) not in self.grid:
            return
        hero = self.hero
        bodies = [hero.body, make_body(hero.start, HEIGHT), *(each.body for each in self.dwellers)]
        self.level.toggle_crate(self.grid.center_of(cell), bodies)
        self.cut_off = hero.nav.unreachable(hero.start, self.level.gems)

    def summary(self) -> str:
        return f"{len(self._arrived)} agents arrived; {self.outcome.value}, with {self.score} gems"

    def _advance(self, delta_time: float) -> None:
        # Rounding to the nearest gives one tick a frame at 60 a second, though the clock jitters.
        self._owed += delta_time / FRAME
        ticks = round(self._owed)
        self._owed -= ticks
        for _ in range(ticks):
            if self.outcome is Outcome.PLAYING:
                self._tick()

    def _tick(self) -> None:
        body = self.hero.body
        self.level.move_saws()
        self.hero.tick()
        for dweller in self.dwellers:
            dweller.update(body, self.time)
        self.crowd.update(FRAME)
        for gem in body.collides_with_list(self.level.gems):
            self.level.gems.remove(gem)
        if not self.level.gems:
            self.outcome, self._safe_until = Outcome.WON, 0.0
        elif any(map(body.collides_with_list, (self.level.hazards, self.level.saws))):
            self.spikings, self._safe_until = self.spikings + 1, self.time + _SAFE_TIME
            self.hero.go_back_to_start()
        for dweller in self.dwellers:
            if self.level.gems and not self.is_safe and dweller.catches(body, self.time):
                self.catches, self._safe_until = self.catches + 1, self.time + _SAFE_TIME
                self.hero.knock(body.center_x - dweller.body.center_x)

    def _autoplay(self) -> None:
        if self._wanted is None or self._wanted not in self.level.gems or not self.hero.goal:
            self._wanted = min(self.level.gems, key=self._ticks_to)
        self.send(self._wanted.position)

    def _ticks_to(self, gem: Sprite) -> float:
        path = self.hero.nav.find_world_path(self.hero.body.position, gem.position)
        return path.cost if path else math.inf
