"""CornerTree: the taut ways down one goal's fields, for showing to the game."""

from __future__ import annotations

import itertools
import math
from typing import NamedTuple

from navmesh_grid.floor_plans.plan import FloorPlan
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.locomotion.targets.goal import Goal

_SAME_COST = 1e-6  # As a share of the cost.


class TautWay(NamedTuple):
    """As the `Path` attributes ``points``, ``point_links`` and ``cost``."""

    points: tuple[Point, ...]
    links: tuple[int, ...]
    cost: float


class _Line(NamedTuple):
    """A straight line from a node, or a hop along a link.

    Attributes:
        end: The node at its far end.
        drop: How much less the field costs there.
    """

    end: int
    drop: float
    cost: float
    is_hop: bool = False


class CornerTree:
    """Ways down a field merge, so each line is pulled taut once and shared by all who take it.

    A moving target has a new field several times a second. A line is kept for the new field if
    the field's cost drops as much along the line, since the line then lies on a cheapest way.

    A way depends a little on which ways were asked for earlier, so agents must not steer by it.
    """

    def __init__(self, plan: FloorPlan) -> None:
        self._plan, self._revision = plan, -1
        self._field: object = None
        self._lines: dict[int, _Line] = {}
        self._ways: dict[int, TautWay] = {}

    def way_from(self, goal: Goal, node: int) -> TautWay:
        """Return the way from a node that the goal's field covers."""
        if goal.field is not self._field or self._plan.finder.unit.revision != self._revision:
            self._follow(goal)
        ways, unknown = self._ways, []
        while node not in ways:
            if not goal.following(node):
                ways[node] = TautWay((self._plan.node_point(node),), (), 0.0)
                break
            if node not in self._lines:
                self._pull_from(goal, node)
            unknown.append(node)
            node = self._lines[node].end
        points, links, cost = ways[node]
        for node in reversed(unknown):
            _, _, more, is_hop = self._lines[node]
            if links or is_hop:
                links = (0,) * is_hop + tuple(link + 1 for link in links)
            points, cost = (self._plan.node_point(node), *points), cost + more
            ways[node] = TautWay(points, links, cost)
        return ways[node]

    def _follow(self, goal: Goal) -> None:
        """Keep the lines that were in use and still hold, but not those to the field's old end."""
        revision, ways, cost_from = self._plan.finder.unit.revision, self._ways, goal.cost_from
        self._lines = {
            node: line
            for node, line in (self._lines.items() if revision == self._revision else ())
            if node in ways
            and len(ways[node].points) > 2
            and math.isclose(cost_from(node) - cost_from(line.end), line.drop, rel_tol=_SAME_COST)
        }
        self._field, self._revision, self._ways = goal.field, revision, {}

    def _pull_from(self, goal: Goal, node: int) -> None:
        """Follow the field to the first node that has a line, and pull that stretch taut."""
        plan, lines, cost_from = self._plan, self._lines, goal.cost_from
        if (beyond := ~goal.following(node)) > 0:
            cost = plan.hop_cost(plan.node_point(node), plan.node_point(beyond))
            lines[node] = _Line(beyond, cost_from(node) - cost_from(beyond), cost, is_hop=True)
            return
        nodes = goal.nodes_until(node, lines)
        if (onward := lines.get(nodes[-1])) and not onward.is_hop:
            nodes.append(onward.end)
        corners = plan.puller.pull_nodes(nodes, plan.largest)
        for (start, _), (end, cost) in itertools.pairwise(corners):
            lines.setdefault(start, _Line(end, cost_from(start) - cost_from(end), cost))
