"""Applies the findings' safe fixes to files, or shows them as a diff."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path

from ompt_lint.findings.edits import apply_fixes
from ompt_lint.findings.finding import Finding
from ompt_lint.output import rewrite_source

_LINES = re.compile(r"[^\n]*\n|[^\n]+")


@dataclass(frozen=True)
class Rewrite:
    """Both texts are the file's exact content; bytes that are not UTF-8 are surrogates."""

    path: str
    before: str
    after: str
    fixes: int

    def write(self) -> None:
        rewrite_source(Path(self.path), self.after.encode(errors="surrogateescape"))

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


def rewrites(findings: Sequence[Finding]) -> Iterator[Rewrite]:
    """A file that has changed since it was checked keeps its faults for the next run."""
    by_path: dict[str, list[Finding]] = {}
    for finding in findings:
        if finding.fix:
            by_path.setdefault(finding.path, []).append(finding)
    for path, fixable in by_path.items():
        content = Path(path).read_bytes()
        lines = [line.decode("ascii", "ignore") for line in (*content.splitlines(), b"")]
        if all(_is_current(finding, lines) for finding in fixable):
            before = content.decode(errors="surrogateescape")
            after, count = apply_fixes(before, (finding.fix for finding in fixable if finding.fix))
            if after != before:
                yield Rewrite(path, before, after, count)


def _is_current(finding: Finding, lines: list[str]) -> bool:
    checked = (finding.source_line or "").encode("ascii", "ignore").decode()
    return lines[finding.line - 1 : finding.line] == [checked]
