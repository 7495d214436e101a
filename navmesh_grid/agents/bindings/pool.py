"""Bindings: a crowd's `NavBinding` for each navigator and size of body."""

from __future__ import annotations

import weakref
from collections import Counter
from collections.abc import Iterator

from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.floor_plans.outline_plan import PlanKey
from navmesh_grid.floor_plans.plans import Plans
from navmesh_grid.navigator import Navigator
from navmesh_grid.strict import internals

_SPARES = 4  # For each navigator.


class Bindings:
    """A few bindings are kept without agents, so that the next wave of agents can use them."""

    def __init__(self) -> None:
        # For each navigator, the binding that was last given up comes last.
        self._by_nav: weakref.WeakKeyDictionary[Navigator, dict[PlanKey | None, NavBinding]]
        self._by_nav = weakref.WeakKeyDictionary()
        self._users: Counter[NavBinding] = Counter()
        self._plans = weakref.WeakKeyDictionary[Navigator, Plans]()

    def plans_of(self, nav: Navigator) -> Plans:
        if nav not in self._plans:
            self._plans[nav] = Plans(internals(nav.grid), internals(nav).bodies.models)
        return self._plans[nav]

    def take(self, nav: Navigator, key: PlanKey | None, is_tile_locked: bool) -> NavBinding:
        """Return the binding for one more agent."""
        bindings = self._by_nav.setdefault(nav, {})
        if key not in bindings:
            bindings[key] = NavBinding(nav, self.plans_of(nav), key, is_tile_locked)
        self._users[bindings[key]] += 1
        return bindings[key]

    def give_up(self, nav: Navigator, binding: NavBinding) -> None:
        self._users[binding] -= 1
        if self._users[binding]:
            return
        del self._users[binding]
        bindings = self._by_nav[nav]
        bindings[binding.key] = bindings.pop(binding.key)
        spares = [key for key, each in bindings.items() if each not in self._users]
        for key in spares[:-_SPARES]:
            del bindings[key]

    def in_use(self) -> Iterator[tuple[Navigator, NavBinding]]:
        for nav, bindings in self._by_nav.items():
            yield from ((nav, each) for each in bindings.values() if each in self._users)
