"""Tiled's ``.world`` files, which say where maps lie beside one another."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator
from pathlib import Path

from navmesh_grid.errors import MapError
from navmesh_grid.geometry import Cell, Point
from navmesh_grid.maps.doors import Seam
from navmesh_grid.maps.map_set import MapSet
from navmesh_grid.maps.marked_doors import MAP_SUFFIXES
from navmesh_grid.tiled import TiledGrid
from navmesh_grid.tiled.read.files import beside, read_record
from navmesh_grid.tiled.read.node import Node, quote

_BEYOND = 0.25  # In pixels: how far past its edge a map looks for the next.


def read_world(file: Path) -> dict[Path, Point]:
    """Return a world's maps, each with the pixel of its top-left corner; y grows downward."""
    world, places = read_record(file, "world", str(file)), {}
    for entry in world.children("maps"):
        if not entry.text("fileName"):
            entry.fail("one of its maps has no fileName.")
        places[beside(file, entry.text("fileName"))] = entry.number("x"), entry.number("y")
    patterns = list(world.children("patterns"))
    matched = {each: at for pattern in patterns for each, at in _matches(pattern, file.parent)}
    if patterns and not matched:
        listed = ", ".join(quote(pattern.text("regexp")) for pattern in patterns)
        raise MapError(f"{file}: its patterns, {listed}, match no map in {str(file.parent)!r}.")
    if not places and not matched:
        raise MapError(f"{file}: the world lists no maps and no patterns.")
    return {**matched, **places}


def _matches(pattern: Node, folder: Path) -> Iterator[tuple[Path, Point]]:
    text = pattern.text("regexp")
    try:
        regexp = re.compile(text)
    except re.error as error:
        pattern.fail(f"the pattern {quote(text)} is not a regular expression: {error}.")
    if regexp.groups != 2:
        pattern.fail(f"the pattern {quote(text)} must capture two numbers, x and then y.")
    for file in sorted(folder.iterdir()):
        if file.suffix.lower() in MAP_SUFFIXES and (found := regexp.search(file.name)):
            try:
                x, y = (
                    int(number) * pattern.number(f"multiplier{axis}", 1)
                    + pattern.number(f"offset{axis}")
                    for number, axis in zip(found.groups(), "XY", strict=True)
                )
            except (TypeError, ValueError):
                pattern.fail(f"the pattern {quote(text)} captures no two numbers in {file.name}.")
            yield file, (x, y)


def join_seams(maps: MapSet, corners: dict[str, Point], scaling: float) -> None:
    """Link each cell on the edge of an orthogonal map to the cell beyond, on any map there."""
    sheets = [
        _Sheet(name, maps, corner, scaling)
        for name, corner in corners.items()
        if maps[name].geometry.orientation == "orthogonal"
    ]
    for here, there in itertools.permutations(sheets, 2):
        if here.is_near(there):
            for cell, (dx, dy), point in here.beyond_edges():
                x, y = landing = there.cell_at(point)
                leaves = (cell, (cell[0] + dx, cell[1] + dy)) not in here.barred
                enters = ((x - dx, y - dy), landing) not in there.barred
                if landing in there.grid and leaves and enters:
                    ends = (here.name, cell), (there.name, landing)
                    maps.doors.add(Seam(maps.doors, *ends, 1.0, one_way=True))


class _Sheet:
    """A map where it lies in its world, in pixels."""

    def __init__(self, name: str, maps: MapSet, corner: Point, scaling: float) -> None:
        self.name, self.grid, self._corner = name, maps[name], corner
        grid = self.grid
        self.barred = grid.barred_edges if isinstance(grid, TiledGrid) else set()
        self._size = grid.geometry.cell_size[0] / scaling, grid.geometry.cell_size[1] / scaling
        self._low = self._pixel(*grid.origin)
        self._high = self._pixel(grid.origin[0] + grid.width, grid.origin[1] + grid.height)
        self.box = *self._low, *self._high

    def is_near(self, other: _Sheet) -> bool:
        (left, top, right, bottom), theirs = self.box, other.box
        gaps = left - theirs[2], theirs[0] - right, top - theirs[3], theirs[1] - bottom
        return max(gaps) <= _BEYOND

    def cell_at(self, point: Point) -> tuple[int, int]:
        x, y = ((point[axis] - self._corner[axis]) / self._size[axis] for axis in (0, 1))
        return math.floor(x), math.floor(y)

    def beyond_edges(self) -> Iterator[tuple[Cell, tuple[int, int], Point]]:
        """Yield each cell on each edge, the step outward, and the point just past its side."""
        grid, (left, top, right, bottom) = self.grid, self.box
        xs = range(grid.origin[0], grid.origin[0] + grid.width)
        ys = range(grid.origin[1], grid.origin[1] + grid.height)
        for x in xs:
            middle = self._pixel(x + 0.5, 0)[0]
            yield (x, ys[0]), (0, -1), (middle, top - _BEYOND)
            yield (x, ys[-1]), (0, 1), (middle, bottom + _BEYOND)
        for y in ys:
            middle = self._pixel(0, y + 0.5)[1]
            yield (xs[0], y), (-1, 0), (left - _BEYOND, middle)
            yield (xs[-1], y), (1, 0), (right + _BEYOND, middle)

    def _pixel(self, x: float, y: float) -> Point:
        return self._corner[0] + x * self._size[0], self._corner[1] + y * self._size[1]
