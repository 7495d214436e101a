"""Writes a search's scores on its cells."""

from __future__ import annotations

import math
from collections.abc import Mapping

import arcade
from pyglet.graphics import Batch
from pyglet.math import Mat4, Vec3

from navmesh_grid.geometry import Cell, Geometry

_SMALLEST = 22  # The narrowest cell, in pixels, that has room for f.
_ROOMY = 44  # The narrowest that has room for g and h as well.
_MOST = 400
_INK = (20, 24, 32, 255)


class Scores:
    """Text is slow to lay out, so a cell keeps its labels for as long as its scores hold."""

    def __init__(self, geometry: Geometry) -> None:
        self._geometry, self._batch, self._scale = geometry, Batch(), 0.0
        self._labels: dict[tuple[Cell, tuple[float, float]], list[arcade.Text]] = {}

    def draw(
        self,
        context: arcade.ArcadeContext,
        scores: Mapping[Cell, tuple[float, float]],
        pixel: float,
    ) -> None:
        """Draw (g, h) by cell, where one pixel is `pixel` world units wide."""
        # Glyphs are made at, or just under, their size on screen, so they stay whole at any zoom.
        scale = 2 ** (math.floor(1e-3 - 8 * math.log2(pixel)) / 8)
        side = min(self._geometry.cell_size) * scale
        wanted = dict.fromkeys(list(scores.items())[: _MOST if side >= _SMALLEST else 0])
        for key in [key for key in self._labels if key not in wanted or scale != self._scale]:
            for label in self._labels.pop(key):
                label.batch = None  # type: ignore[assignment]
        self._scale = scale
        for key in wanted:
            if key not in self._labels:
                self._labels[key] = self._write(key[0], *key[1], side)
        view = context.view_matrix
        context.view_matrix = view @ Mat4.from_scale(Vec3(1 / scale, 1 / scale, 1))
        try:
            self._batch.draw()
        finally:
            context.view_matrix = view

    def _write(self, cell: Cell, g: float, h: float, side: float) -> list[arcade.Text]:
        x, y = (round(each * self._scale) for each in self._geometry.center_of(cell))
        lines = [(_short(g + h), 0.0, 0.3)]
        if side >= _ROOMY:
            lines = [(_short(g + h), 0.12, 0.24), (f"{_short(g)}+{_short(h)}", -0.22, 0.145)]
        return [
            arcade.Text(
                text,
                x,
                y + round(rise * side),
                _INK,
                min(size * side, 96),
                anchor_x="center",
                anchor_y="center",
                batch=self._batch,
            )
            for text, rise, size in lines
        ]


def _short(score: float) -> str:
    return f"{score:.1f}".removesuffix(".0") if score < 100 else f"{score:.0f}"
