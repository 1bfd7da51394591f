"""The two things a worker process does: try a batch of scenarios, and shrink a failure."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from ompt_lint.execute.bench import Bench, Result
from ompt_lint.execute.toolchain import Compiler, Runtime
from ompt_lint.fuzz.defect import Defect, describe_defect
from ompt_lint.fuzz.generate import random_scenario
from ompt_lint.fuzz.groups import Group, grouped
from ompt_lint.fuzz.shrink import shrink
from ompt_lint.model.judge import Failure
from ompt_lint.model.scenario import Scenario, build_scenario
from ompt_lint.spec.data import builtin

_CONFIRMING_RUNS = 10
_CONFIRMING_RUNS_OF_A_HANG = 2
_MOST_TRIES = 8
_PATIENCE = 3
_HASTE = 5
_SHRINK_SECONDS = 40


@dataclass
class Yield:
    """What one job found. `errors` has a scenario for each cause that kept one from a verdict."""

    verdicts: Counter[str] = field(default_factory=Counter)
    sightings: Counter[Group] = field(default_factory=Counter)
    defects: list[Defect] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)
    dismissed: list[Group] = field(default_factory=list)
    scenarios: int = 0
    seconds: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Worker:
    """`deadline` is on the clock of time.monotonic."""

    bench: Bench
    compilers: Sequence[Compiler]
    runtimes: Sequence[Runtime]
    seed: int
    deadline: float

    def try_batch(self, number: int, size: int, known: frozenset[Group]) -> Yield:
        """The same seed and number give the same scenarios, whatever else the campaign does."""
        self.bench.seconds.clear()
        with self.bench.timed("generate"):
            compiler, scenarios = self.draw(number, size)
        found = Yield()
        for result in self.bench.results(scenarios, compiler, self.runtimes):
            found.verdicts[result.verdict] += 1
            found.scenarios += result.runtime == self.runtimes[0]
            if result.verdict == "error":
                found.errors.setdefault(result.reason, result.scenario.to_yaml())
            for group, failure in grouped(result).items():
                if group not in known and group not in found.sightings:
                    found.defects.append(describe_defect(group, result, failure, {}))
                found.sightings[group] += 1
            if time.monotonic() > self.deadline and result.runtime == self.runtimes[-1]:
                break
        found.seconds = dict(self.bench.seconds)
        return found

    def draw(self, number: int, size: int) -> tuple[Compiler, list[Scenario]]:
        random, odds = Random(f"{self.seed}/{number}"), builtin("profiles/fuzzing.yaml")
        compiler = self.compilers[number % len(self.compilers)]
        lacking = compiler.lacking()
        if random.random() >= odds["target_batch_chance"]:
            lacking.add("target")
        optimize = random.choice(odds["optimize"])
        names = (f"seed-{self.seed}-{number}-{index}" for index in range(size))
        scenarios = [random_scenario(random, name, lacking, optimize) for name in names]
        # A group's first sighting is the one that gets shrunk.
        return compiler, sorted(scenarios, key=lambda scenario: len(scenario.steps))

    def reduce(self, defect: Defect, seconds: float = _SHRINK_SECONDS) -> Yield:
        """Shrinks the defect's scenario, then counts how often each runtime fails on it."""
        start = time.monotonic()
        stop = min(start + seconds, self.deadline)
        compiler = next(each for each in self.compilers if each.command == defect.compiler)
        runtime = next(each for each in self.runtimes if each.name == defect.runtime)
        scenario = build_scenario(defect.document, "shrunk")
        runs = _CONFIRMING_RUNS_OF_A_HANG if defect.group.kind == "hang" else _CONFIRMING_RUNS

        if defect.group.kind == "hang" and not self._hangs(scenario, compiler, runtime):
            cause = "ran past the time limit once, but finishes when run again with a longer one"
            found = Yield(dismissed=[defect.group], errors={cause: scenario.to_yaml()})
            return replace(found, seconds={"shrink": time.monotonic() - start})

        def repeat(scenario: Scenario, runtimes: Sequence[Runtime], count: int) -> list[Result]:
            return list(self.bench.results([scenario], compiler, list(runtimes) * count))

        evidence = [r for r in repeat(scenario, [runtime], runs // 2) if _failure(defect.group, r)]
        # A failure that depends on timing gets several tries before a candidate is given up.
        tries = 1 if len(evidence) == runs // 2 else _MOST_TRIES

        hasty = replace(self.bench, timeout=self.bench.timeout / _HASTE)

        def first_failing(batch: Sequence[Scenario]) -> Scenario | None:
            for result in hasty.results(batch, compiler, [runtime] * tries):
                if _failure(defect.group, result):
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
        evidence += (r for r in results if r.runtime == runtime and _failure(defect.group, r))
        found = Yield(seconds={"shrink": time.monotonic() - start})
        counts = {each.name: _count(defect.group, results, each) for each in self.runtimes}
        if evidence and (failure := _failure(defect.group, evidence[-1])):
            found.defects.append(describe_defect(defect.group, evidence[-1], failure, counts))
        return found

    def _hangs(self, scenario: Scenario, compiler: Compiler, runtime: Runtime) -> bool:
        """A busy machine can make any run slow."""
        patient = replace(self.bench, timeout=self.bench.timeout * _PATIENCE)
        results = patient.results([scenario], compiler, [runtime] * _CONFIRMING_RUNS)
        return any(
            failure.first.rule == "hang" for result in results for failure in result.failures
        )


def _failure(group: Group, result: Result) -> Failure | None:
    return next((f for other, f in grouped(result).items() if group.is_like(other)), None)


def _count(group: Group, results: Sequence[Result], runtime: Runtime) -> tuple[int, int]:
    judged = [r for r in results if r.runtime == runtime and r.verdict in ("pass", "fail")]
    return sum(bool(_failure(group, result)) for result in judged), len(judged)
