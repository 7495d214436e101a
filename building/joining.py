"""Joins several kernels into one source for Cython, as a C unity build does.

Most of what a small module compiles to is Cython's own support code, and a call from one module to
another goes through a table. Joined, the support code is compiled once and the C compiler can
inline across kernels. Once imported, a joined module answers to its members' names.
"""

import ast
import re
from collections import Counter
from contextlib import suppress
from graphlib import TopologicalSorter
from pathlib import Path

IMPORT = re.compile(r"^from ([\w.]+) c?import .*$")

CONSTANTS = re.compile(r"^cdef (int|long long|double) ([A-Z_0-9, ]+)$")


def _declare(name: str, c_type: str, value: float | None) -> str:
    """Declare a constant so that the C compiler sees its value, if that is known."""
    if value is None:
        return f"cdef {c_type} {name}"
    literal = repr(value).replace("inf", "Py_HUGE_VAL")
    return f'cdef extern from *:\n    {c_type} {name} "(({c_type}){literal})"'


class Kernel:
    """A Python module and the C types declared beside it, each apart from its imports."""

    def __init__(self, types_file: Path) -> None:
        self.name = ".".join(types_file.with_suffix("").parts)
        code_file = types_file.with_suffix(".py")
        self.edited = max(file.stat().st_mtime for file in (code_file, types_file))
        text = code_file.read_text("utf-8")
        declared = types_file.read_text("utf-8").splitlines()
        self.cimports = [line for line in declared if "cimport " in line]
        c_types = {
            name: found[1]
            for found in filter(None, map(CONSTANTS.match, declared))
            for name in found[2].split(", ")
        }
        lines, self.imports, self.defined, values = text.splitlines(), [], set(), {}
        for statement in ast.parse(text).body:
            span = slice(statement.lineno - 1, statement.end_lineno)
            if isinstance(statement, ast.Import | ast.ImportFrom | ast.Try):
                self.imports.append(ast.unparse(statement))
                lines[span] = [""] * len(lines[span])
            elif isinstance(statement, ast.FunctionDef | ast.ClassDef):
                self.defined.add(statement.name)
            elif isinstance(statement, ast.Assign):
                name = ast.unparse(statement.targets[0])
                self.defined.add(name)
                with suppress(NameError):  # One that is made from an import stays a variable.
                    values[name] = eval(ast.unparse(statement.value), {}, values)
                if name in values and name in c_types:
                    lines[span] = [""] * len(lines[span])
        self.code = "\n".join(lines)
        others = [line for line in declared if "cimport " not in line and not CONSTANTS.match(line)]
        constants = [_declare(name, kind, values.get(name)) for name, kind in c_types.items()]
        self.types = "\n".join(constants + others)

    def needs(self) -> set[str]:
        return {found[1] for line in self.imports + self.cimports if (found := IMPORT.match(line))}

    def rename(self, names: set[str]) -> None:
        """Make its own those of its global names that other kernels use too."""
        suffix = self.name.removeprefix("navmesh_grid.kernels").replace(".", "_")
        for name in names & self.defined:
            use = re.compile(rf"(?<![\w.]){name}\b")
            self.code, self.types = (use.sub(name + suffix, t) for t in (self.code, self.types))

    def keep_buffers(self) -> None:
        """Leave as buffers the locals that `inlined.pointers` would make pointers of."""
        self.code = re.sub(r"\bpointers\.to_\w+", "", self.code)
        self.types = re.sub(r'="([\w ]+)\*"', r'="\1[::1]"', self.types)


def join(unit: str, homes: dict[str, str], folder: Path, checked: bool) -> Path:
    """Write a unit's source and types under `folder`, and return the source's path.

    Args:
        homes: The unit that each compiled module goes into, by the module's name.
        checked: Whether it is for a build with bounds checks.
    """
    files = (Path(*name.split(".")).with_suffix(".pxd") for name in homes if homes[name] == unit)
    by_name = {kernel.name: kernel for kernel in map(Kernel, files)}
    needs = {name: sorted(kernel.needs() & by_name.keys()) for name, kernel in by_name.items()}
    kernels = [by_name[name] for name in TopologicalSorter(needs).static_order()]
    uses = Counter(name for kernel in kernels for name in kernel.defined)
    for kernel in kernels:
        kernel.rename({name for name in uses if uses[name] > 1})
        if checked:
            kernel.keep_buffers()

    def from_outside(imports: list[str]) -> list[str]:
        kept = []
        for line in imports:
            module = found[1] if (found := IMPORT.match(line)) else ""
            if homes.get(module) != unit:
                kept.append(line.replace(module, homes.get(module, module), 1))
        return list(dict.fromkeys(kept))

    future, *imports = from_outside([line for kernel in kernels for line in kernel.imports])
    # This comes first, since what it imports may import a member's class in turn.
    answer = (
        f"import sys; sys.modules.update(dict.fromkeys({list(by_name)}, sys.modules[__name__]))"
    )
    code = [future, answer, *imports, *(kernel.code for kernel in kernels)]
    types = from_outside([line for kernel in kernels for line in kernel.cimports])
    types += [kernel.types for kernel in kernels]
    source = folder.joinpath(*unit.split(".")).with_suffix(".py")
    source.parent.mkdir(parents=True, exist_ok=True)
    for package in source.relative_to(folder).parents[:-1]:
        (folder / package / "__init__.py").touch()
    edited = max(kernel.edited for kernel in kernels)
    for file, parts in ((source, code), (source.with_suffix(".pxd"), types)):
        text = "\n".join(parts) + "\n"
        # Writing it has it compiled again.
        if not file.exists() or file.stat().st_mtime < edited or file.read_text("utf-8") != text:
            file.write_text(text, "utf-8")
    return source
