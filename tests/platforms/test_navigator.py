"""Questions to a PlatformNavigator, its edits, and what it refuses."""

import gc
import math
import pickle
import random
import weakref

import arcade
import pytest

from navmesh_grid import COMPILED, AgentState, Crowd, NavGrid, NavigationError, Navigator
from navmesh_grid.arcade import PlatformNavigator
from navmesh_grid.strict import internals
from tests.interrupting import interrupt, moments
from tests.platforms import levels, reference
from tests.platforms.levels import TILE, drawn, tile
from tests.platforms.playing import Play, judge
from tests.platforms.test_orders import STEPS, with_lift


def coin(column, row):
    return arcade.SpriteSolidColor(16, 16, (column + 0.5) * TILE, (row + 0.5) * TILE)


@pytest.mark.parametrize("seed", [2, 22, 49, 56][: 4 if COMPILED else 1])
def test_agents_get_wherever_a_player_can(seed):
    places = reference.places(levels.generated(seed, width=12))
    missed, trips, failures = judge(levels.generated(seed, width=12), places, random.Random(0), 4)
    assert trips == 12 and not missed and not failures


def test_the_top_of_the_map_with_ladders_needs_its_lift():
    level, top = levels.shipped("map_with_ladders"), (1000, 1024)
    assert Play(level).trip(top)
    level.lifts.clear()
    assert level.navigator().find_world_path(level.marks["S"], top) is None


@pytest.mark.parametrize(
    ("text", "is_passable"),
    [
        ("S....A\n#...##", True),
        ("S.....A\n#....##", False),
        ("...A\n...#\n...#\nS..#\n####", True),  # Higher than a jump: the engine's ramp does it.
        ("...A\n...#\n...#\n...#\nS..#\n####", False),
        ("S..\n#.#\n#.#\n#A#\n###", True),  # A shaft just as wide as the body.
        ("..A\n.##\n...\n..S\n.##", True),  # Out from under a ledge, and back on top.
        ("..A\n.--\n..S\n.==", True),  # The same, from the very brink.
    ],
)
def test_the_tutorials_hero_can_do_what_the_engine_allows(text, is_passable):
    level = drawn(text)
    assert (
        bool(level.navigator().find_world_path(level.marks["S"], level.marks["A"])) == is_passable
    )
    assert Play(level).trip(level.marks["A"]) == is_passable


def test_a_path_traces_its_arcs_clear_of_the_walls():
    level = drawn(STEPS)
    path, hero = level.navigator().find_world_path(level.marks["S"], level.marks["B"]), level.hero()
    assert (path.points[0], path.points[-1]) == (level.marks["S"], level.marks["B"])
    assert max(y for _, y in path.points) > level.marks["B"][1] + 20
    for hero.position in path.points:
        assert not hero.collides_with_list(level.walls)


def test_unreachable_lists_what_no_safe_move_touches():
    level = drawn("..........#.#\nS.........#.#\n######....###")
    level.walls.append(tile("#", 11, 3))
    on_the_way, overhead, too_high = coin(3, 1), coin(2, 4), coin(2, 6)
    in_the_pit, walled_in = coin(8, -2), coin(11, 1)
    coins = [on_the_way, too_high, overhead, in_the_pit, walled_in]
    missed = level.navigator().unreachable(level.marks["S"], coins)
    assert missed == [too_high, in_the_pit, walled_in]


def test_unreachable_counts_jumps_from_a_lift():
    level, above = with_lift(), coin(2, 10)
    assert level.navigator().unreachable(level.marks["S"], [above]) == []
    level.lifts.clear()
    assert level.navigator().unreachable(level.marks["S"], [above]) == [above]


def moves_of(nav):
    def listed(graph):
        def place(index):
            return graph.spots.at(index).kind, graph.spots.at(index).x, graph.spots.at(index).y

        spots = [spot for spot in graph.spots.all if spot.kind]
        moves = {(place(m.source), place(m.target), m.cost) for s in spots for m in s.moves}
        return moves | {(place(s.index), s.after >= 0 and place(s.after)) for s in spots}

    return internals(nav).ask(listed)


@pytest.mark.parametrize("seed", range(9, 15 if COMPILED else 10))
def test_after_edits_the_graph_is_what_a_new_one_would_be(seed):
    level, chance = levels.generated(seed), random.Random(seed)
    nav = level.navigator()
    for _ in range(6):
        column, row, letter = chance.randrange(18), chance.randrange(8), chance.choice("#c=H^")
        {"H": level.ladders, "^": level.hazards}.get(letter, level.walls).append(
            tile(letter, column, row)
        )
        chance.choice(level.walls).remove_from_sprite_lists()
        chance.choice(level.walls).center_y += TILE
        assert moves_of(nav) == moves_of(level.navigator())


def test_an_edit_redoes_only_the_moves_near_it():
    level = levels.generated(1, width=90 if COMPILED else 36)
    nav = level.navigator()

    def moves():
        return internals(nav).ask(
            lambda graph: {move for spot in graph.spots.all for move in spot.moves}
        )

    before = moves()
    level.walls.append(tile("c", 5, 6))
    redone = before ^ moves()
    assert redone and all(abs(move.from_x - 5.5 * TILE) < 9 * TILE for move in redone)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"gravity_constant": 0}, "gravity_constant is 0"),
        ({"jump_speed": -20}, "jump_speed is -20"),
        ({"move_speed": math.nan}, "move_speed is nan"),
        ({"climb_speed": 0}, "climb_speed is 0"),
        ({"gravity_constant": None}, "gravity_constant is needed"),
        ({"jumps": 0}, "jumps is 0"),
        ({"jumps": 5}, "jumps is 5; it must be from 1 to 4"),
        ({"jumps": 1.5}, "whole number"),
        ({"min_jump_speed": 21}, "at most jump_speed"),
        ({"max_fall": -1}, "max_fall is -1"),
        ({"one_way": "Bridges"}, "one_way holds"),
        ({"walls": arcade.PhysicsEngineSimple(coin(0, 0))}, "give a PhysicsEnginePlatformer"),
        ({"jump_speed": 900}, "and not in seconds"),
        ({"walls": arcade.SpriteList(lazy=True)}, "no walls"),
        ({"walls": "Platforms"}, "give a sprite list"),
        ({"ladders": [3]}, "ladders holds 3"),
        ({"hazards": arcade.SpriteSolidColor(4000, 4000)}, "fits nowhere"),
        ({"hazards": arcade.SpriteSolidColor(10, 10, math.inf)}, "too far away"),
        ({"hazards": arcade.SpriteSolidColor(10**6, 10**6)}, "the limits are"),
    ],
)
def test_bad_levels_are_refused(options, message):
    level = drawn(STEPS)
    with pytest.raises(NavigationError, match=message):
        PlatformNavigator(level.hero(), **{"walls": level.walls, "gravity_constant": 1, **options})


TOP_DOWN = {"radius": 5, "anchor": (0, -9), "terrain_speed": True, "any_angle": True}
TOP_DOWN |= {"facing": "up", "turn_speed": 90, "acceleration": 9, "driver": object()}


@pytest.mark.parametrize("option", TOP_DOWN)
def test_top_down_options_are_refused(option):
    play = Play(drawn(STEPS))
    with pytest.raises(NavigationError, match=f"{option}.* is only for top-down agents"):
        play.crowd.add(play.level.hero(), play.nav, **{option: TOP_DOWN[option]})
    with pytest.raises(NavigationError, match=f"{option}.* is only for top-down agents"):
        setattr(play.agent, option, TOP_DOWN[option])
    assert len(play.crowd) == 1 and play.trip(play.level.marks["A"])


def test_top_down_orders_and_other_bodies_are_refused():
    play = Play(drawn(STEPS))
    agent, other, flat = play.agent, play.level.hero(), Navigator(NavGrid([[1, 1]]))
    agent.move_to(play.level.marks["A"])
    for refused, message in [
        (lambda: agent.approach(flat.grid.add_obstacle([(1, 0)])), "Obstacle is only"),
        (lambda: agent.walk(flat.find_path((0, 0), (0, 0))), "walk is only"),
        (lambda: agent.chase(other, see_through=["glass"]), "see_through"),
        (lambda: agent.cell, "cell is only"),
        (lambda: agent.step("up"), "cannot step"),
        (lambda: play.crowd.move_group([agent], (0, 0)), "move_group is only"),
        (lambda: setattr(agent, "nav", flat), "cannot change between"),
        (lambda: play.crowd.add(arcade.SpriteSolidColor(9, 9), play.nav), "hit box of .* differs"),
        (lambda: Crowd(tile_locked=True).add(other, play.nav), "tile-locked"),
        (lambda: Crowd().add(other, flat), "needs a speed"),
        (lambda: play.nav.unreachable((3000, 0), []), "nowhere safe"),
        (lambda: pickle.dumps(play.nav), "cannot be pickled"),
    ]:
        with pytest.raises(NavigationError, match=message):
            refused()
    assert play.run(10, lambda: agent.state is AgentState.ARRIVED)


def test_a_crowd_survives_an_interruption_at_any_line():
    def make_action():
        nonlocal play
        play = Play(drawn("S....A\n##.###"))
        play.agent.move_to(play.level.marks["A"])
        play.level.walls.append(tile("c", 3, 1))
        return lambda: play.crowd.update(0.3)

    play = None
    for line in moments(make_action, 60 if COMPILED else 5):
        interrupt(make_action(), line)
        assert play.trip(play.level.marks["A"], 10), line


def test_a_dropped_level_is_freed_at_once():
    play = Play(with_lift())
    play.agent.chase(play.level.hero(play.level.marks["B"]))
    play.run(0.5)
    stage = play.crowd._supervisor._simulation._platformer.agents[0].level
    watched = [weakref.ref(each) for each in (play.nav, play.crowd, stage, stage.graph)]
    gc.disable()
    del play, stage
    alive = [each() for each in watched]
    gc.enable()
    assert alive == [None] * 4
