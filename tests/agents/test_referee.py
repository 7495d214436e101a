"""The referee of the random scenes passes an honest scene, and notices each way of spoiling it.

Each sabotage is a generator. It yields a scene, and is then sent a game of that scene to spoil.
"""

import contextlib
import math

import numpy as np
import pytest
import shapely

from navmesh_grid import AgentState, Explanation, NavGrid, Reason
from tests.agents.random_scenes import FAULTS, play
from tests.agents.random_scenes.floor import TILE, Floor
from tests.agents.random_scenes.maps import Plan, floor_of
from tests.agents.random_scenes.playing import Game, play_out
from tests.agents.random_scenes.script import Door, Role, Scene, Target
from tests.sabotage import Sabotages, after_each_update, hold, lie

PICTURE = """
............
............
............
............
............
............
#######....~
...........~
"""
MAP = PICTURE.split()
COSTS = {".": 1, "#": math.inf, "~": 200}
RADIUS, SPEED = 10, 160
FAR_DOOR = Door(0.1, 0.5, [(11, 0)], 0)
SABOTAGES = Sabotages()


def at(x, y):
    return (x + 0.5) * TILE, (len(MAP) - y - 0.5) * TILE


def scene_of(*roles, doors=(), **events):
    costs = np.array([[COSTS[letter] for letter in row] for row in MAP])
    cells = [(x, y) for y, x in np.ndindex(costs.shape)]
    tiles = {cell: shapely.Point(at(*cell)).buffer(TILE / 2, cap_style="square") for cell in cells}
    walls, lava = ([tiles[x, y] for x, y in cells if MAP[y][x] == letter] for letter in "#~")
    floor = Floor(NavGrid(costs, cell_size=TILE), tiles, walls, lava)
    return Scene(0, "drawn", floor, list(roles), list(doors), 20, False, **events)


def role(start, order="idle", goal=None, target=None, **options):
    return Role(at(*start), RADIUS, SPEED, order, options, goal and at(*goal), target)


def walker(start=(1, 1), goal=(9, 1)):
    return role(start, "move_to", goal)


def patroller():
    return role((1, 1), "patrol", (9, 1), points=[at(5, 4), at(9, 1)], mode="once", pause=0.5)


def wanderer():
    return role((2, 2), "wander", radius=2 * TILE, pause=(0.5, 2), seed=1)


def standing_at(x, y, radius=0):
    return Target([at(x, y)], 0, radius)


def pack(count=9):
    """More chasers than have room round a target."""
    target = standing_at(7, 3, RADIUS)
    starts = [(n // 5, n % 5) for n in range(count)]
    return scene_of(*(role(start, "chase", target=target, stop_distance=0) for start in starts))


def freeze(game, index, state):
    """Have an agent stay where it is, and give that state."""
    game.agents[index].stop()
    lie(game, index, state=state)


@SABOTAGES.causing("wall")
def a_disc_is_a_fifth_of_a_pixel_in_a_wall():
    game = yield scene_of(role((1, 5)))
    hold(game, game.agents[0].body, (at(1, 5)[0], 2 * TILE + RADIUS - 0.2))


@SABOTAGES.causing("wall")
def a_body_jumps_through_a_wall():
    game = yield scene_of(role((1, 5)))
    hold(game, game.agents[0].body, at(1, 7))


@SABOTAGES.causing("wall")
def one_who_leaves_a_door_brushes_a_wall():
    game = yield scene_of(role((1, 5)), doors=[Door(0, 1, [(1, 5)], 0)])
    hold(game, game.agents[0].body, (at(1, 5)[0], 2 * TILE + RADIUS - 1))


@SABOTAGES.causing("door")
def one_stays_in_a_shut_door():
    game = yield scene_of(role((3, 3)), doors=[Door(0.1, 5, [(3, 3)], 0)])
    hold(game, game.agents[0].body, at(3, 3))


@SABOTAGES.causing("acceleration")
def one_with_an_acceleration_sets_off_a_fifth_too_fast():
    heavy = walker()
    heavy.handling = {"acceleration": 200}
    game = yield scene_of(heavy)
    game.agents[0].acceleration = 240


@SABOTAGES.causing("sideways")
def a_tank_sets_off_before_it_has_turned():
    tank = walker()
    tank.handling = {"forward_only": True, "facing": "up", "turn_speed": 90}
    game = yield scene_of(tank)
    game.agents[0].forward_only = False


@SABOTAGES.causing("hazard")
def a_disc_is_half_a_pixel_on_lava():
    game = yield scene_of(role((10, 7)))
    hold(game, game.agents[0].body, (11 * TILE - RADIUS + 0.5, at(10, 7)[1]))


def overlap_by(game, share):
    (x, y), (first, second) = at(3, 3), game.agents
    hold(game, first.body, (x, y))
    hold(game, second.body, (x + 2 * RADIUS * (1 - share), y))


@SABOTAGES.causing("overlap")
def two_overlap_by_just_over_a_fifth():
    overlap_by((yield scene_of(role((3, 3)), role((4, 3)))), 0.21)


@SABOTAGES.causing("overlap")
def a_chaser_steps_into_a_target_that_is_walking():
    target = Target([at(3, 3), at(9, 3)], 40, RADIUS)
    game = yield scene_of(role((1, 3), "chase", target=target, stop_distance=0))

    def step_in():
        if game.referee.clock < 0.5:
            game.agents[0].body.position = game.targets[target].position

    after_each_update(game, step_in)


@SABOTAGES.causing("deep overlap")
def two_overlap_by_just_over_a_quarter():
    overlap_by((yield scene_of(role((3, 3)), role((4, 3)))), 0.26)


@SABOTAGES.causing("speed")
def one_walks_a_little_too_fast():
    game = yield scene_of(walker())
    game.agents[0].speed = 1.01 * SPEED


@SABOTAGES.causing("speed")
def a_knock_back_goes_much_too_far():
    game = yield scene_of(walker(), pushes=[(0, 0, (20, 0))])
    game.agents[0].push((100, 0))


@SABOTAGES.causing("velocity")
def one_that_walks_has_no_velocity():
    lie((yield scene_of(walker())), velocity=(0, 0))


@SABOTAGES.causing("velocity")
def one_that_stands_has_a_tiny_velocity():
    game = yield scene_of(role((1, 1)))
    lie(game, velocity=(1e-9, 0))
    game.frame()
    lie(game, velocity=(0, 0))


@SABOTAGES.causing("through threat")
def a_fleer_runs_past_its_threat():
    game = yield scene_of(role((2, 3), "flee", target=standing_at(4, 3), safe_distance=4 * TILE))
    game.agents[0].move_to(at(10, 3))


@SABOTAGES.causing("false arrival")
def one_stops_just_over_a_fifth_of_its_radius_short():
    game, (x, y) = (yield scene_of(walker())), at(9, 1)
    game.agents[0].move_to((x - 0.21 * RADIUS, y))


@SABOTAGES.causing("false arrival")
def one_stops_short_while_its_group_is_far_away():
    game, (x, y) = (yield scene_of(walker((8, 1)), walker((0, 7)), walker((1, 7)))), at(9, 1)
    game.agents[0].move_to((x - 2 * RADIUS, y))


@SABOTAGES.causing("false arrival")
def a_fleer_stays_next_to_its_threat_in_the_open():
    game = yield scene_of(role((4, 3), "flee", target=standing_at(3, 3), safe_distance=4 * TILE))
    freeze(game, 0, AgentState.ARRIVED)


@SABOTAGES.causing("false arrival")
def a_chaser_stops_behind_a_wall():
    game = yield scene_of(role((1, 7), "chase", target=standing_at(1, 5), stop_distance=3 * TILE))
    freeze(game, 0, AgentState.ARRIVED)


@SABOTAGES.causing("false arrival")
def an_archer_does_not_back_off():
    ranges = {"stop_distance": 4 * TILE, "keep_away": 2 * TILE}
    game = yield scene_of(role((4, 3), "chase", target=standing_at(3, 3), **ranges))
    freeze(game, 0, AgentState.ARRIVED)


@SABOTAGES.causing("false arrival")
def one_reaches_over_a_wall_that_it_could_go_round():
    approacher = role((1, 7), "approach", within=2 * TILE)
    approacher.thing = shapely.Point(at(1, 5))
    freeze((yield scene_of(approacher)), 0, AgentState.ARRIVED)


@SABOTAGES.causing("false arrival")
def a_group_swaps_its_places():
    game = yield scene_of(role((1, 1), "move_group", (8, 3)), role((1, 3), "move_group", (8, 3)))
    game.referee.goals.reverse()
    for agent, place in zip(game.agents, game.referee.goals, strict=True):
        agent.move_to(place)


@SABOTAGES.causing("false arrival")
def a_wanderer_says_so_as_it_walks():
    lie((yield scene_of(wanderer())), state=AgentState.ARRIVED)


@SABOTAGES.causing("false arrival")
def a_wanderer_strays_from_home():
    game = yield scene_of(wanderer())
    game.agents[0].wander(center=at(9, 3), radius=TILE, seed=1)


@SABOTAGES.causing("false arrival")
def a_patrol_pauses_away_from_its_stop_in_a_scene_with_a_door():
    game = yield scene_of(patroller(), doors=[FAR_DOOR])
    game.agents[0].patrol([at(4, 4), at(9, 1)], mode="once", pause=0.5)


@SABOTAGES.causing("false arrival")
def a_patrol_pauses_for_too_long():
    game = yield scene_of(patroller())
    game.agents[0].patrol([at(5, 4), at(9, 1)], mode="once", pause=1)


@SABOTAGES.causing("skipped stop")
def a_patrol_goes_straight_to_its_last_stop():
    game = yield scene_of(patroller(), doors=[FAR_DOOR])
    game.agents[0].move_to(at(9, 1))


@SABOTAGES.causing("false idle")
def one_drops_its_order():
    game = yield scene_of(walker())
    game.agents[0].stop()


@SABOTAGES.causing("false no path")
def one_gives_up_though_a_shut_door_is_not_in_its_way():
    game = yield scene_of(walker(), doors=[Door(0, 2, [(5, 1)], 0)])
    lie(game, state=AgentState.NO_PATH)
    while game.frame() < 1:
        pass
    game.agents[0] = game.agents[0].agent


@SABOTAGES.causing("false stuck")
def one_is_stuck_as_it_sets_off():
    lie((yield scene_of(walker(), role((3, 3)))), state=AgentState.STUCK)


@SABOTAGES.causing("restore")
def a_save_has_the_wrong_place():
    game = yield scene_of(walker(), saves_at=0.5)
    saved = game.crowd.save()
    game.crowd.save = lambda: saved


@SABOTAGES.causing("unfinished")
def one_never_sets_off():
    game = yield scene_of(walker())
    game.agents[0].speed = 0


@SABOTAGES.causing("unfinished")
def one_of_a_large_pack_waits_far_from_the_rest():
    freeze((yield pack()), 0, AgentState.MOVING)


@SABOTAGES.causing("free place")
def most_of_a_large_pack_wait_on_one_side():
    game, (x, y) = (yield pack(6)), at(7, 3)
    for index, agent in enumerate(game.agents[1:], 1):
        agent.move_to((x - (index + 1) * 2.2 * RADIUS, y))
        lie(game, index, state=AgentState.MOVING)


@SABOTAGES.causing("jitter")
def one_who_waits_in_a_pack_trembles():
    game = yield pack()
    while game.frame() < 10:
        pass
    body, frames = game.agents[min(game.waiting())].body, iter(range(10**6))
    x, y = body.position
    after_each_update(game, lambda: setattr(body, "position", (x + next(frames) % 2 / 10, y)))


@SABOTAGES.causing("not home")
def an_idle_one_stays_half_a_radius_from_home():
    game = yield scene_of(role((3, 3)))
    game.agents[0].push((RADIUS / 2, 0))


def _shut_in():
    """Return a scene in which a door keeps an agent waiting, in a corridor one tile wide."""
    floor = floor_of(Plan(np.ones((1, 9)), is_plain=True))
    walking = Role((TILE / 2, TILE / 2), RADIUS, SPEED, "move_to", goal=(8.5 * TILE, TILE / 2))
    return Scene(0, "corridor", floor, [walking], [Door(0, 2, [(4, 0)], 0)], 20, False)


@SABOTAGES.causing("wrong blame")
def one_blames_a_place_beside_the_door():
    game = yield _shut_in()
    blame = "the obstacle on cell (4, 0)."
    lie(game, why=Explanation(Reason.CUT_OFF, blame, (3.5 * TILE, 16), goal=(8.5 * TILE, 16)))


@SABOTAGES.causing("wrong blame")
def one_says_that_a_smaller_body_would_pass_the_door():
    game = yield _shut_in()
    blame = "It is 8 px wide. Beside it is the obstacle on cell (4, 0)."
    ends = {"point": (4 * TILE - 4, 16), "goal": (8.5 * TILE, 16)}
    lie(game, why=Explanation(Reason.TOO_NARROW, blame, width=8, **ends))


@pytest.mark.parametrize(("fault", "sabotage"), SABOTAGES)
def test_the_referee_notices(fault, sabotage):
    steps = sabotage()
    scene = next(steps)
    assert not play(scene).faults
    game = Game(scene)
    with contextlib.suppress(StopIteration):
        steps.send(game)
    assert fault in play_out(game).faults


def test_every_fault_has_a_sabotage():
    assert SABOTAGES.faults == FAULTS.keys()


def test_a_fleer_in_a_dead_end_is_cornered():
    fleer = role((1, 7), "flee", target=standing_at(3, 7), safe_distance=6 * TILE)
    outcome = play(scene_of(fleer))
    assert (outcome.states, outcome.faults) == ([AgentState.ARRIVED], {})


def test_a_patrol_may_pass_over_a_stop_that_a_door_has_cut_off():
    outcome = play(scene_of(patroller(), doors=[Door(0, 5, [(5, 4)], 0)]))
    assert (outcome.states, outcome.faults) == ([AgentState.ARRIVED], {})
