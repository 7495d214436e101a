"""Settings and fixtures for every test."""

import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).resolve().parent.parent

if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ.setdefault("ARCADE_HEADLESS", "True")

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **_COMMON)
settings.register_profile("long", max_examples=3000, **_COMMON)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_sessionstart():
    """Refuse to test a compiled kernel that is older than its source."""
    package = ROOT / "navmesh_grid"
    for types in package.rglob("*.pxd"):
        name = ".".join(types.relative_to(ROOT).with_suffix("").parts)
        built = Path(importlib.import_module(name).__file__)
        edited = max(types.stat().st_mtime, types.with_suffix(".py").stat().st_mtime)
        # Build tools copy modification times to the whole second.
        if built.suffix != ".py" and built.stat().st_mtime + 1 < edited:
            raise pytest.UsageError(f"{built.name} is stale; rebuild with: pip install -e .")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's maps beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the folder of third-party maps at ../shared")
    return folder


@pytest.fixture(scope="session")
def opengl():
    """Skip where no OpenGL window can be opened, except in CI, which must have one."""
    probe = "import arcade; arcade.Window(64, 64, visible=False)"
    result = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True)
    if result.returncode:
        reason = f"needs OpenGL: {result.stderr.strip().rpartition(chr(10))[2]}"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
