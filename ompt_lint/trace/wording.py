"""Puts a violation into words. Nothing reads those words back."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ompt_lint.findings.finding import Finding
from ompt_lint.findings.rules import PLACEHOLDER, Hit, builtin_rules
from ompt_lint.spec.data import builtin
from ompt_lint.trace.codecs import show
from ompt_lint.trace.events import describe
from ompt_lint.trace.violations import UNSAID, Accepted, Term, Violation


def finding_of(violation: Violation, path: str) -> Finding:
    requirement = violation.requirement
    compared = {"expected": violation.expected, "found": violation.found}
    values = {name: words(value) for name, value in compared.items() if value is not UNSAID}
    values |= {"subject": subject_of(violation), "says": requirement.says}
    values["requirement"] = requirement.id
    hit = Hit(violation.line, 1, values, reference=requirement.reference)
    finding = builtin_rules()[f"trace/{violation.rule}"].finding(path, hit)
    return (
        finding
        if requirement.severity == "error"
        else replace(finding, severity=requirement.severity)
    )


def summary_of(violation: Violation) -> str:
    """The message without the requirement's words."""
    rule = builtin_rules()[f"trace/{violation.rule}"]
    values = {
        "subject": subject_of(violation),
        "expected": violation.expected,
        "found": violation.found,
    }
    return _filled(
        rule.message.partition("{says}")[0].rstrip("; "),
        values | {"requirement": violation.requirement.id},
    )


def subject_of(violation: Violation) -> str:
    kinds = {key: value for key, value in violation.subject.items() if key != violation.argument}
    values = {"argument": violation.argument, "entry": violation.entry, **violation.details}
    events = {"event": Term("event", kinds), "at": Term("event", violation.event)}
    return _filled(builtin("wording.yaml")["problems"][violation.problem], events | values)


def words(value: object) -> str:
    if isinstance(value, Accepted):
        return accepted_values(value.wanted)
    if not isinstance(value, Term):
        return show(value)
    if value.name == "event":
        return describe(value.values)
    return _filled(builtin("wording.yaml")["terms"][value.name], value.values)


def accepted_values(wanted: Any) -> str:
    if isinstance(wanted, list):
        return " or ".join(map(accepted_values, wanted))
    if not isinstance(wanted, dict):
        return words(wanted)
    conditions = builtin("wording.yaml")["conditions"]
    parts = (
        f"{conditions[key]} {', '.join(map(accepted_values, names))}"
        for key, names in wanted.items()
        if names
    )
    return "a value " + " and ".join(parts)


def _filled(template: str, values: Mapping[str, Any]) -> str:
    return PLACEHOLDER.sub(lambda match: words(values[match[1]]), template)
