"""Turns events into slices that nest on each thread, instants, and arrows between tasks."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from operator import itemgetter
from typing import Any

from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.codecs import show
from ompt_lint.trace.events import BEGIN, END, Event, Header, event_fields
from ompt_lint.trace.export.perfetto import BEGINS, ENDS, INSTANT, ProcessWriter, flows
from ompt_lint.trace.state.switches import NO_SWITCH, completes_task

# A trace without times gets this many nanoseconds for each line.
_LINE_NANOSECONDS = 1000
_DETAILS_KEPT = 10_000
# Locks need not nest, so ending one redraws those above it. Any more get tracks of their own.
_MOST_STACKED_LOCKS = 8
# The slices around an event already show these.
_NOT_LISTED = frozenset(
    {"endpoint", "codeptr_ra", "initial_value", "task_data", "parallel_data"}
    | {"encountering_task_data", "new_task_data", "site"}
)
# What tells an open slice from the others, and its details.
_Slice = tuple[Any, bytes]


@dataclass(slots=True)
class _Task:
    """An explicit task. While it is suspended, `slices` has what it had open."""

    slices: list[_Slice]
    arrows_in: list[int]
    arrows_out: list[int] = field(default_factory=list)


@dataclass(slots=True)
class _Thread:
    number: int
    time: int = 0
    slices: list[_Slice] = field(default_factory=list)
    is_waiting: bool = False
    free_lanes: list[int] = field(default_factory=list)


class Timeline:
    """A task's slices show only while it runs, so they end at a switch and begin again later."""

    def __init__(self, header: Header, writer: ProcessWriter) -> None:
        started = header.about.get("started")
        self.origin = started if isinstance(started, int) else 0
        self._writer, self._write = writer, writer.write
        self._kept_details: dict[Any, bytes] = {}
        self._threads: dict[int, _Thread] = {}
        self.only_drawn: Collection[int] = ()
        self._tasks: dict[int, _Task] = {}
        # Millions may wait to start, so until then a task is only its details.
        self._waiting: dict[int, bytes] = {}
        self._lanes: dict[Any, list[tuple[_Thread, int]]] = defaultdict(list)
        self._drawers: dict[str, Callable[[_Thread, Event], None]] = defaultdict(
            lambda: self._by_endpoint,
            thread_begin=self._thread_begin,
            thread_end=lambda thread, event: self._close_from(thread, 0),
            parallel_begin=partial(self._open, "parallel"),
            parallel_end=partial(self._close, "parallel"),
            mutex_acquire=self._request,
            mutex_acquired=self._hold,
            mutex_released=self._release,
            task_create=self._task_create,
            task_schedule=self._task_schedule,
            task_dependence=self._task_dependence,
        )

    def drawing(self, events: Iterable[Event]) -> Iterator[Event]:
        """Draws each event as it passes. Those at the lines `only_drawn` go no further."""
        for event in events:
            if not (thread := self._threads.get(event["thread"])):
                thread = self._threads[event["thread"]] = _Thread(event["thread"])
            time = event.get("time")
            time = self.origin + time if type(time) is int else self.time_of(event)
            if time > thread.time:
                thread.time = time
            if thread.is_waiting:
                self._write(ENDS, thread.number, thread.time)
                thread.is_waiting = False
            self._drawers[event["event"]](thread, event)
            if event["line"] not in self.only_drawn:
                yield event

    def is_explicit(self, task: int) -> bool:
        return task in self._tasks or task in self._waiting

    def time_of(self, event: Event) -> int:
        if type(time := event.get("time")) is int:
            return self.origin + time
        if event["event"] == "exit":
            return self._latest()
        return self.origin + int(event["line"]) * _LINE_NANOSECONDS

    def finish(self) -> None:
        """What is still open lasts to the trace's end."""
        latest = self._latest()
        for thread in self._threads.values():
            for _ in range(len(thread.slices) + thread.is_waiting):
                self._write(ENDS, thread.number, latest)
        for holders in self._lanes.values():
            for _, lane in holders:
                self._write(ENDS, lane, latest)

    def _latest(self) -> int:
        return max((thread.time for thread in self._threads.values()), default=0)

    def details(self, event: Event, title: str) -> bytes:
        try:
            key = title, _shown_values(event["event"])(event)
            details = self._kept_details.get(key)
        except (KeyError, TypeError):
            return self._encode(event, title)  # It lacks a field, or holds a list.
        if details is None:
            if len(self._kept_details) > _DETAILS_KEPT:
                self._kept_details.clear()
            details = self._kept_details[key] = self._encode(event, title)
        return details

    def _encode(self, event: Event, title: str) -> bytes:
        writer = self._writer
        kinds, arguments = _fields(event["event"])
        words, address = _name(title, *[event[name] for name in kinds]), event.get("codeptr_ra")
        details = (
            writer.names[words, address] + writer.locations[address]
            if address
            else writer.names[words]
        )
        for name in arguments:
            if (value := event.get(name)) is not None:
                details += writer.annotation(name, value if type(value) is int else show(value))
        return details

    def _instant(self, thread: _Thread, event: Event, arrows: bytes = b"") -> None:
        self._write(
            INSTANT, thread.number, thread.time, self.details(event, event["event"]) + arrows
        )

    def _open(self, key: Any, thread: _Thread, event: Event) -> None:
        details = self.details(event, key if isinstance(key, str) else key[0])
        thread.slices.append((key, details))
        self._write(BEGINS, thread.number, thread.time, details)

    def _close(self, key: Any, thread: _Thread, event: Event) -> None:
        """Locks need not nest, so what lies above the slice ends with it and begins again."""
        if thread.slices and thread.slices[-1][0] == key:
            thread.slices.pop()
            self._write(ENDS, thread.number, thread.time)
        elif (index := _index(thread, key)) is None:
            self._instant(thread, event)
        else:
            above = self._close_from(thread, index)[1:]
            # A region that lacks its end must not outlast the task around it.
            self._reopen(thread, [] if key == "implicit_task" else above)

    def _close_from(self, thread: _Thread, index: int) -> Any:
        closed, thread.slices[index:] = thread.slices[index:], []
        for _ in closed:
            self._write(ENDS, thread.number, thread.time)
        return closed

    def _reopen(self, thread: _Thread, slices: list[_Slice], arrows: bytes = b"") -> None:
        for _, details in slices:
            self._write(BEGINS, thread.number, thread.time, details + arrows)
            arrows = b""
        thread.slices += slices

    def _by_endpoint(self, thread: _Thread, event: Event) -> None:
        endpoint = event.get("endpoint")
        if endpoint == BEGIN:
            if event["event"] == "work" and thread.slices and thread.slices[-1][0] == "work":
                self._end_unless_nested(thread, event)
            self._open(event["event"], thread, event)
        elif endpoint == END:
            self._close(event["event"], thread, event)
        else:
            self._instant(thread, event)

    def _end_unless_nested(self, thread: _Thread, event: Event) -> None:
        """Some runtimes lose the end of a work region, and the next would pile up inside it."""
        if event["work_type"] != "ompt_work_taskloop":
            self._close_from(thread, len(thread.slices) - 1)

    def _thread_begin(self, thread: _Thread, event: Event) -> None:
        self._writer.name_thread(
            thread.number, _name("thread", event["thread_type"]) + f" {thread.number}"
        )

    def _request(self, thread: _Thread, event: Event) -> None:
        """The wait lasts to the thread's next event. A test does not wait."""
        if "_test_" in str(event["kind"]):
            self._instant(thread, event)
        else:
            self._write(BEGINS, thread.number, thread.time, self.details(event, "mutex_acquire"))
            thread.is_waiting = True

    def _hold(self, thread: _Thread, event: Event) -> None:
        innermost = thread.slices[-4 * _MOST_STACKED_LOCKS :]
        if sum(key[0] == "holding" for key, _ in innermost) < _MOST_STACKED_LOCKS:
            self._open(_mutex(event), thread, event)
            return
        lane = (
            thread.free_lanes.pop() if thread.free_lanes else self._writer.new_lane(thread.number)
        )
        self._lanes[_mutex(event)].append((thread, lane))
        self._write(BEGINS, lane, thread.time, self.details(event, "holding"))

    def _release(self, thread: _Thread, event: Event) -> None:
        if not (holders := self._lanes.get(_mutex(event))):
            self._close(_mutex(event), thread, event)
            return
        holder, lane = holders.pop(0)
        if not holders:
            del self._lanes[_mutex(event)]
        holder.free_lanes.append(lane)
        self._write(ENDS, lane, thread.time)

    def _task_create(self, thread: _Thread, event: Event) -> None:
        task = event["new_task_data"] or 0
        self._instant(thread, event, flows([self._writer.flow_of(task)]))
        # Switching to a merged task is no event.
        if "ompt_task_merged" not in event["flags"]:
            self._waiting[task] = self.details(event, "task")

    def _task(self, task: int) -> _Task | None:
        if details := self._waiting.pop(task, None):
            details += self._writer.annotation("task_data", task)
            self._tasks[task] = _Task([(("task", task), details)], [self._writer.flow_of(task)])
        return self._tasks.get(task)

    def _task_dependence(self, thread: _Thread, event: Event) -> None:
        source, sink = self._task(event["src_task_data"]), self._task(event["sink_task_data"])
        if source and sink:
            source.arrows_out.append(arrow := self._writer.new_flow())
            sink.arrows_in.append(arrow)

    def _task_schedule(self, thread: _Thread, event: Event) -> None:
        status, prior_id = event["prior_task_status"], event["prior_task_data"]
        prior = self._task(prior_id)
        is_complete = completes_task(status)
        if prior and is_complete:
            del self._tasks[prior_id]
        if status in NO_SWITCH or (prior and is_complete and prior.arrows_out):
            arrows = flows(prior.arrows_out, prior.arrows_in) if prior and is_complete else b""
            self._instant(thread, event, arrows)
        if status in NO_SWITCH:
            return
        if prior and (index := _index(thread, ("task", prior_id))) is not None:
            prior.slices = self._close_from(thread, index)
        if following := self._task(event["next_task_data"]):
            self._reopen(thread, following.slices, flows(ending=following.arrows_in))
            following.slices, following.arrows_in = [], []


def _mutex(event: Event) -> tuple[str, Any]:
    return "holding", event.get("wait_id")


def _index(thread: _Thread, key: Any) -> int | None:
    for index in range(len(thread.slices) - 1, -1, -1):
        if thread.slices[index][0] == key:
            return index
    return None


@cache
def _fields(event_name: str) -> tuple[list[str], list[str]]:
    """The fields that go into a slice's name, and those that it lists."""
    fields = [f for f in event_fields()[event_name].values() if f.name not in _NOT_LISTED]
    return [f.name for f in fields if f.enum], [f.name for f in fields if not f.enum]


@cache
def _shown_values(event_name: str) -> Callable[[Event], Any]:
    kinds, listed = _fields(event_name)
    address = {"codeptr_ra"} & event_fields()[event_name].keys()
    return itemgetter("event", *kinds, *listed, *address)


@cache
def _name(title: str, *kinds: Any) -> str:
    """`work: loop_static`, from enumerators without what all of their type begin with."""
    values = (value for kind in kinds for value in (kind if isinstance(kind, tuple) else [kind]))
    return ": ".join(filter(None, [title, " ".join(map(_short, values))]))


def _short(value: Any) -> str:
    interface = load_interface(None)
    if value not in interface.enumerators:
        return str(value)
    names = interface.enums[interface.enumerators[value].enum].values
    starts = (value[: index + 1] for index, letter in enumerate(value) if letter == "_")
    shared = [start for start in starts if all(name.startswith(start) for name in names)]
    return str(value).removeprefix(shared[-1] if shared else "")
