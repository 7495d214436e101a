"""PlatformView: the overlay's picture of a platformer's spots and moves, at the body's feet."""

from __future__ import annotations

import itertools
from typing import Any

import arcade
import numpy as np

from navmesh_grid.arcade.grid_view import Box, Shown
from navmesh_grid.arcade.stamps import BAR, Stamps
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.platforms import PlatformNavigator
from navmesh_grid.platforms.graph import PlatformGraph
from navmesh_grid.platforms.lift_moves import halted
from navmesh_grid.strict import internals

_SPOT, _LINK = (255, 255, 255, 235), (90, 235, 120, 235)
_JUMP, _FALL, _RIDE = (255, 170, 40, 120), (70, 170, 255, 150), (215, 110, 255, 80)
_TICKS_PER_LINE = 3


class PlatformView:
    """Batches the moves near the view, and does so again only when the view or level changes."""

    def __init__(self, nav: PlatformNavigator) -> None:
        self._nav = nav
        self._made_from: tuple[PlatformGraph, int] | None = None
        self._box: Box = (0, 0, 0, 0)
        self._pixel = 0.0

    def prepare(self, context: arcade.ArcadeContext, program: Any) -> None:
        self._lines = Stamps(context, program, BAR)
        self._dots = Stamps.rings(context, program, inner=0.0)
        self._made_from = None

    def draw(self, shown: Shown, box: Box, pixel: float) -> None:
        if shown.costs:
            internals(self._nav).ask(lambda graph: self._catch_up(graph, box, pixel))
            self._lines.draw()
            self._dots.draw()

    def _catch_up(self, graph: PlatformGraph, box: Box, pixel: float) -> None:
        (left, bottom, right, top), old = box, self._box
        is_inside = old[0] <= left and old[1] <= bottom and right <= old[2] and top <= old[3]
        if not is_inside or self._made_from != (graph, graph.repairs.revision):
            dx, dy = (right - left) / 2, (top - bottom) / 2
            self._box = left - dx, bottom - dy, right + dx, top + dy
            self._trace(graph)
            self._made_from, self._pixel = (graph, graph.repairs.revision), 0.0
        if pixel != self._pixel:
            self._lines.set_lines(self._ends, self._tints, 1.5 * pixel)
            self._dots.set(self._places, (3 * pixel, 0), _SPOT)
            self._pixel = pixel

    def _trace(self, graph: PlatformGraph) -> None:
        spots, body = graph.spots, graph.level.body
        feet = np.array([(body.left + body.right) / 2, body.bottom])
        near = [spots.at(index) for index in spots.tried_in(*self._box)]
        still = [spot for spot in near if spot.kind in (platforms.GROUND, platforms.RUNG)]
        ends, tints = [], []
        with halted(graph.level, {}):
            for move in (move for spot in near for move in spot.moves):
                *points, last = graph.surveyor.trace(move)
                lines = list(itertools.pairwise([*points[::_TICKS_PER_LINE], last]))
                tint = _FALL if move.launch < platforms.JUMP and not move.air_jumps else _JUMP
                ends += lines
                tints += [tint if move.trace is None else _RIDE] * len(lines)
        for spot in still:
            if spot.after >= 0:
                ends.append(((spot.x, spot.y), (spots.at(spot.after).x, spots.at(spot.after).y)))
                tints.append(_LINK)
        self._ends, self._tints = np.reshape(ends, (-1, 2, 2)) + feet, tints
        self._places = np.reshape([(spot.x, spot.y) for spot in still], (-1, 2)) + feet
