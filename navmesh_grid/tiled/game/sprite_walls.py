"""SpriteWalls: keeps a grid's walls the same as the game's wall sprites."""

from __future__ import annotations

import math
import weakref
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Point
from navmesh_grid.grid import GridLayers
from navmesh_grid.grid.colliders import replace_colliders
from navmesh_grid.grid.outlines import Collider
from navmesh_grid.kernels.inlined import polygons
from navmesh_grid.tiled.game.blockers import Blockers, is_solid
from navmesh_grid.tiled.game.cutter import Cutter
from navmesh_grid.tiled.game.solids import corners_of_shape, corners_of_sprite
from navmesh_grid.tiled.game.sweep import Changes, Sweep
from navmesh_grid.tiled.game.walls import Home
from navmesh_grid.tiled.rasterise.painter import Painter, Painting

_SWEEP = 0.24  # The most seconds between two looks at a wall.
_SHORTEST_FRAME = 1e-6


class SpriteWalls:
    """A *wall* here is a sprite or a Pymunk shape. Arcade tells nobody when one changes.

    Args:
        painting: The painting of the map without these walls.
        home_of: Says where a sprite belongs. It is given None for a shape that has no sprite.
    """

    def __init__(
        self,
        layers: GridLayers,
        blockers: Blockers,
        painter: Painter,
        painting: Painting,
        home_of: Callable[[Any], Home],
    ) -> None:
        self._layers, self._blockers, self._home_of = weakref.proxy(layers), blockers, home_of
        self._painter, self._painting = painter, painting
        self._cutter = Cutter(layers, painter.coverage, painter.slack)
        self._sprites, self._shapes = Sweep(_poses_of_sprites), Sweep(_poses_of_shapes)
        self._crowds = weakref.WeakSet[Container[Any]]()
        self._left_out: set[Any] = set()
        self._colliders: dict[Any, Collider] = {}
        self._lines: dict[Any, tuple[Home, list[Point]]] = {}
        self._is_up_to_date = False  # Whether the grid matches what `blockers` holds.
        self._opened = painting.opened.reshape(-1).data if painting.opened.any() else None
        self.sync()

    def count_in(self, painting: Painting) -> None:
        """Add the cells and steps that the walls now block to a painting's counts."""
        ranks = np.zeros_like(painting.walls)
        flat = ranks.reshape(-1).data
        for collider in sorted(self._colliders.values(), key=lambda each: each.rank):
            for position in collider.cells:
                flat[position] = collider.rank
        painting.count(ranks, self._draw_lines())

    def sync(self) -> None:
        """Take in every change now."""
        self.look(_SWEEP)

    def look(self, seconds: float) -> None:
        """Look at as many walls as a frame of some length calls for."""
        frames = max(math.floor(_SWEEP / max(seconds, _SHORTEST_FRAME)), 1)
        sprites, shapes = self._sprites, self._shapes
        with self._layers.lock:
            # After an error the lists are read again, since the game may have removed the cause.
            was_up_to_date, self._is_up_to_date = self._is_up_to_date, False
            if frames == 1 or not was_up_to_date or (sprites.is_over and shapes.is_over):
                of_sprites, of_shapes = self._list_changes(was_up_to_date)
                sprites.begin()
                shapes.begin()
                if of_sprites or of_shapes:
                    # All in one edit, so that a `sync` which raises changes nothing.
                    of_sprites = sprites.changes_ahead(frames) | of_sprites
                    self._apply(of_sprites, shapes.changes_ahead(frames) | of_shapes)
                    sprites.begin()
                    shapes.begin()
            of_sprites, of_shapes = sprites.changes_ahead(frames), shapes.changes_ahead(frames)
            if of_sprites or of_shapes:
                self._apply(of_sprites, of_shapes)
            sprites.move_on(frames)
            shapes.move_on(frames)
            self._is_up_to_date = True

    def leave_out(self, crowd: Container[Any], bodies: Iterable[Any]) -> None:
        """Stop counting some bodies as walls while they are in a crowd, or a similar collection."""
        with self._layers.lock:
            self._crowds.add(crowd)
            known = [each for each in bodies if isinstance(each, Hashable)]
            sprites = [each for each in known if each in self._sprites.poses]
            shapes = [*filter(self._shapes.poses.get, map(self._blockers.shape_of.get, known))]
            if sprites or shapes:
                self._left_out.update(sprites, shapes)
                self._apply(dict.fromkeys(sprites), dict.fromkeys(shapes))

    def players(self) -> list[tuple[Any, Container[Any]]]:
        """Return the players to which a body in a crowd may be a wall, each with its walls."""
        return self._blockers.stopped if self._left_out else []

    def _list_changes(self, was_up_to_date: bool) -> list[Changes]:
        """Return the sprites, and the shapes, that have become walls or are walls no longer."""
        blockers, crowds = self._blockers, list(self._crowds)

        def is_in_crowd(wall: Any) -> bool:
            return any(blockers.shapes.get(wall, wall) in crowd for crowd in crowds)

        if not blockers.refresh() and was_up_to_date and all(map(is_in_crowd, self._left_out)):
            return [{}, {}]
        changes, left_out = [], set[Any]()
        for sweep, present in ((self._sprites, blockers.sprites), (self._shapes, blockers.shapes)):
            come = [each for each in present if each not in sweep.poses]
            left_out.update(filter(is_in_crowd, come if crowds else ()))
            gone = dict.fromkeys(sweep.poses.keys() - present.keys())
            changes.append(gone | sweep.read([each for each in come if each not in left_out]))
        self._left_out = left_out
        return changes

    def _apply(self, of_sprites: Changes, of_shapes: Changes) -> None:
        """Edit the grid. If any wall raises an error, nothing is changed."""
        owners, new = self._blockers.shapes, dict[Any, tuple[Home, list[Point]]]()
        for sprite, pose in of_sprites.items():
            if pose and (corners := corners_of_sprite(sprite)):
                new[sprite] = self._home_of(sprite), corners
        for shape, pose in of_shapes.items():
            if pose and (corners := corners_of_shape(shape, owners[shape])):
                new[shape] = self._home_of(owners[shape]), corners
        changed, come = [*of_sprites, *of_shapes], {wall: self._cut(*new[wall]) for wall in new}
        gone = list(filter(None, map(self._colliders.get, changed)))
        for wall, collider in come.items():
            collider.owner = owners.get(wall) or wall
        lines = {wall: new[wall] for wall, each in come.items() if each.number == polygons.FENCE}
        redraws = bool(lines) or not self._lines.keys().isdisjoint(changed)

        def write() -> None:
            replace_colliders(self._layers, gone, come.values(), self._painting.walls)
            for wall in changed:
                self._colliders.pop(wall, None)
                self._lines.pop(wall, None)
            self._colliders |= come
            self._lines |= lines
            if redraws:
                self._draw_lines()
            self._sprites.record(of_sprites)
            self._shapes.record(of_shapes)

        self._layers.edit(write, if_interrupted=write)

    def _cut(self, home: Home, corners: list[Point]) -> Collider:
        """Make a collider, which is absent from each cell that something above it has opened."""
        rank, terrain, layer = home
        collider, opened = self._cutter.cut(corners, terrain, rank), self._opened
        collider.layer = layer
        if opened is not None:
            collider.pieces = {at: its for at, its in collider.pieces.items() if opened[at] <= rank}
        return collider

    def _draw_lines(self) -> NDArray[np.int64]:
        """Make fences of the walls that have no width. Return, by rank, the steps that they bar."""
        by_home: dict[Home, list[list[Point]]] = defaultdict(list)
        for home, ends in self._lines.values():
            by_home[home].append(ends)
        named, steps = dict(self._painting.fences), np.zeros_like(self._painting.steps)
        for (rank, terrain, _), lines in by_home.items():
            fences = self._painter.fences_along(lines, rank, self._painting.opened)
            named[terrain] = np.bitwise_or(fences.bits, named.get(terrain, 0), dtype=np.uint8)
            steps[rank] += fences.steps[rank]
            self._layers.terrain_id(terrain)
        self._layers.redraw_fences(named)
        return steps


def _poses_of_sprites(sprites: list[Any]) -> list[Any]:
    """Arcade gives the very same list of corners until the hit box changes."""
    return [each.hit_box.get_adjusted_points() for each in sprites]


def _poses_of_shapes(shapes: list[Any]) -> list[Any]:
    return [(*each.body.position, each.body.angle) if is_solid(each) else () for each in shapes]
