"""Reads the places that are typed on the command line."""

from __future__ import annotations

import re
from typing import NamedTuple

from navmesh_grid import Cell, InvalidValueError, MapSet, Point, TiledGrid
from navmesh_grid.phrases import count, quote

_CELL = re.compile(r"\s*\(?\s*([-+]?\d{1,18})\s*,\s*([-+]?\d{1,18})\s*\)?\s*")


class TypedPlace(NamedTuple):
    """A cell and its centre, or an object's cell and position. A lone map's name is empty."""

    map: str
    cell: Cell
    point: Point

    def __str__(self) -> str:
        return f"{self.map} {self.cell}".lstrip()


def place_on(grid: TiledGrid, text: str, what: str, name: str = "") -> TypedPlace:
    """Return the place that ``X,Y`` or an object's name stands for."""
    point = None
    if typed := _CELL.fullmatch(text):
        cell = int(typed[1]), int(typed[2])
    elif re.fullmatch(r"[-+\d.,;\s]+", text) and not grid.objects.get(text):
        raise InvalidValueError(f"{what} is {quote(text)}; a cell is two whole numbers, as X,Y.")
    else:
        cell, point = grid.objects[text].cell, grid.objects[text].position
    cell = grid.geometry.check_cell(cell, what, "Cells are counted in tiles, not pixels.")
    return TypedPlace(name, cell, point or grid.center_of(cell))


def place_among(maps: MapSet, text: str, what: str) -> TypedPlace:
    """Return the place that ``MAP:PLACE`` stands for, or a name that only one map has."""
    grids = {name: grid for name, grid in maps.items() if isinstance(grid, TiledGrid)}
    names = [name for name, grid in grids.items() if grid.objects.get(text)]
    name, colon, place = text.partition(":")
    if colon and (name.strip() in maps or not names):
        maps[name.strip()]  # Raises an error that lists the names.
        return place_on(grids[name.strip()], place, what, name.strip())
    if len(names) != 1:
        why = f", which names an object on {count(len(names), 'map')}" if names else ""
        raise InvalidValueError(
            f"{what} is {quote(text)}{why}; say which map, as in "
            f"{next(iter(names or maps))}:{text}."
        )
    return place_on(grids[names[0]], text, what, names[0])
