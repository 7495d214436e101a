"""Runs the survey, and writes its tables, the costliest call first."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from pathlib import Path

import arcade

from benchmarks.survey import events, frames
from benchmarks.survey.sites import AGENTS, LARGE, Site, write_large_map

WINDOW = 800, 600
LONG_LEVEL = 10  # Copies of a platformer's level, side by side, on the large site.


def measure(real_map: Path, walls: list[str] | None, seed: int) -> str:
    """Return the tables as Markdown."""
    window = arcade.Window(*WINDOW, visible=False)
    with tempfile.TemporaryDirectory() as folder:
        large = write_large_map(Path(folder), seed)
        sites = Site(real_map, walls, seed, 1), Site(large, None, seed, LONG_LEVEL)
        size = sites[0].grid.width, sites[0].grid.height
        heading = f"| Call | {real_map.name}, {size[0]} x {size[1]} | {LARGE} x {LARGE} |"
        parts = {f"A frame's worth for {AGENTS} agents": frames.measure, "One call": events.measure}
        text = "\n".join(_table(title, heading, sites, part) for title, part in parts.items())
    window.close()
    return text


def _table(
    title: str, heading: str, sites: tuple[Site, Site], part: Callable[[Site], frames.Times]
) -> str:
    small, large = (dict(part(site)) for site in sites)
    names = sorted(small, key=small.__getitem__, reverse=True)
    rows = [f"| {name} | {_ms(small[name])} | {_ms(large[name])} |" for name in names]
    return "\n".join([f"### {title}, in ms", "", heading, "|---|--:|--:|", *rows, ""])


def _ms(seconds: float) -> str:
    return f"{seconds * 1e3:,.0f}" if seconds >= 0.01 else f"{seconds * 1e3:.2g}"
