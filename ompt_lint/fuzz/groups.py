"""Names the group that a failure belongs to: its requirement and its construct."""

import re
from dataclasses import dataclass

from ompt_lint.execute.bench import Result
from ompt_lint.model.judge import Failure
from ompt_lint.model.steps import WORKSHARING, Step

_KINDS = {"crash": "crash", "hang": "hang", "wrong-result": "wrong result"}
# After one of these, the events no longer say which task runs, and all that follows is suspect.
_LOSES_TRACK = ("tasks.binding", "tasks.lifetime", "tasks.schedule")
_ASSERTION = re.compile(r"\w+\.\w+\(\d+\)")


@dataclass(frozen=True, order=True)
class Group:
    requirement: str
    construct: str
    compiler: str
    kind: str

    @property
    def slug(self) -> str:
        return re.sub(
            r"[^\w.]+", "-", f"{self.requirement} {self.construct} {self.compiler}"
        ).strip("-")

    def is_like(self, other: "Group") -> bool:
        """Where a crash or a hang strikes is a race, so the construct does not tell them apart."""
        if self.kind in ("crash", "hang"):
            return (self.kind, self._cause) == (other.kind, other._cause)
        return self == other

    @property
    def _cause(self) -> str:
        return self.construct.partition(": ")[2]


def grouped(result: Result) -> dict[Group, Failure]:
    groups: dict[Group, Failure] = {}
    for failure in result.failures:
        construct, kind = (
            construct_name(failure.step),
            _KINDS.get(failure.first.rule, "wrong event"),
        )
        if kind == "crash":
            assertion = _ASSERTION.search(result.reason)
            construct += f": {assertion[0] if assertion else failure.first.found}"
        groups.setdefault(
            Group(failure.requirement, construct, result.compiler.family, kind), failure
        )
        if failure.requirement in _LOSES_TRACK:
            break
    return groups


def construct_name(step: Step) -> str:
    """The kind of step, with the properties that send it down another path of a runtime."""
    if step.kind == "loop" and step["count"] == 0:
        return "zero-trip loop"
    dealt_out = step["schedule"] not in (None, "static") or step.holds("ordered")
    properties = {
        "cancelled": step["cancelled"],
        "serialized": step.kind in (*WORKSHARING, "parallel") and _is_serialized(step),
        "untied": step["untied"],
        "detached": step["detach"],
        "dynamic" if dealt_out else "static": step.kind == "loop",
    }
    return " ".join([*(name for name, holds in properties.items() if holds), step.kind])


def _is_serialized(step: Step) -> bool:
    while step.parent and step.kind != "parallel":
        step = step.parent
    return not step.parent or step["threads"] == 1 or not step["if"]
