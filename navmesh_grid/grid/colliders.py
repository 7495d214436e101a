"""Lays the hit boxes of wall sprites on a grid, and lifts them again."""

from __future__ import annotations

import math
from collections.abc import Collection
from typing import Any

from numpy.typing import NDArray

from navmesh_grid.grid.layers import GridLayers
from navmesh_grid.grid.outlines import Collider

_Ground = tuple[float, int]
"""A cost, and the index of a name."""


def replace_colliders(
    layers: GridLayers,
    gone: Collection[Collider],
    come: Collection[Collider],
    map_walls: NDArray[Any],
) -> None:
    """Remove and add colliders. A repeated call changes nothing. The caller holds the lock.

    Args:
        map_walls: By ``[y, x]``, the rank of any wall of the map's own.
    """
    on_cell, beneath = layers.outlines.colliders, layers.outlines.beneath
    for collider in (*gone, *come):
        for position in filter(on_cell.__contains__, collider.pieces):
            on_cell[position] = tuple(each for each in on_cell[position] if each is not collider)
    for collider in come:
        for position in collider.pieces:
            on_cell[position] = (*on_cell.get(position, ()), collider)
    for name in sorted({collider.terrain for collider in come}):
        layers.terrain_id(name)
    touched = sorted({position for each in (*gone, *come) for position in each.pieces})
    edits, freed = dict[int, _Ground](), []
    for position in touched:
        now = layers.ground_at(position)
        own = beneath.setdefault(position, now)
        if (ground := _wall_on(layers, position, own, map_walls)) is None:
            freed.append(position)
        if (ground or own) != now:
            edits[position] = ground or own
    if edits:
        layers.log.note(edits)
    for position, ground in edits.items():
        layers.put_ground(position, *ground)
    for position in freed:
        del beneath[position]
    layers.review_outlines(touched)


def _wall_on(
    layers: GridLayers, position: int, own: _Ground, map_walls: NDArray[Any]
) -> _Ground | None:
    """Return the wall that a cell is, given its own ground, or None if no collider blocks it."""
    top = None
    for each in layers.outlines.colliders.get(position, ()):
        if position in each.cells and (top is None or (each.rank, each.terrain) > top):
            top = each.rank, each.terrain
    if top is None:
        return None
    is_hidden = own[0] == math.inf and map_walls.item(position) > top[0]
    return own if is_hidden else (math.inf, layers.ids[top[1]])
