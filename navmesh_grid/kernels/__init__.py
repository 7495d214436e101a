"""The hot loops, over flat buffers.

Each module is plain Python that Cython compiles through the ``.pxd`` beside it. Compiled, nothing
checks an index: callers validate first.
"""
