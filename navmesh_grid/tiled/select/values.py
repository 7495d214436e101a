"""Names and property values, read as level designers type them."""

from __future__ import annotations

import math
import re
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from navmesh_grid.checks import MAX_COST, MIN_COST
from navmesh_grid.errors import MapError
from navmesh_grid.phrases import quote
from navmesh_grid.tiled.read.model import Object, Scopes
from navmesh_grid.tiled.read.properties import ObjectId

_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_a-zA-Z]+")


@lru_cache(maxsize=4096)
def words(name: str) -> frozenset[str]:
    """Return the words of a name, split at punctuation, digits and changes of case."""
    return frozenset(word.casefold() for word in _WORD.findall(name))


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """Return a property's name with case and spacing dropped: "Nav Cost" is "navcost"."""
    return re.sub(r"[\s_-]+", "", name).casefold()


def lookup(scopes: Scopes, keys: Collection[str]) -> tuple[str, Any] | None:
    """Return the name and value of a property in `keys`. Earlier scopes win, then earlier keys."""
    for scope in scopes:
        if scope:
            for key in keys:
                for name, value in scope.items():
                    if key_of(name) == key:
                        return name, value
    return None


def cost_keys(item: Object | None) -> tuple[str, ...]:
    """Return the properties that give a cost. On a tile object, ``cost`` is often a price."""
    return ("navcost",) if item and item.tile else ("navcost", "cost", "gecost")


def to_number(value: Any) -> float | None:
    """Return the number that a value is or spells."""
    if isinstance(value, bool | ObjectId) or (isinstance(value, str) and "_" in value):
        return None
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return None


def to_truth(value: Any) -> bool | None:
    """Return the truth that a value is or spells; None if it is neither true nor false."""
    if isinstance(value, bool):
        return value
    if (number := to_number(value)) is not None:
        return None if math.isnan(number) else number != 0
    spelling = value.strip().casefold() if isinstance(value, str) else None
    if spelling in ("true", "yes", "y", "on"):
        return True
    return False if spelling in ("false", "no", "n", "off", "") else None


def to_cost(name: str, value: Any, where: str, *, wall_ok: bool = True) -> float:
    """Return a property's value as a cost, or raise an error that says `where` it is."""
    cost = to_number(value)
    if cost is not None and (MIN_COST <= cost <= MAX_COST or (wall_ok and cost == math.inf)):
        return cost
    advice = ""
    if isinstance(value, str) and re.fullmatch(r"\s*[\d.]*,[\d,.]+\s*", value):
        advice = " Write a decimal point, not a comma, and no thousands separator."
    elif cost is not None and cost <= 0 and wall_ok:
        advice = " For a wall use a true property solid."
    raise MapError(
        f"{where}: {quote(name.strip())[1:-1]} is {quote(value)}; "
        f"it must be a number from 0.001 to 1e6.{advice}"
    )


def target_of(item: Object) -> int:
    """Return the id of the object that this one links to, or 0."""
    found = lookup(item.scopes, ("link",))
    return found[1] if found and isinstance(found[1], ObjectId) else 0
