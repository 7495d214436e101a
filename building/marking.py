"""Tells the C compiler which of the functions that Cython wrote are worth its time."""

import re
from pathlib import Path

ATTRIBUTES = {
    "NAVMESH_INLINE": "inline __attribute__((always_inline))",
    "CYTHON_SMALL_CODE": '__attribute__((optimize("O0")))',  # Cython's mark for import-time code.
}
"""The macros that `mark` uses, as GCC and Clang spell them."""

# What a .pxd declares inline. Left to itself, the compiler would pass over the large ones.
_INLINE = re.compile(r"^static CYTHON_INLINE (?=[\w *]+ \*?__pyx_f_\w+\()", re.MULTILINE)
# Constructors only hand Python's objects on, and are a quarter of all the code.
_CONSTRUCTOR = re.compile(r"^static (?=int __pyx_p[fw]_\w+__init__\()", re.MULTILINE)
# For a later build of the same file with Microsoft's compiler.
_DEFAULT = "#ifndef NAVMESH_INLINE\n#define NAVMESH_INLINE CYTHON_INLINE\n#endif\n"


def mark(source: Path) -> None:
    """Put the macros in a C file. Doing it again changes nothing."""
    text = source.read_text("utf-8")
    marked = _CONSTRUCTOR.sub("static CYTHON_SMALL_CODE ", text)
    marked = _INLINE.sub("static NAVMESH_INLINE ", marked)
    if marked != text:
        first_line, rest = marked.split("\n", 1)  # By that one Cython knows the file as its own.
        source.write_text(f"{first_line}\n{_DEFAULT}{rest}", "utf-8")
