"""The objects of a map, for finding spawn points and patrol routes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, overload

from navmesh_grid.errors import NoSuchObjectError
from navmesh_grid.geometry import Cell, Point
from navmesh_grid.phrases import quote
from navmesh_grid.tiled.rasterise.layout import Layout
from navmesh_grid.tiled.read.model import Layer, Object, Shape
from navmesh_grid.tiled.read.outlines import Points
from navmesh_grid.tiled.select.selectors import glob, nearest
from navmesh_grid.tiled.select.values import key_of, lookup

__all__ = ["MapObject", "MapObjects"]


@dataclass(frozen=True, kw_only=True, slots=True)
class MapObject:
    """An object from one of the map's object layers.

    Attributes:
        id: The object's id in Tiled. An object property that refers to this object holds this id.
        name: The object's name, or the name of its template.
        class_: The object's class (type), or the class of its template or tile.
        layer: The name of the object's layer.
        groups: The names of the groups that contain the layer, outermost first.
        shape: "point", "rectangle", "ellipse", "capsule", "polygon", "polyline", "text" or "tile".
        properties: The object's custom properties, including those of its template, tile and class.
        points: The object's outline, as world points. The first point is not repeated at the end. A
            point object has just one point.
        position: The world point at the middle of the object. For a polyline, this is the first
            point.
        cell: The cell at `position`, which may be off the grid.
        visible: Whether Tiled shows the object.
        is_wall: Whether the loader made the object into a wall or a fence.
    """

    id: int
    name: str
    class_: str
    layer: str
    groups: tuple[str, ...] = field(repr=False)
    shape: Shape
    properties: dict[str, Any] = field(hash=False, repr=False)
    points: tuple[Point, ...] = field(repr=False)
    position: Point
    cell: Cell
    visible: bool = field(repr=False)
    is_wall: bool = field(repr=False)


class MapObjects(Sequence[MapObject]):
    """All of a map's objects, bottom layer first.

    ``objects["guard"]`` gives the only object with that name. Use `find` to get a list of objects.
    """

    def __init__(self, layout: Layout, walls: set[Object]) -> None:
        # A map may have thousands of walls that nobody asks about, so each is placed on demand.
        self._layout, self._walls = layout, walls
        self._items = [(item, layer) for layer in layout.map.layers for item in layer.objects]
        self._placed: dict[int, MapObject] = {}
        self._named: dict[str, list[int]] = {}
        for index, (item, _) in enumerate(self._items):
            if item.name:
                self._named.setdefault(item.name.casefold(), []).append(index)

    def find(
        self, name: str | None = None, *, class_: str | None = None, layer: str | None = None
    ) -> list[MapObject]:
        """Return the objects that match every argument that you give.

        Each argument ignores case, and may have wildcards such as ``*``.

        Args:
            name: The object's name.
            class_: The object's class.
            layer: The name of the object's layer, or of a group that contains the layer.
        """
        named, classed, on = (glob("*" if each is None else each) for each in (name, class_, layer))
        layers = {
            at for at in self._layout.map.layers if any(on(each.name) for each in at.lineage())
        }
        return [
            self._at(index)
            for index, (item, at) in enumerate(self._items)
            if at in layers and named(item.name) and classed(item.class_)
        ]

    def having(self, key: str) -> list[MapObject]:
        """Return the objects that have a value for a custom property."""
        keys = (key_of(key),)
        found = ((index, lookup(item.scopes, keys)) for index, (item, _) in enumerate(self._items))
        return [self._at(index) for index, each in found if each and str(each[1]).strip()]

    def get(self, name: str) -> MapObject | None:
        """Return the only object with this name, or None if no object has the name."""
        return self[name] if name.strip().casefold() in self._named else None

    @overload
    def __getitem__(self, key: int | str) -> MapObject: ...
    @overload
    def __getitem__(self, key: slice) -> tuple[MapObject, ...]: ...
    def __getitem__(self, key: int | str | slice) -> MapObject | tuple[MapObject, ...]:
        if isinstance(key, slice):
            return tuple(map(self._at, range(len(self))[key]))
        if not isinstance(key, str):
            return self._at(range(len(self))[key])
        found = list(map(self._at, self._named.get(key.strip().casefold(), [])))
        found = [each for each in found if each.name == key.strip()] or found
        if len(found) > 1:
            raise NoSuchObjectError(
                f"{len(found)} objects are named {quote(key)}; rename one, or list them all with "
                "grid.objects.find(name)."
            )
        if not found:
            known = nearest(key, (item.name for item, _ in self._items))
            advice = f"The nearest are {known}." if known else "The map has no named objects."
            raise NoSuchObjectError(f"no object is named {quote(key)}. {advice}")
        return found[0]

    def __contains__(self, key: object) -> bool:
        if isinstance(key, str):
            return key.strip().casefold() in self._named
        return any(each == key for each in self)

    def __iter__(self) -> Iterator[MapObject]:
        return map(self._at, range(len(self)))

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, MapObjects) else NotImplemented

    def __repr__(self) -> str:
        return f"<MapObjects: {len(self)}>"

    def _at(self, index: int) -> MapObject:
        if index not in self._placed:
            item, layer = self._items[index]
            self._placed.setdefault(index, _place(item, layer, self._layout, item in self._walls))
        return self._placed[index]


def _place(item: Object, layer: Layer, layout: Layout, is_wall: bool) -> MapObject:
    rings = layout.on_object(item, layer) if item.tile else layout.drawn([item], layer)
    outline = layout.to_world(rings.points)
    points = tuple((x, y) for x, y in outline.tolist())
    position = points[0] if item.shape == "polyline" else _middle(outline, item.shape)
    return MapObject(
        id=item.id,
        name=item.name,
        class_=item.class_,
        layer=layer.name,
        groups=tuple(group.name for group in layer.lineage()[:0:-1]),
        shape=item.shape,
        properties={name: value for scope in item.scopes[::-1] for name, value in scope.items()},
        points=points,
        position=position,
        cell=layout.geometry.cell_at(position),
        visible=item.visible and layer.visible,
        is_wall=is_wall,
    )


def _middle(outline: Points, shape: Shape) -> Point:
    if shape == "polygon" and len(outline) > 3:
        import shapely

        # The centroid of a bent room can lie outside it.
        area = shapely.make_valid(shapely.Polygon(outline))
        middle = area.centroid if area.covers(area.centroid) else area.representative_point()
        return middle.x, middle.y
    if shape == "polygon":
        x, y = outline.mean(axis=0).tolist()
    else:  # The other shapes are symmetric about their middles.
        x, y = ((outline[0] + outline[len(outline) // 2]) / 2).tolist()
    return x, y
