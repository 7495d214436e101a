"""NavOverlay: draws what a navigator and a crowd know."""

from __future__ import annotations

import itertools
import math
from typing import Any

import arcade
import numpy as np
from numpy.typing import NDArray

from navmesh_grid.agents import AgentState, Crowd
from navmesh_grid.arcade.scores import Scores
from navmesh_grid.arcade.stamps import ARROW, BAR, Stamps, fan, ring
from navmesh_grid.checks import as_count
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import STEPS, Cell
from navmesh_grid.navigator import Navigator
from navmesh_grid.path import Path
from navmesh_grid.queries.field import DistanceField
from navmesh_grid.queries.trace import SearchStep
from navmesh_grid.search.fence_lines import fence_lines
from navmesh_grid.strict import Strict, Uncopyable

__all__ = ["NavOverlay"]

_MOST_CELLS = 200_000  # With more than this in view, only every so-many-th is drawn, enlarged.
_WALL, _FENCE, _LINK = (215, 45, 55, 135), (235, 50, 60, 255), (215, 110, 255, 230)
_ONE_WAY = (60, 235, 220, 255)
_CHEAP, _DEAR = (60, 175, 255), (255, 150, 20)
_NEAR, _FAR, _POINTER = (255, 235, 90, 140), (70, 50, 170, 140), (255, 255, 255, 190)
_SEEN, _FRONTIER, _CURRENT = (110, 160, 240, 130), (150, 235, 160, 220), (255, 215, 70, 240)
_PATH, _ROUTE = (255, 225, 60, 255), (255, 255, 255, 170)
_OPTIONS = ("crowd", "costs", "regions", "paths", "radii", "scores", "max_paths")
_STATES = {
    AgentState.IDLE: (200, 200, 200, 230),
    AgentState.MOVING: (80, 220, 255, 230),
    AgentState.ARRIVED: (110, 240, 120, 230),
    AgentState.NO_PATH: (255, 160, 40, 240),
    AgentState.STUCK: (255, 60, 60, 255),
}


class NavOverlay(Strict, Uncopyable):
    """A debug view. Call `draw` after drawing the map, with the world's camera in use.

    Each argument but `nav` is also an attribute, which may be changed at any time.

    Args:
        nav: The unit whose view of the map is shown.
        crowd: The agents to show.
        costs: Tint walls red, dear ground orange and cheap ground blue; mark fences and links.
        regions: Give each connected area a colour of its own.
        paths: Draw what remains of each agent's path.
        radii: Ring each agent at its radius, in a colour for its state.
        scores: Write f, g and h on a search's frontier, where the cells are large enough.
        max_paths: The most agents whose paths are drawn.

    Attributes:
        path: A `Path` to draw, or None.
        field: A `DistanceField` of `nav` to draw as shades and arrows, or None.
    """

    _settable = (*_OPTIONS, "path", "field")

    def __init__(
        self,
        nav: Navigator,
        crowd: Crowd | None = None,
        *,
        costs: bool = True,
        regions: bool = False,
        paths: bool = True,
        radii: bool = True,
        scores: bool = True,
        max_paths: int = 100,
    ) -> None:
        if not isinstance(nav, Navigator):
            raise InvalidTypeError(f"nav is a {type(nav).__name__}; make one with Navigator(grid).")
        if crowd is not None and not isinstance(crowd, Crowd):
            raise InvalidTypeError(f"crowd is a {type(crowd).__name__}; it must be a Crowd.")
        self._nav, self._geometry, self.crowd = nav, nav.geometry, crowd
        self.costs, self.regions, self.paths, self.radii = costs, regions, paths, radii
        self.scores, self.max_paths = scores, as_count(max_paths, "max_paths", 0)
        self.path: Path | None = None
        self.field: DistanceField | None = None
        self._seen: dict[Cell, None] = {}
        self._step: SearchStep | None = None
        self._frontier: dict[Cell, tuple[float, float]] = {}
        self._context: arcade.ArcadeContext | None = None
        # The part of the map whose cells are batched, as slices of its [y, x] arrays.
        self._rows = self._columns = slice(0, 0, 1)
        self._made_from: dict[str, Any] = {}

    @property
    def nav(self) -> Navigator:
        """The unit whose view of the map is shown."""
        return self._nav

    def add_step(self, step: SearchStep) -> None:
        """Show one more step of `Navigator.trace`, with the cells taken before it."""
        if not isinstance(step, SearchStep):
            raise InvalidTypeError(f"step is {step!r}; give what nav.trace(start, goal) yields.")
        self._seen[step.cell], self._step = None, step
        self._made_from.pop("search", None)

    def clear_search(self) -> None:
        """Forget the steps that were added."""
        self._seen, self._step = {}, None

    def draw(self) -> None:
        """Draw everything that is switched on."""
        context = arcade.get_window().ctx
        if context is not self._context:
            self._prepare(context)
        box, pixel = _view_of(context)
        self._frame(box)
        with context.enabled(context.BLEND):
            self._draw_map(pixel)
            if self._step is not None:
                self._draw_search(self._step)
            if self.crowd is not None:
                self._draw_crowd(self.crowd, pixel)
            if self.path is not None:
                self._draw_lines(list(itertools.pairwise(self.path.points)), _PATH, 3 * pixel)
        if self._step is not None and self.scores:
            xs, ys = self._geometry.window(*box)
            scores = {self._step.cell: (self._step.g, self._step.h), **self._frontier}
            shown = {cell: each for cell, each in scores.items() if cell[0] in xs and cell[1] in ys}
            self._scores.draw(context, shown, pixel)

    def _prepare(self, context: arcade.ArcadeContext) -> None:
        program, cell = Stamps.program(context), fan(self._geometry.outline)
        shapes = dict.fromkeys(("costs", "regions", "field", "search"), cell)
        shapes.update(arrows=ARROW, fences=BAR, one_way=BAR, lines=BAR, rings=ring(0.84))
        self._stamps = {name: Stamps(context, program, shape) for name, shape in shapes.items()}
        self._context, self._scores, self._made_from = context, Scores(self._geometry), {}

    def _frame(self, box: tuple[float, float, float, float]) -> None:
        """Choose the cells to batch: those in view and a margin, so that a pan rarely rebuilds."""
        geometry = self._geometry
        (xs, ys), (left, top) = geometry.window(*box), geometry.origin
        if not xs or not ys:
            return
        skip = math.ceil(math.sqrt(len(xs) * len(ys) / _MOST_CELLS))
        spans = [
            (self._rows, ys.start - top, ys.stop - top, geometry.height),
            (self._columns, xs.start - left, xs.stop - left, geometry.width),
        ]
        if all(s.start <= low and high <= s.stop and s.step == skip for s, low, high, _ in spans):
            return
        self._rows, self._columns = (
            slice(max(low - (high - low) // 4, 0), min(high + (high - low) // 4, count), skip)
            for _, low, high, count in spans
        )
        self._made_from.clear()

    def _is_outdated(self, name: str, source: Any) -> bool:
        outdated = name not in self._made_from or self._made_from[name] != source
        self._made_from[name] = source
        return outdated

    def _draw_map(self, pixel: float) -> None:
        stamps, grid = self._stamps, self._nav.grid
        if self.regions:
            if self._is_outdated("regions", grid.version):
                labels = self._nav.regions()[self._rows, self._columns]
                phases = labels[labels > 0][:, None] * 2.4 + np.array([0, 2.1, 4.2])
                tints = np.column_stack([150 + 105 * np.cos(phases), np.full(len(phases), 110)])
                self._set_cells("regions", labels > 0, tints)
            stamps["regions"].draw()
        if self.costs:
            if self._is_outdated("costs", grid.version):
                self._batch_costs()
            stamps["costs"].draw()
            if self._is_outdated("fences", (pixel, grid.version)):
                window = self._rows, self._columns
                shut, one_way = self._nav.ask(lambda finder: fence_lines(finder.unit, *window))
                stamps["fences"].set_lines(shut, _FENCE, 3 * pixel)
                stamps["one_way"].set_lines(one_way, _ONE_WAY, 2 * pixel)
            stamps["fences"].draw()
            stamps["one_way"].draw()
            center_of = self._geometry.center_of
            links = [(center_of(link.a), center_of(link.b)) for link in grid.links]
            self._draw_lines(links, _LINK, 2 * pixel)
        if self.field is not None:
            if self._is_outdated("field", self.field):
                self._batch_field(self.field)
            stamps["field"].draw()
            if min(self._geometry.cell_size) > 9 * pixel:
                stamps["arrows"].draw()

    def _centers(self, chosen: NDArray[np.bool_]) -> NDArray[np.float64]:
        """Return the centres of the batched cells that a mask picks."""
        rows, columns = np.nonzero(chosen)
        cells = np.column_stack([columns, rows]) * self._rows.step
        corner = np.array((self._columns.start, self._rows.start)) + self._geometry.origin
        return self._geometry.centers_of(cells + corner)

    def _set_cells(self, name: str, chosen: NDArray[np.bool_], tints: Any) -> None:
        self._stamps[name].set(self._centers(chosen), (self._rows.step, 0), tints)

    def _batch_costs(self) -> None:
        table = self._nav.ask(lambda finder: finder.unit.lattice.table(finder.unit.graph.costs))
        costs = table[self._rows, self._columns]
        marked = costs[costs != 1]
        tints = np.empty((len(marked), 4))
        tints[:, :3] = np.where(marked[:, None] < 1, _CHEAP, _DEAR)
        tints[:, 3] = np.minimum(35 + 35 * np.abs(np.log2(marked)), 170)
        tints[np.isinf(marked)] = _WALL
        self._set_cells("costs", costs != 1, tints)

    def _batch_field(self, field: DistanceField) -> None:
        if not isinstance(field, DistanceField) or field.arrays.unit.geometry != self._geometry:
            del self._made_from["field"]
            raise InvalidValueError(
                f"overlay.field is {field!r}; it must be a field for this map and size of unit."
            )
        lattice, window = field.arrays.unit.lattice, (self._rows, self._columns)
        costs = field.costs[window]
        within = costs < math.inf
        farthest = field.costs.max(where=field.costs < math.inf, initial=1e-9)
        shares = costs[within][:, None] / farthest
        self._set_cells("field", within, (1 - shares) * _NEAR + shares * _FAR)
        down, across = np.ogrid[window]
        cells = lattice.indexes(across, down)
        steps = field.arrays.following[cells] - cells
        axes = np.array((self._geometry.u_axis, self._geometry.v_axis))
        pointers = np.zeros((*steps.shape, 2))
        for direction in self._geometry.directions:
            way = np.array(STEPS[direction]) @ axes
            size = min(self._geometry.cell_size) / math.hypot(*way)
            pointers[steps == lattice.offsets[direction]] = way * size
        leads = pointers.any(axis=2)
        self._stamps["arrows"].set(self._centers(np.asarray(leads)), pointers[leads], _POINTER)

    def _draw_search(self, step: SearchStep) -> None:
        if self._is_outdated("search", None):
            self._frontier = step.frontier
            seen = [cell for cell in self._seen if cell not in self._frontier]
            cells = np.array([*seen, *self._frontier, step.cell])
            tints = np.repeat([_SEEN, _FRONTIER, _CURRENT], [len(seen), len(self._frontier), 1], 0)
            self._stamps["search"].set(self._geometry.centers_of(cells), (0.94, 0), tints)
        self._stamps["search"].draw()

    def _draw_crowd(self, crowd: Crowd, pixel: float) -> None:
        agents = list(crowd)
        if self.paths:
            routes = itertools.islice(filter(None, (a.waypoints for a in agents)), self.max_paths)
            legs = [leg for route in routes for leg in itertools.pairwise(route)]
            self._draw_lines(legs, _ROUTE, 1.5 * pixel)
        if self.radii:
            self._stamps["rings"].set(
                [agent.position for agent in agents],
                [(agent.radius, 0) for agent in agents],
                [_STATES[agent.state] for agent in agents],
            )
            self._stamps["rings"].draw()

    def _draw_lines(self, ends: Any, tint: tuple[int, ...], thickness: float) -> None:
        self._stamps["lines"].set_lines(ends, tint, thickness)
        self._stamps["lines"].draw()


def _view_of(context: arcade.ArcadeContext) -> tuple[tuple[float, float, float, float], float]:
    """Return the world box that the camera in use shows, and the world width of a pixel."""
    to_screen = np.array(context.projection_matrix @ context.view_matrix).reshape(4, 4)
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) - to_screen[3, :2]
    world = corners @ np.linalg.inv(to_screen[:2, :2])
    (left, bottom), (right, top) = world.min(axis=0).tolist(), world.max(axis=0).tolist()
    return (left, bottom, right, top), math.dist(world[0], world[1]) / max(context.viewport[2], 1)
