"""BarrierCalls: asks the game about each barrier that an agent stops at, and keeps the answers."""

from __future__ import annotations

import math
import weakref
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from navmesh_grid.agents.backends.ground.ground_agent import GroundAgent
from navmesh_grid.agents.bindings.barrier_table import FIRST_OBSTACLE, BarrierTable
from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.member import Member, MetBarrier
from navmesh_grid.agents.roster import News
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.barriers import BarrierSensor
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.strict import internals

_ASKS_AGAIN = 3.0  # In tiles. An agent that goes this far from where it was refused asks again.
_ON_TILES = 0.9  # In `Geometry.room`: the radius of a tile-locked body, for leaving a barrier.


class _Question(NamedTuple):
    """What `BarrierTable.state_of` gave when an agent asked, and where that agent was."""

    number: int
    fences: int
    asked_at: Point


@dataclass(slots=True)
class _Asker:
    agent: GroundAgent
    table: BarrierTable
    sensor: BarrierSensor
    questions: dict[MetBarrier, _Question] = field(default_factory=dict)


class BarrierCalls:
    """Serves the agents that have an ``on_obstacle``. Only this class adds to `Member.answers`."""

    def __init__(self, news: deque[News]) -> None:
        self._news, self._askers = news, dict[Member, _Asker]()
        self._tables = weakref.WeakValueDictionary[NavBinding, BarrierTable]()

    def equip(self, agent: GroundAgent) -> None:
        """Give an agent a sensor if it asks at barriers. Otherwise take its sensor away."""
        member, binding = agent.member, agent.binding
        rules, sensor = internals(member.options.nav).settings.rules, None
        self.drop(member)
        if member.asks_at_barriers and rules.costs:
            table = self._tables.get(binding) or BarrierTable(
                binding.layers, rules, not binding.plan.is_cellular
            )
            table.catch_up()
            self._tables[binding], sensor = table, BarrierSensor(table.barriers, _shape_of(agent))
            asker = self._askers[member] = _Asker(agent, table, sensor)
            for met, is_allowed in member.answers.items():
                asker.questions[met] = _Question(*table.state_of(*met), agent.position)
                if is_allowed:
                    sensor.permit(asker.questions[met].number, *agent.position)
        agent.pose.set_sensor(sensor)
        if agent.range is not None:
            agent.range.sensor = agent.pose.sensor

    def drop(self, member: Member) -> None:
        self._askers.pop(member, None)

    def prepare(self) -> None:
        """Before a frame, take in the edits, and forget the answers that no longer apply."""
        for table in self._tables.values() if self._askers else ():
            table.catch_up()
        for member, asker in self._askers.items():
            pose = asker.agent.pose
            asker.sensor.review_permits(pose.x + pose.lag_x, pose.y + pose.lag_y)
            if asker.questions:
                held = (met for met in member.answers if _still_holds(asker, met))
                asker.questions = {met: asker.questions[met] for met in held}
                member.answers = {met: member.answers[met] for met in asker.questions}

    def notice_all(self) -> None:
        for member, asker in self._askers.items():
            if asker.agent.pose.wait_reason == codes.FOR_GAME:
                self.notice(member)

    def barrier_before(self, member: Member) -> MetBarrier | None:
        """Return the barrier that an agent waits at, unless it only queues there."""
        asker = self._askers.get(member)
        if asker is None or asker.agent.pose.wait_reason != codes.FOR_GAME:
            return None
        if asker.sensor.number == codes.NO_BARRIER:
            return None
        cell = asker.table.barriers.lattice.cell(asker.sensor.cell)
        return MetBarrier(cell, asker.sensor.number == codes.ANY_FENCE)

    def notice(self, member: Member) -> None:
        """If an agent waits at a barrier that the game has not been told of, queue its callback."""
        if (met := self.barrier_before(member)) is None or member.adapter.pose.shoved:
            return
        asker = self._askers[member]
        number = asker.sensor.number
        question = _Question(*asker.table.state_of(*met), asker.agent.position)
        if question.number != number:  # The barrier has gone since the agent last looked.
            return
        # Ask once for a whole obstacle. Ask for each cell of a wall, since each breaks by itself.
        asked = member.answers if number >= FIRST_OBSTACLE else member.answers.keys() & {met}
        if all(asker.questions[each].number != number for each in asked):
            asker.questions[met], member.answers[met] = question, False
            self._news.append((member, met))

    def allow(self, member: Member, met: MetBarrier) -> None:
        """Let an agent through a barrier that it has asked about."""
        asker = self._askers.get(member)
        # Its callback may have stopped it, which drops the answer but not the question.
        if met in member.answers or (asker is not None and met in asker.questions):
            member.answers[met] = True
            if asker is not None:
                asker.sensor.permit(asker.questions[met].number, *asker.agent.position)


def _still_holds(asker: _Asker, met: MetBarrier) -> bool:
    agent, (number, fences, asked_at) = asker.agent, asker.questions[met]
    if (number, fences) != asker.table.state_of(*met):
        return False
    if agent.member.answers[met]:
        return number in asker.sensor.permits
    return math.dist(agent.position, asked_at) < _ASKS_AGAIN * agent.binding.plan.tile


def _shape_of(agent: GroundAgent) -> Shape:
    """Return the shape that meets barriers. On cells, add the size of the agent's unit to it."""
    binding, shape = agent.binding, agent.shape
    if not binding.plan.is_cellular:
        return shape.copy()
    if binding.footprint.is_exclusive:
        return Shape((binding.size - 1 + _ON_TILES) * binding.geometry.room)
    half = shape.clearance + (binding.size - 1) * binding.geometry.room
    is_box = shape.boxy and binding.geometry.orientation == "orthogonal"
    return Shape(half, half, half) if is_box else Shape(half)
