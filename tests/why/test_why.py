"""`agent.why`, for each state and in each kind of movement."""

import math
import random

import arcade
import pytest

from navmesh_grid import Crowd, InvalidValueError, MapSet, MapSetNavigator, PlatformNavigator
from navmesh_grid.arcade import SimpleDriver
from navmesh_grid.explanations import breaches
from navmesh_grid.floor_plans.body_queries import BodyQueries
from tests.agents.stage import Body, Stage
from tests.platforms import levels
from tests.platforms.playing import Play

CORRIDOR = "#########/S.......G/#########"


@pytest.fixture(params=[False, True], ids=["free", "tiles"])
def make(request):
    def stage(text=CORRIDOR, **rules):
        crowd = Crowd(deterministic=True, tile_locked=request.param)
        return Stage(text, cell_size=32, crowd=crowd, **rules)

    return stage


def walker(stage, point=None, **options):
    return stage.add(point, **{"speed": 160, "radius": 12} | options)


def test_from_idle_to_arrived_with_no_search(make, mocker):
    stage, plans = make(), mocker.spy(BodyQueries, "plan_for")
    agent = walker(stage)
    reasons = [agent.why.reason]
    agent.move_to(stage.goal)
    reasons += [agent.why.reason, *(agent.why.reason for _ in stage.frames(3))]
    assert list(dict.fromkeys(reasons)) == ["idle", "planning", "on_its_way", "arrived"]
    stage.crowd.remove(agent)
    assert "left its crowd" in str(agent.why) and not plans.called


def test_it_knows_of_a_barrier_while_it_still_walks_up_to_it(make):
    stage = make("S" + "." * 20 + "#G")
    agent = walker(stage)
    agent.move_to(stage.goal)
    stage.run(1)
    assert (agent.state, agent.why.reason) == ("moving", "cut_off")
    assert agent.why.point == stage.at(21, 0) and "as near as it can" in str(agent.why)


def test_a_given_path_that_has_just_opened(make):
    stage = make()
    agent = walker(stage)
    agent.walk(stage.nav.find_world_path(agent.position, stage.goal))
    crate = stage.grid.add_obstacle([(5, 1)])
    stage.run(3)
    assert agent.why.reason == "cut_off"
    crate.remove()
    assert agent.why.reason == "planning"


def test_a_target_that_walks_about_behind_a_wall_costs_one_search(mocker):
    stage, searches = Stage("S.#..../..#....", cell_size=32), mocker.spy(breaches, "stretches")
    agent, player = walker(stage), Body(stage.at(4, 0))
    agent.chase(player)
    for _ in stage.frames(1):
        player.position = player.position[0] + 1, player.position[1]
        assert agent.why.reason in ("cut_off", "planning")
    assert agent.why.goal == pytest.approx(player.position, abs=32) and searches.call_count == 1


def test_stunned(make):
    stage = make()
    agent = walker(stage, speed=0)
    agent.move_to(stage.goal)
    stage.run(5)
    assert agent.why.reason == "stunned"


@pytest.mark.parametrize("blocker", ["avoided", "stunned"])
def test_a_whole_queue_blames_the_body_that_bars_the_corridor(make, blocker):
    stage = make()
    if blocker == "avoided":
        stage.crowd.avoid(plug := Body(stage.at(5, 1)), radius=14, name="player")
    else:
        plug = walker(stage, stage.at(5, 1), speed=0, name="player").body
    queue = [walker(stage, stage.at(x, 1)) for x in range(3)]
    for agent in queue:
        agent.move_to(stage.goal)
    stage.run(1.5)
    assert (queue[2].state, queue[2].why.reason, queue[2].why.body) == (
        "moving",
        "waiting_for_body",
        plug,
    )
    stage.run(12)
    for agent in queue:
        why = agent.why
        assert (agent.state, why.body, why.point, why.goal) == (
            "stuck",
            plug,
            plug.position,
            stage.goal,
        )
        assert "player at (176, 48)" in str(why)


def test_a_chaser_in_an_outer_row_names_a_fellow(make):
    stage, target = make(), Body((272, 48))
    stage.crowd.avoid(target, radius=12)
    first, second = (walker(stage, stage.at(x, 1)) for x in (2, 0))
    first.chase(target)
    second.chase(target)
    stage.run(5)
    assert (first.why.reason, second.why.reason) == ("arrived", "waiting_for_body")
    assert second.why.body is first.body


def test_waiting_at_an_obstacle(make):
    stage = make()
    door = stage.grid.add_obstacle([(4, 1)], terrain="door")
    agent = walker(stage, nav=type(stage.nav)(stage.grid, costs={"door": 3}))
    agent.on_obstacle = lambda agent, cell: None
    agent.move_to(stage.goal)
    stage.run(6)
    why = agent.why
    assert (why.reason, why.point) == ("waiting_at_obstacle", stage.at(4, 1))
    assert 'the obstacle "door" on cell (4, 1)' in str(why)
    door.remove()
    stage.run(3)
    assert agent.why.reason == "arrived"


@pytest.mark.parametrize("every", [1, 20])
def test_a_game_that_keeps_putting_it_back(make, every):
    stage = make()
    agent = walker(stage)
    agent.move_to(stage.goal)
    for frame, _ in enumerate(stage.frames(15)):
        agent.body.position = agent.body.position if frame % every else stage.start
    assert (agent.state, agent.why.reason) == ("stuck", "held_by_game")


def test_a_wall_that_only_the_engine_has(make):
    stage, walls = make(), arcade.SpriteList(lazy=True)
    walls.append(arcade.SpriteSolidColor(32, 32, *stage.at(4, 1)))
    sprite = arcade.SpriteSolidColor(20, 20, *stage.start)
    driver = SimpleDriver(arcade.PhysicsEngineSimple(sprite, walls))
    agent = stage.crowd.add(sprite, stage.nav, speed=160, driver=driver)
    agent.move_to(stage.goal)
    stage.run(6)
    assert (agent.state, agent.why.reason) == ("stuck", "held_by_game")
    assert "physics engine" in str(agent.why)


ORDERS = {
    "move_to": lambda agent, goal: agent.move_to(goal),
    "within": lambda agent, goal: agent.move_to((goal[0], goal[1] + 20), within=40),
    "chase": lambda agent, goal: agent.chase(Body(goal)),
    "follow": lambda agent, goal: agent.follow(Body(goal)),
    "chase a list": lambda agent, goal: agent.chase([Body(goal)]),
    "approach a point in a wall": lambda agent, goal: agent.approach((goal[0], goal[1] + 32)),
    "patrol": lambda agent, goal: agent.patrol([goal, (goal[0] - 32, goal[1])], pause=9),
    "wander": lambda agent, goal: agent.wander(area=(goal[0] - 40, goal[0], 0, 96)),
}


@pytest.mark.parametrize("order", ORDERS)
def test_each_order_blames_the_door(make, order):
    stage = make()
    door, agent = stage.grid.add_obstacle([(3, 1)]), walker(stage)
    ORDERS[order](agent, stage.goal)
    stage.run(3)
    assert (agent.state, agent.why.reason, agent.why.point) == (
        "no_path",
        "cut_off",
        stage.at(3, 1),
    )
    door.remove()
    assert agent.why.reason == "planning"


def test_a_given_path_is_cut_though_there_is_a_way_round(make):
    stage = make("S...G/.....")
    agent = walker(stage)
    agent.walk(stage.nav.find_world_path(stage.start, stage.goal))
    stage.grid.add_obstacle([(3, 0)])
    stage.run(3)
    assert (agent.state, agent.why.reason, agent.why.point) == (
        "no_path",
        "cut_off",
        stage.at(3, 0),
    )


def test_a_goal_in_a_wall(make):
    stage = make()
    agent = walker(stage)
    agent.move_to(stage.at(4, 0))
    stage.run(3)
    assert (agent.why.reason, agent.why.point) == ("goal_in_wall", stage.at(4, 0))


def test_a_wide_unit(make):
    stage = make("....#..../........./....#....", size=2)
    agent = stage.add((32, 64), speed=160, radius=30)
    agent.move_to((256, 64))
    stage.run(3)
    assert (agent.why.reason, agent.why.width, agent.why.point) == (
        "too_narrow",
        32,
        stage.at(4, 1),
    )


def test_a_driven_box_is_told_the_side_that_does_not_fit():
    stage = Stage("....#..../....#..../........./....#..../....#....", cell_size=32)
    sprite = arcade.SpriteSolidColor(20, 44, 48, 80)
    driver = SimpleDriver(arcade.PhysicsEngineSimple(sprite, arcade.SpriteList(lazy=True)))
    agent = stage.crowd.add(sprite, stage.nav, speed=160, driver=driver)
    agent.move_to((240, 80))
    stage.run(3)
    assert "The gap at (144, 80) is 32 px wide, and it needs 44." in str(agent.why)


def test_a_target_in_a_nook_that_is_too_narrow():
    stage = Stage("....###/......./....###", cell_size=32)
    agent = stage.add(stage.at(1, 1), speed=160, radius=24)
    agent.chase(Body((152, 48)))
    stage.run(3)
    assert (agent.state, agent.why.reason) == ("no_path", "too_narrow")


def test_a_pack_that_is_shut_out_shares_one_search(mocker):
    stage, spy = Stage("/".join(["......#.."] * 6), cell_size=32), mocker.spy(breaches, "stretches")
    pack = [walker(stage, stage.at(x, y)) for x in range(3) for y in range(6)]
    for agent in pack:
        agent.move_to(stage.at(8, 3))
    stage.run(10)
    failed = [agent for agent in pack if agent.state == "no_path"]
    assert len(failed) > 9 and len({agent.why for agent in failed * 3}) == spy.call_count == 1


def test_on_several_maps(make):
    town, inn = make(), make()
    maps = MapSet({"town": town.grid, "inn": inn.grid})
    maps.add_link(("town", (8, 1)), ("inn", (0, 1)))
    inn.grid.add_obstacle([(4, 1)])
    agent = town.add(nav=MapSetNavigator(maps), map="town", speed=160, radius=12)
    agent.move_to(inn.goal, map="inn")
    town.run(6)
    assert (agent.why.reason, agent.why.map, agent.why.point) == ("cut_off", "inn", inn.at(4, 1))
    stay_at_home = town.add(map="town", speed=160, radius=12)
    stay_at_home.chase(agent.body)
    town.run(1)
    assert stay_at_home.why.reason == "cut_off" and "MapSetNavigator" in str(stay_at_home.why)


class TestPlatformer:
    def stalled(self, level, goal, seconds=8):
        play = Play(level)
        play.agent.move_to(goal)
        while play.seconds < seconds:
            play.frame()
        return play

    def test_a_pit_that_is_too_wide(self):
        level = levels.drawn("S..............G\n===..........===")
        play = self.stalled(level, level.marks["G"])
        why = play.agent.why
        assert why.reason == "cut_off" and math.dist(why.point, play.body.position) < 32
        assert why == play.nav.explain(level.marks["S"], level.marks["G"])

    @pytest.mark.parametrize(
        ("rows", "words"),
        [
            (["....#...."] * 8 + ["S...#...G"], "a wall"),
            (["....#...."] * 8 + ["S.......G"], "a gap 64 px high, and the body needs 100"),
        ],
    )
    def test_it_names_what_is_ahead(self, rows, words):
        level = levels.drawn("\n".join([*rows, "#" * 9]))
        start, goal = ((x, y + 32) for x, y in (level.marks["S"], level.marks["G"]))
        body = arcade.SpriteSolidColor(40, 100, *start)
        nav = PlatformNavigator(body, level.walls, jump_speed=20, move_speed=5, gravity_constant=1)
        why = nav.explain(start, goal)
        assert words in str(why) and why.body.center_x == 4.5 * 64

    def test_a_ledge_that_is_too_high(self):
        level = levels.drawn("......G\n....===\n" + "....===\n" * 3 + "S...===\n=======")
        play = self.stalled(level, level.marks["G"])
        why = play.agent.why
        assert why.reason == "one_way" and why.point[1] == pytest.approx(level.marks["G"][1], abs=9)
        assert "320 px up. A jump is at most 200 px high" in str(why)

    def test_ends_in_walls_and_off_the_level(self):
        level = levels.drawn("S....\n=====\n=====\n=====\n=====\n=====")
        nav, start = level.navigator(), level.marks["S"]
        assert nav.explain(start, (160, start[1])).reason == "on_its_way"
        why = nav.explain(start, (160, 160))
        assert (why.reason, why.body.position) == ("goal_in_wall", (160, 160))
        assert nav.explain((5000, 500), start).reason == "start_in_wall"
        with pytest.raises(InvalidValueError, match="radius"):
            nav.explain(start, start, radius=3)

    def test_a_saw_that_never_lets_it_by(self):
        level = levels.drawn("===========\n=.........=\n=S.......G=\n===========")
        saw = level.add_saw((340, 128), (380, 128), 1, side=120)
        play = self.stalled(level, level.marks["G"], 15)
        assert (play.agent.state, play.agent.why.reason) == ("stuck", "waiting_for_body")
        assert play.agent.why.body is saw

    def test_stunned_and_held(self):
        level = levels.drawn("S.......G\n=========")
        play = self.stalled(level, level.marks["G"], 0.5)
        assert play.agent.why.reason == "on_its_way"
        play.agent.speed = 0
        assert play.agent.why.reason == "stunned"
        play.agent.speed, held = 300, play.body.position
        for _ in range(300):
            play.crowd.update(1 / 60)
            play.body.position = held
        assert play.agent.why.reason == "held_by_game"

    @pytest.mark.parametrize("seed", range(12))
    def test_it_agrees_with_the_paths_on_random_levels(self, seed):
        nav = levels.generated(seed).navigator()
        chance = random.Random(seed)
        for _ in range(15):
            start, goal = nav.random_point(rng=chance), nav.random_point(rng=chance)
            there, back = nav.find_world_path(start, goal), nav.find_world_path(goal, start)
            why = nav.explain(start, goal)
            assert why.reason == ("on_its_way" if there else "one_way" if back else "cut_off")
            if not there:
                assert bool(nav.find_world_path(start, why.point)) != bool(back)
