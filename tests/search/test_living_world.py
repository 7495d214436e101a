"""A state machine of edits and queries, checked against a reference built from scratch."""

import itertools
import math
import random

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from navmesh_grid import Algorithm, NavGrid, Navigator
from tests.search.reference import (
    INF,
    LAYOUTS,
    RULES,
    SQUARE,
    Reference,
    close,
    make_grid,
    neighbours,
    random_costs,
    random_fences,
    steps_past,
)

WIDTH, HEIGHT = 8, 6
cells = st.tuples(st.integers(0, WIDTH - 1), st.integers(0, HEIGHT - 1))
some_cells = st.lists(cells, min_size=1, max_size=4)
costs = st.sampled_from([INF, INF, 1, 1, 0.25, 3, 0.001, 1e6])
names = st.sampled_from([None, "door", "water"])
PRICES = [{}, {"door": 2}, {"water": 0.5, "*": INF}, {"wall": 4, "water": INF}, {"*": 1}]


class LivingWorld(RuleBasedStateMachine):
    algorithm = "auto"

    @initialize(
        seed=st.integers(0, 2**32),
        layout=st.just(SQUARE) | st.sampled_from(LAYOUTS),
        diagonals=st.sampled_from(RULES),
        diagonal_cost=st.sampled_from([math.sqrt(2), 1, 2]),
        size=st.sampled_from([1, 1, 2, 3]),
        prices=st.sampled_from(PRICES),
        cache_size=st.sampled_from([1024, 1024, 3, 0]),
    )
    def begin(self, seed, layout, diagonals, diagonal_cost, size, prices, cache_size):
        rng = np.random.default_rng(seed)
        self.even = self.algorithm == "bfs"
        if self.algorithm in ("bfs", "jps"):
            prices = {name: 1 if cost < INF else INF for name, cost in prices.items()}
        values = [1] if self.algorithm in ("bfs", "jps") or rng.random() < 0.5 else [0.5, 1, 3]
        self.ground = random_costs(rng, WIDTH, HEIGHT, values, 0.25 / size**2, patch=3)
        self.terrain = np.where(self.ground == INF, "wall", "ground").astype(object)
        self.obstacles, self.links, self.requests = {}, {}, []
        self.fences = {}
        self.prices, self.penalties, self.buried = prices, np.zeros((HEIGHT, WIDTH)), {}
        self.shape = {
            "layout": layout,
            "fences": random_fences(rng, WIDTH, HEIGHT, layout, rng.choice([0, 5])),
            "forbidden": random_fences(rng, WIDTH, HEIGHT, layout, rng.choice([0, 0, 8, 60])),
        }
        self.rules = {
            "diagonals": diagonals,
            "diagonal_cost": 1 if self.even else diagonal_cost,
            "size": size if layout == SQUARE else 1,
        }
        self.grid = make_grid(self.ground, **self.shape)
        self.grid.add_terrain("door")
        self.grid.add_terrain("water")
        self.nav = Navigator(
            self.grid, costs=prices, algorithm=self.algorithm, cache_size=cache_size, **self.rules
        )
        self.slack = 0.1 if self.algorithm == "hierarchical" else 0
        ends = rng.integers(0, [WIDTH, HEIGHT], (5, 2, 2)).tolist()
        self.watched = [(tuple(start), tuple(goal)) for start, goal in ends]
        self.rebuild()

    def rebuild(self):
        self.reference = self.reference_with(())

    def reference_with(self, blocked):
        table = np.empty((HEIGHT, WIDTH))
        for y, x in np.ndindex(table.shape):
            others = "wall" if self.ground[y, x] == INF else "*"
            usual = self.prices.get(others, self.ground[y, x])
            table[y, x] = INF if (x, y) in blocked else self.prices.get(self.terrain[y, x], usual)
            over = [name for covered, name in self.obstacles.values() if (x, y) in covered]
            if over and table[y, x] < INF:
                table[y, x] = max(self.prices.get(name, INF) for name in over)
        links = list(itertools.chain(*self.links.values()))
        shape = dict(self.shape)
        for kind, steps in self.fences.values():
            shape[kind] += tuple(steps)
        if "wall" in self.prices:
            shape.update(fences=(), forbidden=())
        return Reference(table, links=links, penalties=self.penalties, **self.rules, **shape)

    def edit_ground(self, chosen, cost, name):
        cost = 1 if self.even and cost < INF else cost
        self.grid.set_costs(chosen, cost, terrain=name)
        for x, y in chosen:
            self.ground[y, x] = cost
            was = self.terrain[y, x]
            was = self.buried.pop((x, y), "ground") if was == "wall" else was
            if cost == INF and not name:
                self.buried[x, y] = was
            self.terrain[y, x] = name or ("wall" if cost == INF else was)

    @rule(edits=st.lists(st.tuples(some_cells, costs, names), min_size=1, max_size=3))
    def set_costs(self, edits):
        for edit in edits:
            self.edit_ground(*edit)
        self.rebuild()

    @rule(chosen=some_cells, name=names)
    def add_obstacle(self, chosen, name):
        self.obstacles[self.grid.add_obstacle(chosen, terrain=name)] = (chosen, name)
        self.rebuild()

    @rule(a=cells, b=cells, cost=st.sampled_from([0.01, 1, 6]), one_way=st.booleans())
    def add_link(self, a, b, cost, one_way):
        if a != b and not self.even:
            link = self.grid.add_link(a, b, cost=cost, one_way=one_way)
            self.links[link] = [(a, b, cost)] + [(b, a, cost)] * (not one_way)
            self.rebuild()

    @rule(seed=st.integers(0, 99), count=st.sampled_from([20, 200]))
    def add_many_links(self, seed, count):
        rng = np.random.default_rng(seed)
        for a, b in rng.integers(0, [WIDTH, HEIGHT], (count, 2, 2)).tolist():
            if a != b and not self.even and len(self.links) < 400:
                a, b, cost = tuple(a), tuple(b), float(rng.choice([0.5, 2, 3, 5, 8]))
                self.links[self.grid.add_link(a, b, cost=cost, one_way=True)] = [(a, b, cost)]
        self.rebuild()

    @rule(sides=st.lists(st.tuples(cells, st.integers(0, 11), st.booleans()), max_size=6))
    def add_fences(self, sides):
        layout = self.shape["layout"]
        for a, side, one_way in sides:
            around = neighbours(a, layout)[0]
            if (b := around[side % len(around)]) in self.grid:
                fence = self.grid.add_fence(a, b, one_way=one_way)
                self.fences[fence] = "forbidden" if one_way else "fences", steps_past(a, b, layout)
        self.rebuild()

    @precondition(lambda self: self.obstacles or self.links or self.fences)
    @rule(index=st.integers(0, 50))
    def remove_something(self, index):
        kinds = [each for each in (self.obstacles, self.links, self.fences) if each]
        kind = kinds[index % len(kinds)]
        kind.pop(handle := list(kind)[index % len(kind)])
        handle.remove()
        handle.remove()
        self.rebuild()

    @rule(
        amounts=st.dictionaries(cells, st.sampled_from([0, 0.3, 2, 1e6]), max_size=30),
        form=st.sampled_from(["dict", "array", "none"]),
    )
    def set_penalties(self, amounts, form):
        self.penalties = np.zeros((HEIGHT, WIDTH))
        for (x, y), amount in amounts.items():
            self.penalties[y, x] = amount * (form != "none")
        self.nav.set_penalties({"dict": amounts, "array": self.penalties, "none": None}[form])
        self.rebuild()

    @rule(start=cells, goals=some_cells, blocked=st.lists(cells, max_size=8))
    def ask_with_cells_blocked(self, start, goals, blocked):
        nav, usual, counts = self.nav, self.reference, self.nav.cache_info()
        self.reference = self.reference_with(blocked)
        self.check_field(nav.distance_field(goals, blocked=blocked), goals, INF, start)
        self.reference = self.reference_with(set(blocked) - set(usual.under(start)))
        goal, found = goals[0], self.reference.from_cell(start)
        self.reference.check(nav.find_path(start, goal, blocked=blocked), start, goal)
        self.check_closest(nav.find_path(start, goal, closest=True, blocked=blocked), start, goal)
        assert nav.connected(start, goal, blocked=iter(blocked)) == (found[goal] < INF)
        self.check_nearest(nav.find_nearest(start, goals, blocked=blocked), start, goals)
        in_range = {cell: cost for cell, cost in found.items() if cost <= 4 + 1e-13}
        assert nav.reachable(start, 4, blocked=set(blocked)) == close(in_range)
        assert nav.cache_info() == counts
        self.reference = usual

    @rule()
    def prepare(self):
        self.nav.prepare()

    @rule(start=cells, goal=cells)
    def closest(self, start, goal):
        path = self.nav.find_path(start, goal, closest=True)
        self.check_closest(path, start, goal)

    def check_closest(self, path, start, goal):
        costs = self.reference.from_cell(start)
        assert path.reached == (costs[goal] < INF)
        self.reference.check(path, start, path.cells[-1], self.slack)
        options = [c for c in costs if costs[c] < INF and self.reference.cost(c) < INF] or [start]
        if not path.reached:
            center = self.grid.center_of
            gap = {cell: round(math.dist(center(cell), center(goal)), 6) for cell in options}
            best = min(options, key=lambda cell: (gap[cell], costs[cell]))
            assert gap[path.cells[-1]] == gap[best]
            assert path.cost <= costs[best] * (1 + 1e-6 + self.slack)

    @rule(start=cells, goals=some_cells)
    def nearest(self, start, goals):
        self.check_nearest(self.nav.find_nearest(start, goals), start, goals)

    def check_nearest(self, path, start, goals):
        costs = self.reference.from_cell(start)
        best = min(costs[goal] for goal in goals)
        assert (path.cost if path else INF) == close(best)
        if path:
            assert path.cells[-1] in goals
            self.reference.check(path, start, path.cells[-1])

    @rule(start=cells, limit=st.sampled_from([0, 1, 2.5, 4, 1e7]))
    def reachable(self, start, limit):
        costs = self.reference.from_cell(start)
        expected = {cell: cost for cell, cost in costs.items() if cost <= limit + 1e-13}
        assert self.nav.reachable(start, limit) == close(expected)

    @rule(goals=some_cells, limit=st.sampled_from([INF, 3]), start=cells)
    def distance_field(self, goals, limit, start):
        self.check_field(self.nav.distance_field(goals, max_cost=limit), goals, limit, start)

    def check_field(self, field, goals, limit, start):
        costs = self.reference.to_cells(goals)
        costs = {cell: cost if cost <= limit + 1e-13 else INF for cell, cost in costs.items()}
        for (x, y), cost in costs.items():
            assert field.costs[y, x] == close(cost if self.reference.cost((x, y)) < INF else INF)
        path = field.path_from(start)
        assert (path.cost if path else INF) == close(costs[start])
        assert field.next_cell(start) == (path.cells[1] if path and len(path) > 1 else None)
        if path:
            assert path.cells[-1] in goals
            self.reference.check(path, start, path.cells[-1])

    @rule(threat=cells, start=cells)
    def flee(self, threat, start):
        path = self.nav.flee_field([threat]).path_from(start)
        if self.reference.cost(start) < INF:
            assert path.cost == close(self.reference.walk(path))
            away = self.reference.to_cells([threat])
            assert self.reference.cost(threat) == INF or away[path.cells[-1]] >= away[start]

    @rule(starts=st.lists(cells, max_size=12), goals=st.lists(cells, min_size=1, max_size=2))
    def find_paths(self, starts, goals):
        pairs = list(itertools.product(starts, goals))
        for pair, path in zip(pairs, self.nav.find_paths(pairs), strict=True):
            self.reference.check(path, *pair, self.slack)

    @rule(start=cells, goal=cells)
    def trace(self, start, goal):
        steps, best = list(self.nav.trace(start, goal)), self.reference.from_cell(start)[goal]
        assert bool(steps) == (best < INF) == self.nav.connected(start, goal)
        if steps and self.algorithm not in ("bidirectional", "hierarchical"):
            assert {steps[0].cell, steps[-1].cell} == {start, goal}
            assert steps[-1].g == close(best)
            assert steps[0].h <= best * (1 + 1e-6)
            assert all(after.cell in step.frontier for step, after in itertools.pairwise(steps))

    @rule(start=cells, goal=cells)
    def smooth(self, start, goal):
        if path := self.nav.find_path(start, goal):
            smooth = self.nav.smooth(path)
            assert smooth.cells == path.cells
            assert set(smooth.points) <= set(path.points)
            assert (smooth.points[0], smooth.points[-1]) == (path.points[0], path.points[-1])
            hops = [smooth.points[i : i + 2] for i in smooth.point_links]
            assert hops == [path.points[i : i + 2] for i in path.links]
            assert smooth.cost < INF

    @rule(a=cells, b=cells)
    def line_of_sight(self, a, b):
        seen = self.nav.line_of_sight(a, b)
        assert seen == self.nav.line_of_sight(b, a)
        solid = self.prices or any(kind == "fences" for kind, _ in self.fences.values())
        if (self.shape["layout"], self.shape["fences"]) == (SQUARE, ()) and not solid:
            along = np.linspace(a, b, 1000).round().astype(int).tolist()
            crossed = [(x, y) for x, y in along if (x, y) not in (a, b)]
            blocked = any(self.grid.cost_at(cell) == INF for cell in crossed)
            assert not (seen and blocked)
            assert seen or blocked or self.rules["diagonals"] != "always"

    @rule(start=cells, goal=cells, closest=st.booleans())
    def request(self, start, goal, closest):
        self.requests.append(
            (self.nav.request_path(start, goal, closest=closest), start, goal, closest)
        )

    @invariant()
    def requests_are_right_when_they_finish(self):
        self.nav.update(0)
        for request, start, goal, closest in self.requests:
            if request.done and closest:
                self.check_closest(request.path, start, goal)
            elif request.done:
                self.reference.check(request.path, start, goal, self.slack)
        self.requests = [each for each in self.requests if not each[0].done]

    @invariant()
    def the_cache_is_never_stale(self):
        for start, goal in self.watched:
            self.reference.check(self.nav.find_path(start, goal), start, goal, self.slack)


@pytest.mark.parametrize("algorithm", list(Algorithm))
def test_agrees_with_a_fresh_reference_after_every_step(algorithm, mocker):
    # Maps this small would otherwise never leave a request half done or a repair pending.
    mocker.patch("navmesh_grid.queries.searcher.SLICE", 2)
    mocker.patch("navmesh_grid.search.accelerators.landmark_table._REPAIR_AT_ONCE", 20)
    mocker.patch("navmesh_grid.queries.path_search._UPKEEP_PER_QUERY", 0)
    machine = type("Machine", (LivingWorld,), {"algorithm": algorithm})
    examples = settings().max_examples // 4
    run_state_machine_as_test(
        machine, settings=settings(max_examples=examples, stateful_step_count=30)
    )


def test_many_links_at_once_give_the_paths_that_they_give_one_by_one():
    grid, chance = NavGrid(np.ones((30, 30))), random.Random(1)
    eager, idle = Navigator(grid), Navigator(grid)
    cells = list(np.ndindex(30, 30))
    trips = [chance.sample(cells, 2) for _ in range(40)]

    def costs(nav):
        return [nav.find_path(*trip).cost for trip in trips]

    plain, links = costs(idle), []
    for _ in range(600):
        links.append(grid.add_link(*chance.sample(cells, 2), one_way=chance.random() < 0.5))
        eager.find_path(*trips[0])
    assert costs(idle) == pytest.approx(costs(eager)) != plain
    for link in links:
        link.remove()
    assert costs(idle) == pytest.approx(plain)
