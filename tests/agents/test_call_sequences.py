"""A quick sample of the state machine, and proof that it makes every call and notices faults."""

import inspect
import math
import re
import sys
from pathlib import Path

import pytest
from hypothesis import Phase

from navmesh_grid import (
    Agent,
    AgentState,
    Crowd,
    Fence,
    InvalidValueError,
    Link,
    MapSet,
    Obstacle,
    TiledGrid,
)
from tests.agents.call_sequences import watchdog
from tests.agents.call_sequences.calls import Call
from tests.agents.call_sequences.game import Setup
from tests.agents.call_sequences.machine import CallSequences, play, run
from tests.agents.call_sequences.referee import Fault
from tests.agents.call_sequences.worlds import MODES

PUBLIC_CLASSES = Crowd, Agent, TiledGrid, MapSet, Obstacle, Fence, Link


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_no_sequence_of_calls_breaks_a_promise(mode):
    # Shrinking a whole game takes many minutes. `python -m tests.agents.call_sequences` is quicker.
    run(mode, 25, phases=[Phase.generate])


def found_sequences():
    """Yield each sequence that the machine has found a fault with, as its command printed it."""
    text = Path(__file__).with_name("call_sequences").joinpath("found.txt").read_text("utf-8")
    for title, code in re.findall(r"^# (.+)\n(.+)", text, re.MULTILINE):
        fails = pytest.mark.xfail(title.startswith("Still fails"), reason=title, raises=Fault)
        yield pytest.param(code, id=title, marks=fails.with_args(strict=True))


@pytest.mark.parametrize("code", list(found_sequences()))
def test_a_sequence_that_once_broke_a_promise(code):
    eval(code, {"play": play, "Setup": Setup, "Call": Call, "inf": math.inf, "nan": math.nan})


def public_members():
    """Yield the class, name and value of each public method and property."""
    for owner in {base for each in PUBLIC_CLASSES for base in each.__mro__}:
        for name, member in vars(owner).items():
            is_ours = owner.__module__.startswith("navmesh_grid") and not name.startswith("_")
            is_for_users = "package's own use" not in (member.__doc__ or "")
            if is_ours and is_for_users and (isinstance(member, property) or callable(member)):
                yield owner, name, member


@pytest.mark.slow
def test_the_machine_makes_every_public_call(monkeypatch):
    unmade = set()

    def spy_on(function, label):
        def spy(*arguments, **options):
            if sys._getframe(1).f_globals["__name__"].startswith(("tests.", "navmesh_grid.strict")):
                unmade.discard(label)
            return function(*arguments, **options)

        unmade.add(label)
        return spy

    for owner, name, member in list(public_members()):
        label = f"{owner.__name__}.{name}"
        if isinstance(member, property):
            setter = member.fset and spy_on(member.fset, f"setting {label}")
            spy = property(spy_on(member.fget, label), setter)
        else:
            spy = spy_on(member, label)
            spy = spy if inspect.isfunction(member) else staticmethod(spy)
        monkeypatch.setattr(owner, name, spy)
    assert len(unmade) > 80

    class UntilAllAreMade(CallSequences):
        def attempt(self, action, argument):
            if unmade:
                super().attempt(action, argument)

        def teardown(self):
            """Only the calls matter here, so the game is not played on to its end."""

    for mode in MODES:
        run(mode, 60 if unmade else 1, UntilAllAreMade, phases=[Phase.generate])
    assert not unmade


def add(number):
    arguments = {"spot": ("open", number), "map": None, "unit": "plain", "body": "point"}
    return Call("add", {**arguments, "options": []})


def frames(count):
    return Call("update", {"frames": count, "seconds": 1 / 60})


WALK = [add(0), add(1), Call("move_to", {"who": 0, "spot": ("open", 2), "within": 0, "map": None})]
FAR_WALK = [*WALK[:2], Call("move_to", {**WALK[2].arguments, "spot": ("open", 70)})]
ALWAYS_STUCK = property(lambda agent: AgentState.STUCK)
REFUSED = Call("push", {"who": 0, "offset": (0, 0), "seconds": -1})


def after(method, mischief):
    """Return a crowd's method with some mischief added, which is done to its first agent."""

    def sabotaged(crowd, *arguments):
        method(crowd, *arguments)
        mischief(*crowd)

    return Crowd, method.__name__, sabotaged


def drift(agent, other):
    agent.body.position = agent.body.position[0] - 3, agent.body.position[1]


def refuse(agent, *arguments):
    raise InvalidValueError("No.")


def stop_and_refuse(agent, *arguments, shove):
    agent.stop()
    refuse(agent)


def push_and_refuse(agent, *arguments, shove, push=Agent.push):
    push(agent, (0, 9))
    refuse(agent)


def spin(*agents):
    while True:
        pass


def call_back_for_ever(agent, other):
    while True:
        agent.on_arrive(agent)


def wall_in(agent, other):
    agent.nav.grid.add_obstacle([agent.nav.grid.cell_at(agent.order.point)])


def go_deaf(agent, other):
    agent.on_fail = None
    if agent.order and agent.state is AgentState.MOVING and agent.distance_left < 20:
        wall_in(agent, other)


SABOTAGE = {
    "raised": ("free", WALK, after(Crowd.update, refuse)),
    "froze": ("free", WALK, after(Crowd.update, spin)),
    "looped": ("free", WALK, after(Crowd.update, call_back_for_ever)),
    "changed": ("free", [*WALK, REFUSED], (Agent, "push", stop_and_refuse)),
    "changed later": ("free", [*WALK, REFUSED, frames(9)], (Agent, "push", push_and_refuse)),
    "wall": ("free", [*WALK[:2], frames(40)], after(Crowd.update, drift)),
    "shared": ("tile_locked", WALK, (Agent, "cell", property(lambda agent: (0, 0)))),
    "held": ("free", WALK, (Crowd, "update", lambda crowd, seconds: None)),
    "unstuck": ("free", [*FAR_WALK, frames(240)], (Agent, "state", ALWAYS_STUCK)),
    "unheard": ("free", WALK, after(Crowd.update, go_deaf)),
    "forgot": ("free", WALK, after(Crowd.restore, lambda agent, other: agent.stop())),
    "differs": ("free", WALK, after(Crowd.restore, wall_in)),
}


@pytest.mark.parametrize("kind", SABOTAGE)
def test_the_machine_notices(kind, monkeypatch):
    if kind == "froze" and not watchdog.CAN_INTERRUPT:
        pytest.skip("needs a timer that sends signals")
    mode, calls, patch = SABOTAGE[kind]
    setup = Setup(mode, 1, 0.002, avoidance=True)
    play(setup, calls)
    monkeypatch.setattr(*patch)
    with pytest.raises(Fault) as caught:
        play(setup, calls)
    assert caught.value.kind == kind.split()[0]


def test_the_machine_notices_a_callback_that_is_repeated(monkeypatch):
    def restore(crowd, data, lists, restore=Crowd.restore):
        data["agents"]["body 0"]["callback"] = "arrived"
        restore(crowd, data, lists)

    monkeypatch.setattr(Crowd, "restore", restore)
    with pytest.raises(Fault, match=r"^repeated"):
        play(Setup("free", 1, 0.002, avoidance=True), [*WALK, *[frames(40)] * 6])
