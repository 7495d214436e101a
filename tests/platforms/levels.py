"""Levels of Arcade's own tiles: drawn as text, generated from a seed, or shipped with Arcade."""

import random
import textwrap
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import arcade

from navmesh_grid.arcade import PlatformNavigator

TILE = 64
HERO = ":resources:images/animated_characters/female_adventurer/femaleAdventurer_idle.png"
PICTURES = {
    "#": "grassMid",
    "=": "grassHalf",
    "c": "boxCrate_double",
    "/": "grassHill_right",
    "\\": "grassHill_left",
    "-": "bridgeA",
    "H": "ladderMid",
    "^": "spikes",
    "~": "bridgeA",
}


class Physics(NamedTuple):
    gravity: float
    jump: float
    speed: float
    scale: float


TUTORIAL = Physics(1, 20, 5, 1)
PHYSICS = [
    TUTORIAL,
    Physics(1.1, 23, 5, 0.6),
    Physics(0.45, 14, 5, 0.5),
    Physics(0.625, 13, 3.5, 0.7),
]
SHIPPED = {
    "map": TUTORIAL,
    "map2_level_1": TUTORIAL,
    "map2_level_2": TUTORIAL,
    "map_with_ladders": TUTORIAL,
    "level_1": PHYSICS[1],
    "level_2": PHYSICS[1],
    "pymunk_test_map": PHYSICS[1],
    "test_map_7": TUTORIAL,
}

hashed = partial(arcade.SpriteList, use_spatial_hash=True, spatial_hash_cell_size=TILE, lazy=True)


@dataclass
class Level:
    """`marks` are the positions at which a hero would stand on the floor of lettered cells."""

    physics: Physics = TUTORIAL
    walls: arcade.SpriteList = field(default_factory=hashed)
    ladders: arcade.SpriteList = field(default_factory=hashed)
    hazards: arcade.SpriteList = field(default_factory=hashed)
    lifts: arcade.SpriteList = field(default_factory=partial(arcade.SpriteList, lazy=True))
    marks: dict = field(default_factory=dict)
    one_way: arcade.SpriteList = field(default_factory=hashed)
    saws: list = field(default_factory=list)  # These are among the hazards too.
    moves: dict = field(default_factory=dict)  # More options for its navigator.

    def hero(self, position=None):
        return arcade.Sprite(HERO, self.physics.scale, *(position or self.marks["S"]))

    def navigator(self):
        gravity, jump, speed, _ = self.physics
        return PlatformNavigator(
            self.hero((0, 0)),
            walls=self.walls,
            ladders=self.ladders,
            platforms=self.lifts,
            hazards=self.hazards,
            one_way=self.one_way,
            gravity_constant=gravity,
            jump_speed=jump,
            move_speed=speed,
            **self.moves,
        )

    def engine(self, hero):
        return arcade.PhysicsEnginePlatformer(
            hero, self.lifts, self.physics.gravity, self.ladders, self.walls
        )

    def lift_mover(self):
        """Return a function that moves the lifts and saws, as a player's engine moves lifts."""
        ghost, movers = arcade.SpriteSolidColor(2, 2, -1e5, 0), arcade.SpriteList(lazy=True)
        movers.extend([*self.lifts, *self.saws])
        return arcade.PhysicsEnginePlatformer(ghost, movers, 0).update if movers else tuple

    def add_saw(self, start, end, speed, side=48):
        """Add a square hazard whose middle goes to and fro between two world points."""
        saw = arcade.SpriteSolidColor(side, side, *start)
        set_track(saw, end, speed)
        self.saws.append(saw)
        self.hazards.append(saw)
        return saw

    def add_lift(self, cell, to, speed):
        """Cells count from the bottom left."""
        lift = tile("=", *cell)
        if to[0] != cell[0]:
            lift.change_x = speed
            lift.boundary_left, lift.boundary_right = cell[0] * TILE, (to[0] + 1) * TILE
        if to[1] != cell[1]:
            lift.change_y = speed
            lift.boundary_bottom, lift.boundary_top = lift.bottom, (to[1] + 1) * TILE
        self.lifts.append(lift)
        return lift


def set_track(sprite, end, speed):
    """Have a sprite go to and fro from where it is to a point above it, or to its right."""
    dx, dy = end[0] - sprite.center_x, end[1] - sprite.center_y
    if dx:
        sprite.change_x = speed
        sprite.boundary_left, sprite.boundary_right = sprite.left, sprite.right + dx
    if dy:
        sprite.change_y = speed
        sprite.boundary_bottom, sprite.boundary_top = sprite.bottom, sprite.top + dy


def tile(letter, column, row):
    picture = f":resources:images/tiles/{PICTURES[letter]}.png"
    return arcade.Sprite(picture, 0.5, (column + 0.5) * TILE, (row + 0.5) * TILE)


def from_cells(cells, physics):
    level = Level(physics)
    for (column, row), letter in sorted(cells.items()):
        if letter in PICTURES:
            sprites = {"H": level.ladders, "^": level.hazards, "~": level.one_way}
            sprites.get(letter, level.walls).append(tile(letter, column, row))
        elif letter != ".":
            level.marks[letter] = (column + 0.5) * TILE, row * TILE + TILE * physics.scale
    return level


def drawn(text, physics=TUTORIAL, **moves):
    rows = textwrap.dedent(text).strip("\n").split("\n")[::-1]
    cells = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}
    level = from_cells(cells, physics)
    level.moves = moves
    return level


def shipped(name):
    file = f":resources:tiled_maps/{name}.json"
    lists = arcade.load_tilemap(file, 0.5, use_spatial_hash=True, lazy=True).sprite_lists
    level = Level(SHIPPED[name], lists["Platforms"], marks={"S": (160, 192)})
    level.ladders.extend(lists.get("Ladders", []))
    level.lifts.extend(lists.get("Moving Platforms", []))
    level.hazards.extend([*lists.get("Don't Touch", []), *lists.get("Bombs", [])])
    return level


def generated(seed, width=18, height=11):
    """Rolling ground with pits and slopes, under ledges, ladders, and in some levels a lift."""
    chance, cells, ground, column = random.Random(seed), {}, 1, 0
    while column < width:
        feature = chance.choice("....//\\\\ssppxc") if column > 2 else "."
        if feature == "p":
            column += chance.randint(1, 4)
        elif feature == "s":
            ground = min(max(ground + chance.randint(-3, 3), 1), 5)
        ground -= feature == "\\" and ground > 1
        for each in range(column, column + (2 if feature in "ps" else 1)):
            cells.update({(each, row): "#" for row in range(ground)})
        if feature in "/\\xc":
            cells[column, ground] = "^" if feature == "x" else feature
        ground += feature == "/"
        column += 2 if feature in "ps" else 1
    for _ in range(chance.randint(4, 9) * width // 18):
        left, row, letter = (
            chance.randrange(2, width),
            chance.randint(3, height),
            chance.choice("##=-"),
        )
        for column in range(left, left + chance.randint(1, 4)):
            cells.setdefault((column, row), letter)
            if chance.random() < 0.08:
                cells.setdefault((column, row + 1), "^")
    for _ in range(chance.randint(0, 2) * width // 18):
        column, row = chance.randrange(3, width), chance.randint(1, 6)
        for each in range(row, row + chance.randint(3, 7)):
            cells.setdefault((column, each), "H")
    cells = {cell: letter for cell, letter in cells.items() if cell not in {(1, 1), (1, 2), (2, 2)}}
    level = from_cells(cells | {(1, 1): "S"}, PHYSICS[seed % len(PHYSICS)])
    for _ in range(20 if seed % 9 == 0 else 0):
        column, row = chance.randrange(3, width), chance.randint(2, 7)
        across, up = chance.choice([(0, 4), (0, 3), (3, 0), (4, 0)])
        track = [(column + x, row + y) for x in range(across + 1) for y in range(up + 1)]
        if not cells.keys() & track:
            level.add_lift((column, row), (column + across, row + up), chance.choice([2, 3]))
            break
    return level


def named(name):
    """Return a shipped level by its name, or a generated one by its seed."""
    return shipped(name) if name in SHIPPED else generated(int(name))
