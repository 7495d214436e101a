"""Which plan a body needs."""

from __future__ import annotations

import math
from typing import NamedTuple

from navmesh_grid.floor_plans.cell_plan import CellPlan, TilePlan
from navmesh_grid.floor_plans.outline_plan import OutlinePlan
from navmesh_grid.floor_plans.plan import FloorPlan
from navmesh_grid.grid import GridLayers
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.queries.pathfinder import Pathfinder, Settings
from navmesh_grid.search.rules import Diagonals

_PLAY = 0.995  # A disc that exactly filled a door would wedge between its posts.
_BOX_PLAY = 1 - 1e-9  # A box slides along them, and its engine allows no overlap at all.
_LEAST_CLEARANCE = 0.01  # In `Geometry.room`.
_SIZES_PER_TILE = 32  # Radii are rounded up to one of these, so that like bodies share a plan.
_ROUNDING = 1 + 1e-9


class Build(NamedTuple):
    """A body's size: its radius and, if a physics engine moves it, half the sides of its box."""

    radius: float
    box: tuple[float, float] | None = None


class PlanKey(NamedTuple):
    """The arguments of the `Shape` that an outline plan is for."""

    clearance: float
    half_x: float = 0.0
    half_y: float = 0.0


def choose(
    layers: GridLayers, settings: Settings, build: Build, is_tile_locked: bool = False
) -> tuple[PlanKey | None, Shape]:
    """Return which plan serves a body (None for that of cells), and its shape on that plan."""
    geometry, rules = layers.geometry, settings.rules
    if is_tile_locked:
        return None, Shape(geometry.room * _LEAST_CLEARANCE)
    room, halves = geometry.room, [max(half, build.radius) for half in build.box or ()]
    reach = max([build.radius, *halves])
    # Four-way units keep to the lanes of the cells, so a partly covered one stays a wall to them.
    whole = rules.diagonals is Diagonals.NEVER or not layers.has_outlines
    if whole and reach <= rules.size * room * _ROUNDING:
        reach -= (rules.size - 1) * room  # A wide unit's graph already leaves this much.
        if halves and geometry.orientation != "hexagonal":
            half = min(max(reach, room * _LEAST_CLEARANCE), room)
            return None, Shape(half, half, half)
        return None, Shape(min(max(reach, room * _LEAST_CLEARANCE), room * _PLAY))
    grain = geometry.stride * layers.subdivide / _SIZES_PER_TILE

    def rounded(half: float, play: float) -> float:
        """Round up, but shut no door of a whole number of cells that the body fits through."""
        door = math.ceil(half / room / _ROUNDING) * room * play
        return min(math.ceil(half / grain / _ROUNDING) * grain, door)

    if halves:
        key = PlanKey(*(rounded(half, _BOX_PLAY) for half in (reach, *halves)))
        return key, Shape(*map(min, (reach, *halves), key))
    key = PlanKey(rounded(reach, _PLAY))
    return key, Shape(min(reach, key.clearance))


def make_plan(
    layers: GridLayers, original: Pathfinder, key: PlanKey | None, is_tile_locked: bool = False
) -> FloorPlan:
    """Make a plan that shares nothing with a navigator's pathfinder."""
    if key is None:
        return (TilePlan if is_tile_locked else CellPlan)(layers, original.fork())
    return OutlinePlan(layers, original.settings, original.unit.geometry, Shape(*key))
