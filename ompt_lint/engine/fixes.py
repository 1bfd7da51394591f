"""Applies the findings' safe fixes to files, or shows them as a diff."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path

from ompt_lint.engine.discovery import absolute
from ompt_lint.findings.edits import apply_fixes
from ompt_lint.findings.finding import Finding, Unchecked
from ompt_lint.output.files import rewrite_source
from ompt_lint.source.file import decoded_text
from ompt_lint.source.workspace import Overlay

UNFIXABLE = "cannot be fixed"
_LINES = re.compile(r"[^\n]*\n|[^\n]+")
# One fix can uncover another, or overlap it and have to wait.
_MAX_ROUNDS = 8
_MAX_GROWTH = 1 << 16  # In characters, beyond doubling the file.


@dataclass(frozen=True)
class Rewrite:
    """Both texts are the file's exact content; bytes that are not UTF-8 are surrogates."""

    path: str
    before: str
    after: str
    fixes: int

    def write(self) -> bool:
        """False if the file has changed meanwhile, as it has if another name led to it."""
        if _content(self.path) != self.before:
            return False
        rewrite_source(Path(self.path), self.after.encode(errors="surrogateescape"))
        return True

    def diff(self) -> bytes:
        name = self.path.lstrip("/")
        lines = unified_diff(
            _LINES.findall(self.before), _LINES.findall(self.after), f"a/{name}", f"b/{name}"
        )
        ended = (
            text if text.endswith("\n") else f"{text}\n\\ No newline at end of file\n"
            for text in lines
        )
        return "".join(ended).encode(errors="surrogateescape")


def converged_rewrites(
    findings: Sequence[Finding], check_again: Callable[[Overlay], Sequence[Finding]]
) -> tuple[list[Rewrite], list[Unchecked]]:
    """Fixes in memory until no fix is left. A file where that never happens is refused whole."""
    done: dict[str, Rewrite] = {}
    refused: dict[str, Unchecked] = {}
    for rounds_left in range(_MAX_ROUNDS, -1, -1):
        pending = list(rewrites([each for each in findings if each.path not in refused], done))
        for rewrite in pending:
            path = rewrite.path
            if rounds_left and len(rewrite.after) <= 2 * len(rewrite.before) + _MAX_GROWTH:
                done[path] = rewrite
            else:
                rules = sorted({each.rule for each in findings if each.path == path and each.fix})
                cause = f"the fix of {' and '.join(rules)} keeps making new findings"
                refused[path] = Unchecked(path, f"{UNFIXABLE}: {cause}")
                done.pop(path, None)
        if all(rewrite.path in refused for rewrite in pending):
            break
        findings = check_again({absolute(Path(path)): _as_read(done[path].after) for path in done})
    return list(done.values()), list(refused.values())


def rewrites(findings: Sequence[Finding], earlier: Mapping[str, Rewrite] = {}) -> Iterator[Rewrite]:
    """One round of fixes, on top of the `earlier` ones.

    A file that has changed since it was checked keeps its faults for the next run.
    """
    by_path: dict[str, list[Finding]] = {}
    for finding in findings:
        if finding.fix:
            by_path.setdefault(finding.path, []).append(finding)
    for path, fixable in by_path.items():
        last = earlier.get(path) or Rewrite(path, text := _content(path), text, 0)
        lines = _as_read(last.after).split("\n")
        if all(lines[each.line - 1 : each.line] == [each.source_line] for each in fixable):
            after, count = apply_fixes(last.after, (each.fix for each in fixable if each.fix))
            if after != last.after:
                yield Rewrite(path, last.before, after, last.fixes + count)


def _content(path: str) -> str:
    return Path(path).read_bytes().decode(errors="surrogateescape")


def _as_read(content: str) -> str:
    return decoded_text(content.encode(errors="surrogateescape"))
