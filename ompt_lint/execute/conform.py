"""`conform`: runs a suite of scenarios on real runtimes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.execute.bench import DEFAULT_TIMEOUT, NO_TOOL, Result, open_bench
from ompt_lint.execute.known import Finding as Finding
from ompt_lint.execute.known import Gate, KnownFailure, read_gate
from ompt_lint.execute.pace import varied_paces
from ompt_lint.execute.toolchain import (
    Compiler,
    Runtime,
    c_compiler_for,
    find_compiler,
    find_offload,
    find_runtimes,
)
from ompt_lint.model.judge import RUN_RULES, Failure
from ompt_lint.model.scenario import Scenario, builtin_suite, load_scenarios
from ompt_lint.trace.requirements import Strictness

# Timing changes some findings. A gate of version 2 or later runs the scenario again, and a new
# finding stands if it comes back often enough.
RERUNS, RERUNS_THAT_CONFIRM = 4, 3


@dataclass(frozen=True)
class Conformance:
    """`repeats` are further runs of scenarios with findings or choices. `unsteady` has, by scenario
    and runtime, what was new and did not come back when run again. `suite_size` counts the
    scenarios before any were selected.
    """

    compiler: Compiler
    runtimes: Sequence[Runtime]
    strictness: Strictness
    results: Sequence[Result]
    known: Sequence[KnownFailure] = ()
    gate: Gate | None = None
    repeats: Sequence[Result] = ()
    unsteady: Mapping[tuple[str, Runtime], set[Finding]] = field(default_factory=dict)
    suite_size: int = 0
    options: Mapping[str, str] = field(default_factory=dict)
    date: datetime = field(default_factory=lambda: datetime.now(UTC))

    @property
    def _gate(self) -> Gate:
        return self.gate or Gate(self.known)

    def is_known(self, result: Result, failure: Failure) -> bool:
        seen = self._gate.sees_warnings or not failure.is_warning
        return seen and not self._gate.new_findings(result, failure)

    def stops(self, result: Result, failure: Failure) -> bool:
        """Whether it makes the exit status 1."""
        return bool(self._gate.new_findings(result, failure) - self._excused(result))

    def _excused(self, result: Result) -> set[Finding]:
        return self.unsteady.get((result.scenario.name, result.runtime), set())

    def losses(self, result: Result) -> list[str]:
        """What stops the gate, and is no finding."""
        changes = sorted(self._gate.changes(result) - self._excused(result))
        steps, root = result.scenario.steps, result.scenario.root
        changed = (f"{steps.get(n, root).path}: {words} ({what})" for what, n, words in changes)
        return [*self._gate.losses(result), *changed]

    def is_new(self, result: Result) -> bool:
        return bool(self.losses(result)) or any(self.stops(result, f) for f in result.findings)

    def fixed(self) -> list[KnownFailure]:
        """Entries whose scenarios were judged and did not fail in that way."""
        judged = [result for result in self.results if result.verdict in ("pass", "fail")]
        applying = ((e, [r for r in judged if e.applies_to(r)]) for e in self.known)
        return [
            entry
            for entry, results in applying
            if results
            and not entry.sometimes
            and not any(entry.covers(r, f.requirement) for r in results for f in r.findings)
        ]

    def unjudged_runtimes(self) -> list[Runtime]:
        """Runtimes that never started the tool. For them, a quiet report would say nothing."""
        started = {r.runtime for r in self.results if r.header and r.header.about.get("library")}
        silent = {result.runtime for result in self.results if result.reason == NO_TOOL}
        return [runtime for runtime in self.runtimes if runtime in silent - started]

    def exit_status(self) -> int:
        verdicts = {result.verdict for result in self.results}
        if self.unjudged_runtimes() or "error" in verdicts:
            return 2
        return 1 if any(map(self.is_new, self.results)) else 2 if verdicts == {"unsupported"} else 0


def run_suite(
    runtimes: Sequence[str | Path] = (),
    *,
    scenarios: Sequence[str | Path] = (),
    select: Sequence[str] = (),
    compiler: str | None = None,
    version: str | None = None,
    pedantic: bool = False,
    known: str | Path | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    on_result: Callable[[int, int], None] | None = None,
    language: str = "c",
    offload: str | Path | None = None,
    repeats: int = 0,
) -> Conformance:
    """Without `runtimes`, the system's; without `scenarios`, the built-in suite.

    `select` takes names, folders of names and shell-style patterns. `on_result` hears how many
    runs are done, and of how many. A scenario with findings or choices runs `repeats` more times,
    with its timing changed.
    """
    whole = load_scenarios(map(Path, scenarios)) if scenarios else builtin_suite()
    suite, gate = _selected(whole, select), read_gate(Path(known)) if known else Gate()
    tools, strictness = find_compiler(compiler, language), Strictness(version, pedantic)
    chosen = find_runtimes(runtimes, c_compiler_for(tools))
    results: list[Result] = []
    repeated: list[Result] = []
    unsteady = {}
    with (
        open_bench([tools], chosen, strictness, timeout, find_offload(offload)) as bench,
        TemporaryDirectory(dir=bench.folder) as folder,
    ):
        programs = bench.compile(suite, tools, Path(folder))
        for scenario in suite:
            for runtime in chosen:
                again = partial(bench.run, scenario, programs[scenario], tools, runtime)
                result = again()
                # Only a failure's events are shown.
                results.append(result if result.failures else replace(result, events=()))
                if (result.findings or result.choices) and not _is_certain(result):
                    repeated += (replace(again(pace), events=()) for pace in varied_paces(repeats))
                    unsteady[scenario.name, runtime] = unsteady_findings(gate, result, again)
                if on_result:
                    on_result(len(results), len(suite) * len(chosen))
    given = {"select": " ".join(select), "known": known, "offload": offload, "spec": version}
    options = {name: str(value) for name, value in given.items() if value}
    return Conformance(
        tools,
        chosen,
        strictness,
        results,
        gate.entries,
        gate,
        repeated,
        unsteady,
        len(whole),
        options,
    )


def _is_certain(result: Result) -> bool:
    return any(failure.first.rule in RUN_RULES for failure in result.failures)


def unsteady_findings(gate: Gate, result: Result, again: Callable[[], Result]) -> set[Finding]:
    """What is new to a gate of version 2 or later, and does not come back when run again."""
    doubtful = gate.sees_warnings and not _is_certain(result)
    returns = dict.fromkeys(gate.news(result) if doubtful else (), 0)
    for done in range(RERUNS):
        best = max(returns.values(), default=-RERUNS)
        if best >= RERUNS_THAT_CONFIRM or best + RERUNS - done < RERUNS_THAT_CONFIRM:
            break
        rerun = again()
        # A run that dies excuses nothing.
        for each in returns.keys() if _is_certain(rerun) else gate.news(rerun) & returns.keys():
            returns[each] += 1
    return {each for each, count in returns.items() if count < RERUNS_THAT_CONFIRM}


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
