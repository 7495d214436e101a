"""What an order is. It says where each leg leads, and when a resting agent sets off again."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple, Protocol

from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.agents.bodies import BodyAdapter, is_listed, position_of
from navmesh_grid.agents.record import Data, Names, Record, Setting
from navmesh_grid.floor_plans.area import Polygon
from navmesh_grid.floor_plans.body_path import BodyPath
from navmesh_grid.floor_plans.plan import Disc
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.locomotion.targets.goal import Goal
from navmesh_grid.kernels.locomotion.targets.hull import Hull
from navmesh_grid.queries.fields.field import DistanceField
from navmesh_grid.queries.jobs import Job

SLACK = 0.2
"""In radii: how far from where it should be an agent at rest may be before it sets off again."""
THREAT_MOVES = 0.2
"""In tiles: how far a threat moves before a cornered fleer looks for a way out again."""
RETRY = 0.5
"""Seconds: the least pause after a leg that led nowhere, so that trying again costs little."""

_THREATS_HOLD = 0.25  # Seconds between two changes to the other threats of a flight.

Locate = Callable[[Any], Point]
"""Returns the feet of any body."""


class Strolling(Protocol):
    """What an order may ask of a map. Top-down maps and platformer levels both provide this."""

    def stroll(
        self, position: Point, center: Point, radius: float, area: Polygon, chance: random.Random
    ) -> tuple[Point, bool]:
        """Return a place near a centre and in any area, and whether there was any choice."""

    def place_in(self, area: Polygon, position: Point, chance: random.Random) -> Point | None:
        """Return any place in an area that can be reached from a position."""

    def is_wall(self, body: Any) -> bool:
        """Tell whether a sprite is itself one of the map's walls or obstacles."""


class Traveller(Protocol):
    """All that an order asks of its agent."""

    @property
    def position(self) -> Point: ...

    @property
    def adapter(self) -> BodyAdapter: ...

    def run_end(self, start: Point, way: Point, most: float, front: float) -> Point:
        """Return where a walk along an axis must end. The hit box reaches `front` ahead."""

    def place_on_lift(self, share: float) -> Target | None:
        """If it rides a lift, return a place on that lift, from -1 (left) to 1 (right)."""


class Company(NamedTuple):
    """What the orders of one marching group have in common."""

    route: tuple[Point, ...]
    size: int


class Target:
    """What a leg leads to. Agents whose targets have the same `key` share their searches.

    Attributes:
        point: Where it is, unless it is a body.
        body: The body that it is, whose position the crowd tracks.
        listed: The body was in a sprite list when the order was given. Leaving it ends the order.
        ends: By node, places at any of which a route may end. With none, it ends at the target.
        hulls: The convex parts of its outline, measured from `point`, if it is a fixed thing.
        company: The marching group that it is a place in, or None.
        offset: From the middle of that group to the place.
        fleeing: The field leads away, and wherever it ends will do.
        has_sides: If its body has a width and a height but no hit box, it is a box and not a disc.
        follows_map: The target depends on the map, so an edit may make `is_outdated` true.
        is_shut: There is no way there, however near an agent comes.
        other_threats: For a threat, the places of other threats that the field also leads from.
        takes_detours: Agents may plan a way round the bodies that hold them up.
    """

    fleeing: ClassVar[bool] = False
    takes_detours: ClassVar[bool] = True
    has_sides: ClassVar[bool] = False
    follows_map: ClassVar[bool] = False
    is_shut: ClassVar[bool] = False
    other_threats: Sequence[Point] = ()
    _threats_taken_at = -math.inf
    hulls: Sequence[Hull] = ()
    company: Company | None = None
    offset: Point = (0.0, 0.0)
    ends: Mapping[int, Point] = MappingProxyType({})

    def __init__(
        self, key: Hashable, point: Point | None = None, body: Any = None, listed: bool = False
    ) -> None:
        self.key, self.point, self.body, self.listed = key, point, body, listed

    @property
    def is_pursued(self) -> bool:
        """Whether it is a body or a thing that agents go after."""
        return self.body is not None and not self.fleeing

    @property
    def is_void(self) -> bool:
        """Whether it is a thing that has been removed from the map."""
        return False

    def survey(self, binding: NavBinding, goal: Goal) -> bool:
        """Bring `ends` up to date after a move or an edit. Tell whether they have changed."""
        return False

    def take_other_threats(self, points: list[Point], tile: float, now: float) -> bool:
        """Set `other_threats` if they have moved far and were not just set. Tell whether set."""
        before = self.other_threats
        is_same = len(points) == len(before) and all(
            math.dist(*pair) < tile for pair in zip(points, before, strict=True)
        )
        if is_same or now < self._threats_taken_at + _THREATS_HOLD:
            return False
        self.other_threats, self._threats_taken_at = points, now
        return True

    def is_outdated(self, ground: Strolling, traveller: Traveller) -> bool:
        """Tell whether an edit means that an agent's order must choose its leg again."""
        return False

    def describe(self, goal: Goal) -> None:
        """Give a goal whatever else a mover must know about this target."""

    def shifted(self, offset: Point) -> Target:
        """Return the target for the middle of a disc, given its offset from the body's feet."""
        assert self.point is not None
        return spot((self.point[0] + offset[0], self.point[1] + offset[1]))

    def allowing_for(self, offset: float) -> Target:
        """Return the target with a safe distance that is longer by `offset`, if it has one."""
        return self

    def holds(self, point: Point) -> bool:
        """Tell whether a point will do, even if the target cannot be reached from it."""
        return False

    def path(
        self,
        binding: NavBinding,
        ends: tuple[Point, Point],
        shape: Shape,
        any_angle: bool,
        taken: Sequence[Disc],
    ) -> Job[BodyPath | None]:
        """Find one agent's path, as `body_path` does."""
        return binding.path(*ends, shape, any_angle, taken)

    def field(
        self, binding: NavBinding, node: int, point: Point, starts: list[int]
    ) -> Job[DistanceField]:
        """Make the field for agents at `starts`. The target is at `point`, beside `node`."""
        return binding.field(list(self.ends) if node in self.ends else [node], starts)


def spot(point: Point) -> Target:
    """Return the target that is a fixed point."""
    return Target(point, point)


class Distances(NamedTuple):
    """How near its target an order wants an agent. The backend makes a `Range` of this.

    Attributes:
        kind: See `inlined.codes`.
        farthest: For an approach this is a gap. For a companion, None means the usual distance.
        see_through: The terrains that do not count as walls between the two.
    """

    kind: int
    farthest: float | None
    nearest: float = 0.0
    see_through: tuple[str, ...] = ()


@dataclass(slots=True)
class Leg:
    """One walk of an order.

    Attributes:
        distances: How near the target the leg ends. With None, the agent goes right to the target.
        then: The order as it stands for the next leg, or None if this is the last.
        pause: Seconds between this leg and the next.
        is_for_disc: The target is a place for the middle of the disc, and not for the feet.
        during: The order as it stands once this leg is chosen, if choosing it is progress.
        ends_holding: At its end the agent stands, in the state that it was in.
    """

    target: Target
    distances: Distances | None = None
    then: Order | None = None
    pause: float = 0.0
    is_for_disc: bool = False
    during: Order | None = None
    ends_holding: bool = False


class Order:
    """A record of an order and its progress, to pass to `Agent.resume`. You cannot change it.

    Two orders are equal if they ask for the same thing, whatever their progress. So giving an agent
    its current order again does nothing.
    """

    # Most orders are frozen dataclasses, with ``compare=False`` on the fields that record progress.
    # An order gives its own legs, unless it is a `BehaviourOrder`, `ListOrder` or `ChaseOnSight`.
    __slots__ = ()
    effort: ClassVar[float] = 0.0  # The estimated seconds that `leg` takes.
    ends_beside: ClassVar[bool] = False  # Its `destination` may be solid.
    may_take_doors: ClassVar[bool] = True  # Even to a place on its own map, if that is quicker.
    is_content_abroad: ClassVar[bool] = False  # It has arrived if its body is on another map.
    ends_if_moved: ClassVar[bool] = False  # It ends if the game moves or pushes the agent.
    keeps_doors_clear: ClassVar[bool] = False  # Its agent comes out beside a door, not in it.
    kind: ClassVar[str]  # What saved games call it.
    loaders: ClassVar[dict[str, Callable[[Record, Setting], Order]]] = {}  # By kind.

    def __init_subclass__(cls) -> None:
        if "load" in vars(cls):
            Order.loaders[cls.kind] = cls.load

    def save(self, names: Names) -> Data:
        """Return it as plain data. Every later release must be able to `load` that."""
        raise NotImplementedError

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        raise NotImplementedError

    def subjects(self) -> list[Any]:
        """Return the bodies and lists that must have names for it to be saved."""
        return []

    @property
    def has_behaviour(self) -> bool:
        """Whether a `Behaviour` gives its legs."""
        return False

    @property
    def is_void(self) -> bool:
        """Whether the body or thing that the order is about has left the game."""
        return False

    def could_give(self, order: BodyOrder) -> bool:
        """Tell whether it is an order about a list that could give an order about one body."""
        return False

    def begun(self, chance: random.Random) -> Order:
        """Return the order as it stands when it is given."""
        return self

    def interrupted(self, adapter: BodyAdapter) -> Order:
        """Return the order to resume later, wherever its agent has gone by then."""
        return self

    def moved(self) -> Order | None:
        """Return the order to start again with after the game moves the agent. None goes on."""
        return None

    def leg(self, ground: Strolling, traveller: Traveller) -> Leg:
        """Choose an agent's next walk."""
        raise NotImplementedError

    def destination(self, locate: Locate) -> Point | None:
        """Return where the next walk leads, if that can be told without a search."""
        return None

    def rough_destination(self, locate: Locate) -> Point | None:
        """Return the point to make for, from another map."""
        return self.destination(locate)

    def end_of_leg(self, locate: Locate) -> Point | None:
        """Return about where its present or next leg ends."""
        return self.destination(locate) or self.rough_destination(locate)

    def beyond(self) -> float:
        """Return how far the order leads on from its `destination` without a stop."""
        return 0.0

    def is_finished(self, arrived: bool) -> bool:
        """Tell whether the end of the last leg completes the order, for a callback to restart."""
        return arrived


@dataclass(frozen=True, slots=True)
class BodyOrder(Order):
    """An order about another body. The order lasts for as long as that body is in the game.

    Attributes:
        among: The order about a list that gave this order, and that takes over when the body goes.
    """

    body: Any = field(compare=False)  # Bodies are told apart by identity, whatever their ``==``.
    identity: int = field(init=False)
    listed: bool = field(init=False, compare=False)
    among: Order | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        position_of(self.body, "body")
        object.__setattr__(self, "identity", id(self.body))
        object.__setattr__(self, "listed", is_listed(self.body))

    def is_finished(self, arrived: bool) -> bool:
        return False

    @property
    def is_void(self) -> bool:
        return self.listed and not is_listed(self.body)

    def subjects(self) -> list[Any]:
        own = [] if self.is_void else [self.body]
        return own if self.among is None else self.among.subjects()

    def target(self) -> Target:
        """Return the target that is its body. All the agents that go after the body share it."""
        return Target(("target", self.identity), body=self.body, listed=self.listed)


@dataclass(frozen=True, slots=True)
class OnMap(Order):
    """An order and the map that it is about. `Agent.order` gives this in a game of several maps."""

    order: Order
    map: str

    def subjects(self) -> list[Any]:
        return self.order.subjects()


def split_map(order: Order) -> tuple[Order, str | None]:
    """Return an order without its map, and the map's name or None."""
    return (order.order, order.map) if isinstance(order, OnMap) else (order, None)


def save_order(order: Order | None, names: Names) -> Data | None:
    """Return an order as plain data. If its body has gone, save its `among` instead, or None."""
    among = order.among if isinstance(order, BodyOrder) else None
    is_unlisted = isinstance(order, BodyOrder) and among and order.identity not in names
    if order is None or order.is_void or is_unlisted:
        return save_order(among, names) if among else None
    data = {"kind": order.kind, **order.save(names)}
    return data if among is None else {**data, "among": save_order(among, names)}


def load_order(saved: Record, key: str, setting: Setting) -> Order | None:
    """Read what `save_order` gave. If the game's list now lacks its body, that body has gone."""
    if not saved.has(key):
        return None
    record = saved.record(key)
    kind = record.word("kind", Order.loaders)
    setting.check_kind(kind)
    among = load_order(record, "among", setting) if "among" in record else None
    if "body" in record and record.has("body") and setting.body_in(record) is None:
        return among
    order = Order.loaders[kind](record, setting)
    if among is None:
        return order
    if not (isinstance(order, BodyOrder) and among.could_give(order)):
        record.refuse("among", "the order about a list that this order stands for")
    return replace(order, among=among)
