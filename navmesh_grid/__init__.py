"""Pathfinding and NPC movement for Arcade games, on the Tiled map you already have."""

from navmesh_grid.agents import Agent, AgentState, Crowd, Driver, Order
from navmesh_grid.errors import (
    InvalidAttributeError,
    InvalidTypeError,
    InvalidValueError,
    MapError,
    NavigationError,
    OutOfBoundsError,
)
from navmesh_grid.explanations.explanation import Explanation, Reason
from navmesh_grid.geometry import Cell, Geometry, Point
from navmesh_grid.grid import Fence, Link, NavGrid, Obstacle
from navmesh_grid.kernels import COMPILED
from navmesh_grid.maps import MapSet, MapSetNavigator, Route, load_tiled_maps
from navmesh_grid.navigator import Navigator
from navmesh_grid.path import Path
from navmesh_grid.platforms import PlatformNavigator
from navmesh_grid.queries.bulk.requests import FieldRequest, PathRequest
from navmesh_grid.queries.cache_info import CacheInfo
from navmesh_grid.queries.fields.field import DistanceField
from navmesh_grid.queries.trace import SearchStep
from navmesh_grid.search.rules import Algorithm, Diagonals
from navmesh_grid.tiled import (
    LayerEntry,
    MapObject,
    MapObjects,
    Report,
    ReportEntry,
    TiledGrid,
    load_tiled,
)

__all__ = [
    "COMPILED",
    "Agent",
    "AgentState",
    "Algorithm",
    "CacheInfo",
    "Cell",
    "Crowd",
    "Diagonals",
    "DistanceField",
    "Driver",
    "Explanation",
    "Fence",
    "FieldRequest",
    "Geometry",
    "InvalidAttributeError",
    "InvalidTypeError",
    "InvalidValueError",
    "LayerEntry",
    "Link",
    "MapError",
    "MapObject",
    "MapObjects",
    "MapSet",
    "MapSetNavigator",
    "NavGrid",
    "NavigationError",
    "Navigator",
    "Obstacle",
    "Order",
    "OutOfBoundsError",
    "Path",
    "PathRequest",
    "PlatformNavigator",
    "Point",
    "Reason",
    "Report",
    "ReportEntry",
    "Route",
    "SearchStep",
    "TiledGrid",
    "load_tiled",
    "load_tiled_maps",
]
