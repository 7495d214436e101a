"""Names and properties as other games use them, and what the report says of each guess."""

import json

import pytest

from navmesh_grid import MapError, Navigator
from tests.conftest import ROOT
from tests.tiled.maps import (
    Ref,
    box,
    drawn,
    group,
    layer,
    objects,
    point,
    props,
    shapes,
    tag,
    tile,
    tileset,
    tmx,
)


@pytest.mark.parametrize(
    "name",
    [
        "impassable",
        "Unwalkable",
        "ObjectsOnCollide",
        "not walkable",
        "NonPassable",
        "NonMovingPlatforms",
        "decor_collision",
    ],
)
def test_names_that_block_beside_a_walls_layer(load, name):
    grid = load(tmx(layer("Walls", "1..."), layer(name, "...1")))
    assert drawn(grid) == ("...#" if "collision" in name else "#..#")


@pytest.mark.parametrize(
    "name", ["wall_deco", "Wall Decor", "walls shadow", "passable walls", "blocking_passable"]
)
def test_names_that_cancel(load, name):
    assert drawn(load(tmx(layer("Walls", "1..."), layer(name, ".1..")))) == "#..."


def test_a_groups_name_does_not_reach_its_decoration(load):
    assert (
        drawn(load(tmx(group("Walls", layer("Stone", "1..."), layer("Shadows", ".1.."))))) == "#..."
    )


def test_things_to_collide_with_block_by_their_shapes_if_they_have_any(load):
    tiles = tileset(tile(1, shapes(box(0, 0, 8, 16))))
    things = objects("Collidable", box(0, 16, 32, 16, gid=1), box(48, 16, 16, 16, gid=2))
    assert drawn(load(tmx(tiles, things))) == "#..#"


def test_properties_that_block_and_that_open(load):
    tiles = tileset(
        tile(1, props(walkable=False)),
        tile(2, props(walkable=True)),
        tile(3, shapes(props(collides=True))),
        tile(4, props(solid=False), type="wall"),
    )
    assert drawn(load(tmx(tiles, layer("Ground", "1234")))) == "#.#."
    opened = box(0, 0, 16, 16, props(solid=False))
    assert drawn(load(tmx(objects("Collision", opened, box(16, 0, 16, 16))))) == ".#.."


def test_a_guess_that_leaves_no_open_cell_is_refused(load):
    text = tmx(layer("obstacles", "1221"))
    with pytest.raises(MapError, match=r'no open cell.*layer "obstacles" by the name'):
        load(text)
    assert drawn(load(text, walls=["obstacles"])) == "####"


def test_the_report_lists_every_layer(load):
    report = load(
        tmx(layer("Walls", "11.."), group("G", layer("Art", "..1.")), objects("Spawns"))
    ).report
    listed = [(each.name, each.holds, each.count, each.blocks) for each in report.layers]
    assert listed == [
        ("Walls", "tiles", 2, True),
        ("Art", "tiles", 1, False),
        ("Spawns", "objects", 0, False),
    ]
    assert '"Art": 1 tile, open' in str(report)


def test_the_report_says_where_tiled_and_arcade_disagree(load):
    tiles = tileset(tag("tileoffset", x=4, y=0), tilerendersize="grid", tilewidth=32)
    first, second = load(tmx(tiles, layer("Walls", "1..."))).report.notes
    assert "tileoffset" in first and "where Arcade draws" in first
    assert "tilerendersize" in second and "where Tiled draws" in second


def test_a_tile_past_its_tilesets_end_has_no_properties(load):
    grid = load(
        tmx(tileset(tilecount=4), layer("Walls", "9..."), objects("A", box(0, 0, 1, 1, gid=77)))
    )
    assert drawn(grid) == "#..."
    assert ["has no tile 8" in grid.report.notes[0], "has no tile 76" in grid.report.notes[1]] == [
        True
    ] * 2


def test_a_corner_set_ignores_its_hidden_edge_marks(load):
    colour = tag("wangcolor", props(cost=3.0), name="mud")
    marks = (
        tag("wangtile", tileid=n, wangid=each)
        for n, each in enumerate(["0,1," * 3 + "0,1", "1" + ",0" * 7])
    )
    tiles = tileset(tag("wangsets", tag("wangset", colour, *marks, type="corner")))
    assert drawn(load(tmx(tiles, layer("Ground", "12..")))) == "3..."


@pytest.mark.parametrize(
    "types",
    [
        json.dumps(
            [{"name": "bog", "properties": [{"name": "cost", "type": "float", "value": 3}]}]
        ),
        tag(
            "objecttypes",
            tag("objecttype", tag("property", name="cost", type="float", default=3), name="bog"),
        ),
    ],
)
def test_a_file_of_object_types_serves_as_a_project(load, write, types):
    assert (
        drawn(load(tmx(objects("A", box(0, 0, 16, 16, type="bog"))), project=write(types, "t")))
        == "3..."
    )


def test_an_old_json_maps_link(load):
    ends = [
        {"id": 1, "x": 8, "y": 8, "properties": {"link": 2}, "propertytypes": {"link": "object"}},
        {"id": 2, "x": 56, "y": 8},
    ]
    record = {"width": 4, "height": 1, "tilewidth": 16, "tileheight": 16}
    grid = load(
        json.dumps(record | {"layers": [{"type": "objectgroup", "objects": ends}]}), walls=[]
    )
    assert [(link.a, link.b) for link in grid.links] == [((0, 0), (3, 0))]


def test_a_cost_on_one_end_of_a_link_beats_the_other_ends_class(load):
    ends = (
        point(8, 8, props(link=Ref(2), link_cost=5.0), id=1, type="link"),
        point(56, 8, props(link=Ref(1)), id=2, type="link"),
    )
    grid = load(
        tmx(layer("Walls", ".1.."), objects("A", *ends)),
        project=ROOT / "docs" / "navmesh-types.json",
    )
    assert Navigator(grid).find_path((3, 0), (0, 0)).cost == 5
