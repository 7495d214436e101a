"""One map of clearances for every size of body, against Shapely, scipy and maps made afresh."""

import itertools
import math
import tracemalloc

import arcade
import numpy as np
import pytest
import shapely
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from navmesh_grid import COMPILED, NavGrid, Navigator
from navmesh_grid.arcade import grid_from_sprites
from navmesh_grid.floor_plans.clearance_map import ClearanceMap
from navmesh_grid.floor_plans.plans import Models, Plans
from navmesh_grid.strict import internals
from tests.search.clearance_scenes import EXTENT, SIDE, TILE, Scene, false_blocks, random_wall

ARRAYS = ("of_nodes", "of_steps", "from_costly", "from_hazards", "costs", "shifts", "forbidden")
SUMMARIES = ("even", "plain", "tangled")
SEEDS = slice(None if COMPILED else 1)  # Uncompiled, each scene takes many seconds.


def random_body(chance, is_box):
    radius = chance.uniform(0.15 * TILE, 1.25 * TILE)
    longer = radius * chance.uniform(1, 1.8)
    return radius, tuple(chance.sample([radius, longer], 2)) if is_box else None


def random_edit(scene):
    chance, grid = scene.chance, scene.grid
    x, y = chance.randrange(SIDE - 1), chance.randrange(SIDE - 1)
    kind = chance.choice(["add", "remove", "move", "cost", "cost", "obstacle", "fence", "link"])
    if kind == "add":
        scene.walls.append(random_wall(chance))
    elif kind == "remove":
        scene.walls.remove(chance.choice(scene.walls))
    elif kind == "move":
        wall = chance.choice(scene.walls)
        wall.center_x, wall.angle = wall.center_x + chance.uniform(-40, 40), chance.uniform(0, 90)
    elif kind == "cost":
        grid.set_costs([(x, y), (x + 1, y)], chance.choice([0.5, 1.2, 3, 50, math.inf]))
    elif kind == "obstacle":
        grid.add_obstacle([(x, y)])
    elif kind == "fence":
        grid.add_fence(
            (x, y), chance.choice([(x + 1, y), (x, y + 1)]), one_way=chance.random() < 0.7
        )
    else:
        grid.add_link((x, y), (SIDE - 1, chance.randrange(SIDE)), one_way=chance.random() < 0.5)
    grid.sync()


def edges_of(plan):
    """Return every step and hop of a plan's graph as a matrix of costs, read one by one."""
    graph = plan.floor.graph
    size, links = graph.lattice.size, graph.outgoing
    costs = {(a, b): cost for a in filter(graph.is_open, range(size)) for b, cost in graph.exits(a)}
    for hop in zip(links.sources[: links.count], links.targets[: links.count], strict=True):
        costs[hop] = min(costs.get(hop, math.inf), graph.hop_cost(*hop))
    return csr_matrix(([*costs.values()], np.transpose([*costs])), (size, size))


@pytest.mark.parametrize("is_box", [False, True])
@pytest.mark.parametrize("seed", range(6)[SEEDS])
def test_every_step_is_clear_of_the_walls(seed, is_box):
    scene = Scene(seed, 25)
    radius, box = random_body(scene.chance, is_box)
    plan, shape = scene.plan(radius, box)
    ends = np.transpose(edges_of(plan).nonzero()).tolist()
    steps = shapely.linestrings(
        [[*map(plan.node_point, pair)] for pair in ends if pair[0] < pair[1]]
    )
    halves = (shape.half_x - 1e-3, shape.half_y - 1e-3) if is_box else None
    space = scene.space(shape.clearance - 1e-3, halves)
    shapely.prepare(space)
    assert len(steps) and shapely.covers(space, steps).all()


@pytest.mark.parametrize("is_box", [False, True])
@pytest.mark.parametrize("seed", range(10, 30)[SEEDS])
def test_whatever_has_an_eighth_of_a_tile_to_spare_is_connected(seed, is_box):
    scene = Scene(seed)
    for _ in range(3):
        assert false_blocks(scene, *random_body(scene.chance, is_box), TILE / 8)[1] == 0


@pytest.mark.parametrize("width", [1, 2, 3, 4, 5, 6])
@pytest.mark.parametrize("box", [None, (1, 1), (1, 0.7)])
def test_a_body_as_wide_as_a_winding_corridor_of_whole_tiles_goes_along_it(width, box):
    maze = ["..#...", "#.#.#.", "#...#."]
    text = "\n".join("".join(each * width for each in row) for row in maze for _ in range(width))
    scene = Scene(0, 1)
    scene.grid = NavGrid.from_text(text, cell_size=TILE)
    scene.nav, scene.plans = Navigator(scene.grid), Plans(internals(scene.grid), Models())
    internals(scene.grid).outlines.partial.add(0)  # So that even one tile is planned by outlines.
    half = width * TILE / 2
    for radius, fits in ((half, True), (half + 1, False)):
        halves = box and (radius * box[0], radius * box[1])
        plan, _ = scene.plan(min(halves or [radius]), halves)
        start, goal = plan.floor.locate(half, 5 * half), plan.floor.locate(11 * half, half)
        assert (
            min(start, goal) >= 0 and plan.finder.unit.connectivity.connects(start, goal)
        ) == fits


def test_a_disc_as_wide_as_a_tile_goes_round_bends_between_crates_with_cut_corners():
    walls = arcade.SpriteList(lazy=True)
    for y, row in enumerate(["..#...", "#.#.#.", "#...#."]):
        for x in (x for x, symbol in enumerate(row) if symbol == "#"):
            walls.append(crate := arcade.SpriteSolidColor(64, 64, 64 * x + 32, 160 - 64 * y))
            half = [(-32, -30), (-30, -32), (31, -32), (32, -31)]
            corners = [*half, *((-x, -y) for x, y in half)]
            crate.hit_box = arcade.hitbox.HitBox(corners, position=crate.position)
    nav = Navigator(grid_from_sprites(walls, (0, 384, 0, 192)))
    assert nav.find_world_path((32, 160), (352, 32), radius=32)


@pytest.mark.parametrize("seed", range(12)[SEEDS])
def test_searches_and_regions_agree_with_scipy_at_every_size(seed):
    scene = Scene(seed, 15)
    for _ in range(25):
        random_edit(scene)
    for _ in range(4):
        plan, _ = scene.plan(*random_body(scene.chance, seed % 3 == 2))
        if seed % 4 == 3:
            plan.set_penalties(np.random.default_rng(seed).choice([0.0, 4.0], (SIDE, SIDE)))
        edges, unit = edges_of(plan), plan.finder.unit
        nodes = np.unique(edges.nonzero()).tolist()
        for source in scene.chance.sample(nodes, min(len(nodes), 4)):
            costs = dijkstra(edges, indices=source)
            for target in scene.chance.choices(nodes, k=12):
                path = plan.finder.whole.paths.find(source, target)
                assert unit.connectivity.connects(source, target) == (costs[target] < math.inf)
                assert (path.cost if path else math.inf) == pytest.approx(costs[target])


@pytest.mark.parametrize("seed", range(12)[SEEDS])
def test_after_edits_it_is_what_a_new_one_would_be_and_so_is_a_copy(seed):
    scene, models = Scene(seed, 20), Models()
    layers, body = internals(scene.grid), random_body(scene.chance, seed % 3 == 2)
    kept, _ = scene.plan(*body)
    scene.plan(*body, Plans(layers, models))
    for _ in range(8):
        for _ in range(3):
            random_edit(scene)
        kept.catch_up_now()
        copied, fresh = (scene.plan(*body, Plans(layers, each))[0] for each in (models, Models()))
        expected = fresh.clearance_map.clearances
        for plan, name in itertools.product((kept, copied), ARRAYS + SUMMARIES):
            found = getattr(plan.clearance_map.clearances, name)
            assert np.allclose(found, getattr(expected, name), rtol=0, atol=1e-9), name
        for plan in (kept, copied):
            assert (edges_of(plan) != edges_of(fresh)).nnz == 0
            nodes = range(0, expected.lattice.size, 7)
            ours, theirs = ([*map(p.finder.unit.regions.of, nodes)] for p in (plan, fresh))
            assert ours == theirs


@pytest.mark.skipif(not COMPILED, reason="takes minutes uncompiled")
def test_thirty_sizes_share_one_map_and_take_little_more_memory(mocker):
    grid = NavGrid(np.ones((80, 80)), cell_size=TILE)
    nav, maps = Navigator(grid), mocker.spy(ClearanceMap, "__init__")
    tracemalloc.start()
    try:
        assert nav.find_world_path((99, 99), (EXTENT, EXTENT), radius=17)
        one = tracemalloc.get_traced_memory()[0]
        for radius in range(18, 48):
            assert nav.find_world_path((99, 99), (EXTENT, EXTENT), radius=radius)
        assert maps.call_count == 1 and tracemalloc.get_traced_memory()[0] < 1.5 * one
    finally:
        tracemalloc.stop()
