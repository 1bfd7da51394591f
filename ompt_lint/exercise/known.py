"""The findings that `exercise --known` accepts. They name functions, since lines move."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import yaml

from ompt_lint.exercise.symptoms import Symptom
from ompt_lint.spec.data import read_validated

FORMAT_VERSION = 1


class KnownFinding(NamedTuple):
    rule: str
    what: str = ""
    within: str = ""


def as_known(symptom: Symptom) -> KnownFinding:
    if symptom.rule == "memory-growth":
        return KnownFinding(symptom.rule)
    if symptom.rule == "hang":
        return KnownFinding(symptom.rule, within=symptom.incident.doing)
    if symptom.rule not in ("crash", "sanitizer"):
        return KnownFinding(symptom.rule, symptom.incident.what)
    function = symptom.source and symptom.source.function
    return KnownFinding(symptom.rule, symptom.what, function or symptom.incident.doing)


def read_known_findings(path: Path) -> frozenset[KnownFinding]:
    entries = read_validated(path, "known-findings")["findings"]
    return frozenset(
        KnownFinding(*(entry.get(key, "") for key in KnownFinding._fields)) for entry in entries
    )


def known_findings_text(findings: Iterable[KnownFinding]) -> str:
    entries = [{k: v for k, v in each._asdict().items() if v} for each in sorted(set(findings))]
    return yaml.safe_dump(
        {"version": FORMAT_VERSION, "findings": entries}, sort_keys=False, width=200
    )
