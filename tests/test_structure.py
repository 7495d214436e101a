"""The rules of `docs/architecture.md` that no linter checks."""

import ast
import re
from pathlib import Path

import pytest

import navmesh_grid
from navmesh_grid import Crowd, MapSet, MapSetNavigator, NavGrid, Navigator
from tests.agents.stage import Body

ROOT = Path(__file__).parents[1]
LOCOMOTION = ROOT / "navmesh_grid/kernels/locomotion"
OWNERS = {
    "RouteState": "steering/",
    "AvoidanceState": "avoidance/(avoidance|manoeuvres)",
    "PassageState": "avoidance/passage_locks",
    "ProgressState": "progress",
    "ArrivalState": "arrival",
    "PlaceState": "places/",
}


def stored_attributes(tree):
    nodes = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute))
    return [node for node in nodes if isinstance(node.ctx, ast.Store)]


@pytest.mark.parametrize("part", OWNERS)
def test_only_its_owner_sets_the_fields_of_a_part_of_a_walker(part):
    classes = ast.parse((LOCOMOTION / "free/state.py").read_text("utf-8")).body
    (found,) = (node for node in classes if getattr(node, "name", None) == part)
    # A walker has an `x` and a `y` of its own.
    fields, writers = {node.attr for node in stored_attributes(found)} - {"x", "y"}, set()
    for file in (LOCOMOTION / "free").rglob("*.py"):
        for node in stored_attributes(ast.parse(file.read_text("utf-8"))):
            if node.attr in fields and ast.unparse(node.value) != "self":
                writers.add(file.relative_to(LOCOMOTION / "free").as_posix())
    assert writers and all(re.match(OWNERS[part], writer) for writer in writers), writers


def test_every_name_that_an_ide_offers_is_in_the_reference():
    grid, crowd = NavGrid([[1, 1]]), Crowd()
    nav, maps = Navigator(grid), MapSet({"town": grid})
    objects = [grid, nav, maps, MapSetNavigator(maps), crowd, grid.geometry]
    objects += [nav.find_path((0, 0), (1, 0)), nav.distance_field([(0, 0)])]
    objects += [crowd.add(Body((0.5, 0.5)), nav, speed=1), navmesh_grid.PlatformNavigator]
    words = set(re.findall(r"\w+", (ROOT / "docs/reference.md").read_text("utf-8")))
    offered = {name for each in objects for name in dir(each) if not name.startswith("_")}
    assert offered - words - set(dir(dict)) - {"fill"} == set()


def test_the_benchmark_imports_only_names_that_exist():
    """CI has none of the peers, so it cannot run the benchmark."""
    trees = [ast.parse(file.read_text("utf-8")) for file in (ROOT / "benchmarks").rglob("*.py")]
    nodes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    ours = [node for node in nodes if node.module.startswith("navmesh_grid")]
    assert ours
    for node in ours:
        exec(ast.unparse(node), {})
