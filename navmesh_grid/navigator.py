"""Navigator: answers questions about a grid for one kind of unit."""

from __future__ import annotations

import math
import random
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from navmesh_grid.checks import (
    MAX_MEASURE,
    MIN_RADIUS,
    as_choice,
    as_count,
    as_list,
    as_number,
    as_point,
    describe,
)
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.explanations.diagnosis import diagnose, disc_of
from navmesh_grid.explanations.explanation import Explanation
from navmesh_grid.explanations.tracing import LoneMap, Site
from navmesh_grid.floor_plans.area import Area, PointRequest
from navmesh_grid.floor_plans.body_queries import BodyQueries
from navmesh_grid.geometry import Cell, Geometry, Point
from navmesh_grid.grid import GridLayers, NavGrid
from navmesh_grid.kernels import COMPILED
from navmesh_grid.path import Path
from navmesh_grid.queries import blocked as with_blocked
from navmesh_grid.queries import paths, trace
from navmesh_grid.queries.bulk import batch
from navmesh_grid.queries.bulk.requests import FieldRequest, PathRequest, RequestQueue
from navmesh_grid.queries.cache_info import CacheInfo
from navmesh_grid.queries.fields.field import DistanceField
from navmesh_grid.queries.fields.filling import distance_field
from navmesh_grid.queries.fields.reachable import reachable
from navmesh_grid.queries.gateway import USE_WORLD, Gateway
from navmesh_grid.queries.jobs import Answer, Job, run
from navmesh_grid.queries.nearest import cells_beside, nearest_path
from navmesh_grid.queries.pathfinder import Pathfinder, Settings
from navmesh_grid.queries.trace import SearchStep
from navmesh_grid.search.penalties import as_penalties
from navmesh_grid.search.rules import Algorithm, Diagonals, UnitRules
from navmesh_grid.slowness import warn_uncompiled
from navmesh_grid.strict import Strict, internals

__all__ = ["Navigator"]

_OWN_FIELDS = ("_grid", "_settings", "_gateway", "_geometry", "_bodies", "_requests")


class NavigatorOptions(TypedDict, total=False):
    diagonals: Diagonals | str
    diagonal_cost: float
    size: int
    costs: Mapping[str, float] | None
    algorithm: Algorithm | str
    cache_size: int


class Navigator(Strict):
    """A navigator finds paths on a grid for one kind of unit, such as a villager or a boat.

    Make one navigator for each kind of unit, and share it among those units. When the grid changes,
    the navigator sees the change on its next call. You may call a navigator from any thread.

    Args:
        grid: The map.
        diagonals: When a diagonal step is allowed; see `Diagonals`. Hexagonal maps have no
            diagonals.
        diagonal_cost: The length of a diagonal step, from 1 to 2.
        size: The width of the unit in cells. A unit covers a square of cells, and the top-left cell
            of that square counts as the unit's cell.
        costs: This unit's own costs, by terrain name. ``"wall"`` stands for all permanent walls and
            fences that you do not name. ``"*"`` stands for all other open ground.
        algorithm: See `Algorithm`.
        cache_size: How many answers to remember. With 0, no answers are remembered.

    Examples:
        >>> nav = Navigator(NavGrid([[1, 9, 1], [1, 1, 1]]), diagonals="never")
        >>> nav.find_path((0, 0), (2, 0)).cells
        ((0, 0), (0, 1), (1, 1), (2, 1), (2, 0))
    """

    _advice = "Options are given to Navigator(...); make one for each kind of unit."

    def __init__(
        self,
        grid: NavGrid,
        *,
        diagonals: Diagonals | str = "no_corner_cutting",
        diagonal_cost: float = math.sqrt(2),
        size: int = 1,
        costs: Mapping[str, float] | None = None,
        algorithm: Algorithm | str = "auto",
        cache_size: int = 1024,
    ) -> None:
        if not isinstance(grid, NavGrid):
            raise InvalidTypeError(
                f"grid is a {type(grid).__name__}; make one with load_tiled(...) or NavGrid(...). "
                "For sprites, use grid_from_sprites(...). A MapSet needs a MapSetNavigator."
            )
        settings = Settings(
            UnitRules.check(grid, diagonals, diagonal_cost, size, costs),
            as_choice(algorithm, Algorithm, "algorithm"),
            as_count(cache_size, "cache_size", 0),
        )
        self._start(grid, internals(grid), settings, prepared=False)
        self._gateway.finder.strategy.check_choice()
        if not COMPILED:
            warn_uncompiled()

    def _start(self, grid: NavGrid, layers: GridLayers, settings: Settings, prepared: bool) -> None:
        finder = Pathfinder(layers, settings, eager=True)
        self._grid, self._settings = grid, settings
        self._bodies, self._geometry = BodyQueries(layers), finder.unit.geometry
        self._gateway = Gateway(layers, finder, self._bodies)
        self._requests = RequestQueue()
        if prepared:
            self.prepare()
        else:
            finder.strategy.prepare_if_small()
            self._gateway.ask(Pathfinder.get_ready)

    @property
    def grid(self) -> NavGrid:
        """The map."""
        return self._grid

    @property
    def diagonals(self) -> Diagonals:
        """The rule for when a diagonal step is allowed."""
        return self._settings.rules.diagonals

    @property
    def size(self) -> int:
        """The width of the unit, in cells."""
        return self._settings.rules.size

    @property
    def algorithm(self) -> Algorithm:
        """The algorithm that you asked for."""
        return self._settings.algorithm

    @property
    def geometry(self) -> Geometry:
        """Converts between the unit's cell and the world point at the middle of the unit."""
        return self._geometry

    def find_path(
        self,
        start: Cell,
        goal: Cell,
        *,
        closest: bool = False,
        blocked: Iterable[Cell] | None = None,
    ) -> Path | None:
        """Return the cheapest path between two cells, or None if there is no path.

        Args:
            start: The cell to start from. If this cell is a wall, the path first steps out to an
                open neighbour.
            goal: The cell to reach. A goal that is a wall cannot be reached.
            closest: If True and the goal cannot be reached, return a path to the reachable cell
                that is nearest to the goal.
            blocked: Cells that count as walls for this call only. The start is never blocked.
        """
        if blocked is None:
            return self._gateway.find_path(start, goal, closest)
        source = self._gateway.index(start, "start", USE_WORLD)
        target = self._gateway.index(goal, "goal", USE_WORLD)
        return self._ask_with(blocked, with_blocked.find_path, source, target, closest)

    def find_world_path(
        self, start: Point, goal: Point, *, closest: bool = False, radius: float | None = None
    ) -> Path | None:
        """Like `find_path`, but between exact world points. A point off the map counts as a wall.

        If the start is in a wall, the path leads to the nearest open cell. The path's ``cells``
        begin at that cell.

        Args:
            start: A world point.
            goal: A world point.
            closest: As for `find_path`.
            radius: If you give a radius, you get the path that an agent of this radius would plan,
                around the exact outlines of the walls. That path is already smoothed, and ends as
                near to the goal as the agent fits.
        """
        if radius is None:
            return self._gateway.find_world_path(start, goal, closest)
        return self._path_for_disc(
            as_point(start, "start"), as_point(goal, "goal"), radius, closest
        )

    def _path_for_disc(
        self, start: Point, goal: Point, radius: float, closest: bool
    ) -> Path | None:
        size = max(as_number(radius, "radius", 0, MAX_MEASURE), MIN_RADIUS)
        path = self._gateway.ask(lambda finder: self._bodies.path(finder, size, start, goal))
        return path if path and (closest or path.reached) else None

    def explain(self, start: Point, goal: Point, *, radius: float = 0) -> Explanation:
        """Say whether a body can get from one world point to another. If it cannot, say why.

        Args:
            start: A world point.
            goal: A world point.
            radius: The radius of the body. Like an agent, the body is blocked by the exact outlines
                of the walls.
        """
        ends = Site("", as_point(start, "start")), Site("", as_point(goal, "goal"))
        return diagnose(LoneMap(self._gateway), disc_of(radius), *ends)

    def find_nearest(
        self,
        start: Cell,
        goals: Iterable[Cell],
        *,
        adjacent: bool = False,
        blocked: Iterable[Cell] | None = None,
    ) -> Path | None:
        """Return the path to the goal that is cheapest to reach, or None if there is no path.

        Args:
            start: As for `find_path`.
            goals: Any number of cells.
            adjacent: If True, the path ends on a cell that shares a side with a goal. The goal
                itself may then be a wall.
            blocked: As for `find_path`.
        """
        source, targets = self._index(start, "start"), self._indexes(goals)
        if adjacent:
            targets = self._gateway.ask(lambda finder: cells_beside(finder.unit, targets))
        if blocked is not None:
            return self._ask_with(blocked, with_blocked.find_nearest, source, targets)
        return self._run(nearest_path, source, targets)

    def find_paths(self, pairs: Iterable[tuple[Cell, Cell]]) -> list[Path | None]:
        """Return a path, or None, for each (start, goal) pair.

        The searches share work, and use several processor cores, when that is faster.
        """
        ends = []
        for pair in as_list(pairs, "pairs", "(start, goal) pairs"):
            if not isinstance(pair, Sequence | np.ndarray) or len(pair) != 2:
                raise InvalidTypeError(f"{pair!r} is not a pair of cells, (start, goal).")
            ends.append((self._index(pair[0], "start"), self._index(pair[1], "goal")))
        return self._gateway.ask(lambda finder: batch.find_all(finder.whole, ends))

    def connected(self, start: Cell, goal: Cell, *, blocked: Iterable[Cell] | None = None) -> bool:
        """Tell whether `find_path` would find a path. This needs a search only with `blocked`."""
        source, target = self._index(start, "start"), self._index(goal, "goal")
        if blocked is not None:
            return self._ask_with(blocked, with_blocked.connected, source, target)
        return self._gateway.ask(lambda finder: finder.unit.connectivity.connects(source, target))

    def regions(self) -> NDArray[np.int32]:
        """Return a ``[y, x]`` array with the number of each cell's region.

        A region is an area whose cells are joined by steps. The numbers start at 1. Walls are 0.
        """
        return self._gateway.ask(
            lambda finder: finder.unit.lattice.table(finder.unit.connectivity.numbered()[0]).copy()
        )

    def cost_at(self, cell: Cell) -> float:
        """Return a cell's cost for this unit, counting its terrain costs, size and penalties."""
        index = self._index(cell, "cell")
        return self._gateway.ask(lambda finder: finder.unit.graph.charges[index])

    def set_penalties(self, extra: ArrayLike | Mapping[Cell, float] | None) -> None:
        """Set an extra cost for each cell, for this navigator and its agents.

        The new penalties replace the old penalties. This is quick enough to call in every frame.

        Args:
            extra: A ``[y, x]`` array, which is copied, or ``{cell: amount}``. None clears the
                penalties.
        """
        penalties = as_penalties(extra, self.geometry)
        self._gateway.ask(lambda finder: finder.set_penalties(penalties))

    def nearest_open_point(self, point: Point) -> Point | None:
        """Return the point if the unit can stand there, or else the nearest open cell's centre."""
        point = as_point(point)
        return self._gateway.ask(lambda finder: finder.world.open_point_near(point))

    def random_point(
        self,
        near: Point | None = None,
        *,
        min_distance: float = 0,
        max_distance: float = math.inf,
        area: Area | None = None,
        radius: float = 0,
        hidden: bool = False,
        rng: random.Random | None = None,
    ) -> Point | None:
        """Return a random world point that meets your conditions, or None if no point does.

        Every point that meets the conditions is equally likely.

        Args:
            near: The point must be reachable from here.
            min_distance: The point must be at least this far from `near`, in a straight line.
            max_distance: The point must be at most this far from `near`, in a straight line.
            area: The point must be inside this ``arcade.Rect``, (left, right, bottom, top) tuple or
                `MapObject`.
            radius: A circle of this radius must fit at the point, between the exact outlines of the
                walls.
            hidden: If True, the point must be out of sight from `near`.
            rng: The random number generator. Pass a seeded generator to get the same points in
                every run. By default, the ``random`` module is used.
        """
        request = PointRequest.check(near, min_distance, max_distance, area, hidden, rng)
        size, vision = (
            max(as_number(radius, "radius", 0, MAX_MEASURE), MIN_RADIUS),
            self._gateway.vision,
        )
        return self._gateway.ask(
            lambda finder: self._bodies.random_point(finder, size, request, vision)
        )

    def reachable(
        self, start: Cell, max_cost: float, *, blocked: Iterable[Cell] | None = None
    ) -> dict[Cell, float]:
        """Return each cell that costs at most `max_cost` to reach from `start`, with its cost."""
        source, limit = self._index(start, "start"), as_number(max_cost, "max_cost", 0)
        if blocked is not None:
            return self._ask_with(blocked, with_blocked.reachable, source, limit)
        return self._run(reachable, source, limit)

    def distance_field(
        self,
        goals: Iterable[Cell],
        *,
        max_cost: float = math.inf,
        blocked: Iterable[Cell] | None = None,
    ) -> DistanceField:
        """Return a field that leads from every cell to the nearest goal.

        The field covers only the cells from which a goal costs at most `max_cost` to reach.
        """
        targets, limit = self._indexes(goals), as_number(max_cost, "max_cost", 0)
        if blocked is not None:
            return self._ask_with(blocked, with_blocked.distance_field, targets, limit)
        return self._run(distance_field, targets, limit, False)

    def flee_field(self, threats: Iterable[Cell], *, max_cost: float = math.inf) -> DistanceField:
        """Return a field that leads away from threats, towards open space and not into dead ends.

        The field's costs measure danger. A cell that is more than `max_cost` from every threat is
        safe, and costs 0.
        """
        cells, limit = self._indexes(threats, "threats"), as_number(max_cost, "max_cost", 0)
        return self._run(distance_field, cells, limit, True)

    def line_of_sight(self, a: Cell, b: Cell, *, see_through: Iterable[str] = ()) -> bool:
        """Tell whether the line between two cells' centres is free of walls, obstacles and fences.

        If this navigator's `costs` let the unit cross a wall, that wall does not block sight. For
        example, water does not block the sight of a boat.

        Args:
            a: The cell at one end of the line. The two end cells never block sight.
            b: The other end.
            see_through: Names of terrains that do not block sight, such as "water".
        """
        return self._gateway.vision.is_clear(
            self.grid.center_of(a), self.grid.center_of(b), see_through
        )

    def world_line_of_sight(self, a: Point, b: Point, *, see_through: Iterable[str] = ()) -> bool:
        """Like `line_of_sight`, between exact world points. Nothing off the map can be seen."""
        return self._gateway.vision.is_clear(as_point(a, "a"), as_point(b, "b"), see_through)

    def raycast(self, a: Point, b: Point, *, see_through: Iterable[str] = ()) -> Point | None:
        """Return the first world point where the line from `a` to `b` is blocked, or None.

        The rules are those of `world_line_of_sight`, with one exception. If `b` is inside a wall,
        the line hits that wall.
        """
        return self._gateway.vision.first_hit(as_point(a, "a"), as_point(b, "b"), see_through)

    def field_of_view(
        self, cells: Cell | Iterable[Cell], radius: float, *, see_through: Iterable[str] = ()
    ) -> frozenset[Cell]:
        """Return the cells that can be seen, including the walls at the edge of the view.

        Sight works both ways: if one cell sees another cell, it is also seen from that cell.

        Args:
            cells: The cell to look from. If you give several cells, you get everything that can be
                seen from any of them.
            radius: How far to look, in cells, from centre to centre. The view is a circle. On a
                hexagonal map, the radius is a number of steps.
            see_through: As for `line_of_sight`.
        """
        return self._gateway.vision.field_of_view(
            cells, as_number(radius, "radius", 0), see_through
        )

    def smooth(self, path: Path) -> Path:
        """Return a path with fewer ``points``, joined by straight lines at any angle.

        The new path costs no more to walk than the old path. A path is returned unchanged if it is
        already smoothed, or if a change to the map has blocked it.
        """
        own = self._own(path)
        return self._gateway.ask(lambda finder: finder.world.smooth(own))

    def is_walkable(self, path: Path) -> bool:
        """Tell whether a path can still be walked.

        This checks each step. For a smoothed path, it also checks the straight lines.
        """
        path = self._own(path)
        return self._gateway.ask(lambda finder: finder.world.is_walkable(path))

    def request_path(self, start: Cell, goal: Cell, *, closest: bool = False) -> PathRequest:
        """Like `find_path`, but return a request at once. `update` does the search later."""
        source, target = self._index(start, "start"), self._index(goal, "goal")
        return PathRequest(
            self._requests.add(lambda space: paths.cell_path(space, source, target, closest))
        )

    def request_world_path(
        self, start: Point, goal: Point, *, closest: bool = False
    ) -> PathRequest:
        """Like `find_world_path`, but return a request at once. `update` does the search later."""
        start, goal = as_point(start, "start"), as_point(goal, "goal")
        return PathRequest(
            self._requests.add(lambda space: paths.world_path(space, start, goal, closest))
        )

    def request_field(
        self, goals: Iterable[Cell], *, max_cost: float = math.inf, flee: bool = False
    ) -> FieldRequest:
        """Like `distance_field`, but return a request at once. `update` does the search later.

        With ``flee=True``, the request is for a `flee_field`.
        """
        targets, limit = self._indexes(goals), as_number(max_cost, "max_cost", 0)
        return FieldRequest(
            self._requests.add(lambda space: distance_field(space, targets, limit, flee))
        )

    def update(self, budget: float = 0.002, *, max_cells: float = math.inf) -> None:
        """Work on the requests, oldest first. Call this once per frame.

        Each call makes some progress, unless another thread is using the navigator for the whole
        budget.

        Args:
            budget: How many seconds to spend.
            max_cells: Roughly how many cells to search. With ``budget=math.inf``, this is the only
                limit, so requests finish on the same frame in every run.
        """
        seconds, cells = as_number(budget, "budget", 0), as_number(max_cells, "max_cells", 0)
        deadline = time.perf_counter() + seconds
        self._gateway.ask_within(
            seconds, lambda finder: self._requests.work(finder, deadline, cells)
        )

    def trace(self, start: Cell, goal: Cell) -> Iterator[SearchStep]:
        """Run a search one step at a time. If the grid changes, the search starts again.

        This is the search that `find_path` uses, with one difference. Here "astar", "dijkstra" and
        "bfs" run as textbooks show them. They do not skip the steps that no cheapest path needs.
        """
        return trace.Trace(
            self._gateway.ask, self._index(start, "start"), self._index(goal, "goal")
        )

    def prepare(self) -> None:
        """Spend time now, while a level loads, to make later searches several times faster."""
        self._gateway.ask(lambda finder: finder.strategy.prepare())
        self._gateway.ask(Pathfinder.get_ready)

    def cache_info(self) -> CacheInfo:
        """Return the cache's numbers of hits and misses, its size limit and its current size."""
        return self._gateway.ask(lambda finder: finder.cache.info())

    def cache_clear(self) -> None:
        """Empty the cache and set its counts to 0. You never need this after changing the grid."""
        self._gateway.ask(lambda finder: finder.cache.clear())

    @property
    def _internals(self) -> Gateway:
        return self._gateway

    def _run(self, query: Callable[..., Job[Answer]], *arguments: Any) -> Answer:
        return self._gateway.ask(lambda finder: run(query(finder.whole, *arguments)))

    def _ask_with(self, blocked: Any, query: Callable[..., Answer], *arguments: Any) -> Answer:
        cells = as_list(blocked, "blocked", "cells")
        return self._gateway.ask(lambda finder: query(finder.whole, cells, *arguments))

    def _index(self, cell: Cell, what: str) -> int:
        return self._gateway.index(cell, what)

    def _indexes(self, cells: Iterable[Cell], what: str = "goals") -> list[int]:
        find = self._gateway.finder.unit.lattice.find
        if type(cells) is list and -1 not in (found := list(map(find, cells))):
            return found
        return list(map(find, self._geometry.check_cells(cells, what)))

    def _own(self, path: Path) -> Path:
        if not isinstance(path, Path):
            raise InvalidTypeError(f"path is {describe(path)}; check that a path was found first.")
        if path.geometry is not self._geometry and path.geometry != self._geometry:
            raise InvalidValueError(
                f"{path!r} was found on another map or for another size of unit. Use the navigator "
                "that found it."
            )
        return path

    def __getstate__(self) -> tuple[Any, ...]:
        """A copy has the same options and penalties, an empty cache and no requests."""
        added = {name: value for name, value in vars(self).items() if name not in _OWN_FIELDS}
        # The layers come separately, since a grid that holds its navigator is unpickled after it.
        start = self._grid, internals(self._grid), self._settings, self._gateway.preparation[1]
        return start, self._gateway.penalties, added

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        start, penalties, added = state
        self._start(*start)
        self._gateway.finder.set_penalties(penalties)
        vars(self).update(added)  # What a game's subclass has added.

    def __repr__(self) -> str:
        return f"<Navigator on {self.grid!r}: {self.diagonals}, size {self.size}, {self.algorithm}>"
