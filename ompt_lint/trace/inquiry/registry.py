"""The checks that a requirement can name under `inquiry`."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ompt_lint.trace.events import Event
from ompt_lint.trace.inquiry.ancestry import Ancestry, Thread, whereabouts


@dataclass(frozen=True)
class Wrong:
    """`field` of the record is `found`. `at` is the event to blame, if not the record itself."""

    field: str
    expected: object
    found: object
    of: str = ""
    at: Event | None = None


@dataclass(frozen=True)
class Asked:
    record: Event
    thread: Thread
    ancestry: Ancestry
    settings: Mapping[str, Any]

    def __getitem__(self, field: str) -> Any:
        return self.record.get(field)

    @property
    def where(self) -> str:
        return whereabouts(self.thread.during, self.thread.event)


Check = Callable[[Asked], Iterator[Wrong]]
CHECKS: dict[str, tuple[tuple[str, ...], Check]] = {}


def check(*records: str) -> Callable[[Check], Check]:
    """Registers a function, by its name, for records of these kinds."""

    def register(function: Check) -> Check:
        CHECKS[function.__name__] = records, function
        return function

    return register
