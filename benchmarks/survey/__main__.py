"""Times every public call: ``python -m benchmarks.survey``."""

from __future__ import annotations

import argparse
from pathlib import Path

from benchmarks import report
from benchmarks.survey import tables

ROOT = Path(__file__).resolve().parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.survey", description=__doc__)
    village = ROOT / "tilemaps" / "village.tmx"
    parser.add_argument("map", nargs="?", type=Path, default=village, help="the real Tiled map")
    parser.add_argument("--walls", nargs="+", help="selectors for that map, as for load_tiled")
    parser.add_argument("--seed", type=int, default=1, help="for the large map and all inputs")
    parser.add_argument("--write", action="store_true", help="update docs/call-times.md")
    options = parser.parse_args()
    print(text := tables.measure(options.map, options.walls, options.seed))
    if options.write:
        report.write(ROOT / "docs" / "call-times.md", text)


if __name__ == "__main__":
    main()
