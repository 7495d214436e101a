"""Platformers: the graph of where a body can walk, jump, fall, climb and ride.

It reads sprites by their attributes, and so needs no Arcade itself.
"""

from navmesh_grid.platforms.navigator import PlatformNavigator

__all__ = ["PlatformNavigator"]
