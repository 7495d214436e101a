"""SlotAssigner: gives each walker round a point, or round a target that stands, a slot of its own.

1. A walker *claims* a slot late, when it is nearly at the goal or at the pack round it.
2. Neighbours *swap* slots when that lowers the sum of their squared walks. So a pack that comes
   from one side flows through itself, and nobody has to walk round it.
3. A walker that makes no headway *gives up*, and takes the ground where it stands.
4. A walker *steps in* to a better slot that comes free.
5. When a pack is at rest, a walker that waits takes any *opening* in range that is left.
6. All the slots are dropped when the target walks, and claimed again when it stops.
"""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF, SLIGHT
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.free.arrival import Arrival
from navmesh_grid.kernels.locomotion.free.places.finder import SlotFinder
from navmesh_grid.kernels.locomotion.free.places.openings import find_opening
from navmesh_grid.kernels.locomotion.free.walker import Walker
from navmesh_grid.kernels.locomotion.targets.range import SLACK
from navmesh_grid.kernels.locomotion.targets.slots import Slot, Slots

# In radii.
CLAIMS_WITHIN = 4.0  # How near its goal's range a walker claims a slot.
HEADWAY = 0.25  # Coming this much nearer its slot is headway.
DRIFT = 0.5  # How far a target, or a walker at rest, may move before the slot is out of date.
NEARLY_ON = 1.5  # A walker that gives up this near its slot is content where it is.

# Seconds.
TRIES_FOR = 1.0  # Without headway, before it gives up a slot. It tries twice as long in range.
SETTLES_IN = 6.0  # After a pack last gained or lost a body, its members stop looking for slots.
QUIET = 0.3  # After a pack was last busy, before it counts as being at rest.
SERVED_FOR = 2.0  # For how long progress in the front row excuses those who wait behind it.

SIMILAR = 1.4  # The greatest ratio of two radii at which walkers swap slots.
WIDE_TRIES = 3  # After giving up this many slots, a walker looks only nearby.
MOST_TRIES = 5  # After this many, it looks only for openings.
LAST_TRY = 8  # After this many, it does not look at all.
# For the whole crowd; see `SlotFinder.tries`.
TRIES_PER_SECOND = 60_000.0
TRIES_AT_ONCE = 2000.0


class SlotAssigner:
    def __init__(self, arrival: Arrival) -> None:
        self.arrival, self.finder = arrival, SlotFinder(arrival)
        self.clock, self.neighbours = self.arrival.clock, self.arrival.neighbours
        self.steering, self.avoids = self.arrival.steering, self.arrival.avoids

    def begin_step(self, seconds: float) -> None:
        self.finder.tries = max(self.finder.tries - TRIES_PER_SECOND * seconds, 0.0)

    def tend(self, walker: Walker) -> None:
        """In each step, look after a walker that has a slot or has arrived."""
        place, slot = walker.place, walker.place.slot
        if slot is not None and walker.pursues() and self._has_target_left(walker):
            place.slots.clear()
        if slot is None or slot.is_void or not walker.is_on_floor():
            self._replace(walker)
            return
        slots, now = place.slots, self.clock.now
        if place.fresh_starts != slots.fresh_starts:
            place.fresh_starts, place.failures = slots.fresh_starts, 0
        slot.walk = walker.to_place()
        if slot.is_in_range or (walker.arrival.is_settled and not walker.pursues()):
            is_there = walker.arrival.is_settled or walker.is_in_range()
            slots.served_at = max(slots.served_at, now if is_there else walker.advanced_at)
        goal = walker.goal
        if goal.asked_x == slots.asked_x and goal.asked_y == slots.asked_y and not walker.pursues():
            has_stayed = walker.arrival.is_settled and walker.start_at < self.clock.began
            slots.count_in(slot, walker.x, walker.y, now, has_stayed)
        if walker.lacks_slot() and not walker.pursues():
            walker.share_progress(slots.served_at)  # Round a point, waiting is only queuing.
        is_behind = not slot.is_in_range and walker.pursues()
        place.is_excused = is_behind and now < slots.served_at + SERVED_FOR
        place.is_excused = place.is_excused or (slot.is_detached and slot.walk < slot.radius)
        if place.is_swapped:
            self._set_off(walker)
        if slot.look != codes.NO_LOOK and self._looks(walker, slot.look):
            return
        if walker.mode == codes.WALKING and not walker.lacks_slot():
            slots.busy_at = now if slot.is_in_range else slots.busy_at
            if self._is_on_slot(walker):
                self._stop_on_slot(walker)
        elif walker.lacks_slot():
            if not walker.pursues() and self.arrival.is_at_point(walker):
                self.arrival.arrive(walker, now)
        elif walker.arrival.is_settled and walker.route.deflected_at == -INF:
            most = (SLACK if slot.is_in_range else DRIFT) * walker.radius
            if slot.walk > most:
                self._claim_here(walker)

    def _is_on_slot(self, walker: Walker) -> bool:
        walk = walker.to_place()
        is_jostled = not walker.route.on_track or walker.is_driven or walker.handling is not None
        if walk <= (SLACK / 2 if is_jostled else SLIGHT * SLIGHT) * walker.radius:
            return True
        # If its hit box has turned since the slot was chosen, it may touch sooner.
        is_near = walker.pursues() and walk < NEARLY_ON * walker.radius
        has_turned = is_near and walker.range.has_turned and walker.range.widest_gap >= 0
        return has_turned and self.arrival.is_in_range(walker, False)

    def review(self, walker: Walker) -> None:
        """A few times a second, have a walker claim a slot, swap it or give it up."""
        slot, now = walker.place.slot, self.clock.now
        if slot is None:
            if not (self._may_claim(walker) and self._is_near_pack(walker)):
                return
            if not self._looks(walker, codes.LOOK_EVERYWHERE):
                if self._is_barred(walker):
                    self._gives_up(walker)
            elif self._is_on_slot(walker):
                self._stop_on_slot(walker)
            return
        if walker.lacks_slot():
            self._review_wait(walker)
            return
        left = max(slot.walk, walker.remaining() if walker.route.points is not None else 0.0)
        if left < slot.least_walk - HEADWAY * walker.radius or walker.speed == 0:
            slot.least_walk, slot.neared_at = left, now
        is_worn_out = self._has_tried_enough(walker) and self.steering.aiming.is_held(walker)
        patience = TRIES_FOR * (1 + slot.is_in_range) + walker.extra_seconds()
        # Each swap renews a slot's patience, but a walker that is in range need not go on trying.
        is_wedged = walker.progress.held_up > 0 and now > walker.progress.gained_at + patience
        if is_wedged and walker.range is not None:
            is_worn_out = is_worn_out or self.arrival.is_in_range(walker, True)
        if now <= slot.neared_at + patience and not is_worn_out:
            self._swap(walker)
        else:
            self.give_up(walker)

    def goes_on_at_end(self, walker: Walker) -> bool:
        """Tell whether a pursuer at the end of its route has a slot to go to, or to wait on."""
        if walker.place.is_set:
            self.steering.choose(walker)
            return True
        if walker.range.kind != codes.APPROACH or not self._may_claim(walker):
            return False
        if self._looks_now(walker, codes.LOOK_EVERYWHERE):
            return True
        if walker.place.has_joined and self._gives_up(walker):
            return True
        # A route ends in the middle of a cell. Only a slot takes a walker the rest of the way.
        return self._has_tried_enough(walker) and self._finds_slot(walker, codes.LOOK_NEARBY)

    def drop(self, walker: Walker, steps_off: bool) -> None:
        """Free a walker's slot, if it has one."""
        place = walker.place
        if place.slot is not None and not (place.slot.is_void or place.slot.is_abandoned):
            # Others need not look at ground that the walker never reached, or is still standing on.
            is_left = place.slot.walk < place.slot.radius and steps_off
            place.slots.remove(place.slot, codes.LOOK_NEARBY if is_left else codes.NO_LOOK)
        place.slot, place.is_set, place.is_backed = None, False, False  # type: ignore[assignment]
        walker.stop_waiting(codes.FOR_SLOT)

    def give_up(self, walker: Walker) -> None:
        """Abandon a slot that a walker cannot get to. It stays, or goes on by its route."""
        place, is_far = walker.place, walker.to_place() > NEARLY_ON * walker.bulk
        if walker.pursues() and place.slot.is_in_range and not walker.is_in_range():
            is_far = True  # Being nearly in range is no use to it.
        place.failures, place.is_retreating = place.failures + 1, False
        if place.slot is not None and not place.slot.is_void:
            place.slot.is_abandoned = is_far
        self.drop(walker, False)
        if not self._gives_up(walker):
            self.steering.wake(walker)
        elif is_far and place.slot is not None and not place.slot.is_in_range:
            place.slot.look = codes.LOOK_EVERYWHERE

    def _gives_up(self, walker: Walker) -> bool:
        """Have a walker that is in range, or is behind its pack, stay there. Tell whether it is."""
        is_in_range = walker.range is not None and self.arrival.is_in_range(walker, True)
        if not (is_in_range or (walker.is_on_floor() and self._is_behind_pack(walker))):
            return False
        self._claim_here(walker)
        self._stop_on_slot(walker)
        return True

    def _is_behind_pack(self, walker: Walker) -> bool:
        """Tell whether a walker is behind a neighbour's slot. Round a corner, any slot counts."""
        slots, route, depth = self._slots_of(walker), walker.route, INF
        if self.steering.aiming.is_open_to(walker, route.end_x, route.end_y):
            depth = self.finder.depth_at(walker, slots, walker.x, walker.y)
            depth += max(slots.largest - walker.bulk, 0.0)  # The middle of a larger body is deeper.
        return self.arrival.backer_of(walker, depth) is not None

    def _has_target_left(self, walker: Walker) -> bool:
        body, slots = walker.goal.body, walker.place.slots
        moved = abs(body.x - slots.x) + abs(body.y - slots.y)
        return moved > max(DRIFT * walker.radius, 2 * walker.range.tolerance)

    def _replace(self, walker: Walker) -> None:
        """Find a slot for a walker that has lost its own, or has arrived without one."""
        had_slot = walker.place.slot is not None
        if had_slot:
            self.drop(walker, False)
        if walker.mode == codes.WALKING:
            self.steering.wake(walker)
            walker.route.review_soon()
        elif walker.arrival.is_settled and self._may_claim(walker):
            self._share_slots(walker)
            if had_slot and self._looks(walker, codes.LOOK_EVERYWHERE):
                return
            self._claim_here(walker)
            # Even a lone walker looks once, in case it has stopped in a doorway.
            walker.place.slot.look = codes.LOOK_NEARBY if walker.pursues() else codes.NO_LOOK

    def _may_claim(self, walker: Walker) -> bool:
        goal, place = walker.goal, walker.place
        if goal.fleeing or goal.is_exact or place.is_retreating or place.holds_back:
            return False
        if walker.route.aim_kind == codes.ESCAPE or not walker.is_on_floor():
            return False
        return not goal.moving if walker.pursues() else self._avoids_others(walker)

    def _avoids_others(self, walker: Walker) -> bool:
        return self.avoids and walker.groups != 0

    def _is_near_pack(self, walker: Walker) -> bool:
        """Tell whether a walker is nearly at its goal and not alone, or has come up to the pack."""
        goal, reach, has_company = walker.goal, walker.range, False
        self._share_slots(walker)
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            is_fellow = other.goal is not None and goal.slots is not None
            is_fellow = is_fellow and other.goal.slots is goal.slots
            if not (is_fellow or other.gathers_with(walker)) or other.goal.is_exact:
                continue
            has_company, slot = True, other.place.slot
            is_there = slot is not None and slot.walk < slot.radius
            if is_there and other.place.slots is goal.slots and walker.sees(other):
                return True
        near = CLAIMS_WITHIN * walker.bulk + walker.stopping_distance()
        has_company = has_company or (goal.slots is not None and len(goal.slots.claims) > 0)
        if reach is None or (reach.is_about_body() and not walker.pursues()):
            return (
                has_company and walker.route.aim_kind != codes.NO_AIM and walker.remaining() < near
            )
        near += walker.floor.stride * goal.has_many_ends
        if not (has_company and self._avoids_others(walker)):
            if reach.kind != codes.APPROACH:
                return False
            if walker.keeps_to_lanes:  # It may be unable to go straight to a side that it can see.
                near = walker.bulk
        if reach.excess(walker.x, walker.y, 0.0) > near:
            return False
        return reach.is_in_view(walker.floor, walker.cell, walker.x, walker.y)

    def _share_slots(self, walker: Walker) -> None:
        """Each size of body has its own goal for one point. Have them all use the first's slots."""
        goal = walker.goal
        if goal.slots is not None and goal.slots.claims:
            return
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            is_fellow = other.place.slot is not None and other.gathers_with(walker)
            if is_fellow and not other.goal.is_exact and walker.sees(other):
                goal.slots = other.place.slots
                return

    def _has_tried_enough(self, walker: Walker) -> bool:
        place = walker.place
        return place.failures >= MOST_TRIES or self.clock.now > place.slots.stirred_at + SETTLES_IN

    def _is_barred(self, walker: Walker) -> bool:
        """Tell whether a walker is held up, or has closed up to another in a corridor."""
        is_touching = walker.arrival.company != codes.ALONE
        return self.steering.aiming.is_held(walker) or (is_touching and walker.is_hemmed_in())

    def _slots_of(self, walker: Walker) -> Slots:
        goal, place = walker.goal, walker.place
        if goal.slots is None:
            goal.slots = Slots()
        if place.slot is None:
            place.slots = goal.slots if self._avoids_others(walker) else Slots()
        if not place.slots.claims:
            place.slots.x = goal.body.x if walker.pursues() else walker.route.end_x
            place.slots.y = goal.body.y if walker.pursues() else walker.route.end_y
            place.slots.asked_x, place.slots.asked_y = goal.asked_x, goal.asked_y
        return place.slots

    def _looks(self, walker: Walker, look: int) -> bool:
        """Like `_looks_now`, but put it off if the crowd has done too much looking of late."""
        if self.finder.tries < TRIES_AT_ONCE:
            return self._looks_now(walker, look)
        walker.route.review_soon()
        return False

    def _looks_now(self, walker: Walker, look: int) -> bool:
        """Send a walker to a better slot, and tell whether there is one."""
        place = walker.place
        slots = self._slots_of(walker)
        if place.fresh_starts != slots.fresh_starts:
            place.fresh_starts, place.failures = slots.fresh_starts, 0
        look = min(look, codes.LOOK_NEARBY) if place.failures >= WIDE_TRIES else look
        if slots.stirred_by != slots.fresh_starts or (place.slot is None and not place.has_joined):
            slots.stirred_at, slots.stirred_by = self.clock.now, slots.fresh_starts
        if place.slot is not None:
            place.slot.look = codes.NO_LOOK
        if self._has_tried_enough(walker) or walker.speed == 0:
            return False
        return self._finds_slot(walker, look)

    def _finds_slot(self, walker: Walker, look: int) -> bool:
        slot = self.finder.find(walker, walker.place.slots, look)
        if slot is None:
            return False
        self._claim(walker, slot)
        self._set_off(walker)
        return True

    def _claim_here(self, walker: Walker) -> None:
        slot = self.finder.slot_at(walker, self._slots_of(walker), walker.x, walker.y)
        if walker.is_in_range():
            slot.is_in_range = True
        elif self.arrival.backer_of(walker, slot.depth) is None:
            backer = self.arrival.backer_of(walker, INF)
            if backer is not None:
                slot.depth = backer.place.slot.depth + SLIGHT * walker.radius
        self._claim(walker, slot)

    def _claim(self, walker: Walker, claim: Slot) -> None:
        """Give a walker a slot, and void the weaker claims on its ground."""
        slots, near = walker.place.slots, []  # type: ignore[var-annotated]
        self.drop(walker, claim.walk > 0)
        slots.gather(claim.x, claim.y, claim.radius, claim.groups, near)
        for slot in near:
            is_beaten = (
                claim.walk == 0 and slot.walk > NEARLY_ON * slot.radius and not slot.is_in_range
            )
            if self.finder.overlap(slot, claim) and (
                is_beaten or self.finder.must_yield(slot, claim)
            ):
                slots.remove(slot, codes.NO_LOOK)
        claim.is_in_view = self.finder.sees_goal(walker, slots, claim.x, claim.y)
        slots.add(claim)
        claim.restart(self.clock.now)
        slots.busy_at = self.clock.now
        self._hold(walker, claim)

    def _hold(self, walker: Walker, slot: Slot) -> None:
        place = walker.place
        if not place.has_joined:
            place.slots.stirred_at = self.clock.now
        place.slot, place.x, place.y, place.is_set = slot, slot.x, slot.y, True
        place.is_backed, place.has_joined = False, True

    def _set_off(self, walker: Walker) -> None:
        """Send a walker to its new slot. Round a point, it has not arrived until it is there."""
        walker.place.is_swapped = False
        if walker.arrival.is_settled and walker.place.slot.walk < SLIGHT * walker.radius:
            return
        if walker.arrival.is_settled and not walker.is_in_range():
            self.clock.report(walker.number, codes.DISPLACED)
        if walker.range is not None:
            walker.range.has_touched = False
        self.steering.wake(walker)

    def _stop_on_slot(self, walker: Walker) -> None:
        place, slot, arrival = walker.place, walker.place.slot, self.arrival
        is_in_range = walker.range is not None and arrival.is_in_range(walker, True)
        if is_in_range and self._has_yet_to_touch(walker):
            if not self._has_tried_enough(walker):
                place.is_set = False  # It goes on from its slot, straight at its target.
                self.steering.wake(walker)
                return
            # The game would not count this as a touch. Allow it only if an engine may be the cause.
            if walker.closes_on_hit_box() and not (walker.is_driven or walker.is_in_range()):
                is_in_range = slot.is_in_range = False
        if is_in_range or (not walker.pursues() and arrival.is_at_point(walker)):
            arrival.arrive(walker, self.clock.now)
        elif not slot.is_in_range:
            slot.restart(self.clock.now)
            walker.wait(codes.FOR_SLOT, walker.target_number)
            walker.progress.relax()
        elif not self.finder.is_in_range_at(walker, place.x, place.y):
            place.failures += 1
            self.drop(walker, False)
            self.steering.wake(walker)

    def _has_yet_to_touch(self, walker: Walker) -> bool:
        """Tell whether a chaser, as last measured, is near enough to stay but not to arrive."""
        reach = walker.range
        has_turned_away = reach.must_collide() and not reach.has_touched and reach.gap >= 0
        is_apart = has_turned_away or not reach.is_met
        return reach.kind == codes.CHASE and is_apart and reach.distance > reach.farthest

    def _review_wait(self, walker: Walker) -> None:
        """Have a walker wait only on its slot, and only behind others."""
        place, slot, now = walker.place, walker.place.slot, self.clock.now
        if slot.walk > DRIFT * walker.radius:
            if self.steering.aiming.is_unsettled(walker):
                return
            slot.restart(now)
            place.is_backed = False
            if not (self._has_tried_enough(walker) and self._gives_up(walker)):
                self.steering.wake(walker)
            return
        if self._takes_opening(walker):
            return
        place.is_backed = slot.is_detached or self._waits_behind_another(walker)
        if place.is_backed:
            slot.restart(now)
        elif now > slot.neared_at + TRIES_FOR:
            self.give_up(walker)

    def _takes_opening(self, walker: Walker) -> bool:
        """Each time its pack has gone quiet, have a walker look once for an opening in range."""
        place, quiet_at = walker.place, walker.place.slots.busy_at + QUIET
        if not place.looked_at < quiet_at < self.clock.now or place.slot.is_detached:
            return False
        if place.failures >= LAST_TRY or self.finder.tries >= TRIES_AT_ONCE:
            return False
        place.looked_at = self.clock.now
        slot = find_opening(self.finder, walker) if walker.pursues() and walker.speed > 0 else None
        if slot is not None:
            self._claim(walker, slot)
            self._set_off(walker)
        return slot is not None

    def _waits_behind_another(self, walker: Walker) -> bool:
        """Tell whether a neighbour on a slot nearer the goal stays there, or is on its way."""
        depth = walker.place.slot.depth
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            slot = other.place.slot
            if slot is None or other.place.slots is not walker.place.slots or slot.depth >= depth:
                continue
            if other.mode == codes.WALKING and (other.place.is_backed or not other.lacks_slot()):
                return True
        return walker.pursues() and self.arrival.backer_of(walker, depth) is not None

    def _swap(self, walker: Walker) -> None:
        """Swap slots with the neighbour with whom that saves most."""
        ours, best, most = walker.place.slot, None, walker.radius * walker.radius * HEADWAY
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            theirs = other.place.slot
            if theirs is None or theirs.is_void or other.place.slots is not walker.place.slots:
                continue
            gain = (other.x - walker.x) * (ours.x - theirs.x)
            gain += (other.y - walker.y) * (ours.y - theirs.y)
            if gain > most and self._may_swap(walker, other):
                best, most = other, gain
        if best is None:
            return
        theirs = best.place.slot
        self._take_over(walker, theirs)
        self._take_over(best, ours)
        self._set_off(walker)
        # The other may have chosen its velocity for this step already.
        best.place.is_swapped = True
        best.route.review_soon()

    def _may_swap(self, walker: Walker, other: Walker) -> bool:
        """Two walkers may swap only if they are alike, and neither loses its range or contact."""
        ours, theirs = walker.place.slot, other.place.slot
        if other.priority != walker.priority or other.speed == 0 or other.follows_plan:
            return False
        if other.groups != walker.groups:
            return False
        if max(ours.radius, other.bulk) > SIMILAR * min(ours.radius, other.bulk):
            return False
        if max(theirs.radius, walker.bulk) > SIMILAR * min(theirs.radius, walker.bulk):
            return False
        stays = other.range.has_touched if other.range is not None else theirs.is_in_range
        if other.arrival.is_settled and stays:
            return False
        we_are_in = self.finder.is_in_range_at(walker, theirs.x, theirs.y)
        they_are_in = self.finder.is_in_range_at(other, ours.x, ours.y)
        if we_are_in + they_are_in < ours.is_in_range + theirs.is_in_range:
            return False
        if (walker.is_in_range() and not we_are_in) or (other.is_in_range() and not they_are_in):
            return False
        return self._may_take(walker, theirs) and self._may_take(other, ours)

    def _may_take(self, walker: Walker, slot: Slot) -> bool:
        aiming = self.steering.aiming
        if walker.pursues() and self.finder.is_in_the_way(walker, slot.x, slot.y):
            return False
        if not walker.floor.fit(slot.x, slot.y, walker.shape):
            return False
        is_shifted = (
            slot.distance_to(walker.floor.fit_x, walker.floor.fit_y) > DRIFT * walker.radius
        )
        return not is_shifted and aiming.is_direct(walker, slot.x, slot.y)

    def _take_over(self, walker: Walker, slot: Slot) -> None:
        if slot.walk < NEARLY_ON * slot.radius:
            slot.restart(self.clock.now)  # Otherwise the slot's timer runs on for its new holder.
        slot.walk = slot.distance_to(walker.x, walker.y)
        slot.is_in_range = self.finder.is_in_range_at(walker, slot.x, slot.y)
        slot.reach = 0.0 if walker.range is None else walker.range.deepest()
        self._hold(walker, slot)
