"""Which plan a body needs."""

from __future__ import annotations

import math
from typing import NamedTuple

from navmesh_grid.floor_plans.clearance_map import Measure
from navmesh_grid.floor_plans.outline_plan import PlanKey
from navmesh_grid.grid import GridLayers
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.inlined import sizes
from navmesh_grid.search.rules import Diagonals, UnitRules

_PLAY = 0.995  # A disc that exactly filled a door would wedge between its posts.
_BOX_PLAY = 1 - 1e-9  # A box slides along the posts, and its engine allows no overlap at all.
_LEAST_CLEARANCE = 0.01  # In `Geometry.room`.
_SIZES_APART = 2  # Sizes are rounded up to a multiple of this, so that like bodies share a plan.
_PROPORTIONS = 32  # Likewise, the ratio of a box's sides is rounded up to a multiple of 1 / this.
_NOTICEABLE = 1 / 8  # In `Geometry.room`: how far a sprite may stick out of its disc unseen.
_TO_SPARE = 1 / 5  # In tiles. Among outlines, a slanted door this much wider than a disc is open.
_ROUNDING = 1 + 2e-9  # More than `_BOX_PLAY` takes away.


class Build(NamedTuple):
    """A body's size.

    Attributes:
        box: If a physics engine moves it, half the sides of its box.
        full_radius: If its radius was made smaller to fit doors, what it would otherwise be.
    """

    radius: float
    box: tuple[float, float] | None = None
    full_radius: float = 0.0

    @property
    def reach(self) -> float:
        """The larger of its radius and half its box's longer side."""
        return max([self.radius, *(self.box or ())])


def radius_for_doors(layers: GridLayers, size: int) -> float:
    """Return the largest radius with which a unit of some size passes its doors, on any plan."""
    geometry = layers.geometry
    radius = max(size, layers.subdivide) * geometry.room
    if geometry.orientation in ("isometric", "staggered"):
        # The nodes among outlines are in rows, so they only come near the middle of a slanted door.
        radius -= _TO_SPARE / 2 * geometry.stride * layers.subdivide
    return radius


def radius_step(layers: GridLayers) -> float:
    """Return the length to a multiple of which a radius is rounded up."""
    return _SIZES_APART * _grain_of(layers) / _BOX_PLAY


def _grain_of(layers: GridLayers) -> float:
    return layers.geometry.room * _BOX_PLAY / max(sizes.PER_TILE // 2 // layers.subdivide, 1)


def choose(
    layers: GridLayers,
    rules: UnitRules,
    build: Build,
    is_tile_locked: bool = False,
    by_cells: bool = False,
) -> tuple[PlanKey | None, Shape]:
    """Return which plan serves a body (None for the cell plan), and its shape on that plan.

    With `by_cells`, a body that fits in the cells keeps to them, whatever outlines there are.
    """
    geometry = layers.geometry
    if is_tile_locked:
        return None, Shape(geometry.room * _LEAST_CLEARANCE)
    room, halves = geometry.room, [max(half, build.radius) for half in build.box or ()]
    reach = build.reach
    # Four-way units keep to the lanes of the cells, so a partly covered one stays a wall to them.
    keeps_to_lanes = rules.diagonals is Diagonals.NEVER
    sticks_out = not keeps_to_lanes and build.full_radius > reach + _NOTICEABLE * room
    whole = (
        by_cells
        or keeps_to_lanes
        or not (layers.has_outlines or (sticks_out and _nodes_reach_all_cells(layers, rules)))
    )
    if whole and reach <= rules.size * room * _ROUNDING:
        reach -= (rules.size - 1) * room  # A wide unit's graph already leaves this much.
        if halves and geometry.orientation != "hexagonal":
            half = min(max(reach, room * _LEAST_CLEARANCE), room)
            return None, Shape(half, half, half)
        return None, Shape(min(max(reach, room * _LEAST_CLEARANCE), room * _PLAY))
    key = _key_for(layers, reach, halves, build.full_radius * sticks_out)
    largest = key.shape()
    if halves:
        half_x, half_y = min(halves[0], largest.half_x), min(halves[1], largest.half_y)
        return key, Shape(min(reach, largest.clearance), half_x, half_y)
    return key, Shape(min(reach, largest.clearance))


def _nodes_reach_all_cells(layers: GridLayers, rules: UnitRules) -> bool:
    """Tell whether a disc as wide as its cells could go by nodes wherever it can by cells."""
    geometry = layers.geometry
    is_square = geometry.orientation == "orthogonal" and len({*geometry.cell_size}) == 1
    cuts_corners = rules.diagonals is not Diagonals.NO_CORNER_CUTTING
    return is_square and layers.outlines.are_kept and not cuts_corners


def _key_for(layers: GridLayers, reach: float, halves: list[float], preferred: float) -> PlanKey:
    """Round a body's size up, but keep it within any door of whole cells that it fits through."""
    room, play = layers.geometry.room, _BOX_PLAY if halves else _PLAY
    measure = Measure(_grain_of(layers), room, play, 1, (0.0, 0.0))
    while min(reach, measure.door_for(reach)) > sizes.LARGEST * measure.grain * _ROUNDING:
        measure = measure._replace(grain=2 * measure.grain, scale=2 * measure.scale)

    def size_of(half: float) -> int:
        size = math.ceil(half / measure.grain / _SIZES_APART / _ROUNDING) * _SIZES_APART
        in_door = math.ceil(measure.door_for(half) / measure.grain / _ROUNDING)
        return min(size, in_door, sizes.LARGEST)

    def proportion(half: float) -> float:
        rounded = math.ceil(half / reach * _PROPORTIONS / _ROUNDING) / _PROPORTIONS
        in_door = measure.door_for(half) / measure.room_of(size_of(reach))
        return rounded if half == reach or rounded <= in_door * _ROUNDING else in_door

    if halves:
        measure = measure._replace(proportions=(proportion(halves[0]), proportion(halves[1])))
    return PlanKey(measure, size_of(reach), size_of(max(preferred, reach)))
