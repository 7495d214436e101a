"""The layout of the Cliffs map, in the layers that an Arcade platformer has."""

from __future__ import annotations

from pathlib import Path
from xml.etree.ElementTree import Element

from demo_game.autotile import TILE
from tools.mapmaker.cliff_sky import sky
from tools.mapmaker.cliff_tiles import DECK, SIDES, write_tileset
from tools.mapmaker.plan import Cell
from tools.mapmaker.tiled import MapFile, add, save

_ROWS = [
    r".........................|.....",
    r".........................|.....",
    r".........................|..,*P",
    r"P*.,.....................|.####",
    r"####H==.......*T,........|..###",
    r"###.H....==..####........|...##",
    r"##..H.........##.........|....#",
    r"#...H.............==.....|.....",
    r"#...H....................|.....",
    r"#...H.T.*..,..........*..|.....",
    r"#..#########H==.==..===..|.....",
    r"#....######.H............|.....",
    r"#......###..H............|.....",
    r"............H........====|.....",
    r"............H................*T",
    r"............H.,..===.......H###",
    r".........../###\...........H###",
    r"........../#####\..........H.##",
    r"P.,T...../#######\,....*.T.H.,#",
    r"######^^############^^#########",
    r"###############################",
    r"###############################",
]
_MARKS = {(x, y): mark for y, row in enumerate(_ROWS) for x, mark in enumerate(row)}
_LAYERS = {
    "Background": {"|": "chain", "T": "tree", "P": "pine", ",": "flowers"},
    "Platforms": {"#": "rock", "/": "slope /", "\\": "slope \\"},
    "Planks": {"=": "plank"},
    "Ladders": {"H": "ladder"},
    "Hazards": {"^": "spikes"},
    "Coins": {"*": "gem"},
}
_LIFT_COLUMN, _LIFT_TOP_ROW, _LIFT_BOTTOM_ROW = 25, 3, 13
_LIFT_SPEED = 1.5  # Pixels a tick.
_SAW_COLUMN, _SAW_TOP_ROW, _SAW_BOTTOM_ROW = 20.5, 15, 20
_SAW_SPEED = 1.0
_SPAWNS = {
    "player": ("player", (1, 18)),
    "red imp": ("chaser", (29, 18)),
    "pink imp": ("chaser", (2, 3)),
    "rabbit": ("critter", (14, 15)),
}
_BEAT = [(5.5, 9), (11, 9)]


def write_cliffs(folder: Path) -> None:
    """Write the map, its tileset and its backdrop."""
    ids, size = write_tileset(folder), (len(_ROWS[0]), len(_ROWS))
    file = MapFile(size, (TILE, TILE), "cliffs.tsx")
    backdrop = sky(size[0] * TILE, size[1] * TILE)
    backdrop.save(folder / "cliffs_sky.png", optimize=True)
    file.image("Sky", "cliffs_sky.png", backdrop.size)
    for layer, kinds in _LAYERS.items():
        names = {cell: kinds[mark] for cell, mark in _MARKS.items() if mark in kinds}
        tiles = {cell: _rock_at(cell) if name == "rock" else name for cell, name in names.items()}
        file.tiles(layer, {cell: ids[name] for cell, name in tiles.items()})
    _add_lift(file, ids["lift"])
    _add_saw(file, ids["saw"])
    spawns = file.objects("Spawns", "#7a52d6")
    for name, (class_, at) in _SPAWNS.items():
        file.point(spawns, name, class_, at)
    file.route(spawns, "beetle", "patrol", _BEAT, loop=False)
    save(file.root, folder / "cliffs.tmx")


def _rock_at(cell: Cell) -> str:
    """Return the name of the rock that joins up with its neighbours."""
    x, y = cell
    around = {side: _MARKS.get((x + dx, y + dy), "#") for side, (dx, dy) in SIDES.items()}
    if around["N"] in "/\\":
        return f"rock under {around['N']}"
    bare = [side for side, mark in around.items() if mark not in "#/\\" and side + mark != "N^"]
    return f"rock {''.join(bare)}"


def _add_lift(file: MapFile, id_: int) -> None:
    """Arcade's boundaries are for the hit box, in pixels up from the bottom of the map."""
    layer = file.objects("Moving Platforms", "#ffd24d")
    item = file.tile_object(layer, "lift", id_, (_LIFT_COLUMN, _LIFT_BOTTOM_ROW, 2, 1))
    motion = {
        "boundary_bottom": (len(_ROWS) - _LIFT_BOTTOM_ROW) * TILE - DECK,
        "boundary_top": (len(_ROWS) - _LIFT_TOP_ROW) * TILE,
        "change_y": _LIFT_SPEED,
    }
    _add_motion(item, motion)


def _add_saw(file: MapFile, id_: int) -> None:
    layer = file.objects("Saws", "#e2574c")
    item = file.tile_object(layer, "saw", id_, (_SAW_COLUMN, _SAW_BOTTOM_ROW - 1, 1, 1))
    bottom, top = ((len(_ROWS) - row) * TILE for row in (_SAW_BOTTOM_ROW, _SAW_TOP_ROW))
    _add_motion(item, {"boundary_bottom": bottom, "boundary_top": top, "change_y": _SAW_SPEED})


def _add_motion(item: Element, motion: dict[str, float]) -> None:
    properties = add(item, "properties")
    for name, value in motion.items():
        add(properties, "property", name=name, type="float", value=value)
