"""A quick sample of the random scenes. CONTRIBUTING.md says how to play many."""

import pytest
import shapely

from navmesh_grid import Navigator
from tests.agents.random_scenes import KINDS, play
from tests.agents.random_scenes.blocked import blocked_scene, play_blocked
from tests.agents.random_scenes.playing import Game
from tests.agents.random_scenes.real_maps import real_floor
from tests.agents.random_scenes.scenes import chase_on
from tests.known_faults import check_faults, scene_case

SAMPLE = {
    "lone": range(120),
    "crowd": range(24),
    "pack": range(12),
    "maze": range(16),
    "genre": range(80),
    "heavy": range(60),
    "tank": range(60),
    "heavy_crowd": range(12),
}
LONE_KINDS = "lone", "heavy", "tank"
# Each of these shows a kind of fault that the sample is too small to meet.
RARE = {
    "a fleer has a narrow way past": ("lone", 4188),
    "a fleer's threat creeps into range": ("lone", 3943),
    "a fleer's threat stops within a cell": ("lone", 9013),
    "a door shuts on a partly covered cell": ("lone", 1108),
    "a door shuts between a chaser and its target": ("lone", 1344),
    "a chaser leaves a door where its target stands": ("lone", 4767),
    "a wide disc has a slanted gap": ("lone", 22426),
    "a door holds a chaser beside its target": ("lone", 24593),
    "one who awaits a route lies on another's goal": ("maze", 667),
    "two wedge at a junction": ("maze", 794),
    "a fleer could cross lava": ("crowd", 643),
    "two places overlap": ("crowd", 598),
    "a goal lies in a nook": ("crowd", 702),
    "a door shuts on one who is led": ("crowd", 2350),
    "four wedge on their way to one point": ("crowd", 2586),
    "a chaser has two ways round": ("crowd", 3277),
    "a door shuts on one who waits": ("crowd", 4847),
    "a chaser is pushed from a fallback goal": ("crowd", 4145),
    "a door wedges a wide body that is at rest": ("crowd", 20504),
    "one who has fled to the edge of lava is jostled": ("crowd", 20077),
    "a fleer is wedged between its threat and another": ("crowd", 21463),
    "a fence bars the side on which a body would be passed": ("crowd", 21816),
    "those behind a full ring go round it freely": ("crowd", 951),
    "a body that overlaps a door is pushed along it towards a wall": ("pack", 960007),
    "a file wedges itself in a bend": ("crowd", 70229),
    "a bystander bars a chaser's way round": ("crowd", 70133),
    "a door leaves a gap too narrow to step out into": ("lone", 82932),
    "a door shuts on some of a group that has arrived": ("crowd", 731032),
    "two wedge across a gap as they leave a door": ("crowd", 910126),
    "two chasers take turns at the last place": ("crowd", 911245),
    "chasers with no range are behind some with one, in a corridor": ("crowd", 910259),
    "a large pack is round a target with no size": ("crowd", 911130),
    "a chaser among others is on a target with no size": ("pack", 930131),
    "a group that shares a field is restored once it has gathered": ("genre", 930397),
    "a group's middle lies in lava": ("genre", 731089),
    "a door shuts on the thing that is approached": ("genre", 140),
    "a door shuts on one who stands by its thing": ("genre", 176),
    "backing off takes an archer out of view": ("genre", 1058),
    "a companion rests in a corridor": ("genre", 647),
    "one on a path of the game's is pushed behind lava": ("genre", 20356),
    "a knock-back is saved half way": ("genre", 849),
    "a group marches into a corridor": ("genre", 1897),
    "a heavy chaser rests in range of a target that walks": ("heavy", 3100098),
    "a door opens while one goes round a wall to a slot before it": ("heavy_crowd", 3100055),
    "a tank grazes the thing that it approaches": ("tank", 3200265),
    "a heavy body grazes a thing on the way to its slot": ("heavy", 3300459),
    "a heavy fleer is still coasting towards its threat": ("heavy", 3200348),
    "a heavy chaser's target turns at a wall": ("heavy", 3200375),
    "a heavy fleer swings round its threat": ("heavy", 3600272),
}
REAL_MAPS = ["kidscancode/maps/level1", "pydew-uzh/maps/town", "pydew-uzh/maps/forest"]


def cases_of(*kinds):
    sampled = [scene_case(kind, seed) for kind in kinds for seed in SAMPLE[kind]]
    return sampled + [scene_case(*scene, name) for name, scene in RARE.items() if scene[0] in kinds]


@pytest.mark.parametrize(("kind", "seed"), cases_of(*LONE_KINDS))
def test_the_contract_holds_for_one_agent(kind, seed):
    check_faults(kind, seed, play(KINDS[kind](seed)).faults)


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "seed"), cases_of(*sorted(SAMPLE.keys() - LONE_KINDS)))
def test_the_contract_holds_for_many_agents(kind, seed):
    check_faults(kind, seed, play(KINDS[kind](seed)).faults)


@pytest.mark.parametrize("seed", [*range(80), 100, 107, 325])
def test_what_failed_agents_say_stands_an_experiment(seed):
    assert not play_blocked(blocked_scene(seed))


@pytest.mark.parametrize("name", REAL_MAPS)
def test_a_chaser_catches_its_target_on_a_real_map(shared, name):
    floor = real_floor(shared / "tiled-maps" / f"{name}.tmx")
    assert not any(play(chase_on(floor, seed)).faults for seed in range(8))


@pytest.mark.parametrize("seed", range(60))
def test_a_path_for_a_radius_is_the_agents_own_and_clears_every_wall(seed):
    scene = KINDS["lone"](seed)
    role, nav = scene.roles[0], Navigator(scene.floor.grid)
    goal = role.goal or (role.target.route[-1] if role.target else role.start)
    path = nav.find_world_path(role.start, goal, radius=role.radius)
    assert shapely.LineString(path.points).distance(scene.floor.solid) > 0.99 * role.radius
    game = Game(scene)
    game.agents[0].move_to(goal)
    while game.agents[0].path is None:
        game.crowd.update(0)
    assert game.agents[0].path.points == path.points
