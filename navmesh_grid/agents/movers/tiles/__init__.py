"""Tile-locked movement: the `mover`, and the joint plans with which its `marshal` clears jams."""
