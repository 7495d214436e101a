"""GridLayers: a grid's arrays and the edits to them, for the package's own use."""

from __future__ import annotations

import functools
import math
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import Cell, Geometry
from navmesh_grid.grid.edit_log import EditLog
from navmesh_grid.grid.handles import Link, Obstacle
from navmesh_grid.grid.outlines import Outlines
from navmesh_grid.grid.tables import GROUND, WALL

_GROUND_ID, _WALL_ID = 0, 1
_MAX_TERRAINS = 65536


class GridLayers:
    """Arguments are already checked. A reader holds `lock`, and changes nothing but by the methods.

    Arrays are indexed ``[y, x]``, and a cell's *position* is its index once they are flattened. An
    edit that is interrupted, as by Ctrl+C, is either finished or taken back.

    Attributes:
        costs: The present costs, infinite under an obstacle.
        terrain: Indexes into `names`.
        fences: A bit for each direction in ``geometry.STEPS`` that something solid bars, set from
            both sides. None if there are none. Only readers one cell wide see changes to it.
        named_fences: The same for the fences of each terrain name. With none, all are "wall".
        forbidden: The same for steps that may not be taken though nothing solid is in the way, and
            which may be allowed from the other side. It is fixed before the first reader comes.
        outlines: The true shapes of the walls, if any were drawn.
        subdivide: How many cells lie along the side of one of the map's tiles.
        obstacles: By position, those on the cell, oldest first.
        covered: By position, the ground's cost under them.
        built_over: By position, the index of the name that a wall built there has replaced.
        links: Oldest first.
    """

    def __init__(self, geometry: Geometry, costs: NDArray[np.float64]) -> None:
        self.geometry, self.costs = geometry, costs
        self.terrain = np.isinf(costs).astype(np.uint16)
        self.names = [GROUND, WALL]
        self.ids = {GROUND: _GROUND_ID, WALL: _WALL_ID}
        self.fences: NDArray[np.uint8] | None = None
        self.named_fences: dict[str, NDArray[np.uint8]] = {}
        self.forbidden: NDArray[np.uint8] | None = None
        self.outlines: Outlines | None = None
        self.subdivide = 1
        self.obstacles: dict[int, list[Obstacle]] = {}
        self.covered: dict[int, float] = {}
        self.built_over: dict[int, int] = {}
        self.links: dict[Link, None] = {}
        self.log = EditLog(costs.size)
        self.lock = threading.RLock()

    @property
    def has_outlines(self) -> bool:
        """Whether some wall is anything but whole cells."""
        with self.lock:
            return self.outlines is not None and len(self.outlines.pieces.positions) > 0

    def positions(self, cells: Iterable[Cell]) -> list[int]:
        (left, top), width = self.geometry.origin, self.geometry.width
        return [(y - top) * width + x - left for x, y in cells]

    def ground_name(self, position: int) -> str:
        """Return a cell's terrain name, whatever obstacles stand on it."""
        return self.names[int(self.terrain.item(position))]

    def fences_of(self, counts: Callable[[str], bool]) -> NDArray[np.uint8] | None:
        """Return `fences`, less those whose terrain names do not count."""
        if self.fences is None:
            return None
        named = self.named_fences or {WALL: self.fences}
        kept = [bits for name, bits in named.items() if counts(name)]
        if len(kept) == len(named):
            return self.fences
        return functools.reduce(np.bitwise_or, kept) if kept else None

    def terrain_id(self, name: str) -> int:
        """Return a name's index in `names`, adding it if it is new."""
        if not isinstance(name, str):
            raise InvalidTypeError(f"terrain {name!r} is not a name; it must be a string.")
        with self.lock:
            if name not in self.ids:
                if len(self.names) == _MAX_TERRAINS:
                    raise InvalidValueError(
                        f"a grid is limited to {_MAX_TERRAINS:,} terrain names."
                    )
                # One statement, so that an interruption cannot list the name twice.
                self.ids[name], self.names[len(self.names) :] = len(self.names), [name]
            return self.ids[name]

    def name_cells(self, indexes: NDArray[Any], names: Sequence[str]) -> None:
        """Name every cell of a new grid, from a table of indexes into `names`."""
        ids = {name: self.terrain_id(name) for name in dict.fromkeys(names)}
        self.terrain = np.array([ids[name] for name in names], np.uint16)[indexes]

    def set_ground(self, positions: list[int], costs: list[float], terrain: str | None) -> None:
        named = None if terrain is None else self.terrain_id(terrain)
        present, names = self.costs.reshape(-1), self.terrain.reshape(-1)

        def write() -> None:
            self.log.note(positions)
            if self.outlines is not None:
                self.outlines.repainted.update(positions)
            for position, cost in zip(positions, costs, strict=True):
                if position in self.covered:
                    self.covered[position] = cost
                else:
                    present[position] = cost
                name = names.item(position)
                if named is not None:
                    names[position] = named
                elif cost == math.inf:
                    if name not in (_GROUND_ID, _WALL_ID):
                        self.built_over[position] = name
                    names[position] = _WALL_ID
                elif name == _WALL_ID:
                    names[position] = self.built_over.get(position, _GROUND_ID)
                if named is not None or cost < math.inf:
                    self.built_over.pop(position, None)

        self._edit(write, if_interrupted=write)

    def add_obstacle(self, obstacle: Obstacle) -> None:
        if obstacle.terrain is not None:
            self.terrain_id(obstacle.terrain)
        positions, present = self.positions(obstacle.cells), self.costs.reshape(-1)

        def cover() -> None:
            self.log.note(positions)
            for position in positions:
                self.covered.setdefault(position, present.item(position))
                self.obstacles.setdefault(position, []).append(obstacle)
                present[position] = math.inf

        self._edit(cover, if_interrupted=obstacle.remove)

    def remove_obstacle(self, obstacle: Obstacle) -> None:
        positions, present = self.positions(obstacle.cells), self.costs.reshape(-1)

        def uncover() -> None:
            self.log.note(positions)
            for position in positions:
                others = [each for each in self.obstacles.get(position, ()) if each is not obstacle]
                if others:
                    self.obstacles[position] = others
                elif position in self.covered:
                    self.obstacles.pop(position, None)
                    present[position] = self.covered[position]
                    del self.covered[position]

        self._edit(uncover, if_interrupted=uncover)

    def add_link(self, link: Link) -> None:
        with self.lock:
            self.log.note((), links=True)
            self.links[link] = None

    def remove_link(self, link: Link) -> None:
        with self.lock:
            if link in self.links:
                self.log.note((), links=True)
                del self.links[link]

    def _edit(self, change: Callable[[], None], if_interrupted: Callable[[], None]) -> None:
        with self.lock:
            try:
                change()
            except BaseException:
                if_interrupted()
                raise

    def __getstate__(self) -> dict[str, Any]:
        """Take a snapshot, since another thread may edit the grid while it is being written out."""
        with self.lock:
            state = vars(self).copy()
            for key in ("costs", "terrain", "names", "ids", "covered", "built_over", "links"):
                state[key] = state[key].copy()
            state["obstacles"] = {cell: stack.copy() for cell, stack in self.obstacles.items()}
            if self.outlines is not None:
                state["outlines"] = replace(self.outlines, repainted=self.outlines.repainted.copy())
            state["log"] = EditLog(self.costs.size, self.log.version)
        del state["lock"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, lock=threading.RLock())
