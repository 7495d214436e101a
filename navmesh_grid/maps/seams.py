"""Joins the maps of a world where they touch or overlap."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Cell, Point
from navmesh_grid.grid import NavGrid
from navmesh_grid.maps.doors import Doors, Place, Seam
from navmesh_grid.maps.sheet import MARGIN, NO_CLAIM, Sheet
from navmesh_grid.navigator import Navigator
from navmesh_grid.tiled import TiledGrid

_CORNERS = tuple(itertools.product((-1, 1), (-1, 1)))


def join_seams(
    doors: Doors, grids: Mapping[str, TiledGrid], corners: dict[str, Point], scaling: float
) -> None:
    """Link each cell on the rim of an orthogonal map to the cell beyond, on any map there."""
    sheets = [
        Sheet(name, grids[name], corner, scaling)
        for name, corner in corners.items()
        if grids[name].geometry.orientation == "orthogonal"
    ]
    near = {
        here: [each for each in sheets if each is not here and here.is_near(each)]
        for here in sheets
    }
    # Every map is judged by the claims as they were loaded, so their order does not matter.
    for sheet, lost in [(sheet, _outclaimed(sheet, near[sheet])) for sheet in sheets]:
        if lost.any():
            sheet.claims[lost] = NO_CLAIM
            sheet.grid.set_costs(np.argwhere(lost)[:, ::-1] + sheet.grid.origin, math.inf)
    steps: dict[tuple[Place, Place], None] = {}
    for here in sheets:
        for there, bypasses in zip(near[here], _bypasses(here, near[here]), strict=True):
            steps.update(dict.fromkeys(_steps_between(here, there, bypasses)))
    for start, end in steps:
        doors.add(Seam(doors, start, end, 1.0, one_way=True))


def _outclaimed(sheet: Sheet, others: list[Sheet]) -> NDArray[np.bool_]:
    """Return which of a map's cells lie wholly on places that other maps claim more strongly."""
    lost = np.ones(sheet.claims.shape, bool)
    for corner in _CORNERS:
        is_beaten = np.zeros_like(lost)
        for other in filter(sheet.overlaps, others):
            is_beaten |= sheet.sample(other, other.claims, corner) > sheet.claims
        lost &= is_beaten
    return lost


def _bypasses(sheet: Sheet, others: list[Sheet]) -> Iterator[NDArray[np.bool_]]:
    """Yield, for each other map, the cells at which a seam to that map would lead past a wall.

    Where maps overlap, one map may be open over another's wall. A seam there is kept only
    if it can be reached from outside the overlap, by ground that is open on every map.
    """
    is_open = np.isfinite(sheet.grid.costs)
    disputed = np.zeros_like(is_open)
    for other in filter(sheet.overlaps, others):
        walls = np.isinf(other.grid.costs) & (other.claims != NO_CLAIM)
        disputed |= is_open & sheet.sample(other, walls)
    if not disputed.any():
        yield from [disputed] * len(others)
        return
    own_areas, agreed_areas = _areas(is_open), _areas(is_open & ~disputed)
    is_in_doubt = np.isin(own_areas, own_areas[disputed])
    for other in others:
        outside = (sheet.sample(other, other.claims) == NO_CLAIM) & (agreed_areas > 0)
        yield is_in_doubt & ~np.isin(agreed_areas, agreed_areas[outside])


def _areas(is_open: NDArray[np.bool_]) -> NDArray[np.int32]:
    """Number the areas of open cells from 1."""
    return Navigator(NavGrid.from_walls(~is_open), algorithm="astar").regions()


def _steps_between(
    here: Sheet, there: Sheet, bypasses: NDArray[np.bool_]
) -> Iterator[tuple[Place, Place]]:
    """Yield the steps over the rim of one map onto another, and back where the two overlap."""
    for cell, step in here.rim():
        landing = there.claimed_cell_at(here.by_side(cell, step, MARGIN))
        if landing is None or bypasses[here.index_of(cell)]:
            continue
        back = -step[0], -step[1]
        if here.allows(cell, step) and there.allows(_moved(landing, back), step):
            yield (here.name, cell), (there.name, landing)
        # If the other map ends here too, its own rim gives the step back.
        goes_on = there.claimed_cell_at(here.by_side(cell, step, -MARGIN)) is not None
        if goes_on and there.allows(landing, back) and here.allows(_moved(cell, step), back):
            yield (there.name, landing), (here.name, cell)


def _moved(cell: Cell, step: Cell) -> Cell:
    return cell[0] + step[0], cell[1] + step[1]
