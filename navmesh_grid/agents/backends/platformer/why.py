"""Why a platformer's agent has no way, or waits for a saw or a lift."""

from __future__ import annotations

from navmesh_grid.agents.backends.platformer.machine import PlatformAgent
from navmesh_grid.agents.backends.why import waiting_for_body
from navmesh_grid.agents.bodies import position_of
from navmesh_grid.agents.roster import Roster
from navmesh_grid.agents.states import Phase
from navmesh_grid.explanations.explanation import (
    HAS_A_WAY,
    Explanation,
    Reason,
    sprite_label,
    written,
)
from navmesh_grid.geometry import Point


def why_no_way(agent: PlatformAgent, roster: Roster) -> Explanation:
    (member, level, runner), goal = agent, _goal_of(agent, roster)
    found = level.explain(runner, goal or agent.position)
    if found is not HAS_A_WAY or member.phase not in (Phase.AT_END, Phase.PAUSED):
        return found
    if member.adapter.pose.wait_reason and (queuing := waiting_for_body(roster, member)):
        return queuing
    if not (goal and runner.field and runner.field.reaches):
        return found
    place = written(agent.position, level.graph.level.width)
    sentence = (
        f"Its target is out of reach from the ground. The nearest that it can get is {place}."
    )
    return Explanation(Reason.CUT_OFF, sentence, agent.position, goal=goal)


def why_waiting(agent: PlatformAgent) -> Explanation | None:
    member, level, runner = agent
    if member.adapter.pose.wait_reason or runner.field is None:
        return None
    if (mover := level.graph.mover_near(agent.position)) is None:
        return None
    point = position_of(mover, "body")
    place = written(point, level.graph.level.width)
    sentence = f"It waits for {sprite_label(mover)} at {place} to move."
    return Explanation(Reason.WAITING_FOR_BODY, sentence, point, mover)


def _goal_of(agent: PlatformAgent, roster: Roster) -> Point | None:
    leg, order = agent.member.leg, agent.member.order
    if leg is None:
        return None if order is None else order.rough_destination(roster.feet_of)
    if leg.target.fleeing:
        return None
    return leg.target.point or position_of(leg.target.body, "body")
