"""Tiled's ``.world`` files, which say where maps lie beside one another."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from navmesh_grid.errors import MapError
from navmesh_grid.geometry import Point
from navmesh_grid.maps.marked_doors import MAP_SUFFIXES
from navmesh_grid.phrases import quote
from navmesh_grid.tiled.read.files import beside, read_file
from navmesh_grid.tiled.read.node import Node

_NAMED_GROUP = re.compile(r"(?<!\\)\(\?<(?![=!])")  # As Tiled spells it, and Python does not.


def read_world(file: Path) -> dict[Path, Point]:
    """Return a world's maps, each with the top-left pixel of its tile (0, 0); y grows downward."""
    world, places = Node(read_file(file, str(file)), str(file)), {}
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
        regexp = re.compile(_NAMED_GROUP.sub("(?P<", text))
    except re.error as error:
        pattern.fail(f"the pattern {quote(text)} is not a regular expression: {error}.")
    if regexp.groups != 2:
        pattern.fail(f"the pattern {quote(text)} must capture two numbers, x and then y.")
    for file in sorted(folder.iterdir()):
        if file.suffix.lower() in MAP_SUFFIXES and (found := regexp.search(file.name)):
            try:
                x, y = (
                    int(number or 0) * pattern.number(f"multiplier{axis}", 1)
                    + pattern.number(f"offset{axis}")
                    for number, axis in zip(found.groups(), "XY", strict=True)
                )
            except ValueError:
                pattern.fail(f"the pattern {quote(text)} captures no two numbers in {file.name}.")
            yield file, (x, y)
