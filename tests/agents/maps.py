"""Grids in every layout, with cells about 32 units across."""

import numpy as np

from navmesh_grid import Geometry, NavGrid
from navmesh_grid.geometry import StaggeredGeometry
from navmesh_grid.grid import GridLayers

LAYOUTS = ["square", "oblong", "isometric", "staggered", "hex rows", "hex columns"]


def geometry_of(layout, width, height):
    if layout in ("square", "oblong"):
        return Geometry.orthogonal(width, height, (32, 32 if layout == "square" else 20), (-70, 9))
    shape = {"width": width, "height": height, "origin": (-5, -3)}
    if layout == "isometric":
        axes = {"u_axis": (32.0, -16.0), "v_axis": (-32.0, -16.0)}
        return Geometry(orientation="isometric", zero=(7.0, 3.0), **axes, **shape)
    spacing = {"staggered": (64, 16), "hex rows": (36, 30), "hex columns": (30, 36)}[layout]
    return StaggeredGeometry.from_spacing(
        hexagonal=layout != "staggered",
        center=(0, 0),
        spacing=spacing,
        side_length=20,
        stagger_axis="x" if layout == "hex columns" else "y",
        stagger_even=layout == "hex columns",
        **shape,
    )


def grid_on(layout, costs):
    geometry = geometry_of(layout, *costs.shape[::-1])
    grid = NavGrid(costs)
    grid._layers = GridLayers(geometry, np.array(costs, float))
    return grid
