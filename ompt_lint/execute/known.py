"""The list of known failures, which lets CI fail on new ones only."""

from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

import yaml

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.execute.bench import Result
from ompt_lint.spec.data import read_validated
from ompt_lint.trace.requirements import requirements

FORMAT_VERSION = 1


@dataclass(frozen=True)
class KnownFailure:
    """All but `reason` are shell-style patterns."""

    scenario: str
    requirement: str = "*"
    runtime: str = "*"
    compiler: str = "*"
    reason: str = ""

    def applies_to(self, result: Result) -> bool:
        names = (result.scenario.name, result.runtime.name, result.compiler.name)
        patterns = (self.scenario, self.runtime, self.compiler)
        return all(n == p or fnmatchcase(n, p) for n, p in zip(names, patterns, strict=True))

    def covers(self, result: Result, requirement: str) -> bool:
        return self.applies_to(result) and fnmatchcase(requirement, self.requirement)


def read_known_failures(path: Path) -> list[KnownFailure]:
    entries = [
        KnownFailure(**entry) for entry in read_validated(path, "known-failures")["failures"]
    ]
    for entry in entries:
        if not any(fnmatchcase(name, entry.requirement) for name in requirements()):
            hint = did_you_mean(entry.requirement, requirements())
            raise InputError(f"no requirement '{entry.requirement}'{hint}", path)
    return entries


def known_failures_text(results: Iterable[Result]) -> str:
    """Lists every failure. Runtimes are named only where there are several, since paths move."""
    results = list(results)
    several = len({result.runtime for result in results}) > 1
    entries = {
        (result.scenario.name, failure.requirement, result.runtime.name if several else "")
        for result in results
        for failure in result.failures
    }
    failures = [
        {"scenario": scenario, "requirement": requirement, **({"runtime": name} if name else {})}
        for scenario, requirement, name in sorted(entries)
    ]
    document = {"version": FORMAT_VERSION, "failures": failures}
    return yaml.safe_dump(document, sort_keys=False, default_flow_style=None, width=200)
