"""Seeded random scenes for tile-locked crowds, judged by plain arithmetic on cells."""

from .playing import Game, play
from .referee import FAULTS
from .scenes import KINDS, make_scene

__all__ = ["FAULTS", "KINDS", "Game", "make_scene", "play"]
