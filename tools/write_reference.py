"""Writes docs/reference.md from the signatures and docstrings of the public names.

Run `python -m tools.write_reference` from the repository's root. It reads the source, since a
compiled class has no signatures.
"""

from __future__ import annotations

import ast
import functools
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "reference.md"
CORE, ADAPTER = "navmesh_grid", "navmesh_grid.arcade"
SECTIONS = {
    "Grids": "NavGrid Obstacle Fence Link Geometry Cell Point",
    "Tiled maps": "load_tiled TiledGrid MapObjects MapObject Report LayerEntry ReportEntry",
    "Paths": "Navigator Path Diagonals Algorithm DistanceField PathRequest FieldRequest "
    "SearchStep CacheInfo",
    "Several maps": "load_tiled_maps MapSet MapSetNavigator Route",
    "NPCs": "Crowd Agent Order AgentState Explanation Reason Driver",
    "Platformers": "PlatformNavigator",
    "Arcade": "NavOverlay grid_from_sprites SpriteObstacles SimpleDriver "
    "PymunkDriver AStarBarrierList astar_calculate_path",
    "Errors": "NavigationError MapError InvalidValueError OutOfBoundsError InvalidTypeError "
    "InvalidAttributeError",
    "The build": "COMPILED",
}
NAMES = [name for names in SECTIONS.values() for name in names.split()]
MADE_BY_USERS = {"NavGrid", "Navigator", "MapSet", "MapSetNavigator", "PlatformNavigator", "Crowd"}
OPAQUE = {"Order"}  # A game only keeps one, and gives it back.
INTERNAL = "For the package's own use"
LONGEST_LINE = 96
INTRODUCTION = """\
<!-- Written by `python -m tools.write_reference`. Edit the docstrings, not this page. -->

# API reference

Import these from `navmesh_grid`, except those under [Arcade](#arcade), which come from
`navmesh_grid.arcade`. A class shown with no signature is one that the library makes for you.
"""


@functools.cache
def statements_of(module: str) -> list[ast.stmt]:
    path = ROOT.joinpath(*module.split("."))
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    return ast.parse(file.read_text("utf-8")).body


def find(module: str, name: str) -> tuple[str, ast.stmt] | None:
    """Return the module and the statement that define a name, following imports."""
    for statement in statements_of(module):
        if isinstance(statement, ast.ImportFrom):
            if name in (each.name for each in statement.names):
                source = statement.module or ""
                return find(source, name) if source.startswith(CORE) else None
        elif name_of(statement) == name:
            return module, statement
    return None


def name_of(statement: ast.stmt) -> str:
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return name
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
        case ast.Try(orelse=[only]):
            return name_of(only)
    return ""


def docstring_of(statement: ast.stmt, siblings: list[ast.stmt]) -> str:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return ast.get_docstring(statement) or ""
    match siblings[siblings.index(statement) + 1 :]:
        case [ast.Expr(ast.Constant(str(text))), *_]:
            return " ".join(text.split())
    return ""


def as_markdown(docstring: str) -> str:
    """Turn the entries under a heading such as "Args:" into a list."""

    def as_list(found: re.Match[str]) -> str:
        if found[1] == "Examples":
            return f"```pycon\n{textwrap.dedent(found[2]).strip()}\n```\n"
        entries = re.split(r"\n(?=\S)", textwrap.dedent(found[2]).strip())
        pairs = (" ".join(entry.split()).partition(": ") for entry in entries)
        if found[1] == "Returns":
            return f"Returns: {' '.join(found[2].split())}\n"
        title = "" if found[1] == "Args" else f"{found[1]}:\n\n"
        return title + "".join(f"- `{name}`: {text}\n" for name, _, text in pairs)

    sections = r"(?m)^(Args|Attributes|Examples|Raises|Returns):\n((?: {4}.*\n?)+)"
    return re.sub(sections, as_list, docstring.replace("``", "`")).strip()


def signature(function: ast.FunctionDef, name: str) -> str:
    given = function.args
    defaults = [None] * (len(given.args) - len(given.defaults)) + given.defaults
    parts = [*map(parameter, given.args, defaults)]
    parts += ["*"] * bool(given.kwonlyargs) + [*map(parameter, given.kwonlyargs, given.kw_defaults)]
    parts += [f"**{ast.unparse(given.kwarg)}"] if given.kwarg else []
    parts = [part for part in parts if part not in ("self", "cls")]
    result = ast.unparse(function.returns) if function.returns else "None"
    ending = ")" if result == "None" else f") -> {result}"
    line = f"{name}({', '.join(parts)}{ending}"
    if len(line) > LONGEST_LINE:
        line = "\n".join([f"{name}(", *(f"    {part}," for part in parts), ending])
    return f"```text\n{line}\n```"


def parameter(argument: ast.arg, default: ast.expr | None) -> str:
    return ast.unparse(argument) + (f" = {ast.unparse(default)}" if default else "")


def members_of(module: str, kind: ast.ClassDef) -> Iterator[tuple[ast.stmt, str]]:
    """Yield each with its docstring, and then those of the bases that have no entry."""
    for statement in kind.body:
        yield statement, docstring_of(statement, kind.body)
    for base in (ast.unparse(each).partition("[")[0] for each in kind.bases):
        if base not in NAMES and (found := find(module, base)):
            assert isinstance(found[1], ast.ClassDef)
            yield from members_of(found[0], found[1])


def describe_class(module: str, kind: ast.ClassDef, is_made: bool) -> Iterator[str]:
    members: dict[str, tuple[ast.stmt, str]] = {}
    for statement, docstring in members_of(module, kind):
        members.setdefault(name_of(statement), (statement, docstring))
    if is_made and isinstance(maker := members.get("__init__", [None])[0], ast.FunctionDef):
        yield signature(maker, kind.name)
    named = map(ast.unparse, kind.bases)
    if bases := [f"`{base}`" for base in named if base in NAMES or base.endswith("Error")]:
        yield f"A kind of {' and '.join(bases)}."
    about = as_markdown(ast.get_docstring(kind) or "")
    values, methods = [], []
    for name, (statement, docstring) in members.items():
        if name[:1] in ("", "_") or docstring.startswith(INTERNAL) or kind.name in OPAQUE:
            continue
        text = as_markdown(docstring)
        match statement:
            case ast.FunctionDef(decorator_list=[ast.Name("property" | "cached_property")]):
                values.append((name, f": {ast.unparse(statement.returns or statement)}", text))
            case ast.FunctionDef():
                methods += [f"#### {kind.name}.{name}", signature(statement, name), text]
            case ast.AnnAssign() if f"- `{name}`:" in about:
                about = about.replace(
                    f"- `{name}`:", f"- `{name}: {ast.unparse(statement.annotation)}`"
                )
            case ast.AnnAssign():
                values.append((name, f": {ast.unparse(statement.annotation)}", text))
            case ast.Assign():
                values.append((name, f" = {ast.unparse(statement.value)}", text))
    yield about
    yield "\n".join(
        f"- `{name}{kind}` {' '.join(text.split())}".strip() for name, kind, text in values
    )
    yield from methods


def describe(package: str, name: str) -> Iterator[str]:
    found = find(package, name)
    assert found is not None, f"{package} does not export {name}"
    module, statement = found
    yield f"### {name}"
    if isinstance(statement, ast.ClassDef):
        yield from describe_class(module, statement, name in MADE_BY_USERS or package == ADAPTER)
        return
    if isinstance(statement, ast.FunctionDef):
        yield signature(statement, name)
    elif isinstance(statement, ast.Assign):
        yield f"`{ast.unparse(statement.value)}`"
    yield as_markdown(docstring_of(statement, statements_of(module)))


def page() -> str:
    blocks = [INTRODUCTION.strip()]
    for title, names in SECTIONS.items():
        blocks.append(f"## {title}")
        for name in names.split():
            blocks += describe(ADAPTER if title == "Arcade" else CORE, name)
    return "\n\n".join(filter(None, blocks)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
