"""What each state promises, in the situations that test it hardest. Cells are one unit wide."""

import math
import random
import statistics

import pytest

from navmesh_grid import AgentState
from tests.agents.stage import Body, Stage, closest_pair, open_ground, positions

ARRIVED, MOVING = AgentState.ARRIVED, AgentState.MOVING


def test_a_guard_goes_back_to_its_post_after_every_passer_by():
    stage = Stage("...####.../S...G...../...####...")
    guard = stage.add(stage.goal, radius=0.4)
    arrivals = []
    guard.on_arrive = arrivals.append
    guard.move_to(stage.goal)
    for _ in range(4):
        passer = stage.add(radius=0.4)
        passer.move_to(stage.at(9, 0))
        for _ in stage.frames(12):
            assert guard.state is not ARRIVED or math.dist(guard.position, stage.goal) < 0.1
        assert passer.state is ARRIVED and guard.position == stage.goal
        stage.crowd.remove(passer)
    assert arrivals == [guard]


def test_a_crowd_behind_a_blocked_door_is_stuck_and_quite_still_at_the_front():
    stage = Stage("......#../......#../S.......G/......#../......#..")
    stage.crowd.avoid(Body(stage.at(6, 2)), radius=0.47)
    army = [stage.add(stage.at(x, y), radius=0.3) for x in range(4) for y in range(5)]
    failed = set()
    for agent in army:
        agent.on_fail = failed.add
        agent.move_to(stage.goal)
    for _ in stage.frames(20):
        assert not any(0 < math.hypot(*agent.velocity) < 1e-4 for agent in army)
    assert failed == set(army)


@pytest.mark.parametrize(("count", "stop_distance"), [(5, 0), (30, 4.5)])
def test_chasers_spread_round_their_target_and_arrive_only_in_range(count, stop_distance):
    stage, prey = Stage(open_ground(30, 20)), Body((20, 10))
    stage.crowd.avoid(prey, radius=0.5)
    pack = [stage.add((1 + n // 3, 9 + n % 3), radius=0.3) for n in range(count)]
    for agent in pack:
        agent.chase(prey, stop_distance=stop_distance)
    for _ in stage.frames(25):
        arrived = [math.dist(a.position, prey.position) for a in pack if a.state is ARRIVED]
        assert max(arrived, default=0) < max(stop_distance, 0.8) + 0.07
    assert len(arrived) == count


def come_to_rest(seed):
    """Return when those of a mixed pack who are in range last changed, and how many they are."""
    stage, prey, rng = Stage(open_ground(20, 20)), Body((10, 10)), random.Random(seed)
    stage.crowd.avoid(prey, radius=0.3)
    pack = [stage.add((1 + n // 6, 7 + n % 6), radius=0.42) for n in range(30)]
    for agent in pack:
        agent.chase(prey, stop_distance=rng.choice((0, rng.uniform(0.7, 2.8))))
    there, changed_at = [], 0
    for _ in stage.frames(25):
        before, there = there, [agent.position for agent in pack if agent.state is ARRIVED]
        changed_at = changed_at if there == before else stage.time
    return changed_at, len(there)


def test_a_pack_with_mixed_ranges_comes_to_rest():
    seconds, counts = zip(*map(come_to_rest, range(20)), strict=True)
    assert statistics.median(seconds) < 8 and max(seconds) < 18
    assert statistics.mean(counts) > 10


@pytest.mark.parametrize("off_line", [0, 0.1, -0.3])
def test_a_chaser_gets_past_an_archer_to_a_target_with_no_size(off_line):
    stage, prey = Stage(open_ground(20, 20)), Body((10, 10))
    stage.add((12.4, 10), radius=0.42).chase(prey, stop_distance=2)
    stage.run(1)
    brawler = stage.add((15, 10 + off_line), radius=0.42)
    brawler.chase(prey)
    stage.run(8)
    assert brawler.state is ARRIVED and math.dist(brawler.position, prey.position) < 0.1


def test_chasers_who_have_long_waited_take_the_room_that_opens():
    stage, prey = Stage(open_ground(12, 7)), Body((8.5, 3.5))
    walls = stage.grid.add_obstacle([(x, y) for x in range(4, 10) for y in (2, 4)] + [(9, 3)])
    stage.crowd.avoid(prey, radius=0.4)
    pack = [stage.add((x + 0.5, 3.5), radius=0.42) for x in range(3)]
    for agent in pack:
        agent.chase(prey)
    stage.run(30)
    assert [agent.state for agent in pack] == [MOVING, MOVING, ARRIVED]
    walls.remove()
    stage.run(8)
    assert all(agent.state is ARRIVED for agent in pack)


def test_one_of_high_priority_goes_round_one_that_is_leaving_a_wall():
    stage = Stage(open_ground(12, 5))
    slow = stage.add((6.5, 2.9), radius=0.45, speed=0.2)
    stage.grid.add_obstacle([(6, 2)])
    boss = stage.add((2.5, 3.5), radius=0.45, priority=1)
    boss.move_to((10.5, 3.5))
    for _ in stage.frames(5):
        assert math.dist(boss.position, slow.position) > 0.8
    assert boss.state is ARRIVED


def test_those_whom_a_door_shuts_on_do_not_heap_outside_it():
    stage = Stage("#####/#####/#...#/#...#/#...#/##.##/#####", cell_size=4)
    inside = [stage.add((x, 7.4), radius=0.5, speed=8) for x in (8.6, 10, 11.4)]
    stage.grid.add_obstacle([(2, 5)])
    for _ in stage.frames(3):
        assert closest_pair(positions(inside)) > 0.75
    assert all(agent.position[1] >= 8.499 for agent in inside)


@pytest.mark.parametrize("along", [0, 1e-3, -0.05, 0.05])
def test_two_that_overlap_across_a_corridor_come_apart(along):
    stage = Stage("#######/......./#######")
    pair = [stage.add(at, radius=0.35) for at in ((3.5, 1.35), (3.5 + along, 1.65))]
    stage.run(1)
    assert closest_pair(positions(pair)) > 0.75 * 0.7


def test_a_chaser_too_wide_for_its_targets_corridor_has_no_path():
    stage = Stage("....####/....####/.......G/....####", size=2)
    ogre, arrivals = stage.add((1, 1)), []
    ogre.on_arrive = arrivals.append
    ogre.chase(Body(stage.goal))
    stage.run(5)
    assert ogre.state is AgentState.NO_PATH and not arrivals


def test_a_companion_makes_way_for_the_player():
    stage, player = Stage(open_ground(16, 5)), Body((11.5, 2.5))
    stage.crowd.avoid(player, radius=0.4)
    dog = stage.add((3.5, 2.5), radius=0.4, speed=5)
    dog.chase(player, stop_distance=1.5)
    stage.run(3)
    for _ in stage.frames(1):
        player.position = (player.position[0] - 0.03, 2.5)
        assert math.dist(dog.position, player.position) > 0.55


def test_a_fleer_minds_a_threat_across_water():
    stage = Stage("/".join(["........"] * 6 + ["########", "........"]))
    deer, archer = stage.add((4, 2.5)), Body((4, 0.5))
    deer.flee(archer, safe_distance=5)
    stage.run(4)
    assert deer.state is ARRIVED and math.dist(deer.position, archer.position) >= 5


def test_a_fleer_in_an_alley_is_cornered_rather_than_run_through_its_threat():
    stage = Stage("/".join(["###" + "." * 20] * 4 + ["S.G" + "." * 20] + ["###" + "." * 20] * 4))
    deer, wolf = stage.add(), Body(stage.goal)
    deer.flee(wolf)
    assert min(math.dist(deer.position, wolf.position) for _ in stage.frames(5)) >= 2
    assert deer.state is ARRIVED


def test_of_two_whose_places_overlap_one_yields_and_both_come_to_rest():
    stage = Stage(open_ground(8, 5))
    idle, comer = stage.add((4, 2.5), radius=0.35), stage.add((0.5, 2.5), radius=0.35)
    comer.move_to((3.6, 2.4))
    stage.run(8)
    for _ in stage.frames(4):
        assert idle.velocity == comer.velocity == (0, 0) and comer.state is ARRIVED
    stage.crowd.remove(comer)
    stage.run(3)
    assert idle.position == (4, 2.5)


@pytest.mark.parametrize("ordered", [False, True])
def test_one_at_rest_walks_out_of_a_door_that_shuts_on_it(ordered):
    stage = Stage(open_ground(5, 5))
    agent = stage.add(stage.at(2, 2), radius=0.3)
    if ordered:
        agent.move_to(stage.at(2, 2))
    stage.run(1)
    stage.grid.add_obstacle([(2, 2)])
    stage.run(2)
    assert max(abs(side - 2.5) for side in agent.position) >= 0.8 - 1e-6
    assert agent.state is (AgentState.NO_PATH if ordered else AgentState.IDLE)


def test_a_crate_sends_nobody_through_a_wall():
    stage = Stage("......./#######/G....../#######")
    agent = stage.add((3.5, 1.75), radius=0.2)
    agent.move_to(stage.goal)
    stage.grid.add_obstacle([(2, 2), (3, 2), (4, 2)])
    assert all(1 < agent.position[1] < 2 for _ in stage.frames(3))
    assert agent.state is ARRIVED


def test_a_door_that_shuts_while_a_jam_is_being_planned_holds_nobody_in_it():
    def jam():
        """Return a stage, and one of two that are too wide for a cell and meet in a corridor."""
        bays = "##....################"
        stage = Stage("/".join([bays, bays, "." * 22, "." * 22, bays, bays]))
        group = [stage.add((x, 3), radius=0.9, speed=7) for x in (9, 21, 5, 1)]
        group[0].move_to((21, 3))
        group[1].move_to((15, 3))
        return stage, group[0]

    stage, agent = jam()
    first_led = next(
        n for n, _ in enumerate(stage.frames(30)) if agent._member.adapter.pose.follows_plan
    )
    for frames in range(first_led - 2, first_led + 2):
        stage, agent = jam()
        stage.run(frames / 60)
        x, y = agent.position
        door = stage.grid.add_world_obstacle(x - 0.5, x + 0.5, y - 0.5, y + 0.5)
        stage.run(0.5)
        assert agent.cell not in door.cells
