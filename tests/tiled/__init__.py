"""Tests of the Tiled loader."""
