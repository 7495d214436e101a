"""The navmesh-grid command, and its flags for other programs to reuse."""

from navmesh_grid.cli.app import main
from navmesh_grid.cli.options import (
    add_loader_arguments,
    add_navigator_arguments,
    describe_error,
    grid_from_arguments,
    navigator_from_arguments,
)

__all__ = [
    "add_loader_arguments",
    "add_navigator_arguments",
    "describe_error",
    "grid_from_arguments",
    "main",
    "navigator_from_arguments",
]
