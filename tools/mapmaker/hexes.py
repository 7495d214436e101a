"""The hexagonal tiles of the Tactics map."""

from __future__ import annotations

from PIL import Image

from tools.mapmaker.pen import INK, Pen, shade
from tools.mapmaker.props import STONE, draw_pine, draw_tree
from tools.mapmaker.terrain import GRASS, LOOKS

WIDTH, HEIGHT, SIDE = 64, 72, 36

COSTS = {"plain": 1, "road": 0.5, "forest": 2, "hill": 3, "marsh": 3, "water": None, "peak": None}
"""Each tile's class and cost, in the tileset's order. None is a wall."""

_COLORS = {
    "plain": GRASS,
    "road": LOOKS["road"].color,
    "forest": "#66a857",
    "hill": "#b3bd68",
    "marsh": "#7d8a5a",
    "water": LOOKS["water"].color,
    "peak": "#8f96a3",
}


def hexagon(kind: str) -> Image.Image:
    """Return the tile of one kind of ground."""
    pen, color = Pen(WIDTH, HEIGHT), _COLORS[kind]
    corners = [(0, -36), (32, -18), (32, 18), (0, 36), (-32, 18), (-32, -18)]
    for scale, light in ((1.02, -0.2), (0.97, 0.1), (0.91, 0)):
        pen.polygon([(32 + x * scale, 36 + y * scale) for x, y in corners], shade(color, light))
    if kind == "forest":
        draw_pine(pen, 32, 22)
        draw_tree(pen, 19, 40, 28, "#4fa050")
        draw_pine(pen, 44, 42)
    elif kind == "hill":
        for x, y in ((8, 36), (22, 52)):
            slope = [(0, 0), (5, -10), (11, -15), (17, -16), (23, -14), (29, -8), (34, 0)]
            outline = [(x + dx, y + dy) for dx, dy in slope]
            pen.polygon(outline, shade(color, 0.22))
            pen.polygon([*outline[3:], (x + 22, y)], shade(color, -0.1))
            pen.line(outline, shade(color, -0.4), 1.2)
    elif kind == "peak":
        for x, top, half, base in ((43, 22, 15, 48), (27, 11, 21, 53)):
            pen.polygon([(x, top), (x + half, base), (x - half, base)], STONE, INK)
            dark = [(x, top + 1), (x + half - 1, base - 0.5), (x + 3, base - 0.5)]
            pen.polygon(dark, shade(STONE, -0.25))
            snow = [(0, 1), (5.5, 12), (2, 10), (0, 14), (-2.5, 10), (-5.5, 12)]
            pen.polygon([(x + dx, top + dy) for dx, dy in snow], "#ffffff")
    else:
        for x, y in ((22, 25), (44, 36), (27, 50)):
            _detail(pen, kind, x, y)
    return pen.image()


def _detail(pen: Pen, kind: str, x: float, y: float) -> None:
    color = _COLORS[kind]
    if kind == "water":
        pen.line([(x - 7 + 3.5 * i, y + i % 2 * 1.6) for i in range(5)], shade(color, 0.35), 1.3)
    elif kind == "road":
        pen.oval(x, y, 3.4, 2.2, shade(color, -0.1))
        pen.oval(x + 6, y + 4, 2, 1.4, shade(color, 0.3))
    else:
        if kind == "marsh":
            pen.oval(x, y + 1, 10, 4.4, "#5f8f8f", shade(color, -0.2))
        tall = 9 if kind == "marsh" else 4
        for lean in (-3, 0, 3):
            pen.line([(x + lean / 2, y), (x + lean, y - tall)], shade(color, -tall / 26))
