"""Brings the known deviations of released runtimes into a legal trace."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

from ompt_lint.exercise.dialect import EVERY_CALLBACK
from ompt_lint.exercise.profile import played_deviations
from ompt_lint.trace.events import BEGIN, END, Event
from ompt_lint.trace.requirements import selects
from ompt_lint.trace.state.circumstances import circumstances
from ompt_lint.trace.state.tracker import Tracker

Events = Sequence[Event]
# The ids of the objects that a deviation adds lie this far from the task's that they come with.
_OTHER_REGION, _EXTRA_REGION, _EXTRA_TASK = 1 << 31, 1 << 32, 1 << 33
_THREAD_LIMIT = 2
_EXTRA_FLAGS = ("ompt_parallel_invoker_runtime", "ompt_parallel_team")


def with_deviations(events: Events, names: Collection[str]) -> tuple[Events, list[str]]:
    """The changed trace, and the deviations that changed it. The given events stay as they are."""
    effective = []
    for name, played in played_deviations().items():
        if name in names:
            changed = list(_edited(events, played.edits) if played.edits else CHANGES[name](events))
            if changed != list(events):
                effective.append(name)
            events = changed
    return events, effective


def _tracked(events: Events) -> Iterator[tuple[Event, Event]]:
    """Each event, and a copy with what the tracker knows."""
    tracker = Tracker(EVERY_CALLBACK)
    for event in events:
        tracker.feed(tracked := event.copy())
        yield event, tracked


def _showing(event: Event, **arguments: object) -> Event:
    return event | {"shown": event.get("shown", {}) | arguments}


def _edited(events: Events, edits: Sequence[Mapping[str, Any]]) -> Iterator[Event]:
    previous: dict[int, Event] = {}
    for event, tracked in _tracked(events):
        for edit in edits:
            if _is_selected(edit, tracked, previous.get(event["thread"], {})):
                event = event | {"is_lost": True} if "lost" in edit else event
                event = _showing(event, **edit["shown"]) if "shown" in edit else event
        previous[event["thread"]] = event
        yield event


def _is_selected(edit: Mapping[str, Any], tracked: Event, previous: Event) -> bool:
    return (
        selects(edit["at"], tracked)
        and selects(edit.get("after", {}), previous)
        and ("within" not in edit or edit["within"] in circumstances(tracked["stay"]))
    )


def _begins_team_of_league(tracked: Event) -> bool:
    is_begin = tracked["event"] == "implicit_task" and tracked["endpoint"] == BEGIN
    return is_begin and bool(tracked["team"].is_league)


def _end_with_arguments_of_begin(events: Events) -> Iterator[Event]:
    """A primary thread's task keeps the team's size, and the program's task its region."""
    for event, tracked in _tracked(events):
        stay = tracked["stay"]
        if event["event"] != "implicit_task" or event["endpoint"] != END or stay.thread_num:
            yield event
        elif not stay.is_initial:
            yield _showing(event, actual_parallelism=stay.team.size)
        else:
            yield event if stay.team.is_league else _showing(event, parallel_data=stay.team.id)


def _other_region_for_one_team(events: Events) -> Iterator[Event]:
    for event, tracked in _tracked(events):
        if _begins_team_of_league(tracked) and event["actual_parallelism"] == 1:
            event = _showing(event, parallel_data=_OTHER_REGION + event["task_data"])
        yield event


def _stale_data_for_one_team(events: Events) -> Iterator[Event]:
    earlier = None
    for event, tracked in _tracked(events):
        if _begins_team_of_league(tracked) and event["actual_parallelism"] == 1:
            event, earlier = event | {"inherits": earlier} if earlier else event, event["task_data"]
        yield event


def _extra_region_in_each_team(events: Events) -> Iterator[Event]:
    """It lasts from the begin of a team's task to the league's barrier, and takes their place."""
    closings: dict[int, Events] = {}
    renamed: dict[int, dict[object, int]] = {}
    for event, tracked in _tracked(events):
        thread = event["thread"]
        if thread in closings and _ends_team_of_league(event, tracked):
            yield from (_at_time_of(event, each) for each in closings.pop(thread))
            del renamed[thread]
        new_ids = renamed.get(thread, {})
        ids = (key for key in event if key.endswith("_data") and event[key] in new_ids)
        yield event | {key: new_ids[event[key]] for key in ids}
        if _begins_team_of_league(tracked):
            task = event["task_data"]
            region, inner = _EXTRA_REGION + task, _EXTRA_TASK + task
            life = _region_of_one_thread(task, region, inner)
            yield from (_at_time_of(event, each) for each in life[:2])
            closings[thread] = life[2:]
            renamed[thread] = {task: inner, event["parallel_data"]: region}


def _ends_team_of_league(event: Event, tracked: Event) -> bool:
    # OpenMP 5.0 has no kind for the league's barrier, but a team meets no other.
    return event["event"] == "sync_region" and bool(tracked["stay"].team.is_league)


def _region_of_one_thread(encountering: int, region: int, task: int) -> Events:
    """Its size is the team's limit, although its other threads never begin a task."""
    fork = {"encountering_task_data": encountering, "parallel_data": region, "flags": _EXTRA_FLAGS}
    own = {
        "event": "implicit_task",
        "task_data": task,
        "index": 0,
        "flags": ("ompt_task_implicit",),
    }
    return [
        {"event": "parallel_begin", **fork, "requested_parallelism": _THREAD_LIMIT},
        {**own, "endpoint": BEGIN, "parallel_data": region, "actual_parallelism": _THREAD_LIMIT},
        {**own, "endpoint": END, "parallel_data": None, "actual_parallelism": 0},
        {"event": "parallel_end", **fork},
    ]


def _at_time_of(event: Event, added: Event) -> Event:
    return added | {key: event[key] for key in ("thread", "step", "milliseconds")}


def _untied_task_follows_itself(events: Events) -> Iterator[Event]:
    """An undeferred untied task stops at once, and then is switched to from itself."""
    flags = {"ompt_task_untied", "ompt_task_undeferred"}
    waiting = set()
    for event in events:
        yield event
        if event["event"] == "task_create" and flags <= set(event["flags"]):
            waiting.add(event["new_task_data"])
        elif (task := event.get("next_task_data")) in waiting:
            waiting.remove(task)
            back = {"prior_task_data": task, "next_task_data": event["prior_task_data"]}
            yield from (event | back, _showing(event, prior_task_data=task))


def _no_target_task(events: Events) -> Iterator[Event]:
    created = (event for event in events if event["event"] == "task_create")
    tasks = {event["new_task_data"] for event in created if "ompt_task_target" in event["flags"]}
    keys = "new_task_data", "prior_task_data", "next_task_data"
    return (event for event in events if tasks.isdisjoint(map(event.get, keys)))


CHANGES: dict[str, Callable[[Events], Iterator[Event]]] = {
    "clang/implicit-task-end": _end_with_arguments_of_begin,
    "clang/one-team": _other_region_for_one_team,
    "clang/one-team-stale-data": _stale_data_for_one_team,
    "clang/league-extra-region": _extra_region_in_each_team,
    "clang/untied-switch": _untied_task_follows_itself,
    "clang/target-task": _no_target_task,
}
