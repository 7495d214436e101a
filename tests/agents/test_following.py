"""One agent on its path."""

import itertools
import math

import numpy as np
import pytest
import shapely

from navmesh_grid import AgentState, Crowd, NavGrid, Navigator
from tests.agents.stage import FRAME_RATES, Stage, Walls, length_of, open_ground

WINDING = "S..#...../.#.#.###./.#...#.../.#####.##/.#......G"


def test_does_not_overshoot():
    stage = Stage("S....G")
    agent = stage.add(speed=3)
    agent.move_to(stage.goal)
    stage.crowd.update(1)
    assert agent.body.position == pytest.approx((3.5, 0.5))
    stage.crowd.update(1)
    assert (agent.body.position, agent.state) == (stage.goal, AgentState.ARRIVED)


@pytest.mark.parametrize("wobble", [0, 1e-12])
def test_never_turns_back_when_ordered_on_every_tick(wobble):
    stage = Stage("S....G")
    agent = stage.add(speed=6)
    xs = [stage.start[0]]
    while agent.state is not AgentState.ARRIVED and len(xs) < 100:
        agent.move_to((5.5, 0.5 + wobble * len(xs)))
        stage.crowd.update(1 / 60)
        xs.append(agent.body.position[0])
    assert np.diff(xs) == pytest.approx([0.1] * 50)


@pytest.mark.parametrize("frames_before", [0, 2])
def test_walks_out_when_a_wall_appears_underfoot(frames_before):
    stage = Stage("S.G")
    agent = stage.add()
    agent.move_to(stage.goal)
    stage.run(frames_before / 60)
    stage.grid.set_cost((0, 0), math.inf)
    assert stage.trail(agent)[-1] == stage.goal
    assert agent.state is AgentState.ARRIVED


def test_scale_applies_without_an_offset():
    stage = Stage("S.G", cell_size=32 * 2, diagonals="never")
    agent = stage.add(speed=64)
    agent.move_to(stage.goal)
    assert stage.trail(agent, fps=1) == [(32, 32), pytest.approx((96, 32)), (160, 32)]
    assert agent.path.points == ((32, 32), (96, 32), (160, 32))


@pytest.mark.parametrize("rule", ["never", "no_corner_cutting", "no_squeezing", "always"])
@pytest.mark.parametrize("fps", [1, 7, *FRAME_RATES])
def test_is_exactly_on_its_path_at_any_frame_rate(rule, fps):
    stage = Stage(WINDING, diagonals=rule)
    agent = stage.add()
    agent.move_to(stage.goal)
    trail = stage.trail(agent, fps=fps)
    line = shapely.LineString(agent.path.points)
    expected = [line.interpolate(3.5 * frame / fps).coords[0] for frame in range(len(trail))]
    assert np.array(trail) == pytest.approx(np.array(expected))
    assert trail[-1] == stage.goal


@pytest.mark.parametrize("fps", [1, *FRAME_RATES])
def test_terrain_speed_is_exact_and_bounded(fps):
    stage = Stage("S2r9G")
    agent = stage.add(speed=1, terrain_speed=True)
    agent.move_to(stage.goal)
    # Half a cell of grass, then mud, road, and a bog that is held to a quarter of the speed.
    for seconds, x in [(1, 1.25), (2, 3.0625), (3, 3.8125), (1, 4.25)]:
        stage.run(seconds, fps)
        assert agent.body.position == pytest.approx((x, 0.5))


def test_ground_does_not_change_speed_by_default():
    stage = Stage("S99G")
    agent = stage.add(speed=1)
    agent.move_to(stage.goal)
    stage.run(2)
    assert agent.body.position == pytest.approx((2.5, 0.5))
    assert agent.velocity == pytest.approx((1, 0))


@pytest.mark.parametrize("count", [1, 12], ids=["path", "field"])
def test_walks_straight_over_open_ground_but_keeps_to_a_road(count):
    for text, most in [(open_ground(12, 6), math.hypot(11, 5)), ("rrrr/r99r/S99G", None)]:
        stage = Stage(text, crowd=Crowd(avoidance=False, deterministic=True))
        start, goal = (stage.at(0, 0), stage.at(11, 5)) if most else (stage.start, stage.goal)
        agents = [stage.add(start) for _ in range(count)]
        for agent in agents:
            agent.move_to(goal)
        trail = stage.trail(agents[0])
        assert trail[-1] == goal
        assert max(stage.grid.cost_at(stage.grid.cell_at(point)) for point in trail) == 1
        assert most is None or length_of(trail) == pytest.approx(most)


@pytest.mark.parametrize("count", [1, 12], ids=["path", "field"])
def test_with_no_diagonals_it_walks_along_the_axes(count):
    stage = Stage(open_ground(6, 5), diagonals="never", crowd=Crowd(avoidance=False))
    agents = [stage.add((0.7, 0.2), speed=6) for _ in range(count)]
    for agent in agents:
        agent.move_to((5.1, 4.3))
    trail = stage.trail(agents[0])
    assert trail[-1] == (5.1, 4.3)
    steps = np.abs(np.diff(trail, axis=0))
    assert steps.min(axis=1).max() < 1e-9


def test_any_angle_can_be_chosen_either_way():
    for rule, any_angle, length in [("never", True, 5), ("always", False, 1 + 3 * math.sqrt(2))]:
        stage = Stage("S..../...../...../....G", diagonals=rule)
        agent = stage.add(any_angle=any_angle)
        agent.move_to(stage.goal)
        assert length_of(stage.trail(agent)) == pytest.approx(length, abs=0.01)


@pytest.mark.parametrize("count", [1, 12], ids=["path", "field"])
@pytest.mark.parametrize("avoidance", [False, True])
def test_takes_links(count, avoidance):
    stage = Stage("S...#..../....#..../....#..../....#...G", crowd=Crowd(avoidance=avoidance))
    stage.grid.add_link((3, 0), (5, 0), one_way=True)
    agents = [stage.add(stage.at(*divmod(index, 4))) for index in range(count)]
    for agent in agents:
        agent.move_to(stage.goal)
    walls = Walls(stage.grid)
    for _ in stage.frames(10):
        assert walls.distance(np.array([agent.body.position for agent in agents])) > 0.33
        assert max(math.hypot(*agent.velocity) for agent in agents) < 3.5001
    assert all(a.state is AgentState.ARRIVED and a.body.position[0] > 5 for a in agents)


def test_a_walk_may_start_and_end_on_links():
    stage = Stage("S#.#G")
    stage.grid.add_link((0, 0), (2, 0))
    stage.grid.add_link((2, 0), (4, 0))
    agent = stage.add()
    agent.move_to(stage.goal)
    assert stage.trail(agent)[-1] == stage.goal
    assert agent.state is AgentState.ARRIVED


def test_ends_as_near_to_a_point_beside_a_wall_as_it_fits():
    stage = Stage("S..../...#./.....")
    agent = stage.add()
    agent.move_to((4.02, 1.1))
    assert stage.trail(agent)[-1] == pytest.approx((4 + agent.radius, 1.1))
    assert agent.state is AgentState.ARRIVED


def test_the_anchor_is_what_walks_the_path():
    stage = Stage("###/S.G")
    agent = stage.add((0.5, 1.25), anchor=(0, -0.75))
    agent.move_to(stage.goal)
    assert stage.trail(agent)[-1] == (2.5, 1.25)
    assert agent.position == stage.goal


@pytest.mark.parametrize(("facing", "angle"), [("up", 180), ("right", 90), ("left", 270)])
def test_turns_to_face_its_way_at_a_limited_rate(facing, angle):
    stage = Stage("S/././G")
    agent = stage.add(facing=facing, turn_speed=360)
    agent.move_to(stage.goal)
    angles = [0, *(agent.body.angle for _ in stage.frames(1))]
    assert angles[-1] == pytest.approx(angle)
    assert max(abs((b - a + 180) % 360 - 180) for a, b in itertools.pairwise(angles)) < 6.001


def test_states_and_waypoints_through_a_walk():
    stage = Stage("S../##./G..")
    agent, arrivals = stage.add(speed=1), []
    agent.on_arrive = lambda who: arrivals.append((who, who.body.position))
    assert (agent.state, agent.path, agent.waypoints) == (AgentState.IDLE, None, ())
    agent.move_to(stage.goal)
    assert agent.state is AgentState.MOVING
    stage.run(3)
    assert np.array(agent.waypoints) == pytest.approx(
        np.array([(2.5, 1.5), (2.5, 0.5), stage.goal])
    )
    agent.stop()
    stage.run(1)
    assert (agent.state, agent.path, agent.velocity) == (AgentState.IDLE, None, (0, 0))
    assert agent.body.position == pytest.approx((2.5, 1.5))
    agent.move_to(stage.goal)
    stage.run(5)
    assert arrivals == [(agent, stage.goal)]


def test_speed_can_change_and_zero_is_not_stuck():
    stage = Stage("S......G")
    agent = stage.add(speed=0)
    agent.move_to(stage.goal)
    stage.run(5)
    assert (agent.body.position, agent.state) == (stage.start, AgentState.MOVING)
    agent.speed = 2
    stage.run(1)
    assert agent.body.position == pytest.approx((2.5, 0.5))


@pytest.mark.parametrize(
    ("sides", "size", "radius"),
    [((20, 30), 1, 10), ((64, 96), 1, 16), ((64, 96), 2, 32), (None, 1, 32 / 3)],
)
def test_default_radius_follows_the_body_but_fits_the_navigator(sides, size, radius):
    class Picture:
        position = (32, 32)

    if sides:
        Picture.width, Picture.height = sides
    nav = Navigator(NavGrid(np.ones((4, 4)), cell_size=32), size=size)
    assert Crowd().add(Picture(), nav, speed=1).radius == pytest.approx(radius)
