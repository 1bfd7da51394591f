"""One event needs an earlier one on its thread, with the same arguments."""

from collections.abc import Iterator

from ompt_lint.trace.events import Event
from ompt_lint.trace.monitors.base import Handler, Monitor, Shape, Shared
from ompt_lint.trace.requirements import Requirement, callbacks_of, selects
from ompt_lint.trace.violations import (
    Violation,
)


class Order(Monitor):
    """Each `then` uses up a `first`. A `first` that `must_continue` selects needs its `then`."""

    def __init__(self, requirement: Requirement, shared: Shared) -> None:
        super().__init__(requirement, shared)
        self._pending: dict[int, Event] = {}
        self._sees_every_then = shared.header.always(*callbacks_of(self.settings["then"]))

    def can_judge(self) -> bool:
        return self.shared.header.always(*callbacks_of([self.settings["first"]]))

    def handlers(self, sample: Shape) -> Iterator[Handler]:
        if any(sample.matches(selector) for selector in self.settings["then"]):
            yield self._then
        elif sample.matches(self.settings["first"]):
            yield self._first
        elif sample.matches(self.settings["interrupted_by"]):
            yield self._interrupt

    def unfinished(self) -> Iterator[Violation]:
        for first in self._pending.values():
            yield from self._abandoned(first)

    def _abandoned(self, first: Event) -> Iterator[Violation]:
        needed = self.settings.get("must_continue")
        if needed and self._sees_every_then and selects(needed, first):
            about = {"event": self.settings["then"][0]["event"]}
            yield Violation(self.requirement, "missing-event", first, "no-later", about=about)

    def _first(self, event: Event) -> None:
        if event["thread"] in self._pending:
            self._interrupt(event)
        self._pending[event["thread"]] = event

    def _interrupt(self, event: Event) -> None:
        if first := self._pending.pop(event["thread"], None):
            for violation in self._abandoned(first):
                self.shared.report(violation)

    def _then(self, event: Event) -> None:
        if first := self._pending.pop(event["thread"], None):
            self.compare(first, event, self.settings["agree"])
        else:
            about = {"event": self.settings["first"]["event"]}
            self.report("missing-event", event, "no-earlier", about=about)
