"""The rendered grid lines up with Tiled's own picture of the map, on every orientation."""

import os
import random
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

from navmesh_grid import load_tiled
from navmesh_grid.cli import main
from tests.tiled.maps import ORIENTATIONS, box, layer, line, objects, shapes, tag, tile, tmx

pytestmark = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled")

SIZE = 15, 16
WEDGE = [(0, 0), (40, 0), (40, 8), (6, 24)]


def cell_outline(header):
    """Return a cell's corners in a tile's image, from the format's reference."""
    width, height = header.get("tilewidth", 16), header.get("tileheight", 16)
    if header.get("orientation") == "oblique":
        return [(6, 0), (22, 3), (16, 19), (0, 16)]
    if "orientation" not in header:
        return [(0, 0), (width, 0), (width, height), (0, height)]
    side = header["hexsidelength"] if header["orientation"] == "hexagonal" else 0
    x, y = (side / 2, 0) if header.get("staggeraxis") == "x" else (0, side / 2)
    corners = [(-x, -height / 2), (x, -height / 2), (width / 2, -y), (width / 2, y)]
    return [(width / 2 + sign * a, height / 2 + sign * b) for sign in (1, -1) for a, b in corners]


def image_tile(folder, gid, corners, *children):
    width, height = np.max(corners, axis=0).astype(int).tolist()
    image = Image.new("RGBA", (width * 8, height * 8))
    ImageDraw.Draw(image).polygon([(8 * x, 8 * y) for x, y in corners], "black")
    image.resize((width, height), Image.Resampling.BOX).save(folder / f"{gid}.png")
    return tile(gid, tag("image", source=f"{gid}.png", width=width, height=height), *children)


def dark(file, below):
    picture = Image.open(file).convert("RGBA")
    on_white = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    return np.array(on_white.convert("L")) < below


def rasterize(*arguments):
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    return subprocess.run(
        ["tmxrasterizer", *arguments], env=environment, capture_output=True, text=True
    )


def tiled_picture(folder, text):
    (folder / "map.tmx").write_text(text)
    result = rasterize(folder / "map.tmx", folder / "tiled.png")
    if "oblique" in result.stderr:
        pytest.skip("needs Tiled 1.12")
    assert result.returncode == 0, result.stderr
    return dark(folder / "tiled.png", 128)


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_wall_tiles(tmp_path, orientation):
    header, rng = ORIENTATIONS[orientation], random.Random(1)
    drawing = "/".join("".join(rng.choices("..1", k=SIZE[0])) for _ in range(SIZE[1]))
    # An oblique cell's image is wider than the grid, and reaches 3 pixels below its corner.
    lowered = tag("tileoffset", x=0, y=3 * (orientation == "oblique"))
    tiles = tag("tileset", lowered, image_tile(tmp_path, 1, cell_outline(header)), firstgid=1)
    theirs = tiled_picture(tmp_path, tmx(tiles, layer("Walls", drawing), size=SIZE, **header))
    main(
        [
            "render",
            str(tmp_path / "map.tmx"),
            "-o",
            str(tmp_path / "ours.png"),
            "--zoom=1",
            "--no-legend",
        ]
    )
    ours = dark(tmp_path / "ours.png", 70)  # Walls, and not the stripes of regions.
    assert ours.shape == theirs.shape
    assert (ours & theirs).sum() / (ours | theirs).sum() > 0.9
    assert not ndimage.binary_erosion(ours ^ theirs, np.ones((2, 2))).any()


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_collision_shapes_of_turned_flipped_and_resized_objects(tmp_path, orientation):
    header, rng = ORIENTATIONS[orientation], random.Random(orientation)
    wedge = image_tile(tmp_path, 1, WEDGE, shapes(line(WEDGE, kind="polygon")))
    alignment = "unspecified" if "even" not in orientation else rng.choice(["center", "topright"])
    tiles = tag(
        "tileset", tag("tileoffset", x=3, y=-2), wedge, firstgid=1, objectalignment=alignment
    )
    held = [
        box(
            rng.uniform(70, 170),
            rng.uniform(70, 170),
            100,
            70,
            gid=1 | flips << 30,
            rotation=rng.uniform(0, 360),
        )
        for flips in range(4)
    ]
    theirs = tiled_picture(tmp_path, tmx(tiles, objects("Props", *held), size=SIZE, **header))
    assert_walls_are_the_dark_cells(tmp_path, theirs)


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_collision_shapes_of_flipped_tiles_on_an_infinite_map(tmp_path, orientation):
    # Tiled 1.8 frames an infinite isometric map rightly only if its tiles fill the header's size.
    x, y, size = (0, 0, (32, 32)) if orientation == "isometric" else (-16, -32, SIZE)
    corners = (np.array(WEDGE) * 2).tolist()
    wedge = image_tile(tmp_path, 1, corners, shapes(line(corners, kind="polygon")))
    gids = np.zeros((32, 32), np.int64)
    gids[6::6, 2::7][:4, :4] = 1 | np.arange(16).reshape(4, 4) << 28
    chunk = tag("chunk", ",".join(map(str, gids.flat)), x=x, y=y, width=32, height=32)
    art = tag("layer", tag("data", chunk, encoding="csv"), width=size[0], height=size[1])
    tiles = tag("tileset", wedge, firstgid=1)
    text = tmx(tiles, art, size=size, infinite=1, **ORIENTATIONS[orientation])
    assert_walls_are_the_dark_cells(tmp_path, tiled_picture(tmp_path, text))


def assert_walls_are_the_dark_cells(folder, theirs):
    grid = load_tiled(folder / "map.tmx", coverage="center")
    left, _, _, top = grid.geometry.bounds
    x, y = grid.geometry.centers_of(np.argwhere(np.ones(grid.costs.shape))[:, ::-1] + grid.origin).T
    at = (top - y).astype(int), (x - left).astype(int)
    inside = ndimage.binary_erosion(theirs, iterations=3)[at]
    outside = ~ndimage.binary_dilation(theirs, iterations=3)[at]
    walls = np.isinf(grid.costs).reshape(-1)
    assert inside.sum() > 8
    assert walls[inside].all()
    assert not walls[outside].any()
