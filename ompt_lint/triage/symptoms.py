"""Counts the violations of one run that have one signature, and knows the setting of the run."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Reversible, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from ompt_lint.findings.finding import Severity
from ompt_lint.trace.events import Event, Header
from ompt_lint.trace.inquiry import inquiry_records
from ompt_lint.trace.state.circumstances import circumstances
from ompt_lint.trace.violations import Violation
from ompt_lint.triage.signature import Signature, exact_value, signature_of, weight

Facts = Mapping[str, Any]
_MOST_EPISODES = 4096
_EARLIER_EVENTS = 3


@dataclass(frozen=True)
class Setting:
    """What a run had, beside its violations.

    `shapes` are its kinds of event. `families` are the compilers that may have made its code; any,
    if there are none. A scenario has `steps`: for each, its facts and those of the steps around it.
    `last_words` are what a runtime printed before it died.
    """

    shapes: Sequence[Facts] = ()
    families: frozenset[str] = frozenset()
    steps: Mapping[int, Sequence[Facts]] = field(default_factory=dict)
    scenario: str = ""
    runtime: str = ""
    compiler: str = ""
    last_words: str = ""


@dataclass(eq=False)
class Symptom:
    """`within` are the circumstances of the task concerned, and `step` is a scenario's.

    `values` counts the exact wrong values, and `episodes` has the outermost regions with any.
    `evidence` has the events that led to the first.
    """

    signature: Signature
    within: frozenset[str]
    step: int
    first: Violation
    count: int = 0
    values: Counter[str] = field(default_factory=Counter)
    episodes: set[int] = field(default_factory=set)
    evidence: Sequence[Event] = ()

    @property
    def severity(self) -> Severity:
        return self.first.requirement.severity


class Symptoms:
    """Its size follows the kinds of violation, and not their number."""

    def __init__(self, violations: Iterable[Violation] = ()) -> None:
        self._symptoms: dict[tuple[Signature, frozenset[str], int], Symptom] = {}
        for violation in violations:
            self.add(violation)

    def add(self, violation: Violation, recent: Reversible[Event] = ()) -> None:
        event = violation.event
        within = circumstances(violation.stay or event.get("stay"))
        key = signature_of(violation), within, event.get("step", 0)
        if not (symptom := self._symptoms.get(key)):
            symptom = self._symptoms[key] = Symptom(*key, violation)
            symptom.evidence = _leading_to(violation, recent)
        symptom.count += 1
        if "step" in event:
            symptom.values[exact_value(violation)] += weight(violation)
        if len(symptom.episodes) < _MOST_EPISODES:
            symptom.episodes.add(event.get("episode", 0))

    def __iter__(self) -> Iterator[Symptom]:
        return iter(self._symptoms.values())


def _leading_to(violation: Violation, recent: Reversible[Event]) -> list[Event]:
    """Its event after its thread's last callbacks, the one that it is at odds with, and the one at
    which it came to light.
    """
    event = violation.event
    own = (
        each
        for each in reversed(recent)
        if each["thread"] == event.get("thread")
        and each.get("line", 0) < violation.line
        and each["event"] not in inquiry_records()
    )
    cited = (each for each in reversed(recent) if each.get("line", 0) == violation.earlier_line)
    shown = *islice(own, _EARLIER_EVENTS), *cited, event, *islice(reversed(recent), 1)
    chosen = {each.get("line", 0): each for each in shown}
    return [chosen[line] for line in sorted(chosen)]


def families_in(header: Header, shapes: Iterable[Facts]) -> frozenset[str]:
    """From the runtime functions that the program's modules call, or else from its events."""
    if known := {family for module in header.modules for family in module.families.split()}:
        return frozenset(known)
    # gcc's code has the program call every region's code; that of others, only a serialized one's.
    teams = (each["flags"] for each in shapes if each["event"] == "parallel_begin")
    by_runtime = any(
        {"ompt_parallel_invoker_runtime", "ompt_parallel_team"} <= set(each) for each in teams
    )
    has_league = any("ompt_parallel_league" in each.get("flags", ()) for each in shapes)
    return frozenset({"clang", "flang"} if by_runtime and not has_league else ())
