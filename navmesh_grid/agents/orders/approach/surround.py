"""The places round a thing at which discs can stand, and which of them are taken."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.hit_boxes import outline_of
from navmesh_grid.agents.orders.order import APART
from navmesh_grid.checks import MAX_MEASURE
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.queries.jobs import Job

Outline = tuple[tuple[Point, ...], ...]
"""Some parts. Each is a point, a line or, if it ends where it starts, a polygon."""

_SPACING = 0.4  # In radii, between the places that are tried.
_MOST_PLACES = 1000  # In one row.
_PLACES_PER_SLICE = 8
_SIFTED_PER_SLICE = 100
_ROW = 2.05  # In radii, between two rows.
_MOST_ROWS = 24  # Behind the first.
_FIRST_TO_WAIT = 2  # The row before it is left free, as a way round.
_WIDEST_GAP = 3.0  # In radii: the widest gap between an agent in a waiting row and the next.
_ALLOWANCE = 0.05  # In radii: by how much a place may be out of reach.
_SHORT = 0.01  # In radii: how far before a wall a look at it ends.
_TOUCHING = 1e-3  # In cells: a thing that overlaps a cell by less only touches it.
_LOOKS_ROUND = 2.0  # In nodes: how far from the node that a search picks the best place may be.


def outline_around(body: Any) -> Outline:
    points = outline_of(body)
    return ((*points, points[0]),)


def _in_range(point: Point) -> Point:
    """Bring a point that is far off any map near enough for Shapely to calculate with."""
    x, y = (min(max(each, -MAX_MEASURE), MAX_MEASURE) for each in point)
    return x, y


@functools.cache
def load_shapely() -> None:
    """Call this when an order is given. Importing it would hold up the frame that begins one."""
    import shapely

    shapely.union_all([shapely.Point(0, 0).buffer(1)])


class Choice(NamedTuple):
    """A place to walk to. Unless the place is `in_reach`, the agent waits there."""

    place: Point
    in_reach: bool


class Claims:
    """The discs of the agents that approach one thing, each where that agent is to stand.

    Attributes:
        departures: How many have given up a place in reach.
        advanced_at: When an agent with such a place was last on it, or made progress towards it.
    """

    def __init__(self) -> None:
        self._discs: dict[int, Disc] = {}
        self._in_reach: set[int] = set()
        self.departures, self.advanced_at = 0, -math.inf

    def take(self, number: int, choice: Choice, radius: float) -> None:
        self._discs[number] = (*choice.place, radius)
        if choice.in_reach:
            self._in_reach.add(number)
        else:
            self._in_reach.discard(number)

    def release(self, number: int) -> None:
        self._discs.pop(number, None)
        self.departures += number in self._in_reach
        self._in_reach.discard(number)

    def is_in_a_row(self, number: int, place: Point, radius: float) -> bool:
        """Tell whether some agent has a place in reach, and a place is beside another's."""
        others = (disc for owner, disc in self._discs.items() if owner != number)
        gaps = (math.dist(place, (x, y)) - radius - other for x, y, other in others)
        return bool(self._in_reach) and any(gap < _WIDEST_GAP * radius for gap in gaps)

    def barred(self, number: int, radius: float) -> list[Disc]:
        """Return the discs that the middle of an agent's own disc must keep out of."""
        others = (disc for owner, disc in self._discs.items() if owner != number)
        return [(x, y, APART * (radius + other)) for x, y, other in others]


class Surround:
    """What is in reach of an outline for one size of disc.

    A disc is in reach if it is within a distance of the outline, or touches a closed cell that the
    thing lies on, since that is as near as it fits.
    """

    def __init__(
        self, binding: NavBinding, shape: Shape, radius: float, outline: Outline, within: float
    ) -> None:
        import shapely

        self._binding, self._shape, self._radius = binding, shape.copy(), radius
        parts = [tuple(map(_in_range, part)) for part in outline]
        self._thing = shapely.union_all([_geometry_of(part) for part in parts])
        self.is_a_point = self._thing.geom_type == "Point"
        self._window = binding.layers.geometry.window(*self._thing.bounds)
        self._revision, self._version = binding.revision, binding.layers.log.version
        self._find_solid()
        self._reach, self._rows = radius + within, dict[int, list[tuple[Point, bool]]]()
        self._edges: dict[int, Any] = {}
        self._clearance = binding.footprint.clearance(radius, shape)
        middle = self._thing.representative_point()
        self.middle = middle.x, middle.y

    def catch_up(self) -> None:
        """Take in the map's edits."""
        layers = self._binding.layers
        if self._revision == self._binding.revision:
            return
        (columns, rows), (left, top) = self._window, layers.geometry.origin
        with layers.lock:
            edited, self._version = layers.log.cells_since(self._version), layers.log.version
        cells = (divmod(position, layers.geometry.width) for position in edited or ())
        if edited is None or any(x + left in columns and y + top in rows for y, x in cells):
            self._find_solid()
        self._revision, self._rows, self._edges = self._binding.revision, {}, {}

    def nearest_point(self, point: Point) -> Point:
        """Return the point to face: the outline's nearest or, from on top of it, its middle."""
        import shapely

        x, y = shapely.shortest_line(self._thing, shapely.Point(_in_range(point))).coords[0]
        return self.middle if (x, y) == point else (x, y)

    def is_in_reach(self, point: Point, slack: float) -> bool:
        import shapely

        (left, bottom, right, top), (x, y) = self._bounds, point
        outside = max(left - x, x - right, bottom - y, y - top)
        if outside > max(self._reach, self._clearance) + slack:
            return False
        at = shapely.Point(point)
        if self._thing.distance(at) <= self._reach + slack:
            return True
        return bool(self._solid.distance(at) <= self._clearance + slack) and self._fills_cells

    def is_in_view(self, point: Point) -> bool:
        """Tell whether no other wall lies between a point and the thing."""
        import shapely

        (x, y), _ = shapely.shortest_line(self._solid, shapely.Point(point)).coords
        length, short = math.dist(point, (x, y)), _SHORT * self._radius
        if length <= short:
            return True
        share = short / length
        return self._binding.plan.sees(
            point, (x + (point[0] - x) * share, y + (point[1] - y) * share)
        )

    def choose(self, start: Point, barred: Sequence[Disc]) -> Job[Choice | None]:
        """Find the free place that is cheapest to get to, or None if none in reach can be got to.

        Places in view come first, then those nearer in, then those behind a counter or the like,
        and last the rows in which to wait.
        """
        inward = range(0, -int((self._reach - self._radius) / (_ROW * self._radius)) - 1, -1)
        rows = inward[: _MOST_ROWS + 1]
        self.catch_up()
        taken = _Discs(barred)
        for in_view in (True, False):
            is_reached = False
            for row in rows:
                places = yield from self._places(row, in_view, start)
                is_reached |= bool(places)
                if place := (yield from self._cheapest(start, taken.outside(places))):
                    return Choice(place, in_reach=True)
            if is_reached:
                for row in range(_FIRST_TO_WAIT, _MOST_ROWS):
                    places = taken.outside((yield from self._places(row, None, start)))
                    if place := (yield from self._cheapest(start, places)):
                        return Choice(place, in_reach=False)
                return Choice(start, in_reach=False)
        return None

    def _places(self, row: int, in_view: bool | None, start: Point) -> Job[list[Point]]:
        """List the places in a row that can be walked to, less those on hazards.

        Row 0 is at the edge of the reach. Negative rows are nearer in, and positive ones behind.
        """
        import shapely

        binding, floor = self._binding, self._binding.floor
        if row not in self._edges:
            self._edges[row] = self._edge(row)
        edge, rows = self._edges[row], self._rows  # An edit between two slices replaces that dict.
        if row not in rows:
            count = min(math.ceil(edge.length / (_SPACING * self._radius)), _MOST_PLACES)
            shares = np.arange(count) / count
            samples = shapely.get_coordinates(
                shapely.line_interpolate_point(edge, shares, normalized=True)
            )
            found: list[tuple[Point, bool]] = []
            for index, (x, y) in enumerate(samples.tolist()):
                found += self._fit((x, y), row)
                if index % _PLACES_PER_SLICE == 0:
                    yield
            rows[row] = found
        straight_on = shapely.shortest_line(edge, shapely.Point(_in_range(start))).coords[0]
        source = floor.locate(*start)
        places = [*self._fit(straight_on, row), *rows[row]]
        places = [(place, seen) for place, seen in places if in_view in (None, seen)]
        for _ in range(len(places) // _SIFTED_PER_SLICE):
            yield  # Pays for what follows.
        nodes = {place: floor.locate(*place) for place, _ in places}
        nodes = {place: node for place, node in nodes.items() if binding.joins(source, node)}
        if not nodes:
            return []
        costs = floor.graph.costs
        limit = binding.wary(self._shape, min(nodes.values(), key=costs.__getitem__)).limit
        return [place for place, node in nodes.items() if costs[node] < limit]

    def _edge(self, row: int) -> Any:
        shift = row * _ROW * self._radius
        reach: Any = self._thing.buffer(self._reach + shift - _SHORT * self._radius)
        if self._fills_cells:
            reach |= self._solid.buffer(self._radius + max(shift, 0))
        return reach.boundary

    def _fit(self, point: Point, row: int) -> Iterator[tuple[Point, bool]]:
        """Yield where the disc fits by a point, and whether that is in view, if it will do."""
        binding = self._binding
        place = binding.plan.nearest_fit(point, self._shape)
        if place is not None:
            wary = binding.wary(self._shape, binding.floor.locate(*place))
            place = binding.plan.nearest_fit(place, wary)
        if place is not None and (row > 0 or self.is_in_reach(place, _ALLOWANCE * self._radius)):
            yield place, row > 0 or self.is_in_view(place)

    def _cheapest(self, start: Point, places: list[Point]) -> Job[Point | None]:
        """A search picks a node. Return the place by that node that is nearest the last bend."""
        binding, floor = self._binding, self._binding.floor
        source = floor.locate(*start)
        by_node = {floor.locate(*place): place for place in places}
        if not places or source < 0:
            return None
        nodes = yield from binding.path_to_nearest(source, list(by_node))
        if nodes is None:
            return None
        end = by_node[floor.graph.lattice.find(nodes.array[-1])]
        bend = binding.plan.lay_taut(nodes, start, end, self._shape).points[-2]
        near = [each for each in places if math.dist(each, end) < _LOOKS_ROUND * floor.stride]
        near.sort(key=lambda each: math.dist(each, bend))
        return next((each for each in near if binding.plan.sees(bend, each)), end)

    def _find_solid(self) -> None:
        """Join to the thing the closed cells that it lies on."""
        import shapely

        geometry = self._binding.layers.geometry
        cells = itertools.product(*self._window)
        centers = map(geometry.center_of, cells)
        solid = [at for at in centers if self._binding.footprint.is_filled(at, self._thing.area)]
        corners = np.array(geometry.outline)
        middles = np.array(solid).reshape(-1, 1, 2)
        under = shapely.intersects(
            shapely.polygons(middles + corners * (1 - _TOUCHING)), self._thing
        )
        self._fills_cells = bool(under.any())
        self._solid = shapely.union_all([self._thing, *shapely.polygons(middles[under] + corners)])
        self._bounds = self._solid.bounds


def _geometry_of(part: tuple[Point, ...]) -> Any:
    import shapely

    if len(set(part)) == 1:
        return shapely.Point(part[0])
    if part[0] == part[-1] and len(set(part)) > 2:
        return shapely.make_valid(shapely.Polygon(part))
    return shapely.LineString(part)


class _Discs:
    """Some discs in a tree, since thousands may wait round one thing."""

    def __init__(self, discs: Sequence[Disc]) -> None:
        import shapely

        self._table = np.reshape(discs, (-1, 3))
        x, y, radius = self._table.T
        self._tree = shapely.STRtree(shapely.box(x - radius, y - radius, x + radius, y + radius))

    def outside(self, places: list[Point]) -> list[Point]:
        import shapely

        if not (places and len(self._table)):
            return places
        points, is_free = np.array(places), np.ones(len(places), bool)
        near, discs = self._tree.query(shapely.points(points))
        apart = np.linalg.norm(points[near] - self._table[discs, :2], axis=1)
        is_free[near[apart < self._table[discs, 2]]] = False
        return list(itertools.compress(places, is_free))
