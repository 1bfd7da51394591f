"""`conform`: runs a suite of scenarios on real runtimes."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.execute.compiling import OFFLOAD_LIBRARY
from ompt_lint.execute.examiner import Examiner
from ompt_lint.execute.launcher import Launcher
from ompt_lint.execute.results import NO_TOOL, Result
from ompt_lint.execute.runner import DEFAULT_TIMEOUT, open_runner
from ompt_lint.execute.sitting import Sitting
from ompt_lint.execute.toolchain import (
    Compiler,
    Runtime,
    c_compiler_for,
    find_compiler,
    find_offload,
    find_runtimes,
)
from ompt_lint.model.judge.failures import Failure, name_at_fault
from ompt_lint.model.scenario import Scenario, builtin_suite, load_scenarios
from ompt_lint.trace.events import CALLBACK_PREFIX
from ompt_lint.trace.inquiry.names import full_names
from ompt_lint.trace.requirements import Strictness
from ompt_lint.triage.causes import Cause, causes_of
from ompt_lint.triage.consequences import Sighting
from ompt_lint.triage.deviations import foreign_scenarios
from ompt_lint.triage.gate import News
from ompt_lint.triage.ledger import BuildName, Ledger, read_ledger
from ompt_lint.triage.ruling import Ruling


@dataclass(frozen=True)
class Conformance:
    """With known causes, each runtime has a ruling. `updated` is not yet written.

    `suite_size` counts the scenarios before any were selected. With a `focus`, only the causes that
    touch those callbacks and entry points count.
    """

    compiler: Compiler
    runtimes: Sequence[Runtime]
    strictness: Strictness
    results: Sequence[Result]
    rulings: Mapping[Runtime, Ruling] = field(default_factory=dict)
    updated: Ledger | None = None
    suite_size: int = 0
    options: Mapping[str, str] = field(default_factory=dict)
    focus: frozenset[str] = frozenset()
    launcher: Launcher | None = None
    date: datetime = field(default_factory=lambda: datetime.now(UTC))

    @cached_property
    def causes(self) -> Mapping[Runtime, Sequence[Cause]]:
        """The worst comes first."""
        found = {
            runtime: causes_of(each for r in self.results_of(runtime) for each in r.sightings)
            for runtime in self.runtimes
        }
        return {
            runtime: list(filter(self._is_in_focus, causes)) for runtime, causes in found.items()
        }

    def _is_in_focus(self, cause: Cause) -> bool:
        return not self.focus or not self.focus.isdisjoint(self.names_spoiled_by(cause))

    def names_spoiled_by(self, cause: Cause) -> set[str]:
        """The callbacks and entry points that it makes wrong, by their full names."""
        names = (
            {CALLBACK_PREFIX + name for name in cause.deviation.callbacks}
            if cause.deviation
            else set()
        )
        roots = (each.root for each in cause.sightings if each.symptom.severity == cause.severity)
        return names.union(filter(None, (name_at_fault(each.first) for each in roots)))

    def errors_in(self, result: Result) -> list[Cause]:
        errors = (each for each in result.sightings if each.symptom.severity == "error")
        return list(dict.fromkeys(filter(None, map(self._causes_by_sighting.get, errors))))

    @cached_property
    def _causes_by_sighting(self) -> Mapping[Sighting, Cause]:
        return {
            s: cause for causes in self.causes.values() for cause in causes for s in cause.sightings
        }

    @cached_property
    def offload_libraries(self) -> list[str]:
        """Those that the programs really loaded."""
        modules = (m.path for r in self.results if r.header for m in r.header.modules)
        return sorted({os.path.realpath(m) for m in set(modules) if OFFLOAD_LIBRARY in m})

    def results_of(self, runtime: Runtime) -> list[Result]:
        return [result for result in self.results if result.runtime == runtime]

    def result_with(self, sighting: Sighting) -> Result:
        return self._results_by_sighting[sighting]

    @cached_property
    def _results_by_sighting(self) -> Mapping[Sighting, Result]:
        return {each: result for result in self.results for each in result.sightings}

    def news(self, result: Result) -> Sequence[News]:
        ruling = self.rulings.get(result.runtime)
        return ruling.news.get(result.scenario.name, ()) if ruling else ()

    def is_new_cause(self, runtime: Runtime, cause: Cause) -> bool:
        return runtime not in self.rulings or bool(self.rulings[runtime].news_of(cause))

    def is_known(self, result: Result, failure: Failure) -> bool:
        ruling, own = self.rulings.get(result.runtime), result.sightings_of(failure)
        is_news = any(each.sighting in own for each in self.news(result))
        return ruling is not None and not is_news and all(map(ruling.gate.entry_for, own))

    def stops(self, result: Result) -> bool:
        """Whether it makes the exit status 1."""
        return bool(self.news(result) if self.rulings else self.errors_in(result))

    @cached_property
    def stopping(self) -> list[Result]:
        return list(filter(self.stops, self.results))

    def unjudged_runtimes(self) -> list[Runtime]:
        """Runtimes that never started the tool. For them, a quiet report would say nothing."""
        started = {r.runtime for r in self.results if r.header and r.header.about.get("library")}
        silent = {result.runtime for result in self.results if result.reason == NO_TOOL}
        return [runtime for runtime in self.runtimes if runtime in silent - started]

    def exit_status(self, fail_on_stale: bool = False) -> int:
        verdicts = {result.verdict for result in self.results}
        if self.unjudged_runtimes() or "error" in verdicts:
            return 2
        is_stale = fail_on_stale and any(ruling.gone for ruling in self.rulings.values())
        if is_stale or self.stopping:
            return 1
        return 2 if verdicts == {"unsupported"} else 0


def run_suite(
    runtimes: Sequence[str | Path] = (),
    *,
    scenarios: Sequence[str | Path] = (),
    select: Sequence[str] = (),
    compiler: str | None = None,
    version: str | None = None,
    pedantic: bool = False,
    known: str | Path | None = None,
    update: str | Path | None = None,
    prune: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
    on_result: Callable[[int, int], None] = lambda done, total: None,
    language: str = "c",
    offload: str | Path | None = None,
    uses: Iterable[str] = (),
    cflags: str = "",
    compiler_profile: str | Path | None = None,
    launcher: str | None = None,
    offload_target: str = "",
) -> Conformance:
    """Without `runtimes`, the system's; without `scenarios`, the built-in suite.

    `select` takes names, folders of names and shell-style patterns. `on_result` hears how many
    runs are done, and of how many. The result's `updated` is the file `update` with this run's
    causes accepted, or with `prune` the file `known` without those that have gone. `uses` names the
    callbacks and entry points to report on.
    """
    profiles = Path(compiler_profile) if compiler_profile else None
    tools = find_compiler(compiler, language, cflags, profiles, offload_target)
    strictness = Strictness(version, pedantic)
    starter = Launcher.named(launcher) if launcher else None
    whole = load_scenarios(map(Path, scenarios)) if scenarios else builtin_suite_for(tools)
    suite = {scenario.name: scenario for scenario in _selected(whole, select)}
    focus = full_names(uses)
    if focus and (known or update):
        raise InputError("a gate is about all causes, so it goes with neither --uses nor --tool")
    ledger = read_ledger(Path(known)) if known else None
    updated = read_ledger(Path(update), may_be_new=True) if update else None
    if prune and known:
        updated = read_ledger(Path(known))
    chosen = find_runtimes(runtimes, c_compiler_for(tools))
    rulings = {}
    with (
        open_runner([tools], chosen, timeout, find_offload(offload), starter) as runner,
        TemporaryDirectory(dir=runner.folder) as folder,
    ):
        programs = runner.compile(list(suite.values()), tools, Path(folder))
        sitting = Sitting(Examiner(runner, strictness), tools, suite, programs, on_result)
        results = sitting.run_all(chosen)
        for runtime in chosen:
            own = [result for result in results if result.runtime == runtime]
            name = BuildName(runtime.name, tools.family, len(chosen) == 1 and not runtime.is_named)
            if ledger:
                rulings[runtime] = sitting.ruling(ledger, name, own, len(suite) == len(whole))
            if updated and prune:
                ruling = rulings[runtime]
                mended = [r for r in own if ruling.can_be_locked_again(r.observation)]
                gone = {entry.position for entry in ruling.gone}
                entries = [each for each in updated.expectations.entries if each.position in gone]
                updated.prune(name, sitting.repeated(mended), entries)
            elif updated:
                updated.accept(name, sitting.repeated(own), [each.name for each in whole])
    given = {"select": " ".join(select), "known": known, "offload": offload, "spec": version}
    given |= {"compiler-profile": compiler_profile, "offload-target": offload_target}
    given["uses"] = ",".join(sorted(name.removeprefix(CALLBACK_PREFIX) for name in focus))
    options = {name: str(value) for name, value in given.items() if value}
    return Conformance(
        tools, chosen, strictness, results, rulings, updated, len(whole), options, focus, starter
    )


def builtin_suite_for(compiler: Compiler) -> list[Scenario]:
    foreign = foreign_scenarios(compiler.family)
    return [scenario for scenario in builtin_suite() if scenario.name not in foreign]


def _selected(suite: list[Scenario], patterns: Sequence[str]) -> list[Scenario]:
    chosen = set()
    for pattern in patterns:
        forms = (pattern, pattern.rstrip("/") + "/*")
        named = {s for s in suite if any(fnmatchcase(s.name, form) for form in forms)}
        if not named:
            hint = did_you_mean(pattern, (scenario.name for scenario in suite))
            raise InputError(f"no scenario matches '{pattern}'{hint}")
        chosen |= named
    return [scenario for scenario in suite if not patterns or scenario in chosen]
