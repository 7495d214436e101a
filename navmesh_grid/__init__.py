"""Pathfinding and NPC movement for Arcade games, on the Tiled map you already have."""

from navmesh_grid.edits import Link, Obstacle
from navmesh_grid.errors import (
    InvalidTypeError,
    InvalidValueError,
    MapError,
    NavigationError,
    OutOfBoundsError,
)
from navmesh_grid.geometry import Cell, Geometry, Point
from navmesh_grid.grid import NavGrid
from navmesh_grid.path import Path
from navmesh_grid.tiled import MapObject, MapObjects, Report, ReportEntry, TiledGrid, load_tiled

__all__ = [
    "Cell",
    "Geometry",
    "InvalidTypeError",
    "InvalidValueError",
    "Link",
    "MapError",
    "MapObject",
    "MapObjects",
    "NavGrid",
    "NavigationError",
    "Obstacle",
    "OutOfBoundsError",
    "Path",
    "Point",
    "Report",
    "ReportEntry",
    "TiledGrid",
    "load_tiled",
]
