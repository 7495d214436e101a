"""The genre's moves. A player on Arcade's own engine makes each again, by the keys of a game."""

import itertools

import arcade
import pytest

from navmesh_grid import AgentState, NavigationError
from navmesh_grid.arcade import PlatformNavigator
from tests.platforms.levels import TILE, TUTORIAL, Level, Physics, drawn, set_track
from tests.platforms.playing import Play
from tests.platforms.trips.courses import block

WIDTH, HEIGHT = 40, 60
# Arcade 4 lands a body exactly, where 3.3 lifts it by quarters of a pixel and drops it by pixels.
PIXELS = 1e-9 if arcade.__version__.startswith("3.") else 1
FLOATY = Physics(0.5, 14, 5, 1)


class Boxes(Level):
    """A level of plain boxes, drawn as text. "~" is a one-way platform, and "v" hangs spikes."""

    def __init__(self, text, physics=TUTORIAL, **moves):
        super().__init__(physics, moves=moves)
        for row, line in enumerate(text.split()[::-1]):
            for column, letter in enumerate(line):
                x, y = (column + 0.5) * TILE, row * TILE
                if letter == "#":
                    self.walls.append(block(x, y + TILE / 2, TILE, TILE))
                elif letter == "H":
                    self.ladders.append(block(x, y + TILE / 2, TILE, TILE))
                elif letter in "~v":
                    sprites = self.one_way if letter == "~" else self.hazards
                    sprites.append(block(x, y + TILE - 8, TILE, 16))
                elif letter != ".":
                    self.marks[letter] = x, y + HEIGHT / 2

    def hero(self, position=None):
        return block(*(position or self.marks["S"]), WIDTH, HEIGHT)


def record(level, goal="A"):
    """Return the position and the upward speed of an agent, in each tick of a trip."""
    play = Play(level)
    ticks = [(*play.body.position, 0)]

    def note():
        ticks.append((*play.body.position, play.crowd.save()["agents"]["hero"]["rise"]))
        return play.agent.state is AgentState.ARRIVED

    play.agent.move_to(level.marks[goal])
    assert play.run(30, note) and play.is_at(level.marks[goal]) and not play.faults
    return ticks


def replay(level, ticks):
    """Have a player do the same, as far as the game allows. Return the speeds of its jumps."""
    player, solid, jumps = level.hero(), arcade.SpriteList(lazy=True), []
    engine, (gravity, jump, speed, _) = level.engine(player), level.physics
    engine.walls.append(solid)
    engine.enable_multi_jump(level.moves.get("jumps", 1))
    for (x, y, rise), (to_x, to_y, new_rise) in itertools.pairwise(ticks):
        player.change_x = to_x - x
        assert abs(player.change_x) <= speed + 1e-9
        if player.change_y <= 0:
            engine.can_jump()  # A game asks in each frame, which gives a player its jumps back.
        if new_rise > max(rise, 0):
            assert engine.can_jump()
            engine.jump(new_rise + gravity)
            jumps.append(player.change_y)
        drops = rise == 0 and new_rise < 0 and to_x == x
        solid.clear()
        if player.change_y - gravity <= 0 and not drops:
            below = (each for each in level.one_way if player.bottom >= each.top - 1)
            solid.extend(each for each in below if to_y - HEIGHT / 2 >= each.top - 1e-9)
        engine.update()
        assert player.position == pytest.approx((to_x, to_y), abs=PIXELS), (x, y)
    least = level.moves.get("min_jump_speed", jump)
    assert all(least - 1e-9 <= each <= jump + 1e-9 for each in jumps)
    return jumps


def has_path(level, goal="A"):
    return level.navigator().find_world_path(level.marks["S"], level.marks[goal]) is not None


HIGH_LEDGE = "...A ...# ...# ...# ...# S..# ####"
WIDE_PIT = "S.......A ##.....##"


@pytest.mark.parametrize("text", [HIGH_LEDGE, WIDE_PIT], ids=["height", "length"])
def test_a_double_jump_gets_where_a_single_one_does_not(text):
    assert not has_path(Boxes(text))
    level = Boxes(text, jumps=2)
    assert replay(level, record(level)) == [20, 20]


def test_each_further_jump_goes_farther_and_none_is_made_for_nothing():
    text = "S.........A ##.......##"
    assert not has_path(Boxes(text, jumps=2))
    level = Boxes(text, jumps=3)
    assert len(replay(level, record(level))) == 3
    level = Boxes("S....A ##.###", jumps=3)
    assert len(replay(level, record(level))) == 1


def test_a_second_jump_saves_one_that_is_knocked_into_a_pit():
    for jumps, is_saved in (1, False), (2, True):
        play = Play(Boxes("..S...... ###......", jumps=jumps))
        play.agent.push((170, 0), 0.15)
        play.run(3)
        assert (play.body.bottom > 0) == is_saved


@pytest.mark.parametrize("physics", [TUTORIAL, FLOATY])
def test_a_low_jump_passes_under_spikes_that_a_full_one_meets(physics):
    text = "########## vvvvvvvvvv .......... .S......A. ####..####"
    assert not has_path(Boxes(text, physics))
    level = Boxes(text, physics, min_jump_speed=3)  # The lowest jump does not get across.
    (speed,) = replay(level, record(level))
    assert 3 < speed < physics.jump


def test_one_that_cannot_jump_walks_and_falls():
    level = Boxes("S....B ###..# ....A. ######", TUTORIAL._replace(jump=0))
    assert replay(level, record(level)) == []
    assert not has_path(level, "B")


def test_one_that_cannot_jump_climbs_ladders_and_slopes_and_rides_lifts():
    level = drawn(
        "......H.A\n......H##\n......H..\n......H..\nS./##\\H..\n#########",
        TUTORIAL._replace(jump=0),
    )
    play = Play(level)
    assert play.trip(level.marks["A"]) and "jump" not in play.actions
    level = drawn("S.......A\n##.....##", TUTORIAL._replace(jump=0))
    level.add_lift((2, 0), (6, 0), 2)
    play = Play(level)
    assert play.trip(level.marks["A"]) and "jump" not in play.actions and not play.faults


def test_max_fall_takes_the_stairs():
    text = "..S.... ..##... ....... .....## ....... ...##.. A...... #######"
    for most, landings in (7 * TILE, 1), (2 * TILE, 3):
        level = Boxes(text, max_fall=most)
        ticks = record(level)
        replay(level, ticks)
        pairs = itertools.pairwise(ticks)
        heights = [ticks[0][1], *(b[1] for a, b in pairs if a[2] < 0 and b[2] == 0)]
        assert max(a - b for a, b in itertools.pairwise(heights)) <= most
        assert len(heights) - 1 >= landings
    assert not has_path(Boxes(text, max_fall=2 * TILE - 1))


def test_it_jumps_up_through_one_way_platforms_and_drops_through_them():
    text = "#.A.# #~~~# #...# #~~~# #.S.# #####"
    level = Boxes(text)
    assert len(replay(level, record(level))) == 2
    level.marks["S"], level.marks["A"] = level.marks["A"], level.marks["S"]
    assert replay(level, record(level)) == []


def test_a_one_way_platform_is_walked_on_walked_through_and_seen_through():
    level = Boxes("S....A ##~~##")
    assert {y for _, y, _ in record(level)} == {level.marks["S"][1]}
    level = Boxes("S.~~.A ######")
    assert {y for _, y, _ in record(level)} == {level.marks["S"][1]}
    assert Play(level).agent.can_see((3.5 * TILE, 3 * TILE))


def test_a_ladder_leads_through_a_one_way_platform():
    level = Boxes("...A ~~~~ .H.. .H.. .H.. SH.. ####", TUTORIAL._replace(jump=0), max_fall=TILE)
    level.ladders.append(block(1.5 * TILE, 5.5 * TILE, TILE, TILE))
    play = Play(level)
    assert play.trip(level.marks["A"]) and play.trip(level.marks["S"]) and not play.faults


def test_a_one_way_platform_that_moves_is_a_lift():
    level = Boxes("...A ...# .... .... .... .... .... S... ####")
    level.one_way.append(lift := block(1.5 * TILE, 2 * TILE, 2 * TILE, 16))
    set_track(lift, (lift.center_x, 8 * TILE), 2)
    level.saws.append(lift)  # So the test's game moves it.
    play = Play(level)
    assert play.trip(level.marks["A"]) and "ride" in play.actions and not play.faults


def test_a_one_way_platform_holds_an_agent_wherever_the_player_is():
    level = Boxes("S.. ~~~ .A. ###")
    player, solid = level.hero(level.marks["A"]), arcade.SpriteList(lazy=True)
    engine = arcade.PhysicsEnginePlatformer(player, None, 1, None, [level.walls, solid])
    play = Play(level, PlatformNavigator(level.hero(), engine, one_way=level.one_way))
    play.run(0.5)
    assert play.is_at(level.marks["S"])
    solid.extend(level.one_way)  # The player has jumped on top.
    assert play.trip(level.marks["A"], 2) and play.trip(level.marks["S"], 2)


def test_a_navigator_follows_its_engine():
    level = Boxes("...#... ...#... ...#... ...#... S..#..A #######", FLOATY)
    gate = arcade.SpriteList(lazy=True)
    for wall in [each for each in level.walls if each.bottom >= TILE]:
        level.walls.remove(wall)
        gate.append(wall)
    engine = arcade.PhysicsEnginePlatformer(level.hero(), walls=[level.walls, gate])
    play = Play(level, PlatformNavigator(level.hero(), engine, jump_speed=14))
    assert repr(play.nav) == "<PlatformNavigator: gravity 0.5, jump 14, speed 5>"
    assert not play.trip(level.marks["A"])
    engine.walls.remove(gate)
    assert play.trip(level.marks["A"]) or play.run(5, lambda: play.is_at(level.marks["A"]))
    engine.walls.append(gate)
    assert not play.nav.find_world_path(level.marks["A"], level.marks["S"])
    engine.ladders.append(level.ladders)
    level.ladders.extend(block(4.5 * TILE, (row + 0.5) * TILE, TILE, TILE) for row in range(1, 7))
    assert play.trip(level.marks["S"]) and "climb" in play.actions


@pytest.mark.parametrize("option", ["platforms", "ladders", "gravity_constant"])
def test_what_an_engine_has_cannot_be_given_with_it(option):
    level = Boxes(WIDE_PIT)
    value = 1 if option == "gravity_constant" else level.ladders
    with pytest.raises(NavigationError, match=f"{option} was given together with an engine"):
        PlatformNavigator(level.hero(), level.engine(level.hero()), **{option: value})


def test_enemies_that_are_walls_or_hazards_to_the_player_are_none_to_each_other():
    level = Boxes("S...B...A #########")
    play, other, enemies = Play(level), level.hero(level.marks["B"]), arcade.SpriteList(lazy=True)
    enemies.extend([play.body, other])
    play.agent.nav = PlatformNavigator(
        other, [level.walls, enemies], hazards=enemies, gravity_constant=1
    )
    play.crowd.add(other, play.agent.nav)
    assert play.trip(level.marks["A"], 3) and "jump" not in play.actions


def test_an_agent_stands_on_a_hit_box_that_repeats_a_point_if_the_player_does():
    level = Boxes("S..A ####")
    for wall in level.walls[:2]:
        wall.hit_box = arcade.hitbox.HitBox(
            [*wall.hit_box.points, wall.hit_box.points[0]], wall.position
        )
    play, player = Play(level), level.hero()
    play.move_lifts = level.engine(player).update
    play.run(0.1)
    assert play.body.center_y == pytest.approx(player.center_y, abs=1)


def test_a_start_that_is_sunk_in_the_floor_has_the_way_that_the_engine_gives_it():
    level = Boxes("S..A #### #### ####")
    path = level.navigator().find_world_path((TILE, 2.2 * TILE), level.marks["A"])
    assert path.points[-1] == level.marks["A"]
    assert level.navigator().find_world_path(level.marks["A"], (TILE, 1.5 * TILE)) is None


def test_a_long_slope_is_one_walk():
    level = Level(TUTORIAL)
    level.walls.append(block(240, 16, 480, 32))
    for step in range(4):
        x, y = 208 - 32 * step, 48 + 32 * step
        level.walls.append(block(x, y, 32, 32, corners=[(-16, -16), (16, -16), (-16, 16)]))
        level.walls.append(block((x - 16) / 2, y, x - 16, 32))
    level.hero = lambda position=None: block(*(position or (48, 175)), 24, 30)
    play = Play(level)
    assert play.trip((432, 47)) and play.trip((48, 175))
    assert set(play.actions) <= {"walk", "stand"} and play.actions.count("walk") <= 2


@pytest.mark.parametrize("enemy", ["enemies/slimeBlock", "animated_characters/zombie/zombie_idle"])
def test_a_pacer_with_cut_corners_keeps_to_its_one_way_platform(enemy):
    level = Boxes("..~~~~~..\n.........\n.........\n#########", TUTORIAL._replace(jump=0))
    level.hero = lambda *_: arcade.Sprite(f":resources:images/{enemy}.png", 0.5, 280, 330)
    level.marks["S"] = 280, 330
    play, turns = Play(level), []
    play.agent.on_arrive = turns.append
    play.agent.pace()
    assert not play.run(8, lambda: play.body.bottom < 4 * TILE - 1) and len(turns) >= 5


def test_a_point_just_above_a_one_way_platform_means_its_top():
    level = Boxes("..~~~..\nS......\n#######")
    play = Play(level)
    play.agent.move_to((220, 3 * TILE + 10))
    assert play.run(5, lambda: play.agent.state is AgentState.ARRIVED)
    assert play.body.bottom == pytest.approx(3 * TILE, abs=1)


@pytest.mark.parametrize(("width", "speed"), [(40, 5), (16, 10), (24, 12)])
def test_a_pacer_turns_with_its_front_at_the_drop_however_far_apart_the_spots_are(width, speed):
    level = Boxes("....S.....\n..######..", TUTORIAL._replace(speed=speed))
    level.hero = lambda *_: block(*level.marks["S"], width, HEIGHT)
    play, sides = Play(level), []
    play.agent.pace()
    play.run(5, lambda: sides.extend((play.body.left, play.body.right)))
    assert (min(sides), max(sides)) == pytest.approx((2 * TILE, 8 * TILE), abs=0.1)
