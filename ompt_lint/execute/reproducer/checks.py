"""Chooses the checks that could show a cause. The plainest comes first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ompt_lint.execute.reproducer.check import ANSWER_PARAMETERS, Check, Doubt
from ompt_lint.execute.reproducer.of_answers import answer_checks, asking_everywhere
from ompt_lint.execute.reproducer.of_events import event_checks, late_start, reading_all_data
from ompt_lint.execute.results import Result
from ompt_lint.trace.inquiry import inquiry_records
from ompt_lint.trace.violations import RUN_RULES, Violation
from ompt_lint.triage.consequences import Sighting
from ompt_lint.triage.signature import signature_of

_MOST_CHECKS = 6


def checks_for(result: Result, sightings: Sequence[Sighting]) -> list[tuple[Sighting, Check]]:
    """`sightings` are those of one cause in this result, its plainest first."""
    found: dict[str, tuple[Sighting, Check]] = {}
    for sighting in sightings:
        # Our tests try the checks of known defects on runtimes that have the fix.
        for check in (_checks if sighting.deviation else _trusted_checks)(result, sighting):
            found.setdefault(repr(check), (sighting, check))
    plain = sorted(found.values(), key=lambda pair: pair[1].doubt)[:_MOST_CHECKS]
    with_all = [(each, replace(check, with_all=check.has_tool)) for each, check in plain]
    if "callbacks" in result.scenario.document:
        return with_all
    checks = plain + [pair for pair in with_all if pair not in plain][:2]
    if checks and not result.breaks_the_program:
        checks.append((sightings[0], reading_all_data(result)))
    return checks


def _trusted_checks(result: Result, sighting: Sighting) -> Iterator[Check]:
    """Without guesses, and without those that count what a known defect does in the same run."""
    argument = sighting.symptom.first.argument
    shared = {
        check.counted
        for rival in result.sightings
        if rival.deviation and argument and rival.symptom.first.argument == argument
        for check in _checks(result, rival)
    }
    for check in _checks(result, sighting):
        if check.doubt is not Doubt.GUESS and not (check.most == 0 and check.counted in shared):
            yield check


def _checks(result: Result, sighting: Sighting) -> Iterator[Check]:
    violation = sighting.symptom.first
    if violation.rule in RUN_RULES:
        yield from _of_run(violation, sighting, result)
    elif violation.requirement.id == "tool.finalized":
        yield Check()
    elif violation.problem == "late-start":
        yield late_start(violation)
    elif (
        violation.event["event"] in inquiry_records()
        or violation.entry
        or violation.problem.endswith("-at-mark")
    ):
        yield from answer_checks(violation, result.events)
    else:
        all_found = (each for failure in result.findings for each in failure.violations)
        kin = [each for each in all_found if signature_of(each) == sighting.symptom.signature]
        yield from event_checks(violation, kin, result)


def _of_run(violation: Violation, sighting: Sighting, result: Result) -> Iterator[Check]:
    checks_result = violation.rule == "wrong-result" or bool(
        sighting.deviation and sighting.deviation.erratic
    )
    if not sighting.deviation or sighting.deviation.without_tool:
        yield Check(has_tool=False, checks_result=checks_result)
    yield Check(with_all=True, checks_result=checks_result)
    if violation.rule == "wrong-result":
        return
    if any(step["about"] for step in result.scenario.steps.values()):
        yield Check(
            with_all=True, declarations=[f"static void record_answer{ANSWER_PARAMETERS} {{}}"]
        )
    if result.scenario.document.get("inquire"):
        yield asking_everywhere()
    yield reading_all_data(result)
