"""What a change caused: the findings that the tree has now and did not have before it."""

import os.path
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ompt_lint.engine.baseline import without_accepted
from ompt_lint.engine.changes import Changes
from ompt_lint.engine.config import Settings
from ompt_lint.engine.discovery import Discovery, absolute, discover, is_source_folder
from ompt_lint.engine.judge import Verdict
from ompt_lint.engine.plan import Task
from ompt_lint.engine.workers import run_tasks
from ompt_lint.findings.finding import Finding, Unchecked
from ompt_lint.languages import is_header, language_of
from ompt_lint.source.file import mentions_ompt
from ompt_lint.source.project import project_files
from ompt_lint.source.workspace import Workspace


def affected_files(paths: Sequence[Path], changes: Changes) -> Discovery:
    """The changed files under `paths`, and those of their project that a change can bear on.

    It goes by the change's own list of files: a large tree is not walked for a small patch.
    """
    found = Discovery()
    roots = {absolute(root): root for root in paths}
    found.unchecked = discover(root for root in paths if not os.path.lexists(root)).unchecked

    def shown(path: Path) -> str | None:
        for real, root in roots.items():
            folders = path.relative_to(real).parents[:-1] if path.is_relative_to(real) else None
            if folders is not None and all(is_source_folder(real / each) for each in folders):
                return str(root / path.relative_to(real))
        return None

    workspace, before = Workspace(), changes.texts_before
    for path in sorted(changes.files):
        name = shown(path)
        if name and language_of(path) and (os.path.lexists(path) or path in changes.mismatches):
            found.files[path] = name
        if not _can_bear_on_others(workspace, path, before[path]):
            continue
        folder = next(each for each in path.parents if each.is_dir())
        for other in workspace.memo(project_files, folder):
            # A file outside the paths counts if the change to blame is inside them.
            if other not in changes.files and other not in found.files and (name or shown(other)):
                found.files[other] = shown(other) or os.path.relpath(other)
    return found


def _can_bear_on_others(workspace: Workspace, path: Path, before: str | None) -> bool:
    if not language_of(path):
        return path.name.startswith("lit.")
    now = workspace.find(path)
    return is_header(path) or mentions_ompt(before or "") or bool(now and mentions_ompt(now.text))


def caused_by(
    changes: Changes, verdicts: Mapping[Task, Verdict], settings: Settings
) -> dict[Task, Verdict]:
    """Judges again, as they were, the files that now have something to report."""
    texts = changes.texts_before
    suspects = [
        task
        for task, verdict in verdicts.items()
        if (verdict.findings or verdict.unchecked) and texts.get(task.path, "") is not None
    ]
    caused = dict(verdicts)
    for task, before in run_tasks(suspects, settings.cache, settings.jobs, texts):
        now = verdicts[task]
        old = ((_key(each), changes.line_now(task.path, each.line)) for each in before.findings)
        unchecked = now.unchecked if task.path in changes.files or not before.unchecked else []
        findings = without_accepted(now.findings, old, _key)
        caused[task] = replace(now, findings=findings, unchecked=unchecked)
    for task in (each for each in verdicts if each.path in changes.mismatches):
        cause = "this line is not as the patch leaves it; apply the patch first"
        entry = Unchecked(str(task.path), cause, changes.mismatches[task.path])
        caused[task] = Verdict(unchecked=verdicts[task].unchecked or [entry])
    return caused


def _key(finding: Finding) -> tuple[str, ...]:
    """Without what moving or indenting the code changes, such as line numbers in the message."""
    code = "".join((finding.source_line or "").split())
    return finding.rule, finding.severity, code, re.sub(r"\d+", "", finding.message)
