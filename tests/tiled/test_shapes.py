"""From shapes to cells."""

import math
import random

import numpy as np
import pytest
import shapely

from tests.tiled.maps import (
    ORIENTATIONS,
    box,
    drawn,
    group,
    layer,
    line,
    objects,
    point,
    shapes,
    tag,
    tile,
    tileset,
    tmx,
)

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def walls(*held, size=(4, 3), **attributes):
    return tmx(objects("Collision", *held), size=size, **attributes)


@pytest.mark.parametrize(
    ("shape", "blocked"),
    [
        (box(16, 16, 16, 16), "..../.#../...."),
        (box(15.9999, 15.996, 16.0002, 16.008), "..../.#../...."),
        (box(16, 16, 16.1, 16), "..../.##./...."),
        (box(20, 20, 0.5, 0.5), "..../.#../...."),
        (box(32, 0, 32, 16, rotation=90), ".#../.#../...."),
        (box(32, 32, -16, -16), "..../.#../...."),
        (box(-1e8, 40, 2e8, 1e8), "..../..../####"),
        (box(100, 100, 16, 16), "..../..../...."),
        (line([(0, 0), (48, 48), (0, 48)], kind="polygon"), "#.../##../###."),
        (line([(0, 0), (64, 48), (64, 0), (0, 48)], kind="polygon"), "####/####/####"),
        (line([(0, 0), (9, 9), (30, 30)], kind="polygon"), "..../..../...."),
        (box(12, 12, 24, 24, "<ellipse/>"), "###./###./###."),
        (box(13, 13, 22, 22, "<ellipse/>"), ".#../###./.#.."),
        (box(13, 13, 38, 22, "<capsule/>"), ".##./####/.##."),
    ],
)
def test_the_cells_that_a_shape_blocks(load, shape, blocked):
    assert drawn(load(walls(shape), walls=["Collision"])) == blocked


def test_things_with_no_area_block_nothing(load):
    held = point(8, 8), box(8, 8, 0, 0), box(8, 8, 30, 0), box(0, 0, 30, 30, tag("text", "Hi"))
    assert "#" not in drawn(load(walls(*held), walls=["Collision"]))


@pytest.mark.parametrize(
    ("coverage", "blocked"), [("any", "###."), ("center", ".##."), ("half", ".#..")]
)
def test_coverage(load, coverage, blocked):
    assert drawn(load(walls(box(12, 2, 29, 12), size=(4, 1)), coverage=coverage)) == blocked


def test_edges_through_centres_leave_no_gap_and_add_no_cell(load):
    text = walls(box(8, 0, 16, 16), box(24, 0, 16, 16), size=(4, 1))
    assert drawn(load(text, coverage="center")) == "##.."


@pytest.mark.parametrize("coverage", ["any", "center", "half"])
@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_random_shapes_agree_with_a_test_of_every_cell(load, orientation, coverage):
    rng = random.Random(orientation + coverage)
    held = [
        box(
            *(rng.uniform(0, 260) for _ in range(2)),
            rng.uniform(2, 190),
            rng.uniform(2, 120),
            kind,
            rotation=rng.uniform(0, 360),
        )
        for kind in ("", "", "<ellipse/>", "<capsule/>")
    ]
    grid = load(
        walls(*held, size=(17, 19), **ORIENTATIONS[orientation]),
        coverage=coverage,
        scaling=1.5,
        offset=(7, -9),
    )
    centers = grid.geometry.centers_of(np.argwhere(np.ones((19, 17)))[:, ::-1])
    cells = shapely.polygons(centers[:, None] + grid.geometry.outline)
    areas = np.array([shapely.Polygon(item.points) for item in grid.objects])[:, None]
    if coverage == "center":
        depth = shapely.distance(shapely.boundary(areas), shapely.points(centers))
        margin = np.where(shapely.contains_xy(areas, *centers.T), depth, -depth) / 20
    else:
        share = shapely.area(shapely.intersection(areas, cells)) / shapely.area(cells)
        margin = share - 0.5 if coverage == "half" else np.where(share > 0, share, -1)
    margin = margin.max(axis=0)
    clear = np.abs(margin) > 0.002
    assert 0 < (margin > 0).sum() < margin.size
    assert (np.isinf(grid.costs).reshape(-1) == (margin > 0))[clear].all()


def test_objects_follow_layer_offsets_and_tiles_do_not(load):
    shifted = group(
        "Collision", objects("A", box(0, 0, 16, 16), offsetx=16), layer("B", "1..."), offsetx=16
    )
    assert drawn(load(tmx(shifted))) == "#.#."


@pytest.mark.parametrize(
    ("flags", "blocked"),
    [
        (0, ".#../..../..../...."),
        (FLIP_X, "..#./..../..../...."),
        (FLIP_Y, "..../..../..../.#.."),
        (FLIP_DIAGONAL, "..../#.../..../...."),
        (FLIP_DIAGONAL | FLIP_X, "..../...#/..../...."),
    ],
)
def test_collision_shapes_flip_with_their_tile(load, flags, blocked):
    tiles = tileset(tile(1, shapes(box(4, 0, 4, 4))))
    for holder in (
        layer("Art", "1", flags=flags),
        objects("Art", tag("object", gid=1 | flags, y=16)),
    ):
        assert drawn(load(tmx(tiles, holder, size=(1, 1)), subdivide=4)) == blocked


def test_collision_shapes_scale_and_turn_with_their_object(load):
    tiles = tileset(tile(1, shapes(box(0, 0, 4, 8))))
    turned = objects("Art", box(0, 0, 64, 32, gid=1, rotation=90))
    assert drawn(load(tmx(tiles, turned, size=(3, 2)))) == ".#./..."


@pytest.mark.parametrize(
    ("alignment", "blocked"),
    [
        ("unspecified", "..#./...."),
        ("topleft", "..../..#."),
        ("center", ".##./.##."),
        ("bottomright", ".#../...."),
    ],
)
def test_tile_objects_follow_their_tilesets_alignment(load, alignment, blocked):
    text = tmx(
        tileset(objectalignment=alignment),
        objects("Collision", tag("object", gid=1, x=32, y=16)),
        size=(4, 2),
    )
    assert drawn(load(text)) == blocked


def test_an_oversized_wall_tile_blocks_all_that_its_image_covers(load):
    def text(flags=0, **attributes):
        tiles = tileset(tilewidth=40, tileheight=32, **attributes)
        return tmx(tiles, layer("Walls", "..../..../1...", flags=flags), size=(4, 3))

    assert drawn(load(text())) == "..../###./###."
    assert drawn(load(text(FLIP_DIAGONAL))) == "##../##../##.."
    assert drawn(load(text(tilerendersize="grid"))) == "..../..../#..."
    assert drawn(load(text(), walls=[], costs={"Walls": 3})) == "..../..../3..."
    assert np.isinf(load(text(), subdivide=2).costs).sum() == 5 * 4


def test_a_heap_of_huge_tiles(load):
    rows = ["." * 60] * 10 + ["." * 5 + "1" * 20 + "." * 35] * 45 + ["." * 60] * 5
    grid = load(
        tmx(
            tileset(tilewidth=16 * 30, tileheight=1e8),
            layer("Walls", "/".join(rows)),
            size=(60, 60),
        )
    )
    assert drawn(grid) == "/".join(["." * 5 + "#" * 49 + "." * 6] * 55 + ["." * 60] * 5)


def test_subdivide_splits_tiles_and_keeps_the_world(load):
    text = tmx(layer("Solid", "1."), objects("Collision", box(24, 8, 8, 8)), size=(2, 1))
    grid = load(text, subdivide=2, scaling=2, offset=(100, 0))
    assert drawn(grid) == "##../##.#"
    assert (grid.center_of((3, 1)), grid.geometry.bounds) == ((156, 8), (100, 0, 164, 32))


@pytest.mark.parametrize("orientation", ["staggered-x-odd", "hexagonal-y-even"])
def test_subdivide_says_where_it_cannot_apply(load, orientation):
    with pytest.raises(ValueError, match=f"subdivide is 2.*{orientation[:9]}"):
        load(walls(**ORIENTATIONS[orientation]), subdivide=2)


def test_both_axes_of_an_isometric_object_are_in_tile_heights(load):
    grid = load(walls(box(16, 32, 32, 16), point(56, 8), **ORIENTATIONS["isometric"]))
    assert drawn(grid) == "..../..../.##."
    assert grid.objects[1].cell == (3, 0)
    assert math.dist(grid.objects[1].position, grid.center_of((3, 0))) < 1e-9
