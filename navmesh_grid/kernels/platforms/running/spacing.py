"""Spacing: keeps apart the runners of a crowd, whichever navigators they have.

Along a floor or a ladder there is no way round. So two that walk the same way go in file, one that
stands takes the nearest free slot to the place that it wants, and any others pass through each
other. Places are a runner's own positions, measured `Spot.along` its chain.
"""

from __future__ import annotations

import operator

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.kernels.platforms.pilot import HAIR
from navmesh_grid.kernels.platforms.spots import Spot, Spots

# Shares of the smaller of two bodies.
USUAL_OVERLAP = 0.2  # In a file, and between slots.
MOST_OVERLAP = 0.45  # Where there is no room for that.
WORTH_A_MOVE = 0.25  # How much nearer to its place a slot must be, for one that has a slot.

LOOKS_EVERY = 6  # Ticks between two looks for a better slot.


class Stance:
    """What the others know of one runner. It is `put` before each tick, so that all see the same.

    Attributes:
        kind: The kind of its spot, or `GONE` if it is in the air.
        chain: The chain that it is on, or is to land on.
        middle: The middle of its hit box, measured along its chain.
        offset: From its position to that middle. `size` is its length the same way.
        sense: The way that it wants to go along its chain: -1, 0 or 1.
        pace: The speed at which it walks.
        is_waiting: A saw or a lift holds it up, or holds up the runners ahead of it.
        claim: Why it stands, `since` some tick; see `inlined.platforms`.
        purpose: The claim that it will have once it stands.
        goal: Runners with the same goal are *fellows*. `cost` is the cost of its way there.
        subject: Its goal's, or 0. Those who go after this runner have its `identity`.
        is_done: It is as far along its way as it will get.
        is_cut_off: That is short of its goal, and will stay so.
    """

    def __init__(self, pose: Pose, spots: Spots) -> None:
        self.pose, self.spots = pose, spots
        self.goal: object = None
        self.kind, self.chain, self.index = platforms.GONE, platforms.NOWHERE, 0
        self.x = self.y = self.middle = self.offset = self.size = self.priority = self.cost = 0.0
        self.pace, self.subject, self.identity = 0.0, 0, 0
        self.sense, self.claim, self.purpose, self.since = 0, platforms.NO_CLAIM, 0, 0
        self.is_waiting = self.is_done = self.is_cut_off = False

    def put(self, x: float, y: float, spot: Spot | None, is_flying: bool) -> None:
        level, body = self.spots.level, self.spots.level.body
        self.x, self.y = x + (body.left + body.right) / 2, y + body.bottom
        self.chain = platforms.NOWHERE if spot is None else spot.chain
        self.kind = platforms.GONE if spot is None or is_flying else spot.kind
        if self.kind == platforms.RUNG:
            self.middle, self.size, place = self.y + level.height / 2, level.height, y
        else:
            self.middle, self.size, place = self.x, level.width, x
        self.offset = self.middle - place

    def gap_to(self, other: Stance, overlap: float) -> float:
        """Return how far apart the middles of two bodies are, if they overlap by some share."""
        return (self.size + other.size) / 2 - overlap * min(self.size, other.size)

    def shares_chain(self, other: Stance) -> bool:
        """Tell whether another is on the same floor, ladder or lift, and the two keep apart."""
        if other is self or other.kind != self.kind or not self.pose.meets(other.pose):
            return False
        if other.spots is self.spots:
            return other.chain == self.chain
        if self.kind == platforms.RIDE:
            return abs(other.y - self.y) < self.spots.level.speed
        body = self.spots.level.body
        x, y = other.x - (body.left + body.right) / 2, other.y - body.bottom
        index = self.spots.nearest(self.kind, x, y)
        return index >= 0 and self.spots.at(index).chain == self.chain

    def off_track(self, place: float, way: int) -> float:
        """Return the first place from `place` along a floor where no saw or lift would hit it."""
        level = self.spots.level
        y = self.y - level.body.bottom
        while self.kind == platforms.GROUND and level.has_track_in(place, y, place, y):
            place += way * level.spacing / 2
        return place

    def lets_lead(self, other: Stance, is_ahead: bool) -> bool:
        """Tell whether it must stay behind one that goes its way, or stand to be overtaken."""
        if other.priority != self.priority:
            return other.priority > self.priority
        if other.pace == self.pace or other.is_waiting or self.is_waiting:
            return is_ahead
        return other.pace > self.pace

    def yields_to(self, other: Stance) -> bool:
        """Tell whether it must keep off the slot of another that stands."""
        if other.claim == platforms.AT_TARGET and other.subject == self.identity:
            return False  # Its own pursuer would only come after it.
        if other.claim == platforms.STUNNED or other.priority != self.priority:
            return other.claim == platforms.STUNNED or other.priority > self.priority
        if other.claim != self.purpose or not self.claim:
            return other.claim >= self.purpose
        # Of two equals that stand in one slot, the first to have come keeps it.
        is_apart = abs(other.middle - self.middle) > self.gap_to(other, MOST_OVERLAP) - HAIR
        if is_apart or other.since != self.since:
            return is_apart or other.since < self.since
        return other.pose.number < self.pose.number


class Spacing:
    """Keeps the stances sorted by their middles, so that neighbours are found by index.

    Attributes:
        holder: After a question, the stance that is in the way, or None.
        widest: The size of the largest body.
        now: The ticks that have been played; `frame_began` is that before the present frame.
    """

    def __init__(self, keeps_apart: bool) -> None:
        self.keeps_apart = keeps_apart
        self.stances: list[Stance] = []
        self.holder: Stance = None  # type: ignore[assignment]
        self.widest, self.now, self.frame_began = 0.0, 0, 0

    def add(self, stance: Stance) -> None:
        if self.keeps_apart:
            self.stances.append(stance)

    def remove(self, stance: Stance) -> None:
        if self.keeps_apart:
            self.stances.remove(stance)
        self.holder = None  # type: ignore[assignment]

    def begin_frame(self) -> None:
        self.frame_began = self.now

    def begin_tick(self) -> None:
        self.stances.sort(key=operator.attrgetter("middle"))
        self.widest, self.now = 0.0, self.now + 1
        for index, stance in enumerate(self.stances):
            stance.index, self.widest = index, max(self.widest, stance.size)

    def _at(self, index: int) -> Stance:
        return self.stances[index]

    def has_stayed(self, other: Stance) -> bool:
        """Tell whether a body stood before this frame. A game may remove one as it arrives."""
        return other.claim != 0 and other.since <= self.frame_began

    def room_ahead(self, me: Stance, step: float) -> float:
        """Return how much of a step a walker may take. It backs away from one that waits."""
        room, self.holder = step, None  # type: ignore[assignment]
        for side in range(1, -2, -2):  # Ahead, and then behind.
            way = side * me.sense
            index = me.index + way
            while 0 <= index < len(self.stances) and room > 0:
                other = self._at(index)
                apart, index = (other.middle - me.middle) * way, index + way
                if apart > self.widest + step:
                    break
                is_in_file = other.sense == me.sense and (
                    other.is_waiting or not other.pose.is_stuck
                )
                free = apart - me.gap_to(other, USUAL_OVERLAP)
                is_held = is_in_file and free < room * (side > 0) and me.lets_lead(other, side > 0)
                if is_held and me.shares_chain(other):
                    backs_off = (
                        side > 0 and other.is_waiting and apart < me.gap_to(other, MOST_OVERLAP)
                    )
                    room, self.holder = free if backs_off else max(free, 0.0), other
        return room

    def holder_at(self, me: Stance, place: float) -> Stance | None:
        """Return a body that stands too near a place for a runner to stand there too."""
        middle = place + me.offset
        index = self._first_from(middle - self.widest)
        while index < len(self.stances) and self._at(index).middle < middle + self.widest:
            other, index = self._at(index), index + 1
            is_near = abs(other.middle - middle) < me.gap_to(other, MOST_OVERLAP) - HAIR
            if other.claim and is_near and me.yields_to(other) and me.shares_chain(other):
                return other
        return None

    def slot_near(self, me: Stance, place: float, low: float, high: float) -> float:
        """Return a place if it is free, or else the nearest free slot in a stretch, or infinity."""
        self.holder = self.holder_at(me, place)  # type: ignore[assignment]
        if self.holder is None:
            return place
        here = me.middle - me.offset
        has_slot = me.claim != 0 and low - HAIR <= here <= high + HAIR
        has_slot = has_slot and self.holder_at(me, here) is None
        if has_slot and (self.now + me.pose.number) % LOOKS_EVERY:
            return here
        slot = self._nearest_slot(me, place, low, high, USUAL_OVERLAP)
        if has_slot and abs(here - place) < abs(slot - place) + WORTH_A_MOVE * me.size:
            return here
        return slot if slot < INF else self._nearest_slot(me, place, low, high, MOST_OVERLAP)

    def _nearest_slot(
        self, me: Stance, place: float, low: float, high: float, overlap: float
    ) -> float:
        """Return the nearest free slot. Of two that are as near, prefer the runner's own side."""
        below = self._next_slot(me, min(place, high), -1, overlap)
        above = self._next_slot(me, max(place, low), 1, overlap)
        bias = HAIR if me.middle - me.offset < place else -HAIR
        if below >= low and (above > high or place - below < above - place + bias):
            return below
        return above if above <= high else INF

    def _next_slot(self, me: Stance, place: float, way: int, overlap: float) -> float:
        """Return the first place from `place`, going one way, that is free and on no track."""
        last = INF
        while place != last:
            last = self._next_gap(me, place, way, overlap)
            place = me.off_track(last, way)
        return place

    def _next_gap(self, me: Stance, place: float, way: int, overlap: float) -> float:
        middle = place + me.offset
        index = self._first_from(middle - way * self.widest) - (way < 0)
        while 0 <= index < len(self.stances):
            other, index = self._at(index), index + way
            if (other.middle - middle) * way > self.widest:
                break
            gap = me.gap_to(other, overlap)
            is_near = other.claim != 0 and abs(other.middle - middle) < gap - HAIR
            if is_near and me.yields_to(other) and me.shares_chain(other):
                middle = other.middle + way * gap
        return middle - me.offset

    def _first_from(self, middle: float) -> int:
        low, high = 0, len(self.stances)
        while low < high:
            half = (low + high) // 2
            if self._at(half).middle < middle:
                low = half + 1
            else:
                high = half
        return low

    def filler_of(self, me: Stance, spot: Spot) -> Stance | None:
        """If the fellows ahead of a runner leave it no slot on a spot's chain, return the first."""
        level, first, count = me.spots.level, None, 0
        size = level.height if spot.kind == platforms.RUNG else level.width
        if spot.kind == platforms.RIDE:
            return None
        for other in self.stances:
            is_ahead = other.goal is me.goal and other.chain == spot.chain and other.cost < me.cost
            if is_ahead and other.priority >= me.priority and me.pose.meets(other.pose):
                first, count = (
                    other if first is None or other.cost < first.cost else first,
                    count + 1,
                )
        return first if count > (spot.high - spot.low) / (size * (1 - USUAL_OVERLAP)) else None

    def has_flying_fellow(self, me: Stance) -> bool:
        """Tell whether a fellow is about to land on a runner's chain."""
        for other in self.stances:
            if other.goal is me.goal and other.chain == me.chain and other.kind == platforms.GONE:
                return True
        return False

    def shove(self, me: Stance, stride: float) -> None:
        """Pass a runner's knock-back on to those that this tick's stride would take it into."""
        pose, way = me.pose, 1 if stride > 0 else -1
        for other in self.stances:
            free = (other.x - me.x) * way
            if free >= 0 and other is not me and other.priority <= me.priority:
                widths = me.spots.level.width, other.spots.level.width
                free -= (widths[0] + widths[1]) / 2 - USUAL_OVERLAP * min(widths[0], widths[1])
                is_level = -other.spots.level.height < other.y - me.y < me.spots.level.height
                left = pose.push_x * way - max(free, 0.0)
                is_hit = is_level and free < abs(stride) and pose.meets(other.pose)
                if is_hit and other.pose.push_x * way < left - abs(stride):
                    other.pose.push_x, other.pose.push_for = left * way, pose.push_for
                    other.pose.shoves = True
