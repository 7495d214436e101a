"""Reads a map's record into the map model."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import get_args

import numpy as np

from navmesh_grid.checks import MAX_CELLS
from navmesh_grid.geometry import Orientation
from navmesh_grid.phrases import quote
from navmesh_grid.tiled.read.model import Box, Layer, Map, TileTable
from navmesh_grid.tiled.read.node import MAX_DEPTH, TOO_DEEP, Node
from navmesh_grid.tiled.read.properties import Classes
from navmesh_grid.tiled.read.tiledata import decode, distinct
from navmesh_grid.tiled.read.tilesets import Library, TileIds

MAX_LAYER_CELLS = 64 * MAX_CELLS
"""The limit for all tile layers together. A layer may be tiny on disk, yet slow to unpack."""

_SPARSE = 8  # Chunks whose box is this many times their area are kept apart.
_LAYER_KINDS = ("tilelayer", "objectgroup", "imagelayer", "group")
_Chunks = list[tuple[Node, Box]]


def read_map(root: Node, file: Path, project: Path | None, subdivide: int) -> Map:
    """Read a map's record, refusing one past the limits before any layer is unpacked."""
    if "tilewidth" not in root and "layers" not in root:
        root.fail("this file is not a Tiled map: it has no layers and no tile size.")
    infinite = root.flag("infinite")
    width, height = (root.integer(key, None, not infinite, 2**63) for key in ("width", "height"))
    tile_size = root.integer("tilewidth", None, 1), root.integer("tileheight", None, 1)
    classes = Classes(project)

    layers: list[tuple[Layer, Node]] = []
    _read_layers(root, None, classes, layers)
    box = Box(0, 0, max(width, 1), max(height, 1))
    if not infinite:
        _check_size(root, box, subdivide)
    chunks = {
        layer: list(_chunks(node, box, infinite))
        for layer, node in layers
        if layer.kind == "tilelayer"
    }
    spans = {layer: _around([at for _, at in found]) for layer, found in chunks.items() if found}
    if infinite:
        box = _around(list(spans.values())) if spans else box
        _check_size(root, box, subdivide)
    unpacked = sum(map(_area, chunks.values()))
    if unpacked > MAX_LAYER_CELLS:
        root.fail(f"its layers hold {unpacked:,} cells, past the limit of {MAX_LAYER_CELLS:,}.")

    library = Library(classes, tile_size)
    ids = library.tile_ids(list(root.children("tilesets")), file)
    for layer, node in layers:
        if layer in spans:
            layer.tiles = _read_tiles(node, chunks[layer], spans[layer], box, ids)
        layer.objects = [library.read_object(item, file, ids) for item in node.children("objects")]
    return Map(
        file=file,
        orientation=root.choice("orientation", get_args(Orientation), "orthogonal"),
        size=(width, height),
        is_infinite=infinite,
        box=box,
        tile_size=tile_size,
        stagger_x=root.choice("staggeraxis", ("x", "y"), "y") == "x",
        stagger_even=root.choice("staggerindex", ("odd", "even"), "odd") == "even",
        hex_side=root.integer("hexsidelength"),
        skew=(root.number("skewx"), root.number("skewy")),
        layers=[layer for layer, _ in layers],
    )


def _read_layers(
    parent: Node, group: Layer | None, classes: Classes, found: list[tuple[Layer, Node]]
) -> None:
    """Add the layers under `parent` to `found`, bottom first, as yet without their contents."""
    for record in parent.children("layers"):
        name = record.text("name").strip()
        node, class_ = record.called(f"layer {quote(name)}"), record.text("class").strip()
        x, y = group.offset if group else (0.0, 0.0)
        layer = Layer(
            name=name,
            class_=class_,
            kind=node.choice("type", _LAYER_KINDS, ""),
            level=len(found),
            group=group,
            scopes=tuple(filter(None, classes.scopes(node, class_, "layer")))
            + (group.scopes if group else ()),
            offset=(x + node.number("offsetx"), y + node.number("offsety")),
            visible=node.flag("visible", True) and (group is None or group.visible),
        )
        found.append((layer, node))
        if layer.kind == "group":
            if len(layer.lineage()) > MAX_DEPTH:
                node.fail(TOO_DEEP)
            _read_layers(record, layer, classes, found)


def _chunks(layer: Node, whole: Box, infinite: bool) -> Iterator[tuple[Node, Box]]:
    """Yield the records that hold a tile layer's data, each with the cells that it covers."""
    chunks = list(layer.children("chunks"))
    data = layer.fields.get("data")
    if not chunks and (not infinite or (data.strip() if isinstance(data, str) else data)):
        width, height = (
            layer.integer("width", whole.width, 1),
            layer.integer("height", whole.height, 1),
        )
        box = Box(layer.integer("x"), layer.integer("y"), width, height)
        _check_size(layer, box)
        yield layer, box
    for chunk in chunks:
        x, y = chunk.integer("x"), chunk.integer("y")
        chunk = chunk.called(f"chunk at ({x}, {y})")
        yield chunk, Box(x, y, chunk.integer("width", None, 1), chunk.integer("height", None, 1))


def _around(boxes: list[Box]) -> Box:
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    right = max(box.x + box.width for box in boxes)
    return Box(x, y, right - x, max(box.y + box.height for box in boxes) - y)


def _check_size(node: Node, box: Box, subdivide: int = 1) -> None:
    if box.width * box.height * subdivide**2 > MAX_CELLS:
        split = f", each split {subdivide} x {subdivide}," if subdivide > 1 else ""
        node.fail(
            f"{box.width} x {box.height} tiles{split} are past the limit of "
            f"{MAX_CELLS:,} cells (4096 x 4096)."
        )
    if max(abs(box.x), abs(box.y)) * subdivide > 2**30:
        node.fail(f"its cells lie past the limit of {2**30:,} from (0, 0).")


def _area(chunks: _Chunks) -> int:
    return sum(box.width * box.height for _, box in chunks)


def _read_tiles(
    layer: Node, chunks: _Chunks, span: Box, whole: Box, ids: TileIds
) -> TileTable | None:
    _check_size(layer, span)
    decoded = ((box, decode(layer, chunk, box)) for chunk, box in chunks)
    if len(chunks) > 1 and span.width * span.height <= _SPARSE * _area(chunks):
        joined = np.zeros((span.height, span.width), np.uint32)
        for box, gids in decoded:
            joined[box.within(span)] = gids
        parts = [(span, joined)]
    else:
        parts = list(decoded)
    # Early versions of Tiled let a layer hang over the map's edge.
    parts = [(on, gids[on.within(box)]) for box, gids in parts if (on := _overlap(box, whole))]
    if not parts:
        return None
    flat = [gids.reshape(-1) for _, gids in parts]
    used, slots = distinct(np.concatenate(flat) if len(flat) > 1 else flat[0])
    split = np.split(slots, np.cumsum([gids.size for _, gids in parts[:-1]], dtype=int))
    return TileTable(
        [ids.find(gid, layer) for gid in used],
        [(box, each.reshape(gids.shape)) for (box, gids), each in zip(parts, split, strict=True)],
    )


def _overlap(a: Box, b: Box) -> Box | None:
    x, y = max(a.x, b.x), max(a.y, b.y)
    right, bottom = min(a.x + a.width, b.x + b.width), min(a.y + a.height, b.y + b.height)
    return Box(x, y, right - x, bottom - y) if x < right and y < bottom else None
