"""TileBackend: bodies stand on the centres of cells, one on each, and step to free cells."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import cast

from navmesh_grid.agents.backends.budget import Budget
from navmesh_grid.agents.backends.ground.backend import GroundBackend
from navmesh_grid.agents.backends.tiles.held_keys import HeldKeys
from navmesh_grid.agents.backends.tiles.mover import Landing, TileMover
from navmesh_grid.agents.bodies import BodyAdapter
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.options.fitting import Fitting
from navmesh_grid.agents.options.options import Options
from navmesh_grid.agents.orders.step import OneStep
from navmesh_grid.agents.roster import Roster
from navmesh_grid.geometry import STEPS, Point
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker


class TileBackend(GroundBackend):
    """Adds the methods for the calls that only a tile-locked crowd has, or must check."""

    mover: TileMover
    keeps_to_cells = True

    def __init__(self, roster: Roster, chance: random.Random, now: float, avoidance: bool) -> None:
        super().__init__(roster, chance, TileMover(now, avoidance), avoidance)
        self._held_keys = HeldKeys()
        self._is_in_frame = False  # The frame's callbacks are being called.

    def advance(self, now: float, seconds: float, budget: Budget) -> None:
        self._held_keys.begin_frame()
        super().advance(now, seconds, budget)
        self._is_in_frame = seconds > 0

    def start_next_legs(self, now: float, budget: Budget) -> bool:
        for member, direction in self._held_keys.take_due():
            walker = _walker(member)
            is_unmoved = member.adapter.feet() == (walker.x, walker.y)
            if is_unmoved and self.mover.spare_time(walker) >= 0 and self.step(member, direction):
                order = OneStep((walker.x, walker.y))
                self.machine.give(member, order, None, False)
                self._held_keys.note_begun(member, direction, order)
        self._is_in_frame = super().start_next_legs(now, budget)
        return self._is_in_frame

    def holder_of(
        self, new: BodyAdapter, options: Options | None, read: Callable[[list[BodyAdapter]], None]
    ) -> BodyAdapter | None:
        """Return the body that leaves no room for a new one, if any. A fixed body has no options.

        The game may have moved that body since the last frame, so it is `read` first.
        """
        new.pose.map_id, seen = self.roster.id_of_map(new.map), set[int]()
        while (number := self.mover.holder_of(new.pose, options)) is not None:
            holder = next(each for each in self.roster.adapters() if each.pose.number == number)
            if number in seen:
                return holder
            seen.add(number)
            read([holder])
            self._take_events()
        return None

    def has_room(self, member: Member, position: Point, map_name: str | None) -> bool:
        """Tell whether `place` would find a free cell for an agent."""
        feet = position[0] + member.adapter.anchor_x, position[1] + member.adapter.anchor_y
        return self._vacancy(member, feet, map_name, Landing.ANYWHERE) is not None

    def step(self, member: Member, direction: int) -> bool:
        """Have an agent that is standing face one way, and step there if it can."""
        adapter, walker, geometry = member.adapter, _walker(member), member.options.nav.geometry
        if walker.lag_for or walker.push_for:
            return self._held_keys.hold(member, direction)
        if adapter.feet() != (walker.x, walker.y):
            self.mover.place(walker, adapter.feet())
            self._take_events()
        self.follow_edits()
        self.machine.note_step(member)
        (x, y), (from_x, from_y) = geometry.to_world(*STEPS[direction]), geometry.zero
        adapter.face((walker.x + x - from_x, walker.y + y - from_y))
        self.barrier_calls.prepare()
        spare = max(self.mover.spare_time(walker), 0.0) if self._is_in_frame else 0.0
        has_stepped = self.mover.step(walker, direction, spare)
        if has_stepped and self._is_in_frame:
            for each in self.mover.lead_on(walker):
                self._agents[each.number].member.adapter.write(self.mover.clock.frame, True)
        self.barrier_calls.notice(member)
        return has_stepped

    def refit(self, member: Member, options: Options, fitting: Fitting) -> None:
        old = _walker(member)
        if self.has_been_moved(member):  # That ends its step.
            self.mover.place(old, member.adapter.feet())
            self._take_events()
        start = old.left if old.heading >= 0 and old.lag_for else -1
        super().refit(member, options, fitting)
        if start >= 0:
            self.mover.resume_step(_walker(member), old, start)

    def has_been_moved(self, member: Member) -> bool:
        """Tell whether the game has put an agent on another cell since the last frame."""
        return self.mover.is_elsewhere(_walker(member), member.adapter.feet())

    def relocate(self, member: Member, position: Point, map_name: str | None) -> None:
        """The body goes to the centre of the cell that it gets."""
        super().relocate(member, position, map_name)
        member.adapter.put_at_pose()

    def place_to_save(self, member: Member) -> Point:
        walker, feet = _walker(member), member.adapter.feet()
        if walker.lag_for and walker.heading >= 0 and member.adapter.driver is not None:
            return member.adapter.position_for(feet)  # Its engine may yet refuse the step.
        # A body that the game has just put on a taken cell is about to be moved off it.
        is_in_transit = self.mover.is_in_transit(walker, feet)
        if not is_in_transit and (place := self.mover.resting_place(walker, feet)) != feet:
            return member.adapter.position_for(place)
        return super().place_to_save(member)

    def _exit_at(self, member: Member, map_name: str, landing: Point) -> Point | None:
        keeps_clear = member.order is not None and member.order.keeps_doors_clear
        how = Landing.BESIDE if keeps_clear else Landing.NEAR
        return self._vacancy(member, landing, map_name, how)

    def _vacancy(
        self, member: Member, feet: Point, map_name: str | None, how: Landing
    ) -> Point | None:
        options = member.options._replace(map=map_name).checked()
        binding, _ = self._bind(options, member.build)
        self.follow_edits()
        map_id = self.roster.id_of_map(map_name)
        found = self.mover.vacancy(_walker(member), binding, map_id, feet, how)
        self._bindings.give_up(options.nav, binding)
        return found


def _walker(member: Member) -> TileWalker:
    return cast(TileWalker, member.adapter.pose)
