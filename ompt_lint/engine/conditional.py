"""An error must hold in every configuration that compiles its line. Otherwise it is a warning.

The end of a construct gets only a note if it has an #if of its own, and its fault depends on
another macro. Builds set such macros together.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice

from ompt_lint.checks.registry import Subject
from ompt_lint.errors import InputError
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.logic import Assignment, atoms, conjunction, evaluate, negation
from ompt_lint.source.c.preprocess.conditions import Segment, condition_at, segments_of
from ompt_lint.source.c.preprocess.configurations import (
    LITERALS,
    covering,
    defining,
    given_by,
    macro_in,
)

_NEAREST_BRANCHES = 12
_MAX_TRIALS = 24
_MAX_ERRORS = 50
Judge = Callable[[Subject], Iterable[Hit]]


class Trials:
    """Judges a file again as single configurations compile it."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._asked = count()
        self._hits: dict[tuple[str, Judge], set[int] | None] = {}
        self._views: dict[str, Subject] = {}

    def settled(self, hit: Hit, judge: Judge) -> Hit:
        subject = self._subject
        segments = subject.workspace.memo(segments_of, subject.file.path)
        offset = subject.file.offset(hit.line, hit.column)
        own = condition_at(segments, offset)
        if evaluate(own, LITERALS) is False:
            return replace(hit, at_most="warning", remark="this code is under #if 0")
        if not hit.may_vary or len(segments) == 1 or next(self._asked) >= _MAX_ERRORS:
            return hit
        switches = subject.identity.runtime.switches if subject.identity.runtime else ()
        macros = dict.fromkeys([*switches, "_OPENMP"], True)
        macros["__cplusplus"] = subject.file.language == "c++"
        fixed = {**LITERALS, **defining(macros), **given_by(subject.flags.defines)}
        nearest = sorted(segments, key=lambda segment: _distance(segment, offset))
        conditions = dict.fromkeys(segment.condition for segment in nearest)
        open_ones = (each for each in conditions if evaluate(each, fixed) is None and each != own)
        others = list(islice(open_ones, _NEAREST_BRANCHES))
        if not others:
            return hit
        tested = list(dict.fromkeys(atom for each in conditions for atom in atoms(each)))
        base = conjunction(own, *(a if fixed[a] else negation(a) for a in tested if a in fixed))
        wanted = [conjunction(base, c) for each in others for c in (each, negation(each))]

        def holds(configuration: Assignment) -> bool | None:
            is_compiled = evaluate(own, configuration, False)
            return self._holds(hit, judge, segments, configuration) if is_compiled else None

        trials = {holds(each): each for each in covering(wanted, {}, tested)}
        if True not in trials or False not in trials:
            return hit
        failing, passing = dict(trials[True]), trials[False]
        *earlier, decisive = (a for a in tested if failing.get(a, False) != passing.get(a, False))
        for atom in earlier:
            failing[atom] = passing.get(atom, False)
            if holds(failing) is False:
                decisive = atom
                break
        remark = f"in builds where '{decisive}' is {'false' if passing.get(decisive) else 'true'}"
        hit = replace(hit, at_most="warning", remark="; ".join(filter(None, (hit.remark, remark))))
        later_ifs = (each for each in segments if nearest[0].branch[0] < each.branch[0] < offset)
        is_foreign = macro_in(decisive) not in map(macro_in, atoms(own))
        if hit.is_closing and is_foreign and not any(later_ifs):
            return replace(hit, at_most="note", remark=f"{hit.remark}, if any reach this line")
        return hit

    def _holds(
        self, hit: Hit, judge: Judge, segments: Sequence[Segment], configuration: Assignment
    ) -> bool | None:
        """None if the file cannot be judged in that configuration."""
        subject = self._subject
        live = [each for each in segments if evaluate(each.condition, configuration, False)]
        text = _only(subject.file.text, live)
        if text not in self._views:
            if len(self._views) == _MAX_TRIALS:
                return None
            self._views[text] = subject.with_text(text)
        if (text, judge) not in self._hits:
            view, lines = self._views[text], None
            with suppress(InputError):
                lines = {other.line for other in judge(view)}
            self._hits[text, judge] = None if view.unchecked else lines
        lines = self._hits[text, judge]
        return None if lines is None else hit.line in lines


def _distance(segment: Segment, offset: int) -> int:
    return max(segment.tokens[0].offset - offset, offset - segment.tokens[-1].end, 0)


def _only(text: str, segments: Sequence[Segment]) -> str:
    """Blanks all but the segments, so that every place stays where it is."""
    parts, done = [], 0
    for segment in segments:
        start, end = segment.tokens[0].offset, segment.tokens[-1].end
        parts += [re.sub(".", " ", text[done:start]), text[start:end]]
        done = end
    return "".join(parts) + re.sub(".", " ", text[done:])
