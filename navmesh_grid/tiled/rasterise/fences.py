"""Finds the steps between cells that a polyline crosses."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import STEPS, Geometry, positions_at
from navmesh_grid.kernels.inlined import compass
from navmesh_grid.tiled.rasterise.allowance import CELLS_PER_MARK, MARKS, SLOW_EDGES, Allowance
from navmesh_grid.tiled.rasterise.raster import BATCH
from navmesh_grid.tiled.read.outlines import Points, counting

Segments = NDArray[np.float64]
"""Rows of (rank, start u, start v, end u, end v), on the lattice."""

_AROUND = np.array([(0, 0), *STEPS])
_AXES = np.array([STEPS[direction] for direction in (0, 1, 4, 5)])  # A step along each line.
_OFF_MIDDLE = (0.2137, 0.3719)  # In cells. Any uneven numbers would do, here and below.
_SWELL = np.array((0.0731, 0.0457))  # How far `_swollen` moves points, in units of `slack`.


class _Crossings(NamedTuple):
    """Steps in one direction: from which cells, how far along a fence meets them, and its rank."""

    direction: int
    cells: NDArray[np.int64]
    shares: NDArray[np.float64]
    ranks: NDArray[np.int64]


def segments_of(line: Points, rank: int, slack: float) -> Segments:
    """Return a polyline's segments, each a little longer, so that touching counts as crossing."""
    line = line[np.r_[True, np.abs(np.diff(line, axis=0)).max(axis=1, initial=0) > 1e-9]]
    along = np.diff(line, axis=0)
    if not len(along):
        return np.empty((0, 5))
    along /= np.hypot(*along.T)[:, None]
    # A bend on a cell's centre must not box that cell in. It gets no stubs and, if it is acute,
    # draws back to leave the cell on its wide side.
    on_center = np.abs(line - line.round()).max(axis=1) < slack
    on_center[[0, -1]] &= bool((line[0] == line[-1]).all())
    before, after = np.vstack([along[-1], along]), np.vstack([along, along[0]])
    acute = on_center & ((before * after).sum(axis=1) < -0.01)
    line = line + (after - before) * slack * acute[:, None]
    stubs = np.where(on_center, 1e-9, 2 * slack)
    starts, ends = line[:-1] - along * stubs[:-1, None], line[1:] + along * stubs[1:, None]
    return np.column_stack([np.full(len(starts), rank), starts, ends])


class Fences:
    """The steps that fences forbid.

    Args:
        region: A polygon around the map, on the lattice.
        opened: By ``[y, x]``, the rank up to which a fence over that cell is ignored.
        names: By rank, its terrain name.

    Attributes:
        bits: By ``[y, x]``, a bit for each forbidden direction, set from both sides.
        named: The same for the fences of each name.
        steps: By rank, how many steps that fence was the first to forbid.
    """

    def __init__(
        self,
        geometry: Geometry,
        region: Points,
        opened: NDArray[Any],
        names: list[str],
        slack: float,
        allowance: Allowance,
    ) -> None:
        self._allowance = allowance
        self._geometry, self._opened, self._slack = geometry, opened.reshape(-1), slack
        self._low, self._high = region.min(axis=0), region.max(axis=0)
        self.bits = np.zeros((geometry.height, geometry.width), np.uint8)
        self.named: dict[str, NDArray[np.uint8]] = {}
        self.steps = np.zeros(len(names), np.int64)
        self._names, self._kinds = np.unique(names, return_inverse=True)

    def add(self, segments: Segments) -> None:
        for crossings in self._crossings(segments, self._low, self._high):
            self._forbid(crossings)

    def add_copies(self, segments: Segments, anchors: NDArray[np.int64]) -> None:
        """Add a tile's fences at each of some lattice steps from where they are given."""
        span = self._high - self._low
        for alike in self._alike(segments, anchors):
            first, moves = alike[0], alike - alike[0]
            placed = segments + np.r_[0, first, first]
            for direction, *found in self._crossings(placed, first - span, first + span):
                cells, shares, ranks = _distinct(*found)
                self._allowance.spend(MARKS, len(cells) * len(moves))
                count = max(BATCH // max(len(cells), 1), 1)
                for start in range(0, len(moves) if len(cells) else 0, count):
                    batch = moves[start : start + count]
                    moved = (batch[:, None] + cells).reshape(-1, 2)
                    tiled = (np.tile(each, len(batch)) for each in (shares, ranks))
                    self._forbid(_Crossings(direction, moved, *tiled))

    def _alike(self, segments: Segments, anchors: NDArray[np.int64]) -> list[NDArray[np.int64]]:
        """Group a tile's places so that `_swollen` settles each tie the same way within a group."""
        groups = np.zeros(len(anchors), np.int64)
        for side in self._close_calls(segments[:, 1:3], segments[:, 3:], anchors):
            self._allowance.spend(MARKS, len(anchors))
            if side.any() and not side.all():
                groups = np.unique(2 * groups + side, return_inverse=True)[1]
        return [anchors[groups == group] for group in range(groups.max() + 1)]

    def _close_calls(
        self, starts: Points, ends: Points, anchors: NDArray[np.int64]
    ) -> Iterator[NDArray[np.bool_]]:
        """For each tie, such as a cell's centre on a segment, yield its side at each place."""
        span, on_centers = self._high - self._low, []
        for owners, cells in self._cells_along(starts, ends, -span, span):
            along = (ends - starts)[owners]
            apart = np.abs(_side(along, cells - starts[owners])) / np.hypot(*along.T)
            on_centers += np.column_stack([owners, cells])[apart < self._slack].tolist()
        for owner, *cell in sorted(set(map(tuple, on_centers))):
            start, end = (self._swollen(each[owner] + anchors) for each in (starts, ends))
            yield _side(end - start, cell + anchors - start) > 0
        for point, axis in itertools.product(np.vstack([starts, ends]), _AXES):
            line = _side(axis, point).round()
            if abs(_side(axis, point) - line) < self._slack:
                yield _side(axis, self._swollen(point + anchors) - anchors) > line

    def _swollen(self, points: Points) -> Points:
        """Move points by a hair, unevenly, so that a fence leaves each cell's centre on one side.

        They go outward, so that a fence along the rim leaves the rim inside.
        """
        middle = (self._low + self._high) / 2 + _OFF_MIDDLE
        return np.asarray(
            points + (points - middle) * (self._slack * _SWELL / (self._high - self._low))
        )

    def _crossings(self, segments: Segments, low: Points, high: Points) -> Iterator[_Crossings]:
        """Yield the steps that some segments cross within a box."""
        starts, ends = self._swollen(segments[:, 1:3]), self._swollen(segments[:, 3:])
        for owners, cells in self._cells_along(starts, ends, low, high):
            along, ranks = (ends - starts)[owners], segments[owners, 0].astype(np.int64)
            from_start, from_end = cells - starts[owners], cells - ends[owners]
            here = _side(along, from_start)
            for direction in self._geometry.directions:
                step = np.array(STEPS[direction])
                there = _side(along, from_start + step)
                straddled = _side(step, from_start) * _side(step, from_end) <= 0
                hit = ((here > 0) != (there > 0)) & straddled
                shares = here[hit] / (here[hit] - there[hit])
                yield _Crossings(direction, cells[hit], shares, ranks[hit])

    def _cells_along(
        self, starts: Points, ends: Points, low: Points, high: Points
    ) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
        """Yield segment indexes and nearby cells. Those include one end of every step crossed."""
        along = ends - starts
        safe = np.where(along == 0, 1e-30, along)
        limits = np.sort([(low - starts) / safe, (high - starts) / safe], axis=0)
        enter, leave = limits[0].max(axis=1).clip(0, 1), limits[1].min(axis=1).clip(0, 1)
        lengths = np.abs(along).max(axis=1) * (leave - enter)
        counts = np.where(leave > enter, np.ceil(lengths) + 1, 0).astype(np.int64)
        self._allowance.spend(SLOW_EDGES, counts.sum())
        cuts = np.flatnonzero(np.diff(counts.cumsum() // BATCH)) + 1
        for batch in np.split(np.arange(len(counts)), cuts):
            batch_counts = counts[batch].astype(np.intp)
            owners = np.repeat(batch, batch_counts)
            share = counting(batch_counts) / (counts[owners] - 1)
            share = enter[owners] + share * (leave - enter)[owners]
            samples = (starts[owners] + along[owners] * share[:, None]).round().astype(np.int64)
            yield np.repeat(owners, len(_AROUND)), (samples[:, None] + _AROUND).reshape(-1, 2)

    def _forbid(self, crossings: _Crossings) -> None:
        direction, cells, share, ranks = crossings
        u, v, (du, dv) = *cells.T, STEPS[direction]
        near, far = positions_at(self._geometry, u, v), positions_at(self._geometry, u + du, v + dv)
        kept = np.flatnonzero((near >= 0) & (far >= 0))
        near, far, share, ranks = near[kept], far[kept], share[kept], ranks[kept]
        # A fence is lifted by a walkable thing over the place where the step meets it.
        lifted_near, lifted_far = self._opened[near] > ranks, self._opened[far] > ranks
        is_straight = direction < compass.STRAIGHTS
        on_border = lifted_near | lifted_far if is_straight else lifted_near & lifted_far
        lifted = np.where(share < 0.5, lifted_near, lifted_far)
        lifted = np.where(np.abs(share - 0.5) < self._slack, on_border, lifted)
        near, far, ranks = near[~lifted], far[~lifted], ranks[~lifted]
        fresh = np.flatnonzero(self.bits.reshape(-1)[near] >> direction & 1 == 0)
        np.add.at(self.steps, ranks[fresh[np.unique(near[fresh], return_index=True)[1]]], 1)
        _set_bits(self.bits, direction, near, far)
        kinds = self._kinds[ranks]
        for kind in np.unique(kinds):
            bits = self._bits_of(str(self._names[kind]))
            _set_bits(bits, direction, near[kinds == kind], far[kinds == kind])

    def _bits_of(self, name: str) -> NDArray[np.uint8]:
        if name not in self.named:
            self._allowance.spend(MARKS, self.bits.size / CELLS_PER_MARK)
            self.named[name] = np.zeros(self.bits.shape, np.uint8)
        return self.named[name]


def _set_bits(bits: NDArray[np.uint8], direction: int, near: Any, far: Any) -> None:
    bits.reshape(-1)[near] |= 1 << direction
    bits.reshape(-1)[far] |= 1 << (direction ^ compass.REVERSE)


def _distinct(cells: Any, shares: Any, ranks: Any) -> tuple[Any, Any, Any]:
    """Drop the crossings that are listed more than once."""
    kept = np.sort(np.unique(np.column_stack([cells, shares, ranks]), axis=0, return_index=True)[1])
    return cells[kept], shares[kept], ranks[kept]


def _side(along: NDArray[Any], to: NDArray[Any]) -> NDArray[Any]:
    side: NDArray[Any] = along[..., 0] * to[..., 1] - along[..., 1] * to[..., 0]
    return side
