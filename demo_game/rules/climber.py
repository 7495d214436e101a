"""The hero of the Cliffs, who passes between Arcade's engine and the crowd."""

from __future__ import annotations

import math

from demo_game.rules.cliff_level import JUMP_SPEED, LOW_JUMP, Level, Sprite, SpriteList, make_body
from demo_game.rules.game import FRAME
from navmesh_grid import Agent, Crowd, Point

HEIGHT, SPEED = 28, 3.0  # Pixels, and pixels a tick.

_JUMPS = 2
_SUNK = 1  # Pixels by which the feet may be in a plank, and still be on it.
_FOOTING = 10  # Pixels. Walking down a slope, the engine leaves the ground by nearly this much.
_KNOCK_BACK, _KNOCK_UP = 2.0, 5.0  # Pixels a tick.
_REELING_TICKS = 20


class Climber:
    """Keys move the body through the engine; a click makes it an agent until the next key.

    Attributes:
        keys: The direction in which the keys are pushing.
        goal: Where it has been sent, if it has.
        agent: None while the engine has the body.
    """

    def __init__(self, level: Level, crowd: Crowd, start: Point) -> None:
        self._level, self._crowd, self.start = level, crowd, start
        self.body = make_body(start, HEIGHT)
        self.nav, self._engine = level.navigator(self.body, SPEED, _JUMPS), level.engine(self.body)
        self._underfoot: SpriteList[Sprite] = SpriteList(lazy=True)  # The planks that are solid.
        self._engine.walls.append(self._underfoot)
        self._jumps_left, self._was_up = _JUMPS, False
        self.keys: Point = 0, 0
        self.goal: Point | None = None
        self.agent: Agent | None = None
        self._reeling = 0

    @property
    def action(self) -> str:
        """What it is doing, in the words of `Agent.action`."""
        if self.agent:
            return self.agent.action
        if self.body.change_y > 0:
            return "climb" if self._engine.is_on_ladder() else "jump"
        if self._engine.can_jump(_FOOTING):
            return "walk" if self.body.change_x else "stand"
        return "climb" if self._engine.is_on_ladder() else "fall"

    def knock(self, right: float) -> None:
        """Throw it to one side, on the engine. For a moment keys and clicks have to wait."""
        self._leave_crowd()
        self.body.velocity = math.copysign(_KNOCK_BACK, right), _KNOCK_UP
        self._reeling = _REELING_TICKS

    def go_back_to_start(self) -> None:
        self._leave_crowd()
        self.body.position, self.goal, self._reeling = self.start, None, 0
        self.body.stop()

    def tick(self) -> None:
        """Move the lifts once, and the body unless the crowd's update, which is next, will."""
        if any(self.keys):
            self.goal = None
        if self._reeling:
            self._reeling -= 1
            self._update_engine()
        elif self.goal:
            self.agent = self.agent or self._crowd.add(self.body, self.nav, name="climber")
            self.agent.move_to(self.goal)
            self._level.move_lifts()
        else:
            self._leave_crowd()
            self._play_keys()
            self._update_engine()

    def _update_engine(self) -> None:
        """A plank is solid only to a body that comes down on it, and is not told to drop."""
        body, may_land = self.body, self.body.change_y <= 0 and self.keys[1] >= 0
        self._underfoot.clear()
        planks = self._level.planks if may_land else ()
        self._underfoot.extend(each for each in planks if body.bottom >= each.top - _SUNK)
        self._engine.update()

    def _play_keys(self) -> None:
        right, up = self.keys
        self.body.change_x = right * SPEED
        if self.body.change_y <= 0 and self._engine.can_jump(_FOOTING):
            self._jumps_left = _JUMPS
        else:
            self._jumps_left = min(self._jumps_left, _JUMPS - 1)
        if self._engine.is_on_ladder():
            self.body.change_y = up * SPEED
        elif up > 0 and not self._was_up and self._jumps_left:
            self.body.change_y, self._jumps_left = JUMP_SPEED, self._jumps_left - 1
        elif up <= 0 and self._was_up and self.body.change_y > 0:
            self.body.change_y *= LOW_JUMP
        self._was_up = up > 0

    def _leave_crowd(self) -> None:
        """Give the body back to the engine, so that a jump which it is in goes on."""
        if self.agent:
            self.body.change_y = self.agent.velocity[1] * FRAME
            self._crowd.remove(self.agent)
            self.agent = None
