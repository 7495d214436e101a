"""Finds the square cells that simple polygons cover, by scan lines and for all of them at once.

A cell is covered if its centre is inside. With "any" coverage, so is a cell that an edge enters.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.tiled.rasterise.allowance import EDGES, Allowance
from navmesh_grid.tiled.read.outlines import Points, Rings, counting

Blocks = NDArray[np.int64]
"""Rows of (tag, first u, first v, last u + 1, last v + 1)."""

NUDGE = (1.0, 0.618)
"""Shifts each cell's centre, in units of `slack`, so that a centre on an edge is on one side."""

_UPRIGHT = 1e-9  # In cells: an edge that strays less runs along an axis.
_NO_AREA = 1e-12  # In cells.


class Edges:
    """The sides of some outlines on the lattice, each from (x, y) and with its outline's tag.

    Attributes:
        is_box: By outline, whether it is a rectangle along the axes.
        is_convex: By outline, whether it turns one way only and goes round once.
        is_flat: By outline, whether all its corners are in line.
    """

    def __init__(self, rings: Rings) -> None:
        self.rings, following = rings, rings.following()
        self.tags = np.repeat(np.arange(len(rings.counts)), rings.counts)
        self.x, self.y = (np.ascontiguousarray(each) for each in rings.points.T)
        self.to_x, self.to_y = self.x[following], self.y[following]
        dx, dy = self.to_x - self.x, self.to_y - self.y
        turns, falls = dx * dy[following] - dy * dx[following], dy > 0
        left, right = self._count(turns > _UPRIGHT**2), self._count(turns < -(_UPRIGHT**2))
        slanted = self._count((np.abs(dx) > _UPRIGHT) & (np.abs(dy) > _UPRIGHT))
        one_way = np.maximum(left, right) == rings.counts
        self.is_convex = one_way & (self._count(falls != falls[following]) <= 2)
        self.is_box = self.is_convex & (slanted == 0)
        x, y = (np.repeat(each[rings.starts], rings.counts) for each in (self.x, self.y))
        self.is_flat = self._count(np.abs((self.x - x) * dy - (self.y - y) * dx) > _NO_AREA) == 0

    def _count(self, marked: NDArray[np.bool_]) -> NDArray[np.int32]:
        return np.add.reduceat(marked, self.rings.starts, dtype=np.int32)


def covered_spans(
    edges: Edges,
    wanted: NDArray[np.bool_],
    region: Points,
    any_part: bool,
    slack: float,
    allowance: Allowance,
) -> Iterator[Blocks]:
    """Yield the blocks that the `wanted` outlines cover, within the box round a region."""
    scan = _Scan(region, slack, allowance)
    yield scan.boxes(edges, np.flatnonzero(wanted & edges.is_box), any_part)
    rows = np.flatnonzero((wanted & ~edges.is_box)[edges.tags])
    sides = [each[rows] for each in (edges.tags, edges.x, edges.y, edges.to_x, edges.to_y)]
    yield scan.insides(*sides)
    if any_part:
        yield scan.entered(*sides)


class _Scan:
    def __init__(self, region: Points, slack: float, allowance: Allowance) -> None:
        self._low, self._high = np.floor(region.min(axis=0)), np.ceil(region.max(axis=0)) + 1
        self._reach, self._allowance = 0.5 - slack, allowance
        self._nudge = [slack * each for each in NUDGE]

    def boxes(self, edges: Edges, tags: NDArray[Any], any_part: bool) -> Blocks:
        starts = edges.rings.starts
        ends = [
            [reduce.reduceat(values, starts)[tags] for reduce in (np.minimum, np.maximum)]
            for values in (edges.x, edges.y)
        ]
        cover = self._touched if any_part else self._between
        (left, right), (top, bottom) = (cover(axis, *ends[axis]) for axis in (0, 1))
        return _blocks(tags, left, top, right, bottom)

    def insides(self, tags: Any, x: Any, y: Any, to_x: Any, to_y: Any) -> Blocks:
        first, end = self._between(1, np.minimum(y, to_y), np.maximum(y, to_y))
        self._allowance.spend(EDGES, (end - first).sum())
        at, rows = _each_row(first, end)
        share = (rows + self._nudge[1] - y[at]) / (to_y[at] - y[at])
        crossed = x[at] + share * (to_x[at] - x[at])
        order = np.lexsort((crossed, rows, tags[at]))
        enters, leaves = order[0::2], order[1::2]
        left, right = self._between(0, crossed[enters], crossed[leaves])
        return _blocks(tags[at[enters]], left, rows[enters], right, rows[enters] + 1)

    def entered(self, tags: Any, x: Any, y: Any, to_x: Any, to_y: Any) -> Blocks:
        first, end = self._touched(1, np.minimum(y, to_y), np.maximum(y, to_y))
        left, right = self._touched(0, np.minimum(x, to_x), np.maximum(x, to_x))
        # An edge within one cell adds nothing, unless its whole outline may be in there.
        is_first = np.r_[True, tags[1:] != tags[:-1]][: len(tags)]
        news = np.flatnonzero(
            is_first | (end - first != 1) | (right - left != 1) | self._in_gap(x, y)
        )
        at, rows = _each_row(first[news], end[news])
        at = news[at]
        x, y, dx, dy = x[at], y[at], to_x[at] - x[at], to_y[at] - y[at]
        level = dy == 0
        shares = [
            np.where(level, whole, (rows + side - y) / np.where(level, 1, dy)).clip(0, 1)
            for whole, side in ((0, -self._reach), (1, self._reach))
        ]
        a, b = (x + share * dx for share in shares)
        left, right = self._touched(0, np.minimum(a, b), np.maximum(a, b))
        return _blocks(tags[at], left, rows, right, rows + 1)

    def _in_gap(self, x: Any, y: Any) -> Any:
        """Tell whether points are on the borders between cells, which count for neither."""
        return (np.abs(x - x.round()) > self._reach) | (np.abs(y - y.round()) > self._reach)

    def _between(self, axis: int, low: Any, high: Any) -> tuple[Any, Any]:
        """Return the range of the cells whose centres are between two coordinates."""
        first, end = (np.ceil(each - self._nudge[axis]) for each in (low, high))
        return self._clipped(axis, first), self._clipped(axis, end)

    def _touched(self, axis: int, low: Any, high: Any) -> tuple[Any, Any]:
        """Return the range of the cells that overlap the span between two coordinates."""
        first, end = np.ceil(low - self._reach), np.floor(high + self._reach) + 1
        return self._clipped(axis, first), self._clipped(axis, end)

    def _clipped(self, axis: int, values: Any) -> Any:
        return values.clip(self._low[axis], self._high[axis]).astype(np.int64)


def _each_row(first: Any, end: Any) -> tuple[Any, Any]:
    """Return each index once for each row of its range, and that row."""
    counts = (end - first).astype(np.intp)
    indexes = np.repeat(np.arange(len(first)), counts)
    return indexes, first[indexes] + counting(counts)


def _blocks(tags: Any, left: Any, top: Any, right: Any, bottom: Any) -> Blocks:
    blocks: Blocks = np.column_stack([tags, left, top, right, bottom])
    return np.compress((left < right) & (top < bottom), blocks, axis=0)
