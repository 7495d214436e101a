"""Hints to the processor. Compiled kernels get the macros in ``hints.pxd`` instead of this."""


def prefetch(item: float, ahead: int) -> None:
    """Start loading the buffer element `ahead` places past `item`; it need not exist.

    A search mostly waits for memory, and it knows which cell it will want next.
    """


def prefetch_object(items: object, index: int, size: int) -> None:
    """Start loading the first `size` bytes of an object in a list. The index must exist."""
