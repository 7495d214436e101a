"""Hints to the processor. Compiled kernels get the macros in ``hints.pxd`` instead of this."""

from typing import Any


def prefetch(item: float, ahead: int) -> None:
    """Start loading the buffer element `ahead` places past `item`; it need not exist.

    A search mostly waits for memory, and it knows which cell it will want next.
    """


def prefetch_object(items: list[Any], index: int, offset: int) -> None:
    """Start loading the memory `offset` bytes into an object of a list. The index must exist."""
