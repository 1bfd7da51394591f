"""Times `record`, `trace` and `export` on one program, beside no tool and beside peers.

python benchmarks/record_speed.py [--earlier OMPT_LINT] [--tool LIBRARY]... [--events N]

`--earlier` is the command of another release. `--tool` is any other tool that prints events, such
as ompt-printf. Each figure is the least of three runs, taken in turn.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from trace_speed import PROGRAM, ROUND, THREADS

from ompt_lint.execute.toolchain import find_compiler, find_runtime

OURS = str(Path(sys.executable).with_name("ompt-lint"))
RUNS = 3


@dataclass(frozen=True, order=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float


def cost_of(command: list[str], folder: Path) -> Cost:
    with (folder / "printed").open("w") as printed:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=printed, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {' '.join(command)}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e3)


def commands(options: argparse.Namespace) -> dict[str, list[str]]:
    rounds = options.events // (options.threads * ROUND.count("\n"))
    run, short, tenth = (["./program", str(count)] for count in (rounds, 1, rounds // 10))
    table = {
        "no tool": run,
        "`record -o run.ompt`": [OURS, "record", "-o", "run.ompt", "--", *run],
        "`record`, a tenth of the events": [OURS, "record", "-o", "tenth.ompt", "--", *tenth],
        "`record`, one round": [OURS, "record", "-o", "short.ompt", "--", *short],
        "`record -o run.jsonl`": [OURS, "record", "-o", "run.jsonl", "--", *run],
        "`trace run.ompt`": [OURS, "trace", "run.ompt"],
        "`trace`, a tenth of the events": [OURS, "trace", "tenth.ompt"],
        "`trace run.ompt run.ompt`": [OURS, "trace", "run.ompt", "run.ompt"],
        "`trace run.jsonl`": [OURS, "trace", "run.jsonl"],
        "`export run.ompt`": [OURS, "export", "run.ompt", "-o", "run.pftrace"],
        "`export`, a tenth of the events": [OURS, "export", "tenth.ompt", "-o", "run.pftrace"],
    }
    for tool in options.tool:
        table[tool.name] = ["env", f"OMP_TOOL_LIBRARIES={tool.resolve()}", *run]
    if earlier := options.earlier:
        table["earlier `record`"] = [earlier, "record", "-o", "earlier.jsonl", "--", *run]
        table["earlier `record`, one round"] = [
            earlier,
            "record",
            "-o",
            "short.jsonl",
            "--",
            *short,
        ]
        table["earlier `trace`"] = [earlier, "trace", "earlier.jsonl"]
    return {
        name: command
        for name, command in table.items()
        if options.only in name or name == "no tool"
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--earlier")
    parser.add_argument("--tool", type=Path, action="append", default=[])
    parser.add_argument("--events", type=int, default=2_000_000)
    parser.add_argument("--only", default="", help="run only the rows with this word")
    # On a busy machine, two threads mostly measure how long they spin at barriers.
    parser.add_argument("--threads", type=int, choices=range(1, THREADS + 1), default=THREADS)
    options = parser.parse_args()
    os.environ["OMP_THREAD_LIMIT"] = str(options.threads)
    compiler = find_compiler()
    os.environ["LD_LIBRARY_PATH"] = str(find_runtime(None, compiler).path.parent)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "program.c").write_text(PROGRAM)
        compiler.run(
            ["-fopenmp", "-O2", "-g", "-w", folder / "program.c", "-o", folder / "program"]
        )
        table = commands(options)
        runs = [{row: cost_of(table[row], folder) for row in table} for _ in range(RUNS)]
    print(f"{options.events:,} events; load average {os.getloadavg()[0]:.1f}\n")
    print("| Command | Wall (s) | CPU (s) | Peak memory (MB) |\n|---|---|---|---|")
    for row in table:
        wall, cpu, memory = (
            min(getattr(run[row], key) for run in runs) for key in Cost.__match_args__
        )
        print(f"| {row} | {wall:.2f} | {cpu:.2f} | {memory:.0f} |")


if __name__ == "__main__":
    main()
