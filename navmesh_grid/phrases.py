"""Pieces of the messages about a map."""

from __future__ import annotations

import json
from typing import Any


def quote(value: Any) -> str:
    """Return a value from a map as it may be shown: on one line, and short."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a set of members"
    if isinstance(value, str):
        value = value if len(value) <= 80 else value[:77] + "..."
        return json.dumps(value, ensure_ascii=False)
    return json.dumps(value)[:80]


def count(number: int, noun: str) -> str:
    """Return "1 cell" or "1,200 cells"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
