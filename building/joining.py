"""Joins several kernels into one source for Cython, as a C unity build does.

Most of what a small module compiles to is Cython's own support code, and a call from one module to
another goes through a table. Joined, the support code is compiled once and the C compiler can
inline across kernels. Once imported, a joined module answers to its members' names.

The kernels of a unit share one namespace, so a name may have only one meaning among them. Each
statement is copied as it was written and stays in its order, with two exceptions:

- A constant that the .pxd declares becomes a literal in the C, also in kernels that import it.
- An import from a kernel names that kernel's unit instead, or is left out within the same unit.
"""

import ast
from collections.abc import Iterator
from graphlib import TopologicalSorter
from pathlib import Path

from kernel import Kernel, KernelError, Literal, Statement

FUTURE = "__future__"


class Joiner:
    """Writes the sources of the units.

    Args:
        homes: The unit that each kernel goes into, by the kernel's module name.
        root: The folder that holds the package.
    """

    def __init__(self, homes: dict[str, str], root: Path) -> None:
        self._homes = homes
        self._kernels = {name: Kernel(name, root) for name in homes}

    def write(self, unit: str, folder: Path) -> Path:
        """Write a unit's source and types under `folder`, and return the source's path."""
        kernels = self._members(unit)
        _refuse_shared_names(kernels)
        code, types = self._code(kernels), self._types(kernels)
        source = folder.joinpath(*unit.split(".")).with_suffix(".py")
        source.parent.mkdir(parents=True, exist_ok=True)
        for package in source.relative_to(folder).parents[:-1]:
            (folder / package / "__init__.py").touch()
        edited = max(kernel.edited for kernel in kernels)
        for file, text in ((source, code), (source.with_suffix(".pxd"), types)):
            # Writing a file has it compiled again.
            is_stale = not file.exists() or file.stat().st_mtime < edited
            if is_stale or file.read_text("utf-8") != text:
                file.write_text(text, "utf-8")
        return source

    def _members(self, unit: str) -> list[Kernel]:
        """List a unit's kernels, each after those that it imports."""
        names = {name for name, home in self._homes.items() if home == unit}
        needs = {
            name: sorted(names & {node.module for node in _from_imports(self._kernels[name])})
            for name in sorted(names)
        }
        return [self._kernels[name] for name in TopologicalSorter(needs).static_order()]

    def _code(self, kernels: list[Kernel]) -> str:
        names = [kernel.name for kernel in kernels]
        modules = '__import__("sys").modules'
        # This precedes the imports, since a module that they load may import a member's class.
        answer = f"{modules}.update(dict.fromkeys({names}, {modules}[__name__]))"
        parts, imported = [*_future_imports(kernels), answer], set()
        for kernel in kernels:
            parts.append(f"\n# {kernel.file.as_posix()}")
            for statement in kernel.statements:
                if not isinstance(statement.node, ast.Import | ast.ImportFrom):
                    parts.append(statement.text)
                elif not _is_future(statement):
                    line = self._import(statement.node, kernel, "import")
                    if line not in imported:
                        imported.add(line)
                        parts.append(line)
        return "\n".join(parts) + "\n"

    def _types(self, kernels: list[Kernel]) -> str:
        cimports, literals = [], {}
        for kernel in kernels:
            cimports += [self._import(node, kernel, "cimport") for node in kernel.cimports]
            literals.update(kernel.literals)
            for node in _from_imports(kernel):
                known = self._literals_of(node.module)
                literals.update({a.name: known[a.name] for a in node.names if a.name in known})
        declarations = [_declare(name, literals[name]) for name in sorted(literals)]
        rest = [kernel.types for kernel in kernels]
        return "\n".join([*dict.fromkeys(cimports), *declarations, *rest]) + "\n"

    def _import(self, node: ast.Import | ast.ImportFrom, kernel: Kernel, keyword: str) -> str:
        """Write an import or a cimport as the unit needs it, which may be not at all."""
        if isinstance(node, ast.Import):
            return f"{keyword} {', '.join(map(ast.unparse, node.names))}"
        module, kept = self._homes.get(node.module, node.module), []
        for alias in node.names:
            is_member = self._homes.get(node.module) == self._homes[kernel.name]
            if not is_member and alias.name not in self._literals_of(node.module):
                kept.append(ast.unparse(alias))
            elif alias.asname:
                raise KernelError(f"{kernel.file}: import {alias.name} under its own name")
        return f"from {module} {keyword} {', '.join(kept)}" if kept else ""

    def _literals_of(self, module: str) -> dict[str, Literal]:
        return self._kernels[module].literals if module in self._kernels else {}


def _from_imports(kernel: Kernel) -> Iterator[ast.ImportFrom]:
    nodes = [*(statement.node for statement in kernel.statements), *kernel.cimports]
    return (node for node in nodes if isinstance(node, ast.ImportFrom))


def _is_future(statement: Statement) -> bool:
    return isinstance(statement.node, ast.ImportFrom) and statement.node.module == FUTURE


def _future_imports(kernels: list[Kernel]) -> list[str]:
    """Return the imports from `__future__`. They apply to a whole file, so all must agree."""
    first, *others = (
        sorted(ast.unparse(each.node) for each in kernel.statements if _is_future(each))
        for kernel in kernels
    )
    for kernel, other in zip(kernels[1:], others, strict=True):
        if other != first:
            raise KernelError(
                f"{kernels[0].file} and {kernel.file} must have the same imports from {FUTURE}"
            )
    return first


def _refuse_shared_names(kernels: list[Kernel]) -> None:
    clashes = {}
    for index, kernel in enumerate(kernels):
        for earlier in kernels[:index]:
            for name in _clashing_names(earlier, kernel):
                clashes.setdefault(
                    (name, kernel.name), f"{name} is in both {earlier.file} and {kernel.file}"
                )
    if clashes:
        raise KernelError(
            "Kernels that are compiled together cannot give one name two meanings. Rename one of "
            "the two, or define the name once and import it. (Look in the .pxd files too.)\n"
            + "\n".join(sorted(clashes.values()))
        )


def _clashing_names(first: Kernel, second: Kernel) -> Iterator[str]:
    # A kernel may both import and cimport a name, as with Python's `math` and C's.
    for name in (first.meanings | first.c_meanings).keys() & (second.meanings | second.c_meanings):
        pairs = [
            (first.meanings.get(name), second.meanings.get(name)),
            (first.c_meanings.get(name), second.c_meanings.get(name)),
        ]
        comparable = [pair for pair in pairs if None not in pair]
        if not comparable:
            comparable = [[one or other for one, other in zip(*pairs, strict=True)]]
        if any(ours != theirs for ours, theirs in comparable):
            yield name


def _declare(name: str, literal: Literal) -> str:
    """Declare a constant so that the C compiler sees its value."""
    value = repr(literal.value).replace("inf", "Py_HUGE_VAL")
    return f'cdef extern from *:\n    {literal.c_type} {name} "(({literal.c_type}){value})"'
