"""Pacing, chasing and fleeing lists, chasing on sight, and wandering in an area."""

import json
import math
import random

import arcade
import numpy as np
import pytest

from navmesh_grid import (
    AgentState,
    Crowd,
    InvalidTypeError,
    InvalidValueError,
    MapSet,
    MapSetNavigator,
    NavGrid,
)
from tests.agents.stage import Stage, open_ground
from tests.platforms.levels import drawn

Box = arcade.SpriteSolidColor
both_ways_of_moving = pytest.mark.parametrize("tile_locked", [False, True])


def staged(text, tile_locked=False):
    return Stage(text, cell_size=32, crowd=Crowd(deterministic=True, tile_locked=tile_locked))


def side_on(text):
    level, stage = drawn(text), staged(".")
    stage.nav = level.navigator()
    return level, stage, stage.crowd.add(level.hero(), stage.nav, name="hero")


def add(stage, point=None, size=(20, 20), **options):
    return stage.crowd.add(Box(*size, *point or stage.start), stage.nav, speed=160, **options)


def sprites_at(*points):
    sprites = arcade.SpriteList(lazy=True)
    sprites.extend(Box(16, 16, *point) for point in points)
    return sprites


def span(stage, body, seconds=10):
    """Return the least and most that the sides of a hit box reach: left, right, bottom, top."""
    sides = np.array(
        [(body.left, body.right, body.bottom, body.top) for _ in stage.frames(seconds)]
    )
    return sides[:, 0].min(), sides[:, 1].max(), sides[:, 2].min(), sides[:, 3].max()


def reloaded(crowd, **lists):
    crowd.restore(json.loads(json.dumps(crowd.save(lists), allow_nan=False)), lists)


# Pacing.


@pytest.mark.parametrize("size", [(20, 20), (48, 20)])
def test_it_paces_from_wall_to_wall_and_straight_over_mud(size):
    stage = staged(".........../#..S.33..#./...........")
    agent = add(stage, size=size)
    agent.pace()
    assert span(stage, agent.body) == pytest.approx((32, 288, 38, 58), abs=2.7)


@both_ways_of_moving
@pytest.mark.parametrize("end", ["wall", "ledge", "hazard", "boundary", "rim"])
def test_where_it_turns(tile_locked, end):
    stage, turns = staged("S" + "." * (4 if end == "rim" else 9), tile_locked), []
    agent = add(stage)
    if end == "ledge":
        stage.grid.add_fence((5, 0), (4, 0), one_way=True)
    elif end == "boundary":
        agent.body.boundary_right = 160
    elif end != "rim":
        stage.grid.set_cost((5, 0), math.inf if end == "wall" else 50)
    agent.on_arrive = lambda agent: turns.append(agent.body.center_x)
    agent.pace(pause=0.25)
    stage.run(5)
    right, left = (144, 16) if tile_locked else (160 if end == "ledge" else 150, 10)
    assert turns[:4] == pytest.approx([right, left] * 2, abs=0.1)


@both_ways_of_moving
def test_it_turns_at_a_door_that_shuts_ahead_and_goes_on_once_that_opens(tile_locked):
    stage = staged("../S./../../../..", tile_locked)
    agent = add(stage)
    agent.pace(axis="y")
    stage.run(0.1)
    door, agent.on_fail = stage.grid.add_obstacle([(0, 4)]), pytest.fail
    assert span(stage, agent.body, 4) == pytest.approx((6, 26, 67, 189), abs=3.1)
    door.remove()
    assert span(stage, agent.body, 4)[2] < 7


@both_ways_of_moving
def test_it_paces_wherever_the_game_puts_it(tile_locked):
    stage = staged("S...../....../#....#", tile_locked)
    agent = add(stage)
    agent.pace()
    stage.run(0.3)
    agent.body.position = stage.at(2, 2)
    stage.run(0.1)
    agent.name = "guard"
    reloaded(stage.crowd)
    assert span(stage, agent.body) == pytest.approx((35, 157, 6, 26), abs=3.1)


def test_a_platformer_turns_when_its_front_reaches_a_drop_or_a_wall():
    _, stage, agent = side_on("c..S....\n######..\n########")
    agent.pace()
    left, right, bottom, _ = span(stage, agent.body)
    assert (left, right, bottom) == pytest.approx((64, 384, 128), abs=1.1)
    agent.body.boundary_left = 150
    stage.run(3)
    assert span(stage, agent.body)[0] == pytest.approx(150, abs=0.1)
    with pytest.raises(InvalidValueError, match="only for top-down"):
        agent.pace(axis="y")


@both_ways_of_moving
@pytest.mark.parametrize("seen_after", [0, 0.3, 2.2])
def test_after_a_chase_it_goes_back_to_its_line(tile_locked, seen_after):
    stage, players = staged(open_ground(10, 8), tile_locked), sprites_at()
    agent = add(stage, (48, 48), name="guard")
    agent.pace(pause=1)
    agent.chase_on_sight(players, distance=500)
    stage.run(seen_after)
    players.append(Box(16, 16, 272, 240))
    stage.run(3)
    assert agent.target is players.pop()
    stage.run(0.2)
    reloaded(stage.crowd, players=players)
    stage.run(5)
    assert span(stage, agent.body)[2:] == pytest.approx((38, 58), abs=0.1)


def test_a_platformer_climbs_back_to_its_ledge_after_a_chase():
    level, stage, agent = side_on("..S.....\n.ccc....\n########")
    agent.pace()
    before, players = span(stage, agent.body), sprites_at((460, level.hero().center_y - 64))
    agent.chase_on_sight(players, distance=900)
    stage.run(4)
    assert agent.body.bottom < before[2] - 32 and agent.target is players.pop()
    stage.run(5)
    assert span(stage, agent.body) == pytest.approx(before, abs=1.1)


def test_it_keeps_its_line_when_a_body_stands_on_the_turn():
    stage = staged(open_ground(12, 9))
    stage.crowd.avoid(Box(24, 24, 365, 150))
    agent, lefts = add(stage, (48, 144)), []
    agent.on_arrive = lambda agent: agent.body.left < 1 and lefts.append(agent.body.center_y)
    agent.pace()
    stage.run(30)
    assert len(lefts) > 3 and lefts == pytest.approx([144] * len(lefts), abs=2)


def test_it_paces_on_outside_boundaries_that_it_cannot_get_back_to():
    stage = staged("...#S....")
    agent = add(stage)
    agent.body.boundary_left, agent.body.boundary_right = 0, 90
    agent.pace()
    stage.run(1)
    assert span(stage, agent.body)[:2] == pytest.approx((128, 288), abs=2.7)


def test_it_sets_off_the_way_that_its_sprite_was_going():
    stage, worm = staged("....S...."), Box(20, 20, 144, 16)
    worm.change_x = -2
    stage.crowd.add(worm, stage.nav, speed=120).pace()
    stage.run(0.5)
    assert worm.center_x == pytest.approx(84, abs=2.1)


def test_a_pacer_with_no_room_stands():
    stage = staged("S", tile_locked=True)
    agent = add(stage)
    agent.pace()
    assert span(stage, agent.body, 2) == (6, 26, 6, 26)
    with pytest.raises(InvalidValueError, match='"x" or "y"'):
        agent.pace(axis="z")


# Lists.


@both_ways_of_moving
@pytest.mark.parametrize("count", [1, 10])  # Many share a field.
def test_the_target_is_the_nearest_by_route(tile_locked, count):
    chance = random.Random(count)
    for _ in range(8):
        walls = np.array([[chance.random() < 0.3 for _ in range(16)] for _ in range(12)])
        stage = staged(NavGrid.from_walls(walls, cell_size=32), tile_locked)
        cells = chance.sample([(int(x), int(y)) for y, x in np.argwhere(~walls)], count + 5)
        coins = sprites_at(*map(stage.grid.center_of, cells[count:]))
        agents = [add(stage, stage.grid.center_of(cell)) for cell in cells[:count]]
        for agent in agents:
            agent.speed = 0
            agent.chase(coins)
        stage.run(0.2)
        for agent, cell in zip(agents, cells, strict=False):
            paths = [stage.nav.find_path(cell, goal) for goal in cells[count:]]
            costs = [path.cost if path else math.inf for path in paths]
            assert costs[coins.index(agent.target)] == pytest.approx(min(costs))


@pytest.mark.parametrize("mode", ["free", "tiles", "platformer"])
@pytest.mark.parametrize("as_list", [False, True])
def test_it_collects_every_coin_and_then_waits_for_more(mode, as_list):
    if mode == "platformer":
        _, stage, agent = side_on("...S........\n############")
    else:
        stage = staged(open_ground(24, 5), mode == "tiles")
        agent = add(stage, (240, 80))
    coins, taken = sprites_at((656, 80), (112, 80), (400, 80)), []
    agent.on_arrive = lambda agent: (taken.append(agent.target.center_x), agent.target.kill())
    bodies = list(coins) if as_list else coins
    agent.chase(bodies)
    assert all(agent.state != "idle" or not coins for _ in stage.frames(6))
    assert (taken, agent.state, agent.target) == ([112, 400, 656], AgentState.IDLE, None)
    coins.append(Box(16, 16, 496, 80))
    if as_list:
        bodies.append(coins[0])
    stage.run(2)
    assert taken[3:] == [496]


def test_it_turns_to_a_body_that_comes_nearer_and_drops_one_that_leaves_the_list():
    stage, (far, near) = staged(open_ground(40, 3)), sprites_at((1200, 48), (1250, 48))
    agent, players = add(stage, (400, 48)), [far, near]
    agent.chase(players)
    stage.run(0.3)
    assert agent.target is far
    near.center_x = 100
    stage.run(0.3)
    assert agent.target is near
    players.remove(near)
    stage.run(1 / 60)
    assert agent.target is far


def test_a_new_list_of_the_same_bodies_in_every_frame_is_the_same_order():
    stage, players, arrivals = staged(open_ground(20, 3)), sprites_at((400, 48), (600, 48)), []
    agent = add(stage, (48, 48))
    agent.on_arrive = arrivals.append
    for _ in stage.frames(4):
        agent.chase([*players])
    assert arrivals == [agent] and arcade.check_for_collision(agent.body, players[0])


def test_agents_in_their_own_list_go_after_one_another():
    stage = staged(open_ground(20, 3))
    agents = [add(stage, (x, 48)) for x in (48, 200, 600)]
    for agent in agents:
        agent.chase(agents)
    stage.run(0.1)
    assert [agent.target for agent in agents] == [agents[n].body for n in (1, 0, 1)]


def test_the_nearest_may_be_on_another_map():
    maps = MapSet({name: NavGrid([[1] * 30], cell_size=32) for name in ("town", "inn")})
    maps.add_link(("town", (1, 0)), ("inn", (0, 0)))
    stage, players = staged("."), sprites_at((900, 16), (100, 16))
    for player, name in zip(players, maps, strict=True):
        stage.crowd.avoid(player, map=name)
    stage.nav = MapSetNavigator(maps)
    agent = add(stage, (112, 16), map="town")
    agent.chase(players)
    stage.run(3)
    assert (agent.target, agent.map, agent.state) == (players[1], "inn", AgentState.ARRIVED)


@both_ways_of_moving
@pytest.mark.parametrize("seed", range(6))
def test_it_gets_away_from_all_of_them(tile_locked, seed):
    stage, chance, arrivals = staged(open_ground(40, 40), tile_locked), random.Random(seed), []
    angles = [chance.uniform(0, 1) + 2 * math.pi * n / 3 for n in range(3)]
    wolves = sprites_at(*((656 + 110 * math.cos(a), 656 + 110 * math.sin(a)) for a in angles))
    sheep = add(stage, (656, 656))
    sheep.on_arrive = arrivals.append
    sheep.flee(wolves, safe_distance=200)
    for _ in stage.frames(6):
        nearest = min(arcade.get_distance_between_sprites(sheep.body, each) for each in wolves)
        assert nearest > 40 and (sheep.state is not AgentState.ARRIVED or nearest >= 200)
    while wolves:
        assert (sheep.state, sheep.target, arrivals) == (AgentState.ARRIVED, None, [sheep])
        wolves.pop(0)
        stage.run(0.1)
    assert sheep.state is AgentState.IDLE
    wolves.append(Box(16, 16, sheep.body.center_x + 50, sheep.body.center_y))
    stage.run(4)
    assert arcade.get_distance_between_sprites(sheep.body, wolves[0]) >= 200


def test_a_platformer_between_two_threats_keeps_away_from_both():
    _, stage, agent = side_on("....S...........\n################")
    agent.flee(sprites_at((200, 128), (800, 128)), safe_distance=400)
    stage.run(3)
    assert span(stage, agent.body, 2)[:2] == pytest.approx((470, 530), abs=60)


@pytest.mark.parametrize("bodies", [(3, 4), "player", iter([]), {"a": 1}, None])
def test_what_is_no_body_and_no_list_of_them_is_refused(bodies):
    agent = add(staged("S"))
    for order in (agent.chase, agent.flee, lambda given: agent.chase_on_sight(given, distance=9)):
        with pytest.raises(InvalidTypeError, match="sprite"):
            order(bodies)
    assert agent.order is None


# Chasing on sight.

YARD = "S...........#.../............#.../............#.../................"


def guard_of(stage, player, **options):
    guard = add(stage, name="guard")
    guard.patrol([stage.start, stage.at(3, 0)])
    guard.chase_on_sight(player, **{"distance": 150, "give_up": 1, **options})
    return guard


@both_ways_of_moving
@pytest.mark.parametrize("as_list", [False, True])
@pytest.mark.parametrize("interruption", [None, "repeat", "resume", "save"])
def test_it_chases_what_it_sees_looks_where_that_was_and_goes_back(
    tile_locked, as_list, interruption
):
    stage = staged(YARD, tile_locked)
    players = sprites_at(stage.at(15, 0))
    watched = players if as_list else players[0]
    guard = guard_of(stage, watched)

    def run(seconds):
        for _ in stage.frames(seconds):
            if interruption == "repeat":
                guard.chase_on_sight(watched, distance=150, give_up=1)
        if interruption == "resume":
            order = guard.order
            guard.stop()
            guard.resume(order)
        elif interruption == "save":
            reloaded(stage.crowd, players=players)

    for _ in range(2):
        run(2)
        assert guard.target is None and guard.position[0] <= 112
        players[0].position = stage.at(6, 0)
        run(1.5)
        assert guard.target is players[0]
        players[0].position = stage.at(9, 0)
        run(0.1)
        players[0].position = stage.at(13, 0)
        run(1.2)
        assert (guard.target, guard.position) == (None, stage.at(9, 0))
        run(2.5)


def test_it_sees_only_within_its_cone_and_a_later_order_ends_the_watch():
    stage, player = staged(open_ground(20, 1)), Box(16, 16, 200, 16)
    guard = add(stage, (300, 16))
    guard.face((600, 16))
    guard.chase_on_sight(player, distance=150, angle=90, stop_distance=50)
    stage.run(1)
    assert (guard.target, guard.state) == (None, AgentState.IDLE)
    guard.face(player.position)
    stage.run(1)
    assert guard.state is AgentState.ARRIVED and guard.position[0] == pytest.approx(250, abs=1)
    guard.move_to((240, 16))
    stage.run(1)
    assert (guard.target, guard.position) == (None, (240, 16))


def test_when_its_target_dies_it_goes_back_at_once():
    stage = staged(YARD)
    players = sprites_at(stage.at(6, 0))
    guard = guard_of(stage, players[0], give_up=math.inf)
    stage.run(2)
    players[0].kill()
    stage.run(0.05)
    reloaded(stage.crowd)
    stage.run(2)
    assert guard.target is None and guard.position[0] <= 112 and guard.is_walking


def test_a_platformer_paces_until_it_sees_the_player():
    level, stage, agent = side_on("S.....c.......\n##############")
    player = level.hero((700, 128))
    agent.pace()
    agent.chase_on_sight(player, distance=math.inf)
    player.scale = 0.3
    player.bottom = 64
    assert span(stage, agent.body, 4)[1] <= 384 and agent.target is None
    player.position = 416, 150
    stage.run(3)
    assert agent.target is player and arcade.check_for_collision(agent.body, player)


def test_each_of_many_guards_notices_within_a_tenth_of_a_second():
    stage, player = staged(open_ground(40, 40)), Box(16, 16, -100, 0)
    guards = [add(stage, stage.at(2 * x, 2 * y)) for x in range(20) for y in range(20)]
    for guard in guards:
        guard.chase_on_sight(player, distance=math.inf)
    stage.run(0.25)
    player.position = 650, 650
    stage.run(0.1)
    assert {guard.target for guard in guards} == {player}


# Saving lists.


def test_a_restored_chaser_keeps_its_coin_and_does_not_arrive_again():
    stage, coins, arrivals = staged(open_ground(9, 3)), sprites_at((250, 48), (100, 48)), []
    agent = add(stage, (16, 48), name="thief")
    agent.on_arrive = arrivals.append
    agent.chase(coins)
    stage.run(1)
    data = stage.crowd.save({"coins": coins})
    for call in (stage.crowd.save, lambda: stage.crowd.restore(data)):
        with pytest.raises(InvalidValueError, match="lists="):
            call()
    stage.crowd.restore(data, {"coins": coins})
    stage.run(1)
    assert (agent.target, agent.state, arrivals) == (coins[1], AgentState.ARRIVED, [agent])
    fewer = sprites_at((250, 48))
    stage.crowd.restore(data, {"coins": fewer})
    stage.run(2)
    assert (agent.target, agent.state) == (fewer[0], AgentState.ARRIVED)


# Wandering in an area.


@both_ways_of_moving
@pytest.mark.parametrize("area", [(900, 1100, 40, 200), arcade.LRBT(900, 1100, 40, 200)])
def test_it_goes_to_its_area_and_strolls_all_over_that(tile_locked, area):
    stage, stops = staged(open_ground(40, 8), tile_locked), []
    agent = add(stage, (48, 48), name="cow")
    agent.on_arrive = lambda agent: stops.append(agent.position)
    agent.wander(area=area, pause=0, seed=1)
    stage.run(10)
    reloaded(stage.crowd)
    stage.run(30)
    xs, ys = np.array(stops[1:]).T
    assert 900 <= xs.min() < 950 and 1050 < xs.max() <= 1100
    assert 40 <= ys.min() < 90 and 150 < ys.max() <= 200


@both_ways_of_moving
def test_an_area_with_no_open_ground_is_no_path_until_it_has_some(tile_locked):
    stage, failures = staged("S..###", tile_locked), []
    agent = add(stage)
    agent.on_fail = failures.append
    agent.wander(area=(100, 190, 0, 32))
    stage.run(1)
    assert {agent.state for _ in stage.frames(5)} == {AgentState.NO_PATH} and failures == [agent]
    stage.grid.set_cost((3, 0), 1)
    stage.run(1)
    assert agent.state is not AgentState.NO_PATH and agent.position[0] >= 100


def test_a_platformer_wanders_in_an_area():
    _, stage, agent = side_on("S...........\n############")
    agent.wander(area=(400, 600, 0, 200), pause=0)
    stage.run(3)
    assert all(400 <= agent.body.center_x <= 600 for _ in stage.frames(10))
    agent.wander(area=(400, 600, 900, 1000))
    stage.run(3)
    assert agent.state is AgentState.NO_PATH


def test_a_wanderer_whose_ground_is_built_over_before_its_first_stroll():
    """With no budget, the walls have changed and the nodes have yet to follow."""
    stage = Stage(open_ground(30, 30), cell_size=32, crowd=Crowd(budget=0, deterministic=True))
    agent = add(stage, (400, 400), radius=20)
    stage.run(0.1)
    crate = stage.grid.add_world_obstacle(0, 800, 0, 800)
    agent.wander(radius=100, pause=0)
    stage.run(1)
    crate.remove()
    assert len({agent.position for _ in stage.frames(5)}) > 50


@pytest.mark.parametrize("order, options", [("chase", {}), ("chase_on_sight", {"distance": 900})])
def test_an_archer_turns_to_a_body_that_comes_clearly_nearer(order, options):
    stage, players = staged(open_ground(20, 7)), sprites_at((500, 112))
    agent = add(stage, (300, 112))
    getattr(agent, order)(players, stop_distance=220, **options)
    stage.run(1)
    players.append(Box(16, 16, 110, 112))
    stage.run(1)
    assert agent.target is players[0]
    players[1].center_x = 260
    stage.run(1)
    assert agent.target is players[1]


def test_a_wanderer_that_sees_a_body_at_once_still_comes_home():
    stage, players = staged(open_ground(30, 7)), sprites_at((800, 112))
    agent = add(stage, (48, 112))
    agent.wander(radius=60)
    agent.chase_on_sight(players, distance=900)
    stage.run(6)
    assert agent.target is players.pop()
    stage.run(10)
    assert math.dist(agent.body.position, (48, 112)) <= 60


def test_a_list_is_saved_by_the_name_of_another_with_the_same_bodies():
    stage, players = staged(open_ground(20, 7)), sprites_at((500, 112), (600, 112))
    agent = add(stage, (48, 112), name="wolf")
    agent.chase(list(players))
    stage.run(0.5)
    reloaded(stage.crowd, players=list(players))
    stage.run(4)
    assert agent.target is players[0] and agent.state is AgentState.ARRIVED


def test_a_watch_is_saved_just_after_its_target_has_left_the_list():
    stage, alive = staged(open_ground(20, 7)), sprites_at((500, 112))
    agent, players = add(stage, (48, 112), name="guard"), list(alive)
    agent.move_to((48, 48))
    agent.chase_on_sight(players, distance=900)
    stage.run(0.5)
    players.clear()
    reloaded(stage.crowd, players=players)
    stage.run(2)
    assert agent.body.position == pytest.approx((48, 48))
