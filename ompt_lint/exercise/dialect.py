"""Brings the reference model's trace to what a runtime of one OpenMP version would dispatch."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from random import Random
from typing import Any

from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import (
    ALWAYS,
    BEGIN,
    CALLBACK_PREFIX,
    END,
    Event,
    Header,
    enumerated_fields,
    recording,
    settable_callbacks,
)
from ompt_lint.trace.state.switches import completes_task

EVERY_CALLBACK = Header(dict.fromkeys(settable_callbacks(), ALWAYS))
# What `exercise` adds to the model's events.
PLAY_KEYS = {
    "step": "the step of the scenario that the thread entered last",
    "milliseconds": "the time on the play's clock",
    "closes": "whether it is of the barrier that closes a parallel region",
    "is_ending": "whether it belongs to the runtime's shutdown",
    "is_late": "whether its region has ended",
    "is_discard": "whether it completes a task that never began",
    "is_routine": "whether a memory routine, and no construct, caused it",
    "has_moved": "whether it resumes a task on another thread",
    "is_lost": "whether a deviation keeps it from the tool",
    "shown": "the arguments that a deviation gives the tool in place of the true ones",
    "inherits": "the ended task whose data a deviation leaves in the new one's",
}
CLOSING_BARRIER = "ompt_sync_region_barrier_implicit_parallel"
_MOST_MILLISECONDS = 9
_FIRST_WAIT_ID = 0x7FFD_0000_1000
_MOST_BYTES = 1 << 20


def callbacks_in(version: str) -> list[str]:
    known = load_interface(None).events
    ids = {event.id for event in load_interface(version).events.values()}
    return [name for name in settable_callbacks() if known[CALLBACK_PREFIX + name].id in ids]


def dispatched(events: Iterable[Event]) -> list[Event]:
    """The callbacks and the finalizer. Each has the `step` that its thread entered last."""
    wanted, steps = {*settable_callbacks(), "finalize"}, defaultdict[int, int](int)
    kept, complete = [], set()
    for event in events:
        if event["event"] == "mark" and event["phase"] == "enter":
            steps[event["thread"]] = event["step"]
        elif event["event"] in wanted and event.get("src_task_data") not in complete:
            kept.append({**event, "step": steps[event["thread"]]})
            if event.get("kind") == CLOSING_BARRIER:
                kept[-1]["closes"] = True
            if task := ended_task(event):
                complete.add(task)
    return kept


def ended_task(event: Event) -> int | None:
    """The explicit task that is over with this event."""
    if event["event"] == "cancel" and "ompt_cancel_discarded_task" in event["flags"]:
        return int(event["task_data"])
    is_over = event["event"] == "task_schedule" and completes_task(event["prior_task_status"])
    return int(event["prior_task_data"]) if is_over else None


def with_prompt_members(events: list[Event], of_teams: bool) -> list[Event]:
    """Moves the last events of a league's tasks, and perhaps a team's, before their region's end.

    The specification lets only a team's threads outlast their region, or lose its data.
    """
    region_of = {
        event["task_data"]: event["parallel_data"]
        for event in events
        if event["event"] == "implicit_task"
        and event["endpoint"] == BEGIN
        and (of_teams or "ompt_task_initial" in event["flags"])
    }
    ends = {e["parallel_data"]: i for i, e in enumerate(events) if e["event"] == "parallel_end"}
    places = []
    for index, event in enumerate(events):
        region = region_of.get(event.get("task_data"))
        if event.get("kind") == "ompt_sync_region_barrier_teams":
            event["parallel_data"] = region
        places.append((min(index, ends[region] - 0.5) if region in ends else index, index))
    return [events[index] for _, index in sorted(places)]


def with_addresses(events: list[Event]) -> list[Event]:
    """Wait ids look like addresses, and a destroyed lock's is used again."""
    fresh = count(_FIRST_WAIT_ID, 64)
    free: list[int] = []
    given: dict[int, int] = {}
    for event in events:
        if (name := event.get("wait_id")) is not None:
            if name not in given:
                is_lock = event["event"] == "lock_init"
                given[name] = free.pop() if free and is_lock else next(fresh)
            event["wait_id"] = given[name]
            if event["event"] == "lock_destroy":
                free.append(given.pop(name))
        if "host_op_id" in event and event.get("target_data", 0) is None:
            # A memory routine has no region, but no section lets it pass NULL.
            event |= {"target_data": -event["host_op_id"], "is_routine": True}
        if "bytes" in event:
            event["bytes"] = min(event["bytes"], _MOST_BYTES)
    return events


def with_times(events: Iterable[Event], random: Random) -> Iterator[Event]:
    """Uneven steps, so that the wrong interval is rarely as long as the right one."""
    now = 0
    for event in events:
        now += 1 + int(random.random() * _MOST_MILLISECONDS)
        event["milliseconds"] = now
        yield event


def with_all_device_forms(events: Iterable[Event]) -> Iterator[Event]:
    """The model gives the `_emi` forms. A tool gets these or the older ones, as it registers."""
    for event in events:
        name, endpoint = event["event"], event.get("endpoint")
        if name not in ("target_emi", "target_data_op_emi", "target_submit_emi"):
            yield event
            continue
        older = {**event, "event": name.removesuffix("_emi"), "target_id": event["target_data"]}
        for key in ("target_data", "target_task_data"):
            older.pop(key, None)
        if name != "target_emi":
            del older["endpoint"]
        if name == "target_emi" and endpoint == BEGIN:
            shared = {key: event[key] for key in ("thread", "step", "milliseconds")} | {"nitems": 1}
            yield from (event, older)
            yield {"event": "target_map_emi", "target_data": event["target_data"], **shared}
            yield {"event": "target_map", "target_id": event["target_data"], **shared}
        elif name == "target_emi":
            yield from (older, event)
        elif name == "target_submit_emi" or "delete" in event["optype"]:
            yield from (event, older) if endpoint != END else (event,)
        else:
            yield from (older, event) if endpoint != BEGIN else (event,)


def in_version(events: Iterable[Event], version: str) -> Iterator[Event]:
    """Events of callbacks that the version lacks stay, since they carry the runtime's state."""
    waiters = set()
    for event in events:
        flags = event.get("flags", ())
        if version < "5.1" and "ompt_task_taskwait" in flags:
            waiters.add(event["new_task_data"])
        if waiters and not waiters.isdisjoint(map(event.get, _TASK_FIELDS)):
            continue
        if event["event"] == "implicit_task" and "ompt_task_initial" in flags:
            event["flags"] = ("ompt_task_initial", "ompt_task_implicit")[: 1 + (version >= "6.0")]
        if version < "5.2" and event.get("kind") in recording()["chunk_kinds"]:
            start, iterations = event.pop("start"), event.pop("iterations")
            for number in range(start, start + iterations):
                yield {**event, "kind": "ompt_dispatch_iteration", "instance": number}
            continue
        for name in enumerated_fields(event["event"]):
            if name != "endpoint" and name in event:
                event[name] = _spelled_in(event[name], version)
        if "deps" in event:
            event["deps"] = [
                {**dep, "dependence_type": _spelled_in(dep["dependence_type"], version)}
                for dep in event["deps"]
            ]
        yield event


_TASK_FIELDS = ("new_task_data", "task_data", "prior_task_data", "sink_task_data")
# What a version calls a thing that it has no value for, where spec/ names no coarser value.
_COARSER = {
    "ompt_dependence_type_inoutset": "ompt_dependence_type_inout",
    "ompt_dependence_type_out_all_memory": "ompt_dependence_type_out",
    "ompt_dependence_type_inout_all_memory": "ompt_dependence_type_inout",
    "ompt_work_scope": "ompt_work_workshare",
}


def _spelled_in(value: Any, version: str) -> Any:
    if not isinstance(value, str):
        return value
    known = load_interface(None).enumerators[value]
    if known.since > version:
        return known.refines or _COARSER.get(value, value)
    return known.use if known.use and known.deprecated_in(version) else value
