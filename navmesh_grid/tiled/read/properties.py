"""Reads custom properties, and fills in the class defaults that a Tiled project holds."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from navmesh_grid.phrases import quote
from navmesh_grid.tiled.read.files import beside, read_file
from navmesh_grid.tiled.read.model import Scopes
from navmesh_grid.tiled.read.node import MAX_DEPTH, TOO_DEEP, Node


class ObjectId(int):
    """The value of an object property: the id of the object, or 0 for none."""

    __slots__ = ()


def class_of(node: Node) -> str:
    """Return the class of a tile or an object. Only Tiled 1.9 saved it as "class", not "type"."""
    return (node.text("class") or node.text("type")).strip()


class Classes:
    """The custom classes of a project. With no project there are none."""

    def __init__(self, project: Path | None) -> None:
        self._members: dict[tuple[str, str], Node] = {}
        self._defaults: dict[tuple[str, str], dict[str, Any]] = {}
        if project is not None:
            self._read_project(project)

    def _read_project(self, path: Path) -> None:
        content = read_file(path, str(path))
        if _holds_object_types(content):
            self._read_object_types(path)
            return
        # Tiled's "Export Types" writes the bare list.
        root = Node({"propertyTypes": content} if isinstance(content, list) else content, str(path))
        if "propertyTypes" not in root and "folders" not in root:
            root.fail("this is not a Tiled project, nor a file of exported custom types.")
        if old_types := root.text("objectTypesFile"):
            self._read_object_types(beside(path, old_types))
        for node in root.children("propertyTypes"):
            name, uses = node.text("name"), node.fields.get("useAs", ["property"])
            node = node.called(f"class {quote(name)}")
            if not isinstance(uses, list):
                node.fail(f"useAs is {quote(uses)}; it must be a list.")
            members = Node({"properties": node.fields.get("members")}, node.where)
            self._members.update({(name.strip(), str(use)): members for use in uses})

    def _read_object_types(self, path: Path) -> None:
        """Read the separate file in which Tiled kept classes until 1.9."""
        content = read_file(path, str(path))
        root = Node({"objecttypes": content} if isinstance(content, list) else content, str(path))
        for node in root.children("objecttypes"):
            for use in ("object", "tile"):
                self._members[node.text("name").strip(), use] = node

    def defaults(self, name: str, use: str, depth: int = 0) -> dict[str, Any]:
        """Return the members of a class, if it may be given to a `use`, such as "tile"."""
        key = name, use
        if key not in self._defaults:
            members = self._members.get(key)
            self._defaults[key] = self.properties(members, depth) if members else {}
        return self._defaults[key]

    def scopes(self, node: Node, class_: str, use: str) -> Scopes:
        """Return a record's own properties, then its class's."""
        return self.properties(node), self.defaults(class_, use)

    def properties(self, node: Node, depth: int = 0) -> dict[str, Any]:
        """Return a record's own properties."""
        listed = node.fields.get("properties")
        if isinstance(listed, dict):  # JSON before Tiled 1.2.
            kinds = node.child("propertytypes").fields
            return {
                name: self._value(
                    Node({"name": name, "type": kinds.get(name), "value": value}, node.where), depth
                )
                for name, value in listed.items()
            }
        return {item.text("name"): self._value(item, depth) for item in node.children("properties")}

    def _value(self, item: Node, depth: int) -> Any:
        kind, value = item.text("type"), self._plain(item.fields.get("value"), item, depth)
        if kind == "object":
            return ObjectId(item.called(f"property {quote(item.text('name'))}").integer("value"))
        if kind == "class" and isinstance(value, dict | None):
            name = item.text("propertytype") or item.text("propertyType")
            return _overlay(self.defaults(name.strip(), "property", depth + 1), value or {})
        return value

    def _plain(self, value: Any, owner: Node, depth: int) -> Any:
        if depth > MAX_DEPTH:
            owner.fail(TOO_DEEP)
        if isinstance(value, dict):
            return {name: self._plain(each, owner, depth + 1) for name, each in value.items()}
        if isinstance(value, list):
            return [
                self._value(Node(each, owner.where), depth + 1)
                if isinstance(each, dict) and "value" in each
                else self._plain(each, owner, depth + 1)
                for each in value
            ]
        return value


def _holds_object_types(content: Any) -> bool:
    """Tell the file that held classes until Tiled 1.9 from a project, or a list of custom types."""
    if isinstance(content, list):
        return any(isinstance(each, dict) and "properties" in each for each in content)
    return isinstance(content, dict) and content.get("type") == "objecttypes"


def _overlay(defaults: dict[str, Any], members: dict[str, Any]) -> dict[str, Any]:
    merged = dict(defaults)
    for name, value in members.items():
        under = merged.get(name)
        nested = isinstance(value, dict) and isinstance(under, dict)
        merged[name] = _overlay(merged[name], value) if nested else value
    return merged
