"""PYTHONPATH=benchmarks python -m runtime_bugs LLVM WORK [--seed N] [--count N]

LLVM holds openmp/ and cmake/ of LLVM 19. WORK keeps the build, and is reused. Delete its
known-*.yaml after a change to the suite. It needs clang-19, llvm-19-tools, gcc, cmake and ninja.
"""

import argparse
import json
import re
import shutil
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random

from runtime_bugs.build import build
from runtime_bugs.judges import Conform, Lit

COMPILER = "clang-19"


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("llvm", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--only", type=int, nargs="+", help="these bugs, by number")
    parser.add_argument("--seen", type=Path, help="earlier output, whose bugs are left out")
    parser.add_argument("--quick", action="store_true", help="run lit only on what we miss")
    options = parser.parse_args()
    work, tools = options.work.resolve(), Path(str(shutil.which("FileCheck-19"))).resolve().parent
    if not (work / "bugs.json").exists():
        work.mkdir(parents=True, exist_ok=True)
        build(options.llvm, work, COMPILER, tools)
    bugs = {int(n): bug for n, bug in json.loads((work / "bugs.json").read_text()).items()}
    lit, reach_file = Lit(work, COMPILER, tools), work / "lit-reach.json"
    if not reach_file.exists():
        reach_file.write_text(json.dumps(lit.reach()))
    reach = {test: set(found) for test, found in json.loads(reach_file.read_text()).items()}
    seen = re.findall(r"(?m)^(\d+)\t", options.seen.read_text()) if options.seen else []
    unseen = sorted(bugs.keys() - set(map(int, seen)))
    chosen = options.only or Random(options.seed).sample(unseen, options.count)
    print(f"{len(chosen)} of {len(bugs)} bugs; {len(reach)} lit tests pass without one", flush=True)
    outcomes: Counter[str] = Counter()
    with ExitStack() as stack:
        # gcc's programs are the only ones that enter the runtime through its GOMP functions.
        gates = [Conform(stack, work, command) for command in (COMPILER, "gcc")]
        for number in chosen:
            ours = next(filter(None, (gate.catches(number) for gate in gates)), None)
            tests = [test for test, reached in reach.items() if number in reached]
            theirs = None if options.quick and ours else lit.catches(number, tests)
            outcome = (
                "both" if ours and theirs else "conform" if ours else "lit" if theirs else "neither"
            )
            if outcome == "neither" and not any(gate.reaches(number) for gate in gates):
                outcome = "unreached"
            outcomes[outcome] += 1
            print(
                number, outcome, *bugs[number].values(), ours or theirs or "", sep="\t", flush=True
            )
    print(dict(outcomes))


main()
