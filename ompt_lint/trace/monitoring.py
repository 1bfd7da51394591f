"""Runs every monitor that a trace can serve, one event at a time."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any

from ompt_lint.errors import InputError
from ompt_lint.trace.events import Event, Header, enumerated_fields, event_fields
from ompt_lint.trace.inquiry.memory import Memory
from ompt_lint.trace.monitors.base import Handler, Monitor, Shape, Shared
from ompt_lint.trace.monitors.bracket import Bracket, Nesting
from ompt_lint.trace.monitors.coverage import Coverage
from ompt_lint.trace.monitors.inquiry import Inquiry
from ompt_lint.trace.monitors.lateness import Lateness
from ompt_lint.trace.monitors.lifetime import Lifetime
from ompt_lint.trace.monitors.order import Order
from ompt_lint.trace.monitors.value import Enumerators, Values
from ompt_lint.trace.requirements import Requirement, Strictness, requirements
from ompt_lint.trace.state.tracker import Tracker
from ompt_lint.trace.violations import (
    Violation,
)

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
    "lateness": Lateness,
}
_MAX_PLANS = 10_000
_RECENT_EVENTS = 256


class Monitoring:
    """`report` hears each violation. One whose requirement ends up in `unjudged` does not stand.

    Memory grows with the objects that are alive at once, not with the length of the trace.
    """

    def __init__(
        self, header: Header, strictness: Strictness, report: Callable[[Violation], None]
    ) -> None:
        if library := header.about.get("thread_library"):
            cause = "its threads share those of the system, and we cannot tell them apart"
            raise InputError(f"the runtime is built on {library}: {cause}")
        self.unjudged: list[Requirement] = []
        self.finalized = False
        self.recent: deque[Event] = deque(maxlen=_RECENT_EVENTS)
        self._report, self._tracker = report, Tracker(header)
        self._plans: dict[Any, list[Handler]] = {}
        follows_tasks, memory = self._tracker.follows_tasks, Memory(self._tracker)
        shared = Shared(header, strictness, follows_tasks, report, memory, replan=self._plans.clear)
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
            name: (self._tracker.updates.get(name), itemgetter(*_shape_fields(name)))
            for name in event_fields()
        }
        # One thread's events are in order in any trace.
        self._only_thread: int | None = None
        self._watch_threads = not header.ordered

    def feed(self, event: Event) -> None:
        self.feed_all((event,))

    def feed_all(self, events: Iterable[Event]) -> Event | None:
        """Returns the last event. Most of the time of `trace` is spent in this loop."""
        described, describe = self._tracker.descriptions.get, self._tracker.describe
        steps, plans, event, remember = self._steps, self._plans, None, self.recent.append
        for event in map(self._noting_thread, events) if self._watch_threads else events:
            remember(event)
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

    def finish(self) -> int:
        """Ends the trace. If it stops before the tool's end, returns how much is still open."""
        unfinished = (violation for m in self._monitors for violation in m.unfinished())
        if not self.finalized:
            return sum(1 for _ in unfinished)
        for violation in unfinished:
            self._report(violation)
        return 0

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
            self._plans.clear()


def shapes_of(events: Iterable[Event]) -> list[Shape]:
    """The kinds of event among those that a Monitoring has been fed."""
    names = ((event, _shape_fields(event["event"])) for event in events)
    return list(
        map(Shape, {tuple((key, event.get(key)) for key in keys): None for event, keys in names})
    )


@cache
def _shape_fields(name: str) -> tuple[str, ...]:
    return "event", *enumerated_fields(name), *(["discards"] if name == "task_schedule" else [])


@lru_cache(maxsize=_MAX_PLANS)
def _shape(name: str, values: Any) -> Shape:
    fields = _shape_fields(name)
    return Shape(zip(fields, values if len(fields) > 1 else [values], strict=True))
