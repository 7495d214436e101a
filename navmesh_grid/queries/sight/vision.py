"""What can be seen from where: along a line, or all round."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any

from navmesh_grid.checks import as_list
from navmesh_grid.geometry import Cell, Point
from navmesh_grid.grid import GridLayers
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.lines.shadowcaster import Shadowcaster
from navmesh_grid.kernels.lines.sight import Sight
from navmesh_grid.queries.sight.opacity import Opacity
from navmesh_grid.queries.sight.outline_sight import OutlineSight
from navmesh_grid.search.rules import UnitRules, check_terrain

_VIEWS_KEPT = 16
_NO_CELL = -1


def as_see_through(check: Callable[[str], None], names: Iterable[str]) -> tuple[str, ...]:
    """Return some terrain names, or one, as a checked tuple."""
    listed = as_list([names] if isinstance(names, str) else names, "see_through", "terrain names")
    for name in listed:
        check(name)
    return tuple(sorted(set(listed)))


class Vision:
    """Sight goes by the grid's own cells, whatever the unit's size."""

    def __init__(self, layers: GridLayers, rules: UnitRules) -> None:
        self._layers, self._rules = layers, rules
        self._lattice = Lattice(layers.geometry)
        self._views: dict[tuple[str, ...], _View] = {}
        # The kernel that `is_truly_clear` last used, and what it is good for.
        self._sight: Sight
        self._asked: object = None

    def is_clear(self, start: Point, end: Point, see_through: Iterable[str]) -> bool:
        with self._layers.lock:
            return self._view(see_through).sight.sees(*start, *end)

    def is_truly_clear(self, start: Point, end: Point, see_through: tuple[str, ...]) -> bool:
        """Like `is_clear`, but by the walls' true outlines where they have any."""
        with self._layers.lock:
            return self.true_sight(see_through).sees(start[0], start[1], end[0], end[1])

    def true_sight(self, see_through: tuple[str, ...]) -> Sight:
        """Return the kernel for true outlines. The caller holds the grid's lock while using it."""
        layers = self._layers
        asked = see_through, layers.log.version, layers.outlines.log.version
        if asked != self._asked:
            view = self._view(see_through)
            sight = view.outlines.caught_up() if layers.has_outlines else view.sight
            self._sight, self._asked = sight, asked
        return self._sight

    def first_hit(self, start: Point, end: Point, see_through: Iterable[str]) -> Point | None:
        source, target = self._lattice.cell_at(*start), self._lattice.cell_at(*end)
        if source >= 0 > target:
            end = self._shortened(start, end)
        with self._layers.lock:
            sight = self._view(see_through).sight
            share = 0.0 if source < 0 else sight.look(start, source, end, _NO_CELL)
        if share == math.inf:
            return end if target < 0 else None
        return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share

    def field_of_view(
        self, cells: Any, radius: float, see_through: Iterable[str]
    ) -> frozenset[Cell]:
        origins = as_list(cells, "cells", "cells, or one cell")
        if origins and type(origins[0]) is not tuple and isinstance(origins[0], numbers.Number):
            origins = [tuple(origins)]
        with self._layers.lock:
            seen = self._view(see_through).shadowcaster.look_from(origins, radius)
        if seen is None:
            self._layers.geometry.check_cells(origins)
        return frozenset(seen or ())

    def _shortened(self, start: Point, end: Point) -> Point:
        """Move a far end along its line to a nearer point off the map, so nothing overflows."""
        left, bottom, right, top = self._layers.geometry.bounds
        dx, dy, most = end[0] - start[0], end[1] - start[1], right - left + top - bottom
        if (longer := max(abs(dx), abs(dy))) <= most:
            return end
        return start[0] + dx / longer * most, start[1] + dy / longer * most

    def _view(self, see_through: Iterable[str]) -> _View:
        is_empty = isinstance(see_through, tuple) and not see_through
        clear = (
            () if is_empty else as_see_through(partial(check_terrain, self._layers), see_through)
        )
        view = self._views.get(clear)
        if view is None or view.opacity.is_outdated:
            if len(self._views) == _VIEWS_KEPT:
                self._views.clear()
            view = self._views[clear] = _View(
                Opacity(self._layers, self._lattice, self._rules, clear)
            )
        return view


class _View:
    """The kernels for one `Opacity`, each made when it is first needed."""

    def __init__(self, opacity: Opacity) -> None:
        self.opacity, self.sight = opacity, opacity.sight()

    @cached_property
    def shadowcaster(self) -> Shadowcaster:
        return Shadowcaster(self.sight)

    @cached_property
    def outlines(self) -> OutlineSight:
        return OutlineSight(self.opacity)
