"""Hazards that move, and rides that pass hazards. Arcade's collision test judges each frame."""

import itertools
import math

import arcade
import pytest

from navmesh_grid import AgentState
from tests.platforms.levels import TILE, TUTORIAL, drawn, set_track, tile
from tests.platforms.playing import Play
from tests.platforms.trips.courses import block

PLAIN = "S.............A\n" + "#" * 15
WALKER = TUTORIAL._replace(jump=0)
FLOOR = TILE + 24  # The height of the middle of a saw that touches the floor.


def wait(play, seconds):
    play.run(seconds)
    return play


@pytest.mark.parametrize("rate", [20, 60, 144])
@pytest.mark.parametrize("delay", [0, 0.5, 1, 1.5, 2, 2.5])
def test_one_that_cannot_jump_waits_for_a_saw_to_rise(rate, delay):
    level = drawn(PLAIN, WALKER)
    for x in (300, 600):
        level.add_saw((x, FLOOR), (x, 330), 180 / rate)
    play, states = wait(Play(level, rate=rate), delay), set()
    play.agent.move_to(level.marks["A"])
    assert play.run(20, lambda: states.add(play.agent.state) or play.is_at(level.marks["A"]))
    assert not play.faults and AgentState.STUCK not in states


@pytest.mark.parametrize("speed", [1, 3, 7])
@pytest.mark.parametrize("delay", [0, 0.7, 1.4, 2.1])
def test_a_saw_that_runs_along_the_floor_is_jumped(speed, delay):
    level = drawn(PLAIN)
    level.add_saw((250, FLOOR), (700, FLOOR), speed)
    play = wait(Play(level), delay)
    assert play.trip(level.marks["A"], 20) and play.trip(level.marks["S"], 20) and not play.faults


def test_a_saw_that_cannot_be_passed_leaves_it_stuck_and_unharmed():
    level = drawn(PLAIN, WALKER)
    level.add_saw((250, FLOOR), (500, FLOOR), 3)
    play = Play(level)
    play.agent.move_to(level.marks["A"])
    assert play.run(20, lambda: play.agent.state is AgentState.STUCK) and not play.faults


def test_it_then_takes_another_way():
    rows = [".H###########H.", *[".H...........H."] * 2, "SH...........HA", "#" * 15]
    level = drawn("\n".join([".H...........H.", *rows]), WALKER)
    level.add_saw((350, FLOOR), (600, FLOOR), 3)
    play = Play(level)
    assert play.trip(level.marks["A"], 60) and "climb" in play.actions and not play.faults


@pytest.mark.parametrize("physics", [TUTORIAL, WALKER], ids=["jumper", "walker"])
@pytest.mark.parametrize("end", [(480, 400), (700, FLOOR)], ids=["rising", "running"])
def test_one_whose_place_is_on_a_track_keeps_out_of_the_way(physics, end):
    level, arrivals = drawn(PLAIN, physics), []
    level.add_saw((480, FLOOR), end, 2)
    play = Play(level)
    play.agent.on_arrive = arrivals.append
    play.agent.move_to((470, level.marks["S"][1]))
    play.run(20)
    assert len(arrivals) == 1 and not play.faults
    assert play.run(10, lambda: play.agent.state is AgentState.ARRIVED)
    play.agent.stop()
    assert not wait(play, 15).faults


def test_it_times_a_jump_over_a_pit_and_a_climb():
    level = drawn("......HA\n......H#\n" + "......H.\n" * 5 + "S.....H.\n##..####")
    level.add_saw((3 * TILE, -100), (3 * TILE, 500), 4)
    level.add_saw((150, 400), (600, 400), 2)
    for delay in (0, 1, 2, 3):
        play = wait(Play(level), delay)
        assert play.trip(level.marks["A"], 30) and not play.faults


@pytest.mark.parametrize("spins", [False, True])
def test_a_saw_that_the_game_moves_by_hand_is_learned(spins):
    level = drawn(PLAIN, WALKER)
    level.hazards.append(saw := arcade.SpriteSolidColor(48, 48, 480, 200))
    play = Play(level)

    def move():
        saw.center_y = FLOOR + abs((play.seconds * 150 + 360) % 500 - 250)
        saw.angle += 9 * spins

    play.move_lifts = move
    for goal in "ASASA":
        assert play.trip(level.marks[goal], 20) and not play.faults


def test_a_hazard_that_spins_on_the_spot_is_kept_clear_of():
    level = drawn(PLAIN)
    level.hazards.append(saw := arcade.SpriteSolidColor(60, 60, 480, 94))
    play = Play(level)
    play.move_lifts = lambda: setattr(saw, "angle", saw.angle + 7)
    play.agent.move_to((440, level.marks["S"][1]))
    assert not wait(play, 5).faults and play.trip(level.marks["A"]) and not play.faults


def test_a_hazard_that_was_only_put_elsewhere_is_no_saw():
    level = drawn("S......A\n########", WALKER)
    level.hazards.append(spikes := tile("^", 20, 1))
    play = Play(level)
    play.run(0.2)
    spikes.center_x = 4.5 * TILE
    assert not play.nav.find_world_path(level.marks["S"], level.marks["A"])
    assert not play.trip(level.marks["A"], 2) and play.agent.state is AgentState.NO_PATH


def ferry(physics, spike_height):
    level = drawn("S.............A\n##...........##", physics)
    level.lifts.append(lift := block(3 * TILE, 48, 2 * TILE, 32))
    set_track(lift, (12 * TILE, 48), 4)
    level.hazards.append(block(7.5 * TILE, TILE + spike_height / 2, 16, spike_height))
    return level


@pytest.mark.parametrize("rate", [20, 60, 144])
def test_a_rider_hops_over_spikes(rate):
    level = ferry(TUTORIAL, 16)
    level.lifts[0].change_x *= 60 / rate
    play = Play(level, rate=rate)
    play.agent.move_to(level.marks["A"])
    assert play.run(40, lambda: play.is_at(level.marks["A"])) and not play.faults


def test_an_idle_rider_hops_too_and_keeps_facing_its_way():
    level = ferry(TUTORIAL, 16)
    play = Play(level, start=(3 * TILE, 2 * TILE))
    play.agent.face((-1000, 0))
    play.run(0.4)
    assert play.agent.direction == "left" and play.body.center_x > 4 * TILE
    assert not wait(play, 20).faults and play.agent.action in ("ride", "jump", "fall")


@pytest.mark.parametrize("rate", [20, 60, 144])
@pytest.mark.parametrize(("physics", "height"), [(WALKER, 16), (TUTORIAL, 400)])
def test_nobody_boards_for_a_ride_that_must_meet_spikes(physics, height, rate):
    level = ferry(physics, height)
    level.lifts[0].change_x *= 60 / rate
    play = Play(level, rate=rate)
    assert not play.trip(level.marks["A"], 40) and not play.faults
    assert play.agent.state is AgentState.NO_PATH
    assert play.nav.find_world_path(level.marks["S"], level.marks["A"]) is None


def test_each_stretch_of_a_track_that_spikes_split_is_still_ridden():
    level = ferry(WALKER, 16)
    level.walls.append(block(10 * TILE, -132, TILE, 16))  # Under the far stretch.
    level.walls.append(block(5 * TILE, -132, TILE, 16))
    near, far = (5 * TILE, -60), (10 * TILE, -60)
    for start, goal, other in (level.marks["S"], near, far), (level.marks["A"], far, near):
        play = Play(level, start=start)
        assert play.nav.find_world_path(start, other) is None
        assert play.trip(goal, 40) and not play.faults


@pytest.mark.parametrize("delay", [0, 1, 2, 3])
def test_a_ride_is_timed_past_a_saw(delay):
    level = ferry(TUTORIAL, 16)
    level.hazards.clear()
    level.add_saw((7.5 * TILE, -100), (7.5 * TILE, 600), math.pi)
    play = wait(Play(level), delay)
    assert play.trip(level.marks["A"], 60) and not play.faults


def test_those_who_wait_for_a_saw_queue():
    level = drawn(PLAIN, WALKER)
    level.add_saw((600, FLOOR), (600, 300), 1)
    play = Play(level)
    others = [play.crowd.add(level.hero(), play.nav) for _ in range(4)]
    for number, agent in enumerate([play.agent, *others]):
        agent.move_to((950 - 60 * number, 128))
    states = set()
    for frame in range(15 * 60):
        play.frame()
        states.update(agent.state for agent in others)
        assert not any(agent.body.collides_with_list(level.hazards) for agent in others)
        waiting = sorted(each.body.center_x for each in play.crowd if each.action == "stand")
        assert frame < 60 or all(b - a >= 32 for a, b in itertools.pairwise(waiting))
    assert states == {AgentState.MOVING, AgentState.ARRIVED}
    assert {agent.state for agent in play.crowd} == {AgentState.ARRIVED}


def swing(seconds):
    return 480 + 200 * math.sin(1.5 * seconds), FLOOR


def circle(seconds):
    return 480 + 120 * math.cos(2 * seconds), FLOOR + 120 + 120 * math.sin(2 * seconds)


def pause(seconds):
    tick = seconds * 60 % 320
    return 280 + 4 * (min(tick, 100) - min(max(tick - 160, 0), 100)), FLOOR


@pytest.mark.parametrize("rate", [30, 60, 144])
@pytest.mark.parametrize("motion", [swing, circle, pause])
def test_a_saw_that_swings_circles_or_pauses_is_foreseen_after_two_laps(motion, rate):
    level = drawn(PLAIN)
    level.hazards.append(saw := arcade.SpriteSolidColor(48, 48, *motion(0)))
    play = Play(level, rate=rate)
    play.move_lifts = lambda: setattr(saw, "position", motion(play.seconds))
    wait(play, 11)
    for goal in level.marks["A"], level.marks["S"], (480, level.marks["S"][1]):
        assert play.trip(goal, 20)
    assert not wait(play, 20).faults


@pytest.mark.parametrize("physics", [TUTORIAL, WALKER], ids=["jumper", "walker"])
def test_a_pacer_turns_at_the_track_of_a_saw(physics):
    level, turns = drawn(PLAIN, physics), []
    level.add_saw((500, FLOOR), (800, FLOOR), 3)
    play = Play(level)
    play.agent.on_arrive = lambda agent: turns.append(agent.body.center_x)
    play.agent.pace()
    assert not wait(play, 10).faults and len(turns) >= 5 and 380 < max(turns) < 476


def test_the_way_that_a_saw_barred_is_taken_again_once_that_has_gone():
    rows = [".H###########H.", *[".H...........H."] * 2, "SH...........HA", "#" * 15]
    level = drawn("\n".join([".H...........H.", *rows]), WALKER)
    saw = level.add_saw((350, FLOOR), (600, FLOOR), 3)
    play = Play(level)
    assert play.trip(level.marks["A"], 60) and play.trip(level.marks["S"], 60)
    level.hazards.remove(saw)
    play.actions.clear()
    assert play.trip(level.marks["A"], 5) and "climb" not in play.actions
