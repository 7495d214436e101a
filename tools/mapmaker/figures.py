"""The things that move. People face right; vehicles and sheep are seen from above."""

from __future__ import annotations

from tools.mapmaker.pen import INK, SHADOW, Pen, shade
from tools.mapmaker.props import WOOD

SKIN, STEEL, GOLD = "#f6cfa6", "#c9d0dc", "#ffd24d"
SIDES = {"blue": "#3f7fe0", "red": "#dc4747"}


def _person(coat: str, hair: str, skin: str = SKIN) -> Pen:
    pen = Pen()
    pen.oval(16, 28.5, 9, 3, SHADOW)
    for x in (13, 19):
        pen.oval(x, 28, 2.8, 2, INK)
    pen.box(8.5, 16, 15, 12, coat, 5, INK)
    pen.box(9.5, 23, 13, 1.6, shade(coat, -0.35))
    pen.dot(16, 11.5, 8, hair, INK)
    pen.oval(17, 13.6, 5.8, 4.7, skin)
    for x in (15.5, 20):
        pen.oval(x, 13.4, 0.9, 1.3, INK)
    return pen


def _thief() -> Pen:
    pen = _person("#7a52d6", "#8d66e8")
    pen.box(11.3, 11.4, 11.6, 3.8, INK, 1.8)
    for x in (15.3, 20):
        pen.dot(x, 13.3, 1.1, "#ffffff")
    pen.dot(7, 20, 4.6, "#e8d2a0", INK)
    return pen


def _farmer(coat: str) -> Pen:
    pen = _person(coat, "#7a5236")
    pen.oval(16, 8.5, 10.5, 3, "#f2cf6e", INK)
    pen.box(11, 2, 10, 7, "#f2cf6e", 3, INK)
    return pen


def _courier() -> Pen:
    pen = _person("#3f7fe0", "#7a5236")
    pen.box(8.5, 3, 15, 6.5, "#3f7fe0", 3, INK)
    pen.box(15, 7.4, 12, 2.4, shade("#3f7fe0", -0.3), 1, INK)
    pen.line([(21, 17), (9, 24)], "#6b4a34", 1.5)
    pen.box(4, 20.5, 9, 7, WOOD, 1.5, INK)
    return pen


def _baker() -> Pen:
    pen = _person("#fff8e8", "#3d3340", "#b9825a")
    pen.cloud([(11.5, 4.8, 3.2), (16, 4, 3), (20.5, 4.8, 3.2)], "#ffffff", INK)
    pen.box(10, 5.5, 12, 4, "#ffffff", 1)
    return pen


def _granny() -> Pen:
    pen = _person("#9a6fc0", "#e3e3ea")
    pen.dot(11, 4, 3.2, "#e3e3ea", INK)
    pen.line([(26, 28), (26, 19), (24, 18)], "#6b4a34", 1.5)
    return pen


def _soldier(coat: str) -> Pen:
    pen = _person(coat, STEEL)
    pen.box(8, 8.2, 16.5, 2.8, shade(STEEL, -0.15), 1, INK)
    pen.oval(15, 3, 3.6, 2.4, coat, INK)
    pen.line([(27, 28), (27, 7)], "#6b4a34", 1.6)
    pen.polygon([(27, 1), (29.4, 8), (24.6, 8)], STEEL, INK)
    pen.dot(25.5, 20, 2.2, SKIN, INK)
    return pen


def _ranger(coat: str) -> Pen:
    pen = _person(coat, shade(coat, 0.1))
    pen.line([(25, 10), (25, 28)], "#fff8e8", 0.6)
    pen.line([(25, 10), (28.3, 14), (29.4, 19), (28.3, 24), (25, 28)], "#6b4a34", 1.7)
    pen.line([(12, 5), (8, 1.5)], "#fff8e8", 2)
    return pen


def _rider(coat: str) -> Pen:
    pen, horse = Pen(), "#f1e6d4"
    pen.oval(16, 29, 13, 2.6, SHADOW)
    pen.line([(5, 19), (2, 25)], "#6b4a34", 2.4)
    for x in (6, 19):
        pen.box(x, 22, 4, 8, horse, 1, INK)
    pen.box(4, 16, 21, 10, horse, 4.5, INK)
    pen.polygon(
        [(19, 18), (22, 7), (25, 8), (31, 14), (29, 17), (25.5, 15.5), (24, 21)], horse, INK
    )
    pen.dot(25.5, 11.5, 0.8, INK)
    pen.box(8.5, 10, 10, 14, coat, 3, INK)
    pen.dot(13.5, 7.5, 5.2, STEEL, INK)
    pen.box(13, 6.6, 5, 1.6, INK)
    pen.oval(10.5, 2.4, 3, 1.9, coat, INK)
    return pen


def _sheep() -> Pen:
    pen = Pen()
    wool = [(8, 16, 6.5), (12, 11.5, 6), (12, 20.5, 6), (18, 12.5, 5.5), (18, 19.5, 5.5)]
    pen.cloud(wool, "#fffdf5", "#77778a")
    pen.oval(24.5, 16, 1.8, 7, INK)
    pen.oval(26, 16, 5, 4, "#474356")
    pen.dot(22.5, 16, 3.2, "#fffdf5")
    return pen


def _cart() -> Pen:
    pen = Pen(64, 64)
    pen.box(2, 13, 40, 41, SHADOW, 6)
    for y in (10, 48):
        pen.box(11, y, 20, 6, "#4d3528", 2, INK)
    for y in (24, 40):
        pen.oval(47, y, 10, 6, "#96622f", INK)
        pen.line([(56, y - 6), (55, y), (56, y + 6)], "#fff8e8", 1.6)
        pen.oval(58, y, 5, 3.8, "#7a5236", INK)
    pen.line([(36, 32), (51, 32)], "#4d3528", 2)
    pen.line([(51, 20), (51, 44)], "#4d3528", 2.4)
    pen.box(3, 15, 34, 34, WOOD, 3, INK)
    hay = [(14, 26, 7), (25, 26, 7), (14, 38, 7), (25, 38, 7), (20, 32, 8)]
    pen.cloud(hay, "#f2cf6e", "#96622f")
    for x, y in ((12, 25), (22, 29), (14, 37), (24, 39)):
        pen.line([(x, y), (x + 4, y - 1.5)], "#d9a843")
    return pen


def _boat() -> Pen:
    pen = Pen(48, 32)
    hull = [(4, 10), (16, 7), (32, 8), (46, 16), (32, 24), (16, 25), (4, 22)]
    pen.polygon(hull, "#96622f", INK)
    pen.polygon([(24 + (x - 24) * 0.82, 16 + (y - 16) * 0.68) for x, y in hull], shade(WOOD, 0.2))
    pen.box(10, 11, 4, 10, "#96622f")
    pen.polygon([(22, 2), (29, 8), (31, 16), (29, 24), (22, 30)], "#fff8e8", INK)
    pen.box(22.5, 13, 7.6, 6, "#e2574c")
    return pen


def _gem() -> Pen:
    pen = Pen()
    pen.polygon([(10, 7), (22, 7), (28, 14), (16, 28), (4, 14)], "#f0a92e", INK)
    pen.polygon([(10.3, 7.6), (21.7, 7.6), (27, 14), (5, 14)], GOLD)
    pen.polygon([(16, 7.6), (21, 14), (16, 27), (11, 14)], shade(GOLD, 0.55))
    return pen


def _flag(color: str) -> Pen:
    pen = Pen()
    pen.oval(12, 28, 7, 2.6, SHADOW)
    pen.box(9.5, 3, 3.4, 26, "#fff8e8", 1.5, INK)
    pen.polygon([(12.6, 4), (28, 10.5), (12.6, 17)], color, INK)
    return pen


def _gate() -> Pen:
    pen = Pen()
    for x in range(0, 32, 8):
        pen.box(x, 5, 8.5, 22, shade(WOOD, -0.08), 2, INK)
    for y in (9, 19):
        pen.box(0, y, 32, 4, "#6d7288", 0, INK)
    return pen


def figures() -> dict[str, Pen]:
    """Return every figure by the name of its file."""
    kinds = {"spearman": _soldier, "ranger": _ranger, "rider": _rider}
    return {
        "player": _thief(),
        "guard": _soldier(SIDES["red"]),
        "villager_1": _farmer("#4fa0a8"),
        "villager_2": _person("#f08fb0", "#e8b04a"),
        "villager_3": _person("#f0a94a", "#3d3340", "#b9825a"),
        "courier": _courier(),
        "baker": _baker(),
        "granny": _granny(),
        "sheep": _sheep(),
        "cart": _cart(),
        "boat": _boat(),
        "gem": _gem(),
        "flag": _flag("#e2574c"),
        "gate": _gate(),
    } | {
        f"{side}_{kind}": draw(coat) for side, coat in SIDES.items() for kind, draw in kinds.items()
    }
