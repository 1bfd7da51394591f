"""Findings as SARIF 2.1.0."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ompt_lint import __version__
from ompt_lint.findings.finding import Edit, Finding, Outcome
from ompt_lint.findings.rules import Rule

Json = dict[str, Any]


def render(outcome: Outcome, rules: Mapping[str, Rule]) -> str:
    used = sorted({finding.rule for finding in outcome.findings} & rules.keys())
    driver = {"name": "ompt-lint", "version": __version__, "rules": [_rule(rules[i]) for i in used]}
    notifications = [
        {
            "level": "error",
            "message": _message(f"not checked: {entry.cause}"),
            "locations": [_location(entry.path, {"startLine": entry.line or 1})],
        }
        for entry in outcome.unchecked
    ]
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "invocations": [
            {"executionSuccessful": not notifications, "toolExecutionNotifications": notifications}
        ],
        "results": [_result(finding) for finding in outcome.findings],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _message(text: str) -> Json:
    """Braces would make a placeholder (SARIF §3.11.5), and brackets a link (§3.11.6)."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "\\](")}


def _rule(rule: Rule) -> Json:
    return {
        "id": rule.id,
        "shortDescription": _message(rule.summary),
        "fullDescription": _message(rule.why),
        "help": _message(f"{rule.why}\nSee {rule.reference}."),
        "defaultConfiguration": {"level": rule.severity},
    }


def _result(finding: Finding) -> Json:
    span = Edit(finding.line, finding.column, finding.line, finding.column + finding.length, "")
    result: Json = {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": _message(finding.message),
        "locations": [_location(finding.path, _region(span))],
    }
    if finding.fix:
        replacements = [
            {"deletedRegion": _region(edit), "insertedContent": {"text": edit.text}}
            for edit in finding.fix.edits
        ]
        change = {"artifactLocation": _artifact(finding.path), "replacements": replacements}
        result["fixes"] = [
            {"description": _message(finding.fix.description), "artifactChanges": [change]}
        ]
    return result


def _location(path: str, region: Json) -> Json:
    return {"physicalLocation": {"artifactLocation": _artifact(path), "region": region}}


def _artifact(path: str) -> Json:
    place = Path(path)
    return {"uri": place.as_uri() if place.is_absolute() else quote(os.fsencode(place.as_posix()))}


def _region(edit: Edit) -> Json:
    return {
        "startLine": edit.line,
        "startColumn": edit.column,
        "endLine": edit.end_line,
        "endColumn": edit.end_column,
    }
