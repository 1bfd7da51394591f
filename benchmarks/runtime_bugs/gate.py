"""The built-in suite and its gate. Only the scenarios that reach a bug's line are run again."""

import os
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import patch

from ompt_lint.blame.blamed import Blamed
from ompt_lint.blame.sources import Sources
from ompt_lint.execute.conform import Conformance, builtin_suite_for
from ompt_lint.execute.examiner import Examiner
from ompt_lint.execute.reproducer.folder import tried_reproducer
from ompt_lint.execute.results import Result
from ompt_lint.execute.runner import open_runner
from ompt_lint.execute.sitting import Sitting
from ompt_lint.execute.toolchain import find_compiler, find_runtime
from ompt_lint.fuzz.smallest import smallest
from ompt_lint.trace.requirements import Strictness
from ompt_lint.triage.causes import Cause, causes_of
from ompt_lint.triage.ledger import BuildName, Ledger, read_ledger
from ompt_lint.triage.ruling import Ruling
from runtime_bugs.lit import reached

_TIMEOUT = 3
# Each hang costs the whole time limit.
_MOST_HANGS = 6


@dataclass(frozen=True)
class Catch:
    """`causes` are the new ones. `other` is any news that has no cause, such as a choice."""

    causes: list[Cause]
    other: list[str]
    results: list[Result]
    ruling: Ruling

    def __bool__(self) -> bool:
        return bool(self.causes or self.other)

    def __str__(self) -> str:
        return ", ".join([*(cause.id for cause in self.causes), *self.other[:1]])[:300]


class Conform:
    def __init__(self, stack: ExitStack, work: Path, command: str) -> None:
        compiler = find_compiler(command)
        self._runtime = find_runtime(work / "build/runtime/src/libomp.so", compiler)
        self._name = BuildName(self._runtime.name, compiler.family, is_default=True)
        runner = stack.enter_context(open_runner([compiler], [self._runtime], _TIMEOUT))
        suite = {each.name: each for each in builtin_suite_for(compiler)}
        programs = runner.compile(list(suite.values()), compiler, runner.folder)
        self._plain = Sitting(Examiner(runner, Strictness()), compiler, suite, programs)
        folder = Path(mkdtemp(dir=runner.folder))
        noting = self._with(PLANTED_HITS=str(folder))
        self._reach: dict[str, set[int]] = {}
        self._results: dict[str, Result] = {}
        for name in suite:
            self._results[name] = noting.run(name, self._runtime)
            self._reach[name] = reached(folder)
        path = work / f"known-{compiler.family}.yaml"
        if not path.exists():
            ledger = read_ledger(path, may_be_new=True)
            ledger.accept(self._name, self._plain.repeated(self._results.values()), list(suite))
            ledger.write()
        self._ledger = read_ledger(path)

    def reaches(self, bug: int) -> bool:
        return any(bug in lines for lines in self._reach.values())

    def catch(self, bug: int) -> Catch:
        planted, results, hangs = self._with(PLANTED_BUG=str(bug)), [], 0
        for name in (name for name, lines in self._reach.items() if bug in lines):
            results.append(planted.run(name, self._runtime))
            hangs += (
                any(f.first.rule == "hang" for f in results[-1].failures) and "known/" not in name
            )
            if hangs == _MOST_HANGS:
                break
        ruling = self._ruling(planted, self._ledger, results)
        # What also shows without the bug is no catch.
        again = [self._plain.run(name, self._runtime) for name in ruling.news]
        noise = {n.topic for run in again for n in ruling.gate.news(run.observation)}
        for news in ruling.news.values():
            news[:] = [each for each in news if each.topic not in noise]
        causes = causes_of(each for result in results for each in result.sightings)
        other = [
            f"{n}: {e.kind} {e.key}"
            for n, news in ruling.news.items()
            for e in news
            if not e.sighting
        ]
        other += (f"{r.scenario.name}: {r.reason}" for r in results if r.verdict == "error")
        return Catch([cause for cause in causes if ruling.news_of(cause)], other, results, ruling)

    def stops_the_fix(self, bug: int, catch: Catch) -> str:
        """With the gate written on the bug, what it says once the bug is switched off."""
        planted, ledger = self._with(PLANTED_BUG=str(bug)), deepcopy(self._ledger)
        gate = catch.ruling.gate
        # For the other scenarios, the lock of the build without a bug would be written again.
        changed = [
            r for r in catch.results if gate.news(r.observation) or gate.has_improved(r.observation)
        ]
        ledger.accept(self._name, planted.repeated(changed), list(self._results))
        fixed = [self._plain.run(result.scenario.name, self._runtime) for result in changed]
        news = self._ruling(self._plain, ledger, fixed).news
        return next((f"{name}: {each[0].kind} {each[0].key}" for name, each in news.items()), "")

    def suspected_files(self, catch: Catch, sources: Sources | None) -> list[str]:
        """Of the first three places of the worst new cause."""
        sitting, rulings = self._plain, {self._runtime: catch.ruling}
        results = list(
            (self._results | {each.scenario.name: each for each in catch.results}).values()
        )
        report = Blamed(
            sitting.compiler, [self._runtime], Strictness(), results, rulings, sources=sources
        )
        suspects = report.suspects(self._runtime, catch.causes[0])[:3]
        return [Path(each.spot.path or "").name for each in suspects]

    def lit_tests(self, bug: int = 0, catch: Catch | None = None) -> dict[str, str | None]:
        """For the worst new error of a catch, or else for each error without a bug."""
        sitting = self._with(PLANTED_BUG=str(bug)) if catch else self._plain
        results = catch.results if catch else list(self._results.values())
        report = Conformance(sitting.compiler, [self._runtime], Strictness(), results, {})
        # A known deviation that a bug makes worse is still there without the bug.
        own = [each for each in catch.causes if not each.deviation][:1] if catch else []
        causes = own if catch else report.causes[self._runtime]
        errors = [each for each in causes if each.severity == "error"]
        small = [smallest(sitting.examiner, report.result_with(c.first), c) for c in errors]
        with patch.dict(os.environ, {"PLANTED_BUG": str(bug)} if catch else {}):
            return {cause.id: tried_reproducer(result, cause).lit_test for result, cause in small}

    def _ruling(self, sitting: Sitting, ledger: Ledger, results: list[Result]) -> Ruling:
        whole = self._results | {result.scenario.name: result for result in results}
        return sitting.ruling(ledger, self._name, list(whole.values()), is_whole=True)

    def _with(self, **variables: str) -> Sitting:
        runner = self._plain.examiner.runner
        environments = {self._runtime: {**runner.environments[self._runtime], **variables}}
        examiner = replace(self._plain.examiner, runner=replace(runner, environments=environments))
        return replace(self._plain, examiner=examiner)
