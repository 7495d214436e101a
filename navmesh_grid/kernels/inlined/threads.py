"""Which thread is running. Compiled kernels ask the interpreter through C."""

from threading import get_ident as current

__all__ = ["current"]
