"""Findings that a project has accepted. One is known by its rule, file and line of code."""

import json
import os.path
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Any

from ompt_lint.engine.discovery import absolute
from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Finding
from ompt_lint.output.files import write_file
from ompt_lint.output.kinds import Kind
from ompt_lint.spec.data import builtin, first_violation

FORMAT_VERSION = 1


def write_baseline(path: Path, findings: Sequence[Finding]) -> None:
    folder = path.parent.resolve()
    entries = [
        {
            "rule": finding.rule,
            "path": Path(os.path.relpath(absolute(Path(finding.path)), folder)).as_posix(),
            "line": finding.line,
            "message": finding.message,
            "source_line": (finding.source_line or "").strip(),
        }
        for finding in findings
    ]
    document = {"version": FORMAT_VERSION, "findings": entries}
    write_file(path, json.dumps(document, indent=2) + "\n", Kind.BASELINE)


def new_findings(path: Path, findings: Sequence[Finding]) -> list[Finding]:
    """An entry accepts one finding, so a copy of an accepted line is new."""

    @cache
    def located(name: str, is_entry: bool) -> Path:
        beside = path.parent / name
        # A report's paths are relative to where it was made, not to where it was saved.
        return absolute(beside if is_entry and beside.exists() else Path(name))

    def key(rule: str, place: Path, source_line: str | None) -> Hashable:
        return rule, place, "".join((source_line or "").split())

    accepted = [
        (key(entry["rule"], located(entry["path"], True), entry["source_line"]), entry["line"])
        for entry in _read(path)["findings"]
    ]
    return without_accepted(
        findings, accepted, lambda f: key(f.rule, located(f.path, False), f.source_line)
    )


def without_accepted(
    findings: Iterable[Finding],
    accepted: Iterable[tuple[Hashable, int]],
    key: Callable[[Finding], Hashable],
) -> list[Finding]:
    """Each accepted key and line takes away the nearest finding with that key."""
    groups: dict[Hashable, list[Finding]] = {}
    for finding in sorted(findings, key=Finding.sort_key):
        groups.setdefault(key(finding), []).append(finding)
    for name, line in accepted:
        if group := groups.get(name):
            index = min(bisect_left(group, line, key=attrgetter("line")), len(group) - 1)
            is_earlier_nearer = index and line - group[index - 1].line <= group[index].line - line
            del group[index - bool(is_earlier_nearer)]
    return sorted((f for group in groups.values() for f in group), key=Finding.sort_key)


def _read(path: Path) -> Any:
    try:
        document = json.loads(path.read_bytes())
    except FileNotFoundError as error:
        raise InputError("no such baseline; make one with --write-baseline", path) from error
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", path, error.lineno) from error
    except (UnicodeError, RecursionError) as error:
        raise InputError("not valid JSON", path) from error
    if violation := first_violation(document, builtin("schema/baseline.yaml")):
        raise InputError(f"not a baseline that this release reads: {violation[1]}", path)
    return document
