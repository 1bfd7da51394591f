"""Findings for scripts."""

import json
from collections.abc import Mapping
from dataclasses import asdict

from ompt_lint.findings.finding import Outcome
from ompt_lint.findings.rules import Rule

FORMAT_VERSION = 1


def render(outcome: Outcome, rules: Mapping[str, Rule]) -> str:
    document = {
        "version": FORMAT_VERSION,
        "findings": [asdict(finding) for finding in outcome.findings],
        "unchecked": [asdict(entry) for entry in outcome.unchecked],
        "files": len(outcome.files),
    }
    if outcome.judged:
        document["judged"] = asdict(outcome.judged)
    if outcome.extents:
        document["traces"] = [asdict(each) for each in outcome.extents]
    return json.dumps(document, indent=2) + "\n"
