"""A guard: patrols, chases on sight, searches, and gives up."""

from __future__ import annotations

import math
from enum import Enum

from demo_game.rules.game import Body
from navmesh_grid import Agent, AgentState, Crowd, MapObject, Navigator, Point

SIGHT, HALF_VIEW = 5.0, math.radians(38)
"""How many cells ahead a guard sees, and how far to each side."""

LOW_TERRAINS = ("water",)
"""What stops feet but not eyes."""

_WALK, _RUN = 1.1, 2.0  # Cells a second on grass.
_HEARING, _PURSUIT_SIGHT = 1.3, 6.5
_NOTICE_TIME, _LOSE_TIME, _LOOK_TIME, _SEARCH_TIME = 0.45, 0.9, 2.5, 8.0
_TURN_RATE = 5.0


class Mode(Enum):
    PATROL = "patrolling"
    CHASE = "chasing"
    SEARCH = "searching"


class Guard:
    """Walks a route that was drawn in Tiled.

    Attributes:
        facing: Where it looks, in radians anticlockwise from east.
        suspicion: Rises to 1 while it sees the player, and then the chase begins.
    """

    def __init__(self, crowd: Crowd, nav: Navigator, route: MapObject) -> None:
        self._nav, self.route = nav, route
        self._cell = nav.grid.geometry.cell_size[0]
        self.body = Body(route.points[0])
        self.agent: Agent = crowd.add(
            self.body, nav, speed=_WALK * self._cell, radius=0.3 * self._cell, terrain_speed=True
        )
        self.facing = bearing(*route.points[:2])
        self.suspicion = 0.0
        self._last_seen = self.body.position
        self._unseen_for = self._looked_for = 0.0
        self._patrol()

    def sees(self, point: Point) -> bool:
        here = self.body.position
        cells = math.dist(here, point) / self._cell
        if self.mode is Mode.CHASE:
            noticed = cells < _PURSUIT_SIGHT
        else:
            ahead = abs(math.remainder(bearing(here, point) - self.facing, math.tau)) < HALF_VIEW
            noticed = cells < (SIGHT if ahead else _HEARING)
        return noticed and self._nav.world_line_of_sight(here, point, see_through=LOW_TERRAINS)

    def update(self, player: Body, delta_time: float) -> None:
        if self.sees(player.position):
            self._last_seen, self._unseen_for = player.position, 0.0
            self.suspicion = min(self.suspicion + delta_time / _NOTICE_TIME, 1)
            if self.suspicion == 1 and self.mode is not Mode.CHASE:
                self._become(Mode.CHASE, _RUN)
                self.agent.chase(player)
        else:
            self._unseen_for += delta_time
            self.suspicion = max(self.suspicion - delta_time, 0)
        if self.mode is Mode.CHASE and self._unseen_for > _LOSE_TIME:
            self._become(Mode.SEARCH, (_WALK + _RUN) / 2)
            self._looked_for = 0.0
            self.agent.move_to(self._last_seen)
        elif self.mode is Mode.SEARCH:
            if self.agent.state is not AgentState.MOVING:
                self._looked_for += delta_time
                self.facing += math.tau * delta_time / _LOOK_TIME
            if self._looked_for > _LOOK_TIME or self._unseen_for > _SEARCH_TIME:
                self._patrol()
        self._turn(delta_time)

    def _patrol(self) -> None:
        self._become(Mode.PATROL, _WALK)
        self.agent.patrol(self.route, pause=0.8)

    def _become(self, mode: Mode, pace: float) -> None:
        self.mode = mode
        self.agent.speed = pace * self._cell

    def _turn(self, delta_time: float) -> None:
        dx, dy = self.agent.velocity
        if math.hypot(dx, dy) > 0.2 * self._cell:
            wanted = math.remainder(math.atan2(dy, dx) - self.facing, math.tau)
            self.facing += math.copysign(min(abs(wanted), _TURN_RATE * delta_time), wanted)


def bearing(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])
