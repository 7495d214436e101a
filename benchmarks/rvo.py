"""A crowd against pyrvo (RVO2), with the Python that a game needs round that."""

from __future__ import annotations

import math
import random
import statistics
from types import SimpleNamespace
from typing import Any

import numpy as np
import pyrvo
import shapely

from benchmarks import crowds
from benchmarks.racing import timed
from navmesh_grid import Crowd, NavGrid, Navigator, Point

AGENTS, RADIUS, SPEED = 1000, 10.0, 3.5 * crowds.CELL
NEIGHBOURS, NEIGHBOURS_WITHIN = 10, 3 * crowds.CELL
HORIZON, WALL_HORIZON = 1.0, 0.25  # Seconds for which it looks ahead.


class RvoGame:
    """It is given each body's path for nothing, since RVO2 finds none."""

    def __init__(self, grid: NavGrid, paths: list[tuple[Point, ...]]) -> None:
        self._simulator = pyrvo.RVOSimulator(
            crowds.FRAME, NEIGHBOURS_WITHIN, NEIGHBOURS, HORIZON, WALL_HORIZON, RADIUS, SPEED
        )
        for outline in _wall_outlines(grid):
            self._simulator.add_obstacle(outline)
        self._simulator.process_obstacles()
        self.bodies = [SimpleNamespace(position=path[0]) for path in paths]
        self._ahead = [list(path[::-1]) for path in paths]  # The next point is the last.
        for body in self.bodies:
            self._simulator.add_agent(body.position)

    def update(self) -> None:
        simulator = self._simulator
        for number, (body, ahead) in enumerate(zip(self.bodies, self._ahead, strict=True)):
            (x, y), (to_x, to_y) = body.position, ahead[-1]
            distance = math.hypot(to_x - x, to_y - y)
            if distance < RADIUS and len(ahead) > 1:
                ahead.pop()
            scale = SPEED / max(distance, SPEED * crowds.FRAME)
            simulator.set_agent_pref_velocity(number, ((to_x - x) * scale, (to_y - y) * scale))
        simulator.do_step()
        for number, body in enumerate(self.bodies):
            body.position = simulator.get_agent_position(number).to_tuple()


def _wall_outlines(grid: NavGrid) -> list[list[Point]]:
    """Return the rim of each block of wall, anticlockwise."""
    middles = grid.geometry.centers_of(np.argwhere(np.isinf(grid.costs))[:, ::-1])
    cells = shapely.box(*(middles - crowds.CELL / 2).T, *(middles + crowds.CELL / 2).T)
    blocks = shapely.get_parts(shapely.orient_polygons(shapely.union_all(cells).simplify(0)))
    return [list(block.exterior.coords)[:-1] for block in blocks]


def _share_walking(bodies: list[Any], before: list[Point]) -> float:
    least = SPEED * crowds.FRAME / 2
    pairs = zip(bodies, before, strict=True)
    return statistics.mean(math.dist(body.position, place) > least for body, place in pairs)


def measure(seed: int) -> list[tuple[str, str]]:
    grid = crowds.scattered_walls(round(math.sqrt(AGENTS * crowds.CELLS_EACH)))
    nav, crowd, chance = Navigator(grid), Crowd(), random.Random(seed)
    points = list(map(grid.center_of, crowds.largest_region(nav)))
    trips = list(zip(*(chance.sample(points, AGENTS) for _ in range(2)), strict=True))
    peer = RvoGame(grid, [nav.find_world_path(*trip, radius=RADIUS).points for trip in trips])
    bodies = [SimpleNamespace(position=start) for start, _ in trips]
    for body, (_, goal) in zip(bodies, trips, strict=True):
        crowd.add(body, nav, speed=SPEED, radius=RADIUS).move_to(goal)
    times = []
    for _ in range(2 * crowds.FRAMES):
        before = [[body.position for body in each] for each in (bodies, peer.bodies)]
        times.append((timed(crowd.update, crowds.FRAME)[0], timed(peer.update)[0]))
    ours, theirs = np.median(times[crowds.FRAMES :], axis=0)
    walking = map(_share_walking, (bodies, peer.bodies), before)
    return [
        (
            f"Speed of a frame of {AGENTS:,} bodies with a goal each, against pyrvo",
            f"{theirs / ours:.1f}x ({ours * 1e3:.2f} ms; "
            + "{:.0%} walking against {:.0%})".format(*walking),
        )
    ]
