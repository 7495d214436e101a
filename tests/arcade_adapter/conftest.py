import pytest

from navmesh_grid import load_tiled


@pytest.fixture(scope="module")
def rpg_grid(shared):
    return load_tiled(shared / "tiled-maps/community-rpg/maps/main_map.json")


@pytest.fixture
def window(opengl):
    import arcade

    window = arcade.Window(320, 240, visible=False, antialiasing=False)
    yield window
    window.close()
