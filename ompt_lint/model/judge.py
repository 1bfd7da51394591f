"""Judges one execution of a scenario: by the monitors, then by the scenario's own expectations."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Finding
from ompt_lint.model.execution import Execution
from ompt_lint.model.matching import Matcher
from ompt_lint.model.patterns import Expander
from ompt_lint.model.scenario import Scenario
from ompt_lint.model.steps import Step
from ompt_lint.model.tasks import task_violations
from ompt_lint.model.totals import total_violations, violation
from ompt_lint.trace.checker import Checker
from ompt_lint.trace.events import Event, Header
from ompt_lint.trace.requirements import Strictness, Violation

_ABORTED = ("crash", "hang")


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

    def finding(self, path: str) -> Finding:
        finding = self.first.finding(path)
        return replace(finding, message=f"{self.step.path}: {finding.message}")


def judge_events(
    scenario: Scenario, header: Header, events: Iterable[Event], strictness: Strictness
) -> list[Failure]:
    """The events are annotated in place. Failures come in the order of the trace."""
    if scenario.document.get("pedantic"):
        strictness = replace(strictness, pedantic=True)
    checker, execution = Checker(header, strictness), Execution(scenario)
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
        elif "step" in event:
            latest = event
    checker.finish()
    violations = [v for v in checker.violations if v.rule in _ABORTED]
    if not violations:
        # What is missing from a run that died is no defect of its own.
        violations = _completed(execution, checker, header, strictness, latest)
    ignored = scenario.document.get("ignore", ())
    groups: dict[tuple[str, int], list[Violation]] = {}
    for each in violations:
        if each.requirement.id not in ignored:
            groups.setdefault((each.requirement.id, each.event.get("step", 0)), []).append(each)
    failures = [
        Failure(scenario.steps.get(number, scenario.root), tuple(group))
        for (_, number), group in groups.items()
    ]
    return sorted(failures, key=lambda failure: failure.first.event["line"])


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
    known = {topic for each in violations for topic in _topics(each)}
    violations += (each for each in checker.violations if known.isdisjoint(_topics(each)))
    if not checker.finalized:
        violations.append(violation("tool.finalized", "missing-event", latest, "finalize"))
    return violations


def _topics(each: Violation) -> Iterator[tuple[str, int | None]]:
    yield each.subject.partition(" of ")[0], -each.event["line"]
    yield each.requirement.id, each.event.get("step")
    if each.rule in ("missing-event", "unexpected-event"):
        yield (each.wanted or each.event)["event"], each.event.get("step")
