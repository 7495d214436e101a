"""The lines that show a unit's fences, for the overlay and the ``render`` command."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import STEPS
from navmesh_grid.search.unit_graph import UnitGraph

_ARROW = 0.22  # Of a side: half the width of an arrowhead, and about its length.
WHOLE = slice(None)


class FenceLines(NamedTuple):
    """Each is an (n, 2, 2) array of the world points at the ends of lines.

    Attributes:
        shut: The sides that cannot be crossed either way.
        one_way: The sides that can be crossed one way, each with an arrowhead pointing that way.
    """

    shut: NDArray[np.float64]
    one_way: NDArray[np.float64]


def fence_lines(
    unit: UnitGraph, rows: slice, columns: slice, solid: memoryview[int] | None = None
) -> FenceLines:
    """Return the fence lines round the open cells in some rows and columns of the map.

    Args:
        solid: By cell, the directions of the solid fences to show, if not all.
    """
    graph, geometry, shut, one_way = unit.graph, unit.geometry, [], []
    if not (graph.fenced or graph.directed):
        return FenceLines(np.empty((0, 2, 2)), np.empty((0, 2, 2)))
    ys, xs = np.meshgrid(np.arange(geometry.height)[rows], np.arange(geometry.width)[columns])
    cells, places = (
        unit.lattice.indexes(xs.ravel(), ys.ravel()),
        np.column_stack([xs.flat, ys.flat]),
    )
    unwalled, steps_in = np.asarray(graph.unwalled)[cells], np.asarray(graph.steps_in)[cells]
    is_open = np.asarray(graph.costs)[cells] < np.inf
    barred = unwalled & ~np.asarray(graph.steps_out)[cells]
    if graph.fenced:
        barred |= np.asarray(graph.fences if solid is None else solid)[cells]
    for side, (u, v) in enumerate(geometry.corners):
        from_u, from_v = geometry.corners[side - 1]
        direction = STEPS.index((round(u + from_u), round(v + from_v)))
        picked = np.flatnonzero(is_open & (barred >> direction & 1 == 1))
        centers = geometry.centers_of(places[picked] + geometry.origin)[:, None]
        leads_in = steps_in[picked] >> direction & 1 == 1
        first, last = np.array([geometry.outline[side - 1], geometry.outline[side]])
        middle, along = (first + last) / 2, (last - first) * _ARROW
        tip = middle * (1 - 2 * _ARROW)
        shut.append(centers[~leads_in] + (first, last))
        strokes = (first, last), (middle - along, tip), (middle + along, tip)
        one_way += [centers[leads_in] + stroke for stroke in strokes]
    return FenceLines(np.concatenate(shut), np.concatenate(one_way))
