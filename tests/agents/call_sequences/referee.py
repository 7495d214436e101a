"""Judges the frames of a game by what the game can see, and by its own record of the walls."""

import itertools
import math
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import shapely

from navmesh_grid import AgentState

from .bodies import ArcadeEngine
from .worlds import TILE

_CLEAR = 0.1  # In pixels: a body that overlaps a wall by no more than this is clear of it.
_DEEP = 1.0  # In pixels: one that was clear and now overlaps by more has walked into the wall.
_ON_A_CELL = 2.0  # The radius that is tested at the middle of a tile-locked body's cells.
_SQUARE = TILE / 2  # The side of the squares by which new ground is counted.
HELD_FOR_GOOD = 20.0  # Seconds of MOVING, with no arrival, no new ground and no report.
_REPORTED_FOR = 1.0  # Seconds. A shorter spell of STUCK is a flicker, which a game could miss.
_BURSTS = 0.5  # Seconds. A target that rests for no longer than this is still on the move.
_TOO_FAR_FOR_STUCK = 6  # Squares of new ground, in one spell of STUCK.
_IN_A_ROW = 3 * TILE  # The widest gap between an agent that waits and the next of its fellows.


class Fault(AssertionError):
    """A broken promise. Its `kind` is one word."""

    def __init__(self, kind, what):
        super().__init__(f"{kind}: {what}")
        self.kind = kind


@dataclass
class _Stretch:
    """The points of one body, frame by frame, while the walls and the body stay as they are."""

    actor: object
    space: object
    radius: float
    points: list
    corners: float = 0.0  # See `Referee._corners`.


@dataclass
class _Progress:
    squares: set = field(default_factory=set)
    moving_for: float = 0.0
    stuck_for: float = 0.0  # Without a break.
    spotted: object = None  # The target of an agent that chases on sight.


def order_of(actor):
    """Return an agent's order without the map that it is about, or None."""
    order = actor.agent.order
    order = getattr(order, "present", order)  # An order to chase on sight holds another.
    return getattr(order, "order", order)


def target_of(actor):
    """Return the body that an agent's order is about, or None."""
    return getattr(order_of(actor), "body", None)


def middle_of(actor):
    """Return the middle of a body's disc. All the hit boxes here are centred."""
    (x, y), (dx, dy) = actor.body.position, actor.agent.anchor if actor.agent else (0, 0)
    return x + dx, y + dy


class Referee:
    def __init__(self, game):
        self._game, self._is_on_tiles = game, game.world.is_tile_locked
        self._stretches, self._latest = [], {}
        self._placed, self._link_ends_at = set(), {}
        self._progress, self._positions, self._moved_at = {}, {}, {}
        self._trodden, self._gained_while_stuck = set(), Counter()

    def note_placed(self, actor):
        """Take note that the game has put a body somewhere, or has changed it."""
        self._placed.add(actor)
        self._progress.pop(actor, None)
        self._gained_while_stuck[actor] = 0

    def note_link(self, actor, link):
        self._link_ends_at[actor] = self._game.now + link.duration
        self._placed.add(actor)

    def note_arrival(self, actor):
        self._progress.pop(actor, None)

    def note_call(self):
        """After any call, an agent may have a good reason to walk the same way again."""
        self._progress.clear()

    def before_frame(self):
        self._positions = {id(each.body): each.body.position for each in self._game.actors}

    def after_frame(self, seconds):
        cast = self._game.cast()
        for body in (each.body for each in self._game.actors):
            if body.position != self._positions.get(id(body)):
                self._moved_at[id(body)] = self._game.now
        self._latest = {actor: self._latest[actor] for actor in cast if actor in self._latest}
        for actor in cast:
            self._follow(actor, seconds)
            self._judge_progress(actor, cast, seconds)
            self._judge_stuck(actor)
        if self._is_on_tiles and self._game.setup.avoidance and not self._placed:
            self._judge_cells(cast)
        self._placed.clear()

    def _follow(self, actor, seconds):
        """Add a body's point to its stretch, or begin a new stretch."""
        agent, game = actor.agent, self._game
        is_on_link = game.now < self._link_ends_at.get(actor, -1) + 2 * seconds + 0.1
        if is_on_link or isinstance(agent.driver, ArcadeEngine):
            # Arcade's engine slides a body along its own walls, to wherever that leads.
            self._latest.pop(actor, None)
            return
        if actor.runs:
            space, radius, point = game.world.level.open_space(), 0.0, actor.body.position
        else:
            goes_by_cells = self._is_on_tiles or self._keeps_to_lanes(actor)
            passes_doors = actor.unit == "keyholder" and actor.answer != "refuse"
            space = game.ground(agent.map).open_space(passes_doors, goes_by_cells)
            radius, point = agent.radius, middle_of(actor)
            if self._is_on_tiles:
                radius, point = _ON_A_CELL, self._nav(actor).geometry.center_of(agent.cell)
                if agent.driver is not None:  # Its engine may undo a step.
                    radius, point = 0.0, middle_of(actor)
            elif actor.unit == "corner_cutter":
                radius = 0.0
        stretch = self._latest.get(actor)
        is_same = stretch is not None and stretch.space is space and stretch.radius == radius
        if not is_same or actor in self._placed:
            if not self._may_begin(actor):
                self._latest.pop(actor, None)
                return
            stretch = self._latest[actor] = _Stretch(actor, space, radius, [point])
            stretch.corners = 0.0 if self._is_on_tiles else self._corners(actor)
            self._stretches.append(stretch)
        elif point != stretch.points[-1]:
            stretch.points.append(point)

    def judge_walls(self):
        """Raise if a body that was clear of the walls has since walked into one."""
        for stretch in (each for each in self._stretches if len(each.points) > 1):
            points, space = np.array(stretch.points), stretch.space
            gaps = shapely.distance(space.boundary, shapely.points(points))
            gaps = np.where(shapely.contains_xy(space, points), gaps, -gaps) - stretch.radius
            was_clear = np.maximum.accumulate(gaps) >= stretch.corners - _CLEAR
            if (is_deep := was_clear & (gaps < -_DEEP)).any():
                at = is_deep.argmax()
                raise Fault(
                    "wall",
                    f"{stretch.actor.name} went from {points[at - 1]} to {points[at]}, "
                    f"{-gaps[at]:.1f} px into a wall",
                )
            stretch.points = [stretch.points[gaps.argmax()], stretch.points[-1]]
        self._stretches = list(self._latest.values())

    def _nav(self, actor):
        return actor.agent.nav[actor.agent.map] if self._game.world.maps else actor.agent.nav

    def _keeps_to_lanes(self, actor):
        """A four-way body that is wider than a cell goes by outlines, like any other."""
        agent, width = actor.agent, 2 * actor.agent.radius
        if agent.driver is not None:
            width = max(width, *(getattr(actor.body, side, 0) for side in ("width", "height")))
        return actor.unit == "four_way" and width <= 2 * self._nav(actor).geometry.room

    def is_in_a_wall(self, actor):
        """Tell whether a top-down body must walk out from where it is, by its own cells."""
        nav = self._nav(actor)
        cell = nav.geometry.cell_at(middle_of(actor))
        return not nav.geometry.contains(cell) or nav.cost_at(cell) == math.inf

    def _may_begin(self, actor):
        """A step that has begun is finished, and so is the way out of a cell that is not open."""
        if self._is_on_tiles:
            center = self._nav(actor).geometry.center_of(actor.agent.cell)
            is_on_a_step = actor.agent.driver and math.dist(middle_of(actor), center) > _CLEAR
            return not (is_on_a_step or self.is_in_a_wall(actor))
        return actor.unit not in ("wide", "four_way") or not self.is_in_a_wall(actor)

    def _corners(self, actor):
        """Return the room that a body needs to be clear, beyond the radius that is judged.

        That is for the corners of a box or of a wide unit's square. Only the middle of a corner
        cutter is judged, but it too has yet to leave a wall that its disc overlaps.
        """
        agent = actor.agent
        reach = agent.radius if actor.unit == "corner_cutter" else 0.0
        if agent.driver is not None:
            sides = (
                max(getattr(actor.body, side, 0), 2 * agent.radius) for side in ("width", "height")
            )
            reach += math.hypot(*sides) / 2 - agent.radius
        if actor.unit == "wide":
            geometry = self._nav(actor).geometry
            reach += max(math.hypot(*corner) for corner in geometry.outline) - geometry.room
        return reach

    def _judge_cells(self, cast):
        holders = {}
        for actor in cast:
            agent, nav = actor.agent, self._nav(actor)
            if not nav.geometry.contains(agent.cell):
                continue  # Off the map there are no cells to hold.
            u, v = nav.geometry.lattice_of(*agent.cell)
            for du, dv in itertools.product(range(nav.size), repeat=2):
                cell = nav.geometry.cell_of(u + du, v + dv)
                for group in agent.collision_groups:
                    holder = holders.setdefault((agent.map, group, cell), actor)
                    if holder is not actor and nav.geometry.contains(cell):
                        raise Fault("shared", f"{holder.name} and {actor.name} are both on {cell}")

    def _judge_progress(self, actor, cast, seconds):
        agent, (x, y) = actor.agent, actor.body.position
        if agent.state not in (AgentState.MOVING, AgentState.STUCK) or not agent.speed:
            self._progress.pop(actor, None)
            return
        progress = self._progress.setdefault(actor, _Progress())
        square = agent.map, x // _SQUARE, y // _SQUARE
        progress.stuck_for = (
            progress.stuck_for + seconds if agent.state is AgentState.STUCK else 0.0
        )
        if hasattr(agent.order, "present") and agent.target is not progress.spotted:
            # Each body that it spots is a new reason to walk, but not to stand.
            progress.squares, progress.spotted = progress.squares & {square}, agent.target
        is_new = square not in progress.squares
        if is_new or progress.stuck_for >= _REPORTED_FOR or self._waits_at_door(actor):
            progress.squares.add(square)
            progress.moving_for = 0.0
        elif agent.state is AgentState.MOVING:
            # A chase can go round and round for ever, and its target may move in bursts.
            is_chase = self._has_moved(actor.body) and self._has_moved(target_of(actor), _BURSTS)
            progress.moving_for += 0.0 if is_chase else min(seconds, 0.25)
        if progress.moving_for > HELD_FOR_GOOD and not self.may_wait(actor, cast):
            raise Fault("held", f"{agent!r} has got nowhere with {order_of(actor)}")

    def _judge_stuck(self, actor):
        """Raise if an agent stays STUCK while it gets to ground where it has never been."""
        agent, (x, y) = actor.agent, actor.body.position
        square = actor, agent.map, x // _SQUARE, y // _SQUARE
        if agent.state is not AgentState.STUCK:
            self._gained_while_stuck[actor] = 0
        elif square not in self._trodden:
            self._gained_while_stuck[actor] += 1
        self._trodden.add(square)
        if self._gained_while_stuck[actor] >= _TOO_FAR_FOR_STUCK:
            raise Fault("unstuck", f"{agent!r} is getting on with {order_of(actor)}")

    def may_wait(self, actor, cast):
        """Tell whether an agent is in an outer row, or at a door that the game keeps shut."""
        return self._waits_at_door(actor) or waits_in_outer_row(actor, cast)

    def _waits_at_door(self, actor):
        if not (actor.answer and self._game.has_refused_a_door):
            return False
        ground, middle = self._game.ground(actor.agent.map), middle_of(actor)
        doors = (each for each in ground.handles if hasattr(each, "cells") and each.active)
        cells = [cell for door in doors if door.terrain == "door" for cell in door.cells]
        links = [(link.a, link.b) for link in ground.grid.links]
        cells += [end for ends in links if set(ends) & set(cells) for end in ends]
        return any(math.dist(middle, ground.grid.center_of(cell)) < _IN_A_ROW for cell in cells)

    def is_getting_nowhere(self, actor):
        """Tell whether an agent has been MOVING for a while without gaining ground."""
        return actor in self._progress and self._progress[actor].moving_for > _REPORTED_FOR

    def _has_moved(self, body, within=0.0):
        return self._game.now - self._moved_at.get(id(body), -math.inf) <= within


def waits_in_outer_row(actor, cast):
    """Tell whether an agent stands by others who go after the same thing, and some are there."""

    def thing_of(each):
        order = order_of(each)
        if order is None or order.kind not in ("chase", "approach", "follow"):
            return None
        return each.agent.map, id(order.body) if hasattr(order, "body") else order.outline

    order = order_of(actor)
    is_let_go = actor.agent.driver is None or not actor.agent.driver.has_refused
    if order is not None and order.kind == "follow" and is_let_go:
        # A companion also waits a little out of range, rather than stop in a door.
        gap = math.dist(actor.body.position, order.body.position)
        if gap < (order.distance or 2 * TILE) + _IN_A_ROW:
            return True
    fellows = [each for each in cast if each is not actor and thing_of(each) == thing_of(actor)]
    gaps = (
        math.dist(middle_of(each), middle_of(actor)) - each.agent.radius - actor.agent.radius
        for each in fellows
    )
    has_arrived = any(each.agent.state is AgentState.ARRIVED for each in fellows)
    return thing_of(actor) is not None and has_arrived and min(gaps) < _IN_A_ROW
