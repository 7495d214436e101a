"""Turns the C into modules: with the computer's compiler, or else Zig's, or else not at all.

A compiler is first tried on a trivial file. Only if that fails is the next way taken. An error in
compiling the kernels themselves is a fault of ours, and fails the build.
"""

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError, CompileError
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
    # Cython puts this macro on the code that runs once, at import.
    '-DCYTHON_SMALL_CODE=__attribute__((optimize("O0")))',
]
# Cython puts this macro on what a .pxd declares inline. Left to itself, the compiler would not
# inline the large functions, which the copies of the search loop are made from.
ALWAYS_INLINE = "-DCYTHON_INLINE=inline __attribute__((always_inline))"
# A compiler that can make a module of this works, and can find Python's headers.
PROBE = "#include <Python.h>\nPyObject *probe(void) { return PyLong_FromLong(1); }\n"


def flags_for(extension: Extension) -> list[str]:
    """Return a module's flags for GCC or Clang."""
    if "kernels.compiled" not in extension.name:
        return ["-O1", *FLAGS]  # It only hands Python's objects on, and this takes half as long.
    return ["-O2", ALWAYS_INLINE, *FLAGS]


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
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            probe = Path(folder, "probe.c")
            probe.write_text(PROBE, "utf-8")
            try:
                self._try_own_compiler(probe)
            except (BaseError, CCompilerError, OSError) as error:
                self._build_without_own_compiler(probe, str(error))
            else:
                self._build_with_own_compiler()

    def _try_own_compiler(self, probe: Path) -> None:
        objects = self.compiler.compile([str(probe)], output_dir=str(probe.parent))
        self.compiler.link_shared_object(
            objects,
            str(probe.with_name(self.get_ext_filename("probe"))),
            libraries=self.get_libraries(Extension("probe", [])),
        )

    def _build_with_own_compiler(self) -> None:
        self.parallel = os.cpu_count()
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                extension.extra_compile_args = flags_for(extension)
        super().build_extensions()

    def _build_without_own_compiler(self, probe: Path, reason: str) -> None:
        self.warn(f"no C compiler works, so ziglang will be fetched: {reason}")
        folder = probe.with_name("zig")
        try:
            zig = Zig(folder, Target())
            zig.compile([str(probe)], folder / self.get_ext_filename("probe"), [])
        except ZigError as error:
            self._excuse = f"no C compiler worked ({reason}), and {error}"
            self._delete_modules()
            self.extensions = []
        else:
            self._build_with_zig(zig, folder / "modules")

    def _build_with_zig(self, zig: Zig, folder: Path) -> None:
        def build(extension: Extension) -> None:
            # On Windows the linker leaves files of its own beside the module.
            module = self._module_of(extension)
            made = folder / module.name
            try:
                zig.compile(extension.sources, made, flags_for(extension))
            except ZigError as error:
                raise CompileError(
                    f"ziglang could not compile {extension.name}:\n{error.output or error}"
                ) from error
            self.mkpath(str(module.parent))
            self.copy_file(str(made), str(module))

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(build, self.extensions))

    def _module_of(self, extension: Extension) -> Path:
        return Path(self.get_ext_fullpath(extension.name))

    def _delete_modules(self) -> None:
        for extension in self._wanted:
            self._module_of(extension).unlink(missing_ok=True)
