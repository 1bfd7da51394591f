"""Says of each symptom of one run whether it is a known deviation, or follows from another."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from typing import Any

from ompt_lint.spec.data import builtin
from ompt_lint.triage.deviations import Deviation, deviation_behind
from ompt_lint.triage.patterns import fits_fields, is_like
from ompt_lint.triage.symptoms import Setting, Symptom

# These show at a begin, and are found out only later.
_FOUND_LATE = ("no-end", "unended", "absent-members")


@dataclass(frozen=True, eq=False)
class Sighting:
    """A symptom in its run. `root` is the symptom that it follows from, or itself."""

    symptom: Symptom
    root: Symptom
    deviation: Deviation | None
    setting: Setting

    @property
    def deviation_id(self) -> str | None:
        return self.deviation.id if self.deviation else None

    @property
    def is_consequence(self) -> bool:
        return self.root is not self.symptom


def explained(symptoms: Iterable[Symptom], setting: Setting) -> list[Sighting]:
    ordered = sorted(symptoms, key=_order)
    named = {symptom: deviation_behind(symptom, setting) for symptom in ordered}
    # A known defect is trusted to be the root, wherever its first symptom stands.
    roots = [
        Sighting(each, each, deviation, setting)
        for each, deviation in named.items()
        if deviation and deviation.aftermath
    ]
    sightings = []
    for symptom in ordered:
        candidates = (
            each for each in roots if not named[symptom] or _may_mislead(each, named[symptom])
        )
        root = next((each for each in candidates if _follows(symptom, each)), None)
        own = root or Sighting(symptom, symptom, named[symptom], setting)
        sightings.append(Sighting(symptom, own.root, own.deviation, setting))
        if not root and not own.deviation and _spoiled_by(symptom):
            roots.append(own)
    return sightings


def _may_mislead(root: Sighting, deviation: Deviation | None) -> bool:
    """A race shows as wrong ids and lost events do, so only one with no such rival is believed."""
    return bool(deviation and deviation.race and not (root.deviation and root.deviation.race))


def _order(symptom: Symptom) -> tuple[bool, float, int]:
    """An event comes before the answers that were given during it."""
    signature, line = symptom.signature, symptom.first.line
    return symptom.severity != "error", inf if signature.problem in _FOUND_LATE else line, line


def _spoiled_by(symptom: Symptom) -> list[str]:
    """The requirements that can no longer be judged after it."""
    entries: Any = builtin("profiles/triage.yaml")["consequences"]
    fitting = (each for each in entries if fits_fields(each["after"], symptom.signature))
    return (
        [name for each in fitting for name in each["spoils"]] if symptom.severity == "error" else []
    )


def _follows(symptom: Symptom, root: Sighting) -> bool:
    spoiled = root.deviation.aftermath if root.deviation else _spoiled_by(root.symptom)
    if symptom is root.symptom or not is_like(symptom.signature.requirement, spoiled):
        return False
    # Another wrong value of the same argument is no consequence of the first.
    if not root.deviation and symptom.signature._replace(
        found=""
    ) == root.symptom.signature._replace(found=""):
        return False
    # A scenario is short. In a long trace, what also shows far from the root has its own cause.
    near = {episode + step for episode in root.symptom.episodes for step in (-1, 0, 1)}
    is_left_open = symptom.signature.problem in _FOUND_LATE and symptom.count == 1
    return bool(root.setting.steps) or is_left_open or symptom.episodes <= near
