"""The list of known failures, which lets CI fail on new ones only.

Version 1 names requirements. Version 2 also has what was found at each step and how often, the
warnings, and the scenarios that could not be judged. Version 3 adds the runtime's choices.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import yaml

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.execute.bench import Result
from ompt_lint.execute.known_choices import changed_choices, stored_choices
from ompt_lint.model.judge import Failure
from ompt_lint.spec.data import read_validated
from ompt_lint.trace.events import ALWAYS
from ompt_lint.trace.requirements import Violation, requirements

FORMAT_VERSION = 3
# The whole suite takes about 200 kB for each runtime.
MAX_BYTES = 16 << 20
ANY_NUMBER = "any"
# Stands for the requirement, in a finding that is only a changed choice.
CHOICE = "a choice of the runtime"
# These rules' words hold ids, threads and lines, which differ from run to run.
_UNSTEADY_RULES = (
    "wrong-binding",
    "id-lifetime",
    "mismatched-pair",
    "missing-event",
    "bad-nesting",
)
_ID = re.compile(r"(?<![\w-])[1-9]\d*(?![\w-])")

# For each finding in words, how often it came at each step.
Found = Mapping[str, Mapping[int, int | str] | str]
# The requirement, the step and the words.
Finding = tuple[str, int, str]


@dataclass(frozen=True)
class KnownFailure:
    """The first four are shell-style patterns. Without `found`, any finding is known.

    One that comes `sometimes` is not taken for fixed when a run lacks it.
    """

    scenario: str
    requirement: str = "*"
    runtime: str = "*"
    compiler: str = "*"
    reason: str = ""
    found: Found | None = field(default=None, compare=False)
    sometimes: bool = False

    def applies_to(self, result: Result) -> bool:
        names = (result.scenario.name, result.runtime.name, result.compiler.name)
        patterns = (self.scenario, self.runtime, self.compiler)
        return all(n == p or fnmatchcase(n, p) for n, p in zip(names, patterns, strict=True))

    def covers(self, result: Result, requirement: str) -> bool:
        return self.applies_to(result) and fnmatchcase(requirement, self.requirement)

    def allows(self, words: str, step: int, count: int) -> bool:
        steps = ANY_NUMBER if self.found is None else self.found.get(words, {})
        most = steps if isinstance(steps, str) else steps.get(step, 0)
        return isinstance(most, str) or count <= most


@dataclass(frozen=True)
class Gate:
    """`answers` has, by runtime pattern, the callbacks that were not promised. Others must be."""

    entries: Sequence[KnownFailure] = ()
    sees_warnings: bool = False
    unsupported: Sequence[KnownFailure] | None = None
    answers: Mapping[str, Mapping[str, str]] | None = None
    choices: Mapping[str, Any] = field(default_factory=dict)

    def news(self, result: Result) -> set[Finding]:
        """What one run has that the file does not."""
        found = (self.new_findings(result, failure) for failure in result.findings)
        return self.changes(result).union(*found)

    def new_findings(self, result: Result, failure: Failure) -> set[Finding]:
        if failure.is_warning and not self.sees_warnings:
            return set()
        entries = [entry for entry in self.entries if entry.covers(result, failure.requirement)]
        return {
            (failure.requirement, failure.step.number, words)
            for words, count in tally(failure).items()
            if not any(entry.allows(words, failure.step.number, count) for entry in entries)
            and not any(fnmatchcase(words, each) for each in self._erratic(result))
        }

    def _erratic(self, result: Result) -> Iterator[str]:
        for entry in self.entries:
            requirement = requirements().get(entry.requirement)
            if requirement and requirement.erratic and entry.runtime in ("*", result.runtime.name):
                known = any(fnmatchcase(words, requirement.erratic) for words in entry.found or ())
                yield from [requirement.erratic] * known

    def changes(self, result: Result) -> set[Finding]:
        stored = self.choices.get(result.runtime.name) or self.choices.get("*")
        changed = {(CHOICE, *each) for each in changed_choices(stored, result)} if stored else set()
        return set() if changed and self._is_mended(result) else changed

    def _is_mended(self, result: Result) -> bool:
        """Whether a known failure has gone from the scenario. Its fix may well change more."""
        return any(
            entry.applies_to(result)
            and _always_came(entry.found or {})
            and not any(entry.covers(result, each.requirement) for each in result.findings)
            for entry in self.entries
        )

    def losses(self, result: Result) -> list[str]:
        """What could be judged when the file was written, and now cannot."""
        if self.unsupported is None or self.answers is None:
            return []
        lost = []
        if result.verdict == "unsupported" and not any(
            e.applies_to(result) for e in self.unsupported
        ):
            lost.append(f"can no longer be judged: {result.reason}")
        listed = [each for name, each in self.answers.items() if name in ("*", result.runtime.name)]
        for name, answer in unpromised([result]).items():
            if not any(each.get(name) == answer for each in listed):
                lost.append(f"ompt_set_callback now answers {answer} for {name}")
        return lost


def _always_came(found: Found) -> bool:
    counts = (n for steps in found.values() if not isinstance(steps, str) for n in steps.values())
    return any(count != ANY_NUMBER for count in counts)


def in_words(violation: Violation) -> str:
    """What was found, without what changes between runs."""
    found = "" if violation.wanted and violation.rule == "work-coverage" else violation.found
    if violation.rule == "hang" or violation.rule == "id-lifetime":
        found = found and found.partition(" since line")[0] * (violation.rule != "hang")
    words = ": ".join(filter(None, [violation.subject, found]))
    unsteady = violation.rule in _UNSTEADY_RULES or words.partition(" ")[0].endswith(
        ("_data", "_value")
    )
    prefix = {"missing-event": "missing ", "unexpected-event": "unexpected "}.get(
        violation.rule, ""
    )
    return prefix + (_ID.sub("N", words) if unsteady else words)


def tally(failure: Failure) -> Counter[str]:
    """A gap in a loop counts by its iterations, so that a wider one is worse."""
    counts: Counter[str] = Counter()
    for each in failure.violations:
        counts[in_words(each)] += (each.wanted or {}).get("missing", 1)
    return counts


def _depends_on_placement(result: Result, violation: Violation) -> bool:
    """An ancestor's frames show only on its own thread, and the runtime picks who runs what."""
    steps = result.scenario.steps.values()
    placed = result.scenario.has("task", "taskloop", "single", "sections") or any(
        step["schedule"] not in (None, "static") for step in steps
    )
    return placed and bool(violation.event.get("level"))


def unpromised(results: Iterable[Result]) -> dict[str, str]:
    answers = (item for r in results if r.header for item in r.header.callbacks.items())
    return {name: str(answer) for name, answer in sorted(answers, key=str) if answer != ALWAYS}


def read_gate(path: Path) -> Gate:
    document = read_validated(path, "known-failures", MAX_BYTES)
    entries = [KnownFailure(**entry) for entry in document["failures"]]
    for entry in entries:
        if not any(fnmatchcase(name, entry.requirement) for name in requirements()):
            hint = did_you_mean(entry.requirement, requirements())
            raise InputError(f"no requirement '{entry.requirement}'{hint}", path)
    if document["version"] == 1:
        return Gate(entries)
    listed = document.get("unsupported")
    unsupported = None if listed is None else [KnownFailure(**entry) for entry in listed]
    return Gate(entries, True, unsupported, document.get("answers"), document.get("choices", {}))


def read_known_failures(path: Path) -> list[KnownFailure]:
    return list(read_gate(path).entries)


def known_failures_text(results: Iterable[Result]) -> str:
    """Lists every finding. Where `results` has several runs of a scenario and a finding's count
    differs between them, any count is accepted at each of its steps. Runtimes are named only where
    there are several, since paths move.
    """
    results = list(results)
    several = len({result.runtime for result in results}) > 1

    def owner(result: Result) -> tuple[str, str]:
        return result.scenario.name, result.runtime.name if several else ""

    def entry(scenario: str, runtime: str, **more: Any) -> dict[str, Any]:
        return {"scenario": scenario, **({"runtime": runtime} if runtime else {}), **more}

    runs = Counter(map(owner, results))
    counts: dict[tuple[str, str, str, str, int], list[int]] = defaultdict(list)
    anywhere: set[tuple[str, str, str, str]] = set()
    showing = Counter(
        (*owner(r), name) for r in results for name in {each.requirement for each in r.findings}
    )
    for result in results:
        for failure in result.findings:
            key = *owner(result), failure.requirement
            for words, count in tally(failure).items():
                counts[(*key, words, failure.step.number)].append(count)
            loose = (each for each in failure.violations if _depends_on_placement(result, each))
            anywhere |= {(*key, in_words(each)) for each in loose}
    found: dict[tuple[str, str, str], dict[str, Any]] = defaultdict(dict)
    # Timing can move a finding between steps, so a count that held at one of them was luck.
    varying = {
        where[:4]
        for where, seen in counts.items()
        if len(seen) != runs[where[:2]] or len(set(seen)) > 1
    }
    for (scenario, runtime, requirement, words, step), seen in sorted(counts.items()):
        steps = found[scenario, runtime, requirement].setdefault(words, {})
        steps[step] = ANY_NUMBER if (scenario, runtime, requirement, words) in varying else seen[0]
    for scenario, runtime, requirement, words in anywhere:
        found[scenario, runtime, requirement][words] = ANY_NUMBER
    runtimes = {r.runtime: r.runtime.name if several else "*" for r in results}
    document = {
        "version": FORMAT_VERSION,
        "answers": {
            name: unpromised(r for r in results if r.runtime == runtime)
            for runtime, name in runtimes.items()
        },
        "unsupported": [
            entry(*key) for key in sorted({owner(r) for r in results if r.verdict == "unsupported"})
        ],
        "failures": [
            entry(*key[:2], requirement=key[2], found=value)
            | ({"sometimes": True} if showing[key] < runs[key[:2]] else {})
            for key, value in found.items()
        ],
        "choices": {
            name: stored_choices(r for r in results if r.runtime == runtime)
            for runtime, name in runtimes.items()
        },
    }
    return yaml.dump(
        document, Dumper=yaml.CSafeDumper, sort_keys=False, default_flow_style=None, width=400
    )
