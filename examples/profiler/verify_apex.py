"""Holds APEX's profile to the truth of a play, for `ompt-lint exercise --verify`.

APEX needs APEX_ENABLE_OMPT=1, APEX_OMPT_HIGH_OVERHEAD_EVENTS=1 and APEX_CSV_OUTPUT=1.
"""

import csv
import json
import os
import sys
from pathlib import Path

# The timers whose names start so, one of their columns, and what that adds up to.
CHECKS = [
    ("OpenMP Parallel Region", "num samples/calls", "counts", "parallel_regions"),
    ("OpenMP Explicit Task", "num samples/calls", "counts", "explicit_tasks"),
    ("OpenMP Work Loop", "num samples/calls", "counts", "loops"),
    ("OpenMP Parallel Region", "inclusive (ns)", "nanoseconds", "parallel_regions"),
]

truth = json.loads(Path(os.environ["OMPT_LINT_TRUTH"]).read_text())
profile = Path("apex_profiles.csv")
if not profile.exists():
    sys.exit("no profile was written")
rows = list(csv.DictReader(profile.read_text().splitlines()))
for timer, column, part, name in CHECKS:
    number = sum(round(float(row[column])) for row in rows if row["name"].startswith(timer))
    if number != truth[part][name]:
        sys.exit(f"{part} of {name}: {number}, but the truth is {truth[part][name]}")
