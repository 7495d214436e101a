"""Writes Tiled's XML."""

from __future__ import annotations

from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

Point = tuple[float, float]


def add(parent: Element, tag: str, **attributes: object) -> Element:
    return ElementTree.SubElement(parent, tag, {k: str(v) for k, v in attributes.items()})


def document(tag: str, **attributes: object) -> Element:
    return add(Element(""), tag, version="1.8", tiledversion="1.8.2", **attributes)


def save(root: Element, file: Path) -> None:
    ElementTree.indent(root, " ")
    file.write_bytes(ElementTree.tostring(root, "UTF-8", xml_declaration=True) + b"\n")


def describe_tile(tileset: Element, id_: int, class_: str, cost: float | None) -> None:
    """Give a tile its class, and its cost or, with None, the mark of a wall."""
    properties = add(add(tileset, "tile", id=id_, type=class_), "properties")
    if cost is None:
        add(properties, "property", name="collides", type="bool", value="true")
    else:
        add(properties, "property", name="cost", type="float", value=cost)


class MapFile:
    """A map being written. Objects are placed in tiles, with (0, 0) the middle of the first."""

    def __init__(self, size: tuple[int, int], tile: tuple[int, int], tileset: str) -> None:
        self._size, self._tile = size, tile
        self.root = document(
            "map",
            orientation="orthogonal",
            renderorder="right-down",
            width=size[0],
            height=size[1],
            tilewidth=tile[0],
            tileheight=tile[1],
            infinite=0,
            nextlayerid=1,
            nextobjectid=1,
        )
        add(self.root, "tileset", firstgid=1, source=tileset)

    def tiles(self, name: str, ids: dict[tuple[int, int], int]) -> None:
        width, height = self._size
        layer = add(self.root, "layer", id=self._next("layer"), name=name)
        layer.attrib.update(width=str(width), height=str(height))
        rows = (",".join(str(ids.get((x, y), -1) + 1) for x in range(width)) for y in range(height))
        add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"

    def image(self, name: str, source: str, size: tuple[int, int]) -> None:
        layer = add(self.root, "imagelayer", id=self._next("layer"), name=name)
        add(layer, "image", source=source, width=size[0], height=size[1])

    def objects(self, name: str, color: str) -> Element:
        return add(self.root, "objectgroup", id=self._next("layer"), name=name, color=color)

    def point(self, layer: Element, name: str, class_: str, at: Point) -> None:
        add(self._object(layer, name, class_, at), "point")

    def door(self, layer: Element, at: Point, other_map: str, other_end: str) -> None:
        item = self._object(layer, "door", "door", at)
        properties = add(item, "properties")
        add(properties, "property", name="link_map", value=other_map)
        add(properties, "property", name="link_to", value=other_end)
        add(item, "point")

    def area(self, layer: Element, name: str, class_: str, box: tuple[int, int, int, int]) -> None:
        x, y, width, height = box
        item = self._object(layer, name, class_, (x - 0.5, y - 0.5))
        item.attrib.update(width=str(width * self._tile[0]), height=str(height * self._tile[1]))

    def tile_object(
        self, layer: Element, name: str, id_: int, box: tuple[int, int, int, int]
    ) -> Element:
        """Stretch a tile over some cells. Tiled places it by its bottom-left corner."""
        x, y, width, height = box
        item = self._object(layer, name, name, (x - 0.5, y + height - 0.5))
        item.attrib.update(width=str(width * self._tile[0]), height=str(height * self._tile[1]))
        item.set("gid", str(id_ + 1))
        return item

    def route(
        self, layer: Element, name: str, class_: str, points: list[Point], *, loop: bool
    ) -> None:
        (left, top), (across, down) = points[0], self._tile
        text = " ".join(f"{(x - left) * across:g},{(y - top) * down:g}" for x, y in points)
        item = self._object(layer, name, class_, points[0])
        add(item, "polygon" if loop else "polyline", points=text)

    def _object(self, layer: Element, name: str, class_: str, at: Point) -> Element:
        x, y = (f"{(place + 0.5) * size:g}" for place, size in zip(at, self._tile, strict=True))
        named = {"name": name} if name else {}
        return add(layer, "object", id=self._next("object"), **named, type=class_, x=x, y=y)

    def _next(self, kind: str) -> int:
        id_ = int(self.root.attrib[f"next{kind}id"])
        self.root.set(f"next{kind}id", str(id_ + 1))
        return id_
