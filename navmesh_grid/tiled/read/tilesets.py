"""Reads tilesets, and the objects and templates that refer to them."""

from __future__ import annotations

import bisect
from dataclasses import dataclass
from pathlib import Path

from navmesh_grid.geometry import Point
from navmesh_grid.phrases import quote
from navmesh_grid.tiled.read.brushes import read_brushes
from navmesh_grid.tiled.read.files import beside, read_record
from navmesh_grid.tiled.read.model import ImagePlacement, Object, Shape, Tile
from navmesh_grid.tiled.read.node import Node
from navmesh_grid.tiled.read.properties import Classes, class_of
from navmesh_grid.tiled.read.tiledata import ID_BITS, MAX_GID

_ANCHORS: dict[str, Point | None] = {
    "unspecified": None,
    **{
        (row + column or "center"): (x, y)
        for row, y in (("top", 0.0), ("", 0.5), ("bottom", 1.0))
        for column, x in (("left", 0.0), ("", 0.5), ("right", 1.0))
    },
}
_PLAIN = Object()
_SHAPES: tuple[Shape, ...] = ("ellipse", "capsule", "point", "polygon", "polyline", "text")


class Library:
    """The tilesets and templates of one map, each file read once."""

    def __init__(self, classes: Classes, tile_size: Point) -> None:
        self.classes, self.tile_size = classes, tile_size
        self._tilesets: dict[Path, Tileset] = {}
        self._templates: dict[tuple[Path, str, bool], Object] = {}

    def tile_ids(self, entries: list[Node], file: Path) -> TileIds:
        """Return the numbering that a file's list of tilesets sets up."""
        firsts = [(entry.integer("firstgid", None, 1), entry) for entry in entries]
        firsts.sort(key=lambda pair: pair[0])
        tilesets = [self._tileset(entry, file) for _, entry in firsts]
        return TileIds([first for first, _ in firsts], tilesets)

    def _tileset(self, entry: Node, file: Path) -> Tileset:
        source = entry.text("source")
        # Tiled's built-in tileset for automapping rules has no file.
        if not source or source.startswith((":/", "qrc:")):
            return Tileset(entry.called(f"tileset {quote(entry.text('name'))}"), file, self)
        path = beside(file, source)
        if path not in self._tilesets:
            node = read_record(path, "tileset", f"{entry.where}, tileset {quote(source)}")
            if "tilewidth" not in node and "tiles" not in node:
                node.fail("this file is not a Tiled tileset.")
            self._tilesets[path] = Tileset(node, path, self)
        return self._tilesets[path]

    def _template(self, instance: Node, file: Path, with_tile: bool) -> Object:
        source = instance.text("template")
        key = file, source, with_tile
        if key not in self._templates:
            path = beside(file, source)
            root = read_record(path, "template", f"{instance.where}, template {quote(source)}")
            if "object" not in root:
                root.fail("the template holds no object.")
            tilesets = [root.child("tileset")] if "tileset" in root else []
            ids = self.tile_ids(tilesets, path) if with_tile else None
            self._templates[key] = self._instance(root.child("object"), _PLAIN, ids)
        return self._templates[key]

    def read_object(self, node: Node, file: Path, ids: TileIds | None) -> Object:
        """Return an object with all that it inherits from its template, tile and class.

        With no `ids`, the object gets no tile. A collision shape's tile could lead in a circle.
        """
        plain = node
        node = Node(plain.fields, lambda: f"{plain.where}, {_label_of(plain)}")
        base = self._template(node, file, ids is not None) if node.text("template") else _PLAIN
        item = self._instance(node, base, ids)
        item.own_scopes = len(item.scopes)
        if tile := item.tile:
            item.shape, item.class_ = "tile", item.class_ or tile.class_
            item.size = item.size[0] or tile.size[0], item.size[1] or tile.size[1]
            item.scopes += tile.scopes[:1]
        item.scopes += (self.classes.defaults(item.class_, "object"),)
        if tile and item.class_ == tile.class_:
            item.scopes += tile.scopes[1:]
        return item

    def _instance(self, node: Node, base: Object, ids: TileIds | None) -> Object:
        fields, number = node.fields, node.number
        item = Object(
            node.integer("id"),
            node.text("name").strip() or base.name,
            class_of(node) or base.class_,
            (self.classes.properties(node) if "properties" in fields else {}, *base.scopes),
            base.shape,
            (number("x"), number("y")),
            (number("width") or base.size[0], number("height") or base.size[1]),
            number("rotation", base.rotation),
            base.vertices,
            node.flag("visible") if "visible" in fields else base.visible,
            base.tile,
            base.flips,
        )
        if ids and "gid" in fields and (gid := node.integer("gid", 0, 0, MAX_GID)):
            item.tile, item.flips = ids.find(gid, node)
        for shape in _SHAPES:
            if shape not in fields or fields[shape] is None:
                continue
            if shape in ("polygon", "polyline"):
                corners = [
                    (at.number("x", None), at.number("y", None)) for at in node.children(shape)
                ]
                item.shape, item.vertices = shape, tuple(corners)
            elif shape == "text" or node.flag(shape):
                item.shape = shape
        return item


def _label_of(node: Node) -> str:
    return object_label(node.integer("id"), node.text("name"))


def object_label(object_id: int, name: str) -> str:
    """Return what messages call an object."""
    return " ".join(filter(None, ("object", str(object_id or ""), name and quote(name))))


class Tileset:
    """A tileset, whose tiles are read as the map turns out to use them."""

    def __init__(self, node: Node, file: Path, library: Library) -> None:
        self.name = node.text("name").strip()
        self._file, self._library = file, library
        self._size = (
            node.number("tilewidth", 0, 0) or library.tile_size[0],
            node.number("tileheight", 0, 0) or library.tile_size[1],
        )
        self._drawing = _read_drawing(node, self._size)
        self._records = _tile_records(node)
        self._brushes = read_brushes(node, self._records, library.classes)
        self._is_collection = "image" not in node and any(
            "image" in record for record in self._records.values()
        )
        self._count = self._count_tiles(node)
        self._tiles: dict[int, Tile] = {}

    def _count_tiles(self, node: Node) -> int | None:
        if count := node.integer("tilecount", 0, 0):
            return count
        margin, spacing = node.number("margin", 0, 0), node.number("spacing", 0, 0)
        columns, rows = (
            max(node.number(key) - margin + spacing, 0) // (max(length, 1) + spacing)
            for key, length in zip(("imagewidth", "imageheight"), self._size, strict=True)
        )
        return int(columns * rows) or None

    def has(self, tile_id: int, is_last: bool) -> bool:
        """Tell whether an id is one of its tiles.

        A sheet may have grown since it was counted. So if another tileset follows, that tileset's
        first id is the bound.
        """
        if tile_id in self._records or self._is_collection:
            return tile_id in self._records
        return not is_last or self._count is None or tile_id < self._count

    def tile(self, tile_id: int) -> Tile:
        if tile_id not in self._tiles:
            self._tiles[tile_id] = self._read_tile(tile_id)
        return self._tiles[tile_id]

    def _read_tile(self, tile_id: int) -> Tile:
        brushes = tuple(self._brushes.get(tile_id, ()))
        tile = Tile(self.name, tile_id, self._size, self._drawing, brushes=brushes)
        if (node := self._records.get(tile_id)) is None:
            return tile
        library = self._library
        tile.class_ = class_of(node)
        tile.scopes = library.classes.scopes(node, tile.class_, "tile")
        if self._is_collection:
            width, height = (
                node.number(key, 0, 0) or node.number(f"image{key}", 0, 0)
                for key in ("width", "height")
            )
            tile.size = width or library.tile_size[0], height or library.tile_size[1]
        group = node.child("objectgroup")
        tile.shapes = tuple(
            library.read_object(each, self._file, None) for each in group.children("objects")
        )
        # A property that is set in the collision editor lands on the group of shapes.
        tile.scopes = ({**library.classes.properties(group), **tile.scopes[0]}, *tile.scopes[1:])
        return tile


@dataclass
class TileIds:
    """The meaning of one file's global tile ids."""

    firsts: list[int]
    tilesets: list[Tileset]

    def find(self, gid: int, user: Node) -> tuple[Tile | None, int]:
        """Return the tile and its flips; None for the empty cell."""
        flips, number = divmod(gid, 1 << ID_BITS)
        if number == 0:
            return None, 0
        place = bisect.bisect_right(self.firsts, number) - 1
        if place < 0:
            user.fail(f"tile id {number} belongs to no tileset.")
        tileset, tile_id = self.tilesets[place], number - self.firsts[place]
        tile = tileset.tile(tile_id)
        tile.is_missing = not tileset.has(tile_id, is_last=place == len(self.firsts) - 1)
        return tile, flips


def _read_drawing(node: Node, size: Point) -> ImagePlacement:
    offset, grid = node.child("tileoffset"), node.child("grid")
    return ImagePlacement(
        offset=(offset.number("x"), offset.number("y")),
        anchor=_ANCHORS[node.choice("objectalignment", _ANCHORS, "unspecified")],
        fit_grid=node.text("tilerendersize") == "grid",
        keep_aspect=node.text("fillmode") == "preserve-aspect-fit",
        isometric_grid=(grid.number("width", size[0], 1), grid.number("height", size[1], 1))
        if grid.text("orientation") == "isometric"
        else None,
    )


def _tile_records(tileset: Node) -> dict[int, Node]:
    """Return the record of each tile that has one."""
    if isinstance(tileset.fields.get("tiles"), list):
        nodes = list(tileset.children("tiles"))
    else:  # Until Tiled 1.2, JSON keyed tiles by id, and kept their properties apart.
        tiles, properties = tileset.child("tiles"), tileset.child("tileproperties")
        nodes = [
            Node(
                {"properties": properties.fields.get(key), **tiles.child(key).fields, "id": key},
                tileset.where,
            )
            for key in tiles.fields | properties.fields
        ]
    numbered = ((node.integer("id", None, 0), node) for node in nodes)
    return {tile_id: node.called(f"tile {tile_id}") for tile_id, node in numbered}
