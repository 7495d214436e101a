"""Platformers, against updates of Arcade's own engine on the same level."""

from __future__ import annotations

import random
import statistics

import arcade

from benchmarks.racing import medians, timed
from navmesh_grid import AgentState, Crowd
from navmesh_grid.arcade import PlatformNavigator

Rows = list[tuple[str, str]]

HERO = ":resources:images/animated_characters/female_adventurer/femaleAdventurer_idle.png"
# Each with the gravity, jump speed and scale of hero that Arcade's own examples give it.
LEVELS = {
    "map2_level_1": (1, 20, 1),
    "map_with_ladders": (1, 20, 1),
    "level_1": (1.1, 23, 0.6),
    "level_2": (1.1, 23, 0.6),
}
START, SPEED, FRAME = (160, 192), 5, 1 / 60
LOW_JUMP = 0.45  # The share of its speed that games leave a jump when the key is let go.
CHASERS, FRAMES, COPIES = 100, 1800, 10


class Level:
    """One of Arcade's, laid some times side by side, with a player who runs and jumps at random."""

    def __init__(self, name: str, copies: int = 1) -> None:
        self.gravity, self.jump, self.scale = LEVELS[name]
        layers = {"walls": "Platforms", "ladders": "Ladders", "platforms": "Moving Platforms"}
        self.lists = {key: arcade.SpriteList(key != "platforms", lazy=True) for key in layers}
        for copy in range(copies):
            tile_map = arcade.load_tilemap(f":resources:tiled_maps/{name}.json", 0.5, lazy=True)
            for key, layer in layers.items():
                for sprite in tile_map.sprite_lists.get(layer, ()):
                    sprite.center_x += copy * tile_map.width * tile_map.tile_width / 2
                    self.lists[key].append(sprite)
        self.player, self._chance = self.hero(START), random.Random(0)
        self.engine = arcade.PhysicsEnginePlatformer(
            self.player, gravity_constant=self.gravity, **self.lists
        )

    def hero(self, position: tuple[float, float]) -> arcade.Sprite:
        return arcade.Sprite(HERO, self.scale, *position)

    def navigator(self, *_: object) -> PlatformNavigator:
        return PlatformNavigator(self.player, self.engine, jump_speed=self.jump)

    def acrobat(self, *_: object) -> PlatformNavigator:
        """Return the navigator of a body with double jumps and jumps of any height."""
        moves = {"jump_speed": self.jump, "jumps": 2, "min_jump_speed": LOW_JUMP * self.jump}
        return PlatformNavigator(self.player, self.engine, **moves)

    def play(self) -> float:
        """Play a tick of the player's, and return the seconds that its engine took."""
        player, chance = self.player, self._chance
        if chance.random() < 0.02:
            player.change_x = chance.choice([-SPEED, SPEED, SPEED])
        if chance.random() < 0.03 and self.engine.can_jump():
            player.change_y = self.jump
        if player.top < 0:
            player.position, player.change_y = START, 0
        return timed(self.engine.update)[0]


def _chase(name: str) -> tuple[float, float, float]:
    """Return the engine's mean update, the crowd's, and the share of chasers on the move."""
    level, crowd, chance = Level(name), Crowd(), random.Random(0)
    nav = level.navigator()
    tops = [(wall.center_x, wall.top + level.player.height / 2) for wall in level.lists["walls"]]
    places = [place for place in tops if nav.find_world_path(place, START)]
    places = [at for at in places if not level.hero(at).collides_with_list(level.lists["walls"])]
    agents = [crowd.add(level.hero(chance.choice(places)), nav) for _ in range(CHASERS)]
    for agent in agents:
        agent.chase(level.player)
    frames = []
    for _ in range(FRAMES):
        engine, ours = level.play(), timed(crowd.update, FRAME)[0]
        frames.append((engine, ours, sum(a.state is AgentState.MOVING for a in agents) / CHASERS))
        # Those who have caught up start again, so that they do not all stand idle.
        for agent in agents:
            if agent.state is AgentState.ARRIVED and chance.random() < 0.1:
                agent.body.position = chance.choice(places)
    engine, ours, moving = map(statistics.mean, zip(*frames, strict=True))
    return engine, ours, moving


def measure() -> Rows:
    rows, chases = [], {name: _chase(name) for name in LEVELS}
    for name, (engine, ours, moving) in chases.items():
        builds = Level(name).navigator, Level(name, COPIES).navigator, Level(name).acrobat
        once, many, agile = medians(list(builds), rounds=3)
        rows += [
            (
                f"Building the graph of {name}, in the engine's updates / for ten times the level"
                " / with double and variable jumps",
                f"{once / engine:,.0f} ({once * 1e3:.0f} ms) / {many / once:.1f}x that"
                f" / {agile / once:.1f}x",
            ),
            (
                f"{CHASERS} chasers that keep apart on {name}, in the engine's updates",
                f"{ours / engine:.1f} ({ours * 1e3:.2f} ms, {moving:.0%} moving)",
            ),
        ]
    return rows
