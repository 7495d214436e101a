"""GridView: the overlay's picture of a grid's costs, regions, field and search."""

from __future__ import annotations

import math
from typing import Any, Protocol

import arcade
import numpy as np
from numpy.typing import NDArray

from navmesh_grid.agents import Crowd
from navmesh_grid.arcade.outline_view import OutlineView
from navmesh_grid.arcade.scores import Scores
from navmesh_grid.arcade.stamps import ARROW, BAR, TRIANGLE, Stamps, fan
from navmesh_grid.errors import InvalidValueError
from navmesh_grid.explanations.wall_picture import WallPicture
from navmesh_grid.geometry import STEPS, Cell
from navmesh_grid.navigator import Navigator
from navmesh_grid.queries.fields.field import DistanceField
from navmesh_grid.queries.trace import SearchStep
from navmesh_grid.strict import internals

_MOST_CELLS = 200_000  # With more cells in view, only a sample of them is drawn, enlarged.
_WALL, _FENCE, _LINK = (215, 45, 55, 135), (235, 50, 60, 255), (215, 110, 255, 230)
_ONE_WAY = (60, 235, 220, 255)
_CHEAP, _COSTLY = (60, 175, 255), (255, 150, 20)
_NEAR, _FAR, _POINTER = (255, 235, 90, 140), (70, 50, 170, 140), (255, 255, 255, 190)
_SEEN, _FRONTIER, _CURRENT = (110, 160, 240, 130), (150, 235, 160, 220), (255, 215, 70, 240)

Box = tuple[float, float, float, float]


class Shown(Protocol):
    """The overlay's options that say what to draw."""

    crowd: Crowd | None
    costs: bool
    regions: bool
    field: DistanceField | None


class GridView:
    """Batches the cells in view, and does so again only when the view or the grid changes."""

    def __init__(self, nav: Navigator) -> None:
        self._nav, self._geometry = nav, nav.geometry
        self._picture = WallPicture(internals(nav))
        self._outlines = OutlineView(self._picture, internals(nav.grid))
        self._seen: dict[Cell, None] = {}
        self._step: SearchStep | None = None
        self._frontier: dict[Cell, tuple[float, float]] = {}
        # The part of the map whose cells are batched, as slices of its [y, x] arrays.
        self._rows = self._columns = slice(0, 0, 1)
        self._made_from: dict[str, Any] = {}

    def add_step(self, step: SearchStep) -> None:
        self._seen[step.cell], self._step = None, step
        self._made_from.pop("search", None)

    def clear_search(self) -> None:
        self._seen, self._step = {}, None

    def prepare(self, context: arcade.ArcadeContext, program: Any) -> None:
        shapes = dict.fromkeys(("costs", "regions", "field", "search"), fan(self._geometry.outline))
        shapes.update(arrows=ARROW, shapes=TRIANGLE, fences=BAR, one_way=BAR, links=BAR)
        self._stamps = {name: Stamps(context, program, shape) for name, shape in shapes.items()}
        self._scores, self._made_from = Scores(self._geometry), {}

    def draw(self, shown: Shown, box: Box, pixel: float) -> None:
        self._frame(box)
        self._draw_map(shown, pixel)
        if self._step is not None:
            self._draw_search(self._step)

    def draw_scores(self, context: arcade.ArcadeContext, box: Box, pixel: float) -> None:
        if self._step is not None:
            xs, ys = self._geometry.window(*box)
            scores = {self._step.cell: (self._step.g, self._step.h), **self._frontier}
            shown = {cell: each for cell, each in scores.items() if cell[0] in xs and cell[1] in ys}
            self._scores.draw(context, shown, pixel)

    def _frame(self, box: Box) -> None:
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

    def _draw_map(self, shown: Shown, pixel: float) -> None:
        stamps, grid = self._stamps, self._nav.grid
        if shown.regions:
            if self._is_outdated("regions", grid.version):
                labels = self._nav.regions()[self._rows, self._columns]
                phases = labels[labels > 0][:, None] * 2.4 + np.array([0, 2.1, 4.2])
                tints = np.column_stack([150 + 105 * np.cos(phases), np.full(len(phases), 110)])
                self._set_cells("regions", labels > 0, tints)
            stamps["regions"].draw()
        if shown.costs:
            self._draw_walls(shown.crowd is not None and shown.crowd.tile_locked, pixel)
        if shown.field is not None:
            if self._is_outdated("field", shown.field):
                self._batch_field(shown.field)
            stamps["field"].draw()
            if min(self._geometry.cell_size) > 9 * pixel:
                stamps["arrows"].draw()

    def _draw_walls(self, is_tile_locked: bool, pixel: float) -> None:
        """Draw the costs, walls, fences and links. Outlines are left out if cells are sampled."""
        stamps, window = self._stamps, (self._rows, self._columns)
        version = self._picture.catch_up(by_cells=is_tile_locked or self._rows.step > 1)
        if self._is_outdated("costs", version):
            self._batch_costs()
            triangles, drawn = self._outlines.batch(*window)
            stamps["shapes"].set_triangles(triangles, _WALL)
            shut, self._one_way = self._picture.fences(*window)
            self._shut = np.concatenate([shut, np.reshape(drawn, (-1, 2, 2))])
        if self._is_outdated("fences", (pixel, version)):
            stamps["fences"].set_lines(self._shut, _FENCE, 3 * pixel)
            stamps["one_way"].set_lines(self._one_way, _ONE_WAY, 2 * pixel)
        if self._is_outdated("links", (pixel, self._nav.grid.version)):
            center_of = self._geometry.center_of
            links = [(center_of(link.a), center_of(link.b)) for link in self._nav.grid.links]
            stamps["links"].set_lines(links, _LINK, 2 * pixel)
        for name in ("costs", "shapes", "fences", "one_way", "links"):
            stamps[name].draw()

    def _centers(self, chosen: NDArray[np.bool_]) -> NDArray[np.float64]:
        """Return the centres of the batched cells that a mask picks."""
        rows, columns = np.nonzero(chosen)
        cells = np.column_stack([columns, rows]) * self._rows.step
        corner = np.array((self._columns.start, self._rows.start)) + self._geometry.origin
        return self._geometry.centers_of(cells + corner)

    def _set_cells(self, name: str, chosen: NDArray[np.bool_], tints: Any) -> None:
        self._stamps[name].set(self._centers(chosen), (self._rows.step, 0), tints)

    def _batch_costs(self) -> None:
        costs = self._picture.costs()[self._rows, self._columns]
        marked = costs[costs != 1]
        tints = np.empty((len(marked), 4))
        tints[:, :3] = np.where(marked[:, None] < 1, _CHEAP, _COSTLY)
        tints[:, 3] = np.minimum(35 + 35 * np.abs(np.log2(marked)), 170)
        tints[np.isinf(marked)] = _WALL
        self._set_cells("costs", costs != 1, tints)

    def _batch_field(self, field: DistanceField) -> None:
        if not isinstance(field, DistanceField) or internals(field).unit.geometry != self._geometry:
            del self._made_from["field"]
            raise InvalidValueError(
                f"overlay.field is {field!r}; it must be a field for this map and size of unit."
            )
        lattice, window = internals(field).unit.lattice, (self._rows, self._columns)
        costs = field.costs[window]
        within = costs < math.inf
        farthest = field.costs.max(where=field.costs < math.inf, initial=1e-9)
        shares = costs[within][:, None] / farthest
        self._set_cells("field", within, (1 - shares) * _NEAR + shares * _FAR)
        down, across = np.ogrid[window]
        steps = internals(field).directions(lattice.indexes(across, down))
        axes = np.array((self._geometry.u_axis, self._geometry.v_axis))
        pointers = np.zeros((*steps.shape, 2))
        for direction in self._geometry.directions:
            way = np.array(STEPS[direction]) @ axes
            size = min(self._geometry.cell_size) / math.hypot(*way)
            pointers[steps == direction] = way * size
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
