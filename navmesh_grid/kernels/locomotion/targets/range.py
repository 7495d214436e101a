"""Range: how near its target a body must be, measured as the game measures it.

Distances run between the two bodies' positions, and gaps between their hit boxes. The points that
the methods take are places for the body's feet.
"""

from __future__ import annotations

from typing import Any

from navmesh_grid.kernels.core.numbers import INF, ROUNDING, SLIGHT, TINY, WITHIN
from navmesh_grid.kernels.floors.barriers import BarrierSensor
from navmesh_grid.kernels.floors.floor import Floor
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.targets.goal import Goal
from navmesh_grid.kernels.locomotion.targets.hit_box import HitBox
from navmesh_grid.kernels.locomotion.targets.hull import Hull

SLACK = 0.2  # In radii: how far a body may be pushed from its place and still have arrived.
STILL_TOUCHING = 2.0  # Pixels: the widest gap at which a chaser that has touched still stands.

# These are shares of that gap.
BITE = 0.125  # How far hit boxes overlap at a contact, and how far inside its range a body stops.
WALKING_BITE = 0.45  # The same at a target that walks. It must be less than `WALKED_IN`.
RIGID_BITE = 0.005  # The same for a rigid body.
SHORT = 0.6  # How far short of a solid target a body stops, which leaves its engine a pixel.
WALKED_IN = 0.5  # A body that overlaps a chaser by this much cannot be solid to it.

MOST_INSIDE = 0.005  # The most that a body stops inside its range, as a share of the range.
NEWTON_STEPS = 8


class Range:
    """One body's range round one goal. The caller sets the attributes that its kind needs.

    Attributes:
        kind: See `inlined.codes`.
        farthest: The greatest distance that will do. A fleer stops at this distance.
        nearest: The body backs off from a target that is nearer than this.
        widest_gap: A gap this small will also do, or minus infinity if no gap will.
        clearance: A body this near the goal's `cover` is as near as it fits.
        path_width: A companion keeps this far from its leader's path.
        tile: The distance across one of the map's tiles.
        sees: None, or a function of two points that may see where the floor does not.
        sees_across: Like `sees`, but across barriers, as the order's ``see_through`` allows.
        sensor: None, or the body's `BarrierSensor`, since barriers also hide the target.
        driven_box: If an engine moves the body, the hit box that shows where it really is.
        is_rigid: That engine has the body push the target.
        is_met: The body has been reported as being in range. `was_met` is that as the frame began.
        is_on_tiles: The body stands only on the centres of cells, so no rounding is allowed for.
        has_touched: It has made contact, so it stands until the gap has opened.
        has_turned: The body's hit box has turned, or changed, on the way.
        is_cornered: It is too near, and cannot back off.
        distance: With `gap`, what the last measurement found.
        normal_x: With `normal_y`, the direction in which the last `excess` grows.
    """

    def __init__(self, kind: int, goal: Goal, own: HitBox, radius: float, tile: float) -> None:
        self.kind, self.goal, self.own, self.hull = kind, goal, own, own.hulls[0]
        self.slack, self.tile, self.revision = SLACK * radius, tile, own.revision
        self.farthest = self.nearest = self.clearance = self.path_width = 0.0
        self.widest_gap, self.tolerance, self.wanted_gap = -INF, 0.0, -INF
        self.sees: Any = None
        self.sees_across: Any = None
        self.sensor: BarrierSensor = None  # type: ignore[assignment]
        self.driven_box: HitBox = None  # type: ignore[assignment]
        self.is_rigid = self.is_on_tiles = self.was_met = self.has_turned = False
        self.is_met = self.has_touched = self.is_cornered = self.is_left_behind = False
        self.met_x, self.met_y = goal.x, goal.y  # Where the target was when last in range.
        self.lead_x = self.lead_y = self.normal_x = self.normal_y = 0.0
        self.distance = self.gap = INF

    def is_driven(self) -> bool:
        return self.driven_box is not None

    def is_about_body(self) -> bool:
        """Tell whether the body goes after a body or a thing, and not to a point or away."""
        return self.kind >= codes.CHASE

    def begin_step(self, x: float, y: float, is_first: bool) -> None:
        """Work out where the target will be after this step, and what gap to close to."""
        body = self.goal.body
        self.hull, self.tolerance = self.own.hulls[0], STILL_TOUCHING
        if not (body.is_exact or self.own.is_exact):
            self.tolerance = min(STILL_TOUCHING, self.slack)
        # An engine moves the target once more before the game sees the two. A rigid body would ram
        # a target that slowed down, so it counts on that only if the target keeps its velocity.
        leads = self.is_driven() and (body.is_steady or not self.is_rigid)
        self.lead_x, self.lead_y = (body.last_x, body.last_y) if leads else (0.0, 0.0)
        self.measure(x - body.lead_x, y - body.lead_y)
        if self.gap < -WALKED_IN * STILL_TOUCHING:
            body.is_solid = False
        keeps_pace = self.presses() or (self.is_rigid and (self.lead_x != 0 or self.lead_y != 0))
        allowed = -INF if keeps_pace else self.widest_gap + self.tolerance
        self.has_turned |= self.revision != self.own.revision
        if self.gap > allowed or self.revision != self.own.revision:
            self.has_touched, self.revision = False, self.own.revision
        if is_first or not self.is_rigid:
            self.choose_gap()
        if is_first:
            self.was_met = self.is_met

    def presses(self) -> bool:
        """Tell whether the body must keep touching a target that walks, with no gap allowed."""
        if not self.goal.moving or self.widest_gap != 0 or self.is_rigid:
            return False
        body = self.goal.body
        return (body.last_x != 0 or body.last_y != 0) and not body.must_be_spared()

    def choose_gap(self) -> None:
        """Set `wanted_gap`, by the gap that was last measured."""
        body, bite = self.goal.body, BITE
        if body.extent == 0 and self.hull.extent == 0:
            bite = 0.0
        elif self.widest_gap == 0 and self.is_rigid:
            # Its engine passes on the speed of a contact, so it only halves the gap in each frame.
            bite = RIGID_BITE - min(max(self.gap / self.tolerance, 0.0), 1.0) / 2
        elif (
            self.widest_gap == 0
            and body.must_be_spared()
            and (body.is_solid or not self.is_driven())
        ):
            bite = -SHORT
        elif self.presses():
            bite = WALKING_BITE
        self.wanted_gap = self.widest_gap - bite * self.tolerance

    def must_collide(self) -> bool:
        """Tell whether the body is a chaser whose catch the game's own collision test must find."""
        body = self.goal.body
        is_kept_out = self.is_driven() or body.is_solid
        return self.kind == codes.CHASE and body.extent > 0 and not is_kept_out

    def least_gap(self) -> float:
        """Return the least gap to which others may push the body. Below zero, it may overlap."""
        if self.widest_gap > 0:
            return min(self.wanted_gap, SHORT * self.tolerance)
        return self.wanted_gap

    def measure(self, x: float, y: float) -> None:
        """Set `distance` and `gap`. From far away, the gap is only a lower bound."""
        body, own = self.goal.body, self.own
        dx, dy = x - body.x, y - body.y
        apart = length_of(dx, dy)
        self.distance, self.gap = apart, apart - body.extent - self.hull.extent
        if self.kind != codes.ZONE:
            across, up = dx - own.anchor_x + body.anchor_x, dy - own.anchor_y + body.anchor_y
            self.distance = length_of(across, up)
        self.normal_x, self.normal_y = (dx / apart, dy / apart) if apart > 0 else (1.0, 0.0)
        if self.gap < max(self.widest_gap, 0.0) + self.tile:
            own.is_wanted = body.is_wanted = True
            if self.widest_gap >= 0:
                self.gap = body.gap_to(self.hull, x, y)
                self.normal_x, self.normal_y = body.nearest.normal_x, body.nearest.normal_y
        self.distance, self.gap = self.distance + own.blur, self.gap + own.blur

    def measure_ahead(self, x: float, y: float) -> None:
        """Measure to where the target will be."""
        body = self.goal.body
        self.measure(x - self.lead_x - body.lead_x, y - self.lead_y - body.lead_y)

    def excess(self, x: float, y: float, deeper: float) -> float:
        """Return how far a place is beyond where the body should stop, or some way `deeper` in."""
        self.measure_ahead(x, y)
        by_gap = self.gap - self.wanted_gap
        by_distance = self.distance - self.stop_distance() + min(deeper, self.farthest / 2)
        if self.farthest == 0 or by_gap < by_distance:
            return by_gap
        self.point_away(x, y)
        return by_distance

    def point_away(self, x: float, y: float) -> None:
        """Set the normal to the direction in which the distance grows."""
        body = self.goal.body
        dx, dy = x - self.lead_x - body.lead_x - body.x, y - self.lead_y - body.lead_y - body.y
        if self.kind != codes.ZONE:
            dx, dy = dx - self.own.anchor_x + body.anchor_x, dy - self.own.anchor_y + body.anchor_y
        length = length_of(dx, dy)
        self.normal_x, self.normal_y = (dx / length, dy / length) if length > 0 else (1.0, 0.0)

    def stop_distance(self) -> float:
        """Return a distance just inside the range, so that the game's own test cannot miss."""
        if self.kind == codes.ZONE:
            return self.farthest / WITHIN
        return self.farthest - min(BITE * STILL_TOUCHING, MOST_INSIDE * self.farthest)

    def is_content(self, x: float, y: float) -> bool:
        """Tell whether the body has no need to come any nearer."""
        return self.has_touched or self.excess(x, y, 0.0) <= SLIGHT * SLIGHT * self.tile

    def share_along(self, x: float, y: float, dx: float, dy: float) -> float:
        """Return the share of a move after which the body should stop, or infinity."""
        share, length = 0.0, length_of(dx, dy)
        for _ in range(0 if self.has_touched else NEWTON_STEPS):
            excess = self.excess(x + share * dx, y + share * dy, 0.0)
            if excess <= ROUNDING * SLIGHT * self.tile:
                break
            closing = -(self.normal_x * dx + self.normal_y * dy)
            if excess > (1 - share) * length or closing <= 0:
                return INF
            share += excess / closing
        return share

    def is_near(self, x: float, y: float, stays: bool) -> bool:
        """Tell whether a place is near enough. A body that `stays` is allowed a wider gap."""
        self.measure(x, y)
        if self.kind == codes.ZONE:
            return self.distance <= self.farthest + stays * self.slack
        # An engine may round a position, which must not take it out of range.
        if self.distance < self.farthest - (self.farthest - self.stop_distance()) / 4:
            return True
        if self.is_on_tiles and 0 < self.distance <= self.farthest:
            return True
        tolerance = self.tolerance * stays + ROUNDING * self.tile
        if not stays and self.kind == codes.CHASE and self.wanted_gap < 0:
            tolerance = -ROUNDING * self.tile  # To Arcade, two sides that only meet do not collide.
        if self.gap < self.widest_gap + tolerance:
            return True
        cover = self.goal.cover
        return stays and cover is not None and cover.distance_to(x, y) < self.clearance + tolerance

    def note_contact(self, x: float, y: float) -> None:
        """After a step, note whether the body has closed the gap as far as it may."""
        self.measure_ahead(x, y)
        is_final = self.goal.body.is_solid and not self.is_rigid
        is_final = is_final or self.wanted_gap == self.widest_gap
        is_stopped = is_final and self.gap < self.wanted_gap + SLIGHT * SLIGHT * self.tile
        is_over = self.gap < self.widest_gap - ROUNDING * self.tile
        if not self.has_touched and (is_over or is_stopped):
            self.has_touched = True
            if self.widest_gap == 0 and not self.is_driven():
                self.goal.body.note_contact()

    def is_too_near(self) -> bool:
        """Tell whether the last measurement was inside an archer's least distance."""
        return self.kind == codes.CHASE and self.distance < self.nearest - self.slack

    def is_in_view(self, floor: Floor, node: int, x: float, y: float) -> bool:
        """Tell whether nothing solid lies between a place, which is at a node, and the target."""
        goal = self.goal
        if self.kind == codes.ZONE:
            return True
        to_x, to_y = goal.body.x, goal.body.y
        if self.kind == codes.APPROACH or goal.is_in_wall:
            solid = goal.body
            if goal.cover is not None and goal.cover.distance_to(x, y) < solid.distance_to(x, y):
                solid = goal.cover
            distance = solid.distance_to(x, y)
            share = max(distance - SLIGHT * self.tile, 0.0) / (
                distance + solid.nearest.radius + TINY
            )
            to_x = x + (solid.x + solid.nearest.near_x - x) * share
            to_y = y + (solid.y + solid.nearest.near_y - y) * share
        if self.sensor is not None and self.sensor.hides(x, y, to_x, to_y):
            return self.sees_across is not None and bool(self.sees_across((x, y), (to_x, to_y)))
        if floor.sees(node, x, y, to_x, to_y):
            return True
        if goal.visible_from_edge and floor.sees(node, x, y, goal.near_x, goal.near_y):
            return True
        return self.sees is not None and bool(self.sees((x, y), (to_x, to_y)))

    def is_at_side(self, x: float, y: float) -> bool:
        """Tell whether a body that faced along an axis from a place would face the thing."""
        body = self.goal.body
        body.distance_to(x, y)
        hull, x, y = body.nearest, x - body.x, y - body.y
        return hull.count == 1 or hull.left < x < hull.right or hull.bottom < y < hull.top

    def deepest(self) -> float:
        """Return how far from the target's outline the body can be while it is in range."""
        return max(self.farthest, self.widest_gap + self.hull.extent, self.clearance)

    def look_from(self, x: float, y: float) -> tuple[float, float]:
        """Return the point to face: the target, or the nearest part of a thing."""
        body = self.goal.body
        if self.kind == codes.APPROACH and body.distance_to(x, y) > 0:
            return body.x + body.nearest.near_x, body.y + body.nearest.near_y
        return body.x, body.y

    def note_met(self) -> None:
        self.is_met, self.is_left_behind = True, False
        self.met_x, self.met_y = self.goal.body.x, self.goal.body.y

    def has_target_moved(self) -> bool:
        """Tell whether the target has moved since the body was last in range."""
        return self.goal.body.x != self.met_x or self.goal.body.y != self.met_y

    def falls_behind(self, x: float, y: float, is_shoved: bool) -> bool:
        """Tell, once, that the target has got away, so that coming in range is a new arrival.

        An archer or a companion often drops just out of range, as at a corner, and that is no news.
        """
        if self.is_left_behind or not (is_shoved or self.has_target_moved()):
            return False
        self.measure(x, y)
        self.is_left_behind = not self.keeps_distance() or self.distance > self.farthest + self.tile
        return self.is_left_behind

    def keeps_distance(self) -> bool:
        """Tell whether the body is an archer or a companion."""
        return self.kind == codes.FOLLOW or (self.kind == codes.CHASE and self.nearest > 0)

    def box_gap(self, x: float, y: float, scale: float) -> float:
        """Return the gap along an axis between the bodies' scaled boxes, and set the normal."""
        ours: Hull = self.own.bounds
        theirs: Hull = self.goal.body.bounds
        if ours is None or theirs is None:
            return INF
        dx = x - self.goal.body.x + (ours.left + ours.right - theirs.left - theirs.right) / 2
        dy = y - self.goal.body.y + (ours.bottom + ours.top - theirs.bottom - theirs.top) / 2
        gap_x = abs(dx) - scale * (ours.right - ours.left + theirs.right - theirs.left) / 2
        gap_y = abs(dy) - scale * (ours.top - ours.bottom + theirs.top - theirs.bottom) / 2
        self.normal_x = (1.0 if dx > 0 else -1.0) if gap_x > gap_y else 0.0
        self.normal_y = 0.0 if gap_x > gap_y else (1.0 if dy > 0 else -1.0)
        gap: float = max(gap_x, gap_y)
        return gap
