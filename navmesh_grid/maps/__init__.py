"""Several maps joined by doors: the `MapSet`, its loader, and the routes across it."""

from navmesh_grid.maps.load import load_tiled_maps
from navmesh_grid.maps.map_set import MapSet
from navmesh_grid.maps.navigator import MapSetNavigator
from navmesh_grid.maps.routes import Route

__all__ = ["MapSet", "MapSetNavigator", "Route", "load_tiled_maps"]
