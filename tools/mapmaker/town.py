"""The layout of the Town, which lies on three terraces, and of its one open house."""

from __future__ import annotations

from demo_game.autotile import TILE, tile_id
from tools.mapmaker.plan import Plan, box, oval, ring
from tools.mapmaker.tiled import MapFile
from tools.mapmaker.tilesets import Stamps


def town(stamps: Stamps) -> MapFile:
    plan = Plan(23, 17, stamps)
    plan.paint("road", box(3, 3, 1, 7) | box(3, 9, 17, 1) | box(19, 9, 1, 6) | box(5, 14, 15, 1))
    plan.paint("road", box(3, 3, 9, 1))
    plan.paint("crops", box(14, 1, 5, 2))
    plan.paint("water", oval(2.5, 13.5, 2.2, 2.2))
    plan.paint("paving", box(10, 13, 6, 3))
    plan.put("cottage", (7, 6))
    plan.put("doorway", (8, 8))
    plan.put("hut", (14, 6))
    plan.put("red stall", (12, 13))
    plan.put("ledge", *box(4, 4, 18, 1) | box(1, 4, 2, 1))
    plan.put("ledge", *box(1, 11, 18, 1) - box(1, 11, 4, 1) | box(20, 11, 2, 1))
    plan.put("rock", (4, 11), (3, 11), (2, 11), (1, 11))
    plan.put("apple", (5, 1), (8, 1), (20, 2), (12, 7), (20, 7), (8, 15))
    plan.put("hay", (13, 1), (17, 8))
    plan.scatter(["pine", "tree"], ring(0, 0, 23, 17), 1)
    plan.fill_pockets((5, 14))

    file = plan.file()
    places = file.objects("Places", "#ffd24d")
    spots = {"player": (6, 14), "lamb": (5, 14), "gardener": (15, 3), "stall": (14, 13)}
    for name, at in (spots | {"child": (10, 3)}).items():
        file.point(places, name, "", at)
    file.door(places, (8, 8), "town_house", "mat")
    file.route(
        places, "child's round", "", [(11, 3), (11, 9), (9, 13), (19, 12), (3, 7)], loop=True
    )
    return file


def town_house(stamps: Stamps) -> MapFile:
    width, height, mat = 11, 8, (5, 7)
    file = MapFile((width, height), (TILE, TILE), "terrain.tsx")
    walls = ring(0, 0, width, height) - {mat} | box(6, 1, 1, 2)
    floor = dict.fromkeys(box(0, 0, width, height), stamps["floor"][0, 0])
    file.tiles("Floor", floor | {mat: stamps["mat"][0, 0]})
    file.tiles("Walls", {cell: tile_id("wall", cell, walls.__contains__) for cell in walls})
    furniture = [("bed", 9, 1), ("bed", 7, 1), ("table", 1, 1), ("table", 2, 4), ("hay", 9, 6)]
    file.tiles(
        "Furniture",
        {
            (left + x, top + y): id_
            for name, left, top in furniture
            for (x, y), id_ in stamps[name].items()
        },
    )
    places = file.objects("Places", "#ffd24d")
    for name, at in {"mat": mat, "baker": (3, 1), "granny": (8, 3)}.items():
        file.point(places, name, "", at)
    return file
