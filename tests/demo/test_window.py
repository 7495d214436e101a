"""The scenes, driven by the events that a mouse and a keyboard send."""

import math
import shutil

import numpy as np
import pytest

from demo_game.__main__ import open_window
from demo_game.assets import TILEMAPS
from demo_game.rules import GAMES
from demo_game.rules.sandbox import Sandbox
from demo_game.rules.swarm import Swarm
from navmesh_grid import AgentState, Algorithm, Diagonals, load_tiled
from tests.tiled.maps import layer, tmx

LEFT, RIGHT = 1, 4


@pytest.fixture(scope="module")
def demo(opengl):
    from demo_game.views.director import Director

    window = open_window(visible=False)
    yield Director(window, GAMES | {"swarm": lambda: Swarm(size=30)})
    window.close()


def press(demo, name):
    import arcade

    demo.view.on_key_press(getattr(arcade.key, name), 0)
    demo.view.on_key_release(getattr(arcade.key, name), 0)


def pixel_of(scene, cell):
    return scene.camera.to_screen(scene.game.grid.center_of(cell))


def color_at(demo, cell):
    x, y = pixel_of(demo.view, cell)
    picture = demo.picture()
    return picture.getpixel((x, picture.height - y))


def is_blue(color):
    return color[2] > color[0] + 40


@pytest.mark.parametrize(("number", "name"), list(enumerate(GAMES, 1)))
def test_the_menu_opens_a_scene_whose_keys_all_work_and_fit_on_screen(demo, number, name):
    demo.show_menu()
    press(demo, f"KEY_{number}")
    scene = demo.view
    assert type(scene.game).__name__.lower() == name
    press(demo, "P")
    for _ in range(10):
        scene.on_update(0.1)
    for control in scene.controls():
        if control.action:
            key = f"KEY_{control.key}" if control.key.isdigit() else control.key.upper()
            press(demo, key)
            scene.on_update(0.1)
    scene.on_draw()
    assert scene.hud.y > 0
    press(demo, "ESCAPE")
    assert demo.view is not scene


def test_what_is_drawn_and_what_is_clicked_agree_after_zoom_and_pan(demo):
    scene = demo.start("sandbox")
    before = pixel_of(scene, (12, 15))
    scene.on_mouse_scroll(*before, 0, 5)
    assert pixel_of(scene, (12, 15)) == pytest.approx(before)
    scene.on_mouse_press(300, 300, RIGHT, 0)
    scene.on_mouse_drag(420, 260, 120, -40, RIGHT, 0)
    scene.on_mouse_release(420, 260, RIGHT, 0)
    assert pixel_of(scene, (12, 15)) == pytest.approx((before[0] + 120, before[1] - 40))
    assert not scene.game.crates
    assert is_blue(color_at(demo, (12, 15)))
    scene.on_mouse_press(*pixel_of(scene, (14, 17)), LEFT, 0)
    assert scene.game.grid.cell_at(scene.game.goal) == (14, 17)
    press(demo, "C")
    assert scene.game.nav.diagonals is Diagonals.NO_SQUEEZING


def test_the_cliffs_pass_the_hero_between_clicks_and_keys(demo):
    import arcade

    scene = demo.start("cliffs")
    hero = scene.game.hero
    scene.on_mouse_press(*pixel_of(scene, (14, 15)), LEFT, 0)
    scene.on_update(0.1)
    assert hero.agent.action == "walk"
    scene.on_key_press(arcade.key.W, 0)
    scene.on_update(0.1)
    assert (hero.agent, hero.action) == (None, "jump")
    sky = color_at(demo, (8, 14))
    scene.on_mouse_press(*pixel_of(scene, (8, 14)), RIGHT, 0)
    scene.on_mouse_release(*pixel_of(scene, (8, 14)), RIGHT, 0)
    assert is_blue(sky)
    assert not is_blue(color_at(demo, (8, 14)))


def test_the_lab_is_painted_by_dragging_and_its_table_is_clicked(demo):
    scene = demo.start("lab")
    press(demo, "KEY_3")
    scene.on_mouse_press(*pixel_of(scene, (19, 0)), LEFT, 0)
    scene.on_mouse_drag(*pixel_of(scene, (21, 0)), 80, 0, LEFT, 0)
    assert scene.game.grid.terrain_at((20, 0)) == "mud"
    red, green, _ = color_at(demo, (20, 0))
    assert red > green
    scene.on_mouse_press(1100, 720 - 196, LEFT, 0)
    assert scene.game.algorithm is Algorithm.DIJKSTRA


@pytest.mark.parametrize(
    ("name", "orientation", "options", "water"),
    [
        ("village", "orthogonal", {"scaling": 2, "offset": (300, -70)}, (15, 28)),
        ("village", "isometric", {"subdivide": 2}, (31, 55)),
        ("village", "staggered", {}, (15, 27)),
        ("battlefield", "hexagonal", {}, (6, 7)),
    ],
)
def test_a_maps_tiles_lie_on_its_cells(demo, tmp_path, name, orientation, options, water):
    folder = shutil.copytree(TILEMAPS, tmp_path / "maps")
    file = folder / f"{name}.tmx"
    layout = f'"{orientation}" staggeraxis="y" staggerindex="odd"'
    file.write_text(file.read_text().replace('"orthogonal"', layout))
    demo.start(
        "sandbox",
        Sandbox(file, lambda file: load_tiled(file, **options), options.get("scaling", 1)),
    )
    assert is_blue(color_at(demo, water))


def test_a_map_with_no_images_is_shown_by_its_costs(demo, tmp_path):
    for name in ("lab.tmx", "terrain.tsx"):
        shutil.copy(TILEMAPS / name, tmp_path)
    demo.start("sandbox", Sandbox(tmp_path / "lab.tmx"))
    wall, mud, grass = (np.array(color_at(demo, cell)) for cell in ((10, 7), (16, 11), (0, 16)))
    assert min(abs(a - b).sum() for a, b in ((wall, mud), (mud, grass), (grass, wall))) > 40


def test_the_sandbox_follows_each_save_and_outlives_a_broken_one(demo, tmp_path):
    def save(text):
        file.write_text(text)
        demo.play_unseen(20)

    file = tmp_path / "level.tmx"
    file.write_text(tmx(layer("Walls", "/".join(["....1..."] * 8)), size=(8, 8)))
    scene = demo.start("sandbox", Sandbox(file))
    game, bodies = scene.game, list(scene.game.agents)
    scene.camera.zoom_at(300, 300, 3)
    game.send((120, 60))
    demo.play_unseen(90)
    view, places = scene.camera.to_screen((50, 50)), [body.position for body in bodies]
    assert not game.count(AgentState.ARRIVED)

    save("<map")
    assert "level.tmx: this is not valid XML" in game.error and game.grid.width == 8

    save(tmx(layer("Walls", "/".join([".........1"] * 8)), size=(10, 8)))
    assert not game.error and game.grid.width == 10 and list(game.agents) == bodies
    assert scene.camera.to_screen((50, 50)) == pytest.approx(view)
    assert all(math.dist(body.position, at) < 32 for body, at in zip(bodies, places, strict=True))
    demo.play_unseen(300)
    assert game.count(AgentState.ARRIVED) == len(bodies)


def test_pointing_at_an_agent_shows_why(demo, mocker):
    from demo_game.views.canvas import Canvas

    demo.start("village")
    scene, written = demo.view, mocker.spy(Canvas, "text")
    scene.on_draw()
    scene.on_mouse_motion(*scene.camera.to_screen(scene.game.player.position), 0, 0)
    scene.on_draw()
    assert [call.args[1] for call in written.call_args_list].count("It has no order.") == 1
