"""Writes a search's scores on its cells."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

import arcade
from pyglet.graphics import Batch

from navmesh_grid.arcade.labels import Labels, text_scale
from navmesh_grid.geometry import Cell, Geometry

_SMALLEST = 22  # The narrowest cell, in pixels, that has room for f.
_ROOMY = 44  # The narrowest cell that has room for g and h as well.
_MOST = 400
_INK = (20, 24, 32, 255)


_Scored = tuple[Cell, tuple[float, float]]


class Scores:
    def __init__(self, geometry: Geometry) -> None:
        self._geometry, self._labels = geometry, Labels(partial(_write, geometry))

    def draw(
        self,
        context: arcade.ArcadeContext,
        scores: Mapping[Cell, tuple[float, float]],
        pixel: float,
    ) -> None:
        """Draw (g, h) by cell, where one pixel is `pixel` world units wide."""
        scale = text_scale(pixel)
        most = _MOST if min(self._geometry.cell_size) * scale >= _SMALLEST else 0
        self._labels.draw(context, dict.fromkeys(list(scores.items())[:most]), scale)


def _write(geometry: Geometry, scored: _Scored, scale: float, batch: Batch) -> list[arcade.Text]:
    (cell, (g, h)), side = scored, min(geometry.cell_size) * scale
    x, y = (round(each * scale) for each in geometry.center_of(cell))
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
            batch=batch,
        )
        for text, rise, size in lines
    ]


def _short(score: float) -> str:
    return f"{score:.1f}".removesuffix(".0") if score < 100 else f"{score:.0f}"
