import itertools
import json
import math
import random
from types import SimpleNamespace

import arcade
import numpy as np
import pytest
import shapely

from navmesh_grid import AgentState, Crowd, InvalidTypeError, Navigator, load_tiled
from navmesh_grid.arcade import SpriteObstacles
from tests.agents.maps import LAYOUTS, grid_on
from tests.agents.stage import Body, Stage, closest_pair, open_ground, positions

ARRIVED, MOVING, NO_PATH = AgentState.ARRIVED, AgentState.MOVING, AgentState.NO_PATH


def count_arrivals(agent):
    calls = []
    agent.on_arrive = calls.append
    return calls


@pytest.mark.parametrize("fps", [5, 60, 144])
def test_move_to_stops_at_the_edge_of_within(fps):
    stage = Stage(open_ground(12, 3))
    agent = stage.add((0.5, 1.5))
    agent.move_to((10.5, 1.5), within=3)
    stage.run(4, fps)
    assert (agent.state, agent.position) == (ARRIVED, pytest.approx((7.5, 1.5)))


@pytest.mark.parametrize(("within", "state"), [(2.5, ARRIVED), (1, NO_PATH)])
def test_within_reaches_over_a_wall(within, state):
    stage = Stage("S....#.G")
    agent = stage.add()
    calls = count_arrivals(agent)
    agent.move_to((6.5, 0.5), within=within)
    stage.run(3)
    stage.grid.set_cost((0, 0), 2)
    stage.run(1)
    assert (agent.state, len(calls)) == (state, state is ARRIVED)


def test_a_group_fills_the_ground_within_reach():
    stage = Stage(open_ground(24, 11))
    agents = [stage.add((1 + i % 4, 3 + i // 4)) for i in range(20)]
    for agent in agents:
        agent.move_to((18, 5.5), within=3)
    stage.run(12)
    assert {agent.state for agent in agents} == {ARRIVED}
    assert max(math.dist(agent.position, (18, 5.5)) for agent in agents) < 3.1


def test_it_takes_the_side_that_is_cheapest_to_reach_and_faces_the_thing():
    stage = Stage("S.#....../..#.####./..#....../..######./.........")
    anvil = stage.grid.add_obstacle([(3, 1)])
    stage.grid.set_cost((3, 0), math.inf)
    agent, seen = stage.add(), []
    agent.on_arrive = lambda _: seen.append(agent.direction)
    for _ in stage.frames(9):
        agent.approach(anvil)
    assert (agent.state, seen) == (ARRIVED, ["up"])
    assert agent.position[1] == pytest.approx(3 - agent.radius, abs=0.04)


@pytest.mark.parametrize("solid", [False, True])
@pytest.mark.parametrize("within", [0, 1.5])
def test_a_small_thing_is_touched_or_else_its_cell_is(solid, within):
    stage = Stage(open_ground(9, 3))
    chest = SimpleNamespace(position=(7.5, 1.5), width=0.4, height=0.4)
    if solid:
        stage.grid.add_obstacle([(7, 1)])
    agent = stage.add((0.5, 1.5), radius=0.3)
    agent.approach(chest, within=within)
    stage.run(3)
    edge = 7 if solid and not within else 7.3 - within
    assert (agent.state, agent.direction) == (ARRIVED, "right")
    assert agent.position == pytest.approx((edge - 0.3, 1.5), abs=0.05)


def test_it_goes_round_to_be_in_view_but_talks_across_a_counter_if_it_must():
    for door, side in ((".", 3), ("#", 1)):
        stage = Stage(f"S.#.G/..#../..{door}..")
        agent = stage.add()
        agent.approach(stage.goal, within=2.7)
        stage.run(4)
        assert agent.state is ARRIVED
        assert (agent.position[0] > 2) == (side == 3)


def test_a_shut_away_thing_is_no_path_until_the_door_opens():
    stage = Stage("S..../###.#/G....")
    door, agent, fails = stage.grid.add_obstacle([(3, 1)]), stage.add(), []
    agent.on_fail = fails.append
    agent.approach(stage.goal)
    stage.run(3)
    stage.grid.set_cost((4, 0), 2)
    stage.run(1)
    assert (agent.state, len(fails)) == (NO_PATH, 1)
    door.remove()
    stage.run(4)
    assert agent.state is ARRIVED and math.dist(agent.position, stage.goal) < 0.4


def test_a_group_rings_it_and_the_second_row_waits_for_a_place():
    stage = Stage(open_ground(16, 11))
    mine = stage.grid.add_obstacle([(10, 5)])
    agents = [stage.add((1 + i % 3, 3 + i // 3)) for i in range(14)]
    for agent in agents:
        agent.approach(mine)
    stage.run(15)
    box = shapely.box(10, 5, 11, 6)
    ring = [agent for agent in agents if agent.state is ARRIVED]
    assert 7 <= len(ring) < 14 and {agent.state for agent in agents} == {ARRIVED, MOVING}
    assert all(box.distance(shapely.Point(a.position)) < 1.2 * a.radius for a in ring)
    assert closest_pair(positions(agents)) > 0.6 and not any(a.is_walking for a in agents)
    for agent in ring:
        stage.crowd.remove(agent)
    stage.run(8)
    assert {agent.state for agent in stage.crowd} == {ARRIVED}


def test_it_follows_a_thing_that_moves_and_stops_when_that_is_gone():
    stage, pig = Stage(open_ground(12, 5)), Body((5, 2))
    pig.sprite_lists = [1]
    agent = stage.add()
    calls = count_arrivals(agent)
    agent.approach(pig, within=0.5)
    stage.run(3)
    pig.position = (11, 4)
    stage.run(3)
    assert len(calls) == 2 and math.dist(agent.position, pig.position) < 0.9
    pig.sprite_lists = []
    stage.run(0.1)
    assert (agent.state, agent.order) == (AgentState.IDLE, None)


def test_a_map_object_is_met_at_its_outline(tmp_path):
    (tmp_path / "map.tmx").write_text(
        '<map version="1.10" orientation="orthogonal" width="9" height="5" tilewidth="32" '
        'tileheight="32"><objectgroup name="Walls"><object id="1" name="well" x="170" y="50" '
        'width="60" height="60"><ellipse/></object></objectgroup></map>'
    )
    stage = Stage(load_tiled(tmp_path / "map.tmx"))
    agent = stage.add((20, 20), speed=100, radius=9)
    agent.approach(stage.grid.objects["well"])
    stage.run(3)
    assert agent.state is ARRIVED
    assert math.dist(agent.position, (200, 80)) == pytest.approx(39, abs=1)
    with pytest.raises(InvalidTypeError, match="give a sprite, an Obstacle"):
        agent.approach("well")


@pytest.mark.parametrize("count", [20, 30])
def test_every_worker_gets_its_turn(count):
    stage = Stage(open_ground(24, 14))
    for index in range(count):
        agent = stage.add((1 + index % 5, 2 + index // 5))
        agent.approach((18, 7))
        agent.on_arrive = stage.crowd.remove
    stage.run(40)
    assert not len(stage.crowd)


@pytest.mark.parametrize("seed", range(12))
def test_it_does_not_arrive_again_when_restored_or_renamed(seed):
    stage, player = Stage(open_ground(9, 9)), Body((7, 1 + seed / 2))
    stage.crowd.avoid(player, radius=0.3, name="player")
    agent = stage.add(name="clerk")
    calls = count_arrivals(agent)
    agent.approach(player if seed % 2 else (7, 0.5 + seed / 2), within=seed % 3 / 4)
    stage.run(4)
    stage.crowd.restore(stage.crowd.save())
    stage.run(1)
    agent.name = "mayor"
    stage.run(1)
    assert (agent.state, len(calls)) == (ARRIVED, 1)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_restored_agent_stops_when_its_obstacle_is_removed(layout):
    def new_game(order):
        stage = Stage(grid_on(layout, np.ones((9, 9))))
        left, top = stage.grid.origin
        cells = [(left + 7, top + 7), (left + 8, top + 7)]
        rug, mine = stage.grid.add_obstacle(cells[:1]), stage.grid.add_obstacle(cells[::order])
        return stage, stage.add(stage.at(left, top), speed=20, name="miner"), rug, mine

    first, miner, _, mine = new_game(1)
    miner.approach(mine)
    first.run(0.2)
    stage, miner, rug, mine = new_game(-1)
    stage.crowd.restore(json.loads(json.dumps(first.crowd.save())))
    rug.remove()
    stage.run(0.2)
    assert miner.state is MOVING
    mine.remove()
    stage.run(0.2)
    assert miner.state is AgentState.IDLE


def test_a_thing_that_shrinks_is_followed_in_and_a_removed_obstacle_is_left():
    stage = Stage(open_ground(12, 5))
    slime, mine = (
        SimpleNamespace(position=(8, 2), width=3, height=3),
        stage.grid.add_obstacle([(11, 0)]),
    )
    hunter, miner = stage.add((1, 2)), stage.add()
    hunter.approach(slime)
    miner.approach(mine)
    stage.run(2)
    slime.width = slime.height = 1
    mine.remove()
    stage.run(4)
    assert (hunter.state, miner.state) == (ARRIVED, AgentState.IDLE)
    assert hunter.position[0] == pytest.approx(7.5 - hunter.radius, abs=0.05)


@pytest.mark.parametrize("seed", range(6))
def test_a_group_of_small_bodies_in_the_open_comes_to_rest_round_it(seed):
    stage, rng = Stage(open_ground(16, 16)), random.Random(seed)
    group = [
        stage.add((1 + n % 6 / 2, 4 + n // 6), radius=0.14, speed=rng.uniform(2, 7))
        for n in range(24)
    ]
    for agent in group:
        agent.approach((9, 8), within=0.65)
    stage.run(20)
    assert all(agent.state is ARRIVED for agent in group)
    places = [agent.position for agent in group]
    for _ in stage.frames(4):
        assert [agent.position for agent in group] == places


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("side", [0, 10, 18])
@pytest.mark.parametrize("is_in_crowd", [False, True])
def test_on_tiles_of_any_shape_it_arrives_from_every_side(layout, side, is_in_crowd):
    for x, y in {*itertools.product((0, 4, 8), repeat=2)} - {(4, 4)}:
        grid = grid_on(layout, np.ones((9, 9)))
        stage = Stage(grid, crowd=Crowd(tile_locked=True, deterministic=True))
        (left, top), middle = grid.origin, stage.at(grid.origin[0] + 4, grid.origin[1] + 4)
        thing = arcade.SpriteSolidColor(side, side, *middle) if side else Body(middle)
        if is_in_crowd:
            stage.crowd.avoid(thing)
        agent = stage.add(stage.at(left + x, top + y), speed=600)
        agent.approach(thing)
        stage.run(1.5, 20)
        assert agent.state is ARRIVED
        assert len(stage.nav.find_path(agent.cell, grid.cell_at(middle))) <= 2


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("among_outlines", [False, True])
def test_it_reaches_a_new_obstacle_that_has_one_open_side(layout, among_outlines):
    for side in range(4):
        grid = grid_on(layout, np.ones((11, 11)))
        stage, (left, top) = Stage(grid, diagonals="never"), grid.origin
        middle = left + 5, top + 5
        beside = [cell for cell in stage.nav.reachable(middle, 1) if cell != middle]
        grid.set_costs([cell for cell in beside if cell != beside[side]], math.inf)
        if among_outlines:
            SpriteObstacles(grid, [arcade.SpriteSolidColor(2, 2, *stage.at(left, top))]).update()
        agent = stage.add(stage.at(left + 1, top + 9), nav=Navigator(grid), speed=600)
        agent.approach(grid.add_obstacle([middle]))
        stage.run(3, 20)
        outline = shapely.Polygon(np.add(grid.geometry.outline, grid.center_of(middle)))
        assert agent.state is ARRIVED
        assert outline.distance(shapely.Point(agent.position)) < agent.radius + 2


def test_a_four_way_agent_keeps_to_its_route_past_a_side_that_it_can_see():
    stage = Stage(
        "#..#.##../#...S#.../.....#.G./.......#./......#..", cell_size=32, diagonals="never"
    )
    agent = stage.crowd.add(arcade.SpriteSolidColor(16, 16, *stage.start), stage.nav, speed=200)
    agent.approach(arcade.SpriteSolidColor(16, 16, *stage.goal))
    stage.run(2, 30)
    assert agent.state is ARRIVED


def test_it_arrives_at_a_point_that_is_a_little_different_in_each_frame():
    stage = Stage(open_ground(8, 3))
    agent = stage.add()
    for frame, _ in enumerate(stage.frames(3)):
        if agent.state is not AgentState.ARRIVED:
            agent.approach((6.5 + frame % 7 / 1000, 0.5))
    assert agent.state is AgentState.ARRIVED
