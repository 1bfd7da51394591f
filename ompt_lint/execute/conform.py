"""`conform`: runs a suite of scenarios on real runtimes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.execute.bench import DEFAULT_TIMEOUT, NO_TOOL, Result, open_bench
from ompt_lint.execute.known import KnownFailure, read_known_failures
from ompt_lint.execute.toolchain import Compiler, Runtime, find_compiler, find_runtimes
from ompt_lint.model.judge import Failure
from ompt_lint.model.scenario import Scenario, builtin_suite, load_scenarios
from ompt_lint.trace.requirements import Strictness


@dataclass(frozen=True)
class Conformance:
    compiler: Compiler
    runtimes: Sequence[Runtime]
    strictness: Strictness
    results: Sequence[Result]
    known: Sequence[KnownFailure] = ()

    def is_known(self, result: Result, failure: Failure) -> bool:
        return any(entry.covers(result, failure.requirement) for entry in self.known)

    def is_new(self, result: Result) -> bool:
        return any(not self.is_known(result, failure) for failure in result.failures)

    def fixed(self) -> list[KnownFailure]:
        """Entries whose scenarios were judged and did not fail in that way."""
        judged = [result for result in self.results if result.verdict in ("pass", "fail")]
        return [
            entry
            for entry in self.known
            if any(map(entry.applies_to, judged))
            and not any(entry.covers(r, f.requirement) for r in judged for f in r.failures)
        ]

    def unjudged_runtimes(self) -> list[Runtime]:
        """Runtimes that never started the tool. For them, a quiet report would say nothing."""
        started = {result.runtime for result in self.results if result.header}
        silent = {result.runtime for result in self.results if result.reason == NO_TOOL}
        return [runtime for runtime in self.runtimes if runtime in silent - started]

    def exit_status(self) -> int:
        if self.unjudged_runtimes() or any(result.verdict == "error" for result in self.results):
            return 2
        return int(any(map(self.is_new, self.results)))


def run_suite(
    runtimes: Sequence[str | Path] = (),
    *,
    scenarios: Sequence[Path] = (),
    select: Sequence[str] = (),
    compiler: str | None = None,
    version: str | None = None,
    pedantic: bool = False,
    known: Path | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    on_result: Callable[[int, int], None] | None = None,
) -> Conformance:
    """Without `runtimes`, the system's; without `scenarios`, the built-in suite.

    `select` takes names, folders of names and shell-style patterns. `on_result` hears how many
    runs are done, and of how many.
    """
    suite = _selected(load_scenarios(scenarios) if scenarios else builtin_suite(), select)
    entries = read_known_failures(known) if known else []
    tools, strictness = find_compiler(compiler), Strictness(version, pedantic)
    chosen = find_runtimes(runtimes, tools)
    results = []
    with open_bench([tools], chosen, strictness, timeout) as bench:
        for result in bench.results(suite, tools, chosen):
            # Only a failure's events are shown.
            results.append(result if result.failures else replace(result, events=()))
            if on_result:
                on_result(len(results), len(suite) * len(chosen))
    return Conformance(tools, chosen, strictness, results, entries)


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
