"""Holds each code address of an event to the construct that caused it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from ompt_lint.model.scenario import Scenario
from ompt_lint.model.totals import violation
from ompt_lint.trace.events import Event, describe
from ompt_lint.trace.requirements import Violation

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
            ("codeptr_ra", event.get("return_address") == "elsewhere in the program"),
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
            where = (
                f"in {scenario.steps[found].path}"
                if found in scenario.steps
                else "outside the scenario"
            )
            details = {"expected": "in this construct", "found": where}
            subject = f"{name} of {describe(event)}"
            yield violation("addresses.in-construct", "wrong-argument", event, subject, **details)
