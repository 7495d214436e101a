"""On 32-bit Python, some of numpy's functions refuse `np.int64` for counts and indexes.

On 64-bit Linux and macOS, `np.int64` and `np.intp` are one type, which hides that mistake. But
`np.longlong` is a second type of the same size, and arithmetic keeps it. So these tests give the
package `np.longlong` for `np.int64`, and refuse that type wherever a 32-bit numpy would.
"""

import sys

import numpy as np
import pytest

from navmesh_grid import Navigator
from navmesh_grid.strict import internals
from tests.tiled.maps import box, layer, line, objects, props, shapes, tag, tile, tileset, tmx

pytestmark = pytest.mark.skipif(
    np.longlong is np.intp, reason="needs a 64-bit type that is not np.intp"
)

TOO_WIDE = (np.longlong, np.uint32, np.uint64)
TRIANGLE = [(0, 0), (40, 7), (9, 45)]
NOTCHED = [(0, 0), (60, 0), (30, 20), (60, 50), (0, 50)]
CROSSED = [(0, 0), (60, 50), (60, 0), (0, 50)]
TILES = layer("A", "1.../.1../..../...1")
MAPS = {
    "tiles": [TILES],
    "boxes": [objects("A", box(3, 3, 20, 20), box(30, 30, 20, 9, rotation=30))],
    "ellipse": [objects("A", box(3, 3, 40, 30, tag("ellipse")))],
    "polygons": [
        objects("A", *(line(each, kind="polygon") for each in (TRIANGLE, NOTCHED, CROSSED)))
    ],
    "fence": [objects("A", line(TRIANGLE))],
    "shapes of tiles": [tileset(tile(1, shapes(box(2, 2, 5, 5), line(TRIANGLE)))), TILES],
    "one-way tiles": [tileset(tile(1, props(one_way="left"))), TILES],
}


def refusing_wide_indexes(function, position):
    def checked(*arguments, **options):
        kind = np.asarray(arguments[position]).dtype
        if kind.type in TOO_WIDE:
            raise TypeError(f"32-bit numpy cannot cast {kind!r} to np.intp")
        return function(*arguments, **options)

    return checked


class NarrowFunction:
    def __init__(self, function):
        self._function, self.reduceat = function, refusing_wide_indexes(function.reduceat, 1)

    def __call__(self, *arguments, **options):
        return self._function(*arguments, **options)

    def __getattr__(self, name):
        return getattr(self._function, name)


class NarrowNumpy:
    int64 = np.longlong
    bincount = staticmethod(refusing_wide_indexes(np.bincount, 0))
    repeat = staticmethod(refusing_wide_indexes(np.repeat, 1))
    take = staticmethod(refusing_wide_indexes(np.take, 1))
    choose = staticmethod(refusing_wide_indexes(np.choose, 0))
    put = staticmethod(refusing_wide_indexes(np.put, 1))

    def __getattr__(self, name):
        found = getattr(np, name)
        return NarrowFunction(found) if isinstance(found, np.ufunc) else found


def use_narrow_numpy(monkeypatch):
    for name, module in list(sys.modules.items()):
        if name.startswith("navmesh_grid.") and getattr(module, "np", None) is np:
            monkeypatch.setattr(module, "np", NarrowNumpy())


def test_the_stand_in_refuses_what_is_worked_out_from_int64():
    narrow = NarrowNumpy()
    counts = narrow.array([1, 2], narrow.int64)
    with pytest.raises(TypeError, match="32-bit"):
        narrow.add.reduceat(np.ones(3), counts.cumsum() - counts)
    assert narrow.repeat([7, 8], counts.astype(narrow.intp)).tolist() == [7, 8, 8]


@pytest.mark.parametrize("coverage", ["any", "center"])
@pytest.mark.parametrize("orientation", ["orthogonal", "isometric", "staggered"])
@pytest.mark.parametrize("name", MAPS)
def test_a_map_loads_the_same_with_narrow_indexes(load, monkeypatch, name, orientation, coverage):
    text = tmx(*MAPS[name], size=(4, 4), orientation=orientation)
    walls = {"shapes of tiles": ["shapes:A"], "one-way tiles": []}.get(name, ["A"])

    def read():
        grid = load(text, walls=walls, coverage=coverage)
        fences = internals(grid).fences.joined()
        return grid.costs.tolist(), np.asarray(fences).tolist(), Navigator(grid).regions().tolist()

    expected = read()
    use_narrow_numpy(monkeypatch)
    assert read() == expected
