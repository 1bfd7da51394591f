"""The checks that a requirement can name under `inquiry`."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ompt_lint.spec.data import builtin
from ompt_lint.trace.events import Event
from ompt_lint.trace.inquiry.memory import PROGRAM, SAMPLE, AskedThread, Memory
from ompt_lint.trace.violations import Term


@dataclass(frozen=True, slots=True)
class Wrong:
    """The `argument` of a record is `found`. `problem`, `about` and `details` are a violation's.

    `at` is the event to blame, if not the record itself.
    """

    problem: str
    argument: str
    expected: object
    found: object
    about: Event | None = None
    details: Mapping[str, Any] = field(default_factory=dict)
    at: Event | None = None


@cache
def _places() -> Mapping[str, str]:
    return {text: name for name, text in builtin("profiles/inquiries.yaml")["places"].items()}


@dataclass(slots=True)
class Asked:
    record: Event
    thread: AskedThread
    memory: Memory
    settings: Mapping[str, Any]

    def __getitem__(self, name: str) -> Any:
        return self.record.get(name)

    def place(self, name: str) -> str:
        """Where an address of the record lies, as a key of the profile's `places`."""
        return _places().get(self.record.get(name) or "", "no-address")

    @property
    def occasion(self) -> Event:
        """What the thread was at when it was asked."""
        during = self.record.get("during") or self.thread.during
        return {"event": during} if during in (PROGRAM, SAMPLE) else self.thread.event

    def wrong(
        self, argument: str, expected: object, found: object, about: Event | None = None
    ) -> Wrong:
        """An answer about the thread, or about the record's level."""
        where = self.occasion
        term = Term("event", where) if where.get("event") else Term("between-events")
        if where.get("event") == PROGRAM:
            term = Term("program")
        elif where.get("event") == SAMPLE:
            latest = self.thread.event
            in_program = latest.get("event") in (None, "mark")
            term = Term(
                "sample", {"event": Term("between-events") if in_program else Term("event", latest)}
            )
        problem = "level" if "level" in self.record else "thread"
        details = {"where": term, "level": self["level"]}
        return Wrong(problem, argument, expected, found, where if about is None else about, details)


Check = Callable[[Asked], Iterator[Wrong]]
CHECKS: dict[str, tuple[tuple[str, ...], Check]] = {}


def check(*records: str) -> Callable[[Check], Check]:
    """Registers a function, by its name, for records of these kinds."""

    def register(function: Check) -> Check:
        CHECKS[function.__name__] = records, function
        return function

    return register
