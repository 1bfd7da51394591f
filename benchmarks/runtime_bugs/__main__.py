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

from ompt_lint.blame.sources import read_sources
from runtime_bugs.build import build
from runtime_bugs.gate import Conform
from runtime_bugs.lit import Lit, file_name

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
    parser.add_argument(
        "--fixes", type=int, default=0, help="write the gate on so many bugs, and fix them"
    )
    parser.add_argument(
        "--tests", action="store_true", help="try our lit tests; --count 0 for known bugs"
    )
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
    sources = read_sources(options.llvm / "openmp")
    outcomes: Counter[str] = Counter()
    with ExitStack() as stack:
        # gcc's programs are the only ones that enter the runtime through its GOMP functions.
        gates = [Conform(stack, work, command) for command in (COMPILER, "gcc")]
        for name, test in gates[0].lit_tests().items() if options.tests and not chosen else ():
            print(name, verdict := lit.verdict_on(test), sep="\t", flush=True)
            outcomes[f"without a bug, a known cause's test: {verdict}"] += 1
        for number in chosen:
            catches = ((gate, gate.catch(number)) for gate in gates)
            gate, ours = next((each for each in catches if each[1]), (None, None))
            tests = [test for test, reached in reach.items() if number in reached]
            theirs = None if options.quick and ours else lit.catches(number, tests)
            outcome = (
                "both" if ours and theirs else "conform" if ours else "lit" if theirs else "neither"
            )
            if outcome == "neither" and not any(each.reaches(number) for each in gates):
                outcome = "unreached"
            outcomes[outcome] += 1
            columns = [number, outcome, *bugs[number].values(), ours or theirs or ""]
            if gate and ours:
                count = len(ours.causes)
                outcomes[
                    "no cause" if not count else "1 to 3 causes" if count < 4 else "more causes"
                ] += 1
                for name, tree in (("library", None), ("sources", sources)) if count else ():
                    files = gate.suspected_files(ours, tree)
                    is_right = bugs[number]["place"].partition(":")[0] in files
                    outcomes[f"{'right' if is_right else 'wrong'} file from {name}"] += 1
                    columns.append(f"{name}: {is_right}")
                if outcomes["fix passes"] + outcomes["fix stopped"] < options.fixes:
                    columns.append(stopped := gate.stops_the_fix(number, ours))
                    outcomes["fix stopped" if stopped else "fix passes"] += 1
                tried = options.tests and gate is gates[0]
                for test in gate.lit_tests(number, ours).values() if tried else ():
                    on, off = lit.verdict_on(test, PLANTED_BUG=number), lit.verdict_on(test)
                    columns.append(f"test with the bug: {on}; without: {off}")
                    outcomes[str(columns[-1])] += 1
                    columns.append(file_name(test or ""))
            print(*columns, sep="\t", flush=True)
    print(dict(outcomes))


main()
