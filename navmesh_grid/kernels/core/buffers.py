"""Zeroed flat buffers for kernels.

They are memoryviews because, uncompiled, those yield Python numbers where arrays yield numpy
scalars, which are slower and overflow. The system hands over a page only once it is touched.
"""

from __future__ import annotations

import mmap
from typing import Any

import numpy as np
from numpy.typing import DTypeLike


def zeros(count: int, kind: DTypeLike) -> Any:
    """Return a buffer of `count` zeros."""
    return np.zeros(count, kind).data


def sparse_zeros(count: int, kind: DTypeLike) -> Any:
    """Return an array of zeros of which few will be touched.

    For a large array numpy would ask for huge pages, each of which takes long to clear.
    """
    size = count * np.dtype(kind).itemsize
    return np.frombuffer(mmap.mmap(-1, size, access=mmap.ACCESS_COPY), kind)


def buffer_of(values: Any, kind: DTypeLike) -> Any:
    """Return a flat buffer holding a copy of `values`."""
    return np.array(values, kind).reshape(-1).data


def grown(buffer: Any, count: int) -> Any:
    """Return a buffer of `count` items that starts with those of `buffer`."""
    old = np.asarray(buffer)
    new = np.zeros(count, old.dtype)
    new[: len(old)] = old
    return new.data
