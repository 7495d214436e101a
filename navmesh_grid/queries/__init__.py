"""The kinds of question that a Navigator answers, one a module, by lattice index."""

from navmesh_grid.kernels import COMPILED

if COMPILED:  # It answers to the names of the modules here that have a .pxd.
    import navmesh_grid.queries.compiled_queries  # noqa: F401
