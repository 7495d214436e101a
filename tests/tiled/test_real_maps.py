"""Other people's maps, and one small map for each feature of the format."""

import hashlib
import json
import random
import re

import numpy as np
import pytest
from scipy import ndimage

from navmesh_grid import MapError, Navigator, load_tiled
from tests.agents.random_scenes.real_maps import PYDEW_WALLS
from tests.tiled.maps import drawn

SELECTORS = {
    "manaworld": {"walkable": ["tile:collision/0"]},
    "pydew-uzh": {"walls": PYDEW_WALLS},
    "tuxemon": {
        "walls": ["class:collision", "property:enter_from=", "property:surfable=0"],
        "walkable": ["property:enter_from=?*"],
    },
}
# These lie under resized tile objects. Tiled scales their collision shapes; that game does not.
RESIZED = {
    "pydew-uzh/maps/farm_new.tmx": [(7, 2), (8, 2), (18, 7), (2, 8), (63, 35), (20, 36), (43, 36)],
    "pydew-uzh/maps/forest.tmx": [(45, 7), (37, 28), (38, 28)],
    "pydew-uzh/maps/town.tmx": [(48, 33), (49, 33), (51, 44)],
}


@pytest.fixture(scope="module")
def maps(shared):
    folder = shared / "tiled-maps"
    listed = json.loads((folder / "expected.json").read_text())
    return [(name, folder / name, facts) for name, facts in listed.items()]


def digest(mask):
    return hashlib.sha1(mask.astype(np.uint8).tobytes()).hexdigest()


def test_every_map_loads(maps):
    assert len(maps) == 50
    for _, path, facts in maps:
        try:
            grid = load_tiled(path)
        except MapError as error:
            assert "marks no walls" in str(error)
            grid = load_tiled(path, walls=[])
        assert grid.geometry.orientation == facts["orientation"]
        if not re.search(r'infinite(="1"|": ?true)', path.read_text("utf-8")):
            assert (grid.width, grid.height) == (facts["width"], facts["height"])


def test_the_default_rules_find_the_walls_that_each_game_means(maps):
    chosen = [each for each in maps if each[2].get("defaults")]
    assert len(chosen) == 23
    for name, path, facts in chosen:
        assert digest(np.isinf(load_tiled(path).costs)) == facts["sha1"], name
        for coverage, count in facts.get("blocked_by_coverage", {}).items():
            grid = load_tiled(path, coverage=coverage.replace("centre", "center"))
            assert np.isinf(grid.costs).sum() == count, (name, coverage)


def test_selectors_find_the_walls_of_the_rest(maps):
    chosen = [each for each in maps if each[2].get("defaults") is False]
    assert len(chosen) == 9
    for name, path, facts in chosen:
        mask = np.isinf(load_tiled(path, missing_ok=True, **SELECTORS[name.split("/")[0]]).costs)
        for x, y in RESIZED.get(name, ()):
            mask[y, x] ^= True
        assert digest(mask) == facts["sha1"], name


def test_every_connected_pair_of_the_rpg_map_gets_a_path(shared):
    grid = load_tiled(shared / "tiled-maps/community-rpg/maps/main_map.json")
    assert np.isinf(grid.costs).sum() == 1201
    labels, _ = ndimage.label(np.isfinite(grid.costs))
    rng, nav = random.Random(1), Navigator(grid)
    cells = [(x, y) for y, x in np.argwhere(labels).tolist()]
    pairs = (rng.sample(cells, 2) for _ in range(2000))
    connected = [(a, b) for a, b in pairs if labels[a[::-1]] == labels[b[::-1]]][:200]
    assert [nav.find_path(a, b).cells[-1] for a, b in connected] == [b for _, b in connected]
    assert len(connected) == 200


def test_xml_and_json_agree(shared):
    files = sorted((shared / "tiled-variants").glob("*.tmx"))
    assert len(files) > 45
    for xml in files:
        options = {"walls": ["layer:*"]} if xml.stem == "карта" else {}
        twin = xml.with_name(xml.stem.replace("_xml", "_csv") + ".tmj")
        a, b = load_tiled(xml, **options), load_tiled(twin, **options)
        assert (drawn(a), a.geometry, a.objects, a.report) == (
            drawn(b),
            b.geometry,
            b.objects,
            b.report,
        ), xml.name
        if not a.objects and not xml.stem.startswith("inf"):
            assert drawn(a) == "##.#/.###/##.#", xml.name
