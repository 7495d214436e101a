"""Puts the objects of a layer where a TileMap has them."""

from __future__ import annotations

import itertools
from collections import ChainMap, defaultdict, deque
from typing import Any

import numpy as np

from navmesh_grid.tiled.game.sprites import Sprites
from navmesh_grid.tiled.game.walls import properties_of
from navmesh_grid.tiled.rasterise.layout import Layout
from navmesh_grid.tiled.read.model import Layer, Object
from navmesh_grid.tiled.read.outlines import turn

_CLOSE = 0.1  # In pixels, or degrees. Arcade rounds what it turns.
_DIGITS = 1  # Places are rounded to this many digits when sprites are matched to objects.


def follow_tile_objects(
    layer: Layer, sprites: Sprites, layout: Layout
) -> tuple[list[Any], int, int]:
    """Match sprites to objects. Return the other sprites, and the counts moved and removed."""
    items = [item for item in layer.objects if item.tile]
    kinds = [(item.tile.id, item.name) for item in items if item.tile]
    names = (str(properties_of(each).get("name", "")).strip() for each in sprites.all)
    theirs = list(zip(sprites.tile_ids.tolist(), names, strict=True))
    centers = [tuple(np.round(_center_of(item), _DIGITS)) for item in items]
    places = list(map(tuple, layout.to_screen(sprites.centers).round(_DIGITS)))
    keys = sorted({key for item in items for key in item.scopes[0]})
    ours_hold = [[ChainMap(*item.scopes).get(key) for key in keys] for item in items]
    theirs_hold = [[properties_of(each).get(key) for key in keys] for each in sprites.all]
    # Pair by kind and place first, then by kind and properties, by kind, and last by tile id.
    paired: dict[int, int] = {}
    for ours, others in (
        (list(zip(kinds, centers, strict=True)), list(zip(theirs, places, strict=True))),
        (
            list(zip(kinds, map(repr, ours_hold), strict=True)),
            list(zip(theirs, map(repr, theirs_hold), strict=True)),
        ),
        (kinds, theirs),
        ([kind[0] for kind in kinds], [kind[0] for kind in theirs]),
    ):
        free, taken = defaultdict[Any, deque[int]](deque), set(paired.values())
        for number, key in enumerate(ours):
            if number not in taken:
                free[key].append(number)
        for index, key in enumerate(others):
            if index not in paired and free[key]:
                paired[index] = free[key].popleft()
    moved = sum(
        place_like(items[number], sprites, index, layout) for index, number in paired.items()
    )
    for number in set(range(len(items))) - set(paired.values()):
        items[number].is_removed = True
    strangers = [each for index, each in enumerate(sprites.all) if index not in paired]
    return strangers, moved, len(items) - len(paired)


def place_like(item: Object, sprites: Sprites, index: int, layout: Layout) -> bool:
    """Give a tile object the place, size, flips and angle of a sprite. Tell whether it moved."""
    item.flips = sprites.flips(index)
    center, half = sprites.centers[index], sprites.sizes[index] / 2
    corner, opposite = layout.to_screen(np.array([center - half, center + half]))
    size, angle = np.abs(opposite - corner), float(sprites.angles[index])
    position = (corner + opposite) / 2 - turn(size * (0.5, -0.5), angle)
    turned = (angle - item.rotation + 180) % 360 - 180
    if np.abs([*(position - item.position), *(size - item.size), turned]).max() < _CLOSE:
        return False
    item.position, item.size, item.rotation = tuple(position.tolist()), tuple(size.tolist()), angle
    return True


def follow_shapes(layer: Layer, listed: list[Any], own: Layout, layout: Layout) -> None:
    """If a layer was given a scaling or an offset of its own, move its drawn shapes by those.

    Arcade applies both to rectangles and points, and only the offset to other shapes.

    Args:
        listed: The layer's entry in ``object_lists``.
        own: Places things by the TileMap's own scaling and offset.
    """
    items = [item for item in layer.objects if not item.tile]
    # For a text object Arcade lists the previous shape again, so leading texts have no entry.
    shown_items = list(itertools.dropwhile(lambda item: item.shape == "text", items))
    twins = list(zip(shown_items, listed, strict=True)) if len(shown_items) == len(listed) else []
    pairs: list[tuple[Any, Any]] = []
    for item, theirs in twins:
        if item.shape in ("point", "rectangle"):
            corners = np.reshape(theirs.shape, (-1, 2))
            far = np.add(item.position, item.size if len(corners) > 1 else 0)
            pairs += [(item.position, corners[0]), (far, corners[len(corners) // 2])]
    for item, theirs in () if pairs else twins[:1]:
        height = own.map.size[1] * own.map.tile_size[1]
        if item.shape == "ellipse":  # Arcade starts at the right, and omits the map's height.
            first, height = np.multiply(item.size, (1, 0.5)), 0
        else:
            first = np.array(item.vertices[0] if item.vertices else (0, 0))
        x, y = item.position + first
        offset = np.subtract(theirs.shape[0], (x, height - y))
        bottom_left = np.array((0, own.map.size[1] * own.map.tile_size[1]))
        pairs = [
            (at, own.to_world(at) - own.to_world(bottom_left) + offset)
            for at in (np.zeros(2), np.ones(2))
        ]
    if not pairs:
        return
    pixels, world = np.array(pairs).transpose(1, 0, 2)
    if np.abs(own.to_screen(world) - pixels).max() < _CLOSE:
        return
    shown, span = layout.to_screen(world), np.ptp(pixels, axis=0).sum()
    scale = float(np.ptp(shown, axis=0).sum() / span) if span else 1.0
    shift = shown[0] - pixels[0] * scale
    for item in items:
        item.position = tuple((np.multiply(item.position, scale) + shift).tolist())
        item.size = item.size[0] * scale, item.size[1] * scale
        item.vertices = tuple((x * scale, y * scale) for x, y in item.vertices)


def _center_of(item: Object) -> Any:
    return item.position + turn(np.multiply(item.size, (0.5, -0.5)), item.rotation)
