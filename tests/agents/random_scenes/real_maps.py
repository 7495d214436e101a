"""The floors of two games' maps whose walls are drawn shapes, read without the package's reader.

Both draw only upright rectangles, and save their tile layers as CSV.
"""

from pathlib import Path
from xml.etree import ElementTree

import shapely
from shapely import affinity

from navmesh_grid import load_tiled

from .floor import TILE, Floor

FLIPS_X, FLIPS_Y, TILE_ID = 1 << 31, 1 << 30, (1 << 28) - 1
PYDEW_SHAPES = ("Collidable objects", "Trees", "Vegetation", "Decorative*", "Coop")
PYDEW_WALLS = ["Border", "Collisions", *(f"shapes:{name}" for name in PYDEW_SHAPES)]


def _numbers(element, *names):
    return [float(element.get(name, 0)) for name in names]


def _rectangle(element):
    x, y, width, height = _numbers(element, "x", "y", "width", "height")
    return shapely.box(x, y, x + width, y + height)


def _tile_shapes(root, folder):
    """Return, by global id, a tile's collision rectangles on a picture one unit square."""
    shapes = {}
    for link in root.findall("tileset"):
        tileset = ElementTree.parse(folder / link.get("source")).getroot()
        for tile in tileset.findall("tile"):
            image = tile.find("image")
            size = _numbers(tileset, "tilewidth", "tileheight")
            width, height = size if image is None else _numbers(image, "width", "height")
            shapes[int(link.get("firstgid")) + int(tile.get("id"))] = [
                affinity.scale(_rectangle(each), 1 / width, 1 / height, origin=(0, 0))
                for each in tile.findall("objectgroup/object")
            ]
    return shapes


def _pydew_walls(root, folder, side):
    shapes = _tile_shapes(root, folder)
    for layer in root.findall(".//layer[@name='Border']"):
        for at, gid in enumerate(layer.find("data").text.split(",")):
            y, x = divmod(at, int(layer.get("width")))
            if int(gid):
                yield shapely.box(x * side, y * side, (x + 1) * side, (y + 1) * side)
    for layer in root.iter("objectgroup"):
        if layer.get("name") == "Collisions":
            yield from map(_rectangle, layer.findall("object"))
        elif any(Path(layer.get("name")).match(name) for name in PYDEW_SHAPES):
            for thing in layer.findall("object[@gid]"):
                gid = int(thing.get("gid"))
                x, y, width, height = _numbers(thing, "x", "y", "width", "height")
                flips = [-1 if gid & bit else 1 for bit in (FLIPS_X, FLIPS_Y)]
                for shape in shapes.get(gid & TILE_ID, ()):
                    upright = affinity.scale(shape, *flips, origin=(0.5, 0.5))
                    yield affinity.affine_transform(upright, [width, 0, 0, height, x, y - height])


def real_floor(file):
    """Return the Floor of a map of pydew-uzh or kidscancode, scaled to tiles of the usual size."""
    file = Path(file)
    root = ElementTree.parse(file).getroot()
    width, height, side = (int(root.get(name)) for name in ("width", "height", "tilewidth"))
    scale = TILE / side
    if "pydew-uzh" in file.parts:
        grid = load_tiled(file, scaling=scale, walls=PYDEW_WALLS, missing_ok=True)
        walls = _pydew_walls(root, file.parent, side)
    else:
        grid = load_tiled(file, scaling=scale)
        walls = map(_rectangle, root.findall(".//object[@name='wall']"))
    to_world = [scale, 0, 0, -scale, 0, height * TILE]
    walls = [affinity.affine_transform(wall, to_world) for wall in walls if wall.area]
    tiles = {
        (x, y): shapely.box(x * TILE, (height - y - 1) * TILE, (x + 1) * TILE, (height - y) * TILE)
        for x in range(width)
        for y in range(height)
    }
    return Floor(grid, tiles, walls)
