"""Checks files and trees, and fixes what can be fixed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from ompt_lint.engine.cache import remembered_documents
from ompt_lint.engine.config import Settings
from ompt_lint.engine.discovery import Discovery, discover
from ompt_lint.engine.judge import Verdict
from ompt_lint.engine.plan import Planner, Task
from ompt_lint.engine.workers import run_tasks
from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Finding, Judged, Outcome, Severity, Unchecked
from ompt_lint.findings.rules import Cause, Rule
from ompt_lint.paths import Paths, as_paths
from ompt_lint.source.bounds import LEADS_OUTSIDE, Bounds
from ompt_lint.source.trees import bounds_around
from ompt_lint.source.workspace import Overlay

if TYPE_CHECKING:
    from ompt_lint.engine.changes import Changes
    from ompt_lint.engine.fixes import Rewrite

__all__ = ["CheckResult", "Settings", "check_paths", "fix_paths"]

Progress = Callable[[int, int], None]


@dataclass
class CheckResult(Outcome):
    """`accepted` are in the baseline; `foreign` are named files in other languages.

    `withheld` lie outside the checked trees, and were not read. `is_empty` says that a folder was
    named and no rule had anything to judge.
    """

    rules: dict[str, Rule] = field(default_factory=dict)
    fail_on: Severity = "warning"
    accepted: list[Finding] = field(default_factory=list)
    foreign: list[str] = field(default_factory=list)
    withheld: set[str] = field(default_factory=set)
    fixed: int = 0
    is_empty: bool = False

    def exit_status(self, fail_on: Severity = "warning") -> int:
        return 2 if self.is_empty else super().exit_status(fail_on)


def check_paths(
    paths: Paths,
    settings: Settings | None = None,
    changes: Changes | None = None,
    progress: Progress | None = None,
    use_baseline: bool = True,
    overlay: Overlay | None = None,
) -> CheckResult:
    """With `changes`, reports only what they caused. `progress` gets the files done and in all.

    Each file follows its nearest configuration; the first path's gives baseline and fail-on.
    `overlay` gives some files another text.
    """
    settings, paths = settings or Settings(), as_paths(paths)
    with remembered_documents(settings.cache):
        planner = Planner(settings, has_diff=changes is not None)
        config = planner.config_at(paths[0] if paths else Path())
        policy = planner.policy(config)
        baseline = planner.baseline(config) if use_baseline else None
        bounds = bounds_around(paths)
        if changes:
            from ompt_lint.engine.effects import affected_files, caused_by

            found = affected_files(paths, changes, policy.extensions, bounds)
        else:
            found = discover(paths)
        tasks = _tasks(found, planner, bounds, changes)
        bounds = replace(bounds, granted=frozenset(planner.granted))
        verdicts: dict[Task, Verdict] = {}
        for task, verdict in run_tasks(tasks, settings.cache, settings.jobs, bounds, overlay):
            verdicts[task] = verdict
            if progress:
                progress(len(verdicts), len(tasks))
        verdicts = caused_by(changes, verdicts, settings, bounds) if changes else verdicts
        result = _gathered({task: verdicts[task] for task in tasks}, found, changes)
        result.rules = {rule.id: rule for rule in policy.rules} | result.rules
        result.fail_on = settings.fail_on or config.values.get("fail-on", "warning")
        result.is_empty = result.is_empty and any(map(Path.is_dir, paths))
        if baseline:
            from ompt_lint.engine.baseline import new_findings

            new = new_findings(baseline, result.findings)
            result.accepted = sorted(set(result.findings) - set(new), key=Finding.sort_key)
            result.findings = new
    return result


def _tasks(
    found: Discovery, planner: Planner, bounds: Bounds, changes: Changes | None
) -> list[Task]:
    tasks = []
    for path, shown in found.files.items():
        task = planner.task(path, not changes or path in changes.files)
        if task and path.is_symlink() and not bounds.holds(path):
            found.unchecked.append(Unchecked(shown, LEADS_OUTSIDE))
        elif task:
            tasks.append(task)
    return tasks


def _gathered(
    verdicts: Mapping[Task, Verdict], found: Discovery, changes: Changes | None
) -> CheckResult:
    result = CheckResult(unchecked=found.unchecked, foreign=found.foreign)
    counts: Counter[str] = Counter()
    repeats = _repeats(verdicts.values())
    for task, verdict in verdicts.items():
        shown = found.files[task.path]
        result.findings += [replace(f, path=shown) for f in verdict.findings if f not in repeats]
        result.unchecked += [replace(entry, path=shown) for entry in verdict.unchecked]
        result.withheld |= verdict.withheld
        if verdict.findings:
            result.rules.update((rule.id, rule) for rule in task.policy.rules)
        if not changes or task.path in changes.files or verdict.findings or verdict.unchecked:
            result.files.append(shown)
            counts += verdict.judged
    result.judged = Judged(**counts)
    result.is_empty = not (counts["files"] or result.findings or result.unchecked or changes)
    result.findings.sort(key=Finding.sort_key)
    result.unchecked.sort(key=lambda entry: (entry.path, entry.line or 0))
    return result


def fix_paths(
    paths: Paths,
    settings: Settings | None = None,
    changes: Changes | None = None,
    progress: Progress | None = None,
) -> CheckResult:
    """Applies safe fixes until none is left, and returns what remains."""
    from ompt_lint.engine.fixes import UNFIXABLE

    result, rewrites = planned_fixes(paths, settings, changes, progress)
    failures, fixed = [each for each in result.unchecked if each.cause.startswith(UNFIXABLE)], 0
    for rewrite in rewrites:
        try:
            fixed += rewrite.fixes if rewrite.write() else 0
        except (InputError, OSError) as error:
            cause = error.cause if isinstance(error, InputError) else error.strerror
            failures.append(Unchecked(rewrite.path, f"{UNFIXABLE}: {cause}"))
    if not rewrites:
        return result
    result = check_paths(paths, settings, changes, progress)
    return replace(result, fixed=fixed, unchecked=[*result.unchecked, *failures])


def planned_fixes(
    paths: Paths,
    settings: Settings | None = None,
    changes: Changes | None = None,
    progress: Progress | None = None,
) -> tuple[CheckResult, list[Rewrite]]:
    """What the files have now, with those that cannot be fixed; and what `--fix` would write."""
    from ompt_lint.engine.fixes import converged_rewrites

    result = check_paths(paths, settings, changes, progress)
    rewrites, refused = converged_rewrites(
        result.findings,
        lambda texts: check_paths(paths, settings, changes, progress, overlay=texts).findings,
    )
    return replace(result, unchecked=[*result.unchecked, *refused]), rewrites


def _repeats(verdicts: Iterable[Verdict]) -> set[Finding]:
    """The findings whose cause another file's finding reports."""
    groups: dict[tuple[str, Cause], list[Finding]] = {}
    for verdict in verdicts:
        for finding in (each for each in verdict.findings if each in verdict.causes):
            groups.setdefault((finding.rule, verdict.causes[finding]), []).append(finding)
    return {
        finding
        for (_, cause), group in groups.items()
        for finding in sorted(group, key=lambda f: (f.path != cause.path, f.sort_key()))[1:]
    }
