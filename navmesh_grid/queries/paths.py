"""Paths to a cell or a point, or as near to it as possible."""

from __future__ import annotations

from navmesh_grid.geometry import Point
from navmesh_grid.path import Path, with_reached
from navmesh_grid.queries.jobs import Job
from navmesh_grid.queries.workspace import Workspace


def cell_path(space: Workspace, source: int, target: int, closest: bool) -> Job[Path | None]:
    path = yield from _between(space, source, target)
    if path is None and closest:
        return (yield from closest_path(space, source, target, space.unit.center(target)))
    return path


def world_path(space: Workspace, start: Point, goal: Point, closest: bool) -> Job[Path | None]:
    unit, world = space.unit, space.world
    while True:
        revision, target = unit.revision, world.cell_at(goal)
        source = world.source(start, target)
        if source < 0:
            return None
        path = (yield from _between(space, source, target)) if target >= 0 else None
        if path is None and closest:
            path = yield from closest_path(space, source, target, goal)
        if not unit.changed_since(revision) or source == world.source(start, target):
            return path and world.fit(path, start, goal)


def closest_path(space: Workspace, source: int, target: int, goal: Point) -> Job[Path]:
    """Find the cheapest way to a cell nearest the goal, whose own cell has just proved cut off.

    The `target` is that cell, or -1 off the map.
    """
    unit, connectivity = space.unit, space.unit.connectivity
    while True:
        asked_at, cells = unit.revision, connectivity.fallbacks(source, goal)
        answers = []
        for cell in cells:
            answers.append(((yield from _between(space, source, cell)), unit.revision))
        if unit.changed_since(asked_at):
            if target >= 0 and connectivity.connects(source, target):
                if path := (yield from _between(space, source, target)):
                    return path
                continue
            if cells != connectivity.fallbacks(source, goal):
                continue
        paths = [
            space.paths.find(source, cell) if unit.changed_since(revision) else path
            for cell, (path, revision) in zip(cells, answers, strict=True)
        ]
        return with_reached(min(filter(None, paths), key=lambda path: path.cost), False)


def _between(space: Workspace, source: int, target: int) -> Job[Path | None]:
    paths = space.paths
    if not paths.start(source, target):
        try:
            while not paths.advance(space.slice_size):
                yield
        finally:
            paths.cancel()
    return paths.path
