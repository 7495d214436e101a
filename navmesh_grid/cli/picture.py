"""Draws the costs, walls and regions of maps, with their fences, links, objects and a route."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from navmesh_grid import Geometry, InvalidValueError, MapObject, Point
from navmesh_grid.checks import as_number
from navmesh_grid.cli import legend as key
from navmesh_grid.cli.routes import Findings
from navmesh_grid.cli.survey import Survey
from navmesh_grid.geometry import positions_at
from navmesh_grid.strict import internals

MAX_PIXELS = 8192 * 8192

_USUAL_SIDE = 960
_BAND_PIXELS = 2**18
_MOST_LABELS = 60
_LABEL, _TITLE = 12, 16  # Sizes of text.
_font = functools.cache(ImageFont.load_default)
_ONE_WAY = "one way, as the arrow points"


class Panel(NamedTuple):
    """One map of a picture, and where its top-left corner is: in world units, with y downward."""

    name: str
    survey: Survey
    corner: Point


class _View:
    """From one map's world to the picture's pixels.

    Attributes:
        corner: The pixel at the top left of the map's bounding box.
        size: The size of that box, in pixels.
        width: The width of a line, in pixels.
    """

    def __init__(self, geometry: Geometry, zoom: float, corner: Point) -> None:
        self.left, bottom, right, self.top = geometry.bounds
        self.zoom, self.cell = zoom, min(geometry.cell_size) * zoom
        self.corner = round(corner[0] * zoom), round(corner[1] * zoom)
        self.size = (
            max(round((right - self.left) * zoom), 1),
            max(round((self.top - bottom) * zoom), 1),
        )
        self.width = max(round(self.cell / 8), 2)

    def pixels(self, points: Iterable[Sequence[float]]) -> list[Point]:
        (across, down), zoom = self.corner, self.zoom
        return [(across + (x - self.left) * zoom, down + (self.top - y) * zoom) for x, y in points]


def _views_of(panels: list[Panel], zoom: float | None, fit: tuple[int, int] | None) -> list[_View]:
    geometries = [panel.survey.grid.geometry for panel in panels]
    bounds, corners = (
        np.array([each.bounds for each in geometries]),
        np.array([each.corner for each in panels]),
    )
    corners -= corners.min(axis=0)
    width, height = (corners + bounds[:, 2:] - bounds[:, :2]).max(axis=0).tolist()
    cell, side = min(min(each.cell_size) for each in geometries), _USUAL_SIDE * min(len(panels), 2)
    if zoom is not None:
        zoom = as_number(zoom, "--zoom", 1e-9, 1e9)
    elif fit:
        zoom = fit[0] / width
    else:
        # A cell gets a whole number of pixels, unless that would make the picture too large.
        pixels = min(max(round(side / max(width, height) * cell), 1), 48)
        zoom = min(pixels / cell, 8000 / max(width, height))
    across, down = round(width * zoom), round(height * zoom)
    if across * down > MAX_PIXELS or max(across, down) > 2**16:
        raise InvalidValueError(
            f"a picture of {across} x {down} pixels is past the limit of 8192 x 8192; give a "
            "smaller --zoom."
        )
    return [_View(each, zoom, at) for each, at in zip(geometries, corners.tolist(), strict=True)]


def open_backdrop(file: str) -> Image.Image:
    try:
        with Image.open(file) as image:
            backdrop: Image.Image = image.convert("RGBA")
            return backdrop
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise InvalidValueError(f"--over {file} cannot be read as a picture: {error}") from None


def draw_maps(
    panels: list[Panel],
    found: Findings,
    zoom: float | None,
    backdrop: Image.Image | None,
    legend: bool,
) -> Image.Image:
    """Return the picture. The box round all the maps starts at its top-left pixel."""
    views, surveys = (
        _views_of(panels, zoom, backdrop.size if backdrop else None),
        [each.survey for each in panels],
    )
    width, height = np.max([np.add(view.corner, view.size) for view in views], axis=0).tolist()
    picture = Image.new("RGBA", (width, height))
    for survey in surveys:
        survey.picture.catch_up()
    costs = key.costs_among(surveys)
    for survey, view in zip(surveys, views, strict=True):
        picture.alpha_composite(_draw_cells(survey, view, costs), view.corner)
        _draw_shapes(ImageDraw.Draw(picture), survey, view)
    if backdrop:
        picture = _over(backdrop, picture)
    picture = Image.alpha_composite(Image.new("RGBA", picture.size, key.PAPER), picture).convert(
        "RGB"
    )
    pen, marks = ImageDraw.Draw(picture), list[key.Entry]()
    for (name, survey, _), view in zip(panels, views, strict=True):
        marks += _draw_fences_and_links(pen, survey, view)
        _draw_objects(pen, view, survey.grid.objects, _MOST_LABELS // len(panels))
        _write(pen, (view.corner[0] + 4, view.corner[1] + 2), key.short(name), _TITLE)
    marks += _draw_route(
        pen, found, {each.name: view for each, view in zip(panels, views, strict=True)}
    )
    return key.with_legend(picture, surveys, list(dict.fromkeys(marks))) if legend else picture


def _over(backdrop: Image.Image, picture: Image.Image) -> Image.Image:
    if abs(backdrop.height * picture.width / backdrop.width / picture.height - 1) > 0.02:
        raise InvalidValueError(
            f"the picture given to --over is {backdrop.width} x {backdrop.height}, which is "
            f"not the shape of the map, {picture.width} x {picture.height}."
        )
    picture.putalpha(picture.getchannel("A").point(lambda alpha: alpha * 0.6))
    return Image.alpha_composite(backdrop.resize(picture.size, Image.Resampling.NEAREST), picture)


def _draw_shapes(pen: ImageDraw.ImageDraw, survey: Survey, view: _View) -> None:
    for position in survey.picture.shaped_cells():
        for points, is_area, _ in survey.picture.shapes(position):
            if is_area:
                pen.polygon(view.pixels(points), key.WALL)
            else:
                pen.line(view.pixels(points), key.FENCE, view.width)


def _draw_fences_and_links(
    pen: ImageDraw.ImageDraw, survey: Survey, view: _View
) -> list[key.Entry]:
    """Draw a map's fences and links, and return their lines for the legend."""
    grid, marks, (shut, one_way) = survey.grid, [], survey.picture.fences()
    for lines, color in ((shut, key.FENCE), (one_way, key.ONE_WAY)):
        for line in lines.tolist():
            pen.line(view.pixels(line), color, view.width)
    marks += [key.Entry(key.FENCE, "fence", "line")] * bool(len(shut) or internals(grid).fences)
    marks += [key.Entry(key.ONE_WAY, _ONE_WAY, "line")] * bool(len(one_way))
    for link in grid.links:
        ends = view.pixels(map(grid.center_of, (link.a, link.b)))
        pen.line(ends, key.LINK, max(view.width // 2, 1))
        for end in ends[link.one_way :]:
            pen.circle(end, view.width * 1.5, key.LINK)
    return marks + [key.Entry(key.LINK, "link, with a dot where it leads", "line")] * bool(
        grid.links
    )


def _draw_route(
    pen: ImageDraw.ImageDraw, found: Findings, views: dict[str, _View]
) -> list[key.Entry]:
    """Draw a route or, if there is none, its goal and the place to blame."""
    for name, path in found.legs:
        points, width = views[name].pixels(path.points), views[name].width
        for before, last in pairwise((-1, *path.point_links, len(points) - 1)):
            pen.line(points[before + 1 : last + 1], key.PATH, width, joint="curve")
        pen.circle(points[0], width * 2, key.PAPER, key.PATH, width)
        pen.circle(points[-1], width * 2, key.PATH)
    if (why := found.why) is None:
        costs = [found.outcome.data["cost"]] if found.legs else []
        return [key.Entry(key.PATH, f"path, cost {cost:g}", "line") for cost in costs]
    if why.goal:
        view = views[why.goal_map or ""]
        pen.circle(view.pixels([why.goal])[0], view.width * 2, key.PATH)
    if why.point:
        view = views[why.map or ""]
        (x, y), reach = view.pixels([why.point])[0], view.width * 3
        for rise in (reach, -reach):
            pen.line([(x - reach, y - rise), (x + reach, y + rise)], key.PATH, view.width)
    return [key.Entry(key.PATH, f"no path, at the cross: {why.reason.replace('_', ' ')}", "line")]


def _draw_cells(survey: Survey, view: _View, values: NDArray[Any]) -> Image.Image:
    """Draw the ground. `values` holds the distinct costs, lowest first, and sets the colours."""
    geometry, fills, stripes = (
        survey.grid.geometry,
        key.cost_colors(values),
        key.region_colors(survey),
    )
    costs, labels = survey.shown_costs().reshape(-1), survey.labels.reshape(-1)
    width, height = view.size
    pixels = np.zeros((height, width, 4), np.uint8)
    band = max(_BAND_PIXELS // width, 2)
    for top in range(0, height, band):
        # One more row and column, to find where a cell's border falls.
        y, x = np.mgrid[top - 1 : min(top + band, height), -1:width]
        world = view.left + (x + 0.5) / view.zoom, view.top - (y + 0.5) / view.zoom
        wider = _positions(geometry, *world)
        cells, is_finer = wider[1:, 1:], survey.label_geometry is not geometry
        colors = fills[np.searchsorted(values, costs[cells])]
        stripe = stripes[
            labels[_positions(survey.label_geometry, *world)[1:, 1:] if is_finer else cells]
        ]
        striped = ((x + y)[1:, 1:] % 8 < 3) & stripe.any(axis=2) & np.isfinite(costs[cells])
        colors[striped] = stripe[striped]
        if view.cell >= 8:
            border = (cells != wider[:-1, 1:]) | (cells != wider[1:, :-1])
            colors[border] = colors[border] * 0.85 + 16
        pixels[top : top + band, :, :3], pixels[top : top + band, :, 3] = colors, (cells >= 0) * 255
    return Image.fromarray(pixels)


def _positions(geometry: Geometry, x: NDArray[Any], y: NDArray[Any]) -> NDArray[np.int64]:
    return positions_at(geometry, *_nearest(geometry, *geometry.to_lattice(x, y)))


def _nearest(geometry: Geometry, u: NDArray[Any], v: NDArray[Any]) -> tuple[Any, Any]:
    """Return the cell that holds each fractional lattice position, as a lattice position."""
    if geometry.orientation != "hexagonal":
        return np.floor(u + 0.5).astype(np.int64), np.floor(v + 0.5).astype(np.int64)
    # A point is in whichever of four cells has it nearest the centre, relative to its outline.
    sides = [(a, b) for a, b in pairwise(geometry.corners[:4]) if math.dist(a, b) > 1e-9]
    normals = np.array([np.linalg.solve(side, (1, 1)) for side in sides])
    around = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
    first = np.floor(np.stack([u, v], axis=-1))
    rest = np.stack([u, v], axis=-1) - first
    depths = [np.abs((rest - corner) @ normals.T).max(axis=-1) for corner in around]
    found = first.astype(np.int64) + around[np.argmin(depths, axis=0)]
    return found[..., 0], found[..., 1]


def _draw_objects(
    pen: ImageDraw.ImageDraw, view: _View, objects: Sequence[MapObject], most_labels: int
) -> None:
    named, (left, top) = [item for item in objects if item.name and not item.is_wall], view.corner
    right, bottom = left + view.size[0], top + view.size[1]
    for item, (x, y) in zip(named, view.pixels(item.position for item in named), strict=True):
        if not (left <= x <= right and top <= y <= bottom):
            continue
        if item.shape in ("polyline", "polygon"):
            route = view.pixels(item.points + item.points[: item.shape == "polygon"])
            pen.line(np.clip(route, -(2**17), 2**17).ravel().tolist(), key.INK)
        pen.circle((x, y), 3, key.INK, key.PAPER)
        if len(named) <= most_labels:
            name = key.short(item.name)
            start = min(x + 6, right - pen.textlength(name, _font(_LABEL)) - 2)
            _write(pen, (start, max(y - 16, top)), name, _LABEL)


def _write(pen: ImageDraw.ImageDraw, corner: Point, text: str, size: int) -> None:
    pen.text(corner, text, key.INK, _font(size), stroke_width=2, stroke_fill=key.PAPER)
