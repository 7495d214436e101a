"""Paths for many agents that never collide, by LaCAM with swaps (Okumura, 2023).

A *configuration* is a vertex for each agent. The search goes depth first from one to the next, and
PIBT proposes each: agents choose in order of priority, and one that wants an occupied vertex lends
its priority to the occupant, who must move first. Where pushing cannot help, as head-on in a
corridor, an agent instead backs away to a fork and pulls the other after it, so that they swap.

When a proposal leads nowhere new, the search fixes the moves of more and more agents, until it has
tried every successor. So it finds a solution whenever there is one.
"""

from __future__ import annotations

from collections import deque
from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of, zeros

NONE = -1  # No agent, no vertex, or no choice yet.
GONE = -2  # In place of a vertex: the agent has left by its exit.
UNREACHED = 1 << 20
MOST_CHOICES = 16  # A vertex's neighbours and itself. The caller keeps within it.
RANDOM_FACTOR = 48271  # Lehmer's generator, for breaking ties.
RANDOM_MODULUS = 2147483647
TIE_BITS = 8


class Visit:
    """A configuration that the search has reached.

    Attributes:
        waits: By agent, for how many steps it has been away from its goal.
        order: The agents, highest priority first.
        untried: The successors left to try. Each fixes the moves of the first agents in `order`.
    """

    def __init__(self, places: tuple[int, ...], waits: list[int], parent: Visit | None) -> None:
        self.places, self.waits, self.parent = places, waits, parent
        self.order = sorted(range(len(places)), key=waits.__getitem__, reverse=True)
        self.untried: deque[tuple[int, ...]] = deque([()])


class Lacam:
    """One problem, which can be searched again and again, with ties broken differently.

    Args:
        neighbours: By vertex, those next to it.
        starts: By agent, its vertex. No two are the same.
        goals: Likewise, except that agents may share an exit.
        exits: By agent, whether it leaves the graph on reaching its goal.
        bans: By agent, the vertices that it must not enter.
    """

    firsts: memoryview[int]
    targets: memoryview[int]
    goals: memoryview[int]
    exits: memoryview[int]
    distances: memoryview[int]
    banned: memoryview[int]
    here: memoryview[int]
    there: memoryview[int]
    occupants: memoryview[int]
    claimants: memoryview[int]
    choices: memoryview[int]
    keys: memoryview[int]

    def __init__(
        self,
        neighbours: list[list[int]],
        starts: list[int],
        goals: list[int],
        exits: list[bool],
        bans: list[list[int]],
    ) -> None:
        self.count, self.size, self.random = len(starts), len(neighbours), 1
        self.firsts = buffer_of(np.cumsum([0, *map(len, neighbours)]), np.int32)
        self.targets = buffer_of([other for each in neighbours for other in each], np.int32)
        self.goals, self.exits = buffer_of(goals, np.int32), buffer_of(exits, np.uint8)
        self.starts = tuple(starts)
        self.distances = np.full(self.count * self.size, UNREACHED, np.int32).data
        self.here, self.there = zeros(self.count, np.int32), zeros(self.count, np.int32)
        self.occupants = np.full(self.size, NONE, np.int32).data
        self.claimants = np.full(self.size, NONE, np.int32).data
        self.choices = zeros(max(self.count * MOST_CHOICES, self.size), np.int32)
        self.keys = zeros(MOST_CHOICES, np.int32)
        banned = np.zeros((self.count, self.size), np.uint8)
        self.banned = banned.reshape(-1).data
        for agent in range(self.count):
            banned[agent, bans[agent]] = True
            self._measure(agent)
        self.restart()

    def restart(self) -> None:
        """Begin the search anew. Ties will fall differently, and so may give a shorter solution."""
        waits = [self.distance(agent, self.starts[agent]) for agent in range(self.count)]
        first = Visit(self.starts, waits, None)
        self.stack, self.seen = [first], {self.starts: first}
        self.solution: Any = None

    def advance(self, limit: int) -> bool:
        """Try up to `limit` successors. Return whether the search has ended.

        If it has, `solution` is the list of configurations, or None if there is none.
        """
        for _ in range(limit):
            if not self.stack:
                return True
            visit = self.stack[len(self.stack) - 1]
            if self._is_solved(visit.places):
                self._trace(visit)
                return True
            if not visit.untried:
                self.stack.pop()
                continue
            fixed = visit.untried.popleft()
            self._branch(visit, fixed)
            places = self._propose(visit, fixed)
            if places is not None:
                if places not in self.seen:
                    self.seen[places] = Visit(places, self._waits(visit, places), visit)
                self.stack.append(self.seen[places])
        return False

    def _measure(self, agent: int) -> None:
        first, head, tail = agent * self.size, 0, 1
        self.choices[0], self.distances[first + self.goals[agent]] = self.goals[agent], 0
        while head < tail:
            vertex = self.choices[head]
            head += 1
            for edge in range(self.firsts[vertex], self.firsts[vertex + 1]):
                at = first + self.targets[edge]
                if self.distances[at] == UNREACHED and not self.banned[at]:
                    self.distances[at] = self.distances[first + vertex] + 1
                    self.choices[tail] = self.targets[edge]
                    tail += 1

    def distance(self, agent: int, vertex: int) -> int:
        return self.distances[agent * self.size + vertex]

    def _is_solved(self, places: tuple[int, ...]) -> bool:
        agent = 0
        while agent < self.count and self._is_home(agent, places[agent]):
            agent += 1
        return agent == self.count

    def _is_home(self, agent: int, vertex: int) -> bool:
        return vertex == GONE or vertex == self.goals[agent]

    def _waits(self, visit: Visit, places: tuple[int, ...]) -> list[int]:
        waits = visit.waits.copy()
        for agent in range(self.count):
            waits[agent] = 0 if self._is_home(agent, places[agent]) else waits[agent] + 1
        return waits

    def _trace(self, last: Visit) -> None:
        visit: Any = last
        self.solution = []
        while visit is not None:
            self.solution.append(visit.places)
            visit = visit.parent
        self.solution.reverse()

    def _branch(self, visit: Visit, fixed: tuple[int, ...]) -> None:
        """List, for later, each way of fixing one more agent's move."""
        if len(fixed) < self.count:
            agent = visit.order[len(fixed)]
            vertex = visit.places[agent]
            if self._has_left(agent, vertex):
                visit.untried.append((*fixed, GONE))
                return
            count = self._list_choices(agent, vertex)
            turn = self._draw() % count
            for index in range(count):
                choice = self.choices[agent * MOST_CHOICES + (index + turn) % count]
                visit.untried.append((*fixed, choice))

    def _has_left(self, agent: int, vertex: int) -> bool:
        return vertex == GONE or (self.exits[agent] != 0 and vertex == self.goals[agent])

    def _propose(self, visit: Visit, fixed: tuple[int, ...]) -> tuple[int, ...] | None:
        """Return a next configuration in which the first agents move as fixed, if any."""
        for agent in range(self.count):
            vertex = visit.places[agent]
            self.here[agent], self.there[agent] = vertex, NONE
            if self._has_left(agent, vertex):
                self.here[agent] = self.there[agent] = GONE
            else:
                self.occupants[vertex] = agent
        possible = True
        for index in range(self.count):
            agent = visit.order[index]
            if possible and self.there[agent] == NONE:
                if index < len(fixed):
                    possible = self._claim(agent, fixed[index])
                else:
                    possible = self._move(agent)
        places = []
        for agent in range(self.count):
            places.append(self.there[agent])
            if self.here[agent] >= 0:
                self.occupants[self.here[agent]] = self.claimants[self.here[agent]] = NONE
            if self.there[agent] >= 0:
                self.claimants[self.there[agent]] = NONE
        return tuple(places) if possible else None

    def _claim(self, agent: int, vertex: int) -> bool:
        """Take a vertex, unless another agent has, or the move would close a ring of moves.

        The agents of a ring could only move all at once.
        """
        other = self.occupants[vertex]
        if self.claimants[vertex] != NONE:
            return False
        for _ in range(self.count):
            if other < 0 or other == agent or self.there[other] == NONE:
                break
            if self.there[other] == self.here[agent]:
                return False
            other = self.occupants[self.there[other]]
        self.claimants[vertex], self.there[agent] = agent, vertex
        return True

    def _move(self, agent: int) -> bool:
        """Choose an agent's move, pushing others as needed. Return False if it can only stay."""
        vertex, first = self.here[agent], agent * MOST_CHOICES
        count = self._list_choices(agent, vertex)
        partner = self._partner(agent, self.choices[first])
        for index in range(count):
            choice = self.choices[first + (index if partner == NONE else count - 1 - index)]
            if not self._claim(agent, choice):
                continue
            other = self.occupants[choice]
            undecided = other != NONE and other != agent and self.there[other] == NONE
            if undecided and not self._move(other):
                continue
            if index == 0 and partner != NONE and self.there[partner] == NONE:
                self._claim(partner, vertex)
            return True
        self.claimants[vertex], self.there[agent] = agent, vertex
        return False

    def _list_choices(self, agent: int, vertex: int) -> int:
        """Put a vertex and its neighbours in the agent's row of `choices`, the best first."""
        first, count = agent * MOST_CHOICES, 0
        for index in range(self.firsts[vertex + 1] - self.firsts[vertex] + 1):
            choice = self.targets[self.firsts[vertex] + index - 1] if index else vertex
            if index and self.banned[agent * self.size + choice]:
                continue
            key = self.distance(agent, choice) << TIE_BITS | self._draw() % (1 << TIE_BITS)
            place, count = count, count + 1
            while place and self.keys[place - 1] > key:
                self.keys[place] = self.keys[place - 1]
                self.choices[first + place] = self.choices[first + place - 1]
                place -= 1
            self.keys[place], self.choices[first + place] = key, choice
        return count

    def _partner(self, agent: int, best: int) -> int:
        """Return the agent that this one should back away from and pull after it, if any."""
        vertex, ahead = self.here[agent], self.occupants[best]
        if best == vertex or not self._reaches_fork(best, vertex):
            return NONE
        if (
            ahead != NONE
            and self.there[ahead] == NONE
            and self._must_swap(agent, ahead, vertex, best)
        ):
            return ahead
        # If the agent went on, another that followed it in would have to swap with it later.
        for edge in range(self.firsts[vertex], self.firsts[vertex + 1]):
            behind = self.occupants[self.targets[edge]]
            follows = behind != NONE and self.targets[edge] != best
            if follows and self._must_swap(behind, agent, vertex, best):
                return behind
        return NONE

    def _must_swap(self, pusher: int, pushed: int, behind: int, ahead: int) -> bool:
        """Tell whether pushing an agent along a corridor ends with the two in the wrong order."""
        while self.distance(pusher, ahead) < self.distance(pusher, behind):
            ways = self._ways_on(behind, ahead)
            if ways > 1:
                return False
            if not ways:
                break
            behind, ahead = ahead, self.way_on
        wants_on = self.distance(pusher, ahead) < self.distance(pusher, behind)
        wants_back = self.distance(pushed, behind) < self.distance(pushed, ahead)
        return wants_back and (wants_on or self.distance(pusher, behind) == 0)

    def _reaches_fork(self, start: int, ahead: int) -> bool:
        """Tell whether going on from one vertex through the next leads to room to swap."""
        behind = start
        while ahead != start:
            ways = self._ways_on(behind, ahead)
            if ways != 1:
                return ways > 1
            behind, ahead = ahead, self.way_on
        return False

    def _ways_on(self, behind: int, vertex: int) -> int:
        """Count the ways on from a vertex, and leave one in `way_on`.

        A dead end does not count if an agent is at its goal there.
        """
        ways = 0
        for edge in range(self.firsts[vertex], self.firsts[vertex + 1]):
            other = self.targets[edge]
            owner, is_nook = self.occupants[other], self.firsts[other + 1] - self.firsts[other] == 1
            if other != behind and not (is_nook and owner != NONE and self.goals[owner] == other):
                ways, self.way_on = ways + 1, other
        return ways

    def _draw(self) -> int:
        self.random = self.random * RANDOM_FACTOR % RANDOM_MODULUS
        return self.random
