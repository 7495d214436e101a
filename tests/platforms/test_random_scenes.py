"""A quick sample of the platformer's random scenes. CONTRIBUTING.md says how to play many."""

import os

import pytest

from navmesh_grid import COMPILED
from tests.known_faults import check_faults, scene_case
from tests.platforms.crowd_scenes.playing import Company
from tests.platforms.random_scenes.playing import Game
from tests.platforms.trips.playing import Trip

FIRST = int(os.environ.get("FIRST_SEED", 0))
COUNT = 400 if os.environ.get("HYPOTHESIS_PROFILE") == "long" else 16 if COMPILED else 1


@pytest.mark.parametrize(
    ("kind", "seed"), [scene_case("platformer", seed) for seed in range(FIRST, FIRST + COUNT)]
)
def test_states_are_true_once_the_game_settles(kind, seed):
    check_faults(kind, seed, Game(seed).play())


@pytest.mark.parametrize(
    ("kind", "seed"), [scene_case("trip", 5 * seed) for seed in range(FIRST, FIRST + 2 * COUNT)]
)
def test_one_that_has_a_path_arrives_unharmed(kind, seed):
    check_faults(kind, seed, Trip(seed).play())


def test_nobody_jumps_for_the_very_end_of_a_lift_that_is_about_to_turn():
    assert not Trip(61317).play()


COMPANIES = *range(FIRST, FIRST + COUNT // 2), 1300032  # In the last, an archer bobs on its ring.


@pytest.mark.parametrize(("kind", "seed"), [scene_case("company", seed) for seed in COMPANIES])
def test_a_company_keeps_apart_and_comes_to_rest(kind, seed):
    check_faults(kind, seed, Company(seed).play())
