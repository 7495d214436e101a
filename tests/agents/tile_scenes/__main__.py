"""Play a run of seeds, and print the faults and their rates."""

import argparse
from collections import Counter

from . import make_scene, play


def main():
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument("seed", type=int, help="the first seed")
    parser.add_argument("count", type=int, nargs="?", default=1)
    args, rates = parser.parse_args(), Counter()
    for seed in range(args.seed, args.seed + args.count):
        scene = make_scene(seed)
        try:
            faults = play(scene)
        except Exception as error:  # One crash should not end a long run.
            faults = {"raised": repr(error)}
        if faults:
            print(f"seed {seed} [{scene.traits}] {faults}", flush=True)
        rates.update(list(faults))
    print(f"all, {args.count} scenes: {dict(rates) or 'no fault'}")
    return bool(rates)


if __name__ == "__main__":
    raise SystemExit(main())
