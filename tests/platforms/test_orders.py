"""What agents in a platformer do, on levels drawn as text. Letters mark places to stand."""

import itertools
import json
import math

import arcade
import pytest

from navmesh_grid import AgentState, Crowd, NavGrid, Navigator
from tests.platforms.levels import PHYSICS, TILE, drawn, tile
from tests.platforms.playing import Play

STEPS = """
    ..........B..
    .........###.
    .....##......
    .............
    .S..........A
    ####..##..###
    """
TOWER = """
    ..B.H....
    ####H....
    ....H....
    ....H....
    ....H....
    .S..H..A.
    #########
    """
SHAFT = """
    ......B.
    .....###
    ........
    ........
    ........
    ........
    ........
    .S......
    ###.....
    """


def with_lift(speed=2):
    level = drawn(SHAFT)
    level.add_lift((3, 1), (3, 6), speed)
    return level


def track(play, seconds, until):
    places = [play.body.position]
    assert play.run(seconds, lambda: places.append(play.body.position) or until())
    return places


def arrived(play):
    return lambda: play.agent.state is AgentState.ARRIVED


def test_it_walks_at_full_speed_and_never_hops():
    level = drawn("S.../#\\....A\n############")
    play = Play(level)
    play.agent.move_to(level.marks["A"])
    places = track(play, 5, arrived(play))
    assert [b[0] - a[0] for a, b in itertools.pairwise(places)][:-1] == [5] * 140
    assert "jump" not in play.actions and play.agent.direction == "right"


@pytest.mark.parametrize("physics", PHYSICS[:3])
def test_it_jumps_gaps_without_a_stop_or_a_shuffle(physics):
    level = drawn("S..............A\n###..###..###..###", physics)
    play = Play(level)
    play.agent.move_to(level.marks["A"])
    steps = [b[0] - a[0] for a, b in itertools.pairwise(track(play, 8, arrived(play)))]
    assert min(steps) >= 0 and len(steps) < 1.15 * 15 * TILE / physics.speed
    assert not play.faults


@pytest.mark.parametrize("rate", [20, 60, 144])
def test_a_trip_takes_as_long_at_any_frame_rate(rate):
    level = drawn(STEPS)
    plays = [Play(level, rate=each) for each in (60, rate)]
    assert all(play.trip(level.marks["B"]) and not play.faults for play in plays)
    assert plays[1].seconds == pytest.approx(plays[0].seconds, abs=0.1)


def test_it_climbs_up_and_comes_down():
    level = drawn(TOWER)
    play = Play(level)
    assert play.trip(level.marks["B"]) and "climb" in play.actions
    assert play.trip(level.marks["A"]) and not play.faults


def test_a_goal_on_a_ladder_is_held():
    play = Play(drawn(TOWER))
    assert play.trip((4.5 * TILE, 4 * TILE))
    play.run(1)
    assert play.body.position == (4.5 * TILE, 4 * TILE) and play.agent.action == "climb"


@pytest.mark.parametrize("rate", [20, 60, 144])
def test_it_waits_for_a_lift_rides_it_and_gets_off(rate):
    level = with_lift()
    play, states = Play(level, rate=rate), set()
    play.agent.move_to(level.marks["B"])
    assert play.run(60, lambda: states.add(play.agent.state) or arrived(play)())
    assert "ride" in play.actions and not play.faults
    assert states == {AgentState.MOVING, AgentState.ARRIVED}


def test_it_changes_from_one_lift_to_another():
    level = drawn(".S..................A\n###................###")
    level.add_lift((4, 0), (9, 0), 2)
    level.add_lift((12, 0), (17, 0), 3)
    play = Play(level)
    assert play.trip(level.marks["A"]) and play.actions.count("ride") == 2


def test_it_learns_the_track_of_a_lift_that_the_game_moves_by_hand():
    level = drawn(SHAFT)
    level.lifts.append(lift := tile("=", 3, 1))
    play = Play(level)

    def move():
        lift.center_y = 96 + abs((play.seconds * 120 + 320) % 640 - 320)

    play.move_lifts = move
    play.agent.move_to(level.marks["B"])
    assert play.run(30, arrived(play)) and "ride" in play.actions


def test_one_whose_lift_is_off_has_no_path_until_it_starts():
    level = with_lift()
    play = Play(level)
    move, play.move_lifts = play.move_lifts, tuple
    play.agent.move_to(level.marks["B"])
    failures = []
    play.agent.on_fail = failures.append
    assert play.run(8, lambda: play.agent.state is AgentState.NO_PATH)
    play.run(20)
    assert len(failures) == 1 and play.agent.state is AgentState.NO_PATH
    play.move_lifts = move
    assert play.run(30, arrived(play)) and not play.faults


def test_it_jumps_over_spikes_and_never_onto_them():
    level = drawn("S...^^...A.^^^^^^.B\n###################")
    play = Play(level)
    assert play.trip(level.marks["A"])
    assert not play.trip(level.marks["B"]) and play.agent.state is AgentState.NO_PATH
    assert play.body.center_x > level.marks["A"][0] and not play.faults


def test_a_goal_in_the_air_means_the_ground_beneath_it():
    level = drawn(STEPS)
    play, (x, y) = Play(level), level.marks["A"]
    play.agent.move_to((x + 10, y + 100))
    assert play.run(10, arrived(play)) and play.body.position == (x + 10, y)


def test_within_stops_it_short():
    level = drawn("S.........A\n###########")
    play = Play(level)
    play.agent.move_to(level.marks["A"], within=100)
    play.run(4)
    assert arrived(play)() and 95 <= math.dist(play.body.position, level.marks["A"]) <= 100


def test_a_crate_opens_a_way_and_taking_it_away_shuts_it():
    level = drawn("......B\n.....##\n.....##\n.....##\n.S...##\n#######")
    play, failures = Play(level), []
    play.agent.on_fail = failures.append
    assert not play.trip(level.marks["B"]) and len(failures) == 1
    level.walls.append(crate := tile("c", 2, 2))
    assert play.run(10, arrived(play))
    assert play.trip(level.marks["S"])
    crate.remove_from_sprite_lists()
    assert not play.trip(level.marks["B"]) and not play.faults


def test_one_whose_floor_goes_falls_off_the_map_and_has_no_path():
    level = drawn(".S........A\n###########")
    play = Play(level)
    assert play.trip(level.marks["A"])
    for wall in [wall for wall in level.walls if wall.center_x > 3 * TILE]:
        wall.remove_from_sprite_lists()
    play.run(5)
    assert play.agent.state is AgentState.NO_PATH and play.body.top < 0
    play.body.position = level.marks["S"]
    assert play.trip((40, level.marks["S"][1]))


def test_a_knock_back_throws_it_and_it_goes_back_with_no_second_callback():
    level = drawn("S....A.....#\n############")
    play, arrivals = Play(level), []
    play.agent.on_arrive = arrivals.append
    assert play.trip(level.marks["A"])
    play.agent.push((120, 60), 0.2)
    places = track(
        play, 0.3, lambda: play.body.center_x == pytest.approx(level.marks["A"][0] + 120)
    )
    assert 50 < max(y for _, y in places) - level.marks["A"][1] <= 60
    assert play.agent.state is AgentState.MOVING
    assert play.run(3, arrived(play)) and len(arrivals) == 1
    play.agent.push((1e6, 0), 0)
    assert max(x for x, _ in track(play, 5, arrived(play))) <= 11 * TILE - 32


def test_one_that_is_knocked_over_a_pit_steers_to_safety():
    level = drawn("..S........\n###..######")
    play = Play(level)
    play.agent.push((90, 150), 0.1)
    play.run(2)
    assert 0 <= play.body.center_y - level.marks["S"][1] <= 0.25  # The engine lifts by quarters.
    assert play.agent.action == "stand"


def test_a_chaser_catches_a_player_on_the_real_engine_and_sets_off_again():
    level = drawn(STEPS)
    play, player = Play(level), level.hero(level.marks["B"])
    engine = level.engine(player)
    play.move_lifts = engine.update
    play.agent.chase(player)
    assert play.run(10, arrived(play))
    play.run(1)
    assert arcade.check_for_collision(play.body, player) and arrived(play)()
    player.position = level.marks["S"]
    play.run(0.1)
    assert play.agent.state is AgentState.MOVING
    assert play.run(10, arrived(play)) and not play.faults


def test_a_chaser_makes_for_where_its_target_will_land():
    level = drawn("...S..........\n##############")
    play, player = Play(level), level.hero((2.5 * TILE, 7 * TILE))
    player.velocity, play.move_lifts = (5, 15), level.engine(player).update
    play.agent.chase(player)
    play.run(0.1)
    assert player.center_x < level.marks["S"][0] < play.body.center_x


def test_a_chaser_does_not_arrive_through_a_floor():
    level = drawn(".B.\n###\n...\n.S.\n###".replace("###\n...", "#########\n...", 1))
    play, player = Play(level), level.hero(level.marks["B"])
    play.agent.chase(player, stop_distance=400)
    play.run(0.2)
    assert not arrived(play)() and not play.agent.can_see(player)


def test_a_chaser_follows_its_target_on_to_a_lift():
    level = with_lift(1)
    play, player = Play(level), level.hero((3.5 * TILE, 3 * TILE))
    play.move_lifts = level.engine(player).update
    play.run(3)
    play.agent.chase(player)
    assert play.run(20, lambda: arrived(play)() and play.agent.action == "ride")


def test_chasers_stop_when_their_target_leaves_the_game():
    level = drawn(STEPS)
    play, players = Play(level), arcade.SpriteList(lazy=True)
    players.append(level.hero(level.marks["B"]))
    play.agent.chase(players[0])
    play.run(0.2)
    players.clear()
    play.run(2)
    assert (play.agent.state, play.agent.action) == (AgentState.IDLE, "stand")


def test_a_fleer_keeps_its_distance_until_it_is_cornered():
    level = drawn(".A.S..............\n########..########")
    play, threat = Play(level), level.hero(level.marks["A"])
    play.agent.flee(threat, safe_distance=300)
    for x in (96, 400):
        threat.center_x = x
        play.run(3)
        assert arrived(play)() and play.body.center_x > x + 300
    threat.center_x = play.body.center_x - 100
    play.run(2)
    threat.center_x = 1000
    play.run(3)
    assert arrived(play)() and play.body.center_x > 1100 and not play.faults


def test_a_patrol_visits_its_points_in_turn_and_pauses():
    level = drawn(STEPS)
    play, visits = Play(level), []
    play.agent.on_arrive = lambda agent: visits.append((agent.position, play.seconds))
    play.agent.patrol([level.marks[name] for name in "ABS"], pause=1)
    assert play.run(60, lambda: len(visits) == 5)
    assert [place for place, _ in visits] == [level.marks[name] for name in "ABSAB"]
    assert all(b[1] - a[1] > 1 for a, b in itertools.pairwise(visits))


def test_a_wanderer_keeps_near_home_and_off_ground_that_it_could_not_leave():
    level = drawn("...S..........\n######........\n" + "..............\n" * 4 + "#" * 14)
    play, stops = Play(level), set()
    play.agent.on_arrive = lambda agent: stops.add(agent.position)
    play.agent.wander(radius=500, pause=0.1, seed=1)
    play.run(20)
    assert len(stops) > 5 and {y for _, y in stops} == {level.marks["S"][1]}


@pytest.mark.parametrize("seconds", [0, 0.3, 0.7, 1.1, 1.5, 2])
def test_a_saved_game_goes_on_even_from_the_middle_of_a_jump(seconds):
    level = drawn(STEPS)
    play, later = Play(level), Play(level)
    play.agent.move_to(level.marks["B"])
    play.run(seconds)
    later.crowd.restore(json.loads(json.dumps(play.crowd.save(), allow_nan=False)))
    assert later.body.position == play.body.position
    assert play.run(10, arrived(play)) and later.run(10, arrived(later))
    assert later.seconds < play.seconds - seconds + 0.3 and not later.faults


def test_its_readings_follow_its_way():
    level = drawn(STEPS)
    play = Play(level)
    play.agent.move_to(level.marks["B"])
    before = play.agent.distance_left
    play.frame()
    assert play.agent.waypoints[-1] == play.agent.path.points[-1] == level.marks["B"]
    assert play.agent.velocity[0] == play.agent.speed == 300
    places = track(play, 10, arrived(play))
    assert before == pytest.approx(sum(map(math.dist, places, places[1:])), rel=0.1)
    assert (play.agent.distance_left, play.agent.waypoints) == (0, ())


def test_questions_and_undone_edits_change_nothing():
    def run(meddle):
        level = drawn(STEPS)
        play = Play(level)
        play.agent.move_to(level.marks["B"])
        return track(play, 10, lambda: meddle(level, play) or arrived(play)())

    def meddle(level, play):
        level.walls.append(crate := tile("c", 6, 1))
        play.nav.find_world_path(level.marks["S"], level.marks["A"])
        assert play.agent.distance_left >= 0
        crate.remove_from_sprite_lists()

    assert run(meddle) == run(lambda level, play: None)


def test_a_top_down_agent_shares_the_crowd_and_chases_a_runner():
    level = drawn(STEPS)
    play, bat = Play(level), arcade.SpriteSolidColor(20, 20, 20, 500)
    sky = Navigator(NavGrid([[1] * 13] * 9, cell_size=TILE))
    chaser = play.crowd.add(bat, sky, speed=400)
    chaser.follow(play.agent)
    assert play.trip(level.marks["A"])
    assert play.run(5, lambda: chaser.state is AgentState.ARRIVED and bat.center_x > 600)
    assert play.crowd.near(level.marks["A"], 10) == [play.agent]


def test_a_crowd_with_no_budget_still_gets_everyone_there():
    level, crowd = drawn(STEPS), Crowd(budget=0)
    nav = level.navigator()
    agents = [crowd.add(level.hero((40 + 3 * number, 300)), nav) for number in range(40)]
    for number, agent in enumerate(agents):
        agent.move_to((610 + 3 * number, 500))
    for _ in range(600):
        crowd.update(1 / 60)
    assert {agent.state for agent in agents} == {AgentState.ARRIVED}
