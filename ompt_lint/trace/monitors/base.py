"""What every monitor has."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ompt_lint.trace.events import Event, Header, describe, show
from ompt_lint.trace.requirements import Requirement, Strictness, Violation

Handler = Callable[[Event], None]


@dataclass
class Shared:
    """`open_regions` has a stack of (requirement, begin event) for each task and each thread."""

    header: Header
    strictness: Strictness
    follows_tasks: bool
    report: Callable[[Violation], None]
    open_regions: dict[Any, list[tuple[Requirement, Event]]] = field(default_factory=dict)


class Monitor:
    def __init__(self, requirement: Requirement, shared: Shared) -> None:
        self.requirement = requirement
        self.settings = requirement.settings
        self.shared = shared

    def can_judge(self) -> bool:
        """Whether the trace promises the events that this monitor would miss."""
        return True

    def handlers(self, sample: Event) -> Iterator[Handler]:
        """What to do with each event that has the name and enumerated arguments of `sample`."""
        raise NotImplementedError

    def unfinished(self) -> Iterator[Violation]:
        """What is wrong if no more events come."""
        return iter(())

    def report(self, rule: str, event: Event, subject: str, **details: Any) -> None:
        self.shared.report(Violation(self.requirement, rule, event, subject, **details))

    def compare(self, earlier: Event, event: Event, names: Iterable[str]) -> None:
        for name in names:
            if name in earlier and name in event and earlier[name] != event[name]:
                self.report(
                    "mismatched-pair",
                    event,
                    f"{name} of {describe(event)}",
                    expected=f"{show(earlier[name])} as on line {earlier['line']}",
                    found=show(event[name]),
                )
