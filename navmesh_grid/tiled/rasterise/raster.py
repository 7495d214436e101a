"""Finds the cells that polygons cover.

Most polygons go to `spans`. Shapely does the rest: on staggered maps, by half, or self-crossing. A
polygon's block of cells is halved until a block is wholly inside, wholly outside or one cell,
so the work follows the length of its edge and not its area.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Geometry, Point, StaggeredGeometry
from navmesh_grid.tiled.rasterise.allowance import CROSSINGS, SLOW_EDGES, Allowance
from navmesh_grid.tiled.rasterise.spans import NUDGE, Blocks, Edges, covered_spans
from navmesh_grid.tiled.read.outlines import Points, Rings

BATCH = 2**16

_SIDES_PER_QUERY = 64  # The crossings of this many sides of a polygon are counted together.


class Coverage(StrEnum):
    """How much of a cell a shape must cover to count there."""

    ANY = "any"
    CENTER = "center"
    HALF = "half"


def covered_blocks(
    rings: Rings,
    region: Points,
    geometry: Geometry,
    coverage: Coverage,
    slack: float,
    allowance: Allowance,
) -> Iterator[Blocks]:
    """Yield blocks of covered cells, each tagged with the index of its outline.

    Args:
        rings: Polygons on the lattice.
        region: A polygon outside which no cell matters.
        slack: The share of a cell that may be rounding error.
    """
    if not len(rings.counts):
        return
    edges = Edges(rings)
    is_simple, doubtful = edges.is_convex.copy(), ~edges.is_convex & ~edges.is_flat
    if doubtful.any():
        is_simple[doubtful] = _are_simple(rings.take(doubtful), allowance)
    if coverage is Coverage.HALF or isinstance(geometry, StaggeredGeometry):
        is_simple[:] = False
    else:
        yield from covered_spans(
            edges, is_simple, region, coverage is Coverage.ANY, slack, allowance
        )
    rest = np.flatnonzero(~is_simple & ~edges.is_flat)
    if len(rest):
        shapes = polygons_of(rings.take(rest), region)
        for blocks in measured_blocks(shapes, geometry.corners, coverage, slack, allowance):
            blocks[:, 0] = rest[blocks[:, 0]]
            yield blocks


def measured_blocks(
    shapes: NDArray[Any],
    corners: Sequence[Point],
    coverage: Coverage,
    slack: float,
    allowance: Allowance | None = None,
) -> Iterator[Blocks]:
    """Like `covered_blocks`, for Shapely polygons. A block of several cells lies wholly inside."""
    import shapely

    if allowance is not None:
        allowance.spend(SLOW_EDGES, shapely.length(shapes).sum())
    shapely.prepare(shapes)
    cell = np.array(corners)
    reach = cell.max(axis=0) * (1 - 2 * slack)
    tags = np.flatnonzero(shapely.area(shapes) > 1e-12)
    bounds = shapely.bounds(shapes[tags])
    first, last = np.ceil(bounds[:, :2] - reach), np.floor(bounds[:, 2:] + reach)
    whole = np.column_stack([tags, first, last + 1]).astype(np.int64)
    pending = [whole[(last >= first).all(axis=1)]]
    while pending:
        blocks = pending.pop()
        if len(blocks) > BATCH:
            pending += np.array_split(blocks, 2)
            continue
        single = (blocks[:, 3:] - blocks[:, 1:3] == 1).all(axis=1)
        cells, blocks = blocks[single], blocks[~single]
        yield cells[_covers(shapes[cells[:, 0]], cells[:, 1:3], cell, coverage, slack)]
        owners = shapes[blocks[:, 0]]
        boxes = shapely.box(*(blocks[:, 1:3] - reach).T, *(blocks[:, 3:] - 1 + reach).T)
        inside = shapely.covers(owners, boxes)
        yield blocks[inside]
        crossed = blocks[~inside][shapely.intersects(owners[~inside], boxes[~inside])]
        if len(crossed):
            pending.append(_halve(_halve(crossed, 1), 2))


def _polygons(rings: Rings) -> Any:
    import shapely

    owners = np.repeat(np.arange(len(rings.counts)), rings.counts)
    return shapely.polygons(shapely.linearrings(rings.points, indices=owners))


def _are_simple(rings: Rings, allowance: Allowance) -> NDArray[np.bool_]:
    """Tell which outlines do not cross themselves. Crossings are limited, as each is slow."""
    import shapely

    is_simple: NDArray[np.bool_] = shapely.is_valid(_polygons(rings))
    for points in rings.take(~is_simple).split():
        sides: Any = shapely.linestrings(np.stack([points, np.roll(points, -1, axis=0)], axis=1))
        tree = shapely.STRtree(sides)
        for start in range(0, len(sides), _SIDES_PER_QUERY):
            ours, theirs = tree.query(sides[start : start + _SIDES_PER_QUERY], "crosses")
            allowance.spend(CROSSINGS, (start + ours < theirs).sum())
    return is_simple


def polygons_of(rings: Rings, region: Points) -> NDArray[Any]:
    """Return valid Shapely polygons, cut down to a region."""
    import shapely

    shapes = _polygons(rings)
    # An outline that crosses itself becomes the areas that Tiled fills; a buffer of nothing drops
    # the stray lines that this can leave.
    broken = ~shapely.is_valid(shapes)
    shapes[broken] = shapely.buffer(shapely.make_valid(shapes[broken]), 0)
    frame = shapely.Polygon(region)
    shapely.prepare(frame)
    jutting = ~shapely.covers(frame, shapes)
    shapes[jutting] = shapely.buffer(shapely.intersection(shapes[jutting], frame), 0)
    return np.asarray(shapes)


def _covers(
    shapes: NDArray[Any], centers: NDArray[Any], cell: Points, coverage: Coverage, slack: float
) -> NDArray[np.bool_]:
    """Tell for each pair of a shape and a cell whether the shape counts there."""
    import shapely

    if coverage is Coverage.HALF:
        cells: Any = shapely.polygons(centers[:, None] + cell)
        # On the lattice, every cell's area is 1.
        return np.asarray(shapely.area(shapely.intersection(shapes, cells)) >= 0.5 - slack)
    covered = np.asarray(shapely.intersects_xy(shapes, *(centers + slack * np.array(NUDGE)).T))
    if coverage is Coverage.ANY:
        cells = shapely.polygons(centers[~covered, None] + cell * (1 - 2 * slack))
        covered[~covered] = shapely.intersects(shapes[~covered], cells)
    return covered


def _halve(blocks: Blocks, column: int) -> Blocks:
    """Split blocks along u (column 1) or v (column 2)."""
    low, high = blocks.copy(), blocks.copy()
    low[:, column + 2] = high[:, column] = (blocks[:, column] + blocks[:, column + 2]) // 2
    return np.vstack([low[low[:, column] < low[:, column + 2]], high])
