"""GridLayers: a grid's arrays and the edits to them, for the package's own use."""

from __future__ import annotations

import functools
import math
import threading
from collections.abc import Callable, Collection, Container, Iterable, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import Cell, Geometry
from navmesh_grid.grid.edit_log import EditLog
from navmesh_grid.grid.fences import BarredSteps, Bits, Step, side_between, steps_across
from navmesh_grid.grid.handles import Fence, Link, Obstacle
from navmesh_grid.grid.origins import Origins
from navmesh_grid.grid.outlines import Collider, Outlines
from navmesh_grid.grid.tables import GROUND, WALL
from navmesh_grid.kernels.inlined import polygons

_GROUND_ID, _WALL_ID = 0, 1
MAX_TERRAINS = 65536
_EDITED = (
    *("costs", "terrain", "names", "ids", "covered", "built_over"),
    *("links", "placed", "fences", "forbidden", "outlines"),
)


class Watch(Protocol):
    """Follows the sprites that a game has given as a grid's walls."""

    def sync(self) -> None: ...

    def look(self, seconds: float) -> None: ...

    def leave_out(self, crowd: Container[Any], bodies: Iterable[Any]) -> None: ...

    def players(self) -> list[tuple[Any, Container[Any]]]: ...


class GridLayers:
    """Arguments are already checked. Hold `lock` to read, and make changes only by the methods.

    Arrays are indexed ``[y, x]``, and a cell's *position* is its index once they are flattened. An
    edit that is interrupted, as by Ctrl+C, is either finished or taken back.

    Attributes:
        costs: The present costs, infinite under an obstacle.
        terrain: Indexes into `names`.
        fences: The steps that something solid bars, from both sides.
        forbidden: The steps that may not be taken though nothing solid is in the way. They may be
            allowed from the other side.
        outlines: The true shapes of the walls and obstacles.
        origins: What made the walls that came with the map.
        watch: None if no sprites were given as walls, and in a copy.
        subdivide: How many cells lie along the side of one of the map's tiles.
        obstacles: By position, the obstacles on the cell, oldest first.
        covered: By position, the cost of the ground under those obstacles.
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
        self.outlines = Outlines(costs.size)
        self.origins = Origins()
        self.watch: Watch | None = None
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
            figures = self.outlines.figures
            return bool(self.outlines.partial or (figures and len(figures.pieces.positions)))

    def partial_cells(self) -> list[int]:
        """Return the positions at which `ground_beside` may differ from the whole cell."""
        figures = self.outlines.figures
        return [*self.outlines.partial, *(figures.beside if figures else ())]

    def ground_beside(self, position: int) -> tuple[float, str]:
        """Return the cost and name of a cell's ground, beside any walls that cover only a part."""
        outlines = self.outlines
        for collider in outlines.colliders.get(position, ()):
            if collider.pieces[position] is None:
                return math.inf, collider.terrain
        cost, name = outlines.beneath.get(position) or self.ground_at(position)
        if cost == math.inf:
            cost, name = outlines.beside_figure(position) or (cost, name)
        return cost, self.names[name]

    def is_solid_sprite(self, sprite: Any) -> bool:
        """Tell whether a wall or an obstacle has the shape of a sprite, and follows that sprite."""
        outlines = self.outlines
        is_sprite = hasattr(sprite, "hit_box") and math.isfinite(sum(sprite.position))
        if not (is_sprite and (outlines.colliders or outlines.shapes)):
            return False
        if not self.geometry.contains(cell := self.geometry.cell_at(sprite.position)):
            return False
        with self.lock:
            [position] = self.positions([cell])
            shapes = map(outlines.shapes.get, self.obstacles.get(position, ()))
            colliders = *outlines.colliders.get(position, ()), *filter(None, shapes)
        return any(each.owner is sprite for each in colliders)

    def ground_at(self, position: int) -> tuple[float, int]:
        """Return a cell's cost and the index of its name, whatever obstacles stand on it."""
        return self.covered.get(position, self.costs.item(position)), self.terrain.item(position)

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
                if len(self.names) == MAX_TERRAINS:
                    raise InvalidValueError(f"a grid is limited to {MAX_TERRAINS:,} terrain names.")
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
            self._repaint(positions)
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

            self.review_outlines(positions if self.outlines.is_in_use else [])

        self.edit(write, if_interrupted=write)

    def _repaint(self, positions: list[int]) -> None:
        """Take out of some cells the figures and colliders that make them walls."""
        outlines = self.outlines
        if outlines.figures is not None:
            outlines.repainted.update(positions)
        for position in filter(outlines.beneath.__contains__, positions):
            present = outlines.colliders[position]
            lines = tuple(each for each in present if each.number == polygons.FENCE)
            outlines.colliders[position] = lines
            del outlines.beneath[position]

    def review_outlines(self, positions: Collection[int]) -> None:
        """Note that the shapes in some cells may have changed."""
        outlines = self.outlines
        for position in positions:
            if not (colliders := outlines.colliders.get(position, ())):
                outlines.colliders.pop(position, None)
            pieces = [each.pieces[position] for each in colliders]
            for obstacle in self.obstacles.get(position, ()) if outlines.shapes else ():
                pieces.append(outlines.piece_of(obstacle, position))
            if any(pieces):
                outlines.partial.add(position)
            else:
                outlines.partial.discard(position)
        if positions:
            outlines.log.note(positions)

    def put_ground(self, position: int, cost: float, name: int) -> None:
        """Set what `ground_at` returns. The caller notes the edit."""
        if position in self.covered:
            self.covered[position] = cost
        else:
            self.costs.flat[position] = cost
        self.terrain.flat[position] = name

    def redraw_fences(self, named: dict[str, Bits]) -> None:
        """Replace the drawn fences."""
        before, differs = self.fences.drawn, np.zeros(self.costs.shape, bool)
        # Every name is kept, so that readers still look at its fences and see that they have gone.
        named = {name: np.zeros_like(bits) for name, bits in before.items()} | named
        for name, bits in named.items():
            differs |= bits != before.get(name, 0)
        if differs.any():
            self.log.note(np.flatnonzero(differs).tolist(), fences=True)
            self.fences.drawn = named

    def reshape(self, obstacle: Obstacle, shape: Collider) -> None:
        """Give an obstacle a hit box that lies on just its cells."""

        def write() -> None:
            self.outlines.shapes[obstacle] = shape
            self.review_outlines(shape.cells)

        self.edit(write, if_interrupted=write)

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

        self.edit(cover, if_interrupted=obstacle.remove)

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
            if obstacle in self.outlines.shapes:
                self.review_outlines(positions)
                del self.outlines.shapes[obstacle]

        self.edit(uncover, if_interrupted=uncover)

    def add_link(self, link: Link) -> None:
        if link.terrain is not None:
            self.terrain_id(link.terrain)
        with self.lock:
            self.log.note_link(link)
            self.links[link] = None

    def add_fence(self, fence: Fence) -> None:
        self.edit(lambda: self._set_fence(fence, True), if_interrupted=fence.remove)

    def take_away(self, handle: Obstacle | Fence | Link) -> None:
        with self.lock:
            if isinstance(handle, Obstacle):
                self._remove_obstacle(handle)
            elif isinstance(handle, Fence) and handle in self.placed:
                clear = functools.partial(self._set_fence, handle, False)
                self.edit(clear, if_interrupted=clear)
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

    def edit(self, change: Callable[[], None], if_interrupted: Callable[[], None]) -> None:
        """Make a change under the lock. If an exception stops it, finish it or take it back."""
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
            state.update(log=EditLog(self.costs.size, self.log.version), watch=None)
        del state["lock"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, lock=threading.RLock())
