"""Follows, from the events alone, what the entry points must answer on each thread."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ompt_lint.trace.context import BODY_DONE, NO_SWITCH
from ompt_lint.trace.events import BEGIN, Event, describe
from ompt_lint.trace.inquiry import inquiry_records

PROGRAM, SAMPLE = "program", "sample"
CLOSING_BARRIERS = ("ompt_sync_region_barrier_implicit_parallel", "ompt_sync_region_barrier_teams")
# Before OpenMP 5.1, these name the barrier that closes a region and others alike.
OLD_BARRIERS = ("ompt_sync_region_barrier", "ompt_sync_region_barrier_implicit")
_OVER = (*BODY_DONE, "ompt_taskwait_complete")
# During these, the thread is between two tasks or in none of the program's.
_UNSETTLED = ("thread_", "implicit_task", "task_schedule", "parallel_end", "target", "device_")
_NOT_EVENTS = ("result", *inquiry_records())


def whereabouts(during: str, latest: Event) -> str:
    """Where a thread was asked, in words. `latest` is its last callback or mark."""
    if during == PROGRAM:
        return "the program's own code"
    event = "the program" if latest.get("event") in (None, "mark") else describe(latest)
    return f"a sample after {event}" if during == SAMPLE else event


@dataclass(slots=True)
class Region:
    """`encountering` is None for the implicit region around an initial task."""

    id: int | None
    encountering: "Task | None"
    flags: tuple[str, ...] = ()
    size: int = 1

    @property
    def is_league(self) -> bool:
        return "ompt_parallel_league" in self.flags


@dataclass(slots=True)
class Task:
    """One stay of a task on a thread's stack. `below` is the next ancestor level."""

    id: int | None
    flags: tuple[str, ...]
    region: Region
    thread: int
    thread_num: int
    below: "Task | None"
    barrier: str | None = None  # The kind of the barrier that it is in.
    wait: str | None = None  # The kind of the region that it waits in.
    has_run: bool = False  # An event has come that only its own code can cause.
    starts_in_group: bool = False  # A taskgroup came first, and may enclose all its code.

    @property
    def is_initial(self) -> bool:
        return "ompt_task_initial" in self.flags

    @property
    def may_be_closing(self) -> bool:
        """Whether its code may be over, so that it has no frames."""
        return self.barrier in (*CLOSING_BARRIERS, *OLD_BARRIERS) or not self.region.flags

    def ancestors(self) -> Iterator["Task"]:
        task: Task | None = self
        while task:
            yield task
            task = task.below

    def regions(self) -> Iterator[Region]:
        task: Task | None = self
        while task:
            yield task.region
            task = task.region.encountering


@dataclass(slots=True)
class Thread:
    """`event` is its last callback or mark, and `during` what its latest inquiry belongs to.

    `in_step` turns false when an answer names another task than the events do.
    """

    data: int | None = None
    implicit: list[Task | None] = field(default_factory=list)
    task: Task | None = None
    event: Event = field(default_factory=dict)
    during: str = ""
    in_step: bool = True
    marked_in: Task | None = None
    previous_mark_task: Task | None = None
    device: int | None = None

    @property
    def is_settled(self) -> bool:
        """Whether the events say for certain which task the thread is in."""
        if not self.task or self.during.startswith(_UNSETTLED):
            return False
        if self.during == SAMPLE:
            return bool(self.task.wait) or self.event.get("event") in ("mark", "mutex_acquire")
        return "ompt_cancel_discarded_task" not in self.event.get("flags", ())

    def task_at(self, level: int) -> Task | None:
        tasks = self.task.ancestors() if self.task else ()
        return next((task for index, task in enumerate(tasks) if index == level), None)


class Ancestry:
    """Writes `asked`, the Thread, into each record of an inquiry."""

    def __init__(self) -> None:
        self.enumerated: dict[str, dict[int, Any]] = {}
        self.registered: dict[str, str] = {}
        self.implementations: dict[int, int] = {}
        self.traced_devices: dict[int | None, set[int]] = {}
        self._threads: dict[int, Thread] = {}
        self._regions: dict[int | None, Region] = {}
        self._flags: dict[int | None, tuple[str, ...]] = {}

    def feed(self, event: Event) -> None:
        name = event["event"]
        thread = event["asked"] = self._threads.setdefault(event["thread"], Thread())
        if name == "thread_info":
            thread.during, thread.in_step = event.get("during") or "", True
        elif name == "task_info":
            task = thread.task_at(event.get("level", 0))
            event["expected_task"] = task
            event["judged"] = thread.in_step and thread.is_settled
            if event.get("result") == 2 and (not task or task.id != event.get("task_data")):
                thread.in_step = False
        elif name == "enumerated":
            self.enumerated.setdefault(event.get("entry", ""), {})[event.get("value", 0)] = event
        elif name not in _NOT_EVENTS:
            thread.event = event
            self._follow(thread, event)

    def _follow(self, thread: Thread, event: Event) -> None:
        name, begins, task = event["event"], event.get("endpoint") == BEGIN, thread.task
        if task and not task.has_run:
            task.starts_in_group = event.get("kind") == "ompt_sync_region_taskgroup"
            task.has_run = name not in ("work", "dispatch")
        if name == "mark":
            thread.previous_mark_task, thread.marked_in = thread.marked_in, task
        elif name == "thread_begin":
            thread.data = event["thread_data"]
        elif name == "parallel_begin":
            region = Region(event["parallel_data"], task, event["flags"])
            self._regions[region.id] = region
        elif name == "parallel_end":
            self._regions.pop(event["parallel_data"], None)
        elif name == "implicit_task":
            self._implicit_task(thread, event)
        elif name == "task_create":
            self._flags[event["new_task_data"]] = event["flags"]
        elif name == "task_schedule":
            self._task_schedule(thread, event)
        elif name == "sync_region" and task and "barrier" in str(event["kind"]):
            # After the closing barrier, a task has no more code to run.
            task.barrier = event["kind"] if begins or event["parallel_data"] is None else None
        elif name == "sync_region_wait" and task:
            task.wait = event["kind"] if begins else None

    def _implicit_task(self, thread: Thread, event: Event) -> None:
        if event["endpoint"] != BEGIN:
            thread.task = thread.implicit.pop() if thread.implicit else None
            return
        named = event.get("starting_league", event["parallel_data"])
        region = self._regions.get(named) or Region(named, None)
        region.size = event.get("actual_parallelism", 1)
        number = 0 if "ompt_task_initial" in event["flags"] else event.get("index", 0)
        thread.implicit.append(thread.task)
        thread.task = Task(
            event["task_data"], event["flags"], region, event["thread"], number, region.encountering
        )

    def _task_schedule(self, thread: Thread, event: Event) -> None:
        task, following = thread.task, event["next_task_data"]
        if task and event["prior_task_status"] not in NO_SWITCH and following != task.id:
            if task.below and task.below.id == following:
                thread.task = task.below
            else:
                flags = self._flags.get(following, ())
                thread.task = Task(
                    following, flags, task.region, task.thread, task.thread_num, task
                )
        if event["prior_task_status"] in _OVER:
            self._flags.pop(event["prior_task_data"], None)
