"""Times `ompt-lint check` beside clang-tidy on LLVM's openmp/ folder.

python benchmarks/check_speed.py LLVM_FOLDER [--clang 19]

clang-tidy gets what it needs to parse, a CMake configuration, and runs its default checks with
as many processes as ompt-lint has workers. ompt-lint gets the unconfigured tree.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

OURS = str(Path(sys.executable).with_name("ompt-lint"))
JOBS = os.cpu_count() or 1
_WITHOUT_OMPT = "__kmp_team_static_init|__kmpc_begin|__kmp_get_global_thread_id"
# What the new statement follows.
EDITED = {
    "outside OMPT code": rf"({_WITHOUT_OMPT})\([^;{{]*\{{",
    "inside it": r"if \(ompt_enabled\.\w+\) \{",
}


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float


def cost_of(*commands: Sequence[str | Path]) -> Cost:
    """Memory is that of the largest single process."""

    def run(command: Sequence[str | Path]) -> tuple[float, float]:
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if command[0] == OURS and process.returncode not in (0, 1):
            raise SystemExit(f"{command} could not do its job")
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024

    start = time.perf_counter()
    with ThreadPoolExecutor(JOBS) as pool:
        cpu, memory = zip(*pool.map(run, commands), strict=True)
    return Cost(time.perf_counter() - start, sum(cpu), max(memory))


def show(name: str, costs: Sequence[Cost]) -> float:
    seconds = statistics.median(cost.seconds for cost in costs)
    cpu = statistics.median(cost.cpu_seconds for cost in costs)
    memory = max(cost.megabytes for cost in costs)
    print(f"| {name} | {len(costs)} | {seconds:.2f} | {cpu:.2f} | {memory:.0f} |", flush=True)
    return seconds


def repeated(command: Sequence[str | Path], times: int, before: Callable[[], object]) -> list[Cost]:
    costs = []
    for _ in range(times):
        before()
        costs.append(cost_of(command))
    return costs


def add_statement(path: Path, anchor: str) -> None:
    """A new one each time, so that no earlier result fits."""
    statement = f"\n  edited_at({time.time_ns()});"
    text, count = re.subn(anchor, rf"\g<0>{statement}", path.read_text(), count=1)
    if not count:
        raise SystemExit(f"{path} has no place for the edit")
    path.write_text(text)


def clang_tidy_commands(tree: Path, build: Path, clang: str) -> list[list[str | Path]]:
    """One for each C and C++ file; tests, which CMake does not list, get the lit suite's flags."""
    compilers = [f"-DCMAKE_C_COMPILER=clang-{clang}", f"-DCMAKE_CXX_COMPILER=clang++-{clang}"]
    configure = ["cmake", "-S", tree, "-B", build, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *compilers]
    subprocess.run(list(map(str, configure)), check=True, capture_output=True)
    generate = ["cmake", "--build", str(build), "--target", "libomp-needed-headers"]
    subprocess.run(generate, check=True, capture_output=True)
    listed = {entry["file"] for entry in json.loads((build / "compile_commands.json").read_text())}
    folders = [build / "runtime/src", tree / "runtime/test", tree / "runtime/test/ompt"]
    test_flags = ["--", "-fopenmp", *(f"-I{folder}" for folder in folders)]
    sources = sorted([*tree.rglob("*.c"), *tree.rglob("*.cpp")])
    return [
        [f"clang-tidy-{clang}", path, *(["-p", str(build)] if str(path) in listed else test_flags)]
        for path in sources
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("llvm", type=Path)
    parser.add_argument("--clang", default="19", help="the version suffix of clang and clang-tidy")
    parser.add_argument("--without-peer", action="store_true")
    parser.add_argument("--rounds", type=int, default=5, help="how often to time the long runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        tree = Path(shutil.copytree(options.llvm, scratch / "llvm", symlinks=True)) / "openmp"
        os.environ["OMPT_LINT_CACHE_DIR"] = str(scratch / "cache")
        for copy in range(10):
            shutil.copytree(tree.parent, scratch / "ten" / str(copy), symlinks=True)
        ten = [OURS, "check", *map(str, scratch.glob("ten/*/openmp"))]

        def forget() -> None:
            shutil.rmtree(scratch / "cache", ignore_errors=True)

        tidy = []
        if not options.without_peer:
            tidy = clang_tidy_commands(tree, scratch / "build", options.clang)
        print("| Run | Runs | Wall (s) | CPU (s) | Largest process (MB) |\n|---|---|---|---|---|")
        ones, tens, peers = [], [], []
        # In turn, so that a machine whose speed drifts slows all alike.
        for _ in range(options.rounds):
            tens += repeated(ten, 1, forget)
            ones += repeated([OURS, "check", tree], 3, forget)
            peers += [cost_of(*tidy)] if tidy else []
        tenfold = show("Ten copies of `openmp/`, cold", tens)
        cold = show("`openmp/`, cold", ones)
        show("`openmp/`, warm", repeated([OURS, "check", tree], 9, lambda: None))
        for file in ("src/kmp_sched.cpp", "src/kmp_csupport.cpp", "src/kmp_runtime.cpp"):
            path = tree / "runtime" / file

            for place, anchor in EDITED.items():
                costs = repeated([OURS, "check", path], 9, partial(add_statement, path, anchor))
                show(f"`{path.name}`, a statement added {place}", costs)
        show(f"`{path.name}`, cold", repeated([OURS, "check", path], 9, forget))
        print(f"Ten copies take {tenfold / cold:.1f} times as long as one.", file=sys.stderr)
        if tidy:
            peer = show(f"clang-tidy on the {len(tidy)} C and C++ files", peers)
            print(f"ompt-lint takes 1/{peer / cold:.0f} of clang-tidy's time.", file=sys.stderr)


if __name__ == "__main__":
    main()
