"""Follows which task and region each thread is in, and writes that into its events.

Monitors may name these fields: `current_task`, `current_parallel`, `owner` (who holds what
outlasts a task switch: the thread, or an untied task itself), `discards`, `starting_league` and
`delegating_task` (the task whose taskloop the current one helps to split up).
"""

from dataclasses import dataclass, field
from typing import Any

from ompt_lint.trace.events import BEGIN, END, Event, Header

TASK_CALLBACKS = ("implicit_task", "task_create", "task_schedule")
NO_SWITCH = ("ompt_task_early_fulfill", "ompt_task_late_fulfill", "ompt_taskwait_complete")
BODY_DONE = ("ompt_task_complete", "ompt_task_cancel", "ompt_task_detach")


@dataclass(slots=True)
class Team:
    """`shared` is for monitors: whatever they keep there goes when the region does."""

    id: int | None
    size: int | None = None
    cancelled: bool = False
    is_league: bool = False
    in_league: bool = False
    members: int = 0
    shared: dict[Any, Any] = field(default_factory=dict)


@dataclass(slots=True)
class Member:
    """An implicit or initial task; `running` is the task its thread executes on its behalf."""

    task: int | None
    running: int | None
    team: Team
    private: dict[Any, Any] = field(default_factory=dict)

    @property
    def is_running(self) -> bool:
        return self.running == self.task


def completes_task(status: str) -> bool:
    """Whether the prior task of a task_schedule with this status is gone after it."""
    lives_on = status in ("ompt_task_detach", "ompt_task_early_fulfill")
    return (status in BODY_DONE or status in NO_SWITCH) and not lives_on


def ends_task(event: Event) -> bool:
    """Whether the current task's code is over after this event."""
    if event["event"] == "task_schedule":
        return event["prior_task_status"] in BODY_DONE and not event["discards"]
    return bool(event["event"] == "implicit_task" and event["endpoint"] == END)


class Context:
    def __init__(self, header: Header) -> None:
        self.follows_tasks = header.always(*TASK_CALLBACKS)
        self._follows_members = header.always("implicit_task")
        self._follows_teams = header.always("parallel_begin", "parallel_end")
        self._ordered = header.ordered
        self._members: dict[int, list[Member]] = {}
        self._teams: dict[int | None, Team] = {}
        self._untied: set[int] = set()
        self._starting_leagues: dict[int, Team] = {}
        self._sees_taskloops = header.always("work")
        self._in_taskloop: set[int | None] = set()
        self._delegating: dict[int | None, int] = {}
        # What each thread's next event is told. An update drops the entry of its thread.
        self.descriptions: dict[int, Event] = {}
        self.updates = {
            "implicit_task": self._implicit_task,
            "task_create": self._task_create,
            "task_schedule": self._task_schedule,
            "parallel_begin": self._parallel_begin,
            "parallel_end": self._parallel_end,
            "work": self._work,
            "cancel": self._cancel,
            "thread_end": self._thread_end,
        }

    def describe(self, thread: int) -> Event:
        """The fields that describe the thread as its next event finds it."""
        members = self._members.get(thread)
        member = members[-1] if members else None
        # Threads count down from -1 so that they share a namespace with tasks.
        fields: Event = {"member": member, "scope": ~thread, "owner": ~thread}
        if member and member.team.id is not None:
            fields["current_parallel"] = member.team.id
        if not self.follows_tasks:
            fields["owner"] = None
        elif not member:
            fields["current_task"] = None
        else:
            task = fields["current_task"] = fields["scope"] = member.running
            if task != member.task and not self._ordered:
                fields["owner"] = None
            elif task in self._untied:
                fields["owner"] = task
        self.descriptions[thread] = fields
        return fields

    def _implicit_task(self, event: Event) -> None:
        if not self._follows_members:
            return
        del self.descriptions[event["thread"]]
        members = self._members.setdefault(event["thread"], [])
        if event["endpoint"] == BEGIN:
            region = event["parallel_data"]
            team = (region is not None and self._teams.get(region)) or Team(region)
            if league := self._starting_leagues.pop(event["thread"], None):
                event["starting_league"], team = league.id, league
            team.members += 1
            team.size = team.size or event.get("actual_parallelism")
            event["team"] = team
            members.append(Member(event["task_data"], event["task_data"], team))
        elif members:
            members.pop()

    def _task_create(self, event: Event) -> None:
        if self.follows_tasks and self._ordered and "ompt_task_untied" in event["flags"]:
            self._untied.add(event["new_task_data"])
        encountering = event["encountering_task_data"]
        if self._delegating and (delegating := self._delegating.get(event.get("current_task"))):
            event["delegating_task"] = delegating
        helps = event.get("delegating_task") == encountering
        if self.follows_tasks and (
            helps or encountering in self._in_taskloop or not self._sees_taskloops
        ):
            self._delegating[event["new_task_data"]] = encountering

    def _work(self, event: Event) -> None:
        if event["work_type"] == "ompt_work_taskloop":
            change = (
                self._in_taskloop.add if event["endpoint"] == BEGIN else self._in_taskloop.discard
            )
            change(event["task_data"])

    def _task_schedule(self, event: Event) -> None:
        prior, status = event["prior_task_data"], event["prior_task_status"]
        member = event["member"]
        # A discarded task completes without the thread ever having switched to it.
        event["discards"] = bool(
            member and status in BODY_DONE and prior != member.running == event["next_task_data"]
        )
        if status in BODY_DONE:
            self._untied.discard(prior)
            self._delegating.pop(prior, None)
        if member and status not in NO_SWITCH:
            member.running = event["next_task_data"]
        del self.descriptions[event["thread"]]

    def _parallel_begin(self, event: Event) -> None:
        if self._follows_teams:
            team = event["team"] = self._teams[event["parallel_data"]] = Team(
                event["parallel_data"]
            )
            team.is_league = "ompt_parallel_league" in event["flags"]
            if team.is_league:
                self._starting_leagues[event["thread"]] = team
            team.in_league = bool(event["member"] and event["member"].team.is_league)

    def _parallel_end(self, event: Event) -> None:
        team = event["team"] = self._teams.pop(event["parallel_data"], None)
        member = event["member"]
        if team and team.in_league and team.members == 1:
            # A runtime may wrap a team's code in a region of its own (§1.4), whose other threads
            # it only keeps ready. Such a region looks like one of the program's.
            team.size = 1
        # A lost implicit_task end is reported once; it must not misplace all that follows.
        if member and member.team is team:
            self._members[event["thread"]].pop()
            event.update(self.describe(event["thread"]))

    def _cancel(self, event: Event) -> None:
        if event["member"] and "ompt_cancel_parallel" in event["flags"]:
            event["member"].team.cancelled = True

    def _thread_end(self, event: Event) -> None:
        self._members.pop(event["thread"], None)
        del self.descriptions[event["thread"]]
