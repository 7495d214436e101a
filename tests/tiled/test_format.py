"""The file formats, old and new."""

import base64
import copy
import gzip
import json
import pickle
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest

from navmesh_grid import TiledGrid, load_tiled
from navmesh_grid.strict import internals
from navmesh_grid.tiled.read.packing import zstd
from tests.tiled.maps import (
    Ref,
    box,
    drawn,
    group,
    layer,
    line,
    objects,
    point,
    props,
    tag,
    terrains,
    tile,
    tileset,
    tmx,
)

ROOT = Path(__file__).parents[2]
GIDS = [1, 0, 0xF0000002, 0]
PACKERS = {"": bytes, "gzip": gzip.compress, "zlib": zlib.compress, "zstd": zstd().compress}


def tmj(*layers, tilesets=({"firstgid": 1, "name": "set"},)):
    header = {"width": 4, "height": 1, "tilewidth": 16, "tileheight": 16}
    return json.dumps({**header, "layers": layers, "tilesets": tilesets})


def json_layer(data, **fields):
    return {"type": "tilelayer", "name": "Walls", "data": data, **fields}


@pytest.mark.parametrize("compression", PACKERS)
def test_base64_in_both_syntaxes(load, compression):
    data = base64.b64encode(PACKERS[compression](np.array(GIDS, "<u4").tobytes())).decode()
    how = {"encoding": "base64", "compression": compression}
    assert (
        drawn(load(tmx(tag("layer", tag("data", f"\n {data}\n", **how), name="Walls")))) == "#.#."
    )
    assert drawn(load(tmj(json_layer(data, **how)))) == "#.#."


def test_plain_data_in_both_syntaxes(load):
    cells = (tag("tile", gid=gid) if gid else "\n<tile/>" for gid in GIDS)
    assert drawn(load(tmx(tag("layer", tag("data", *cells), name="Walls")))) == "#.#."
    assert drawn(load(tmj(json_layer(GIDS)))) == "#.#."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_byte_order_marks(load, encoding):
    for text in (tmx(layer("Walls é", "1...")), tmj(json_layer([1, 0, 0, 0]))):
        assert drawn(load(text.encode(encoding))) == "#..."


def test_the_doctype_of_early_versions(load):
    assert drawn(load('<!DOCTYPE map SYSTEM "map.dtd">' + tmx(layer("Walls", "1...")))) == "#..."


def test_chunks_keep_tileds_coordinates(load):
    chunks = (tag("chunk", "1,0,0,0", x=x, y=y, width=2, height=2) for x, y in [(-2, -2), (2, 0)])
    walls = tag("layer", tag("data", *chunks, encoding="csv"), name="Walls")
    unused = tag("layer", tag("data", "\n", encoding="csv"), name="Empty")
    text = tmx(walls, unused, objects("Spawns", point(-8, -24, name="hero")), infinite=1)
    grid = load(text)
    assert (grid.origin, drawn(grid)) == ((-2, -2), "#...../....../....#./......")
    assert grid.objects["hero"].cell == (-1, -2)
    assert grid.center_of((-1, -2)) == grid.objects["hero"].position == (-8, 40)
    assert load(text, subdivide=2).origin == (-4, -4)


def test_layers_in_groups_and_with_one_name_are_all_read(load):
    assert (
        drawn(load(tmx(layer("Walls", "1..."), group("A", group("B", layer("Walls", "..1."))))))
        == "#.#."
    )


def test_an_image_collection_is_found_by_id_beyond_its_count(load):
    tiles = (
        tile(1, tag("image", source="a.png")),
        tile(8, props(solid=True), tag("image", source="b.png")),
    )
    collection = tag("tileset", *tiles, firstgid=1, tilewidth=64, tileheight=64, tilecount=2)
    assert drawn(load(tmx(collection, layer("Art", "18..")))) == ".#.."


def test_very_large_tile_ids(load):
    far = {"firstgid": 2**27, "tiles": [{"id": 1, "type": "wall"}]}
    assert (
        drawn(load(tmj(json_layer([0, 2**27, 2**27 + 1, 0], name="Art"), tilesets=[far]))) == "..#."
    )


def test_old_json_with_tileproperties(load):
    old = {"firstgid": 1, "tileproperties": {"1": {"cost": "3"}}, "tiles": {"1": {"type": "mud"}}}
    walls = json_layer([0, 0, 0, 1], name="A", properties={"solid": "true"})
    grid = load(tmj(json_layer([1, 2, 0, 0], name="B"), walls, tilesets=[old]))
    assert (drawn(grid), grid.terrain_at((1, 0))) == (".3.#", "mud")


def test_syntaxes_mix_and_references_are_relative_to_their_own_file(load, write):
    write(json.dumps({"tilewidth": 16, "tiles": [{"id": 0, "class": "wall"}]}), "sets/a.tsj")
    template = {"tileset": {"firstgid": 5, "source": "../sets/a.tsj"}, "object": {"gid": 5}}
    write(json.dumps(template), "templates/a.tj")
    text = tmx(group("G", objects("Props", tag("object", template="templates\\a.tj", x=16, y=16))))
    assert drawn(load(text)) == ".#.."


def test_an_instance_wins_and_inherits_the_rest(load, write):
    base = line(
        [(0, 0), (16, 0), (0, 16)], props(a=1, b=2), kind="polygon", name="base", type="kind"
    )
    write(tag("template", base), "polygon.tx")
    write(tag("template", box(0, 0, 8, 8, rotation=90)), "box.tx")
    held = [
        tag("object", props(a=7), template="polygon.tx", x=16, y=0),
        line([(0, 0), (4, 0), (0, 4)], kind="polygon", template="polygon.tx", name="own"),
        tag("object", template="box.tx", width=16, height=4, rotation=0),
    ]
    first, second, third = load(tmx(objects("Things", *held)), walls=[]).objects
    assert (first.name, first.class_, first.properties) == ("base", "kind", {"a": 7, "b": 2})
    assert first.points == ((16, 16), (32, 16), (16, 0))
    assert (second.name, second.points) == ("own", ((0, 16), (4, 16), (0, 12)))
    assert third.points == ((0, 16), (16, 16), (16, 12), (0, 12))


def test_class_typed_and_list_properties_in_both_syntaxes(load):
    inner = tag("item", tag("item", type="bool", value="true"), type="list")
    xml = tag(
        "properties",
        tag("property", props(hp=3), name="stats", type="class"),
        tag("property", tag("item", type="int", value=1), inner, name="loot", type="list"),
        tag("property", "two\nlines", name="says"),
    )
    items = [
        {"type": "int", "value": 1},
        {"type": "list", "value": [{"type": "bool", "value": True}]},
    ]
    listed = [
        {"name": "stats", "type": "class", "value": {"hp": 3}},
        {"name": "loot", "type": "list", "value": items},
        {"name": "says", "value": "two\nlines"},
    ]
    for text in (
        tmx(objects("A", point(0, 0, xml))),
        tmj({"type": "objectgroup", "objects": [{"properties": listed}]}),
    ):
        found = load(text, walls=[]).objects[0].properties
        assert found == {"stats": {"hp": 3}, "loot": [1, [True]], "says": "two\nlines"}


def test_a_project_gives_class_defaults(load, write):
    def custom(name, uses, **members):
        listed = [{"name": key, "value": value} for key, value in members.items()]
        return {"type": "class", "name": name, "useAs": uses, "members": listed}

    types = [
        custom("mud", ["tile", "object"], cost=3),
        custom("rock", ["layer"], solid=True),
        custom("stats", ["property"], hp=5, mp=1),
    ]
    project = write(json.dumps({"propertyTypes": types}), "game.tiled-project")
    tiles = tileset(tile(1, type="mud"), tile(2, props(cost=4), type="mud"), tile(3, type="rock"))
    stats = tag(
        "properties", tag("property", props(mp=2), name="s", type="class", propertytype="stats")
    )
    text = tmx(
        tiles,
        layer("A", "123."),
        layer("B", "...4", class_="rock"),
        objects("C", point(0, 0, stats)),
    )
    grid = load(text, project=project)
    assert (drawn(grid), terrains(grid)) == ("34.#", ["mud", "mud", "rock", "rock"])
    assert grid.objects[0].properties == {"s": {"hp": 5, "mp": 2}}
    assert "game.tiled-project" in load(text).report.unused[-1]


def test_a_project_of_tiled_1_8_keeps_its_classes_in_another_file(load, write):
    cost = tag("property", name="cost", type="float", default=3)
    write(tag("objecttypes", tag("objecttype", cost, name="mud")), "types.xml")
    project = write(
        json.dumps({"folders": ["."], "objectTypesFile": "types.xml"}), "a.tiled-project"
    )
    assert drawn(load(tmx(objects("A", box(0, 0, 16, 16, type="mud"))), project=project)) == "3..."


def test_the_custom_types_that_we_ship(load):
    held = [
        box(0, 0, 16, 16, type="wall"),
        box(16, 0, 16, 16, type="mud"),
        point(40, 8, props(link=Ref(9)), type="link"),
        point(56, 8, type="link", id=9),
    ]
    grid = load(tmx(objects("Things", *held)), project=ROOT / "docs" / "navmesh-types.json")
    assert (drawn(grid), repr(grid.links)) == ("#3..", "(<Link (2, 0) <-> (3, 0), cost 1>,)")
    assert grid.report.unused == ()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_grid_can_be_copied(clone):
    grid = load_tiled(ROOT / "docs" / "maps" / "meadow.tmx")
    twin = clone(grid)
    assert isinstance(twin, TiledGrid)
    assert (drawn(twin), twin.objects, twin.report) == (drawn(grid), grid.objects, grid.report)
    assert (internals(twin).fences.joined() == internals(grid).fences.joined()).all()
    twin.links[0].remove()
    assert (len(twin.links), len(grid.links)) == (0, 1)


def test_a_map_of_tiles_needs_neither_arcade_nor_shapely(write):
    script = (
        "import sys, navmesh_grid; navmesh_grid.load_tiled(sys.argv[1]);"
        "sys.exit(bool({'arcade', 'shapely'} & set(sys.modules)))"
    )
    subprocess.run(
        [sys.executable, "-c", script, write(tmx(layer("Walls", "1...")))], check=True, cwd=ROOT
    )


@pytest.mark.parametrize("target", [2, 2.0, "2"])
def test_an_object_property_however_its_number_is_written(load, target):
    link = {"name": "link", "type": "object", "value": target}
    ends = [{"id": 1, "x": 8, "y": 8, "properties": [link]}, {"id": 2, "x": 56, "y": 8}]
    assert load(tmj({"type": "objectgroup", "objects": ends}), walls=[]).links[0].b == (3, 0)


WITHOUT_ZSTD = """
import sys
sys.modules.update({"compression.zstd": None, "backports.zstd": None})
from navmesh_grid import NavigationError, load_tiled
print(load_tiled(sys.argv[1], walls=[]).width)
try:
    load_tiled(sys.argv[2])
except NavigationError as error:
    print(error)
"""


def test_only_a_zstandard_map_needs_zstd(tmp_path):
    for name in ("zlib", "zstd"):
        data = base64.b64encode(PACKERS[name](bytes(4 * 6))).decode()
        (tmp_path / f"{name}.tmx").write_text(
            '<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">'
            f'<layer name="Walls" width="3" height="2">'
            f'<data encoding="base64" compression="{name}">{data}</data></layer></map>'
        )
    command = [sys.executable, "-c", WITHOUT_ZSTD, tmp_path / "zlib.tmx", tmp_path / "zstd.tmx"]
    width, message = subprocess.check_output(command, text=True).splitlines()
    assert width == "3" and "Zstandard, which this Python lacks" in message
