"""SlotSeeker: a body that picks where on its chain to be, for its goal and among the others."""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import codes, platforms
from navmesh_grid.kernels.platforms.pilot import THERE
from navmesh_grid.kernels.platforms.running.follower import (
    FieldFollower,
)
from navmesh_grid.kernels.platforms.running.goal import PlatformGoal
from navmesh_grid.kernels.platforms.running.ranges import RunnerRange
from navmesh_grid.kernels.platforms.spots import Move, Spot

VAULTS_EVERY = 20  # Ticks between two tries to jump over its target, to a better slot.
# World units. The engine lets a standing body bob, which moves an archer's ring by less than this.
ON_RING = 1.0


class SlotSeeker(FieldFollower):
    """In each tick on a chain, the body picks a place there or else takes off.

    Attributes:
        range: How near its `goal` it must be.
        status: See `inlined.platforms`. A subclass judges it.
        is_done: It is at the end of its field, or as near to that as others let it come.
        is_backing: It is an archer, and is going away from its target.
    """

    def seek(self, reach: RunnerRange | None, status: int) -> None:
        self.range: RunnerRange = reach  # type: ignore[assignment]
        self.goal: PlatformGoal = None if reach is None else reach.goal  # type: ignore[assignment]
        self.status, self.stance.goal = status, self.goal
        self.stance.subject = 0 if self.goal is None else self.goal.subject
        self.is_done = self.is_backing = self.stance.is_done = False
        if status == platforms.ARRIVED:  # It is being resumed, and others must not take its place.
            self.stance.claim, self.stance.since = self._purpose(), self.spacing.frame_began
        self.drop_field()

    def is_met(self) -> bool:
        """Tell whether it is in range. A wall that stops it leaves it as near as it fits."""
        reach, x, y = self.range, self.x, self.y
        if reach is None:
            return False
        if reach.kind != codes.APPROACH:
            return reach.is_met(x, y, self.has_caught())
        is_nearest = self.is_done or (self.pressed != 0 and self.last_dx == 0)
        if not reach.is_met(x, y, self.has_caught() or is_nearest):
            return False
        # The last step from a side may bring it nearer to another spot.
        has_way = self.field is not None and self.field.reaches
        is_at_side = has_way and (self.is_done or self.field.is_seed(self.spot))
        return is_at_side or self.has_caught() or self.goal.has_side_seen_from(x, y)

    def has_caught(self) -> bool:
        return self.status in (platforms.ARRIVED, platforms.NEARBY)

    def waits_below(self) -> bool:
        return self.has_caught() and self.range.will_land_by(self.x, self.y)

    def get_on(self, spot: Spot) -> None:
        """Play a tick at a chain: stay, go along it, or leave it."""
        stance, here = self.stance, spot.along(self.x, self.y)
        stance.purpose = self._purpose()
        goes = self.pace > 0 and self.field is not None and self.field.cost(spot.index) < INF
        if goes and self.has_caught() and (self.is_met() or self.waits_below()):
            if (
                spot.kind == platforms.RIDE
            ):  # Unless its way ends here, the lift would carry it off.
                goes = self.field.next_to(spot.index) >= 0
            else:
                goes = self.spacing.holder_at(stance, here) is not None
        if goes:
            self.last_landing = self._last_landing(spot)
        if spot.kind == platforms.RIDE:
            leaves = goes and self.field.next_to(spot.index) >= 0
            self.ride_to(spot, self._place_on_lift(spot, leaves), leaves)
            is_on_way = goes and self.goal.lift is not None and self.pressed != 0
            stance.sense, self.is_done = 0, goes and not (leaves or is_on_way)
        elif not goes:
            self.idle = 0
            self._stay(spot, here)
        else:
            end = self._end_of_walk(spot)
            if self.field.is_seed(end.index):
                self._go_to_end(spot, end)
            else:
                self._go_to_exit(spot, end)

    def _purpose(self) -> int:
        if self.pace == 0:
            return platforms.STUNNED
        if self.range is None:
            return platforms.IDLING
        return platforms.AT_TARGET if self.range.pursues() else platforms.AT_POINT

    def _end_of_walk(self, spot: Spot) -> Spot:
        """Return the spot at which its way leaves this chain, or ends. An edit may have cut it."""
        field, following = self.field, self.field.next_to(spot.index)
        end = self.spots.at(field.end_of_walk(spot.index))
        if not field.is_seed(end.index) and self._has_company_at(spot, self.spots.at(field.end)):
            return self.spots.at(field.end)  # Its slot may lie where the way there is by a move.
        if following < 0 or following not in (spot.before, spot.after):
            return spot
        return (
            end if end.chain == spot.chain and end.kind == spot.kind else self.spots.at(following)
        )

    def _has_company_at(self, spot: Spot, end: Spot) -> bool:
        """Tell whether its field's one end is on its own chain, and another stands by that."""
        field, reach = self.field, self.range
        if end.chain != spot.chain or end.kind != spot.kind or field.safe > 0 or field.has_sides:
            return False
        place = end.along(field.end_x, field.end_y)
        if reach.pursues() and field.reaches:
            place = reach.inner_slot(spot, reach.side_of(spot, self.x, self.y))
        return self.spacing.holder_at(self.stance, place) is not None

    def _last_landing(self, spot: Spot) -> float:
        """A pursuer lands beside its target, and a fleer anywhere."""
        if self.field.safe > 0 or self.range.kind == codes.APPROACH:
            return INF
        if self.range.kind == codes.FOLLOW or self.range.nearest > 0:
            side = 1 if self.x > self.goal.x else -1
            return self.field.end_x + side * max(
                self.range.nearest, self.level.width + self.level.spacing
            )
        return self.field.end_x

    def _stay(self, spot: Spot, here: float) -> None:
        """Stay in range, in step with its target, and out of the slots of others."""
        place = self._in_step(spot) if self.pace > 0 and spot.kind == platforms.GROUND else here
        if self.pace == 0 or not self._keeps_away(spot, place):
            if place == here and self.pace > 0:
                place = self._slot_near(spot, here, 0)
            self.walk_to(spot, place, spot.across(self.x, self.y))

    def _in_step(self, spot: Spot) -> float:
        """Return the x at which it stays as far from a body as it is, if that is about to matter.

        To stop, and set off again a tick later, would look like a limp.
        """
        goal = self.goal
        if goal is None or self.status != platforms.ARRIVED or goal.pace == 0:
            return self.x
        is_leaving = (goal.x - self.x) * goal.pace > 0
        is_at_edge = not self.range.is_met(self.x - 2 * goal.pace, self.y, False)
        goes_on = (spot.after if goal.pace > 0 else spot.before) >= 0
        return self.x + goal.pace * (goes_on and is_at_edge and is_leaving != goal.is_threat)

    def _keeps_away(self, spot: Spot, place: float) -> bool:
        """If an archer is too near its target, or would be at a place, go where it is not."""
        if self.range is None or self.range.nearest == 0 or self.goal.is_threat:
            return False
        x, y, here = self.x, self.y, spot.along(self.x, self.y)
        side = self.range.side_of(spot, x, y)
        ring = self.range.ring(spot, x, y, side)
        is_inside = ring < INF and min((place - ring) * side, (here - ring) * side) < -THERE
        if not (is_inside and self.goal.is_seen_from(x, y)):
            return False
        if self.stance.claim and self.goal.pace == 0 and self.is_met():
            ring = ring if self.range.is_too_near(x, y) or (here - ring) * side > 0 else here
        if 0 < (here - ring) * side < ON_RING and self.goal.pace == 0 and self.is_met():
            ring = here
        aside = self.stance.off_track(ring, side)
        if self.range.is_met(aside, y, False) or self.spacing.holder_at(self.stance, aside):
            ring = aside
        ring = min(max(ring, min(spot.low, here)), max(spot.high, here))
        if (ring - here) * side > 0 and self._would_lose_sight(spot, side):
            ring = here
        slot = self._slot_near(spot, ring, side)
        if slot == ring and not self.spots.is_level(spot):
            slot = (slot + here) / 2  # Its height changes as it goes, and the ring with that.
        self.is_backing, self.idle = (spot.rounded(slot) - here) * side > THERE, 0
        self.walk_to(spot, slot, spot.across(x, y))
        return True

    def _would_lose_sight(self, spot: Spot, side: int) -> bool:
        """Tell whether two steps back, and perhaps down a slope, would hide its target."""
        step = 2 * self.pace * side
        if spot.kind == platforms.RUNG:
            return not self.goal.is_seen_from(self.x, self.y + step)
        return not self.goal.is_seen_from(self.x + step, self.y - abs(step))

    def _slot_near(self, spot: Spot, place: float, side: int) -> float:
        """Return the nearest free slot to a place, on some side of it if there is room there."""
        spacing, slot = self.spacing, INF
        if side:
            low, high = (place, spot.high) if side > 0 else (spot.low, place)
            slot = spacing.slot_near(self.stance, place, low, high)
        if slot == INF:
            slot = spacing.slot_near(self.stance, place, spot.low, spot.high)
        if spacing.holder is None or slot == INF:
            return place
        if abs(spot.rounded(slot) - spot.along(self.x, self.y)) < THERE:
            self.wait_for(spacing.holder)
        return spot.rounded(slot)

    def _go_to_end(self, spot: Spot, end: Spot) -> None:
        """Walk to where its field ends, or to a slot by that."""
        reach, field, here = self.range, self.field, spot.along(self.x, self.y)
        place, across = self._last_place(end)
        if self._keeps_away(spot, place):
            return
        closes_in = reach.pursues() and field.reaches
        if closes_in:
            slot = self._slot_by_target(spot, place)
        elif self.goal.is_threat:
            slot = self._slot_near(spot, place, reach.side_of(spot, end.x, end.y))
        else:
            slot = self._slot_near(spot, place, self.goal.is_turn * (1 if here > place else -1))
        holder, most = self.spacing.holder, reach.longest_step(self.x, self.y)
        if holder is not None and closes_in and self._vaults(spot):
            return
        across = across if slot == place else spot.across(self.x, self.y)
        self.walk_to(spot, min(max(slot, here - most), here + most), across)
        if slot == place:
            is_rung = spot.kind == platforms.RUNG
            self.is_done = self.is_at(across if is_rung else place, place if is_rung else across)
        elif abs(slot - here) < THERE:
            self.is_done = holder.is_done if closes_in else self.spacing.has_stayed(holder)

    def _last_place(self, end: Spot) -> tuple[float, float]:
        """Return where its field ends, as its coordinates along the chain and across it."""
        field, goal, x, y = self.field, self.goal, end.x, end.y
        if field.reaches and self.range.kind == codes.APPROACH and field.has_sides:
            return goal.last_step_from(end, self.range.farthest), end.across(x, y)
        if field.safe == 0:  # A field that leads away from a threat has no single end.
            x, y = field.end_x, field.end_y
        is_under = end.kind == platforms.GROUND and abs(goal.x - x) < 2 * self.level.spacing
        if goal.is_body and is_under and not field.reaches:
            return min(max(goal.x, end.low), end.high), self.y
        return end.along(x, y), end.across(x, y)

    def _slot_by_target(self, spot: Spot, place: float) -> float:
        """A pursuer goes on until it is in range, unless another has the inner slot on its side."""
        side = self.range.side_of(spot, self.x, self.y)
        inner = self.range.inner_slot(spot, side)
        holder = self.spacing.holder_at(self.stance, inner)
        # At the end of its way and still out of range, it has nothing to wait for.
        is_in_vain = abs(spot.along(self.x, self.y) - place) < THERE and not self.has_caught()
        if holder is not None and holder.claim == platforms.AT_TARGET and not is_in_vain:
            return self._slot_near(spot, inner, side)
        return self._slot_near(spot, place, 0)

    def _vaults(self, spot: Spot) -> bool:
        """Jump over a target that stands, if there is a better slot on its far side."""
        reach, stance, spacing = self.range, self.stance, self.spacing
        is_due = stance.claim != 0 and (self.age + self.pose.number) % VAULTS_EVERY == 0
        if (
            not is_due
            or reach.kind == codes.FOLLOW
            or self.goal.pace
            or spot.kind != platforms.GROUND
        ):
            return False
        side, holder = -reach.side_of(spot, self.x, self.y), spacing.holder
        inner, own = reach.inner_slot(spot, side), reach.inner_slot(spot, -side)
        low, high = (inner, spot.high) if side > 0 else (spot.low, inner)
        slot = spacing.slot_near(stance, inner, low, high)
        spacing.holder = holder
        is_better = low <= slot <= high and abs(slot - inner) + stance.size / 2 < abs(self.x - own)
        if not is_better or spacing.has_flying_fellow(stance):
            return False
        for share in range(3 if self.level.jump > 0 else 0):
            move = Move(platforms.JUMP, 0, self.rehearsal.scout.rising_ticks(share / 4.0), slot, 0)
            if self.rehearsal.clears(self, move, self.goal):
                move.target = self.rehearsal.landing
                self.hop(move, self.field)
                return True
        return False

    def _go_to_exit(self, spot: Spot, end: Spot) -> None:
        """Walk to where it must take off, and do so, unless it has to queue for that."""
        stance, spacing, target = self.stance, self.spacing, self.field.next_to(end.index)
        place, here = end.along(end.x, end.y), spot.along(self.x, self.y)
        if self._keeps_away(spot, place):
            return
        holder, filler = spacing.holder_at(stance, place), None
        is_exit = target >= 0 and target not in (end.before, end.after)
        is_near = abs(place - here) < self.level.jump_length
        if is_exit and (is_near or (holder is not None and holder.goal is self.goal)):
            filler = spacing.filler_of(stance, self.spots.at(target))
        if filler is None:
            stance.purpose = platforms.LEAVING
            if end is spot and self.takes_off(spot, target):
                return
            if holder is None or holder.claim != platforms.LEAVING:
                self.walk_to(spot, place, end.across(end.x, end.y))
                return
        else:
            place = stance.off_track(place, 1 if 2 * place < spot.low + spot.high else -1)
        slot = self._slot_near(spot, min(max(place, spot.low), spot.high), 0)
        self.walk_to(spot, slot, spot.across(self.x, self.y))
        if filler is not None and stance.sense == 0:
            self.wait_for(filler)
            self.is_done = filler.is_done and spacing.has_stayed(filler)

    def _place_on_lift(self, spot: Spot, leaves: bool) -> float:
        """A runner that will get off keeps to the middle, and a pursuer goes up to its target."""
        lift, x = spot.lift, self.x + spot.lift.vx
        middle, room = lift.middle(), max(lift.right - lift.left - self.level.width, 0.0) / 2
        inner = max(room - self.level.width / 2, 0.0)
        if leaves:
            x = middle
        elif self.goal is not None and self.goal.lift is lift:
            x = middle + self.goal.share * inner
        elif self.goal is not None and self.range.pursues() and not self.is_met():
            x = self.goal.x
        if self.stance.claim == 0 or leaves or x != self.x + lift.vx or abs(x - middle) > room:
            x = min(max(x, middle - inner), middle + inner)
        slot = self.spacing.slot_near(self.stance, x, middle - room, middle + room)
        return x if slot == INF or (leaves and lift.is_perilous) else slot
