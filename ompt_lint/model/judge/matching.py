"""Holds each run of a construct to its pattern."""

from collections.abc import Iterator
from typing import Any

from ompt_lint.model.judge.align import Automaton
from ompt_lint.model.judge.passages import Body, Passage, Passages
from ompt_lint.model.patterns import Expander, Expect, ambient
from ompt_lint.model.steps import Step
from ompt_lint.trace.events import Event, kinds_of
from ompt_lint.trace.requirements import (
    Requirement,
    Selector,
    accepts,
    callbacks_of,
    requirements,
    selects,
)
from ompt_lint.trace.violations import (
    Accepted,
    Violation,
)

_ANY_VALUE: dict[str, list[Any]] = {"not": []}


class Matcher:
    def __init__(self, passages: Passages, expander: Expander) -> None:
        self._passages = passages
        self._expander = expander
        self._automata: dict[Any, Automaton] = {}
        self._ambient: dict[Any, dict[str, list[Selector]]] = {}

    def violations(self) -> Iterator[Violation]:
        for run in self._passages.runs:
            yield from self._match(run)
        for body in self._passages.bodies:
            yield from map(_unexpected, self._judged(body.step, "anywhere", body.items))
        # Threads that never run the scenario's code are the runtime's own affair.
        root = self._passages.scenario.root
        for thread in {mark["thread"] for mark, _ in self._passages.marks}:
            loose = self._passages.loose[thread]
            yield from map(_unexpected, self._judged(root, "anywhere", loose))

    def _judged(self, step: Step, pattern: str, items: list[Event | Body]) -> list[Any]:
        """The items that are not free to stand anywhere."""
        if (step, pattern) not in self._ambient:
            selectors = [*ambient("anywhere", {}), *ambient(pattern, step.facts)]
            if self._passages.scenario.has("cancel"):
                selectors += ambient("cancelling", {})
            if step.team["cancelled"] and not step["construct"]:
                selectors += ambient("cancellable_team", {})
            self._ambient[step, pattern] = {
                name: [s for s in selectors if name in callbacks_of([s])]
                for name in callbacks_of(selectors)
            }
        free = self._ambient[step, pattern]
        return [
            item
            for item in items
            if isinstance(item, Body)
            or not any(selects(selector, item) for selector in free.get(item["event"], ()))
        ]

    def _observed(self, run: Passage) -> dict[str, Any]:
        """The facts that only the execution can tell."""
        if run.pattern.endswith(" member"):
            size = run.mark.get("size", 1)
            return {"index": run.mark.get("value", 0), "size": size, "alone": size == 1}
        if run.pattern == "flush":
            begin = self._passages.thread_begins.get(run.mark["thread"])
            return {"thread_data": begin["thread_data"] if begin else _ANY_VALUE}
        if run.pattern == "doacross":
            return {"first": bool(run.within and run.within.value == 0)}
        return {"ran": bool(run.bodies)}

    def _match(self, run: Passage) -> Iterator[Violation]:
        observed = self._observed(run)
        key = (run.step, run.pattern, repr(observed))
        if key not in self._automata:
            facts = {**run.step.facts, **observed}
            self._automata[key] = Automaton(self._expander.expand(run.pattern, facts))
        automaton = self._automata[key]
        items = self._judged(run.step, run.pattern, run.items)
        events = [None if isinstance(item, Body) else item for item in items]
        for expect, index, position in automaton.align(events):
            if expect in automaton.deviant and expect and index is not None:
                yield _unexpected(items[index], expect.requirement)
            elif expect and index is not None:
                yield from _wrong_arguments(expect, items[index])
            elif expect:
                later = items[position] if position < len(items) else run.last_mark or run.mark
                place = later.mark if isinstance(later, Body) else later
                yield _missing(expect, {**place, "step": run.step.number})
            elif index is not None:
                event = items[index]
                related = (
                    e
                    for e in automaton.expectations
                    if e.selector["event"] == event["event"] and e not in automaton.deviant
                )
                yield _unexpected(event, next((e.requirement for e in related), None))


def example_of(selector: Selector) -> Event:
    """An event that the selector would take, with the arguments that it pins down."""
    event = {}
    for name, wanted in selector.items():
        if isinstance(wanted, list) and wanted:
            event[name] = wanted[0]
        elif not isinstance(wanted, dict):
            event[name] = wanted
        elif wanted.get("has"):
            event[name] = tuple(wanted["has"])
    return event


def _missing(expect: Expect, place: Event) -> Violation:
    wanted = example_of(expect.selector)
    return Violation(expect.requirement, "missing-event", place, "event", wanted=wanted)


def _unexpected(event: Event, requirement: Requirement | None = None) -> Violation:
    requirement = requirement or requirements()["tool.no-other-events"]
    return Violation(requirement, "unexpected-event", event, "event")


def _wrong_arguments(expect: Expect, event: Event) -> Iterator[Violation]:
    for requirement, selector in ((expect.requirement, expect.selector), *expect.also):
        for name, wanted in selector.items():
            if name in event and not accepts(wanted, event[name]):
                right = {**kinds_of(event), **example_of({name: wanted})}
                fields = "argument", name, Accepted(wanted), event[name], right
                yield Violation(requirement, "wrong-argument", event, *fields)
