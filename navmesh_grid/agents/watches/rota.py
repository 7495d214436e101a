"""Rota: spreads a look at each of many things over the frames."""

from __future__ import annotations

import itertools
import math
from collections import OrderedDict
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Rota(Generic[Item]):
    """Each item has a turn at least once in a period, and in every frame if there are few.

    Args:
        period: In seconds.
        few: How many have a turn in each frame, at the least.
    """

    def __init__(self, period: float, few: int) -> None:
        self._period, self._few, self._items = period, few, OrderedDict[Item, None]()

    def add(self, item: Item) -> None:
        """Give an item the next turn, whether or not it is new."""
        self._items[item] = None
        self._items.move_to_end(item, last=False)

    def drop(self, item: Item) -> None:
        self._items.pop(item, None)

    def __contains__(self, item: Item) -> bool:
        return item in self._items

    def turns(self, seconds: float) -> list[Item]:
        """Return the items whose turn it is in a frame of some seconds."""
        items = self._items
        count = max(math.ceil(len(items) * min(seconds / self._period, 1.0)), self._few)
        if count >= len(items):
            return list(items)
        due = list(itertools.islice(items, count))
        for item in due:
            items.move_to_end(item)
        return due
