"""What the inquiries must remember beside the tracker's tasks and regions."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from ompt_lint.trace.events import BEGIN, Event, kinds_of
from ompt_lint.trace.inquiry import inquiry_records
from ompt_lint.trace.inquiry.tracing import TRACING_EVENTS, Tracing
from ompt_lint.trace.state.objects import Stay
from ompt_lint.trace.state.tracker import Tracker

PROGRAM, SAMPLE = "program", "sample"
CLOSING_BARRIERS = ("ompt_sync_region_barrier_implicit_parallel", "ompt_sync_region_barrier_teams")
# Before OpenMP 5.1, these name the barrier that closes a region and others alike.
OLD_BARRIERS = ("ompt_sync_region_barrier", "ompt_sync_region_barrier_implicit")
# What `Memory` and the checks add to an event.
INQUIRY_KEYS = {
    "asked": "the thread, as the inquiries know it",
    "expected_task": "the task that the events put at a record's level",
    "judged": "whether the events say for certain what the answer must be",
    "return_address": "where the event's codeptr_ra lies",
}
# During these, the thread is between two tasks or in none of the program's.
_UNSETTLED = ("thread_", "implicit_task", "task_schedule", "parallel_end", "target", "device_")
_NOT_EVENTS = ("result", *inquiry_records())


@dataclass(slots=True)
class Progress:
    """How far a task has come in one stay."""

    last: Event = field(default_factory=dict)  # The kind of its latest callback.
    barrier: str | None = None  # The kind of the barrier that it is in.
    wait: str | None = None  # The kind of the region that it waits in.
    has_run: bool = False  # An event has come that only its own code can cause.
    starts_in_group: bool = False  # A taskgroup came first, and may enclose all its code.


def progress(stay: Stay) -> Progress:
    notes: Progress = stay.notes or Progress()
    stay.notes = notes
    return notes


def may_be_closing(stay: Stay) -> bool:
    """Whether it is in a barrier after which its code may be over, so that it has no frames."""
    barrier = progress(stay).barrier
    return bool(barrier) and (barrier in (*CLOSING_BARRIERS, *OLD_BARRIERS) or not stay.team.flags)


@dataclass(slots=True)
class AskedThread:
    """`event` is its last callback or mark, and `during` what its latest inquiry belongs to.

    `in_step` turns false when an answer names another task than the events do.
    """

    data: int | None = None
    task: Stay | None = None
    event: Event = field(default_factory=dict)
    during: str = ""
    in_step: bool = True
    marked_in: Stay | None = None
    previous_mark_task: Stay | None = None

    @property
    def is_settled(self) -> bool:
        """Whether the events say for certain which task the thread is in."""
        if not self.task or self.during.startswith(_UNSETTLED):
            return False
        if self.during == SAMPLE:
            stands_still = self.event.get("event") in ("mark", "mutex_acquire")
            return stands_still or bool(progress(self.task).wait)
        return "ompt_cancel_discarded_task" not in self.event.get("flags", ())

    def task_at(self, level: int) -> Stay | None:
        return next(islice(self.task.ancestors(), max(level, 0), None), None) if self.task else None


class Memory:
    def __init__(self, tracker: Tracker) -> None:
        self.enumerated: dict[str, dict[int, Any]] = {}
        self.registered: dict[str, str] = {}
        self.implementations: dict[int, int] = {}
        self.tracing = Tracing()
        self._tracker = tracker
        self._threads: dict[int, AskedThread] = defaultdict(AskedThread)
        self._followers: dict[object, Callable[[Event], None]] = {}

    def handlers(self, sample: Event) -> Iterator[Callable[[Event], None]]:
        """What notes the events that have this name and these enumerated arguments."""
        name = sample["event"]
        if name in _NOT_EVENTS:
            yield self._note_answer
        else:
            shape = tuple(sample.items())
            yield self._followers.get(shape) or self._followers.setdefault(
                shape, self._follower(kinds_of(sample))
            )
        if name.startswith(TRACING_EVENTS):
            yield self.tracing.feed

    def _note_answer(self, record: Event) -> None:
        name, thread = record["event"], self._threads[record["thread"]]
        record["asked"] = thread
        if name == "thread_info":
            thread.during, thread.in_step = record.get("during") or "", True
        elif name == "task_info":
            task = record["expected_task"] = thread.task_at(record.get("level", 0))
            record["judged"] = thread.in_step and thread.is_settled
            if record.get("result") == 2 and (not task or task.id != record.get("task_data")):
                thread.in_step = False
        elif name == "enumerated":
            self.enumerated.setdefault(record.get("entry", ""), {})[record.get("value", 0)] = record

    def _follower(self, kinds: Event) -> Callable[[Event], None]:
        """Every event passes here, so all that its kind decides is decided once."""
        name, kind, begins = kinds["event"], kinds.get("kind"), kinds.get("endpoint") == BEGIN
        is_barrier = name == "sync_region" and "barrier" in str(kind)
        is_of_the_task = name not in ("mark", "task_schedule", "implicit_task")
        threads, running = self._threads, self._tracker.running
        may_switch = name in self._tracker.updates

        def follow(event: Event) -> None:
            thread = event["asked"] = threads[event["thread"]]
            thread.event = event
            if name == "mark":
                thread.previous_mark_task, thread.marked_in = thread.marked_in, thread.task
            elif name == "thread_begin":
                thread.data = event["thread_data"]
            if thread.task:
                task = thread.task.notes or progress(thread.task)
                if not task.has_run:
                    task.starts_in_group = kind == "ompt_sync_region_taskgroup"
                    task.has_run = name not in ("work", "dispatch")
                if is_barrier:
                    # After the closing barrier, a task has no more code to run.
                    task.barrier = kind if begins or event["parallel_data"] is None else None
                elif name == "sync_region_wait":
                    task.wait = str(kind) if begins else None
                if is_of_the_task:
                    task.last = kinds
            if may_switch:
                thread.task = running(event["thread"])

        return follow
