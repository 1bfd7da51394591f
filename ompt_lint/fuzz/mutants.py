"""Checks the checker: damages valid traces, and counts the damage that goes unreported.

Whether the specification forbids a mutant is decided here, from the list of exceptions in
spec/profiles/mutants.yaml, without asking the monitors or the patterns.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from ompt_lint.errors import InputError
from ompt_lint.fuzz.generate import random_scenario
from ompt_lint.model.judge.failures import judge_run
from ompt_lint.model.reference import expected_trace
from ompt_lint.model.scenario import Scenario, build_scenario
from ompt_lint.spec.data import builtin
from ompt_lint.spec.interface import load_interface
from ompt_lint.spec.versions import LATEST
from ompt_lint.trace.events import Event, Header, describe, event_fields
from ompt_lint.trace.requirements import Strictness, selects

MUTATIONS = ("drop", "repeat", "reorder", "kind", "id", "chunk")
_STRICTEST = Strictness(LATEST, pedantic=True)
_EXTENTS = ("start", "iterations", "instance", "count", "index", "actual_parallelism")
_IDS = ("wait_id", "target_id")
_LONGEST_TRACE = 300


@dataclass(frozen=True)
class Mutant:
    """`other` is the event that changed places with `event`, or `event` as it became."""

    mutation: str
    events: list[Event]
    event: Event
    other: Event = field(default_factory=dict)
    argument: str | None = None

    def is_forbidden(self) -> bool:
        return not any(
            self.mutation in entry["mutations"]
            and self.argument in entry.get("arguments", [self.argument])
            and any(
                selects(entry["event"], first) and selects(entry.get("other", {}), second)
                for first, second in self._readings()
            )
            for entry in builtin("profiles/mutants.yaml")["allowed"]
        )

    def _readings(self) -> Iterator[tuple[Event, Event]]:
        yield self.event, self.other
        if self.mutation == "reorder":
            yield self.other, self.event

    def __str__(self) -> str:
        parts = (self.mutation, self.argument, _name(self.event), self.other and _name(self.other))
        return " / ".join(str(part) for part in parts if part)


@dataclass
class Score:
    forbidden: Counter[str] = field(default_factory=Counter)
    rejected: Counter[str] = field(default_factory=Counter)
    allowed: int = 0
    survivors: Counter[str] = field(default_factory=Counter)
    valid_traces: int = 0
    false_alarms: list[str] = field(default_factory=list)

    @property
    def share_rejected(self) -> float:
        return self.rejected.total() / self.forbidden.total()


def score(seeds: range, mutants_each: int, orders_each: int) -> Score:
    """For each seed: a random scenario, several valid orders of it, and mutants of each kind."""
    result = Score()
    for seed in seeds:
        random = Random(seed)
        scenario, header, events = _short_trace(random)
        for order in range(orders_each):
            result.valid_traces += 1
            if is_rejected(scenario, *expected_trace(scenario, order)):
                result.false_alarms.append(f"seed {seed}, order {order}")
        for mutation in MUTATIONS * mutants_each:
            if not (mutant := mutate(events, mutation, random)):
                continue
            if not mutant.is_forbidden():
                result.allowed += 1
                continue
            result.forbidden[mutation] += 1
            if is_rejected(scenario, header, mutant.events):
                result.rejected[mutation] += 1
            else:
                result.survivors[str(mutant)] += 1
    return result


def _short_trace(random: Random) -> tuple[Scenario, Header, list[Event]]:
    while True:
        drawn = random_scenario(random, "mutated", optimize=2)
        scenario = build_scenario({"version": 1, "steps": drawn.document["steps"]}, drawn.name)
        header, events = expected_trace(scenario, random.randrange(1, 1 << 30))
        if len(events) <= _LONGEST_TRACE:
            return scenario, header, events


def is_rejected(scenario: Scenario, header: Header, events: Sequence[Event]) -> bool:
    copies = ({**event, "line": line} for line, event in enumerate(events, 2))
    try:
        return any(each.is_error for each in judge_run(scenario, header, copies, _STRICTEST))
    except InputError:
        return True


def mutate(events: list[Event], mutation: str, random: Random) -> Mutant | None:
    """None if no event lends itself to the mutation. The program's own marks stay as they are."""
    places = [index for index, event in enumerate(events) if event["event"] != "mark"]
    for index in random.sample(places, len(places)):
        event, before, after = events[index], events[:index], events[index + 1 :]
        if mutation == "drop":
            return Mutant(mutation, before + after, event)
        if mutation == "repeat":
            return Mutant(mutation, [*before, event, event, *after], event)
        if mutation == "reorder":
            step = random.choice((-1, 1))
            around = range(index + step, len(events) if step > 0 else -1, step)
            other = next((i for i in around if events[i]["thread"] == event["thread"]), None)
            if other is not None and events[other] != {**event, "line": events[other]["line"]}:
                moved = before + after
                moved.insert(other, event)
                return Mutant(mutation, moved, event, events[other])
        elif changes := list(_changes(event, events, mutation, random)):
            argument, value = random.choice(changes)
            changed = {**event, argument: value}
            return Mutant(mutation, [*before, changed, *after], event, changed, argument)
    return None


def _changes(
    event: Event, events: list[Event], mutation: str, random: Random
) -> Iterator[tuple[str, object]]:
    for name, declared in event_fields()[event["event"]].items():
        value = event.get(name)
        if mutation == "kind" and declared.enum:
            names = list(load_interface(LATEST).enums[declared.enum].values)
            if isinstance(value, tuple):
                flipped = random.choice(names)
                yield name, tuple(flag for flag in names if (flag in value) != (flag == flipped))
            else:
                yield name, random.choice([other for other in names if other != value])
        elif mutation == "id" and value is not None and (declared.kind == "id" or name in _IDS):
            # Another object of the same sort is harder to spot than an id that nothing has.
            others = sorted({each.get(name) or value for each in events} - {value})
            yield name, random.choice([*others, 10**9])
        elif mutation == "chunk" and name in _EXTENTS and value is not None:
            yield name, value + random.choice((-1, 1) if value else (1,))


def _name(event: Event) -> str:
    return f"mark {event['phase']}" if event["event"] == "mark" else describe(event)
