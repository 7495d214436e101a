"""Play a run of seeds and print the faults and their rates, or draw one seed."""

import argparse
from functools import partial

from tests.surveying import describe, survey

from . import KINDS, play
from .blocked import TRIED, blocked_scene, play_blocked
from .real_maps import real_floor
from .scenes import chase_on


def main():
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument("kind", help=f"{', '.join(KINDS)}, blocked, or a real map for chases")
    parser.add_argument("seed", type=int, help="the first seed")
    parser.add_argument("count", type=int, nargs="?", default=1)
    parser.add_argument("--draw", metavar="FILE.png", help="draw the first seed only")
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.count)
    if args.kind == "blocked":
        faulty = survey(seeds, blocked_scene, play_blocked)
        print(f"explanations tried: {dict(TRIED)}")
        return bool(faulty)
    make = KINDS.get(args.kind) or partial(chase_on, real_floor(args.kind))
    if not args.draw:
        return bool(survey(seeds, make, lambda scene: play(scene).faults))
    from .drawing import draw  # Only this needs Pillow.

    scene = make(args.seed)
    outcome = play(scene)
    print(describe(scene.seed, scene.traits, outcome.faults))
    draw(scene, outcome, args.draw)
    return bool(outcome.faults)


if __name__ == "__main__":
    raise SystemExit(main())
