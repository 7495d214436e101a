"""What the ground costs: `NavGrid` for games, and `GridLayers` for the rest of the package."""

from navmesh_grid.grid.handles import Fence, Link, Obstacle
from navmesh_grid.grid.layers import GridLayers
from navmesh_grid.grid.navgrid import NavGrid

__all__ = ["Fence", "GridLayers", "Link", "NavGrid", "Obstacle"]
