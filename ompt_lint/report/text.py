"""Findings for a person at a terminal."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from ompt_lint.findings.finding import SEVERITIES, Finding, Judged, Outcome, Unchecked
from ompt_lint.findings.rules import Rule

_EXCERPT_WIDTH = 160
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")


def render(outcome: Outcome, rules: Mapping[str, Rule]) -> str:
    lines = [line for finding in outcome.findings for line in (*describe(finding), "")]
    lines += map(describe_unchecked, outcome.unchecked)
    lines.append(summary(outcome))
    return "".join(printable(line) + "\n" for line in lines)


def printable(text: str) -> str:
    """Keeps a checked file from driving the terminal."""
    return _CONTROL.sub("\ufffd", text)


def describe_unchecked(entry: Unchecked) -> str:
    line = f":{entry.line}" if entry.line else ""
    return f"{entry.path}{line}: not checked: {entry.cause}"


def summary(outcome: Outcome) -> str:
    counts = Counter(finding.severity for finding in outcome.findings)
    parts = [counted(counts[severity], severity) for severity in SEVERITIES if counts[severity]]
    text = f"{', '.join(parts) or 'no findings'} in {counted(len(outcome.files), 'file')}"
    if incomplete := len({entry.path for entry in outcome.unchecked}):
        text += f"; {incomplete} not fully checked"
    if outcome.extents:
        text += f"; {extent_of(outcome)}"
    return f"{text}; {_judged(outcome.judged)}" if outcome.judged else text


def extent_of(outcome: Outcome) -> str:
    judged = sum(each.events for each in outcome.extents)
    if omitted := sum(each.omitted_events for each in outcome.extents):
        return f"judged {judged:,} of {judged + omitted:,} events; --limit left out the repeats"
    return f"judged {judged:,} event{'' if judged == 1 else 's'}"


def _judged(judged: Judged) -> str:
    if not judged.files:
        return "judged nothing"
    found = counted(judged.registrations_found, "registration")
    parts = [f"{judged.registrations} of {found}"] if judged.registrations_found else []
    counts = {
        "callback site": judged.callback_sites,
        "header": judged.headers,
        "lit test": judged.lit_tests,
        "loop directive": judged.loop_directives,
    }
    parts += [counted(count, noun) for noun, count in counts.items() if count]
    return f"judged {', '.join(parts) or counted(judged.files, 'file')}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def describe(finding: Finding) -> Iterator[str]:
    place = f"{finding.path}:{finding.line}:{finding.column}"
    yield f"{place}: {finding.severity}: {finding.message} [{finding.rule}]"
    margin = " " * (len(str(finding.line)) + 2)
    if finding.source_line is not None:
        start = max(0, finding.column - _EXCERPT_WIDTH + 40)
        shown = finding.source_line[start : start + _EXCERPT_WIDTH]
        lead = re.sub(r"[^\t]", " ", shown[: finding.column - 1 - start])
        yield f"  {finding.line} | {shown}"
        yield f"{margin} | {lead}^{'~' * (min(finding.length, len(shown) - len(lead)) - 1)}"
    details = {
        "expected": finding.expected,
        "found": finding.found,
        "fix": finding.fix.description if finding.fix else None,
        "see": finding.reference,
    }
    yield from (f"{margin} = {label}: {text}" for label, text in details.items() if text)
    if evidence := finding.evidence():
        yield f"{margin} = events:"
        yield from (f"{margin}     {line}" for line in evidence)
