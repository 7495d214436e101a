"""Writes the .pxd of a module that holds only whole numbers, so that each is written once."""

import runpy
from pathlib import Path

from kernel import KernelError


def write_enum(module: Path, types: Path) -> None:
    """Declare a module's constants to Cython. Leave the file alone if it is up to date."""
    lines = ["cdef enum:"]
    for name, value in runpy.run_path(str(module)).items():
        if not name.startswith("_"):
            if type(value) is not int or not -(2**31) <= value < 2**31:
                raise KernelError(f"{module}: {name} is {value!r}, which a C int cannot hold")
            lines.append(f"    {name} = {value}")
    text = "\n".join(lines) + "\n"
    if not types.exists() or types.read_text("utf-8") != text:
        types.write_text(text, "utf-8")
