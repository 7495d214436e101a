"""A buffer as a bare C pointer, which a hot loop can keep in a register.

The kernel's ``.pxd`` gives the local a type such as ``pointers.Doubles``, and the buffer must
outlive the local. A build with bounds checks keeps the buffer instead, as plain Python does.
"""

from typing import TypeVar

Buffer = TypeVar("Buffer")


def _unchanged(buffer: Buffer) -> Buffer:
    return buffer


to_doubles = to_ints = to_shorts = to_bytes = _unchanged
