"""Nests that the specification allows and clang refuses or gets wrong."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ompt_lint.checks.loop.clauses import newest_version
from ompt_lint.checks.loop.problems import Problem, problem
from ompt_lint.source.loops.grammar import NEWEST, grammar
from ompt_lint.source.loops.transform import Level
from ompt_lint.source.loops.tree import Directive
from ompt_lint.spec.data import builtin


def clang_problems(directive: Directive, levels: Sequence[Level]) -> Iterator[Problem]:
    involved = [directive, *(maker for level in levels[:1] for maker in _makers(level))]
    if any(newest_version(each) == NEWEST for each in involved):  # clang 19 has none of it.
        return
    if cause := next(_refusals(directive, levels), None):
        yield problem("rejected-by-clang", directive.place, directive, cause=cause)
    elif directive.role == "transformation":
        varying = builtin("profiles/clang-loops.yaml")["has_no_constant_count"]
        for outer, inner in pairwise(levels):
            if inner.group in varying and outer.maker is inner.maker and outer.group != inner.group:
                yield problem("miscompiled-by-clang", directive.place, directive)


def _refusals(directive: Directive, levels: Sequence[Level]) -> Iterator[str]:
    limits = builtin("profiles/clang-loops.yaml")
    if directive.words[-1] in limits["holds_no_transformation"]:
        yield from (f"it allows no '{maker.name}' inside" for maker in _makers(levels[0]))
    if any(grammar().clause(each.name).needs_constant_trip_count for each in directive.clauses):
        for group in set(levels[0].groups).intersection(limits["has_no_constant_count"]):
            yield f"it takes the trip count of the '{group}' loop for a variable"
    forms = {directive.name, *(f"{directive.name} {each.name}" for each in directive.clauses)}
    flaws = (flaw.kind for level in levels if level.source for flaw in level.source.flaws)
    if not forms.isdisjoint(limits["takes_no_braced_start"]) and "braced-start" in flaws:
        yield "it cannot handle the braces around a loop's first value"
    for outer, inner in pairwise(levels):
        if not outer.maker:
            continue
        name, is_below = outer.maker.name, inner.maker is not outer.maker
        if directive.role == "transformation":
            if is_below or name in limits["generates_imperfect_nest"]:
                yield f"it finds the nest that '{name}' generates imperfect"
        elif is_below and len(outer.body) == 1 and outer.body_place < (inner.maker or inner).place:
            yield f"it does not find a loop in braces below the loops that '{name}' generates"


def _makers(level: Level) -> Iterator[Directive]:
    if level.maker:
        yield level.maker
    for item in level.body:
        if isinstance(item, Level):
            yield from _makers(item)
