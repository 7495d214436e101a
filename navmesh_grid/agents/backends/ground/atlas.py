"""Atlas: the crossings by which a crowd's agents find their routes across maps."""

from __future__ import annotations

import weakref
from functools import partial

from navmesh_grid.agents.bindings.pool import Bindings
from navmesh_grid.agents.member import Member
from navmesh_grid.floor_plans.choice import choose
from navmesh_grid.floor_plans.outline_plan import PlanKey
from navmesh_grid.maps import MapSetNavigator
from navmesh_grid.maps.body_crossing import BodyCrossing
from navmesh_grid.maps.crossing import Crossing
from navmesh_grid.maps.navigator import Navigators
from navmesh_grid.queries.pathfinder import Pathfinder
from navmesh_grid.strict import internals

_Outlined = dict[tuple[str, PlanKey], BodyCrossing]


class Atlas:
    """Like a `NavBinding`, it searches with navigators of its own."""

    def __init__(self, bindings: Bindings) -> None:
        self._bindings = bindings
        self._sets = weakref.WeakKeyDictionary[MapSetNavigator, tuple[Navigators, _Outlined]]()

    def crossing(self, member: Member, name: str) -> Crossing:
        """Return that of one of an agent's maps, on the same ground as it would walk there."""
        navs, options = member.options.maps, member.options
        assert navs is not None
        if navs not in self._sets:
            self._sets[navs] = internals(navs).fork(), {}
        (fork, outlined), theirs = self._sets[navs], internals(navs).made.get(name)
        ours = fork.of(name)
        penalties = None if theirs is None else internals(theirs).penalties
        if penalties is not internals(ours).penalties:
            internals(ours).ask(partial(Pathfinder.set_penalties, penalties=penalties))
        rules = internals(ours).settings.rules
        key, _ = choose(internals(ours.grid), rules, member.build, options.tile_locked)
        if key is None:
            return fork.crossing(name)
        if (name, key) not in outlined:
            plans = self._bindings.plans_of(navs[name])
            plan = internals(navs[name]).ask(partial(plans.make_outline_plan, key=key))
            outlined[name, key] = BodyCrossing(name, ours, internals(navs.maps), plan)
        outlined[name, key].catch_up()
        return outlined[name, key]
