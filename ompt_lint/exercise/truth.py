"""What a play's program did, in numbers that a tool's output can be held to."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from ompt_lint.exercise.dialect import EVERY_CALLBACK
from ompt_lint.exercise.play import Play, TraceKey, legal_events
from ompt_lint.spec.data import builtin
from ompt_lint.trace.events import END, Event
from ompt_lint.trace.requirements import selects
from ompt_lint.trace.state.objects import Stay
from ompt_lint.trace.state.tracker import Tracker

FORMAT_NAME = "ompt-lint-truth"
FORMAT_VERSION = 1
_NANOSECONDS_A_MILLISECOND = 1_000_000

Totals = dict[str, dict[str, int]]


def measures() -> Any:
    return builtin("profiles/truth.yaml")


def truth_text(play: Play, samples: int) -> str:
    threads = _totals_by_thread(play.trace_key)
    whole = _no_totals()
    for totals in threads:
        for part, numbers in totals.items():
            for name, number in numbers.items():
                whole[part][name] += number
    whole["counts"]["samples"] = samples
    head = {"format": FORMAT_NAME, "version": FORMAT_VERSION, "spec": play.version}
    return json.dumps({**head, **whole, "by_thread": threads}) + "\n"


def _no_totals() -> Totals:
    return {
        "counts": dict.fromkeys(measures()["counts"], 0),
        "nanoseconds": dict.fromkeys(measures()["times"], 0),
    }


@lru_cache(maxsize=8)
def _totals_by_thread(key: TraceKey) -> list[Totals]:
    """In the order of their thread_begin. An interval belongs to the thread that began it."""
    threads: dict[int, Totals] = defaultdict(_no_totals)
    begun: dict[object, list[Event]] = defaultdict(list)
    for event in _tracked(legal_events(key)):
        counts = threads[event["thread"]]["counts"]
        for name, count in _selecting("at", event):
            counts[name] += event[count["adds"]] if "adds" in count else 1
        for name, time in _selecting("to", event):
            begin = begun[name, *map(event.get, time["by"])].pop()
            length = (event["milliseconds"] - begin["milliseconds"]) * _NANOSECONDS_A_MILLISECOND
            threads[begin["thread"]]["nanoseconds"][name] += length
        for name, time in _selecting("from", event):
            begun[name, *map(event.get, time["by"])].append(event)
    return list(threads.values())


def _tracked(events: Iterable[Event]) -> Iterator[Event]:
    tracker = Tracker(EVERY_CALLBACK)
    for event in map(dict, events):
        tracker.feed(event)
        before, after = event["stay"], tracker.running(event["thread"])
        if event["event"] == "task_schedule" and before is not after:
            event |= {"stops_task": _explicit(before), "starts_task": _explicit(after)}
        yield event


def _explicit(stay: Stay | None) -> int | None:
    return stay.id if stay and stay.is_explicit else None


def _selecting(role: str, event: Event) -> Iterator[tuple[str, Mapping[str, Any]]]:
    for name, measure in _measures_of(role, event["event"]):
        if selects(measure[role], event):
            yield name, measure


@cache
def _measures_of(role: str, event_name: str) -> list[tuple[str, Mapping[str, Any]]]:
    times = measures()["times"].items()
    ended = [(name, {"to": time["from"] | {"endpoint": END}, **time}) for name, time in times]
    every = measures()["counts"].items() if role == "at" else ended
    return [(name, measure) for name, measure in every if measure[role]["event"] == event_name]
