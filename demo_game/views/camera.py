"""Pan and zoom."""

from __future__ import annotations

import arcade

from navmesh_grid import Geometry, Point

_MARGIN = 10
_LARGEST_CELL = 200


class MapCamera:
    """Shows a map in one part of the window, and never lets it slide out of sight.

    Attributes:
        zoom: Pixels to a world unit.
    """

    def __init__(self, geometry: Geometry) -> None:
        self._measure(geometry)
        self._camera = arcade.Camera2D()
        self._area = arcade.get_window().rect
        self._center: Point = self._map.x, self._map.y
        self._magnified = 1.0

    def _measure(self, geometry: Geometry) -> None:
        left, bottom, right, top = geometry.bounds
        self._map = arcade.LRBT(left, right, bottom, top)
        self._cell = min(geometry.cell_size)

    def keep_to(self, geometry: Geometry) -> None:
        """Take on another map, and go on showing the same part of the world."""
        zoom = self.zoom
        self._measure(geometry)
        self._magnified = zoom / self._whole_zoom

    @property
    def zoom(self) -> float:
        return self._whole_zoom * self._magnified

    @property
    def _whole_zoom(self) -> float:
        width, height = (max(side - 2 * _MARGIN, 1) for side in self._area.size)
        return min(width / self._map.width, height / self._map.height)

    def use(self, area: arcade.Rect) -> None:
        """Draw the world from now on, with its middle in the middle of `area`."""
        self._area = area
        self._camera.match_window()
        self._camera.position = self.to_world(*arcade.get_window().rect.center)
        self._camera.zoom = self.zoom
        self._camera.use()

    def to_world(self, x: float, y: float) -> Point:
        zoom, area = self.zoom, self._area
        return self._center[0] + (x - area.x) / zoom, self._center[1] + (y - area.y) / zoom

    def to_screen(self, point: Point) -> Point:
        zoom, area, (x, y) = self.zoom, self._area, self._center
        return area.x + (point[0] - x) * zoom, area.y + (point[1] - y) * zoom

    def show_all(self) -> None:
        self._center, self._magnified = (self._map.x, self._map.y), 1.0

    def look_at(self, point: Point, cell_pixels: float) -> None:
        """Centre on a point, zoomed until a cell is so many pixels wide."""
        self._center, self._magnified = point, cell_pixels / self._cell / self._whole_zoom

    def pan(self, right: float, up: float) -> None:
        """Slide the map by so many pixels."""
        x, y = self._center[0] - right / self.zoom, self._center[1] - up / self.zoom
        edges = self._map
        self._center = min(max(x, edges.left), edges.right), min(max(y, edges.bottom), edges.top)

    def zoom_at(self, x: float, y: float, notches: float) -> None:
        """Zoom, keeping what is under a pixel where it is."""
        held, most = self.to_world(x, y), max(_LARGEST_CELL / self._cell / self._whole_zoom, 2)
        self._magnified = min(max(self._magnified * 1.2**notches, 0.6), most)
        moved_x, moved_y = self.to_screen(held)
        self.pan(x - moved_x, y - moved_y)
