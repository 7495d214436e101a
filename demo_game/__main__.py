"""The navmesh-demo command."""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from demo_game.rules import GAMES
from demo_game.rules.game import FRAME, Game
from demo_game.rules.sandbox import VILLAGE, Sandbox
from navmesh_grid import NavigationError
from navmesh_grid.cli import add_loader_arguments, describe_error, grid_from_arguments

if TYPE_CHECKING:
    import arcade

    from demo_game.views.director import Director

_DEFAULT_FRAMES = 1200
_BAD_INPUT = 2


def main(argv: Sequence[str] | None = None) -> int:
    """Run the demo, and return its exit code."""
    given = list(sys.argv[1:] if argv is None else argv)
    arguments = _parse(given)
    no_display = sys.platform == "linux" and not os.environ.get("DISPLAY")
    if no_display:
        os.environ["ARCADE_HEADLESS"] = "True"  # Arcade reads this as it is imported.

    def sandbox() -> Game:
        return Sandbox(
            arguments.map or VILLAGE,
            lambda file: grid_from_arguments(file, arguments),
            arguments.scaling or 1,
        )

    games = GAMES | {"sandbox": sandbox}
    name = arguments.scene or "sandbox"
    try:
        game = games[name]()
    except NavigationError as error:
        _say(describe_error(error))
        return _BAD_INPUT
    except ImportError as error:
        _say(f"the scene {name} needs Arcade, which cannot be imported here ({error}).")
        return _BAD_INPUT

    watched = not (arguments.headless or os.environ.get("ARCADE_HEADLESS"))
    if no_display and not arguments.headless:
        _say("there is no display, so the demo plays by itself off screen.")
    try:
        window = open_window(visible=watched)
    except Exception as error:  # What a missing OpenGL raises depends on the system and driver.
        if type(error).__name__ == "NoSuchDisplayException" and not no_display:
            return _run_again_with_no_display(given)
        unsaved = " No screenshot is saved." if arguments.screenshot else ""
        cause = " ".join(str(error).split()) or type(error).__name__
        _say(f"there is no OpenGL ({cause}), so the demo plays without drawing.{unsaved}")
        return _play_alone(name, game, None, arguments)

    from demo_game.views.director import Director

    director = Director(window, games)
    if not watched:
        return _play_alone(name, game, director, arguments)
    if arguments.scene or arguments.map:
        director.start(name, game)
    else:
        director.show_menu()
    window.run()
    return 0


def open_window(*, visible: bool) -> arcade.Window:
    """Import Arcade and open a window. Where there is no OpenGL, either may fail."""
    import arcade

    # The canvas smooths its own edges. Multisampling would cripple a machine with no GPU.
    window = arcade.Window(
        1280, 720, "navmesh_grid", resizable=visible, visible=visible, antialiasing=False
    )
    if visible:
        window.set_minimum_size(800, 500)
    return window


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="navmesh-demo", description="Play with navmesh_grid. With no arguments, opens a menu."
    )
    parser.add_argument("map", nargs="?", metavar="MAP", help="a Tiled map to open in the sandbox")
    parser.add_argument("--scene", choices=list(GAMES), type=str.lower, help="skip the menu")
    group = parser.add_argument_group("with no window")
    group.add_argument(
        "--headless",
        action="store_true",
        help="play by itself off screen (the sandbox, or --scene), and print how many arrived",
    )
    group.add_argument(
        "--frames",
        type=int,
        metavar="N",
        help=f"how long, at 60 a second (default: {_DEFAULT_FRAMES}); implies --headless",
    )
    group.add_argument(
        "--screenshot", type=Path, metavar="FILE", help="save the last frame; implies --headless"
    )
    add_loader_arguments(parser)
    arguments = parser.parse_args(argv)
    if arguments.map and arguments.scene not in (None, "sandbox"):
        parser.error(f"MAP opens in the sandbox; the scene {arguments.scene} has its own map")
    if arguments.frames is not None and arguments.frames < 1:
        parser.error(f"--frames is {arguments.frames}; it must be 1 or more")
    arguments.headless |= bool(arguments.frames or arguments.screenshot)
    return arguments


def _play_alone(
    name: str, game: Game, director: Director | None, arguments: argparse.Namespace
) -> int:
    game.autopilot = True
    frames = arguments.frames or _DEFAULT_FRAMES
    if director:
        director.start(name, game)
        director.play_unseen(frames)
    else:
        for _ in range(frames):
            game.update(FRAME)
    print(f"{name}, after {frames} frames: {game.summary()}")
    if director and arguments.screenshot:
        try:
            director.picture().save(arguments.screenshot)
        except (OSError, ValueError) as error:
            _say(f"cannot save the screenshot {arguments.screenshot}: {error}")
            return _BAD_INPUT
    return 0


def _run_again_with_no_display(argv: list[str]) -> int:
    """DISPLAY names a screen that is not there, and only a fresh Arcade can go without one."""
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    return subprocess.run([sys.executable, "-m", "demo_game", *argv], env=environment).returncode


def _say(message: str) -> None:
    print(f"navmesh-demo: {message}", file=sys.stderr)


if __name__ == "__main__":
    sys.exit(main())
