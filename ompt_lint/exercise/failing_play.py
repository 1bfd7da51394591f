"""A failure of the tool, with the smallest play known to show it, and what that play needs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ompt_lint.exercise.failures import IN_HANDLER, ToolFailure
from ompt_lint.exercise.play import Play
from ompt_lint.exercise.profile import liberties, profile
from ompt_lint.exercise.script import as_shown
from ompt_lint.findings.finding import Finding, Severity
from ompt_lint.findings.rules import Hit, builtin_rules
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import CALLBACK_PREFIX, Event, describe
from ompt_lint.trace.requirements import selects
from ompt_lint.triage.deviations import deviations

_PHASES = {
    "loading": "while it is loaded",
    "setup": "in the program's setup",
    "ompt_start_tool": "in ompt_start_tool",
    "initialize": "in its initializer",
    IN_HANDLER: "in its signal handler",
    "teardown": "in the program's teardown",
    "finalize": "in its finalizer",
    "exit": "while the process exits",
    "": "outside any callback",
}
_UNDEFINED_BEHAVIOUR = re.compile(r"runtime error: (.{1,200})")


class Rate(NamedTuple):
    """How often one play showed a failure when it was run again."""

    shown: int
    runs: int


@dataclass
class FailingPlay:
    """`events` are those that reached the tool, in words. Before shrinking, they are unknown.

    It `is_explained` once its play has only the liberties and deviations that it needs. Only a
    flaky one has a `rate`, and stands for the `others` that are flaky. `versions` are the OpenMP
    versions that show it, if not all do. `provoked` has, for each real runtime, a scenario on which
    it shows there, or None.
    """

    failure: ToolFailure
    play: Play
    is_explained: bool = False
    is_shrunk: bool = False
    rate: Rate | None = None
    others: Sequence[ToolFailure] = ()
    events: Sequence[str] = ()
    versions: Sequence[str] = ()
    output: str = ""
    samples: int = 0
    provoked: dict[str, str | None] = field(default_factory=dict)
    folder: Path | None = None

    @property
    def key(self) -> tuple[ToolFailure, bool]:
        """A sighting that is only a warning must not hide one that is an error."""
        return self.failure, bool(self.play.caveats)

    @property
    def is_doubtful(self) -> bool:
        return self.failure.rule in ("hang", "memory-growth")

    @property
    def turn(self) -> tuple[int, ...]:
        return bool(self.play.caveats), len(self.play.scenario.steps)

    def as_text(self) -> str:
        return self.play.scenario.to_yaml()

    @property
    def liberties(self) -> list[str]:
        """Those that it is known to need."""
        return self.play.taken if self.is_explained else []

    @property
    def deviations(self) -> list[str]:
        """Those that it is known to need."""
        return sorted(self.play.deviations) if self.is_explained else []

    @property
    def event(self) -> Event | None:
        """The one whose callback failed."""
        incident, events = self.failure.incident, self.play.script.events
        event = events[min(incident.line, len(events) - 1)]
        return as_shown(event) if event["event"] == incident.doing != "finalize" else None

    @property
    def reasons(self) -> list[tuple[str, str]]:
        """The sections that allow what the runtime did, each with its words."""
        return list(dict.fromkeys(self._reasons()))

    def _reasons(self) -> Iterator[tuple[str, str]]:
        incident, event = self.failure.incident, self.event
        if lifetime := profile()["lifetimes"].get(incident.address):
            yield lifetime["section"], lifetime["says"]
        for liberty in map(liberties().__getitem__, self.liberties):
            says = liberty.says
            if callbacks := [name for name, each in self.play.answers if each == liberty.name]:
                says += f" ({', '.join(callbacks)})"
            yield liberty.section, f"{says}, {liberty.caveat}" if liberty.caveat else says
        is_plain = self.is_explained and not (self.liberties or self.deviations or lifetime)
        if event and self.failure.is_fatal and is_plain:
            allowances = (
                each
                for each in profile()["allowances"]
                if selects(each["at"], event)
                and each.get("only_in", self.versions) == self.versions
            )
            if allowance := next(allowances, None):
                yield allowance["section"], allowance["says"]

    def finding(self, tool: Path) -> Finding:
        failure, event = self.failure, self.event
        doing = failure.incident.doing
        where = _PHASES.get(doing) or f"in the callback for {describe(event) if event else doing}"
        details = "".join(f"; {each}" for each in self._details())
        reference = None
        if self.reasons and (failure.is_fatal or failure.rule == "wrong-result"):
            reference = f"OpenMP 6.0 §{self.reasons[0][0]}"
        elif event and failure.is_fatal:
            reference = load_interface(None).events[CALLBACK_PREFIX + doing].reference
        values = {"what": failure.what, "where": where, "details": details}
        at_most: Severity = "warning" if self.play.caveats else "error"
        return located_finding(failure, tool, failure.rule, values, reference, at_most)

    def _details(self) -> Iterator[str]:
        if self.failure.rule == "sanitizer" and (said := _UNDEFINED_BEHAVIOUR.search(self.output)):
            yield said[1]
        if message := self.failure.incident.message:
            yield f"it says '{message}'"
        if self.rate:
            yield f"flaky: it came again in {self.rate.shown} of {self.rate.runs} runs of one play"
        yield from (says for _, says in self.reasons)
        for known in map(deviations().__getitem__, self.deviations):
            yield f"it needs the known deviation {known.id} of {known.versions}: {known.title}"
        if self.play.caveats and not self.is_explained:
            yield "it was not seen in an ordinary play"
        if self.versions:
            yield f"seen with OpenMP {', '.join(self.versions)}"
        for runtime, scenario in self.provoked.items():
            if scenario:
                yield f"{runtime} provokes it in {scenario}"
            elif self.play.deviations:
                yield f"{runtime} did not provoke it"
            else:
                yield f"the specification allows it, and {runtime} did not provoke it"


def located_finding(
    failure: ToolFailure,
    tool: Path,
    rule: str,
    values: Mapping[str, object],
    reference: str | None = None,
    at_most: Severity = "error",
) -> Finding:
    """At the tool's source line if it has debug information, and else at the library."""
    source = failure.source
    path, line = (source.file, source.line) if source and source.file else (str(tool), 1)
    hit = Hit(line or 1, 1, values, reference=reference, at_most=at_most)
    return builtin_rules()[f"exercise/{rule}"].finding(path, hit)
