"""Which requirements a scenario puts to the test, and which callbacks a requirement is about."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from ompt_lint.model.patterns import pattern_table
from ompt_lint.model.reference import expected_trace
from ompt_lint.model.scenario import Scenario
from ompt_lint.model.steps import Step
from ompt_lint.trace.events import callback_signatures
from ompt_lint.trace.requirements import Requirement, accepts, callbacks_of, requirements, selects


def _nodes(value: Any) -> Iterator[Any]:
    yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _nodes(item)


def _selectors(value: Any) -> list[Any]:
    return [
        n for n in _nodes(value) if isinstance(n, dict) and isinstance(n.get("event"), str | list)
    ]


def _demands(
    value: Any, facts: Mapping[str, Any] | None, by: str = ""
) -> Iterator[tuple[str, str]]:
    """Each requirement of a pattern with a callback. A fact that only a run can tell holds."""
    if isinstance(value, list):
        yield from (pair for item in value for pair in _demands(item, facts, by))
    elif isinstance(value, dict):
        conditions = value.get("when", {}).items() if facts else ()
        if facts and any(name in facts and not accepts(v, facts[name]) for name, v in conditions):
            return
        by = value.get("by", by)
        if "expect" in value:
            callback = value["expect"]["event"]
            yield by, callback
            for more in value.get("also", ()):
                yield from _demands({**more, "expect": value["expect"]}, facts)
        elif "use" in value:
            yield from _demands(pattern_table()[value["use"]]["sequence"], facts, by)
        else:
            yield from _demands(
                [item for item in value.values() if isinstance(item, list)], facts, by
            )


@cache
def callbacks_of_requirement(requirement: Requirement) -> frozenset[str]:
    patterns = [pattern["sequence"] for pattern in pattern_table().values()]
    named = {callback for by, callback in _demands(patterns, None) if by == requirement.id}
    named |= callbacks_of(_selectors(requirement.settings))
    return frozenset(named & set(callback_signatures()))


def _pattern_names(step: Step) -> list[str]:
    members = [f"{step.kind} member"] * step.definition.starts_members
    return [step.kind, *members, *["initial_task"] * (not step.parent)]


def requirements_of(scenario: Scenario) -> set[str]:
    """Whether each then applies is up to --spec and --pedantic."""
    steps = list(scenario.steps.values())
    found = {
        by
        for step in steps
        for name in _pattern_names(step)
        for by, callback in _demands(pattern_table()[name]["sequence"], step.facts)
        if callback in scenario.callbacks
    }
    events = expected_trace(scenario)[1]
    document = {**scenario.document, "logs": bool(scenario.activation and scenario.activation.log)}
    places = [{**document, **step.facts, "kind": step.kind} for step in steps]
    for requirement in requirements().values():
        if requirement.tested_by is not None:
            tested = any(
                selects(selector, place) for selector in requirement.tested_by for place in places
            )
        elif requirement.monitor == "inquiry":
            tested = scenario.inquires
        else:
            selectors = _selectors(requirement.settings)
            tested = any(selects(selector, event) for selector in selectors for event in events)
        if tested:
            found.add(requirement.id)
    return found - set(scenario.document.get("ignore", ()))
