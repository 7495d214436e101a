"""Two bodies avoid each other only if they share a collision group."""

import itertools
import math

import pytest

from navmesh_grid import AgentState, Crowd, NavigationError
from tests.agents.stage import Body, Stage, open_ground

ARRIVED = AgentState.ARRIVED
on_tiles_or_not = pytest.mark.parametrize("is_on_tiles", [False, True])


def staged(text, is_on_tiles):
    return Stage(text, crowd=Crowd(deterministic=True, tile_locked=is_on_tiles))


def least_gap(stage, agents, seconds):
    pairs = list(itertools.combinations([agent.body for agent in agents], 2))
    return min(math.dist(a.position, b.position) for _ in stage.frames(seconds) for a, b in pairs)


@on_tiles_or_not
@pytest.mark.parametrize(
    ("first", "second", "meet"),
    [
        ("default", "air", False),
        ((), (), False),
        ((), "default", False),
        ("air", "rai", False),
        ("air", ["air"], True),
        (("air", "default"), "default", True),
        ({"a", "b"}, ("b", "c"), True),
    ],
)
def test_two_in_a_corridor_pass_through_unless_they_share_a_group(is_on_tiles, first, second, meet):
    stage = staged("S.......G", is_on_tiles)
    one = stage.add(stage.start, radius=0.4, collision_groups=first)
    other = stage.add(stage.goal, radius=0.4, collision_groups=second)
    one.move_to(stage.goal)
    other.move_to(stage.start)
    assert (least_gap(stage, [one, other], 8 / 3.5 + 0.05) > 0.6) == meet
    assert (one.state is other.state is ARRIVED) != meet


@on_tiles_or_not
def test_bats_do_not_wait_for_walkers_at_a_door(is_on_tiles):
    def bat_trail(walkers):
        stage = staged("....#..../........./....#..../....#....", is_on_tiles)
        for x, y in itertools.islice(itertools.product((5, 6, 7), range(4)), walkers):
            stage.add(stage.at(x, y), radius=0.4, speed=1).move_to(stage.at(8 - x, y))
        stage.run(2)
        bat = stage.add(stage.at(0, 1), radius=0.4, collision_groups="air")
        bat.move_to(stage.at(8, 1))
        return stage.trail(bat)

    assert len(bat_trail(12)) == len(bat_trail(0))


@on_tiles_or_not
def test_each_group_has_its_own_places_round_a_target(is_on_tiles):
    stage, player = staged(open_ground(11, 11), is_on_tiles), Body((5.5, 5.5))
    stage.crowd.avoid(player, radius=0.4, collision_groups=("default", "air"))
    packs = [
        [stage.add(stage.at(x, y), radius=0.4, collision_groups=name) for y in (2, 4, 6, 8)]
        for x, name in ((0, "default"), (10, "air"))
    ]
    for agent in stage.crowd:
        agent.chase(player)
    stage.run(12)
    assert {agent.state for agent in stage.crowd} == {ARRIVED}
    assert all(least_gap(stage, pack, 0.1) > 0.6 for pack in packs)


@on_tiles_or_not
def test_ghosts_all_get_to_the_very_point(is_on_tiles):
    stage = staged(open_ground(9, 9), is_on_tiles)
    for y in range(9):
        stage.add(stage.at(0, y), collision_groups=()).move_to(stage.at(6, 4))
    stage.run(5)
    assert {(agent.state, agent.body.position) for agent in stage.crowd} == {(ARRIVED, (6.5, 4.5))}


@on_tiles_or_not
def test_an_avoided_body_bars_only_its_own_groups(is_on_tiles):
    stage = staged("S...G", is_on_tiles)
    stage.crowd.avoid(Body(stage.at(2, 0)), radius=0.5, collision_groups="ground")
    agent = stage.add(collision_groups="ground")
    agent.move_to(stage.goal)
    stage.run(5)
    assert agent.state is AgentState.STUCK
    agent.collision_groups = "air"
    stage.run(5)
    assert (agent.state, agent.collision_groups) == (ARRIVED, ("air",))


def test_on_tiles_a_cell_is_shared_only_between_groups():
    stage = staged("S..", True)
    walker, bat = stage.add(), stage.add(collision_groups="air")
    with pytest.raises(NavigationError, match="same cell"):
        stage.add(collision_groups=("air", "water"))
    bat.collision_groups = "default"
    stage.run(1)
    assert walker.cell != bat.cell


def test_too_many_groups_are_refused_but_unused_names_are_forgotten():
    stage = Stage(open_ground(3, 3))
    agents = [stage.add(collision_groups=f"squad {number}") for number in range(63)]
    with pytest.raises(NavigationError, match="63"):
        stage.add(collision_groups="one more")
    stage.crowd.remove(agents[0])
    stage.add(collision_groups="one more").move_to((2.5, 0.5))
    stage.run(2)
    assert [agent.body.position for agent in stage.crowd] == [stage.start] * 62 + [(2.5, 0.5)]


@pytest.mark.parametrize("groups", [None, 3, ["air", 1], b"air"])
def test_groups_must_be_names(groups):
    with pytest.raises(NavigationError, match="give names"):
        Stage("S").add(collision_groups=groups)


def test_on_tiles_a_ghost_is_touched_from_the_next_cell():
    stage = staged("S...G", True)
    agent = stage.add()
    agent.chase(stage.add(stage.goal, collision_groups=()))
    stage.run(3)
    assert (agent.state, agent.cell) == (ARRIVED, (3, 0))
