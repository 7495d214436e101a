"""Ctrl+C at a chosen line of the package, or at a chosen call anywhere."""

import dis
import gc
import linecache
import sys
from pathlib import Path

import navmesh_grid

PACKAGE = str(Path(navmesh_grid.__file__).parent)
RESUME = dis.opmap["RESUME"]


def interrupt(action, line):
    """Run an action, raising KeyboardInterrupt before the package's line of that number in turn.

    Return how many lines ran, which is less than `line` if the action ended first.
    """
    count = 0

    def on_line(frame, event, argument):
        nonlocal count
        # Python takes no signal between the end of a ``with`` block and its exit, as a tracer can.
        if event == "line" and not leaves_with_block(frame):
            count += 1
            if count == line:
                raise KeyboardInterrupt
        return on_line

    def on_call(frame, event, argument):
        return on_line if frame.f_code.co_filename.startswith(PACKAGE) else None

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        action()
    except KeyboardInterrupt:
        assert count == line
    finally:
        sys.settrace(before)
    return count


def leaves_with_block(frame):
    return linecache.getline(frame.f_code.co_filename, frame.f_lineno).lstrip().startswith("with ")


def moments(make_action, most):
    """Return up to `most` line numbers, spread evenly over a run of an action."""
    total = interrupt(make_action(), 0)
    assert total > 0
    return range(1, total + 1, -(-total // most))


def interrupt_anywhere(action, moment):
    """Run an action, raising KeyboardInterrupt at the moment of that number, in any module.

    The moments are those at which Python looks for a signal: as a function begins, and just after
    a function written in C has returned. Return how many there were, as `interrupt` does.
    """
    count = 0

    def on_event(frame, event, argument):
        nonlocal count
        is_ours = frame.f_code is interrupt_anywhere.__code__
        # A generator that is being thrown away is entered too, but Python does not look then.
        is_closing = event == "call" and frame.f_code.co_code[frame.f_lasti] != RESUME
        if event in ("call", "c_return") and not is_ours and not is_closing:
            count += 1
            if count == moment:
                raise KeyboardInterrupt

    before = sys.getprofile()
    gc.disable()  # Python drops an exception that is raised while it collects other tests' objects.
    try:
        sys.setprofile(on_event)
        action()
    except KeyboardInterrupt:
        assert count == moment
    else:
        assert not 0 < moment <= count, "the KeyboardInterrupt was swallowed"
    finally:
        sys.setprofile(before)
        gc.enable()
    return count
