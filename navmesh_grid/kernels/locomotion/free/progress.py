"""Progress: what a walker does when it stops getting nearer its goal.

The longer it is held up, the more it tries. First it insists on its right of way. Then it asks for
a detour, and then for a new route and a joint plan. None of this makes its agent ``STUCK``, which
only the `ProgressMonitor` decides.

A walker *gains ground* when it is nearer its goal, along its route, than it has ever been. Being
shoved to and fro in a crush does not count, however far the walker moves.
"""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.free.arrival import Arrival
from navmesh_grid.kernels.locomotion.free.walker import Walker

# All times are in seconds. The first three are without gaining ground.
HESITATION = 0.4  # Then a walker asks for a detour.
SETTLING = 0.6  # Then being beside a body on its goal counts as arriving.
PATIENCE = 1.5  # Then it asks for a new route and a joint plan.
GAIN_SECONDS = 0.25  # A slow walker has gained ground once it has walked for this long.
CALM = 0.5  # A walker that has not been deflected for this long is walking freely.

# For insisting; see `avoidance`.
SLOW = 0.5  # A walker is held up while it has less than this share of the speed that it wants.
TOLERANCE = 0.15  # How long it puts up with that.
MOST_HELD_UP = 2 * TOLERANCE
FORGIVENESS = 0.5  # The seconds of being held up that it forgets in each second at full speed.
INSIST = 0.7  # How long it then insists.


class Progress:
    def __init__(self, clock: Clock, arrival: Arrival) -> None:
        self.clock, self.arrival = clock, arrival

    def watch(self, walker: Walker) -> None:
        """At a review, end the walk of a walker that can get no nearer, or ask for help."""
        now, progress = self.clock.now, walker.progress
        if progress.is_contested and walker.arrival.is_crossed and walker.is_hemmed_in():
            # Two walkers that get home by pushing each other out are never held up for long.
            self.clock.stalled.append(walker)
        is_content = walker.is_in_range() and not walker.place.is_retreating
        if self._has_gained(walker) or is_content or walker.place.holds_back:
            progress.gained_at, progress.is_stalled = now, False
            return
        is_calm = now > walker.route.deflected_at + CALM and progress.held_up == 0
        if (is_calm and (walker.vx != 0 or walker.vy != 0)) or walker.is_clearing():
            return
        is_overdue = now > progress.gained_at + SETTLING + walker.extra_seconds()
        if is_overdue and self.arrival.is_kept_off_by_corners(walker):
            self.arrival.steering.aiming.end_here(walker)
            self.arrival.arrive(walker, now)
        elif is_overdue and self.arrival.may_give_up(walker):
            self.arrival.arrive(walker, now)
        elif walker.place.is_set:
            return  # If it cannot get to its place, it will give that up.
        elif not walker.has_reason_to_stand():
            self._ask_for_help(walker)

    def feel_resistance(self, walker: Walker, seconds: float) -> None:
        """After a step, start to insist if the walker has been well below the speed it wants."""
        want_x, want_y, progress = walker.want_x, walker.want_y, walker.progress
        vx, vy = walker.vx, walker.vy
        if walker.handling is not None:  # What its own handling withholds is no resistance.
            vx, vy = vx + walker.handling.withheld_x, vy + walker.handling.withheld_y
        if vx * want_x + vy * want_y < SLOW * (want_x * want_x + want_y * want_y):
            progress.held_up = min(progress.held_up + seconds, MOST_HELD_UP)
            if progress.held_up > TOLERANCE:
                progress.insist_until = self.clock.now + INSIST
        else:
            progress.held_up = max(progress.held_up - seconds * FORGIVENESS, 0.0)

    def _has_gained(self, walker: Walker) -> bool:
        progress = walker.progress
        enough = min(max(walker.radius, walker.floor.room), walker.speed * GAIN_SECONDS)
        dx, dy = walker.x - progress.mark_x, walker.y - progress.mark_y
        moved = length_of(dx, dy)
        if walker.goal.moving or walker.goal.fleeing:
            # The distance to such a goal does not depend on the walker alone.
            has_gained, progress.best = moved > enough, INF
        elif walker.route.aim_kind != codes.NO_AIM and walker.remaining() < progress.best - enough:
            # A new route, or a shortcut on one, can seem a gain to a walker that is wedged.
            has_gained, progress.best = moved > enough / 2, walker.remaining()
        else:
            return False
        if has_gained:
            progress.mark_x, progress.mark_y = walker.x, walker.y
        return has_gained

    def _ask_for_help(self, walker: Walker) -> None:
        now, progress = self.clock.now, walker.progress
        extra = walker.extra_seconds()
        hesitates = walker.is_queuing() or now > progress.gained_at + HESITATION + extra
        if hesitates and walker.neighbour_count and now >= progress.detour_at:
            progress.detour_at = now + PATIENCE + extra
            self.clock.report(walker.number, codes.HELD_UP)
        # A walker is patient for as long as the bodies ahead of it are getting through.
        if (
            now
            > max(progress.gained_at, progress.stalled_at, walker.advanced_at) + PATIENCE + extra
        ):
            progress.is_stalled, progress.stalled_at = True, now
            self.clock.report(walker.number, codes.LOST)
            if self._is_jammed(walker):
                self.clock.stalled.append(walker)

    def _is_jammed(self, walker: Walker) -> bool:
        """In the open, discs that all go the same way sort themselves out without a plan."""
        if walker.arrival.is_crossed:
            return True
        if walker.is_queuing() and walker.is_stuck:
            return walker.neighbour_count > 0  # It has tried no step, and so has touched nobody.
        may_wedge = walker.shape.boxy or walker.passage.way_out != 0 or walker.is_stuck
        return may_wedge and walker.arrival.company == codes.TOUCHING
