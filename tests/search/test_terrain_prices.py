"""What "wall" and "*" mean in a navigator's costs, and what a field does about ties and threats."""

import math

import numpy as np
import pytest

from navmesh_grid import NavGrid, Navigator, load_tiled
from tests.search.reference import INF, random_cell, random_costs


def test_star_opens_no_wall_and_no_door():
    grid = NavGrid.from_text("r.#~.", legend={"r": (1, "road"), "~": (INF, "water")})
    grid.add_obstacle([(4, 0)], terrain="door")
    cart = Navigator(grid, costs={"road": 1, "*": 5})
    assert [cart.cost_at((x, 0)) for x in range(5)] == [1, 5, INF, INF, INF]


def test_wall_stands_for_every_permanent_wall_that_is_not_named():
    grid = NavGrid.from_text("#h~.", legend={"h": (INF, "hedge"), "~": (INF, "water")})
    grid.add_obstacle([(3, 0)], terrain="door")
    ghost = Navigator(grid, costs={"wall": 2, "water": INF})
    assert [ghost.cost_at((x, 0)) for x in range(4)] == [2, 2, INF, INF]


def test_a_built_wall_stops_those_who_price_the_ground_and_gives_its_name_back():
    grid = NavGrid.from_text(".~.", legend={"~": (3, "mud")})
    pig, ghost = Navigator(grid, costs={"mud": 1}), Navigator(grid, costs={"wall": 4})
    for _ in range(2):
        grid.set_cost((1, 0), INF)
    assert (grid.terrain_at((1, 0)), pig.cost_at((1, 0)), ghost.cost_at((1, 0))) == ("wall", INF, 4)
    grid.set_cost((1, 0), 3)
    assert (grid.terrain_at((1, 0)), pig.cost_at((1, 0)), ghost.cost_at((1, 0))) == ("mud", 1, 3)


@pytest.mark.parametrize(
    ("costs", "farthest"),
    [({}, 0), ({"*": 1}, 0), ({"rail": 1}, 1), ({"wall": 1}, 3), ({"wall": 1, "ward": INF}, 1)],
)
def test_a_unit_passes_the_fences_that_it_prices(tmp_path, costs, farthest):
    lines = "".join(
        f'<object id="{number}" type="{name}" x="{x}" y="-8"><polyline points="0,0 0,48"/></object>'
        for number, (name, x) in enumerate([("rail", 32), ("rail", 64), ("ward", 66)], 1)
    )
    (tmp_path / "map.tmx").write_text(
        '<map version="1.10" orientation="orthogonal" width="4" height="1" tilewidth="32" '
        f'tileheight="32"><objectgroup name="Walls">{lines}</objectgroup></map>'
    )
    nav = Navigator(load_tiled(tmp_path / "map.tmx"), costs=costs)
    assert nav.find_path((0, 0), (3, 0), closest=True).cells[-1] == (farthest, 0)
    assert nav.find_world_path((16, 16), (112, 16), radius=8, closest=True).cells[-1][0] == farthest
    assert max(nav.field_of_view((0, 0), 9)) == (farthest, 0)


@pytest.mark.parametrize("diagonal_cost", [1, 2])
def test_a_field_takes_the_straightest_of_the_cheapest_ways(diagonal_cost):
    def length(path):
        return sum(map(math.dist, path.cells, path.cells[1:]))

    rng = np.random.default_rng(diagonal_cost)
    grid = NavGrid(random_costs(rng, 20, 15, [1], 0.1))
    grid.set_cost((12, 7), 1)
    nav = Navigator(grid, diagonal_cost=diagonal_cost)
    field = nav.distance_field([(12, 7)])
    assert np.array_equal(field.costs, field.costs.round())
    for _ in range(60):
        start = random_cell(rng, grid)
        if grid.cost_at(start) < INF and (path := field.path_from(start)):
            shortest = Navigator(grid, diagonal_cost=1.001 if diagonal_cost == 1 else 1.999)
            assert length(path) == pytest.approx(length(shortest.find_path(start, (12, 7))))


@pytest.mark.parametrize("covered", [[(6, 2)], [(x, y) for x in (5, 6, 7) for y in (1, 2, 3)]])
def test_a_threat_that_is_an_obstacle_is_still_fled(covered):
    grid = NavGrid(np.ones((5, 10)))
    grid.add_obstacle(covered)
    assert Navigator(grid).flee_field([(6, 2)]).path_from((4, 2)).cells[-1][0] == 0
