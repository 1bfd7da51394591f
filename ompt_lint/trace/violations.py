"""One way in which a trace breaks a requirement. It is fields; `wording` makes the prose."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ompt_lint.trace.events import Event
from ompt_lint.trace.requirements import Requirement, requirements
from ompt_lint.trace.state.objects import Stay

# These are about the program's run, and not about any event.
ABORTING_RULES = ("crash", "hang")
RUN_RULES = (*ABORTING_RULES, "wrong-result")
ID_RULES = ("wrong-binding", "id-lifetime", "mismatched-pair")


class Term(NamedTuple):
    """A value that no event holds, such as "another task". spec/wording.yaml has its words."""

    name: str
    values: Mapping[str, Any] = {}


class Accepted(NamedTuple):
    """Every value that this part of a selector takes."""

    wanted: Any


UNSAID = Term("")


@dataclass(frozen=True, slots=True)
class Violation:
    """`event` is where it shows, and `problem` says what is wrong, as a key of spec/wording.yaml.

    `about` is the kind of event that is wrong or missing, where that is not `event`. `wanted` is an
    event that should be there, as far as known. An answer of an entry point has that `entry`, and
    the `stay` that it concerns. `details` only fill the words.
    """

    requirement: Requirement
    rule: str
    event: Event
    problem: str
    argument: str = ""
    expected: object = UNSAID
    found: object = UNSAID
    wanted: Event | None = None
    about: Event | None = None
    entry: str = ""
    stay: Stay | None = None
    details: Mapping[str, Any] = field(default_factory=dict)

    @property
    def subject(self) -> Event:
        if self.about is not None:
            return self.about
        return self.wanted if self.wanted and self.rule != "wrong-argument" else self.event

    @property
    def line(self) -> int:
        return int(self.event.get("line", 1))

    @property
    def earlier_line(self) -> int | None:
        """Where the event is that this one is at odds with."""
        terms = (each.values for each in (self.expected, self.found) if isinstance(each, Term))
        lines = (values.get("line") for values in (self.details, *terms))
        return next((line for line in lines if line and line != self.line), None)


def violation(requirement: str, rule: str, event: Event, problem: str, **more: Any) -> Violation:
    return Violation(requirements()[requirement], rule, event, problem, **more)


def wrong_argument(
    requirement: str, event: Event, argument: str, expected: object, found: object, **more: Any
) -> Violation:
    rule = more.pop("rule", "wrong-argument")
    fields = {"argument": argument, "expected": expected, "found": found, **more}
    return violation(requirement, rule, event, "argument", **fields)
