"""Worlds whose maps overlap: by the empty rest of an infinite map's chunks, or by their tiles."""

import itertools
import json
import math

import numpy as np
import pytest

from navmesh_grid import Crowd, MapSetNavigator, load_tiled_maps
from tests.agents.stage import Body
from tests.search.reference import Reference, close
from tests.tiled.maps import layer, line, objects, point, props, tag, tile, tileset, tmx

CHUNK, PIXELS, WALL, FLOOR = 8, 16, 1, 2
TILES = tileset(
    tile(WALL, props(solid=True)), tile(3, props(cost=2)), tile(4, props(one_way="right"))
)


def finite(ids, *more):
    drawing = "/".join("".join(map(str, row)) for row in ids).replace("0", ".")
    return tmx(TILES, layer("G", drawing), *more, size=np.shape(ids)[::-1])


def infinite(ids, *more, first=(0, 0)):
    """Save tile ids as Tiled does, in whole chunks. The top-left id is at the cell `first`."""
    chunks = {}
    for (y, x), gid in np.ndenumerate(ids):
        (column, across), (row, down) = divmod(first[0] + x, CHUNK), divmod(first[1] + y, CHUNK)
        if gid:
            chunks.setdefault((column, row), np.zeros((CHUNK, CHUNK), int))[down, across] = gid
    size = {"width": CHUNK, "height": CHUNK}
    saved = [
        tag("chunk", ",".join(map(str, each.flat)), x=x * CHUNK, y=y * CHUNK, **size)
        for (x, y), each in chunks.items()
    ]
    ground = tag("layer", tag("data", *saved, encoding="csv"), name="G")
    return tmx(TILES, ground, *more, size=(5, 5), infinite=1)


@pytest.fixture
def world(tmp_path):
    """Load a world, given each map's text and the world's cell at which its cell (0, 0) lies."""

    def load(maps, **options):
        for name, (text, _) in maps.items():
            (tmp_path / f"{name}.tmx").write_text(text)
        listed = [
            {"fileName": f"{name}.tmx", "x": int(x * PIXELS), "y": int(y * PIXELS)}
            for name, (_, (x, y)) in maps.items()
        ]
        (tmp_path / "all.world").write_text(json.dumps({"type": "world", "maps": listed}))
        return load_tiled_maps(tmp_path / "all.world", **options)

    return load


def ids_of(drawing):
    return np.array([[int(each) for each in row] for row in drawing.split("/")])


def cut_up(rng, side, overlap):
    """Cut a walled square of random tiles into four maps, most of them infinite.

    Return its costs, the maps, and for each map the cells of the square that it has tiles on.
    """
    ids = np.pad(rng.choice([WALL, FLOOR, FLOOR, FLOOR, 3], (side - 2,) * 2), 1, constant_values=1)
    cuts = rng.integers(3, side - 3, 2).tolist()
    spans = [[range(cut + overlap), range(cut, side)] for cut in cuts]
    maps, owned = {}, {}
    for name, (xs, ys) in zip("abcd", itertools.product(*spans), strict=True):
        part, first = ids[np.ix_(ys, xs)], (0, 0)
        if rng.random() < 0.75:
            first = tuple(rng.integers(-2 * CHUNK, CHUNK, 2).tolist())
        text = finite(part) if first == (0, 0) else infinite(part, first=first)
        maps[name] = text, (xs[0] - first[0], ys[0] - first[1])
        owned[name] = list(itertools.product(xs, ys))
    return np.choose(ids - 1, [math.inf, 1, 2]), maps, owned


@pytest.mark.parametrize("overlap", [0, 2])
@pytest.mark.parametrize("seed", range(15))
def test_routes_are_those_of_the_picture_that_the_maps_make(world, seed, overlap):
    rng = np.random.default_rng(seed)
    costs, maps, owned = cut_up(rng, 14, overlap)
    nav = MapSetNavigator(world(maps), diagonals="never")
    whole = Reference(costs, diagonals="never")
    places = [(name, at) for name in owned for at in owned[name] if whole.cost(at) < math.inf]
    for pair in rng.integers(len(places), size=(25, 2)):
        ends = [places[each] for each in pair]
        route = nav.find_route(
            *((name, tuple(np.subtract(at, maps[name][1]).tolist())) for name, at in ends)
        )
        best = whole.from_cell(ends[0][1])[ends[1][1]]
        if not overlap:
            assert (route.cost if route else math.inf) == close(best)
        elif route:  # To change maps inside an overlap, a route must go to the rim of either.
            assert route.cost >= best - 1e-9
        else:
            shared = sum(ends[0][1] in each and ends[1][1] in each for each in owned.values())
            assert best == math.inf or shared


@pytest.mark.parametrize("tile_locked", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_an_agent_keeps_out_of_the_walls_of_every_map(world, seed, tile_locked):
    rng = np.random.default_rng(seed)
    costs, maps, owned = cut_up(rng, 14, 0)
    grids, whole = world(maps), Reference(costs, diagonals="never")
    start, goal = max(
        (
            (start, goal)
            for start in owned["a"]
            if whole.cost(start) < math.inf
            for goal, cost in whole.from_cell(start).items()
            if cost < math.inf and goal not in owned["a"]
        ),
        key=lambda ends: math.dist(*ends),
    )
    last = next(name for name in owned if goal in owned[name])
    crowd = Crowd(deterministic=True, tile_locked=tile_locked)
    body = Body(grids["a"].center_of(np.subtract(start, maps["a"][1]).tolist()))
    agent = crowd.add(body, MapSetNavigator(grids), speed=120, map="a")
    agent.move_to(grids[last].center_of(np.subtract(goal, maps[last][1]).tolist()), map=last)
    for _ in range(600):
        crowd.update(1 / 30)
        at = tuple(np.add(agent.cell, maps[agent.map][1]).tolist())
        assert at in owned[agent.map] and whole.cost(at) < math.inf
    assert (agent.state, at) == ("arrived", goal)


@pytest.mark.parametrize("subdivide", [1, 2])
def test_padding_is_closed_only_where_it_lies_on_another_map(world, subdivide):
    maps = {"a": (infinite(ids_of("22122")), (0, 0)), "b": (finite(ids_of("22")), (5, 0))}
    costs = world(maps, scaling=3, subdivide=subdivide)["a"].costs[::subdivide, ::subdivide]
    assert np.argwhere(np.isinf(costs)).tolist() == [[0, 2], [0, 5], [0, 6]]


def test_a_map_that_fills_a_notch_in_an_infinite_map_keeps_its_wall(world):
    maps = {
        "a": (infinite(ids_of("1111111/1200021/1111111")), (0, 0)),
        "b": (finite(ids_of("212")), (2, 1)),
    }
    nav = MapSetNavigator(world(maps))
    assert nav.find_route(("a", (1, 1)), ("b", (0, 0))).cost == 1
    assert nav.find_route(("a", (1, 1)), ("a", (5, 1))) is None


def test_a_door_just_outside_the_tiles_stays_open(world):
    door = objects("Things", point(40, 8, props(link_map="c", link_to="mat")))
    maps = {
        "a": (infinite(ids_of("22"), door), (0, 0)),
        "b": (finite(ids_of("12")), (2, 0)),
        "c": (finite(ids_of("21"), objects("Things", point(8, 8, name="mat"))), (90, 0)),
    }
    assert MapSetNavigator(world(maps)).find_route(("a", (0, 0)), ("c", (0, 0))).cost == 3


@pytest.mark.parametrize(
    ("row", "fence", "costs"),
    [
        ("24", [], (2, None)),
        ("22", [objects("Collision", line([(32, 16), (32, 32)]))], (None,) * 2),
    ],
)
def test_a_ledge_or_a_fence_beside_the_padding_bars_the_seam(world, row, fence, costs):
    maps = {
        "a": (infinite(ids_of(f"11/{row}/11"), *fence), (0, 0)),
        "b": (finite(ids_of("11/21/11")), (2, 0)),
    }
    nav, ends = MapSetNavigator(world(maps)), [("a", (0, 1)), ("b", (0, 1))]
    routes = nav.find_route(*ends), nav.find_route(*ends[::-1])
    assert tuple(route and route.cost for route in routes) == costs


@pytest.mark.parametrize("wall", range(4))
@pytest.mark.parametrize("walled", ["a", "b"])
def test_the_tiles_of_one_map_do_not_lead_past_a_wall_of_another(world, walled, wall):
    ids = {name: np.full((3, 6), FLOOR) for name in "ab"}
    column = wall + 2 * (walled == "a")
    for rows, is_joined in [(slice(3), False), (slice(2), True)]:
        ids[walled][:] = FLOOR
        ids[walled][rows, column] = WALL
        maps = world({"a": (finite(ids["a"]), (0, 0)), "b": (finite(ids["b"]), (2, 0))})
        nav, ends = MapSetNavigator(maps), [("a", (0, 0)), ("b", (5, 0))]
        assert bool(nav.find_route(*ends)) == bool(nav.find_route(*ends[::-1])) == is_joined
        assert all((np.isinf(maps[name].costs) == (ids[name] == WALL)).all() for name in "ab")


def test_a_map_that_lies_on_a_wall_is_no_bridge(world):
    maps = {"a": (finite(ids_of("22122")), (0, 0)), "b": (finite(ids_of("222")), (1, 0))}
    assert MapSetNavigator(world(maps)).find_route(("a", (0, 0)), ("a", (4, 0))) is None


def test_maps_that_are_half_a_tile_apart_stay_joined_by_the_padding(world):
    maps = {
        "a": (infinite(ids_of("11/22/11")), (0, 0)),
        "b": (finite(ids_of("111111/221222/111111")), (2.5, 0)),
    }
    nav = MapSetNavigator(world(maps), diagonals="never")
    assert nav.find_route(("a", (0, 1)), ("b", (1, 1))) and nav.find_route(
        ("b", (1, 1)), ("a", (0, 1))
    )
    assert nav.find_route(("a", (0, 1)), ("b", (3, 1))) is None
