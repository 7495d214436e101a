"""Dispatcher: the planning stage of a frame, which shares the budget among its jobs."""

from __future__ import annotations

from collections.abc import Callable

from navmesh_grid.agents.backends.budget import Budget
from navmesh_grid.agents.backends.ground.behaviour_runner import BehaviourRunner
from navmesh_grid.agents.backends.ground.ground_agent import GroundAgent
from navmesh_grid.agents.backends.ground.journeys import Journeys
from navmesh_grid.agents.backends.ground.machine import GroundMachine
from navmesh_grid.agents.backends.ground.planner import Planner

# While there are routes to find, new orders get this share of the budget. Sorting them into groups
# first shows which groups are large enough to share a field.
_SHARE_FOR_NEW_ORDERS = 0.6
# Detours round other bodies are optional, and a crush could ask for them without end.
_SHARE_FOR_DETOURS = 0.25
_SECONDS_PER_ORDER = 1e-6  # The estimated time to give one order.
_MOMENT = 30e-6  # Seconds of estimated work between two readings of the clock.


class Dispatcher:
    """New orders come first, then routes across maps, then other routes, and detours last."""

    def __init__(
        self,
        machine: GroundMachine,
        planner: Planner,
        behaviours: BehaviourRunner,
        journeys: Journeys,
    ) -> None:
        self._machine, self._planner = machine, planner
        self._behaviours, self._journeys = behaviours, journeys
        self._given_before = 0  # How many orders were given just before the last frame.

    def allow_for_orders(self, budget: Budget) -> None:
        """Take the time for a burst of orders out of the budget. A steady stream costs nothing."""
        given, self._machine.given = self._machine.given, 0
        budget.deduct(max(given - self._given_before, 0) * _SECONDS_PER_ORDER)
        self._given_before = given

    def plan(self, budget: Budget, now: float, follow_repair: Callable[[], None]) -> None:
        """Set agents off, until none is waiting or the budget is spent.

        It calls `follow_repair` when a map has been repaired, before any route is found on it.
        """
        machine, planner, journeys = self._machine, self._planner, self._journeys
        with budget:
            while budget.allows():
                has_share = planner.is_idle or budget.allows(_SHARE_FOR_NEW_ORDERS)
                is_idle = planner.is_idle and journeys.is_idle
                if machine.new and (is_idle or budget.allows(_SHARE_FOR_NEW_ORDERS)):
                    self._begin_some(budget, now)
                elif has_share and not journeys.is_idle:
                    if agent := journeys.work(budget):
                        budget.spent += self._begin(agent, now)
                elif is_idle and not (planner.has_detours and budget.allows(_SHARE_FOR_DETOURS)):
                    return
                elif request := planner.work(budget):
                    machine.set_off(request, now)
                elif planner.has_repaired:
                    follow_repair()
                while planner.outdated:
                    machine.start_over(planner.outdated.pop().member)
                while planner.walled_in:
                    machine.note_walled_in(planner.walled_in.pop())

    def _begin_some(self, budget: Budget, now: float) -> None:
        """Start the legs of some new orders, without reading the clock after each."""
        machine, agents, until = self._machine, self._planner.agents, budget.spent + _MOMENT
        while machine.new and budget.spent < until:
            if member := machine.next_new():
                agent = agents[member.number]
                machine.watch_new_order(member)
                if member.adapter.map and self._journeys.takes_over(agent, now):
                    return
                budget.spent += self._begin(agent, now)

    def _begin(self, agent: GroundAgent, now: float) -> float:
        """Start the next leg of an order, on the map where its agent is."""
        return self._machine.choose_leg(agent, now, self._behaviours.start)
