"""Play a run of seeds, and print the faults and their rates."""

import argparse
import os

os.environ.setdefault("ARCADE_HEADLESS", "True")

from tests.surveying import survey

from .playing import Company


def main():
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument("seed", type=int, help="the first seed")
    parser.add_argument("count", type=int, nargs="?", default=1)
    args = parser.parse_args()
    return bool(survey(range(args.seed, args.seed + args.count), Company, Company.play))


if __name__ == "__main__":
    raise SystemExit(main())
