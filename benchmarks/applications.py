"""Times `record`, `trace` and `export` on LULESH and on a tree of tasks, beside peers.

python benchmarks/applications.py LULESH OMPT_PRINTF.so [--earlier OMPT_LINT] [--runs N]

LULESH is the built program, and OMPT_PRINTF.so that tool. `--earlier` is the command of another
release. Each figure is the least of the runs, which are taken in turn. FileCheck gets what
ompt-printf printed, with a CHECK line for the name of each event.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from ompt_lint.execute.toolchain import find_compiler, find_runtime

OURS = str(Path(sys.executable).with_name("ompt-lint"))
TASKS = 400_000
LEAST_SECONDS = 2
Commands = dict[str, list[str]]


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def cost_of(command: list[str], folder: Path) -> Cost:
    with (folder / "printed").open("w") as printed:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=printed, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    # Findings make the status of `trace` 1.
    if os.waitstatus_to_exitcode(status) not in (0, "trace" in command):
        raise SystemExit(f"failed: {' '.join(command)}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e3)


def least_cost_of(command: list[str], folder: Path) -> Cost:
    """A short command is repeated, since a difference of two of them is wanted."""
    costs = [cost_of(command, folder)]
    while sum(each.wall for each in costs) < LEAST_SECONDS:
        costs.append(cost_of(command, folder))
    return Cost(*map(min, zip(*costs, strict=True)))


def peers(run: list[str], tool: Path, folder: Path) -> Commands:
    printing = ["env", f"OMP_TOOL_LIBRARIES={tool.resolve()}", "OMPT_PRINTF_MODE=3", *run]
    cost_of(printing, folder)
    text = (folder / "printed").rename(folder / "text")
    with text.open() as lines, (folder / "checks").open("w") as checks:
        names = (re.search(r"\[callback_\w+", line) for line in lines)
        checks.writelines(f"CHECK: {name[0]}\n" for name in names if name)
    checker = shutil.which("FileCheck-19") or "FileCheck"
    return {
        "The program alone": run,
        "With ompt-printf": printing,
        "FileCheck": [checker, "checks", "--input-file", "text"],
    }


def own(command: str, run: list[str], short: list[str], inquires: bool) -> Commands:
    table = {
        "`record`": [command, "record", "-o", "run.ompt", "--", *run],
        "`record`, to time its start": [command, "record", "-o", "short.ompt", "--", *short],
        "`trace`": [command, "trace", "run.ompt"],
        "`export`": [command, "export", "run.ompt", "-o", "run.pftrace"],
    }
    if inquires:
        table["`record --inquire`"] = [
            command,
            "record",
            "--inquire",
            "-o",
            "asked.ompt",
            "--",
            *run,
        ]
        table["`trace` of that"] = [command, "trace", "asked.ompt"]
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lulesh", type=Path)
    parser.add_argument("tool", type=Path)
    parser.add_argument("--earlier")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    compiler = find_compiler()
    libraries = str(find_runtime(None, compiler).path.parent)
    os.environ |= {"LD_LIBRARY_PATH": libraries, "OMP_NUM_THREADS": "2"}
    lulesh = [str(options.lulesh.resolve()), "-q", "-s", "10", "-i"]
    programs = {
        "LULESH": ([*lulesh, "30"], [*lulesh, "0"]),
        "Tasks": (["./tree", str(TASKS)], ["./tree", "1"]),
    }
    print("| Program | Command | Wall (s) | CPU (s) | Peak memory (MB) |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder, source = Path(name), Path(__file__).with_name("task_tree.c")
        compiler.run(["-fopenmp", "-O2", "-g", source, "-o", folder / "tree"])
        for program, (run, short) in programs.items():
            table = peers(run, options.tool, folder) | own(OURS, run, short, program == "LULESH")
            earlier = (
                own(options.earlier, run, short, program == "LULESH") if options.earlier else {}
            )
            table |= {f"Earlier {row}": command for row, command in earlier.items()}
            runs = [
                {row: least_cost_of(table[row], folder) for row in table}
                for _ in range(options.runs)
            ]
            for row in table:
                wall, cpu, memory = map(min, zip(*(each[row] for each in runs), strict=True))
                print(f"| {program} | {row} | {wall:.3f} | {cpu:.2f} | {memory:.0f} |", flush=True)


if __name__ == "__main__":
    main()
