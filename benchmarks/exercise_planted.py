"""Plants one bug at a time in a small tool, and looks for it with `exercise` and on a real runtime.

python benchmarks/exercise_planted.py [--time SECONDS] [--seed N] [--runtime LIB] [BUG...]

A search stops at its first finding. The real runtime runs each program of the suite once.
"""

import argparse
import os
import re
import shutil
import tempfile
import time
from pathlib import Path

from ompt_lint.execute.support import Support
from ompt_lint.execute.toolchain import find_compiler, find_runtime
from ompt_lint.exercise.campaign import DEFAULT_TIMEOUT, exercise_tool
from ompt_lint.exercise.examples import build_tool
from ompt_lint.exercise.real_runtimes import run_on_runtimes
from ompt_lint.exercise.search import Tally
from ompt_lint.exercise.stage import set_stage

SOURCE = Path(__file__).with_name("planted_tool.c")
BUGS = list(dict.fromkeys(re.findall(r'(?<!`)BUG\("([^"]+)"\)', SOURCE.read_text())))


def searched(tool: Path, options: argparse.Namespace) -> str | None:
    def stop_when_shrunk(tally: Tally) -> None:
        if any(defect.lines or defect.is_shrunk for defect in tally.defects.values()):
            raise KeyboardInterrupt

    start = time.monotonic()
    campaign = exercise_tool(
        tool, seconds=options.time, seed=options.seed, on_progress=stop_when_shrunk
    )
    if not campaign.defects:
        return None
    defect = max(campaign.defects, key=lambda each: each.is_shrunk)
    liberties = ", ".join(defect.play.taken)
    seconds = time.monotonic() - start
    return f"{defect.symptom.rule} | {seconds:.1f} | {len(defect.events)} | {liberties}"


def shows_on_runtime(tool: Path, runtime: str | None) -> bool:
    compiler = find_compiler()
    stage = set_stage(tool, Support(compiler, tool.parent), (), DEFAULT_TIMEOUT / 4)
    runs = run_on_runtimes(stage, compiler, [find_runtime(runtime, compiler)], [])
    symptoms = (symptom for failures in runs.failures.values() for symptom in failures)
    return any(symptom.source for symptom in symptoms)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bugs", nargs="*", default=["none", *BUGS])
    parser.add_argument("--time", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runtime")
    options = parser.parse_args()
    print("| Bug | Rule | Found and shrunk (s) | Events | Liberties | Real runtime |")
    print("|---|---|---|---|---|---|")
    found, real = 0, 0
    with tempfile.TemporaryDirectory() as folder:
        tool = build_tool(Path(shutil.copy(SOURCE, folder)))
        for bug in options.bugs:
            os.environ["PLANTED_BUG"] = bug
            row, shows = searched(tool, options), shows_on_runtime(tool, options.runtime)
            print(
                f"| {bug} | {row or 'not found | | |'} | {'found' if shows else ''} |", flush=True
            )
            found, real = found + bool(row), real + shows
    planted = len(set(options.bugs) - {"none"})
    print(f"\nOf {planted} bugs, `exercise` found {found} and the real runtime {real}.")


if __name__ == "__main__":
    main()
