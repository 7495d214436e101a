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
from navmesh_grid.kernels.codes import (
    BY_BODY,
    BY_SITTER,
    FIXED,
    RESTING,
    TANGLED,
    TOUCHING,
    WALKING,
    WITH_PARTY,
)
from navmesh_grid.kernels.floor import Floor
from navmesh_grid.kernels.neighbours import Neighbours
from navmesh_grid.kernels.planes import Planes
from navmesh_grid.kernels.walkers import Goal, Walkers

CORE = 0.8  # No step brings two bodies nearer than this share of their radii's sum.
FORESIGHT = 8.0  # How far ahead a walker avoids others, in radii walked.
WARNING = 2.0  # How far ahead its way is cleared once it insists.
SQUEEZE = 0.88  # The share of the radii's sum that those who make way for it leave.
BRUSH = 0.05  # How fast one who is cornered may close on another to get by, as a share of its pace.
VEER = 0.3  # How far it bears right for each further rival, as a slope.
INERTIA = 0.05  # Seconds that a swerve takes to build.
LONGEST_CHAIN = 24  # How many times a rank may be passed on.
PASSED_ON = 1e-9


class Avoidance:
    """Works in two passes, so that everyone reacts to the same moment.

    Attributes:
        core: `CORE`.
        choice_x: With `choice_y`, the velocity picked for each slot.
        tangled: Above 0 for a slot that only tries to spread out; see `codes`.
        company: For each slot, the most telling of those it touches; see `codes`.
        cornered: For each slot, whether it is at rest and has to make way beside a wall.
    """

    # By slot: the rank borrowed in the last step, from how many hands, and its bearing right.
    borrowed: memoryview[float]
    hands: memoryview[int]
    veer: memoryview[float]
    choice_x: memoryview[float]
    choice_y: memoryview[float]
    tangled: memoryview[int]
    company: memoryview[int]
    cornered: memoryview[int]
    # By place: the rank in force, from how many hands, and the velocity that others reckon with.
    rank: memoryview[float]
    chain: memoryview[int]
    vx: memoryview[float]
    vy: memoryview[float]
    # By half-plane: whether it is a superior's.
    firm: memoryview[int]

    def __init__(self, walkers: Walkers, neighbours: Neighbours) -> None:
        self.walkers, self.neighbours, self.core = walkers, neighbours, CORE
        self.planes = Planes()
        self.firm = zeros(len(self.planes.bounds), np.uint8)

    def _reserve(self) -> None:
        self.neighbours.reserve()
        count = self.walkers.capacity
        self.borrowed, self.choice_x, self.choice_y = (zeros(count, np.float64) for _ in range(3))
        self.rank, self.vx, self.vy, self.veer = (zeros(count, np.float64) for _ in range(4))
        self.hands, self.chain, self.tangled, self.company, self.cornered = (
            zeros(count, np.uint8) for _ in range(5)
        )

    def choose_all(self, seconds: float) -> None:
        walkers, neighbours = self.walkers, self.neighbours
        if neighbours.capacity != walkers.capacity:
            self._reserve()
        self.seconds = seconds
        neighbours.update()
        for slot in range(walkers.count):
            if walkers.mode[slot] >= FIXED:
                self._announce(neighbours.places[slot], slot)
        for slot in range(walkers.count):
            if walkers.mode[slot] > FIXED:
                before_x, before_y = self.choice_x[slot], self.choice_y[slot]
                self._choose(neighbours.places[slot], slot)
                self._ease(slot, before_x, before_y)

    def _ease(self, slot: int, before_x: float, before_y: float) -> None:
        """Into a swerve and out of it, velocity changes smoothly, so that nobody trembles."""
        walkers, pace = self.walkers, self.walkers.pace[slot]
        vx, vy = self.choice_x[slot], self.choice_y[slot]
        dx, dy = before_x - vx, before_y - vy
        if vx == walkers.want_x[slot] and vy == walkers.want_y[slot]:
            landing = 0 < vx * vx + vy * vy < 0.99 * pace * pace
            recent = walkers.clock - walkers.jostled_at[slot] < 2.5 * self.seconds
            if landing or not recent or dx * dx + dy * dy < 0.01 * pace * pace or pace == 0:
                return
            # Only on its exact line can a unit that cuts corners pass between two that touch.
            floor: Floor = walkers.floors[slot]
            if floor.cuts_corners and walkers.on_track[slot]:
                return
        inertia = INERTIA / (INERTIA + self.seconds)
        vx, vy = vx + dx * inertia, vy + dy * inertia
        excess = max(math.sqrt(vx * vx + vy * vy) / pace, 1.0)
        self.choice_x[slot], self.choice_y[slot] = vx / excess, vy / excess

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
        self.tangled[slot] = self.company[slot] = self.cornered[slot] = self.planes.count = 0
        if not neighbours.found[slot] or self.rank[place] < 0:
            return
        self._keep_right(place, slot)
        self._survey(place, slot)
        if self.tangled[slot]:
            self._untangle(place, slot)
            return
        planes, pace = self.planes, walkers.pace[slot]
        steady = self.wish_x == walkers.want_x[slot] and self.wish_y == walkers.want_y[slot]
        # One who insists must show where it will really go, which may be along a wall.
        steady = steady and (walkers.on_track[slot] != 0 or self.rank[place] == 0)
        if steady and planes.all_allow(self.wish_x, self.wish_y):
            return
        bodies = planes.count
        self._add_walls(slot)
        self.cornered[slot] = walkers.mode[slot] == RESTING and planes.count > bodies
        if not planes.solve(self.wish_x, self.wish_y, pace):
            # Hemmed in, it only keeps from closing on its equals.
            for index in range(planes.count):
                if not self.firm[index]:
                    planes.bounds[index] = min(planes.bounds[index], 0.0)
            if not planes.solve(self.wish_x, self.wish_y, pace):
                self._do_utmost(slot, pace)
        self.choice_x[slot], self.choice_y[slot] = planes.x, planes.y

    def _keep_right(self, place: int, slot: int) -> None:
        """Bear right of several who cross its way, so that a melee turns into a roundabout."""
        walkers, neighbours = self.walkers, self.neighbours
        want_x, want_y, pace = walkers.want_x[slot], walkers.want_y[slot], walkers.pace[slot]
        if walkers.mode[slot] != WALKING or walkers.passage[slot]:
            return
        rivals = 0.0
        for index in range(neighbours.found[slot]):
            other = neighbours.near[slot * neighbours.most + index]
            theirs = neighbours.slots[other]
            if walkers.goals[theirs] is walkers.goals[slot] or walkers.mode[theirs] != WALKING:
                continue
            if walkers.passage[theirs]:
                rivals = 0.0
                break
            dx = neighbours.x[other] - neighbours.x[place]
            dy = neighbours.y[other] - neighbours.y[place]
            closing = (want_x - walkers.want_x[theirs]) * dx
            closing += (want_y - walkers.want_y[theirs]) * dy
            if closing > 0:
                rivals += min(closing / (math.sqrt(dx * dx + dy * dy) * pace / 2), 1.0)
        dx, dy = walkers.aim_x[slot] - walkers.x[slot], walkers.aim_y[slot] - walkers.y[slot]
        leeway = min(math.sqrt(dx * dx + dy * dy) / (FORESIGHT * walkers.radius[slot]), 1.0)
        veer = min(max(rivals - 1, 0.0) * VEER, 5 * VEER) * leeway
        veer += (self.veer[slot] - veer) * max(1 - self.seconds / 0.2, 0.0)
        self.veer[slot] = veer if veer > 0.02 * self.seconds else 0.0
        if self.veer[slot] > 0:
            scale = 1 / math.sqrt(1 + veer * veer)
            self.wish_x = (want_x + veer * want_y) * scale
            self.wish_y = (want_y - veer * want_x) * scale

    def _do_utmost(self, slot: int, pace: float) -> None:
        """It cannot clear its superiors' way, so it takes whatever move helps, even backwards."""
        planes, wish_x, wish_y, slack = self.planes, 0.0, 0.0, 0.0
        if self.cornered[slot]:
            # Driven into the outside of a bend, it can only leave by brushing past.
            wish_x, wish_y, slack = self.wish_x, self.wish_y, BRUSH * pace
        for index in range(planes.count):
            if planes.bounds[index] > 0:
                wish_x += 3 * planes.bounds[index] * planes.normal_x[index]
                wish_y += 3 * planes.bounds[index] * planes.normal_y[index]
                planes.bounds[index] = -slack
        planes.solve(wish_x, wish_y, pace)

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
        base, strongest = slot * neighbours.most, 0.0
        for index in range(neighbours.found[slot]):
            other = neighbours.near[base + index]
            theirs = neighbours.slots[other]
            dx = neighbours.x[other] - neighbours.x[place]
            dy = neighbours.y[other] - neighbours.y[place]
            squared, apart = dx * dx + dy * dy, radius + neighbours.radius[other]
            if squared < 1.4 * apart * apart:
                if theirs != walkers.quarry[slot] and squared < apart * apart:
                    if squared < 0.95 * CORE * CORE * apart * apart:
                        self.tangled[slot] = TANGLED
                    elif not wants and self.tangled[theirs] > self.tangled[slot] + 1:
                        self.tangled[slot] = self.tangled[theirs] - 1
                if wants:
                    self._meet(slot, theirs, dx, dy)
            follows = (
                dx * want_x + dy * want_y > 0 and walkers.clock > walkers.progress_at[slot] + 0.5
            )
            if follows and walkers.mode[theirs] == WALKING and self.rank[other] >= 0:
                # To stand behind one who is moving, or waiting a turn, is not to be stuck.
                latest = max(walkers.patient_at[theirs], walkers.progress_at[theirs])
                walkers.patient_at[slot] = max(walkers.patient_at[slot], latest)
            if theirs == quarry or (not wants and walkers.quarry[theirs] == slot):
                continue
            if walkers.boxy[slot] and walkers.boxy[theirs] and squared > 0:
                apart *= math.sqrt(squared) / max(abs(dx), abs(dy))
            superior = self._outranks(other, theirs, place, slot)
            ahead = walkers.queuing[theirs] and self._is_ahead_in_queue(slot, theirs, dx, dy)
            if superior and not (walkers.queuing[slot] and self._is_behind(slot, theirs, dx, dy)):
                warning = WARNING * neighbours.radius[other] / (walkers.pace[theirs] + 1e-300)
                self._add_plane(place, other, dx, dy, apart * SQUEEZE, warning, 1.0, True)
                plane = self.planes.count - 1
                if self.planes.bounds[plane] > 0:
                    self._borrow(slot, other, self.planes.bounds[plane] / pace)
                if self.rank[other] > strongest and not self.planes.allows(plane, want_x, want_y):
                    strongest = self.rank[other]
                    self._give_way(slot, other, dx, dy, apart)
            elif self.rank[other] < 0 or ahead:
                if wants:
                    self._add_plane(place, other, dx, dy, apart, horizon, 1.0, False)
            elif rank == 0 and wants:
                moves = walkers.mode[theirs] > RESTING and not walkers.queuing[theirs]
                self._add_plane(place, other, dx, dy, apart, horizon, 0.5 if moves else 1.0, False)

    def _outranks(self, other: int, theirs: int, place: int, slot: int) -> bool:
        """Those who share a turn keep their order: a push from behind would wedge the first two."""
        walkers, rank, rival = self.walkers, self.rank[place], self.rank[other]
        shared = walkers.passage[slot] and walkers.passage[slot] == walkers.passage[theirs]
        if shared and rival > 0 and not walkers.queuing[slot] and not walkers.queuing[theirs]:
            rank, rival = walkers.precedence[slot], walkers.precedence[theirs]
        return rival > rank or (rank > 0 and rival == rank and theirs < slot)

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
        self.company[slot] = max(self.company[slot], TOUCHING)
        if walkers.mode[slot] != WALKING or (
            walkers.mode[theirs] == WALKING and walkers.pace[theirs]
        ):
            return
        goal: Goal = walkers.goals[slot]
        if walkers.settled[theirs]:
            rival: Goal = walkers.goals[theirs]
            apart = abs(rival.x - goal.x) + abs(rival.y - goal.y)
            floor: Floor = walkers.floors[slot]
            if apart < walkers.radius[slot] and floor.travel(
                walkers.cell[slot], walkers.x[slot], walkers.y[slot], dx, dy
            ):
                self.company[slot] = max(self.company[slot], WITH_PARTY)
        dx, dy = walkers.x[theirs] - goal.x, walkers.y[theirs] - goal.y
        apart = walkers.radius[slot] + walkers.radius[theirs]
        if dx * dx + dy * dy < apart * apart:
            fixed = walkers.mode[theirs] == FIXED or walkers.pace[theirs] == 0
            self.company[slot] = max(self.company[slot], BY_BODY if fixed else BY_SITTER)

    def _untangle(self, place: int, slot: int) -> None:
        """Push off from every overlap, as soft discs do."""
        walkers, neighbours = self.walkers, self.neighbours
        push_x = push_y = 0.0
        for index in range(neighbours.found[slot]):
            other = neighbours.near[slot * neighbours.most + index]
            if neighbours.slots[other] == walkers.quarry[slot]:
                continue
            dx = neighbours.x[place] - neighbours.x[other]
            dy = neighbours.y[place] - neighbours.y[other]
            distance = math.sqrt(dx * dx + dy * dy)
            share = distance / (neighbours.radius[place] + neighbours.radius[other])
            if share < 1e-6:
                # Each takes its own line, by the golden angle, and its own speed along it.
                # The lines turn, or those that pointed into a corner would stay there.
                angle = slot * 2.3999632297 + 3 * walkers.clock
                spread = math.sqrt(slot * 0.7548776662 - math.floor(slot * 0.7548776662))
                push_x = math.cos(angle) * (0.05 + 0.3 * spread)
                push_y = math.sin(angle) * (0.05 + 0.3 * spread)
                break
            if share < 1:
                push_x += dx / distance * (1 - share)
                push_y += dy / distance * (1 - share)
        radius = neighbours.radius[place]
        push = min(3 * walkers.pace[slot], radius / self.seconds)
        vx, vy = walkers.want_x[slot] / 2 + push_x * push, walkers.want_y[slot] / 2 + push_y * push
        excess = max(math.sqrt(vx * vx + vy * vy) / walkers.pace[slot], 1.0)
        self.choice_x[slot], self.choice_y[slot] = vx / excess, vy / excess

    def _borrow(self, slot: int, other: int, urgency: float) -> None:
        """Take on a superior's rank. Of two that it drives, the one more in its way comes first."""
        rank = self.rank[other] - PASSED_ON * (1 + 2 / (1 + urgency))
        if self.chain[other] < LONGEST_CHAIN and rank > self.borrowed[slot]:
            self.borrowed[slot], self.hands[slot] = rank, self.chain[other] + 1

    def _give_way(self, slot: int, other: int, dx: float, dy: float, apart: float) -> None:
        """Unless going a superior's way, wish to step out of its path."""
        walkers = self.walkers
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
        walkers, theirs = self.walkers, self.neighbours.slots[other]
        own_x, own_y = self.vx[place], self.vy[place]
        if share == 1:
            own_x, own_y = self.wish_x, self.wish_y
        vx, vy = self.vx[other], self.vy[other]
        if firm and (walkers.vx[theirs] - vx) * dx + (walkers.vy[theirs] - vy) * dy < 0:
            # A superior that means to move off but cannot is not to be leant on.
            vx, vy = walkers.vx[theirs], walkers.vy[theirs]
        swerves = not firm and own_x * vx + own_y * vy <= 0
        overlaps = dx * dx + dy * dy <= apart * apart
        horizon = max(horizon / 3 if overlaps else horizon, 2 * self.seconds)
        planes = self.planes
        lack = planes.find_dodge(dx, dy, apart, own_x - vx, own_y - vy, horizon, swerves)
        self.firm[planes.count] = firm
        planes.add(planes.x, planes.y, planes.x * own_x + planes.y * own_y + share * lack)

    def _add_walls(self, slot: int) -> None:
        walkers, planes = self.walkers, self.planes
        floor: Floor = walkers.floors[slot]
        horizon = max(walkers.radius[slot] / walkers.pace[slot], self.seconds)
        first = planes.count
        cell, x, y = walkers.cell[slot], walkers.x[slot], walkers.y[slot]
        dx, dy = self.wish_x * horizon, self.wish_y * horizon
        floor.add_walls(planes, cell, x, y, dx, dy, walkers.clearance[slot], walkers.boxy[slot])
        for index in range(first, planes.count):
            planes.bounds[index] /= horizon
