"""Finds the walls near a point, and says where each came from."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from navmesh_grid.explanations.explanation import sprite_label
from navmesh_grid.floor_plans.plan import FloorPlan
from navmesh_grid.geometry import Cell, Point
from navmesh_grid.grid import GridLayers, Obstacle
from navmesh_grid.grid.outlines import Collider
from navmesh_grid.grid.tables import WALL
from navmesh_grid.grid.wall_shapes import shapes_in
from navmesh_grid.kernels.floors.vectors import crosses_ray, nearest_on_line
from navmesh_grid.phrases import quote
from navmesh_grid.search.rules import UnitRules


class Origin(NamedTuple):
    """What a sentence calls a wall, and the wall's sprite if it has one."""

    label: str
    sprite: Any = None


class Culprit(NamedTuple):
    """A wall near a point.

    Attributes:
        nearest: The nearest point of the wall.
        cell: The cell that the wall fills, or None for a shape or a fence.
    """

    distance: float
    nearest: Point
    origin: Origin
    cell: Cell | None = None


MAP_EDGE = Origin("the edge of the map")


class Culprits:
    """The walls of one map, as the bodies of one plan meet them. The caller holds the lock."""

    def __init__(self, layers: GridLayers, rules: UnitRules, plan: FloorPlan) -> None:
        self._layers, self._plan, self._solidity = layers, plan, rules.solidity
        self._geometry = layers.geometry

    def near(self, point: Point, reach: float) -> list[Culprit]:
        """Return the walls within reach of a point, nearest first."""
        x, y = point
        xs, ys = self._geometry.window(x - reach, y - reach, x + reach, y + reach)
        found = [each for cell in itertools.product(xs, ys) for each in self._in(cell, point)]
        for fence in self._layers.placed if self._solidity.of_wall(WALL) else ():
            if not fence.one_way and fence.a[0] in xs and fence.a[1] in ys:
                origin = Origin(f"the fence between cells {fence.a} and {fence.b}")
                found.append(Culprit(*_to_line(point, self._side(fence.a, fence.b)), origin))
        return sorted((each for each in found if each.distance <= reach), key=lambda each: each[0])

    def of_cell(self, cell: Cell) -> Origin:
        """Return what closes a cell."""
        layers, origin = self._layers, self._topmost(cell)
        if self._plan.is_cellular and any(
            shapes_in(layers, layers.positions([cell])[0], self._solidity)
        ):
            return origin._replace(
                label=f"{origin.label}, which fills its cell for a four-way or tile-locked unit"
            )
        return origin

    def _topmost(self, cell: Cell) -> Origin:
        layers, solidity, is_cellular = self._layers, self._solidity, self._plan.is_cellular
        outlines, (position,) = layers.outlines, layers.positions([cell])
        for obstacle in layers.obstacles.get(position, ())[::-1]:
            fills = is_cellular or outlines.piece_of(obstacle, position) is None
            if fills and solidity.of_obstacle(obstacle.terrain):
                return _origin_of_obstacle(layers, obstacle, cell)
        for each in sorted(outlines.colliders.get(position, ()), key=lambda each: -each.rank):
            fills = position in each.cells if is_cellular else each.pieces[position] is None
            if fills and solidity.of_wall(each.terrain):
                return self._of_shape(each)
        return _origin_of_ground(layers, cell, is_cellular)

    def of_ledge(self, start: Point, end: Point) -> Origin:
        """Return what forbids the step from one point to another."""
        layers, cells = self._layers, (self._geometry.cell_at(start), self._geometry.cell_at(end))
        for fence in layers.placed:
            if fence.one_way and (fence.a, fence.b) == cells:
                return Origin(f"the one-way fence between cells {fence.a} and {fence.b}")
        positions = layers.positions(filter(self._geometry.contains, cells[::-1]))
        labels = filter(None, map(layers.origins.ledges.label_at, positions))
        return Origin(next(labels, "a one-way fence"))

    def _in(self, cell: Cell, point: Point) -> Iterator[Culprit]:
        layers = self._layers
        if self._plan.is_walled(self._geometry.center_of(cell)):
            corners = self._corners(cell)
            yield Culprit(*_to_area(point, [*corners, corners[0]]), self.of_cell(cell), cell)
            return
        for shape in shapes_in(layers, layers.positions([cell])[0], self._solidity):
            measure = _to_area if shape.is_area else _to_line
            yield Culprit(*measure(point, shape.points), self._of_shape(shape.source))

    def _of_shape(self, source: Collider | int) -> Origin:
        if isinstance(source, Collider):
            return _origin_of_sprite(source)
        return Origin(self._layers.origins.walls.label_of(source) or "a wall")

    def _corners(self, cell: Cell) -> list[Point]:
        x, y = self._geometry.center_of(cell)
        return [(x + dx, y + dy) for dx, dy in self._geometry.outline]

    def _side(self, a: Cell, b: Cell) -> list[Point]:
        beyond = self._geometry.center_of(b)
        return sorted(self._corners(a), key=lambda corner: math.dist(corner, beyond))[:2]


def origin_of_barrier(layers: GridLayers, cell: Cell) -> Origin:
    """Return the obstacle or wall on a cell that a unit may plan through."""
    (position,) = layers.positions([cell])
    with layers.lock:
        if obstacles := layers.obstacles.get(position):
            return _origin_of_obstacle(layers, obstacles[-1], cell)
        if colliders := layers.outlines.colliders.get(position):
            return _origin_of_sprite(max(colliders, key=lambda each: each.rank))
        if layers.costs.item(position) < math.inf:  # The game has just opened it.
            return Origin(f"cell {cell}")
        return _origin_of_ground(layers, cell, True)


def _origin_of_obstacle(layers: GridLayers, obstacle: Obstacle, cell: Cell) -> Origin:
    if (shape := layers.outlines.shapes.get(obstacle)) is not None:
        return _origin_of_sprite(shape)
    name = "" if obstacle.terrain is None else f" {quote(obstacle.terrain)}"
    return Origin(f"the obstacle{name} on cell {cell}")


def _origin_of_ground(layers: GridLayers, cell: Cell, counts_shapes: bool) -> Origin:
    """Return what the map or the game did to close a cell's own ground.

    With `counts_shapes`, a shape that only touches the cell can be the cause.
    """
    (position,), origins = layers.positions([cell]), layers.origins
    cost, name = layers.ground_at(position)[0], layers.ground_name(position)
    if not counts_shapes:
        cost, name = layers.ground_beside(position)
    if cost < math.inf:
        return Origin(
            f"the terrain {quote(name)} on cell {cell}, which the navigator's costs forbid"
        )
    drawn = origins.whole_walls.label_at(position) or origins.walls.label_at(position)
    if drawn and position not in layers.outlines.repainted:
        return Origin(f"{drawn}, at cell {cell}")
    return Origin(f"the wall{f' {quote(name)}' * (name != WALL)} on cell {cell}")


def _origin_of_sprite(collider: Collider) -> Origin:
    label = "a sprite" if collider.owner is None else sprite_label(collider.owner)
    layer = "" if collider.layer is None else f" on layer {quote(collider.layer)}"
    return Origin(label + layer, collider.owner if hasattr(collider.owner, "position") else None)


def _to_line(point: Point, line: Sequence[Point]) -> tuple[float, Point]:
    """Return the distance from a point to a line of points, and the nearest place on the line."""
    places = (nearest_on_line(point, *ends) for ends in itertools.pairwise(line))
    return min((math.dist(point, place), place) for place in places)


def _to_area(point: Point, ring: Sequence[Point]) -> tuple[float, Point]:
    """Like `_to_line`, for a polygon."""
    crossings = sum(crosses_ray(*point, *start, *end) for start, end in itertools.pairwise(ring))
    return (0.0, point) if crossings % 2 else _to_line(point, ring)
