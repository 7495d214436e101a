"""The random scenes that are known to break the manual, and why.

Each is a strict expected failure. Its test fails if the scene shows any other fault, and also once
a listed fault has gone, so that the scene is then taken off this list.
"""

from typing import NamedTuple

import pytest


class Known(NamedTuple):
    fault: str
    reason: str
    seeds: dict  # By kind of scene.


KNOWN = [
    Known(
        "wrong blame",
        "In a jam of many, others take the place of the blamed body, and clear only after 15 s.",
        {"heavy_crowd": [9], "crowd": [70229]},
    ),
]


class KnownFaultError(Exception):
    """A scene has shown just the faults that are listed for it."""


def _rows(kind, seed):
    return [row for row in KNOWN if seed in row.seeds.get(kind, ())]


def scene_case(kind, seed, name=None):
    """Return a test's parameters for a scene, marked as an expected failure if it is listed."""
    reason = "; ".join(row.reason for row in _rows(kind, seed))
    expected = pytest.mark.xfail(reason=reason, raises=KnownFaultError, strict=True)
    return pytest.param(kind, seed, id=name, marks=[expected] if reason else [])


def check_faults(kind, seed, faults):
    """Fail unless a scene's faults are just those listed for it, which are usually none."""
    expected = {row.fault for row in _rows(kind, seed)}
    assert faults.keys() == expected, (
        f"found {faults}, but known_faults.py lists {expected or None}"
    )
    if expected:
        raise KnownFaultError(faults)
