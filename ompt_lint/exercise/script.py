"""Writes a trace as the lines that the stand-in runtime plays; c/script.c has the format.

Beside the callbacks, the lines create and free the runtime's objects, and say which task runs.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any
from zlib import crc32

from ompt_lint.exercise.profile import profile
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.codecs import c_value
from ompt_lint.trace.events import (
    BEGIN,
    END,
    Event,
    Field,
    callback_signatures,
    event_fields,
    spell_out,
)
from ompt_lint.trace.requirements import selects

STEPS = (
    *("thread", "region", "device_region", "operation", "task", "start", "free", "target"),
    *("transfer", "kernel", "device_begins", "device_stops", "device_ended"),
    *("round", "shutdown", "leave", "finalize"),
)
FLAGS = {"LATE": 1, "ENDING": 2, "ONCE": 4, "INDEPENDENT": 8, "OF_DEVICE": 16, "IN_TRANSITION": 32}
_CREATED_BY_FIELD = {
    "thread_data": "thread",
    "parallel_data": "region",
    "target_data": "device_region",
    "host_op_id": "operation",
}
_ONCE = ("thread_begin", "device_initialize", "device_load")
_TRANSITIONS = ("implicit_task", "task_schedule", "parallel_begin", "parallel_end")
_DEVICE_OF_ADDRESS = {"src_addr": "src_device_num", "dest_addr": "dest_device_num"}


@dataclass
class Script:
    """`events` has the event that each line belongs to."""

    lines: list[str] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    threads: int = 1
    objects: int = 0

    @cached_property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def commented(self) -> str:
        """Each callback's line also has its event in words."""
        words = (f" # thread {event['thread']}: {spell_out(event)}" for event in self.events)
        pairs = zip(self.lines, words, strict=True)
        return "".join(f"{line}{comment * line[0].islower()}\n" for line, comment in pairs)


@dataclass
class _Member:
    """An implicit task, and the tasks that its thread has suspended above it."""

    stack: list[int]
    region: int
    size: int
    outer: int
    index: int


def script_of(events: Sequence[Event], version: str) -> Script:
    writer = _Writer(events, version)
    for index, event in enumerate(events):
        writer.write(index, event)
    return writer.script


class _Writer:
    """An object lives from the first event that names it to the last."""

    def __init__(self, events: Sequence[Event], version: str) -> None:
        self.script = Script(threads=max(event["thread"] for event in events))
        self._version = version
        self._numbers: dict[int | None, int] = {None: 0}
        self._members: dict[int, list[_Member]] = defaultdict(list)
        self._encountering: dict[int, int] = {}
        self._threads_of_tasks: dict[int, int] = {}
        self._waits: dict[int, str] = {}
        self._begins: dict[Any, list[int]] = defaultdict(list)
        self._flags, self._event, self._is_shut_down = 0, events[0], False
        last = {event[name]: index for index, event in enumerate(events) for name in _ids(event)}
        for event in events:
            if event["event"] == "implicit_task" and event["parallel_data"]:
                region = event["parallel_data"]
                if "ompt_task_initial" in event["flags"] and not _is_league(events, region):
                    last[region] = last[event["task_data"]]
        self._ending: dict[int, list[int]] = defaultdict(list)
        for name, index in last.items():
            self._ending[index].append(name)

    def write(self, index: int, event: Event) -> None:
        name, self._event = event["event"], event
        if event.get("is_ending") and not self._is_shut_down:
            self._shut_down()
        self._flags = _flags(event)
        self._before(event)
        if name == "finalize":
            self._line("FINALIZE")
        else:
            self._line(name, *self._words(event), pair=self._pair(index, event))
        self._after(event)
        for ended in self._ending.get(index, ()):
            self._line("FREE", self._numbers[ended])
        if name == "thread_end" and event["thread"] != 1:
            self._line("LEAVE")
        if index == 1:
            self._line("ROUND")

    def _shut_down(self) -> None:
        event, self._is_shut_down = self._event, True
        self._event, self._flags = {**event, "thread": 1}, FLAGS["ENDING"]
        self._line("SHUTDOWN")
        self._event = event

    def _line(self, operation: str, *words: int, pair: int = 0) -> None:
        members = self._members[self._event["thread"]]
        task = members[-1].stack[-1] if members else 0
        head = (
            f"{operation} {self._event['thread']} {self._flags} {task} {self._state(task)} {pair}"
        )
        self.script.lines.append(" ".join([head, *map(str, words)]))
        self.script.events.append(self._event)

    def _state(self, task: int) -> int:
        event, members = self._event, self._members[self._event["thread"]]
        kind = event["kind"] if event["event"] == "mutex_acquire" else self._waits.get(task)
        if not members:
            return _state_value("ompt_state_idle", self._version)
        working = "ompt_state_work_parallel" if members[-1].outer else "ompt_state_work_serial"
        return _state_value(profile()["wait_states"].get(kind, working), self._version)

    def _number(self, name: int) -> int:
        self.script.objects = number = self._numbers[name] = len(self._numbers)
        return number

    def _before(self, event: Event) -> None:
        name, numbers, members = event["event"], self._numbers, self._members[event["thread"]]
        for key in _ids(event):
            if event[key] not in numbers and key in _CREATED_BY_FIELD:
                self._line(_CREATED_BY_FIELD[key].upper(), self._number(event[key]))
        if name == "parallel_begin":
            self._encountering[numbers[event["parallel_data"]]] = members[-1].stack[-1]
        elif name == "implicit_task" and event["endpoint"] == BEGIN:
            region = numbers[event["parallel_data"]]
            outer = self._encountering.get(region, 0)
            index = 0 if "ompt_task_initial" in event["flags"] else event["index"]
            member = _Member([], region, event["actual_parallelism"], outer, index)
            member.stack.append(self._create_task(event["task_data"], member))
            self._line("START", member.stack[0], outer, index)
            members.append(member)
        elif name == "task_create":
            self._create_task(event["new_task_data"], members[-1])
        elif name == "task_schedule" and event["next_task_data"]:
            self._switch(members[-1], numbers[event["next_task_data"]])
        elif name == "sync_region_wait" and event["endpoint"] == BEGIN:
            self._waits[numbers[event["task_data"]]] = event["kind"]
        elif name in ("device_initialize", "device_finalize"):
            self._line("DEVICE_BEGINS" if name == "device_initialize" else "DEVICE_STOPS")
        elif name.endswith("_emi") and "target_data" in event:
            ids = numbers[event["target_data"]], numbers[event.get("host_op_id")]
            self._line("TARGET", *ids, int("is_routine" not in event))

    def _create_task(self, name: int, member: _Member) -> int:
        number, flags = self._number(name), c_value("ompt_task_flag_t", self._event["flags"])
        self._line("TASK", number, flags, member.region, member.size, member.outer)
        return number

    def _switch(self, member: _Member, task: int) -> None:
        if task in member.stack:
            del member.stack[member.stack.index(task) + 1 :]
            return
        thread = self._event["thread"]
        self._event["has_moved"] = self._threads_of_tasks.get(task, thread) != thread
        self._threads_of_tasks[task] = thread
        self._line("START", task, member.stack[-1], member.index)
        member.stack.append(task)

    def _after(self, event: Event) -> None:
        name, has_ended = event["event"], event.get("endpoint") != BEGIN
        if name == "implicit_task" and has_ended:
            self._members[event["thread"]].pop()
        elif name == "sync_region_wait" and has_ended:
            self._waits.pop(self._numbers[event["task_data"]], None)
        elif name == "device_finalize":
            self._line("DEVICE_ENDED")
        elif name == "target_emi" and has_ended:
            self._line("TARGET", 0, 0, 0)
        elif name == "target_submit_emi" and has_ended:
            self._line("KERNEL")
        elif name == "target_data_op_emi" and has_ended:
            optype = c_value("ompt_target_data_op_t", event["optype"])
            self._line(
                "TRANSFER",
                optype,
                event["src_device_num"],
                event["dest_device_num"],
                event["bytes"],
            )

    def _pair(self, index: int, event: Event) -> int:
        """A begin and its end have the same number."""
        owner = event.get("task_data") or event.get("wait_id") or event.get("target_data")
        begins = self._begins[event["event"], owner]
        if event.get("endpoint") == BEGIN:
            begins.append(index)
        return begins.pop() if event.get("endpoint") == END and begins else index

    def _words(self, event: Event) -> list[int]:
        words = [self._word(event, name, field) for name, field in _parameters(event["event"])]
        if event["event"] == "dispatch":
            kind = c_value("ompt_dispatch_t", event["kind"])
            words += kind, event.get("start", 0), event.get("iterations", 0)
        for dependence in event.get("deps", ()):
            kind = c_value("ompt_dependence_type_t", dependence["dependence_type"])
            words += dependence["variable"], kind
        return words

    def _word(self, event: Event, name: str, field: Field | None) -> int:
        value = event.get(_DEVICE_OF_ADDRESS.get(name, name))
        if name == "codeptr_ra":
            return _site(event["step"], event.get("task_data") and event.get("kind"))
        if field and (field.kind == "id" or name in ("target_id", "host_op_id")):
            return self._numbers.get(value, 0)
        if field and field.enum:
            return _enum_value(field.enum, value)
        if name == "requested_num_teams":
            return value or 1
        return len(value) if isinstance(value, list) else value if isinstance(value, int) else 0


def _is_league(events: Sequence[Event], region: int) -> bool:
    return any(e["event"] == "parallel_begin" and e["parallel_data"] == region for e in events)


def _ids(event: Event) -> list[str]:
    return [name for name in _id_fields(event["event"]) if event.get(name)]


@cache
def _id_fields(event_name: str) -> list[str]:
    return [field.name for field in event_fields()[event_name].values() if field.kind == "id"]


@cache
def _parameters(callback: str) -> list[tuple[str, Field | None]]:
    fields = event_fields()[callback]
    return [
        (param.name, fields.get(param.name)) for param in callback_signatures()[callback].params
    ]


_enum_value = lru_cache(maxsize=1024)(c_value)


def _site(step: int, kind: object) -> int:
    return crc32(f"{step} {kind}".encode()) % 64


@cache
def _state_value(name: str, version: str) -> int:
    states = load_interface(version).enums["ompt_state_t"].values
    return states.get(name, states.get("ompt_state_wait_barrier", 0))


def _flags(event: Event) -> int:
    name = event["event"]
    return (
        FLAGS["LATE"] * bool(event.get("is_late"))
        | FLAGS["ENDING"] * bool(event.get("is_ending") or name == "thread_end")
        | _flags_of_kind(name, event.get("endpoint"))
    )


@cache
def _flags_of_kind(name: str, endpoint: str | None) -> int:
    shape = {"event": name, "endpoint": endpoint}
    return (
        FLAGS["ONCE"] * (name in _ONCE)
        | FLAGS["INDEPENDENT"] * any(selects(each, shape) for each in profile()["independent"])
        | FLAGS["OF_DEVICE"] * name.startswith("device_")
        | FLAGS["IN_TRANSITION"] * (name in _TRANSITIONS)
    )
