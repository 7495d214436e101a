"""Finds the terrain brush colours that each tile is mostly painted with."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator

from navmesh_grid.phrases import quote
from navmesh_grid.tiled.read.model import Brush
from navmesh_grid.tiled.read.node import Node
from navmesh_grid.tiled.read.properties import Classes

# A tile's colours, clockwise from its top edge: edges at even places, corners at odd ones.
_Paint = list[Brush | None]
_HIDDEN = {"corner": 0, "edge": 1}  # By the type of a set, the first place that it does not use.


def read_brushes(tileset: Node, tiles: dict[int, Node], classes: Classes) -> dict[int, list[Brush]]:
    """Return each tile's main colour in each terrain set that it belongs to."""
    sets = [dict(_wang_paints(wang_set, classes)) for wang_set in tileset.children("wangsets")]
    sets.append(dict(_old_paints(tileset, tiles, classes)))
    main: dict[int, list[Brush]] = defaultdict(list)
    for paints in sets:
        edges = any(any(paint[0::2]) for paint in paints.values())
        corners = any(any(paint[1::2]) for paint in paints.values())
        for tile_id, paint in paints.items():
            counts = Counter(filter(None, paint))
            for brush, count in counts.items():
                # A road drawn with an edge set fills its tile, though it meets only two edges.
                is_road = not corners and count == 2 and len(counts) == 1
                if is_road or count > 2 * (edges + corners):
                    main[tile_id].append(brush)
    return main


def _colors(owner: Node, key: str, classes: Classes) -> list[Brush | None]:
    """Return the colours by number, where 0 is none."""
    colors: list[Brush | None] = [None]
    for node in owner.children(key):
        class_ = node.text("class").strip()
        scopes = classes.scopes(node, class_, "wangcolor")
        colors.append(Brush(node.text("name").strip(), class_, scopes))
    return colors


def _wang_paints(wang_set: Node, classes: Classes) -> Iterator[tuple[int, _Paint]]:
    # Until Tiled 1.5, edges and corners had colours of their own, and an id was packed in hex.
    colors = _colors(wang_set, "colors", classes)
    old = [_colors(wang_set, key, classes) for key in ("edgecolors", "cornercolors")]
    palettes = [colors, colors] if len(colors) > 1 else old
    for node in wang_set.children("wangtiles"):
        tile_id, given = node.integer("tileid"), node.fields.get("wangid", "")
        try:
            numbers = given.split(",") if isinstance(given, str) else given
            if len(numbers) == 1:
                numbers = [int(given, 16) >> shift & 15 for shift in range(0, 32, 4)]
            paint = [palettes[place % 2][int(numbers[place])] for place in range(8)]
        except (TypeError, ValueError, LookupError, OverflowError):
            node.called(f"tile {tile_id}").fail(
                f"its wangid does not name colours of the set {quote(wang_set.text('name'))}."
            )
        # A set changed to corners or to edges keeps its marks of the other kind. Tiled hides them.
        if (hidden := _HIDDEN.get(wang_set.text("type"))) is not None:
            paint[hidden::2] = [None] * 4
        yield tile_id, paint


def _old_paints(
    tileset: Node, tiles: dict[int, Node], classes: Classes
) -> Iterator[tuple[int, _Paint]]:
    """Read the corner terrains that came before Wang sets."""
    colors = _colors(tileset, "terrains", classes)
    for tile_id, node in tiles.items():
        if given := node.fields.get("terrain"):
            try:
                numbers = given.split(",") if isinstance(given, str) else given
                corners = [None if n == "" else colors[int(n) + 1] for n in numbers]
            except (TypeError, ValueError, LookupError, OverflowError):
                node.fail("its terrain does not name terrains of the tileset.")
            yield tile_id, [each for corner in corners for each in (None, corner)]
