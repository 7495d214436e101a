"""load_tiled_maps: from a folder, some files or a world to a `MapSet`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Unpack

from navmesh_grid.checks import describe
from navmesh_grid.errors import InvalidTypeError, MapError, UnmarkedMapError
from navmesh_grid.geometry import Point
from navmesh_grid.maps.map_set import MapSet
from navmesh_grid.maps.marked_doors import MAP_SUFFIXES, marked_doors
from navmesh_grid.maps.seams import join_seams
from navmesh_grid.maps.world_file import read_world
from navmesh_grid.phrases import quote
from navmesh_grid.strict import internals
from navmesh_grid.tiled import TiledGrid, load_tiled
from navmesh_grid.tiled.load import LoadOptions
from navmesh_grid.tiled.read.files import read_file, resolve

__all__ = ["load_tiled_maps"]

Source = str | os.PathLike[str]
_WORLD = ".world"


def load_tiled_maps(source: Source | Iterable[Source], **options: Unpack[LoadOptions]) -> MapSet:
    """Load several Tiled maps, and link their doors.

    Each map is named after its file, without the extension.

    Args:
        source: A folder, a ``.world`` file, or a list of map files. Maps that touch or overlap in a
            ``.world`` file are joined along their edges.
        **options: The options of `load_tiled`, which apply to every map. A selector must pick
            something on at least one map. With ``missing_ok``, a selector may pick nothing, and a
            door to a missing map is left out.

    Raises:
        MapError: As for `load_tiled`. It is also raised if there are no maps, if two maps have the
            same name, or if a door leads to a missing map or object.
    """
    files, corners = _files(source)
    given = _with_listed_selectors(dict(options))
    grids = _load_each(files, given | {"missing_ok": True})
    if not options.get("missing_ok"):
        _check_selectors(files, grids, given)
        list(marked_doors(grids, missing_ok=False))
    maps = MapSet(grids)
    join_seams(internals(maps), grids, corners, options.get("scaling") or 1)
    return maps


def _load_each(files: dict[str, Path], options: dict[str, Any]) -> dict[str, TiledGrid]:
    """Load the maps. A map that marks nothing is open ground, unless no map marks anything."""
    no_walls: dict[str, Any] = options | {"walls": []}
    grids, unmarked = {}, []
    for name, file in files.items():
        try:
            grids[name] = load_tiled(file, **options)
        except UnmarkedMapError as error:
            unmarked.append(error)
            grids[name] = load_tiled(file, **no_walls)
    if len(unmarked) == len(files):
        raise unmarked[0]
    return grids


def holds_maps(source: Source) -> bool:
    """Tell whether a path is a folder or a world, rather than one map."""
    path = resolve(source)
    return path.suffix.lower() == _WORLD or os.path.isdir(path)


def _files(source: Any) -> tuple[dict[str, Path], dict[str, Point]]:
    """Return the maps' files by name, and the corners of those that a world places."""
    is_one = isinstance(source, str | os.PathLike) or not isinstance(source, Iterable)
    files: dict[str, Path] = {}
    corners: dict[str, Point] = {}
    for each in [source] if is_one else source:
        if not isinstance(each, str | os.PathLike):
            raise InvalidTypeError(
                f"source is {describe(each)}; it must be a folder, a .world file or a list of "
                "files. If you have TileMaps, call load_tiled on each one, and pass the grids to "
                "MapSet."
            )
        path = resolve(each)
        if corners and path.suffix.lower() == _WORLD:
            raise MapError(f"{path}: only one world can be loaded at a time.")
        placed = read_world(path) if path.suffix.lower() == _WORLD else {}
        corners.update({file.stem: corner for file, corner in placed.items()})
        for file in placed or (_maps_in(path) if os.path.isdir(path) else [path]):
            if os.path.abspath(first := files.setdefault(file.stem, file)) != os.path.abspath(file):
                raise MapError(
                    f"{first} and {file} would both be named {quote(file.stem)}; rename one, or "
                    "list only the files to load."
                )
    if not files:
        raise MapError(f"{describe(source)} holds no Tiled map.")
    return files, corners


def _maps_in(folder: Path) -> Iterator[Path]:
    for file in sorted(folder.iterdir()):
        if file.suffix.lower() not in MAP_SUFFIXES or file.name.startswith(".") or file.is_dir():
            continue
        if file.suffix.lower() == ".json":  # A game keeps much else as JSON.
            content = read_file(file, str(file))
            if not (isinstance(content, dict) and {"layers", "tilewidth"} <= content.keys()):
                continue
        yield file


def _with_listed_selectors(options: dict[str, Any]) -> dict[str, Any]:
    """Make a list of each option that holds selectors, since it is read once for every map."""
    listed = {}
    for option in ("walls", "walkable"):
        if (given := options.get(option)) is not None:
            is_one = isinstance(given, str) or not isinstance(given, Iterable)
            listed[option] = [given] if is_one else list(given)
            if not all(isinstance(each, str) for each in listed[option]):
                raise InvalidTypeError(
                    f"{option} is {describe(given)}; for several maps it must be selectors. To use "
                    "sprites, call load_tiled for each map with that map's sprites, and pass the "
                    "grids to MapSet."
                )
    return options | listed


def _check_selectors(
    files: dict[str, Path], grids: dict[str, TiledGrid], options: dict[str, Any]
) -> None:
    """Raise the first map's error for any selector that picks nothing on all of them."""
    reports = [grid.report for grid in grids.values()]
    reasons = {entry.reason for each in reports for entry in each.walls + each.costs + each.opened}
    for option in ("walls", "walkable", "costs"):
        for text in options.get(option) or ():
            if f"the selector {quote(text)}" in reasons:
                continue
            # A later selector may have taken over all that this one picked.
            alone: dict[str, Any] = options | {"walls": [text], "walkable": (), "costs": None}
            errors = []
            for file in files.values():
                try:
                    load_tiled(file, **alone)
                except MapError as error:
                    errors.append(error)
            if len(errors) == len(files):
                raise errors[0]
