"""A body as walls meet it."""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF


class Shape:
    """A disc or, for a body that a physics engine moves, an upright box.

    Attributes:
        clearance: How far the disc's centre keeps from walls, or half the box's longer side.
        half_x: With `half_y`, half the box's sides; 0 for a disc.
        limit: Ground that costs this much or more counts as a wall.
        drops: It may cross a side that it could not cross back.
        overhang: How far beyond the shape an engine may see the corners of a box that turns.
    """

    def __init__(self, clearance: float, half_x: float = 0.0, half_y: float = 0.0) -> None:
        self.clearance, self.half_x, self.half_y = clearance, half_x, half_y
        self.boxy, self.limit, self.drops, self.overhang = half_x > 0, INF, False, 0.0

    def copy(self) -> Shape:
        return Shape(self.clearance, self.half_x, self.half_y)
