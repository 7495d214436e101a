"""The layout of each map."""

from __future__ import annotations

from tools.mapmaker import hexes
from tools.mapmaker.plan import Plan, box, oval, ring, stroke
from tools.mapmaker.tiled import MapFile
from tools.mapmaker.tilesets import Stamps

_WOODS = ["tree", "tree", "pine", "pine", "oak", "maple"]


def village(stamps: Stamps) -> MapFile:
    plan = Plan(40, 30, stamps)
    plan.paint("mud", oval(15.5, 11.5, 2.8, 2) | oval(17.5, 10.5, 2, 2) | oval(8.5, 24.5, 2.8, 2))
    plan.paint("mud", oval(24.5, 25.5, 2, 2))
    plan.paint("road", box(6, 4, 20, 2) | box(8, 17, 11, 1))
    river = stroke([(13, -1), (13, 6), (11, 10), (11, 13), (12, 15), (12, 19), (14, 24)], 3)
    plan.paint("water", river | oval(15.5, 27, 6.2, 4))
    plan.paint("road", box(6, 4, 2, 17) | box(20, 4, 2, 10) | box(0, 19, 8, 2))
    plan.paint("road", box(28, 16, 12, 2) | box(31, 12, 2, 4) | box(22, 21, 1, 6))
    plan.paint("road", box(33, 18, 1, 3))
    plan.bridge(6, 4, 20, 2)
    plan.bridge(8, 17, 11, 1)
    plan.span("jetty", box(19, 26, 3, 1))
    plan.paint("paving", box(19, 14, 9, 7))
    plan.paint("crops", box(1, 22, 4, 5) | box(1, 10, 4, 4))

    gates = {"west gate": (25, 4, 1, 2), "south gate": (31, 12, 2, 1)}
    plan.paint("paving", box(26, 4, 5, 2) | box(29, 6, 8, 2) | box(31, 8, 2, 4))
    plan.paint("wall", ring(25, 1, 14, 12) - box(*gates["west gate"]) - box(*gates["south gate"]))
    plan.paint("hedge", box(27, 9, 3, 1) | box(34, 9, 3, 1))
    plan.put("keep", (31, 3))
    plan.put("apple", (27, 2), (29, 2))

    garden = ring(28, 20, 11, 9) - {(33, 20), (28, 25), (28, 26)}
    plan.paint("hedge", garden | box(31, 23, 5, 1) | box(31, 24, 1, 2) | box(35, 24, 1, 2))

    plan.put("barn", (1, 16))
    plan.put("hut", (1, 5), (16, 19))
    plan.put("cottage", (16, 1), (22, 8), (16, 14))
    plan.put("inn", (34, 13))
    plan.put("fountain", (23, 16))
    plan.put("red stall", (23, 14), (25, 20))
    plan.put("blue stall", (26, 14))
    plan.put("hay", (5, 16), (5, 22), (0, 18))
    plan.put("apple", (9, 7), (9, 14), (9, 20), (18, 7), (29, 14), (30, 18), (36, 18), (23, 12))
    plan.put("oak", (21, 1), (25, 22))
    plan.put("maple", (8, 1))
    plan.put("rock", (15, 7), (10, 22), (26, 27), (5, 8))
    plan.scatter(_WOODS, box(0, 0, 7, 3) | box(0, 28, 9, 2) | box(23, 28, 4, 2), 0.7)
    plan.scatter(["pine", "tree"], ring(0, 0, 40, 30), 0.55)
    plan.fill_pockets((3, 20))

    file = plan.file()
    spawns = file.objects("Spawns", "#ffd24d")
    file.point(spawns, "player", "player", (3, 20))
    file.point(spawns, "guard", "guard", (20, 19))
    file.point(spawns, "jetty", "exit", (19, 26))
    for name, at in {"keep": (36, 11), "garden": (33, 24), "farm": (2, 3)}.items():
        file.point(spawns, f"{name} gem", "gem", at)
    homes = [(4, 14), (7, 22), (21, 15), (26, 17), (19, 9), (35, 17), (23, 23), (17, 5)]
    for number, at in enumerate(homes, 1):
        file.point(spawns, f"villager {number}", "villager", at)

    routes = file.objects("Routes", "#dc4747")
    loops = {
        "market patrol": [(20, 19), (26, 19), (26, 15), (20, 15)],
        "keep patrol": [(26, 7), (33, 7), (33, 11), (26, 11)],
        "garden patrol": [(29, 21), (37, 21), (37, 27), (29, 27)],
    }
    for name, points in loops.items():
        file.route(routes, name, "patrol", list(points), loop=True)
    file.route(routes, "bridge patrol", "patrol", [(20, 11), (20, 5), (7, 5), (7, 11)], loop=False)
    file.route(routes, "cart route", "cart", [(6.5, 19.5), (20.5, 17.5)], loop=False)
    # With no name, `navmesh-grid check` does not expect to reach it on foot.
    file.route(routes, "", "boat", [(16, 27), (13, 1)], loop=False)

    doors = file.objects("Gates", "#b98552")
    for name, area in gates.items():
        file.area(doors, name, "gate", area)
    return file


def lab(stamps: Stamps) -> MapFile:
    plan = Plan(22, 17, stamps)
    plan.paint("mud", oval(15.5, 8.5, 2.2, 3.6) | oval(4.5, 2.5, 2.7, 1.9))
    plan.paint("road", box(4, 14, 15, 1) | box(4, 11, 1, 3) | box(18, 12, 1, 2))
    plan.paint("wall", box(10, 3, 1, 9) | box(8, 3, 2, 1) | box(7, 11, 3, 1))
    plan.paint("wall", {(14, 1), (15, 2), (16, 3), (17, 4), (13, 0)})
    file = plan.file()
    ends = file.objects("Ends", "#ffd24d")
    file.point(ends, "start", "start", (3, 7))
    file.point(ends, "goal", "goal", (19, 7))
    return file


def pasture(stamps: Stamps) -> MapFile:
    plan = Plan(88, 66, stamps)
    plan.paint("mud", oval(26.5, 16.5, 4, 2.4) | oval(62.5, 49.5, 4, 2.4))
    bends = [(46, -2), (45, 3), (45, 13), (46, 17), (44, 20), (44, 29), (42, 33), (43, 37)]
    plan.paint("water", stroke([*bends, (43, 45), (46, 49), (45, 53), (45, 68)], 5))
    plan.paint("water", oval(64.5, 16.5, 4.5, 2.4) | oval(22.5, 49.5, 4.5, 2.4))
    for top in (6, 22, 38, 54):
        plan.bridge(39, top, 12, 6)
    plan.paint("crops", box(81, 0, 7, 66))
    plan.put("barn", (8, 15), (72, 8))
    plan.put("cottage", (9, 48))
    plan.put("hay", (12, 17), (71, 10), (76, 10))
    for x, y in ((35, 16), (52, 16), (30, 33), (36, 33), (50, 33), (37, 49), (52, 49), (73, 49)):
        plan.scatter(_WOODS, oval(x, y, 3.4, 2.4), 1)
    plan.scatter(["oak", "maple"], box(2, 0, 34, 66) | box(54, 0, 24, 66), 0.004)
    plan.fill_pockets((0, 0))
    file = plan.file()
    places = file.objects("Places", "#ffd24d")
    file.area(places, "meadow", "start", (0, 0, 40, 66))
    file.area(places, "wheat", "finish", (81, 0, 7, 66))
    file.point(places, "trough", "goal", (87, 33))
    return file


_BATTLEFIELD = """
    ^ ^ h f f . ~ ~ . f f h ^ ^
     ^ h f f . . ~ . . . f h h ^
    h . . . r r r r r . . . . h
     . . . r . . ~ m r r . . . .
    f . . r . h ~ m m . r . . .
     . r r . f ^ ~ m . f r r r r
    r r . . f f h . . f f . . .
     . . r . f . ~ h . f . r . f
    . . . r . m m ~ ^ . . r . f
     f . . r r m ~ . . r r . . h
    f f . . . r r r r r . . h h
     ~ f f . . . ~ ~ . . f f h ^
    ~ ~ ~ f . ~ ~ ~ ~ f f h ^ ^
"""


def battlefield() -> MapFile:
    rows = [line.split() for line in _BATTLEFIELD.strip().splitlines()]
    file = MapFile((len(rows[0]), len(rows)), (hexes.WIDTH, hexes.HEIGHT), "hexes.tsx")
    file.root.attrib.update(
        orientation="hexagonal", hexsidelength=str(hexes.SIDE), staggeraxis="y", staggerindex="odd"
    )
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    file.tiles("Ground", {cell: ".rfhm~^".index(mark) for cell, mark in marks.items()})
    armies = {
        "blue": {"rider": (2, 5), "spearman": (2, 8), "ranger": (2, 3)},
        "red": {"rider": (11, 7), "spearman": (11, 4), "ranger": (11, 9)},
    }
    for side, units in armies.items():
        layer = file.objects(side, "#3f7fe0" if side == "blue" else "#dc4747")
        for kind, (x, y) in units.items():
            # Rows overlap by a quarter, and odd ones are shifted by half.
            file.point(layer, f"{side} {kind}", kind, (x + y % 2 / 2, y * 0.75))
    return file
