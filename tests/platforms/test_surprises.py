"""What agents in a platformer do when the game changes things round them."""

import itertools
import json
import math

import pytest

from navmesh_grid import AgentState
from tests.platforms.levels import TILE, drawn, tile
from tests.platforms.playing import Play
from tests.platforms.test_orders import SHAFT, STEPS, TOWER, arrived, track, with_lift

PLAIN = "..S..............A..\n" + "#" * 20


def with_player(level, position, speed=0):
    play, player = Play(level), level.hero(position)
    player.change_x, play.move_lifts = speed, level.engine(player).update
    return play, player


@pytest.mark.parametrize(
    "order",
    [
        lambda agent, player: agent.chase(player),
        lambda agent, player: agent.chase(player, stop_distance=150),
    ],
)
def test_a_chaser_keeps_pace_with_a_slow_walker(order):
    play, player = with_player(drawn(PLAIN), (400, 128), 1.5)
    order(play.agent, player)
    play.run(7)
    assert play.actions == ["walk"] and arrived(play)()


def test_a_fleer_keeps_pace_with_a_slow_walker():
    play, player = with_player(drawn(PLAIN), (32, 128), 1.5)
    play.agent.flee(player, safe_distance=250)
    play.run(7)
    assert play.actions == ["walk"] and 250 <= play.body.center_x - player.center_x < 400


def test_a_chaser_walks_along_under_a_body_that_it_cannot_get_to():
    level = drawn("#" * 20 + "\n" + "." * 20 + "\n" * 5 + PLAIN)
    play, player = with_player(level, (300, 9 * TILE), 1)
    play.agent.chase(player)
    play.run(7)
    assert play.actions == ["walk"] and play.agent.state is AgentState.NO_PATH
    assert play.body.center_x == pytest.approx(player.center_x, abs=2)


def test_a_target_that_hops_on_the_spot_is_caught_once():
    play, player = with_player(drawn(PLAIN), (400, 128))
    arrivals = []
    play.agent.on_arrive = arrivals.append
    play.agent.chase(player)
    for _ in range(8):
        player.change_y = 20
        play.run(0.75)
    assert len(arrivals) == 1


def test_a_target_that_is_put_elsewhere_is_not_taken_to_be_flying():
    level = drawn(TOWER)
    play, player = with_player(level, level.marks["A"])
    play.agent.chase(player)
    play.run(0.1)
    player.position = level.marks["B"]
    play.run(4)
    assert play.run(10, arrived(play)) and play.body.collides_with_sprite(player)


@pytest.mark.parametrize("count", [1, 3])
def test_one_that_is_on_spikes_gets_off_them_and_carries_on(count):
    level = drawn(PLAIN)
    play = Play(level)
    play.agent.move_to(level.marks["A"])
    level.hazards.extend(tile("^", 2 + each, 1) for each in range(count))
    play.run(0.5)
    play.faults.clear()
    assert play.run(10, arrived(play)) and not play.faults


def test_one_whose_block_breaks_falls_straight_down():
    level = drawn("..S..\n#####\n.....\n.....\n.....\n#####")
    play = Play(level)
    assert play.trip((2.5 * TILE, level.marks["S"][1]))
    for wall in [each for each in level.walls if each.center_y > TILE and 64 < each.center_x < 192]:
        wall.remove_from_sprite_lists()
    places = track(play, 2, lambda: play.body.center_y < 3 * TILE)
    assert {x for x, _ in places} == {2.5 * TILE}


def test_a_knock_back_takes_the_time_given_however_far():
    level = drawn(PLAIN)
    play = Play(level)
    play.agent.push((900, 0), 0.1)
    play.run(0.1)
    assert play.body.center_x == pytest.approx(level.marks["S"][0] + 900)


@pytest.mark.parametrize("seconds", [0.3, 0.5, 0.7])
def test_one_that_is_restored_in_the_air_flies_on(seconds):
    level = drawn(STEPS)
    play, later = Play(level), Play(level)
    play.agent.move_to(level.marks["A"])
    play.run(seconds)
    later.crowd.restore(json.loads(json.dumps(play.crowd.save())))
    assert all(a[0] <= b[0] for a, b in itertools.pairwise(track(later, 5, arrived(later))))


@pytest.mark.parametrize("moves", [True, False])
def test_a_saw_elsewhere_holds_up_neither_orders_nor_repairs(moves):
    level = drawn(".....#....\n" * 4 + ".S...#..A.\n" + "#" * 40)
    level.hazards.append(saw := tile("^", 30, 1))
    play = Play(level)

    def work_the_saw():
        saw.angle += 7
        saw.center_x += moves * 3 * math.sin(play.seconds)

    play.move_lifts = work_the_saw
    play.run(1)
    assert not play.trip(level.marks["A"], 5) and play.agent.state is AgentState.NO_PATH
    for wall in [each for each in level.walls if each.center_y > TILE]:
        wall.remove_from_sprite_lists()
    assert play.run(3, arrived(play))


def test_a_hazard_that_creeps_along_is_jumped_over():
    level = drawn(PLAIN)
    level.hazards.append(crawler := tile("^", 10, 1))
    play = Play(level)
    play.move_lifts = lambda: setattr(crawler, "center_x", crawler.center_x - 0.25)
    play.run(0.5)
    assert play.trip(level.marks["A"], 6) and not play.faults


def test_a_door_that_slides_shut_counts_once_it_has_stopped():
    level = drawn(PLAIN)
    level.walls.extend(door := [tile("#", 9, row) for row in range(4, 9)])
    play = Play(level)
    for _ in range(48):
        for each in door:
            each.center_y -= 4
        play.frame()
    assert not play.trip(level.marks["A"], 5) and play.agent.state is AgentState.NO_PATH


def test_lifts_that_turn_at_nearly_one_time_are_both_learned():
    level = drawn(SHAFT)
    level.lifts.extend([needed := tile("=", 3, 1), other := tile("=", 40, 1)])
    play = Play(level)

    def move():
        for lift, track_length in (needed, 320), (other, 316):
            along = (play.seconds * 120 + track_length) % (2 * track_length)
            lift.center_y = 96 + abs(along - track_length)

    play.move_lifts = move
    play.agent.move_to(level.marks["B"])
    assert play.run(30, arrived(play))


def test_a_lift_that_makes_long_stops_is_still_used():
    level = drawn(SHAFT)
    level.lifts.append(lift := tile("=", 3, 1))
    play = Play(level)

    def move():  # Three seconds each way, and seven at each end.
        time = play.seconds % 20
        lift.center_y = 96 + 320 * (min(time / 3, 1) if time < 10 else max((13 - time) / 3, 0))

    play.move_lifts = move
    play.agent.move_to(level.marks["B"])
    assert play.run(60, arrived(play))


def test_a_lift_that_went_on_while_nobody_was_there_keeps_its_pace():
    level = with_lift()
    play, states = Play(level), set()
    play.run(1)
    play.crowd.remove(play.body)
    play.run(2)
    play.agent = play.crowd.add(play.body, play.nav)
    play.agent.move_to(level.marks["B"])
    assert play.run(30, lambda: states.add(play.agent.state) or arrived(play)())
    assert AgentState.STUCK not in states


def test_a_boundary_at_infinity_is_no_boundary():
    level = with_lift()
    level.lifts[0].boundary_top = math.inf
    assert level.navigator().find_world_path(level.marks["S"], level.marks["B"]) is None
