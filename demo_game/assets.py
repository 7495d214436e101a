"""Where the demo's maps and pictures are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel holds the folder inside this package; a checkout has it at the top.
TILEMAPS = (_PACKAGE if (_PACKAGE / "tilemaps").is_dir() else _PACKAGE.parent) / "tilemaps"
