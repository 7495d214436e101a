"""Draws everything in tilemaps/: the tilesets, the figures and the maps."""
