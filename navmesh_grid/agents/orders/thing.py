"""Thing: a target that is approached, by a route to whichever of its sides is cheapest."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.hit_boxes import disc_box, hull_round
from navmesh_grid.agents.orders.order import Target
from navmesh_grid.floor_plans.body_path import BodyPath
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Point
from navmesh_grid.grid import Obstacle
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.targets.goal import Goal
from navmesh_grid.kernels.locomotion.targets.hit_box import HitBox
from navmesh_grid.kernels.locomotion.targets.hull import Hull
from navmesh_grid.kernels.locomotion.targets.range import Range
from navmesh_grid.queries.jobs import Job

Outline = tuple[tuple[Point, ...], ...]
"""Some parts. Each is a point, a line or, if it ends where it starts, a polygon."""

_MOST_PER_SIDE = 250  # Places that are tried along one side of one hull.
_TOUCHING = 1e-3  # In cells: a thing that overlaps a cell by less only touches it.
_ALLOWANCE = 0.05  # In cells: by how much a wall may keep a place from the thing.
_CONVEX = 1 - 1e-9  # The least share of its hull's area that a convex polygon has.


@functools.lru_cache
def hulls_of(outline: Outline) -> tuple[Point, list[Hull]]:
    """Return a point of an outline, and convex parts of the outline that are measured from it."""
    pieces = [piece for part in outline for piece in _convex_pieces(part)]
    corners = set(pieces[len(pieces) // 2])
    x, y = (sum(axis) / len(corners) for axis in zip(*sorted(corners), strict=True))
    return (x, y), [hull_round((at_x - x, at_y - y) for at_x, at_y in piece) for piece in pieces]


def _convex_pieces(part: tuple[Point, ...]) -> Sequence[Sequence[Point]]:
    if len(set(part)) <= 2:
        return [part]
    if part[0] != part[-1]:
        return list(itertools.pairwise(part))
    import shapely

    polygon = shapely.Polygon(part)
    if polygon.is_valid and polygon.area >= _CONVEX * polygon.convex_hull.area:
        return [part]
    triangles = shapely.get_parts(
        shapely.constrained_delaunay_triangles(shapely.make_valid(polygon))
    )
    return [each.exterior.coords[:] for each in triangles] or list(itertools.pairwise(part))


class Thing(Target):
    """A body, or else a fixed outline. While a body moves, routes lead to its middle."""

    has_sides = True

    def __init__(
        self,
        key: Hashable,
        *,
        body: Any = None,
        listed: bool = False,
        outline: Outline = (),
        obstacle: Obstacle | None = None,
    ) -> None:
        point, self.hulls = hulls_of(outline) if outline else (None, [])
        super().__init__(key, point, body, listed)
        self._obstacle, self._surveyed, self._version = obstacle, object(), 0

    @property
    def is_pursued(self) -> bool:
        return True

    @property
    def is_void(self) -> bool:
        return self._obstacle is not None and not self._obstacle.active

    def describe(self, goal: Goal) -> None:
        if self.hulls and goal.body is not None:
            goal.body.reshape(list(self.hulls), None, False)

    def survey(self, binding: NavBinding, goal: Goal) -> bool:
        standing = None if goal.moving else (goal.x, goal.y, goal.body, goal.body.revision)
        if standing == self._surveyed and (goal.moving or not self._is_edited(binding, goal.body)):
            return False
        before, self._surveyed, self._version = self.ends, standing, binding.layers.log.version
        if binding.plan.is_behind:
            self._surveyed = object()  # The nodes have yet to follow an edit, so look again then.
        goal.cover, self.ends = None, {}  # type: ignore[assignment]
        if not goal.moving:
            # Use the cells that the thing lies on only if walls keep a body from the thing itself.
            own = {} if binding.footprint.is_exclusive else dict(_sides_of(binding, goal))
            if not own or binding.plan.is_walled((goal.x, goal.y)):
                goal.cover = _cover_of(binding, goal.body)  # type: ignore[assignment]
            self.ends = own or dict(_sides_of(binding, goal))
        return self.ends != before

    def _is_edited(self, binding: NavBinding, box: HitBox) -> bool:
        """Tell whether the map has been edited near the thing since the last survey."""
        layers, margin = binding.layers, (binding.size + 2) * binding.plan.tile
        columns, rows = _window_of(binding, box, margin + 2 * binding.plan.largest.clearance)
        with layers.lock:
            edited, self._version = layers.log.cells_since(self._version), layers.log.version
        left, top = layers.geometry.origin
        cells = (divmod(position, layers.geometry.width) for position in edited or ())
        return edited is None or any(x + left in columns and y + top in rows for y, x in cells)

    def path(
        self,
        binding: NavBinding,
        ends: tuple[Point, Point],
        shape: Shape,
        any_angle: bool,
        taken: Sequence[Disc],
    ) -> Job[BodyPath | None]:
        (start, end), floor, sides = ends, binding.floor, self.ends
        source = floor.locate(*start)
        if sides and floor.is_open(source):
            if nodes := (yield from binding.path_to_nearest(source, list(sides))):
                end = sides[floor.graph.lattice.find(nodes.array[-1])]
        elif sides:
            end = min(sides.values(), key=lambda side: math.dist(start, side))
        return (yield from binding.path(start, end, shape, any_angle, taken))


def _window_of(binding: NavBinding, box: HitBox, margin: float) -> tuple[range, range]:
    left, right = min(hull.left for hull in box.hulls), max(hull.right for hull in box.hulls)
    bottom, top = min(hull.bottom for hull in box.hulls), max(hull.top for hull in box.hulls)
    return binding.layers.geometry.window(
        box.x + left - margin, box.y + bottom - margin, box.x + right + margin, box.y + top + margin
    )


def _cover_of(binding: NavBinding, box: HitBox) -> HitBox | None:
    """Return the closed cells that a thing lies on, if there are any."""
    geometry, has_area = binding.layers.geometry, any(hull.inner > 0 for hull in box.hulls)
    shrunk = hull_round((x * (1 - _TOUCHING), y * (1 - _TOUCHING)) for x, y in geometry.outline)
    hulls = [
        hull_round((x + dx - box.x, y + dy - box.y) for dx, dy in geometry.outline)
        for x, y in map(geometry.center_of, itertools.product(*_window_of(binding, box, 0.0)))
        if binding.footprint.is_filled((x, y), has_area) and box.gap_to(shrunk, x, y) < 0
    ]
    if not hulls:
        return None
    cover = HitBox(box.x, box.y, 0.0, 0.0)
    cover.reshape(hulls, None, False)
    return cover


def _sides_of(binding: NavBinding, goal: Goal) -> Iterator[tuple[int, Point]]:
    """Yield each node by a side of a thing, with a place there for the largest body."""
    plan, floor, box = binding.plan, binding.floor, goal.body
    if box.extent == 0 and goal.cover is None and floor.is_open(floor.locate(box.x, box.y)):
        return
    radius = binding.size * binding.geometry.room if plan.is_cellular else plan.largest.clearance
    disc = disc_box((0.0, 0.0), (0.0, 0.0), radius)
    reach = Range(codes.APPROACH, goal, disc, radius, plan.tile)
    allowance = _TOUCHING if binding.footprint.is_exclusive else _ALLOWANCE
    reach.widest_gap, reach.tolerance = 0.0, allowance * floor.stride
    reach.clearance, reach.sees = binding.footprint.clearance(radius, plan.largest), plan.sees
    # Unless the cells are in rows, those beside a thing may lie beyond the corners of its box.
    overhang = radius * (binding.geometry.orientation != "orthogonal")
    for hull in (*box.hulls, *(goal.cover.hulls if goal.cover else ())):
        for x, y in _round(hull, radius, overhang, floor.spacing):
            gap = hull.gap_to(disc.hulls[0], x, y)
            point = box.x + x - hull.normal_x * gap, box.y + y - hull.normal_y * gap
            if place := plan.nearest_fit(point, plan.largest):
                place = binding.footprint.standing_place(place)
                node = floor.locate(*place)
                if reach.is_near(*place, True) and reach.is_in_view(floor, node, *place):
                    yield node, place


def _round(hull: Hull, margin: float, overhang: float, spacing: float) -> Iterator[Point]:
    """Yield points opposite the four sides of a hull's box."""
    for x in _along(hull.left - overhang, hull.right + overhang, spacing):
        yield from ((x, hull.bottom - margin), (x, hull.top + margin))
    for y in _along(hull.bottom - overhang, hull.top + overhang, spacing):
        yield from ((hull.left - margin, y), (hull.right + margin, y))


def _along(first: float, last: float, spacing: float) -> list[float]:
    count = min(max(math.ceil((last - first) / spacing), 1), _MOST_PER_SIDE)
    return [first + (last - first) * (index + 0.5) / count for index in range(count)]
