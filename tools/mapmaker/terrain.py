"""Ground tiles: grass, and the terrains that join up with their neighbours."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PIL import Image

from demo_game.autotile import AROUND, TILE
from tools.mapmaker.pen import FINE, SHADOW, Pen, shade

GRASS = "#86bf62"


def grass(variant: int) -> Image.Image:
    """Variant 0 is plain, 1 to 4 have tufts, and those after have flowers."""
    pen, dice = Pen(fill=GRASS), random.Random(variant)
    for _ in range(min(variant, 1 + variant % 2)):
        x, y = dice.uniform(6, 26), dice.uniform(8, 28)
        for lean in (-2.5, 0, 2.5):
            tip = (x + lean, y - 4 + abs(lean) / 2)
            pen.line([(x + lean / 2, y), tip], shade(GRASS, -0.13 if variant % 4 else 0.2))
    if variant > 4:
        for x, y in ((8, 9), (23, 14), (13, 24)):
            x, y = x + dice.uniform(-3, 3), y + dice.uniform(-3, 3)
            pen.dot(x, y, 2, ("#fff8e8", "#f7b6cd", "#ffe07a")[variant % 3])
            pen.dot(x, y, 0.8, "#e79a3c")
    return pen.image()


def _pebbles(pen: Pen, color: str) -> None:
    for x, y, size, light in ((7, 9, 1.5, -0.1), (22, 5, 1, 0.25), (25, 21, 1.7, -0.08)):
        pen.oval(x, y, size * 1.3, size, shade(color, light))
    pen.oval(12, 24, 1.6, 1.1, shade(color, 0.25))


def _puddles(pen: Pen, color: str) -> None:
    for x, y, size in ((10, 11, 5), (23, 23, 4)):
        pen.oval(x, y, size, size / 2, shade(color, -0.18))
        pen.line([(x - 1.5, y - 0.5), (x + 1, y - 0.5)], shade(color, 0.2), 0.8)
    pen.dot(25, 8, 1, shade(color, 0.12))


def _ripples(pen: Pen, color: str) -> None:
    for x, y in ((4, 9), (18, 24)):
        pen.line([(x, y), (x + 2.5, y + 1), (x + 5, y), (x + 7.5, y + 1)], shade(color, 0.16))


def _slabs(pen: Pen, color: str) -> None:
    pen.box(0, 0, 32, 32, shade(color, -0.1))
    for row in range(4):
        for column in range(-1, 2):
            light = (0.0, 0.1, 0.04)[(row + column % 2 * 2) % 3]
            pen.box(column * 16 + row % 2 * 8 + 0.5, row * 8 + 0.5, 15, 7, shade(color, light), 1.5)


def _leaves(pen: Pen, color: str) -> None:
    for x, y in ((6, 6), (20, 9), (12, 16), (27, 19), (5, 25), (19, 27)):
        pen.dot(x, y + 1, 3, shade(color, -0.12))
        pen.dot(x, y, 2.8, shade(color, 0.1))


def _wheat(pen: Pen, color: str) -> None:
    for row in range(3):
        for column in range(6):
            x, y = column * 32 / 6 + 2.6, row * 32 / 3 + 9
            pen.line([(x, y), (x, y - 4)], shade(color, -0.2), 0.8)
            pen.oval(x, y - 5, 1.3, 2.8, shade(color, 0.4))


@dataclass(frozen=True)
class Look:
    """How a joined terrain is drawn.

    Attributes:
        color: The colour of its inside.
        pattern: Draws the detail of its inside.
        rim: From the outside in, how many pixels deep each band starts, and its colour.
        inside: How deep the inside starts.
        radius: The roundness of its corners.
        wobble: How far its edge strays.
        rise: The height of its front face.
    """

    color: str
    pattern: Callable[[Pen, str], None]
    rim: tuple[tuple[float, str], ...]
    inside: float
    radius: float
    wobble: float = 0
    rise: float = 0


LOOKS = {
    "road": Look("#e6cf9c", _pebbles, ((0.8, "#74ab55"), (2, "#d2b682")), 3.6, 13, 0.6),
    "mud": Look("#8a6748", _puddles, ((1, "#7a9c50"), (2.6, "#74543c")), 4.6, 15, 1),
    "water": Look(
        "#4b9fd5",
        _ripples,
        ((0.6, "#6ba250"), (1.8, "#ead9a8"), (4.6, "#e2f4f4"), (6, "#74c3e3"), (9, "#5db0dd")),
        12.5,
        16,
        0.7,
    ),
    "wall": Look("#aab0bf", _slabs, ((0, "#454860"), (1.2, "#d3d7e0")), 3, 4, rise=10),
    "hedge": Look("#3f8f52", _leaves, ((1, "#24583f"), (2.2, "#55a75e")), 4, 9, 0.5, rise=7),
    "paving": Look("#dccbb0", _slabs, ((0, "#b3a088"),), 1.6, 4),
    "crops": Look("#dcb04f", _wheat, ((1, "#8a6748"),), 3, 5),
}


def joined(terrain: str, join: int) -> Image.Image:
    """Return a terrain's tile for one way of joining its neighbours."""
    look = LOOKS[terrain]
    inside = Pen(fill=look.color)
    look.pattern(inside, look.color)
    tile = Pen()

    def fill(paint: str | Image.Image, where: np.ndarray) -> None:
        tile.large.paste(paint, (0, 0), Image.fromarray(where))

    if look.rise:
        (start, outline), foot = look.rim[0], _depth(look, join, 2)
        face = Pen(fill=shade(look.color, -0.3))
        look.pattern(face, shade(look.color, -0.3))
        fill(SHADOW, _depth(look, join, -1) > start)
        fill(outline, foot > start)
        fill(face.large, foot > start + 1.2)
    depth = _depth(look, join, look.rise and look.rise + 2)
    for start, color in look.rim:
        fill(color, depth > start)
    fill(inside.large, depth > look.inside)
    return tile.image()


def _depth(look: Look, join: int, lift: float) -> np.ndarray:
    """Return how far each fine pixel is from the terrain's edge, the south one raised by `lift`."""
    y, x = (np.mgrid[: TILE * FINE, : TILE * FINE] + 0.5) / FINE
    gaps = {(-1, 0): x, (1, 0): TILE - x, (0, -1): y, (0, 1): TILE - lift - y}
    open_ = {step for bit, step in enumerate(AROUND) if not join >> bit & 1}
    depth = np.full(x.shape, float(TILE))
    for dx, dy in AROUND[1::2]:
        across, down = gaps[dx, 0], gaps[0, dy]
        if (dx, 0) in open_ and (0, dy) in open_:
            short = [np.maximum(look.radius - gap, 0) for gap in (across, down)]
            depth = np.minimum(depth, look.radius - np.hypot(*short))
        elif (dx, 0) in open_ or (0, dy) in open_:
            depth = np.minimum(depth, across if (dx, 0) in open_ else down)
        elif (dx, dy) in open_:
            depth = np.minimum(depth, np.hypot(across, np.maximum(down, 0)))
    # Whole waves to a tile, so that edges meet.
    turn = 2 * np.pi / TILE
    waves = np.sin(x * turn + 1) + np.sin(y * turn + 2) + np.sin(2 * turn * (x + y))
    return depth + look.wobble * waves / 2
