"""Runs rules on one file."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from ompt_lint.checks.areas import AREAS
from ompt_lint.checks.registry import Subject, check_named
from ompt_lint.engine.time_limit import OverTimeError, within_limit
from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Finding, Unchecked
from ompt_lint.findings.rules import Cause, Hit, Rule, builtin_rules
from ompt_lint.source.file import SUPPRESSION_MARK
from ompt_lint.spec.versions import LATEST

MAX_LINE_CHARACTERS = 100_000
_BY_CONFIGURATION = ("emit", "tool", "loop")


@dataclass
class Verdict:
    """Findings of one rule that have the same entry in `causes` are reported once.

    `withheld` are the files outside the bounds that judging would have read.
    """

    findings: list[Finding] = field(default_factory=list)
    unchecked: list[Unchecked] = field(default_factory=list)
    judged: Counter[str] = field(default_factory=Counter)
    causes: dict[Finding, Cause] = field(default_factory=dict)
    withheld: set[str] = field(default_factory=set)


class Selection:
    """The rules that hold in a version. `known_ids` are all that a suppression comment may name."""

    def __init__(
        self, rules: Iterable[Rule], version: str | None, known_ids: Collection[str] | None = None
    ) -> None:
        self.rules = [rule for rule in rules if rule.since <= (version or LATEST)]
        self.known_ids = known_ids or builtin_rules()
        self.by_area: dict[str, list[Rule]] = {}
        for rule in self.rules:
            self.by_area.setdefault(_area_of(rule), []).append(rule)


def judge(subject: Subject, selection: Selection) -> Verdict:
    by_area = selection.by_area
    findings: dict[Finding, Cause | None] = {}
    for area in (area for area in AREAS if area in by_area):
        with _reporting_failure(subject, area):
            applies = partial(AREAS[area], subject)
            if within_limit(subject, "a profile", applies) if subject.extensions else applies():
                _refuse_long_line(subject, area)
                findings.update(_findings(subject, area, by_area[area]))
                subject.judged["files"] = 1
    subject.forget()
    kept = list(findings)
    if SUPPRESSION_MARK in subject.file.text:
        from ompt_lint.engine.suppressions import apply_suppressions

        kept = apply_suppressions(subject, findings, selection.rules, selection.known_ids)
    causes = {finding: cause for finding, cause in findings.items() if cause}
    kept.sort(key=Finding.sort_key)
    return Verdict(kept, subject.unchecked, subject.judged, causes, subject.workspace.withheld())


def _refuse_long_line(subject: Subject, area: str) -> None:
    """Each finding carries its line, so a vast one would cost its length many times over."""
    if area != "text" and len(subject.file.text) > MAX_LINE_CHARACTERS:
        for number, line in enumerate(subject.file.lines, 1):
            if len(line) > MAX_LINE_CHARACTERS:
                cause = f"this line is longer than the limit of {MAX_LINE_CHARACTERS:,} characters"
                raise InputError(cause, line=number)


def _area_of(rule: Rule) -> str:
    """A pattern that is named into one of our families sees only that family's files."""
    area, family = rule.check.partition("/")[0], rule.params.get("among", rule.family)
    return family if area == "code" and family in AREAS else area


def _findings(
    subject: Subject, area: str, rules: Sequence[Rule]
) -> Iterator[tuple[Finding, Cause | None]]:
    path = str(subject.file.path)
    of_emit = [rule for rule in rules if rule.check.startswith("emit/")] if area == "emit" else []
    known = _hits_in_excerpt(subject, of_emit) if of_emit else {}
    for rule in rules:
        for hit in known[rule.id] if rule.id in known else _hits(rule, area, subject):
            yield rule.finding(path, hit, subject.file.lines[hit.line - 1]), hit.cause


def _hits_in_excerpt(subject: Subject, rules: Sequence[Rule]) -> dict[str, list[Hit]]:
    from ompt_lint.engine.excerpts import on_excerpt

    def hits_of(view: Subject) -> dict[str, list[Hit]]:
        hits: dict[str, list[Hit]] = {rule.id: [] for rule in rules}
        with _reporting_failure(view, "emit"):
            for rule in rules:
                hits[rule.id] = _hits(rule, "emit", view)
        return hits

    return on_excerpt(
        subject, hits_of, repr([(r.id, r.severity, r.check, r.params) for r in rules])
    )


def _hits(rule: Rule, area: str, subject: Subject) -> list[Hit]:
    def hits_in(view: Subject = subject) -> list[Hit]:
        return check_named(rule.check).run(view, rule.params)

    is_ours = rule.id in builtin_rules() and not subject.extensions
    try:
        hits = hits_in() if is_ours else within_limit(subject, rule.id, hits_in)
    except OverTimeError as error:
        subject.cannot_judge(error.cause)
        return []
    if hits and rule.severity == "error" and area in _BY_CONFIGURATION:
        from ompt_lint.engine.conditional import Trials

        hits = [subject.facts(Trials).settled(hit, hits_in) for hit in hits]
    return hits


@contextmanager
def _reporting_failure(subject: Subject, area: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        is_here = error.path in (None, str(subject.file.path))
        subject.cannot_judge(*((error.cause, error.line) if is_here else (str(error), None)))
    except RecursionError:
        subject.cannot_judge("its code is nested too deeply")
    except Exception as error:  # One file must not cost the user the rest of the run.
        subject.cannot_judge(f"internal error in the {area} rules: {error!r}")
