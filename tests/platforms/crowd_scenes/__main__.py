"""Play a run of seeds, and print the faults and their rates."""

import os

os.environ.setdefault("ARCADE_HEADLESS", "True")

from tests.surveying import survey_command

from .playing import Company

if __name__ == "__main__":
    raise SystemExit(survey_command(__package__, __doc__, Company))
