"""From the events of a real program to its sightings, and from a cause to its one finding."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple

from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Finding
from ompt_lint.trace.events import Event, Header, spell_out
from ompt_lint.trace.monitoring import Monitoring
from ompt_lint.trace.requirements import Requirement, Strictness
from ompt_lint.trace.symbols import places_of
from ompt_lint.trace.violations import Violation, violation
from ompt_lint.trace.wording import finding_of
from ompt_lint.triage.causes import Cause
from ompt_lint.triage.consequences import Sighting, explained
from ompt_lint.triage.symptoms import Setting, Symptoms, families_in


@dataclass(frozen=True)
class TraceFinding(Finding):
    requirement: str = ""
    deviation: str | None = None
    events: tuple[str, ...] = ()

    def evidence(self) -> Sequence[str]:
        return self.events


class Reading(NamedTuple):
    """With a `failure`, only what came before it was judged."""

    sightings: list[Sighting]
    unjudged: list[Requirement]
    failure: InputError | None


def sightings_in(
    header: Header,
    events: Iterable[Event],
    strictness: Strictness,
    on_violation: Callable[[Violation], None] | None = None,
) -> Reading:
    symptoms, failure = Symptoms(), None

    def report(each: Violation) -> None:
        symptoms.add(each, monitoring.recent)
        if on_violation:
            on_violation(each)

    monitoring = Monitoring(header, strictness, report)
    try:
        _finish(monitoring, monitoring.feed_all(events), symptoms)
    except InputError as error:
        failure = error
    standing = (each for each in symptoms if each.first.requirement not in monitoring.unjudged)
    shapes = list(monitoring.shapes)
    setting = Setting(shapes, families_in(header, shapes))
    return Reading(explained(standing, setting), monitoring.unjudged, failure)


def _finish(monitoring: Monitoring, last: Event | None, symptoms: Symptoms) -> None:
    if last and last.get("lost"):
        raise InputError(f"events were lost from here on: {last['lost']}", line=last["line"])
    still_open = monitoring.finish()
    # After exec, the old program's regions are gone without an end.
    if last and still_open and "replaced" not in last:
        details = {"count": still_open}
        symptoms.add(
            violation("tool.finalized", "incomplete", last, "still-open", about={}, details=details)
        )
    only_endings = all(shape["event"] in ("finalize", "exit") for shape in monitoring.shapes)
    if only_endings and not any(symptoms):
        raise InputError("the trace holds no events")


def finding_for(cause: Cause, path: str, header: Header) -> TraceFinding:
    first, deviation = cause.first.symptom.first, cause.deviation
    finding, address = finding_of(first, path), first.event.get("codeptr_ra")
    parts = [finding.message]
    if first.earlier_line:
        parts.append(f"see line {first.earlier_line}")
    if address and (place := places_of([address], header.modules).get(address)):
        parts.append(f"in {place}")
    if more := sum(each.symptom.count for each in cause.sightings) - 1:
        kin = (
            "that it causes" if any(each.is_consequence for each in cause.sightings) else "like it"
        )
        parts.append(f"{more} more {kin} follow{'s' if more == 1 else ''}")
    if deviation:
        parts.append(f'looks like {deviation.id} ({deviation.versions}): "{deviation.title}"')
    fields = asdict(replace(finding, message="; ".join(parts)))
    events = tuple(
        f"line {each['line']}, thread {each['thread']}: {spell_out(each)}"
        for each in cause.first.symptom.evidence
    )
    return TraceFinding(
        **fields,
        requirement=first.requirement.id,
        deviation=cause.first.deviation_id,
        events=events,
    )
