"""The hot loops, over flat buffers.

Each module is plain Python that Cython compiles through the ``.pxd`` beside it. Compiled, nothing
checks an index: callers validate first.
"""

from contextlib import suppress

from navmesh_grid.kernels.core import heap

COMPILED = not heap.__file__.endswith((".py", ".pyc"))
"""False when the kernels run as plain Python, which gives the same answers far more slowly."""

# Compiled kernels import this from C, where tools that freeze a game cannot see it.
with suppress(ImportError):
    import navmesh_grid.kernels.cython_utility  # type: ignore[import-not-found] # noqa: F401
