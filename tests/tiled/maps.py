"""Writes small TMX maps for tests. Tiles are 16 pixels, and a digit in a drawing is a tile id."""

from xml.sax.saxutils import quoteattr

import numpy as np


def tag(kind, /, *children, **attributes):
    """Return an XML element. A trailing underscore is dropped from an attribute's name."""
    listed = "".join(f" {key.rstrip('_')}={quoteattr(str(v))}" for key, v in attributes.items())
    return f"<{kind}{listed}>{''.join(children)}</{kind}>"


class Ref(int):
    """The value of an object property."""


def props(named=None, **values):
    kinds = {bool: "bool", int: "int", float: "float", str: "string", Ref: "object"}
    return tag(
        "properties",
        *(
            tag(
                "property",
                name=name,
                type=kinds[type(v)],
                value=str(v).lower() if v is True or v is False else v,
            )
            for name, v in {**(named or {}), **values}.items()
        ),
    )


def tile(gid, *children, **attributes):
    """Return the record of the tile that a drawing shows as `gid`."""
    return tag("tile", *children, id=gid - 1, **attributes)


def tileset(*children, **attributes):
    usual = {"firstgid": 1, "name": "set", "tilewidth": 16, "tileheight": 16, "tilecount": 9}
    return tag("tileset", tag("image", source="set.png"), *children, **usual | attributes)


def layer(name, drawing, *children, flags=0, **attributes):
    """Return a tile layer from rows split by "/", where "." is empty."""
    rows = drawing.split("/")
    gids = ",".join("0" if each == "." else str(int(each) | flags) for each in "".join(rows))
    size = {"width": len(rows[0]), "height": len(rows)}
    return tag(
        "layer", *children, tag("data", gids, encoding="csv"), name=name, **size | attributes
    )


def objects(name, *children, **attributes):
    return tag("objectgroup", *children, name=name, **attributes)


def group(name, *children, **attributes):
    return tag("group", *children, name=name, **attributes)


def box(x, y, width, height, *children, **attributes):
    return tag("object", *children, x=x, y=y, width=width, height=height, **attributes)


def point(x, y, *children, **attributes):
    return tag("object", "<point/>", *children, x=x, y=y, **attributes)


def line(corners, *children, kind="polyline", **attributes):
    listed = " ".join(f"{x},{y}" for x, y in corners)
    return tag("object", tag(kind, points=listed), *children, **{"x": 0, "y": 0} | attributes)


def shapes(*children):
    """Return a tile's collision shapes."""
    return tag("objectgroup", *children)


def tmx(*children, size=(4, 1), **attributes):
    """Return a map. It gets a plain tileset unless it is given one."""
    if not any(child.startswith("<tileset") for child in children):
        children = (tileset(), *children)
    usual = {"orientation": "orthogonal", "tilewidth": 16, "tileheight": 16}
    return tag("map", *children, width=size[0], height=size[1], **usual | attributes)


def drawn(grid):
    """Return a grid as a drawing: "#" for a wall, "." for cost 1, and any other cost's digits."""
    symbols = {np.inf: "#", 1: "."}
    return "/".join("".join(symbols.get(c, f"{c:g}") for c in row) for row in grid.costs.tolist())


def terrains(grid):
    """Return the terrain names along the top row."""
    return [grid.terrain_at((x, 0)) for x in range(grid.width)]


ORIENTATIONS = {
    "orthogonal": {},
    "isometric": {"orientation": "isometric", "tilewidth": 32},
    "oblique": {"orientation": "oblique", "skewx": -6, "skewy": 3},
    **{
        f"{kind}-{axis}-{index}": {
            "orientation": kind,
            "staggeraxis": axis,
            "staggerindex": index,
            "tilewidth": 32,
            "tileheight": 24,
            "hexsidelength": 10,
        }
        for kind in ("staggered", "hexagonal")
        for axis in "xy"
        for index in ("odd", "even")
    },
}
