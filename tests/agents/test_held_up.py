"""An agent that is held up for good is STUCK in every mode, and one that only waits is not."""

import arcade
import pytest

from navmesh_grid import AgentState, Crowd
from tests.agents.call_sequences.bodies import Engine
from tests.agents.stage import Body, Stage, open_ground
from tests.platforms.levels import drawn
from tests.platforms.playing import Play

MOVING, STUCK = AgentState.MOVING, AgentState.STUCK
both_ways_of_moving = pytest.mark.parametrize("tile_locked", [False, True])


def staged(text, tile_locked, **rules):
    return Stage(text, crowd=Crowd(deterministic=True, tile_locked=tile_locked), **rules)


def states_of(agent, stage, seconds):
    return [agent.state for _ in stage.frames(seconds)]


@both_ways_of_moving
@pytest.mark.parametrize("order", ["move_to", "approach", "chase", "follow", "patrol", "march"])
def test_an_engine_that_allows_no_move_makes_it_stuck_once(tile_locked, order):
    stage, failures = staged(open_ground(12, 3), tile_locked), []
    agent, other = stage.add(driver=Engine(lambda start, end: False)), stage.add(stage.at(10, 1))
    agent.on_fail, point = failures.append, stage.at(10, 2)
    if order == "march":
        stage.crowd.move_group([agent], point)
    else:
        getattr(agent, order)({"move_to": point, "patrol": [point]}.get(order, other))
    assert set(states_of(agent, stage, 2.9)) == {MOVING}
    stage.run(0.3)
    assert set(states_of(agent, stage, 30)) == {STUCK}
    assert failures == [agent]


@both_ways_of_moving
def test_it_is_moving_again_once_its_engine_lets_it_go(tile_locked):
    stage = staged(open_ground(12, 3), tile_locked)
    agent = stage.add(driver=Engine(lambda start, end: stage.time > 5))
    agent.move_to(stage.at(11, 0))
    stage.run(5)
    assert agent.state is STUCK
    stage.run(0.5)
    assert agent.state is MOVING


def test_others_who_walk_past_are_no_excuse():
    stage = staged(open_ground(12, 3), tile_locked=False)
    agent = stage.add(stage.at(4, 1), driver=Engine(lambda start, end: False))
    agent.move_to(stage.at(11, 1))
    stage.add(stage.at(5, 0)).patrol([stage.at(5, 0), stage.at(5, 2), stage.at(6, 1)])
    stage.run(3.5)
    assert set(states_of(agent, stage, 20)) == {STUCK}


@pytest.mark.parametrize(
    ("text", "starts", "goals"),
    [
        (
            "#......./....#.../......../..#...../...#...#/.......#",
            [(0, 3), (2, 1)],
            [(6, 1), (0, 4)],
        ),
        (
            ".#.....#/.#..#.../...#..../..##..../......../.#..#.#.",
            [(6, 1), (4, 3)],
            [(2, 0), (6, 2)],
        ),
        (
            "......../.#....../..#...../....#.../...#..#./#.......",
            [(6, 2), (5, 0)],
            [(0, 2), (6, 1)],
        ),
    ],
)
def test_wide_units_that_cannot_pass_each_other_are_not_moving_for_ever(text, starts, goals):
    stage = staged(text, tile_locked=True, size=2)
    for start, goal in zip(starts, goals, strict=True):
        stage.add(stage.nav.geometry.center_of(start)).move_to(stage.nav.geometry.center_of(goal))
    stage.run(20)
    assert MOVING not in {agent.state for _ in stage.frames(20) for agent in stage.crowd}


def test_a_body_that_the_game_keeps_taking_back_is_stuck():
    stage = staged(open_ground(12, 1), tile_locked=False)
    agent = stage.add()
    agent.move_to(stage.at(11, 0))
    for _ in stage.frames(15):
        if agent.body.position[0] > 1.5:
            agent.body.position = stage.at(0, 0)
    assert agent.state is STUCK


@pytest.mark.parametrize("drift", [0, 0.01])
def test_a_platformer_enemy_whose_own_engine_keeps_it_from_jumping_is_stuck(drift):
    level = drawn("...#...\nS..#..G\n#######")
    play = Play(level)
    engine = arcade.PhysicsEnginePlatformer(play.body, gravity_constant=1, walls=level.walls)
    x, y = level.marks["G"]
    for frame in range(60 * 15):
        play.agent.move_to((x + frame // 60 * drift, y))
        engine.update()
        play.crowd.update(1 / 60)
    assert play.agent.state is STUCK


def test_a_platformer_enemy_that_is_hit_again_and_again_still_has_a_path():
    level = drawn("S......G\n########")
    play, failures = Play(level), []
    play.agent.on_fail = failures.append
    play.agent.move_to(level.marks["G"])
    for _ in range(50):
        play.push((0.5, 0))
        play.run(0.1)
    assert (play.agent.state, failures) == (MOVING, [])


@both_ways_of_moving
def test_a_long_link_a_stun_and_a_slow_walk_are_not_being_held_up(tile_locked):
    stage = staged("...#.../...#.../...#...", tile_locked)
    stage.grid.add_link((2, 0), (4, 0), duration=10)
    agents = [stage.add(stage.at(0, y), speed=speed) for y, speed in enumerate((3, 0, 0.05))]
    for agent, cell in zip(agents, [(6, 0), (1, 1), (2, 2)], strict=True):
        agent.move_to(stage.at(*cell))
    assert {agent.state for _ in stage.frames(10) for agent in agents} == {MOVING}


@both_ways_of_moving
def test_a_chase_round_and_round_a_pillar_is_not_being_held_up(tile_locked):
    stage = staged("...../.###./.###./.....", tile_locked)
    hare, hound = stage.add(stage.at(4, 3), speed=4), stage.add(stage.at(0, 0), speed=4)
    hare.patrol([stage.at(*cell) for cell in [(0, 3), (0, 0), (4, 0), (4, 3)]])
    hound.chase(hare)
    assert STUCK not in states_of(hound, stage, 40)


def test_waiting_for_the_planner_is_not_being_held_up():
    stage = Stage(open_ground(120, 120), crowd=Crowd(deterministic=True, budget=0, avoidance=False))
    agents = [stage.add(stage.at(number % 120, number // 120)) for number in range(1200)]
    failures = []
    for number, agent in enumerate(agents):
        agent.move_to(stage.at(number % 120, 100 + number // 120))
        agent.on_fail = failures.append
    stage.run(4)
    assert agents[-1].path is None
    stage.run(12)
    assert agents[-1].path is not None and not failures


@both_ways_of_moving
@pytest.mark.parametrize("setback", ["knocked back", "put back", "long frame"])
def test_one_that_walks_at_full_speed_is_not_stuck(tile_locked, setback):
    stage, failures = staged(open_ground(60, 3), tile_locked), []
    agent = stage.add(stage.at(6, 1), speed=1)
    agent.on_fail = failures.append
    agent.move_to(stage.at(59, 1))
    for _ in range(6):
        if setback == "knocked back":
            agent.push((-5, 0))
        elif setback == "put back":
            agent.body.position = stage.at(6, 1)
        else:
            stage.crowd.update(3.5)
        stage.run(5)
    assert not failures


@both_ways_of_moving
def test_a_new_point_each_second_does_not_hide_that_it_is_stuck(tile_locked):
    stage = staged(open_ground(20, 1), tile_locked)
    stage.crowd.avoid(Body(stage.at(6, 0)), radius=0.45)
    agent = stage.add()
    for second in range(20):
        agent.move_to((15.3 + second / 100, 0.5))
        stage.run(1)
    assert agent.state is STUCK


@both_ways_of_moving
@pytest.mark.parametrize("order", ["move_to", "walk"])
@pytest.mark.parametrize("frames", [1, 40])
@pytest.mark.parametrize("held_by", ["body", "engine"])
def test_new_options_neither_hide_that_it_is_stuck_nor_keep_it_so(
    tile_locked, order, frames, held_by
):
    stage, failures = staged(open_ground(20, 1), tile_locked), []
    guard, engine = Body(stage.at(2, 0)), Engine(lambda start, end: stage.time > 9)
    stage.crowd.avoid(guard, radius=0.45)
    agent = stage.add(driver=engine if held_by == "engine" else None)
    agent.on_fail = failures.append
    if order == "walk":
        agent.walk(stage.nav.find_path((0, 0), (19, 0)))
    else:
        agent.move_to(stage.at(19, 0))

    def play(seconds):
        for frame, _ in enumerate(stage.frames(seconds)):
            agent.turn_speed += frame % frames == 0

    play(9)
    assert (agent.state, failures) == (STUCK, [agent])
    assert agent.body.position[0] < (0.6 if held_by == "engine" else 2)
    stage.crowd.remove(guard)
    play(2)
    assert (agent.state, failures) == (MOVING, [agent])


@both_ways_of_moving
def test_a_guard_that_spots_one_body_after_another_is_still_stuck(tile_locked):
    stage = staged(open_ground(21, 1), tile_locked)
    guard = stage.add(stage.at(10, 0), driver=Engine(lambda start, end: False))
    left, right = Body(stage.at(0, 0)), Body(stage.at(20, 0))
    guard.chase_on_sight([left, right], distance=8)
    for second in range(8):
        left.position, right.position = (
            stage.at(second % 2 * 4, 0),
            stage.at(16 + second % 2 * 4, 0),
        )
        stage.run(1)
        assert guard.target is (left if second % 2 else right)
    assert guard.state is STUCK


def test_a_cell_kept_for_one_who_walks_in_from_far_away_is_no_excuse():
    stage = staged("....", tile_locked=True)
    first, second = stage.add((-1e6, 1e6)), stage.add((-1e7, 1e7))
    first.move_to(stage.at(3, 0))
    stage.run(1)
    second.move_to(stage.at(3, 0))
    stage.run(10)
    assert second.state is STUCK


@both_ways_of_moving
def test_being_held_up_far_from_a_thing_is_not_waiting_in_a_row_round_it(tile_locked):
    stage = staged(open_ground(14, 1), tile_locked)
    stage.add(stage.at(3, 0), speed=0, radius=0.5)
    first, second = stage.add(stage.at(10, 0), radius=0.5), stage.add(stage.at(0, 0), radius=0.5)
    for agent in (first, second):
        agent.approach(stage.at(13, 0))
    stage.run(15)
    assert first.state is AgentState.ARRIVED
    assert set(states_of(second, stage, 30)) == {STUCK}


@both_ways_of_moving
def test_a_long_queue_at_a_doorway_is_not_being_held_up(tile_locked):
    rows = ["." * 12 + ("." if y == 7 else "#") + "." * 12 for y in range(15)]
    stage, failures = staged("/".join(rows), tile_locked), []
    for number in range(60):
        x, y = number // 15 * 2, number % 15
        agent = stage.add(stage.at(x, y))
        agent.on_fail = failures.append
        agent.move_to(stage.at(24 - x, y))
    stage.run(15, fps=30)
    assert any(agent.body.position[0] < 12 for agent in stage.crowd)
    stage.run(60, fps=30)
    assert {agent.state for agent in stage.crowd} == {AgentState.ARRIVED} and not failures


@both_ways_of_moving
def test_a_stuck_agent_is_moving_again_only_if_it_is_sent_somewhere_else(tile_locked):
    stage, failures = staged(open_ground(20, 3), tile_locked), []
    agent = stage.add(driver=Engine(lambda start, end: False))
    agent.on_fail = failures.append
    agent.move_to(stage.at(10, 0))
    stage.run(4)
    agent.move_to(stage.at(10, 1))
    assert {agent.state, *states_of(agent, stage, 4)} == {STUCK} and len(failures) == 1
    agent.move_to(stage.at(19, 1))
    assert {agent.state, *states_of(agent, stage, 2.5)} == {MOVING}
    stage.run(1)
    assert agent.state is STUCK and len(failures) == 2
