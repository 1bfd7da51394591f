"""Tells the causes of random scenarios apart, and says in which construct each one showed."""

import re
from collections.abc import Hashable
from dataclasses import dataclass

from ompt_lint.execute.results import Result
from ompt_lint.model.steps import Step
from ompt_lint.trace.violations import ID_RULES, Violation
from ompt_lint.triage.causes import Cause, causes_of, key_of
from ompt_lint.triage.consequences import Sighting
from ompt_lint.triage.signature import is_about_the_run

_KINDS = {"crash": "crash", "hang": "hang", "wrong-result": "wrong result"}
# After one of these, the events no longer say which task runs.
_LOSES_TRACK = (
    "parallel.region",
    "parallel.implicit-task",
    "tasks.binding",
    "tasks.lifetime",
    "tasks.schedule",
)
_ASSERTION = re.compile(r"\w+\.\w+\(\d+\)")


@dataclass(frozen=True, order=True)
class Group:
    """How a summary describes a cause. Campaigns that were stored accept by these words."""

    requirement: str
    construct: str
    compiler: str
    kind: str


def errors_in(result: Result) -> dict[Hashable, Cause]:
    causes = causes_of(each for each in result.sightings if each.root.severity == "error")
    return {search_key(cause.first): cause for cause in causes}


def cause_with(key: Hashable, result: Result) -> Cause | None:
    errors = (each for each in result.sightings if each.root.severity == "error")
    return next(iter(causes_of(each for each in errors if search_key(each) == key)), None)


def search_key(sighting: Sighting) -> Hashable:
    """Where a signal strikes is a race, so only a runtime's last words tell its crashes apart."""
    signature, setting = sighting.root.signature, sighting.setting
    if sighting.deviation:
        return key_of(sighting)
    if not is_about_the_run(signature):
        return key_of(sighting), setting.families
    assertion = _ASSERTION.search(setting.last_words)
    step = setting.steps[sighting.root.step][0]["kind"] if signature.rule == "hang" else ""
    return signature, setting.families, assertion[0] if assertion else step


def group_of(result: Result, sighting: Sighting) -> Group:
    violation = sighting.symptom.first
    construct = _construct(result.failure_of(sighting).step, violation, result.reason)
    kind = _KINDS.get(violation.rule, "wrong event")
    return Group(violation.requirement.id, construct, result.compiler.family, kind)


def _construct(step: Step, violation: Violation, last_words: str) -> str:
    if violation.rule == "crash":
        assertion = _ASSERTION.search(last_words)
        return f"assertion {assertion[0]}" if assertion else f"{step.kind} with {violation.found}"
    if violation.rule == "hang" and any(inner.team["cancelled"] for inner in step.walk()):
        return "cancelled parallel"
    about_ids = violation.rule in ID_RULES or violation.requirement.id in _LOSES_TRACK
    outer: Step | None = step
    while outer:
        # If the steps of a loop without iterations run, whatever follows is that loop's doing.
        if outer["count"] == 0:
            return f"zero-trip {outer.kind}"
        # Ids that a league mixes up show at whichever step comes next.
        if outer.kind == "teams" and about_ids:
            return "teams"
        outer = outer.parent
    # These properties send a construct down another path of a runtime.
    team, dealt_out = step.team, step["schedule"] not in (None, "static") or step.holds("ordered")
    alone = not team.parent or team["threads"] == 1 or not team["if"]
    properties = {
        "cancelled": step["cancelled"] and violation.rule != "work-coverage",
        "serialized": step.kind in ("loop", "sections", "single", "parallel") and alone,
        "untied": step["untied"] and violation.event["event"] == "task_schedule",
        "dynamic" if dealt_out else "static": step.kind == "loop",
    }
    return " ".join([*(name for name, holds in properties.items() if holds), step.kind])
