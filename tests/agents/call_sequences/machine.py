"""The state machine: a rule for each call, and the judgement of the ending when it stops."""

from unittest import mock

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.internal.conjecture.providers import HypothesisProvider
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from .calls import CALLS, Call
from .ending import judge_ending
from .game import Game, Setup
from .watchdog import guarding_the_process

_STEPS = 30  # The most rules in one sequence.
_ORDERS = ("move_to", "move_to", "chase", "approach", "follow", "flee", "patrol", "wander")
_ORDERS += ("pace", "order_about_list", "chase_on_sight", "ask_at_doors")
_frames = st.sampled_from([0, 0, 0, 1, 1, 3, 12, 45])


def play(setup, calls):
    """Play a sequence that the machine once chose, and judge it as the machine does."""
    game = Game(setup)
    with guarding_the_process():
        for call in calls:
            game.play(call)
        judge_ending(game)


class CallSequences(RuleBasedStateMachine):
    """`run` sets its `mode`. An error gets a note from which `play` can repeat it."""

    mode: str

    def __init__(self):
        super().__init__()
        self.game, self.has_failed = None, False

    @initialize(
        seed=st.integers(0, 2**32),
        budget=st.sampled_from([0.002, 0.002, 0]),
        avoidance=st.sampled_from([True] * 7 + [False]),
        bodies=st.lists(CALLS["add"].strategy, min_size=2, max_size=7),
        orders=st.lists(
            st.one_of([CALLS[name].strategy for name in _ORDERS]), min_size=1, max_size=6
        ),
    )
    def begin(self, seed, budget, avoidance, bodies, orders):
        self.game = Game(Setup(self.mode, seed, budget, avoidance))
        for call in (*bodies, *orders):
            self.attempt(self.game.play, call)

    def teardown(self):
        if self.game and not self.has_failed:
            self.attempt(judge_ending, self.game)

    def attempt(self, action, argument):
        try:
            with guarding_the_process():
                action(argument)
        except Exception as error:
            self.has_failed = True
            self.fail(error)

    def fail(self, error):
        error.add_note(f"play({self.game.setup}, {self.game.calls})")
        raise error


def _rule_for(name):
    def make(self, call, frames):
        for each in (call, Call("update", {"frames": frames, "seconds": 1 / 60}))[
            : 1 + bool(frames)
        ]:
            if not self.has_failed:
                self.attempt(self.game.play, each)

    make.__name__ = name
    return rule(call=CALLS[name].strategy, frames=_frames)(make)


for _name in CALLS:
    setattr(CallSequences, _name, _rule_for(_name))


def run(mode, count, machine=CallSequences, **options):
    """Play some sequences in a mode. With the usual profile they are the same each time."""
    chosen = type(f"{machine.__name__}_{mode}", (machine,), {"mode": mode})
    options = settings(max_examples=count, stateful_step_count=_STEPS, **options)
    # Hypothesis also draws the literals of whichever modules have been imported. That would make a
    # seeded sample depend on the tests that ran before it, and change with every edit.
    with mock.patch.object(HypothesisProvider, "_maybe_draw_constant", lambda *_, **__: None):
        run_state_machine_as_test(chosen, settings=options)


def sample(mode, count):
    """Return the setup and the calls of each of some sequences, for `play`."""
    sequences = []

    class Recorder(CallSequences):
        def teardown(self):
            if self.game:
                sequences.append((self.game.setup, self.game.calls))

    run(mode, count, Recorder, phases=[Phase.generate])
    return sequences
