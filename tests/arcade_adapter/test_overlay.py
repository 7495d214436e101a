"""The overlay, judged by the pixels that it draws."""

import itertools
import math

import arcade
import numpy as np
import pytest

from navmesh_grid import Crowd, MapSet, MapSetNavigator, NavGrid, NavigationError, Navigator
from navmesh_grid.arcade import NavOverlay, grid_from_sprites
from tests.agents.maps import LAYOUTS, grid_on
from tests.agents.stage import Body
from tests.platforms.levels import drawn, tile

BLACK = (0, 0, 0)


class Screen:
    def __init__(self, window, overlay, position, zoom=1.0, angle=0.0):
        self.camera = arcade.Camera2D(position=position, zoom=zoom)
        self.camera.angle = angle
        window.clear((*BLACK, 255))
        with self.camera.activate():
            overlay.draw()
        self.pixels = np.array(arcade.get_image().convert("RGB"), int)[::-1]

    def shows(self, point):
        x, y = self.camera.project(point)
        return 0 <= x < 320 and 0 <= y < 240

    def __getitem__(self, point):
        x, y = self.camera.project(point)
        return tuple(self.pixels[int(y), int(x)])


def navigator(text):
    return Navigator(NavGrid.from_text(text.replace("/", "\n"), legend={"r": 0.25}, cell_size=32))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_walls_lie_under_their_cells_as_the_camera_moves(window, layout):
    walls = np.random.default_rng(0).random((40, 40)) < 0.3
    grid = grid_on(layout, np.where(walls, math.inf, 1))
    overlay, (left, top) = NavOverlay(Navigator(grid)), grid.origin
    for (x, y), zoom, angle in [((3, 3), 2, 0), ((30, 25), 1, 0), ((20, 20), 0.4, 30)]:
        screen = Screen(window, overlay, grid.center_of((left + x, top + y)), zoom, angle)
        centers = {
            cell: grid.center_of((left + cell[1], top + cell[0])) for cell in np.ndindex(40, 40)
        }
        shown = {
            cell: screen[point] != BLACK for cell, point in centers.items() if screen.shows(point)
        }
        assert len(shown) > 10
        assert shown == {cell: walls[cell] for cell in shown}


def test_costs_follow_edits_and_can_be_switched_off(window):
    nav = navigator(".r9")
    overlay = NavOverlay(nav)
    screen = Screen(window, overlay, (48, 16))
    assert screen[16, 16] == BLACK
    assert np.argmax(screen[48, 16]) == 2
    assert np.argmax(screen[80, 16]) == 0
    nav.grid.set_cost((0, 0), math.inf)
    assert Screen(window, overlay, (48, 16))[16, 16] != BLACK
    overlay.costs = False
    assert not Screen(window, overlay, (48, 16)).pixels.any()


def test_fences_and_links_are_marked(window):
    grid = NavGrid(np.ones((2, 3)), cell_size=32)
    grid.add_fence((0, 0), (1, 0))
    grid.add_link((0, 1), (2, 1))
    screen = Screen(window, NavOverlay(Navigator(grid)), (48, 32))
    assert np.argmax(screen[32, 48]) == 0 < screen[32, 48][0]
    assert np.argmax(screen[48, 16]) == 2
    assert screen[64, 48] == screen[32, 26] == BLACK


def test_regions_differ_in_colour(window):
    screen = Screen(window, NavOverlay(navigator("..#."), costs=False, regions=True), (64, 16))
    assert screen[16, 16] == screen[48, 16] != screen[112, 16] != screen[80, 16] == BLACK


def test_a_field_has_shades_and_arrows(window):
    nav = navigator("....#.")
    overlay = NavOverlay(nav, costs=False)
    overlay.field = nav.distance_field([(0, 0)])
    screen = Screen(window, overlay, (80, 16), zoom=1.5)
    assert screen[16, 28][0] > screen[112, 28][0] > screen[176, 28][0] == 0
    assert sum(screen[110, 16]) > sum(screen[110, 28]) == sum(screen[119, 16])
    overlay.field = navigator("..").distance_field([(0, 0)])
    with pytest.raises(NavigationError, match="for this map"):
        overlay.draw()


def test_agents_have_rings_and_paths(window):
    nav, crowd = navigator("......"), Crowd()
    agent = crowd.add(Body((16, 16)), nav, speed=64, radius=12)
    agent.move_to((176, 16))
    crowd.update(1)
    screen = Screen(window, NavOverlay(nav, crowd), (96, 16.25), zoom=1.5)
    assert screen[80, 27] != BLACK != screen[140, 16]
    assert screen[80, 22] == BLACK == screen[40, 16]


def test_a_search_shows_its_progress_and_scores(window):
    nav = navigator("....9/.##../.....")
    overlay = NavOverlay(nav, costs=False)
    steps = list(itertools.islice(nav.trace((0, 1), (4, 1)), 3))
    for step in steps:
        overlay.add_step(step)
    cells = steps[0].cell, steps[-1].cell, next(iter(steps[-1].frontier)), (2, 1)
    scored = Screen(window, overlay, (80, 48), zoom=2)
    overlay.scores = False
    plain = Screen(window, overlay, (80, 48), zoom=2)
    colours = [plain[nav.grid.center_of(cell)] for cell in cells]
    assert len(set(colours)) == 4
    assert colours[-1] == BLACK
    rows, columns = np.nonzero((scored.pixels != plain.pixels).any(axis=2))
    written = {
        nav.grid.cell_at(plain.camera.unproject(at)[:2]) for at in zip(columns, rows, strict=True)
    }
    assert written == {steps[-1].cell, *steps[-1].frontier}
    overlay.clear_search()
    assert not Screen(window, overlay, (80, 48)).pixels.any()


def test_a_huge_map_seen_whole_is_sampled(window):
    costs = np.ones((1000, 1000))
    costs[:, 500:] = math.inf
    screen = Screen(window, NavOverlay(Navigator(NavGrid(costs))), (500, 500), zoom=0.2)
    assert screen[450, 500] == BLACK != screen[550, 500]


def test_a_platformer_shows_its_walks_and_the_arcs_over_a_gap_until_that_is_filled(window):
    level = drawn("S.......\n###..###")
    overlay, floor = NavOverlay(level.navigator()), 64

    def shades(bottom, top, left, right):
        pixels = Screen(window, overlay, (256, 128), 0.5).pixels
        return pixels[56 + bottom // 2 : 56 + top // 2, 32 + left // 2 : 32 + right // 2].max(
            (0, 1)
        )

    red, green, _ = shades(floor - 4, floor + 4, 40, 56)
    assert green > red + 80
    red, _, blue = shades(floor + 150, floor + 200, 192, 320)
    assert red > blue + 60
    level.walls.extend([tile("#", 3, 0), tile("#", 4, 0)])
    assert not shades(floor + 20, floor + 200, 0, 512).any()


def _with_a_crate(**rules):
    """Return a navigator on one row of cells, and a crate that covers the top of the middle one."""
    walls = arcade.SpriteList(lazy=True)
    walls.append(arcade.SpriteSolidColor(20, 10, 80, 27))
    walls.extend(arcade.SpriteSolidColor(32, 32, x, 16) for x in (16, 144))  # To line the cells up.
    return Navigator(grid_from_sprites(walls, (0, 160, 0, 32), cell_size=32), **rules), walls[0]


def test_walls_have_their_true_outlines_and_follow_their_sprites(window):
    nav, crate = _with_a_crate()
    grid, overlay = nav.grid, NavOverlay(nav)
    beside = crate.center_x, crate.center_y - 12
    assert grid.cost_at(grid.cell_at(beside)) == math.inf
    screen = Screen(window, overlay, (80, 16))
    assert screen[crate.position] != BLACK == screen[beside]
    before, crate.center_y = crate.position, beside[1]
    grid.sync()
    screen = Screen(window, overlay, (80, 16))
    assert screen[beside] != BLACK == screen[before[0], before[1] + 2]


@pytest.mark.parametrize(("diagonals", "tile_locked"), [("never", False), ("always", True)])
def test_those_who_go_by_cells_see_whole_cells(window, diagonals, tile_locked):
    nav, crate = _with_a_crate(diagonals=diagonals)
    screen = Screen(window, NavOverlay(nav, Crowd(tile_locked=tile_locked)), (80, 16))
    assert screen[crate.center_x, crate.center_y - 12] != BLACK


def test_a_failed_agent_has_its_goal_its_blame_and_a_label(window):
    nav, crowd = navigator("......./......./..#..../......./......."), Crowd(deterministic=True)
    nav.grid.add_obstacle([(2, y) for y in (0, 1, 3, 4)])
    nav.grid.set_cost((2, 2), 1)
    crowd.add(Body((24, 80)), nav, speed=200, radius=20).move_to((192, 80))
    for _ in range(60):
        crowd.update(1 / 60)
    overlay = NavOverlay(nav, crowd, costs=False, radii=False)
    screen = Screen(window, overlay, (112, 80))
    # Off screen, Arcade 4's window has 16-bit colour, which rounds each channel by up to 4.
    assert screen[80, 80] == pytest.approx((255, 90, 255), abs=4)
    assert screen[192, 86] == pytest.approx((255, 160, 40), abs=4)
    assert (screen.pixels == 255).all(axis=2).sum() > 20  # The label is white.
    overlay.failures = False
    assert not Screen(window, overlay, (112, 80)).pixels.any()


def test_agents_on_other_maps_are_left_out(window):
    nav = MapSetNavigator(MapSet({name: navigator("...").grid for name in ("town", "inn")}))
    crowd = Crowd()
    crowd.add(Body((48, 16)), nav, speed=9, radius=12, map="inn")
    assert Screen(window, NavOverlay(nav["inn"], crowd), (48, 16)).pixels.any()
    assert not Screen(window, NavOverlay(nav["town"], crowd), (48, 16)).pixels.any()
