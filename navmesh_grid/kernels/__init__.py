"""The hot loops, over flat buffers.

Each module is plain Python that Cython compiles through the ``.pxd`` beside it. Compiled, nothing
checks an index: callers validate first.

The build joins them into a few extension modules, each of which answers to its members' names.
"""

try:
    # Imported by name, the support code too, so that tools that freeze a game find them all.
    import navmesh_grid.kernels.compiled_crowd
    import navmesh_grid.kernels.compiled_platforms
    import navmesh_grid.kernels.compiled_search
    import navmesh_grid.kernels.cython_utility  # noqa: F401
except ModuleNotFoundError:
    COMPILED = False
else:
    COMPILED = True
"""False if the library was not compiled. It then gives the same answers, but far more slowly."""
