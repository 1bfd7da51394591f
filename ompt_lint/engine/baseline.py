"""Findings that a project has accepted. One is known by its rule, file and line of code."""

import json
import os.path
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ompt_lint.engine.discovery import absolute
from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Finding
from ompt_lint.output import write_file
from ompt_lint.spec.data import builtin, first_violation

FORMAT_VERSION = 1
Key = tuple[str, Path, str]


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
    write_file(path, json.dumps(document, indent=2) + "\n")


def new_findings(path: Path, findings: Sequence[Finding]) -> list[Finding]:
    """An entry accepts one finding, so a copy of an accepted line is new."""
    accepted: dict[Key, list[int]] = {}
    for entry in _read(path)["findings"]:
        beside = path.parent / entry["path"]
        # A report's paths are relative to where it was made, not to where it was saved.
        place = beside if beside.exists() else Path(entry["path"])
        key = _key(entry["rule"], place, entry["source_line"])
        accepted.setdefault(key, []).append(entry["line"])
    groups: dict[Key, list[Finding]] = {}
    for finding in findings:
        key = _key(finding.rule, Path(finding.path), finding.source_line)
        groups.setdefault(key, []).append(finding)
    for key, group in groups.items():
        for line in accepted.get(key, ())[: len(group)]:
            distances = [abs(finding.line - line) for finding in group]
            del group[distances.index(min(distances))]
    return sorted((f for group in groups.values() for f in group), key=Finding.sort_key)


def _key(rule: str, path: Path, source_line: str | None) -> Key:
    return rule, absolute(path), "".join((source_line or "").split())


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
