"""Seeded random scenes, and a referee that checks them in every frame against Shapely."""

from .motion import FAULTS
from .playing import Outcome, play
from .scenes import KINDS, crowd_scene, lone_trip, maze_scene

__all__ = ["FAULTS", "KINDS", "Outcome", "crowd_scene", "lone_trip", "maze_scene", "play"]
