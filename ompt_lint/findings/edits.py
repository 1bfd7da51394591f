"""Applies fixes to text."""

import re
from collections.abc import Iterable
from itertools import pairwise

from ompt_lint.findings.finding import Edit, Fix

_LINE_END = re.compile(r"\r\n?|\n")


def apply_fixes(text: str, fixes: Iterable[Fix]) -> tuple[str, int]:
    """The new text, and how many fixes it holds: one that overlaps an earlier one is left out.

    `text` may have a BOM and any line ends; inserted lines end like the line they go into.
    """
    ends = list(_LINE_END.finditer(text))
    starts = [int(text.startswith("\ufeff")), *(end.end() for end in ends)]

    def span(edit: Edit) -> tuple[int, int, str]:
        line_end = ends[min(edit.line, len(ends)) - 1][0] if ends else "\n"
        return (
            starts[edit.line - 1] + edit.column - 1,
            starts[edit.end_line - 1] + edit.end_column - 1,
            edit.text.replace("\n", line_end),
        )

    accepted: list[tuple[int, int, str]] = []
    count = 0
    for fix in dict.fromkeys(fixes):
        spans = sorted([*accepted, *map(span, fix.edits)])
        if all(a[1] <= b[0] and a[0] != b[0] for a, b in pairwise(spans)):
            accepted = spans
            count += 1
    for start, end, replacement in reversed(accepted):
        text = text[:start] + replacement + text[end:]
    return text, count
