"""What animation and combat read from an agent."""

import itertools
import math
import random

import numpy as np
import pytest

from navmesh_grid import AgentState, Crowd, NavGrid, load_tiled
from tests.agents.stage import Body, Stage, Walls, length_of, open_ground


@pytest.mark.parametrize(
    ("goal", "direction"), [((8, 5), "right"), ((1, 3), "left"), ((5, 8), "up"), ((4, 1), "down")]
)
def test_direction_is_right_from_the_first_frame_and_kept_at_rest(goal, direction):
    stage = Stage(open_ground(9, 9))
    agent = stage.add((4.5, 4.5))
    assert (agent.direction, agent.is_walking) == ("down", False)
    agent.move_to(goal)
    for _ in stage.frames(2):
        assert (agent.direction, agent.is_walking) == (direction, agent.state is AgentState.MOVING)


def shortest_direction(seed):
    """Return the fewest seconds for which any direction held at a busy door."""
    rng, stage = (
        random.Random(seed),
        Stage("\n".join("." * 8 + "#."[y == 4] + "." * 8 for y in range(9))),
    )
    places = rng.sample([(x + 0.5, y + 0.5) for x in range(17) for y in range(9) if x != 8], 30)
    agents, fps = (
        [stage.add(place, speed=rng.uniform(2, 5)) for place in places],
        rng.choice([20, 60, 144]),
    )
    for agent, (x, y) in zip(agents, places, strict=True):
        agent.patrol([(17 - x, y), (x, y)])
    frames = [[agent.direction for agent in agents] for _ in stage.frames(20, fps)]
    runs = [
        [len(list(run)) for _, run in itertools.groupby(each)] for each in zip(*frames, strict=True)
    ]
    return min(length for each in runs for length in each[1:-1]) / fps


@pytest.mark.parametrize("seed", range(4))
def test_no_direction_flickers_at_a_busy_door(seed):
    assert shortest_direction(seed) >= 0.15


def test_face_turns_the_cone_and_a_body_that_turns_takes_its_time():
    stage, player = Stage("...../.#.../....."), Body((4.5, 0.5))
    guard, tank = stage.add((0.5, 0.5)), stage.add((2.5, 2.5), facing="up", turn_speed=90)
    assert guard.can_see(player) and not guard.can_see(player, angle=170)
    guard.face(player.position)
    assert guard.direction == "right" and guard.can_see(player, angle=0, distance=4)
    assert not guard.can_see(player, distance=3.9) and not guard.can_see(tank)
    assert guard.can_see(tank, see_through=["wall"], angle=90)
    tank.face((9, 2.5))
    stage.run(0.5)
    assert tank.body.angle == pytest.approx(45)
    stage.run(1)
    assert (tank.body.angle, tank.direction) == (pytest.approx(90), "right")


def test_an_agent_sees_past_a_shape_that_only_partly_covers_a_cell(tmp_path):
    (tmp_path / "map.tmx").write_text(
        '<map version="1.10" orientation="orthogonal" width="5" height="1" tilewidth="32" '
        'tileheight="32"><objectgroup name="Walls"><object id="1" x="70" y="0" width="6" '
        'height="10"/></objectgroup></map>'
    )
    stage = Stage(load_tiled(tmp_path / "map.tmx"))
    low, high = stage.add((10, 8), radius=4), stage.add((65, 27), radius=1)
    assert low.can_see(Body((150, 8))) and not stage.nav.world_line_of_sight((10, 8), (150, 8))
    assert not high.can_see(Body((90, 27))) and high.can_see(Body((5, 27)))


@pytest.mark.parametrize("count", [1, 10])
def test_distance_left_is_never_too_small(count):
    stage = Stage("S#....../.#.####./...#G...", crowd=Crowd(avoidance=False, deterministic=True))
    agents = [stage.add() for _ in range(count)]
    assert agents[0].distance_left == 0
    for agent in agents:
        agent.move_to(stage.goal)
    told, trail = [agents[-1].distance_left], [agents[-1].position]
    for _ in stage.frames(6):
        told.append(agents[-1].distance_left)
        trail.append(agents[-1].position)
    for index in range(0, len(trail), 9):
        truth = length_of(trail[index:])
        assert truth * 0.98 <= told[index] <= truth * 1.25 + 0.5
    agents[0].move_to((1.5, 2.5))
    assert agents[0].distance_left == math.inf


def test_near_lists_agents_nearest_first():
    stage = Stage(open_ground(9, 3))
    far, near, edge, dead = (stage.add((x, 1)) for x in (8, 2, 4, 1.5))
    stage.crowd.avoid(Body((1, 1)), radius=0.2)
    stage.crowd.remove(dead)
    assert stage.crowd.near((1, 1), 3) == [near, edge]
    assert stage.crowd.near((9, 1), math.inf) == [far, edge, near]


def test_distance_left_allows_for_a_wide_body_and_for_a_solid_thing():
    stage = Stage("\n".join("...." + "#."[y in (1, 8, 9)] + "...." for y in range(10)))
    ogre, smith = stage.add((1, 8.5), radius=0.8), stage.add((7, 4.5))
    ogre.move_to((8, 8.5))
    smith.approach(stage.at(4, 5))
    assert ogre.distance_left > 14 and 1.6 < smith.distance_left < 8


@pytest.mark.parametrize("seed", range(4))
def test_near_agrees_with_a_look_at_everyone(seed):
    rng, stage = random.Random(seed), Stage(open_ground(30, 30))

    def anywhere():
        return rng.uniform(0.5, 29.5), rng.uniform(0.5, 29.5)

    for _ in stage.frames(1, fps=20):
        for _ in range(3):
            stage.add(anywhere(), speed=20, anchor=(0, rng.uniform(-0.4, 0))).move_to(anywhere())
        for change in (stage.crowd.remove, lambda agent: stage.crowd.place(agent, anywhere())):
            point, radius = anywhere(), rng.choice([0, 0.3, 2, 4, 7.7, 1e20, math.inf])
            assert len({len(stage.crowd.near(point, radius)) for _ in range(20)}) == 1
            change(rng.choice(list(stage.crowd)))
            ranked = sorted(stage.crowd, key=lambda agent: math.dist(agent.body.position, point))
            expected = [each for each in ranked if math.dist(each.body.position, point) <= radius]
            assert all(stage.crowd.near(point, radius) == expected for _ in range(20))


@pytest.mark.parametrize("seed", range(4))
def test_the_waypoints_of_a_pack_are_clear_and_nearly_taut_as_its_target_moves(seed):
    rng = np.random.default_rng(seed)
    stage = Stage(NavGrid.from_walls(rng.random((24, 24)) < 0.12))
    regions, walls = stage.nav.regions(), Walls(stage.grid)
    cells = np.argwhere(regions == np.bincount(regions.flat)[1:].argmax() + 1)[:, ::-1].tolist()
    places = [stage.at(*cell) for cell in rng.permutation(cells)[:44].tolist()]
    prey = stage.add(places[0], radius=0.3)
    prey.patrol(places[1:4])
    pack, stretches = [stage.add(place, speed=1.5, radius=0.3) for place in places[4:]], []
    for agent in pack:
        agent.chase(prey)
    for frame, _ in enumerate(stage.frames(4, fps=20)):
        if frame == 40:
            stage.grid.add_link(cells[0], cells[-1])
        for agent in (each for each in pack if each.field and len(each.waypoints) > 2):
            path = agent.path
            assert agent.waypoints[1:] == path.points[1:]
            assert path.points[-1] == stage.at(*path[-1]) and len(path.links) == len(
                path.point_links
            )
            for index, line in enumerate(itertools.pairwise(path.points)):
                assert index in path.point_links or walls.distance(np.linspace(*line, 40)) >= 0.3
            assert path.cost <= agent.field.costs[path[0][::-1]] + 1e-6
            best = stage.nav.find_world_path(path.points[0], path.points[-1], radius=0.3)
            stretches.append(path.cost / best.cost)
    assert len(stretches) > 500 and np.mean(stretches) < 1.02


def test_near_goes_by_where_the_game_has_just_put_a_body():
    stage = Stage(open_ground(9, 3))
    agent = stage.add((1, 1))
    stage.run(0.1)
    agent.body.position = 8, 1
    assert all(stage.crowd.near((8, 1), 1) == [agent] for _ in range(20))
