"""A buffer as a bare C pointer, which a hot loop can keep in a register.

The local is declared as a pointer in the ``.pxd``, and the buffer must outlive it. A build with
bounds checks keeps the buffer instead, as plain Python does.
"""

from typing import TypeVar

Buffer = TypeVar("Buffer")


def _unchanged(buffer: Buffer) -> Buffer:
    return buffer


to_doubles = to_ints = to_shorts = to_bytes = _unchanged
