"""Runs a compiled suite: once for the verdicts, and again for a gate or a lock."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ompt_lint.execute.compiling import Program, Refusal
from ompt_lint.execute.examiner import Examiner
from ompt_lint.execute.pace import NATURAL, PACES, Pace
from ompt_lint.execute.results import Result
from ompt_lint.execute.toolchain import Compiler, Runtime
from ompt_lint.model.scenario import Scenario
from ompt_lint.triage.ledger import BuildName, Ledger, Runs
from ompt_lint.triage.lock import Observation
from ompt_lint.triage.ruling import Ruling, ruling_on


@dataclass
class Sitting:
    """`on_result` hears how many runs are done, and of how many."""

    examiner: Examiner
    compiler: Compiler
    suite: Mapping[str, Scenario]
    programs: Mapping[Scenario, Program | Refusal]
    on_result: Callable[[int, int], None] = lambda done, total: None

    def run(self, name: str, runtime: Runtime, pace: Pace = NATURAL) -> Result:
        scenario = self.suite[name]
        return self.examiner.result(scenario, self.programs[scenario], self.compiler, runtime, pace)

    def run_all(self, runtimes: Sequence[Runtime]) -> list[Result]:
        results: list[Result] = []
        for name, runtime in ((name, runtime) for name in self.suite for runtime in runtimes):
            result = self.run(name, runtime)
            results.append(result if result.findings else replace(result, events=()))
            self.on_result(len(results), len(self.suite) * len(runtimes))
        return results

    def ruling(
        self, ledger: Ledger, name: BuildName, results: Sequence[Result], is_whole: bool
    ) -> Ruling:
        runs = [result.observation for result in results]

        def rerun(scenario: str) -> Observation:
            return self.run(scenario, results[0].runtime).observation

        return ruling_on(ledger.gate(name, runs), runs, rerun, is_whole)

    def repeated(self, results: Iterable[Result]) -> Runs:
        """A lock is used under other loads, so it is made of runs whose timing must differ."""
        runs, results = {}, [each for each in results if each.verdict != "error"]
        for result in results:
            name, can_vary = result.scenario.name, result.findings or result.choices
            paces = PACES if can_vary and not result.breaks_the_program else ()
            repeats = (self.run(name, result.runtime, pace) for pace in paces)
            runs[name] = [result.observation, *(each.observation for each in repeats)]
            self.on_result(len(runs), len(results))
        return runs
