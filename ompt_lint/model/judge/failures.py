"""Judges one execution of a scenario: by the monitors, then by the scenario's own expectations."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Finding
from ompt_lint.model.judge.addresses import Locator, address_violations
from ompt_lint.model.judge.lifecycle import in_model_order, start_violations
from ompt_lint.model.judge.matching import Matcher
from ompt_lint.model.judge.passages import Passages
from ompt_lint.model.judge.tasks import task_violations
from ompt_lint.model.judge.totals import total_violations
from ompt_lint.model.patterns import Expander
from ompt_lint.model.scenario import Scenario
from ompt_lint.model.steps import Step
from ompt_lint.spec.versions import LATEST
from ompt_lint.trace.events import CALLBACK_PREFIX, END, Event, Header, settable_callbacks
from ompt_lint.trace.inquiry import inquiry_records
from ompt_lint.trace.monitoring import Monitoring
from ompt_lint.trace.requirements import Strictness, requirements
from ompt_lint.trace.violations import (
    ABORTING_RULES,
    Violation,
    violation,
)
from ompt_lint.trace.wording import finding_of


@dataclass(frozen=True)
class Failure:
    """A requirement that a step broke: the first violation, and all of its kind."""

    step: Step
    violations: tuple[Violation, ...]

    @property
    def first(self) -> Violation:
        return self.violations[0]

    @property
    def requirement(self) -> str:
        return self.first.requirement.id

    @property
    def is_error(self) -> bool:
        return self.first.requirement.severity == "error"

    @property
    def callbacks(self) -> list[str]:
        """The callbacks whose events are wrong or missing."""
        names = {subject_event(each) for each in self.violations if not each.entry}
        return [name for name in settable_callbacks() if name in names]

    def finding(self, path: str) -> Finding:
        finding = finding_of(self.first, path)
        return replace(finding, message=f"{self.step.path}: {finding.message}")


def name_at_fault(each: Violation) -> str | None:
    """The full name of the callback or entry point that it makes unreliable."""
    if each.entry.endswith("lookup"):
        return each.argument
    name = subject_event(each)
    is_about_callback = name in settable_callbacks() and each.entry in ("", "ompt_set_callback")
    return CALLBACK_PREFIX + name if is_about_callback else each.entry or None


def subject_event(each: Violation) -> str:
    """The kind of event that a violation is about, which need not be the one where it shows."""
    return str((each.wanted or each.subject).get("event") or each.event["event"])


def judge_run(
    scenario: Scenario,
    header: Header,
    events: Iterable[Event],
    strictness: Strictness,
    locate: Locator | None = None,
) -> list[Failure]:
    """The failures and the notes. The events are annotated in place.

    `locate` gives the step that each code address lies in."""
    if scenario.document.get("pedantic"):
        strictness = replace(strictness, pedantic=True)
    callbacks = {k: v for k, v in header.callbacks.items() if k not in scenario.unregistered}
    header = replace(header, callbacks=callbacks, about={**header.about, "inquire": True})
    recorded = list(events)
    ordered = in_model_order(scenario, recorded)
    copies = [dict(e) for e in ordered if scenario.inquires and e["event"] not in inquiry_records()]
    violations = _violations(scenario, header, ordered, strictness)
    if not any(each.rule in ABORTING_RULES for each in violations):
        violations += start_violations(scenario, recorded)
        violations += address_violations(scenario, ordered, locate) if locate else ()
        violations += _advice(scenario, header, copies, strictness, violations) if copies else ()
    ignored = scenario.document.get("ignore", ())
    groups: dict[tuple[str, int, str], list[Violation]] = {}
    for each in violations:
        if each.requirement.id not in ignored:
            key = each.requirement.id, each.event.get("step", 0), each.requirement.severity
            groups.setdefault(key, []).append(each)
    failures = [
        Failure(scenario.steps.get(number, scenario.root), tuple(group))
        for (_, number, _), group in groups.items()
    ]
    return sorted(failures, key=lambda failure: failure.first.event["line"])


def _advice(
    scenario: Scenario,
    header: Header,
    events: list[Event],
    strictness: Strictness,
    known: list[Violation],
) -> Iterator[Violation]:
    """As notes, what only --pedantic or the newest version would make a failure."""
    strictest = Strictness(strictness.version or LATEST, pedantic=True)
    seen = {_place(each) for each in known}
    for each in _violations(scenario, header, events, strictest) if strictest != strictness else ():
        if _place(each) not in seen:
            yield replace(each, requirement=replace(each.requirement, severity="note"))


def _violations(
    scenario: Scenario, header: Header, events: Iterable[Event], strictness: Strictness
) -> list[Violation]:
    monitored: list[Violation] = []
    monitoring, passages = Monitoring(header, strictness, monitored.append), Passages(scenario)
    latest: Event = {"event": "exit", "thread": 0, "line": 1}
    for event in events:
        monitoring.feed(event)
        passages.feed(event)
        if event["event"] == "exit":
            # A crash follows the last event. A hang is where the program went in and never left.
            stuck = [run for run in passages.runs if run.within and not run.last_mark]
            deepest = max(stuck, key=lambda run: len(run.step.position), default=None)
            hung = "timeout" in event and deepest
            event["step"] = hung.step.number if hung else latest.get("step", 0)
        elif "step" in event and event["event"] not in inquiry_records():
            latest = event
    monitoring.finish()
    # How long a thread lingers says nothing in a scenario, whose timing is forced to differ.
    monitored = [each for each in monitored if each.requirement.monitor != "lateness"]
    # What is missing from a run that died is no defect of its own.
    aborted = [each for each in monitored if each.rule in ABORTING_RULES]
    if aborted:
        return aborted
    if not monitoring.finalized and not scenario.activation:
        wanted = {"event": "finalize"}
        monitored.append(
            violation("tool.finalized", "missing-event", latest, "event", wanted=wanted)
        )
    found = _completed(passages, monitored, header, strictness)
    if scenario.has("finalize_tool"):
        return [v for v in map(_as_unflushed, found) if strictness.includes(v.requirement)]
    return found


def _as_unflushed(each: Violation) -> Violation:
    """An end that is missing after ompt_finalize_tool may have been on its way."""
    is_end = each.problem == "unended" or each.subject.get("endpoint") == END
    if each.rule == "missing-event" and is_end and each.requirement.severity == "error":
        return replace(each, requirement=requirements()["start.finalize-flush"])
    return each


def _completed(
    passages: Passages, monitored: list[Violation], header: Header, strictness: Strictness
) -> list[Violation]:
    root = next((run for run in passages.runs if run.pattern == "scenario"), None)
    if not root or not root.last_mark:
        raise InputError(f"the trace does not hold a whole run of '{passages.scenario.name}'")
    violations = [
        *Matcher(passages, Expander(header, strictness)).violations(),
        *total_violations(passages, header),
        *task_violations(passages, header),
    ]
    violations = [v for v in violations if strictness.includes(v.requirement)]
    # Where both halves see one defect, the model's report is the more exact.
    errors = [each for each in violations if each.requirement.severity == "error"]
    known = {topic for each in errors for topic in _topics(each)} | set(map(_place, violations))
    fresh = (each for each in monitored if known.isdisjoint([_place(each), *_topics(each)]))
    return [*violations, *fresh]


def _place(each: Violation) -> tuple[object, ...]:
    return each.line, each.rule, each.argument, subject_event(each), each.subject.get("endpoint")


def _topics(each: Violation) -> Iterator[tuple[object, ...]]:
    yield each.line, each.argument or each.problem
    yield each.requirement.id, each.event.get("step")
    if each.rule in ("missing-event", "unexpected-event"):
        yield subject_event(each), each.event.get("step")
