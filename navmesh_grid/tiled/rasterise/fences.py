"""Finds the steps between cells that a polyline crosses."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import STEPS, Geometry
from navmesh_grid.tiled.rasterise.canvas import counting
from navmesh_grid.tiled.rasterise.raster import BATCH
from navmesh_grid.tiled.read.outlines import Points

Segments = NDArray[np.float64]
"""Rows of (rank, start u, start v, end u, end v), on the lattice."""

_AROUND = np.array([(0, 0), *STEPS])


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

    Attributes:
        bits: By ``[y, x]``, a bit for each forbidden direction, set from both sides.
        steps: By rank, how many steps that fence was the first to forbid.
    """

    def __init__(
        self, geometry: Geometry, region: Points, opened: NDArray[Any], highest: int, slack: float
    ) -> None:
        self._geometry, self._opened, self._slack = geometry, opened.reshape(-1), slack
        self._low, self._high = region.min(axis=0), region.max(axis=0)
        self.bits = np.zeros((geometry.height, geometry.width), np.uint8)
        self.steps = np.zeros(highest + 1, np.int64)

    def add(self, segments: Segments) -> None:
        # Swelling the fences by a hair, unevenly, takes them off any cell centre, so that each
        # cell is on one side. Outward, so that a fence along the rim leaves the rim inside.
        middle = (self._low + self._high) / 2 + (0.2137, 0.3719)
        swell = self._slack * np.array((0.0731, 0.0457)) / (self._high - self._low)
        starts, ends = (at + (at - middle) * swell for at in (segments[:, 1:3], segments[:, 3:]))
        ranks = segments[:, 0].astype(np.int64)
        for owners, cells in self._cells_along(starts, ends):
            for direction in self._geometry.directions:
                self._cross(starts[owners], ends[owners], ranks[owners], cells, direction)

    def _cells_along(
        self, starts: Points, ends: Points
    ) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
        """Yield segments' indexes with cells, among them one end of each step that they cross."""
        along = ends - starts
        safe = np.where(along == 0, 1e-30, along)
        limits = np.sort([(self._low - starts) / safe, (self._high - starts) / safe], axis=0)
        enter, leave = limits[0].max(axis=1).clip(0, 1), limits[1].min(axis=1).clip(0, 1)
        lengths = np.abs(along).max(axis=1) * (leave - enter)
        counts = np.where(leave > enter, np.ceil(lengths) + 1, 0).astype(np.int64)
        cuts = np.flatnonzero(np.diff(counts.cumsum() // BATCH)) + 1
        for batch in np.split(np.arange(len(counts)), cuts):
            owners = np.repeat(batch, counts[batch])
            share = counting(counts[batch]) / (counts[owners] - 1)
            share = enter[owners] + share * (leave - enter)[owners]
            samples = (starts[owners] + along[owners] * share[:, None]).round().astype(np.int64)
            yield np.repeat(owners, len(_AROUND)), (samples[:, None] + _AROUND).reshape(-1, 2)

    def _cross(
        self, starts: Points, ends: Points, ranks: NDArray[Any], cells: NDArray[Any], direction: int
    ) -> None:
        """Forbid the step in one direction from each cell whose segment crosses it."""
        step, along = np.array(STEPS[direction]), ends - starts
        here, there = _side(along, cells - starts), _side(along, cells + step - starts)
        straddled = _side(step, starts - cells) * _side(step, ends - cells) <= 0
        hit = ((here > 0) != (there > 0)) & straddled
        share = here[hit] / (here[hit] - there[hit])
        near, far = (self._geometry.positions_at(*(cells[hit] + by).T) for by in (0, step))
        kept = (near >= 0) & (far >= 0)
        near, far, share, ranks = near[kept], far[kept], share[kept], ranks[hit][kept]
        # A fence is lifted by a walkable thing over the place where the step meets it.
        lifted_near, lifted_far = self._opened[near] > ranks, self._opened[far] > ranks
        on_border = lifted_near | lifted_far if direction < 4 else lifted_near & lifted_far
        lifted = np.where(share < 0.5, lifted_near, lifted_far)
        lifted = np.where(np.abs(share - 0.5) < self._slack, on_border, lifted)
        bits = self.bits.reshape(-1)
        fresh = np.flatnonzero(~lifted & (bits[near] >> direction & 1 == 0))
        fresh = fresh[np.unique(near[fresh], return_index=True)[1]]
        np.add.at(self.steps, ranks[fresh], 1)
        bits[near[fresh]] |= 1 << direction
        bits[far[fresh]] |= 1 << (direction ^ 2)


def _side(along: NDArray[Any], to: NDArray[Any]) -> NDArray[Any]:
    side: NDArray[Any] = along[..., 0] * to[..., 1] - along[..., 1] * to[..., 0]
    return side
