"""Times `ompt-lint trace` beside FileCheck on traces of growing length.

python benchmarks/trace_speed.py LLVM_FOLDER [--clang 19]

One program is traced by LLVM's callback.h and by `record`. FileCheck gets the text sorted by
thread, as LLVM's tests give it, and a CHECK line with captured ids for each event of the rounds.
"""

import argparse
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from check_speed import OURS, Cost, cost_of

from ompt_lint.execute.toolchain import find_compiler, find_runtime

THREADS = 2
PROGRAM = f"""
#include <omp.h>
#include <stdlib.h>
int main(int count, char **arguments) {{
  int rounds = atoi(arguments[1]);
  #pragma omp parallel num_threads({THREADS})
  for (int round = 0; round < rounds; round++) {{
    #pragma omp critical
    {{}}
    #pragma omp task if(0)
    {{}}
    #pragma omp barrier
  }}
}}
"""
ROUND = """\
wait_critical: wait_id=[[WAIT:[0-9]+]]
acquired_critical: wait_id=[[WAIT]]
release_critical: wait_id=[[WAIT]]
task_create: parent_task_id=[[SELF:[0-9]+]]{{.*}} new_task_id=[[TASK:[0-9]+]]
task_schedule: first_task_id=[[SELF]], second_task_id=[[TASK]]
task_schedule: first_task_id=[[TASK]], second_task_id=[[SELF]]
barrier_explicit_begin: parallel_id=[[REGION:[0-9]+]], task_id=[[SELF]]
wait_barrier_explicit_begin: parallel_id=[[REGION]], task_id=[[SELF]]
wait_barrier_explicit_end: parallel_id=[[REGION]], task_id=[[SELF]]
barrier_explicit_end: parallel_id=[[REGION]], task_id=[[SELF]]
"""


def costs(folder: Path, rounds: int, filecheck: str) -> Iterator[tuple[str, Path, Cost]]:
    text, recorded, checks = folder / "text", folder / "jsonl", folder / "checks"
    # In a shell, so that this process stays small: a child's peak memory starts from its parent's.
    pipeline = f"./printing {rounds} | sort -n -s > text"
    subprocess.run(pipeline, shell=True, cwd=folder, check=True)
    subprocess.run(
        [OURS, "record", "-o", recorded, "--", folder / "plain", str(rounds)], check=True
    )
    with checks.open("w") as stream:
        stream.writelines(
            re.sub(r"(?m)^(?=.)", "CHECK: ompt_event_", ROUND) for _ in range(rounds * THREADS)
        )
    peer = [filecheck, str(checks), "--input-file", str(text)]
    subprocess.run(peer, check=True)
    yield "FileCheck", text, cost_of(peer)
    yield "`trace`, callback.h", text, cost_of([OURS, "trace", text])
    yield "`trace`, recorded", recorded, cost_of([OURS, "trace", recorded])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("llvm", type=Path)
    parser.add_argument("--clang", default="19")
    options = parser.parse_args()
    compiler = find_compiler(f"clang-{options.clang}")
    libraries = find_runtime(None, compiler).path.parent
    os.environ |= {"LD_LIBRARY_PATH": str(libraries), "KMP_BLOCKTIME": "0"}
    print("| Events | Checker | Input, MB | CPU, s | Peak memory, MB |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = folder / "program.c"
        source.write_text(PROGRAM)
        tool = options.llvm / "openmp/runtime/test/ompt/callback.h"
        compiler.run(["-fopenmp", "-w", source, "-o", folder / "plain"])
        compiler.run(["-fopenmp", "-w", "-include", tool, source, "-o", folder / "printing"])
        for rounds in (500, 5_000, 50_000):
            events = rounds * THREADS * ROUND.count("\n")
            for checker, path, cost in costs(folder, rounds, f"FileCheck-{options.clang}"):
                size = path.stat().st_size / 1e6
                figures = f"{size:.0f} | {cost.cpu_seconds:.2f} | {cost.megabytes:.0f}"
                print(f"| {events:,} | {checker} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
