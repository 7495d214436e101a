"""What a command has to say, in both of the forms in which it can be printed."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple


class Status(IntEnum):
    """The exit codes, as grep and diff use them."""

    OK = 0
    FAILED = 1
    ERROR = 2


class Outcome(NamedTuple):
    """A command's result.

    Attributes:
        data: For ``--json``.
        lines: For people.
        errors: Lines for standard error.
    """

    data: dict[str, Any]
    lines: Sequence[str]
    status: Status = Status.OK
    errors: Sequence[str] = ()
