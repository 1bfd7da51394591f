"""Begin and end pair up, nest, and agree; some events belong inside or outside a pair."""

from collections.abc import Iterator

from ompt_lint.trace.events import ALWAYS, PAIRED, Event
from ompt_lint.trace.monitors.base import Handler, Monitor, Shape, Shared, missing_end
from ompt_lint.trace.requirements import Requirement, callbacks_of, requirements
from ompt_lint.trace.state.switches import ends_task
from ompt_lint.trace.violations import (
    Term,
    Violation,
)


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
        self._agree = self.settings.get("agree", ())

    def can_judge(self) -> bool:
        return is_paired(self.requirement, self.shared)

    def handlers(self, sample: Shape) -> Iterator[Handler]:
        if sample.matches(self.settings["begin"]):
            yield self._begin
        if sample.matches(self.settings["end"]):
            yield self._end
        if ends_task(sample) and self.shared.follows_tasks and not self._per_thread:
            yield self.shared.end_task

    def unfinished(self) -> Iterator[Violation]:
        for stack in () if self.settings.get("may_stay_open") else self._stacks.values():
            yield from (missing_end(*entry) for entry in stack if entry[0] is self.requirement)

    def _begin(self, event: Event) -> None:
        if not (self._may_move and event["owner"] is None):
            key = ("thread", event["thread"]) if self._per_thread else event["scope"]
            self._stacks.setdefault(key, []).append((self.requirement, event))

    def _end(self, event: Event) -> None:
        if self._may_move and event["owner"] is None:
            return
        key = ("thread", event["thread"]) if self._per_thread else event["scope"]
        stack = self._stacks.get(key)
        if not stack or (stack[-1][0] is not self.requirement and not self._unwind(stack)):
            self.report("unexpected-event", event, "no-begin")
            return
        begin = stack.pop()[1]
        for name in self._agree:
            if begin.get(name) != event.get(name):
                self.compare(begin, event, [name])
        if not stack:
            del self._stacks[key]

    def _unwind(self, stack: list[tuple[Requirement, Event]]) -> bool:
        """Closes what lies above this requirement's own begin, if there is one."""
        if not any(entry[0] is self.requirement for entry in stack):
            return False
        while stack[-1][0] is not self.requirement:
            self.shared.report(missing_end(*stack.pop()))
        return True


class Nesting(Monitor):
    """`inside` and `outside` name brackets. Nesting is judged before the event opens its own."""

    def can_judge(self) -> bool:
        if "outside" in self.settings:
            return self.shared.follows_tasks
        return any(self._is_complete(name) for name in self.settings["inside"])

    def _is_complete(self, name: str) -> bool:
        return self.shared.header.always(*callbacks_of([requirements()[name].settings["begin"]]))

    def handlers(self, sample: Shape) -> Iterator[Handler]:
        around = (requirements()[name] for name in self.settings.get("outside", ()))
        if any(sample.matches(bracket.settings["begin"]) for bracket in around):
            self.wake()
        if any(sample.matches(selector) for selector in self.settings["at"]):
            if "outside" not in self.settings:
                yield self._inside
            elif not self.sleeps():
                yield self._outside

    def _inside(self, event: Event) -> None:
        if self.settings.get("may_move") and event["owner"] is None:
            return
        for requirement, begin in reversed(self.shared.open_regions.get(event["scope"], ())):
            if requirement.id in self.settings["inside"]:
                self.compare(begin, event, self.settings.get("agree", ()))
                return
        self.report("bad-nesting", event, "outside")

    def _outside(self, event: Event) -> None:
        if not (stack := self.shared.open_regions.get(event["scope"])):
            return
        for entry in stack:
            if entry[0].id in self.settings["outside"]:
                break
        else:
            return
        if self.settings.get("lost_end"):
            # No conforming program nests these, so the earlier region must be over.
            stack.remove(entry)
            self.shared.report(missing_end(*entry))
        else:
            details = {"around": Term("event", entry[1]), "line": entry[1]["line"]}
            self.report("bad-nesting", event, "inside", details=details)
