"""Picks for each walker the velocity nearest its wish that keeps it clear of its neighbours.

Equals share the effort by ORCA (van den Berg, Guy, Lin and Manocha, 2011): each neighbour rules out
a half-plane of velocities, and a small linear program picks from what is left. ORCA alone is too
polite to get through a crush, so a walker that is held up *insists* (after Curtis, Zafar, Gutub and
Manocha, 2013, "Right of way"): it ignores those of lower rank, who must clear its way. Whoever is
forced to give way borrows that rank against those behind (after Okumura and others, 2022, PIBT), so
a whole file can be backed out of a corridor. The walker nearest its goal ranks highest, and winning
only brings it nearer, so two never push each other to and fro.
"""

from __future__ import annotations

import math

import numpy as np

from navmesh_grid.kernels.buffers import zeros
from navmesh_grid.kernels.codes import FIXED, RESTING, WALKING
from navmesh_grid.kernels.floor import Floor
from navmesh_grid.kernels.neighbours import Neighbours
from navmesh_grid.kernels.walkers import Goal, Walkers

CORE = 0.8  # No step brings two bodies nearer than this share of their radii's sum.
FORESIGHT = 6.0  # How far ahead a walker avoids others, in radii walked.
WARNING = 2.0  # How far ahead its way is cleared once it insists.
LONGEST_CHAIN = 24  # How many times a rank may be passed on.
PASSED_ON = 1e-9


class Avoidance:
    """Works in two passes, so that everyone reacts to the same moment.

    Attributes:
        core: `CORE`.
        choice_x: With `choice_y`, the velocity picked for each slot.
        tangled: Whether a slot overlaps another so deeply that it only tries to get free.
        company: For each slot, 1 if it touches anyone, 2 if that is one who settled at its goal,
            and 3 if that is a fixed body standing on its goal.
    """

    # By slot: the rank borrowed in the last step, and from how many hands.
    borrowed: memoryview[float]
    hands: memoryview[int]
    choice_x: memoryview[float]
    choice_y: memoryview[float]
    tangled: memoryview[int]
    company: memoryview[int]
    # By place: the rank in force, from how many hands, and the velocity that others reckon with.
    rank: memoryview[float]
    chain: memoryview[int]
    vx: memoryview[float]
    vy: memoryview[float]
    # The half-planes: a velocity's part along each normal must be at least its bound.
    normal_x: memoryview[float]
    normal_y: memoryview[float]
    bounds: memoryview[float]
    firm: memoryview[int]

    def __init__(self, walkers: Walkers, neighbours: Neighbours) -> None:
        self.walkers, self.neighbours, self.core = walkers, neighbours, CORE
        self.normal_x, self.normal_y, self.bounds = (zeros(32, np.float64) for _ in range(3))
        self.firm = zeros(32, np.uint8)

    def _reserve(self) -> None:
        self.neighbours.reserve()
        count = self.walkers.capacity
        self.borrowed, self.choice_x, self.choice_y = (zeros(count, np.float64) for _ in range(3))
        self.rank, self.vx, self.vy = (zeros(count, np.float64) for _ in range(3))
        self.hands, self.chain, self.tangled, self.company = (
            zeros(count, np.uint8) for _ in range(4)
        )

    def choose_all(self, seconds: float) -> None:
        walkers, neighbours = self.walkers, self.neighbours
        if neighbours.capacity != walkers.capacity:
            self._reserve()
        self.seconds = seconds
        neighbours.sort()
        for place in range(neighbours.count):
            self._announce(place, neighbours.slots[place])
        for place in range(neighbours.count):
            slot = neighbours.slots[place]
            if walkers.mode[slot] != FIXED:
                neighbours.search(place)
                self._choose(place, slot)

    def _announce(self, place: int, slot: int) -> None:
        """Work out a member's rank: 0 unless it insists, and -1 if it cannot be moved."""
        walkers = self.walkers
        rank, hands = 0.0, 0
        vx, vy = walkers.vx[slot], walkers.vy[slot]
        if walkers.mode[slot] == FIXED or walkers.pace[slot] == 0:
            rank = -1.0
        elif walkers.mode[slot] == WALKING and not walkers.queuing[slot]:
            has_turn = walkers.passage[slot] != 0
            if has_turn or walkers.clock < walkers.insist_until[slot]:
                dx = walkers.aim_x[slot] - walkers.x[slot]
                dy = walkers.aim_y[slot] - walkers.y[slot]
                remaining = math.sqrt(dx * dx + dy * dy) + max(walkers.beyond[slot], 0.0)
                rank = 1 + 1 / (1 + remaining / walkers.radius[slot])
                if has_turn:
                    rank = 2 + walkers.precedence[slot]
                if walkers.clock < walkers.luck_until[slot]:
                    rank += walkers.luck[slot]
        if rank >= 0 and self.borrowed[slot] > rank:
            rank, hands = self.borrowed[slot], self.hands[slot]
        if rank > 0:
            vx, vy = self.choice_x[slot], self.choice_y[slot]
        self.rank[place], self.chain[place] = rank, hands
        self.vx[place], self.vy[place] = vx, vy

    def _choose(self, place: int, slot: int) -> None:
        walkers, neighbours = self.walkers, self.neighbours
        self.wish_x, self.wish_y = walkers.want_x[slot], walkers.want_y[slot]
        self.choice_x[slot], self.choice_y[slot] = self.wish_x, self.wish_y
        self.borrowed[slot] = 0.0
        self.tangled[slot] = self.company[slot] = self.count = 0
        if not neighbours.found[place] or self.rank[place] < 0:
            return
        self._survey(place, slot)
        if self.tangled[slot] or not self.count:
            return
        if self.wish_x == walkers.want_x[slot] and self.wish_y == walkers.want_y[slot]:
            index = 0
            while index < self.count and self._allows(index, self.wish_x, self.wish_y):
                index += 1
            if index == self.count:
                return
        self._add_walls(slot)
        for attempt in range(6):
            if self._solve(walkers.pace[slot]):
                self.choice_x[slot], self.choice_y[slot] = self.best_x, self.best_y
                return
            # Standing still is always allowed in the end: first among equals, then before all.
            for index in range(self.count):
                if self.bounds[index] > 0 and (attempt or not self.firm[index]):
                    self.bounds[index] *= 0.5 if 0 < attempt < 4 else 0.0
        self.choice_x[slot] = self.choice_y[slot] = 0.0

    def _survey(self, place: int, slot: int) -> None:
        """Go through the neighbours, nearest first, and add a half-plane for each that matters."""
        walkers, neighbours = self.walkers, self.neighbours
        radius, pace, rank = neighbours.radius[place], walkers.pace[slot], self.rank[place]
        want_x, want_y = walkers.want_x[slot], walkers.want_y[slot]
        wants = want_x != 0 or want_y != 0
        horizon, quarry = FORESIGHT * radius / pace, -1
        if wants:
            # Nobody need dodge what lies beyond the point where they will stop.
            dx, dy = walkers.aim_x[slot] - walkers.x[slot], walkers.aim_y[slot] - walkers.y[slot]
            horizon = min(horizon, (math.sqrt(dx * dx + dy * dy) + radius) / pace)
            quarry = walkers.quarry[slot]
        base, strongest = place * neighbours.most, 0.0
        for index in range(neighbours.found[place]):
            other = neighbours.near[base + index]
            theirs = neighbours.slots[other]
            dx = neighbours.x[other] - neighbours.x[place]
            dy = neighbours.y[other] - neighbours.y[place]
            squared, apart = dx * dx + dy * dy, radius + neighbours.radius[other]
            if squared < 1.4 * apart * apart:
                if squared < 0.95 * CORE * CORE * apart * apart and self._untangle(place, slot):
                    return
                if wants:
                    self._meet(slot, theirs, dx, dy)
            if theirs == quarry or (not wants and walkers.quarry[theirs] == slot):
                continue
            superior = self.rank[other] > rank or (
                rank > 0 and self.rank[other] == rank and other < place
            )
            ahead = walkers.queuing[theirs] and self._is_ahead_in_queue(slot, theirs, dx, dy)
            if superior and not (walkers.queuing[slot] and self._is_behind(slot, theirs, dx, dy)):
                warning = WARNING * neighbours.radius[other] / (walkers.pace[theirs] + 1e-300)
                self._add_plane(place, other, dx, dy, apart, warning, 1.0, True)
                if self.rank[other] > strongest and not self._allows(
                    self.count - 1, want_x, want_y
                ):
                    strongest = self.rank[other]
                    self._give_way(slot, other, dx, dy, apart)
            elif self.rank[other] < 0 or ahead:
                if wants:
                    self._add_plane(place, other, dx, dy, apart, horizon, 1.0, False)
            elif rank == 0 and wants:
                moves = walkers.mode[theirs] > RESTING and not walkers.queuing[theirs]
                self._add_plane(place, other, dx, dy, apart, horizon, 0.5 if moves else 1.0, False)

    def _is_ahead_in_queue(self, slot: int, theirs: int, dx: float, dy: float) -> bool:
        """Those who wait their turn are not pushed on by those who come up behind."""
        if self.walkers.passage[slot] and not self.walkers.queuing[slot]:
            return False
        return self.borrowed[slot] == 0 and self._is_behind(theirs, slot, -dx, -dy)

    def _is_behind(self, slot: int, theirs: int, dx: float, dy: float) -> bool:
        """Tell whether another, with no turn, is coming up from the side away from one's aim."""
        walkers = self.walkers
        if walkers.passage[theirs] or walkers.mode[theirs] != WALKING:
            return False
        to_x, to_y = walkers.aim_x[slot] - walkers.x[slot], walkers.aim_y[slot] - walkers.y[slot]
        heading = to_x * walkers.want_x[theirs] + to_y * walkers.want_y[theirs]
        return heading > 0 and to_x * dx + to_y * dy < 0

    def _meet(self, slot: int, theirs: int, dx: float, dy: float) -> None:
        """Take note of a neighbour within arm's length."""
        walkers = self.walkers
        self.company[slot] = max(self.company[slot], 1)
        if walkers.mode[slot] != WALKING:
            return
        if walkers.mode[theirs] == WALKING and walkers.pace[theirs] > 0:
            # To stand behind one who is getting somewhere is not to be stuck.
            if dx * walkers.want_x[slot] + dy * walkers.want_y[slot] > 0:
                walkers.patient_at[slot] = max(
                    walkers.patient_at[slot],
                    walkers.patient_at[theirs],
                    walkers.progress_at[theirs],
                )
            return
        goal: Goal = walkers.goals[slot]
        if walkers.settled[theirs]:
            rival: Goal = walkers.goals[theirs]
            apart = abs(rival.x - goal.x) + abs(rival.y - goal.y)
            floor: Floor = walkers.floors[slot]
            if apart < walkers.radius[slot] and floor.travel(
                walkers.cell[slot], walkers.x[slot], walkers.y[slot], dx, dy
            ):
                self.company[slot] = max(self.company[slot], 2)
        if walkers.mode[theirs] == FIXED or walkers.pace[theirs] == 0:
            dx, dy = walkers.x[theirs] - goal.x, walkers.y[theirs] - goal.y
            apart = walkers.radius[slot] + walkers.radius[theirs]
            if dx * dx + dy * dy < apart * apart:
                self.company[slot] = 3

    def _untangle(self, place: int, slot: int) -> bool:
        """Push off from every overlap, as soft discs do, unless the only one is its own quarry."""
        walkers, neighbours = self.walkers, self.neighbours
        push_x = push_y = 0.0
        for index in range(neighbours.found[place]):
            other = neighbours.near[place * neighbours.most + index]
            if neighbours.slots[other] == walkers.quarry[slot]:
                continue
            dx = neighbours.x[place] - neighbours.x[other]
            dy = neighbours.y[place] - neighbours.y[other]
            distance = math.sqrt(dx * dx + dy * dy)
            share = distance / (neighbours.radius[place] + neighbours.radius[other])
            self.tangled[slot] |= share * share < 0.95 * CORE * CORE
            if share < 1e-6:
                # Each takes its own line, by the golden angle, and its own speed along it.
                spread = math.sqrt(slot * 0.7548776662 - math.floor(slot * 0.7548776662))
                push_x = math.cos(slot * 2.3999632297) * (0.05 + 0.3 * spread)
                push_y = math.sin(slot * 2.3999632297) * (0.05 + 0.3 * spread)
                break
            if share < 1:
                push_x += dx / distance * (1 - share)
                push_y += dy / distance * (1 - share)
        if not self.tangled[slot]:
            return False
        radius = neighbours.radius[place]
        push = min(3 * walkers.pace[slot], radius / self.seconds)
        vx, vy = walkers.want_x[slot] / 2 + push_x * push, walkers.want_y[slot] / 2 + push_y * push
        excess = max(math.sqrt(vx * vx + vy * vy) / walkers.pace[slot], 1.0)
        self.choice_x[slot], self.choice_y[slot] = vx / excess, vy / excess
        return True

    def _give_way(self, slot: int, other: int, dx: float, dy: float, apart: float) -> None:
        """Borrow a superior's rank and, unless going its way, wish to step out of its path."""
        walkers = self.walkers
        if self.chain[other] < LONGEST_CHAIN:
            self.borrowed[slot] = self.rank[other] - PASSED_ON
            self.hands[slot] = self.chain[other] + 1
        vx, vy = self.vx[other], self.vy[other]
        speed = math.sqrt(vx * vx + vy * vy)
        if speed == 0 or vx * walkers.want_x[slot] + vy * walkers.want_y[slot] > 0:
            return
        if dx * vx + dy * vy > 0:
            return
        side_x, side_y = -vy / speed, vx / speed
        aside = -dx * side_x - dy * side_y
        if aside < 0:
            side_x, side_y, aside = -side_x, -side_y, -aside
        floor: Floor = walkers.floors[slot]
        cell, x, y = walkers.cell[slot], walkers.x[slot], walkers.y[slot]
        step = apart - aside + walkers.clearance[slot]
        if not floor.travel(cell, x, y, side_x * step, side_y * step):
            step += 2 * aside
            if not floor.travel(cell, x, y, -side_x * step, -side_y * step):
                return
            side_x, side_y, aside = -side_x, -side_y, -aside
        urgency = min(max(2 * (1 - aside / apart), 0.0), 1.0) * min(speed, walkers.pace[slot])
        self.wish_x = walkers.want_x[slot] / 2 + side_x * urgency
        self.wish_y = walkers.want_y[slot] / 2 + side_y * urgency

    def _add_plane(
        self,
        place: int,
        other: int,
        dx: float,
        dy: float,
        apart: float,
        horizon: float,
        share: float,
        firm: bool,
    ) -> None:
        """Rule out the velocities that hit a neighbour within `horizon`, taking a `share` of it."""
        own_x, own_y = self.vx[place], self.vy[place]
        if share == 1:
            own_x, own_y = self.wish_x, self.wish_y
        vx, vy = own_x - self.vx[other], own_y - self.vy[other]
        squared = dx * dx + dy * dy
        horizon = max(horizon, 2 * self.seconds)
        if squared <= apart * apart:
            distance = math.sqrt(squared) + 1e-300
            normal_x, normal_y = -dx / distance, -dy / distance
            lack = (apart - distance) / max(horizon / 3, 2 * self.seconds)
            lack -= normal_x * vx + normal_y * vy
        else:
            rim_x, rim_y = vx - dx / horizon, vy - dy / horizon
            toward, rim = rim_x * dx + rim_y * dy, rim_x * rim_x + rim_y * rim_y
            brakes = toward < 0 and toward * toward > apart * apart * rim
            if brakes and rim * horizon * horizon < apart * apart and not firm:
                # On a collision course with one who is not going its way, it swerves instead.
                brakes = own_x * self.vx[other] + own_y * self.vy[other] > 0
            if brakes:
                rim = math.sqrt(rim)
                normal_x, normal_y = rim_x / rim, rim_y / rim
                lack = apart / horizon - rim
            else:
                # Dead ahead, both keep to the right.
                leg = math.sqrt(squared - apart * apart)
                left = dx * vy - dy * vx > 0.02 * (dx * vx + dy * vy)
                normal_x = (-dx * apart + (-dy if left else dy) * leg) / squared
                normal_y = (-dy * apart + (dx if left else -dx) * leg) / squared
                lack = -normal_x * vx - normal_y * vy
        self.normal_x[self.count], self.normal_y[self.count] = normal_x, normal_y
        self.bounds[self.count] = normal_x * own_x + normal_y * own_y + share * lack
        self.firm[self.count] = firm
        self.count += 1

    def _add_walls(self, slot: int) -> None:
        walkers = self.walkers
        floor: Floor = walkers.floors[slot]
        x, y, clearance = walkers.x[slot], walkers.y[slot], walkers.clearance[slot]
        horizon = max(walkers.radius[slot] / walkers.pace[slot], self.seconds)
        for wall in range(
            floor.find_walls(walkers.cell[slot], x, y, clearance, walkers.boxy[slot])
        ):
            self.normal_x[self.count] = -floor.wall_x[wall]
            self.normal_y[self.count] = -floor.wall_y[wall]
            self.bounds[self.count] = -floor.wall_gap[wall] / horizon
            self.count += 1

    def _allows(self, index: int, vx: float, vy: float) -> bool:
        return self.normal_x[index] * vx + self.normal_y[index] * vy >= self.bounds[index]

    def _solve(self, pace: float) -> bool:
        """Find the allowed velocity nearest the wish, adding one half-plane at a time."""
        excess = max(math.sqrt(self.wish_x * self.wish_x + self.wish_y * self.wish_y) / pace, 1.0)
        self.best_x, self.best_y = self.wish_x / excess, self.wish_y / excess
        for index in range(self.count):
            if self._allows(index, self.best_x, self.best_y):
                continue
            # The answer now lies on this boundary, between `low` and `high` along it.
            normal_x, normal_y, bound = (
                self.normal_x[index],
                self.normal_y[index],
                self.bounds[index],
            )
            if bound > pace:
                return False
            high = math.sqrt(max(pace * pace - bound * bound, 0.0))
            low = -high
            for earlier in range(index):
                slope = self.normal_y[earlier] * normal_x - self.normal_x[earlier] * normal_y
                facing = self.normal_x[earlier] * normal_x + self.normal_y[earlier] * normal_y
                lack = self.bounds[earlier] - bound * facing - 1e-9 * pace
                if slope > 1e-9:
                    low = max(low, lack / slope)
                elif slope < -1e-9:
                    high = min(high, lack / slope)
                elif lack > 0:
                    return False
            if low > high:
                return False
            along = min(max(self.wish_y * normal_x - self.wish_x * normal_y, low), high)
            self.best_x = bound * normal_x - along * normal_y
            self.best_y = bound * normal_y + along * normal_x
        return True
