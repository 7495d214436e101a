"""Turns the C into modules: with the computer's compiler, or else Zig's, or else not at all."""

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from marking import ATTRIBUTES, mark
from setuptools import Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError
from zig import Target, Zig, ZigError

# It takes the first module's place, and the package's warning quotes it.
EXCUSE = "why_uncompiled.txt"
FLAGS = [
    "-g0",
    "-pipe",
    "-ftree-vectorize",  # Before version 12, GCC leaves it out of -O2.
    "-w",  # Looking for warnings takes time, and nobody reads the generated C.
    "-ffp-contract=off",  # Fused multiply-adds would round differently from the plain source.
    "-fno-math-errno",  # Nothing reads errno or traps, so roots and comparisons need no branches.
    "-fno-trapping-math",
    *(f"-D{name}={meaning}" for name, meaning in ATTRIBUTES.items()),
]


def tune(extension: Extension) -> list[str]:
    """Get a module's C ready for GCC or Clang, and return its flags."""
    if "kernels.compiled" not in extension.name:
        return ["-O1", *FLAGS]  # It only hands Python's objects on, and this takes half as long.
    mark(Path(extension.sources[0]))
    return ["-O2", *FLAGS]


class BuildAllOrNothing(build_ext):
    """Compiled kernels call one another through C, so half a build could not be imported."""

    def run(self) -> None:
        self._excuse, self._wanted = "", list(self.extensions)
        super().run()
        # Only now do the paths lead to the sources, if the build is in place.
        note = self._module_of(self._wanted[0]).with_name(EXCUSE)
        note.unlink(missing_ok=True)
        if self._excuse:
            self.warn(f"the kernels will run uncompiled: {self._excuse}")
            self._delete_modules()
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_text(self._excuse, "utf-8")

    def build_extensions(self) -> None:
        try:
            self._build_with_own_compiler()
        except (BaseError, CCompilerError, OSError) as error:
            self.warn(f"no C compiler works, so ziglang will be fetched: {error}")
            try:
                self._build_with_zig()
            except ZigError as second:
                self._excuse = f"no C compiler worked ({error}), and {second}"
                self._delete_modules()
                self.extensions = []

    def _build_with_own_compiler(self) -> None:
        self.parallel = os.cpu_count()
        if self.compiler.compiler_type == "msvc":
            self.compiler.initialize()  # Once, before the parallel jobs would race to do it.
        else:
            for extension in self.extensions:
                extension.extra_compile_args = tune(extension)
        super().build_extensions()

    def _build_with_zig(self) -> None:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            zig = Zig(Path(folder), Target())

            def build(extension: Extension) -> None:
                # On Windows the linker leaves files of its own beside the module.
                module = self._module_of(extension)
                made = Path(folder, "modules", module.name)
                zig.compile(extension.sources, made, tune(extension))
                self.mkpath(str(module.parent))
                self.copy_file(str(made), str(module))

            with ThreadPoolExecutor(os.cpu_count()) as pool:
                list(pool.map(build, self.extensions))

    def _module_of(self, extension: Extension) -> Path:
        return Path(self.get_ext_fullpath(extension.name))

    def _delete_modules(self) -> None:
        for extension in self._wanted:
            self._module_of(extension).unlink(missing_ok=True)
