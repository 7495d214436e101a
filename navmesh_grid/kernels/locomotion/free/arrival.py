"""Arrival: decides whether a walker is where its goal asks it to be.

A walker has arrived at a point when it is as near as its shape fits, is beside a body that has
taken the point, or is on a slot behind others that have arrived. It has arrived at a target when it
is in range, with nothing solid between the two. A walker that leaves is reported at once.
"""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.free.steering.steering import Steering
from navmesh_grid.kernels.locomotion.free.walker import Walker
from navmesh_grid.kernels.locomotion.targets.range import SLACK

# Shares of the sum of two radii.
TOUCH = 0.9  # A body that is nearer than this to a place has taken it.
LOOSE_TOUCH = 1.4  # Within this, two bodies at rest are beside each other.

COVERS = 1.2  # In radii: a walker this near its point leaves no room there for another.
OVERHANGS = 2.0  # How far from its end, in overhangs, two walls can keep a box that has turned.
FORGIVEN_AFTER = 4.0  # Seconds at rest, after which earlier trouble with slots no longer counts.
WAITS_BEHIND = 2.2  # A share of the radii's sum, within which a chaser waits behind another.


class Arrival:
    """Judges whether walkers are where their goals ask them to be.

    Attributes:
        doubtful: The walkers in range that a turn, or an engine, may yet take out of range.
    """

    def __init__(self, steering: Steering, avoids: bool) -> None:
        self.steering, self.avoids = steering, avoids
        self.clock, self.neighbours = self.steering.clock, self.steering.neighbours
        self.doubtful: list[Walker] = []

    def share_to_range(self, walker: Walker, dx: float, dy: float) -> float:
        """Return the share of a move after which a walker is near enough, or infinity."""
        reach = walker.range
        if walker.place.is_set or reach.kind == codes.FLEE or walker.route.aim_kind == codes.ESCAPE:
            return INF
        share = reach.share_along(walker.x, walker.y, dx, dy)
        if share > 1 or walker.is_clearing():
            return INF
        x, y = walker.x + share * dx, walker.y + share * dy
        node = walker.floor.locate(x, y) if share > 0 else walker.cell
        is_seen = not walker.needs_sight() or reach.is_in_view(walker.floor, node, x, y)
        return share if is_seen else INF

    def is_in_range(self, walker: Walker, stays: bool) -> bool:
        """Tell whether a walker is near enough to its target, with nothing solid between."""
        reach = walker.range
        # Where its engine has put a driven body is known only as of the start of the frame.
        if walker.is_driven and not reach.is_near(walker.from_x, walker.from_y, True):
            return False
        if not (reach.is_near(walker.x, walker.y, stays) and walker.is_on_floor()):
            return False
        if reach.is_too_near() and not reach.is_cornered:
            return False
        return not walker.needs_sight() or reach.is_in_view(
            walker.floor, walker.cell, walker.x, walker.y
        )

    def after_step(self, walker: Walker, moment: float) -> None:
        """Report a walker that has come in range, and end its walk if it need go no farther."""
        reach = walker.range
        if reach is not None and reach.kind != codes.FLEE:
            if reach.widest_gap >= 0:
                reach.note_contact(walker.x, walker.y)
            # At a thing that stands still, a walker arrives only on its slot, which is at a side.
            seeks_side = reach.kind == codes.APPROACH and walker.pursues() and not reach.goal.moving
            is_closing = reach.gap < reach.widest_gap + walker.radius
            if seeks_side and is_closing and reach.has_turned:
                # If it turned only once it had stopped, its corner might no longer touch.
                walker.face_target()
            if not (reach.is_met or seeks_side) and self.is_in_range(walker, reach.has_touched):
                self._report_in_range(walker)
            if reach.is_met and not seeks_side and self._may_stop(walker):
                self.arrive(walker, moment)
                return
        if not walker.pursues() and self._is_near_enough(walker):
            self.arrive(walker, moment)

    def _report_in_range(self, walker: Walker) -> None:
        walker.range.note_met()
        self.clock.report(walker.number, codes.IN_RANGE)

    def _may_stop(self, walker: Walker) -> bool:
        """In range of a target that moves, a walker keeps pace and does not rest."""
        reach = walker.range
        if reach.goal.moving or walker.place.is_retreating:
            return False
        if walker.place.is_set:
            return reach.has_touched
        return reach.is_content(walker.x, walker.y)

    def _is_near_enough(self, walker: Walker) -> bool:
        """Tell whether a walker that flees, or goes to a point, may stop short of the end."""
        route, company = walker.route, walker.arrival.company
        if walker.goal.fleeing:
            return walker.to_threat() >= walker.range.farthest
        if company == codes.BY_BODY:
            return walker.floor.sees(walker.cell, walker.x, walker.y, route.end_x, route.end_y)
        # In a crush, a walker might never tread on the very spot.
        return company != codes.ALONE and not route.on_track and self._is_by_end(walker, SLACK / 2)

    def may_give_up(self, walker: Walker) -> bool:
        """Tell whether a walker counts as having arrived, when others keep it from going on."""
        goal, company = walker.goal, walker.arrival.company
        if goal.fleeing:
            is_cornered = walker.cell >= 0 and walker.route.points is None
            is_cornered = is_cornered and goal.cost_from(walker.cell) >= goal.hopeless
            is_safe = walker.to_threat() >= walker.range.nearest
            return company != codes.ALONE and (is_cornered or is_safe)
        return not walker.pursues() and (
            self._is_beside_sitter(walker) or self._is_in_middle(walker)
        )

    def is_kept_off_by_corners(self, walker: Walker) -> bool:
        """Tell whether a box that turns is as near its end as its engine lets it come."""
        is_at_end = walker.route.aim_kind == codes.FINISH and not walker.pursues()
        is_alone = walker.arrival.company == codes.ALONE
        return is_at_end and is_alone and walker.to_aim() < OVERHANGS * walker.shape.overhang

    def arrive(self, walker: Walker, moment: float) -> None:
        """End a walk, in range or not."""
        reach, route = walker.range, walker.route
        if route.aim_kind != codes.FINISH and not walker.is_on_floor():
            return  # Until it has a way out of the wall, the end of its route is where it stands.
        was_met = walker.is_in_range()
        if reach is not None and reach.kind != codes.FLEE:
            reach.is_met = False
            if self.is_in_range(walker, True):
                reach.note_met()
                reach.has_touched = reach.gap < reach.widest_gap + reach.tolerance
            elif was_met and walker.pursues():
                self._displace(walker)
                return
            elif walker.is_driven and reach.is_near(walker.x, walker.y, False):
                return  # The next frame will show whether its engine has let it get here.
        if not (was_met and walker.is_in_range()):
            self.clock.report(
                walker.number, codes.IN_RANGE if walker.is_in_range() else codes.ENDED
            )
        self.assume(walker)
        walker.start_at = moment
        is_at_point = not (walker.goal.fleeing or walker.is_in_range() or walker.pursues())
        if is_at_point and self._is_by_end(walker, SLACK / 2) and not walker.is_at_home_on_end():
            # The walker takes the last step when it is left in peace.
            route.set_home(route.end_x, route.end_y, moment)

    def assume(self, walker: Walker) -> None:
        """Treat a walker as having arrived. If it has not, `watch_all` will report that."""
        walker.halt()
        walker.arrival.is_settled = True

    def watch_all(self, walkers: list[Walker], is_last_step: bool) -> bool:
        """Report the walkers that are no longer where they arrived. Tell if any left a group."""
        has_left, self.doubtful = False, []
        for walker in walkers:
            # The game moves a target once a frame, so a walker has the whole frame to keep up.
            is_due = is_last_step or walker.mode != codes.WALKING
            if is_due and walker.range is not None and walker.range.kind != codes.FLEE:
                self._watch_range(walker)
            if walker.arrival.is_displaced and self._has_no_place_to_regain(walker):
                self.arrive(walker, self.clock.now)
            if not walker.arrival.is_settled or walker.is_in_range() or walker.pursues():
                continue
            if walker.goal.fleeing:
                self._watch_fleer(walker)
            elif not self.is_at_point(walker):
                self._displace(walker)
                has_left = True
        return has_left

    def _has_no_place_to_regain(self, walker: Walker) -> bool:
        """Tell whether a walker that was pushed off its point is beside a body that stays on it."""
        is_waiting = walker.mode == codes.RESTING and not walker.follows_plan
        is_for_point = not (walker.has_target() or walker.goal.fleeing)
        if walker.range is not None and walker.goal is not walker.range.goal:
            return False  # Its point is out of reach, so only its zone counts as arriving.
        return is_waiting and is_for_point and self._is_beside_sitter(walker)

    def watch_written(self) -> None:
        """Look again at the `doubtful` walkers, now that the bodies have been moved and turned."""
        doubtful, self.doubtful = self.doubtful, []
        for walker in doubtful:
            if walker.index >= 0 and walker.is_in_range():
                reach, x, y = walker.range, walker.x, walker.y
                reach.hull = reach.own.hulls[0]
                if reach.driven_box is not None:
                    x, y = reach.driven_box.x, reach.driven_box.y
                has_turned = reach.revision != reach.own.revision
                stays = reach.was_met or not (has_turned and reach.must_collide())
                if not reach.is_near(x, y, stays):
                    self._displace(walker)

    def _watch_range(self, walker: Walker) -> None:
        reach, is_still = walker.range, walker.moved_x == 0 and walker.moved_y == 0
        if reach.is_met and not self.is_in_range(walker, True):
            self._displace(walker)
        elif reach.is_met:
            if reach.is_about_body() and (reach.has_target_moved() or not is_still):
                walker.face_target()
            reach.note_met()
        elif walker.arrival.is_settled and self.is_in_range(walker, False):
            self._report_in_range(walker)
        if reach.is_met:
            self.doubtful.append(walker)
            if reach.goal.slots is not None:
                reach.goal.slots.served_at = self.clock.now
        elif reach.is_about_body() and reach.falls_behind(walker.x, walker.y, walker.shoved):
            self.clock.report(walker.number, codes.LEFT_BEHIND)

    def _watch_fleer(self, walker: Walker) -> None:
        is_pushed = walker.to_aim() > SLACK * walker.radius
        if is_pushed and walker.to_threat() < walker.range.farthest:
            walker.rest()
            self.clock.report(walker.number, codes.SHIFTED)

    def _displace(self, walker: Walker) -> None:
        """Undo an arrival. A pushed walker waits to be left alone, and others set off at once."""
        route, now = walker.route, self.clock.now
        if walker.range is not None:
            walker.range.is_met = walker.range.has_touched = False
        walker.arrival.unsettle()
        self.clock.report(walker.number, codes.DISPLACED)
        if walker.mode == codes.WALKING:
            return
        is_pushed = route.deflected_at > -INF or walker.follows_plan or walker.push_for > 0
        if is_pushed or not (walker.place.is_set or walker.has_target()):
            walker.arrival.is_displaced = True
            walker.place.note_eviction(now > walker.start_at + FORGIVEN_AFTER)
            route.note_deflection(max(route.deflected_at, now - self.clock.frame))
        else:
            self.steering.wake(walker)

    def meet(self, walker: Walker, other: Walker) -> None:
        """Record in a walker's `company` what kind of neighbour it is touching."""
        arrival, now, company = walker.arrival, self.clock.now, codes.TOUCHING
        if walker.mode == codes.WALKING:
            shares_goal = other.goal is not None and other.has_goal_of(walker)
            arrival.is_crossed |= other.pace > 0 and not shares_goal
            if not (walker.goal.fleeing or walker.pursues()) and self._sits(other, walker):
                # If the walker won back its place by pushing, the other would too, for ever.
                is_firm = other.rank < 0 or other.bars(walker) or walker.progress.was_evicted(now)
                company = codes.BY_BODY if is_firm else codes.BY_SITTER
        arrival.company = max(arrival.company, company)

    def _sits(self, other: Walker, walker: Walker) -> bool:
        """Tell whether a body that is not of a walker's group has taken the walker's point."""
        if other.place.slots is not None and other.place.slots is walker.goal.slots:
            return False
        return other.sits_on_end_of(walker, self.clock.now) and not other.gathers_with(walker)

    def touches_immovable(self, walker: Walker) -> bool:
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            near = _is_within(walker, other, LOOSE_TOUCH) and other.number != walker.target_number
            if near and (other.is_standing_fast(self.clock.now) or other.bars(walker)):
                return True
        return False

    def is_home_taken(self, walker: Walker) -> bool:
        """Tell whether another walker has settled on the home that a walker is going back to."""
        for index in range(0 if walker.route.may_overlap_wall else walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            dx, dy = other.x - walker.route.aim_x, other.y - walker.route.aim_y
            apart = TOUCH * (walker.radius + other.radius)
            if other.place.slots is not None and other.place.slots is walker.place.slots:
                continue
            if other.arrival.is_settled and dx * dx + dy * dy < apart * apart:
                return True
        return False

    def may_stay_off_home(self, walker: Walker) -> bool:
        """Tell whether a resting walker that has been nudged is still as good as at home."""
        if walker.arrival.is_displaced or walker.to_aim() > SLACK * walker.radius:
            return False
        return walker.arrival.is_settled or walker.to_aim() <= SLACK / 2 * walker.radius

    def _is_by_end(self, walker: Walker, radii: float) -> bool:
        dx, dy = walker.route.end_x - walker.x, walker.route.end_y - walker.y
        return dx * dx + dy * dy <= (radii * walker.radius) * (radii * walker.radius)

    def is_at_point(self, walker: Walker) -> bool:
        """Tell whether a walker is on its point, or as near as the bodies there let it be."""
        if self._is_by_end(walker, SLACK):
            return True
        slot = walker.place.slot
        if slot is not None:
            is_counted = slot.is_in_view and not walker.follows_plan
            is_inside = is_counted and walker.place.slots.is_packed_at(walker.x, walker.y)
            if is_inside or self.backer_of(walker, slot.depth) is not None:
                return True
        if walker.arrival.is_settled and self._is_in_middle(walker):
            return True
        return self._is_beside_sitter(walker)

    def _is_in_middle(self, walker: Walker) -> bool:
        """Tell whether a walker covers its point, and its group keeps it from the exact spot."""
        for index in range(walker.neighbour_count if self._is_by_end(walker, COVERS) else 0):
            other = self.neighbours.of(walker, index)
            if not (_is_within(walker, other, LOOSE_TOUCH) and other.gathers_with(walker)):
                continue
            if other.has_point_of(walker) or other.is_on_end_of(walker):
                return True
        return False

    def _is_beside_sitter(self, walker: Walker) -> bool:
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            if _is_within(walker, other, LOOSE_TOUCH) and self._sits(other, walker):
                return True
        return False

    def backer_of(self, walker: Walker, depth: float) -> Walker | None:
        """Return a neighbour that a walker may stay behind, on a slot of less than some depth.

        Round a point, the neighbour must have arrived before this frame. A game that removes each
        agent as it arrives has then had time to remove the neighbour.
        """
        pursues, slots = walker.pursues(), walker.goal.slots
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            slot = other.place.slot
            if slot is None or other.place.slots is not slots or slot.depth >= depth:
                continue
            is_new = other.start_at >= self.clock.began and not walker.arrival.is_settled
            stays = other.arrival.is_settled and not is_new
            if pursues:
                stays = stays or other.is_in_range() or other.place.is_backed
            if not (stays and _is_within(walker, other, WAITS_BEHIND if pursues else LOOSE_TOUCH)):
                continue
            if walker.sees(other):
                return other
        return None


def _is_within(walker: Walker, other: Walker, share: float) -> bool:
    dx, dy, apart = other.x - walker.x, other.y - walker.y, share * (walker.bulk + other.bulk)
    return dx * dx + dy * dy < apart * apart
