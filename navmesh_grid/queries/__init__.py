"""A module for each kind of question that a Navigator answers. Cells are lattice indexes."""

from navmesh_grid.kernels import COMPILED

if COMPILED:  # This one compiled module stands in for each module here that has a .pxd.
    import navmesh_grid.queries.compiled_queries  # noqa: F401
