"""Which way an agent faces: `look_at`, `heading`, `direction` and `direction8`."""

import json
import math

import arcade
import pytest

from navmesh_grid import Crowd, NavigationError
from tests.agents.stage import Body, Stage, open_ground
from tests.search.reference import make_grid

EIGHT = ["up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"]
on_tiles_or_not = pytest.mark.parametrize("is_on_tiles", [False, True])


def staged(text, is_on_tiles, **rules):
    return Stage(text, crowd=Crowd(deterministic=True, tile_locked=is_on_tiles), **rules)


@on_tiles_or_not
@pytest.mark.parametrize("facing", [None, "left"])
@pytest.mark.parametrize("eighth", range(8))
def test_the_heading_is_clockwise_from_up(is_on_tiles, facing, eighth):
    stage, angle = staged(open_ground(9, 9), is_on_tiles), math.radians(45 * eighth)
    agent = stage.add((4.5, 4.5), facing=facing)
    agent.move_to((4.5 + 3 * round(math.sin(angle)), 4.5 + 3 * round(math.cos(angle))))
    stage.run(3)
    assert (agent.heading - 45 * eighth + 180) % 360 == pytest.approx(180)
    assert agent.direction8 == EIGHT[eighth] and agent.direction in EIGHT[eighth]


@on_tiles_or_not
def test_the_direction_turns_with_the_route(is_on_tiles):
    stage = staged("S.###/#..##/##..#/###.G", is_on_tiles, diagonals="never")
    agent = stage.add(speed=12)
    agent.move_to(stage.goal)
    for _ in stage.frames(1):
        vx, vy = agent.velocity
        if (vx == 0) != (vy == 0):
            assert agent.direction == agent.direction8 == ("right" if vx else "down")
    assert agent.direction == "right"


def test_a_side_step_does_not_change_the_direction():
    stage = Stage(open_ground(20, 5))
    agent = stage.add((1, 2.5))
    stage.crowd.avoid(Body((9, 2.5)), radius=0.5)
    agent.move_to((19, 2.5))
    assert {agent.direction for _ in stage.frames(8)} == {"right"}


@on_tiles_or_not
@pytest.mark.parametrize("facing", [None, "right"])
def test_it_looks_at_a_walking_agent_wherever_it_goes(is_on_tiles, facing):
    stage = staged(open_ground(15, 9), is_on_tiles)
    guard, thief = stage.add((1.5, 1.5), facing=facing), stage.add((13.5, 7.5))
    guard.look_at(thief)
    guard.move_to((13.5, 1.5))
    thief.move_to((1.5, 7.5))
    stage.run(0.3)
    for _ in stage.frames(4):
        (x, y), (to_x, to_y) = guard.body.position, thief.body.position
        assert guard.heading == pytest.approx(math.degrees(math.atan2(to_x - x, to_y - y)) % 360)
        assert guard.can_see(thief, angle=1) and guard.direction != "down"
    assert guard.direction == "left"
    guard.look_at(None)
    guard.move_to((13.5, 5.5))
    stage.run(2)
    assert guard.direction8 == "up"


def test_a_look_outlasts_steps_faces_options_and_a_restore():
    stage = staged(open_ground(9, 9), True)
    agent = stage.add((4.5, 0.5), name="guard")
    agent.look_at((4.5, 100))
    agent.face((0, 0))
    assert agent.step("right") and agent.direction == "up"
    agent.priority, agent.anchor = 1, (0, 0.1)
    stage.crowd.restore(json.loads(json.dumps(stage.crowd.save())))
    agent.move_to((8.5, 0.5))
    assert {agent.direction for _ in stage.frames(2)} == {"up"}


def test_a_look_ends_when_its_sprite_leaves_the_game():
    stage, sprites = Stage(open_ground(9, 9)), arcade.SpriteList(lazy=True)
    sprites.append(arcade.SpriteSolidColor(1, 1, 1, 8))
    agent = stage.add((1, 1))
    agent.look_at(sprites[0])
    agent.move_to((8, 1))
    stage.run(0.5)
    assert agent.direction == "up"
    sprites.pop()
    stage.run(0.5)
    assert agent.direction == "right"


def test_a_tank_turns_only_its_cone():
    stage = Stage(open_ground(9, 9))
    agent = stage.add((1, 1), forward_only=True, facing="right")
    agent.look_at((4, 8))
    agent.move_to((8, 1))
    for _ in stage.frames(3):
        assert agent.body.angle == 0 and agent.direction == "right"
        assert agent.can_see((4, 8), angle=1) and not agent.can_see((8.9, 1), angle=60)


def test_a_guard_notices_by_the_cone_of_its_look():
    stage, thief = Stage(open_ground(9, 9)), Body((1, 7))
    guard = stage.add((1, 1), forward_only=True, facing="down")
    guard.chase_on_sight([thief], distance=9, angle=40)
    stage.run(1)
    assert guard.target is None
    guard.look_at((1, 5))
    stage.run(1)
    assert guard.target is thief


def test_a_wall_hides_a_point():
    agent = Stage("S#./...").add()
    assert agent.can_see((0.9, 0.5)) and not agent.can_see((2.5, 1.5))
    assert not agent.can_see((0.9, 0.5), distance=1)


def test_each_step_on_hexagons_has_its_name():
    grid = make_grid([[1] * 5] * 5, ("hexagonal", "y", False))
    stage, names = Stage(grid, crowd=Crowd(tile_locked=True)), []
    for name in EIGHT:
        agent = stage.add(grid.center_of((2, 2)), speed=200)
        try:
            agent.step(name)
        except NavigationError:
            continue
        finally:
            stage.run(1)
            stage.crowd.remove(agent)
        names.append(agent.direction8 == name)
    assert names == [True] * 6


@pytest.mark.parametrize("target", ["north", 5, (1, math.nan)])
def test_a_bad_target_is_refused(target):
    agent = Stage("S..").add()
    with pytest.raises(NavigationError):
        agent.look_at(target)
    with pytest.raises(NavigationError, match="itself"):
        agent.look_at(agent)
