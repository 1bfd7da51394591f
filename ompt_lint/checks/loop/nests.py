"""The check behind every loop rule."""

import re
from collections.abc import Iterator
from typing import get_args

from ompt_lint.checks.loop.hints import hint_problems
from ompt_lint.checks.loop.lowering import Lowering
from ompt_lint.checks.loop.problems import Kind, Problem, problem
from ompt_lint.checks.registry import Subject, check
from ompt_lint.errors import nearest
from ompt_lint.findings.rules import Hit
from ompt_lint.source.loops.grammar import grammar
from ompt_lint.source.loops.read import read_nests
from ompt_lint.source.loops.tree import Nests

_OPENCL_STANDARD = re.compile(r"-cl-std=(\S+)")


@check("loop/problem", kind={"enum": list(get_args(Kind))})
def problems_of_kind(subject: Subject, kind: str) -> Iterator[Hit]:
    for found in subject.facts(_problems):
        if found.kind == kind:
            line, column, length = found.place
            yield Hit(line, column, found.values, length, reference=found.reference)


def _problems(subject: Subject) -> list[Problem]:
    nests = read_nests(subject.file, subject.workspace, subject.flags)
    lowering = Lowering(subject.version, nests.language)
    for construct in nests.constructs:
        lowering.items(construct)
    # A lit test names its standards itself; the newest is the one that it must be valid in.
    named = max(_OPENCL_STANDARD.findall(subject.file.text), key=str.lower, default=None)
    standard = subject.flags.standard or named
    problems = [
        *lowering.problems,
        *_misnamed(nests),
        *(Problem("unmatched-end", place, {"cause": cause}) for place, cause in nests.bad_ends),
        *(found for hint in nests.hints for found in hint_problems(hint, standard)),
    ]
    # A template is read once without its arguments, and then with each set of them.
    judged = {found.values.get("line") for found in problems if found.kind != "undecided"}
    return [
        found
        for found in problems
        if found.kind != "undecided" or found.values.get("line", 0) not in judged
    ]


def _misnamed(nests: Nests) -> Iterator[Problem]:
    known = grammar()
    native = [
        name for name in sorted(known.leaves) if nests.language in known.leaves[name].languages
    ]
    for directive in nests.unknown_directives:
        if meant := nearest(directive.name, native, 0.7):
            yield problem("unknown-directive", directive.place, directive, meant=meant)
    for directive in (construct.directive for construct in nests.constructs):
        for word in set(directive.words).difference(native):
            twin = next(n for n in native if known.leaves[n].clauses == known.leaves[word].clauses)
            meant = " ".join(twin if each == word else each for each in directive.words)
            yield problem("unknown-directive", directive.place, directive, meant=meant)
