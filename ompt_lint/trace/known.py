"""The causes that `trace --known` accepts, so that CI fails on new ones only."""

from collections.abc import Iterable
from pathlib import Path

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.spec.data import read_validated
from ompt_lint.trace.causes import Symptom
from ompt_lint.trace.deviations import deviations
from ompt_lint.trace.requirements import requirements

FORMAT_VERSION = 1
# A deviation's id, or the symptom of a cause that no deviation explains.
Cause = str | Symptom


def read_known_causes(path: Path) -> set[Cause]:
    causes: set[Cause] = set()
    for entry in read_validated(path, "known-causes")["causes"]:
        entry.pop("reason", None)
        kind, known = (
            ("deviation", deviations()) if "deviation" in entry else ("requirement", requirements())
        )
        if entry[kind] not in known:
            raise InputError(f"no {kind} '{entry[kind]}'{did_you_mean(entry[kind], known)}", path)
        causes.add(entry.get("deviation") or Symptom(**entry))
    return causes


def known_causes_text(causes: Iterable[Cause]) -> str:
    import yaml

    entries = [
        {"deviation": cause, "reason": deviations()[cause].title}
        if isinstance(cause, str)
        else {key: value for key, value in cause._asdict().items() if value}
        for cause in sorted(set(causes), key=str)
    ]
    return yaml.safe_dump(
        {"version": FORMAT_VERSION, "causes": entries}, sort_keys=False, width=200
    )
