"""Applies fixes to text."""

import re
from bisect import bisect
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
        spans = sorted(map(span, fix.edits))
        near = slice(max(bisect(accepted, spans[0]) - 1, 0), bisect(accepted, spans[-1]) + 1)
        merged = sorted([*accepted[near], *spans])
        if all(a[1] <= b[0] and a[0] != b[0] for a, b in pairwise(merged)):
            accepted[near] = merged
            count += 1
    parts, done = [], 0
    for start, end, replacement in accepted:
        parts += [text[done:start], replacement]
        done = end
    return "".join(parts) + text[done:], count
