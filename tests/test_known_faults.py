"""A scene that is known to have one fault cannot hide another."""

import pytest

from tests import known_faults
from tests.known_faults import Known, KnownFaultError, check_faults, scene_case


@pytest.fixture(autouse=True)
def one_known_fault(monkeypatch):
    monkeypatch.setattr(known_faults, "KNOWN", [Known("overlap", "they squeeze", {"maze": [1]})])


def test_only_the_listed_fault_is_an_expected_failure():
    (mark,) = scene_case("maze", 1).marks
    assert mark.kwargs == {"reason": "they squeeze", "raises": KnownFaultError, "strict": True}
    assert not scene_case("maze", 2).marks
    with pytest.raises(KnownFaultError):
        check_faults("maze", 1, {"overlap": ""})


@pytest.mark.parametrize(
    ("seed", "faults"), [(1, ["overlap", "wall"]), (1, ["wall"]), (1, []), (2, ["overlap"])]
)
def test_any_other_outcome_fails(seed, faults):
    with pytest.raises(AssertionError):
        check_faults("maze", seed, dict.fromkeys(faults))
