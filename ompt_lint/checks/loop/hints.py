"""Judges OpenCL's unroll hint."""

import re
from collections.abc import Iterator

from ompt_lint.checks.loop.clauses import argument_faults
from ompt_lint.checks.loop.problems import Problem, problem
from ompt_lint.source.loops.grammar import Arguments, grammar
from ompt_lint.source.loops.tree import UnrollHint

_FACTOR = Arguments(optional=True, count=1, minimum=1, constant=True)


def hint_problems(hint: UnrollHint, standard: str | None) -> Iterator[Problem]:
    """`standard` is the compiler's -std or -cl-std, such as CL1.2."""
    form, clause = grammar().unroll_hint, hint.clause
    if hint.before is None:
        cause = "the statement after it may be a macro"
        yield problem(
            "undecided", clause.place, directive=form.name, cause=cause, line=clause.place.line
        )
    elif hint.before not in form.statements:
        yield problem("unroll-hint-placement", clause.place, statement=hint.before)
    faults = (cause for _, cause in argument_faults(clause, _FACTOR))
    if fault := clause.malformed or next(faults, None):
        yield problem("unroll-hint-argument", clause.place, cause=fault)
    version = re.fullmatch(r"(?i)cl(\d\.\d)", standard or "")
    if version and version[1] < form.since:
        yield problem("unroll-hint-version", clause.place, since=form.since, used=version[1])


def hint_meaning(hint: UnrollHint) -> str:
    if not hint.clause.arguments:
        return "the compiler chooses the factor, and may unroll fully"
    factor = hint.clause.arguments[0]
    return "the loop is not unrolled" if factor.value == 1 else f"unrolled by {factor.text}"
