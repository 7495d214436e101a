"""Routes across maps, against scipy on one joined graph."""

import copy
import itertools
import math
import operator
import pickle

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

import navmesh_grid.maps.navigator
from navmesh_grid import (
    InvalidTypeError,
    InvalidValueError,
    MapSet,
    MapSetNavigator,
    NavGrid,
    OutOfBoundsError,
)
from navmesh_grid.maps.routes import find_route
from navmesh_grid.strict import internals
from tests.search.reference import (
    INF,
    RULES,
    SQUARE,
    Reference,
    close,
    neighbours,
    random_costs,
    steps_past,
)

NAMES, WIDTH, HEIGHT = "abcd", 7, 5
CELLS = list(itertools.product(range(WIDTH), range(HEIGHT)))
PLACES = list(itertools.product(NAMES, CELLS))
NUMBER = {place: number for number, place in enumerate(PLACES)}
places = st.sampled_from(PLACES)


class JoinedWorld(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 2**32), diagonals=st.sampled_from(RULES))
    def begin(self, seed, diagonals):
        self.rng, self.diagonals = np.random.default_rng(seed), diagonals
        self.costs = {name: random_costs(self.rng, WIDTH, HEIGHT, [0.5, 1, 3]) for name in NAMES}
        self.penalties = dict.fromkeys(NAMES)
        self.maps = MapSet({name: NavGrid(costs) for name, costs in self.costs.items()})
        self.nav, self.links, self.fences = MapSetNavigator(self.maps, diagonals=diagonals), {}, {}
        self.watched = [(self.anywhere(), self.anywhere()) for _ in range(6)]
        self.add_links(6)

    def anywhere(self):
        return PLACES[self.rng.integers(len(PLACES))]

    @rule(count=st.sampled_from([1, 1, 3, 40, 200]))
    def add_links(self, count):
        for _ in range(count if len(self.links) < 400 else 0):
            a, b, cost = self.anywhere(), self.anywhere(), float(self.rng.choice([0.1, 2, 9, 30]))
            if a != b:
                one_way = self.rng.random() < 0.5
                link = self.maps.add_link(a, b, cost=cost, one_way=one_way)
                self.links[link] = [(a, b, cost)] + [(b, a, cost)] * (not one_way)

    @rule(place=places, cost=st.sampled_from([INF, 1, 0.25, 20]))
    def set_cost(self, place, cost):
        name, (x, y) = place
        self.maps[name].set_cost((x, y), cost)
        self.costs[name][y, x] = cost

    @rule(place=places, side=st.integers(0, 3), one_way=st.booleans())
    def add_fence(self, place, side, one_way):
        name, a = place
        if (b := neighbours(a, SQUARE)[0][side]) in CELLS:
            steps = steps_past(a, b, SQUARE) + steps_past(b, a, SQUARE) * (not one_way)
            self.fences[self.maps[name].add_fence(a, b, one_way=one_way)] = name, steps

    @rule(name=st.sampled_from(NAMES), clears=st.booleans())
    def set_penalties(self, name, clears):
        self.penalties[name] = None if clears else self.rng.choice([0, 0, 4], (HEIGHT, WIDTH))
        self.nav[name].set_penalties(self.penalties[name])

    @rule(index=st.integers(0, 500))
    def remove_something(self, index):
        if kind := [self.links, self.fences][index % 2]:
            kind.pop(handle := list(kind)[index % len(kind)])
            handle.remove()

    def reference(self, name):
        hops = itertools.chain(*self.links.values())
        links = [(a[1], b[1], cost) for a, b, cost in hops if a[0] == b[0] == name]
        barred = {step for at, steps in self.fences.values() if at == name for step in steps}
        costs, extra = self.costs[name], self.penalties[name]
        return Reference(costs, self.diagonals, links=links, forbidden=barred, penalties=extra)

    @invariant()
    def routes_are_the_cheapest(self):
        references, edges = {name: self.reference(name) for name in NAMES}, {}
        for name, reference in references.items():
            edges.update({((name, a), (name, b)): cost for (a, b), cost in reference.steps.items()})
        for a, b, cost in itertools.chain(*self.links.values()):
            if max(references[name].cost(cell) for name, cell in (a, b)) < INF:
                edges[a, b] = min(cost, edges.get((a, b), INF))
        ends = [[NUMBER[place] for place in side] for side in zip(*edges, strict=True)]
        joined = csr_matrix((list(edges.values()), ends), (len(PLACES),) * 2)
        for start, goal in self.watched:
            route = self.nav.find_route(start, goal)
            best = dijkstra(joined, indices=NUMBER[start])[NUMBER[goal]]
            assert (route.cost if route else INF) == close(best)
            if route:
                stops = [((name, path[0]), (name, path[-1])) for name, path in route.legs]
                doors = [(before[1], after[0]) for before, after in itertools.pairwise(stops)]
                walked = sum(references[name].walk(path) for name, path in route.legs)
                assert (stops[0][0], stops[-1][1]) == (start, goal)
                assert walked + sum(edges[door] for door in doors) == close(best)
                assert [{link.a, link.b} for link in route.links] == list(map(set, doors))


def test_routes_agree_with_one_joined_graph_after_every_edit():
    examples = settings().max_examples // 2
    run_state_machine_as_test(
        JoinedWorld, settings=settings(max_examples=examples, stateful_step_count=20)
    )


def row_of_maps(count):
    maps = MapSet({f"m{index}": NavGrid(np.ones((4, 4))) for index in range(count)})
    for index in range(count - 1):
        maps.add_link((f"m{index}", (3, 0)), (f"m{index + 1}", (0, 0)))
    return maps


def test_only_the_maps_that_a_route_needs_are_looked_at(mocker):
    made = mocker.spy(navmesh_grid.maps.navigator, "Navigator")
    nav = MapSetNavigator(row_of_maps(50))
    assert nav.find_route(("m20", (0, 0)), ("m21", (1, 0))).cost == 5
    assert made.call_count <= 5


def test_an_edit_to_one_map_costs_the_others_no_search():
    maps = row_of_maps(5)
    nav, ends = MapSetNavigator(maps), (("m0", (0, 0)), ("m4", (0, 0)))
    nav.find_route(*ends)
    misses = nav["m1"].cache_info().misses
    maps["m2"].set_costs([(1, y) for y in range(4)], 11)
    assert nav.find_route(*ends).cost == 26
    assert nav["m1"].cache_info().misses == misses


def test_a_terrain_need_be_on_only_one_map():
    pond = NavGrid([[1, math.inf, 1]], terrain=[["ground", "water", "ground"]])
    maps = MapSet({"hut": NavGrid([[1]]), "pond": pond})
    maps.add_link(("hut", (0, 0)), ("pond", (0, 0)))
    nav = MapSetNavigator(maps, costs={"water": 2})
    assert nav.find_route(("hut", (0, 0)), ("pond", (2, 0))).cost == 4
    with pytest.raises(InvalidValueError, match="unknown terrain 'lava'"):
        MapSetNavigator(maps, costs={"lava": 2})


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_is_a_world_of_its_own(clone):
    nav, ends = MapSetNavigator(row_of_maps(2)), (("m0", (0, 0)), ("m1", (0, 0)))
    twin = clone(nav)
    twin.maps.links[0].remove()
    assert twin.find_route(*ends) is None
    assert nav.find_route(*ends).cost == 4


@pytest.mark.parametrize(
    ("place", "error", "message"),
    [
        (("m7", (0, 0)), InvalidValueError, "no map is named 'm7'.*m0"),
        (("m1", (9, 0)), OutOfBoundsError, r"on 'm1', .* \(9, 0\) is outside"),
        ((0, 0), InvalidTypeError, "a map's name and a cell"),
    ],
)
def test_a_bad_place_is_named_and_changes_nothing(place, error, message):
    maps = row_of_maps(2)
    with pytest.raises(error, match=message):
        maps.add_link(("m0", (0, 0)), place)
    with pytest.raises(error, match=message):
        MapSetNavigator(maps).find_route(("m0", (0, 0)), place)
    assert len(maps.links) == 1


def test_a_large_unit_takes_a_door_in_any_corner_of_a_room():
    room = "####/#..#/#..#/####".replace("/", "\n")
    for door in [(1, 1), (2, 1), (1, 2), (2, 2)]:
        maps = MapSet({"a": NavGrid.from_text(room), "b": NavGrid.from_text(room)})
        maps.add_link(("a", door), ("b", door))
        assert MapSetNavigator(maps, size=2).find_route(("a", (1, 1)), ("b", (1, 1))).cost == 1


def open_edged(rng, side=20):
    """Return four maps in a square, joined along their edges, and the same as one grid."""
    costs = rng.choice([0.5, 1, 1, 3], (2 * side, 2 * side))
    corners = {f"{x} {y}": (x, y) for x in (0, side) for y in (0, side)}
    maps = MapSet({n: NavGrid(costs[y : y + side, x : x + side]) for n, (x, y) in corners.items()})

    def place(x, y):
        return f"{x // side * side} {y // side * side}", (x % side, y % side)

    for along in range(2 * side):
        for a, b in (((side - 1, along), (side, along)), ((along, side - 1), (along, side))):
            for start, end in ((a, b), (b, a)):
                maps.add_link(place(*start), place(*end), cost=costs[end[::-1]], one_way=True)
    return maps, NavGrid(costs), place


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("edits", [False, True])
def test_a_route_in_slices_outlasts_other_searches_and_edits(seed, edits):
    rng = np.random.default_rng(seed)
    maps, whole, place = open_edged(rng)
    nav, (start, goal) = MapSetNavigator(maps, diagonals="never"), rng.integers(40, size=(2, 2))
    start, goal = place(*start.tolist()), place(*(end := goal.tolist()))
    job = find_route(internals(nav).crossing, start, {goal[0]: [goal[1]]})
    with pytest.raises(StopIteration) as finished:
        for _ in range(500):
            next(job)
            for name in maps:
                nav[name].reachable((3, 3), 5)
                if edits:
                    maps[name].set_cost(tuple(rng.integers(20, size=2).tolist()), 9)
    route = finished.value.value
    assert (route.legs[0][1][0], route.legs[-1][1][-1]) == (start[1], goal[1])
    for ((name, before), (onward, after)), link in zip(
        itertools.pairwise(route.legs), route.links, strict=True
    ):
        assert (link.a, link.b) == ((name, before[-1]), (onward, after[0]))
    if not edits:
        first = tuple(map(operator.add, map(int, start[0].split()), start[1]))
        assert route.cost == close(Reference(whole.costs, "never").from_cell(first)[tuple(end)])
