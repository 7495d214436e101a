"""Saved games. The manual's page on saving defines the format, which every later release opens."""

FORMAT = "navmesh_grid.crowd"
VERSION = 3
