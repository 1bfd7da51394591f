"""Checks files and trees."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ompt_lint.checks.registry import Subject
from ompt_lint.engine.judge import judge
from ompt_lint.findings.finding import Outcome
from ompt_lint.findings.rules import builtin_rules, matching
from ompt_lint.source.file import language_of
from ompt_lint.source.workspace import Workspace


@dataclass(frozen=True)
class Settings:
    version: str | None = None
    select: tuple[str, ...] = ()


def check_paths(paths: Sequence[Path], settings: Settings) -> Outcome:
    rules = builtin_rules()
    chosen = [rules[name] for name in matching(rules, settings.select or rules)]
    workspace = Workspace()
    outcome = Outcome()
    for root in map(Path.resolve, paths):
        for path in filter(language_of, workspace.walk(root) if root.is_dir() else [root]):
            subject = Subject(workspace.read(path), workspace, requested_version=settings.version)
            verdict = judge(subject, chosen)
            outcome.findings += verdict.findings
            outcome.unchecked += verdict.unchecked
            outcome.files.append(str(path))
    return outcome
