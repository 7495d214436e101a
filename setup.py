"""Compiles each kernel that has a .pxd beside it. With no C compiler the install goes on without.

NAVMESH_GRID_CHECKED=1 builds the kernels with Cython's bounds checks on.
"""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

CHECKED = os.environ.get("NAVMESH_GRID_CHECKED") == "1"


class BuildAllOrNothing(build_ext):
    """Compiled kernels call one another through C, so half a build could not be imported."""

    def build_extensions(self) -> None:
        if self.compiler.compiler_type != "msvc":
            # Fused multiply-adds would round differently from the uncompiled source.
            for extension in self.extensions:
                extension.extra_compile_args = ["-O3", "-g0", "-ffp-contract=off"]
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


kernels = [
    Extension(f"navmesh_grid.kernels.{types.stem}", [types.with_suffix(".py").as_posix()])
    for types in sorted(Path("navmesh_grid/kernels").glob("*.pxd"))
    if types.stem != "hints"  # Only macros.
]
setup(
    cmdclass={"build_ext": BuildAllOrNothing},
    ext_modules=cythonize(
        kernels,
        build_dir="build/checked" if CHECKED else "build/cython",
        compiler_directives={
            "language_level": 3,
            "infer_types": True,
            "annotation_typing": False,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
)
