"""The calls that a game makes now and then. Each time is that of one call."""

from __future__ import annotations

import contextlib
import io
import statistics
import tempfile
from collections.abc import Callable
from typing import Any

import arcade
import numpy as np

from benchmarks.racing import timed
from benchmarks.survey.frames import Times
from benchmarks.survey.sites import AGENTS, FRAME, Site
from navmesh_grid import Crowd, MapSet, NavGrid, Navigator, load_tiled_maps
from navmesh_grid.arcade import (
    AStarBarrierList,
    SpriteObstacles,
    astar_calculate_path,
    grid_from_sprites,
)
from navmesh_grid.cli import main

MOST_ROUNDS, FEWEST_ROUNDS, ENOUGH_SECONDS = 41, 3, 0.3
FEW = 20
_Calls = dict[str, Callable[[], object]]


def typical(call: Callable[[], object]) -> float:
    """Return the median time of a call, after one that warms up."""
    call()
    times = list[float]()
    while len(times) < FEWEST_ROUNDS or (len(times) < MOST_ROUNDS and sum(times) < ENOUGH_SECONDS):
        times.append(timed(call)[0])
    return statistics.median(times)


def measure(site: Site) -> Times:
    for calls in (
        _making,
        _questions,
        _explanations,
        _edits,
        _other_navigators,
        _crowds,
        _commands,
    ):
        yield from ((name, typical(call)) for name, call in calls(site).items())


def _making(site: Site) -> _Calls:
    grid, (left, bottom, right, top) = site.grid, site.grid.geometry.bounds
    walls = arcade.SpriteList[arcade.SpriteSolidColor](lazy=True, use_spatial_hash=True)
    for y, x in np.argwhere(np.isinf(grid.costs)).tolist():
        walls.append(arcade.SpriteSolidColor(*[round(site.tile)] * 2, *grid.center_of((x, y))))
    text = "\n".join("".join(".#"[cost > 1] for cost in row) for row in grid.costs.tolist())
    followed, crates = grid_from_sprites(walls, (left, right, bottom, top)), site.sprites(FEW)
    obstacles = SpriteObstacles(site.load(), crates)
    mover, size = site.sprite(site.point()), round(site.tile)
    barriers = AStarBarrierList(mover, walls, size, *map(round, (left, right, bottom, top)))

    def slide() -> None:
        crates[0].center_x += 1
        obstacles.update()

    return {
        "`load_tiled`": site.load,
        "`load_tiled_maps` of one": lambda: load_tiled_maps([site.file], walls=site.walls),
        "`MapSet`": lambda: MapSet({"one": grid}),
        "`NavGrid`": lambda: NavGrid(grid.costs),
        "`NavGrid.from_walls`": lambda: NavGrid.from_walls(np.isinf(grid.costs)),
        "`NavGrid.from_text`": lambda: NavGrid.from_text(text),
        "`grid_from_sprites`": lambda: grid_from_sprites(walls, (left, right, bottom, top)),
        "`NavGrid.sync`": followed.sync,
        f"`SpriteObstacles.update`, one of {FEW} moved": slide,
        "`AStarBarrierList.recalculate`": barriers.recalculate,
        "`astar_calculate_path`": lambda: astar_calculate_path(
            site.point(), site.point(), barriers
        ),
        "`Navigator`": lambda: Navigator(grid),
        "`Navigator` and `Navigator.prepare`": lambda: Navigator(grid).prepare(),
        "`Navigator`, and the first agent on it": lambda: Crowd().add(
            mover, Navigator(grid), speed=1
        ),
        "`MapObjects.find`": lambda: grid.objects.find(class_="obstacle"),
        "`MapObjects.having`": lambda: grid.objects.having("cost"),
        "`MapObjects.get`": lambda: grid.objects.get("nobody"),
    }


def _questions(site: Site) -> _Calls:
    nav, cell, point = Navigator(site.grid, cache_size=0), site.cell, site.point
    path, field = nav.find_world_path(point(), point()), nav.distance_field([cell()])
    assert path is not None

    def requested(request: Any) -> None:
        while not request.done:
            nav.update()

    def some() -> list[Any]:
        return [cell() for _ in range(FEW)]

    return {
        "`Navigator.find_path`": lambda: nav.find_path(cell(), cell()),
        f"`Navigator.find_path`, {FEW} `blocked`": lambda: nav.find_path(
            cell(), cell(), blocked=some()
        ),
        "`Navigator.find_world_path`": lambda: nav.find_world_path(point(), point()),
        "`Navigator.find_world_path` with `radius`": lambda: nav.find_world_path(
            point(), point(), radius=site.radius
        ),
        f"`Navigator.find_nearest` of {FEW}": lambda: nav.find_nearest(cell(), some()),
        f"`Navigator.find_paths`, {FEW}": lambda: nav.find_paths(zip(some(), some(), strict=True)),
        "`Navigator.smooth`": lambda: nav.smooth(path),
        "`Navigator.is_walkable`": lambda: nav.is_walkable(path),
        "`Navigator.regions`": nav.regions,
        "`Navigator.reachable` within 10": lambda: nav.reachable(cell(), 10),
        "`Navigator.distance_field`": lambda: nav.distance_field([cell()]),
        "`Navigator.flee_field`": lambda: nav.flee_field([cell()]),
        "`DistanceField.costs` of a new field": lambda: nav.distance_field([cell()]).costs,
        "`DistanceField.next_cell`": lambda: field.next_cell(cell()),
        "`DistanceField.path_from`": lambda: field.path_from(cell()),
        "`Navigator.field_of_view` of radius 10": lambda: nav.field_of_view(cell(), 10),
        "`Navigator.random_point`": nav.random_point,
        "`Navigator.random_point`, hidden": lambda: nav.random_point(
            point(), max_distance=site.sight, radius=site.radius, hidden=True
        ),
        "`Navigator.request_path` and `Navigator.update`": lambda: requested(
            nav.request_path(cell(), cell())
        ),
        "`Navigator.request_world_path`, the same": lambda: requested(
            nav.request_world_path(point(), point())
        ),
        "`Navigator.request_field`, the same": lambda: requested(nav.request_field([cell()])),
        "`Navigator.trace`, all of its steps": lambda: list(nav.trace(cell(), cell())),
        "`Navigator.cache_info` and `Navigator.cache_clear`": lambda: (
            nav.cache_info(),
            nav.cache_clear(),
        ),
        f"`Navigator.set_penalties` of {FEW} cells": lambda: nav.set_penalties(
            dict.fromkeys(some(), 2)
        ),
    }


def _explanations(site: Site) -> _Calls:
    grid, (x, y) = site.load(), site.cell()
    ring = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    grid.add_obstacle([cell for cell in ring if cell in grid])
    nav, (left, bottom) = Navigator(grid, cache_size=0), grid.center_of((x, y))

    def ends() -> tuple[Any, Any]:
        return site.point(), (left + site.chance.random(), bottom)

    return {
        "`Navigator.explain`, with a way": lambda: nav.explain(
            site.point(), site.point(), radius=site.radius
        ),
        "`Navigator.explain`, cut off": lambda: nav.explain(*ends(), radius=site.radius),
        "`Navigator.explain`, too narrow": lambda: nav.explain(
            site.point(), site.point(), radius=1.4 * site.tile
        ),
        "`Navigator.find_world_path` with `radius` and `closest`, cut off": lambda: (
            nav.find_world_path(*ends(), closest=True, radius=site.radius)
        ),
    }


def _edits(site: Site) -> _Calls:
    """Each edit is made and undone, and a navigator takes in both."""
    grid = site.load()
    nav, cell, home = Navigator(grid), site.cell, site.cell()

    def noticed(edit: Callable[[], Any], undo: Callable[[Any], object]) -> Callable[[], None]:
        def call() -> None:
            made = edit()
            nav.find_path(home, home)
            undo(made)
            nav.find_path(home, home)

        return call

    def fence() -> Any:
        x, y = cell()
        return grid.add_fence((x, y), (x + 1, y) if (x + 1, y) in grid else (x - 1, y))

    def box() -> Any:
        x, y = site.point()
        return grid.add_world_obstacle(x, x + site.tile, y, y + site.tile)

    def price(cells: list[Any]) -> list[Any]:
        grid.set_costs(cells, 3)
        return cells

    def remove(handle: Any) -> None:
        handle.remove()

    return {
        "`NavGrid.add_obstacle` and `Obstacle.remove`": noticed(
            lambda: grid.add_obstacle([cell()]), remove
        ),
        "`NavGrid.add_world_obstacle`, the same": noticed(box, remove),
        "`NavGrid.add_fence` and `Fence.remove`": noticed(fence, remove),
        "`NavGrid.add_link` and `Link.remove`": noticed(
            lambda: grid.add_link(*site.chance.sample(site.cells, 2)), remove
        ),
        "`NavGrid.set_cost`, and back": noticed(
            lambda: grid.set_cost(home, 3), lambda _: grid.set_cost(home, 1)
        ),
        f"`NavGrid.set_costs` of {FEW}, and back": noticed(
            lambda: price([cell() for _ in range(FEW)]), lambda cells: grid.set_costs(cells, 1)
        ),
        "`NavGrid.add_terrain`": lambda: grid.add_terrain("lava"),
    }


def _other_navigators(site: Site) -> _Calls:
    across, cell, level = site.across, site.cell, site.level
    jumper = level.navigator()

    def place() -> Any:
        return jumper.random_point(rng=site.chance)

    coins = [level.hero(place()) for _ in range(FEW)]
    return {
        "`MapSetNavigator.find_route`": lambda: across.find_route(("0", cell()), ("2", cell())),
        f"`MapSetNavigator.find_nearest` of {FEW}": lambda: across.find_nearest(
            ("0", cell()), [("2", cell()) for _ in range(FEW)]
        ),
        "`MapSetNavigator.explain`": lambda: across.explain(
            ("0", site.point()), ("2", site.point())
        ),
        "`MapSet.add_link`, and removing it": lambda: across.maps.add_link(
            ("0", cell()), ("2", cell())
        ).remove(),
        "`PlatformNavigator`": level.navigator,
        "`PlatformNavigator.random_point`": place,
        "`PlatformNavigator.find_world_path`": lambda: jumper.find_world_path(
            *(each.position for each in site.chance.sample(coins, 2))
        ),
        "`PlatformNavigator.explain`": lambda: jumper.explain(
            *(each.position for each in site.chance.sample(coins, 2))
        ),
        f"`PlatformNavigator.unreachable` of {FEW}": lambda: jumper.unreachable(
            coins[0].position, coins
        ),
    }


def _crowds(site: Site) -> _Calls:
    troop, pick = site.patrols(), site.chance.choice
    crowd, agents, saved = troop.crowd, troop.agents, troop.crowd.save()
    sprites, path = (
        iter(site.sprites(4 * MOST_ROUNDS)),
        site.nav.find_path(site.cell(), site.cell()),
    )
    assert path is not None

    def avoid() -> None:
        crowd.avoid(sprite := next(sprites))
        crowd.remove(sprite)

    def door() -> None:
        shut = site.grid.add_obstacle([site.cell()])
        crowd.update(FRAME)
        shut.remove()

    return {
        f"`Crowd.save` of {AGENTS}": crowd.save,
        f"`Crowd.restore` of {AGENTS}": lambda: crowd.restore(saved),
        "`Crowd.update` after a door has opened and another has shut": door,
        "`Crowd.add` and `Crowd.remove`": lambda: crowd.remove(
            crowd.add(next(sprites), site.nav, speed=9)
        ),
        "`Crowd.avoid` and `Crowd.remove`": avoid,
        "`Crowd.place`": lambda: crowd.place(pick(agents), site.point()),
        "`Agent.push`": lambda: pick(agents).push((site.tile, 0)),
        "`Agent.walk`": lambda: pick(agents).walk(path),
        "`Agent.radius = ` another": lambda: setattr(
            pick(agents), "radius", site.radius * site.chance.uniform(0.9, 1)
        ),
        f"`Crowd.move_group` of {FEW}": lambda: crowd.move_group(agents[:FEW], site.point()),
    }


def _commands(site: Site) -> _Calls:
    """Starting Python is left out."""

    def command(name: str, *more: str) -> Callable[[], None]:
        def call() -> None:
            flags = [f"--walls={each}" for each in site.walls or ()]
            with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
                output = ["-o", f"{folder}/map.png"] * (name == "render")
                main([name, str(site.file), *more, *flags, *output])

        return call

    ends, radius = ["{},{}".format(*site.cell()) for _ in range(2)], f"--radius={site.radius}"
    return {
        "`navmesh-grid info`": command("info"),
        "`navmesh-grid path`": command("path", *ends),
        "`navmesh-grid render`": command("render"),
        "`navmesh-grid check`": command("check"),
        "`navmesh-grid check --radius`": command("check", radius),
    }
