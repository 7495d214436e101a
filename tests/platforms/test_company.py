"""Agents in a platformer among others: speeds, ranges, slots and files."""

import gc
import itertools
import json
import math
import weakref

import arcade
import pytest

from navmesh_grid import AgentState, Crowd, NavigationError
from tests.platforms.levels import TILE, TUTORIAL
from tests.platforms.test_moves import HEIGHT, WIDTH, Boxes
from tests.platforms.trips.courses import block

FLOOR = "#" * 24
Y = TILE + HEIGHT / 2
ARRIVED, MOVING = AgentState.ARRIVED, AgentState.MOVING


class Stage:
    def __init__(self, text=FLOOR, physics=TUTORIAL, rate=60, **crowd):
        self.level, self.rate = Boxes(text, physics), rate
        self.level.marks.setdefault("S", (0, 0))
        self.nav, self.crowd = self.level.navigator(), Crowd(deterministic=True, **crowd)
        self.player, self.move_lifts = self.level.hero((800, Y)), self.level.lift_mover()

    def add(self, x, y=Y, **options):
        return self.crowd.add(self.level.hero((x, y)), self.nav, **options)

    def run(self, seconds, walk=0, each=lambda: None):
        """Play on, while the player walks at some speed. Call a function after each frame."""
        for _ in range(round(seconds * self.rate)):
            self.player.center_x += walk / self.rate
            self.move_lifts()
            self.crowd.update(1 / self.rate)
            each()

    def steps(self, agent, seconds):
        xs = [agent.body.center_x]
        self.run(seconds, each=lambda: xs.append(agent.body.center_x))
        return [b - a for a, b in itertools.pairwise(xs)]

    def least_gap(self):
        """Return the least distance between two agents on one floor."""
        pairs = itertools.combinations([agent.body for agent in self.crowd], 2)
        level = [(a, b) for a, b in pairs if abs(a.center_y - b.center_y) < 1]
        return min((abs(a.center_x - b.center_x) for a, b in level), default=math.inf)

    def distance(self, agent):
        return arcade.get_distance_between_sprites(agent.body, self.player)


def test_a_slowed_agent_walks_and_jumps_at_its_own_speed_where_that_will_do():
    stage = Stage("###.####...######")
    agent = stage.add(50, speed=120)
    agent.move_to((400, Y))
    assert max(stage.steps(agent, 4)) == pytest.approx(2) and agent.state is ARRIVED
    agent.move_to((900, Y))  # This pit needs more.
    assert 2 < max(stage.steps(agent, 6)) <= 5 and agent.state is ARRIVED


def test_a_slow_agent_gets_up_the_steps_that_its_navigator_counts_on():
    stage = Stage(physics=TUTORIAL._replace(jump=0))
    stage.level.walls.append(block(300, TILE + 2, 100, 4))
    agent = stage.add(200, speed=30)
    agent.move_to((400, Y))
    assert max(stage.steps(agent, 7)) == 0.5 and agent.state is ARRIVED


@pytest.mark.parametrize("frames", range(0, 70, 6))
def test_a_stunned_agent_finishes_its_fall_and_stands(frames):
    stage, failures = Stage("###...######"), []
    agent = stage.add(130)
    agent.on_fail = failures.append
    agent.move_to((700, Y))
    stage.run(frames / 60)
    agent.speed = 0
    stage.run(1)
    assert set(stage.steps(agent, 5)) == {0} and agent.body.center_y == Y
    assert (agent.state, agent.action, failures) == (MOVING, "stand", [])
    agent.speed = 300
    stage.run(3)
    assert agent.state is ARRIVED


def test_a_speed_above_the_navigators_is_refused():
    stage = Stage()
    agent = stage.add(50)
    agent.speed = agent.speed
    slow = Boxes("S " + FLOOR, TUTORIAL._replace(speed=2)).navigator()
    for call in (
        lambda: stage.add(50, speed=301),
        lambda: setattr(agent, "speed", 301),
        lambda: setattr(agent, "nav", slow),
    ):
        with pytest.raises(NavigationError, match=r"at most \d+, which is 60 times its nav"):
            call()
    assert (agent.speed, agent.nav, len(stage.crowd)) == (300, stage.nav, 1)


@pytest.mark.parametrize("rate", [20, 60, 144])
def test_an_archer_backs_off_facing_its_target_until_it_is_cornered(rate):
    stage, arrivals = Stage(rate=rate), []
    archer = stage.add(100)
    archer.on_arrive = arrivals.append
    archer.chase(stage.player, keep_away=200)
    stage.run(3)

    def check():
        assert stage.distance(archer) == pytest.approx(200, abs=4)
        assert (archer.state, archer.direction) == (ARRIVED, "right")

    stage.run(3, -150, check)
    stage.run(1.8, -150)
    stage.run(1)
    assert archer.state is ARRIVED and stage.distance(archer) < 120 and archer.body.center_y == Y
    assert len(arrivals) == 1


def test_a_companion_keeps_up_over_pits_and_never_steps_into_its_leader():
    stage, arrivals, actions = Stage("#####..######..#########"), [], []
    leader, companion = stage.add(200, speed=240), stage.add(50)
    companion.on_arrive = arrivals.append
    companion.follow(leader)
    leader.move_to((1400, Y))

    def check():  # It may land on the leader's heels.
        actions.append(companion.action)
        walks = actions[-2:] == ["walk", "walk"]
        assert not (walks and companion.body.collides_with_sprite(leader.body))

    stage.run(8, each=check)
    assert companion.state is ARRIVED and companion.direction == "right"
    assert WIDTH < leader.body.center_x - companion.body.center_x <= 2 * WIDTH
    assert len(arrivals) <= 3


@pytest.mark.parametrize("within", [0, 30])
@pytest.mark.parametrize("is_solid", [False, True])
@pytest.mark.parametrize("start", [100, 1200])
def test_approach_leaves_its_gap_on_the_nearer_side(within, is_solid, start):
    stage, chest = Stage(), block(603.3, TILE + 25, 50, 50)
    stage.level.walls.extend([chest] * is_solid)
    agent = stage.add(start)
    agent.approach(chest, within=within)
    stage.run(3)
    gap = max(chest.left - agent.body.right, agent.body.left - chest.right)
    assert agent.state is ARRIVED and within - 0.5 < gap <= within + is_solid
    assert agent.direction == ("right" if start < 600 else "left") and agent.body.center_y == Y


def test_approach_takes_a_point_and_has_no_path_to_a_thing_in_the_sky():
    stage = Stage()
    agent = stage.add(100)
    agent.approach((500, Y), within=10)
    stage.run(2)
    assert agent.state is ARRIVED and agent.body.right == pytest.approx(490, abs=0.5)
    agent.approach(block(900, 600, 20, 20))
    stage.run(3)
    assert agent.state is AgentState.NO_PATH and agent.body.center_x == pytest.approx(900, abs=1)


def test_approach_goes_after_a_body_that_moves():
    stage = Stage()
    agent = stage.add(100)
    agent.approach(stage.player, within=20)
    stage.run(3, 100)
    stage.run(2)
    assert agent.state is ARRIVED and 10 < stage.player.left - agent.body.right <= 22


def test_look_at_aims_and_the_direction_stays_left_or_right():
    stage = Stage()
    agent = stage.add(500)
    agent.look_at((490, 2000))
    agent.move_to((900, Y))
    stage.run(0.1)
    assert agent.direction == "left" and agent.heading > 350
    agent.look_at(None)
    stage.run(1)
    assert agent.direction == "right"


@pytest.mark.parametrize("rate", [20, 60, 144])
@pytest.mark.parametrize("jump", [0, 20])
def test_chasers_stand_in_rows_and_those_that_can_jump_take_the_far_side(rate, jump):
    stage, failures = Stage(physics=TUTORIAL._replace(jump=jump), rate=rate), []
    agents = [stage.add(100) for _ in range(6)]
    for agent in agents:
        agent.on_fail = failures.append
        agent.chase(stage.player)
    stage.run(20)
    touching = [each for each in agents if each.body.collides_with_sprite(stage.player)]
    assert touching == [each for each in agents if each.state is ARRIVED]
    assert len(touching) == (2 if jump else 1) and not failures and stage.least_gap() >= WIDTH / 2
    for agent in agents:
        assert agent.direction == ("right" if agent.body.center_x < 800 else "left")
    stage.crowd.remove(touching[0])
    stage.run(3)
    assert sum(each.state is ARRIVED for each in stage.crowd) == len(touching)


def test_chasers_fill_their_range():
    stage = Stage()
    agents = [stage.add(100 + 10 * number) for number in range(4)]
    for agent in agents:
        agent.chase(stage.player, stop_distance=150)
    stage.run(6)
    assert {each.state for each in agents} == {ARRIVED} and stage.least_gap() >= WIDTH / 2


def test_a_chaser_turns_when_its_target_runs_past():
    stage = Stage()
    agent = stage.add(600)
    agent.chase(stage.player, stop_distance=150)
    stage.run(1)
    stage.run(0.8, -300)
    assert agent.direction == "left"


def test_those_that_walk_the_same_way_go_in_file_and_others_pass():
    stage = Stage()
    first, second, oncoming = stage.add(105), stage.add(100), stage.add(1000)
    for agent, x in (first, 1400), (second, 1200), (oncoming, 50):
        agent.move_to((x, Y))
    stage.run(0.2)

    def check():
        assert first.body.center_x - second.body.center_x >= WIDTH / 2

    stage.run(5, each=check)
    assert first.state is second.state is oncoming.state is ARRIVED


def test_a_faster_agent_overtakes_while_the_slower_stands():
    stage = Stage()
    slow, quick = stage.add(300, speed=60), stage.add(100)
    slow.pace()
    quick.move_to((1400, Y))

    def check():
        assert stage.least_gap() >= WIDTH / 2 or slow.action == "stand"

    stage.run(4.4, each=check)
    assert quick.state is ARRIVED and slow.action == "walk"


def test_a_new_agent_faces_the_way_of_its_first_step():
    stage = Stage()
    agent = stage.add(500)
    agent.move_to((100, Y))
    assert stage.steps(agent, 1 / 60) == [-5] and agent.direction == "left"


@pytest.mark.parametrize("text", ["##########..#", "............#\n##########..."])
def test_those_who_are_removed_as_they_arrive_keep_nobody_off_a_small_ledge(text):
    stage, misses = Stage(text), []
    goal = 800, Y + TILE * text.count("\n")

    def leave(agent):
        misses.append(math.dist(agent.body.position, goal))
        stage.crowd.remove(agent)

    for number in range(10):
        agent = stage.add(30 + 40 * number)
        agent.on_arrive = leave
        agent.move_to(goal)
    stage.run(15)
    assert len(misses) == 10 and max(misses) < 1


def test_a_stun_does_not_drop_an_agent_farther_than_it_may_fall():
    stage, y = Stage("###...###\n" + "#........\n" * 8 + "#########"), 9 * TILE + Y
    stage.level.moves["max_fall"] = 64
    stage.nav = stage.level.navigator()
    agent = stage.add(100, y)
    agent.move_to((500, y))
    while agent.body.center_x < 280:
        stage.run(1 / 60)
    agent.speed = 0
    stage.run(3)
    assert agent.body.center_y == pytest.approx(y, abs=1)


def test_a_level_that_has_no_agents_left_keeps_no_sprite_alive():
    stage, sprites = Stage(), weakref.WeakSet()
    stage.crowd.remove(stage.add(100))
    stage.nav = stage.level.navigator()
    for _ in range(20):
        agent = stage.add(300)
        sprites.add(agent.body)
        stage.run(1 / 60)
        stage.crowd.remove(agent)
    gc.collect()
    assert len(sprites) <= 1


def test_a_higher_priority_overtakes_and_gets_the_inner_slot():
    stage = Stage()
    minion, boss = stage.add(300, speed=100), stage.add(100, priority=1)
    minion.move_to((900, Y))
    boss.move_to((1400, Y))
    assert set(stage.steps(boss, 4)) == {5}
    stage.run(4)
    boss.move_to((900, Y))
    stage.run(4)
    assert boss.body.center_x == 900 and minion.state is ARRIVED and stage.least_gap() >= WIDTH / 2


def test_a_group_gathers_on_both_sides_of_a_point():
    stage = Stage()
    agents = [stage.add(100) for _ in range(5)]
    for agent in agents:
        agent.move_to((700, Y))
    stage.run(5)
    xs = sorted(agent.body.center_x for agent in agents)
    assert xs == pytest.approx([636, 668, 700, 732, 764]) and {a.state for a in agents} == {ARRIVED}


@pytest.mark.parametrize("rate", [20, 60, 144])
def test_creeps_that_are_removed_as_they_arrive_all_reach_the_exit(rate):
    stage, exits = Stage(rate=rate), []
    for _ in range(8):
        agent = stage.add(100)
        agent.on_arrive = lambda agent: (exits.append(agent.position), stage.crowd.remove(agent))
        agent.move_to((700, Y))
    stage.run(8)
    assert exits == [(700, Y)] * 8


def test_those_for_whom_a_ledge_has_no_room_wait_below():
    stage, failures = (
        Stage("..............A......... ..............#......... " + "." * 24 + " " + FLOOR),
        [],
    )
    stage.player.position = stage.level.marks["A"]
    for number in range(10):
        agent = stage.add(100 + 10 * number)
        agent.on_fail = failures.append
        agent.chase(stage.player)
    stage.run(25)
    assert {agent.action for agent in stage.crowd} == {"stand"} and not failures
    assert stage.least_gap() >= WIDTH / 2 and any(agent.state is ARRIVED for agent in stage.crowd)


def test_a_heap_of_idle_agents_of_two_sizes_spreads_out():
    stage = Stage()
    small = Boxes("S " + FLOOR)
    small.hero = lambda position=None: block(*position, WIDTH / 2, HEIGHT / 2)
    nav = small.navigator()
    for _ in range(4):
        stage.add(700)
        stage.crowd.add(small.hero((700, TILE + HEIGHT / 4)), nav)
    stage.run(3)
    for a, b in itertools.combinations([agent.body for agent in stage.crowd], 2):
        assert min(a.right, b.right) - max(a.left, b.left) <= min(a.width, b.width) / 2
    assert {(agent.state, agent.action) for agent in stage.crowd} == {(AgentState.IDLE, "stand")}


def test_those_that_do_not_avoid_each_other_share_a_place():
    for crowd, groups in ({"avoidance": False}, "default"), ({}, "ghosts"), ({}, ()):
        stage = Stage(**crowd)
        agents = [stage.add(100), stage.add(200, collision_groups=groups)]
        for agent in agents:
            agent.move_to((500, Y))
        stage.run(2)
        assert [agent.body.center_x for agent in agents] == [500, 500]


def test_pacers_share_a_ledge_and_keep_to_their_boundaries():
    stage = Stage()
    agents = [stage.add(300 + 20 * number) for number in range(3)]
    for agent in agents:
        agent.body.boundary_left, agent.body.boundary_right = 200, 600
        agent.pace(pause=0.5)

    def check():
        assert all(200 - 1e-6 <= each.body.left <= 560 + 1e-6 for each in agents)
        assert AgentState.STUCK not in [each.state for each in agents]

    stage.run(20, each=check)


def test_riders_spread_over_a_lift_and_all_get_across():
    stage = Stage("####............########")
    stage.level.lifts.append(lift := block(5.5 * TILE, 48, 3 * TILE, 32))
    lift.change_x, lift.boundary_left, lift.boundary_right = 2, 4 * TILE, 16 * TILE
    stage.move_lifts, gaps = stage.level.lift_mover(), []
    agents = [stage.add(40 + 40 * number) for number in range(3)]
    for agent in agents:
        agent.move_to((1300, Y))

    def note():
        if sum(agent.action == "ride" for agent in agents) > 1:
            gaps.append(stage.least_gap())

    stage.run(30, each=note)
    assert {agent.state for agent in agents} == {ARRIVED}
    assert sorted(gaps)[len(gaps) // 4] >= WIDTH / 2


def test_a_shove_knocks_on_those_of_no_higher_priority():
    for priority, shove, is_moved in (0, True, True), (1, True, False), (0, False, False):
        stage = Stage()
        brute, other = stage.add(300), stage.add(360, priority=priority)
        stage.run(0.1)
        brute.push((150, 0), shove=shove)
        stage.run(1)
        assert brute.body.center_x == pytest.approx(450)
        assert other.body.center_x == pytest.approx(482 if is_moved else 360)


def test_the_new_orders_are_saved():
    orders = [
        lambda agent, player: agent.follow(player),
        lambda agent, player: agent.approach(player, within=50),
        lambda agent, player: agent.approach((600, Y)),
        lambda agent, player: agent.chase(player, keep_away=100),
    ]
    for order in orders:
        stages = Stage(), Stage()
        agents = [stage.add(100, name="enemy") for stage in stages]
        for stage in stages:
            stage.crowd.avoid(stage.player, name="player")
        order(agents[0], stages[0].player)
        stages[0].run(1)
        stages[1].crowd.restore(json.loads(json.dumps(stages[0].crowd.save())))
        for stage in stages:
            stage.run(3)
        assert agents[1].state is ARRIVED and agents[1].position == pytest.approx(
            agents[0].position
        )
