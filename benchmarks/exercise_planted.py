"""Plants one bug at a time in a small tool, and looks for it with `exercise` and on a real runtime.

python benchmarks/exercise_planted.py [--tool tool|profiler|sampler] [--time SECONDS] [--seed N]
                                      [--jobs N] [--runtime LIB] [BUG...]

A search stops at its first finding; the bug `none` is the correct tool. The real runtime runs each
program of the suite once, and has no truth to hold the profiler to.
"""

import argparse
import os
import re
import shlex
import shutil
import sys
import tempfile
import time
from pathlib import Path

from ompt_lint.execute.support import Support
from ompt_lint.execute.toolchain import find_compiler, find_runtime
from ompt_lint.exercise.campaign import DEFAULT_TIMEOUT, exercise_tool
from ompt_lint.exercise.examples import build_tool
from ompt_lint.exercise.failing_play import FailingPlay
from ompt_lint.exercise.failures import ToolFailure
from ompt_lint.exercise.jobs import plays_in
from ompt_lint.exercise.real_runtimes import run_on_runtimes
from ompt_lint.exercise.staging import set_stage
from ompt_lint.triage.search import Tally

FOLDER = Path(__file__).parent
VERIFY = shlex.join([sys.executable, str(FOLDER.parent.resolve() / "examples/profiler/verify.py")])


def searched(tool: Path, options: argparse.Namespace) -> tuple[bool, str]:
    def stop_when_shrunk(tally: Tally[FailingPlay]) -> None:
        if any(case.events or case.is_shrunk for case in tally.cases.values()):
            raise KeyboardInterrupt

    start = time.monotonic()
    result = exercise_tool(
        tool,
        seconds=options.time,
        seed=options.seed,
        jobs=options.jobs,
        verify=VERIFY if options.tool == "profiler" else None,
        on_progress=stop_when_shrunk,
    )
    if not result.cases:
        return False, f"nothing in {plays_in(result.tally)} plays | | |"
    case = max(result.cases, key=lambda each: each.is_shrunk)
    needs, seconds = ", ".join(case.liberties + case.deviations), time.monotonic() - start
    return True, f"{case.failure.rule} | {seconds:.1f} | {len(case.events)} | {needs}"


def failures_on_runtime(tool: Path, runtime: str | None) -> set[ToolFailure]:
    compiler = find_compiler()
    stage = set_stage(tool, Support(compiler, tool.parent), (), DEFAULT_TIMEOUT / 4)
    runs = run_on_runtimes(stage, compiler, [find_runtime(runtime, compiler)], [])
    return {each for failures in runs.failures.values() for each in failures if each.source}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bugs", nargs="*")
    parser.add_argument("--tool", choices=["tool", "profiler", "sampler"], default="tool")
    parser.add_argument("--time", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--runtime")
    options = parser.parse_args()
    source = FOLDER / f"planted_{options.tool}.c"
    planted = dict.fromkeys(re.findall(r'(?<!`)BUG\("([^"]+)"\)', source.read_text()))
    bugs = options.bugs or ["none", *planted]
    print("| Bug | Rule | Found and shrunk (s) | Events | Needs | Real runtime |")
    print("|---|---|---|---|---|---|")
    found, real = 0, 0
    with tempfile.TemporaryDirectory() as folder:
        tool = build_tool(Path(shutil.copy(source, folder)))
        # A runtime's own defects can crash the correct tool too.
        os.environ["PLANTED_BUG"] = "none"
        can_show = options.tool != "profiler"
        anyway = failures_on_runtime(tool, options.runtime) if can_show else set()
        for bug in bugs:
            os.environ["PLANTED_BUG"] = bug
            is_found, row = searched(tool, options)
            shows = can_show and bool(failures_on_runtime(tool, options.runtime) - anyway)
            print(f"| {bug} | {row} | {'found' if shows else ''} |", flush=True)
            found, real = found + is_found, real + shows
    print(
        f"\nOf {len(set(bugs) - {'none'})} bugs, `exercise` found {found} and the runtime {real}."
    )


if __name__ == "__main__":
    main()
