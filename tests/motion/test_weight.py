"""Bodies with an acceleration, and bodies that move only forwards."""

import itertools
import json
import math

import arcade
import numpy as np
import pytest

from navmesh_grid import AgentState, Crowd, NavigationError
from navmesh_grid.arcade import SimpleDriver
from tests.agents.stage import FRAME_RATES, Body, Stage, Walls, open_ground

ARRIVED = AgentState.ARRIVED
TANK = {"forward_only": True, "facing": "up", "turn_speed": 90}
BEND = "S......./#######./......../G......."


def changes(points, fps):
    """Return the size of each change of velocity, in world units a second squared."""
    velocities = np.diff([points[0], *points, points[-1]], axis=0) * fps
    return np.hypot(*np.diff(velocities, axis=0).T) * fps


def speeds(points, fps):
    return np.hypot(*np.diff(points, axis=0).T) * fps


def play(stage, agent, seconds, fps=60):
    return [agent.body.position, *(agent.body.position for _ in stage.frames(seconds, fps))]


@pytest.mark.parametrize("fps", FRAME_RATES)
def test_it_speeds_up_cruises_and_brakes_onto_its_goal(fps):
    stage = Stage(open_ground(30, 3))
    agent = stage.add((1, 1), speed=4, acceleration=4)
    agent.move_to((21, 1))
    points = stage.trail(agent, fps=fps)
    assert points[-1] == (21, 1) and agent.state is ARRIVED
    assert speeds(points, fps).max() == pytest.approx(4) and changes(points, fps).max() < 4.001
    assert all(a[0] <= b[0] for a, b in itertools.pairwise(points))
    # At full acceleration the trip would take 6 seconds.
    assert 6 - 1 / fps <= (len(points) - 1) / fps < 6.4


@pytest.mark.parametrize("fps", FRAME_RATES)
@pytest.mark.parametrize("options", [{}, TANK])
def test_it_rounds_a_corner_without_stopping_or_touching(fps, options):
    stage = Stage(BEND)
    agent = stage.add(radius=0.25, acceleration=8, **options)
    agent.body.angle = 90
    agent.move_to(stage.goal)
    points = stage.trail(agent, fps=fps)
    assert points[-1] == stage.goal and changes(points, fps).max() < 8.8
    assert Walls(stage.grid).distance(np.array(points)) > 0.25
    assert speeds(points, fps)[fps // 2 : -fps // 2].min() > 0.1


@pytest.mark.parametrize("options", [{"acceleration": 6}, TANK])
@pytest.mark.parametrize("rules", [{}, {"diagonals": "never"}])
def test_a_body_that_fills_a_corridor_stops_on_each_corner(options, rules):
    stage = Stage("S.../###./G...", **rules)
    agent = stage.add(radius=0.5, **options)
    agent.move_to(stage.goal)
    points = stage.trail(agent)
    assert (
        points[-1] == stage.goal
        and changes(points, 60).max() <= options.get("acceleration", math.inf) * 1.1
    )
    assert Walls(stage.grid).distance(np.array(points)) > 0.49


def test_a_wide_swing_does_not_double_back_to_a_corner():
    stage = Stage("......../......../..######/S.......", cell_size=32)
    agent = stage.add(stage.at(6, 3), speed=160, radius=16, acceleration=400)
    agent.move_to(stage.at(7, 1))
    steps = np.diff(stage.trail(agent), axis=0)
    assert agent.state is ARRIVED and (steps[1:] * steps[:-1]).sum(axis=1).min() >= 0


def test_stop_brakes_and_it_stays_where_it_comes_to_rest():
    stage = Stage(open_ground(30, 3))
    agent = stage.add((1, 1), speed=4, acceleration=4)
    agent.move_to((28, 1))
    stage.run(2)
    agent.stop()
    points = play(stage, agent, 4)
    assert points[-1][0] - points[0][0] == pytest.approx(2, abs=0.05)
    assert points[70] == points[-1] and agent.state is AgentState.IDLE


@pytest.mark.parametrize("change", ["order", "option", "restore"])
def test_its_velocity_outlasts_a_change(change):
    stage = Stage(open_ground(30, 9))
    agent = stage.add((1, 4), speed=4, acceleration=4, name="cart")
    agent.move_to((28, 4))
    points = play(stage, agent, 2)
    if change == "order":
        agent.move_to((1, 6))
    elif change == "option":
        agent.radius = 0.2
    else:
        saved, stage.crowd = json.dumps(stage.crowd.save()), Crowd(deterministic=True)
        agent = stage.add(speed=4, acceleration=4, name="cart")
        stage.crowd.restore(json.loads(saved))
    points += stage.trail(agent)[1:]
    assert agent.state is ARRIVED and changes(points, 60).max() < 4.4


def test_a_speed_of_nought_freezes_it_and_a_lower_speed_slows_it():
    stage = Stage(open_ground(30, 3))
    agent = stage.add((1, 1), speed=4, acceleration=4)
    agent.move_to((28, 1))
    stage.run(2)
    agent.speed = 1
    assert speeds(play(stage, agent, 1), 60)[[29, -1]] == pytest.approx([2, 1])
    agent.speed = 0
    assert len(set(play(stage, agent, 1))) == 1


@pytest.mark.parametrize("options", [{"acceleration": 0.05}, {**TANK, "turn_speed": 20}])
def test_a_sluggish_body_is_not_stuck(options):
    stage = Stage(open_ground(5, 9))
    agent, failures = stage.add((2, 7), **options), []
    agent.on_fail = failures.append
    agent.move_to((2, 2))
    assert stage.trail(agent, 60)[-1] == (2, 2) and not failures


@pytest.mark.parametrize("options", [{}, TANK])
def test_it_brakes_for_a_door_that_it_must_ask_about(options):
    stage = Stage(open_ground(14, 1), cell_size=32)
    stage.grid.add_obstacle([(9, 0)], terrain="door")
    nav, asked = type(stage.nav)(stage.grid, costs={"door": 3}), []
    agent = stage.add(nav=nav, speed=150, radius=10, acceleration=200, **options)
    agent.on_obstacle = lambda agent, cell: asked.append(cell)
    agent.move_to(stage.at(13, 0))
    points = play(stage, agent, 8)
    assert asked == [(9, 0)] and 270 < points[-1][0] <= 278 and changes(points, 60).max() < 220


@pytest.mark.parametrize("fps", FRAME_RATES)
@pytest.mark.parametrize("options", [{"stop_distance": 60}, {"keep_away": 50, "stop_distance": 80}])
@pytest.mark.parametrize("way", [-1, 1])
def test_a_heavy_chaser_keeps_pace_in_range(fps, options, way):
    stage, player = Stage(open_ground(90, 5), cell_size=32), Body((1440.0, 80.0))
    agent = stage.add((1300, 80), speed=150, radius=10, acceleration=400)
    agent.chase(player, **options)
    states, velocities = [], []
    for _ in stage.frames(10, fps):
        states.append(agent.state)
        velocities.append(agent.velocity[0])
        player.position = player.position[0] + way * 60 / fps, 80.0
    assert set(states[-4 * fps :]) == {ARRIVED}
    assert velocities[-fps:] == pytest.approx([way * 60] * fps, abs=3)


@pytest.mark.parametrize("fps", FRAME_RATES)
@pytest.mark.parametrize("acceleration", [None, 5])
@pytest.mark.parametrize("goal", [(4.1, 3.9), (4, 1), (5, 4), (8, 8)])
def test_a_tank_moves_only_the_way_that_it_points(fps, acceleration, goal):
    stage = Stage(open_ground(9, 9))
    agent = stage.add((4, 4), acceleration=acceleration, **{**TANK, "facing": "right"})
    agent.move_to(goal)
    heading = agent.heading
    for _ in stage.frames(10, fps):
        assert abs((agent.heading - heading + 180) % 360 - 180) <= 90 / fps + 1e-6
        heading = agent.heading
        assert (agent.body.angle + 90 - heading + 180) % 360 == pytest.approx(180)
        if any(agent.velocity):
            course = math.degrees(math.atan2(*agent.velocity))
            assert abs((course - heading + 180) % 360 - 180) < 1
    assert agent.state is ARRIVED and agent.body.position == goal


def test_a_tank_turns_away_to_retreat_and_then_faces_its_target():
    stage, player = Stage(open_ground(20, 9)), Body((8.0, 4.0))
    agent = stage.add((9, 4), **TANK)
    agent.chase(player, keep_away=4)
    for _ in stage.frames(12):
        assert (
            np.dot(
                agent.velocity,
                (math.sin(math.radians(agent.heading)), math.cos(math.radians(agent.heading))),
            )
            >= 0
        )
    x, y = agent.body.position
    assert agent.state is ARRIVED and math.hypot(x - 8, y - 4) == pytest.approx(4, abs=0.1)
    assert agent.heading == pytest.approx(math.degrees(math.atan2(8 - x, 4 - y)) % 360, abs=1)


@pytest.mark.parametrize("options", [{"acceleration": 300}, {**TANK, "acceleration": 300}])
def test_it_is_driven_through_arcades_engine(options):
    stage = Stage(BEND, cell_size=32)
    walls, sprite = arcade.SpriteList(lazy=True), arcade.SpriteSolidColor(14, 14, *stage.start)
    walls.extend([arcade.SpriteSolidColor(32, 32, *stage.at(x, 1)) for x in range(7)])
    driver = SimpleDriver(arcade.PhysicsEngineSimple(sprite, walls))
    agent = stage.crowd.add(sprite, stage.nav, speed=120, driver=driver, **options)
    agent.move_to(stage.goal)
    points = stage.trail(agent)
    assert agent.state is ARRIVED and math.dist(points[-1], stage.goal) < 0.1
    assert np.percentile(changes(points, 60), 99) < 300 + 80  # The engine rounds each position.


@pytest.mark.parametrize(
    ("options", "is_on_tiles", "words"),
    [
        ({"acceleration": 0}, False, "above 0"),
        ({"acceleration": -5}, False, "above 0"),
        ({"acceleration": math.nan}, False, "must be a number"),
        ({"acceleration": "fast"}, False, "must be a number"),
        ({"forward_only": True}, False, "facing="),
        ({**TANK, "turn_speed": 0}, False, "turn_speed"),
        ({"acceleration": 5}, True, "tile-locked"),
        (TANK, True, "tile-locked"),
    ],
)
def test_bad_handling_is_refused(options, is_on_tiles, words):
    stage = Stage(open_ground(3, 3), crowd=Crowd(tile_locked=is_on_tiles))
    with pytest.raises(NavigationError, match=words):
        stage.add(**options)
    assert len(stage.crowd) == 0
