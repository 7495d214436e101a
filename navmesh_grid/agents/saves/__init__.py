"""Saved games. The manual's page on saving defines the format. Later releases must load it."""

FORMAT = "navmesh_grid.crowd"
VERSION = 3
