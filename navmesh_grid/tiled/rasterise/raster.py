"""Finds the cells that polygons cover.

Each polygon's bounding block of cells is halved until a block is wholly inside, wholly outside
or one cell, so the work follows the length of its edge and not its area. All polygons go through
Shapely together, on the lattice, where every orientation's cells are alike.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Point
from navmesh_grid.tiled.read.outlines import Points

Blocks = NDArray[np.int64]
"""Rows of (tag, first u, first v, last u + 1, last v + 1)."""

BATCH = 2**16

_NUDGE = np.array((1.0, 0.618))


class Coverage(StrEnum):
    """How much of a cell a shape must cover to count there."""

    ANY = "any"
    CENTER = "center"
    HALF = "half"


def covered_blocks(
    outlines: Sequence[Points],
    region: Points,
    corners: Sequence[Point],
    coverage: Coverage,
    slack: float,
) -> Iterator[Blocks]:
    """Yield blocks of covered cells, each tagged with the index of its outline.

    Args:
        outlines: Polygons on the lattice.
        region: A polygon outside which no cell matters.
        corners: A cell's corners, from its centre.
        slack: The share of a cell that may be rounding error.
    """
    if not outlines:
        return
    import shapely

    shapes = polygons_of(outlines, region)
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


def polygons_of(outlines: Sequence[Points], region: Points) -> NDArray[Any]:
    """Return valid Shapely polygons, cut down to a region."""
    import shapely

    owners = np.repeat(np.arange(len(outlines)), [len(outline) for outline in outlines])
    shapes: Any = shapely.polygons(shapely.linearrings(np.vstack(outlines), indices=owners))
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
    # Of two edges that run through centres only one takes them, so a shape keeps its size.
    covered = np.asarray(shapely.intersects_xy(shapes, *(centers + slack * _NUDGE).T))
    if coverage is Coverage.ANY:
        cells = shapely.polygons(centers[~covered, None] + cell * (1 - 2 * slack))
        covered[~covered] = shapely.intersects(shapes[~covered], cells)
    return covered


def _halve(blocks: Blocks, column: int) -> Blocks:
    """Split blocks along u (column 1) or v (column 2)."""
    low, high = blocks.copy(), blocks.copy()
    low[:, column + 2] = high[:, column] = (blocks[:, column] + blocks[:, column + 2]) // 2
    return np.vstack([low[low[:, column] < low[:, column + 2]], high])
