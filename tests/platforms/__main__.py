"""Judges many levels, each given by its name, by a seed, or as ``FIRST_SEED:END_SEED``."""

import argparse
import json
import os
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

os.environ.setdefault("ARCADE_HEADLESS", "True")

from tests.platforms import levels, reference
from tests.platforms.playing import judge


def judge_one(options, name):
    file = (
        options.keep / f"{name}{'' if options.wall_jumps else '-plain'}.json"
        if options.keep
        else None
    )
    if file and file.exists():
        places = list(map(tuple, json.loads(file.read_text())))
    else:
        places = reference.places(levels.named(name), options.wall_jumps)
        if file:
            file.write_text(json.dumps(places))
    chance = random.Random(f"{name} {options.seed}")
    return name, len(places), *judge(levels.named(name), places, chance, options.trips)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=list(levels.SHIPPED))
    parser.add_argument("--trips", type=int, default=10, help="on each level, at each frame rate")
    parser.add_argument("--seed", type=int, default=0, help="for the trips")
    parser.add_argument("--keep", type=Path, help="a folder for the slow searches over keys")
    parser.add_argument("--no-wall-jumps", dest="wall_jumps", action="store_false")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    names = []
    for given in options.levels:
        names += map(str, range(*map(int, given.split(":")))) if ":" in given else [given]
    totals, faults = [0, 0, 0, 0], Counter()
    with ProcessPoolExecutor(options.jobs) as pool:
        for name, places, missed, trips, failures in pool.map(partial(judge_one, options), names):
            if missed or failures:
                print(
                    f"{name}: missed {len(missed)} of {places} {missed[:3]}; {failures[:3]}",
                    flush=True,
                )
            counts = places, len(missed), trips, len(failures)
            totals = [total + count for total, count in zip(totals, counts, strict=True)]
            faults.update(name for *_, found in failures for name in found)
    places, missed, trips, failed = totals
    print(f"{places} places, {missed} missed; {trips} trips, {failed} failed")
    for name, count in faults.most_common():
        print(f"{name} {count} ({count / trips:.1%})")
    return bool(missed or failed)


if __name__ == "__main__":
    raise SystemExit(main())
