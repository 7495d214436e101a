import pytest

from demo_game.rules import GAMES
from demo_game.rules.game import Outcome
from navmesh_grid import AgentState
from tests.demo.playing import play

pytestmark = pytest.mark.slow  # Each game takes seconds to find its moves.

HIGH_GEM, LOW_GEM, HILLTOP, SPIKES = (29, 2), (23, 18), (14, 15), (6, 19)


@pytest.fixture
def game():
    return GAMES["cliffs"]()


@pytest.fixture
def alone(game):
    """The game with nobody in it but the hero."""
    while game.dwellers:
        game.crowd.remove(game.dwellers.pop().agent)
    return game


def cells_of(game, sprites):
    return [game.grid.cell_at(each.position) for each in sprites]


def has_arrived(game):
    return game.hero.agent is not None and game.hero.agent.state is AgentState.ARRIVED


def test_every_gem_is_reachable_but_one_needs_the_lift(game):
    hero, level = game.hero, game.level
    assert hero.nav.unreachable(hero.start, level.gems) == []
    level.lifts.pop()
    assert cells_of(game, hero.nav.unreachable(hero.start, level.gems)) == [HIGH_GEM]


def test_the_imps_can_follow_the_hero_to_every_gem(game):
    for imp in (each for each in game.dwellers if each.name.endswith("imp")):
        assert imp.agent.nav.unreachable(game.hero.start, game.level.gems) == []


def test_the_autopilot_wins(game):
    game.autopilot = True
    assert play(game, 120, lambda: game.outcome is Outcome.WON)
    assert game.summary().endswith("won, with 7 of 7 gems")


def test_a_click_sends_the_hero_up_the_lift(alone):
    alone.send(alone.grid.center_of(HIGH_GEM))
    assert play(alone, 30, lambda: alone.hero.action == "ride")
    assert play(alone, 30, lambda: has_arrived(alone))
    assert cells_of(alone, [alone.hero.body]) == [HIGH_GEM]
    assert HIGH_GEM not in cells_of(alone, alone.level.gems)
    assert alone.spikings == 0


def test_a_key_takes_over_in_the_middle_of_a_jump(alone):
    hero = alone.hero
    alone.send(alone.grid.center_of(HILLTOP))
    assert play(alone, 5, lambda: hero.action == "jump")
    x, y = hero.body.position
    alone.steer(-1, 0)
    play(alone, 0.1)
    assert not list(alone.crowd)
    assert hero.body.center_x == pytest.approx(x - 18)
    assert hero.body.center_y > y
    alone.steer(0, 0)
    play(alone, 2)
    assert (hero.agent, hero.action) == (None, "stand")


@pytest.mark.parametrize("rate", [20, 60, 144])
@pytest.mark.parametrize("clicked", [False, True])
def test_the_lift_moves_once_a_tick(alone, rate, clicked):
    (lift,) = alone.level.lifts
    before = lift.center_y
    if clicked:
        alone.send(alone.grid.center_of(HILLTOP))
    play(alone, 1, rate=rate)
    assert (alone.hero.agent is not None) == clicked
    assert lift.center_y == pytest.approx(before + 60 * lift.change_y)


def heights_for(game, *presses):
    """Hold each of some up or down keys for some seconds. Return the hero's heights, in tiles."""
    start, heights = game.hero.body.center_y, []
    for up, seconds in presses:
        game.steer(0, up)
        play(game, seconds, lambda: heights.append((game.hero.body.center_y - start) / 32), rate=60)
    return heights


def test_the_keys_make_low_and_double_jumps(alone):
    play(alone, 0.5)
    assert max(heights_for(alone, (1, 0.05), (0, 1))) < 1.5
    assert 2.5 < max(heights_for(alone, (1, 1), (0, 0.1))) < 3
    assert 5 < max(heights_for(alone, *[(1, 0.3), (0, 0.02)] * 3, (0, 1))) < 6


def test_the_keys_jump_up_through_a_plank_and_drop_through_it(alone):
    alone.hero.body.position = alone.grid.center_of((18, 17))
    play(alone, 0.5)
    up = heights_for(alone, (1, 0.3), (0, 0.02), (1, 0.3), (0, 1))[-1]
    assert up > 2 and heights_for(alone, (-1, 0.1), (0, 1))[-1] == pytest.approx(-up, abs=0.02)


def test_no_agent_meets_the_saw(alone):
    for cell in (LOW_GEM, HILLTOP) * 4:
        alone.send(alone.grid.center_of(cell))
        play(alone, 0.1)
        assert play(alone, 20, lambda: has_arrived(alone))
    assert alone.spikings == 0


def test_spikes_send_the_hero_to_the_start(alone):
    alone.steer(1, 0)
    assert play(alone, 5, lambda: alone.spikings, rate=60)
    assert alone.hero.body.position == alone.hero.start


def test_an_imp_knocks_the_hero_back_and_rests(game):
    assert play(game, 20, lambda: game.catches)
    assert [each.order for each in game.dwellers].count("stop") == 1
    play(game, 0.2)
    assert game.hero.body.center_y > game.hero.start[1] + 10


def test_the_rabbit_runs_from_the_hero(game):
    (rabbit,) = (each for each in game.dwellers if each.name == "rabbit")
    assert play(game, 1, lambda: rabbit.order == "wander")
    game.hero.body.position = rabbit.body.center_x - 10, rabbit.body.center_y + 30
    assert play(game, 1, lambda: rabbit.order == "flee")
    assert play(game, 10, lambda: rabbit.order == "wander")


def test_crates_cut_a_gem_off_until_one_is_removed(alone):
    x, y = LOW_GEM
    for cell in ((x - 1, y), (x + 1, y), (x, y - 1)):
        alone.toggle_crate(alone.grid.center_of(cell))
    assert cells_of(alone, alone.cut_off) == [LOW_GEM]
    alone.toggle_crate(alone.grid.center_of((x - 1, y)))
    assert alone.cut_off == []


@pytest.mark.parametrize("cell", [LOW_GEM, SPIKES, (1, 18), (12, 12), (25, 6), (3, 20)])
def test_no_crate_goes_where_the_room_is_needed(game, cell):
    game.toggle_crate(game.grid.center_of(cell))
    assert not game.level.crates
