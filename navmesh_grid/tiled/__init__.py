"""Tiled maps to grids: files, then one map model, then selectors, then a `TiledGrid`."""

from navmesh_grid.tiled.load import TiledGrid, load_tiled
from navmesh_grid.tiled.objects import MapObject, MapObjects
from navmesh_grid.tiled.report import LayerEntry, Report, ReportEntry

__all__ = [
    "LayerEntry",
    "MapObject",
    "MapObjects",
    "Report",
    "ReportEntry",
    "TiledGrid",
    "load_tiled",
]
