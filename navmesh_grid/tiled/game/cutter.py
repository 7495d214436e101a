"""Cutter: makes a `Collider` of a hit box, for one grid."""

from __future__ import annotations

from collections.abc import Sequence

from navmesh_grid.geometry import Point
from navmesh_grid.grid import GridLayers
from navmesh_grid.grid.outlines import Collider
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.inlined import polygons
from navmesh_grid.kernels.lines.cover import Cover
from navmesh_grid.tiled.rasterise.raster import Coverage
from navmesh_grid.tiled.rasterise.spans import NUDGE

_SLIVER = 1e-6  # An overlap of less than this share of a cell is a rounding error.


class Cutter:
    """Decides which cells a hit box covers, by the same rules as for a drawn shape.

    Args:
        slack: The share of a cell that may be rounding error.
    """

    def __init__(self, layers: GridLayers, coverage: Coverage, slack: float) -> None:
        self._outlines = layers.outlines
        least = 0.5 - slack if coverage is Coverage.HALF else _SLIVER
        center = (slack * NUDGE[0], slack * NUDGE[1]) if coverage is Coverage.CENTER else None
        self._cover = Cover(Lattice(layers.geometry), slack, least, center)

    def cut(self, corners: Sequence[Point], terrain: str = "", rank: int = 0) -> Collider:
        """Cut up a convex polygon or, given only two corners, a line."""
        cells, pieces = self._cover.cut(corners)
        if not self._outlines.are_kept:
            pieces = dict.fromkeys(cells)
        number = polygons.FENCE if len(corners) == 2 else self._outlines.new_number()
        return Collider(cells, pieces, number, terrain, rank)
