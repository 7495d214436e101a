"""The rules that find walls, costs and terrain names with no options."""

import pytest

from navmesh_grid import MapError
from tests.tiled.maps import (
    box,
    drawn,
    group,
    layer,
    line,
    objects,
    point,
    props,
    shapes,
    tag,
    terrains,
    tile,
    tileset,
    tmx,
)

CRATES = tileset(tile(2, props(solid=True)))
SHAPED = tile(3, shapes(box(2, 2, 4, 4)))


@pytest.mark.parametrize(
    "name", ["collides", "Collision", " SOLID ", "blocked", "wall", "ge_collide"]
)
@pytest.mark.parametrize("value", [True, "true", " True ", 1, "yes"])
def test_a_true_property_marks_a_tile(load, name, value):
    assert drawn(load(tmx(tileset(tile(2, props({name: value}))), layer("Art", "1212")))) == ".#.#"


@pytest.mark.parametrize("value", [False, "false", 0, "", "north"])
def test_other_values_mark_nothing(load, value):
    tiles = tileset(tile(1, props(solid=value)), tile(2, props(solid=True)))
    assert drawn(load(tmx(tiles, layer("Art", "12..")))) == ".#.."


@pytest.mark.parametrize(
    "name",
    [
        "Collisions",
        "trees_blocking",
        "HouseColliders",
        "SOLID",
        "NPCBlocked",
        "collision2",
        "Walls",
        "stone-wall",
        "Obstacles",
        "Platforms",
        "WALLs",
    ],
)
def test_a_word_in_a_layer_name_marks_it_even_when_hidden(load, name):
    assert drawn(load(tmx(layer(name, "1..1", visible=0)))) == "#..#"


@pytest.mark.parametrize(
    "name",
    ["non_blocking", "NoCollision", "not solid", "Moving Platforms", "Wallpaper", "Unblocked"],
)
def test_cancelled_and_longer_words_mark_nothing(load, name):
    assert drawn(load(tmx(layer(name, "11.."), layer("Walls", "...1")))) == "...#"


def test_a_group_passes_its_name_and_properties_down(load):
    named = group("Collision", group("Inner", layer("A", "1...")), layer("no collision", ".1.."))
    priced = group("Bog", props(cost=3), layer("B", "..1."), layer("C", "...1", props(cost=4)))
    assert drawn(load(tmx(named, priced))) == "#.34"


def test_classes_and_names_must_be_the_word_itself(load):
    things = [
        {"name": "Wall 2"},
        {"type": "obstacle"},
        {"name": "wall torch"},
        {"class_": "collision-box"},
    ]
    boxes = (box(16 * x, 0, 16, 16, **thing) for x, thing in enumerate(things))
    assert drawn(load(tmx(objects("Things", *boxes)))) == "##.#"


def test_a_walls_layer_and_one_solid_crate_both_block(load):
    assert drawn(load(tmx(CRATES, layer("Walls", "11.."), layer("Props", "...2")))) == "##.#"
    assert drawn(load(tmx(CRATES, layer("Walls", "112.")))) == "###."
    walls = objects(
        "Walls", box(0, 0, 16, 16), box(16, 0, 16, 16), box(48, 0, 9, 9, props(solid=True))
    )
    assert drawn(load(tmx(walls))) == "##.#"


def test_a_walls_layer_is_artwork_beside_a_collision_layer(load):
    assert drawn(load(tmx(layer("Walls", "111."), layer("Collision", "1...")))) == "#..."


def test_an_empty_collision_layer_says_nothing(load):
    assert drawn(load(tmx(layer("Walls", "111."), layer("Collision", "....")))) == "###."


def test_a_walls_layer_is_artwork_once_half_of_it_is_marked(load):
    assert drawn(load(tmx(CRATES, layer("Walls", "1122")))) == "..##"


def test_an_obstacles_layer_may_also_hold_spawn_points(load):
    held = (
        box(0, 0, 16, 16, name="wall"),
        box(16, 0, 16, 16, name="hero"),
        box(32, 0, 8, 8, type="bat"),
    )
    assert drawn(load(tmx(objects("Obstacles", *held)))) == "#..."


def test_collision_shapes_count_only_when_nothing_else_marks_walls(load):
    assert drawn(load(tmx(tileset(SHAPED), layer("Art", "13..")))) == ".#.."
    assert drawn(load(tmx(tileset(SHAPED), layer("Art", "13.."), layer("Walls", "...1")))) == "...#"
    assert (
        drawn(load(tmx(tileset(SHAPED), layer("Art", "3..."), layer("No collision", ".3.."))))
        == "#..."
    )


def test_a_map_that_marks_nothing_says_what_it_has_and_what_to_call(load):
    text = tmx(tileset(tile(1, props(depth=2), type="pond")), layer("Rock", "1..."))
    with pytest.raises(MapError, match=r'"Rock" \(1 tile\).*"pond".*"depth".*"layer:NAME"'):
        load(text)
    assert drawn(load(text, walls=[])) == "...."
    assert drawn(load(text, costs={"pond": 2})) == "2..."


@pytest.mark.parametrize("name", ["cost", "Cost", " cost ", "nav_cost", "NavCost", "ge_cost"])
@pytest.mark.parametrize("value", [2.5, "2.5", " 2.5 "])
def test_costs_as_designers_type_them(load, name, value):
    grid = load(tmx(tileset(tile(1, props({name: value}))), layer("Art", "1...")))
    assert grid.cost_at((0, 0)) == 2.5


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("slow", 'cost is "slow"'),
        ("2,5", "comma"),
        (0, "cost is 0"),
        (True, "cost is true"),
        ("nan", "nan"),
        (2e6, "1e6"),
    ],
)
def test_a_bad_cost_is_named_with_its_place(load, value, cause):
    text = tmx(tileset(tile(8, props(cost=value))), layer("Swamp", "8..."))
    with pytest.raises(MapError, match=f'map.tmx, layer "Swamp", tile 7.*{cause}'):
        load(text)
    assert drawn(load(text, costs={"layer:Swamp": 3})) == "3..."


def test_the_topmost_cost_wins_and_walls_beat_costs(load):
    layers = (
        layer("Walls", "1..."),
        layer("A", "111.", props(cost=5)),
        layer("B", "11..", props(cost=2)),
    )
    assert drawn(load(tmx(*layers, layer("Flowers", "1111")))) == "#25."


def test_an_object_beats_its_template_then_its_tile_then_its_layer(load, write):
    write(tileset(tile(1, props(nav_cost=4))), "set.tsx")
    outside = tag("tileset", firstgid=1, source="set.tsx")
    write(tag("template", outside, tag("object", props(nav_cost=3), gid=1)), "a.tx")
    held = [
        tag("object", props(Nav_Cost=2), template="a.tx", x=0, y=16),
        tag("object", template="a.tx", x=16, y=16),
        tag("object", gid=1, x=32, y=16),
        tag("object", gid=2, x=48, y=16),
    ]
    assert drawn(load(tmx(outside, objects("Rugs", props(cost=5), *held)))) == "2345"


def test_a_tile_object_overrides_its_tiles_property(load):
    crates = tag("object", props(solid=False), gid=2, x=0, y=16), tag("object", gid=2, x=16, y=16)
    assert drawn(load(tmx(CRATES, objects("Props", *crates)))) == ".#.."


@pytest.mark.parametrize("price", [0, 250, "free"])
def test_a_tile_objects_cost_is_a_price(load, price):
    goods = tag("object", props(cost=price), gid=1, x=0, y=16), tag("object", gid=2, x=16, y=16)
    text = tmx(tileset(tile(2, props(cost=price))), objects("Shop", *goods), layer("Walls", "...1"))
    assert drawn(load(text)) == "...#"


def wang(kind, *painted, colors=None):
    colors = colors or [tag("wangcolor", props(cost=3), name="mud"), tag("wangcolor", name="grass")]
    tiles = (tag("wangtile", tileid=number, wangid=ids) for number, ids in enumerate(painted))
    return tileset(tag("wangsets", tag("wangset", *colors, *tiles, name="Ground", type=kind)))


def test_a_tile_takes_the_cost_of_the_colour_that_is_most_of_it(load):
    brush = wang(
        "corner", "0,1,0,1,0,1,0,1", "0,1,0,1,0,1,0,2", "0,1,0,1,0,2,0,2", "0,1,0,0,0,0,0,0"
    )
    grid = load(tmx(brush, layer("Ground", "1234")))
    assert drawn(grid) == "33.."
    assert terrains(grid) == ["mud", "mud", "ground", "ground"]
    assert drawn(load(tmx(brush, layer("Ground", "1234")), walls=["terrain:MUD"])) == "##.."


def test_a_road_from_an_edge_set_fills_its_tiles(load):
    brush = wang("edge", "0,0,1,0,0,0,1,0", "1,0,0,0,0,0,0,0")
    assert drawn(load(tmx(brush, layer("Ground", "12..")))) == "3..."


def test_terrain_brushes_of_older_versions(load):
    colors = [tag("wangcornercolor", name="grass"), tag("wangcornercolor", name="mud")]
    packed = wang("corner", "0x20202010", "0x10101020", colors=colors)
    assert drawn(load(tmx(packed, layer("Ground", "12..")), costs={"terrain:mud": 3})) == "3..."
    types = tag(
        "terraintypes", tag("terrain", name="grass"), tag("terrain", props(cost=3), name="mud")
    )
    oldest = tileset(types, tile(1, terrain="1,1,,1"), tile(2, terrain="0,0,0,1"))
    assert drawn(load(tmx(oldest, layer("Ground", "12..")))) == "3..."


def test_terrain_names(load):
    tiles = tileset(
        tile(1, type="grass"),
        tile(2, props(cost=3), type="mud"),
        tile(3, props(cost=2)),
        tile(4, type="flower"),
    )
    layers = (
        layer("Base", "1111.1"),
        layer("Sand", ".23..."),
        layer("Top", "444..5"),
        layer("Walls", "...5.."),
    )
    grid = load(tmx(tiles, *layers, size=(6, 1)))
    assert terrains(grid) == ["flower", "mud", "Sand", "Walls", "ground", "grass"]


def test_the_report_counts_each_cell_once_and_lists_what_went_unused(load):
    tiles = tileset(tile(2, props(cost=3), type="mud"), SHAPED, tile(4, props(MoveCost=2)))
    things = (
        point(8, 8, name="wall"),
        line([(0, 0), (9, 9)], props(cost=2)),
        tag("object", props(cost=9), gid=1),
    )
    text = tmx(
        tiles,
        layer("Ground", "2224"),
        layer("Trees", "..3."),
        layer("Walls", "11.."),
        layer("Collision", "1..."),
        layer("Water", "...1"),
        objects("Things", *things),
    )
    report = load(text).report
    assert [(e.layer, e.cells) for e in report.walls] == [("Collision", 1)]
    assert [(e.terrain, e.cost, e.cells) for e in report.costs] == [("mud", 3, 2)]
    unused = "\n".join(report.unused)
    for expected in (
        '"Walls": its name alone',
        '"Water"',
        "shapes:Trees",
        "MoveCost",
        "price",
        "block or open, but with no area",
        '"cost", but with no area',
    ):
        assert expected in unused
    assert '2 cells at cost 3 as "mud": layer "Ground", by the property "cost"' in str(report)


def test_a_tidy_map_has_nothing_unused(load):
    text = tmx(
        CRATES,
        layer("Ground", "1112"),
        layer("Walls", "1..."),
        objects("Spawns", point(24, 8, name="hero")),
    )
    assert load(text).report.unused == ()


@pytest.mark.parametrize("name", ["walls_back", "Background Walls", "WallsBG"])
def test_a_backdrop_blocks_only_if_there_are_no_walls_in_front_of_it(load, name):
    grid = load(tmx(layer(name, ".11."), layer("Walls", "...1")))
    assert drawn(grid) == "...#" and "backdrop" in str(grid.report.unused)
    assert drawn(load(tmx(layer(name, ".11."), layer("Front Walls", "...1")))) == ".###"
