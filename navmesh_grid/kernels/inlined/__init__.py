"""Bit layouts and macros that kernels share. These modules are never compiled themselves.

A compiled kernel reads the ``.pxd`` of the same name instead, so a name such as ``node.QUEUED`` is
a constant to the C compiler and costs nothing. The build writes that file for a module of numbers.
"""
