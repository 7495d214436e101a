"""Records docs/images/demo.gif, and a still of each scene, from the real demo.

Run `python -m tools.record_demo` from the repository's root. It needs OpenGL but no screen.
With `--still SCENE` it records only that still.
"""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ["ARCADE_HEADLESS"] = "True"

from demo_game.__main__ import open_window
from demo_game.rules import GAMES
from demo_game.rules.game import FRAME, between
from demo_game.rules.guard import Mode
from demo_game.views.director import Director
from demo_game.views.scene import Scene
from demo_game.views.swarm import SwarmScene

IMAGES = Path("docs/images")
SIZE = 896, 504
TICKS = 5
"""Frames of the game to each frame of the picture."""

MOST_BYTES = 3_000_000
UNCHANGED = 255
"""The palette's transparent entry, through which the frame before shows."""

Script = Callable[[Scene[Any]], Iterator[None]]
"""Plays a scene, and yields for each frame of the picture."""


def wait(scene: Scene[Any], seconds: float) -> None:
    for _ in range(round(seconds / FRAME)):
        scene.on_update(FRAME)


def watch(scene: Scene[Any], frames: int) -> Iterator[None]:
    for _ in range(frames):
        for tick in range(TICKS):
            scene.on_update(FRAME)
            if tick and isinstance(scene, SwarmScene):
                scene.on_draw()  # Its panel times whole frames.
        yield


def sweep(
    scene: Scene[Any], start: tuple[int, int], end: tuple[int, int], frames: int, *, drag: bool
) -> Iterator[None]:
    """Move the mouse from one cell to another, perhaps with its button down."""
    a, b = (scene.camera.to_screen(scene.game.grid.center_of(cell)) for cell in (start, end))
    if drag:
        scene.on_mouse_press(round(a[0]), round(a[1]), 1, 0)
    for frame in range(1, frames + 1):
        x, y = map(round, between(a, b, frame / frames))
        if drag:
            scene.on_mouse_drag(x, y, 0, 0, 1, 0)
        else:
            scene.on_mouse_motion(x, y, 0, 0)
        yield from watch(scene, 1)


def village(scene: Scene[Any]) -> Iterator[None]:
    """Walk up to the market's guard, and run back over the river once he gives chase."""
    game = scene.game
    guard = game.guards[0]
    scene.on_key_press(ord("v"), 0)
    wait(scene, 7)
    scene.press(game.grid.center_of((19, 17)))
    wait(scene, 1)
    for _ in range(80):
        yield from watch(scene, 1)
        if guard.mode is Mode.CHASE:
            break
    scene.press(game.grid.center_of((7, 24)))
    yield from watch(scene, 30)


def lab(scene: Scene[Any]) -> Iterator[None]:
    scene.game.cycle_speed()
    yield from watch(scene, 26)
    yield from sweep(scene, (12, 12), (12, 16), 10, drag=True)
    yield from watch(scene, 8)


def swarm(scene: Scene[Any]) -> Iterator[None]:
    wait(scene, 4)
    yield from sweep(scene, (60, 24), (64, 42), 8, drag=True)
    yield from watch(scene, 15)


def tactics(scene: Scene[Any]) -> Iterator[None]:
    """Ride out until the enemy is in view."""
    yield from sweep(scene, (3, 7), (8, 2), 8, drag=False)
    yield from sweep(scene, (8, 2), (8, 2), 1, drag=True)
    yield from watch(scene, 14)
    yield from sweep(scene, (8, 2), (7, 10), 6, drag=False)
    yield from watch(scene, 6)


def town(scene: Scene[Any]) -> Iterator[None]:
    """Jump down two ledges, with the lamb behind."""
    game = scene.game
    scene.press(game.grid.center_of((13, 2)))
    wait(scene, 10)
    scene.press(game.grid.center_of((9, 13)))
    yield from watch(scene, 30)


def cliffs(scene: Scene[Any]) -> Iterator[None]:
    """Set off for the gem that only the lift reaches."""
    yield from sweep(scene, (29, 2), (29, 2), 1, drag=True)
    yield from watch(scene, 26)


def sandbox(scene: Scene[Any]) -> Iterator[None]:
    yield from sweep(scene, (33, 10), (33, 10), 1, drag=True)
    yield from watch(scene, 16)


def record(director: Director, script: Script, still: int) -> list[Image.Image]:
    """Return the frames of a scene, and save one of them."""
    frames = [director.picture() for _ in script(director.start(script.__name__))]
    picture = frames[still]
    if script is not cliffs:  # A palette would cut its sky into bands.
        picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    picture.save(IMAGES / f"demo-{script.__name__}.png", optimize=True)
    return [frame.resize(SIZE, Image.Resampling.LANCZOS) for frame in frames]


def as_changes(frames: list[Image.Image]) -> Iterator[Image.Image]:
    """Put a clip on one palette, keeping of each frame only the pixels that visibly change."""
    samples = Image.fromarray(np.vstack(frames[:: len(frames) // 4]))
    palette = samples.quantize(UNCHANGED, Image.Quantize.MAXCOVERAGE, kmeans=1)
    shown = np.full((SIZE[1], SIZE[0], 3), -255)
    for frame in frames:
        changed = np.abs(np.asarray(frame) - shown).max(axis=2) > 10
        shown[changed] = np.asarray(frame)[changed]
        indexed = frame.quantize(palette=palette, dither=Image.Dither.NONE)
        indexed.paste(UNCHANGED, mask=Image.fromarray(~changed))
        yield indexed


def main() -> None:
    in_gif = {village: -24, lab: 14, swarm: -1, tactics: -1, town: 13}
    stills = {sandbox: -1, cliffs: -1} | in_gif
    parser = argparse.ArgumentParser(description="Record the demo's pictures.")
    parser.add_argument("--still", choices=list(GAMES), help="record only this scene's still")
    only = parser.parse_args().still
    director = Director(open_window(visible=False), GAMES)
    for script, still in stills.items():
        if script.__name__ == only or not (only or script in in_gif):
            record(director, script, still)
    if only:
        return
    first, *rest = (
        f for script, still in in_gif.items() for f in as_changes(record(director, script, still))
    )
    file = IMAGES / "demo.gif"
    first.save(
        file,
        save_all=True,
        append_images=rest,
        duration=80,
        loop=0,
        transparency=UNCHANGED,
        disposal=1,
        optimize=False,
    )
    size = file.stat().st_size
    print(f"{file}: {len(rest) + 1} frames, {size:,} bytes")
    if size > MOST_BYTES:
        sys.exit(f"That is over {MOST_BYTES:,} bytes; shorten a script.")


if __name__ == "__main__":
    main()
