"""What a runtime chose in one run, where the specification leaves it free."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from ompt_lint.model.judge.failures import Failure
from ompt_lint.model.scenario import Scenario
from ompt_lint.spec.data import builtin
from ompt_lint.trace.codecs import show
from ompt_lint.trace.events import Event, describe
from ompt_lint.trace.inquiry import inquiry_records
from ompt_lint.trace.inquiry.memory import PROGRAM, SAMPLE
from ompt_lint.trace.requirements import callbacks_of, selects
from ompt_lint.triage.choices import Choices

_VECTOR_TYPES = ("ompt_dependence_type_sink", "ompt_dependence_type_source")
# Locks keep each question under its words, so these stay as they are.
_WHERE = {PROGRAM: "the program's own code", SAMPLE: "a sample"}
_BETWEEN_EVENTS = "the program"


def _profile() -> Any:
    return builtin("profiles/choices.yaml")


@cache
def _kept(name: str) -> list[Any]:
    return [entry for entry in _profile()["choices"] if name in callbacks_of([entry["at"]])]


def choices_made(
    scenario: Scenario, events: Sequence[Event], findings: Iterable[Failure]
) -> Choices:
    """Only a run that inquires or asks has any. A value that broke a requirement is no choice."""
    if not any(event["event"] in ("thread_info", "choice") for event in events):
        return {}
    violations = (violation for finding in findings for violation in finding.violations)
    wrong = {(each.line, each.argument) for each in violations}
    answers: dict[tuple[str, int], set[str]] = defaultdict(set)
    spoiled = set()
    for event in _in_context(events, _shares_tasks(scenario)):
        for entry in (each for each in _kept(event["event"]) if selects(each["at"], event)):
            for name in entry["of"]:
                answer = _in_words(event, name, entry.get("words"))
                key = _question(event, name), event.get("step", 0)
                answers[key].add(answer)
                if (event["line"], name) in wrong:
                    spoiled.add(key)
    return {key: None if key in spoiled else frozenset(each) for key, each in answers.items()}


def _shares_tasks(scenario: Scenario) -> bool:
    teams = (step for step in scenario.steps.values() if (step["threads"] or 1) > 1)
    return any(inner["undeferred"] is False for team in teams for inner in team.walk())


def _in_context(events: Sequence[Event], shares_tasks: bool) -> Iterator[Event]:
    latest: dict[int, Event] = defaultdict(dict)
    inquiries: dict[int, Event] = {}
    for event in events:
        name, thread = event["event"], event["thread"]
        if name == "thread_info":
            during, before = event["during"], latest[thread]
            # How far a thread has come when it stands still is a choice too.
            is_callback = before.get("event") not in (None, "mark")
            where = _WHERE.get(during) or (describe(before) if is_callback else _BETWEEN_EVENTS)
            inquiries[thread] = {"during": during, "kind": before.get("kind"), "where": where}
        elif name not in inquiry_records():
            latest[thread] = event
        if _kept(name):
            context = inquiries[thread] if name.endswith("_info") else {}
            yield {**event, **context, "shares_tasks": shares_tasks}


def _question(event: Event, name: str) -> str:
    if event["event"] == "choice":
        return str(event["what"])
    level = f" of {event['event']} {event['level']}" if "level" in event else ""
    # An answer that was part of its question could not be seen to change.
    others = {key: value for key, value in event.items() if key != name}
    return f"{name}{level} in {event.get('where') or describe(others)}"


def _in_words(event: Event, name: str, words: str | None) -> str:
    value = event.get(name)
    if words:
        return str(_profile()["words"][words].get(value, "set"))
    if name == "deps":
        vector = [
            each["variable"] for each in value or () if each["dependence_type"] in _VECTOR_TYPES
        ]
        return str(vector or len(value or ()))
    return show(value)
