"""Begin and end pair up, nest, and agree; some events belong inside or outside a pair."""

from collections.abc import Iterator

from ompt_lint.trace.context import ends_task
from ompt_lint.trace.events import ALWAYS, PAIRED, Event, describe, enumerated_fields
from ompt_lint.trace.monitors.base import Handler, Monitor, Shape, Shared
from ompt_lint.trace.requirements import (
    Requirement,
    Violation,
    callbacks_of,
    requirements,
)


def missing_end(requirement: Requirement, begin: Event) -> Violation:
    selector = requirement.settings["end"]
    wanted = {name: value for name, value in selector.items() if isinstance(value, str)}
    kinds = (name for name in enumerated_fields(wanted["event"]) if name in begin)
    wanted = {**{name: begin[name] for name in kinds}, **wanted}
    subject = f"{describe(wanted)} for the begin on thread {begin['thread']}"
    return Violation(requirement, "missing-event", begin, subject, wanted=wanted)


def is_paired(requirement: Requirement, shared: Shared) -> bool:
    names = callbacks_of([requirement.settings["begin"], requirement.settings["end"]])
    answers = {shared.header.callbacks.get(name) for name in names}
    return answers == {ALWAYS} or (answers == {PAIRED} and len(names) == 1)


class Bracket(Monitor):
    def __init__(self, requirement: Requirement, shared: Shared) -> None:
        super().__init__(requirement, shared)
        self._per_thread = self.settings.get("per") == "thread"
        self._may_move = self.settings.get("may_move", False)
        self._stacks = shared.open_regions

    def can_judge(self) -> bool:
        return is_paired(self.requirement, self.shared)

    def handlers(self, sample: Shape) -> Iterator[Handler]:
        if sample.matches(self.settings["begin"]):
            yield self._begin
        if sample.matches(self.settings["end"]):
            yield self._end
        if ends_task(sample) and self.shared.follows_tasks and not self._per_thread:
            yield self._task_ends

    def unfinished(self) -> Iterator[Violation]:
        for stack in self._stacks.values():
            yield from (missing_end(*entry) for entry in stack if entry[0] is self.requirement)

    def _key(self, event: Event) -> object:
        return ("thread", event["thread"]) if self._per_thread else event["scope"]

    def _begin(self, event: Event) -> None:
        if not (self._may_move and event["owner"] is None):
            self._stacks.setdefault(self._key(event), []).append((self.requirement, event))

    def _end(self, event: Event) -> None:
        if self._may_move and event["owner"] is None:
            return
        key = self._key(event)
        stack = self._stacks.get(key, [])
        while stack and stack[-1][0] is not self.requirement:
            if not any(entry[0] is self.requirement for entry in stack):
                break
            self.shared.report(missing_end(*stack.pop()))
        if not stack or stack[-1][0] is not self.requirement:
            self.report("unexpected-event", event, f"{describe(event)} with no begin before it")
            return
        self.compare(stack.pop()[1], event, self.settings.get("agree", ()))
        if not stack:
            del self._stacks[key]

    def _task_ends(self, event: Event) -> None:
        for entry in self._stacks.pop(event["scope"], ()):
            self.shared.report(missing_end(*entry))


class Nesting(Monitor):
    """`inside` and `outside` name brackets. Nesting is judged before the event opens its own."""

    def can_judge(self) -> bool:
        if "outside" in self.settings:
            return self.shared.follows_tasks
        return any(self._is_complete(name) for name in self.settings["inside"])

    def _is_complete(self, name: str) -> bool:
        return self.shared.header.always(*callbacks_of([requirements()[name].settings["begin"]]))

    def handlers(self, sample: Shape) -> Iterator[Handler]:
        if any(sample.matches(selector) for selector in self.settings["at"]):
            yield self._outside if "outside" in self.settings else self._inside

    def _inside(self, event: Event) -> None:
        if self.settings.get("may_move") and event["owner"] is None:
            return
        for requirement, begin in reversed(self.shared.open_regions.get(event["scope"], ())):
            if requirement.id in self.settings["inside"]:
                self.compare(begin, event, self.settings.get("agree", ()))
                return
        self.report("bad-nesting", event, f"{describe(event)} is outside its region")

    def _outside(self, event: Event) -> None:
        stack = self.shared.open_regions.get(event["scope"], [])
        entry = next((entry for entry in stack if entry[0].id in self.settings["outside"]), None)
        if entry and self.settings.get("lost_end"):
            # No conforming program nests these, so the earlier region must be over.
            stack.remove(entry)
            self.shared.report(missing_end(*entry))
        elif entry:
            around = f"{describe(entry[1])} of line {entry[1]['line']}"
            self.report("bad-nesting", event, f"{describe(event)} is inside {around}")
