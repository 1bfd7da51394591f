"""What a change caused: the findings that the tree has now and did not have before it."""

import os.path
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ompt_lint.engine.baseline import without_accepted
from ompt_lint.engine.changes import Changes
from ompt_lint.engine.config import Settings
from ompt_lint.engine.discovery import Discovery, absolute, discover
from ompt_lint.engine.judge import Verdict
from ompt_lint.engine.plan import FOR_CHANGED_LINES, Task
from ompt_lint.engine.workers import run_tasks
from ompt_lint.findings.finding import Finding, Unchecked
from ompt_lint.languages import C_FAMILY, is_header, language_of
from ompt_lint.source.bounds import Bounds
from ompt_lint.source.file import mentions_ompt
from ompt_lint.source.identity import identity_of
from ompt_lint.source.project import is_source_folder, project_files, project_rings
from ompt_lint.source.workspace import Workspace

_OMPT_NAME = re.compile(r"(?:ompt|OMPT)_\w+")


def affected_files(
    paths: Sequence[Path], changes: Changes, extensions: tuple[Path, ...], bounds: Bounds
) -> Discovery:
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

    for path, cause in changes.unseen.items():
        holds_a_root = any(real.is_relative_to(path) for real in roots)
        if holds_a_root or (shown(path) and (path in changes.submodules or language_of(path))):
            found.unchecked.append(Unchecked(shown(path) or os.path.relpath(path), cause))
    strays = {path for path in changes.strays if not shown(path)}
    cause = "the patch names this file, which lies outside the checkout"
    found.unchecked += [Unchecked(str(path), cause) for path in strays]
    now, before = Workspace(bounds=bounds), Workspace(None, changes.texts_before, bounds)
    for path in sorted(changes.files.keys() - strays):
        name = shown(path)
        if name and language_of(path) and (os.path.lexists(path) or path in changes.mismatches):
            found.files[path] = name
        for other in _dependents(path, now, before, extensions):
            # A file outside the paths counts if the change to blame is inside them.
            if other not in changes.files and other not in found.files and (name or shown(other)):
                found.files[other] = shown(other) or os.path.relpath(other)
    return found


def _dependents(
    path: Path, now: Workspace, before: Workspace, extensions: tuple[Path, ...]
) -> Iterator[Path]:
    """The project's files whose findings may change with this one. It goes by their text."""
    folder = next(each for each in path.parents if each.is_dir())
    if path.name.startswith("lit."):
        yield from now.memo(project_rings, folder)[0]
    if language_of(path) not in C_FAMILY:
        return
    states = [(each, file.text) for each in (now, before) if (file := each.find(path))]
    identities = [each.memo(identity_of, path, extensions) for each, _ in states]
    if not is_header(path) and not any(mentions_ompt(text) for _, text in states):
        return
    files = list(filter(None, map(now.find, now.memo(project_files, folder))))
    # Its includers and theirs; and what it names, such as a header of a test's expectations.
    names = [path.name.removesuffix(".var").removesuffix(".in").removesuffix(".cmake")]
    for name in names:
        users = [file.path for file in files if name in file.text]
        names += {each.name for each in users if is_header(each)}.difference(names)
        yield from users
    yield from (f.path for f in files if any(f.path.name in text for _, text in states))
    if any(identity.is_tool for identity in identities):
        ours = (file.path for file in files if file.mentions_ompt)
        yield from (each for each in ours if now.memo(identity_of, each, extensions).is_tool)
    # Whether anything emits an event decides what ompt_set_callback may answer for it.
    if len({frozenset(_OMPT_NAME.findall(text)) for _, text in states}) > 1 or len(states) < 2:
        macros = {each.runtime.status_macro for each in identities if each.runtime}
        marks = [max(macro.split("EVENT"), key=len) for macro in macros if macro]
        yield from (file.path for file in files if any(mark in file.text for mark in marks))


def caused_by(
    changes: Changes, verdicts: Mapping[Task, Verdict], settings: Settings, bounds: Bounds
) -> dict[Task, Verdict]:
    """Judges again, as they were, the files that now have something to report."""
    texts = changes.texts_before
    suspects = [
        task
        for task, verdict in verdicts.items()
        if (verdict.findings or verdict.unchecked) and texts.get(task.path, "") is not None
    ]
    caused = dict(verdicts)
    for task, before in run_tasks(suspects, settings.cache, settings.jobs, bounds, texts):
        now = verdicts[task]
        unchecked = now.unchecked if task.path in changes.files or not before.unchecked else []
        findings = _new_findings(changes, task.path, now.findings, before.findings)
        caused[task] = replace(now, findings=findings, unchecked=unchecked)
    for task in (each for each in verdicts if each.path in changes.mismatches):
        cause = "this line is not as the patch leaves it; apply the patch first"
        entry = Unchecked(str(task.path), cause, changes.mismatches[task.path])
        caused[task] = Verdict(unchecked=verdicts[task].unchecked or [entry])
    return caused


def _new_findings(
    changes: Changes, path: Path, now: Sequence[Finding], before: Sequence[Finding]
) -> list[Finding]:
    """Editing a faulty line brings its finding back, but not a remark on the style that it had."""
    old = ((_key(each), changes.lines_now(path, each.line).start) for each in before)
    findings = without_accepted(now, old, _key)
    edited = without_accepted(before, ((_key(each), each.line) for each in now), _key)
    for style in (each for each in edited if each.rule.startswith(f"{FOR_CHANGED_LINES}/")):
        lines = changes.lines_now(path, style.line)
        alike = (each for each in findings if each.line in lines and _gist(each) == _gist(style))
        if kept := next(alike, None):
            findings.remove(kept)
    return findings


def _key(finding: Finding) -> tuple[str, ...]:
    """Without what moving or indenting the code changes."""
    return *_gist(finding), "".join((finding.source_line or "").split())


def _gist(finding: Finding) -> tuple[str, ...]:
    """Without the numbers in the message, such as lines and widths."""
    return finding.rule, finding.severity, re.sub(r"\d+", "", finding.message)
