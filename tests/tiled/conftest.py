"""Fixtures that put a test's map on disk."""

import pytest

from navmesh_grid import load_tiled


@pytest.fixture
def write(tmp_path):
    def write(text, name="map.tmx"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.fixture
def load(write):
    return lambda text, **options: load_tiled(write(text), **options)
