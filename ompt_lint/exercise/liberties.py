"""The liberties that change a trace. Each function is told whether the play takes its liberty."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from itertools import count
from random import Random

from ompt_lint.exercise.dialect import EVERY_CALLBACK, ended_task
from ompt_lint.trace.events import BEGIN, END, Event
from ompt_lint.trace.state.tracker import Tracker

Events = list[Event]
_SYNC = ("sync_region", "sync_region_wait")
_HELD_SHARE = 0.7
# Far above the model's own ids.
_FIRST_ID = 1 << 30


def with_liberties(events: Events, taken: Collection[str], random: Random) -> Events:
    """The result ends with the events of the shutdown, which have `is_ending`."""
    events = _shutdown_last(events)
    for name, change in CHANGES.items():
        if (name in taken) != (name in _TAKEN_BY_THE_MODEL):
            events = list(change(events, random))
    return _marked_late(events)


def _shutdown_last(events: Events) -> Events:
    initial_task = next(event["task_data"] for event in events if event["event"] == "implicit_task")
    for event in events:
        ends_program = event.get("task_data") == initial_task and event["event"] == "implicit_task"
        event["is_ending"] = event["event"] in _ENDINGS or (
            ends_program and event["endpoint"] == END
        )
    return sorted(events, key=lambda event: event["is_ending"])


_ENDINGS = ("thread_end", "device_unload", "device_finalize", "finalize")


def _marked_late(events: Events) -> Events:
    """A worker's events after its region's end have `is_late`, and cannot name the region."""
    region_of, ended = {}, set()
    for event in events:
        if event["event"] == "implicit_task" and event["endpoint"] == BEGIN:
            region_of[event["task_data"]] = event["parallel_data"]
        elif event["event"] == "parallel_end":
            ended.add(event["parallel_data"])
        elif region_of.get(event.get("task_data")) in ended:
            event |= {"is_late": True, "parallel_data": None}
    return events


def _like(event: Event, name: str, **fields: object) -> Event:
    return {"event": name, "thread": event["thread"], "step": event["step"], **fields}


def _late_workers(events: Events, random: Random) -> Iterator[Event]:
    """Holds most workers' last events back until the runtime next needs their threads."""
    workers = {
        event["task_data"]
        for event in events
        if event["event"] == "implicit_task"
        and event["index"]
        and event["thread"] != 1
        and event["endpoint"] == BEGIN
        and random.random() < _HELD_SHARE
    }
    held: dict[int, Events] = defaultdict(list)
    for event in events:
        closes = event["event"] == "implicit_task" or event.get("closes")
        is_in_team = "ompt_task_initial" not in event.get("flags", ())
        if closes and is_in_team and event["endpoint"] == END and event["task_data"] in workers:
            held[event["thread"]].append(event)
            continue
        for earlier in held.pop(event["thread"], ()):
            yield {**earlier, "is_ending": event["is_ending"]}
        yield event


def _prompt_release(events: Events, random: Random) -> Iterator[Event]:
    """Reports each release before the next acquisition, as if the model had not been slow."""
    holders: dict[int, int] = {}
    moved = set()
    for index, event in enumerate(events):
        if event["event"] == "mutex_acquired":
            if (holder := holders.get(event["wait_id"])) is not None:
                # A thread that has released does nothing else before it reports that.
                release = next(i for i in count(index) if events[i]["thread"] == holder)
                moved.add(release)
                yield events[release]
            holders[event["wait_id"]] = event["thread"]
        elif event["event"] == "mutex_released" and index not in moved:
            holders.pop(event["wait_id"], None)
        if index not in moved:
            yield event


def _null_region_in_wait(events: Events, random: Random) -> Iterator[Event]:
    for event in events:
        is_closing = event["event"] == "sync_region_wait" and event.get("closes")
        yield {**event, "parallel_data": None} if is_closing else event


def _merging(events: Events, tasks: Collection[int]) -> Iterator[Event]:
    for event in events:
        if event.get("new_task_data") in tasks:
            yield {**event, "flags": (*event["flags"], "ompt_task_merged")}
        elif event.get("target_task_data") in tasks:
            yield {**event, "target_task_data": None}
        elif event.get("prior_task_data") not in tasks and event.get("next_task_data") not in tasks:
            yield event


def _merged_tasks(events: Events, random: Random) -> Iterator[Event]:
    """Merges the tasks that may be merged and have no events of their own."""
    mentions: dict[object, int] = defaultdict(int)
    for event in events:
        for name, value in event.items():
            mentions[value if name.endswith("task_data") else None] += 1
    created = (event for event in events if event["event"] == "task_create")
    mergeable = {"ompt_task_mergeable", "ompt_task_undeferred"}
    tasks = {event["new_task_data"] for event in created if mergeable <= set(event["flags"])}
    last: dict[int, Event] = {}
    empty = set()
    for event in events:
        follows_start = last.get(event["thread"], {}).get("next_task_data") in tasks
        if follows_start and event.get("prior_task_status") == "ompt_task_complete":
            empty.add(event["prior_task_data"])
        last[event["thread"]] = event
    return _merging(events, {task for task in tasks & empty if mentions[task] == 3})


def _merged_target_tasks(events: Events, random: Random) -> Iterator[Event]:
    kinds = {"ompt_task_target", "ompt_task_undeferred"}
    created = (e for e in events if e["event"] == "task_create" and not e["has_dependences"])
    return _merging(events, {e["new_task_data"] for e in created if kinds <= set(e["flags"])})


def _completed_discards(events: Events, random: Random) -> Iterator[Event]:
    """A discarded task also completes by task_schedule, as on LLVM's runtime."""
    tracker = Tracker(EVERY_CALLBACK)
    for event in events:
        yield event
        tracker.feed(tracked := event.copy())
        if event["event"] == "cancel" and (task := ended_task(event)):
            status = {"prior_task_data": task, "prior_task_status": "ompt_task_cancel"}
            running = tracked["current_task"]
            yield _like(event, "task_schedule", **status, next_task_data=running, is_discard=True)


def _implementation_barriers(events: Events, random: Random) -> Iterator[Event]:
    """Only teams of one get them, where a barrier orders nothing."""
    for event in events:
        yield event
        is_alone = event["event"] == "implicit_task" and event["actual_parallelism"] == 1
        if is_alone and "ompt_task_initial" not in event["flags"]:
            ids = {name: event[name] for name in ("parallel_data", "task_data")}
            for name, endpoint in zip(
                (*_SYNC, *_SYNC[::-1]), (BEGIN, BEGIN, END, END), strict=True
            ):
                kind = "ompt_sync_region_barrier_implementation"
                yield _like(event, name, kind=kind, endpoint=endpoint, **ids)


def _short_lived_workers(events: Events, random: Random) -> Iterator[Event]:
    numbers = count(max(event["thread"] for event in events) + 1)
    workers = {e["thread"] for e in events if e.get("thread_type") == "ompt_thread_worker"}
    current: dict[int, int] = {}
    tracker = Tracker(EVERY_CALLBACK)
    for event in events:
        tracker.feed(event.copy())
        worker = event["thread"]
        if worker not in workers:
            yield event
        elif event["event"] not in ("thread_begin", "thread_end"):
            is_new = worker not in current
            number = current[worker] = next(numbers) if is_new else current[worker]
            event = {**event, "thread": number}
            data = {"thread_data": _FIRST_ID + number}
            if is_new:
                yield _like(event, "thread_begin", thread_type="ompt_thread_worker", **data)
            yield {**event, **data} if "thread_data" in event else event
            if not tracker.running(worker):
                del current[worker]
                yield _like(event, "thread_end", **data, is_ending=event.get("is_ending"))


def _other_threads(events: Events, random: Random) -> Iterator[Event]:
    number = max(event["thread"] for event in events) + 1
    place = random.randint(2, sum(not event.get("is_ending") for event in events))
    kind = random.choice(["ompt_thread_other", "ompt_thread_unknown"])
    thread = {"thread": number, "step": 0, "thread_data": _FIRST_ID + number}
    life = [
        {"event": "thread_begin", "thread_type": kind, **thread},
        {"event": "thread_end", **thread},
    ]
    return iter([*events[:place], *life, *events[place:]])


def _standard_commands(events: Events, random: Random) -> Iterator[Event]:
    """Start, pause, flush or end. The last is only ever the program's last."""
    commands = [event for event in events if event["event"] == "control_tool"]
    for event in commands:
        event |= {"command": random.randint(1, 3 + (event is commands[-1])), "modifier": 0}
    return iter(events)


CHANGES: dict[str, Callable[[Events, Random], Iterator[Event]]] = {
    "late-release": _prompt_release,
    "late-workers": _late_workers,
    "null-region-in-wait": _null_region_in_wait,
    "merged-tasks": _merged_tasks,
    "merged-target-tasks": _merged_target_tasks,
    "silent-discards": _completed_discards,
    "implementation-barriers": _implementation_barriers,
    "short-lived-workers": _short_lived_workers,
    "other-threads": _other_threads,
    "standard-commands": _standard_commands,
}
# The change of each of these takes the liberty back.
_TAKEN_BY_THE_MODEL = ("late-release", "silent-discards")
