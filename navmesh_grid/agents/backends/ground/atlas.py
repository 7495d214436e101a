"""Atlas: finds a crowd's routes across maps, on the same ground as each agent would walk.

Measuring a map's clearances takes long, and a search looks at many maps that no route will cross.
So it first takes a map that has outlines to have no walls at all. Only the maps on the route that
it finds are measured, and it then searches again (a lazy search: Dellin and Srinivasa, 2016).
"""

from __future__ import annotations

import weakref
from functools import partial

from navmesh_grid.agents.bindings.pool import Bindings
from navmesh_grid.agents.member import Member
from navmesh_grid.floor_plans.choice import choose
from navmesh_grid.floor_plans.outline_plan import PlanKey
from navmesh_grid.grid.tables import WALL
from navmesh_grid.maps import MapSetNavigator, Route
from navmesh_grid.maps.body_crossing import BodyCrossing
from navmesh_grid.maps.crossing import Crossing
from navmesh_grid.maps.doors import Place
from navmesh_grid.maps.navigator import Navigators
from navmesh_grid.maps.routes import Goals, find_route
from navmesh_grid.queries.jobs import Job
from navmesh_grid.queries.pathfinder import Pathfinder
from navmesh_grid.strict import internals


class _Charts:
    """What an atlas keeps for one navigator of a set of maps.

    Attributes:
        fork: The atlas's own copies of the navigators, so the game's questions change nothing.
        ghost: Navigators that pass through walls.
        known: The maps that have been looked at with their true walls.
    """

    def __init__(self, navigators: Navigators) -> None:
        self.fork, costs = navigators.fork(), navigators.options.get("costs") or {}
        self.ghost = Navigators(navigators.maps, {"costs": {WALL: 1, **costs}})
        self.outlined: dict[tuple[str, PlanKey], BodyCrossing] = {}
        self.known: set[str] = set()


class Atlas:
    """Each method takes a member whose navigator is a `MapSetNavigator`."""

    def __init__(self, bindings: Bindings) -> None:
        self._bindings = bindings
        self._charts = weakref.WeakKeyDictionary[MapSetNavigator, _Charts]()

    def find_route(self, member: Member, start: Place, goals: Goals) -> Job[Route | None]:
        """Find a route across maps for a member's body, as `maps.routes.find_route` does."""
        while True:
            route = yield from find_route(partial(self._best_known, member), start, goals)
            legs = () if route is None else route.legs
            guessed = [each for each, _ in legs if self._is_guessed(member, each)]
            if not guessed:
                return route
            for each in guessed:
                self.crossing(member, each)
                yield

    def crossing(self, member: Member, name: str) -> Crossing:
        """Return the true crossing of a map, up to date."""
        navs, charts = self._charts_of(member)
        ours, theirs = charts.fork.of(name), internals(navs).made.get(name)
        penalties = None if theirs is None else internals(theirs).penalties
        if penalties is not internals(ours).penalties:
            internals(ours).ask(partial(Pathfinder.set_penalties, penalties=penalties))
        charts.known.add(name)
        rules = internals(ours).settings.rules
        key, _ = choose(internals(ours.grid), rules, member.build, member.options.tile_locked)
        if key is None:
            return charts.fork.crossing(name)
        if (name, key) not in charts.outlined:
            plans = self._bindings.plans_of(navs[name])
            plan = internals(navs[name]).ask(partial(plans.make_outline_plan, key=key))
            charts.outlined[name, key] = BodyCrossing(name, ours, internals(navs.maps), plan)
        charts.outlined[name, key].catch_up()
        return charts.outlined[name, key]

    def _best_known(self, member: Member, name: str) -> Crossing:
        if self._is_guessed(member, name):
            return self._charts_of(member)[1].ghost.crossing(name)
        return self.crossing(member, name)

    def _is_guessed(self, member: Member, name: str) -> bool:
        """Tell whether a map that may need measuring has yet to be looked at."""
        (navs, charts), options = self._charts_of(member), member.options
        layers, rules = internals(navs.maps[name]), internals(options.nav).settings.rules
        # A ghost cannot pass an obstacle, and so would miss the way beside one.
        if name in charts.known or options.tile_locked or layers.outlines.shapes:
            return False
        if layers.outlines.figures is not None and options.nav.diagonals != "never":
            return True  # Even `choose` would be slow, as it cuts the figures into outlines.
        return choose(layers, rules, member.build)[0] is not None

    def _charts_of(self, member: Member) -> tuple[MapSetNavigator, _Charts]:
        navs = member.options.maps
        assert navs is not None
        if navs not in self._charts:
            self._charts[navs] = _Charts(internals(navs))
        return navs, self._charts[navs]
