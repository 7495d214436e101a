"""The record of the map that a TileMap holds, which the game may have edited or made itself.

Arcade's parser drops much of a file, such as class values and object references. So the file is
read as well, and only what differs from a fresh parse of it is taken from memory.
"""

from __future__ import annotations

import itertools
from pathlib import Path
from typing import Any

from navmesh_grid.tiled.read.files import beside, read_record
from navmesh_grid.tiled.read.node import Node

Record = dict[str, Any]

# By the name of a list of records, the field that tells them apart.
_KEYS = {
    "layers": "name",
    "properties": "name",
    "tilesets": "firstgid",
    "objects": "id",
    "tiles": "id",
}
_LAYER_TYPES = {"data": "tilelayer", "tiled_objects": "objectgroup", "layers": "group"}


def record_of(parsed: Any) -> tuple[Node, Path]:
    """Return the record of a ``pytiled_parser.TiledMap``, and the path of its file."""
    import pytiled_parser

    file, memory = Path(parsed.map_file or "the TileMap"), _map(parsed)
    try:
        saved = read_record(file, "map", str(file)).fields
        fresh = _map(pytiled_parser.parse_map(file))
    except Exception:  # The file is missing or has changed. The parser may raise anything.
        return Node(memory, str(file)), file
    return Node(_merged(saved, fresh, memory, file), str(file)), file


def _merged(saved: Record, fresh: Record, memory: Record, file: Path) -> Record:
    """Return the `saved` record, with the changes that turn `fresh` into `memory`."""
    if memory == fresh:
        return saved
    if "firstgid" in saved and saved.get("source"):
        external = read_record(beside(file, saved["source"]), "tileset", str(file))
        saved = {**external.fields, "firstgid": saved["firstgid"]}
    merged = dict(saved)
    for name in memory.keys() | fresh.keys():
        value, before = memory.get(name), fresh.get(name)
        if value == before:
            continue
        if name in _KEYS and isinstance(saved.get(name), list) and value and before:
            olds, theirs = (_by_key(each, _KEYS[name]) for each in (before, saved[name]))
            value = [
                _merged(theirs[key], olds[key], each, file)
                if key in olds and key in theirs
                else each
                for key, each in _by_key(value, _KEYS[name]).items()
            ]
        merged[name] = value
    return merged


def _by_key(records: list[Record], field: str) -> dict[tuple[str, int], Record]:
    """Index records by a field. Records that share a key are told apart by their order."""
    counters: dict[str, Any] = {}
    keys = (str(each.get(field)) for each in records)
    numbered = ((key, next(counters.setdefault(key, itertools.count()))) for key in keys)
    return dict(zip(numbered, records, strict=True))


def _map(parsed: Any) -> Record:
    return {
        "orientation": parsed.orientation,
        "width": parsed.map_size[0],
        "height": parsed.map_size[1],
        "tilewidth": parsed.tile_size[0],
        "tileheight": parsed.tile_size[1],
        "hexsidelength": parsed.hex_side_length,
        "staggeraxis": parsed.stagger_axis,
        "staggerindex": parsed.stagger_index,
        "layers": [_layer(each) for each in parsed.layers],
        "tilesets": [_tileset(first, each) for first, each in parsed.tilesets.items()],
    }


def _layer(layer: Any) -> Record:
    kind = next((kind for held, kind in _LAYER_TYPES.items() if hasattr(layer, held)), "imagelayer")
    record = {
        **_named(layer),
        "type": kind,
        "visible": layer.visible,
        "offsetx": layer.offset[0],
        "offsety": layer.offset[1],
        "layers": [_layer(each) for each in getattr(layer, "layers", None) or ()],
        "objects": [_object(each) for each in getattr(layer, "tiled_objects", ())],
    }
    if kind == "tilelayer":
        rows = layer.data
        data = list(itertools.chain.from_iterable(rows))
        record |= {"data": data, "width": len(rows[0]), "height": len(rows)}
    return record


def _object(item: Any) -> Record:
    record = {
        **_named(item),
        "id": item.id,
        "x": item.coordinates[0],
        "y": item.coordinates[1],
        "width": item.size[0],
        "height": item.size[1],
        "rotation": item.rotation,
        "visible": item.visible,
        "gid": getattr(item, "gid", None),
    }
    shape = type(item).__name__.lower()
    if shape in ("polygon", "polyline"):
        record[shape] = [{"x": x, "y": y} for x, y in item.points]
    elif shape in ("ellipse", "point", "text"):
        record[shape] = True
    return record


def _tileset(first: int, tileset: Any) -> Record:
    is_sheet = tileset.image is not None
    return {
        "firstgid": first,
        "name": tileset.name,
        "tilewidth": tileset.tile_width,
        "tileheight": tileset.tile_height,
        "tilecount": tileset.tile_count,
        "image": str(tileset.image) if is_sheet else None,
        "tiles": [_tile(each, is_sheet) for each in (tileset.tiles or {}).values()],
        "wangsets": [_wang_set(each) for each in tileset.wang_sets or ()],
    }


def _tile(tile: Any, is_in_sheet: bool) -> Record:
    record = {**_named(tile), "id": tile.id, "objectgroup": tile.objects and _layer(tile.objects)}
    if not is_in_sheet:
        record |= {"image": str(tile.image), "width": tile.width, "height": tile.height}
    return record


def _wang_set(wang_set: Any) -> Record:
    tiles = wang_set.wang_tiles.values()
    return {
        "name": wang_set.name,
        "type": wang_set.wang_type,
        "colors": [_named(each) for each in wang_set.wang_colors],
        "wangtiles": [{"tileid": each.tile_id, "wangid": list(each.wang_id)} for each in tiles],
    }


def _named(thing: Any) -> Record:
    properties = [_property(*each) for each in (thing.properties or {}).items()]
    return {"name": getattr(thing, "name", None), "class": thing.class_, "properties": properties}


def _property(name: str, value: Any) -> Record:
    # The parser keeps only the id of the object that a property points to.
    if name.strip().casefold() == "link" and str(value).isdecimal():
        return {"name": name, "type": "object", "value": int(value)}
    is_plain = isinstance(value, bool | int | float | str | dict | list)
    return {"name": name, "value": value if is_plain else str(value)}
