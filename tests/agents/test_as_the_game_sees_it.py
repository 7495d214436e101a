"""Promises of the manual, judged by Arcade's own collision test and engines."""

import itertools
import math

import arcade
import numpy as np
import pytest

from navmesh_grid import (
    AgentState,
    Crowd,
    InvalidValueError,
    MapSet,
    MapSetNavigator,
    NavGrid,
    Navigator,
)
from navmesh_grid.arcade import SimpleDriver, SpriteObstacles, grid_from_sprites
from tests.agents.maps import grid_on

ARRIVED, TILE = AgentState.ARRIVED, 32


def box(x, y, side=20):
    return arcade.SpriteSolidColor(side, side, x, y)


def listed(sprites):
    result = arcade.SpriteList(lazy=True)
    result.extend(sprites)
    return result


def open_field():
    return Navigator(NavGrid(np.ones((9, 15)), cell_size=TILE))


def frames(crowd, seconds, fps=60):
    for _ in range(round(seconds * fps)):
        crowd.update(1 / fps)
        yield


def play(crowd, seconds, fps=60):
    for _ in frames(crowd, seconds, fps):
        pass


def with_player(x, y, **options):
    crowd, player = Crowd(deterministic=True, **options), box(x, y)
    crowd.avoid(player)
    return crowd, player


@pytest.mark.parametrize("fps", [30, 60, 144])
@pytest.mark.parametrize("x", [48, 100, 190, 400])
def test_chasers_that_turn_collide_with_their_target_once_they_arrive(fps, x):
    (crowd, player), nav, hits = with_player(240, 144), open_field(), []
    agents = [crowd.add(box(x, y), nav, speed=120, facing="up") for y in (80, 144, 208)]
    for agent in agents:
        agent.on_arrive = lambda it: hits.append(arcade.check_for_collision(it.body, player))
        agent.chase(player)
    play(crowd, 5, fps)
    assert hits == [True] * 3
    assert all(arcade.check_for_collision(agent.body, player) for agent in agents)


def test_heavy_chasers_keep_up_with_a_target_that_walks_steadily():
    (crowd, player), nav = with_player(144, 144), open_field()
    agents = [crowd.add(box(48, y), nav, speed=120, acceleration=300) for y in (176, 144)]
    for agent in agents:
        agent.chase(player)
    play(crowd, 3)
    catches = []
    for agent in agents:
        agent.on_arrive = catches.append
    for _ in frames(crowd, 5):
        player.position = player.center_x + 0.8, player.center_y - 0.18
    assert len(catches) == len(set(catches))  # Each may fall behind once, as the player sets off.
    assert agents[1].state is ARRIVED  # It is the one straight behind the player.


def test_an_agent_stands_still_before_a_player_who_fills_a_door():
    walls = [box(240, 16 + TILE * row, TILE) for row in range(7) if row != 3]
    grid = grid_from_sprites(listed([*walls, box(450, 20, 10)]), (0, 480, 0, 224), cell_size=TILE)
    crowd, _ = with_player(240, 112)
    agent = crowd.add(box(48, 112), Navigator(grid), speed=120)
    agent.move_to((400, 112))
    play(crowd, 10, 30)
    assert {(agent.state, agent.is_walking) for _ in frames(crowd, 10, 30)} == {("stuck", False)}


@pytest.mark.parametrize("turn_speed", [90, 720])
def test_a_tank_paces_on_its_line(turn_speed):
    crowd, options = Crowd(deterministic=True), {"facing": "right", "turn_speed": turn_speed}
    agent = crowd.add(box(144, 144), open_field(), speed=120, forward_only=True, **options)
    agent.pace()
    xs, ys = np.array([agent.body.position for _ in frames(crowd, 15)]).T
    assert np.ptp(xs) > 13 * TILE
    assert np.abs(ys - 144).max() < 0.5


def test_pacing_on_tiles_is_refused_if_the_unit_has_no_such_step():
    grid, crowd = grid_on("isometric", np.ones((5, 5))), Crowd(tile_locked=True)
    body = box(*grid.center_of(grid.origin))
    agent = crowd.add(body, Navigator(grid, diagonals="never"), speed=120)
    with pytest.raises(InvalidValueError, match="cannot pace along x"):
        agent.pace()


@pytest.mark.parametrize(
    ("options", "distance"),
    [({"stop_distance": 64}, 64), ({"keep_away": 96}, 96), ({"keep_away": 120}, 128)],
)
def test_on_tiles_a_chaser_stops_on_the_first_cell_in_range(options, distance):
    crowd, player = with_player(272, 144, tile_locked=True)
    agent = crowd.add(box(48, 144), open_field(), speed=120)
    agent.chase(player, **options)
    play(crowd, 4)
    assert (agent.state, agent.body.position) == (ARRIVED, (272 - distance, 144))


def test_on_tiles_an_archer_backs_straight_off_and_stays_arrived():
    crowd, player = with_player(400, 144, tile_locked=True)
    agent = crowd.add(box(144, 144), open_field(), speed=120)
    agent.chase(player, keep_away=100, stop_distance=200)
    play(crowd, 3)
    for _ in frames(crowd, 3.3):
        assert (agent.state, agent.body.center_y) == (ARRIVED, 144)
        player.center_x -= 50 / 60


@pytest.mark.parametrize("fps", [30, 60, 144])
@pytest.mark.parametrize("order", ["move_to", "flee"])
def test_a_driven_square_that_turns_comes_to_rest_in_a_corner(fps, order):
    cells = itertools.product(range(12), range(8))
    rim = [(x, y) for x, y in cells if x in (0, 11) or y in (0, 7)]
    walls = listed(box(TILE * x + 16, TILE * y + 16, TILE) for x, y in rim)
    crowd, orc = Crowd(deterministic=True), box(120, 100, TILE)
    driver = SimpleDriver(arcade.PhysicsEngineSimple(orc, walls))
    nav = Navigator(grid_from_sprites(walls, (0, 12 * TILE, 0, 8 * TILE)))
    agent = crowd.add(orc, nav, speed=140, facing="up", driver=driver)
    if order == "move_to":
        agent.move_to((48, 48))
    else:
        agent.flee(box(320, 200), safe_distance=1000)
    play(crowd, 4, fps)
    assert len({(orc.position, orc.angle, agent.state) for _ in frames(crowd, 2, fps)}) == 1
    assert agent.state is ARRIVED
    assert math.dist(orc.position, (48, 48)) < TILE / 2


@pytest.mark.parametrize("x", [130, 144])
@pytest.mark.parametrize("has_outlines", [False, True])
def test_an_agent_that_is_spawned_in_a_wall_sprite_walks_out(x, has_outlines):
    walls = [box(16, 144, TILE), box(144, 80, TILE), *[box(300, 10, 10)] * has_outlines]
    grid = grid_from_sprites(listed(walls), (0, 320, 0, 160), cell_size=TILE)
    crowd = Crowd(deterministic=True)
    agent = crowd.add(box(x, 80), Navigator(grid), speed=100)
    agent.move_to((240, 80))
    play(crowd, 4)
    assert (agent.state, agent.body.position) == (ARRIVED, (240, 80))


@pytest.mark.parametrize("tile_locked", [False, True])
def test_a_pacer_that_a_door_shuts_on_walks_out_and_paces_on(tile_locked):
    nav, crowd, failures = open_field(), Crowd(deterministic=True, tile_locked=tile_locked), []
    agent = crowd.add(box(48, 144), nav, speed=100)
    agent.on_fail = failures.append
    agent.pace()
    play(crowd, 1.6)
    nav.grid.add_obstacle([agent.cell])
    xs = [agent.body.center_x for _ in frames(crowd, 8)]
    assert failures == []
    assert np.ptp(xs[240:]) > 3 * TILE


def test_on_tiles_an_agent_arrives_beside_a_chaser_that_waits_on_its_goal():
    (crowd, player), nav = with_player(16, 16, tile_locked=True), open_field()
    chasers = [crowd.add(box(112, y), nav, speed=120) for y in (144, 112, 80)]
    for chaser in chasers:
        chaser.chase(player)
    play(crowd, 5)
    (waiting,) = (chaser for chaser in chasers if chaser.state is not ARRIVED)
    agent = crowd.add(box(208, 208), nav, speed=120)
    agent.move_to(waiting.body.position)
    play(crowd, 6)
    assert agent.state is ARRIVED
    assert math.dist(agent.body.position, waiting.body.position) < 1.5 * TILE


@pytest.mark.parametrize("tile_locked", [False, True])
@pytest.mark.parametrize("stops", [False, True])
def test_an_agent_finishes_crossing_a_door_whatever_it_is_told(tile_locked, stops):
    maps = MapSet({name: NavGrid(np.ones((4, 6)), cell_size=TILE) for name in ("town", "inn")})
    maps.add_link(("town", (5, 1)), ("inn", (0, 1)), duration=0.6)
    crowd, heard = Crowd(deterministic=True, tile_locked=tile_locked), []
    agent = crowd.add(box(144, 80), MapSetNavigator(maps), speed=120, map="town")
    agent.on_link = lambda *_: heard.append("link")
    agent.on_map_change = lambda _: heard.append("map")
    for turn in range(6):
        if stops and turn:
            agent.stop()
        else:
            agent.move_to((112 + TILE * (turn % 2), 48), map="inn")
        play(crowd, 0.5)
    assert (heard, agent.map) == (["link", "map"], "inn")
    assert agent.state is (AgentState.IDLE if stops else ARRIVED)


@pytest.mark.parametrize(
    "options", [{}, {"acceleration": 300}, {"facing": "up", "forward_only": True}]
)
def test_an_agent_takes_a_link_from_beside_a_player_who_stands_on_it(options):
    grid = NavGrid.from_text("......##......\n" * 4, cell_size=TILE)
    grid.add_link((5, 1), (8, 1))
    crowd, _ = with_player(*grid.center_of((5, 1)))
    agent = crowd.add(box(48, 80), Navigator(grid), speed=120, **options)
    agent.move_to((432, 80))
    play(crowd, 8)
    assert agent.state is ARRIVED


def two_rooms():
    """Return the walls and the grid of two rooms, with a gap between them at cell (8, 4)."""
    cells = itertools.product(range(16), range(9))
    solid = [(x, y) for x, y in cells if x in (0, 8, 15) or y in (0, 8) if (x, y) != (8, 4)]
    walls = listed(box(TILE * x + 16, TILE * y + 16, TILE) for x, y in solid)
    return walls, grid_from_sprites(walls, (0, 16 * TILE, 0, 9 * TILE))


@pytest.mark.parametrize("tile_locked", [False, True])
@pytest.mark.parametrize("order", ["move_group", "patrol"])
def test_agents_with_different_goals_queue_calmly_at_a_door(tile_locked, order):
    (_, grid), crowd, failures = two_rooms(), Crowd(deterministic=True, tile_locked=tile_locked), []
    grid.add_obstacle([(8, 4)], terrain="door")
    nav, cells = Navigator(grid, costs={"door": 2}), [(3, 4), (2, 2), (2, 6), (4, 2), (4, 6)]
    squad = [crowd.add(box(*grid.center_of(cell)), nav, speed=120) for cell in cells]
    for agent in squad:
        agent.on_obstacle, agent.on_fail = lambda *_: None, failures.append
        agent.patrol([(176, 144), (432, 144)], mode="once")
    if order == "move_group":
        crowd.move_group(squad, (432, 144))
    play(crowd, 12)
    assert len({tuple(agent.body.position for agent in squad) for _ in frames(crowd, 3)}) == 1
    assert failures == []


def test_an_agent_that_its_engine_throws_out_of_a_door_asks_to_have_it_opened():
    (walls, grid), doors, guard = two_rooms(), listed([]), box(260, 144)
    obstacles, crowd = SpriteObstacles(grid, doors, terrain="door"), Crowd(deterministic=True)
    driver = SimpleDriver(arcade.PhysicsEngineSimple(guard, [walls, doors]))
    agent = crowd.add(guard, Navigator(grid, costs={"door": 2}), speed=120, driver=driver)
    agent.on_obstacle = lambda *_: doors.clear()
    doors.append(box(272, 144, TILE))
    obstacles.update()
    agent.move_to((400, 144))
    for _ in frames(crowd, 4):
        obstacles.update()
    assert (agent.state, len(doors)) == (ARRIVED, 0)


@pytest.mark.parametrize("goal", [(130, 144), (240, 144), (60, 230)])
def test_a_group_of_pymunk_boxes_comes_to_rest_round_its_point(goal):
    (walls, grid), engine = two_rooms(), arcade.PymunkPhysicsEngine()
    engine.add_sprite_list(walls, body_type=engine.STATIC)
    nav, crowd = Navigator(grid), Crowd(deterministic=True)
    for cell in [(3, 4), (2, 2), (2, 6), (4, 2), (4, 6)]:
        sprite = box(*grid.center_of(cell), 28)
        engine.add_sprite(sprite, moment_of_inertia=engine.MOMENT_INF, friction=0)
        crowd.add(sprite, nav, speed=120).move_to(goal)
    trail = []
    for _ in frames(crowd, 15):
        engine.step(1 / 60)
        trail.append([agent.body.position for agent in crowd])
    assert np.ptp(trail[-180:], axis=0).max() < 0.5
    assert all(agent.state is ARRIVED for agent in crowd)


@pytest.mark.parametrize("degrees", range(0, 360, 30))
def test_a_sprite_that_turns_approaches_a_thing_and_stays(degrees):
    crowd, heard, angle = Crowd(deterministic=True), [], math.radians(degrees)
    body = box(190 + 80 * math.cos(angle), 140 + 80 * math.sin(angle))
    agent = crowd.add(body, open_field(), speed=120, facing="up")
    agent.on_arrive = agent.on_fail = lambda it: heard.append(it.state)
    agent.approach(box(190, 140, 24))
    play(crowd, 6)
    assert [agent.state] == heard == [ARRIVED]


JUNCTION = """
###############
#.....#.......#
#.###.#.#####.#
#.#.........#.#
#.#.###.###.#.#
#.....#.......#
###############"""


@pytest.mark.parametrize(
    ("y", "starts"),
    [(56, [(432, 48), (432, 112), (432, 80)]), (80, [(432, 48), (304, 48), (432, 112)])],
)
def test_chasers_that_jam_at_a_junction_get_free_when_their_target_walks_off(y, starts):
    nav, crowd = Navigator(NavGrid.from_text(JUNCTION, cell_size=TILE)), Crowd(deterministic=True)
    player = box(368, y, 28)
    crowd.avoid(player)
    for start in starts:
        crowd.add(box(*start, 24), nav, speed=120).chase(player)
    play(crowd, 2)
    for _ in frames(crowd, 1.3):
        is_below = player.center_y < 112
        player.position = player.center_x - 2 * (not is_below), player.center_y + 2 * is_below
    play(crowd, 15)
    assert {agent.state for agent in crowd} <= {ARRIVED, AgentState.MOVING}
    assert any(agent.state is ARRIVED for agent in crowd)


@pytest.mark.parametrize("is_obstacle", [False, True])
@pytest.mark.parametrize("tile_locked", [False, True])
@pytest.mark.parametrize("stop_distance", [0, 30])
def test_chasers_knock_down_towers_that_are_walls(is_obstacle, tile_locked, stop_distance):
    towers = listed([box(304, 144, TILE), box(400, 48, TILE)])
    walls = [listed([box(16, 16, TILE)]), *([] if is_obstacle else [towers])]
    grid = grid_from_sprites(walls, (0, 480, 0, 288), cell_size=TILE)
    obstacles = SpriteObstacles(grid, towers if is_obstacle else [])
    crowd, failures, gaps = Crowd(deterministic=True, tile_locked=tile_locked), [], []

    def hit(agent):
        gaps.append(math.dist(agent.body.position, agent.target.position))
        agent.target.kill()

    agent = crowd.add(box(48, 144), Navigator(grid), speed=120)
    agent.on_arrive, agent.on_fail = hit, failures.append
    agent.chase(towers, stop_distance=stop_distance)
    for _ in frames(crowd, 6):
        obstacles.update()
    assert (len(towers), failures) == (0, [])
    assert max(gaps) <= (TILE if tile_locked else math.hypot(26, 16))


@pytest.mark.parametrize("y", [144, 147, 200])
def test_a_chaser_that_is_a_wall_to_the_player_does_not_nudge_a_player_who_stands(y):
    (crowd, player), enemies = with_player(300, y), listed([box(48, 144)])
    engine = arcade.PhysicsEngineSimple(player, [listed([box(16, 16, TILE)]), enemies])
    grid = grid_from_sprites(engine, (0, 480, 0, 288), cell_size=TILE)
    agent = crowd.add(enemies[0], Navigator(grid), speed=120)
    agent.chase(player)
    for _ in frames(crowd, 4):
        engine.update()
    assert (agent.state, player.position) == (ARRIVED, (300, y))


@pytest.mark.parametrize("columns", list(itertools.permutations(range(3))))
def test_a_file_on_tiles_keeps_its_line_whoever_was_added_first(columns):
    crowd = Crowd(deterministic=True, tile_locked=True)
    nav = Navigator(NavGrid(np.ones((9, 15)), cell_size=TILE), diagonals="never")
    agents = [crowd.add(box(16 + TILE * at, 144), nav, speed=128) for at in columns]
    for agent in agents:
        agent.move_to((agent.body.center_x + 8 * TILE, 144))
    rows = {agent.body.center_y for _ in frames(crowd, 2.1) for agent in agents}
    assert rows == {144}
    assert {agent.state for agent in agents} == {ARRIVED}


@pytest.mark.parametrize("x", [300, 310])
def test_a_tank_that_follows_does_not_stop_in_a_door(x):
    walls = listed(box(240, 16 + TILE * row, TILE) for row in range(7) if row != 3)
    nav = Navigator(grid_from_sprites(walls, (0, 480, 0, 224)))
    crowd, player = with_player(x, 112)
    tank = crowd.add(box(64, 112), nav, speed=120, forward_only=True, facing="up")
    tank.follow(player)
    play(crowd, 8)
    assert tank.state is ARRIVED
    assert tank.body.center_x - tank.radius >= 240 + TILE / 2


@pytest.mark.parametrize("within", [5, 50, 120])
def test_a_driven_agent_stays_arrived_within_a_distance_of_its_goal(within):
    walls, crowd = listed([box(16, 16, TILE)]), Crowd(deterministic=True)
    nav = Navigator(grid_from_sprites(walls, (0, 480, 0, 288)))
    engine = arcade.PhysicsEngineSimple(box(48, 144), walls)
    agent = crowd.add(engine.player_sprite, nav, speed=120, driver=SimpleDriver(engine))
    agent.move_to((400, 150), within=within)
    states = [agent.state for _ in frames(crowd, 5)]
    assert [state for state, _ in itertools.groupby(states)] == [AgentState.MOVING, ARRIVED]
    # In the frame in which it gets there, and no later.
    assert states.index(ARRIVED) <= (math.dist((48, 144), (400, 150)) - within) / 2 + 1


@pytest.mark.parametrize("acceleration", [None, 60, 600])
@pytest.mark.parametrize("x", range(30, 460, 70))
def test_a_sprite_that_turns_stays_arrived_at_the_thing_that_it_approaches(acceleration, x):
    crowd, chest = Crowd(deterministic=True), box(250, 150)
    agent = crowd.add(box(x, 20), open_field(), speed=128, facing="up", acceleration=acceleration)
    agent.approach(chest)
    states = [agent.state for _ in frames(crowd, 10)]
    assert [state for state, _ in itertools.groupby(states)] == [AgentState.MOVING, ARRIVED]


@pytest.mark.parametrize("distance", [None, *range(0, 100, 4)])
def test_a_companion_on_tiles_arrives_at_any_distance(distance):
    crowd, player = with_player(240, 144, tile_locked=True)
    agent = crowd.add(box(48, 144), open_field(), speed=128)
    agent.follow(player, distance=distance)
    play(crowd, 3)
    farthest = 2 * TILE if distance is None else max(distance, TILE)
    assert agent.state is ARRIVED
    assert math.dist(agent.body.position, player.position) <= farthest
