"""The report's remarks on names that are nearly ours."""

import pytest

from tests.tiled.maps import box, layer, objects, props, tmx

WALLS = layer("Walls", "1...")


def slips(grid):
    return [line for line in grid.report.slips if line in str(grid.report)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("obstacel", "obstacle"), ("Colision", "collision"), ("stone wlal", "wall"), ("Wal", "wall")],
)
def test_a_name_or_class_that_is_nearly_ours_is_remarked_on(load, typed, meant):
    for thing in (
        layer(typed, ".1.."),
        objects("Things", box(16, 0, 16, 16, name=typed), box(32, 0, 16, 16, name=typed)),
        objects("Things", box(16, 0, 16, 16, type=typed)),
    ):
        (line,) = slips(load(tmx(WALLS, thing)))
        assert f'"{typed}"' in line and f'for "{meant}"' in line


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("cots", "cost"), ("soild", "solid"), ("Nav Cst", "nav_cost"), ("walkabel", "walkable")],
)
def test_so_is_a_property(load, typed, meant):
    (line,) = slips(load(tmx(WALLS, objects("Things", box(16, 0, 16, 16, props({typed: 3}))))))
    assert f'"{typed}"' in line and f'for "{meant}"' in line


@pytest.mark.parametrize(
    "word",
    ["hall", "well", "walk", "coast", "post", "line", "sold", "locked", "collision", "solid"],
)
def test_other_words_and_our_own_are_not(load, word):
    thing = box(16, 0, 16, 16, props({word: True}), name=word, type=word)
    assert not slips(load(tmx(WALLS, objects(word, thing))))
