"""Judges a runtime's file by its excerpt, and keeps the result for as long as that is the same."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ompt_lint.checks.registry import Subject
from ompt_lint.findings.finding import Unchecked
from ompt_lint.findings.rules import Hit
from ompt_lint.source.emit.excerpt import excerpt_of
from ompt_lint.source.workspace import Workspace

HitsByRule = dict[str, list[Hit]]


def on_excerpt(subject: Subject, judge: Callable[[Subject], HitsByRule], key: str) -> HitsByRule:
    """`key` says what `judge` does. The hits have the file's own lines."""
    workspace, identity = subject.workspace, subject.identity
    excerpt = workspace.memo(excerpt_of, subject.file.path, identity.runtime, subject.flags)

    def compute(view: Workspace, path: Path) -> tuple[HitsByRule, list[Unchecked], Counter[str]]:
        from ompt_lint.source.emit.unit import emitters_of

        part = subject.seen_in(view)
        part.identity = identity
        hits = judge(part)
        part.forget()
        if not part.unchecked:  # Cheap while it is parsed, and another worker may ask for it.
            workspace.memo(emitters_of, path, identity.runtime, subject.flags, keep=True)
        return hits, part.unchecked, part.judged

    texts = [path.read_bytes() for path in subject.extensions]
    key += repr((identity.runtime, subject.flags, subject.requested_version, texts))
    hits, unchecked, judged = workspace.through(excerpt.file, compute, key=key)
    for entry in unchecked:
        subject.cannot_judge(entry.cause, entry.line and excerpt.lines[entry.line - 1])
    subject.judged.update(judged)
    return {rule: [_placed(hit, excerpt.lines) for hit in each] for rule, each in hits.items()}


def _placed(hit: Hit, lines: Sequence[int]) -> Hit:
    fix = hit.fix
    if fix:
        edits = (
            replace(e, line=lines[e.line - 1], end_line=lines[e.end_line - 1]) for e in fix.edits
        )
        fix = replace(fix, edits=tuple(edits))
    return replace(hit, line=lines[hit.line - 1], fix=fix)
