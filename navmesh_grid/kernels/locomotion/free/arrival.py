"""Arrival: decides whether a walker is where its goal asks it to be.

A walker has arrived at a point when it is as near as its shape fits, or is in a group round the
point. It has arrived at a target when it is in range, with nothing solid between the two. A walker
that stops being there is reported at once.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF, WITHIN
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.free.neighbours import Neighbours
from navmesh_grid.kernels.locomotion.free.walker import Walker

SLACK = 0.2  # In radii: how far a walker may be pushed from its place and still have arrived.
TOUCH = 0.9  # The share of the radii's sum at which a chaser has touched its target.
LOOSE_TOUCH = 1.4  # The share of the radii's sum within which two members of a group still touch.
PACKING = 0.6  # The share of the ground that a settled group covers.
TIGHT_PACKING = 0.66  # Latecomers press on until it is this, which centres the group on its point.
COVERED = 0.25  # Seconds for which a target's own spot counts as taken after a chaser has left it.
OUTSKIRTS = 1.0  # Seconds without gaining ground, after which a walker stays on a group's edge.
OUTSKIRTS_OF_ZONE = 2.5  # The same, outside a zone that has room for the walker.
LOST_AT_CORNER = 0.5  # In cells: how much range a walker that keeps to lanes loses at a corner.


class Arrival:
    def __init__(self, clock: Clock, neighbours: Neighbours, avoids: bool) -> None:
        self.clock, self.neighbours, self.avoids = clock, neighbours, avoids

    def range_of(self, walker: Walker) -> float:
        """Return how near its target a walker must come."""
        # It walks right onto a body that the crowd does not avoid, unless another chaser is there.
        ring = walker.goal.ring
        covered = ring is not None and ring.covered_at >= self.clock.now - COVERED
        solid = walker.target_number >= 0 or covered
        if not (solid and self.avoids):
            return walker.arrival.within
        return max(walker.arrival.within, TOUCH * (walker.radius + walker.goal.target_radius))

    def short_of_end(self, walker: Walker) -> float:
        """Return how far before the end of its route a walker is sure to be in range."""
        reach = self.range_of(walker)
        if reach == 0 or walker.arrival.closes_in or walker.goal.fleeing:
            return 0.0
        if walker.keeps_to_lanes and walker.goal.moving:
            touch = TOUCH * (walker.radius + walker.goal.target_radius)
            reach = max(reach - LOST_AT_CORNER * walker.floor.stride, min(touch, reach))
        dx, dy = walker.goal.x - walker.route.end_x, walker.goal.y - walker.route.end_y
        return max(reach - math.sqrt(dx * dx + dy * dy), 0.0)

    def is_in_range(self, walker: Walker, slack: float) -> bool:
        """Tell whether a walker is near enough to its target, with nothing solid between."""
        goal, floor, x, y = walker.goal, walker.floor, walker.x, walker.y
        if walker.to_goal() > self.range_of(walker) * WITHIN + slack:
            return False
        if floor.sees(walker.cell, x, y, goal.x, goal.y):
            return True
        return goal.visible_from_edge and floor.sees(walker.cell, x, y, goal.near_x, goal.near_y)

    def is_in_zone(self, walker: Walker, slack: float) -> bool:
        goal = walker.goal
        dx, dy, reach = goal.zone_x - walker.x, goal.zone_y - walker.y, goal.zone + slack
        return goal.zone > 0 and dx * dx + dy * dy <= reach * reach

    def _zone_has_room(self, walker: Walker) -> bool:
        return walker.goal.pool().area < PACKING * walker.goal.zone * walker.goal.zone

    def stops_in_zone(self, walker: Walker) -> bool:
        """Tell whether a walker may stop at its zone's edge, or must go on for those behind."""
        if walker.goal.zone == 0:
            return False
        if walker.arrival.company == codes.WITH_GROUP and self._is_in_group(walker, False):
            return True
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            if other.mode == codes.WALKING and other.has_goal_of(walker):
                dx, dy = other.x - walker.x, other.y - walker.y
                if dx * (walker.goal.x - walker.x) + dy * (walker.goal.y - walker.y) < 0:
                    return False
        return True

    def share_to_zone(self, walker: Walker, dx: float, dy: float) -> float:
        """Return the share of a move that takes a walker just into its zone, or infinity."""
        goal = walker.goal
        to_x, to_y, zone = goal.zone_x - walker.x, goal.zone_y - walker.y, goal.zone / WITHIN
        along, squared = to_x * dx + to_y * dy, dx * dx + dy * dy
        outside = to_x * to_x + to_y * to_y - zone * zone
        if outside <= 0:
            return 0.0
        if along <= 0 or along * along < squared * outside:
            return INF
        return (along - math.sqrt(along * along - squared * outside)) / squared

    def is_near_enough(self, walker: Walker) -> bool:
        """Tell whether a walker may stop short of the end of its route."""
        goal, route, company = walker.goal, walker.route, walker.arrival.company
        if goal.fleeing:
            return walker.to_goal() >= walker.arrival.within
        if self.is_in_zone(walker, 0.0) and self.stops_in_zone(walker):
            return True
        # In a crush, a walker might never tread on the very spot.
        is_jostled = company != codes.ALONE and not route.on_track
        if goal.ring is not None:
            if self.range_of(walker) > 0:
                return self.is_in_range(walker, 0.0)
            return is_jostled and self.is_in_range(walker, SLACK / 2 * walker.radius)
        if company < codes.WITH_GROUP:
            return is_jostled and self._is_by_end(walker, SLACK / 2)
        returns = walker.arrival.is_counted and not self._zone_has_room(walker)
        if returns and company == codes.WITH_GROUP and self._has_company(walker):
            return True  # It need not fight its way back to where it was.
        if company != codes.BY_BODY and not self._is_in_group(walker, True):
            return False
        return walker.floor.sees(walker.cell, walker.x, walker.y, route.end_x, route.end_y)

    def may_give_up(self, walker: Walker) -> bool:
        """Tell whether a walker counts as having arrived, when others keep it from going on."""
        goal, company = walker.goal, walker.arrival.company
        if goal.fleeing:
            is_cornered = walker.cell >= 0 and walker.route.points is None
            is_cornered = is_cornered and goal.cost_from(walker.cell) >= goal.hopeless
            return company != codes.ALONE and (is_cornered or walker.to_goal() >= goal.safe)
        if goal.ring is not None or self.is_in_zone(walker, 0.0):
            return goal.ring is None
        if company == codes.WITH_GROUP and not self._is_in_group(walker, False):
            # Trying for longer to get round makes the group rounder.
            patience = OUTSKIRTS_OF_ZONE if self._zone_has_room(walker) else OUTSKIRTS
            has_tried = self.clock.now > walker.progress.gained_at + patience
            return has_tried and self._has_company(walker)
        return company >= codes.WITH_GROUP or self._has_company(walker)

    def arrive(self, walker: Walker, moment: float) -> None:
        """End a walk. In range of a target that moves, the walker keeps pace and does not rest."""
        goal, arrival = walker.goal, walker.arrival
        keeps_pace = goal.moving and self.is_in_range(walker, SLACK * walker.radius)
        if not (keeps_pace and arrival.keeps_pace):
            self.clock.report(walker.number, codes.ENDED)
        if keeps_pace:
            arrival.keeps_pace = True
            walker.progress.note_gain(self.clock.now)
            return
        self._settle(walker)
        walker.start_at, arrival.saw_goal = moment, True
        arrival.in_zone = self.is_in_zone(walker, 0.0)
        if goal.ring is not None:
            arrival.in_range = self.is_in_range(walker, SLACK / 2 * walker.radius)
        elif goal.fleeing or arrival.in_zone:
            return
        elif not self._is_by_end(walker, SLACK):
            sees = walker.floor.sees(walker.cell, walker.x, walker.y, goal.x, goal.y)
            arrival.saw_goal = sees and self._has_company(walker)
        elif self._is_by_end(walker, SLACK / 2) and not walker.is_at_home_on_end():
            # The walker takes the last step when it is left in peace.
            walker.route.set_home(walker.route.end_x, walker.route.end_y, moment)

    def assume(self, walker: Walker) -> None:
        """Take it that a resting walker has arrived. If it has not, `watch_all` will report it."""
        self._settle(walker)
        walker.arrival.in_range = walker.goal.ring is not None

    def _settle(self, walker: Walker) -> None:
        walker.halt()
        walker.arrival.is_settled, walker.arrival.in_range = True, False
        walker.arrival.count_in(walker.goal, walker.radius, True)

    def watch_all(self, walkers: list[Walker]) -> bool:
        """Report the walkers that are no longer where they arrived. Tell if any left a group."""
        has_left = False
        for walker in walkers:
            ring = None if walker.goal is None else walker.goal.ring
            if walker.arrival.is_settled or walker.arrival.keeps_pace:
                self._watch(walker)
                has_left |= ring is None and not walker.arrival.is_settled
            elif ring is not None and walker.to_goal() < ring.extent + walker.radius:
                ring.claim(walker.x, walker.y, walker.radius, self.clock.now, True)
        return has_left

    def _watch(self, walker: Walker) -> None:
        goal, arrival, slack = walker.goal, walker.arrival, SLACK * walker.radius
        if goal.fleeing:
            if walker.to_aim() > slack and walker.to_goal() < arrival.within:
                walker.rest()
                self.clock.report(walker.number, codes.SHIFTED)
            return
        if arrival.keeps_pace or arrival.in_range:
            is_there = self._holds_place(walker, slack)
        else:
            is_there = self._is_by_end(walker, SLACK) or self.is_in_zone(walker, slack)
            if not (is_there or (arrival.in_zone and self._zone_has_room(walker))):
                is_there = self._has_company(walker)
        if goal.ring is not None and (goal.moving or walker.shoved):
            goal.ring.start_afresh()
        elif goal.ring is not None and not is_there:
            goal.ring.evictions += 1
        if not is_there:
            arrival.unsettle()
            arrival.keeps_pace, arrival.is_displaced = False, walker.mode != codes.WALKING
            moment = max(walker.route.deflected_at, self.clock.now - self.clock.frame)
            walker.route.note_deflection(moment)
            self.clock.report(walker.number, codes.DISPLACED)

    def _holds_place(self, walker: Walker, slack: float) -> bool:
        """Claim a chaser's place round its target again, and tell whether it is still in range."""
        ring, distance = walker.goal.ring, walker.to_goal()
        ring.claim(walker.x, walker.y, walker.radius, self.clock.now, False)
        ring.extent = max(ring.extent, distance + walker.radius)
        if distance <= slack:
            ring.covered_at = self.clock.now
        is_still = walker.mode == codes.RESTING and walker.route.deflected_at == -INF
        if is_still and not walker.goal.moving and distance <= self.range_of(walker) + slack:
            return True
        return self.is_in_range(walker, slack)

    def meet(self, walker: Walker, other: Walker) -> None:
        """Raise a walker's `company` for a neighbour within arm's length."""
        arrival, now = walker.arrival, self.clock.now
        arrival.company = max(arrival.company, codes.TOUCHING)
        if walker.mode != codes.WALKING:
            return
        shares_goal = other.goal is not None and other.has_goal_of(walker)
        arrival.is_crossed |= other.pace > 0 and not shares_goal
        if walker.goal.fleeing:
            return
        company, ring = codes.TOUCHING, walker.goal.ring
        if ring is not None:
            if other.goal is not None and other.goal.ring is ring:
                arrival.meets_pack |= other.arrival.in_range or other.lacks_slot()
                company = codes.WITH_GROUP if self._is_before(other, walker) else company
        elif other.arrival.is_settled and shares_goal:
            if walker.floor.sees(walker.cell, walker.x, walker.y, other.x, other.y):
                company = codes.WITH_GROUP
                walker.goal.share_with(other.goal)
        elif other.sits_on_end_of(walker, now):
            # If the walker won back its place by pushing, the other would do the same, for ever.
            is_firm = other.rank < 0 or other.bars(walker)
            is_firm = is_firm or walker.progress.was_evicted(now)
            company = codes.BY_BODY if is_firm else codes.BY_SITTER
        arrival.company = max(arrival.company, company)

    def _is_before(self, other: Walker, walker: Walker) -> bool:
        """Tell whether a fellow chaser holds, or waits for, a place that the walker wants."""
        reach = max(walker.arrival.within, walker.radius + walker.goal.target_radius)
        if other.arrival.within > reach + walker.radius:
            return False
        nearer = other.arrival.company == codes.WITH_GROUP and other.to_goal() < walker.to_goal()
        return nearer or other.arrival.in_range or other.lacks_slot()

    def touches_immovable(self, walker: Walker) -> bool:
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            dx, dy = other.x - walker.x, other.y - walker.y
            apart = LOOSE_TOUCH * (walker.radius + other.radius)
            near = dx * dx + dy * dy < apart * apart and other.number != walker.target_number
            if near and (other.is_standing_fast(self.clock.now) or other.bars(walker)):
                return True
        return False

    def is_home_taken(self, walker: Walker) -> bool:
        """Tell whether another walker has settled on the home that a walker is going back to."""
        for index in range(0 if walker.route.may_overlap_wall else walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            dx, dy = other.x - walker.route.aim_x, other.y - walker.route.aim_y
            apart = TOUCH * (walker.radius + other.radius)
            if other.arrival.is_settled and dx * dx + dy * dy < apart * apart:
                return True
        return False

    def _is_by_end(self, walker: Walker, radii: float) -> bool:
        dx, dy = walker.route.end_x - walker.x, walker.route.end_y - walker.y
        return dx * dx + dy * dy <= (radii * walker.radius) * (radii * walker.radius)

    def _is_in_group(self, walker: Walker, joining: bool) -> bool:
        """Tell whether a walker is in the disc that those who have arrived would fill.

        To stay in the group, it only needs to touch that disc.
        """
        pool = walker.goal.pool()
        others = max(pool.area - walker.radius * walker.radius * walker.arrival.is_counted, 0.0)
        reach = math.sqrt(others / PACKING) + walker.radius
        if joining:
            reach = math.sqrt(others / TIGHT_PACKING + walker.radius * walker.radius)
        return pool.count > walker.arrival.is_counted and walker.to_goal() <= reach

    def _has_company(self, walker: Walker) -> bool:
        """Tell whether a walker is in a group round its goal, or beside a body on the goal."""
        goal = walker.goal
        if goal.ring is not None:
            return False
        if self._is_in_group(walker, False):
            return True
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            dx, dy, apart = other.x - walker.x, other.y - walker.y, walker.radius + other.radius
            if dx * dx + dy * dy > apart * apart * LOOSE_TOUCH * LOOSE_TOUCH:
                continue
            if other.goal is not None and other.goal.ring is None and other.has_goal_of(walker):
                if other.arrival.is_settled and self._is_deeper(other, walker):
                    return True
                # A walker that covers the point is the middle of a group, even if it is jostled.
                same = other.goal.x == goal.x and other.goal.y == goal.y
                if same and self._is_by_end(walker, 1.0):
                    return True
            elif other.sits_on_end_of(walker, self.clock.now):
                return True
        return False

    def _is_deeper(self, other: Walker, walker: Walker) -> bool:
        """Put a group in order, so that a part which has come away cannot hold itself together."""
        if not walker.arrival.is_settled:
            return True
        if other.arrival.saw_goal and walker.arrival.saw_goal:
            return other.to_goal() < walker.to_goal()
        if other.arrival.saw_goal or walker.arrival.saw_goal:
            return other.arrival.saw_goal
        if other.start_at == walker.start_at:
            return other.number < walker.number
        return other.start_at < walker.start_at
