"""The walls that cover only a part of a cell, as shapes that can be drawn or named."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from navmesh_grid.geometry import Point
from navmesh_grid.grid.layers import GridLayers
from navmesh_grid.grid.outlines import Collider, Ring
from navmesh_grid.kernels.inlined import polygons


class Solidity(NamedTuple):
    """Two tests of a terrain name: whether a wall or fence is solid, and whether an obstacle is."""

    of_wall: Callable[[str], bool]
    of_obstacle: Callable[[str | None], bool]


class WallShape(NamedTuple):
    """The part of one wall that lies in one cell.

    Attributes:
        points: The outline's points. If the shape `is_area`, the last is the same as the first.
        source: The sprite's collider, or the rank of what was drawn on the map.
    """

    points: list[Point]
    is_area: bool
    source: Collider | int


def shaped_cells(layers: GridLayers) -> set[int]:
    """Return the positions of the cells that may have shapes."""
    figures = layers.outlines.figures
    return {*layers.outlines.partial, *(figures.pieces.positions.tolist() if figures else ())}


def shapes_in(layers: GridLayers, position: int, solidity: Solidity) -> Iterator[WallShape]:
    """Yield the shapes in a cell that are solid to a unit. The caller holds the grid's lock."""
    for collider, ring in sprites_in(layers, position, solidity):
        points = list(zip(ring[::2], ring[1::2], strict=True))
        is_area = collider.number != polygons.FENCE
        yield WallShape(points + points[:1] * is_area, is_area, collider)
    if layers.outlines.figures is None:
        return
    drawn, shapes = layers.outlines.figures.pieces, list[WallShape]()
    for segment in layers.outlines.drawn_in(position).tolist():
        figure, (x, y, to_x, to_y) = drawn.figures[segment], drawn.ends[segment].tolist()
        if not solidity.of_wall(drawn.terrains[figure]):
            continue
        if not shapes or shapes[-1].points[-1] != (x, y) or _is_closed(shapes[-1]):
            is_area = bool(drawn.polygons[segment] != polygons.FENCE)
            shapes.append(WallShape([(x, y)], is_area, drawn.ranks[figure]))
        shapes[-1].points.append((to_x, to_y))
    yield from shapes


def sprites_in(
    layers: GridLayers, position: int, solidity: Solidity
) -> Iterator[tuple[Collider, Ring]]:
    """Yield each solid hit box that covers only a part of a cell, with that part."""
    outlines = layers.outlines
    for collider in outlines.colliders.get(position, ()):
        if (ring := collider.pieces[position]) and solidity.of_wall(collider.terrain):
            yield collider, ring
    for obstacle in layers.obstacles.get(position, ()):
        ring = outlines.piece_of(obstacle, position)
        if ring and solidity.of_obstacle(obstacle.terrain):
            yield outlines.shapes[obstacle], ring


def _is_closed(shape: WallShape) -> bool:
    return not shape.is_area or shape.points[0] == shape.points[-1]
