"""Scenarios a second on one core, and where the time goes.

python benchmarks/fuzz_speed.py [--runtime LIB] [--batches 16]

The peer is the way a lit suite works: the same scenarios, each compiled by itself.
"""

import argparse
import gc
import time
from collections import defaultdict
from collections.abc import Hashable

from ompt_lint.execute.examiner import Examiner
from ompt_lint.execute.runner import open_runner
from ompt_lint.execute.toolchain import find_compiler, find_runtime
from ompt_lint.fuzz.jobs import BATCH_SIZE, Fuzzer
from ompt_lint.trace.requirements import Strictness

ACTIVITIES = ("generate", "compile", "run", "judge")
# Short, so that the few scenarios that hang a runtime do not pass for useful running time.
TIMEOUT = 0.25


def row(name: str, scenarios: int, elapsed: float, seconds: dict[str, float]) -> None:
    shares = " | ".join(f"{seconds[activity] / elapsed:.0%}" for activity in ACTIVITIES)
    print(f"| {name} | {scenarios} | {scenarios / elapsed:.1f} | {shares} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runtime")
    parser.add_argument("--batches", type=int, default=16)
    options = parser.parse_args()
    compiler = find_compiler()
    runtimes = [find_runtime(options.runtime, compiler)]
    print(f"| Way | Scenarios | A second | {' | '.join(ACTIVITIES)} |\n{'|---' * 7}|")
    with open_runner([compiler], runtimes, TIMEOUT) as runner:
        examiner = Examiner(runner, Strictness())
        worker = Fuzzer(examiner, [compiler], runtimes, seed=0, deadline=float("inf"))
        gc.set_threshold(500_000)  # As the command does.
        known: frozenset[Hashable] = frozenset()
        seconds: dict[str, float] = defaultdict(float)
        start = time.perf_counter()
        for number in range(options.batches):
            found = worker.explore(number, known)
            known |= set(found.sightings)
            for activity, spent in found.seconds.items():
                seconds[activity] += spent
        count = options.batches * BATCH_SIZE
        row(f"`fuzz`, {BATCH_SIZE} to a compilation", count, time.perf_counter() - start, seconds)

        runner.seconds.clear()
        start = time.perf_counter()
        for number in range(options.batches):
            with runner.timed("generate"):
                _, scenarios = worker.draw(number, BATCH_SIZE)
            for scenario in scenarios:
                list(examiner.results([scenario], compiler, runtimes))
        row("One to a compilation", count, time.perf_counter() - start, runner.seconds)


if __name__ == "__main__":
    main()
