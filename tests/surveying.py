"""Plays many seeds for a referee's command, and prints how often each fault occurs."""

import argparse
import time
from collections import Counter, defaultdict


def describe(seed, traits, faults):
    found = "; ".join(f"{name} {fault}" for name, fault in faults.items())
    return f"seed {seed} [{traits}] {found or 'no fault'}"


def survey(seeds, make, play):
    """Print each faulty seed and then the rates, and return how many seeds were faulty.

    `make` turns a seed into a scene, and `play` returns a scene's faults by name. The rates are
    also given for each group of scenes, which is the first word of their `traits`.
    """
    played, counts, began = Counter(), defaultdict(Counter), time.process_time()
    for seed in seeds:
        scene = make(seed)
        try:
            faults = play(scene)
        except Exception as error:  # One crash should not end a long run.
            faults = {"raised": repr(error)}
        if faults:
            print(describe(seed, scene.traits, faults), flush=True)
        for group in ("all", scene.traits.split()[0]):
            played[group] += 1
            counts[group].update(["faulty", *faults] if faults else [])
    for group in sorted(played, key=lambda group: (group == "all", group)):
        count = played[group]
        rates = [f"{name} {n} ({n / count:.1%})" for name, n in counts[group].most_common()]
        print(f"{group}, {count} scenes: {', '.join(rates) or 'no fault'}")
    print(f"{(time.process_time() - began) / max(played['all'], 1):.2f} s a scene")
    return counts["all"]["faulty"]


def survey_command(package, description, kind):
    """Survey the seeds on the command line, for a class of scene that has a `play` method."""
    parser = argparse.ArgumentParser(prog=f"python -m {package}", description=description)
    parser.add_argument("seed", type=int, help="the first seed")
    parser.add_argument("count", type=int, nargs="?", default=1)
    args = parser.parse_args()
    return bool(survey(range(args.seed, args.seed + args.count), kind, kind.play))
