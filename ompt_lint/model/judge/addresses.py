"""Holds each code address of an event to the construct that caused it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from ompt_lint.model.scenario import Scenario
from ompt_lint.trace.events import Event
from ompt_lint.trace.violations import (
    Term,
    Violation,
    wrong_argument,
)

# For each address that has a source line, the number of its step, or 0.
Locator = Callable[[Iterable[int]], Mapping[int, int]]


def address_violations(
    scenario: Scenario, events: Sequence[Event], locate: Locator
) -> Iterator[Violation]:
    """The return address of the very call that caused an event needs no looking up."""
    # An optimizer merges the calls of different constructs.
    if scenario.optimize or not scenario.inquires:
        return
    suspects = [
        (event, name)
        for event in events
        for name, is_suspect in (
            ("codeptr_ra", event.get("return_address") == "in-program"),
            ("instance", event.get("kind") == "ompt_dispatch_section"),
        )
        if is_suspect and event.get(name) and event.get("step")
    ]
    steps = locate(event[name] for event, name in suspects) if suspects else {}
    for event, name in suspects:
        found = steps.get(event[name])
        if found is not None and found not in (
            s.number for s in scenario.steps[event["step"]].walk()
        ):
            other = scenario.steps.get(found)
            where = (
                Term("other-construct", {"step": other.path}) if other else Term("outside-scenario")
            )
            yield wrong_argument("addresses.in-construct", event, name, Term("in-construct"), where)
