"""Maps that were made for Grid Engine. The expected values follow its GridTilemap."""

import itertools
import random

import pytest

from tests.tiled.maps import drawn, layer, props, tag, tile, tileset, tmx
from tests.tiled.test_one_way import MIDDLE, legal_steps

COSTS = {1: None, 2: 9, 3: 2, 4: 0, 5: 0.5}
BLOCKS = 6
TILES = tileset(
    *(tile(gid, props(ge_cost=cost)) for gid, cost in COSTS.items() if cost is not None),
    tile(BLOCKS, props(ge_collide=True)),
)


def expected(column):
    """Return what a cell is drawn as, from its tiles on the lowest storey."""
    gids = [int(each) for each in column if each != "."]
    if not gids or BLOCKS in gids:
        return "#"
    return str(max(1, *(COSTS[gid] or 1 for gid in gids))).replace("1", ".")


@pytest.mark.parametrize("seed", range(12))
def test_random_stacks_of_tiles_cost_what_they_do_there(load, seed):
    chance = random.Random(seed)
    rows = ["3" + "".join(chance.choices("123456...", k=23)) for _ in range(4)]
    top = chance.randrange(len(rows))
    layers = [
        layer(f"L{n}", row, *[props(ge_charLayer=f"storey {n}")] * (n >= top))
        for n, row in enumerate(rows)
    ]
    grid = load(tmx(TILES, *layers, size=(24, 1)))
    assert drawn(grid) == "".join(map(expected, zip(*rows[: top + 1], strict=True)))
    assert ("ge_charLayer" in str(grid.report)) is (top < len(rows) - 1)


def test_a_selector_still_finds_an_upper_storey(load):
    text = tmx(TILES, layer("Low", "1116", props(ge_charLayer="low")), layer("Bridge", ".6.."))
    assert drawn(load(text, walls=["layer:Bridge & property:ge_collide"])) == ".#.."


def test_empty_cells_are_open_where_the_ground_is_a_picture_or_the_caller_says_so(load):
    text = tmx(TILES, layer("Art", "1.6."))
    assert drawn(load(text)) == ".###" and drawn(load(text, walkable=["empty:*"])) == "..#."
    assert drawn(load(tmx(TILES, tag("imagelayer", name="Sky"), layer("Art", "1.6.")))) == "..#."
    assert drawn(load(tmx(TILES, layer("Art", "..6.")))) == "..#."


def test_a_cost_from_one_side_is_reported(load):
    grid = load(tmx(tileset(tile(2, props(ge_cost=2, ge_cost_left=50))), layer("Art", "1211")))
    assert drawn(grid) == ".2.." and "ge_cost_left" in str(grid.report.unused)


@pytest.mark.parametrize(
    ("across", "up"), [each for each in itertools.product((-1, 0, 1), repeat=2) if any(each)]
)
def test_on_an_isometric_map_a_side_is_named_as_it_is_on_the_screen(load, across, up):
    name = "-".join(filter(None, (["down", "", "up"][up + 1], ["left", "", "right"][across + 1])))
    tiles = tileset(tile(2, props({f"ge_collide_{name}": True})))
    grid = load(
        tmx(tiles, layer("Art", "111/121/111"), size=(3, 3), orientation="isometric", tilewidth=32)
    )
    is_side = across and up  # Barring a side also bars the diagonal steps that cross it.
    steps, (x, y) = legal_steps(grid, "never" if is_side else "always"), grid.center_of(MIDDLE)
    around = [cell for cell in itertools.product(range(3), repeat=2) if cell != MIDDLE]
    barred = [cell for cell in around if 1 in cell or not is_side]
    barred = [grid.center_of(cell) for cell in barred if (cell, MIDDLE) not in steps]
    assert [((a > x) - (a < x), (b > y) - (b < y)) for a, b in barred] == [(across, up)]
