"""Steps a crowd: each walker wishes, avoids, then moves as far as walls and neighbours allow.

The last stage only ever shortens a move, against half-planes that hold the walker's present place.
So whatever avoidance decides, nobody is put into a wall, through a fence or into another's core.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.avoidance import Avoidance
from navmesh_grid.kernels.codes import (
    BY_BODY,
    DISPLACED,
    ENDED,
    ESCAPE,
    FINISH,
    FIXED,
    FREED,
    JAMMED,
    NO_AIM,
    RESTING,
    RETURNING,
    STALLED,
    TANGLED,
    TOUCHING,
    WALKING,
    WITH_PARTY,
)
from navmesh_grid.kernels.floor import Floor
from navmesh_grid.kernels.neighbours import Neighbours
from navmesh_grid.kernels.planes import Planes
from navmesh_grid.kernels.steering import Steering
from navmesh_grid.kernels.turns import Turns
from navmesh_grid.kernels.walkers import Goal, Walkers

INF = float("inf")
PATIENCE = 1.5  # Seconds without progress before a walker is stalled; twice that, jammed.
GIVE = 0.99  # Of the core, for one who makes way: with none it could be pinned in a bend.
PACKING = 0.6  # The share of the ground that a settled group covers.


class Motion:
    def __init__(self, walkers: Walkers, steering: Steering, avoids: bool) -> None:
        self.walkers, self.steering, self.avoids = walkers, steering, avoids
        self.neighbours = Neighbours(walkers)
        self.avoidance = Avoidance(walkers, self.neighbours)
        self.turns, self.limits = Turns(walkers), Planes()
        self.chance = 1

    def run(self, seconds: float) -> None:
        """Play one frame, in steps short enough that nobody walks much of a radius in each."""
        walkers = self.walkers
        haste = 0.0
        for slot in range(walkers.count):
            walkers.moved_x[slot] = walkers.moved_y[slot] = 0.0
            if self.avoids and walkers.mode[slot] == WALKING:
                speed = max(walkers.speed[slot], walkers.pace[slot])
                haste = max(haste, speed / walkers.radius[slot])
        steps = int(min(max(seconds * 25, min(seconds * haste * 1.6, 6.0)), 100.0)) + 1
        began, self.frame_end = walkers.clock, walkers.clock + seconds
        walkers.frame, self.seconds = seconds, seconds / steps
        for step in range(steps):
            walkers.clock = began + step * self.seconds
            self._step()
        walkers.clock = self.frame_end

    def catch_up(self, slot: int) -> None:
        """Walk a route that began within the frame just played, if nobody is in the way."""
        walkers = self.walkers
        seconds = walkers.clock - walkers.start_at[slot]
        alone = slot >= self.neighbours.capacity or not self.avoidance.company[slot]
        free = alone and walkers.on_track[slot] and not walkers.driven[slot]
        if free and walkers.mode[slot] == WALKING and seconds > 0:
            self.step_end, self.limits.count = walkers.clock, 0
            self._walk(slot, walkers.floors[slot], seconds, True)
            walkers.write(slot)

    def _step(self) -> None:
        walkers = self.walkers
        self.step_end = walkers.clock + self.seconds
        for slot in range(walkers.count):
            if walkers.mode[slot] > FIXED:
                self._wish(slot, walkers.floors[slot])
        if self.avoids:
            self.avoidance.choose_all(self.seconds)
        for slot in range(walkers.count):
            if walkers.mode[slot] > (FIXED if self.avoids else RETURNING):
                self._move(slot)

    def _wish(self, slot: int, floor: Floor) -> None:
        """Set the velocity that a walker would take if it were alone."""
        walkers = self.walkers
        walkers.want_x[slot] = walkers.want_y[slot] = 0.0
        pace = walkers.speed[slot]
        if walkers.terrain_speed[slot]:
            pace /= floor.slowness(walkers.cell[slot])
        if walkers.mode[slot] == WALKING:
            if walkers.start_at[slot] < self.step_end:
                self._look(slot, floor)
            waits = walkers.start_at[slot] >= self.step_end or walkers.aim_kind[slot] == NO_AIM
            if pace == 0 or (waits and not walkers.driven[slot]):
                walkers.patient_at[slot] = walkers.clock
            waits = waits or walkers.queuing[slot] != 0
        else:
            waits = not self._is_returning(slot, floor)
        # In a wall it takes no part in avoidance, and others go round it.
        walkers.pace[slot] = pace if floor.is_open(walkers.cell[slot]) else 0.0
        dx, dy = walkers.aim_x[slot] - walkers.x[slot], walkers.aim_y[slot] - walkers.y[slot]
        if not waits and (dx != 0 or dy != 0):
            distance = ahead = math.sqrt(dx * dx + dy * dy)
            if walkers.mode[slot] == WALKING and walkers.aim_kind[slot] == FINISH:
                ahead = max(distance - self._stop_distance(slot), 0.0)
            scale = min(pace, ahead / self.seconds) / distance
            walkers.want_x[slot], walkers.want_y[slot] = dx * scale, dy * scale

    def _look(self, slot: int, floor: Floor) -> None:
        """Keep up with a goal that moves and, about twice a cell, with everything else."""
        walkers = self.walkers
        goal: Goal = walkers.goals[slot]
        walkers.quarry[slot] = goal.quarry
        if (
            walkers.aim_kind[slot] == FINISH
            and not goal.fleeing
            and (goal.x != walkers.aim_x[slot] or goal.y != walkers.aim_y[slot])
        ):
            self.steering.choose(slot, floor)
        if walkers.clock < walkers.check_at[slot] and not (
            walkers.aim_kind[slot] == NO_AIM and walkers.revision[slot] != goal.revision
        ):
            return
        # Uneven periods spread a crowd's checks over the frames.
        period = min(0.5 * floor.stride / (walkers.speed[slot] + 1e-300), 0.25)
        walkers.check_at[slot] = walkers.clock + period * (0.6 + (slot * 7 & 15) / 20.0)
        outdated = walkers.routes[slot] is None and walkers.revision[slot] != goal.revision
        if outdated or not walkers.on_track[slot]:
            self.steering.choose(slot, floor)
        walkers.revision[slot] = goal.revision
        if self.avoids and walkers.takes_turns[slot] and floor.is_open(walkers.cell[slot]):
            self.turns.take(slot, floor)
        self._watch_progress(slot, floor, goal)

    def _watch_progress(self, slot: int, floor: Floor, goal: Goal) -> None:
        walkers = self.walkers
        dx, dy = walkers.x[slot] - walkers.mark_x[slot], walkers.y[slot] - walkers.mark_y[slot]
        enough = min(max(walkers.radius[slot], floor.room), walkers.speed[slot] / 4)
        if walkers.caught[slot]:
            to_x, to_y = goal.x - walkers.x[slot], goal.y - walkers.y[slot]
            behind = math.sqrt(to_x * to_x + to_y * to_y) - self._stop_distance(slot)
            if behind > walkers.radius[slot]:
                walkers.caught[slot] = False
                walkers.events.append((slot, FREED))
        if dx * dx + dy * dy > enough * enough:
            walkers.mark_x[slot], walkers.mark_y[slot] = walkers.x[slot], walkers.y[slot]
            walkers.progress_at[slot] = walkers.clock
            if walkers.alarms[slot] > 1:
                walkers.events.append((slot, FREED))
            walkers.alarms[slot] = 0
            return
        if walkers.clock > walkers.progress_at[slot] + 0.6:
            # As near as it can get: against its own party, or a physics body against a wall.
            company = self.avoidance.company[slot] if slot < self.neighbours.capacity else 0
            beside = walkers.driven[slot] and self._remaining(slot) < 2 * walkers.radius[slot]
            # In a nook, those behind can pin the first of a party just short of the point.
            pinned = (
                company == TOUCHING
                and walkers.clock > walkers.progress_at[slot] + PATIENCE
                and walkers.aim_kind[slot] == FINISH
                and self._is_at(slot, 2 * walkers.radius[slot])
            )
            if company > TOUCHING or beside or pinned or (goal.fleeing and company):
                self._arrive(slot, walkers.clock)
                return
        waited = walkers.clock - max(walkers.progress_at[slot], walkers.patient_at[slot])
        if waited > PATIENCE * (walkers.alarms[slot] + 1):
            # A deadlock that rank does not break is settled by lot, again and again.
            self.chance = self.chance * 75 % 65537
            walkers.luck[slot] = 3 + self.chance / 1024.0
            walkers.luck_until[slot] = walkers.clock + 3 * PATIENCE
            walkers.alarms[slot] += 1
            walkers.events.append((slot, STALLED if walkers.alarms[slot] == 1 else JAMMED))
            if walkers.alarms[slot] > 2:
                walkers.alarms[slot], walkers.patient_at[slot] = 2, walkers.clock - 2 * PATIENCE

    def _remaining(self, slot: int) -> float:
        walkers = self.walkers
        dx, dy = walkers.aim_x[slot] - walkers.x[slot], walkers.aim_y[slot] - walkers.y[slot]
        return math.sqrt(dx * dx + dy * dy) + max(walkers.beyond[slot], 0.0)

    def _is_returning(self, slot: int, floor: Floor) -> bool:
        """One who made way goes back once left in peace, unless it is one of a settled group."""
        walkers = self.walkers
        if walkers.mode[slot] == RETURNING:
            return True
        if not 0.6 < walkers.clock - walkers.jostled_at[slot] < INF:
            return False
        x, y = walkers.x[slot], walkers.y[slot]
        dx, dy = walkers.aim_x[slot] - x, walkers.aim_y[slot] - y
        alone = True
        if walkers.settled[slot]:
            goal: Goal = walkers.goals[slot]
            alone = goal.area < 1.01 * walkers.radius[slot] * walkers.radius[slot]
        cell = walkers.cell[slot]
        if alone and floor.is_open(cell) and floor.travel(cell, x, y, dx, dy):
            walkers.mode[slot], walkers.progress_at[slot] = RETURNING, walkers.clock
            walkers.held_up[slot] = 0.0
            return True
        self._stay(slot, alone)
        return False

    def _stay(self, slot: int, misses_goal: bool) -> None:
        """Give up going straight back. If that leaves it far from its goal, it needs a route."""
        walkers = self.walkers
        if (
            misses_goal
            and walkers.settled[slot]
            and not self._is_at(slot, 3 * walkers.radius[slot])
        ):
            walkers.events.append((slot, DISPLACED))
        walkers.rest(slot)

    def _move(self, slot: int) -> None:
        """Move by the chosen velocity."""
        walkers = self.walkers
        vx, vy = want_x, want_y = walkers.want_x[slot], walkers.want_y[slot]
        if self.avoids:
            vx, vy = self.avoidance.choice_x[slot], self.avoidance.choice_y[slot]
        walkers.vx[slot] = walkers.vy[slot] = 0.0
        if walkers.mode[slot] == RESTING and vx == 0 and vy == 0:
            return
        floor: Floor = walkers.floors[slot]
        seconds, walks = self.seconds, False
        if walkers.mode[slot] == WALKING and walkers.start_at[slot] < self.step_end:
            seconds = min(seconds, self.step_end - walkers.start_at[slot])
            walks = walkers.aim_kind[slot] != NO_AIM and not walkers.queuing[slot]
        self.limits.count, dx, dy = 0, vx * seconds, vy * seconds
        if self.avoids and self.avoidance.tangled[slot] < TANGLED and walkers.pace[slot] > 0:
            self._list_neighbours(slot)
        free = vx == want_x and vy == want_y and self.limits.all_allow(dx, dy)
        moved_x, moved_y = walkers.moved_x[slot], walkers.moved_y[slot]
        if walks and free and walkers.on_track[slot]:
            alone = not self.avoids or not self.neighbours.found[slot] or walkers.pace[slot] == 0
            self._walk(slot, floor, seconds, alone)
        elif (vx != 0 or vy != 0) and floor.is_open(walkers.cell[slot]):
            self._slide(slot, floor, dx, dy)
            if walkers.mode[slot] != RETURNING and not free:
                walkers.jostled_at[slot] = walkers.clock
            walkers.on_track[slot] = False
            # A box gets no nearer its goal than the wall beside that lets it.
            walled = free and walkers.boxy[slot] and walkers.aim_kind[slot] == FINISH
            gained = abs(walkers.moved_x[slot] - moved_x) + abs(walkers.moved_y[slot] - moved_y)
            near = 1.5 * floor.room if walled and gained < 1e-3 * floor.room else 1e-9 * floor.room
            if walks and self._is_at(slot, near):
                self._reach_aim(slot, floor, self.step_end)
        walkers.vx[slot] = (walkers.moved_x[slot] - moved_x) / self.seconds
        walkers.vy[slot] = (walkers.moved_y[slot] - moved_y) / self.seconds
        if walkers.mode[slot] == RETURNING:
            self._feel_resistance(slot)
            if walkers.held_up[slot] > 0.15 or self._is_at(slot, 1e-9 * floor.room):
                self._stay(slot, True)
        elif walks and walkers.mode[slot] == WALKING:
            self._feel_resistance(slot)
            if self._is_near_enough(slot, floor):
                self._arrive(slot, self.step_end)

    def _is_at(self, slot: int, tolerance: float) -> bool:
        walkers = self.walkers
        dx, dy = walkers.aim_x[slot] - walkers.x[slot], walkers.aim_y[slot] - walkers.y[slot]
        return dx * dx + dy * dy <= tolerance * tolerance

    def _feel_resistance(self, slot: int) -> None:
        """Start to insist after a moment at well under the wanted speed."""
        walkers = self.walkers
        want_x, want_y = walkers.want_x[slot], walkers.want_y[slot]
        along = walkers.vx[slot] * want_x + walkers.vy[slot] * want_y
        if along < 0.5 * (want_x * want_x + want_y * want_y):
            walkers.held_up[slot] = min(walkers.held_up[slot] + self.seconds, 0.3)
            if walkers.held_up[slot] > 0.15:
                walkers.insist_until[slot] = walkers.clock + 0.7
        else:
            walkers.held_up[slot] = max(walkers.held_up[slot] - self.seconds / 2, 0.0)

    def _stop_distance(self, slot: int) -> float:
        walkers = self.walkers
        quarry = walkers.quarry[slot]
        if quarry < 0 or not self.avoids:
            return walkers.stop_distance[slot]
        return max(
            walkers.stop_distance[slot], 0.9 * (walkers.radius[slot] + walkers.radius[quarry])
        )

    def _is_near_enough(self, slot: int, floor: Floor) -> bool:
        """Tell whether it is within its stopping distance, or has joined its settled party."""
        walkers = self.walkers
        stop, company = (
            self._stop_distance(slot),
            self.avoidance.company[slot] if self.avoids else 0,
        )
        if stop == 0 and company < WITH_PARTY:
            return False
        goal: Goal = walkers.goals[slot]
        if goal.fleeing:
            return self.steering.has_escaped(slot, goal)
        x, y = walkers.x[slot], walkers.y[slot]
        dx, dy = goal.x - x, goal.y - y
        reach = stop * stop
        if company == WITH_PARTY:
            reach += goal.area / PACKING + walkers.radius[slot] * walkers.radius[slot]
        return (
            (company == BY_BODY or dx * dx + dy * dy <= reach)
            and floor.is_open(walkers.cell[slot])
            and floor.travel(walkers.cell[slot], x, y, dx, dy)
        )

    def _arrive(self, slot: int, moment: float) -> None:
        walkers = self.walkers
        goal: Goal = walkers.goals[slot]
        if not (goal.moving and walkers.caught[slot]):
            walkers.events.append((slot, ENDED))
        if goal.moving:
            walkers.caught[slot], walkers.progress_at[slot] = True, walkers.clock
            return
        walkers.rest(slot)
        walkers.settled[slot], walkers.start_at[slot] = True, moment
        goal.area += walkers.radius[slot] * walkers.radius[slot]

    def _reach_aim(self, slot: int, floor: Floor, moment: float) -> None:
        if self.walkers.aim_kind[slot] == FINISH:
            self._arrive(slot, moment)
            return
        self.steering.advance(slot, floor)
        if self.walkers.driven[slot]:
            # An engine moves a body in one straight line a frame, which would cut this corner.
            self.walkers.start_at[slot] = self.frame_end

    def _walk(self, slot: int, floor: Floor, seconds: float, alone: bool) -> None:
        """Spend some seconds exactly on the route, round any number of turns."""
        walkers = self.walkers
        # Among others it must not speed up within a step, as avoidance has not allowed for that.
        varies = walkers.terrain_speed[slot] != 0 and alone
        speed = walkers.speed[slot] if alone else walkers.pace[slot]
        effort = speed * seconds
        while effort > 0:
            cell, x, y = walkers.cell[slot], walkers.x[slot], walkers.y[slot]
            dx, dy = walkers.aim_x[slot] - x, walkers.aim_y[slot] - y
            length = whole = math.sqrt(dx * dx + dy * dy)
            if walkers.aim_kind[slot] == FINISH and whole > 0:
                length = max(whole - self._stop_distance(slot), 0.0)
                dx, dy = dx * (length / whole), dy * (length / whole)
            share = INF
            if length > 0:
                share = effort / length
                if varies and cell >= 0:
                    share = floor.share_within(cell, x, y, dx, dy, share)
                effort = (share - 1) * length
            ends = effort > -1e-9 * floor.stride
            if not ends:
                dx, dy = dx * share, dy * share
            exact = ends and length == whole
            walkers.x[slot] = walkers.aim_x[slot] if exact else x + dx
            walkers.y[slot] = walkers.aim_y[slot] if exact else y + dy
            walkers.moved_x[slot] += dx
            walkers.moved_y[slot] += dy
            if walkers.aim_kind[slot] == ESCAPE:
                walkers.cell[slot] = floor.locate(walkers.x[slot], walkers.y[slot])
                if ends and walkers.cursor[slot] == len(walkers.routes[slot]) - 1:
                    walkers.aim_kind[slot] = FINISH
            elif cell >= 0:
                floor.travel(cell, x, y, dx, dy)
                walkers.cell[slot] = floor.reached
            if not ends:
                return
            finished = walkers.aim_kind[slot] == FINISH
            self._reach_aim(slot, floor, self.step_end - max(effort, 0.0) / speed)
            if finished or walkers.driven[slot]:
                return
            if not (self.limits.count == 0 and walkers.on_track[slot]) or (
                whole == 0 and self._is_at(slot, 0.0)
            ):
                return

    def _list_neighbours(self, slot: int) -> None:
        """Limit the move by each neighbour whose core it could reach, where that now is."""
        walkers, neighbours = self.walkers, self.neighbours
        stride = walkers.pace[slot] * self.seconds
        share = self.avoidance.core * (GIVE if self.avoidance.cornered[slot] else 1.0)
        for index in range(neighbours.found[slot]):
            other = neighbours.near[slot * neighbours.most + index]
            theirs = neighbours.slots[other]
            dx, dy = walkers.x[theirs] - walkers.x[slot], walkers.y[theirs] - walkers.y[slot]
            core = share * (walkers.radius[slot] + neighbours.radius[other])
            squared = dx * dx + dy * dy
            if 0 < squared < (core + stride) * (core + stride):
                distance = math.sqrt(squared)
                self.limits.add(-dx / distance, -dy / distance, min(core - distance, 0.0))

    def _slide(self, slot: int, floor: Floor, dx: float, dy: float) -> None:
        """Make a move, sliding along whatever it meets."""
        walkers, limits = self.walkers, self.limits
        cell, x, y = walkers.cell[slot], walkers.x[slot], walkers.y[slot]
        floor.add_walls(limits, cell, x, y, dx, dy, walkers.clearance[slot], walkers.boxy[slot])
        limits.solve(dx, dy, floor.room)
        if floor.travel(cell, x, y, limits.x, limits.y):
            walkers.x[slot], walkers.y[slot] = x + limits.x, y + limits.y
            walkers.moved_x[slot] += limits.x
            walkers.moved_y[slot] += limits.y
            walkers.cell[slot] = floor.reached
