"""Writes the results as Markdown tables and a chart."""

from __future__ import annotations

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.paths import NANO, W9, Standings
from benchmarks.racing import geometric_mean

_PEERS = [
    "nano-astar",
    "w9-pathfinding",
    "tcod",
    "pyastar2d",
    "pathfinding",
    "pyrvo",
    "arcade",
    "scipy",
]
_RESULTS = re.compile(r"(?<=<!-- results -->\n).*(?=<!-- end of results -->)", re.DOTALL)


def tables(standings: Standings, sections: dict[str, list[tuple[str, str]]], maps: str) -> str:
    lines = [
        f"Measured on {platform.system()} ({platform.machine()}, {os.cpu_count()} cores) with "
        f"Python {platform.python_version()}, on {maps}.",
        "Peers: " + ", ".join(f"{name} {version(name)}" for name in _PEERS) + ".",
    ]
    if standings.ratios:
        lines += [
            "",
            "### Paths",
            "",
            "| Case | Against | Speed | Worst map |",
            "|---|---|--:|--:|",
        ]
    for (case, peer), ratios in sorted(standings.ratios.items(), key=_headlines_first):
        worst = min(ratios, key=ratios.__getitem__)
        mean = geometric_mean(ratios.values())
        lines.append(f"| {case} | {peer} | **{mean:.1f}x** | {ratios[worst]:.1f}x, {worst} |")
    for title, rows in sections.items():
        lines += ["", f"### {title}", "", "| Measure | Result |", "|---|---|"]
        lines += [f"| {what} | {figure} |" for what, figure in rows]
    return "\n".join(lines) + "\n"


def _is_headline(case: str, peer: str) -> bool:
    return peer == (NANO if case.startswith("Uniform") else W9)


def _headlines_first(item: tuple[tuple[str, str], object]) -> tuple[bool, str]:
    case, peer = item[0]
    return not _is_headline(case, peer), case.replace('"', "~")


def chart(standings: Standings, file: Path) -> None:
    rows = [
        row
        for row in sorted(standings.ratios.items(), key=_headlines_first)
        if _is_headline(*row[0])
    ]
    figure = Figure(figsize=(9, 3.9), dpi=110, layout="constrained")
    axes = figure.subplots()
    means = [geometric_mean(ratios.values()) for _, ratios in rows]
    colours = ["#3b82a0" if peer == NANO else "#d9853b" for (_, peer), _ in rows]
    bars = axes.barh([case for (case, _), _ in rows], means, color=colours, height=0.62)
    axes.bar_label(
        bars, [f"{m:.1f}x {key[1]}" for m, (key, _) in zip(means, rows, strict=True)], padding=4
    )
    axes.axvline(1, color="#444444", linewidth=0.8)
    axes.set(
        xlim=(0, max(means) * 1.45),
        xlabel="Times as fast as the best peer (geometric mean over maps)",
    )
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(file)


def write(page: Path, text: str) -> None:
    """Replace the results between a page's two markers."""
    page.write_text(_RESULTS.sub(lambda _: text, page.read_text("utf-8")), "utf-8")
