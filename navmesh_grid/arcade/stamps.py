"""Draws any number of copies of one flat shape in a single call."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

import arcade
import numpy as np
from arcade.gl import BufferDescription
from numpy.typing import ArrayLike

from navmesh_grid.geometry import Point

_VERTEX = """
#version 330
uniform WindowBlock { mat4 projection; mat4 view; } window;
in vec2 corner;
in vec2 origin;
in vec2 along;
in vec4 tint;
in vec2 across;
out vec4 color;
out vec2 place;
void main() {
    vec2 point = origin + corner.x * along + corner.y * across;
    gl_Position = window.projection * window.view * vec4(point, 0.0, 1.0);
    color = tint / 255.0;
    place = corner;
}
"""
_FRAGMENT = """
#version 330
uniform vec2 radii;
in vec4 color;
in vec2 place;
out vec4 fragment;
void main() {
    if (length(place) < radii.x || length(place) > radii.y) discard;
    fragment = color;
}
"""

BAR = [(0.0, -0.5), (1.0, -0.5), (1.0, 0.5), (0.0, -0.5), (1.0, 0.5), (0.0, 0.5)]
TRIANGLE = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)]
ARROW = [(-0.25, -0.14), (0.3, 0.0), (-0.12, 0.0), (-0.25, 0.14), (0.3, 0.0), (-0.12, 0.0)]
_SQUARE = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
_UNCUT = 0.0, 1e30  # Radii between which any shape lies.

flatten = itertools.chain.from_iterable


def fan(outline: Sequence[Point]) -> list[Point]:
    """Return the triangles of a convex shape."""
    return [outline[k] for index in range(1, len(outline) - 1) for k in (0, index, index + 1)]


class Stamps:
    """Each copy has an origin, a vector for each of the shape's axes, and a colour."""

    def __init__(self, context: arcade.ArcadeContext, program: Any, shape: Sequence[Point]) -> None:
        self._program, self._corners, self._count = program, len(shape), 0
        self._radii = _UNCUT  # Only what lies between these distances from its origin is drawn.
        self._copies = context.buffer(reserve=40, usage="dynamic")
        corners = context.buffer(data=np.array(shape, np.float32).tobytes())
        fields = ["origin", "along", "across", "tint"]
        self._geometry = context.geometry(
            [
                BufferDescription(corners, "2f", ["corner"]),
                BufferDescription(self._copies, "2f 2f 2f 4f", fields, instanced=True),
            ],
            mode=context.TRIANGLES,
        )

    @classmethod
    def rings(cls, context: arcade.ArcadeContext, program: Any, inner: float) -> Stamps:
        """Return stamps of the band between the unit circle and a smaller one."""
        stamps = cls(context, program, fan(_SQUARE))
        stamps._radii = inner, 1.0
        return stamps

    @staticmethod
    def program(context: arcade.ArcadeContext) -> Any:
        return context.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)

    def set(self, origins: Any, along: ArrayLike, tints: ArrayLike, widths: ArrayLike = 1) -> None:
        """Set the copies. Each y axis is at right angles to `along`, and `widths` times as long."""
        across = np.reshape(along, (-1, 2))[:, ::-1] * (-1, 1) * np.reshape(widths, (-1, 1))
        self._write(origins, along, across, tints)

    def set_triangles(self, corners: Any, tints: ArrayLike) -> None:
        """With `TRIANGLE` as the shape, fill an (n, 3, 2) array of triangles."""
        first, second, third = corners.swapaxes(0, 1)
        self._write(first, second - first, third - first, tints)

    def _write(self, origins: Any, along: ArrayLike, across: ArrayLike, tints: ArrayLike) -> None:
        self._count = len(origins)
        if self._count:
            rows = np.empty((self._count, 10), np.float32)
            rows[:, :2], rows[:, 2:4], rows[:, 4:6], rows[:, 6:] = origins, along, across, tints
            self._copies.orphan(size=rows.nbytes)
            self._copies.write(rows.tobytes())

    def set_routes(self, routes: list[Sequence[Point]], tint: ArrayLike, thickness: float) -> None:
        """With `BAR` as the shape, join the points of each route in turn."""
        lines = dict.fromkeys(flatten(map(itertools.pairwise, routes)))  # A pack shares most.
        self.set_lines(np.fromiter(flatten(flatten(lines)), float), tint, thickness)

    def set_lines(self, ends: Any, tints: ArrayLike, thickness: float) -> None:
        """With `BAR` as the shape, join each pair of points."""
        ends = np.array(ends, float).reshape(-1, 2, 2)
        along = ends[:, 1] - ends[:, 0]
        self.set(ends[:, 0], along, tints, thickness / np.maximum(np.hypot(*along.T), 1e-9))

    def draw(self) -> None:
        if self._count:
            self._program["radii"] = self._radii
            self._geometry.render(self._program, vertices=self._corners, instances=self._count)
