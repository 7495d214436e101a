"""Fitting: measures a body, and works out its disc from that and from its options."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from navmesh_grid.agents.bodies import BodyAdapter, position_of
from navmesh_grid.agents.hit_boxes import BodyBox, box_round, hit_box_of, rounded, turned_box_of
from navmesh_grid.agents.options.options import Options, as_radius
from navmesh_grid.agents.protocols import Driver
from navmesh_grid.agents.pymunk_driver import driver_for, engine_outline
from navmesh_grid.checks import MAX_MEASURE, MIN_RADIUS, as_point
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.floor_plans.choice import Build, radius_for_doors
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.locomotion.gait import Gait
from navmesh_grid.platforms import PlatformNavigator
from navmesh_grid.strict import internals

_USUAL_RADIUS = 1 / 3  # In tiles, for a body that has no size.
_MOST_SWEPT = 0.9  # The largest share of a door that a tank's disc may fill, to cover its corners.


class Fitting(NamedTuple):
    """What measuring a body gives, for some options. `Member` has the same attributes."""

    adapter: BodyAdapter
    build: Build
    offset: Point
    box: BodyBox


def driver_of(body: Any, options: Options) -> Driver | None:
    """Return the driver that was given, or else one for the Pymunk engine that the body is in."""
    return driver_for(body) if options.driver is None else options.driver


def box_of(body: Any, driver: Driver | None, options: Options) -> BodyBox:
    """Return a body's box. For a driven body, this is the box that its engine sees."""
    if driver is None:
        return hit_box_of(body)
    is_turned = options.facing is None
    if corners := engine_outline(body, is_turned):
        return box_round(rounded(corners))
    return turned_box_of(body) if is_turned else hit_box_of(body)


def fit(body: Any, number: int, options: Options, box: BodyBox | None = None) -> Fitting:
    """Make the adapter that will move a body. Unless its box is given, measure it as it now is."""
    position_of(body, options.title)
    if options.write_velocity and not (hasattr(body, "change_x") and hasattr(body, "change_y")):
        raise InvalidTypeError(
            f"{options.title} has no change_x and change_y for write_velocity to set; use an "
            "arcade.Sprite, or read agent.velocity."
        )
    if options.platforms is not None:
        return _fit_runner(body, number, options.title, options.platforms)
    nav, feet, driver, facing = (
        options.nav,
        options.anchor,
        driver_of(body, options),
        options.facing,
    )
    box = box or box_of(body, driver, options)
    (middle, halves), radius, full_radius = box, options.radius, 0.0
    if options.tile_locked:
        middle, radius = feet, nav.size * nav.geometry.room
    if radius is None:
        layers = internals(nav.grid)
        cells = max(nav.size, layers.subdivide)
        # A physics engine stops the whole hit box, so that cannot be shrunk to fit a door.
        most = math.inf if driver is not None and halves else radius_for_doors(layers, nav.size)
        radius = min(halves or [cells * nav.geometry.stride * _USUAL_RADIUS])
        # A body that turns swings the middle of its hit box round its position.
        swings = facing is not None and driver is None and not any(feet)
        radius += swings * math.hypot(*middle)
        if options.forward_only and driver is None and halves:
            # It turns on the spot, so where a door allows, its disc takes in its corners too.
            radius = max(radius, min(math.hypot(halves[0], halves[-1]), _MOST_SWEPT * most))
        full_radius = min(radius, MAX_MEASURE) * options.walks_at_any_angle
        radius = as_radius(min(most, radius), options.title)
    if facing is not None or (any(feet) and driver is None) or not any(middle):
        middle = feet
    adapter = BodyAdapter(body, options.title, number, radius, middle)
    adapter.map = options.map
    adapter.steer(driver, facing, options.turn_speed)
    adapter.set_handling(options.acceleration, options.forward_only)
    offset, sides = (middle[0] - feet[0], middle[1] - feet[1]), halves or [radius]
    build = Build(radius, None if driver is None else (sides[0], sides[-1]), full_radius)
    return Fitting(adapter, build, offset, box)


def _fit_runner(body: Any, number: int, name: str, nav: PlatformNavigator) -> Fitting:
    internals(nav).check_body(body, name)
    adapter = BodyAdapter(body, name, number, min(hit_box_of(body)[1]), (0.0, 0.0))
    adapter.steer(None, None, 0.0)
    adapter.gait = Gait(1.0, 0.0)
    return Fitting(adapter, Build(adapter.pose.radius, None), (0.0, 0.0), hit_box_of(body))


def fit_avoided(
    body: Any, number: int, radius: float | None, anchor: Point, name: str | None, tile_locked: bool
) -> BodyAdapter:
    """Make the adapter of a body that the game moves."""
    title = f"the avoided {type(body).__name__}" if name is None else name
    position_of(body, title)
    feet, box = as_point(anchor, f"the anchor of {title}"), hit_box_of(body)
    if radius is None and not (box.halves or tile_locked):
        raise InvalidValueError(f"{title} has no width or height, so you must give it a radius.")
    middle, radius = disc_of_avoided(box, radius, feet, tile_locked)
    return BodyAdapter(body, title, number, as_radius(radius, title), middle)


def disc_of_avoided(
    box: BodyBox, radius: float | None, anchor: Point, tile_locked: bool
) -> tuple[Point, float]:
    """Return an avoided body's disc: the offset of its middle from the body, and its radius."""
    middle = anchor if tile_locked or any(anchor) else box.middle
    return middle, min(box.halves, default=MIN_RADIUS) if radius is None else radius
