"""Runs every monitor that a trace can serve, one event at a time."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any

from ompt_lint.trace.causes import Causes
from ompt_lint.trace.context import Context
from ompt_lint.trace.events import Event, Header, enumerated_fields, event_fields
from ompt_lint.trace.monitors.base import Handler, Monitor, Shape, Shared
from ompt_lint.trace.monitors.bracket import Bracket, Nesting
from ompt_lint.trace.monitors.coverage import Coverage
from ompt_lint.trace.monitors.inquiry import Inquiry
from ompt_lint.trace.monitors.lifetime import Lifetime
from ompt_lint.trace.monitors.order import Order
from ompt_lint.trace.monitors.value import Enumerators, Values
from ompt_lint.trace.requirements import Requirement, Strictness, Violation, requirements

# In the order they see an event.
_MONITORS: dict[str, type[Monitor]] = {
    "enumerators": Enumerators,
    "values": Values,
    "nesting": Nesting,
    "bracket": Bracket,
    "order": Order,
    "lifetime": Lifetime,
    "coverage": Coverage,
    "inquiry": Inquiry,
}
KEPT_PER_REQUIREMENT = 20
_MAX_PLANS = 10_000


class Checker:
    """Memory grows with the objects that are alive at once, not with the length of the trace."""

    def __init__(
        self, header: Header, strictness: Strictness, keep: int = KEPT_PER_REQUIREMENT
    ) -> None:
        self._most_kept = keep
        self.violations: list[Violation] = []
        self.causes = Causes()
        self.counts: Counter[str] = Counter()
        self.unjudged: list[Requirement] = []
        self.finalized = False
        self._context = Context(header)
        self._plans: dict[Any, list[Handler]] = {}
        shared = Shared(
            header, strictness, self._context.follows_tasks, self._keep, replan=self._plans.clear
        )
        self._monitors: list[Monitor] = []
        for kind, monitor_class in _MONITORS.items():
            for requirement in requirements().values():
                if requirement.monitor != kind or not strictness.includes(requirement):
                    continue
                monitor = monitor_class(requirement, shared)
                if header.always(*requirement.needs) and monitor.can_judge():
                    self._monitors.append(monitor)
                else:
                    self.unjudged.append(requirement)
        self._seen: dict[Any, Shape] = {}
        self._steps = {
            name: (self._context.updates.get(name), itemgetter(*_shape_fields(name)))
            for name in event_fields()
        }
        # One thread's events are in order in any trace.
        self._only_thread: int | None = None
        self._watch_threads = not header.ordered

    def feed(self, event: Event) -> None:
        self.feed_all((event,))

    def feed_all(self, events: Iterable[Event]) -> Event | None:
        """Returns the last event. Most of the time of `trace` is spent in this loop."""
        described, describe = self._context.descriptions.get, self._context.describe
        steps, plans, event = self._steps, self._plans, None
        for event in map(self._noting_thread, events) if self._watch_threads else events:
            event |= described(event["thread"]) or describe(event["thread"])
            update, shape_of = steps[event["event"]]
            if update:
                update(event)
            try:
                plan = plans[shape_of(event)]
            except KeyError:
                plan = self._plan(shape_of(event), _shape(event["event"], shape_of(event)))
            for handler in plan:
                handler(event)
        return event

    @property
    def shapes(self) -> Iterable[Shape]:
        """The kinds of event that the trace has had."""
        return self._seen.values()

    def finish(self) -> list[Violation]:
        """Ends the trace. Returns what is still open if the trace stops before the tool's end."""
        unfinished = [violation for m in self._monitors for violation in m.unfinished()]
        if not self.finalized:
            return unfinished
        for violation in unfinished:
            self._keep(violation)
        return []

    def _plan(self, shape: Any, sample: Shape) -> list[Handler]:
        self.finalized |= sample["event"] == "finalize"
        if len(self._plans) >= _MAX_PLANS:
            self._plans.clear()
        elif len(self._seen) < _MAX_PLANS:
            self._seen[shape] = sample
        handlers = (handler for monitor in self._monitors for handler in monitor.handlers(sample))
        # Monitors may share a handler. Its first place counts.
        plan = self._plans[shape] = list(dict.fromkeys(handlers))
        return plan

    def _keep(self, violation: Violation) -> None:
        self.causes.add(violation)
        self.counts[violation.requirement.id] += 1
        if self.counts[violation.requirement.id] <= self._most_kept:
            self.violations.append(violation)

    def _noting_thread(self, event: Event) -> Event:
        if self._watch_threads:
            self._note_thread(event)
        return event

    def _note_thread(self, event: Event) -> None:
        if event["event"] == "finalize":
            return
        if self._only_thread is None:
            self._only_thread = event["thread"]
        elif event["thread"] != self._only_thread:
            self._watch_threads = False
            dropped = [m.requirement for m in self._monitors if m.requirement.across_threads]
            self.unjudged += dropped
            self._monitors = [m for m in self._monitors if not m.requirement.across_threads]
            self.violations = [v for v in self.violations if not v.requirement.across_threads]
            for requirement in dropped:
                del self.counts[requirement.id]
                self.causes.forget(requirement)
            self._plans.clear()


@cache
def _shape_fields(name: str) -> tuple[str, ...]:
    return "event", *enumerated_fields(name), *(["discards"] if name == "task_schedule" else [])


@lru_cache(maxsize=_MAX_PLANS)
def _shape(name: str, values: Any) -> Shape:
    fields = _shape_fields(name)
    return Shape(zip(fields, values if len(fields) > 1 else [values], strict=True))
