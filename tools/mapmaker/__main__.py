"""Run `python -m tools.mapmaker` from the repository's root to draw tilemaps/ afresh."""

from __future__ import annotations

import argparse
from pathlib import Path

from tools.mapmaker import maps
from tools.mapmaker.cliff_figures import cliff_figures
from tools.mapmaker.cliffs import write_cliffs
from tools.mapmaker.figures import figures
from tools.mapmaker.tiled import save
from tools.mapmaker.tilesets import write_hexes, write_terrain
from tools.mapmaker.town import town, town_house


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Draw the demo's tilesets, figures and maps.")
    parser.add_argument("folder", nargs="?", type=Path, default=Path("tilemaps"))
    folder = parser.parse_args(argv).folder
    (folder / "figures").mkdir(parents=True, exist_ok=True)
    for name, pen in (figures() | cliff_figures()).items():
        pen.image(scale=2).save(folder / "figures" / f"{name}.png", optimize=True)
    write_hexes(folder)
    stamps = write_terrain(folder)
    for lay_out in (maps.village, maps.lab, maps.pasture, town, town_house):
        save(lay_out(stamps).root, folder / f"{lay_out.__name__}.tmx")
    save(maps.battlefield().root, folder / "battlefield.tmx")
    write_cliffs(folder)


if __name__ == "__main__":
    main()
