"""The checks on what agents say of themselves, which are made in every frame."""

import math
from dataclasses import replace

import numpy as np
import shapely

from navmesh_grid import AgentState

from . import arrival
from .floor import NOTHING, SPARE
from .motion import MotionReferee

# The manual: agents "stand, until their turn comes" to find a path. So a state that only a search
# can show to be wrong, such as being cornered, may last this long.
SEARCH_SECONDS = 0.25
STUCK_SECONDS = 3  # The manual: other bodies "have held it up for three seconds".


class Referee(MotionReferee):
    """Watches the agents' states as well as their motion."""

    def __init__(self, scene, agents):
        super().__init__(scene, agents)
        self.pauses_until = np.full(len(agents), -math.inf)  # At a stop of a patrol or a stroll.
        self.stops_left = {
            i: list(role.options["points"])
            for i, role in enumerate(self.roles)
            if role.order == "patrol"
        }
        self.turned_out = set()  # Those on whom, or on whose home, a door has shut.
        self.cut_off = set()  # Pairs of a patrol's number and a stop that doors have kept it from.
        self.has_order = np.array([role.order != "idle" for role in self.roles])
        self.set_off_at, self.had_no_way_at = np.zeros(len(agents)), np.zeros(len(agents))
        self.changed_doors, self.doors_changed_at = NOTHING, -math.inf
        self._ways, self._judged = {}, None
        self._doubted_since = {}  # By agent, since when its ARRIVED has been false.
        self.goals = [
            getattr(agent.order, "place", role.goal) if role.order == "move_group" else role.goal
            for role, agent in zip(self.roles, agents, strict=True)
        ]

    def doors_are(self, doors):
        for points in (self.places, [role.start for role in self.roles]):
            is_under = shapely.dwithin(doors, shapely.points(points), self.depths)
            self.turned_out.update(np.flatnonzero(is_under).tolist())
        for i, stops in self.stops_left.items():
            ground = self.floor.within_reach(self.places[i], self.radii[i], doors)
            self.cut_off |= {(i, stop) for stop in stops if not ground.covers(shapely.Point(stop))}
        self.changed_doors, self.doors_changed_at = self.doors ^ doors, self.clock
        self._judged = None
        super().doors_are(doors)

    def watch(self, delta_time, targets, arrivals):
        """Check the frame that has just been played.

        `targets` gives each Target's position, and `arrivals` those whose `on_arrive` was called.
        """
        self.check_frame(delta_time, targets)
        bodies, self.states = self.bodies, [agent.state for agent in self.agents]
        self._check_other_states(bodies, targets)
        for i in arrivals:
            if self.roles[i].order == "wander" or self.stops_left.get(i):
                self._check_stop(i, bodies, delta_time)
        if "false arrival" not in self.faults:
            self._check_arrivals(bodies, targets, delta_time)

    def is_done(self, index):
        """Tell whether it is ARRIVED, and not just for a pause in a patrol."""
        return self.states[index] is AgentState.ARRIVED and not self.stops_left.get(index)

    def is_at(self, index, point):
        return self._is_at(index, point, self._around(self.bodies))

    def _check_other_states(self, bodies, targets):
        """Check IDLE, NO_PATH and STUCK."""
        is_idle = np.array([state is AgentState.IDLE for state in self.states])
        self.blame("false idle", is_idle == self.has_order)
        for i, state in enumerate(self.states):
            if state in (AgentState.IDLE, AgentState.ARRIVED):
                self.set_off_at[i] = self.clock
            if state is not AgentState.NO_PATH or not self._has_a_way(i, targets):
                self.had_no_way_at[i] = self.clock
        pauses = (
            [np.max(role.options.get("pause", 0)) for role in self.roles] if self.scene.doors else 0
        )
        self.blame("false no path", self.clock > self.had_no_way_at + SEARCH_SECONDS + pauses)
        is_stuck = np.array([state is AgentState.STUCK for state in self.states])
        is_early = self.clock < self.set_off_at + STUCK_SECONDS - SEARCH_SECONDS
        self.blame("false stuck", is_stuck & (is_early | (len(bodies) == 1)))

    def _has_a_way(self, index, targets):
        """Tell whether the map surely has a way for an agent. Every goal has one but for doors."""
        role = self.roles[index]
        if not self.doors.area:
            return True
        if role.order not in ("move_to", "chase", "follow"):
            return False
        end = shapely.Point(targets[role.target] if role.target else role.goal)
        key = index, tuple(self.places[index]), end, self.doors_changed_at
        if key not in self._ways:
            ground = self.floor.within_reach(self.places[index], role.radius, self.doors)
            self._ways[key] = ground.covers(end)
        return self._ways[key]

    def _check_stop(self, index, bodies, delta_time):
        """Check that a patrol or a wanderer that has just arrived is at the stop that was due."""
        role, agent, around = self.roles[index], self.agents[index], self._around(bodies)
        longest_pause = np.max(role.options["pause"])
        self.pauses_until[index] = self.clock + longest_pause
        if role.order == "wander":
            stop = agent.path.points[-1] if agent.path else tuple(self.places[index])
            is_near_home = math.dist(stop, role.start) <= role.options["radius"]
            if not (is_near_home and self._is_at(index, stop, around)):
                self.record("false arrival", index)
            return
        # With no pause, it has walked on for the rest of the frame.
        walked = self.strides(delta_time)[index] * (self.states[index] is not AgentState.ARRIVED)
        stops = self.stops_left[index]
        found = [n for n, stop in enumerate(stops) if self._is_at(index, stop, around, walked)]
        if not found:
            self.record("false arrival", index)
        elif any((index, stop) not in self.cut_off for stop in stops[: found[0]]):
            self.record("skipped stop", index)
        del stops[: found[0] + 1 if found else 1]

    def _around(self, bodies):
        """Return the places and radii of all the bodies, and which are at rest."""
        resting = np.ones(len(bodies), bool)
        resting[: len(self.roles)] = ~self.moved | [
            not agent.waypoints or agent.state is AgentState.IDLE for agent in self.agents
        ]
        return bodies, self.all_radii, resting

    def _check_arrivals(self, bodies, targets, delta_time):
        # The manual calls one that pauses ARRIVED, wherever others then push it.
        pausing = self.clock - delta_time <= self.pauses_until
        done = [i for i, state in enumerate(self.states) if state is AgentState.ARRIVED]
        done = [i for i in done if not pausing[i] or self.stops_left.get(i) == []]
        picture = (bodies.tobytes(), self.states, done, list(targets.values()))
        doubts = {i: since for i, since in self._doubted_since.items() if i in done}
        self._doubted_since = {}
        if not done or (picture == self._judged and not doubts):
            return
        self._judged, around = picture, self._around(bodies)
        for i in done:
            role, at = self.roles[i], self.places[i]
            needs_search = role.order == "flee"
            if role.target:
                judge = arrival.has_fled if role.order == "flee" else arrival.has_caught
                true = judge(role, at, targets[role.target], self.floor, self.doors)
                if arrival.could_back_off(role, at, targets[role.target], self.floor, self.doors):
                    true, needs_search = False, true
            elif role.thing:
                true = arrival.is_beside(role, at, self.floor, self.doors)
                if not self.scene.doors:  # Then there has always been a way round.
                    true = true and not arrival.reaches_over_a_wall(role, at, self.floor)
            elif role.order in ("idle", "wander") or self.stops_left.get(i):
                true = False  # It has no goal, or its pause is over.
            else:
                true = self._is_at(i, self.goals[i], around)
                if role.order == "move_group":
                    group = [each for each in self.roles if each.order == "move_group"]
                    true = true and arrival.is_in_formation(role, self.goals[i], group, self.floor)
            if not true:
                since = self._doubted_since[i] = doubts.get(i, self.clock)
                is_news = self.clock < self.doors_changed_at + SEARCH_SECONDS
                needs_search = needs_search or (is_news and self._was_by_door(i))
                if not needs_search or self.clock > since + SEARCH_SECONDS:
                    self.record("false arrival", i)

    def _was_by_door(self, index):
        """Tell whether a door that has just opened or shut is next to an agent's goal or thing."""
        role = self.roles[index]
        end = role.thing or (self.goals[index] and shapely.Point(self.goals[index]))
        return bool(end) and self.changed_doors.dwithin(end, 2 * (role.radius + SPARE))

    def _is_at(self, index, goal, around, walked=0):
        """Tell whether an agent is at a point, as the manual means it for `move_to`.

        It may since have `walked` so far.
        """
        role, floor, doors = replace(self.roles[index], goal=goal), self.floor, self.doors
        role.shortfall += walked
        if arrival.at_goal(role, self.places[index], floor, doors):
            return True
        fellows = np.array([each == goal for each in self.goals] + [False] * len(self.avoided))
        fellows[index] = True
        return arrival.in_settled_group(index, role, fellows, around, floor, doors)
