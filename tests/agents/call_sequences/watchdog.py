"""Turns a call that never ends into a failure. This is a guard, and not a test of speed."""

import faulthandler
import signal
import sys
from contextlib import contextmanager

from navmesh_grid import COMPILED

from .referee import Fault

CAN_INTERRUPT = hasattr(signal, "setitimer")
_SLOWNESS = 1 if COMPILED else 50
FROZEN = 2.0 * _SLOWNESS  # Seconds of the processor's time. Most calls take a thousandth of that.
# Seconds. No signal can interrupt a loop in a kernel, so after this the process is ended.
_HUNG = 30 * _SLOWNESS


@contextmanager
def guarding_the_process():
    faulthandler.dump_traceback_later(_HUNG, exit=True, file=sys.__stderr__)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


@contextmanager
def guarding_a_call():
    """Windows has no such timer, so there only the guard on the process applies."""
    if not CAN_INTERRUPT:
        yield
        return
    signal.signal(signal.SIGVTALRM, _interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, FROZEN)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _interrupt(number, frame):
    raise Fault("froze", f"a call was still in {frame.f_code.co_name} after {FROZEN} s")
