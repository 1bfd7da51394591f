"""Runs rules on one file."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from ompt_lint.checks.areas import AREAS
from ompt_lint.checks.registry import Subject, checks_of
from ompt_lint.engine.suppressions import apply_suppressions
from ompt_lint.engine.time_limit import OverTimeError, within_limit
from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Finding, Unchecked
from ompt_lint.findings.rules import Cause, Hit, Rule, builtin_rules

MAX_LINE_CHARACTERS = 100_000
_BY_CONFIGURATION = ("emit", "tool", "loop")


@dataclass
class Verdict:
    """Findings of one rule that have the same entry in `causes` are reported once."""

    findings: list[Finding] = field(default_factory=list)
    unchecked: list[Unchecked] = field(default_factory=list)
    judged: Counter[str] = field(default_factory=Counter)
    causes: dict[Finding, Cause] = field(default_factory=dict)


def judge(
    subject: Subject, rules: Iterable[Rule], known_ids: Collection[str] | None = None
) -> Verdict:
    """`known_ids` are all the rules that a suppression comment may name."""
    rules = [rule for rule in rules if rule.since <= subject.version]
    by_area: dict[str, list[Rule]] = {}
    for rule in rules:
        by_area.setdefault(_area_of(rule), []).append(rule)
    findings: dict[Finding, Cause | None] = {}
    for area in (area for area in AREAS if area in by_area):
        with _reporting_failure(subject, area):
            applies = partial(AREAS[area], subject)
            if within_limit(subject, "a profile", applies) if subject.extensions else applies():
                _refuse_long_line(subject, area)
                for rule in by_area[area]:
                    findings.update(_run(rule, area, subject))
                subject.judged["files"] = 1
    subject.forget()
    kept = apply_suppressions(subject, findings, rules, known_ids or builtin_rules())
    causes = {finding: cause for finding, cause in findings.items() if cause}
    return Verdict(sorted(kept, key=Finding.sort_key), subject.unchecked, subject.judged, causes)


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


def _run(rule: Rule, area: str, subject: Subject) -> list[tuple[Finding, Cause | None]]:
    def hits_in(view: Subject) -> list[Hit]:
        return checks_of(rule.check.partition("/")[0])[rule.check].run(view, rule.params)

    is_ours = rule.id in builtin_rules() and not subject.extensions
    work = partial(hits_in, subject)
    try:
        hits = work() if is_ours else within_limit(subject, rule.id, work)
    except OverTimeError as error:
        subject.cannot_judge(error.cause)
        return []
    if hits and rule.severity == "error" and area in _BY_CONFIGURATION:
        from ompt_lint.engine.conditional import Trials

        hits = [subject.facts(Trials).settled(hit, hits_in) for hit in hits]
    path, lines = str(subject.file.path), subject.file.lines
    return [(rule.finding(path, hit, lines[hit.line - 1]), hit.cause) for hit in hits]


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
