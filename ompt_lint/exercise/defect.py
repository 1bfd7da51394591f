"""A defect of the tool, with the smallest play known to show it, and what makes that play legal."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ompt_lint.exercise.play import Play
from ompt_lint.exercise.profile import liberties, profile
from ompt_lint.exercise.symptoms import Symptom
from ompt_lint.findings.finding import Finding
from ompt_lint.findings.rules import Hit, builtin_rules
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import CALLBACK_PREFIX, Event, describe, spell_out
from ompt_lint.trace.requirements import selects

_PHASES = {
    "loading": "while it is loaded",
    "ompt_start_tool": "in ompt_start_tool",
    "initialize": "in its initializer",
    "finalize": "in its finalizer",
    "exit": "while the process exits",
    "": "outside any callback",
}
_FEW = 3


@dataclass
class Defect:
    """`lines` are those of the script that reached the tool. Before shrinking, they are unknown.

    `versions` are the OpenMP versions that show it, if not all do. `provoked` has, for each real
    runtime, a scenario on which it shows there, or None.
    """

    symptom: Symptom
    play: Play
    is_shrunk: bool = False
    lines: Sequence[int] = ()
    versions: Sequence[str] = ()
    output: str = ""
    provoked: dict[str, str | None] = field(default_factory=dict)
    folder: Path | None = None

    @property
    def event(self) -> Event | None:
        """The one whose callback failed."""
        incident, events = self.symptom.incident, self.play.script.events
        event = events[min(incident.line, len(events) - 1)]
        return event if event["event"] == incident.doing != "finalize" else None

    @property
    def events(self) -> list[str]:
        events = (self.play.script.events[line] for line in self.lines)
        return [f"thread {event['thread']}: {spell_out(event)}" for event in events]

    @property
    def reasons(self) -> list[tuple[str, str]]:
        """The sections that allow what the runtime did, each with its words."""
        return list(dict.fromkeys(self._reasons()))

    def _reasons(self) -> Iterator[tuple[str, str]]:
        incident, event = self.symptom.incident, self.event
        if lifetime := profile()["lifetimes"].get(incident.address):
            yield lifetime["section"], lifetime["says"]
        # Before shrinking, most of many liberties have nothing to do with it.
        for name in self.play.taken if self.is_shrunk or len(self.play.taken) <= _FEW else ():
            if callbacks := [callback for callback, each in self.play.answers if each == name]:
                yield (
                    liberties()[name].section,
                    f"{liberties()[name].says} ({', '.join(callbacks)})",
                )
            else:
                yield liberties()[name].section, liberties()[name].says
        if event and self.symptom.is_fatal and not (self.play.taken or lifetime):
            allowances = (each for each in profile()["allowances"] if selects(each["at"], event))
            if allowance := next(allowances, None):
                yield allowance["section"], allowance["says"]

    def finding(self, tool: Path) -> Finding:
        symptom, event = self.symptom, self.event
        doing = symptom.incident.doing
        where = _PHASES.get(doing) or f"in the callback for {describe(event) if event else doing}"
        values = {"what": symptom.what, "where": where, "details": "".join(self._details())}
        reference = None
        if self.reasons and symptom.is_fatal:
            reference = f"OpenMP 6.0 §{self.reasons[0][0]}"
        elif event and symptom.is_fatal:
            reference = load_interface(None).events[CALLBACK_PREFIX + doing].reference
        return located_finding(symptom, tool, symptom.rule, values, reference)

    def _details(self) -> Iterator[str]:
        yield from (f"; {says}" for _, says in self.reasons)
        if self.versions:
            yield f"; seen with OpenMP {', '.join(self.versions)}"
        for runtime, scenario in self.provoked.items():
            if scenario:
                yield f"; {runtime} provokes it in {scenario}"
            else:
                yield f"; the specification allows it, and {runtime} did not provoke it"


def located_finding(
    symptom: Symptom,
    tool: Path,
    rule: str,
    values: Mapping[str, object],
    reference: str | None = None,
) -> Finding:
    """At the tool's source line if it has debug information, and else at the library."""
    source = symptom.source
    path, line = (source.file, source.line) if source and source.file else (str(tool), 1)
    return builtin_rules()[f"exercise/{rule}"].finding(
        path, Hit(line or 1, 1, values, reference=reference)
    )
