"""Folders, worlds and the doors that are marked in Tiled, and the commands that take them."""

import json

import numpy as np
import pytest

from navmesh_grid import (
    Crowd,
    InvalidTypeError,
    MapError,
    MapSet,
    MapSetNavigator,
    NavGrid,
    Navigator,
    load_tiled,
    load_tiled_maps,
)
from navmesh_grid.cli.app import main
from tests.agents.stage import Body
from tests.search.reference import close
from tests.tiled.maps import layer, objects, point, props, tile, tileset, tmx


def room(*things, walls="...."):
    return tmx(layer("Walls", walls + "1"), objects("Things", *things), size=(5, 1))


def door(x, name, link_map, link_to, **more):
    return point(16 * x + 8, 8, props(link_map=link_map, link_to=link_to, **more), name=name)


@pytest.fixture
def folder(tmp_path):
    def write(**texts):
        for name, text in texts.items():
            (tmp_path / f"{name}.tmx").write_text(text)
        return tmp_path

    write(town=room(door(3, "inn door", "inn", "mat"), point(8, 8, name="well")))
    return write


def test_a_door_takes_its_terrain_from_either_side(folder):
    maps = load_tiled_maps(
        folder(inn=room(door(0, "mat", "town", "inn door", link_terrain=" gate")))
    )
    assert [(link.terrain, link.one_way) for link in maps.links] == [("gate", False)]
    horse = MapSetNavigator(maps, costs={"gate": float("inf")})
    assert horse.find_route(("town", (0, 0)), ("inn", (2, 0))) is None


@pytest.mark.parametrize("typed", ["town", " Town ", "town.tmx", r"..\maps\town.tmx"])
def test_two_doors_that_lead_to_each_other_are_one_link(folder, typed):
    path = folder(inn=room(door(0, "mat", typed, "inn door", link_cost=4, link_duration=0.5)))
    (path / "settings.json").write_text('{"volume": 3}')
    for source in (path, str(path), [path / "inn.tmx", path / "town.tmx"]):
        maps = load_tiled_maps(source)
        (link,) = maps.links
        assert (list(maps), link.cost, link.duration, link.one_way) == (
            ["inn", "town"],
            4,
            0.5,
            False,
        )
    route = MapSetNavigator(maps).find_route(("town", (0, 0)), ("inn", (2, 0)))
    assert (route.cost, [name for name, _ in route.legs]) == (9, ["town", "inn"])


def test_grids_that_were_loaded_one_by_one_keep_their_doors(folder):
    path = folder(inn=room(point(8, 8, name="mat")))
    grids = {name: load_tiled(path / f"{name}.tmx") for name in ("town", "inn")}
    assert len(MapSet(grids).links) == 1
    assert not MapSet({"town": grids["town"]}).links


@pytest.mark.parametrize(
    ("maps", "message"),
    [
        ({}, "'inn door'.*link_map is 'inn', and there is no such map"),
        ({"inn": room(point(8, 8, name="rug"))}, "link_to fails on map 'inn'.*'mat'.*'rug'"),
        ({"inn": room(door(0, "mat", "town", ""))}, "no link_to"),
        ({"inn": room(point(900, 8, name="mat"))}, "on 'inn' is off the map"),
    ],
)
def test_a_door_that_leads_nowhere_is_named(folder, maps, message):
    with pytest.raises(MapError, match=message.replace("'", ".")):
        load_tiled_maps(folder(**maps))


def test_a_selector_must_pick_something_on_some_map(folder):
    path = folder(inn=tmx(layer("Bar", ".1.."), objects("Things", point(8, 8, name="mat"))))
    assert load_tiled_maps(path, walls=iter(["Walls", "Bar"]))["inn"].cost_at((1, 0)) == np.inf
    with pytest.raises(MapError, match="Tables"):
        load_tiled_maps(path, walls=["Walls", "Tables"])
    with pytest.raises(InvalidTypeError, match="must be selectors"):
        load_tiled_maps(path, walls=[object()])


def test_two_maps_of_one_name_and_a_folder_of_none_are_refused(folder, tmp_path):
    (folder() / "town.tmj").write_text("{}")
    with pytest.raises(MapError, match=r"would both be named .town"):
        load_tiled_maps(tmp_path)
    (tmp_path / "empty").mkdir()
    with pytest.raises(MapError, match="holds no Tiled map"):
        load_tiled_maps(tmp_path / "empty")


def write_world(path, slots, by_pattern, side=6):
    """Cut a table of tile ids into square maps."""
    tiles = tileset(tile(1, props(solid=True)), *(tile(n, props(cost=n - 1)) for n in (2, 3, 4)))
    listed = []
    for y, x in np.ndindex(len(slots) // side, len(slots[0]) // side):
        part = slots[y * side : (y + 1) * side, x * side : (x + 1) * side]
        drawing = "/".join("".join(map(str, row)) for row in part)
        (path / f"m_{x}_{y}.tmx").write_text(tmx(tiles, layer("G", drawing), size=(side, side)))
        listed.append({"fileName": f"m_{x}_{y}.tmx", "x": x * side * 16 - 48, "y": y * side * 16})
    steps = {"multiplierX": side * 16, "multiplierY": side * 16, "offsetX": -48}
    world = (
        {"patterns": [{"regexp": r"m_(\d+)_(\d+)\.tmx", **steps}]}
        if by_pattern
        else {"maps": listed}
    )
    (path / "all.world").write_text(json.dumps({"type": "world", **world}))
    return path / "all.world"


@pytest.mark.parametrize("seed", range(6))
def test_a_world_is_as_one_map(tmp_path, seed):
    rng, side = np.random.default_rng(seed), [4, 9][seed % 2]
    slots = rng.choice([1, 2, 2, 3, 4], (3 * side, 3 * side))
    maps = load_tiled_maps(write_world(tmp_path, slots, seed < 3, side), scaling=2)
    nav = MapSetNavigator(maps, diagonals="never")
    whole = Navigator(NavGrid(np.where(slots == 1, np.inf, slots - 1)), diagonals="never")
    for ends in rng.choice(np.argwhere(slots > 1)[:, ::-1], (40, 2)).tolist():
        route = nav.find_route(
            *((f"m_{x // side}_{y // side}", (x % side, y % side)) for x, y in ends)
        )
        path = whole.find_path(*map(tuple, ends))
        assert (route.cost if route else np.inf) == close(path.cost if path else np.inf)


@pytest.mark.parametrize(
    ("world", "message"),
    [
        ({"patterns": [{"regexp": r"cave(\d)(\d)"}]}, "its patterns, .*cave.* match no map"),
        ({"patterns": [{"regexp": "(("}]}, "not a regular expression"),
        ({"patterns": [{"regexp": "town"}]}, "must capture two numbers"),
        ({"maps": [{"fileName": "cave.tmx"}]}, "cave.tmx: there is no file"),
        ({}, "lists no maps"),
    ],
)
def test_a_broken_world_says_why(folder, world, message):
    (file := folder() / "a.world").write_text(json.dumps(world))
    with pytest.raises(MapError, match=message):
        load_tiled_maps(file)


@pytest.mark.parametrize("regexp", [r"m_(?<x>\d+)_(?<y>\d+)\.tmx", r"(?<=m_)0*(\d*)_0*(\d*)\.tmx"])
def test_a_world_may_have_any_type_and_any_pattern_that_tiled_takes(tmp_path, regexp):
    file = write_world(tmp_path, np.full((12, 12), 2), True, 4)
    usual, world = load_tiled_maps(file), json.loads(file.read_text())
    world["type"], world["patterns"][0]["regexp"] = "overworld", regexp
    file.write_text(json.dumps(world))
    bounds = {name: grid.geometry.bounds for name, grid in load_tiled_maps(file).items()}
    assert bounds == {name: grid.geometry.bounds for name, grid in usual.items()}


def test_the_info_command_lists_each_map(folder, capsys):
    path = str(folder(inn=room(point(8, 8, name="mat"))))
    assert main(["info", path, "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)["maps"]
    assert [each["map"] for each in listed] == list(load_tiled_maps(path))
    assert main(["render", path, "-o", f"{path}/all.png"]) == 0


def test_the_path_command_crosses_maps(folder, capsys):
    path = str(folder(inn=room(point(8, 8, name="mat"))))
    assert main(["path", path, "well", "inn:2,0"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "town (0, 0) to inn (2, 0): cost 6, 1 door",
        "town: 0,0 1,0 2,0 3,0",
        "inn: 0,0 1,0 2,0",
    ]
    assert main(["path", path, "well", "inn:4,0", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["legs"] == []
    assert main(["path", path, "0,0", "mat"]) == 2
    assert "say which map" in capsys.readouterr().err


def test_the_check_command_follows_doors(folder, capsys):
    things = point(8, 8, name="mat"), point(56, 8, name="bed")
    assert main(["check", str(folder(inn=room(*things)))]) == 0
    assert main(["check", str(folder(inn=room(*things, walls="..1.")))]) == 1
    assert 'at (3, 0) on "inn" cannot reach' in capsys.readouterr().out.replace("'", '"')
    assert main(["check", str(folder(inn=room(*things, walls="1...")))]) == 1
    assert "is in a wall, so nobody can take it" in capsys.readouterr().out


@pytest.mark.parametrize("things", [[], [point(8, 8, name="hero")]])
def test_the_check_command_finds_a_place_that_cannot_be_left(tmp_path, capsys, things):
    def check(ledge, *more):
        tiles, placed = tileset(tile(2, props(one_way="down"))), objects("Things", *things, *more)
        text = tmx(tiles, layer("Ground", f"../{ledge}/../.."), placed, size=(2, 4))
        (tmp_path / "map.tmx").write_text(text)
        return main(["check", str(tmp_path / "map.tmx")])

    assert check("22") == 1
    assert "4 cells from (0, 2) can be entered and never left" in capsys.readouterr().out
    assert check("2.") == 0
    assert check("22", point(8, 56, props(link_map="cave", link_to="mouth"))) == 0


def test_a_nook_that_leads_onto_the_main_ground_makes_no_trap_of_it(tmp_path):
    tiles = tileset(tile(2, props(one_way="down")))
    (tmp_path / "map.tmx").write_text(tmx(tiles, layer("Ground", "22/../../.."), size=(2, 4)))
    assert main(["check", str(tmp_path / "map.tmx")]) == 0


@pytest.mark.parametrize("rows", [("..2", "..."), ("...", "2..")])
def test_a_ledge_on_the_edge_of_a_map_is_one_way_across_it(tmp_path, rows):
    tiles = tileset(tile(2, props(one_way="right")))
    for name, row in zip("ab", rows, strict=True):
        (tmp_path / f"{name}.tmx").write_text(tmx(tiles, layer("Ground", row), size=(3, 1)))
    world = {"maps": [{"fileName": "a.tmx", "x": 0}, {"fileName": "b.tmx", "x": 48}]}
    (tmp_path / "a.world").write_text(json.dumps(world))
    nav = MapSetNavigator(load_tiled_maps(tmp_path / "a.world"))
    assert nav.find_route(("a", (0, 0)), ("b", (2, 0))).cost == 5
    assert nav.find_route(("b", (0, 0)), ("a", (2, 0))) is None


def test_a_meadow_is_open_ground_unless_no_map_marks_anything(folder):
    path = folder(inn=tmx(objects("Things", point(8, 8, name="mat")), size=(2, 1)))
    assert load_tiled_maps(path)["inn"].costs.tolist() == [[1, 1]]
    with pytest.raises(MapError, match="marks no walls"):
        load_tiled_maps([path / "inn.tmx"])


def test_an_object_is_approached_on_its_own_map(folder):
    maps = load_tiled_maps(folder(inn=room(point(8, 8, name="mat"), point(56, 8, name="bed"))))
    crowd = Crowd(deterministic=True)
    guest = crowd.add(Body((8, 8)), MapSetNavigator(maps), speed=64, map="town")
    guest.approach(maps["inn"].objects["bed"])
    for _ in range(180):
        crowd.update(1 / 60)
    assert (guest.map, guest.state) == ("inn", "arrived")


def test_half_a_door_and_a_ledge_with_no_direction_are_reported(tmp_path):
    things = objects("Things", point(8, 8, props(link_to="mat")))
    text = tmx(tileset(tile(2, props(one_way=True))), layer("Ground", "2."), things, size=(2, 1))
    (tmp_path / "map.tmx").write_text(text)
    unused = "\n".join(load_tiled(tmp_path / "map.tmx", walls=[]).report.unused)
    assert "a ledge needs a direction" in unused
    assert "no link_map" in unused


def test_a_door_within_one_map_is_made_once_however_many_sets_have_the_map(folder):
    inn = room(door(0, "mat", "inn", "bed"), point(56, 8, name="bed"))
    maps = load_tiled_maps(folder(inn=inn))
    assert len(MapSet(maps)["inn"].links) == len(maps["inn"].links) == 1


def test_a_link_terrain_that_is_no_name_is_blamed_on_its_object(folder):
    with pytest.raises(MapError, match=r"mat.*link_terrain"):
        load_tiled_maps(folder(inn=room(door(0, "mat", "town", "well", link_terrain="*"))))


def test_objects_are_found_by_a_property_however_its_name_is_spelt(folder):
    grid = load_tiled(folder(inn=room(point(8, 8, props(Walk_speed=3), name="cook"))) / "inn.tmx")
    for name in ("Walk_speed", "walk speed"):
        assert [each.name for each in grid.objects.having(name)] == ["cook"]


def test_a_patrol_takes_an_agent_to_the_map_of_its_object(folder):
    maps, crowd = load_tiled_maps(folder(inn=room(door(0, "mat", "town", "inn door")))), Crowd()
    cook = crowd.add(Body((40, 8)), MapSetNavigator(maps), speed=100, map="inn")
    cook.patrol(maps["town"].objects["well"])
    for _ in range(180):
        crowd.update(1 / 60)
    assert (cook.map, cook.cell) == ("town", (0, 0))
