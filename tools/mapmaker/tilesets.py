"""Packs the tiles into tilesets, with their classes, costs and terrain brushes."""

from __future__ import annotations

from pathlib import Path
from xml.etree.ElementTree import Element

from PIL import Image

from demo_game.autotile import COLUMNS, JOINS, TERRAINS, TILE, TILES_EACH
from tools.mapmaker import hexes, terrain
from tools.mapmaker.props import props
from tools.mapmaker.tiled import add, describe_tile, document, save

FIRST_GRASS, GRASSES = len(TERRAINS) * TILES_EACH, 8

Stamps = dict[str, dict[tuple[int, int], int]]
"""For each prop, its tile ids by their place in it."""

_COSTS = {"road": 0.5, "paving": 0.5, "crops": 2, "mud": 3}


def write_terrain(folder: Path) -> Stamps:
    """Write the square tileset, and return where its props are."""
    tiles: dict[int, tuple[Image.Image, str, float | None]] = {}
    for index, name in enumerate(TERRAINS):
        for id_, join in enumerate(JOINS, index * TILES_EACH):
            tiles[id_] = terrain.joined(name, join), name, _COSTS.get(name)
    for variant in range(GRASSES):
        tiles[FIRST_GRASS + variant] = terrain.grass(variant), "grass", 1
    stamps: Stamps = {}
    ways: dict[int, str] = {}
    for name, prop in props().items():
        picture = prop.pen.image()
        across, down = picture.width // TILE, picture.height // TILE
        parts = {(x, y): y * COLUMNS + x for y in range(down) for x in range(across)}
        first = FIRST_GRASS
        while first % COLUMNS + across > COLUMNS or any(first + i in tiles for i in parts.values()):
            first += 1
        stamps[name] = {place: first + offset for place, offset in parts.items()}
        for (x, y), id_ in stamps[name].items():
            part = picture.crop((x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE))
            tiles[id_], ways[id_] = (part, prop.class_, prop.cost), prop.one_way
    root = _pack(folder, "terrain", COLUMNS, tiles)
    for tile in root.iter("tile"):
        if way := ways.get(int(tile.attrib["id"])):
            add(tile[0], "property", name="one_way", value=way)
    _add_brushes(root)
    save(root, folder / "terrain.tsx")
    return stamps


def write_hexes(folder: Path) -> None:
    """Write the hexagonal tileset."""
    tiles = [(hexes.hexagon(kind), kind, cost) for kind, cost in hexes.COSTS.items()]
    save(_pack(folder, "hexes", len(tiles), dict(enumerate(tiles))), folder / "hexes.tsx")


def _pack(
    folder: Path, name: str, columns: int, tiles: dict[int, tuple[Image.Image, str, float | None]]
) -> Element:
    (width, height), rows = tiles[0][0].size, max(tiles) // columns + 1
    sheet = Image.new("RGBA", (columns * width, rows * height))
    root = document(
        "tileset",
        name=name,
        tilewidth=width,
        tileheight=height,
        tilecount=columns * rows,
        columns=columns,
    )
    add(root, "image", source=f"{name}.png", width=sheet.width, height=sheet.height)
    for id_, (picture, class_, cost) in sorted(tiles.items()):
        sheet.paste(picture, (id_ % columns * width, id_ // columns * height))
        describe_tile(root, id_, class_, cost)
    sheet.save(folder / f"{name}.png", optimize=True)
    return root


def _add_brushes(tileset: Element) -> None:
    """Let Tiled's terrain brush paint each terrain that joins up."""
    brushes = add(tileset, "wangsets")
    for index, name in enumerate(TERRAINS):
        first = index * TILES_EACH
        brush = add(brushes, "wangset", name=name, type="mixed", tile=first)
        color = terrain.LOOKS[name].color
        add(brush, "wangcolor", name=name, color=color, tile=first, probability=1)
        for id_, join in enumerate(JOINS[1:], first + 1):
            wang_id = ",".join(str(join >> bit & 1) for bit in range(8))
            add(brush, "wangtile", tileid=id_, wangid=wang_id)
