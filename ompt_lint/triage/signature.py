"""A violation's identity: the fields that are the same wherever its defect shows in this way."""

from typing import NamedTuple

from ompt_lint.trace.codecs import show
from ompt_lint.trace.events import enumerated_fields, event_fields
from ompt_lint.trace.violations import RUN_RULES, UNSAID, Term, Violation


class Signature(NamedTuple):
    """It has no ids, threads, lines, counts or prose.

    `event`, `kind` and `endpoint` are of the event that is wrong or missing. For an answer of the
    entry point `entry`, they say what the task concerned was at, and `level` which task that is.
    `function` is the place in a tool that `exercise` made fail.
    """

    requirement: str = ""
    rule: str = ""
    problem: str = ""
    entry: str = ""
    level: str = ""
    event: str = ""
    kind: str = ""
    endpoint: str = ""
    argument: str = ""
    found: str = ""
    function: str = ""

    def fields(self) -> dict[str, str]:
        return {name: value for name, value in self._asdict().items() if value}


def signature_of(violation: Violation) -> Signature:
    subject, level = violation.subject, violation.details.get("level")
    name = subject.get("event", "")
    kinds = (
        show(subject[each])
        for each in enumerated_fields(name)
        if each in subject
        and each != "endpoint"
        and (each != violation.argument or violation.entry)
    )
    return Signature(
        violation.requirement.id,
        violation.rule,
        violation.problem,
        violation.entry,
        "" if level is None else "ancestor" if level else "current",
        name,
        ",".join(kinds),
        str(subject.get("endpoint", "")).removeprefix("ompt_scope_"),
        violation.argument,
        _found(violation),
    )


def _found(violation: Violation) -> str:
    found = violation.found
    if found is UNSAID or violation.rule in ("hang", "wrong-result"):
        return ""
    if isinstance(found, Term):
        return str(found.values.get("state", found.name))
    return "number" if isinstance(found, int) and found else show(found)


def exact_value(violation: Violation) -> str:
    """What its signature leaves out of a wrong value, where a scenario makes that repeat."""
    found = violation.found
    field = event_fields()[violation.event["event"]].get(violation.argument)
    is_steady = violation.rule == "wrong-argument" and not (
        field and field.kind in ("id", "address")
    )
    if isinstance(found, Term):
        return show(found.values.get("items", "")) if is_steady else ""
    return str(found) if is_steady and isinstance(found, int) and found else ""


def weight(violation: Violation) -> int:
    """A gap in a loop counts by its iterations, so that a wider one is worse."""
    return int((violation.wanted or {}).get("missing", 1))


def is_about_the_run(signature: Signature) -> bool:
    return signature.rule in RUN_RULES
