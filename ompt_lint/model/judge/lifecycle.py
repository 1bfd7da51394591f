"""Runs in which the tool starts late, ends early, or is not the recorder."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ompt_lint.model.scenario import Scenario
from ompt_lint.trace.events import BEGIN, Event
from ompt_lint.trace.inquiry import inquiry_records
from ompt_lint.trace.violations import (
    Violation,
    violation,
)

_ENDS_THE_TOOL = ("pause", "finalize_tool")


def in_model_order(scenario: Scenario, events: Sequence[Event]) -> list[Event]:
    """The events as if the runtime had started before the first step and ended after the last."""
    ordered = _started_first(events) if scenario.is_cold else list(events)
    return _ended_last(scenario, ordered) if scenario.has(*_ENDS_THE_TOOL) else ordered


def _is_callback(event: Event) -> bool:
    return event["event"] not in ("mark", "result", "exit", *inquiry_records())


def _started_first(events: Sequence[Event]) -> list[Event]:
    def starts(event: Event) -> bool:
        initial = event.get("endpoint") == BEGIN and "ompt_task_initial" in event.get("flags", ())
        return not _is_callback(event) or initial or event["event"] == "thread_begin"

    head = list(takewhile(starts, events))
    last = max((i for i, event in enumerate(head) if _is_callback(event)), default=0)
    early = sorted(head[: last + 1], key=lambda event: not _is_callback(event))
    return [*early, *events[len(early) :]]


def _ended_last(scenario: Scenario, events: list[Event]) -> list[Event]:
    """What the program does after the finalizer is no longer the tool's affair."""
    end = next((i for i, event in enumerate(events) if event["event"] == "finalize"), 0)
    marks = [i for i, event in enumerate(events[:end]) if event["event"] == "mark"]
    if not marks or events[marks[-1]]["phase"] != "enter":
        return events
    if scenario.steps[events[marks[-1]]["step"]].kind not in _ENDS_THE_TOOL:
        return events
    before, after = events[: marks[-1] + 1], events[marks[-1] + 1 :]
    opened = {events[index]["token"] for index in marks}
    closing = [e for e in after if e["event"] == "mark" and e["token"] in opened]
    return [*before, *closing, *(e for e in after if e["event"] != "mark")]


def start_violations(scenario: Scenario, events: Sequence[Event]) -> Iterator[Violation]:
    if scenario.activation:
        yield from _tool_calls(scenario, events)
    elif scenario.is_cold and "thread_begin" in scenario.callbacks and scenario.root.steps:
        first = scenario.root.steps[0]
        before = takewhile(lambda event: not _is_callback(event), events)
        left = next((e for e in before if e.get("phase") == "leave"), None)
        if left and first.kind in ("routine", "control_tool", "lock", "pause"):
            details = {"routine": first["name"] or first.kind}
            wanted = {"event": "thread_begin", "thread_type": "ompt_thread_initial"}
            yield violation(
                "start.before-routine",
                "missing-event",
                left,
                "late-start",
                wanted=wanted,
                details=details,
            )


def _tool_calls(scenario: Scenario, events: Sequence[Event]) -> Iterator[Violation]:
    assert scenario.activation
    expected = list(scenario.activation.calls())
    found = {(e["tool"], e["call"]): e for e in events if e["event"] == "tool_call"}
    for tool, call in expected:
        if (tool, call) not in found:
            wanted = {"event": "tool_call", "tool": tool, "call": call}
            fields = {"argument": call, "details": {"tool": tool}}
            yield violation(
                "start.search", "missing-event", events[0], "tool-call", wanted=wanted, **fields
            )
    for (tool, call), event in found.items():
        # The text leaves open whether a tool whose initializer failed is finalized.
        optional = call == "finalizer" and (tool, "initializer") in expected
        if (tool, call) not in expected and not optional:
            fields = {"argument": call, "details": {"tool": tool}}
            yield violation("start.search", "unexpected-event", event, "tool-call", **fields)
