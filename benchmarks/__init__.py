"""Measures navmesh_grid beside its peers. Run ``python -m benchmarks --help``."""
