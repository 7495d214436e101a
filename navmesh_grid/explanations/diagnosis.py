"""Decides why a top-down body cannot get from one place to another, and words the answer.

The regions of each size of body show which reason is right, with no search. One search
then finds the place to blame.
"""

from __future__ import annotations

import bisect
import math
from collections.abc import Hashable
from dataclasses import replace

from navmesh_grid.checks import MAX_MEASURE, MIN_RADIUS, as_number
from navmesh_grid.explanations.culprits import MAP_EDGE, Origin
from navmesh_grid.explanations.explanation import HAS_A_WAY, Explanation, Reason, written
from navmesh_grid.explanations.inspector import Blame, Inspector, Role, Stop
from navmesh_grid.explanations.tracing import End, Maps, Site, Traversal, trace
from navmesh_grid.floor_plans.body_queries import BodySize
from navmesh_grid.floor_plans.choice import Build, radius_step
from navmesh_grid.phrases import quote

_ANSWERS_KEPT = 256
_WIDTH_DIGITS = 3  # Significant ones.
_ROUNDING = 1 + 1e-7  # Keeps a size that is a whole number of steps from being rounded past it.


def disc_of(radius: float, what: str = "radius") -> BodySize:
    """Check the radius that a game has asked about."""
    return BodySize(Build(max(as_number(radius, what, 0, MAX_MEASURE), MIN_RADIUS)))


def diagnose(
    maps: Maps, body: BodySize, start: Site, goal: Site, goal_role: Role = Role.GOAL
) -> Explanation:
    """Explain the way between two sites."""
    ends = End(start.map, Stop(start.point, Role.START)), End(goal.map, Stop(goal.point, goal_role))
    found = _Diagnosis(maps, body, *ends).explain()
    return (
        found if found is HAS_A_WAY else replace(found, goal=goal.point, goal_map=goal.map or None)
    )


def explain_blame(maps: Maps, name: str, reason: Reason, text: str, blame: Blame) -> Explanation:
    """Make an explanation from a text, with ``{place}`` and ``{wall}`` filled in from a blame."""
    tile, origin = maps.inspector(name).layers.geometry.stride, blame.origins[0]
    place = written(blame.point, tile) + f" on map {quote(name)}" * bool(name)
    sentence = text.format(place=place, wall=origin.label)
    sentence += "".join(f" On its other side is {each.label}." for each in blame.origins[1:])
    return Explanation(reason, sentence, blame.point, origin.sprite, name or None)


class _Diagnosis:
    """Explains one body's way. It tries smaller bodies, which are numbered from 0 for the smallest.

    The units that are fewer cells wide come first, and then each radius that has its own plan.
    """

    def __init__(self, maps: Maps, body: BodySize, start: End, goal: End) -> None:
        self._maps, self._body, self._start, self._goal = maps, body, start, goal
        self._first = maps.inspector(start.map)

    def explain(self) -> Explanation:
        if in_wall := self._in_wall(self._start, "start") or self._in_wall(self._goal, "goal"):
            return in_wall
        # A pack that is shut out shares one answer, which holds while its target walks about.
        version, answers = self._maps.version(), self._first.bodies.answers
        key = version, self._body, self._key_of(self._start), self._key_of(self._goal)
        found: Explanation | None = answers.get(key)
        if found is None:
            if len(answers) >= _ANSWERS_KEPT or next(iter(answers), key)[0] != version:
                answers.clear()
            found = answers[key] = self._find()
        return found

    def _key_of(self, end: End) -> Hashable:
        """Return an end's cache key. That is its region if the body, and so any smaller, fits."""
        inspector = self._maps.inspector(end.map)
        (region,) = inspector.regions_of(self._body, [end.stop])
        return (end.map, region) if region and inspector.fits(self._body, end.stop.point) else end

    def _find(self) -> Explanation:
        if self._way(self._body):
            return HAS_A_WAY
        found = self._one_way() or self._too_narrow() or self._cut_off()
        return found or Explanation(Reason.CUT_OFF, "There is no way.")

    def _way(self, body: BodySize, goal: End | None = None) -> tuple[Traversal, ...] | None:
        return trace(self._maps, body, self._start, goal or self._goal)

    def _in_wall(self, end: End, which: str) -> Explanation | None:
        point, reason = end.stop.point, Reason(f"{which}_in_wall")
        if (wall := self._maps.inspector(end.map).wall_at(self._body, point)) is None:
            return None
        where = "is off the map" if wall is MAP_EDGE else "is inside {wall}"
        return self._say(end.map, reason, f"The {which} {{place}} {where}.", Blame(point, (wall,)))

    def _one_way(self) -> Explanation | None:
        goal = End(self._goal.map, self._goal.stop._replace(role=Role.GOAL))
        back = trace(self._maps, self._body, goal, self._start)
        if back is None or self._way(self._body, goal):
            return None
        # Going back from the start, find the first traversal whose far end cannot be reached.
        index = max(
            index
            for index, each in enumerate(back)
            if not index or not self._way(self._body, End(each.map, each.entry))
        )
        name, far, near, _ = back[index]
        if index + 1 == len(back) or self._way(self._body, End(name, near)):
            blame = self._maps.inspector(name).ledge(self._body, near, far)
        else:
            door, name = Origin(f"the one-way door from map {quote(name)}"), back[index + 1].map
            blame = Blame(back[index + 1].entry.point, (door,))
        text = "Only the way back is open. At {place}, {wall} leads the other way."
        return blame and self._say(name, Reason.ONE_WAY, text, blame)

    def _too_narrow(self) -> Explanation | None:
        if not ((count := self._count_smaller()) and self._way(self._smaller(0))):
            return None
        # Find the smallest body that is shut out. The one before it is the largest that passes.
        shut = bisect.bisect(
            range(count), False, 1, key=lambda at: not self._way(self._smaller(at))
        )
        loose, tight = self._smaller(shut - 1), self._body if shut == count else self._smaller(shut)
        traversals = self._way(loose) or ()
        beyond = (each for each in traversals[::-1] if self._way(tight, End(each.map, each.exit)))
        last_open = next(beyond, None)
        later = traversals[traversals.index(last_open) + 1 if last_open else 0 :]
        if not later:
            return None
        name, entry, end, _ = later[0]
        inspector = self._maps.inspector(name)
        blame = inspector.gap(tight, loose, entry, end)
        width = _rounded_down(_width_of(inspector, loose, blame.is_upright))
        needs = _width_of(inspector, self._body, blame.is_upright)
        text = f"The gap at {{place}} is {width:g} px wide, and it needs {needs:.4g}."
        found = self._say(name, Reason.TOO_NARROW, text + " Beside it is {wall}.", blame)
        return replace(found, sentence=found.sentence + self._source_of_width(), width=width)

    def _source_of_width(self) -> str:
        """Return a sentence that says what to make smaller, if that is not the radius."""
        if self._units and self._first.plan_of(self._body).is_cellular:
            return f" Its width comes from its navigator's size={self._first.rules.size}."
        return " Its width is that of its hit box in the engine." * bool(self._body.build.box)

    def _cut_off(self) -> Explanation | None:
        is_cellular = self._first.plan_of(self._body).is_cellular
        body = self._body._replace(cells=1) if is_cellular and self._units else self._body
        # The traversals are those of the smallest body, so that each closed one has a wall in it.
        smallest = self._smaller(0) if self._count_smaller() else body
        traversals = trace(self._maps, smallest, self._start, self._goal, may_force=True)
        if traversals is None:
            names = quote(self._start.map), quote(self._goal.map)
            return Explanation(
                Reason.CUT_OFF,
                "No door that it may take leads from map {} to map {}.".format(*names),
            )
        for name, entry, end, _ in (each for each in traversals if not each.is_open):
            barrier = self._maps.inspector(name).barrier
            if blame := barrier(body, entry, end, False) or barrier(smallest, entry, end, True):
                text = "There is no way. The thinnest barrier is at {place}: {wall}"
                text += ", which cannot be crossed in this direction." if blame.is_one_way else "."
                return self._say(name, Reason.CUT_OFF, text, blame)
        return None

    @property
    def _units(self) -> int:
        """How many of the smaller bodies are narrower units."""
        size = self._first.rules.size
        smallest = BodySize(Build(MIN_RADIUS), self._body.is_tile_locked)
        return size - 1 if size > 1 and self._first.plan_of(smallest).is_cellular else 0

    def _count_smaller(self) -> int:
        if self._body.is_tile_locked:
            return self._units
        radii = math.ceil(self._body.build.reach / radius_step(self._first.layers) / _ROUNDING)
        return self._units + max(radii - 1, 0)

    def _smaller(self, number: int) -> BodySize:
        if number < (units := self._units):
            return BodySize(Build(MIN_RADIUS), self._body.is_tile_locked, number + 1)
        build = self._body.build
        scale = (number - units + 1) * radius_step(self._first.layers) / build.reach
        box = build.box and (build.box[0] * scale, build.box[1] * scale)
        return BodySize(Build(build.radius * scale, box))

    def _say(self, name: str, reason: Reason, text: str, blame: Blame) -> Explanation:
        return explain_blame(self._maps, name, reason, text, blame)


def _width_of(inspector: Inspector, body: BodySize, is_upright: bool) -> float:
    """Return the width of the gap that a body needs on one map."""
    radius, box, _ = body.build
    if not inspector.plan_of(body).is_cellular:
        return 2 * max(radius, box[is_upright] if box else 0.0)
    cells: int = body.cells or inspector.rules.size
    return 2 * cells * inspector.layers.geometry.room


def _rounded_down(width: float) -> float:
    unit = 10.0 ** min(math.floor(math.log10(width)) + 1 - _WIDTH_DIGITS, 0)
    return round(math.floor(width * _ROUNDING / unit) * unit, 12)
