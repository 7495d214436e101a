"""The states that a game sees, and the phases behind them."""

from __future__ import annotations

from enum import Enum, StrEnum, auto

__all__ = ["AgentState"]


class AgentState(StrEnum):
    """What an agent is doing."""

    IDLE = "idle"
    """The agent has no order, or the list that it should chase or flee from is empty."""
    MOVING = "moving"
    """The agent is on its way. It may be waiting for a path, or for its turn at a door."""
    ARRIVED = "arrived"
    """The agent is at its goal, has caught up with its target, or has fled to safety.

    An agent is also ARRIVED while it pauses during a patrol or a wander.
    """
    NO_PATH = "no_path"
    """There is no path, so the agent has gone as near as it can. It sets off when a path opens."""
    STUCK = "stuck"
    """There is a path, but something has blocked the agent for several seconds. It keeps trying."""


class Phase(Enum):
    """How far an agent has got with the present leg of its order."""

    NO_ORDER = auto()
    """The agent has no order, or no body has been chosen yet from the list in its order."""
    NEW = auto()
    """The order has yet to say where the leg leads."""
    PLANNING = auto()
    """It waits for the leg's first route, and meanwhile walks on by any older route."""
    UNDER_WAY = auto()
    AT_END = auto()
    """It has got as far as it can, and no leg follows. It sets off again if that changes."""
    PAUSED = auto()
    """It waits for the time at which the next leg starts."""
    HOLDING = auto()
    """It stands at a door, or because its order is about another map."""
