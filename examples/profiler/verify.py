"""Holds what profiler.c printed to the truth of a play, for `ompt-lint exercise --verify`."""

import json
import os
import sys
from pathlib import Path

truth = json.loads(Path(os.environ["OMPT_LINT_TRUTH"]).read_text())
lines = Path(os.environ["OMPT_LINT_OUTPUT"]).read_text().splitlines()
if not lines:
    sys.exit("no profile was printed")
for part, name, number in map(str.split, lines):
    if int(number) != truth[part][name]:
        sys.exit(f"{part} of {name}: {number}, but the truth is {truth[part][name]}")
