"""What the loop checks can find. A rule picks one kind, and gives it words and a severity."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ompt_lint.source.loops.tree import Directive, Place

Kind = Literal[
    "clause-in-macro",
    "clause-not-allowed",
    "early-exit",
    "exclusive-clauses",
    "final-value-lost",
    "imperfect-nest",
    "inequality-step",
    "invalid-argument",
    "malformed-clause",
    "miscompiled-by-clang",
    "missing-clause",
    "newer-than-spec",
    "non-constant-argument",
    "non-positive-argument",
    "non-rectangular",
    "not-a-sequence",
    "not-canonical",
    "ordered-generated-loop",
    "rejected-by-clang",
    "repeated-clause",
    "split-overrun",
    "tile-loop-taken",
    "too-few-loops",
    "undecided",
    "undeclared-name",
    "unknown-clause",
    "unknown-directive",
    "unmatched-end",
    "unroll-hint-argument",
    "unroll-hint-placement",
    "unroll-hint-version",
    "variable-modified",
    "variable-trip-count",
]


class Problem(NamedTuple):
    kind: Kind
    place: Place
    values: Mapping[str, object]
    reference: str | None = None


def problem(kind: Kind, place: Place, directive: Directive, **values: object) -> Problem:
    context = {"directive": directive.name, "line": directive.place.line}
    cites_directive = kind in ("too-few-loops", "missing-clause", "newer-than-spec")
    reference = directive.leaf.reference if cites_directive else None
    return Problem(kind, place, {**context, **values}, reference)
