"""Findings and fixes. Lines and columns count from 1; a column counts characters."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")


@dataclass(frozen=True, order=True)
class Edit:
    """Replaces the text from (line, column) up to, not including, (end_line, end_column)."""

    line: int
    column: int
    end_line: int
    end_column: int
    text: str


@dataclass(frozen=True)
class Fix:
    """Edits to the finding's file that are safe to apply unread."""

    description: str
    edits: tuple[Edit, ...]


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Severity
    path: str
    line: int
    column: int
    message: str
    length: int = 1
    expected: str | None = None
    found: str | None = None
    reference: str | None = None
    source_line: str | None = None
    fix: Fix | None = None

    def evidence(self) -> Sequence[str]:
        """Lines that show how it came about."""
        return ()

    def sort_key(self) -> tuple[str, int, int, str, str]:
        return self.path, self.line, self.column, self.rule, self.message


@dataclass(frozen=True)
class Unchecked:
    """Something that could not be parsed, run or judged."""

    path: str
    cause: str
    line: int | None = None


@dataclass(frozen=True)
class Judged:
    """How much `check` judged. `files` are those that some rule applied to."""

    files: int = 0
    headers: int = 0
    callback_sites: int = 0
    registrations: int = 0
    registrations_found: int = 0
    lit_tests: int = 0
    loop_directives: int = 0


@dataclass(frozen=True)
class Extent:
    """How much of a trace was judged.

    The `repeats` among its `events` were held to an earlier task's. `record --limit` left out
    `omitted_events` more, in `omitted_parts` regions and phases.
    """

    path: str
    events: int
    repeats: int
    omitted_events: int
    omitted_parts: int


@dataclass
class Outcome:
    """The result of `check` or `trace`."""

    findings: list[Finding] = field(default_factory=list)
    unchecked: list[Unchecked] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    judged: Judged | None = field(default=None, kw_only=True)
    extents: list[Extent] = field(default_factory=list, kw_only=True)

    def exit_status(self, fail_on: Severity = "warning") -> int:
        if self.unchecked:
            return 2
        failing = SEVERITIES[: SEVERITIES.index(fail_on) + 1]
        return int(any(finding.severity in failing for finding in self.findings))
