"""The grid agrees with what Arcade draws."""

import numpy as np
import pytest
from PIL import Image

from navmesh_grid import MapError, load_tiled
from tests.tiled.maps import ORIENTATIONS, box, layer, objects, tag, tmx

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

    def tile_map(*layers, **header):
        path = write(tmx(tiles, *layers, size=(4, 3), **HEADER | header))
        return arcade.load_tilemap(path, scaling=2.5, offset=arcade.Vec2(30, -70), lazy=True)

    return tile_map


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
