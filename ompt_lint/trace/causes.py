"""Counts violations that differ only in their ids, threads and lines as one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ompt_lint.trace.requirements import Requirement, Violation

_NUMBERS = re.compile(r"(?<![\w.])-?\d(?:\w|\.\.|, (?=\d)|, …)*")


class Symptom(NamedTuple):
    """A violation's words, with N for each number or list of numbers."""

    requirement: str
    rule: str
    subject: str
    found: str = ""


@dataclass
class Tally:
    symptom: Symptom
    first: Violation
    count: int = 0


class Causes:
    def __init__(self) -> None:
        self._tallies: dict[Symptom, Tally] = {}

    def add(self, violation: Violation) -> None:
        # A habit that is merely unhelpful is one cause, at whichever event it shows.
        subject = (
            violation.subject.split()[0] if violation.requirement.warning else violation.subject
        )
        words = (_NUMBERS.sub("N", text or "") for text in (subject, violation.found))
        symptom = Symptom(violation.requirement.id, violation.rule, *words)
        self._tallies.setdefault(symptom, Tally(symptom, violation)).count += 1

    def forget(self, requirement: Requirement) -> None:
        self._tallies = {s: t for s, t in self._tallies.items() if s.requirement != requirement.id}

    def __iter__(self) -> Iterator[Tally]:
        return iter(self._tallies.values())
