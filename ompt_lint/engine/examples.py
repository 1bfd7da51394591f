"""Runs a rule's own examples."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from ompt_lint.checks.registry import Subject
from ompt_lint.engine.judge import Selection, judge
from ompt_lint.findings.edits import apply_fixes
from ompt_lint.findings.finding import Outcome, Unchecked
from ompt_lint.findings.rules import PLACEHOLDER, Example, Rule, builtin_rules
from ompt_lint.source.bounds import Bounds
from ompt_lint.source.workspace import Flags, Workspace


def example_failures(rule: Rule, extensions: tuple[Path, ...] = ()) -> Iterator[str]:
    """Says how each of the rule's examples misbehaves."""
    for kind, examples in (("fails", rule.fails), ("passes", rule.passes)):
        for number, example in enumerate(examples, 1):
            if failure := _failure(rule, example, kind == "fails", extensions):
                yield f"{rule.id}: '{kind}' example {number} {failure}"


def _failure(
    rule: Rule, example: Example, must_fail: bool, extensions: tuple[Path, ...]
) -> str | None:
    outcome = _run(rule, example, example.code, extensions)
    findings = [finding for finding in outcome.findings if finding.rule == rule.id]
    reported = "; ".join(f"line {finding.line}: {finding.message}" for finding in findings)
    if outcome.unchecked:
        return f"could not be checked: {outcome.unchecked[0].cause}"
    if not must_fail:
        return f"was reported ({reported})" if findings else None
    if not findings:
        return "was not reported"
    if any(name[0] in reported for name in PLACEHOLDER.finditer(rule.message)):
        return f"leaves a placeholder unfilled ({reported})"
    if example.line and example.line not in (finding.line for finding in findings):
        return f"was not reported on line {example.line} ({reported})"
    if example.says and example.says not in reported:
        return f"does not say '{example.says}' ({reported})"
    if example.fixed is not None:
        fixed, _ = apply_fixes(example.code, (f.fix for f in findings if f.fix))
        if fixed != example.fixed:
            return f"was fixed to {fixed!r}"
        if any(f.rule == rule.id for f in _run(rule, example, fixed, extensions).findings):
            return "is still reported after its fix"
    return None


def _run(rule: Rule, example: Example, code: str, extensions: tuple[Path, ...]) -> Outcome:
    with TemporaryDirectory(prefix="ompt-lint-") as folder:
        root = Path(folder).resolve()
        for name, text in {**example.files, example.path: code}.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, encoding="utf-8")
        path = root / example.path
        if rule.check.startswith("trace/"):
            check_traces = import_module("ompt_lint.trace.check").check_traces
            return cast(Outcome, check_traces([path], version=example.spec))
        if rule.check.startswith("exercise/"):
            exercise = import_module("ompt_lint.exercise.examples").exercise_example
            return cast(Outcome, exercise(path, example.spec))
        workspace = Workspace(bounds=Bounds(frozenset([root])))
        subject = Subject(workspace.read(path), workspace, Flags(), example.spec, extensions)
        # Whether a comment is needed depends on what the other rules find.
        is_about_others = rule.check.startswith("suppression/")
        rules = builtin_rules().values() if is_about_others else [rule]
        verdict = workspace.memo(lambda _: judge(subject, Selection(rules, subject.version)))
        if outside := min(verdict.withheld, default=None):
            return Outcome(unchecked=[Unchecked(str(path), f"{outside} is no part of it")])
        return Outcome(verdict.findings, verdict.unchecked)
