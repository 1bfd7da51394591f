"""Findings for a pull request or a CI summary."""

import re
from collections.abc import Mapping

from ompt_lint.findings.finding import Outcome
from ompt_lint.findings.rules import Rule
from ompt_lint.report.text import describe_unchecked, printable, summary

# An underscore inside a word is not emphasis, and escaping it would spoil every OMPT name.
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "&#64;"})


def escape(text: str) -> str:
    """Text that stays text in a paragraph or a table cell."""
    return _MARKUP.sub(r"\\\g<0>", printable(text)).translate(_ENTITIES)


def render(outcome: Outcome, rules: Mapping[str, Rule]) -> str:
    lines = [f"## ompt-lint: {summary(outcome)}"]
    if outcome.findings:
        lines += ["", "| Severity | Place | Rule | Message | Reference |", "|---|---|---|---|---|"]
    for finding in outcome.findings:
        place = f"{finding.path}:{finding.line}:{finding.column}"
        cells = (finding.severity, place, finding.rule, finding.message, finding.reference or "")
        lines.append(f"| {' | '.join(map(escape, cells))} |")
    if outcome.unchecked:
        lines += ["", *(f"- {escape(describe_unchecked(entry))}" for entry in outcome.unchecked)]
    return "\n".join(lines) + "\n"
