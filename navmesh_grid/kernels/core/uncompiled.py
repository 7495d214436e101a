"""Stands in for the ``cython`` module where the kernels run as plain Python without it."""

from contextlib import nullcontext

nogil = nullcontext()
