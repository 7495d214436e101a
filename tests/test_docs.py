"""The code in the README, the manual and the docstrings runs, and does what they say."""

import doctest
import importlib
import math
import re
import textwrap

import pytest

import navmesh_grid
from tests.conftest import ROOT
from tests.playing import click, play, send
from tools import write_reference

BLOCK = re.compile(r"^( *)```python\b.*?\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks_of(page):
    """Compile a page's Python blocks, so that a traceback points at the page's own lines."""
    text = page.read_text("utf-8")
    for block in BLOCK.finditer(text):
        above = "\n" * text.count("\n", 0, block.start(2))
        yield compile(above + textwrap.dedent(block[2]), page, "exec")


def module_name(source):
    return ".".join(source.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


@pytest.fixture
def run_page(request, monkeypatch):
    """Run a page's blocks in one namespace. ``arcade.run`` plays a few frames and returns."""

    def run_briefly(view=None):
        import arcade

        if view is not None:
            arcade.get_window().show_view(view)
        play(arcade.get_window(), 0.1)

    def run_page(page):
        blocks = list(blocks_of(page))
        if re.search(r"arcade\.(Window|open_window)\b", page.read_text("utf-8")):
            request.getfixturevalue("opengl")
            import arcade

            monkeypatch.setattr(arcade, "run", run_briefly)
            request.addfinalizer(arcade.close_window)
        namespace = {"__name__": "__main__"}
        for block in blocks:
            exec(block, namespace)
        return namespace

    monkeypatch.chdir(ROOT)
    return run_page


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```python" in page.read_text("utf-8")], ids=lambda p: p.name
)
def test_a_page_runs(page, run_page):
    assert len(list(blocks_of(page))) == page.read_text("utf-8").count("```python")
    run_page(page)


def test_the_tutorial_plays_as_it_says(run_page, capsys):
    import arcade

    page = ROOT / "docs" / "tutorial.md"
    game = run_page(page)
    window, grid, fly, bee = (game[name] for name in ("window", "grid", "fly", "bee"))
    assert capsys.readouterr().out in page.read_text("utf-8")

    goal = grid.center_of((5, 14))
    click(window, goal)
    assert play(window, 3, until=lambda: fly.position == goal)
    send(window, "on_key_press", arcade.key.SPACE, 0)
    assert grid.cost_at((5, 14)) == math.inf
    click(window, grid.center_of((2, 17)))

    assert play(window, 15, until=lambda: game["hunter"].state == "arrived")
    assert math.dist(bee.position, fly.position) < 32
    assert capsys.readouterr().out == "Stung!\n"


@pytest.mark.parametrize(
    "name",
    [
        module_name(source)
        for source in sorted((ROOT / "navmesh_grid").rglob("*.py"))
        if ">>> " in source.read_text("utf-8")
    ],
)
def test_docstring_examples(name):
    failed, attempted = doctest.testmod(importlib.import_module(name))
    assert attempted and not failed


def test_the_reference_has_every_public_name():
    import navmesh_grid.arcade as adapter

    assert sorted(write_reference.NAMES) == sorted({*navmesh_grid.__all__, *adapter.__all__})


def test_the_reference_is_up_to_date():
    page = write_reference.PAGE.read_text("utf-8")
    assert page == write_reference.page(), "run: python -m tools.write_reference"
    assert all(f"#### Agent.{order}\n" in page for order in ("move_to", "chase", "wander"))
    assert write_reference.INTERNAL not in page


def test_the_architecture_names_only_real_classes_and_files():
    package = ROOT / "navmesh_grid"
    text = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    sources = "\n".join(file.read_text("utf-8") for file in package.rglob("*.py"))
    assert set(re.findall(r"`([A-Z][a-z]\w+)", text)) <= set(re.findall(r"class (\w+)", sources))
    for name in re.findall(r"`([\w/]+\.py)`", text):
        assert (package / name).is_file()
