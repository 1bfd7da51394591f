"""Runs rules on one file."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ompt_lint.checks.registry import Subject, area_applies, areas, checks_of
from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Finding, Unchecked
from ompt_lint.findings.rules import Rule


@dataclass
class Verdict:
    findings: list[Finding] = field(default_factory=list)
    unchecked: list[Unchecked] = field(default_factory=list)
    applied: set[str] = field(default_factory=set)


def judge(subject: Subject, rules: Iterable[Rule]) -> Verdict:
    verdict = Verdict(unchecked=subject.unchecked)
    by_area: dict[str, list[Rule]] = {}
    for rule in rules:
        if rule.since <= subject.version:
            by_area.setdefault(rule.check.partition("/")[0], []).append(rule)
    for area in areas():
        try:
            if area in by_area and area_applies(area, subject):
                for rule in by_area[area]:
                    verdict.findings += _run(rule, area, subject)
                    verdict.applied.add(rule.id)
        except InputError as error:
            is_here = error.path in (None, str(subject.file.path))
            subject.cannot_judge(*((error.cause, error.line) if is_here else (str(error), None)))
        except RecursionError:
            subject.cannot_judge(f"nested too deeply for the {area} rules")
    verdict.findings = sorted(set(verdict.findings), key=Finding.sort_key)
    return verdict


def _run(rule: Rule, area: str, subject: Subject) -> list[Finding]:
    file = subject.file
    hits = checks_of(area)[rule.check].judge(subject, **rule.params)
    return [rule.finding(str(file.path), hit, file.lines[hit.line - 1]) for hit in hits]
