"""The grid agrees with what Arcade draws."""

import copy

import numpy as np
import pytest
import shapely
from PIL import Image

from navmesh_grid import MapError, load_tiled
from tests.tiled.maps import (
    ORIENTATIONS,
    Ref,
    box,
    drawn,
    layer,
    line,
    objects,
    point,
    props,
    shapes,
    tag,
    tmx,
)

HEADER = {
    "version": "1.8",
    "tiledversion": "1.8.2",
    "renderorder": "right-down",
    "infinite": 0,
    "nextlayerid": 9,
    "nextobjectid": 9,
}


@pytest.fixture(scope="module")
def arcade():
    import arcade

    return arcade


@pytest.fixture
def tile_map(arcade, write, tmp_path):
    Image.new("RGB", (16, 16)).save(tmp_path / "set.png")
    children = tag("tileoffset", x=5, y=3), tag("image", source="set.png", width=16, height=16)
    tiles = tag(
        "tileset",
        *children,
        firstgid=1,
        name="set",
        tilewidth=16,
        tileheight=16,
        tilecount=1,
        columns=1,
        objectalignment="center",
    )

    def tile_map(*layers, layer_options=None, **header):
        path = write(tmx(tiles, *layers, size=(4, 3), **HEADER | header))
        return arcade.load_tilemap(path, 2.5, layer_options, offset=arcade.Vec2(30, -70), lazy=True)

    return tile_map


@pytest.mark.parametrize(
    "name", ["map", "level_2", "map_with_ladders", "test_map_7", "test_objects"]
)
def test_a_tile_map_that_nobody_has_touched_is_its_file(arcade, name):
    handle = f":resources:tiled_maps/{name}.json"
    shown = load_tiled(
        arcade.load_tilemap(handle, 0.3, lazy=True),
        walls=["shapes:*"],
        missing_ok=True,
        subdivide=3,
    )
    saved = load_tiled(handle, scaling=0.3, walls=["shapes:*"], missing_ok=True, subdivide=3)
    assert np.array_equal(shown.costs, saved.costs) and shown.report == saved.report


def test_cell_centres_fall_under_the_sprites(tile_map):
    loaded = tile_map(layer("Walls", "1..1/..../.1..", id=1, offsetx=9, offsety=4))
    grid = load_tiled(loaded)
    centers = [grid.center_of((x, y)) for y, x in np.argwhere(np.isinf(grid.costs))]
    assert centers == [tuple(sprite.position) for sprite in loaded.sprite_lists["Walls"]]
    assert load_tiled(loaded, scaling=1, offset=(0, 0)).center_of((0, 2)) == (8, 8)


def test_tile_objects_lie_where_arcade_put_their_sprites(tile_map):
    loaded = tile_map(
        objects(
            "Collision", box(20, 30, 24, 10, gid=1, id=1, rotation=30), id=1, offsetx=9, offsety=4
        )
    )
    sprite, item = loaded.sprite_lists["Collision"][0], load_tiled(loaded).objects[0]
    assert item.position == pytest.approx(tuple(sprite.position), abs=0.01)
    corners = np.array(sorted(sprite.hit_box.get_adjusted_points()))
    assert np.array(sorted(item.points)) == pytest.approx(corners, abs=0.01)


def test_a_tile_map_that_arcade_draws_wrongly_is_refused(tile_map):
    with pytest.raises(MapError, match=r"isometric.*Pass the file's path"):
        load_tiled(tile_map(layer("Walls", "1.../..../....", id=1), **ORIENTATIONS["isometric"]))


def test_a_resource_handle():
    assert np.isinf(load_tiled(":resources:tiled_maps/map.json").costs).sum() == 93
    for handle in (":resources:tiled_maps/none.json", ":unknown:map.json"):
        with pytest.raises(MapError, match=f"^{handle}: Arcade has no such") as caught:
            load_tiled(handle)
        assert len(str(caught.value)) < 100


def walls_under(grid, sprites):
    """Return the drawing in which just the cells that some sprites overlap are walls."""
    boxes = shapely.union_all([shapely.Polygon(s.hit_box.get_adjusted_points()) for s in sprites])
    centers = grid.geometry.centers_of(np.argwhere(np.ones(grid.costs.shape))[:, ::-1])
    cells = shapely.polygons(centers[:, None] + grid.geometry.outline)
    covered = shapely.area(shapely.intersection(boxes, cells)).reshape(grid.costs.shape) > 1e-6
    return "/".join("".join(".#"[each] for each in row.tolist()) for row in covered)


@pytest.mark.parametrize(
    "options",
    [
        {"offset": (70, -70)},
        {"offset": (41, -60)},
        {"scaling": 1.3},
        {"scaling": 1, "offset": (60, -50)},
    ],
)
def test_a_layer_counts_where_its_layer_options_put_it(tile_map, options):
    ground, walls = layer("Ground", "1111/1111/1111", id=1), layer("Walls", "1.../..../.11.", id=2)
    loaded = tile_map(ground, walls, layer_options={"Walls": options})
    grid = load_tiled(loaded)
    assert grid.center_of((0, 2)) == (50, -50)
    assert drawn(grid) == walls_under(grid, loaded.sprite_lists["Walls"])
    assert 'layer "Walls": its sprites count as they are now' in str(grid.report)


def test_layers_that_share_their_options_give_the_grid_its_cells(tile_map):
    options = {"Walls": {"scaling": 4, "offset": (0, 0)}}
    loaded = tile_map(layer("Walls", "1.../..../.11.", id=1), layer_options=options)
    for grid in (load_tiled(loaded), load_tiled(loaded, scaling=4, offset=(0, 0))):
        assert (drawn(grid), grid.center_of((0, 2))) == ("#.../..../.##.", (32, 32))


@pytest.mark.parametrize("options", [{}, {"scaling": 4}, {"offset": (200, 100)}])
def test_removing_and_reordering_sprites_leaves_the_cells_where_they_are(tile_map, options):
    loaded = tile_map(layer("Walls", "1111/..../1111", id=1), layer_options={"Walls": options})
    walls, whole = loaded.sprite_lists["Walls"], load_tiled(loaded)
    walls.append(walls.pop(0))
    walls.pop(0)
    grid = load_tiled(loaded)
    assert (grid.geometry, drawn(grid)) == (whole.geometry, "#.##/..../####")


@pytest.fixture
def two_tilesets(arcade, write, tmp_path):
    """A map whose tile 1 is solid in its top left quarter, and whose tile 2 costs 5."""
    tilesets = []
    for gid, held in enumerate([shapes(box(0, 0, 8, 4)), props(cost=5)], 1):
        Image.new("RGB", (32, 16), (gid, 0, 0)).save(tmp_path / f"{gid}.png")
        image, sizes = (
            tag("image", source=f"{gid}.png", width=32, height=16),
            {"tilewidth": 16, "tileheight": 16},
        )
        record = tag("tile", held.replace("<object ", '<object id="1" '), id=0)
        tilesets.append(
            tag("tileset", image, record, firstgid=gid, name=gid, tilecount=1, columns=1, **sizes)
        )
    return lambda *layers: arcade.load_tilemap(write(tmx(*tilesets, *layers, **HEADER)), lazy=True)


def test_tiles_of_two_tilesets_are_told_apart(two_tilesets):
    loaded = two_tilesets(layer("A", "12..", id=1))
    sprites = loaded.sprite_lists["A"]
    sprites.swap(0, 1)
    sprites[1].center_x += 48
    assert drawn(load_tiled(loaded, walls=["tile:1/0"])) == ".5.#"


@pytest.mark.parametrize("flips", range(8))
def test_a_moved_tile_keeps_its_flips(two_tilesets, write, flips):
    loaded = two_tilesets(layer("A", "1...", flags=flips << 29, id=1), layer("B", "...1", id=2))
    loaded.sprite_lists["A"][0].center_x += 16
    moved = load_tiled(loaded, walls=["shapes:A"], subdivide=4)
    saved = load_tiled(loaded.tiled_map.map_file, walls=["shapes:A"], subdivide=4)
    assert np.array_equal(moved.costs, np.roll(saved.costs, 4, axis=1))


def test_a_sprite_from_another_layer_is_not_taken_for_a_tile_with_its_id(two_tilesets):
    loaded = two_tilesets(layer("A", "1...", id=1), layer("B", "...2", id=2))
    loaded.sprite_lists["B"].append(loaded.sprite_lists["A"].pop())
    assert drawn(load_tiled(loaded, walls=[])) == "...5"


def test_a_mirrored_sprite_mirrors_its_shapes(two_tilesets):
    loaded = two_tilesets(layer("A", "1...", id=1))
    loaded.sprite_lists["A"][0].scale_x = -1
    assert drawn(load_tiled(loaded, walls=["shapes:A"], subdivide=2)) == ".#....../........"


def test_an_object_that_is_moved_is_not_taken_for_one_that_is_gone(tile_map):
    crates = (box(16 * n, 16, 16, 16, props(solid=bool(n % 2)), gid=1, id=n) for n in (1, 2, 3))
    loaded = tile_map(objects("Things", *crates, id=1))
    sprites = loaded.sprite_lists["Things"]
    sprites.pop(0)
    sprites[0].center_y -= 40
    assert drawn(load_tiled(loaded)) == "...#/..../...."


@pytest.mark.parametrize(
    "shape",
    [line([(0, 0), (16, 0), (0, 16)], kind="polygon", id=1), box(0, 0, 16, 16, "<ellipse/>", id=1)],
)
def test_any_drawn_shape_follows_its_layers_offset(tile_map, shape):
    things = objects("Collision", shape, id=1)
    assert drawn(load_tiled(tile_map(things))) == "#.../..../...."
    loaded = tile_map(things, layer_options={"Collision": {"offset": (110, -110)}})
    assert drawn(load_tiled(loaded)) == "..../..#./...."


def test_an_object_layer_follows_its_options(tile_map):
    things = objects("Collision", box(0, 0, 16, 16, id=1), box(16, 48, 16, 16, gid=1, id=2), id=1)
    loaded = tile_map(things, layer_options={"Collision": {"offset": (110, -70)}})
    assert drawn(load_tiled(loaded)) == "..#./..../...#"


def test_sprites_that_are_removed_moved_and_added_count_as_they_are(arcade, tile_map):
    loaded = tile_map(layer("Walls", "11../..../...1", id=1))
    walls = loaded.sprite_lists["Walls"]
    walls[0].remove_from_sprite_lists()
    walls[0].center_y -= 40
    walls[1].center_x -= 10
    walls.append(arcade.SpriteSolidColor(20, 20, 170, 30))
    walls.reverse()
    grid = load_tiled(loaded)
    assert drawn(grid) == walls_under(grid, walls) == "...#/.#../..##"
    assert "2 elsewhere, 1 removed, 1 added" in str(grid.report)
    with pytest.raises(MapError, match="needs whole cells"):
        load_tiled(loaded, walls=["empty:Walls"])


def test_an_object_whose_sprite_is_gone_blocks_nothing_and_can_still_be_found(tile_map):
    crates = (box(16 * x, 16, 16, 16, gid=1, id=x + 1, name=f"crate {x}") for x in range(3))
    loaded = tile_map(objects("Collision", *crates, id=1))
    loaded.sprite_lists["Collision"].pop(1)
    grid = load_tiled(loaded)
    assert drawn(grid) == "#.#./..../...." and grid.objects["crate 1"].cell == (1, 0)


@pytest.mark.parametrize("has_file", [True, False])
def test_a_map_that_was_edited_in_memory(arcade, tile_map, has_file):
    ends = (point(8, 8, props(link=Ref(2)), id=1), point(56, 40, id=2))
    parsed = tile_map(
        layer("Walls", ".1../..../....", id=1), objects("Doors", *ends, id=2)
    ).tiled_map
    parsed.layers[0].data[2][0] = 1
    parsed.layers[1].tiled_objects[1].coordinates = parsed.layers[1].offset._replace(x=56, y=8)
    pond = copy.deepcopy(parsed.layers[0])
    pond.name, pond.properties, pond.data = "Pond", {"cost": 4}, [[0] * 4, [1] * 4, [0] * 4]
    parsed.layers.append(pond)
    if not has_file:
        parsed.map_file.unlink()
    grid = load_tiled(arcade.TileMap(tiled_map=parsed, lazy=True))
    assert drawn(grid) == ".#../4444/#..."
    assert [(link.a, link.b) for link in grid.links] == [((0, 0), (3, 0))]


def test_an_edit_in_memory_keeps_what_arcades_parser_drops(arcade, tile_map):
    nested = tag("property", props(deep=True), name="nav", type="class")
    things = objects("Things", box(0, 0, 16, 16, tag("properties", nested), id=1), id=1)
    parsed = tile_map(things).tiled_map
    item = parsed.layers[0].tiled_objects[0]
    item.coordinates = item.coordinates._replace(x=32)
    grid = load_tiled(arcade.TileMap(tiled_map=parsed, lazy=True), walls=["property:nav.deep"])
    assert drawn(grid) == "..#./..../...."


@pytest.mark.parametrize(("stagger", "lines_up"), [("even", True), ("odd", False)])
def test_hexagons_line_up_with_arcade_4s_or_are_refused(tile_map, stagger, lines_up):
    header = {"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": stagger}
    loaded = tile_map(layer("Walls", "1..1/.1../1.1.", id=1), hexsidelength=8, **header)
    # Where its hex_layout puts sprites: from the bottom row up, with the even ones shifted right.
    walls, loaded.hex_layout = loaded.sprite_lists["Walls"], object()
    for sprite, (column, row) in zip(walls, [(0, 0), (2, 0), (1, 1), (0, 2), (3, 2)], strict=True):
        sprite.position = 7 + 3**0.5 * 20 * (column - row % 2 / 2), 9 + 1.5 * 25 * row
    if lines_up:
        grid = load_tiled(loaded)
        centers = [grid.center_of(cell) for cell in [(0, 2), (2, 2), (1, 1), (0, 0), (3, 0)]]
        assert np.array(centers) == pytest.approx(np.array([each.position for each in walls]))
    else:
        with pytest.raises(MapError, match=r"other neighbours.*odd rows"):
            load_tiled(loaded)
