"""NavOverlay: draws what a navigator and a crowd know."""

from __future__ import annotations

import itertools
import math
from typing import Any

import arcade
import numpy as np

from navmesh_grid.agents import Agent, AgentState, Crowd
from navmesh_grid.arcade.failure_view import FailureView
from navmesh_grid.arcade.grid_view import Box, GridView
from navmesh_grid.arcade.platform_view import PlatformView
from navmesh_grid.arcade.stamps import BAR, Stamps
from navmesh_grid.checks import as_count
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.maps import MapSetNavigator
from navmesh_grid.navigator import Navigator
from navmesh_grid.path import Path
from navmesh_grid.platforms import PlatformNavigator
from navmesh_grid.queries.fields.field import DistanceField
from navmesh_grid.queries.trace import SearchStep
from navmesh_grid.strict import Strict, Uncopyable

__all__ = ["NavOverlay"]

_PATH, _ROUTE = (255, 225, 60, 255), (255, 255, 255, 170)
_OPTIONS = ("crowd", "costs", "regions", "paths", "radii", "failures", "scores", "max_paths")
_FAILED = AgentState.NO_PATH, AgentState.STUCK
_STATES = {
    AgentState.IDLE: (200, 200, 200, 230),
    AgentState.MOVING: (80, 220, 255, 230),
    AgentState.ARRIVED: (110, 240, 120, 230),
    AgentState.NO_PATH: (255, 160, 40, 240),
    AgentState.STUCK: (255, 60, 60, 255),
}


class NavOverlay(Strict, Uncopyable):
    """Draws what a navigator and a crowd are doing, to help you debug your game.

    Call `draw` after you draw the map, while the world's camera is in use. Every argument except
    `nav` is also an attribute, which you can change at any time.

    Args:
        nav: The navigator whose view of the map is shown. For a `PlatformNavigator`, `costs` shows
            the places to stand and the moves between them, and there are no regions, searches or
            fields.
        crowd: The crowd whose agents are shown. Agents on other maps are left out.
        costs: Colour walls red, costly ground orange and cheap ground blue, and mark fences and
            links. Walls are drawn with their exact outlines, unless the agents use whole cells.
        regions: Give each connected area a colour of its own.
        paths: Draw what remains of each agent's path.
        radii: Draw a circle around each agent to show its radius. The colour shows the agent's
            state.
        failures: For each agent that is `NO_PATH` or `STUCK`, draw a circle around its goal. Also
            put a cross and a label on the place that `Agent.why` gives as the cause.
        scores: Write f, g and h on the cells in a search's queue, if the cells are large enough.
        max_paths: Draw the paths of at most this many agents.

    Attributes:
        path: A `Path` to draw, or None.
        field: A `DistanceField` of `nav` to draw as shades and arrows, or None.
    """

    _settable = (*_OPTIONS, "path", "field")

    def __init__(
        self,
        nav: Navigator | PlatformNavigator,
        crowd: Crowd | None = None,
        *,
        costs: bool = True,
        regions: bool = False,
        paths: bool = True,
        radii: bool = True,
        failures: bool = True,
        scores: bool = True,
        max_paths: int = 100,
    ) -> None:
        if not isinstance(nav, Navigator | PlatformNavigator):
            raise InvalidTypeError(f"nav is a {type(nav).__name__}; make one with Navigator(grid).")
        if crowd is not None and not isinstance(crowd, Crowd):
            raise InvalidTypeError(f"crowd is a {type(crowd).__name__}; it must be a Crowd.")
        self._nav, self.crowd = nav, crowd
        self._view = GridView(nav) if isinstance(nav, Navigator) else PlatformView(nav)
        self.costs, self.regions, self.paths, self.radii = costs, regions, paths, radii
        self.failures, self.scores = failures, scores
        self.max_paths = as_count(max_paths, "max_paths", 0)
        self.path: Path | None = None
        self.field: DistanceField | None = None
        self._context: arcade.ArcadeContext | None = None

    @property
    def nav(self) -> Navigator | PlatformNavigator:
        """The navigator whose view of the map is shown."""
        return self._nav

    def add_step(self, step: SearchStep) -> None:
        """Show one more step of `Navigator.trace`, along with the cells of the earlier steps."""
        if not isinstance(step, SearchStep):
            raise InvalidTypeError(
                f"step is {step!r}; it must be one of the steps that nav.trace(start, goal) yields."
            )
        if not isinstance(self._view, GridView):
            raise InvalidValueError(
                "this overlay shows a platformer, which has no cells, so it cannot show a search."
            )
        self._view.add_step(step)

    def clear_search(self) -> None:
        """Forget the steps that were added."""
        if isinstance(self._view, GridView):
            self._view.clear_search()

    def draw(self) -> None:
        """Draw everything that is switched on."""
        context = arcade.get_window().ctx
        if context is not self._context:
            program = Stamps.program(context)
            self._lines = Stamps(context, program, BAR)
            self._rings = Stamps.rings(context, program, inner=0.84)
            self._view.prepare(context, program)
            self._failures = FailureView(context, program)
            self._context = context
        box, pixel = _view_of(context)
        with context.enabled(context.BLEND):
            self._view.draw(self, box, pixel)
            if self.crowd is not None:
                self._draw_crowd(self.crowd, pixel)
            if self.path is not None:
                self._draw_routes([self.path.points], _PATH, 3 * pixel)
        if self.crowd is not None and self.failures:
            self._failures.draw_labels(pixel)
        if self.scores and isinstance(self._view, GridView):
            self._view.draw_scores(context, box, pixel)

    def _draw_crowd(self, crowd: Crowd, pixel: float) -> None:
        everyone = list(crowd)
        agents = [each for each in everyone if each.map is None or self._is_shown(each, each.map)]
        if self.paths:
            routes = itertools.islice(filter(None, (a.waypoints for a in agents)), self.max_paths)
            self._draw_routes(list(routes), _ROUTE, 1.5 * pixel)
        if self.radii:
            self._rings.set(
                [agent.position for agent in agents],
                [(agent.radius, 0) for agent in agents],
                [_STATES[agent.state] for agent in agents],
            )
            self._rings.draw()
        if self.failures:
            failed = [each for each in everyone if each.state in _FAILED]
            self._failures.draw(failed, self._is_shown, pixel)

    def _is_shown(self, agent: Agent[Any], name: str | None) -> bool:
        """Tell whether one of an agent's maps, given by its name, is this overlay's."""
        nav, own = agent.nav, self._nav
        if name is None or isinstance(own, PlatformNavigator):
            return True
        if isinstance(nav, MapSetNavigator):
            return nav.maps.get(name) is own.grid
        return name == agent.map and (isinstance(nav, PlatformNavigator) or nav.grid is own.grid)

    def _draw_routes(self, routes: list[Any], tint: tuple[int, ...], thickness: float) -> None:
        self._lines.set_routes(routes, tint, thickness)
        self._lines.draw()


def _view_of(context: arcade.ArcadeContext) -> tuple[Box, float]:
    """Return the world box that the camera in use shows, and the world width of a pixel."""
    to_screen = np.array(context.projection_matrix @ context.view_matrix).reshape(4, 4)
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) - to_screen[3, :2]
    world = corners @ np.linalg.inv(to_screen[:2, :2])
    (left, bottom), (right, top) = world.min(axis=0).tolist(), world.max(axis=0).tolist()
    return (left, bottom, right, top), math.dist(world[0], world[1]) / max(context.viewport[2], 1)
