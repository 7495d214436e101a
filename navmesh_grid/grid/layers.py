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
from navmesh_grid.grid.fences import BarredSteps, Step, side_between, steps_across
from navmesh_grid.grid.handles import Fence, Link, Obstacle
from navmesh_grid.grid.outlines import Outlines
from navmesh_grid.grid.tables import GROUND, WALL

_GROUND_ID, _WALL_ID = 0, 1
_MAX_TERRAINS = 65536
_EDITED = (
    *("costs", "terrain", "names", "ids", "covered", "built_over"),
    *("links", "placed", "fences", "forbidden"),
)


class GridLayers:
    """Arguments are already checked. A reader holds `lock`, and changes nothing but by the methods.

    Arrays are indexed ``[y, x]``, and a cell's *position* is its index once they are flattened. An
    edit that is interrupted, as by Ctrl+C, is either finished or taken back.

    Attributes:
        costs: The present costs, infinite under an obstacle.
        terrain: Indexes into `names`.
        fences: The steps that something solid bars, from both sides.
        forbidden: Those that may not be taken though nothing solid is in the way, and which may be
            allowed from the other side.
        outlines: The true shapes of the walls, if any were drawn.
        subdivide: How many cells lie along the side of one of the map's tiles.
        obstacles: By position, those on the cell, oldest first.
        covered: By position, the ground's cost under them.
        built_over: By position, the index of the name that a wall built there has replaced.
        links: Oldest first.
        placed: The fences that the game has added, oldest first.
    """

    def __init__(self, geometry: Geometry, costs: NDArray[np.float64]) -> None:
        self.geometry, self.costs = geometry, costs
        self.terrain = np.isinf(costs).astype(np.uint16)
        self.names = [GROUND, WALL]
        self.ids = {GROUND: _GROUND_ID, WALL: _WALL_ID}
        self.fences, self.forbidden = BarredSteps(costs.shape), BarredSteps(costs.shape)
        self.outlines: Outlines | None = None
        self.subdivide = 1
        self.obstacles: dict[int, list[Obstacle]] = {}
        self.covered: dict[int, float] = {}
        self.built_over: dict[int, int] = {}
        self.links: dict[Link, None] = {}
        self.placed: dict[Fence, None] = {}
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

    def _remove_obstacle(self, obstacle: Obstacle) -> None:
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
            self.log.note_link(link)
            self.links[link] = None

    def add_fence(self, fence: Fence) -> None:
        self._edit(lambda: self._set_fence(fence, True), if_interrupted=fence.remove)

    def take_away(self, handle: Obstacle | Fence | Link) -> None:
        with self.lock:
            if isinstance(handle, Obstacle):
                self._remove_obstacle(handle)
            elif isinstance(handle, Fence) and handle in self.placed:
                clear = functools.partial(self._set_fence, handle, False)
                self._edit(clear, if_interrupted=clear)
            elif isinstance(handle, Link) and handle in self.links:
                self.log.note_link(handle)
                del self.links[handle]

    def _set_fence(self, fence: Fence, is_present: bool) -> None:
        self.placed[fence] = None  # Until the very end, so that an interrupted edit can be redone.
        steps: list[Step] = []
        for a, b in [(fence.a, fence.b), (fence.b, fence.a)][: 1 if fence.one_way else 2]:
            side = side_between(self.geometry, a, b)
            assert side is not None
            positions, directions = steps_across(self.geometry, np.array([a]), side)
            steps += zip(positions.tolist(), directions.tolist(), strict=True)
        self.log.note({position for position, _ in steps}, fences=not fence.one_way)
        (self.forbidden if fence.one_way else self.fences).set(fence, steps, is_present)
        if not is_present:
            del self.placed[fence]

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
            state.update({key: state[key].copy() for key in _EDITED})
            state["obstacles"] = {cell: stack.copy() for cell, stack in self.obstacles.items()}
            if self.outlines is not None:
                state["outlines"] = replace(self.outlines, repainted=self.outlines.repainted.copy())
            state["log"] = EditLog(self.costs.size, self.log.version)
        del state["lock"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, lock=threading.RLock())
