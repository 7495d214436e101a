"""Checks the contract of a tile-locked crowd, by plain arithmetic on cells."""

import math

import numpy as np

from navmesh_grid import AgentState
from tests.search.reference import neighbours

APART = 0.7  # In cells: how near a diagonal step passes to the cell beside it.
SLIGHT = 1e-6  # For rounding.
PUSH_SECONDS = 0.2
WANDER_PAUSES = (1, 4)
WANDER_RADIUS = 5  # The manual: it strolls "within five tiles of where it starts by default".
STUCK_SECONDS = 3  # The manual: other bodies "have held it up for three seconds".
SAFE_DISTANCE = 4  # In cells, for those who flee.
NUDGE = 0.1  # In cells. The manual: "Others may nudge it by a fifth of its radius."
# The manual: a fleer never runs "through the body". A way out keeps this many cells from the
# threat, or else comes no nearer than the fleer already is.
THREAT_BERTH = 1.5
LONGEST_STEP = math.sqrt(2)  # In cells.

FAULTS = {
    "wall": "An agent's cell was a wall.",
    "shared cell": "Two bodies held one cell.",
    "too near": "Two bodies came nearer than any two steps can bring them.",
    "off the lanes": "A body was neither on its cell's centre nor on a step to it.",
    "speed": "An agent went faster than its speed and any knock-back allow.",
    "false arrival": "An agent said ARRIVED, but was not where its order asks.",
    "false idle": "An agent said IDLE with an order, or something else without one.",
    "false no path": "An agent said NO_PATH, but the map has a way.",
    "false stuck": "An agent said STUCK too soon.",
    "skipped stop": "A patrol arrived somewhere other than its next stop.",
    "restore": "A restored agent had another cell or state.",
    "unfinished": "An agent did not arrive and stay so, get home, or wait behind its pack.",
    "free place": "An agent stood short of its end, but could have walked to a better cell.",
    "jitter": "An agent still moved long after all had finished.",
}


class Referee:
    """Watches a scene's agents. `faults` describes the first fault of each name."""

    def __init__(self, scene, agents):
        self.scene, self.roles, self.agents = scene, scene.roles, agents
        self.geometry, self.time, self.faults = scene.grid.geometry, 0.0, {}
        self.stride = math.dist(self.center((0, 0)), self.center((1, 0)))
        self.set_off_at = [0.0] * len(self.roles)
        self.has_order = [role.order != "idle" for role in self.roles]
        self.knocks = []  # For each knock-back: the agent's number, its speed, and when it is over.
        # A knock-back gives an idle agent a new home, among the cells that it then passes.
        self.homes = [{role.start} for role in self.roles]
        self.pauses_until = [-math.inf] * len(self.roles)
        self.stops_left = [
            [*role.stops, role.goal] if role.order == "patrol" else [] for role in self.roles
        ]
        self.standing = [True] * len(self.roles)
        self.cells = [role.start for role in self.roles]

    def center(self, cell, size=1):
        x, y = self.geometry.center_of(cell)
        return x + (size - 1) / 2, y - (size - 1) / 2

    def record(self, name, index):
        assert name in FAULTS
        self.faults.setdefault(name, f"t={self.time:.2f} agent {index} at {self.cells[index]}")

    def pushed(self, index, dx, dy):
        """Take note of a knock-back, in cells."""
        # It goes by whole cells, and slows evenly from twice its mean speed.
        speed = 2 * (math.hypot(dx, dy) + LONGEST_STEP) / PUSH_SECONDS
        step_seconds = LONGEST_STEP / self.roles[index].speed
        self.knocks.append((index, speed, self.time + step_seconds + 2 * PUSH_SECONDS))

    def watch(self, before, seconds, arrivals):
        """Check the frame that has just been played.

        The bodies were at `before`, and `arrivals` lists those whose `on_arrive` was called.
        """
        self.time += seconds
        scene, roles = self.scene, self.roles
        places = np.array([agent.body.position for agent in self.agents])
        self.cells = [agent.cell for agent in self.agents]
        self.holders = {scene.target: None} if scene.target else {}
        for index, (role, cell) in enumerate(zip(roles, self.cells, strict=True)):
            for each in scene.rules[role.size].under(cell):
                if self.holders.setdefault(each, index) != index:
                    self.record("shared cell", index)
        self._check_distances(places)
        walked = np.hypot(*(places - before).T) / self.stride
        self.moved = np.flatnonzero(walked).tolist()
        was_standing, self.standing = self.standing, []
        for index, (role, cell, place) in enumerate(
            zip(roles, self.cells, places.tolist(), strict=True)
        ):
            self.standing.append(math.dist(place, self.center(cell, role.size)) < SLIGHT)
            if scene.rules[role.size].cost(cell) == math.inf:
                self.record("wall", index)
            if not self.standing[-1]:
                self._check_step(index, place)
            knock = sum(
                fast for i, fast, end in self.knocks if i == index and self.time - seconds < end
            )
            if knock:
                self.homes[index].add(cell)
            if walked[index] > (role.speed + knock) * seconds + SLIGHT:
                self.record("speed", index)
        # One that has set off only in this frame was standing when the rest last looked.
        self.stood = np.logical_or(self.standing, was_standing)
        for index in arrivals:
            self._check_stop(index, seconds)
        for index, agent in enumerate(self.agents):
            if agent.state is AgentState.ARRIVED and not self._has_arrived(index):
                self.record("false arrival", index)
            if agent.state is AgentState.NO_PATH:
                self.record("false no path", index)
            if (agent.state is AgentState.IDLE) == self.has_order[index]:
                self.record("false idle", index)
            if agent.state in (AgentState.IDLE, AgentState.ARRIVED):
                self.set_off_at[index] = self.time
            is_early = self.time + 2 * seconds < self.set_off_at[index] + STUCK_SECONDS
            if agent.state is AgentState.STUCK and is_early:
                self.record("false stuck", index)

    def _check_distances(self, places):
        """Large squares are as far apart as the nearest cells of the two."""
        halves = np.array([(role.size - 1) / 2 for role in self.roles])
        gaps = np.abs(places[:, None] - places) / self.stride
        apart = np.hypot(*np.maximum(gaps - np.add.outer(halves, halves)[..., None], 0).T)
        np.fill_diagonal(apart, math.inf)
        if apart.min() < APART:
            self.record("too near", int(apart.min(axis=0).argmin()))

    def _around(self, cell):
        straight, slanted = neighbours(cell, self.scene.rules[1].layout)
        return straight + [each[0] for each in slanted]

    def _check_step(self, index, place):
        """Check that it is on a step to its cell, and that nobody stands on the cell it left."""
        size, cell = self.roles[index].size, self.cells[index]
        end, rules = self.center(cell, size), self.scene.rules[size]
        for left in self._around(cell):
            start = self.center(left, size)
            detour = math.dist(start, place) + math.dist(place, end) - math.dist(start, end)
            if (left, cell) in rules.steps and detour < SLIGHT:
                others = {self.holders.setdefault(each, index) for each in rules.under(left)}
                if not all(self._trails(other, index) for other in others - {index}):
                    self.record("shared cell", index)
                return
        self.record("off the lanes", index)

    def _trails(self, other, index):
        """Tell whether an agent is only on its way into the cell that another is leaving."""
        if other is None or self.roles[index].size > 1 or self.roles[other].size > 1:
            return False
        return math.dist(self.agents[other].body.position, self.center(self.cells[other])) > SLIGHT

    def _check_stop(self, index, seconds):
        """Check that a patrol or a wanderer that has just arrived is at the stop that was due."""
        role, agent, stops = self.roles[index], self.agents[index], self.stops_left[index]
        if role.order == "wander":
            self.pauses_until[index] = self.time + max(WANDER_PAUSES) + seconds
            stop = agent.path.cells[-1] if agent.path else self.cells[index]
            is_near_home = self._apart(stop, role.start) <= WANDER_RADIUS + SLIGHT
            if not (is_near_home and self._is_at(index, stop)):
                self.record("false arrival", index)
        elif stops:
            # With no pause, it has set off again for the rest of the frame.
            stop, self.pauses_until[index] = stops.pop(0), self.time
            if not any(self._is_at(index, stop, cell) for cell in self._held_by(index)):
                self.record("skipped stop", index)

    def _has_arrived(self, index):
        role = self.roles[index]
        if role.order == "flee":
            return self._has_fled(index)
        if role.order in ("idle", "wander") or self.stops_left[index]:
            # The manual calls one that pauses ARRIVED, wherever others then push it.
            return self.time <= self.pauses_until[index]
        if role.order in ("chase", "follow"):
            return set(self._held_by(index)) <= set(self._in_range(role))
        if not self.standing[index]:
            return False
        if role.order == "approach":
            return self.cells[index] in (role.goal, *self._sides(role.goal))
        return self._is_at(index, role.goal)

    def _sides(self, cell):
        return neighbours(cell, self.scene.rules[1].layout)[0]

    def _in_range(self, role):
        """Return the target's sides or, for a companion, the cells with up to a tile between."""
        target = self.scene.target
        if role.order == "chase":
            return self._sides(target)
        return {cell for near in self._around(target) for cell in (near, *self._sides(near))}

    def _held_by(self, index):
        return [cell for cell, holder in self.holders.items() if holder == index]

    def _apart(self, a, b):
        return math.dist(self.center(a), self.center(b)) / self.stride

    def _within_reach(self, index, may_step):
        """Return the cells that an agent can get to by the steps that `may_step` allows."""
        steps, found = self.scene.rules[self.roles[index].size].steps, [self.cells[index]]
        seen = set(found)
        for cell in found:
            ahead = [each for each in self._around(cell) if (cell, each) in steps]
            found += [each for each in ahead if each not in seen and may_step(cell, each)]
            seen.update(found[len(seen) :])
        return seen

    def _has_fled(self, index):
        """Tell whether it is safe, or the map shows no way to a safe cell and so it is cornered."""
        threat = self.scene.target
        away = math.dist(self.agents[index].body.position, self.center(threat)) / self.stride
        if away >= SAFE_DISTANCE - NUDGE:
            return True

        def keeps_clear(cell, ahead):
            return self._apart(ahead, threat) >= min(self._apart(cell, threat), THREAT_BERTH)

        cells = self._within_reach(index, keeps_clear)
        return all(self._apart(cell, threat) < SAFE_DISTANCE for cell in cells)

    def _is_at(self, index, goal, cell=None):
        """Tell whether an agent, on its own cell or the one given, is near enough to a goal."""
        cell = cell or self.cells[index]
        is_there = self._apart(cell, goal) <= self.roles[index].within + SLIGHT
        return is_there or self._is_in_group(index, goal)

    def _is_in_group(self, index, goal):
        """Tell whether a chain of those who stand leads from an agent to a body on a goal."""
        wanted, chain = set(self.scene.rules[self.roles[index].size].under(goal)), [index]
        for link in chain:
            for cell in {near for held in self._held_by(link) for near in self._around(held)}:
                holder = self.holders.get(cell, index)
                if holder == index:
                    continue
                stands = holder is None or self.stood[holder]  # The target's holder is None.
                if cell in wanted and stands:
                    return True
                if holder is not None and stands and holder not in chain:
                    chain.append(holder)
        return False

    def unfinished(self):
        """List those who have yet to arrive, or to get home. Chasers may wait in a second row."""
        late = []
        for index, (role, agent) in enumerate(zip(self.roles, self.agents, strict=True)):
            if role.order == "idle":
                cell, homes = self.cells[index], self.homes[index]
                is_done = cell in homes or any(self._is_in_group(index, home) for home in homes)
            else:
                is_done = agent.state is AgentState.ARRIVED or role.order == "wander"
                is_done = is_done and not self.stops_left[index]
            if role.order in ("chase", "follow") and not is_done:
                is_done = self.standing[index] and self._is_in_group(index, self.scene.target)
            late += [index] * (not is_done)
        return late

    def shut_out_needlessly(self):
        """List those who stand short of their end, but could walk to a better cell."""
        found = []
        for index, role in enumerate(self.roles):
            has_arrived = self.agents[index].state is AgentState.ARRIVED
            is_waiting = role.order in ("chase", "follow") and not has_arrived
            has_goal = role.order in ("move_to", "gather", "patrol", "walk") and role.size == 1
            if not (is_waiting or (has_goal and self.cells[index] != role.goal)):
                continue
            free = self._within_reach(index, lambda _, ahead: ahead not in self.holders)
            if is_waiting:
                is_needless = not free.isdisjoint(self._in_range(role))
            else:  # The manual: it ends "as near as is free".
                steps = self.scene.rules[1].to_cells([role.goal])
                is_needless = min(map(steps.get, free)) <= steps[self.cells[index]] - 1 + SLIGHT
            found += [index] * is_needless
        return found
