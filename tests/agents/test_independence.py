"""What agents do depends on the map and their orders, and on nothing else that the game asks."""

import math
import random

import arcade
import numpy as np
import pytest

from navmesh_grid import AgentState, Crowd, NavGrid, Navigator
from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.search.accelerators.landmark_table import LandmarkTable
from tests.agents.stage import Body, Stage, open_ground

SIDE = 40


def make_navigator(seed):
    generator = np.random.default_rng(seed)
    costs = np.kron(generator.choice([1, 1, 3, 0.5], (SIDE // 4,) * 2), np.ones((4, 4)))
    costs[generator.random(costs.shape) < 0.12] = math.inf
    return Navigator(NavGrid(costs))


def any_cell(chance):
    return chance.randrange(SIDE), chance.randrange(SIDE)


def meddle(nav, chance, goals):
    """Ask about a map that is changed only for the question, as a build preview does."""
    grid, a, b = nav.grid, any_cell(chance), chance.choice(goals)
    cell = any_cell(chance)
    ghost = grid.add_obstacle([any_cell(chance)])
    link = grid.add_link(a, b) if a != b else ghost
    cost = grid.cost_at(cell)
    if cell not in ghost.cells and cost < math.inf:
        grid.set_cost(cell, 0.25)
    chance.choice(
        [
            lambda: nav.connected(a, b),
            lambda: nav.find_paths([(any_cell(chance), b) for _ in range(6)]),
            lambda: nav.find_path(a, b, closest=True),
            lambda: nav.request_field([b]),
            lambda: nav.update(0),
            nav.regions,
            nav.cache_clear,
        ]
    )()
    if cell not in ghost.cells and cost < math.inf:
        grid.set_cost(cell, cost)
    link.remove()
    ghost.remove()


def play(nav, seed, meddles):
    """Return every position and state of a scene that leaves the map as it found it."""
    chance, other_chance, grid = random.Random(seed), random.Random(seed + 1), nav.grid
    crowd, prey = Crowd(budget=0.0004, deterministic=True), Body((20.5, 20.5))
    goals = [any_cell(chance) for _ in range(3)]
    for number in range(30):
        agent = crowd.add(Body(grid.center_of(any_cell(chance))), nav, speed=6)
        if number < 24:
            agent.move_to(grid.center_of(goals[max(number % 6 - 3, 0)]))
        else:
            [agent.wander, lambda a=agent: a.chase(prey), lambda a=agent: a.flee(prey)][
                number % 3
            ]()
    history = []
    for frame in range(120):
        if frame == 20:
            wall = grid.add_obstacle([(SIDE // 2, y) for y in range(SIDE)])
        elif frame == 80:
            wall.remove()
        if meddles:
            meddle(nav, other_chance, goals)
        crowd.update(1 / 30)
        history.append([(agent.position, agent.state) for agent in crowd])
    return history


@pytest.mark.parametrize("seed", range(6))
def test_questions_and_undone_edits_change_no_motion_then_or_in_a_replay(seed):
    expected, nav = play(make_navigator(seed), seed, meddles=False), make_navigator(seed)
    assert expected[0] != expected[-1]
    assert play(nav, seed, meddles=True) == expected
    assert play(nav, seed, meddles=False) == expected


def test_agents_do_not_wait_behind_the_games_requests():
    stage = Stage(open_ground(200, 200))
    requests = [stage.nav.request_field([(x, x)]) for x in range(3)]
    agent = stage.add((0.5, 0.5))
    agent.move_to((2.5, 0.5))
    stage.run(1 / 60)
    assert agent.position > (0.5, 0.5)
    assert not any(request.done for request in requests)


@pytest.mark.parametrize("call", [Navigator.regions, Navigator.prepare])
def test_a_late_comer_sets_off_after_the_regions_are_renumbered(call):
    stage = Stage(open_ground(30, 9))
    stage.grid.add_obstacle([(5, y) for y in range(9)])
    for index in range(8):
        stage.add((0.5 + index % 4, 0.5 + index // 4)).move_to((25.5, 4.5))
    stage.run(3)
    call(stage.nav)
    late = stage.add((10.5, 4.5))
    late.move_to((25.5, 4.5))
    assert stage.trail(late)[-1] == (25.5, 4.5)
    assert late.state is AgentState.ARRIVED


@pytest.mark.parametrize("when", ["before", "after"])
def test_preparing_a_navigator_speeds_up_its_agents(when):
    def path(prepares):
        nav, crowd = make_navigator(1), Crowd(budget=1)
        ends = np.argwhere(nav.regions() == 1)[[0, -1], ::-1].tolist()
        if prepares and when == "before":
            nav.prepare()
        agent = crowd.add(Body(nav.grid.center_of(ends[0])), nav, speed=1, any_angle=False)
        if prepares and when == "after":
            nav.prepare()
        agent.move_to(nav.grid.center_of(ends[1]))
        crowd.update(0)
        return agent.path

    prepared, plain = path(True), path(False)
    assert prepared.cost == pytest.approx(plain.cost)
    assert prepared.expanded < plain.expanded / 2


def test_preparing_in_the_middle_of_a_game_reaches_agents_a_slice_at_a_time(mocker):
    copies = mocker.spy(LandmarkTable, "copy_from")

    def expansions(prepares):
        walls = np.zeros((40, 40), bool)
        walls[:-1, 20] = walls[::2, ::2] = True  # A long way round, among pillars.
        nav = Navigator(NavGrid.from_walls(walls), algorithm="jps")  # It never prepares unasked.
        crowd, counts = Crowd(budget=1), []
        agent = crowd.add(Body(nav.grid.center_of((1, 1))), nav, speed=1, any_angle=False)
        crowd.update(0)
        if prepares:
            nav.prepare()
        for y, x in np.argwhere(~walls[:9, 21:])[::-1].tolist():
            agent.move_to(nav.grid.center_of((21 + x, y)))
            crowd.update(0)
            counts.append(agent.path.expanded)
        return counts

    prepared, plain = expansions(True), expansions(False)
    assert prepared[0] == plain[0] and not copies.called
    assert sum(prepared[-5:]) < sum(plain[-5:]) / 2


def test_each_wave_uses_the_same_fork_of_the_navigator(mocker):
    stage, forks = Stage("S.G"), mocker.spy(NavBinding, "__init__")
    for _ in range(3):
        stage.crowd.remove(stage.add())
        stage.run(0.1)
    assert forks.call_count == 1


@pytest.mark.parametrize("ask", [Crowd.save, lambda crowd: crowd.near((0, 0), 9)])
def test_a_question_does_not_notice_a_sprite_list_that_no_update_saw(ask):
    stage, sprite = Stage(open_ground(4, 1)), arcade.SpriteSolidColor(1, 1, 0.5, 0.5)
    agent, sprites = (
        stage.crowd.add(sprite, stage.nav, speed=1, name="a"),
        arcade.SpriteList(lazy=True),
    )
    sprites.append(sprite)
    ask(stage.crowd)
    sprites.remove(sprite)
    stage.run(0.1)
    assert agent in stage.crowd
