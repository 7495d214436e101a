"""Tile-locked crowds: a sample of the random scenes, and what those do not play."""

import json
import math
from types import SimpleNamespace

import pytest

from navmesh_grid import AgentState, Crowd, InvalidValueError, NavGrid, Navigator
from tests.agents.stage import Body, Stage, open_ground
from tests.agents.tile_scenes import make_scene, play
from tests.known_faults import check_faults, scene_case
from tests.search.reference import make_grid

ARRIVED, MOVING = AgentState.ARRIVED, AgentState.MOVING


def staged(text, **rules):
    rules = {"diagonals": "never", **rules}
    return Stage(text, crowd=Crowd(tile_locked=True, deterministic=True), **rules)


LEAVES_A_GOAL = 1100067, 1100117, 1200123  # Another has settled beside that goal.
FILLS_A_GAP = 1200049, 1200095  # A free cell is less than a step nearer to a held goal.
SEEDS = *range(80), *LEAVES_A_GOAL, *FILLS_A_GAP


@pytest.mark.parametrize(("kind", "seed"), [scene_case("tiles", seed) for seed in SEEDS])
def test_the_contract_holds(kind, seed):
    check_faults(kind, seed, play(make_scene(seed)))


def test_a_body_is_put_on_its_centre_and_ends_on_one():
    stage = staged(open_ground(5, 3))
    agent = stage.add((0.2, 0.9))
    agent.move_to((4.9, 2.1))
    stage.run(0.1)
    assert agent.cell != (0, 2)
    stage.run(3)
    assert (agent.body.position, agent.cell, agent.state) == ((4.5, 2.5), (4, 0), ARRIVED)


@pytest.mark.parametrize("fps", [20, 60, 144])
def test_it_keeps_its_speed_from_cell_to_cell(fps):
    stage = staged(open_ground(30, 1))
    agent = stage.add(speed=7)
    agent.move_to(stage.at(29, 0))
    stage.run(3, fps)
    assert agent.position[0] == pytest.approx(21.5)


def test_a_step_is_taken_only_if_it_is_free():
    stage = staged("S../.#.")
    hero, other, stops = stage.add(), stage.add(stage.at(2, 0)), []
    hero.on_arrive = lambda agent: stops.append(agent.cell)
    assert not hero.step("up")
    assert hero.direction == "up"
    assert hero.step("right")
    assert (hero.cell, hero.state, hero.direction) == ((1, 0), MOVING, "right")
    assert not hero.step("left")
    stage.run(0.5)
    assert not hero.step("down")
    assert not hero.step("right")
    assert (stops, hero.position, other.cell) == ([(1, 0)], stage.at(1, 0), (2, 0))


def test_a_held_key_walks_without_a_break():
    stage = staged(open_ground(12, 1))
    hero = stage.add(speed=4)
    hero.step("right")
    for _ in stage.frames(2):
        assert hero.is_walking
        hero.step("right")
    assert hero.position[0] > 8


def test_the_player_is_never_pushed_aside_and_goes_down_a_ledge_only():
    stage = staged("#.#/.../#.#")
    stage.grid.add_fence((1, 1), (1, 0), one_way=True)
    hero, other = stage.add(stage.at(1, 0)), stage.add(stage.at(0, 1))
    assert hero.step("down")
    other.move_to(stage.at(2, 1))
    stage.run(5)
    assert (hero.cell, other.state) == ((1, 1), AgentState.STUCK)
    assert not hero.step("up")
    assert hero.step("down")
    stage.run(2)
    assert other.state is ARRIVED


def test_directions_are_those_that_the_map_has():
    hexagons = make_grid([[1] * 3] * 3, ("hexagonal", "y", False))
    stage = staged(hexagons)
    hero = stage.add(stage.at(1, 1))
    with pytest.raises(InvalidValueError, match="can step left, right, up-left"):
        hero.step("up")
    assert hero.step("up-right")
    assert hero.cell == (2, 0)
    with pytest.raises(InvalidValueError, match="tile_locked=True"):
        Stage("S.").add().step("right")


def test_two_cannot_be_added_on_one_cell():
    stage = staged(open_ground(4, 4))
    large = stage.add((1, 3), nav=Navigator(stage.grid, size=2), name="ogre")
    stage.crowd.avoid(Body(stage.at(3, 3)), name="player")
    for cell, holder in [((1, 1), "ogre"), ((3, 3), "player")]:
        with pytest.raises(InvalidValueError, match=f"same cell as {holder}"):
            stage.add(stage.at(*cell))
    assert len(stage.crowd) == 1
    stage.crowd.remove(large)
    assert stage.add(stage.at(1, 1)).cell == (1, 1)


def test_an_avoided_body_holds_its_cell_and_another_door_is_found():
    stage = staged("S.#.G/...../..#../..#../..#../.....")
    stage.crowd.avoid(Body(stage.at(2, 1)))
    agent = stage.add()
    agent.move_to(stage.goal)
    cells = {agent.cell for _ in stage.frames(8)}
    assert (2, 1) not in cells
    assert agent.state is ARRIVED


def test_chasers_take_the_four_sides_and_the_rest_wait():
    stage = staged(open_ground(11, 9))
    stage.crowd.avoid(player := Body(stage.at(7, 4)))
    chasers = [stage.add(stage.at(0, y)) for y in range(6)]
    for chaser in chasers:
        chaser.chase(player)
    stage.run(8)
    assert {each.cell for each in chasers if each.state is ARRIVED} == {
        (6, 4),
        (8, 4),
        (7, 3),
        (7, 5),
    }
    assert sum(each.state is MOVING for each in chasers) == 2
    player.position = stage.at(1, 1)
    stage.run(8)
    assert sum(each.state is ARRIVED for each in chasers) == 4


def test_a_chaser_of_a_walker_never_fails():
    stage = staged(open_ground(11, 9))
    hare, hound, failures = stage.add(stage.at(5, 5), speed=3), stage.add(speed=4), []
    hare.patrol([stage.at(1, 7), stage.at(9, 7), stage.at(9, 1)])
    hound.on_fail = failures.append
    hound.chase(hare)
    assert any([hound.state is ARRIVED for _ in stage.frames(20)])  # noqa: C419
    assert not failures


def test_a_group_rings_a_chest_and_faces_it():
    stage = staged(open_ground(7, 7))
    chest = stage.grid.add_obstacle([(3, 3)])
    agents = [stage.add(stage.at(x, 0)) for x in range(4)]
    for agent in agents:
        agent.approach(chest)
    stage.run(8)
    facing = {agent.cell: agent.direction for agent in agents if agent.state is ARRIVED}
    assert facing == {(3, 2): "down", (3, 4): "up", (2, 3): "right", (4, 3): "left"}


def test_a_companion_lets_the_player_out_of_a_dead_end():
    stage = staged(".....####/........S/.....####")
    hero, dog = stage.add(), stage.add(stage.at(6, 1))
    dog.follow(hero)
    stage.run(1)
    for _ in stage.frames(8):
        hero.step("left")
    assert hero.cell == (0, 1)
    assert dog.state is ARRIVED


@pytest.mark.parametrize("within", [0, 1])
@pytest.mark.parametrize("fork", [5, 10])
def test_it_does_not_stop_behind_one_that_may_stop_farther_out(within, fork):
    stage = staged(f"{'.' * 14}/{'.'.rjust(fork + 1, '#').ljust(14, '#')}")
    first, second, goal = stage.add(stage.at(3, 0)), stage.add(stage.at(0, 0)), stage.at(12, 0)
    first.move_to(goal, within=3)
    second.move_to(goal, within=within)
    stage.run(15)
    assert (first.state, second.state) == (ARRIVED, ARRIVED)
    assert math.dist(first.position, goal) <= 3 and math.dist(second.position, goal) <= within


def test_a_group_keeps_its_shape():
    stage = staged("......#......./......#......./............../......#......./......#.......")
    cells = [(1, 1), (2, 1), (1, 2), (2, 2), (1, 3), (2, 3)]
    agents = [stage.add(stage.at(*cell)) for cell in cells]
    stage.crowd.move_group(agents, (11, 2.5))
    stage.run(20)
    assert [agent.cell for agent in agents] == [(x + 9, y) for x, y in cells]
    assert all(agent.state is ARRIVED for agent in agents)


def test_a_knock_back_goes_by_whole_cells_until_something_stops_it():
    stage = staged("S....#.")
    agent = stage.add()
    agent.push((2.2, 0.1))
    stage.run(0.25)
    assert agent.position == stage.at(2, 0)
    agent.push((9, 0))
    stage.run(2)
    assert (agent.position, agent.direction) == (stage.at(4, 0), "down")


@pytest.mark.parametrize("diagonals", ["never", "always"])
@pytest.mark.parametrize("degrees", range(0, 90, 7))
@pytest.mark.parametrize("cells", [0.8, 1.1, 1.6, 2.2, 2.9])
def test_a_knock_back_never_takes_a_step_back(diagonals, degrees, cells):
    stage = staged(open_ground(9, 9), diagonals=diagonals)
    agent = stage.add(stage.at(4, 4))
    angle = math.radians(degrees)
    agent.push((cells * math.cos(angle), cells * math.sin(angle)))
    xs, ys = zip(*(agent.position for _ in stage.frames(1, 240)), strict=True)
    assert (list(xs), list(ys)) == (sorted(xs), sorted(ys))
    assert (
        math.dist(agent.position, (4.5 + cells * math.cos(angle), 4.5 + cells * math.sin(angle)))
        < 1
    )


def test_it_steps_out_from_under_a_crate_and_follows_a_teleport():
    stage = staged("S../...")
    agent = stage.add()
    stage.grid.add_obstacle([(0, 0)])
    stage.run(1.5)
    assert agent.cell in [(1, 0), (0, 1)]
    agent.body.position = (2.2, 0.3)
    stage.run(1.5)
    assert agent.body.position == stage.at(2, 1)


def test_a_smoothed_path_is_walked_by_its_cells():
    stage = staged(open_ground(6, 4))
    agent, path = stage.add(), stage.nav.find_path((0, 0), (5, 3))
    agent.walk(stage.nav.smooth(path))
    assert tuple(dict.fromkeys(agent.cell for _ in stage.frames(4))) == path.cells[1:]


def test_a_lower_priority_makes_way():
    stage = staged("######.##/S.......G")
    king, page = stage.add(priority=1), stage.add(stage.goal)
    king.move_to(stage.goal)
    page.move_to(stage.start)
    places = [king.position for _ in stage.frames(12)]
    assert places == sorted(places)
    assert {y for _, y in places} == {0.5}
    assert king.state is page.state is ARRIVED


def test_costly_ground_slows_it():
    stage = staged("S22G")
    agent = stage.add(speed=1, terrain_speed=True)
    agent.move_to(stage.goal)
    stage.trail(agent)
    assert math.isclose(stage.time, 5, abs_tol=0.05)


@pytest.mark.parametrize(
    "move",
    [
        lambda stage, hero: stage.crowd.place(hero, stage.at(4, 0)),
        lambda stage, hero: setattr(hero.body, "position", stage.at(4, 0)),
        lambda stage, hero: hero.push((3, 0)),
    ],
)
def test_the_player_stays_where_the_game_moves_it_and_makes_no_way(move):
    stage = staged("S......./####.###")
    hero, other = stage.add(), stage.add(stage.at(7, 0))
    hero.step("right")
    stage.run(1)
    move(stage, hero)
    stage.run(1)
    other.move_to(stage.at(0, 0))
    stage.run(5)
    assert (hero.cell, other.cell) == ((4, 0), (5, 0))


def test_a_restored_player_ends_its_step_and_makes_no_way():
    def set_up():
        stage = staged("S..../#.###")
        return stage, stage.add(name="hero"), stage.add(stage.at(4, 0), name="other")

    stage, hero, other = set_up()
    hero.step("right")
    other.move_to(stage.at(0, 0))
    saved = json.dumps(stage.crowd.save())
    stage, hero, other = set_up()
    stage.crowd.restore(json.loads(saved))
    stage.run(5)
    assert (hero.cell, hero.state, other.cell) == ((1, 0), ARRIVED, (2, 0))


def test_a_held_key_keeps_the_speed_when_steps_end_within_frames():
    stage = staged(open_ground(30, 1))
    hero = stage.add(speed=7)
    for _ in range(180):
        hero.step("right")
        stage.crowd.update(1 / 60)
    assert hero.position[0] == pytest.approx(21.5, abs=7 / 60)


def test_waypoints_start_where_it_is_in_the_middle_of_a_step():
    stage = Stage(open_ground(4, 1), crowd=Crowd(tile_locked=True))
    agent = stage.add((0.5, 0.5), speed=1)
    agent.move_to((2.5, 0.5))
    stage.crowd.update(0.25)
    assert agent.waypoints == ((0.75, 0.5), (1.5, 0.5), (2.5, 0.5))


def test_chasers_at_the_corners_of_a_target_wait_and_are_not_stuck():
    nav = Navigator(NavGrid([[1] * 20] * 14, cell_size=32))
    crowd, player = (
        Crowd(tile_locked=True, deterministic=True),
        SimpleNamespace(position=(336, 240)),
    )
    crowd.avoid(player)
    for n in range(10):
        body = SimpleNamespace(position=(48 + 32 * (n % 2), 48 + 64 * (n // 2)))
        crowd.add(body, nav, speed=80).chase(player)
    for _ in range(900):
        crowd.update(1 / 60)
    assert sorted(agent.state.value for agent in crowd) == ["arrived"] * 4 + ["moving"] * 6
