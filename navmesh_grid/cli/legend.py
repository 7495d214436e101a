"""The colours of a rendered map, and the legend that explains them."""

from __future__ import annotations

import math
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from navmesh_grid.cli.survey import Survey
from navmesh_grid.phrases import count

Color = tuple[int, ...]

PAPER, INK, WALL = (255, 255, 255), (20, 20, 24), (52, 54, 64)
FENCE, LINK, PATH = (20, 20, 24), (130, 60, 200), (220, 20, 100)
ONE_WAY = (0, 120, 130)

# From the cheapest ground, through cost 1 in the middle, to the costliest.
_RAMP = np.array([(60, 140, 215), (165, 208, 238), (240, 238, 228), (247, 196, 110), (186, 84, 30)])
_REGIONS = [(0, 158, 115), (204, 121, 167), (0, 114, 178), (200, 170, 0), (213, 94, 0)]
_TOO_TIGHT = (150, 150, 156)
_MOST_GROUNDS = 14
_ROW, _MARGIN = 22, 14


class Entry(NamedTuple):
    """A line of the legend."""

    color: Color
    text: str
    style: Literal["fill", "stripes", "line"] = "fill"


def cost_colors(costs: NDArray[Any]) -> NDArray[np.uint8]:
    """Return a colour for each of some distinct, rising costs.

    Colours are spread by the order of the costs, so that similar costs can be told apart.
    """
    cheap, costly = costs < 1, (costs > 1) & (costs < math.inf)
    places = np.full(len(costs), 2.0)
    places[cheap] = np.linspace(1, 0, cheap.sum())[::-1]
    places[costly] = np.linspace(2.9, 4, costly.sum())
    colors = np.column_stack([np.interp(places, range(5), channel) for channel in _RAMP.T])
    colors[costs == math.inf] = WALL
    return colors.astype(np.uint8)


def costs_among(surveys: list[Survey]) -> NDArray[np.float64]:
    """Return the distinct costs that some maps show, lowest first."""
    drawn = [np.unique(survey.shown_costs()) for survey in surveys]
    named = [[ground.cost for ground in survey.grounds] for survey in surveys]
    return np.unique(np.concatenate([*drawn, *named]))


def region_colors(survey: Survey) -> NDArray[np.uint8]:
    """Return the colour of each region's stripes, by label. The largest has none."""
    colors = np.zeros((survey.labels.max() + 1, 3), np.uint8)
    colors[0] = _TOO_TIGHT
    labels = [region.label for region in survey.regions[1:]]
    colors[labels] = np.resize(_REGIONS, (len(labels), 3))
    return colors


def short(name: str) -> str:
    """Return a name from the map on one short line."""
    name = " ".join(name.encode(errors="replace").decode().split())
    return name if len(name) <= 28 else name[:25] + "..."


def with_legend(picture: Image.Image, surveys: list[Survey], marks: list[Entry]) -> Image.Image:
    """Return the picture with its legend on the right."""
    entries = [*_grounds(surveys), *_regions(surveys), *marks]
    font = ImageFont.load_default(14)
    left = picture.width + _MARGIN
    width = left + 26 + math.ceil(max(font.getlength(entry.text) for entry in entries)) + _MARGIN
    whole = Image.new("RGB", (width, max(picture.height, len(entries) * _ROW + 2 * _MARGIN)), PAPER)
    whole.paste(picture)
    pen = ImageDraw.Draw(whole)
    for row, (color, text, style) in enumerate(entries):
        top = _MARGIN + row * _ROW
        if style == "line":
            pen.line([(left, top + 8), (left + 16, top + 8)], color, 3)
        else:
            pen.rectangle(
                (left, top, left + 16, top + 16), color if style == "fill" else PAPER, INK
            )
        if style == "stripes":
            inner = ((x, y) for x in range(1, 16) for y in range(1, 16) if (x + y) % 8 < 3)
            pen.point([(left + x, top + y) for x, y in inner], color)
        pen.text((left + 26, top), text, INK, font)
    return whole


def _grounds(surveys: list[Survey]) -> list[Entry]:
    names: dict[float, list[str]] = {cost: [] for cost in costs_among(surveys).tolist()}
    for terrain, cost in dict.fromkeys(each[:2] for survey in surveys for each in survey.grounds):
        names[cost].append(terrain)
    entries = [
        Entry(
            tuple(color), f"{'wall' if cost == math.inf else f'cost {cost:g}'}: " + _listed(found)
        )
        for (cost, found), color in zip(
            names.items(), cost_colors(np.array(list(names))).tolist(), strict=True
        )
    ]
    # If there are many costs, an even sample of them shows the scale.
    shown = np.linspace(0, len(entries) - 1, min(len(entries), _MOST_GROUNDS)).round()
    return [entries[int(index)] for index in shown]


def _listed(names: list[str]) -> str:
    return ", ".join(map(short, names[:3])) + (", ..." if len(names) > 3 else "")


def _regions(surveys: list[Survey]) -> list[Entry]:
    first, others = surveys[0], max((survey.regions[1:] for survey in surveys), key=len)
    if len(surveys) > 1 or first.has_radius:
        entries = [Entry(_REGIONS[0], "separate regions, in several colours", "stripes")] * bool(
            others
        )
    else:
        entries = [
            Entry(color, f"separate region, {count(region.cells, 'cell')}", "stripes")
            for color, region in zip(_REGIONS, others, strict=False)
        ]
        if len(others) > len(_REGIONS):
            more = count(len(others) - len(_REGIONS), "more region")
            entries.append(Entry(_REGIONS[0], f"and {more}, in the same colours", "stripes"))
    if any(each.label_geometry is not each.grid.geometry for each in surveys):
        return [*entries, Entry(_TOO_TIGHT, "too near a wall for the body's middle", "stripes")]
    if any((np.isfinite(each.shown_costs()) & (each.labels == 0)).any() for each in surveys):
        has_outlines = any(each.picture.has_outlines for each in surveys)
        text = "closed to a unit that goes by cells" if has_outlines else "too tight for the unit"
        entries.append(Entry(_TOO_TIGHT, text, "stripes"))
    return entries
