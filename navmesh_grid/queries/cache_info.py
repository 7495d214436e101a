"""CacheInfo: what `Navigator.cache_info` returns."""

from typing import NamedTuple

__all__ = ["CacheInfo"]


class CacheInfo(NamedTuple):
    """A navigator's cache statistics, in the form that ``functools.lru_cache`` uses."""

    hits: int
    misses: int
    maxsize: int
    currsize: int
