"""Smooth shapes on a small picture, by drawing large and shrinking."""

from __future__ import annotations

from PIL import Image, ImageColor, ImageDraw

FINE = 8
"""How many times larger than the result a picture is drawn."""

INK = "#33303f"
SHADOW = "#14281e48"

Point = tuple[float, float]


def shade(color: str, amount: float) -> str:
    """Return a colour mixed towards warm white (positive) or cool black (negative)."""
    target = (255, 250, 225) if amount > 0 else (25, 25, 50)
    channels = zip(ImageColor.getrgb(color), target, strict=False)
    return "#" + "".join(f"{round(own + (far - own) * abs(amount)):02x}" for own, far in channels)


class Pen:
    """A picture measured in the result's pixels. `edge` is the colour of a shape's outline."""

    def __init__(self, width: int = 32, height: int = 32, fill: str = "#00000000") -> None:
        self.size = width, height
        self.large = Image.new("RGBA", (width * FINE, height * FINE), fill)
        self._draw = ImageDraw.Draw(self.large)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str,
        radius: float = 0,
        edge: str | None = None,
    ) -> None:
        corners = [x * FINE, y * FINE, (x + width) * FINE - 1, (y + height) * FINE - 1]
        self._draw.rounded_rectangle([round(c) for c in corners], radius * FINE, fill, edge, FINE)

    def oval(
        self, x: float, y: float, across: float, down: float, fill: str, edge: str | None = None
    ) -> None:
        corners = [x - across, y - down, x + across, y + down]
        self._draw.ellipse([each * FINE for each in corners], fill, edge, FINE)

    def dot(self, x: float, y: float, radius: float, fill: str, edge: str | None = None) -> None:
        self.oval(x, y, radius, radius, fill, edge)

    def polygon(self, points: list[Point], fill: str, edge: str | None = None) -> None:
        self._draw.polygon([(x * FINE, y * FINE) for x, y in points], fill)
        if edge:
            self.line([*points, points[0]], edge)

    def line(self, points: list[Point], fill: str, width: float = 1) -> None:
        self._draw.line([(x * FINE, y * FINE) for x, y in points], fill, round(width * FINE))
        for x, y in points:
            self.dot(x, y, width / 2 - 0.5 / FINE, fill)

    def cloud(self, discs: list[tuple[float, float, float]], fill: str, edge: str) -> None:
        """Draw discs with one outline around them all."""
        for grow, color in ((1, edge), (0, fill)):
            for x, y, radius in discs:
                self.dot(x, y, radius + grow, color)

    def image(self, scale: int = 1) -> Image.Image:
        return self.large.reduce(FINE // scale)
