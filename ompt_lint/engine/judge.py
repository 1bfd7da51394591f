"""Runs rules on one file."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from ompt_lint.checks.registry import Subject, area_applies, areas, checks_of
from ompt_lint.engine.suppressions import apply_suppressions
from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Finding, Unchecked
from ompt_lint.findings.rules import Rule, builtin_rules


@dataclass
class Verdict:
    findings: list[Finding] = field(default_factory=list)
    unchecked: list[Unchecked] = field(default_factory=list)


def judge(
    subject: Subject, rules: Iterable[Rule], known_ids: Collection[str] | None = None
) -> Verdict:
    """`known_ids` are all the rules that a suppression comment may name."""
    rules = [rule for rule in rules if rule.since <= subject.version]
    by_area: dict[str, list[Rule]] = {}
    for rule in rules:
        by_area.setdefault(rule.check.partition("/")[0], []).append(rule)
    findings: set[Finding] = set()
    for area in areas():
        try:
            if area in by_area and area_applies(area, subject):
                for rule in by_area[area]:
                    findings.update(_run(rule, area, subject))
        except InputError as error:
            is_here = error.path in (None, str(subject.file.path))
            subject.cannot_judge(*((error.cause, error.line) if is_here else (str(error), None)))
        except RecursionError:
            subject.cannot_judge("its code is nested too deeply")
        except Exception as error:  # One file must not cost the user the rest of the run.
            subject.cannot_judge(f"internal error in the {area} rules: {error!r}")
    subject.forget()
    kept = apply_suppressions(subject, findings, rules, known_ids or builtin_rules())
    return Verdict(sorted(kept, key=Finding.sort_key), subject.unchecked)


def _run(rule: Rule, area: str, subject: Subject) -> list[Finding]:
    file = subject.file
    hits = checks_of(area)[rule.check].judge(subject, **rule.params)
    return [rule.finding(str(file.path), hit, file.lines[hit.line - 1]) for hit in hits]
