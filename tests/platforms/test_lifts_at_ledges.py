"""Lifts that dock level with a ledge, and lifts that go from under their riders."""

import pytest

from navmesh_grid import AgentState
from tests.platforms.levels import TILE, TUTORIAL, set_track
from tests.platforms.playing import Play
from tests.platforms.test_moves import HEIGHT, Boxes
from tests.platforms.trips.courses import block

Y = TILE + HEIGHT / 2


def ferry(speed):
    level = Boxes("S..........A\n###......###", TUTORIAL._replace(jump=0))
    level.lifts.append(lift := block(4 * TILE, TILE - 10, 2 * TILE, 20))
    set_track(lift, (8 * TILE, TILE - 10), speed)
    return level


@pytest.mark.parametrize("speed", [1, 2, 3])
@pytest.mark.parametrize("width", range(30, 60, 3))
def test_one_that_cannot_jump_steps_on_only_when_the_lift_is_there(width, speed):
    level = ferry(speed)
    level.hero = lambda position=None: block(*(position or level.marks["S"]), width, HEIGHT)
    play = Play(level)
    assert play.trip(level.marks["A"], 30) and not play.faults


@pytest.mark.parametrize("lower", [0, 0.1, 0.2])
def test_a_lift_that_docks_under_the_toes_of_one_that_stands_does_not_take_it_along(lower):
    level, brink = ferry(2), 3 * TILE + 10
    level.lifts[0].position = 5 * TILE, TILE - 10 - lower
    play, places = Play(level, start=(brink, Y)), set()
    play.run(12, lambda: places.add(play.body.center_x))
    assert places == {brink} and play.actions == ["stand"]


@pytest.mark.parametrize("height", [TILE - 6, 300])
def test_a_rider_whose_lift_is_removed_drops_to_the_floor(height):
    level = Boxes("S\n" + "#" * 20)
    level.lifts.append(lift := block(600, height, 200, 20))
    set_track(lift, (900, height), 1)
    play = Play(level, start=(600, height + 10 + HEIGHT / 2))
    play.run(1)
    assert play.agent.action == "ride"
    level.lifts.remove(lift)
    play.run(2)
    assert play.agent.action == "stand" and play.body.center_y == pytest.approx(Y, abs=1)


def test_one_that_lies_on_spikes_below_a_lift_soon_says_that_it_has_no_path():
    level = ferry(0.5)
    level.walls.append(block(6 * TILE, -4 * TILE, 6 * TILE, TILE))
    level.hazards.append(block(6 * TILE, -3.5 * TILE + 8, 6 * TILE, 16))
    play = Play(level, start=(6 * TILE, -2 * TILE))
    play.agent.move_to(level.marks["A"])
    assert play.run(4, lambda: play.agent.state is AgentState.NO_PATH)


def test_a_rider_steps_off_a_hoist_that_rises_into_spikes_however_far_it_must_fall():
    level = Boxes("S\n" + "#" * 12, max_fall=16)
    level.lifts.append(lift := block(400, 500, 2 * TILE, 20))
    set_track(lift, (400, 900), 1)
    level.hazards.append(block(400, 700, 4 * TILE, 16))
    play = Play(level, start=(400, 510 + HEIGHT / 2))
    play.run(5)
    assert not play.faults and play.body.center_y == pytest.approx(Y, abs=1)


@pytest.mark.parametrize("gap", [8, 14, 20, 26])
@pytest.mark.parametrize("speed", [2, 3])
def test_one_that_cannot_jump_steps_off_a_lift_that_turns_short_of_the_ledge(gap, speed):
    level = Boxes("S..........A\n###......###", TUTORIAL._replace(jump=0, speed=2))
    level.lifts.append(lift := block(4 * TILE, TILE - 10, 2 * TILE, 20))
    set_track(lift, (8 * TILE - gap, TILE - 10), speed)
    play = Play(level)
    assert play.trip(level.marks["A"], 40) and not play.faults
