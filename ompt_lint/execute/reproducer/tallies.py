"""Checks that count events, or pairs of them. Each is held against what right runtimes give.

A symptom can blame the wrong event: a repeated request looks like one without an answer.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from ompt_lint.execute.reproducer.check import Check, Doubt, all_of, tests_of
from ompt_lint.execute.results import Result
from ompt_lint.model.reference import expected_trace
from ompt_lint.trace.codecs import show
from ompt_lint.trace.events import BEGIN, END, Event, describe, kinds_of, settable_callbacks

_RIGHT_RUNS = 12


def counting(kinds: Event, run: Result, change: int, is_whole: bool = True, *more: str) -> Check:
    """A run that is right has `change` more such events than this one."""

    def count(events: Sequence[Event]) -> int:
        return sum(is_like(each, kinds, is_whole) for each in events)

    bound, right = max(count(run.events) + change, 0), list(map(count, _right_runs(run)))
    is_met = min(right) >= bound if change > 0 else max(right) <= bound
    doubt = Doubt.NONE if is_met else Doubt.ELSEWHERE
    # An event that some right run has more often may only be misplaced, or come with the timing.
    if bound not in right or (change < 0 and not is_met and not more):
        doubt = Doubt.GUESS
    code = {kinds["event"]: [f"COUNT({all_of(*tests_of(kinds, is_whole=is_whole), *more)});"]}
    values = [f"{key} {show(kinds[key])}" for key in kinds.keys() - kinds_of(kinds).keys()]
    counted = " with ".join([f"events {describe(kinds)}", *values])
    if change > 0:
        return Check(counted, least=bound, before=code, doubt=doubt)
    return Check(counted, most=bound, before=code, doubt=doubt)


def balance(one: Event, other: Event, lacked: str = "an end") -> Check:
    """A fix may add the other event, or take this one away."""
    code = {one["event"]: [f"COUNT({all_of(*tests_of(one))});"]}
    closing = f"COUNT(-({all_of(*tests_of(other))}));"
    code[other["event"]] = [*code.get(other["event"], ()), closing]
    return Check(f"events {describe(one)} without {lacked}", most=0, before=code)


def unbalanced(kinds: Event, run: Result, surplus: int) -> Iterator[Check]:
    """If the run has so many more begins of this kind than ends, or the other way round."""
    if kinds.get("endpoint") not in (BEGIN, END):
        return
    begin, end = ({**kinds, "endpoint": each} for each in (BEGIN, END))
    own, *right = (
        sum(is_like(event, begin) - is_like(event, end) for event in events)
        for events in (run.events, *_right_runs(run))
    )
    # A begin in the place of an end counts twice.
    if abs(own) in (surplus, 2 * surplus) and not any(right):
        yield balance(begin, end) if own > 0 else balance(end, begin, "a begin")


def misplaced(event: Event, run: Result) -> Iterator[Check]:
    """Checks that two callbacks next to `event` never follow each other as they do there."""
    own = [
        e
        for e in run.events
        if e["thread"] == event["thread"] and e["event"] in settable_callbacks()
    ]
    at = sum(each["line"] < event["line"] for each in own)
    # A right runtime may have events that the model leaves out, and may order those freely.
    modelled = {_kind(each) for events in _right_runs(run) for each in events}
    for first, second in pairwise(own[max(at - 1, 0) : at + 2]):
        pair, names = (_kind(first), _kind(second)), {first["event"], second["event"]}
        is_right = any(pair in _successions(events, names) for events in _right_runs(run))
        if modelled.issuperset(pair) and not is_right:
            before = {second["event"]: [f"COUNT({all_of('is_after', *tests_of(second))});"]}
            after = {name: ["is_after = 0;"] for name in names}
            after[first["event"]] = [f"is_after = {all_of(*tests_of(first))};"]
            counted = f"events {describe(second)} right after {describe(first)}"
            yield Check(counted, most=0, before=before, after=after)


def _kind(event: Event) -> str:
    """Without flags, among which a runtime has much choice."""
    return describe({k: v for k, v in kinds_of(event).items() if not isinstance(v, tuple)})


def _successions(events: Sequence[Event], names: set[str]) -> set[tuple[str, str]]:
    """As a tool that has only these callbacks sees them."""
    by_thread = defaultdict(list)
    for event in (each for each in events if each["event"] in names):
        by_thread[event["thread"]].append(_kind(event))
    return {pair for kinds in by_thread.values() for pair in pairwise(kinds)}


@lru_cache(maxsize=1)
def _right_runs(run: Result) -> list[list[Event]]:
    return [expected_trace(run.scenario, seed)[1] for seed in range(_RIGHT_RUNS)]


def is_like(event: Event, kinds: Event, is_whole: bool = True) -> bool:
    """A part of an event may lack flags, and stands for every kind of loop."""

    def fits(wanted: object, found: object) -> bool:
        if is_whole or found is None:
            return wanted == found
        if isinstance(wanted, tuple) and isinstance(found, tuple):
            return set(wanted) <= set(found)
        if wanted == "ompt_work_loop":
            return str(found).startswith("ompt_work_loop")
        return wanted == found

    return all(fits(value, event.get(key)) for key, value in kinds.items())
