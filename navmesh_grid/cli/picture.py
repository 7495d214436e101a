"""Draws a grid's costs, walls and regions, with its fences, links, objects and a path on top."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from navmesh_grid import Geometry, InvalidValueError, MapObject, Path, Point
from navmesh_grid.checks import as_number
from navmesh_grid.cli import legend as key
from navmesh_grid.cli.survey import Survey
from navmesh_grid.geometry import positions_at

MAX_PIXELS = 8192 * 8192

_USUAL_SIDE = 960
_BAND_PIXELS = 2**18
_MOST_LABELS = 60
_ONE_WAY = "one way, as the arrow points"


class _View:
    """From the world to the picture's pixels."""

    def __init__(self, geometry: Geometry, zoom: float | None, fit: tuple[int, int] | None) -> None:
        self.left, bottom, right, self.top = geometry.bounds
        width, height = right - self.left, self.top - bottom
        cell = min(geometry.cell_size)
        if zoom is not None:
            self.zoom = as_number(zoom, "--zoom", 1e-9, 1e9)
        elif fit:
            self.zoom = fit[0] / width
        else:
            # Whole pixels to a cell, and at least one where that stays within the limit.
            pixels = min(max(round(_USUAL_SIDE / max(width, height) * cell), 1), 48)
            self.zoom = min(pixels / cell, 8000 / max(width, height))
        self.cell = cell * self.zoom
        self.size = max(round(width * self.zoom), 1), max(round(height * self.zoom), 1)
        if self.size[0] * self.size[1] > MAX_PIXELS or max(self.size) > 2**16:
            raise InvalidValueError(
                f"a picture of {self.size[0]} x {self.size[1]} pixels is past the limit of "
                "8192 x 8192; give a smaller --zoom."
            )

    def pixels(self, points: Iterable[Sequence[float]]) -> list[Point]:
        return [((x - self.left) * self.zoom, (self.top - y) * self.zoom) for x, y in points]


def open_backdrop(file: str) -> Image.Image:
    try:
        with Image.open(file) as image:
            backdrop: Image.Image = image.convert("RGBA")
            return backdrop
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise InvalidValueError(f"--over {file} cannot be read as a picture: {error}") from None


def draw_map(
    survey: Survey,
    objects: Sequence[MapObject],
    path: Path | None,
    *,
    zoom: float | None,
    backdrop: Image.Image | None,
    legend: bool,
) -> Image.Image:
    """Return the picture. The map's bounding box starts at its top-left pixel."""
    view = _View(survey.grid.geometry, zoom, backdrop.size if backdrop else None)
    picture = _draw_cells(survey, view)
    if backdrop:
        if abs(backdrop.height * view.size[0] / backdrop.width / view.size[1] - 1) > 0.02:
            raise InvalidValueError(
                f"the picture given to --over is {backdrop.width} x {backdrop.height}, which is "
                f"not the shape of the map, {view.size[0]} x {view.size[1]}."
            )
        picture.putalpha(picture.getchannel("A").point(lambda alpha: alpha * 0.6))
        picture = Image.alpha_composite(
            backdrop.resize(view.size, Image.Resampling.NEAREST), picture
        )
    picture = Image.alpha_composite(Image.new("RGBA", view.size, key.PAPER), picture).convert("RGB")

    pen, grid = ImageDraw.Draw(picture), survey.grid
    width = max(round(view.cell / 8), 2)
    marks = []
    shut, one_way = survey.fences
    for lines, color, text in ((shut, key.FENCE, "fence"), (one_way, key.ONE_WAY, _ONE_WAY)):
        for line in lines.tolist():
            pen.line(view.pixels(line), color, width)
        marks += [key.Entry(color, text, "line")] * bool(len(lines))
    for link in grid.links:
        ends = view.pixels(map(grid.center_of, (link.a, link.b)))
        pen.line(ends, key.LINK, max(width // 2, 1))
        for end in ends[link.one_way :]:
            pen.circle(end, width * 1.5, key.LINK)
    if grid.links:
        marks.append(key.Entry(key.LINK, "link, with a dot where it leads", "line"))
    if path:
        points = view.pixels(path.points)
        for before, last in pairwise((-1, *path.point_links, len(points) - 1)):
            pen.line(points[before + 1 : last + 1], key.PATH, width, joint="curve")
        pen.circle(points[0], width * 2, key.PAPER, key.PATH, width)
        pen.circle(points[-1], width * 2, key.PATH)
        marks.append(key.Entry(key.PATH, f"path, cost {path.cost:g}", "line"))
    _draw_objects(pen, view, objects)
    return key.with_legend(picture, survey, marks) if legend else picture


def _draw_cells(survey: Survey, view: _View) -> Image.Image:
    geometry = survey.grid.geometry
    values = np.unique([ground.cost for ground in survey.grounds])
    fills = key.cost_colors(values)
    stripes = key.region_colors(survey)
    costs, labels = survey.costs.reshape(-1), survey.labels.reshape(-1)
    width, height = view.size
    pixels = np.zeros((height, width, 4), np.uint8)
    band = max(_BAND_PIXELS // width, 2)
    for top in range(0, height, band):
        # One more row and column, to find where a cell's border falls.
        y, x = np.mgrid[top - 1 : min(top + band, height), -1:width]
        world = view.left + (x + 0.5) / view.zoom, view.top - (y + 0.5) / view.zoom
        wider = positions_at(geometry, *_nearest(geometry, *geometry.to_lattice(*world)))
        cells = wider[1:, 1:]
        colors = fills[np.searchsorted(values, costs[cells])]
        stripe = stripes[labels[cells]]
        striped = ((x + y)[1:, 1:] % 8 < 3) & stripe.any(axis=2) & np.isfinite(costs[cells])
        colors[striped] = stripe[striped]
        if view.cell >= 8:
            border = (cells != wider[:-1, 1:]) | (cells != wider[1:, :-1])
            colors[border] = colors[border] * 0.85 + 16
        pixels[top : top + band, :, :3], pixels[top : top + band, :, 3] = colors, (cells >= 0) * 255
    return Image.fromarray(pixels)


def _nearest(geometry: Geometry, u: NDArray[Any], v: NDArray[Any]) -> tuple[Any, Any]:
    """Return the lattice position of the cell that holds each fractional one."""
    if geometry.orientation != "hexagonal":
        return np.floor(u + 0.5).astype(np.int64), np.floor(v + 0.5).astype(np.int64)
    # Of the four cells around a point, it is in the one whose outline it is least far through.
    sides = [(a, b) for a, b in pairwise(geometry.corners[:4]) if math.dist(a, b) > 1e-9]
    normals = np.array([np.linalg.solve(side, (1, 1)) for side in sides])
    around = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
    first = np.floor(np.stack([u, v], axis=-1))
    rest = np.stack([u, v], axis=-1) - first
    depths = [np.abs((rest - corner) @ normals.T).max(axis=-1) for corner in around]
    found = first.astype(np.int64) + around[np.argmin(depths, axis=0)]
    return found[..., 0], found[..., 1]


def _draw_objects(pen: ImageDraw.ImageDraw, view: _View, objects: Sequence[MapObject]) -> None:
    named = [item for item in objects if item.name and not item.is_wall]
    font = ImageFont.load_default(12)
    for item, (x, y) in zip(named, view.pixels(item.position for item in named), strict=True):
        if not (0 <= x <= view.size[0] and 0 <= y <= view.size[1]):
            continue
        if item.shape in ("polyline", "polygon"):
            route = view.pixels(item.points + item.points[: item.shape == "polygon"])
            pen.line(np.clip(route, -(2**17), 2**17).ravel().tolist(), key.INK)
        pen.circle((x, y), 3, key.INK, key.PAPER)
        if len(named) <= _MOST_LABELS:
            name = key.short(item.name)
            left = min(x + 6, view.size[0] - pen.textlength(name, font) - 2)
            pen.text(
                (left, max(y - 16, 0)), name, key.INK, font, stroke_width=2, stroke_fill=key.PAPER
            )
