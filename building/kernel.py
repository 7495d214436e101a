"""Reads one kernel, which is a Python module and the .pxd of C types beside it."""

import ast
import builtins
import io
import math
import operator
import re
import symtable
import tokenize
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

# The top-level statements that a kernel's .pxd may have.
CIMPORT = re.compile(r"(?:from (?P<module>[\w.]+) )?cimport (?P<names>.+)")
DECORATOR = re.compile(r"@.+")
CLASS = re.compile(r"cdef class (?P<name>\w+) ?(\([\w. ]+\))? ?:")
FUNCTION = re.compile(r"cp?def (?:[^(]*[ *])?(?P<name>\w+) ?\(.*[^:]")
VARIABLES = re.compile(r"cdef (?P<type>[\w. ]+?(?:\[[^\]]*\])?) (?P<names>\w+(?:, ?\w+)*)")

INLINED = "inlined"  # The folder whose every module has C declarations, written or generated.
INTEGER_BITS = {"int": 32, "long long": 64}
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.BitOr: operator.or_,
}
# In a joined module, these would describe all of its kernels at once.
ABOUT_THE_MODULE = {"__name__", "__file__", "__doc__", "__package__", "__spec__", "globals"}


class KernelError(Exception):
    """A kernel is written in a way that the build could not keep the meaning of."""


@dataclass(frozen=True)
class Statement:
    """A top-level statement of a Python module, with its text exactly as it was written."""

    node: ast.stmt
    text: str


@dataclass(frozen=True)
class Literal:
    """A constant whose value the C compiler is told."""

    c_type: str
    value: float


class Kernel:
    """What the joiner needs to know of one kernel.

    Attributes:
        statements: Those of the module, less the assignments of the literals.
        literals: The constants that the .pxd declares, where the module gives them a plain number.
        cimports: Those of the .pxd, each read as if it were Python's `import`. Whatever the module
            imports from another that has a .pxd is cimported too, with no line to say so.
        types: The rest of the .pxd, less the declarations of the literals.
        meanings: For each top-level name, the full names of what it is bound to. A name that the
            kernel defines has the kernel's own name in front.
        c_meanings: The same for the names that the .pxd cimports.
        edited: When any file that it is compiled from last changed.
    """

    def __init__(self, name: str, root: Path) -> None:
        self.name = name
        self.file = root.joinpath(*name.split(".")).with_suffix(".py")
        self.types_file = self.file.with_suffix(".pxd")
        self.meanings: dict[str, set[str]] = {}
        self.c_meanings: dict[str, set[str]] = {}
        self.literals: dict[str, Literal] = {}
        self.cimports: list[ast.Import | ast.ImportFrom] = []
        text = self.file.read_text("utf-8")
        tree = ast.parse(text, self.file)
        self._read_names(text, tree)
        self._read_types(_plain_numbers(tree))
        for node in _implied_cimports(tree, root):
            self._add_cimport(node)
        for hidden in sorted((self.meanings | self.c_meanings).keys() & vars(builtins).keys()):
            raise KernelError(f"{self.file}: {hidden} would hide a built-in from the other kernels")
        self.statements = [
            statement
            for statement in self._split(text, tree)
            if _assigned_name(statement.node) not in self.literals
        ]
        # Cython does not notice a change to a .pxd that comes by `from package cimport name`.
        cimported = (
            root.joinpath(*meaning.split(".")).with_suffix(suffix)
            for meanings in self.c_meanings.values()
            for meaning in meanings
            for suffix in (".pxd", ".py")
        )
        files = [self.file, self.types_file, *filter(Path.is_file, cimported)]
        self.edited = max(file.stat().st_mtime for file in files)

    def _split(self, text: str, tree: ast.Module) -> Iterator[Statement]:
        lines, done = text.split("\n"), 0
        for node in tree.body:
            if node.lineno <= done:
                raise KernelError(f"{self.file}:{node.lineno}: give each statement its own line")
            # The comments and decorators above a statement go with it.
            yield Statement(node, "\n".join(lines[done : node.end_lineno]))
            done = node.end_lineno

    def _read_names(self, text: str, tree: ast.Module) -> None:
        for node in _module_level(tree):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for name, meaning in _imported(node):
                    self.meanings.setdefault(name, set()).add(meaning)
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and (node.level or node.names[0].name == "*"):
                raise KernelError(f"{self.file}:{node.lineno}: import by full name, and without *")
        module = symtable.symtable(text, str(self.file), "exec")
        for scope in _scopes(module):
            for symbol in scope.get_symbols():
                name = symbol.get_name()
                if scope is not module and not symbol.is_global():
                    continue
                if name in ABOUT_THE_MODULE:
                    raise KernelError(f"{self.file}: a kernel cannot use {name}")
                is_bound = symbol.is_assigned() or (scope is not module and symbol.is_imported())
                if is_bound and name.isidentifier() and not _is_made_by_python(name, text):
                    self.meanings.setdefault(name, set()).add(f"{self.name}.{name}")

    def _read_types(self, numbers: dict[str, float]) -> None:
        text = self.types_file.read_text("utf-8")
        lines = text.split("\n")
        for span, line in reversed(list(_top_level_lines(text))):
            names = []
            if found := CIMPORT.fullmatch(line):
                start = f"from {found['module']} " if found["module"] else ""
                self._add_cimport(ast.parse(f"{start}import {found['names']}").body[0])
                lines[span] = []
            elif found := CLASS.fullmatch(line) or FUNCTION.fullmatch(line):
                names = [found["name"]]
            elif found := VARIABLES.fullmatch(line):
                c_type, names = found["type"], re.findall(r"\w+", found["names"])
                if c_type == "double" or c_type in INTEGER_BITS:
                    for name in numbers.keys() & names:
                        self.literals[name] = self._literal(name, c_type, numbers[name])
                lines[span] = [f"cdef {c_type} {n}" for n in names if n not in self.literals]
            elif not DECORATOR.fullmatch(line):
                raise KernelError(
                    f"{self.types_file}:{span.start + 1}: the build cannot tell which names "
                    f"{line!r} declares. Put it in a .pxd under kernels/inlined."
                )
            for name in names:
                self.meanings.setdefault(name, set()).add(f"{self.name}.{name}")
        self.types = "\n".join(lines)

    def _add_cimport(self, node: ast.Import | ast.ImportFrom) -> None:
        self.cimports.insert(0, node)
        for name, meaning in _imported(node):
            self.c_meanings.setdefault(name, set()).add(meaning)

    def _literal(self, name: str, c_type: str, value: float) -> Literal:
        if bits := INTEGER_BITS.get(c_type):
            fits = isinstance(value, int) and abs(value) < 1 << (bits - 1)
        else:
            fits = isinstance(value, int | float) and float(value) == value
        if not fits:
            raise KernelError(f"{self.file}: {name} is {value!r}, which a C {c_type} cannot hold")
        return Literal(c_type, value if bits else float(value))


def _imported(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, str]]:
    """Yield each name that an import binds, with the full name of what it is bound to."""
    for alias in node.names:
        if isinstance(node, ast.ImportFrom):
            yield alias.asname or alias.name, f"{node.module}.{alias.name}"
        elif alias.asname:
            yield alias.asname, alias.name
        else:
            package = alias.name.partition(".")[0]
            yield package, package


def _module_level(node: ast.AST) -> Iterator[ast.AST]:
    """Yield every node that is not inside a function or a class."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield from _module_level(child)


def _scopes(table: symtable.SymbolTable) -> Iterator[symtable.SymbolTable]:
    yield table
    for child in table.get_children():
        yield from _scopes(child)


def _is_made_by_python(name: str, text: str) -> bool:
    """Python 3.14 adds names of its own to a module that has annotations."""
    return name.startswith("__") and name not in text


def _assigned_name(node: ast.stmt) -> str | None:
    match node:
        case ast.Assign(targets=[ast.Name(name)]):
            return name
        case ast.AnnAssign(target=ast.Name(name), value=ast.expr()):
            return name
    return None


def _plain_numbers(tree: ast.Module) -> dict[str, float]:
    """Find the constants that are bound only once, to arithmetic on numbers."""
    bindings: Counter[str] = Counter()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            bindings[node.id] += 1
        elif isinstance(node, ast.alias):
            bindings[node.asname or node.name] += 1
    numbers: dict[str, float] = {}
    for node in tree.body:
        name = _assigned_name(node)
        if name and name.isupper() and bindings[name] == 1:
            value = _work_out(node.value, numbers)
            if value is not None:
                numbers[name] = value
    return numbers


def _work_out(node: ast.expr, numbers: dict[str, float]) -> float | None:
    """Return the value of some arithmetic, or None if the expression is anything else."""
    match node:
        case ast.Constant(int() | float() as value):
            return value
        case ast.Name(name):
            return numbers.get(name)
        case ast.Call(ast.Name("float"), [ast.Constant("inf")], []):
            return math.inf
        case ast.UnaryOp(ast.USub(), operand):
            value = _work_out(operand, numbers)
            return None if value is None else -value
        case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
            values = _work_out(left, numbers), _work_out(right, numbers)
            return None if None in values else OPERATORS[type(sign)](*values)
    return None


def _top_level_lines(text: str) -> Iterator[tuple[slice, str]]:
    """Yield each unindented statement of a .pxd: where it is, and its words on one line."""
    words: list[tokenize.TokenInfo] = []
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == tokenize.NEWLINE and words:
            if words[0].start[1] == 0:
                spaced = (
                    " " * (before.end != word.start) + word.string
                    for before, word in pairwise(words)
                )
                yield (
                    slice(words[0].start[0] - 1, token.start[0]),
                    words[0].string + "".join(spaced),
                )
            words = []
        elif token.type != tokenize.COMMENT and token.string.strip():
            words.append(token)


def _implied_cimports(tree: ast.Module, root: Path) -> Iterator[ast.ImportFrom]:
    """Yield a module's imports of the classes, functions and modules that have C types."""
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            source = root.joinpath(*node.module.split("."))
            declared = {
                file.stem for file in source.glob("*.py" if source.name == INLINED else "*.pxd")
            }
            if source.with_suffix(".pxd").is_file():
                for _, line in _top_level_lines(source.with_suffix(".pxd").read_text("utf-8")):
                    if found := CLASS.fullmatch(line) or FUNCTION.fullmatch(line):
                        declared.add(found["name"])
            if names := [alias for alias in node.names if alias.name in declared]:
                yield ast.ImportFrom(node.module, names, 0)
