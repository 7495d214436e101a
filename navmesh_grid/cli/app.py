"""Parses the command line, runs a command and prints its outcome."""

from __future__ import annotations

import argparse
import errno
import io
import json
import os
import re
import sys
from collections.abc import Sequence

from navmesh_grid import NavigationError
from navmesh_grid.cli import info as info_command
from navmesh_grid.cli import render as render_command
from navmesh_grid.cli import routes
from navmesh_grid.cli.check import check
from navmesh_grid.cli.extension import add_extension_arguments, install_extension
from navmesh_grid.cli.options import add_loader_arguments, add_navigator_arguments, describe_error
from navmesh_grid.cli.outcome import Outcome, Status

_PLACE = "a cell as X,Y, as Tiled's status bar shows it, or an object's name"

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # Windows reports the second.


def main(argv: Sequence[str] | None = None) -> int:
    """Run the navmesh-grid command, and return its exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # Names need not fit the console.
    # A leading space keeps argparse from taking a cell such as -3,4 for a flag.
    given = sys.argv[1:] if argv is None else argv
    arguments = _parser().parse_args([re.sub(r"^(?=-[\d.]+,)", " ", each) for each in given])
    arguments.typed = given
    try:
        outcome: Outcome = arguments.run(arguments)
    except NavigationError as error:
        message = describe_error(error)
        outcome = Outcome({"error": message}, [], Status.ERROR, [message])
    for message in outcome.errors:
        print(f"navmesh-grid: {message}", file=sys.stderr)
    try:
        for line in [json.dumps(outcome.data)] if arguments.json else outcome.lines:
            print(line)
        sys.stdout.flush()
    except OSError as error:
        if error.errno not in _CLOSED_PIPE:
            raise
        # The reader has closed the pipe. This keeps Python's last flush from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return int(outcome.status)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="navmesh-grid",
        description="See what navmesh_grid makes of a Tiled map.",
        epilog="Exit codes: 0 success; 1 no path, or a check failed; 2 bad arguments or a bad map.",
    )
    choices = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        return choices.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )

    info = add("info", "print the size, walls, costs, terrains and regions")
    path = add("path", "print the cheapest route and its cost")
    render = add("render", "draw the costs, walls and regions")
    checker = add("check", "fail if named objects are in walls or cut off, or a place is a trap")
    installer = add("install-extension", "have Tiled check each save, and preview paths")
    add_extension_arguments(installer)
    for command in (info, path, render):
        command.add_argument(
            "map", metavar="MAP", help="a TMX or JSON map, a folder of them, or a .world"
        )

    path.add_argument("start", metavar="START", help=f"{_PLACE}; among maps, MAP:PLACE")
    path.add_argument("goal", metavar="GOAL", help="the same")
    path.add_argument("--closest", action="store_true", help="with no route, go as near as can be")

    render.add_argument("-o", "--output", required=True, metavar="FILE.png", help="where to write")
    render.add_argument("--path", nargs=2, metavar=("START", "GOAL"), help=f"each {_PLACE}")
    render.add_argument("--zoom", type=float, metavar="Z", help="pixels per world unit")
    render.add_argument("--over", metavar="IMAGE", help="draw over a picture of the whole map")
    render.add_argument("--no-legend", action="store_true", help="draw only the map")

    checker.add_argument(
        "maps", nargs="+", metavar="MAP", help="maps, folders or worlds; * and ? work in any shell"
    )
    for flag, verb in (("--only", "check only"), ("--ignore", "leave out")):
        checker.add_argument(
            flag,
            action="append",
            default=[],
            metavar="GLOB",
            help=f"{verb} the objects with this name, class or layer",
        )

    runners = {info: info_command.info, path: routes.path, render: render_command.render}
    runners |= {checker: check, installer: install_extension}
    for command, run in runners.items():
        command.set_defaults(run=run)
        command.add_argument("--json", action="store_true", help="print one JSON object")
        add_loader_arguments(command)
        add_navigator_arguments(command)
    for command in (path, render, checker, installer):
        command.add_argument(
            "--radius",
            type=float,
            metavar="R",
            help="go as an agent of this radius does, among the true outlines, and not by cells",
        )
    return parser
