"""Features that each work alone, in the combinations that once broke them."""

import json
import math
import random

import arcade
import numpy as np
import pytest
import shapely

from navmesh_grid import (
    AgentState,
    Crowd,
    InvalidValueError,
    MapSet,
    MapSetNavigator,
    NavGrid,
    Navigator,
)
from navmesh_grid.arcade import PlatformNavigator, SpriteObstacles
from tests.agents.maps import grid_on
from tests.agents.stage import Body, Stage, Walls, open_ground, positions

ARRIVED, NO_PATH = AgentState.ARRIVED, AgentState.NO_PATH
both_ways_of_moving = pytest.mark.parametrize("tile_locked", [False, True])


def staged(text, tile_locked=True, **rules):
    return Stage(text, crowd=Crowd(deterministic=True, tile_locked=tile_locked), **rules)


def two_maps():
    maps = MapSet({name: NavGrid(np.ones((12, 12))) for name in ("town", "inn")})
    maps.add_link(("town", (11, 0)), ("inn", (0, 0)))
    return maps


def play(crowd, seconds):
    for _ in range(round(60 * seconds)):
        crowd.update(1 / 60)


@pytest.mark.parametrize("seed", range(3))
def test_new_orders_on_a_set_of_maps_while_a_door_opens(seed):
    maps, crowd, chance = two_maps(), Crowd(deterministic=True, budget=0), random.Random(seed)
    nav, door = MapSetNavigator(maps), None
    agents = [crowd.add(Body((0.5, 0.5 + y)), nav, speed=6, map="town") for y in range(12)]
    for _ in range(8):
        door = door.remove() if door else maps["town"].add_obstacle([(6, 6)])
        for agent in agents:
            point = chance.uniform(1, 11), chance.uniform(1, 11)
            agent.move_to(point, map=chance.choice(["town", "inn"]))
        play(crowd, 1)
    for y, agent in enumerate(agents):
        agent.move_to((3.5, 0.5 + y), map="inn")
    play(crowd, 15)
    assert {(agent.map, agent.state) for agent in agents} == {("inn", ARRIVED)}


def test_a_wide_unit_is_refused_a_set_with_a_map_that_it_cannot_be_on():
    hexagons = grid_on("hex rows", np.ones((9, 9)))
    for other in (hexagons, NavGrid(np.ones((1, 99)))):
        with pytest.raises(InvalidValueError, match="the map 'field'"):
            MapSetNavigator(MapSet({"inn": NavGrid(np.ones((3, 3))), "field": other}), size=2)


@pytest.mark.parametrize("layout", ["square", "oblong", "isometric", "hex rows", "hex columns"])
@pytest.mark.parametrize(("steps", "whole"), [(0.4, 0), (0.5, 1), (1.5, 2), (2.5, 3), (2.6, 3)])
def test_a_tile_locked_push_goes_the_nearest_number_of_steps(layout, steps, whole):
    stage = staged(grid_on(layout, np.ones((12, 12))))
    start = np.array(stage.at(*(first + 4 for first in stage.grid.origin)))
    agent, step = stage.add(tuple(start), speed=100), np.array(stage.grid.geometry.u_axis)
    agent.push(tuple(step * steps))
    stage.run(0.25)
    assert agent.position == pytest.approx(start + whole * step)


def test_a_jam_round_a_wide_unit_that_is_leaving_a_wall():
    stage = staged("......#.../....##...#/........../...#...#../.#.......#/#####.....")
    door = stage.grid.add_obstacle([(9, 4), (7, 1)], terrain="door")
    wide = Navigator(stage.grid, size=2)
    guard = Navigator(stage.grid, diagonals="never", costs={"door": 2})
    walker = stage.add(stage.at(8, 4), speed=3.75)
    stage.add(stage.at(7, 2), speed=3.75)
    stage.add(stage.at(5, 3), nav=wide, speed=3.75, priority=1)
    stage.add(stage.at(9, 3), speed=1.875)
    stage.add(stage.at(7, 1), nav=guard, speed=3.75).move_to(stage.at(0, 4))
    cart = stage.add(stage.at(8, 2), nav=wide, speed=3.75)
    cart.move_to(stage.at(0, 1))
    stage.run(0.5)
    walker.move_to(stage.at(9, 2))
    door.remove()
    stage.run(20)
    assert len({agent.cell for agent in stage.crowd}) == 6
    assert AgentState.MOVING not in (walker.state, cart.state)


def test_a_body_that_is_put_on_another_in_a_sealed_cell_gets_a_cell_of_its_own():
    stage = staged(".#...")
    inside, outside = stage.add(stage.at(0, 0)), stage.add(stage.at(4, 0))
    outside.body.position = inside.body.position
    assert all(inside.cell != outside.cell for _ in stage.frames(2))


DEAD_END = "...#####/.......#/...#####"


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("player_speed", [1, 4, 12])
@pytest.mark.parametrize("goal", [(6, 1), (5, 1)])
def test_npcs_back_out_of_a_dead_end_for_a_stepping_player(count, player_speed, goal):
    stage = staged(DEAD_END, diagonals="never")
    player = stage.add(stage.at(5, 1), speed=player_speed)
    assert not player.step("up")
    npcs = [stage.add(stage.at(0, y)) for y in range(count)]
    for npc in npcs:
        npc.move_to(stage.at(*goal))
    stage.run(5)
    for _ in stage.frames(12):
        player.step("left")
    assert player.cell[0] <= 2  # It is in the room, where it can walk round whoever is left.
    player.move_to(stage.at(0, 1))
    stage.run(12)
    assert goal in {npc.cell for npc in npcs}


@pytest.mark.parametrize("reason", ["idle", "posted", "outranks"])
def test_an_npc_that_is_meant_to_bar_the_way_stays_there(reason):
    stage = staged(DEAD_END, diagonals="never")
    player, npc = stage.add(stage.at(5, 1)), stage.add(stage.at(4, 1))
    assert not player.step("left")
    if reason != "idle":
        npc.priority = int(reason == "outranks")
        npc.move_to(stage.at(6 if npc.priority else 4, 1))
    stage.run(1)
    assert not any(player.step("left") for _ in stage.frames(5))
    assert npc.cell == (4, 1)


@pytest.mark.parametrize("flip", [slice(None), slice(None, None, -1)])
def test_discs_that_meet_beside_a_hazard_keep_out_of_the_walls(flip):
    rows = [row[flip] for row in ("....!", "#!#!#", "#!#.#", "..###")]
    stage = Stage(NavGrid.from_text("\n".join(rows), legend={"!": 30}))
    columns, walls = range(5)[flip], Walls(stage.grid)
    for (x, y), (to_x, to_y) in [((4, 0), (1, 1)), ((0, 3), (3, 0))]:
        agent = stage.add(stage.at(columns[x], y), radius=0.5, speed=3.75)
        agent.move_to(stage.at(columns[to_x], to_y))
    assert min(walls.distance(positions(stage.crowd)) for _ in stage.frames(4)) > 0.497


@pytest.mark.parametrize("layout", ["isometric", "staggered"])
def test_discs_that_spread_out_among_diamonds_keep_out_of_the_walls(layout):
    costs = np.ones((5, 5))
    costs[0, 1] = costs[2, 2] = math.inf
    stage = Stage(grid_on(layout, costs))
    geometry, (left, top) = stage.grid.geometry, stage.grid.origin
    centers = geometry.centers_of(np.argwhere(np.isfinite(costs))[:, ::-1] + (left, top))
    outlines = shapely.polygons(centers[:, None] + geometry.outline)
    rim = shapely.union_all(shapely.buffer(outlines, 1e-6, join_style="mitre")).boundary
    for _ in range(8):
        stage.add(stage.at(left, top + 1), radius=10, speed=120)
    gaps = (shapely.distance(rim, shapely.points(positions(stage.crowd))) for _ in stage.frames(3))
    assert min(map(min, gaps)) > 9.99


def test_a_disc_that_leaves_a_door_clips_no_corner():
    stage = Stage("...../##.##/##.##")
    agent, walls = stage.add((2.05, 2.5), radius=0.45), Walls(stage.grid)
    stage.run(0.1)
    stage.grid.add_obstacle([(x, 0) for x in range(5)])
    assert min(walls.distance(positions([agent])) for _ in stage.frames(2)) > 0.449
    assert agent.cell == (2, 1)


@both_ways_of_moving
def test_an_option_that_is_set_half_way_along_a_link_leaves_the_agent_on_it(tile_locked):
    stage = staged("S###G", tile_locked)
    stage.grid.add_link((0, 0), (4, 0), duration=2)
    agent = stage.add()
    agent.move_to(stage.goal)
    stage.run(1)
    agent.name = "ghost"
    stage.run(0.5)
    assert agent.position == pytest.approx((3.5, 0.5), abs=0.1)
    stage.run(1)
    assert (agent.position, agent.state) == (stage.goal, ARRIVED)


def test_a_path_that_ends_on_the_rim_can_be_walked():
    stage = Stage(open_ground(6, 4))
    agent = stage.add((1, 3), radius=0.75)
    agent.walk(stage.nav.find_world_path((1, 3), (4, 0)))
    stage.run(3)
    assert agent.state is ARRIVED and agent.position == pytest.approx((4, 0.75), abs=0.01)


def test_a_march_from_far_off_the_map_has_few_stages():
    stage = Stage(open_ground(6, 6))
    agent = stage.add((1e11, 0), name="late")
    stage.crowd.move_group([agent], stage.at(0, 0))
    assert len(stage.crowd.save()["agents"]["late"]["order"]["stages"]) < 5


def test_a_body_too_far_out_to_walk_is_refused():
    stage = Stage(open_ground(2, 2))
    agent = stage.add()
    for call in (stage.add, lambda point: stage.crowd.place(agent, point)):
        with pytest.raises(InvalidValueError, match="within 1e\\+12 of the origin"):
            call((0, 1e13))
    assert len(stage.crowd) == 1 and agent.body.position == stage.start


def test_callbacks_that_set_one_another_off_go_on_in_the_next_update():
    crowd, changes = Crowd(), []
    agent = crowd.add(Body((0.5, 0.5)), MapSetNavigator(two_maps()), speed=1, map="town")

    def go_back(agent):
        changes.append(agent.map)
        crowd.place(agent, (0.5, 0.5), map="inn" if agent.map == "town" else "town")

    agent.on_map_change = go_back
    go_back(agent)
    crowd.update(1 / 60)
    count = len(changes)
    crowd.update(1 / 60)
    assert 2 < count < len(changes) < 100


@both_ways_of_moving
@pytest.mark.parametrize("has_maps", [False, True])
@pytest.mark.parametrize("restores", [1, 2])
@pytest.mark.parametrize("order", ["chase", "archer", "follow", "approach", "flee", "move_to"])
@pytest.mark.parametrize("is_cut_off", [False, True])
def test_a_restore_repeats_no_callback(tile_locked, has_maps, restores, order, is_cut_off):
    stage, calls = staged(open_ground(16, 5), tile_locked), []
    stage.grid.add_obstacle([(8, y) for y in range(5 * is_cut_off)])
    crowd, player, where = stage.crowd, Body(stage.at(13, 2)), {"map": "town"} if has_maps else {}
    nav = MapSetNavigator(MapSet({"town": stage.grid})) if has_maps else stage.nav
    crowd.avoid(player, radius=0.3, name="player", **where)
    wolf = stage.add(stage.at(1, 2), nav=nav, name="wolf", **where)
    if order == "archer":
        wolf.chase(player, keep_away=3.125)
    else:
        getattr(wolf, order)(stage.at(12, 0) if order == "move_to" else player)
    stage.run(8)
    state, position = wolf.state, wolf.position
    assert state is (NO_PATH if is_cut_off and order != "flee" else ARRIVED)
    wolf.on_arrive = wolf.on_fail = calls.append
    for _ in range(restores):
        crowd.restore(json.loads(json.dumps(crowd.save())))
    assert {wolf.state for _ in stage.frames(4)} == {state}
    assert not calls and wolf.position == pytest.approx(position, abs=0.07)


def runners():
    floor = [arcade.SpriteSolidColor(320, 32, 160, 16)]
    nav, crowd = (
        PlatformNavigator(arcade.SpriteSolidColor(20, 28), floor, gravity_constant=1),
        Crowd(),
    )
    return crowd, [crowd.add(arcade.SpriteSolidColor(20, 28, 40, 46), nav, name=n) for n in "ab"]


def test_a_refused_restore_or_place_moves_no_body():
    crowd, (first, second) = runners()
    data = crowd.save()
    data["agents"]["a"]["position"] = data["agents"]["b"]["position"] = [200, 46]
    second.body.scale = 2
    for call in (lambda: crowd.restore(data), lambda: crowd.place(second, (200, 46))):
        with pytest.raises(InvalidValueError, match=r"hit box of .* differs"):
            call()
    assert first.body.position == second.body.position == (40, 46)


@pytest.mark.parametrize("height", [5000, 2e7])
def test_a_runner_that_is_put_high_above_the_level_falls(height):
    crowd, (agent, _) = runners()
    crowd.place(agent, (40, height))
    agent.move_to((200, 46))
    for _ in range(math.isqrt(2 * int(height)) // 600 + 2):
        crowd.update(10)
    assert agent.position[1] < 50


def test_a_villager_in_an_open_room_stays_when_the_player_bumps_into_it():
    stage = staged(open_ground(9, 5), diagonals="never")
    player, villager = stage.add(stage.at(5, 2)), stage.add(stage.at(0, 2))
    assert player.step("left")
    stage.run(1)
    villager.move_to(player.body.position)
    stage.run(5)
    assert not player.step("left")
    assert {villager.cell for _ in stage.frames(3)} == {(3, 2)}


def test_a_player_who_taps_once_a_second_gets_out_of_a_dead_end():
    stage = staged(DEAD_END, diagonals="never")
    player, npc = stage.add(stage.at(5, 1)), stage.add(stage.at(0, 1))
    assert not player.step("up")
    npc.patrol([stage.at(6, 1), stage.at(0, 0)])
    stage.run(2)
    for _ in range(12):
        player.step("left")
        stage.run(1)
    assert player.cell[0] <= 2


@both_ways_of_moving
def test_a_restored_turret_is_told_when_its_target_comes_back(tile_locked):
    stage, target, arrivals = staged(open_ground(20, 3), tile_locked), Body((3.5, 1.5)), []
    stage.crowd.avoid(target, radius=0.3, name="target")
    turret = stage.add((1.5, 1.5), speed=0, name="turret")
    turret.chase(target, stop_distance=3)
    stage.run(1)
    turret.on_arrive = arrivals.append
    stage.crowd.restore(stage.crowd.save())
    for x in (3.5, 12.5, 3.5):
        target.position = x, 1.5
        stage.run(2)
    assert arrivals == [turret]


@pytest.mark.parametrize("stray", [(2.95, 1.5), (3.0, 1.5), (1.5, 2.95), (1.5, 3.0)])
def test_a_walked_path_that_skims_a_wall_or_the_rim_keeps_the_disc_clear(stray):
    stage = staged("...#./...#./.....", tile_locked=False)
    elsewhere = Navigator(NavGrid.from_text(open_ground(9, 9), cell_size=1))
    agent, walls = stage.add((0.5, 0.5), radius=0.4), Walls(stage.grid)
    agent.walk(elsewhere.find_world_path(stray, (0.5, 2.5)))
    assert min(walls.distance(positions([agent])) for _ in stage.frames(5)) > 0.39
    assert agent.body.position != (0.5, 0.5)


def among_outlines(grid):
    """Put a small crate in a corner, so that bodies go by true outlines."""
    SpriteObstacles(grid, [arcade.SpriteSolidColor(2, 2, *grid.center_of(grid.origin))]).update()
    return grid


@pytest.mark.parametrize("has_outlines", [False, True])
@pytest.mark.parametrize("place", [(320, 80), (0, 80), (160, 0), (160, 160), (325, 80), (-5, 80)])
def test_a_companion_sees_a_leader_whose_middle_is_on_or_over_the_rim(has_outlines, place):
    grid = NavGrid(np.ones((5, 10)), cell_size=32)
    nav, crowd = Navigator(among_outlines(grid) if has_outlines else grid), Crowd()
    leader = arcade.SpriteSolidColor(32, 32, *place)
    crowd.avoid(leader)
    agent = crowd.add(arcade.SpriteSolidColor(20, 20, 160, 80), nav, speed=128)
    agent.follow(leader)
    play(crowd, 4)
    assert agent.state is ARRIVED


@pytest.mark.parametrize(("x", "state"), [(163, ARRIVED), (176, NO_PATH), (189, NO_PATH)])
def test_a_target_in_a_wall_is_in_range_only_from_the_side_where_it_shows(x, state):
    stage = Stage("/".join([".....#...."] * 5), cell_size=32)
    agent, ghost = stage.add((48, 80), speed=128), arcade.SpriteSolidColor(20, 20, x, 80)
    agent.chase(ghost, stop_distance=80)
    stage.run(4)
    assert agent.state is state


def test_a_wide_unit_among_outlines_takes_a_link_in_a_corner():
    costs = np.ones((6, 9))
    costs[0, 0] = costs[:, 4] = math.inf
    grid = among_outlines(grid_on("isometric", costs))
    (x, y), nav = grid.origin, Navigator(grid, size=2)
    grid.add_link((x + 1, y), (x + 6, y + 2))
    start, goal = (nav.geometry.center_of((x + column, y + 3)) for column in (1, 6))
    assert nav.find_world_path(start, goal, radius=25).links
    grid.add_obstacle([(x + 1, y)])
    assert nav.find_world_path(start, goal, radius=25) is None
    assert nav.find_world_path(start, goal, radius=2) is None
