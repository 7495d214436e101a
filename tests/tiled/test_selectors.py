"""The selectors, and the options that take them."""

import math

import pytest

from navmesh_grid import InvalidTypeError, InvalidValueError, MapError, load_tiled
from tests.tiled.maps import (
    box,
    drawn,
    group,
    layer,
    objects,
    props,
    shapes,
    tag,
    terrains,
    tile,
    tileset,
    tmx,
)

MAP = tmx(
    tileset(
        tile(2, props(depth=2, surfable="0", wet=True), type="Water"),
        tile(3, shapes(box(0, 0, 4, 4))),
        tile(4, tag("properties", tag("property", props(deep=True), name="nav", type="class"))),
    ),
    layer("Ground", "12411."),
    group("Upper", layer("Trees [old]", "...31.", class_="canopy")),
    objects("Things", box(0, 0, 16, 16, props(wet=False), name="Rock", type="boulder")),
    size=(6, 1),
)


@pytest.mark.parametrize(
    ("selector", "walls"),
    [
        ("layer:ground", "#####."),
        (" Layer : TREES* ", "...##."),
        ("layer:Trees [old]", "...##."),
        ("layer:upper", "...##."),
        ("layer:Upper/Trees*", "...##."),
        ("class:water", ".#...."),
        ("class:canopy", "...##."),
        ("class:b*", "#....."),
        ("name:rock", "#....."),
        ("property:wet", ".#...."),
        ("property:wet=false", "#....."),
        ("property:depth=2.0", ".#...."),
        ("property:surfable=0", ".#...."),
        ("property:nav.deep", "..#..."),
        ("tile:set/3", "..#..."),
        ("tile:*/[12]", ".#.#.."),
        ("shapes:trees*", "...#.."),
        ("empty:ground", ".....#"),
        ("empty:upper", "###..#"),
        ("Things", "#....."),
        ("water", ".#...."),
        ("rock", "#....."),
    ],
)
def test_what_each_selector_picks(load, selector, walls):
    assert drawn(load(MAP, walls=[selector])) == walls
    assert drawn(load(MAP, walls=[], costs={selector: 3})) == walls.replace("#", "3")


@pytest.mark.parametrize(
    ("selector", "hint"),
    [
        ("layer:Grund", '"Ground"'),
        ("class:watr", '"Water"'),
        ("name:rok", '"Rock"'),
        ("property:depth=3", '"depth=2"'),
        ("tile:sett/1", '"set/1"'),
        ("shapes:Ground", '"Trees'),
        ("empty:Things", '"'),
    ],
)
def test_a_selector_that_picks_nothing_lists_the_nearest_names(load, selector, hint):
    with pytest.raises(MapError, match=f"picks nothing. The nearest are {hint}"):
        load(MAP, walls=[selector])
    assert drawn(load(MAP, walls=[selector], missing_ok=True)) == "......"


def test_a_layer_that_is_there_but_empty_is_no_error(load):
    assert drawn(load(tmx(layer("Walls", "....")), walls="layer:Walls")) == "...."


def test_walkable_opens_what_is_beneath_and_not_what_is_above(load):
    layers = layer("River", "1111"), layer("Bridge", ".11.", props(cost=2)), layer("Cart", "..1.")
    grid = load(tmx(*layers), walls=["River", "Cart"], walkable=["Bridge"])
    assert drawn(grid) == "#2##"
    assert terrains(grid) == ["River", "Bridge", "Cart", "River"]
    assert [entry.cells for entry in grid.report.opened] == [1]


def test_walkable_opens_a_marker_tile_on_the_wall_layer(load):
    assert drawn(load(tmx(layer("Collision", "2122")), walkable=["tile:set/0"])) == "#.##"


def test_costs_override_the_map_and_the_last_selector_wins(load):
    text = tmx(layer("Bog", "123.", props(cost=9)), layer("Walls", "...1"))
    assert drawn(load(text, costs={"tile:set/[01]": 2, "tile:set/1": 3, "Walls": 4})) == "239#"
    assert drawn(load(text, costs={"tile:set/0": math.inf})) == "#99#"


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"walls": ["lair:x"]}, InvalidValueError, "layer, class"),
        ({"walls": ["layer:"]}, InvalidValueError, "no pattern"),
        ({"walls": [3]}, InvalidTypeError, "holds 3; it must hold sprites"),
        ({"walkable": [3]}, InvalidTypeError, "a selector is a string"),
        ({"walkable": True}, InvalidTypeError, "list of selectors"),
        ({"costs": ["water"]}, InvalidTypeError, "map selectors to costs"),
        ({"costs": {"water": 0}}, InvalidValueError, "'water' is 0"),
        ({"coverage": "most"}, InvalidValueError, '"center"'),
        ({"subdivide": 0}, InvalidValueError, "subdivide is 0"),
        ({"subdivide": 1.5}, InvalidTypeError, "whole number"),
        ({"scaling": 0}, InvalidValueError, "scaling is 0"),
        ({"scaling": 1e6}, InvalidValueError, r"scaling is 1e\+06.*from 1e-6 to 1e6"),
        ({"scaling": 1e-6, "subdivide": 32}, InvalidValueError, "scaling is 1e-06"),
        ({"offset": (0, -1e18)}, InvalidValueError, r"offset is -1e\+18"),
        ({"offset": 3}, InvalidTypeError, "offset"),
        ({"project": 3}, InvalidTypeError, "project"),
    ],
)
def test_bad_options(load, options, error, cause):
    with pytest.raises(error, match=cause):
        load(MAP, **options)


def test_a_source_of_the_wrong_kind():
    with pytest.raises(InvalidTypeError, match=r"arcade\.TileMap"):
        load_tiled(None)


def test_two_joined_selectors_pick_what_both_do(load):
    tiles = tileset(tile(1, props(collides=True)))
    text = tmx(tiles, layer("Rocks & Trees", "12.."), layer("Roofs", "..12"))
    assert drawn(load(text, walls=["layer:Rocks & Trees & property:collides"])) == "#..."
    assert drawn(load(text, walls=["property:collides&layer:Roofs"])) == "..#."
    with pytest.raises(MapError, match="nothing matches all"):
        load(text, walls=["layer:Roofs & layer:Rocks*"])


@pytest.mark.parametrize(
    ("size", "blocked"),
    [
        ("", "..../..../..../###."),
        ("=50%", "..../..../###./###."),
        ("=8x4", "..../..../..../.#.."),
        (" = 33% x 75%", "..../.#../.#../.#.."),
    ],
)
@pytest.mark.parametrize(
    "trees",
    [objects("Trees", box(0, 64, 48, 64, gid=1 | 1 << 30)), layer("Trees", "..../" * 3 + "1...")],
)
def test_the_base_of_a_picture(load, trees, size, blocked):
    text = tmx(tileset(tilewidth=48, tileheight=64), trees, size=(4, 4))
    assert drawn(load(text, walls=[f"base:Trees{size}"])) == blocked


@pytest.mark.parametrize(
    "selector", ["base:A=tall", "base:A=0", "base:A & shapes:A", "empty:A & layer:A"]
)
def test_a_selector_that_could_pick_nothing_is_refused(load, selector):
    with pytest.raises(InvalidValueError, match=r"no size|can pick nothing"):
        load(tmx(layer("A", "1...")), walls=[selector])
