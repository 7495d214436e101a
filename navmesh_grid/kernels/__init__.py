"""The hot loops, over flat buffers.

Each module is plain Python that Cython compiles through the ``.pxd`` beside it. Compiled, nothing
checks an index: callers validate first.
"""

from navmesh_grid.kernels import search

COMPILED = not search.__file__.endswith((".py", ".pyc"))
"""False when the kernels run as plain Python, which gives the same answers far more slowly."""
