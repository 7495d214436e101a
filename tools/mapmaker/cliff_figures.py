"""The things that move on the Cliffs map. They face right, and stand on the bottom edge."""

from __future__ import annotations

from tools.mapmaker.figures import SKIN
from tools.mapmaker.pen import INK, Pen, shade
from tools.mapmaker.props import WOOD


def _climber() -> Pen:
    pen, coat, helmet = Pen(), "#f4f1ff", "#ff8a3d"
    for x in (13, 19):
        pen.oval(x, 30, 3, 2, INK)
    pen.box(5, 18, 7, 10, "#7a52d6", 2.5, INK)
    pen.box(9.5, 18, 13.5, 12, coat, 4.5, INK)
    pen.box(10.5, 25, 11.5, 1.6, "#7a52d6")
    pen.dot(16, 13, 7.5, SKIN, INK)
    pen.box(8, 3, 16, 9, helmet, 4.5, INK)
    pen.box(7.5, 9.5, 19, 3, helmet, 1.4, INK)
    for x in (16, 20.3):
        pen.oval(x, 15.2, 0.9, 1.4, INK)
    return pen


def _imp(hide: str) -> Pen:
    pen = Pen()
    for x in (12, 20):
        pen.oval(x, 30, 3.4, 2, INK)
    for x, lean in ((11, -3), (21, 3)):
        pen.polygon([(x - 3, 12), (x + lean, 3), (x + 3, 12)], "#fff8e8", INK)
    pen.box(6, 8, 20, 22, hide, 8, INK)
    pen.oval(17, 25.5, 5.5, 3, shade(hide, 0.35))
    for x, brow in ((14.5, 1), (21.5, -1)):
        pen.dot(x, 16, 2.8, "#ffffff")
        pen.dot(x + 0.8, 16.3, 1.3, INK)
        pen.line([(x - 2.6, 13 - brow), (x + 2.6, 13 + brow)], INK, 1.4)
    pen.line([(15, 21.3), (21, 21.3)], INK, 1.1)
    return pen


def _beetle() -> Pen:
    pen, shell = Pen(), "#35c4c0"
    for x in (9, 15, 21):
        pen.line([(x, 27), (x - 1.5, 31)], INK, 1.8)
    pen.polygon([(26, 22), (30.5, 14), (30, 24)], "#fff8e8", INK)
    pen.dot(25.5, 24.5, 4.6, "#474356", INK)
    pen.dot(27, 24, 1.3, "#ffffff")
    pen.box(3, 14, 21, 15, shell, 7, INK)
    for x, y in ((9, 23), (14, 19), (18, 24)):
        pen.dot(x, y, 1.9, shade(shell, -0.45))
    return pen


def _rabbit() -> Pen:
    pen, fur = Pen(), "#fffdf5"
    for x in (18.5, 23):
        pen.oval(x, 13, 2.4, 6, fur, INK)
        pen.oval(x, 13, 0.8, 3.6, "#f08fb0")
    pen.cloud([(6.5, 26, 2), (14, 25, 6), (21.5, 21, 4.6), (20, 29, 2)], fur, INK)
    pen.dot(23, 20.3, 1, INK)
    pen.dot(26, 22, 1, "#f08fb0")
    return pen


def _crate() -> Pen:
    pen, edge = Pen(), shade(WOOD, -0.5)
    pen.box(0, 0, 32, 32, shade(WOOD, 0.25), 1.5, edge)
    pen.box(4.5, 4.5, 23, 23, shade(WOOD, -0.1), 0, edge)
    for start, end in ((6, 26), (26, 6)):
        pen.line([(start, 6), (end, 26)], shade(WOOD, 0.25), 3.4)
    return pen


def cliff_figures() -> dict[str, Pen]:
    """Return every figure by the name of its file."""
    return {
        "climber": _climber(),
        "red_imp": _imp("#e8504a"),
        "pink_imp": _imp("#ee72c4"),
        "beetle": _beetle(),
        "rabbit": _rabbit(),
        "crate": _crate(),
    }
