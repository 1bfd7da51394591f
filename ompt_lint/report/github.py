"""Findings as GitHub Actions workflow commands, which show as annotations."""

from collections.abc import Mapping

from ompt_lint.findings.finding import Outcome
from ompt_lint.findings.rules import Rule
from ompt_lint.report.text import summary

_DATA = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_PROPERTY = {**_DATA, ":": "%3A", ",": "%2C"}


def render(outcome: Outcome, rules: Mapping[str, Rule]) -> str:
    lines = [
        _command(
            "notice" if finding.severity == "note" else finding.severity,
            finding.message + (f"\nSee {finding.reference}" if finding.reference else ""),
            file=finding.path,
            line=finding.line,
            col=finding.column,
            title=finding.rule,
        )
        for finding in outcome.findings
    ]
    lines += [
        _command("error", entry.cause, file=entry.path, line=entry.line or 1, title="not checked")
        for entry in outcome.unchecked
    ]
    return "\n".join([*lines, summary(outcome)]) + "\n"


def _command(level: str, message: str, **properties: object) -> str:
    table = str.maketrans(_PROPERTY)
    listed = ",".join(f"{key}={str(value).translate(table)}" for key, value in properties.items())
    return f"::{level} {listed}::{message.translate(str.maketrans(_DATA))}"
