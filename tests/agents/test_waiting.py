"""A body has one reason for waiting."""

import pytest

from navmesh_grid import Crowd
from navmesh_grid.kernels.inlined import codes
from tests.agents.stage import Stage, open_ground

both_ways_of_moving = pytest.mark.parametrize("tile_locked", [False, True])


def staged(text, tile_locked):
    return Stage(text, crowd=Crowd(deterministic=True, tile_locked=tile_locked))


def pose_of(agent):
    return agent._member.adapter.pose


def waiting(agent):
    return pose_of(agent).wait_reason, pose_of(agent).waits_for


@both_ways_of_moving
def test_it_waits_for_the_body_that_bars_its_way(tile_locked):
    stage = staged(open_ground(8, 1), tile_locked)
    agent, statue = stage.add(radius=0.5), stage.add(stage.at(3, 0), speed=0, radius=0.5)
    agent.move_to(stage.at(7, 0))
    stage.run(0.2)
    assert waiting(agent) == (codes.NOT_WAITING, codes.NOBODY)
    stage.run(4)
    assert waiting(agent) == (codes.BEHIND_BODY, pose_of(statue).number)


@both_ways_of_moving
def test_a_chaser_in_the_second_row_waits_for_a_place_by_its_target(tile_locked):
    stage = staged(open_ground(8, 1), tile_locked)
    target, *chasers = (stage.add(stage.at(x, 0), radius=0.5) for x in (7, 2, 0))
    target.speed = 0
    for chaser in chasers:
        chaser.chase(target)
    stage.run(10)
    assert waiting(chasers[1]) == (codes.FOR_SLOT, pose_of(target).number)


def test_it_waits_for_the_agent_that_is_coming_through_a_passage():
    stage = staged("...######.../............/...######...", tile_locked=False)
    first, second = stage.add(stage.at(3, 1)), stage.add(stage.at(11, 1))
    first.move_to(stage.at(11, 0))
    second.move_to(stage.at(0, 1))
    stage.run(1)
    assert waiting(second) == (codes.FOR_TURN, pose_of(first).number)
