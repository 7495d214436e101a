"""Runs an Arcade program's frames in place of ``arcade.run``."""


def play(window, seconds, until=lambda: False):
    """Update at 60 frames a second, then draw. Return whether `until` came true on the way."""
    for _ in range(round(seconds * 60)):
        send(window, "on_update", 1 / 60)
        if until():
            break
    send(window, "on_draw")
    return until()


def click(window, point):
    send(window, "on_mouse_press", *point, 1, 0)


def send(window, event, *arguments):
    """Deliver an event now. Outside its own loop a pyglet window would only queue it."""
    from pyglet.event import EventDispatcher

    EventDispatcher.dispatch_event(window, event, *arguments)
