"""The evening sky and far mountains behind the Cliffs map."""

from __future__ import annotations

import random

from PIL import Image

from tools.mapmaker.pen import Pen, shade

_SCALE = 2
_ZENITH, _HORIZON = (38, 48, 98), (150, 112, 160)
_STARS = 60
_RANGES = (0.5, 70, "#5d5591"), (0.66, 50, "#4b477e"), (0.8, 36, "#3c3c69")
"""From far to near: how far down its valleys are, the distance between peaks, and its colour."""


def sky(width: int, height: int) -> Image.Image:
    """Return a picture of so many pixels."""
    width, height = width // _SCALE, height // _SCALE
    pen, dice = Pen(width, height), random.Random(3)
    for y in range(height):
        share = min(1.5 * y / height, 1)
        channels = (round(a + (b - a) * share) for a, b in zip(_ZENITH, _HORIZON, strict=True))
        pen.box(0, y, width, 1, "#" + "".join(f"{each:02x}" for each in channels))
    for _ in range(_STARS):
        x, y = dice.uniform(0, width), dice.uniform(0, height / 3)
        pen.dot(x, y, dice.uniform(0.3, 0.6), "#b9bde6")
    pen.dot(0.66 * width, 0.12 * height, 17, "#f6ecd0")
    for dx, dy, radius in ((-6, -4, 3.6), (5, 5, 4.4), (6, -8, 2)):
        pen.dot(0.66 * width + dx, 0.12 * height + dy, radius, "#e3d7ba")
    for depth, spacing, color in _RANGES:
        for x in range(0, width + spacing, spacing):
            peak = x + dice.uniform(-12, 12), depth * height - dice.uniform(0.3, 0.9) * spacing
            half = 0.9 * (height - peak[1])
            left, right = (peak[0] - half, height), (peak[0] + half, height)
            pen.polygon([peak, right, left], color)
            pen.polygon([peak, right, (peak[0] + half / 4, height)], shade(color, -0.08))
    return pen.image(_SCALE).convert("RGB")
