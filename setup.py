"""Compiles each module that has a .pxd beside it. With no C compiler the install goes on without.

NAVMESH_GRID_CHECKED=1 builds them with Cython's bounds checks on.
"""

import gc
import os
import re
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Options
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

CHECKED = os.environ.get("NAVMESH_GRID_CHECKED") == "1"
# Cython's memoryview code is most of what a small module compiles to, so all share one copy.
SHARED_UTILITY = "navmesh_grid.kernels.cython_utility"
# These declare only constants and macros, which go into the modules that use them.
INLINED = Path("navmesh_grid/kernels/inlined")
FLAGS = [
    "-g0",
    "-pipe",
    "-w",  # Looking for warnings takes time, and nobody reads the generated C.
    "-ffp-contract=off",  # Fused multiply-adds would round differently from the plain source.
    '-DCYTHON_SMALL_CODE=__attribute__((optimize("O0")))',  # For code that runs only on import.
]
# -O3 takes twice as long to compile as -O1, and pays only in the loops that run for every cell.
HOTTEST = re.compile(
    r"\.(core\.|graph\.(graph|moves|regions)|lines\.shadow"
    r"|search\.(?!detour|flight|invalidator|route))"
)


class BuildAllOrNothing(build_ext):
    """Compiled kernels call one another through C, so half a build could not be imported."""

    def build_extensions(self) -> None:
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                level = "-O3" if HOTTEST.search(extension.name) else "-O1"
                extension.extra_compile_args = [level, *FLAGS]
        self.parallel = os.cpu_count()
        try:
            if self.compiler.compiler_type == "msvc":
                self.compiler.initialize()  # Once, before the parallel jobs would race to do it.
            super().build_extensions()
        except (BaseError, CCompilerError, OSError) as error:
            self.warn(f"the kernels will run uncompiled: {error}")
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


modules = [
    Extension(".".join(types.with_suffix("").parts), [types.with_suffix(".py").as_posix()])
    for types in sorted(Path("navmesh_grid").rglob("*.pxd"))
    if types.parent != INLINED
]
Options.docstrings = False  # No compiled module is public, and compressing them takes time.
gc.disable()  # Cython keeps nearly all that it makes, so collecting only takes time.
setup(
    cmdclass={"build_ext": BuildAllOrNothing},
    ext_modules=cythonize(
        [Extension(SHARED_UTILITY, []), *modules],
        build_dir="build/checked" if CHECKED else "build/cython",
        shared_utility_qualified_name=SHARED_UTILITY,
        compiler_directives={
            "language_level": 3,
            "infer_types": True,
            "annotation_typing": False,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "binding": False,
            "emit_code_comments": False,
        },
    ),
)
