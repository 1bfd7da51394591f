"""Measures how many plays a second the command makes, beside another copy of ompt-lint.

python benchmarks/exercise_speed.py [--peer FOLDER] [--scenarios N] [--repeats N] [TOOL.so]...

FOLDER holds the peer's `ompt_lint`, such as a checkout of a release. The two take turns, in one
process each. Time is the processor's, with that of the tool, so other jobs matter little.
"""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from exercise_planted import FOLDER, VERIFY

from ompt_lint.exercise.examples import build_tool

_STATUSES = ("judged", "declined", "cut short")


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def plays_a_second(copy: Path, arguments: list[str], folder: str) -> float:
    command = [sys.executable, "-P", "-m", "ompt_lint", "exercise", *arguments]
    environment, before = {**os.environ, "PYTHONPATH": str(copy.resolve())}, processor_seconds()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False)
    counts: dict[str, int] = json.loads(done.stdout)["counts"]
    return sum(counts.get(each, 0) for each in _STATUSES) / (processor_seconds() - before)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", nargs="*", type=Path)
    parser.add_argument("--peer", type=Path)
    parser.add_argument("--scenarios", default="400")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    bounds = ["--scenarios", options.scenarios, "--time", "3600", "--jobs", "1", "--format", "json"]
    print("| Tool | Plays a second | The peer's |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        sources = FOLDER / "planted_tool.c", FOLDER.parent / "examples/profiler/profiler.c"
        planted, example = (build_tool(Path(shutil.copy(each, folder))) for each in sources)
        rows = [[str(tool.resolve())] for tool in (planted, example, *options.tools)]
        for row in [*rows, [str(example), "--verify", VERIFY]]:
            copies = (
                [FOLDER.parent, options.peer] if options.peer and row in rows else [FOLDER.parent]
            )
            rates = [
                [plays_a_second(copy, [*row, *bounds, f"--seed={n}"], folder) for copy in copies]
                for n in range(options.repeats)
            ]
            ours, *peer = (f"{median(each):.0f}" for each in zip(*rates, strict=True))
            name = " ".join([Path(row[0]).name, *row[1:2]])
            print(f"| {name} | {ours} | {''.join(peer)} |", flush=True)


if __name__ == "__main__":
    main()
