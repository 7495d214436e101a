"""Shapes and text, named afresh each frame and drawn in two batches."""

from __future__ import annotations

import itertools
import math
from array import array
from collections.abc import Hashable, Sequence

import arcade
from arcade.gl import BufferDescription
from pyglet.graphics import Batch

from navmesh_grid import Point

Color = tuple[int, ...]

PANEL, RAISED, LINE = (27, 32, 45), (44, 52, 71), (72, 82, 107)
TEXT, MUTED, INK = (240, 242, 247), (160, 170, 192), (30, 30, 44)
GOLD, RED, GREEN, BLUE = (255, 210, 77), (240, 82, 76), (126, 217, 122), (96, 170, 255)
WHITE = (255, 255, 255)

_VERTEX_SHADER = """#version 330
uniform WindowBlock { mat4 projection; mat4 view; } window;
uniform float scale;
in vec2 position;
in float edge;
in vec4 color;
out float outward;
out vec4 tint;
void main() {
    gl_Position = window.projection * window.view * vec4(position * scale, 0.0, 1.0);
    outward = edge;
    tint = color / 255.0;
}
"""
# `outward` reaches 1 or -1 on an edge that should be smooth, and the last pixel before it fades.
_FRAGMENT_SHADER = """#version 330
in float outward;
in vec4 tint;
out vec4 pixel;
void main() {
    float pixels_inside = (1.0 - abs(outward)) / max(fwidth(outward), 1e-6);
    pixel = vec4(tint.rgb, tint.a * clamp(pixels_inside + 0.15, 0.0, 1.0));
}
"""
_CIRCLE = [(math.cos(i * math.tau / 24), math.sin(i * math.tau / 24)) for i in range(25)]


def faded(color: Color, opacity: float) -> Color:
    return (*color[:3], round(255 * opacity))


def mixed(a: Color, b: Color, share: float) -> Color:
    return tuple(round(low + (high - low) * share) for low, high in zip(a, b, strict=True))


class Canvas:
    """Collects shapes and text until `flush` draws them, the text on top.

    Attributes:
        scale: Enlarges everything. Text is laid out at its final size, so it stays sharp.
    """

    def __init__(self) -> None:
        self.scale = 1.0
        self._context = context = arcade.get_window().ctx
        self._program = context.program(
            vertex_shader=_VERTEX_SHADER, fragment_shader=_FRAGMENT_SHADER
        )
        self._buffer = context.buffer(reserve=28, usage="stream")
        layout = BufferDescription(self._buffer, "2f 1f 4f", ["position", "edge", "color"])
        self._geometry = context.geometry([layout], mode=context.TRIANGLES)
        self._vertices = array("f")
        self._batch = Batch()
        self._labels: dict[Hashable, arcade.Text] = {}
        self._stale_labels: dict[Hashable, arcade.Text] = {}

    def polygon(self, points: Sequence[Point], color: Color) -> None:
        """Fill a shape that can be seen whole from its first point."""
        self._fan(points[0], points[1:], color, edge=0)

    def _fan(self, hub: Point, rim: Sequence[Point], color: Color, edge: float) -> None:
        rgba = (*color, 255)[:4]
        for a, b in itertools.pairwise(rim):
            self._vertices.extend((*hub, 0, *rgba, *a, edge, *rgba, *b, edge, *rgba))

    def box(
        self, x: float, y: float, width: float, height: float, color: Color, radius: float = 0
    ) -> None:
        """Fill a rectangle, given its bottom-left corner."""
        left, right = x + radius, x + width - radius
        bottom, top = y + radius, y + height - radius
        outline = [(right, top), (left, top), (left, bottom), (right, bottom)]
        rim = [
            (u + radius * dx, v + radius * dy)
            for quarter, (u, v) in enumerate(outline)
            for dx, dy in _CIRCLE[6 * quarter : 6 * quarter + 7 : 2 if radius else 7]
        ]
        self._fan((x + width / 2, y + height / 2), [*rim, rim[0]], color, edge=radius > 0)

    def disc(self, at: Point, radius: float, color: Color) -> None:
        rim = _CIRCLE[:: 1 if radius > 6 else 3]
        self._fan(at, [(at[0] + radius * x, at[1] + radius * y) for x, y in rim], color, edge=1)

    def ring(self, at: Point, radius: float, color: Color, width: float) -> None:
        self.line([(at[0] + radius * x, at[1] + radius * y) for x, y in _CIRCLE], color, width)

    def line(self, points: Sequence[Point], color: Color, width: float) -> None:
        rgba = (*color, 255)[:4]
        for (x, y), (u, v) in itertools.pairwise(points):
            if length := math.hypot(u - x, v - y):
                dx, dy = (y - v) * width / 2 / length, (u - x) * width / 2 / length
                a, b = (x + dx, y + dy, 1, *rgba), (u + dx, v + dy, 1, *rgba)
                c, d = (u - dx, v - dy, -1, *rgba), (x - dx, y - dy, -1, *rgba)
                self._vertices.extend((*a, *b, *c, *a, *c, *d))

    def trail(self, points: Sequence[Point], color: Color, width: float) -> None:
        """Draw a line with round joints and a dark edge, which shows on any ground."""
        for paint, thickness in ((INK, width * 1.9), (color, width)):
            self.line(points, paint, thickness)
            for point in points:
                self.disc(point, thickness / 2, paint)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 11,
        color: Color = TEXT,
        *,
        bold: bool = False,
        align: str = "left",
        wrap: int | None = None,
        key: Hashable = None,
    ) -> tuple[float, float]:
        """Write a line centred on `y` or, with a width to `wrap` at, a paragraph below it.

        Laying text out is slow, so a label is kept while each frame names it again: by its
        place, or by `key` if it moves.

        Returns:
            Its width and height.
        """
        x, y, size = round(x * self.scale), round(y * self.scale), round(2 * size * self.scale) / 2
        wrap = wrap and round(wrap * self.scale)
        key = key or (x, y), size, color, bold, align, wrap
        label = self._stale_labels.pop(key, None) or self._labels.get(key)
        if label is None:
            label = arcade.Text(
                text,
                x,
                y,
                arcade.types.Color.from_iterable(color),
                size,
                width=wrap,
                font_name="Liberation Sans",
                bold=bold,
                anchor_x=align,
                anchor_y="top" if wrap else "center",
                multiline=bool(wrap),
                batch=self._batch,
            )
        if label.text != text:
            label.text = text
        if (label.x, label.y) != (x, y):
            label.position = x, y
        self._labels[key] = label
        return label.content_width / self.scale, label.content_height / self.scale

    def flush(self) -> None:
        """Draw and forget all that was named, under the camera in use."""
        if self._vertices:
            self._buffer.orphan(size=len(self._vertices) * 4)
            self._buffer.write(self._vertices)
            self._program["scale"] = self.scale
            with self._context.enabled(self._context.BLEND):
                self._geometry.render(self._program, vertices=len(self._vertices) // 7)
            del self._vertices[:]
        for label in self._stale_labels.values():
            label.label.delete()
        if self._labels:
            self._batch.draw()
        self._stale_labels, self._labels = self._labels, {}
