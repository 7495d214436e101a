"""The install-extension command, which has Tiled run the other commands."""

from __future__ import annotations

import argparse
import json
import os
import sys
from pathlib import Path

from navmesh_grid import InvalidValueError
from navmesh_grid.cli.outcome import Outcome

_SCRIPT = Path(__file__).with_name("extension.js")
_BLANK = "const SETUP = null;"


def add_extension_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--folder", type=Path, help="where to put it (default: Tiled's folder of extensions)"
    )


def install_extension(arguments: argparse.Namespace) -> Outcome:
    """Write the script, with the path of this Python and the flags that the script passes on."""
    if arguments.subdivide != 1:
        raise InvalidValueError("Tiled can show only whole tiles; leave out --subdivide.")
    own = argparse.ArgumentParser()
    add_extension_arguments(own)
    flags = own.parse_known_args(arguments.typed[1:])[1]
    if arguments.project:  # Tiled runs the command from another folder.
        flags += ["--project", os.path.abspath(arguments.project)]
    # Python imports from the folder that it is run in, so that must not be a map's folder.
    setup = {"python": sys.executable, "folder": str(_SCRIPT.parents[2]), "flags": flags}
    script = _SCRIPT.read_text("utf-8").replace(_BLANK, f"const SETUP = {json.dumps(setup)};")
    file = (arguments.folder or _extensions_folder()) / "navmesh_grid.js"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(script, "utf-8")
    except OSError as error:
        raise InvalidValueError(f"{file} cannot be written: {error.strerror}.") from None
    return Outcome({"output": str(file)}, [f"wrote {file}"])


def _extensions_folder() -> Path:
    """Return the folder in which Tiled looks for extensions, as Tiled's manual gives it."""
    home = Path.home()
    folders = {
        "win32": Path(os.environ.get("LOCALAPPDATA") or home / "AppData" / "Local") / "Tiled",
        "darwin": home / "Library" / "Preferences" / "Tiled",
    }
    usual = Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config") / "tiled"
    return folders.get(sys.platform, usual) / "extensions"
