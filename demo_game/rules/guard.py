"""A guard: patrols, chases on sight, searches, and goes back to his round."""

from __future__ import annotations

import math
from enum import Enum

from demo_game.rules.game import Body
from navmesh_grid import AgentState, Crowd, MapObject, Navigator, Point

SIGHT, VIEW = 5.0, 76.0
"""How many cells ahead a guard sees, and how many degrees wide."""

LOW_TERRAINS = ("water",)
"""What stops feet but not eyes."""

_WALK, _RUN = 1.1, 2.0  # Cells a second on grass.
_HEARING, _PURSUIT_SIGHT = 1.3, 6.5
_NOTICE_TIME, _LOSE_TIME, _LOOK_TIME, _SEARCH_TIME = 0.45, 0.9, 2.5, 8.0
_TURN_SPEED = 290


class Mode(Enum):
    PATROL = "patrolling"
    CHASE = "chasing"
    SEARCH = "searching"


class Guard:
    """Walks a route that was drawn in Tiled.

    Attributes:
        suspicion: Rises to 1 while he sees the player, and then the chase begins.
        is_shouting: He is chasing the player, and has him in sight.
    """

    def __init__(self, crowd: Crowd, nav: Navigator, route: MapObject) -> None:
        self.route, self._cell = route, nav.grid.geometry.cell_size[0]
        (x, y), (next_x, next_y) = route.points[:2]
        self.body = Body((x, y), angle=-math.degrees(math.atan2(next_y - y, next_x - x)))
        self.agent = crowd.add(
            self.body,
            nav,
            speed=_WALK * self._cell,
            radius=0.3 * self._cell,
            terrain_speed=True,
            facing="right",
            turn_speed=_TURN_SPEED,
        )
        self.agent.patrol(route, pause=0.8)
        self.mode, self.suspicion, self.is_shouting = Mode.PATROL, 0.0, False
        self._round = self.agent.order
        self._last_seen = self.body.position
        self._unseen_for = self._looked_for = 0.0

    def ahead(self, cells: float, degrees: float = 0) -> Point:
        """Return a point in front of him, or so many degrees to his left."""
        (x, y), turn = self.body.position, math.radians(degrees - self.body.angle)
        return x + cells * self._cell * math.cos(turn), y + cells * self._cell * math.sin(turn)

    def sees(self, body: Body) -> bool:
        all_round = _PURSUIT_SIGHT if self.mode is Mode.CHASE else _HEARING
        return any(
            self.agent.can_see(
                body, distance=cells * self._cell, angle=angle, see_through=LOW_TERRAINS
            )
            for cells, angle in ((SIGHT, VIEW), (all_round, 360))
        )

    def give_chase(self, player: Body) -> None:
        """Go after a player whom he sees, or whom another has pointed out."""
        if self.mode is Mode.PATROL:
            self._round = self.agent.order
        self._last_seen, self._unseen_for = player.position, 0.0
        self._become(Mode.CHASE, _RUN)
        self.agent.chase(player)

    def update(self, player: Body, delta_time: float) -> None:
        if sees := self.sees(player):
            self.suspicion = min(self.suspicion + delta_time / _NOTICE_TIME, 1)
        else:
            self.suspicion = max(self.suspicion - delta_time, 0)
        self._unseen_for += delta_time
        self.is_shouting = sees and (self.suspicion == 1 or self.mode is Mode.CHASE)
        if self.is_shouting:
            self.give_chase(player)
        elif self.mode is Mode.CHASE and self._unseen_for > _LOSE_TIME:
            self._become(Mode.SEARCH, (_WALK + _RUN) / 2)
            self._looked_for = 0.0
            self.agent.move_to(self._last_seen)
        elif self.mode is Mode.SEARCH:
            self._search(delta_time)

    def _search(self, delta_time: float) -> None:
        if self.agent.state is not AgentState.MOVING:
            self._looked_for += delta_time
            self.agent.face(self.ahead(1, 360 * delta_time / _LOOK_TIME))
        if self._round and (self._looked_for > _LOOK_TIME or self._unseen_for > _SEARCH_TIME):
            self._become(Mode.PATROL, _WALK)
            self.agent.resume(self._round)

    def _become(self, mode: Mode, pace: float) -> None:
        self.mode = mode
        self.agent.speed = pace * self._cell
