"""Aiming: points a walker at a place, or at whatever it must pass first to get there.

A walker is *on track* while the straight line to its aim is known to be clear. It then moves
exactly along that line.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import GOLDEN_ANGLE, INF, SLIGHT
from navmesh_grid.kernels.floors.vectors import nearest_share
from navmesh_grid.kernels.inlined import codes, compass, cost_limits
from navmesh_grid.kernels.locomotion.clock import HELD_SECONDS, Clock
from navmesh_grid.kernels.locomotion.free.walker import Walker
from navmesh_grid.kernels.locomotion.targets.manners import is_on_ledge

UNSETTLED = 0.5  # For how many seconds after a deflection a walker may cut its route's corners.
VACANT = 0.8  # The share of the radii's sum beyond which a body leaves a place free.
LANDINGS = 64  # How many places round a link's end are tried.
ON_AXIS = 2e-3  # In cells: a line that strays less runs along an axis.
IN_LANE = 1e-3  # In strides: a walker this near the line between two centres is on it.


class Aiming:
    def __init__(self, clock: Clock, bodies: list[Walker]) -> None:
        """A walker that takes a link lands clear of the `bodies`."""
        self.clock, self.bodies = clock, bodies

    def find_end(self, walker: Walker) -> None:
        """Work out where a walker's shape fits nearest its goal."""
        goal, floor, shape, points = walker.goal, walker.floor, walker.shape, walker.route.points
        walker.route.seen_x, walker.route.seen_y = goal.x, goal.y
        walker.route.end_x, walker.route.end_y = goal.near_x, goal.near_y
        limit, shape.limit = shape.limit, INF
        if goal.node < 0 and points is not None and not (goal.is_body or goal.fleeing):
            # The plan has no place by the point, so the walker's own path says how near it gets.
            walker.route.end_x, walker.route.end_y = points[len(points) - 1]
        elif floor.fit(goal.x, goal.y, shape):
            apart = abs(floor.fit_x - goal.near_x) + abs(floor.fit_y - goal.near_y)
            dx, dy = floor.fit_x - goal.x, floor.fit_y - goal.y
            near_x, near_y = goal.near_x - goal.x, goal.near_y - goal.y
            nearer = dx * dx + dy * dy <= near_x * near_x + near_y * near_y
            if (nearer and apart < floor.room) or (near_x == 0 and near_y == 0):
                walker.route.end_x, walker.route.end_y = floor.fit_x, floor.fit_y
        if self.moves_off_barriers(walker, walker.route.end_x, walker.route.end_y):
            walker.route.end_x, walker.route.end_y = walker.sensor.clear_x, walker.sensor.clear_y
        shape.limit = limit

    def end_here(self, walker: Walker) -> None:
        """Take it that a walker fits no nearer its goal than where it is."""
        walker.route.end_x, walker.route.end_y = walker.x, walker.y

    def moves_off_barriers(self, walker: Walker, x: float, y: float) -> bool:
        """Tell whether a walker's sensor has a place to use instead of a point beside a barrier."""
        if walker.sensor is None:
            return False
        return walker.sensor.find_clear_place(walker.floor, walker.shape, x, y)

    def is_direct(self, walker: Walker, x: float, y: float) -> bool:
        """Tell whether nothing bars the straight line to a point, or back."""
        if walker.floor.is_one_way(walker.x, walker.y, x, y):
            return False
        return self.measure(walker, x, y) < INF

    def is_open_to(self, walker: Walker, x: float, y: float) -> bool:
        """Like `is_direct`, but a walker that is on a ledge may go on down."""
        if is_on_ledge(walker.floor, walker.cell):
            return self.measure(walker, x, y) < INF
        return self.is_direct(walker, x, y)

    def can_run(
        self, walker: Walker, node: int, x: float, y: float, to_x: float, to_y: float
    ) -> bool:
        """Tell whether a walker could go between two points, and touch no wall or ledge."""
        floor, shape = walker.floor, walker.shape
        if floor.measure_clear(node, x, y, to_x, to_y, shape) == INF:
            return False
        return self.fits_exactly(walker, to_x, to_y) and (
            shape.drops or not floor.is_one_way(x, y, to_x, to_y)
        )

    def step_aside(self, walker: Walker, x: float, y: float) -> bool:
        """Head for a point that is off the route. Tell whether the line there is open."""
        if not walker.floor.fit(x, y, walker.shape):
            return False
        x, y = walker.floor.fit_x, walker.floor.fit_y
        if self.measure(walker, x, y) == INF or not walker.floor.is_open(walker.floor.reached):
            return False
        self.set_aim(walker, x, y, codes.DETOUR, not walker.floor.grazed)
        return True

    def steps_clear(self, walker: Walker) -> bool:
        """If a walker overlaps a wall, aim at the nearest place where it would not."""
        floor = walker.floor
        walker.route.may_overlap_wall = not floor.cuts_corners and self._finds_room(walker)
        if walker.route.may_overlap_wall:
            self.set_aim(walker, floor.fit_x, floor.fit_y, codes.CLEARING, True)
        return walker.route.may_overlap_wall

    def check_walls_at_rest(self, walker: Walker) -> bool:
        """If a resting walker overlaps a wall, move its home clear of the wall, and return True."""
        route, walker.shape.limit = walker.route, INF
        route.may_overlap_wall = False
        if walker.is_on_floor():
            if walker.arrival.is_settled and not walker.goal.fleeing:
                self.find_end(walker)
            if self._finds_room(walker):
                route.aim_x, route.aim_y = walker.floor.fit_x, walker.floor.fit_y
                route.may_overlap_wall = True
            self.limit_at_rest(walker)
        return route.may_overlap_wall

    def _finds_room(self, walker: Walker) -> bool:
        """Tell whether a walker overlaps a wall. If so, the floor's fit says where to go."""
        floor, shape = walker.floor, walker.shape
        limit, shape.limit = shape.limit, INF
        if not floor.fit(walker.x, walker.y, shape):
            # It is wedged in a gap too narrow for it, but it fits at every open node.
            floor.fit_x, floor.fit_y = floor.node_x(walker.cell), floor.node_y(walker.cell)
        shape.limit = limit
        return abs(floor.fit_x - walker.x) + abs(floor.fit_y - walker.y) > SLIGHT * floor.room

    def limit_at_rest(self, walker: Walker) -> None:
        """Have a resting walker keep off ground that costs far more than the ground under it."""
        cell = walker.floor.cell_of(walker.cell, walker.x, walker.y)
        if cell >= 0:
            cost = walker.floor.ground[cell]
            walker.shape.limit = cost * cost_limits.HAZARD / cost_limits.PERCENT

    def has_hazards(self, walker: Walker) -> bool:
        graph = walker.floor.graph
        return graph.costliest * cost_limits.PERCENT >= graph.cheapest * cost_limits.HAZARD

    def fits(self, walker: Walker, x: float, y: float) -> bool:
        return self._overlap(walker, x, y) <= SLIGHT * walker.floor.room

    def fits_exactly(self, walker: Walker, x: float, y: float) -> bool:
        return self._overlap(walker, x, y) <= SLIGHT * SLIGHT * walker.floor.room

    def _overlap(self, walker: Walker, x: float, y: float) -> float:
        """Return about how far a walker at a point must move, to get clear of the walls."""
        floor = walker.floor
        if not floor.fit(x, y, walker.shape):
            return INF
        return abs(floor.fit_x - x) + abs(floor.fit_y - y)

    def is_held(self, walker: Walker) -> bool:
        return self.clock.now > walker.progress.gained_at + HELD_SECONDS + walker.extra_seconds()

    def node_ahead(self, walker: Walker) -> int:
        """Return the node that a walker which keeps to lanes has begun to step to, or -1."""
        floor, cell = walker.floor, walker.cell
        if not (walker.keeps_to_lanes and walker.mode == codes.WALKING and floor.is_open(cell)):
            return -1
        x, y = walker.x - floor.node_x(cell), walker.y - floor.node_y(cell)
        for direction in range(compass.STRAIGHTS):
            ahead = cell + floor.lattice.offsets[direction]
            dx = floor.node_x(ahead) - floor.node_x(cell)
            dy = floor.node_y(ahead) - floor.node_y(cell)
            least = ON_AXIS * (dx * dx + dy * dy)
            begun = x * dx + y * dy > least and abs(x * dy - y * dx) < least
            if begun and walker.vx * dx + walker.vy * dy > 0:
                return ahead if floor.graph.out_of(cell) >> direction & 1 else -1
        return -1

    def hop(self, walker: Walker, entrance: int, landing: int) -> bool:
        """Have a walker take a link. Return False if it cannot do so now."""
        if walker.speed == 0 or walker.lag_for > 0:
            return False
        if walker.floor.graph.hop_cost(entrance, landing) == INF:
            self.clock.report(walker.number, codes.LOST)
            return False
        if walker.waits_to_land(landing):
            return False
        from_x, from_y, link = walker.x, walker.y, walker.floor.link_between(entrance, landing)
        walker.x, walker.y = walker.floor.node_x(landing), walker.floor.node_y(landing)
        walker.cell, walker.hopped = landing, True
        walker.progress.note_gain(self.clock.now)
        self.land(walker)
        x, y, walker.x, walker.y = walker.x, walker.y, from_x, from_y
        walker.leap(x, y, link.duration)
        self.clock.links.append((walker.number, link))
        return True

    def land(self, walker: Walker) -> None:
        """If a walker has appeared on top of another, move it to the nearest vacant place."""
        floor, x, y = walker.floor, walker.x, walker.y
        for attempt in range(0 if self._is_vacant(walker, x, y) else LANDINGS):
            # A spiral that covers the ground evenly.
            angle, distance = attempt * GOLDEN_ANGLE, math.sqrt(attempt + 1.0) * walker.radius / 2
            to_x, to_y = x + distance * math.cos(angle), y + distance * math.sin(angle)
            if not floor.fit(to_x, to_y, walker.shape):
                continue
            to_x, to_y = floor.fit_x, floor.fit_y
            is_vacant = self._is_vacant(walker, to_x, to_y)
            if is_vacant and floor.travel(walker.cell, x, y, to_x - x, to_y - y):
                walker.x, walker.y, walker.cell = to_x, to_y, floor.reached
                walker.route.deflected_at = self.clock.now
                return

    def _is_vacant(self, walker: Walker, x: float, y: float) -> bool:
        for other in self.bodies:
            dx, dy, apart = other.x - x, other.y - y, VACANT * (walker.radius + other.radius)
            meets = other is not walker and walker.meets(other)
            if meets and dx * dx + dy * dy < apart * apart:
                return False
        return True

    def is_unsettled(self, walker: Walker) -> bool:
        """Tell whether a walker was deflected so lately that it may cut its route's corners."""
        return self.clock.now < walker.route.deflected_at + UNSETTLED

    def measure(self, walker: Walker, to_x: float, to_y: float) -> float:
        return walker.floor.measure(walker.cell, walker.x, walker.y, to_x, to_y, walker.shape)

    def head_for(self, walker: Walker, x: float, y: float, kind: int) -> bool:
        """Aim at a point, or at a detour on the way there, unless the line to it is barred."""
        floor = walker.floor
        if self.measure(walker, x, y) == INF:
            return False
        if floor.grazed and self.is_held(walker) and not walker.neighbour_count:
            walker.shape.limit = INF  # Its route may lead between two hazards that touch.
            self.measure(walker, x, y)
        clear = not floor.grazed
        self.set_aim(walker, x, y, kind, clear)
        # To stay in touch with a target, or to back away from it, it must leave the lanes.
        touches = walker.is_in_range() and walker.range.distance > walker.range.farthest
        is_reacting = touches or walker.place.is_retreating
        if walker.keeps_to_lanes and not (is_reacting or self.is_unsettled(walker)):
            self._square_off(walker)
        elif not clear and (walker.shape.boxy or self.is_held(walker)):
            if floor is not walker.cells:
                return self._rejoin(walker)
            self._line_up(walker, x - walker.x, y - walker.y)
        return True

    def _rejoin(self, walker: Walker) -> bool:
        """Go back to the segment that a walker was pushed off. Tell if the line there is clear."""
        if walker.route.points is None or walker.cursor == 0:
            return True
        x, y = walker.route.points[walker.cursor - 1]
        dx, dy = walker.route.aim_x - x, walker.route.aim_y - y
        along = nearest_share(walker.x - x, walker.y - y, dx, dy)
        x, y = x + dx * along, y + dy * along
        if abs(x - walker.x) + abs(y - walker.y) < IN_LANE * walker.floor.stride:
            return True
        return self.step_aside(walker, x, y) and walker.route.on_track

    def _square_off(self, walker: Walker) -> None:
        """Replace a slanting line with lines along the axes, and keep those to the cells' lanes."""
        floor, lattice = walker.floor, walker.floor.lattice
        to_x, to_y = walker.route.aim_x, walker.route.aim_y
        u, v = lattice.u_at(walker.x, walker.y), lattice.v_at(walker.x, walker.y)
        du, dv = lattice.u_at(to_x, to_y) - u, lattice.v_at(to_x, to_y) - v
        if min(abs(du), abs(dv)) < ON_AXIS:
            return
        off_u, off_v = lattice.u(walker.cell) - u, lattice.v(walker.cell) - v
        in_row, in_column = abs(off_v) < ON_AXIS, abs(off_u) < ON_AXIS
        is_rolling = walker.handling is not None and (walker.vx != 0 or walker.vy != 0)
        if is_rolling and not (in_row or in_column):
            return  # It would roll past a step to the side, and have to come back for it.
        for attempt in range(2):
            if attempt == 0 and (in_row or in_column):
                along_u = abs(du) > abs(dv) if in_row and in_column else in_row
                step_u, step_v = du if along_u else 0.0, 0.0 if along_u else dv
            elif in_row != in_column:
                step_u, step_v = off_u, off_v  # To its cell's centre, where it can turn.
            else:
                # From the centre, try the other lane. From off both lanes, step onto the right one.
                along_u = abs(du) <= abs(dv)
                step_u = (du if in_row else off_u) if along_u else 0.0
                step_v = 0.0 if along_u else (dv if in_row else off_v)
            x, y = lattice.world_x(u + step_u, v + step_v), lattice.world_y(u + step_u, v + step_v)
            is_clear = self.fits(walker, walker.x, walker.y)
            if is_clear and floor.fit(x, y, walker.shape):
                x, y = floor.fit_x, floor.fit_y  # A turn beyond a cell's centre may be in a wall.
            is_new = abs(x - walker.x) + abs(y - walker.y) > IN_LANE * floor.stride
            if not is_new or self.measure(walker, x, y) == INF:
                continue
            must_slide = is_clear and floor.grazed
            if floor.measure(floor.reached, x, y, to_x, to_y, floor.point) < INF:
                self.set_aim(walker, x, y, codes.DETOUR, not must_slide)
                return

    def _line_up(self, walker: Walker, dx: float, dy: float) -> None:
        """Go by the middle of the next cell. A box, or a disc head on, cannot slide past."""
        floor, cell, x, y = walker.floor, walker.cell, walker.x, walker.y
        floor.ray.aim_at_world(cell, x, y, dx, dy)
        if floor.ray.step() < 0:
            return
        to_x, to_y = floor.node_x(floor.ray.cell), floor.node_y(floor.ray.cell)
        if self.measure(walker, to_x, to_y) == INF or (floor.grazed and walker.shape.boxy):
            from_x, from_y = floor.node_x(cell), floor.node_y(cell)
            dx, dy = to_x - from_x, to_y - from_y
            share = max(((x - from_x) * dx + (y - from_y) * dy) / (dx * dx + dy * dy), 0.0)
            lane_x, lane_y = from_x + share * dx, from_y + share * dy
            if abs(lane_x - x) + abs(lane_y - y) > IN_LANE * floor.stride:
                to_x, to_y = lane_x, lane_y
        is_clear = self.measure(walker, to_x, to_y) < INF and not floor.grazed
        self.set_aim(walker, to_x, to_y, codes.DETOUR, is_clear)

    def set_aim(self, walker: Walker, x: float, y: float, kind: int, on_track: bool) -> None:
        if kind in (codes.WAYPOINT, codes.DETOUR) and self.moves_off_barriers(walker, x, y):
            x, y, on_track = walker.sensor.clear_x, walker.sensor.clear_y, False
        walker.route.aim_x, walker.route.aim_y = x, y
        walker.route.aim_kind, walker.route.on_track = kind, on_track
        walker.shape.drops = walker.floor.is_one_way(walker.x, walker.y, x, y)

    def give_up(self, walker: Walker, report: bool) -> None:
        self.set_aim(walker, walker.x, walker.y, codes.NO_AIM, False)
        if report:
            self.clock.report(walker.number, codes.LOST)
