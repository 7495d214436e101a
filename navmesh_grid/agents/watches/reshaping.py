"""Reshaping: measures a body again when its hit box or its physics engine has changed.

Measuring again makes an agent plan anew, so a slight change is passed over. A body that keeps
changing, as in an animation, counts as the largest that it has lately been.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from navmesh_grid.agents.backends.ground.backend import GroundBackend
from navmesh_grid.agents.hit_boxes import BodyBox, hit_box_of, signature_of
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.options.fitting import box_of, disc_of_avoided, driver_of, fit
from navmesh_grid.agents.pymunk_driver import engine_of
from navmesh_grid.agents.roster import Avoided, Roster
from navmesh_grid.agents.watches.rota import Rota

_LOOKS_EVERY = 0.25  # The most seconds between two looks.
_FEW = 4  # So many bodies are looked at in every frame.
_STEADY = 1.0  # Seconds without a change, after which a body has settled on its shape.

# How far a side may move without a new measurement, as a share of the body's shorter half side.
_SLIGHT = 0.125
_SLIGHT_IF_SOLID = 0.01  # Outward, for a body that an engine stops at walls.


@dataclass(slots=True)
class _Seen:
    """How a body was when it was last looked at, and when it last changed and was measured."""

    signature: Any = None
    changed_at: float = -math.inf
    measured_at: float = -math.inf
    is_padded: bool = False  # It counts as larger than it is.


class Reshaping:
    """Only top-down bodies are measured again. A platformer's navigator is made for one hit box."""

    def __init__(self, roster: Roster, ground: GroundBackend) -> None:
        self._roster, self._ground = roster, ground
        self._rota, self._seen = Rota[int](_LOOKS_EVERY, _FEW), dict[int, _Seen]()

    def follow(self, body: Any) -> None:
        self._seen[id(body)] = _Seen()
        self._rota.add(id(body))

    def review(self, now: float, seconds: float) -> None:
        """Look at some of the bodies, before a frame that begins `now`."""
        agents, avoided = self._roster.agents, self._roster.avoided
        for identity in self._rota.turns(seconds):
            if identity in agents:
                self._review_agent(agents[identity][0], self._seen[identity], now)
            elif identity in avoided:
                self._review_avoided(avoided[identity], self._seen[identity])
            else:
                self._rota.drop(identity)
                del self._seen[identity]

    def _review_agent(self, member: Member, seen: _Seen, now: float) -> None:
        adapter, options, body = member.adapter, member.options, member.adapter.body
        if options.platforms is not None:
            return
        signature, before = signature_of(body), seen.signature
        engine = engine_of(body) if getattr(body, "physics_engines", None) else None
        # A disc is the same at any angle, and the crowd allows for the turns that it makes.
        if adapter.driver is None or options.facing is not None:
            signature = signature[:2]
        has_changed = (signature, engine) != before
        if has_changed:
            seen.signature = signature, engine
            seen.changed_at = seen.changed_at if before is None else now
        elif not (seen.is_padded and now > seen.changed_at + _STEADY):
            return
        driver = driver_of(body, options)
        box, is_driven = box_of(body, driver, options), driver is not None
        seen.is_padded = now < seen.measured_at + _STEADY or (seen.is_padded and has_changed)
        if seen.is_padded and box.halves and member.box.halves:
            box = _round_both(box, member.box, is_driven)
        is_in_other_engine = before is not None and before[1] is not engine
        has_new_engine = options.driver is None and (
            is_in_other_engine or is_driven != (adapter.driver is not None)
        )
        if has_new_engine or _differs(box, member.box, _SLIGHT_IF_SOLID if is_driven else _SLIGHT):
            seen.measured_at = now
            self._refit(member, box, has_new_engine)

    def _refit(self, member: Member, box: BodyBox, has_new_engine: bool) -> None:
        old, fitting = member.adapter, fit(member.adapter.body, member.number, member.options, box)
        if has_new_engine or (fitting.build, fitting.offset) != (member.build, member.offset):
            fitting.adapter.take_over(old)
            self._ground.refit(member, member.options, fitting)
        member.box = box
        if member.leg is not None and member.leg.target.follows_map:
            self._ground.machine.start_over(member)  # Its leg was chosen for another size.

    def _review_avoided(self, avoided: Avoided, seen: _Seen) -> None:
        adapter = avoided.adapter
        signature, before = signature_of(adapter.body)[:2], seen.signature
        if signature == before or not (box := hit_box_of(adapter.body)).halves:
            return
        seen.signature, is_on_tiles = signature, self._ground.keeps_to_cells
        anchor, radius = disc_of_avoided(box, avoided.radius, avoided.anchor, is_on_tiles)
        moved = math.dist(anchor, (adapter.anchor_x, adapter.anchor_y))
        if moved + abs(radius - adapter.pose.radius) > _SLIGHT * radius and not is_on_tiles:
            self._ground.remove_fixed(adapter)
            adapter.reanchor(anchor, radius)
            self._ground.add_fixed(adapter)


def _sides(box: BodyBox) -> tuple[float, float, float, float]:
    """Return how far a box reaches to the left, to the right, down and up."""
    (x, y), across, up = box.middle, box.halves[0], box.halves[-1]
    return across - x, across + x, up - y, up + y


def _differs(new: BodyBox, old: BodyBox, outward: float) -> bool:
    if not (new.halves and old.halves):
        return False  # A sprite that has shrunk to nothing keeps the size that it had.
    moves = [after - before for after, before in zip(_sides(new), _sides(old), strict=True)]
    return max(moves) > outward * min(old.halves) or -min(moves) > _SLIGHT * min(old.halves)


def _round_both(first: BodyBox, second: BodyBox, is_square: bool) -> BodyBox:
    """Return a box round two boxes. A driven box is made square, as new ratios are slow to plan."""
    left, right, down, up = map(max, _sides(first), _sides(second))
    halves = [(left + right) / 2, (down + up) / 2]
    return BodyBox(
        ((right - left) / 2, (up - down) / 2), [max(halves)] * 2 if is_square else halves
    )
