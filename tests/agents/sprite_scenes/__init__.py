"""Seeded random packs of real sprites under each physics engine, judged by Arcade's checks."""

from .playing import play
from .referee import FAULTS
from .scenes import KINDS

__all__ = ["FAULTS", "KINDS", "play"]
