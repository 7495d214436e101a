"""SlotFinder: finds the best free place for a walker round its goal.

A place in range beats any other, and then the least depth wins. The walk there counts for little,
so a pack grows on every side. New places are tried beside the slots that are already claimed. So
a pack grows round corners and along corridors, and never jumps a wall.
"""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF, SLIGHT, TINY
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.free.arrival import Arrival
from navmesh_grid.kernels.locomotion.free.walker import Walker
from navmesh_grid.kernels.locomotion.targets.manners import is_bad_resting_place, is_in_the_way
from navmesh_grid.kernels.locomotion.targets.slots import ALONGSIDE, Slot, Slots

# Shares of the sum of two radii.
SPACED = 1.12  # How far from a slot a place beside it is tried.
SNUG = 1.0  # The same at the edge of the range.
SQUEEZED = 0.9  # The same for a chaser, since each extra body in range counts.
LEEWAY = 0.04  # By how much a slot in range may be nearer another than that.

BEARINGS = 24  # How many places are tried round each slot.
TURN_COSINE = 0.9659258262890683  # With `TURN_SINE`, the turn from one of them to the next.
TURN_SINE = 0.25881904510252074
GLANCE = 0.05  # The work of ruling out a body or a place, as a share of that of trying a place.
TRIES_PER_LOOK = 1000.0  # After so many, a look tries only the slots beside the walker.
PROJECTIONS = 4  # The most steps that bringing a place to the edge of the range takes.
DOORWAY_STEPS = 5  # How many radii from a doorway other places are tried.

# What counts against a place, besides its depth.
WALK_WEIGHT = 0.15  # For each unit of the walk there.
NOT_IN_RANGE = 1e3  # In tiles, as are the rest.
AT_CORNER = 30.0
BAD_PLACE = 10.0
HIDDEN = 1.0  # The walker needs a path to get there.


def _spacing_of(walker: Walker) -> float:
    return SQUEEZED if walker.pursues() and walker.range.kind == codes.CHASE else SNUG


class SlotFinder:
    """Finds slots for the walkers of a crowd, one walker at a time.

    Attributes:
        best: The best place so far, or None. `least` is what counts against it.
        near: The slots that could overlap the places being tried.
        fixtures: The standing bodies that have none of these slots, and will not make way.
        tries: How much work it has done, counted in places tried. The reader lowers it.
        is_local: Only the places beside the walker are tried.
        is_in_file: The walker has come up a corridor, where it can pass nobody to get to a place.
        x: With `y`, what the last projection found.
    """

    def __init__(self, arrival: Arrival) -> None:
        self.arrival = arrival
        self.clock, self.neighbours = self.arrival.clock, self.arrival.neighbours
        self.aiming, self.avoids = self.arrival.steering.aiming, self.arrival.avoids
        self.near: list[Slot] = []
        self.fixtures: list[Walker] = []
        self.best: Slot = None  # type: ignore[assignment]
        self.tries = self.least = self.x = self.y = self.tile = self.reach = 0.0
        self.is_local = self.is_in_file = False

    def find(self, walker: Walker, slots: Slots, look: int) -> Slot | None:
        """Return a place that is clearly better than the walker's slot, if there is one."""
        own, self.is_local = walker.place.slot, look == codes.LOOK_NEARBY
        self.is_in_file = own is None and walker.is_hemmed_in()
        self._begin(walker, slots)
        if own is not None:
            self.least = self._cost(walker, own) + self._penalty(walker, own) - walker.bulk
        self._try_straight_on(walker, slots)
        parents = slots.claims
        if self.is_local:
            parents = []
            slots.gather(walker.x, walker.y, 2 * ALONGSIDE * walker.bulk, walker.groups, parents)
        enough = self.tries + TRIES_PER_LOOK
        for parent in parents:
            is_beside = parent.distance_to(walker.x, walker.y) < SPACED * (
                parent.radius + walker.bulk
            )
            if self.tries > enough and not is_beside:
                continue
            is_fellow = parent is not own and parent.groups & walker.groups != 0
            if is_fellow and not parent.is_abandoned and self._is_promising(walker, parent):
                self._try_beside(walker, slots, parent)
        best = own if self.best is None else self.best
        if best is not None and walker.pursues() and self._is_bad(walker, best):
            self._try_out_of_doorway(walker, slots, best)
        best, self.best, self.fixtures = self.best, None, []  # type: ignore[assignment]
        return best

    def slot_at(self, walker: Walker, slots: Slots, x: float, y: float) -> Slot:
        """Return a slot for a walker, whether or not that ground is free."""
        slot = Slot(x, y, walker.bulk)
        slot.groups = walker.groups
        slot.priority, slot.walk = walker.priority, slot.distance_to(walker.x, walker.y)
        slot.reach = 0.0 if walker.range is None else walker.range.deepest()
        slot.is_in_range, slot.spacing = self.is_in_range_at(walker, x, y), _spacing_of(walker)
        slot.depth = self.depth_at(walker, slots, x, y)
        return slot

    def is_in_range_at(self, walker: Walker, x: float, y: float) -> bool:
        reach, route = walker.range, walker.route
        if (
            not walker.pursues()
            and abs(x - route.end_x) + abs(y - route.end_y) < SLIGHT * walker.bulk
        ):
            return True
        if reach is None or not reach.is_near(x, y, True) or reach.is_too_near():
            return False
        is_here = x == walker.x and y == walker.y and reach.is_met
        # Only a wall may keep a body from touching.
        is_close = (
            reach.distance <= reach.farthest
            or reach.gap <= reach.wanted_gap + SLIGHT * reach.tolerance
        )
        if not (is_close or is_here or reach.kind == codes.APPROACH or reach.gap < 0):
            return False
        node = walker.floor.locate(x, y)
        return not walker.needs_sight() or reach.is_in_view(walker.floor, node, x, y)

    def must_yield(self, slot: Slot, claim: Slot) -> bool:
        """Tell whether a slot gives way to a new claim on some of its ground."""
        if slot.priority != claim.priority and not slot.is_abandoned:
            return slot.priority < claim.priority
        if claim.is_in_range and not slot.is_abandoned:
            if not slot.is_in_range or slot.reach > claim.reach + 2 * claim.radius:
                return True
            if claim.reach > slot.reach + 2 * slot.radius:
                return False
        return (claim.is_in_range or slot.is_abandoned) and slot.walk > claim.walk + claim.radius

    def overlap(self, slot: Slot, claim: Slot) -> bool:
        share = claim.spacing - LEEWAY if slot.is_in_range and claim.is_in_range else 1.0
        return slot.distance_to(claim.x, claim.y) < share * (slot.radius + claim.radius)

    def _begin(self, walker: Walker, slots: Slots) -> None:
        self.aiming.limit_at_rest(walker)
        self.least, self.tile = INF, walker.floor.stride
        self.reach = 0.0
        if walker.range is not None:
            self.tile, self.reach = walker.range.tile, walker.range.deepest()
        if self.is_local:
            for index in range(walker.neighbour_count):
                self._note_fixture(walker, slots, self.neighbours.of(walker, index))
        elif self.avoids:
            self.tries += len(self.neighbours.walkers) * GLANCE
            widest = 2 * (walker.to_goal() + self.reach + ALONGSIDE * walker.bulk)
            for other in self.neighbours.walkers:
                if max(abs(other.x - slots.x), abs(other.y - slots.y)) < widest + other.radius:
                    self._note_fixture(walker, slots, other)

    def _note_fixture(self, walker: Walker, slots: Slots, other: Walker) -> None:
        if other is walker or other.number == walker.target_number or not walker.meets(other):
            return
        stays = other.is_standing_fast(self.clock.now) or other.bars(walker)
        if not stays and other.priority >= walker.priority:
            stays = other.arrival.is_settled or other.lacks_slot()
        if stays and (other.place.slots is not slots or other.place.slot is None):
            self.fixtures.append(other)

    def _try_straight_on(self, walker: Walker, slots: Slots) -> None:
        """Try where the walker would stop if it were alone."""
        reach, x, y = walker.range, walker.x, walker.y
        if reach is not None and self.is_in_range_at(walker, x, y) and reach.is_met:
            self._try_alone(walker, slots, x, y)
        if not walker.pursues():
            self._try_alone(walker, slots, walker.route.end_x, walker.route.end_y)
        if reach is None or (reach.is_about_body() and not walker.pursues()):
            return
        self._project(walker, x, y, False)
        self._try_alone(walker, slots, self.x, self.y)
        if reach.kind == codes.APPROACH:
            body = reach.goal.body
            body.distance_to(x, y)
            hull = body.nearest
            inset = min(walker.bulk / 2, hull.inner)
            side_x = min(max(x, body.x + hull.left + inset), body.x + hull.right - inset)
            side_y = min(max(y, body.y + hull.bottom + inset), body.y + hull.top - inset)
            self._project(walker, side_x, y, False)
            self._try_alone(walker, slots, self.x, self.y)
            self._project(walker, x, side_y, False)
            self._try_alone(walker, slots, self.x, self.y)

    def _try_alone(self, walker: Walker, slots: Slots, x: float, y: float) -> None:
        self.near.clear()
        slots.gather(x, y, 2 * walker.bulk, walker.groups, self.near)
        self._try(walker, slots, x, y, None)

    def _project(self, walker: Walker, x: float, y: float, always: bool) -> None:
        """Move a place to the edge of the range. A place in range moves only if `always`."""
        reach = walker.range
        deeper = min(reach.slack, (reach.farthest - reach.nearest + reach.slack) / 2)
        from_x, from_y, cover = x, y, reach.goal.cover
        for _ in range(PROJECTIONS):
            excess = reach.excess(x, y, deeper)
            if abs(excess) < SLIGHT * reach.tolerance or (excess < 0 and not always):
                break
            x, y = x - reach.normal_x * excess, y - reach.normal_y * excess
        if cover is not None and cover.distance_to(x, y) < walker.radius:
            # The thing lies on closed cells, which keep the walker farther off.
            distance = cover.distance_to(from_x, from_y)
            share = 1 - walker.radius / distance if distance > 0 else 0.0
            x = from_x + (cover.x + cover.nearest.near_x - from_x) * share
            y = from_y + (cover.y + cover.nearest.near_y - from_y) * share
        self.x, self.y = x, y

    def _is_promising(self, walker: Walker, parent: Slot) -> bool:
        """Tell whether a place beside a slot could be free, and could beat the best so far."""
        step = SPACED * (parent.radius + walker.bulk)
        cost = WALK_WEIGHT * (parent.distance_to(walker.x, walker.y) - step)
        if parent.depth - step <= self.reach:
            return cost < self.least
        is_enclosed = parent.room <= walker.bulk and parent.priority >= walker.priority
        return (
            not is_enclosed and cost + NOT_IN_RANGE * self.tile + parent.depth - step < self.least
        )

    def _try_beside(self, walker: Walker, slots: Slots, parent: Slot) -> None:
        self.tries += BEARINGS * GLANCE
        apart, own = parent.radius + walker.bulk, walker.place.slot
        self.near.clear()
        slots.gather(parent.x, parent.y, SPACED * apart + 2 * walker.bulk, walker.groups, self.near)
        may_be_in_range = parent.depth - SPACED * apart <= self.reach
        dx, dy, has_room = SPACED * apart, 0.0, own is not None and own in self.near
        for _ in range(BEARINGS):
            x, y = parent.x + dx, parent.y + dy
            if may_be_in_range or not self._is_taken(walker, x, y):
                has_room = True
                self._try(walker, slots, x, y, parent)
            dx, dy = dx * TURN_COSINE - dy * TURN_SINE, dy * TURN_COSINE + dx * TURN_SINE
        if not has_room:
            parent.room = min(parent.room, walker.bulk)
        if may_be_in_range and walker.pursues():
            self._try_along_edge(walker, slots, parent, 1.0)
            self._try_along_edge(walker, slots, parent, -1.0)

    def _is_taken(self, walker: Walker, x: float, y: float) -> bool:
        """Tell quickly whether a place that is out of range overlaps a slot that will not yield."""
        for slot in self.near:
            dx, dy, apart = slot.x - x, slot.y - y, slot.radius + walker.bulk
            if dx * dx + dy * dy >= apart * apart or slot is walker.place.slot:
                continue
            if slot.priority >= walker.priority and not slot.is_abandoned:
                return True
        return False

    def _try_along_edge(self, walker: Walker, slots: Slots, parent: Slot, sense: float) -> None:
        """Try the place that touches both a slot and the edge of the range, on one side."""
        reach, apart = walker.range, _spacing_of(walker) * (parent.radius + walker.bulk)
        if abs(reach.excess(parent.x, parent.y, 0.0)) > apart:
            return
        dx, dy = -sense * reach.normal_y, sense * reach.normal_x
        for _ in range(PROJECTIONS):
            length = length_of(dx, dy) + TINY
            self._project(
                walker, parent.x + dx * apart / length, parent.y + dy * apart / length, True
            )
            dx, dy = self.x - parent.x, self.y - parent.y
        self._try(walker, slots, self.x, self.y, parent)

    def _try_out_of_doorway(self, walker: Walker, slots: Slots, bad: Slot) -> None:
        """Try the ground near a bad resting place. A companion will even wait out of range."""
        if walker.range.kind == codes.FOLLOW and bad.is_in_range:
            self.least = INF
        self.near.clear()
        slots.gather(
            bad.x, bad.y, self.tile + (DOORWAY_STEPS + 1) * walker.bulk, walker.groups, self.near
        )
        before, dx, dy = self.best, self.tile / DOORWAY_STEPS + walker.bulk / 2, 0.0
        for _ in range(BEARINGS):
            for count in range(1, DOORWAY_STEPS + 1):
                x, y = bad.x + dx * count, bad.y + dy * count
                if not is_bad_resting_place(walker.floor, x, y, walker.radius, self.tile):
                    self._try(walker, slots, x, y, bad)
            dx, dy = dx * TURN_COSINE - dy * TURN_SINE, dy * TURN_COSINE + dx * TURN_SINE
        if self.best is not before:
            self.best.is_detached = True

    def _try(self, walker: Walker, slots: Slots, x: float, y: float, parent: Slot | None) -> None:
        """Keep a place as `best` if it beats the rest. It must be in view of the `parent` slot."""
        floor, is_here = walker.floor, x == walker.x and y == walker.y
        self.tries += 1
        if not floor.fit(x, y, walker.shape):
            return
        if not is_here:
            x, y = floor.fit_x, floor.fit_y
            if self.aiming.moves_off_barriers(walker, x, y):
                x, y = walker.sensor.clear_x, walker.sensor.clear_y
        if not is_here and walker.pursues() and self.is_too_near(walker, x, y):
            return
        slot = self.slot_at(walker, slots, x, y)
        cost = self._cost(walker, slot)
        if cost >= self.least or not self._is_free(walker, slot, is_here):
            return
        if (parent is None or self.is_in_file) and not slot.is_in_range:
            return
        if parent is not None:
            node = floor.locate(parent.x, parent.y)
            if floor.measure(node, parent.x, parent.y, x, y, walker.shape) == INF:
                return
            if floor.grazed and floor is not walker.cells:
                return  # What it grazes may be a gap that is too narrow.
            if walker.sensor is not None and walker.sensor.hides(parent.x, parent.y, x, y):
                return
            if not (slot.is_in_range or self.sees_goal(walker, slots, x, y)):
                slot.depth = max(slot.depth, parent.depth + SQUEEZED * parent.distance_to(x, y))
        cost = self._cost(walker, slot) + self._penalty(walker, slot)
        if cost < self.least and not (is_here or self.aiming.is_open_to(walker, x, y)):
            # Only a place in range is worth a path, which may have to pass the rest of the pack.
            is_allowed = parent is not None and slot.is_in_range and not self.is_local
            is_allowed = is_allowed and not (floor.graph.directed or self.is_in_file)
            cost += HIDDEN * self.tile if is_allowed else INF
        if cost < self.least and not self._is_beyond_middle(walker, slots, x, y):
            self.best, self.least = slot, cost

    def is_in_the_way(self, walker: Walker, x: float, y: float) -> bool:
        return walker.range.keeps_distance() and is_in_the_way(walker.range, walker.floor, x, y)

    def is_too_near(self, walker: Walker, x: float, y: float) -> bool:
        reach = walker.range
        if self.is_in_the_way(walker, x, y):
            return True
        reach.measure(x, y)
        if reach.kind == codes.FOLLOW:
            return reach.distance < reach.nearest + reach.slack
        return reach.goal.is_body and reach.gap < -reach.tolerance / 2

    def _is_free(self, walker: Walker, claim: Slot, is_here: bool) -> bool:
        """A walker that is in range may stay where it is, unless a stronger claim is there."""
        for slot in self.near:
            if slot is walker.place.slot or not self.overlap(slot, claim):
                continue
            if self.must_yield(claim, slot) if is_here else not self.must_yield(slot, claim):
                return False
        for other in self.fixtures:
            if claim.distance_to(other.x, other.y) < claim.radius + other.bulk and not is_here:
                return False
        return not self.is_local or claim.walk < ALONGSIDE * 2 * walker.bulk

    def _is_beyond_middle(self, walker: Walker, slots: Slots, x: float, y: float) -> bool:
        """Tell whether the body in the middle bars the way to a place, with no way round."""
        floor, apart = walker.floor, 2 * walker.bulk
        if walker.pursues() and walker.goal.is_body:
            apart = walker.range.hull.inner + walker.goal.body.nearest.inner
        elif walker.range is not None:
            return False
        dx, dy, to_x, to_y = x - walker.x, y - walker.y, slots.x - walker.x, slots.y - walker.y
        length = length_of(dx, dy) + TINY
        dx, dy = dx / length, dy / length
        if not 0 < to_x * dx + to_y * dy < length - apart / 2 or abs(to_x * dy - to_y * dx) > apart:
            return False
        node = floor.locate(slots.x, slots.y)
        for side in range(-1, 2, 2):
            by_x, by_y = slots.x - side * dy * apart, slots.y + side * dx * apart
            if self.aiming.fits(walker, by_x, by_y) and floor.sees(
                node, slots.x, slots.y, by_x, by_y
            ):
                return False
        return floor.is_open(node)

    def depth_at(self, walker: Walker, slots: Slots, x: float, y: float) -> float:
        if walker.pursues():
            return walker.goal.body.distance_to(x, y)
        return length_of(x - slots.x, y - slots.y)

    def sees_goal(self, walker: Walker, slots: Slots, x: float, y: float) -> bool:
        node = walker.floor.locate(x, y)
        if walker.pursues():
            return walker.range.is_in_view(walker.floor, node, x, y)
        return walker.floor.sees(node, x, y, slots.x, slots.y)

    def _cost(self, walker: Walker, slot: Slot) -> float:
        walk = WALK_WEIGHT * slot.distance_to(walker.x, walker.y)
        return walk if slot.is_in_range else walk + NOT_IN_RANGE * self.tile + slot.depth

    def _penalty(self, walker: Walker, slot: Slot) -> float:
        if slot.is_in_range and walker.range is None:
            return 0.0  # It was sent to this very point.
        penalty = BAD_PLACE * self._is_bad(walker, slot)
        if slot.is_in_range and walker.range.kind == codes.APPROACH:
            penalty += AT_CORNER * (not walker.range.is_at_side(slot.x, slot.y))
        return penalty * self.tile

    def _is_bad(self, walker: Walker, slot: Slot) -> bool:
        return is_bad_resting_place(walker.floor, slot.x, slot.y, walker.radius, self.tile)
