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
        "overlap",
        "agents that are led through a jam, or make way by a wall, squeeze in by over a fifth",
        {
            "crowd": [
                *(2, 7, 9, 13, 18, 951, 2350, 2586, 4847, 21816, 70133, 70229),
                *(731032, 910126, 911130, 911245),
            ],
            "pack": [0, 1, 2, 4, 7],
            "maze": [1, 3, 4, 8, 9, 14, 15, 794],
            "genre": [19, 1897, 20356, 930397],
        },
    ),
    Known(
        "free place",
        "chasers have no slots yet, so some wait while a place in range is free",
        {"crowd": [4, 13, 4145, 4847, 911245], "pack": [0, 3]},
    ),
    Known(
        "false arrival",
        "a group has no slots yet, so a member is ARRIVED off the point before the group is there",
        {"crowd": [0, 2586, 20077, 70229]},
    ),
    Known(
        "unfinished",
        "approach has no slots yet, so beside a taken cell it flips between ARRIVED and MOVING",
        {"tiles": [72]},
    ),
    Known(
        "speed",
        "a knock-back on tiles jumps a cell in its last frame, instead of easing out",
        {"tiles": [6]},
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
