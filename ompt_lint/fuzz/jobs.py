"""The two things a worker process does: try a batch of scenarios, and shrink a failure."""

import time
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from random import Random

from ompt_lint.errors import InputError
from ompt_lint.execute.examiner import Examiner
from ompt_lint.execute.results import Result
from ompt_lint.execute.toolchain import Compiler, Runtime
from ompt_lint.fuzz.defect import Defect, describe_defect
from ompt_lint.fuzz.generate import random_scenario
from ompt_lint.fuzz.groups import cause_with, errors_in, group_of
from ompt_lint.fuzz.shrink import shrink
from ompt_lint.model.scenario import Scenario, build_scenario
from ompt_lint.spec.data import builtin
from ompt_lint.triage.expectations import Entry
from ompt_lint.triage.search import Tally

BATCH_SIZE = 40
_CONFIRMING_RUNS = 10
_CONFIRMING_RUNS_OF_A_HANG = 2
_MOST_TRIES = 8
_PATIENCE = 3
_HASTE = 5
_SHRINK_SECONDS = 40


@dataclass(frozen=True)
class Fuzzer:
    """`deadline` is on the clock of time.monotonic."""

    examiner: Examiner
    compilers: Sequence[Compiler]
    runtimes: Sequence[Runtime]
    seed: int
    deadline: float
    known: Sequence[Entry] = ()

    def explore(self, batch: int, seen: frozenset[Hashable]) -> Tally[Defect]:
        """It counts scenarios, and runs by their verdict."""
        self.examiner.runner.seconds.clear()
        with self.examiner.runner.timed("generate"):
            compiler, scenarios = self.draw(batch, BATCH_SIZE)
        found: Tally[Defect] = Tally()
        for result in self.examiner.results(scenarios, compiler, self.runtimes):
            found.counts[result.verdict] += 1
            found.counts["scenarios"] += result.runtime == self.runtimes[0]
            if result.verdict == "error":
                found.faults.setdefault(result.reason, result.scenario.to_yaml())
            with found.sparing_the_rest(result.scenario.to_yaml):
                self._count(result, seen, found)
            if time.monotonic() > self.deadline and result.runtime == self.runtimes[-1]:
                break
        found.seconds.update(self.examiner.runner.seconds)
        return found

    def _count(self, result: Result, seen: frozenset[Hashable], found: Tally[Defect]) -> None:
        for key, cause in errors_in(result).items():
            construct = group_of(result, cause.first).construct
            accepting = (
                n for n, entry in enumerate(self.known) if entry.accepts(cause.first, construct)
            )
            if (index := next(accepting, None)) is not None:
                found.known[index] += 1
                continue
            found.sightings[key] += 1
            if key not in seen and key not in found.cases:
                found.cases[key] = describe_defect(key, result, cause, {})

    def draw(self, number: int, size: int) -> tuple[Compiler, list[Scenario]]:
        random, odds = Random(f"{self.seed}/{number}"), builtin("profiles/fuzzing.yaml")
        compiler = self.compilers[number % len(self.compilers)]
        lacking = compiler.lacking()
        if random.random() >= odds["target_batch_chance"]:
            lacking.add("target")
        optimize = random.choice(odds["optimize"])
        names = (f"seed-{self.seed}-{number}-{index}" for index in range(size))
        scenarios = [random_scenario(random, name, lacking, optimize) for name in names]
        # A cause's first sighting is the one that gets shrunk.
        return compiler, sorted(scenarios, key=lambda scenario: len(scenario.steps))

    def shrink(self, case: Defect) -> Defect | None:
        """Shrinks the defect's scenario, then counts how often each runtime fails on it."""
        defect, stop = case, min(time.monotonic() + _SHRINK_SECONDS, self.deadline)
        compiler = next(each for each in self.compilers if each.command == defect.compiler)
        runtime = next(each for each in self.runtimes if each.name == defect.runtime)
        scenario = build_scenario(defect.document, "shrunk")
        runs = _CONFIRMING_RUNS_OF_A_HANG if defect.group.kind == "hang" else _CONFIRMING_RUNS

        if defect.group.kind == "hang" and not self._hangs(scenario, compiler, runtime):
            raise InputError("ran past the time limit once, but finishes with a longer one")

        def repeat(scenario: Scenario, runtimes: Sequence[Runtime], count: int) -> list[Result]:
            return list(self.examiner.results([scenario], compiler, list(runtimes) * count))

        evidence = [r for r in repeat(scenario, [runtime], runs // 2) if cause_with(defect.key, r)]
        # A failure that depends on timing gets several tries before a candidate is given up.
        tries = 1 if len(evidence) == runs // 2 else _MOST_TRIES

        hasty = self.examiner.with_timeout(1 / _HASTE)

        def first_failing(batch: Sequence[Scenario]) -> Scenario | None:
            for result in hasty.results(batch, compiler, [runtime] * tries):
                if cause_with(defect.key, result):
                    # Only the whole time limit shows a hang.
                    evidence.extend([result] if defect.group.kind != "hang" else [])
                    return result.scenario
                if time.monotonic() > stop:
                    break
            return None

        scenario = shrink(
            scenario, scenario.steps[defect.step], first_failing, lambda: time.monotonic() < stop
        )
        results = repeat(scenario, self.runtimes, runs)
        evidence += (r for r in results if r.runtime == runtime and cause_with(defect.key, r))
        counts = {each.name: _failed_runs(defect.key, results, each) for each in self.runtimes}
        if evidence and (cause := cause_with(defect.key, evidence[-1])):
            return describe_defect(defect.key, evidence[-1], cause, counts)
        return defect

    def _hangs(self, scenario: Scenario, compiler: Compiler, runtime: Runtime) -> bool:
        """A busy machine can make any run slow."""
        patient = self.examiner.with_timeout(_PATIENCE)
        results = patient.results([scenario], compiler, [runtime] * _CONFIRMING_RUNS)
        return any(
            failure.first.rule == "hang" for result in results for failure in result.failures
        )


def _failed_runs(key: Hashable, results: Sequence[Result], runtime: Runtime) -> tuple[int, int]:
    judged = [r for r in results if r.runtime == runtime and r.verdict in ("pass", "fail")]
    return sum(bool(cause_with(key, result)) for result in judged), len(judged)
