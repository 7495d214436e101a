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
    """Finds paths on a grid for one kind of unit. It sees each edit on its next call.

    Make one for each kind and share it among those units. Any thread may call it.

    Args:
        grid: The map.
        diagonals: The corner rule; see `Diagonals`. Hexagonal maps have no diagonals.
        diagonal_cost: The length of a diagonal step, from 1 to 2.
        size: The unit's side in cells. Its cell is the top-left one of its square.
        costs: This unit's own cost for terrain names. ``"wall"`` stands for all permanent walls and
            fences that it does not name, and ``"*"`` for all other open ground.
        algorithm: See `Algorithm`.
        cache_size: How many answers to remember; 0 for none.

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
                "A MapSet needs a MapSetNavigator."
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
        """The corner rule."""
        return self._settings.rules.diagonals

    @property
    def size(self) -> int:
        """The unit's side in cells."""
        return self._settings.rules.size

    @property
    def algorithm(self) -> Algorithm:
        """The algorithm asked for."""
        return self._settings.algorithm

    @property
    def geometry(self) -> Geometry:
        """Converts between this unit's cells and the points at the middle of its square."""
        return self._geometry

    def find_path(
        self,
        start: Cell,
        goal: Cell,
        *,
        closest: bool = False,
        blocked: Iterable[Cell] | None = None,
    ) -> Path | None:
        """Return the cheapest path between two cells, or None if there is none.

        Args:
            start: From a wall, the path steps out to an open neighbour.
            goal: A wall cannot be reached.
            closest: Instead of None, return a path to the reachable cell nearest the goal.
            blocked: Cells that are walls for this call alone, the start excepted.
        """
        if blocked is None:
            return self._gateway.find_path(start, goal, closest)
        source = self._gateway.index(start, "start", USE_WORLD)
        target = self._gateway.index(goal, "goal", USE_WORLD)
        return self._ask_with(blocked, with_blocked.find_path, source, target, closest)

    def find_world_path(
        self, start: Point, goal: Point, *, closest: bool = False, radius: float | None = None
    ) -> Path | None:
        """Like `find_path`, between exact world points. Off the map counts as a wall.

        From a point in a wall the path leads to the nearest open cell, where its `cells` begin.

        Args:
            start: A world point.
            goal: A world point.
            closest: As for `find_path`.
            radius: Give the way that an agent of this radius would plan, among the walls' true
                outlines. It is already smoothed, and ends as near the goal as the disc fits.
        """
        if radius is None:
            return self._gateway.find_world_path(start, goal, closest)
        return self._path_for_disc(
            as_point(start, "start"), as_point(goal, "goal"), radius, closest
        )

    def _path_for_disc(
        self, start: Point, goal: Point, radius: float, closest: bool
    ) -> Path | None:
        size = as_number(radius, "radius", MIN_RADIUS, MAX_MEASURE)
        path = self._gateway.ask(lambda finder: self._bodies.path(finder, size, start, goal))
        return path if path and (closest or path.reached) else None

    def explain(self, start: Point, goal: Point, *, radius: float = 0) -> Explanation:
        """Say whether a body can get from one world point to another and, if it cannot, why.

        Args:
            start: A world point.
            goal: A world point.
            radius: That of the body, which goes among the walls' true outlines as an agent does.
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
        """Return the path to whichever goal is cheapest to reach, or None.

        Args:
            start: As for `find_path`.
            goals: Any number of cells.
            adjacent: End on a cell that shares a side with a goal, which may then be a wall.
            blocked: As for `find_path`.
        """
        source, targets = self._index(start, "start"), self._indexes(goals)
        if adjacent:
            targets = self._gateway.ask(lambda finder: cells_beside(finder.unit, targets))
        if blocked is not None:
            return self._ask_with(blocked, with_blocked.find_nearest, source, targets)
        return self._run(nearest_path, source, targets)

    def find_paths(self, pairs: Iterable[tuple[Cell, Cell]]) -> list[Path | None]:
        """Answer many (start, goal) pairs, sharing work and using several cores where it pays."""
        ends = []
        for pair in as_list(pairs, "pairs", "(start, goal) pairs"):
            if not isinstance(pair, Sequence | np.ndarray) or len(pair) != 2:
                raise InvalidTypeError(f"{pair!r} is not a pair of cells, (start, goal).")
            ends.append((self._index(pair[0], "start"), self._index(pair[1], "goal")))
        return self._gateway.ask(lambda finder: batch.find_all(finder.whole, ends))

    def connected(self, start: Cell, goal: Cell, *, blocked: Iterable[Cell] | None = None) -> bool:
        """Tell whether `find_path` would find a path. Only with `blocked` must it search."""
        source, target = self._index(start, "start"), self._index(goal, "goal")
        if blocked is not None:
            return self._ask_with(blocked, with_blocked.connected, source, target)
        return self._gateway.ask(lambda finder: finder.unit.connectivity.connects(source, target))

    def regions(self) -> NDArray[np.int32]:
        """Return a ``[y, x]`` array that numbers the areas joined by steps from 1; walls are 0."""
        return self._gateway.ask(
            lambda finder: finder.unit.lattice.table(finder.unit.connectivity.numbered()[0]).copy()
        )

    def cost_at(self, cell: Cell) -> float:
        """Return what a cell costs this unit, with its terrain costs, size and penalties."""
        index = self._index(cell, "cell")
        return self._gateway.ask(lambda finder: finder.unit.graph.charges[index])

    def set_penalties(self, extra: ArrayLike | Mapping[Cell, float] | None) -> None:
        """Replace what is added to each cell's cost, for this navigator and its agents.

        It is quick enough to call in every frame.

        Args:
            extra: A ``[y, x]`` array, which is copied, or ``{cell: amount}``. None clears them.
        """
        penalties = as_penalties(extra, self.geometry)
        self._gateway.ask(lambda finder: finder.set_penalties(penalties))

    def nearest_open_point(self, point: Point) -> Point | None:
        """Return the point if this unit can stand there, else the nearest open cell's centre."""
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
        """Return a world point, chosen evenly among those that will do, or None if none will.

        Args:
            near: The point must be one that can be reached from here.
            min_distance: The least distance from `near`, in a straight line.
            max_distance: The greatest.
            area: It must lie in an ``arcade.Rect``, (left, right, bottom, top) or a `MapObject`.
            radius: A disc of this radius must fit there, among the walls' true outlines.
            hidden: It must be out of sight from `near`.
            rng: For the same points in every run. By default, the ``random`` module's own.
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
        """Return each cell within `max_cost` of `start`, with the cost of getting there."""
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
        """Return the way from every cell to its nearest goal, out to `max_cost`."""
        targets, limit = self._indexes(goals), as_number(max_cost, "max_cost", 0)
        if blocked is not None:
            return self._ask_with(blocked, with_blocked.distance_field, targets, limit)
        return self._run(distance_field, targets, limit, False)

    def flee_field(self, threats: Iterable[Cell], *, max_cost: float = math.inf) -> DistanceField:
        """Return a field that leads away from threats, towards room rather than into dead ends.

        Its costs measure danger. Cells beyond `max_cost` of every threat are safe, and cost 0.
        """
        cells, limit = self._indexes(threats, "threats"), as_number(max_cost, "max_cost", 0)
        return self._run(distance_field, cells, limit, True)

    def line_of_sight(self, a: Cell, b: Cell, *, see_through: Iterable[str] = ()) -> bool:
        """Tell whether no wall, obstacle or fence lies between the centres of two cells.

        A wall that this navigator's ``costs`` let it cross, such as a boat's water, does not block.

        Args:
            a: One end. The end cells themselves never block.
            b: The other end.
            see_through: Terrain names that do not block, such as "water".
        """
        return self._gateway.vision.is_clear(
            self.grid.center_of(a), self.grid.center_of(b), see_through
        )

    def world_line_of_sight(self, a: Point, b: Point, *, see_through: Iterable[str] = ()) -> bool:
        """Like `line_of_sight`, between exact world points. Nothing off the map can be seen."""
        return self._gateway.vision.is_clear(as_point(a, "a"), as_point(b, "b"), see_through)

    def raycast(self, a: Point, b: Point, *, see_through: Iterable[str] = ()) -> Point | None:
        """Return the world point at which sight from `a` to `b` is first blocked, or None.

        It goes by `world_line_of_sight`, except that a wall in which `b` lies is hit.
        """
        return self._gateway.vision.first_hit(as_point(a, "a"), as_point(b, "b"), see_through)

    def field_of_view(
        self, cells: Cell | Iterable[Cell], radius: float, *, see_through: Iterable[str] = ()
    ) -> frozenset[Cell]:
        """Return the cells in view, with the walls that bound them. Sight is mutual.

        Args:
            cells: Where to look from: one cell, or many for all that any of them sees.
            radius: How far, in cells from centre to centre: a circle, or on hexagons a count of
                steps.
            see_through: As for `line_of_sight`.
        """
        return self._gateway.vision.field_of_view(
            cells, as_number(radius, "radius", 0), see_through
        )

    def smooth(self, path: Path) -> Path:
        """Return a path with fewer, any-angle `points`, which cost no more to walk.

        A path that an edit has cut, or that is already smoothed, comes back unchanged.
        """
        own = self._own(path)
        return self._gateway.ask(lambda finder: finder.world.smooth(own))

    def is_walkable(self, path: Path) -> bool:
        """Tell whether a path's steps, and once smoothed its straight lines, are still legal."""
        path = self._own(path)
        return self._gateway.ask(lambda finder: finder.world.is_walkable(path))

    def request_path(self, start: Cell, goal: Cell, *, closest: bool = False) -> PathRequest:
        """Queue a `find_path` for `update` to work on."""
        source, target = self._index(start, "start"), self._index(goal, "goal")
        return PathRequest(
            self._requests.add(lambda space: paths.cell_path(space, source, target, closest))
        )

    def request_world_path(
        self, start: Point, goal: Point, *, closest: bool = False
    ) -> PathRequest:
        """Queue a `find_world_path` for `update` to work on."""
        start, goal = as_point(start, "start"), as_point(goal, "goal")
        return PathRequest(
            self._requests.add(lambda space: paths.world_path(space, start, goal, closest))
        )

    def request_field(
        self, goals: Iterable[Cell], *, max_cost: float = math.inf, flee: bool = False
    ) -> FieldRequest:
        """Queue a `distance_field`, or with `flee` a `flee_field`, for `update` to work on."""
        targets, limit = self._indexes(goals), as_number(max_cost, "max_cost", 0)
        return FieldRequest(
            self._requests.add(lambda space: distance_field(space, targets, limit, flee))
        )

    def update(self, budget: float = 0.002, *, max_cells: float = math.inf) -> None:
        """Work on requests, oldest first. Call it once a frame.

        It always makes some progress, unless another thread has the navigator for the whole budget.

        Args:
            budget: Seconds to spend.
            max_cells: About how many cells to search. With ``budget=math.inf`` this alone limits
                the work, so that requests finish on the same frame in every run.
        """
        seconds, cells = as_number(budget, "budget", 0), as_number(max_cells, "max_cells", 0)
        deadline = time.perf_counter() + seconds
        self._gateway.ask_within(
            seconds, lambda finder: self._requests.work(finder, deadline, cells)
        )

    def trace(self, start: Cell, goal: Cell) -> Iterator[SearchStep]:
        """Run a search a step at a time. After an edit it starts again.

        It is `find_path`'s own search, except that "astar", "dijkstra" and "bfs" run as textbooks
        draw them, without skipping the steps that no cheapest path needs.
        """
        return trace.Trace(
            self._gateway.ask, self._index(start, "start"), self._index(goal, "goal")
        )

    def prepare(self) -> None:
        """Spend time now, while a level loads, to make later searches several times faster."""
        self._gateway.ask(lambda finder: finder.strategy.prepare())
        self._gateway.ask(Pathfinder.get_ready)

    def cache_info(self) -> CacheInfo:
        """Return the cache's hits, misses, limit and present size."""
        return self._gateway.ask(lambda finder: finder.cache.info())

    def cache_clear(self) -> None:
        """Empty the cache and zero its counts. Edits never need this."""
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
            raise InvalidValueError(f"{path!r} was found on another map or for another size.")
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
