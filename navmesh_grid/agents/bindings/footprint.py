"""Footprint: how much ground a top-down body takes up, which decides where it can stand."""

from __future__ import annotations

import math

from navmesh_grid.floor_plans.plan import FloorPlan
from navmesh_grid.geometry import Geometry, Point
from navmesh_grid.kernels.floors.shape import Shape


class Footprint:
    """A body that takes up only its own shape, and so can stand anywhere.

    Args:
        size: The side of the navigator's unit, in cells.
    """

    is_exclusive = False
    """Whether a body that stands on a point keeps every other body from getting there."""

    def __init__(self, plan: FloorPlan, geometry: Geometry, size: int) -> None:
        self._plan, self._geometry, self._size = plan, geometry, size

    def standing_place(self, point: Point) -> Point:
        """Return where a body stands that is sent to an open point."""
        return point

    def walks_straight(self, start: Point, end: Point) -> bool:
        """Tell whether a body could walk a straight line, if no wall were in the way."""
        return True

    def is_filled(self, center: Point, has_area: bool) -> bool:
        """Tell whether a cell is solid when a thing lies on it."""
        return self._plan.is_walled(center)

    def clearance(self, radius: float, shape: Shape) -> float:
        """Return how far from a solid cell a body's middle may be when the two touch."""
        is_wide = self._plan.is_cellular and self._size > 1
        if not (shape.boxy or is_wide):
            return radius
        # A box's corner, or a wide unit's square, keeps its middle farther off than its radius.
        square = self._size * self._geometry.room * is_wide
        return math.sqrt(2) * max(radius, square, shape.half_x, shape.half_y)


class CellFootprint(Footprint):
    """A body that takes up whole cells, and treats other things as filling whole cells too."""

    is_exclusive = True

    def standing_place(self, point: Point) -> Point:
        return self._plan.node_point(self._plan.floor.locate(*point))

    def walks_straight(self, start: Point, end: Point) -> bool:
        return start == end

    def is_filled(self, center: Point, has_area: bool) -> bool:
        return has_area or self._plan.is_walled(center)

    def clearance(self, radius: float, shape: Shape) -> float:
        return self._size * float(self._geometry.sides[2].max())
