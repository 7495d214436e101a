"""The tileset of the Cliffs map, which is seen from the side."""

from __future__ import annotations

import itertools
import math
import random
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from demo_game.autotile import TILE
from tools.mapmaker.figures import figures
from tools.mapmaker.pen import INK, Pen, Point, shade
from tools.mapmaker.props import STONE, WOOD, draw_pine, draw_tree
from tools.mapmaker.terrain import GRASS
from tools.mapmaker.tiled import add, document, save

SIDES = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
"""A rock is named for the sides on which it is bare, as in "rock NE"."""

DECK = 12
"""How thick a plank or the lift is."""

_COLUMNS = 8
_EARTH, _CLEAR = "#94694b", "#00000000"
_RIM, _TURF_RIM = shade(_EARTH, -0.5), shade(GRASS, -0.4)
_TURF, _ROUNDING = 9, 9


class Tile(NamedTuple):
    """A picture, and its collision shape if that is not the whole square."""

    pen: Pen
    shape: list[Point] | None = None


def write_tileset(folder: Path) -> dict[str, int]:
    """Write the tileset, and return its tiles' ids by name."""
    tiles = _tiles()
    rows = -(-len(tiles) // _COLUMNS)
    sheet = Image.new("RGBA", (_COLUMNS * TILE, rows * TILE))
    size = {"tilewidth": TILE, "tileheight": TILE}
    root = document("tileset", name="cliffs", **size, tilecount=_COLUMNS * rows, columns=_COLUMNS)
    add(root, "image", source="cliffs.png", width=sheet.width, height=sheet.height)
    for id_, (name, (pen, shape)) in enumerate(tiles.items()):
        sheet.paste(pen.image(), (id_ % _COLUMNS * TILE, id_ // _COLUMNS * TILE))
        tile = add(root, "tile", id=id_, type=name.split()[0])
        if shape:
            item = add(add(tile, "objectgroup", draworder="index"), "object", id=1, x=0, y=0)
            add(item, "polygon", points=" ".join(f"{x:g},{y:g}" for x, y in shape))
    sheet.save(folder / "cliffs.png", optimize=True)
    save(root, folder / "cliffs.tsx")
    return {name: id_ for id_, name in enumerate(tiles)}


def _tiles() -> dict[str, Tile]:
    bare = ["".join(each) for count in range(5) for each in itertools.combinations(SIDES, count)]
    return {f"rock {sides}": Tile(_rock(sides)) for sides in bare} | {
        "rock under /": Tile(_hillside(rising=True, drop=0)),
        "rock under \\": Tile(_hillside(rising=False, drop=0)),
        "slope /": Tile(_hillside(rising=True, drop=TILE), [(0, 32), (32, 0), (32, 32)]),
        "slope \\": Tile(_hillside(rising=False, drop=TILE), [(0, 0), (32, 32), (0, 32)]),
        "plank": Tile(_plank(), _rectangle(0, 0, TILE, DECK)),
        "lift": Tile(_lift(), _rectangle(0, 0, TILE, DECK)),
        "ladder": Tile(_ladder(), _rectangle(8, 0, 24, TILE)),
        "spikes": Tile(_spikes(), _rectangle(2, 16, 30, TILE)),
        "gem": Tile(figures()["gem"], _rectangle(6, 7, 26, 28)),
        "chain": Tile(_chain()),
        "tree": Tile(_tree()),
        "pine": Tile(_pine()),
        "flowers": Tile(_flowers()),
        "saw": Tile(_saw(), _circle(13, 8)),
    }


def _rectangle(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _circle(radius: float, corners: int, turn: float = 0.5) -> list[Point]:
    """Return some points round the middle of a tile, the first a share of a side from the right."""
    angles = (math.tau * (corner + turn) / corners for corner in range(corners))
    return [
        (round(16 + radius * math.cos(at), 1), round(16 + radius * math.sin(at), 1))
        for at in angles
    ]


def _pebbles(pen: Pen, seed: str) -> None:
    dice = random.Random(seed)
    for x, y, light in ((9, 17, -0.12), (22, 23, 0.12), (22, 9, -0.08)):
        across = dice.uniform(2.2, 3.8)
        pen.oval(x + dice.uniform(-2, 2), y, across, 0.6 * across, shade(_EARTH, light))


def _rock(bare: str) -> Pen:
    """Draw a rounded block that runs off the tile on each side that is not bare."""
    pen, beyond = Pen(), 2 * _ROUNDING
    top, right, bottom, left = (0 if side in bare else beyond for side in SIDES)
    width = TILE + left + right
    pen.box(-left, -top, width, TILE + top + bottom, _EARTH, _ROUNDING, _RIM)
    _pebbles(pen, bare)
    if "N" in bare:
        for x in range(4, TILE, 8):
            pen.oval(x, _TURF, 4, 3, _TURF_RIM)
        pen.box(-left, 0, width, _TURF + 1, GRASS, 3, _TURF_RIM)
        for x in range(4, TILE, 8):
            pen.oval(x, _TURF - 1, 3.2, 3, GRASS)
        pen.box(2 - left, 1, width - 4, 2, shade(GRASS, 0.3), 1)
    return pen


def _hillside(*, rising: bool, drop: float) -> Pen:
    """Draw a slope whose low end is `drop` below the top of the tile."""
    pen = Pen()
    bands = (0, _TURF_RIM), (1.4, shade(GRASS, 0.3)), (4, GRASS), (12, _TURF_RIM), (13.4, _EARTH)
    for depth, color in bands:
        low = drop + depth
        points = [(0, low), (TILE, low - TILE), (TILE, 2 * TILE), (0, 2 * TILE)]
        pen.polygon([(x if rising else TILE - x, y) for x, y in points], color)
    if not drop:
        _pebbles(pen, "hillside")
    return pen


def _plank() -> Pen:
    pen = Pen()
    pen.box(0, 0, TILE, DECK, WOOD, 2, _RIM)
    pen.box(2, 1.2, TILE - 4, 2, shade(WOOD, 0.35), 1)
    pen.line([(10, 7.5), (22, 7.5)], shade(WOOD, -0.18))
    for x in (5, 27):
        pen.dot(x, 7, 1.1, _RIM)
    return pen


def _lift() -> Pen:
    """The map stretches it to two tiles."""
    pen = Pen()
    pen.box(0, 0, TILE, DECK, "#ffd24d", 1, INK)
    for x in range(2, TILE - 4, 6):
        pen.polygon([(x + 2, 4), (x + 5, 4), (x + 3, DECK - 1), (x, DECK - 1)], INK)
    pen.box(0, 0, TILE, 4.5, STONE, 1, INK)
    return pen


def _ladder() -> Pen:
    pen, color = Pen(), shade(WOOD, 0.3)
    for y in range(2, TILE, 8):
        pen.box(7, y, 18, 4, color, 0, _RIM)
    for x in (5, 23):
        pen.box(x, -2, 4, TILE + 4, color, 0, _RIM)
    return pen


def _spikes() -> Pen:
    pen = Pen()
    for x in (5.5, 16, 26.5):
        pen.polygon([(x, 12), (x + 5, TILE), (x - 5, TILE)], "#e4e8f0", INK)
        pen.polygon([(x, 15), (x + 4, TILE - 1), (x, TILE - 1)], STONE)
        pen.polygon([(x, 12.5), (x + 1.5, 19), (x - 1.5, 19)], "#e2574c")
    return pen


def _saw() -> Pen:
    pen, teeth = Pen(), zip(_circle(15, 10, 0), _circle(10.5, 10, 0.2), strict=True)
    pen.polygon([point for tooth in teeth for point in tooth], "#e4e8f0", INK)
    pen.dot(16, 16, 6.5, STONE)
    pen.dot(16, 16, 3, "#e2574c", INK)
    return pen


def _chain() -> Pen:
    """It hangs at the tile's right edge, over the middle of a lift that is two tiles wide."""
    pen = Pen()
    for y in range(0, TILE, 8):
        pen.box(28, y, 4, 8, _CLEAR, 2, "#2b2d4d")
    return pen


def _tree() -> Pen:
    pen = Pen()
    draw_tree(pen, 16, 18.5, 32, "#4fa050")
    return pen


def _pine() -> Pen:
    pen = Pen()
    draw_pine(pen, 16, 18.5)
    return pen


def _flowers() -> Pen:
    pen = Pen()
    for x, y, color in ((7, 25, "#fff8e8"), (15, 22, "#f08fb0"), (25, 26, "#fff8e8")):
        pen.line([(x, TILE), (x, y)], GRASS, 1.2)
        pen.dot(x, y, 2.6, color)
        pen.dot(x, y, 1, "#f0a92e")
    return pen
