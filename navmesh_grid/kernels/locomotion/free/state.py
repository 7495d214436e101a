"""The parts of a `Walker`. Each part belongs to one stage, and only that stage sets its fields.

Any stage may read any part. To tell another stage's part what has happened, it calls a method.
All times are the crowd's game time, in seconds.
"""

from __future__ import annotations

from typing import Any

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.targets.hit_box import HitBox
from navmesh_grid.kernels.locomotion.targets.slots import Slot, Slots

EVICTION_MEMORY = 20.0  # A second eviction this soon suggests that two walkers are trading places.


class RouteState:
    """Where a walker is heading. It belongs to `steering`."""

    def __init__(self) -> None:
        self.points: Any = None  # Its own route. With none, it follows its goal's field.
        self.hops: Any = ()  # The indexes of the points at which links start.
        self.segment_costs: Any = ()  # As they were when the route was given.
        self.escapes = 0  # How many of the first segments lead out of a wall.
        self.is_strict = False  # It takes no shortcuts.
        self.seen_field: Any = None  # The goal's field at the last review.
        self.aim_x = self.aim_y = 0.0  # The point that it walks towards. At rest, its home.
        self.aim_kind = codes.NO_AIM
        self.beyond = 0.0  # About how far the goal is from the aim.
        self.on_track = False  # The straight line to the aim is known to be clear.
        self.may_overlap_wall = True
        self.deflected_at = -INF  # When something last moved it off its line.
        self.review_at = 0.0  # When it next reviews its route.
        self.end_x = self.end_y = 0.0  # The place nearest the goal where its shape fits.
        self.seen_x = self.seen_y = INF  # Where the goal was when that place was worked out.

    def set_home(self, x: float, y: float, deflected_at: float) -> None:
        self.aim_x, self.aim_y, self.deflected_at = x, y, deflected_at

    def forget_goal(self) -> None:
        self.seen_x, self.seen_field = INF, None

    def note_deflection(self, now: float) -> None:
        self.deflected_at = now

    def leave_track(self) -> None:
        self.on_track = False

    def doubt_walls(self) -> None:
        self.may_overlap_wall = True

    def note_edit(self) -> None:
        """Have the walker check the map again. Only a way out of a wall is still trusted."""
        self.on_track = self.on_track and self.aim_kind == codes.ESCAPE
        self.may_overlap_wall, self.seen_x = True, INF

    def review_soon(self) -> None:
        self.review_at = 0.0

    def finish_at_aim(self) -> None:
        self.aim_kind = codes.FINISH


class AvoidanceState:
    """How a walker gets past others. It belongs to `avoidance`."""

    def __init__(self) -> None:
        self.borrowed = 0.0  # The rank that it takes from a walker that it makes way for.
        self.chain = self.borrowed_chain = 0  # Times its rank, and `borrowed`, were passed on.
        self.choice_x = self.choice_y = 0.0  # The velocity that avoidance picked for this step.
        self.veer = 0.0  # How far it bears right, as a slope.
        self.tangled = 0  # Above 0 while it is in a heap of overlapping bodies.
        self.is_spreading = False  # It was in a heap, and will be at home wherever it ends up.
        self.is_backing = False  # It follows a plan, and backs away to let the one ahead turn.
        # The hit box of a player to whom it is a wall, and its own. They are set for each frame.
        self.spared: HitBox | None = None
        self.own: HitBox | None = None

    def stop_spreading(self) -> None:
        self.is_spreading = False


class PassageState:
    """A walker's place in the queue for a narrow passage. It belongs to `passage_locks`."""

    def __init__(self) -> None:
        self.takes_turns = False  # Set once. Two of its size cannot pass in a one-cell corridor.
        self.way_out = 0  # The exit of the passage that it is at, or 0.
        self.precedence = 0.0  # Among walkers that share a turn, the highest goes first.

    def leave(self) -> None:
        self.way_out = 0


class ProgressState:
    """Whether a walker is getting nearer its goal. It belongs to `progress`."""

    def __init__(self) -> None:
        self.best = INF  # The least distance that it has had left to walk.
        self.gained_at = 0.0  # When it last gained ground.
        self.mark_x = self.mark_y = 0.0  # Where it was then.
        self.held_up = 0.0  # How long it has lately been well below the speed that it wants.
        self.insist_until = 0.0
        self.is_stalled = False  # It has gained no ground for a while, and has asked for help.
        self.stalled_at = 0.0  # When it last asked.
        self.detour_at = 0.0  # When it may next ask for a way round other bodies.
        self.evicted_at = -INF  # When others last pushed it from its resting place.
        self.is_contested = False  # That has happened more than once of late.

    def set_off(self, x: float, y: float, moment: float) -> None:
        self.mark_x, self.mark_y, self.gained_at = x, y, moment

    def measure_from(self, remaining: float) -> None:
        """Count ground as gained once less than some distance is left to walk."""
        self.best = remaining

    def note_gain(self, now: float) -> None:
        self.gained_at = now

    def insist(self, until: float) -> None:
        self.insist_until = until

    def forget_resistance(self) -> None:
        self.held_up = 0.0

    def relax(self) -> None:
        self.held_up, self.insist_until, self.is_stalled = 0.0, 0.0, False

    def start_afresh(self, now: float) -> None:
        self.best, self.gained_at, self.is_stalled, self.is_contested = INF, now, False, False

    def note_eviction(self, now: float) -> None:
        self.is_contested, self.evicted_at = self.was_evicted(now), now

    def was_evicted(self, now: float) -> bool:
        return now < self.evicted_at + EVICTION_MEMORY


class ArrivalState:
    """Whether a walker is where its goal asks it to be. It belongs to `arrival`."""

    def __init__(self) -> None:
        self.is_settled = False  # It rests at its goal.
        self.is_displaced = False  # It had arrived, and others have pushed it away.
        self.company = codes.ALONE  # Whom it touches in this step.
        self.is_crossed = False  # It touches a body that can move and does not share its goal.

    def unsettle(self) -> None:
        self.is_settled = False

    def displace(self) -> None:
        """Leave its place, and remember whether it had arrived there."""
        self.is_displaced, self.is_settled = self.is_settled, False

    def rest(self) -> None:
        self.is_displaced = False

    def forget_company(self) -> None:
        self.company, self.is_crossed = codes.ALONE, False


class PlaceState:
    """A place that a walker heads for instead of its goal. It belongs to `places`."""

    def __init__(self) -> None:
        self.is_set = False  # It has a slot, or is retreating.
        self.x = self.y = 0.0
        self.slot: Slot = None  # type: ignore[assignment]
        self.slots: Slots = None  # type: ignore[assignment]
        self.failures = 0  # How many slots it has given up since the last fresh start.
        self.fresh_starts = 0  # `Slots.fresh_starts` as it last saw that.
        self.has_joined = False  # It has had a slot round this goal.
        self.is_backed = False  # A chain of bodies on their slots leads from it to the goal.
        self.is_excused = False  # The bodies in the front row are there, or are getting there.
        self.is_swapped = False  # A neighbour has given it another slot, and it has yet to set off.
        self.looked_at = -INF  # When it last looked for an opening.
        self.is_retreating = False
        self.retreated_at = -INF  # When it was last retreating.
        self.chose_at = -INF  # When it last chose where to retreat to.
        self.holds_back = False  # It waits, since coming nearer would be in the way.

    def note_eviction(self, was_at_peace: bool) -> None:
        self.failures = 1 if was_at_peace else self.failures + 1

    def move_to(self, x: float, y: float) -> None:
        self.x, self.y = x, y

    def leave(self) -> None:
        """Give up its place for good."""
        if self.slot is not None and not self.slot.is_void:
            self.slots.vacate(self.slot)
        self.slot, self.slots, self.failures = None, None, 0  # type: ignore[assignment]
        self.is_set = self.has_joined = self.is_backed = False
        self.is_retreating = self.holds_back = False
