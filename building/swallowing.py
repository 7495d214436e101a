"""Refuses a kernel in which an exception could be lost.

A `noexcept` function cannot pass an exception on. If one arises there, such as Ctrl+C during a call
of Python, Cython prints it and the caller carries on with the work half done.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from kernel import KernelError

# Cython writes this call into each function that can fail and has no way to say so.
REPORT = re.compile(r'__Pyx_WriteUnraisable\("([^"]+)"')


def refuse_swallowed_exceptions(c_files: Iterable[Path]) -> None:
    functions = {name for file in c_files for name in REPORT.findall(file.read_text("utf-8"))}
    if functions:
        raise KernelError(
            "These functions are declared noexcept, but they use Python or call a function that "
            "can raise. Declare the types of their locals, or else remove the noexcept.\n"
            + "\n".join(sorted(functions))
        )
