"""Writes a trace as the lines that the stand-in runtime plays; c/script.c has the format.

Beside the callbacks, the lines create and free the runtime's objects, and say which task runs.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any
from zlib import crc32

from ompt_lint.exercise.dialect import EVERY_CALLBACK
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
from ompt_lint.trace.state.objects import Stay
from ompt_lint.trace.state.tracker import Tracker

STEPS = (
    *("thread", "region", "device_region", "operation", "task", "start", "inherit", "free"),
    *("waits_for", "target", "transfer", "kernel", "device_begins", "device_stops", "device_ended"),
    *("round", "shutdown", "leave", "finalize"),
)
_FLAG_NAMES = "LATE", "ENDING", "ONCE", "INDEPENDENT", "OF_DEVICE", "IN_TRANSITION", "FIRST", "LOST"
FLAGS = {name: 1 << bit for bit, name in enumerate(_FLAG_NAMES)}
_CREATED_BY_FIELD = {
    "thread_data": "thread",
    "parallel_data": "region",
    "target_data": "device_region",
    "target_task_data": "device_region",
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
        return "".join(
            f"{line} # {in_words(event)}\n" if line[0].islower() else f"{line}\n"
            for line, event in zip(self.lines, self.events, strict=True)
        )


def as_shown(event: Event) -> Event:
    """The event as the tool gets it."""
    return event | event["shown"] if "shown" in event else event


def in_words(event: Event) -> str:
    return f"thread {event['thread']}: {spell_out(as_shown(event))}"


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
        self._tracker = Tracker(EVERY_CALLBACK)
        self._stay: Stay | None = None
        self._started: set[Stay] = set()
        self._threads_of_tasks: dict[int, int] = {}
        self._waits: dict[int, str] = {}
        self._begins: dict[Any, list[int]] = defaultdict(list)
        self._flags, self._event, self._is_shut_down = 0, events[0], False
        self._ids = list(map(_ids, events))
        last = {name: index for index, ids in enumerate(self._ids) for _, name in ids}
        for event in events:
            if event["event"] == "implicit_task" and event["parallel_data"]:
                region = event["parallel_data"]
                if "ompt_task_initial" in event["flags"] and not _is_league(events, region):
                    last[region] = last[event["task_data"]]
        self._ending: dict[int, list[int]] = defaultdict(list)
        for name, index in last.items():
            self._ending[index].append(name)

    def write(self, index: int, event: Event) -> None:
        if event.get("is_ending") and not self._is_shut_down:
            self._shut_down(event)
        event = self._event = event.copy()
        self._tracker.feed(event)
        name, self._stay, self._flags = event["event"], event["stay"], _flags(event)
        for key, named in self._ids[index]:
            if named not in self._numbers and key in _CREATED_BY_FIELD:
                self._line(_CREATED_BY_FIELD[key].upper(), self._number(named))
        self._before(event)
        if name == "finalize":
            self._line("FINALIZE")
        else:
            self._line(name, *self._words(as_shown(event)), pair=self._pair(index, event))
        self._stay = self._tracker.running(event["thread"])
        self._after(event)
        for ended in self._ending.get(index, ()):
            self._line("FREE", self._numbers[ended])
        if name == "thread_end" and event["thread"] != 1:
            self._line("LEAVE")
        if index == 1:
            self._line("ROUND")

    def _shut_down(self, event: Event) -> None:
        self._is_shut_down, self._stay = True, self._tracker.running(1)
        self._event, self._flags = {**event, "thread": 1}, FLAGS["ENDING"]
        self._line("SHUTDOWN")

    def _line(self, operation: str, *words: int, pair: int = 0) -> None:
        event, task = self._event, self._task(self._stay)
        head = event["thread"], self._flags, task, self._state(task), pair, event["milliseconds"]
        self.script.lines.append(" ".join([operation, *map(str, head + words)]))
        self.script.events.append(event)
        self._flags &= ~FLAGS["FIRST"]

    def _task(self, stay: Stay | None) -> int:
        return self._numbers[stay.id] if stay else 0

    def _state(self, task: int) -> int:
        event, stay = self._event, self._stay
        if not stay:
            between = "ompt_state_overhead" if event["thread"] == 1 else "ompt_state_idle"
            return _state_value(between, self._version)
        kind = event["kind"] if event["event"] == "mutex_acquire" else self._waits.get(task)
        working = "ompt_state_work_parallel" if stay.team.encountering else "ompt_state_work_serial"
        return _state_value(profile()["wait_states"].get(kind, working), self._version)

    def _number(self, name: int) -> int:
        self.script.objects = number = self._numbers[name] = len(self._numbers)
        return number

    def _before(self, event: Event) -> None:
        name, numbers = event["event"], self._numbers
        running = self._tracker.running(event["thread"])
        if running and name == "implicit_task" and event["endpoint"] == BEGIN:
            self._create_task(event["task_data"], running)
            if earlier := event.get("inherits"):
                self._line("INHERIT", numbers[event["task_data"]], numbers[earlier])
            self._run(running)
        elif running and name == "task_create":
            self._create_task(event["new_task_data"], running)
        elif running and name == "task_schedule":
            self._run(running)
        elif name == "sync_region_wait" and event["endpoint"] == BEGIN:
            self._waits[numbers[event["task_data"]]] = event["kind"]
        elif name == "mutex_acquire":
            self._line("WAITS_FOR", event["wait_id"])
        elif name in ("device_initialize", "device_finalize"):
            self._line("DEVICE_BEGINS" if name == "device_initialize" else "DEVICE_STOPS")
        elif name.endswith("_emi") and "target_data" in event:
            ids = numbers[event["target_data"]], numbers[event.get("host_op_id")]
            self._line("TARGET", *ids, int("is_routine" not in event))

    def _create_task(self, name: int, beside: Stay) -> None:
        team, flags = beside.team, c_value("ompt_task_flag_t", self._event["flags"])
        place = self._numbers[team.id], team.size or 1, self._task(team.encountering)
        self._line("TASK", self._number(name), flags, *place)

    def _run(self, stay: Stay) -> None:
        if stay not in self._started:
            self._started.add(stay)
            task = self._task(stay)
            earlier = self._threads_of_tasks.get(task, stay.thread)
            self._event["has_moved"] = earlier != stay.thread
            self._threads_of_tasks[task] = stay.thread
            self._line("START", task, self._task(stay.below), stay.thread_num)
        self._stay = stay

    def _after(self, event: Event) -> None:
        name, has_ended = event["event"], event.get("endpoint") != BEGIN
        if name == "sync_region_wait" and has_ended:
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


def _ids(event: Event) -> list[tuple[str, int]]:
    """Each field that names an object, with that object."""
    forms = (event, event["shown"]) if "shown" in event else (event,)
    return [
        (key, form[key]) for form in forms for key in _id_fields(event["event"]) if form.get(key)
    ]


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


@lru_cache(maxsize=1024)
def _site(step: int, kind: object) -> int:
    return crc32(f"{step} {kind}".encode()) % 64


@cache
def _state_value(name: str, version: str) -> int:
    states = load_interface(version).enums["ompt_state_t"].values
    return states.get(name, states.get("ompt_state_wait_barrier", 0))


def _flags(event: Event) -> int:
    flags = _flags_of_kind(event["event"], event.get("endpoint"))
    for key, flag in ("is_late", "LATE"), ("is_ending", "ENDING"), ("is_lost", "LOST"):
        if event.get(key):
            flags |= FLAGS[flag]
    return flags


@cache
def _flags_of_kind(name: str, endpoint: str | None) -> int:
    shape = {"event": name, "endpoint": endpoint}
    holds = {
        "FIRST": True,
        "ENDING": name == "thread_end",
        "ONCE": name in _ONCE,
        "INDEPENDENT": any(selects(each, shape) for each in profile()["independent"]),
        "OF_DEVICE": name.startswith("device_"),
        "IN_TRANSITION": name in _TRANSITIONS,
    }
    return sum(FLAGS[flag] for flag, is_set in holds.items() if is_set)
