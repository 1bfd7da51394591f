"""What every monitor has."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ompt_lint.trace.events import Event, Header, enumerated_fields
from ompt_lint.trace.inquiry.memory import Memory
from ompt_lint.trace.requirements import Requirement, Selector, Strictness, selects
from ompt_lint.trace.violations import (
    Term,
    Violation,
)

Handler = Callable[[Event], None]


class Shape(dict[str, Any]):
    """An event's name and enumerated arguments: all that a selector of a monitor can tell apart."""

    def __init__(self, fields: Iterable[tuple[str, Any]]) -> None:
        super().__init__(fields)
        self._answers: dict[int, bool] = {}

    def matches(self, selector: Selector) -> bool:
        """Selectors are loaded once and live for ever, so their identity is a safe key."""
        answer = self._answers.get(id(selector))
        if answer is None:
            answer = self._answers[id(selector)] = selects(selector, self)
        return answer


@dataclass
class Shared:
    """`open_regions` has a stack of (requirement, begin event) for each task and each thread."""

    header: Header
    strictness: Strictness
    follows_tasks: bool
    report: Callable[[Violation], None]
    memory: Memory
    open_regions: dict[Any, list[tuple[Requirement, Event]]] = field(default_factory=dict)
    replan: Callable[[], None] = lambda: None

    def end_task(self, event: Event) -> None:
        """Whatever the task left open can no longer end."""
        for entry in self.open_regions.pop(event["scope"], ()):
            self.report(missing_end(*entry))


def missing_end(requirement: Requirement, begin: Event) -> Violation:
    selector = requirement.settings["end"]
    wanted = {name: value for name, value in selector.items() if isinstance(value, str)}
    kinds = (name for name in enumerated_fields(wanted["event"]) if name in begin)
    wanted = {**{name: begin[name] for name in kinds}, **wanted}
    details = {"thread": begin["thread"]}
    return Violation(requirement, "missing-event", begin, "no-end", wanted=wanted, details=details)


def mismatch(requirement: Requirement, earlier: Event, event: Event, argument: str) -> Violation:
    expected = Term(
        "on-line",
        {"value": earlier[argument], "line": earlier["line"], "event": Term("event", earlier)},
    )
    found = event[argument]
    return Violation(requirement, "mismatched-pair", event, "argument", argument, expected, found)


class Monitor:
    def __init__(self, requirement: Requirement, shared: Shared) -> None:
        self.requirement = requirement
        self.settings = requirement.settings
        self.shared = shared
        self._is_awake = self._has_slept = False

    def can_judge(self) -> bool:
        """Whether the trace promises the events that this monitor would miss."""
        return True

    def handlers(self, sample: Shape) -> Iterator[Handler]:
        """What to do with each event of this shape."""
        raise NotImplementedError

    def wake(self) -> None:
        """Call it in `handlers`, for the first shape that gives a sleeping monitor work."""
        if not self._is_awake and self._has_slept:
            self.shared.replan()
        self._is_awake = True

    def sleeps(self) -> bool:
        """Whether `handlers` may leave out one that does nothing before `wake`."""
        self._has_slept |= not self._is_awake
        return not self._is_awake

    def unfinished(self) -> Iterator[Violation]:
        """What is wrong if no more events come."""
        return iter(())

    def report(self, rule: str, event: Event, problem: str, **fields: Any) -> None:
        self.shared.report(Violation(self.requirement, rule, event, problem, **fields))

    def compare(self, earlier: Event, event: Event, names: Iterable[str]) -> None:
        for name in names:
            if name in earlier and name in event and earlier[name] != event[name]:
                self.shared.report(mismatch(self.requirement, earlier, event, name))
