"""The parts that need Arcade itself: physics engines, sprites as walls, a debug view and A*."""

from navmesh_grid.agents.pymunk_driver import PymunkDriver
from navmesh_grid.arcade.astar import AStarBarrierList, astar_calculate_path
from navmesh_grid.arcade.overlay import NavOverlay
from navmesh_grid.arcade.physics import SimpleDriver
from navmesh_grid.arcade.sprites import SpriteObstacles, grid_from_sprites
from navmesh_grid.platforms import PlatformNavigator

__all__ = [
    "AStarBarrierList",
    "NavOverlay",
    "PlatformNavigator",
    "PymunkDriver",
    "SimpleDriver",
    "SpriteObstacles",
    "astar_calculate_path",
    "grid_from_sprites",
]
