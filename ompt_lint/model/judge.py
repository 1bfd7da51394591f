"""Judges one execution of a scenario: by the monitors, then by the scenario's own expectations."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Finding
from ompt_lint.model.addresses import Locator, address_violations
from ompt_lint.model.execution import Execution
from ompt_lint.model.lifecycle import in_model_order, start_violations
from ompt_lint.model.matching import Matcher
from ompt_lint.model.patterns import Expander
from ompt_lint.model.scenario import Scenario
from ompt_lint.model.steps import Step
from ompt_lint.model.tasks import task_violations
from ompt_lint.model.totals import total_violations, violation
from ompt_lint.spec.versions import LATEST
from ompt_lint.trace.checker import Checker
from ompt_lint.trace.events import CALLBACK_PREFIX, Event, Header, settable_callbacks
from ompt_lint.trace.inquiry import inquiry_records
from ompt_lint.trace.inquiry.names import name_blamed
from ompt_lint.trace.requirements import Strictness, Violation

_ABORTED = ("crash", "hang")
# These are about the program's run, and not about any event.
RUN_RULES = (*_ABORTED, "wrong-result")
_SUBJECTS = {
    "tasks.schedule": "task_schedule",
    "tasks.fulfill": "task_schedule",
    "tasks.lifetime": "task_schedule",
    "cancel.discarded": "cancel",
    "cancel.activated": "cancel",
    "locks.held": "mutex_released",
    "threads.lifetime": "thread_end",
    "tool.finalized": "finalize",
}
# The gate compares counts, so none may be cut off.
_ALL = 1 << 20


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
    def is_warning(self) -> bool:
        return self.first.requirement.warning

    @property
    def callbacks(self) -> list[str]:
        """The callbacks whose events are wrong or missing."""
        names = {subject_event(each) for each in self.violations}
        return [name for name in settable_callbacks() if name in names]

    @property
    def names(self) -> set[str]:
        """The callbacks and entry points that it makes unreliable, by their full names."""
        blamed = (name_blamed(v.event, v.subject.partition(" ")[0]) for v in self.violations)
        return {*(CALLBACK_PREFIX + name for name in self.callbacks), *filter(None, blamed)}

    def finding(self, path: str) -> Finding:
        finding = self.first.finding(path)
        return replace(finding, message=f"{self.step.path}: {finding.message}")


def first_of_each_requirement(findings: Sequence[Failure]) -> list[Failure]:
    return list({each.requirement: each for each in reversed(findings)}.values())[::-1]


def subject_event(each: Violation) -> str:
    """The kind of event that a violation is about, which need not be the one where it shows."""
    name: str = (each.wanted or each.event)["event"]
    at_loss = name == "mark" or (each.rule == "missing-event" and not each.wanted)
    return _SUBJECTS.get(each.requirement.id, name) if at_loss else name


def judge_events(
    scenario: Scenario, header: Header, events: Iterable[Event], strictness: Strictness
) -> list[Failure]:
    """The events are annotated in place. Failures come in the order of the trace."""
    return [each for each in judge_run(scenario, header, events, strictness) if not each.is_warning]


def judge_run(
    scenario: Scenario,
    header: Header,
    events: Iterable[Event],
    strictness: Strictness,
    locate: Locator | None = None,
) -> list[Failure]:
    """The failures and the warnings. `locate` gives the step that each code address lies in."""
    if scenario.document.get("pedantic"):
        strictness = replace(strictness, pedantic=True)
    callbacks = {k: v for k, v in header.callbacks.items() if k not in scenario.unregistered}
    header = replace(header, callbacks=callbacks, about={**header.about, "inquire": True})
    recorded = list(events)
    ordered = in_model_order(scenario, recorded)
    copies = [dict(e) for e in ordered if scenario.inquires and e["event"] not in inquiry_records()]
    violations = _violations(scenario, header, ordered, strictness)
    if not any(each.rule in _ABORTED for each in violations):
        violations += start_violations(scenario, recorded)
        violations += address_violations(scenario, ordered, locate) if locate else ()
        violations += _advice(scenario, header, copies, strictness, violations) if copies else ()
    ignored = scenario.document.get("ignore", ())
    groups: dict[tuple[str, int, bool], list[Violation]] = {}
    for each in violations:
        if each.requirement.id not in ignored:
            key = each.requirement.id, each.event.get("step", 0), each.requirement.warning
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
    """As warnings, what only --pedantic or the newest version would make a failure."""
    strictest = Strictness(strictness.version or LATEST, pedantic=True)
    seen = {(each.event["line"], each.subject) for each in known}
    for each in _violations(scenario, header, events, strictest) if strictest != strictness else ():
        if (each.event["line"], each.subject) not in seen:
            yield replace(each, requirement=replace(each.requirement, warning=True))


def _violations(
    scenario: Scenario, header: Header, events: Iterable[Event], strictness: Strictness
) -> list[Violation]:
    checker, execution = Checker(header, strictness, keep=_ALL), Execution(scenario)
    latest: Event = {"event": "exit", "thread": 0, "line": 1}
    for event in events:
        checker.feed(event)
        execution.feed(event)
        if event["event"] == "exit":
            # A crash follows the last event. A hang is where the program went in and never left.
            stuck = [run for run in execution.runs if run.within and not run.last_mark]
            deepest = max(stuck, key=lambda run: len(run.step.position), default=None)
            hung = "timeout" in event and deepest
            event["step"] = hung.step.number if hung else latest.get("step", 0)
        elif "step" in event and event["event"] not in inquiry_records():
            latest = event
    checker.finish()
    # What is missing from a run that died is no defect of its own.
    aborted = [each for each in checker.violations if each.rule in _ABORTED]
    return aborted or _completed(execution, checker, header, strictness, latest)


def _completed(
    execution: Execution, checker: Checker, header: Header, strictness: Strictness, latest: Event
) -> list[Violation]:
    root = next((run for run in execution.runs if run.pattern == "scenario"), None)
    if not root or not root.last_mark:
        raise InputError(f"the trace does not hold a whole run of '{execution.scenario.name}'")
    violations = [
        *Matcher(execution, Expander(header, strictness)).violations(),
        *total_violations(execution, header),
        *task_violations(execution, header),
    ]
    violations = [v for v in violations if strictness.includes(v.requirement)]
    # Where both halves see one defect, the model's report is the more exact.
    known = {topic for v in violations if not v.requirement.warning for topic in _topics(v)}
    violations += (each for each in checker.violations if known.isdisjoint(_topics(each)))
    if not checker.finalized and not execution.scenario.activation:
        violations.append(violation("tool.finalized", "missing-event", latest, "finalize"))
    return violations


def _topics(each: Violation) -> Iterator[tuple[str, int | None]]:
    yield each.subject.partition(" of ")[0], -each.event["line"]
    yield each.requirement.id, each.event.get("step")
    if each.rule in ("missing-event", "unexpected-event"):
        yield (each.wanted or each.event)["event"], each.event.get("step")
