"""Checks files and trees, and fixes what can be fixed."""

from __future__ import annotations

import os.path
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from ompt_lint.engine.baseline import new_findings
from ompt_lint.engine.cache import remembered_documents
from ompt_lint.engine.config import Settings
from ompt_lint.engine.discovery import Discovery, absolute, discover, is_source_folder
from ompt_lint.engine.fixes import rewrites
from ompt_lint.engine.judge import Verdict
from ompt_lint.engine.plan import Planner
from ompt_lint.engine.workers import run_tasks
from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Finding, Outcome, Severity, Unchecked
from ompt_lint.findings.rules import Rule
from ompt_lint.languages import language_of
from ompt_lint.source.file import SourceFile

if TYPE_CHECKING:
    from ompt_lint.engine.changes import Changes

__all__ = ["CheckResult", "Settings", "check_paths", "fix_paths"]

Progress = Callable[[int, int], None]
# One fix can uncover another, or overlap it and have to wait.
_MAX_FIX_ROUNDS = 8


@dataclass
class CheckResult(Outcome):
    """`accepted` are in the baseline; `foreign` are named files in other languages."""

    rules: dict[str, Rule] = field(default_factory=dict)
    fail_on: Severity = "warning"
    accepted: list[Finding] = field(default_factory=list)
    foreign: list[str] = field(default_factory=list)
    fixed: int = 0


def check_paths(
    paths: Sequence[Path],
    settings: Settings | None = None,
    changes: Changes | None = None,
    progress: Progress | None = None,
    use_baseline: bool = True,
) -> CheckResult:
    """With `changes`, reports only on changed lines. `progress` gets the files done and in all.

    Each file follows its nearest configuration; the first path's gives baseline and fail-on.
    """
    settings = settings or Settings()
    with remembered_documents(settings.cache):
        return _check(paths, settings, changes, progress, use_baseline)


def _check(
    paths: Sequence[Path],
    settings: Settings,
    changes: Changes | None,
    progress: Progress | None,
    use_baseline: bool,
) -> CheckResult:
    planner = Planner(settings, has_diff=changes is not None)
    first = absolute(paths[0] if paths else Path())
    config = planner.config(first if first.is_dir() else first.parent)
    found = discover(paths) if changes is None else _changed_files(paths, changes)
    tasks = [task for path in found.files if (task := planner.task(path))]
    result = CheckResult(
        unchecked=found.unchecked,
        files=[found.files[task.path] for task in tasks],
        rules={rule.id: rule for rule in planner.policy(config).rules},
        fail_on=settings.fail_on or config.values.get("fail-on", "warning"),
        foreign=found.foreign,
    )
    for done, (task, verdict) in enumerate(run_tasks(tasks, settings.cache, settings.jobs), 1):
        shown = found.files[task.path]
        if changes:
            verdict = _on_changed_lines(verdict, task.path, changes)
        result.findings += [replace(finding, path=shown) for finding in verdict.findings]
        result.unchecked += [replace(entry, path=shown) for entry in verdict.unchecked]
        if verdict.findings:
            result.rules.update((rule.id, rule) for rule in task.policy.rules)
        if progress:
            progress(done, len(tasks))
    result.findings.sort(key=Finding.sort_key)
    result.unchecked.sort(key=lambda entry: (entry.path, entry.line or 0))
    baseline = settings.baseline or next(iter(config.paths("baseline")), None)
    if baseline and use_baseline:
        new = new_findings(baseline, result.findings)
        result.accepted = sorted(set(result.findings) - set(new), key=Finding.sort_key)
        result.findings = new
    return result


def fix_paths(
    paths: Sequence[Path],
    settings: Settings | None = None,
    changes: Changes | None = None,
    progress: Progress | None = None,
) -> CheckResult:
    """Applies safe fixes until none is left, and returns what remains."""
    result = check_paths(paths, settings, changes, progress)
    fixed = 0
    failures: dict[str, Unchecked] = {}
    for _ in range(_MAX_FIX_ROUNDS):
        pending = [item for item in rewrites(result.findings) if item.path not in failures]
        if not pending:
            break
        for rewrite in pending:
            try:
                rewrite.write()
            except (InputError, OSError) as error:
                cause = error.cause if isinstance(error, InputError) else error.strerror
                failures[rewrite.path] = Unchecked(rewrite.path, f"cannot be fixed: {cause}")
                continue
            fixed += rewrite.fixes
            if changes:
                path = absolute(Path(rewrite.path))
                changes.follow(path, rewrite.before.split("\n"), rewrite.after.split("\n"))
        result = check_paths(paths, settings, changes, progress)
    return replace(result, fixed=fixed, unchecked=[*result.unchecked, *failures.values()])


def _changed_files(paths: Sequence[Path], changes: Changes) -> Discovery:
    """Goes by the change's own list of files: a large tree is not walked for a small patch."""
    found = Discovery()
    for root in paths:
        real = absolute(root)
        if not os.path.lexists(root):
            found.unchecked += discover([root]).unchecked
        for path in sorted(changes.files):
            if path.is_relative_to(real) and language_of(path):
                relative = path.relative_to(real)
                if all(is_source_folder(real / folder) for folder in relative.parents[:-1]):
                    found.files.setdefault(path, str(root / relative))
    return found


def _on_changed_lines(verdict: Verdict, path: Path, changes: Changes) -> Verdict:
    if not verdict.unchecked and (
        line := changes.first_mismatch(path, SourceFile.read(path).lines)
    ):
        cause = "this line is not as the patch leaves it; apply the patch first"
        return Verdict(unchecked=[Unchecked(str(path), cause, line)])
    findings = [finding for finding in verdict.findings if changes.touches(path, finding.line)]
    return Verdict(findings, verdict.unchecked)
