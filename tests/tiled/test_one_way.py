"""One-way ground in each of its three spellings, and the properties of a cell's tiles."""

import itertools
import math
from xml.etree import ElementTree

import pytest
import pytmx

from navmesh_grid import MapError, Navigator, OutOfBoundsError, load_tiled
from tests.tiled.maps import (
    ORIENTATIONS,
    box,
    drawn,
    layer,
    line,
    objects,
    props,
    tile,
    tileset,
    tmx,
)

SIDES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}
MIDDLE = (1, 1)


def legal_steps(grid, diagonals="never"):
    nav, steps = Navigator(grid, diagonals=diagonals, diagonal_cost=1), set()
    for cell in itertools.product(range(grid.width), range(grid.height)):
        if nav.cost_at(cell) < math.inf:
            steps |= {(cell, other) for other in nav.reachable(cell, 1) if other != cell}
    return steps


def sides_of_middle(grid):
    """Return the sides by which the middle cell can be entered, and left."""
    steps, around = legal_steps(grid), {name: (1 + x, 1 + y) for name, (x, y) in SIDES.items()}
    return (
        {name for name, cell in around.items() if (cell, MIDDLE) in steps},
        {name for name, cell in around.items() if (MIDDLE, cell) in steps},
    )


def marked(flags=0, **values):
    tiles = tileset(tile(2, props(values)))
    return tmx(tiles, layer("Ground", ".../.2./...", flags=flags), size=(3, 3))


@pytest.mark.parametrize(
    ("values", "entries", "exits"),
    [
        ({"one_way": "down"}, "up", "down"),
        ({"One Way": " Left "}, "right", "left"),
        ({"one_way": "down", "collides": True}, "up", "down"),
        ({"ge_collide_up": True}, "down left right", "up down left right"),
        ({"ge_collide_left": True, "ge_collide_right": "true"}, "up down", "up down left right"),
        ({"ge_collide_up": False, "ge_collide_down": True}, "up left right", "up down left right"),
        ({"enter_from": "up, left"}, "up left", "up down left right"),
        ({"enter_from": "up", "exit_from": "down"}, "up", "down"),
        ({"exit_from": "down"}, "up left right", "down"),
        ({"enter_from": ""}, "", ""),
    ],
)
def test_a_tile_is_crossed_only_as_it_says(load, values, entries, exits):
    assert sides_of_middle(load(marked(**values))) == (set(entries.split()), set(exits.split()))


def test_an_empty_enter_from_is_a_wall_unless_a_passage_lies_over_it(load):
    tiles = tileset(tile(1, props(enter_from="")), tile(2, props(enter_from="up,down")))
    assert drawn(load(tmx(tiles, layer("A", "11.."), layer("B", ".22.")))) == "#..."


def test_a_flipped_tile_leads_the_way_that_its_picture_does(load):
    flipped_upright = 1 << 30
    assert sides_of_middle(load(marked(flipped_upright, one_way="down"))) == ({"down"}, {"up"})


def test_grid_engine_can_bar_one_diagonal(load):
    steps = legal_steps(load(marked(**{"ge_collide_up-left": True})), "always")
    assert {a for a, b in legal_steps(load(marked(cost=1)), "always") - steps} == {(0, 0)}
    assert (MIDDLE, (0, 0)) in steps


@pytest.mark.parametrize("subdivide", [1, 2])
@pytest.mark.parametrize("diagonals", ["never", "no_corner_cutting", "no_squeezing", "always"])
@pytest.mark.parametrize(
    "ledge",
    [box(0, 16, 48, 16, props(one_way="down")), line([(0, 16), (48, 16)], props(one_way="down"))],
)
def test_a_shape_or_a_line_is_a_ledge_even_on_a_layer_of_walls(load, ledge, diagonals, subdivide):
    grid = load(tmx(objects("Collision", ledge), size=(3, 3)), subdivide=subdivide)
    nav, top, bottom = Navigator(grid, diagonals=diagonals), (1, 0), (1, grid.height - 1)
    assert nav.find_path(top, bottom).cost == grid.height - 1
    assert nav.find_path(bottom, top) is None
    assert nav.line_of_sight(bottom, top)
    assert "One way:" in str(grid.report)


def test_a_tile_that_is_split_bars_only_its_own_edges(load):
    steps = legal_steps(load(marked(enter_from="up", exit_from="up"), subdivide=2))
    inside = {(2, 2), (2, 3), (3, 2), (3, 3)}
    assert {(a, b) for a, b in steps if a in inside and b not in inside} == {
        ((2, 2), (2, 1)),
        ((3, 2), (3, 1)),
    }
    assert sum(a in inside and b in inside for a, b in steps) == 8


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_down_is_down_the_screen_on_any_map(load, orientation):
    tiles = tileset(tile(2, props(one_way="down")))
    drawing = layer("Ground", "...../...../..2../...../.....")
    grid = load(tmx(tiles, drawing, size=(5, 5), **ORIENTATIONS[orientation]))
    steps = [step for step in legal_steps(grid, "always") if (2, 2) in step]
    assert {a == (2, 2) for a, _ in steps} == {True, False}
    assert all(grid.center_of(b)[1] < grid.center_of(a)[1] for a, b in steps)


def test_a_walkable_thing_bridges_a_ledge_and_a_flier_ignores_it(load):
    tiles = tileset(tile(2, props(one_way="down")))
    text = tmx(tiles, layer("Ledge", "../22/.."), layer("Stairs", "../.1/.."), size=(2, 3))
    assert Navigator(load(text, walkable=["Stairs"])).find_path((0, 2), (0, 0)).cost == 4
    assert Navigator(load(text), costs={"wall": 1}).find_path((0, 2), (0, 0)).cost == 2


@pytest.mark.parametrize("values", [{"one_way": "south"}, {"enter_from": "up,sideways"}])
def test_an_unknown_direction_is_named(load, values):
    with pytest.raises(MapError, match=r"tile 1 of .*names the direction .(south|sideways)"):
        load(marked(**values))


def test_a_platform_that_is_one_way_marks_nothing(load):
    with pytest.raises(MapError, match="marks no walls"):
        load(marked(one_way=True))


@pytest.mark.parametrize("subdivide", [1, 2])
def test_properties_at_joins_those_of_every_layer(load, subdivide):
    tiles = tileset(tile(1, props(sound="grass", cost=2)), tile(2, props(sound="wood")))
    grid = load(tmx(tiles, layer("A", "11.."), layer("B", ".22.")), subdivide=subdivide)
    assert [grid.properties_at((x * subdivide, 0)) for x in range(4)] == [
        {"sound": "grass", "cost": 2},
        {"sound": "wood", "cost": 2},
        {"sound": "wood"},
        {},
    ]
    grid.properties_at((0, 0)).clear()
    assert grid.properties_at((0, 0))
    with pytest.raises(OutOfBoundsError):
        grid.properties_at((99, 0))


def tuxemon_steps(path):
    """Read a map with pytmx, and list each step that Tuxemon's rule allows."""
    tiled, rules, lines = pytmx.TiledMap(str(path)), {}, set()

    def rule_of(values):
        entries, exits = (
            {word.strip() for word in (values.get(key) or "").split(",")} - {""}
            for key in ("enter_from", "exit_from")
        )
        return entries or (SIDES.keys() - exits if exits else set()), exits or set(SIDES)

    for tiles in tiled.visible_tile_layers:
        for x, y, gid in tiled.layers[tiles].iter_data():
            values = tiled.get_tile_properties_by_gid(gid) or {}
            if values.keys() & {"enter_from", "exit_from"}:
                rules[x, y] = rule_of(values)
    for item in ElementTree.parse(path).iter("object"):
        if not item.get("type", "").startswith("collision"):
            continue
        x, y, width, height = (
            float(item.get(key, 0)) / 16 for key in ("x", "y", "width", "height")
        )
        if (polyline := item.find("polyline")) is None:
            values = {each.get("name"): each.get("value") for each in item.iter("property")}
            xs, ys = range(round(x), round(x + width)), range(round(y), round(y + height))
            rules.update(dict.fromkeys(itertools.product(xs, ys), rule_of(values)))
            continue
        pairs = (map(float, pair.split(",")) for pair in polyline.get("points").split())
        corners = [(round(x + dx / 16), round(y + dy / 16)) for dx, dy in pairs]
        for (ax, ay), (bx, by) in map(sorted, itertools.pairwise(corners)):
            lines |= {frozenset({(at, ay - 1), (at, ay)}) for at in range(ax, bx)}
            lines |= {frozenset({(ax - 1, at), (ax, at)}) for at in range(ay, by)}
    anything = set(SIDES), set(SIDES)
    cells = set(itertools.product(range(tiled.width), range(tiled.height)))
    return {
        (cell, beyond)
        for cell in cells
        for name, (dx, dy) in SIDES.items()
        if (beyond := (cell[0] + dx, cell[1] + dy)) in cells
        and rules.get(cell, anything)[0]
        and name in rules.get(cell, anything)[1]
        and OPPOSITE[name] in rules.get(beyond, anything)[0]
        and frozenset({cell, beyond}) not in lines
    }


def test_the_steps_on_tuxemons_maps_are_those_of_its_own_rule(shared):
    files, one_way = sorted((shared / "tiled-maps/tuxemon/maps").glob("*.tmx")), 0
    assert len(files) == 5
    for path in files:
        expected = tuxemon_steps(path)
        assert legal_steps(load_tiled(path)) == expected, path.name
        one_way += sum((b, a) not in expected for a, b in expected)
    assert one_way > 20
