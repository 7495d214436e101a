"""Turns objects with an object property ``link`` into the grid's links."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from navmesh_grid.checks import MAX_MEASURE
from navmesh_grid.errors import MapError
from navmesh_grid.geometry import Cell, Geometry
from navmesh_grid.phrases import quote
from navmesh_grid.tiled.objects import MapObject, MapObjects
from navmesh_grid.tiled.read.model import Map, Scopes
from navmesh_grid.tiled.read.pieces import Piece
from navmesh_grid.tiled.select.values import (
    cost_keys,
    lookup,
    target_of,
    to_cost,
    to_number,
    to_truth,
)


class MapLink(NamedTuple):
    """A link to make."""

    a: Cell
    b: Cell
    cost: float
    one_way: bool
    duration: float
    terrain: str | None


def find_links(
    tiled: Map, pieces: list[Piece], objects: MapObjects, geometry: Geometry
) -> Iterator[tuple[MapObject, MapLink]]:
    """Yield each link with the object that asks for it. `objects` are in the order of `pieces`."""
    items = [(piece, piece.item) for piece in pieces if piece.item]
    places = {item.id: place for place, (_, item) in enumerate(items)}
    for place, (piece, item) in enumerate(items):
        if not (piece.scopes and (target := target_of(item))):
            continue
        if target not in places:
            raise MapError(
                f"{piece.where(tiled)}: link points to object {target}, which is not in the map."
            )
        far_piece, far = items[places[target]]
        a, b = objects[place].cell, objects[places[target]].cell
        for end, cell in ((piece, a), (far_piece, b)):
            if not geometry.contains(cell):
                raise MapError(f"{end.where(tiled)}: this end of a link is off the map, at {cell}.")
        cost, one_way = _cost(piece, tiled), is_one_way(piece.scopes, piece.where(tiled))
        duration = duration_of(piece.scopes, piece.where(tiled))
        terrain = terrain_of(piece.scopes, piece.where(tiled))
        if item.id and target_of(far) == item.id:
            # A pair makes one two-way link, unless each way has a cost or a terrain of its own.
            own = [_cost(end, tiled, own=True) for end in (piece, far_piece)]
            cost, back = own if any(own) else (cost, _cost(far_piece, tiled))
            far_terrain = terrain_of(far_piece.scopes, far_piece.where(tiled))
            pairs = (cost, back), (terrain, far_terrain)
            one_way = any(None not in pair and pair[0] != pair[1] for pair in pairs)
            if not one_way and places[target] < place:
                continue
            cost, terrain = cost or back, terrain or far_terrain
            duration = duration or duration_of(far_piece.scopes, far_piece.where(tiled))
        yield objects[place], MapLink(a, b, cost or 1.0, one_way, duration, terrain)


def _cost(piece: Piece, tiled: Map, own: bool = False) -> float | None:
    """Return the cost of an object's link. With `own`, a default of its class does not count."""
    assert piece.item is not None
    scopes = piece.item.scopes[: piece.item.own_scopes] if own else piece.scopes
    found = lookup(scopes, ("linkcost", *cost_keys(piece.item)))
    return to_cost(*found, piece.where(tiled), wall_ok=False) if found else None


def is_one_way(scopes: Scopes, where: str) -> bool:
    _, value = lookup(scopes, ("oneway",)) or ("", False)
    if (truth := to_truth(value)) is None:
        raise MapError(f"{where}: one_way is {quote(value)}; it must be true or false.")
    return truth


def terrain_of(scopes: Scopes, where: str) -> str | None:
    _, value = lookup(scopes, ("linkterrain",)) or ("", "")
    if str(value).strip() == "*":
        raise MapError(f'{where}: link_terrain is "*"; it must be a name, such as "ladder".')
    return str(value).strip() or None


def duration_of(scopes: Scopes, where: str) -> float:
    _, value = lookup(scopes, ("linkduration",)) or ("", 0)
    seconds = to_number(value)
    if seconds is None or not 0 <= seconds <= MAX_MEASURE:
        raise MapError(f"{where}: link_duration is {quote(value)}; it must be seconds, 0 or more.")
    return seconds
