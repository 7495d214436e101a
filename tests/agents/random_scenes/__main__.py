"""Play a run of seeds and print the faults and their rates, or draw one seed."""

import argparse
from collections import Counter, defaultdict
from functools import partial

from . import KINDS, play
from .real_maps import real_floor
from .scenes import chase_on


def _report(scene, outcome):
    faults = "; ".join(f"{name} {fault}" for name, fault in outcome.faults.items())
    print(f"seed {scene.seed} [{scene.traits}] {faults or 'no fault'}", flush=True)


def survey(make, seeds):
    """Print each faulty seed and then the rates, and return how many were faulty."""
    played, faults = Counter(), defaultdict(Counter)
    for seed in seeds:
        scene = make(seed)
        try:
            outcome = play(scene)
        except Exception as error:  # One crash should not end a long run.
            print(f"seed {seed} [{scene.traits}] raised {error!r}", flush=True)
            names = ["raised"]
        else:
            names = list(outcome.faults)
            if names:
                _report(scene, outcome)
        for key in ("all", scene.map_kind):
            played[key] += 1
            faults[key].update(["faulty", *names] if names else [])
    for key, count in sorted(played.items()):
        rates = [f"{name} {n} ({n / count:.1%})" for name, n in faults[key].most_common()]
        print(f"{key}, {count} scenes: {', '.join(rates) or 'no fault'}")
    return faults["all"]["faulty"]


def main():
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument("kind", help=f"{', '.join(KINDS)}, or a real map for chases")
    parser.add_argument("seed", type=int, help="the first seed")
    parser.add_argument("count", type=int, nargs="?", default=1)
    parser.add_argument("--draw", metavar="FILE.png", help="draw the first seed only")
    args = parser.parse_args()
    make = KINDS.get(args.kind) or partial(chase_on, real_floor(args.kind))
    if not args.draw:
        return bool(survey(make, range(args.seed, args.seed + args.count)))
    from .drawing import draw  # Only this needs Pillow.

    scene = make(args.seed)
    outcome = play(scene)
    _report(scene, outcome)
    draw(scene, outcome, args.draw)
    return bool(outcome.faults)


if __name__ == "__main__":
    raise SystemExit(main())
