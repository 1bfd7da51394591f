"""Names the group that a failure belongs to: its requirement and its construct."""

import re
from dataclasses import dataclass

from ompt_lint.execute.bench import Result
from ompt_lint.execute.reproducer import ID_RULES
from ompt_lint.model.judge import Failure
from ompt_lint.model.steps import Step

_KINDS = {"crash": "crash", "hang": "hang", "wrong-result": "wrong result"}
# After one of these, the events no longer say which task runs, and the rest is suspect.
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
    requirement: str
    construct: str
    compiler: str
    kind: str

    @property
    def slug(self) -> str:
        words = f"{self.requirement} {self.construct} {self.compiler}"
        return re.sub(r"[^\w.]+", "-", words).strip("-")

    def is_like(self, other: "Group") -> bool:
        """Where a signal strikes is a race, so the construct does not tell crashes apart."""
        causes = (group.construct.rpartition(" with ")[2] for group in (self, other))
        return self == other or (self.kind == other.kind == "crash" and len(set(causes)) == 1)


def grouped(result: Result) -> dict[Group, Failure]:
    confusing = [failure for failure in result.failures if failure.requirement in _LOSES_TRACK]
    certain = [failure for failure in result.failures if failure.first.rule in _KINDS]
    groups: dict[Group, Failure] = {}
    for failure in confusing[:1] + certain if confusing else result.failures:
        kind = _KINDS.get(failure.first.rule, "wrong event")
        group = Group(
            failure.requirement, _construct(result, failure), result.compiler.family, kind
        )
        groups.setdefault(group, failure)
    return groups


def _construct(result: Result, failure: Failure) -> str:
    step, violation = failure.step, failure.first
    if violation.rule == "crash":
        assertion = _ASSERTION.search(result.reason)
        return f"assertion {assertion[0]}" if assertion else f"{step.kind} with {violation.found}"
    if violation.rule == "hang" and any(inner.team["cancelled"] for inner in step.walk()):
        return "cancelled parallel"
    about_ids = violation.rule in ID_RULES or failure.requirement in _LOSES_TRACK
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
