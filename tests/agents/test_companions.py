"""Following a leader, keeping away from a target, and marching as a group."""

import math
import random

import numpy as np
import pytest

from navmesh_grid import AgentState, InvalidValueError, NavGrid, Navigator
from tests.agents.stage import Body, Stage, closest_pair, open_ground, positions

ARRIVED = AgentState.ARRIVED
WARREN = """
    .......#######
    .......#...###
    .......#.#.###
    .........#.#.#
    .......###.#.#
    .......###...#
    ###.##########
    ###.##########
"""


class SolidPlayer(Body):
    """A box that walks along points, and does not move at all into a companion's box."""

    def __init__(self, position, side, speed):
        super().__init__(position)
        self.width = self.height = side
        self.speed, self.route = speed, []

    def step(self, others, seconds):
        if not self.route:
            return
        way = np.subtract(self.route[0], self.position)
        share = min(self.speed * seconds / (np.hypot(*way) + 1e-12), 1)
        there = tuple((self.position + way * share).tolist())
        for other in others:
            gaps = [np.abs(np.subtract(at, other.position)).max() for at in (self.position, there)]
            if gaps[1] < min((self.width + other.width) / 2, gaps[0]):
                return
        self.position, self.route = there, self.route[int(share == 1) :]


def is_trapped(seed, count):
    """Lead some companions into a dead end, and tell whether the player can walk out again."""
    rng, stage = random.Random(seed), Stage(WARREN)
    side = rng.uniform(0.5, 0.9)
    player = SolidPlayer(stage.at(2, 2), side, rng.uniform(2, 6))
    dogs = [Body(stage.at(0, 2 + row)) for row in range(count)]
    if rng.random() < 0.7:
        stage.crowd.avoid(player)
    for dog in dogs:
        dog.width = dog.height = rng.uniform(0.5, 0.9)
        agent = stage.crowd.add(dog, stage.nav, speed=rng.uniform(2, 6))
        agent.follow(player, distance=rng.choice([None, None, 0, 1, 3]))
    fps = rng.choice([30, 60])
    for end in (
        rng.choice([(12, 3), (3, 7), (8, 1), (0, 0)]),
        (rng.randrange(7), rng.randrange(6)),
    ):
        path = stage.nav.find_path(stage.grid.cell_at(player.position), end)
        player.route = list(path.points)
        for _ in stage.frames(30, fps):
            player.step(dogs, 1 / fps)
            if not player.route:
                break
        else:
            return True
        stage.run(rng.choice([0, 1, 10]), fps)
    return False


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("seed", range(30))
def test_companions_never_trap_a_solid_player(seed, count):
    assert not is_trapped(seed, count)


@pytest.mark.parametrize("stop", [(4.4, 2.5), (4.9, 2.5), (5.4, 2.5), (5.2, 3.2), (5.9, 2.5)])
def test_a_companion_never_parks_in_a_door(stop):
    stage = Stage("...#.../...#.../......./...#.../...#...")
    leader, agent = stage.add((1.5, 2.5)), stage.add((0.5, 2.5))
    leader.move_to(stop)
    agent.follow(leader)
    stage.run(6)
    assert abs(agent.position[0] - 3.5) >= 0.5 + agent.radius - 0.01
    assert not agent.is_walking and math.dist(agent.position, stop) < 3


def test_a_companion_trails_behind_and_keeps_up():
    stage = Stage(open_ground(30, 5))
    leader, agent = stage.add((3, 2.5), speed=3), stage.add((1, 2.5), speed=4)
    leader.move_to((28, 2.5))
    agent.follow(leader, distance=2)
    stage.run(1)
    for _ in stage.frames(10):
        assert agent.state is ARRIVED and 1.5 < leader.position[0] - agent.position[0] < 2.1


def test_an_archer_backs_off_and_closes_in():
    stage, player = Stage(open_ground(30, 9)), Body((15, 4.5))
    archer = stage.add((2, 4.5))
    for place in [(15, 4.5), (12, 4.5), (11, 5.5), (25, 2)]:
        player.position = place
        for _ in stage.frames(6):
            archer.chase(player, stop_distance=5, keep_away=3)
        assert archer.state is ARRIVED and 2.9 < math.dist(archer.position, place) < 5.1
    with pytest.raises(InvalidValueError, match="stop_distance must be the larger"):
        archer.chase(player, stop_distance=2, keep_away=3)


def test_a_cornered_archer_stands_and_shoots():
    stage = Stage("S...")
    archer, calls = stage.add((0.34, 0.5)), []
    archer.on_arrive = calls.append
    archer.chase(Body((1.5, 0.5)), stop_distance=5, keep_away=3)
    stage.run(8)
    assert (archer.state, len(calls)) == (ARRIVED, 1)


@pytest.mark.parametrize("bridge", ["~", "."])
def test_an_archer_stops_where_it_sees_across_water(bridge):
    text = "\n".join(["......~..."] * 8 + [f"......{bridge}..."])
    stage = Stage(NavGrid.from_text(text, legend={"~": (math.inf, "water")}))
    player, archer, knight = Body((8.5, 8.5)), stage.add((0.5, 8.5)), stage.add((0.5, 0.5))
    archer.chase(player, stop_distance=8, see_through=["water"])
    knight.chase(player, stop_distance=8)
    stage.run(8)
    assert archer.state is ARRIVED and archer.position[0] < 1
    assert knight.state is AgentState.NO_PATH if bridge == "~" else knight.position[0] > 3
    player.position = (9.5, 1.5)
    stage.run(3)
    assert archer.state is ARRIVED and archer.can_see(
        player, distance=8.1, angle=10, see_through="water"
    )


def squad(stage, speeds=(2, 3, 5)):
    return [stage.add((2 + i % 3, 4.5 + i // 3), speed=speeds[i % len(speeds)]) for i in range(9)]


def shape_of(agents):
    return positions(agents) - positions(agents).mean(axis=0)


def test_a_group_keeps_its_shape_and_the_pace_of_its_slowest():
    stage = Stage(open_ground(30, 11))
    agents, calls = squad(stage), []
    shape = shape_of(agents)
    for agent in agents:
        agent.on_arrive = calls.append
    for _ in stage.frames(13):
        stage.crowd.move_group(agents, (25, 7))
        assert np.abs(shape_of(agents) - shape).max() < 0.3
    assert positions(agents) == pytest.approx(shape + np.array([25, 7]))
    assert len(calls) == 9 and [agent.speed for agent in agents[:3]] == [2, 3, 5]
    agents[2].move_to((1, 1))
    stage.run(1 / 6)
    assert math.hypot(*agents[2].velocity) > 2.1


def test_a_group_squeezes_through_a_gap_and_forms_up_again():
    stage = Stage("\n".join("." * 10 + "#."[y == 2] + "." * 29 for y in range(11)))
    agents = squad(stage, (3, 4))
    shape = shape_of(agents)
    stage.crowd.move_group(agents, (36, 5.5))
    for _ in stage.frames(30):
        if positions(agents)[:, 0].mean() > 28:
            assert np.abs(shape_of(agents) - shape).max() < 1.5
    assert {agent.state for agent in agents} == {ARRIVED}
    assert positions(agents) == pytest.approx(shape + np.array([36, 5.5]))


def test_places_in_or_beyond_a_wall_give_way_to_free_ones():
    stage = Stage("\n".join(["." * 20] * 8 + ["." * 6 + "#" * 14, "." * 20, "." * 20]))
    agents = [stage.add((2 + i % 3 * 1.5, 4.5 + i // 3 * 1.5)) for i in range(9)]
    stage.crowd.move_group(agents, (17, 3.4))
    stage.run(15)
    assert {agent.state for agent in agents} == {ARRIVED}
    assert positions(agents)[:, 1].min() > 3 and closest_pair(positions(agents)) > 0.6
    stage.crowd.move_group(agents, (10.5, 2.5))
    stage.run(15)
    assert AgentState.NO_PATH in {agent.state for agent in agents}


def test_a_group_goes_by_an_edit_of_the_same_frame_and_losing_one_changes_nothing():
    stage = Stage(open_ground(20, 11))
    gate, agents, calls = stage.grid.add_obstacle([(9, y) for y in range(11)]), squad(stage), []
    shape = shape_of(agents)
    stage.run(0.1)
    gate.remove()
    for _ in stage.frames(9):
        stage.crowd.move_group(agents, (16, 5.5))
    stage.crowd.remove(agents[0])
    for agent in agents:
        agent.on_arrive = calls.append
    for _ in stage.frames(1):
        stage.crowd.move_group(agents, (16, 5.5))
    assert positions(agents) == pytest.approx(shape + np.array([16, 5.5])) and not calls


def test_a_chaser_faces_its_target_and_may_move_to_a_grid_that_lacks_its_terrain():
    stage, player = Stage(open_ground(9, 3)), Body((8, 1))
    stage.grid.add_terrain("water")
    knight, archer = stage.add((4, 1)), stage.add((4, 2.5))
    knight.chase(player, stop_distance=6)
    archer.chase(player, stop_distance=6, see_through=["water"])
    archer.nav = Navigator(NavGrid.from_text("......#..\n......#..\n......#.."))
    stage.run(1)
    assert (knight.direction, archer.state) == ("right", AgentState.NO_PATH)
    player.position = (1, 1)
    stage.run(1)
    assert (knight.direction, archer.state) == ("left", ARRIVED)


@pytest.mark.parametrize("seed", range(8))
def test_companions_never_step_into_their_leaders_box(seed):
    rng, stage = random.Random(seed), Stage(WARREN)
    player, dogs = SolidPlayer(stage.at(3, 3), 0.75, 5), [Body(stage.at(x, 0)) for x in range(3)]
    stage.crowd.avoid(player)
    for dog in dogs:
        dog.width = dog.height = 0.75
        stage.crowd.add(dog, stage.nav, speed=5).follow(player)

    def gaps():
        return [np.abs(np.subtract(player.position, dog.position)).max() for dog in dogs]

    for _ in range(8):
        end = rng.choice([(12, 3), (3, 7), (8, 1), (0, 0), (6, 5)])
        player.route = list(stage.nav.find_path(stage.grid.cell_at(player.position), end).points)
        for _ in stage.frames(rng.uniform(1, 5)):
            assert min(gaps()) > 0.75 - 1e-9
            player.step(dogs, 1 / 60)


def test_a_chaser_that_waits_in_the_second_row_takes_its_next_order():
    stage, player = Stage("........"), Body((7.5, 0.5))
    stage.crowd.avoid(player, radius=0.4)
    first, second = stage.add((2.5, 0.5), radius=0.4), stage.add((1.5, 0.5), radius=0.4)
    first.chase(player)
    second.chase(player)
    stage.run(8)
    assert second.state is AgentState.MOVING
    second.move_to((0.5, 0.5))
    assert stage.trail(second, 3)[-1] == (0.5, 0.5)
