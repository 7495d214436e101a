"""Restates Tiled's XML in the shape of its JSON, so that one reader serves both."""

from __future__ import annotations

from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from navmesh_grid.errors import MapError
from navmesh_grid.tiled.read.node import MAX_DEPTH, TOO_DEEP

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_LISTED_UNDER = {
    "tileset": "tilesets",
    "tile": "tiles",
    "object": "objects",
    "objecttype": "objecttypes",
    "wangcolor": "colors",
    "wangcornercolor": "cornercolors",
    "wangedgecolor": "edgecolors",
    "wangtile": "wangtiles",
}
_ONLY_CHILDREN = {("template", "tileset"), ("template", "object"), ("tile", "objectgroup")}
_WRAPPERS = {"wangsets": "wangsets", "terraintypes": "terrains"}


def parse_xml(content: bytes, where: str) -> dict[str, Any]:
    """Return an XML document as Tiled would have written it in JSON."""
    root = _parse_tree(content, where)
    return {**_record(root), "type": root.tag}


def _parse_tree(content: bytes, where: str) -> Element:
    """Build the tree by hand, so that a hostile file is refused before it takes memory."""
    builder = TreeBuilder()
    open_tags = [""]

    def start(tag: str, attributes: dict[str, str]) -> None:
        if tag == "tile" and open_tags[-1] in ("data", "chunk"):
            # The oldest layer format has an element for each cell. CSV takes far less memory.
            builder.data(attributes.get("gid", "0") + ",")
            tag = ""
        else:
            builder.start(tag, attributes)
        open_tags.append(tag)
        if len(open_tags) > 3 * MAX_DEPTH + 10:  # A level of properties is two elements.
            raise MapError(f"{where}: {TOO_DEEP}")

    def end(tag: str) -> None:
        if open_tags.pop():
            builder.end(tag)

    def doctype(name: str, system: str | None, public: str | None, has_subset: bool) -> None:
        if has_subset:
            raise MapError(
                f"{where}: it declares XML entities or defaults, which Tiled never writes and "
                "which can expand past any limit."
            )

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = builder.data
    parser.StartDoctypeDeclHandler = doctype
    parser.Parse(content, True)
    return builder.close()


def _record(element: Element) -> dict[str, Any]:
    record: dict[str, Any] = dict(element.attrib)
    lists: dict[str, list[Any]] = {}
    for child in element:
        tag = child.tag
        if tag == "properties":
            lists.setdefault(tag, []).extend(map(_property, child.iterfind("property")))
        elif tag == "property":  # An object type's member.
            lists.setdefault("properties", []).append(_property(child))
        elif tag in ("tileoffset", "grid", "text") or (element.tag, tag) in _ONLY_CHILDREN:
            record[tag] = _record(child)
        elif tag in _LAYER_TYPES:
            lists.setdefault("layers", []).append({**_record(child), "type": _LAYER_TYPES[tag]})
        elif tag in _LISTED_UNDER:
            lists.setdefault(_LISTED_UNDER[tag], []).append(_record(child))
        elif tag in _WRAPPERS:
            lists[_WRAPPERS[tag]] = list(map(_record, child))
        elif tag in ("ellipse", "capsule", "point"):
            record[tag] = True
        elif tag in ("polygon", "polyline"):
            pairs = (pair.partition(",") for pair in child.get("points", "").split())
            record[tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif tag == "image":
            record["image"] = child.get("source", "embedded")
            record.update(imagewidth=child.get("width"), imageheight=child.get("height"))
        elif tag == "data":
            record.update(child.attrib, data=child.text or "")
            chunks = child.iterfind("chunk")
            lists["chunks"] = [{**chunk.attrib, "data": chunk.text or ""} for chunk in chunks]
    return record | lists


def _property(element: Element) -> dict[str, Any]:
    kind = element.get("type", "string")
    value: Any = element.get("value", element.get("default", element.text or ""))
    if kind == "class":
        members = map(_property, element.iterfind("properties/property"))
        value = {member.get("name", ""): member["value"] for member in members}
    elif kind == "list":
        value = list(map(_property, element.iterfind("item")))
    elif kind == "bool":
        known = {"true": True, "1": True, "false": False, "0": False, "": False}
        value = known.get(value.strip().lower(), value)
    elif kind in ("int", "float", "object"):
        # A bad number stays text: it is an error only if navigation needs it.
        with suppress(ValueError):
            value = (float if kind == "float" else int)(value or 0)
    return {**element.attrib, "value": value}
