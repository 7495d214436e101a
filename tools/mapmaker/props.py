"""Things that stand on the ground, each a whole number of tiles in size."""

from __future__ import annotations

from dataclasses import dataclass

from tools.mapmaker.pen import FINE, INK, SHADOW, Pen, shade

WOOD, STONE = "#b98552", "#aab0bf"


@dataclass(frozen=True)
class Prop:
    """A picture with its class in Tiled. With no cost it is a wall."""

    pen: Pen
    class_: str
    cost: float | None = None
    one_way: str = ""


def draw_tree(pen: Pen, x: float, y: float, size: float, color: str, fruit: str = "") -> None:
    """Draw a round tree, `size` pixels tall, around a point."""
    unit = size / 32
    pen.box(x - 2.5 * unit, y + 4 * unit, 5 * unit, 10 * unit, "#7a5236", unit, "#4d3528")
    crown = [(-6, 0, 7), (6, 0, 7), (0, -6, 8.5), (0, 2, 7)]
    discs = [(x + dx * unit, y + dy * unit, radius * unit) for dx, dy, radius in crown]
    pen.cloud(discs, shade(color, -0.16), shade(color, -0.5))
    for left, top, radius in discs[:3]:
        pen.dot(left - 0.6 * unit, top - 1.4 * unit, radius * 0.78, color)
    pen.oval(x - 3 * unit, y - 9 * unit, 3.6 * unit, 2.4 * unit, shade(color, 0.22))
    for dx, dy in ((-7, 0), (3, -7), (7, 1), (-1, 3)) if fruit else ():
        pen.dot(x + dx * unit, y + dy * unit, 1.6 * unit, fruit)


def draw_pine(pen: Pen, x: float, y: float) -> None:
    """Draw a fir, a tile tall, around a point."""
    color = "#2f7f5b"
    pen.box(x - 2, y + 8, 4, 6, "#7a5236", 1, "#4d3528")
    for top, half, base in ((-5, 12, 10), (-10, 9.5, 3), (-15, 7, -4)):
        tip, left = (x, y + top), (x - half, y + base)
        pen.polygon([tip, (x + half, y + base), left], color, shade(color, -0.5))
        lit = [(x, y + top + 1), (x - 1, y + base - 0.6), (x - half + 1.2, y + base - 0.6)]
        pen.polygon(lit, shade(color, 0.14))


def _tree(tiles: int, color: str | None, fruit: str = "") -> Prop:
    size = 32 * tiles
    pen = Pen(size, size)
    pen.oval(size / 2, size * 0.88, size * 0.4, size * 0.11, SHADOW)
    if color:
        draw_tree(pen, size / 2, size / 2, size, color, fruit)
    else:
        draw_pine(pen, 16, 16)
    return Prop(pen, "tree")


def _house(across: int, roof: str, front: str = "#f4e7cb") -> Prop:
    width, pen = 32 * across, Pen(32 * across, 96)
    pen.box(1, 60, width - 1, 36, SHADOW, 5)
    pen.box(5, 48, width - 10, 44, front, 2, INK)
    pen.box(6, 85, width - 12, 6, shade(STONE, -0.1))
    pen.box(6, 56, width - 12, 6, shade(front, -0.22))
    for column in range(across):
        x = 32 * column + 16 + (4 if column == 0 else -4 if column == across - 1 else 0)
        if column == 1:
            pen.box(x - 8, 66, 16, 26, "#8a5a3a", 4, INK)
            pen.dot(x + 4, 80, 1.2, "#ffd86b")
        else:
            pen.box(x - 7, 66, 14, 13, "#9fd8ee", 2, "#6b4a34")
            pen.line([(x, 67), (x, 78)], "#6b4a34")
            pen.box(x - 8, 78, 16, 3, "#d9667a", 1)
    pen.box(1, 5, width - 2, 53, roof, 4, INK)
    pen.box(2, 6, width - 4, 15, shade(roof, 0.18), 3)
    for row, y in enumerate(range(21, 56, 9)):
        pen.box(2, y, width - 4, 1.2, shade(roof, -0.22))
        for x in range(8 + row % 2 * 6, width - 4, 12):
            pen.box(x, y, 1, 9, shade(roof, -0.12))
    pen.box(width - 28, 1, 12, 17, STONE, 1.5, INK)
    pen.box(width - 25.5, 3, 7, 4, INK, 1)
    return Prop(pen, "house")


def _keep() -> Prop:
    pen = Pen(160, 96)
    pen.box(0, 60, 160, 36, SHADOW, 5)
    for x, y, width in ((30, 16, 100), (2, 4, 38), (120, 4, 38)):
        pen.box(x, y, width, 92 - y, shade(STONE, -0.14), 2, INK)
        pen.box(x, y, width, 30, shade(STONE, 0.3), 2, INK)
        pen.box(x + 5, y + 5, width - 10, 18, shade(STONE, -0.05), 2)
        for left in range(x, x + width - 7, 15 if width < 50 else 13):
            pen.box(left, y + 22, 8, 11, shade(STONE, 0.4), 1, INK)
        for row, top in enumerate(range(y + 40, 88, 9)):
            for left in range(x + 4 + row % 2 * 7, x + width - 10, 17):
                pen.box(left, top, 8, 3.5, shade(STONE, -0.24), 1)
    for x in (21, 139):
        banner = [(x - 7, 44), (x + 7, 44), (x + 7, 74), (x, 68), (x - 7, 74)]
        pen.polygon(banner, "#cf4a4a", INK)
        pen.dot(x, 55, 3, "#ffd86b")
    pen.box(66, 58, 28, 34, "#8a5a3a", 8, INK)
    pen.line([(80, 59), (80, 91)], INK)
    return Prop(pen, "house")


def _stall(color: str) -> Prop:
    pen = Pen(64, 32)
    pen.box(1, 22, 63, 10, SHADOW, 4)
    pen.box(4, 12, 56, 18, WOOD, 2, INK)
    for index in range(8):
        pen.dot(11 + index * 6, 22, 2.6, ("#e2574c", "#ffd86b", "#7fc45a")[index // 3], INK)
    pen.box(1, 1, 62, 16, INK, 3)
    for index in range(6):
        pen.box(2 + index * 10, 2, 10, 14, "#fff8e8" if index % 2 else color, 2)
    return Prop(pen, "stall")


def _fountain() -> Prop:
    pen = Pen(64, 64)
    pen.oval(32, 37, 31, 26, SHADOW)
    pen.oval(32, 35, 29, 25, shade(STONE, -0.25), INK)
    pen.oval(32, 30, 29, 25, shade(STONE, 0.3), INK)
    pen.oval(32, 30, 23, 19, "#5db0dd", shade(STONE, -0.4))
    pen.oval(32, 32, 14, 10, "#74c3e3", "#c9ecf4")
    pen.box(29, 20, 6, 14, STONE, 2, INK)
    pen.oval(32, 19, 9, 6, shade(STONE, 0.3), INK)
    pen.oval(32, 18, 5, 3, "#c9ecf4")
    return Prop(pen, "fountain")


def draw_rock(pen: Pen, x: float, y: float) -> None:
    """Draw a boulder, a tile wide, around a point."""
    outline = [(-13, 9), (-11, -3), (-3, -11), (7, -9), (13, 1), (12, 10), (0, 12)]
    pen.polygon([(x + dx, y + dy) for dx, dy in outline], shade(STONE, -0.15), INK)
    top = [(-10, -2.5), (-2.7, -10), (6.5, -8), (9, -1), (-1, 3)]
    pen.polygon([(x + dx, y + dy) for dx, dy in top], shade(STONE, 0.2))


def _rock() -> Prop:
    pen = Pen()
    pen.oval(16, 26, 15, 5, SHADOW)
    draw_rock(pen, 16, 16)
    return Prop(pen, "rock")


def _hay() -> Prop:
    pen = Pen()
    pen.oval(16, 26, 15, 5, SHADOW)
    pen.box(3, 6, 26, 22, "#d9a843", 4, INK)
    pen.box(4, 7, 24, 10, "#f2cf6e", 3)
    for x in (10, 21):
        pen.box(x, 7, 1.5, 20, "#96622f")
    return Prop(pen, "hay")


def _planks(class_: str, *, top: bool, bottom: bool) -> Prop:
    pen = Pen(fill=shade(WOOD, -0.3))
    for index in range(4):
        pen.box(index * 8 + 0.5, 0, 7, 32, shade(WOOD, 0.12 + 0.1 * (index % 2)))
    for y in [0] * top + [27] * bottom:
        pen.box(-2, y, 36, 5, shade(WOOD, -0.12), 0, "#4d3528")
        pen.box(13, y, 6, 5, shade(WOOD, 0.3), 1, "#4d3528")
    return Prop(pen, class_, 0.5)


def _ledge() -> Prop:
    pen, earth = Pen(), "#9b7350"
    pen.box(0, 26, 32, 5, SHADOW)
    pen.box(-2, 14, 36, 13, earth, 0, "#4d3528")
    for x, y in ((3, 21), (14, 23), (24, 20.5)):
        pen.box(x, y, 5, 1.5, shade(earth, -0.25), 0.7)
    pen.cloud([(x, 13.5, 3.6) for x in range(-4, 40, 8)], "#9bd072", "#4f8a45")
    pen.box(0, 8, 32, 5.5, "#9bd072")
    return Prop(pen, "ledge", 1, one_way="down")


def _doorway(house: Prop) -> Prop:
    """The middle of a house's bottom row, with the door open."""
    pen = Pen()
    pen.large.paste(house.pen.large, (-32 * FINE, -64 * FINE))
    pen.box(8, 2, 16, 26, INK, 4)
    pen.box(6, 27, 20, 5, "#ffd86b", 1.5, INK)
    return Prop(pen, "door", 1)


def _floor() -> Pen:
    pen = Pen(fill=shade(WOOD, -0.05))
    for row in range(4):
        for x in (-16, 16) if row % 2 else (0,):
            pen.box(x + 0.5, row * 8 + 0.5, 31, 7, shade(WOOD, 0.34 + 0.06 * (row % 2)))
    return pen


def _mat() -> Prop:
    pen = _floor()
    pen.box(3, 8, 26, 18, "#ffd86b", 3, INK)
    pen.polygon([(10, 13), (22, 13), (16, 22)], "#c8574d")
    return Prop(pen, "door", 1)


def _table() -> Prop:
    pen = Pen(64, 32)
    for x in (6, 53):
        pen.box(x, 18, 5, 13, shade(WOOD, -0.3), 1, INK)
    pen.box(2, 2, 60, 22, shade(WOOD, -0.1), 3, INK)
    for x in (16, 32, 48):
        pen.oval(x, 12, 6.5, 4, "#e8b04a", "#96622f")
    return Prop(pen, "furniture")


def _bed() -> Prop:
    pen = Pen(32, 64)
    pen.box(2, 2, 28, 60, shade(WOOD, -0.2), 3, INK)
    pen.box(4, 7, 24, 52, "#fff8e8", 2)
    pen.box(7, 9, 18, 10, "#ffffff", 4, STONE)
    pen.box(4, 23, 24, 36, "#5b7fb8", 2)
    return Prop(pen, "furniture")


def props() -> dict[str, Prop]:
    """Return every prop by name, in the order in which they pack into the tileset."""
    return {
        "keep": _keep(),
        "inn": _house(4, "#5b7fb8"),
        "barn": _house(4, "#8c6f5c", "#c8574d"),
        "cottage": _house(3, "#d4674f"),
        "hut": _house(3, "#d9a843"),
        "oak": _tree(2, "#4fa050"),
        "maple": _tree(2, "#e0923f"),
        "fountain": _fountain(),
        "red stall": _stall("#e2574c"),
        "blue stall": _stall("#4b8fd5"),
        "tree": _tree(1, "#4fa050"),
        "apple": _tree(1, "#62ad4e", "#e2574c"),
        "pine": _tree(1, None),
        "rock": _rock(),
        "hay": _hay(),
        "footbridge": _planks("bridge", top=True, bottom=True),
        "bridge top": _planks("bridge", top=True, bottom=False),
        "bridge": _planks("bridge", top=False, bottom=False),
        "bridge bottom": _planks("bridge", top=False, bottom=True),
        "jetty": _planks("jetty", top=False, bottom=False),
        "bed": _bed(),
        "table": _table(),
        "ledge": _ledge(),
        "doorway": _doorway(_house(3, "#d4674f")),
        "floor": Prop(_floor(), "floor", 1),
        "mat": _mat(),
    }
