"""SolidAgents: keeps the agents that are walls to a player out of that player's hit box.

Arcade's engine throws a player out of any wall that overlaps it, by as far as it takes. Between two
agents, or an agent and a wall, that can be through the wall.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any, cast

from navmesh_grid.agents.backends.ground.ground_agent import GroundAgent
from navmesh_grid.agents.bodies import BodyAdapter, adapters_near
from navmesh_grid.agents.roster import Roster
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.free.walker import Walker

_NEAR = 4  # In sizes of the player. An agent that is farther off cannot reach it in a frame.


class SolidAgents:
    """This class knows only the physics engines that a grid was given as its walls."""

    def __init__(self, roster: Roster, agents: Mapping[int, GroundAgent]) -> None:
        self._roster, self._agents = roster, agents
        self._stand_ins: dict[Any, BodyAdapter] = {}  # For each player, even outside the crowd.
        self._fenced: list[Walker] = []

    def prepare(self) -> None:
        """Tell each walker which hit box it must keep out of in this frame, if any."""
        for walker in self._fenced:
            walker.avoidance.spared = walker.avoidance.own = None
        self._fenced, before, self._stand_ins = [], self._stand_ins, {}
        for player, walls in self._roster.walls.players():
            stand_in = before.get(player) or BodyAdapter(
                player, "the player", codes.NOBODY, 0, (0, 0)
            )
            self._stand_ins[player] = stand_in
            box, (x, y) = stand_in.measure(), stand_in.feet()
            box.move_to(x, y)
            for adapter in adapters_near(self._roster.adapters(), x, y, _NEAR * 2 * box.extent):
                agent = self._agents.get(adapter.pose.number)
                if agent is None or not (
                    isinstance(adapter.body, Hashable) and adapter.body in walls
                ):
                    continue
                is_after = agent.group is not None and agent.group.target.body is player
                if is_after and agent.group is not None and agent.group.target.is_pursued:
                    agent.group.goal.body.is_solid = True
                walker = cast(Walker, agent.pose)
                walker.avoidance.spared, walker.avoidance.own = box, adapter.measure()
                self._fenced.append(walker)
