"""The checks that are made in every frame."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from navmesh_grid import AgentState

from . import arrival
from .floor import NOTHING, SPARE, TILE, part_at

# The manual lets a disc overlap no wall and no hazard. This is too little to see. It allows
# for ellipses being polygons, and for a disc that is exactly as wide as a door.
OUTLINE_PIXELS = 0.09
# The manual: "In a crush their discs may overlap by a fifth." A much deeper overlap has a name of
# its own, so that a scene which is known to overlap slightly cannot hide it.
OVERLAPS = {"overlap": 0.2 + 1e-6, "deep overlap": 0.25}
SPEED_SHARE, SPEED_PIXELS = 0.001, 0.001  # For rounding.
LEAST_VELOCITY = 0.01  # In pixels a second. Anything slower is an error of rounding.
THREAT_NEAR, THREAT_FAR = TILE, 1.25 * TILE
WAY_OUT = 2 * TILE  # How far one that a door has shut on may have to walk, besides its radius.
WAY_OUT_SECONDS = 2  # Besides the walk.
UNTANGLE_SECONDS = 1  # After leaving a door.
# The manual: agents "stand, until their turn comes" to find a path. So a state that only a search
# can show to be wrong, such as being cornered, may last this long.
SEARCH_SECONDS = 0.25
STUCK_SECONDS = 3  # The manual: other bodies "have held it up for three seconds".


class Fault(NamedTuple):
    time: float
    agent: int
    place: tuple

    def __str__(self):
        return f"t={self.time:.2f} agent {self.agent} at ({self.place[0]:.0f}, {self.place[1]:.0f})"


class Referee:
    """Watches a scene's agents. `faults` holds the first Fault of each name."""

    def __init__(self, scene, agents):
        self.scene, self.floor, self.roles, self.agents = scene, scene.floor, scene.roles, agents
        self.faults, self.clock = {}, 0.0
        self.places = np.array([role.start for role in self.roles])
        self.radii = np.array([role.radius for role in self.roles])
        self.speeds = np.array([role.speed for role in self.roles])
        self.depths = self.radii - OUTLINE_PIXELS
        self.dry = np.array([role.keeps_dry for role in self.roles])
        self.avoided = [target for target in scene.targets if target.radius]
        self.all_radii = np.append(self.radii, [target.radius for target in self.avoided])
        self.doors, self.changed_doors, self.doors_changed_at = NOTHING, NOTHING, -math.inf
        self.leave_by = np.full(len(agents), -math.inf)  # For those that a door has shut on.
        self.in_door_at = np.full(len(agents), -math.inf)
        self.pushes = []  # For each knock-back: the agent's number, the speed, and when it ends.
        self.pauses_until = np.full(len(agents), -math.inf)  # At a stop of a patrol or a stroll.
        self.stops_left = {
            i: list(role.options["points"])
            for i, role in enumerate(self.roles)
            if role.order == "patrol"
        }
        self.turned_out = set()  # Those on whom, or on whose home, a door has shut.
        self.cut_off = set()  # Pairs of a patrol's number and a stop that doors have kept it from.
        self.moved = self.crept = np.zeros(len(agents), bool)
        self.has_order = np.array([role.order != "idle" for role in self.roles])
        self.set_off_at, self.had_no_way_at = np.zeros(len(agents)), np.zeros(len(agents))
        self._fled_from, self._ways, self._judged = {}, {}, None
        self._doubted_since = {}  # By agent, since when its ARRIVED has been false.
        self.goals = [
            getattr(agent.order, "place", role.goal) if role.order == "move_group" else role.goal
            for role, agent in zip(self.roles, agents, strict=True)
        ]

    def blame(self, name, guilty):
        """Record a fault if it is true of any agent."""
        if name not in self.faults and np.any(guilty):
            self.record(name, int(np.argmax(guilty)))

    def record(self, name, index):
        self.faults.setdefault(name, Fault(self.clock, index, tuple(self.places[index].tolist())))

    def doors_are(self, doors):
        """Take note of the doors that are now shut, and give those in them time to leave."""
        caught = shapely.dwithin(doors - self.doors, shapely.points(self.places), self.depths)
        homes = shapely.points([role.start for role in self.roles])
        self.turned_out.update(np.flatnonzero(caught | shapely.dwithin(doors, homes, self.radii)))
        for i in np.flatnonzero(caught | np.isposinf(self.leave_by)):
            at, radius = self.places[i], self.radii[i]
            nearby = shapely.Point(at).buffer(WAY_OUT + radius) & self.floor.space(radius + SPARE)
            if not self.doors.contains(shapely.Point(at)):
                nearby -= self.doors  # It does not leave through one that was shut before.
            trapped = (part_at(nearby, at) - doors.buffer(radius + SPARE)).is_empty
            seconds = WAY_OUT_SECONDS + (WAY_OUT + radius) / self.speeds[i]
            self.leave_by[i] = math.inf if trapped and doors.area else self.clock + seconds
        self.changed_doors = self.doors ^ doors
        self.doors, self.doors_changed_at, self._judged = doors, self.clock, None
        for i, stops in self.stops_left.items():
            ground = self.floor.within_reach(self.places[i], self.radii[i], doors)
            self.cut_off |= {(i, stop) for stop in stops if not ground.covers(shapely.Point(stop))}

    def watch(self, delta_time, targets, arrivals):
        """Check the frame that has just been played.

        `targets` gives each Target's position, and `arrivals` those whose `on_arrive` was called.
        """
        self.clock += delta_time
        before, self.places = self.places, np.array([a.body.position for a in self.agents], float)
        self.states = [agent.state for agent in self.agents]
        steps = np.hypot(*(self.places - before).T)
        self.moved = steps > 0
        self._check_motion(before, steps, delta_time)
        bodies = self.bodies = np.array(
            [*self.places, *(targets[target] for target in self.avoided)]
        )
        if self.moved.any() or self.doors.area or self.leave_by.max() > -math.inf:
            self._check_ground(before, steps, delta_time)
            self._check_threats(targets)
        if len(bodies) > 1 and "deep overlap" not in self.faults:
            self._check_overlap(before, bodies)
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

    def pushed(self, index, offset, seconds):
        """Take note of a knock-back, which adds to what is left of any earlier one."""
        speed = math.hypot(*offset) / seconds
        speed += sum(fast for i, fast, end in self.pushes if i == index and end > self.clock)
        self.pushes.append((index, speed, self.clock + seconds))

    def _strides(self, delta_time):
        """Return how far each agent may have gone in the last frame."""
        extra = np.zeros(len(self.roles))
        for index, speed, end in self.pushes:
            if self.clock - delta_time < end:
                extra[index] = max(extra[index], speed)
        return (self.speeds + extra) * delta_time

    def _check_motion(self, before, steps, delta_time):
        allowed = self._strides(delta_time) * (1 + SPEED_SHARE) + SPEED_PIXELS
        self.blame("speed", ~(steps <= allowed))
        velocities = np.array([agent.velocity for agent in self.agents], float)
        sizes = np.hypot(*velocities.T)
        errors = np.hypot(*(velocities - (self.places - before) / delta_time).T)
        creeping = (sizes > 0) & (sizes < LEAST_VELOCITY)
        self.blame("velocity", (creeping & self.crept) | ~(errors <= LEAST_VELOCITY))
        self.blame("velocity", (sizes > 0) & ~self.moved)
        self.crept = creeping  # The last step of a walk may be of any length.

    def _check_ground(self, before, steps, delta_time):
        points = shapely.points(self.places)
        in_door = shapely.dwithin(self.doors, points, self.depths)
        leaving = self.clock <= self.leave_by
        self.blame("wall", shapely.dwithin(self.floor.solid, points, self.depths))
        self.blame("door", in_door & ~leaving)
        self.in_door_at[leaving] = self.clock
        self.leave_by[~(in_door & leaving)] = -math.inf
        for i in np.flatnonzero(self.moved & (leaving | (steps > self.depths))):
            if self._went_through(before[i], self.places[i], self._strides(delta_time)[i]):
                self.record("wall", int(i))
        if not self.floor.hazards.is_empty:
            wet = shapely.dwithin(self.floor.hazards, points, self.depths)
            self.blame("hazard", wet & self.dry)

    def _went_through(self, a, b, stride):
        """Tell whether a step crosses something solid that one stride could not have rounded."""
        line = shapely.LineString([a, b])
        if not self.floor.solid.intersects(line):
            return False
        nearby = line.centroid.buffer(max(stride, line.length) / 2 + 1) - self.floor.solid
        return not shapely.intersects_xy(part_at(nearby, a, slack=0), *b)

    def _check_overlap(self, before, bodies):
        apart = np.linalg.norm(bodies[:, None] - bodies, axis=2)
        np.fill_diagonal(apart, math.inf)
        shares = 1 - apart / np.add.outer(self.all_radii, self.all_radii)
        if shares.max() > OVERLAPS["overlap"]:
            is_free = self.clock > self.in_door_at + UNTANGLE_SECONDS
            counts = np.append(is_free, [True] * len(self.avoided)) > 0
            pairs = np.logical_and.outer(counts, counts)
            for column, target in enumerate(self.avoided, len(self.roles)):
                # The game may walk this body into an agent. The agent must not add to that, and
                # must get clear once the body has stopped, if it has room.
                has_stopped = self.clock > target.stops_at + WAY_OUT_SECONDS
                for i in np.flatnonzero(shares[: len(before), column] > OVERLAPS["overlap"]):
                    closed_in = (
                        apart[i, column] < math.dist(before[i], bodies[column]) - SPEED_PIXELS
                    )
                    pairs[i, column] &= closed_in or (has_stopped and self._has_room(i, target))
            for name, most in OVERLAPS.items():
                self.blame(name, ((shares > most) & pairs).any(axis=1)[: len(self.roles)])

    def _has_room(self, index, target):
        """Tell whether walls let an agent get clear of a target without first going nearer."""
        at, radius, end = self.places[index], self.radii[index], target.route[-1]
        nearer = shapely.Point(end).buffer(math.dist(at, end))
        corners = shapely.get_coordinates(self.floor.within_reach(at, radius, self.doors, nearer))
        return np.any(np.hypot(*(corners - end).T) >= radius + target.radius)

    def _check_threats(self, targets):
        for i, role in enumerate(self.roles):
            if role.order == "flee" and self.clock >= role.target.stops_at:
                away = math.dist(self.places[i], targets[role.target])
                if self.in_door_at[i] == self.clock:
                    self._fled_from[i] = away
                if self._fled_from.setdefault(i, away) > THREAT_FAR and away < THREAT_NEAR:
                    self.record("through threat", i)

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
        walked = self._strides(delta_time)[index] * (self.states[index] is not AgentState.ARRIVED)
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
