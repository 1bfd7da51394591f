"""Measures how fast `exercise` plays, and how much of that time the tool's process takes.

python benchmarks/exercise_speed.py [--time SECONDS] [--jobs N] [TOOL.so]...

The first row is the small tool of the planted-bug benchmark, without a bug.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from exercise_planted import SOURCE

from ompt_lint.exercise.campaign import exercise_tool
from ompt_lint.exercise.examples import build_tool


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", nargs="*", type=Path)
    parser.add_argument("--time", type=float, default=30)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    print(
        "| Tool | Scenarios a second | Plays a second | In the tool's process |\n|---|---|---|---|"
    )
    with tempfile.TemporaryDirectory() as folder:
        for tool in [build_tool(Path(shutil.copy(SOURCE, folder))), *options.tools]:
            tally = exercise_tool(tool, seconds=options.time, seed=1, jobs=options.jobs).tally
            seconds = tally.seconds["all"] / options.jobs
            scenarios, plays = tally.counts["scenarios"] / seconds, tally.plays / seconds
            share = tally.seconds["tool"] / tally.seconds["all"]
            print(f"| {tool.name} | {scenarios:.0f} | {plays:.0f} | {share:.0%} |", flush=True)


if __name__ == "__main__":
    main()
