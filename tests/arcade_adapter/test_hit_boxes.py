"""Arcade's own characters, whose hit boxes are off centre, among walls smaller than tiles."""

import math

import arcade
import pytest

from navmesh_grid import AgentState, Crowd, NavGrid, Navigator, load_tiled
from navmesh_grid.arcade import SimpleDriver
from tests.arcade_adapter.tiles import sprite_list, tile
from tests.tiled.maps import box, objects, tmx

WOMAN = ":resources:images/animated_characters/female_person/femalePerson_idle.png"
SLIME = ":resources:images/enemies/slimeBlue.png"


def middle_of(sprite):
    return (sprite.left + sprite.right) / 2, (sprite.bottom + sprite.top) / 2


@pytest.mark.parametrize("with_post", [False, True])
@pytest.mark.parametrize("upright", [False, True])
@pytest.mark.parametrize("body", ["woman", "tile"])
def test_a_driven_sprite_passes_a_door_of_one_tile(tmp_path, body, upright, with_post):
    def turned(x, y):
        return (y, x) if upright else (x, y)

    jambs = [(*turned(160, 0), *turned(32, 128)), (*turned(160, 160), *turned(32, 160))]
    walls = sprite_list(tile((x + w / 2, y + h / 2), w, h) for x, y, w, h in jambs)
    shapes = [box(x, 320 - y - h, w, h) for x, y, w, h in [*jambs, *[(9, 300, 9, 9)] * with_post]]
    file = tmp_path / "map.tmx"
    file.write_text(tmx(objects("Walls", *shapes), size=(10, 10), tilewidth=32, tileheight=32))
    sprite = tile((48, 48)) if body == "tile" else arcade.Sprite(WOMAN, 0.3, 48, 48)
    crowd, driver = Crowd(), SimpleDriver(arcade.PhysicsEngineSimple(sprite, walls))
    agent = crowd.add(sprite, Navigator(load_tiled(file)), speed=120, driver=driver)
    agent.move_to((280, 280))
    for _ in range(400):
        crowd.update(1 / 60)
    assert agent.state is AgentState.ARRIVED


def test_a_wanderer_keeps_its_hit_box_off_lava():
    grid = NavGrid.from_text("....\n....\nLLLL", legend={"L": 100}, cell_size=32)
    slime, crowd = arcade.Sprite(SLIME, 0.5, 64, 80), Crowd()
    agent = crowd.add(slime, Navigator(grid), speed=200)
    agent.wander(pause=0, seed=1)
    for _ in range(900):
        crowd.update(1 / 60)
        assert middle_of(slime)[1] - agent.radius > 32 - 0.01


def test_a_sprite_that_turns_has_room_for_its_hit_box_to_swing():
    slime, nav = arcade.Sprite(SLIME, 0.3), Navigator(NavGrid([[1]], cell_size=64))
    still, turning = (Crowd().add(slime, nav, speed=1, facing=way) for way in (None, "right"))
    assert turning.radius == pytest.approx(still.radius + math.hypot(*middle_of(slime)))
