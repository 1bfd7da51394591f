"""The check behind every loop rule."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from ompt_lint.checks.loop.hints import hint_problems
from ompt_lint.checks.loop.lowering import Lowering
from ompt_lint.checks.loop.problems import RULES, Problem, problem
from ompt_lint.checks.registry import Subject, check
from ompt_lint.errors import nearest
from ompt_lint.findings.rules import Cause, Hit
from ompt_lint.source.loops.grammar import NEWEST, grammar
from ompt_lint.source.loops.read import read_nests
from ompt_lint.source.loops.tree import Nests, Place
from ompt_lint.spec.data import builtin

_REPEATED_BY_GENERATORS = ("unknown-directive", "unmatched-end", "undecided")
_MAX_ALIKE = 5
_OPENCL_STANDARD = re.compile(r"-cl-std=(\S+)")


@check("loop/problem")
def problems_of_kind(
    subject: Subject, kind: Annotated[str, ("enum", list(RULES))]
) -> Iterator[Hit]:
    alike: dict[str, dict[Place, Hit]] = {}
    for found in (each for each in subject.facts(_problems) if each.kind == kind):
        line, column, length = found.place
        hit = Hit(line, column, found.values, length, reference=found.reference, may_vary=True)
        hit = replace(hit, is_closing=kind == "unmatched-end")
        if kind == "clause-in-macro":  # One -I or -D settles all of its uses.
            yield replace(hit, cause=Cause("", str(found.values["clause"])))
        elif kind in _REPEATED_BY_GENERATORS:
            alike.setdefault(re.sub(r"\d+", "", repr(found.values)), {})[found.place] = hit
        else:
            yield hit
    for hits in alike.values():
        if len(hits) <= _MAX_ALIKE:
            yield from hits.values()
        else:
            yield replace(hits[min(hits)], remark=f"the first of {len(hits)} alike in this file")


def _problems(subject: Subject) -> list[Problem]:
    nests = read_nests(subject.file, subject.workspace, subject.flags)
    lowering = Lowering(subject.requested_version or NEWEST, nests.language)
    for construct in nests.constructs:
        lowering.items(construct)
    # A lit test names its standards itself; the newest is the one that it must be valid in.
    named = max(_OPENCL_STANDARD.findall(subject.file.text), key=str.lower, default=None)
    standard = subject.flags.standard or named
    problems = [
        *lowering.problems,
        *_misnamed(nests),
        *(problem("unmatched-end", place, cause=cause) for place, cause in nests.bad_ends),
        *(found for hint in nests.hints for found in hint_problems(hint, standard)),
        *(problem("undeclared-name", at, each, name=name) for each, at, name in nests.undeclared),
        *(
            problem("final-value-lost", place, directive, variable=name)
            for directive, place, name in nests.read_afterwards
            if directive.name in builtin("profiles/clang-loops.yaml")["loses_final_values"]
        ),
    ]
    # A template is read once without its arguments, and then with each set of them.
    remarks = ("undecided", "clause-in-macro")
    judged = {found.values.get("line") for found in problems if found.kind not in remarks}
    kept = [
        each for each in problems if each.kind != "undecided" or each.values["line"] not in judged
    ]
    undecided = {found.values["line"] for found in kept if found.kind == "undecided"}
    places = {each.place for each in nests.constructs if each.place.line not in undecided}
    subject.judged.update(loop_directives=len(places) + len({h.clause.place for h in nests.hints}))
    return kept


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
