"""What the loop checks can find. A rule picks one kind, and gives it words and a severity."""

from collections.abc import Mapping

from msgspec import Struct

from ompt_lint.findings.rules import builtin_rules
from ompt_lint.source.loops.tree import Directive, Place

RULES = {rule.params["kind"]: rule for rule in builtin_rules().values() if rule.family == "loop"}


class Problem(Struct, frozen=True):
    kind: str
    place: Place
    values: Mapping[str, object]
    reference: str | None


def problem(kind: str, place: Place, of: Directive | None = None, **values: object) -> Problem:
    assert kind in RULES, f"no rule reports '{kind}'"
    context = {"directive": of.name, "line": of.place.line} if of else {}
    cites_directive = kind in ("too-few-loops", "missing-clause", "newer-than-spec")
    reference = of.leaf.reference if of and cites_directive else None
    return Problem(kind, place, {**context, **values}, reference)
