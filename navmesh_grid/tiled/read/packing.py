"""Zstandard, which some builds of Python lack."""

from __future__ import annotations

import functools
import sys
import zlib
from typing import Any


@functools.cache
def zstd() -> Any:
    """Return the module, or None."""
    try:
        # Imported by name, so that tools that freeze a game find it.
        if sys.version_info >= (3, 14):
            from compression import zstd as module
        else:
            from backports import zstd as module
    except ImportError:
        return None
    return module


def packer() -> Any:
    """Return the quickest module that can `compress` and `decompress`."""
    return zstd() or zlib
