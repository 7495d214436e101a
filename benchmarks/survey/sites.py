"""The maps of the survey, each with the crowds that a game would have on it."""

from __future__ import annotations

import itertools
import json
import random
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import arcade
import numpy as np

from benchmarks import crowds, platforms
from navmesh_grid import (
    Agent,
    Cell,
    Crowd,
    MapSet,
    MapSetNavigator,
    Navigator,
    Point,
    TiledGrid,
    load_tiled,
)

AGENTS, FRAME, SETTLES = 200, 1 / 60, 60
LARGE, TILE, TILES_PER_TREE = 256, 32, 60
TILES_A_SECOND, BODY_IN_TILES, SIGHT_IN_TILES = 3, 0.6, 8
STROLL_FRAMES = 3000


def write_large_map(folder: Path, seed: int) -> Path:
    """Write a map of blocks and round trees."""
    walls, chance = np.isinf(crowds.scattered_walls(LARGE).costs), random.Random(seed)
    size, tile = {"width": LARGE, "height": LARGE}, {"tilewidth": TILE, "tileheight": TILE}
    trees = [
        {"id": number + 1, "type": "obstacle", "ellipse": True, "width": 44, "height": 36}
        | {axis: chance.uniform(0, LARGE * TILE) for axis in "xy"}
        for number in range(LARGE * LARGE // TILES_PER_TREE)
    ]
    layers = [
        {"type": "tilelayer", "name": "Walls", "data": walls.ravel().astype(int).tolist(), **size},
        {"type": "objectgroup", "name": "Trees", "objects": trees},
    ]
    tilesets = [{"firstgid": 1, "name": "stone", "tilecount": 1, "columns": 1, **tile}]
    tiled = {"type": "map", "orientation": "orthogonal", "layers": layers, "tilesets": tilesets}
    (file := folder / "large.json").write_text(json.dumps(tiled | size | tile))
    return file


class Troop:
    """A crowd with a player, who walks to and fro along some points, a point a frame."""

    def __init__(self, crowd: Crowd, player: arcade.BasicSprite, stroll: list[Point]) -> None:
        self.crowd, self.player, self.agents = crowd, player, list[Agent[Any]](crowd)
        self._stroll: Iterator[Point] = itertools.cycle(stroll + stroll[::-1])

    def play(self, frames: int = 1) -> None:
        for _ in range(frames):
            self.player.position = next(self._stroll)
            self.crowd.update(FRAME)

    def ordered(self, order: Callable[[Agent[Any]], object]) -> Troop:
        for agent in self.agents:
            order(agent)
        self.play(SETTLES)
        return self


class Site:
    """One map. Each input is drawn at random from its largest region."""

    def __init__(self, file: Path, walls: list[str] | None, seed: int, copies: int) -> None:
        self.file, self.walls, self.chance, self._copies = file, walls, random.Random(seed), copies
        self.grid = self.load()
        self.nav, self.tile = Navigator(self.grid), self.grid.geometry.stride
        self.cells, self.sight = crowds.largest_region(self.nav), SIGHT_IN_TILES * self.tile
        self.radius = BODY_IN_TILES * self.tile / 2

    def load(self) -> TiledGrid:
        return load_tiled(self.file, walls=self.walls)

    def cell(self) -> Cell:
        return self.chance.choice(self.cells)

    def point(self) -> Point:
        return self.grid.center_of(self.cell())

    def sprite(self, point: Point) -> arcade.SpriteSolidColor:
        return arcade.SpriteSolidColor(*[round(2 * self.radius)] * 2, *point)

    def sprites(self, count: int = AGENTS) -> arcade.SpriteList[arcade.SpriteSolidColor]:
        listed = arcade.SpriteList[arcade.SpriteSolidColor](lazy=True)
        listed.extend(
            self.sprite(self.grid.center_of(at)) for at in self.chance.sample(self.cells, count)
        )
        return listed

    @cached_property
    def stroll(self) -> list[Point]:
        crowd = Crowd(deterministic=True)
        walker = crowd.add(self.sprite(self.point()), self.nav, speed=TILES_A_SECOND * self.tile)
        walker.patrol([self.point() for _ in range(6)])
        return [crowd.update(FRAME) or walker.position for _ in range(STROLL_FRAMES)]  # type: ignore[func-returns-value]

    def troop(self, tile_locked: bool = False, nav: Any = None, **options: Any) -> Troop:
        crowd, player = Crowd(tile_locked=tile_locked), self.sprite(self.stroll[0])
        for number, sprite in enumerate(self.sprites()):
            speed = TILES_A_SECOND * self.tile
            crowd.add(sprite, nav or self.nav, speed=speed, name=str(number), **options)
        if not tile_locked:
            crowd.avoid(player, name="player", map=options.get("map"))
        return Troop(crowd, player, self.stroll)

    def chasers(self) -> Troop:
        troop = self.troop()
        return troop.ordered(lambda agent: agent.chase(troop.player))

    def patrols(self) -> Troop:
        return self.troop().ordered(lambda agent: agent.patrol([self.point(), self.point()]))

    def tile_chasers(self) -> Troop:
        troop = self.troop(tile_locked=True)
        return troop.ordered(lambda agent: agent.chase(troop.player))

    def travellers(self) -> Troop:
        troop = self.troop(nav=self.across, map="0")
        return troop.ordered(lambda agent: agent.move_to(self.point(), map="2"))

    def runners(self) -> Troop:
        """Return chasers on a level of Arcade's, which is longer on the large site."""
        level, crowd = self.level, Crowd()
        nav = level.navigator()
        for number in range(AGENTS):
            place = nav.random_point(platforms.START, rng=self.chance)
            crowd.add(level.hero(place or platforms.START), nav, name=str(number))
        stroll = [level.play() and level.player.position for _ in range(STROLL_FRAMES // 10)]
        crowd.avoid(level.player, name="player")
        troop = Troop(crowd, level.player, stroll)  # type: ignore[arg-type]
        return troop.ordered(lambda agent: agent.chase(level.player))

    @cached_property
    def level(self) -> platforms.Level:
        return platforms.Level("map2_level_1", self._copies)

    @cached_property
    def across(self) -> MapSetNavigator:
        """A navigator of three copies of the map, with a door from each to the next."""
        maps = MapSet({str(number): self.load() for number in range(3)})
        for number in range(2):
            maps.add_link((str(number), self.cell()), (str(number + 1), self.cell()))
        return MapSetNavigator(maps)
