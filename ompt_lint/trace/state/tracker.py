"""Follows which task and region each thread is in, and writes that into its events."""

from ompt_lint.trace.events import BEGIN, Event, Header
from ompt_lint.trace.state.objects import Member, Stay, Team
from ompt_lint.trace.state.switches import BODY_DONE, NO_SWITCH, TASK_CALLBACKS

# What the tracker adds to an event. The first seven describe the thread as the event finds it.
TRACKED_KEYS = {
    "member": "the thread's place in its innermost team, or None",
    "stay": "the running task, or None",
    "current_task": "its id, if the trace promises every switch",
    "current_parallel": "the innermost region's id",
    "scope": "what a begin and its end share: the task, or else the thread",
    "owner": "who holds what outlasts a task switch: the thread, or an untied task itself",
    "episode": "the number of the outermost region that the thread is or was last in",
    "team": "the region that the event begins, joins or ends",
    "discards": "whether a task completes that the thread never switched to",
    "starting_league": "the league whose first task begins",
    "delegating_task": "the task whose taskloop the current one helps to split up",
}


class Tracker:
    """Memory grows with the objects that are alive at once."""

    def __init__(self, header: Header) -> None:
        self.follows_tasks = header.always(*TASK_CALLBACKS)
        self._follows_members = header.always("implicit_task")
        self._follows_teams = header.always("parallel_begin", "parallel_end")
        self._sees_taskloops = header.always("work")
        self._ordered = header.ordered
        self._members: dict[int, list[Member]] = {}
        self._teams: dict[int | None, Team] = {}
        self._task_flags: dict[int | None, tuple[str, ...]] = {}
        self._starting_leagues: dict[int, Team] = {}
        self._in_taskloop: set[int | None] = set()
        self._delegating: dict[int | None, int] = {}
        self._episode = 0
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

    def feed(self, event: Event) -> None:
        event |= self.descriptions.get(event["thread"]) or self.describe(event["thread"])
        if update := self.updates.get(event["event"]):
            update(event)

    def running(self, thread: int) -> Stay | None:
        members = self._members.get(thread)
        return members[-1].running if members else None

    def describe(self, thread: int) -> Event:
        """The fields that describe the thread as its next event finds it."""
        members = self._members.get(thread)
        member = members[-1] if members else None
        stay = member.running if member else None
        # Threads count down from -1 so that they share a namespace with tasks.
        fields: Event = {"member": member, "stay": stay, "scope": ~thread, "owner": ~thread}
        fields["episode"] = (member and member.team.episode) or self._episode
        if member and member.team.id is not None:
            fields["current_parallel"] = member.team.id
        if not self.follows_tasks:
            fields["owner"] = None
        elif not member or not stay:
            fields["current_task"] = None
        else:
            fields["current_task"] = fields["scope"] = stay.id
            if not self._ordered and not member.is_running:
                fields["owner"] = None
            elif self._ordered and "ompt_task_untied" in stay.flags:
                fields["owner"] = stay.id
        self.descriptions[thread] = fields
        return fields

    def _implicit_task(self, event: Event) -> None:
        if not self._follows_members:
            return
        thread = event["thread"]
        del self.descriptions[thread]
        members = self._members.setdefault(thread, [])
        if event["endpoint"] != BEGIN:
            del members[-1:]
            return
        region, flags = event["parallel_data"], event["flags"]
        team = (region is not None and self._teams.get(region)) or Team(region)
        if league := self._starting_leagues.pop(thread, None):
            event["starting_league"], team = league.id, league
        team.members += 1
        team.size = team.size or event.get("actual_parallelism")
        event["team"], event["episode"] = team, team.episode or self._episode
        number = 0 if "ompt_task_initial" in flags else event.get("index", 0)
        stay = Stay(event["task_data"], flags, team, thread, number, team.encountering)
        members.append(Member(team, stay, stay))

    def _task_create(self, event: Event) -> None:
        if not self.follows_tasks:
            return
        encountering, new = event["encountering_task_data"], event["new_task_data"]
        if "ompt_task_merged" not in event["flags"]:
            self._task_flags[new] = event["flags"]
        if self._delegating and (delegating := self._delegating.get(event.get("current_task"))):
            event["delegating_task"] = delegating
        helps = event.get("delegating_task") == encountering
        if helps or encountering in self._in_taskloop or not self._sees_taskloops:
            self._delegating[new] = encountering

    def _work(self, event: Event) -> None:
        if event["work_type"] != "ompt_work_taskloop":
            return
        if event["endpoint"] == BEGIN:
            self._in_taskloop.add(event["task_data"])
        else:
            self._in_taskloop.discard(event["task_data"])

    def _task_schedule(self, event: Event) -> None:
        prior, status = event["prior_task_data"], event["prior_task_status"]
        member, following, is_done = event["member"], event["next_task_data"], status in BODY_DONE
        # A discarded task completes without the thread ever having switched to it.
        event["discards"] = bool(member and is_done and prior != member.running.id == following)
        if not member and prior is None and following and status not in NO_SWITCH:
            # A free-agent thread is in no team, and has no task between those that it takes.
            idle = Stay(None, (), Team(None), event["thread"], 0, None)
            self._members[event["thread"]] = [member := Member(idle.team, idle, idle)]
        if member and status not in NO_SWITCH and following != member.running.id:
            member.running = self._switched(member, following, is_done)
            if following is None and member.own.id is None:
                self._members[event["thread"]].pop()
        if is_done or status == "ompt_taskwait_complete":
            self._task_flags.pop(prior, None)
            self._delegating.pop(prior, None)
        del self.descriptions[event["thread"]]

    def _switched(self, member: Member, task: int | None, is_done: bool) -> Stay:
        """Going back to a suspended task leaves those above it. Any other is stacked."""
        stay: Stay = member.running
        if stay.is_explicit and stay.below and stay.below.id == task:
            return stay.below
        if is_done and stay.is_explicit and stay.below:
            for earlier in stay.below.ancestors():
                if earlier.id == task:
                    return earlier
                if not earlier.is_explicit:
                    break
            stay = stay.below
        flags = self._task_flags.get(task, ())
        return Stay(task, flags, stay.team, stay.thread, stay.thread_num, stay, True)

    def _parallel_begin(self, event: Event) -> None:
        if not self._follows_teams:
            return
        stay = event["stay"]
        if not (episode := stay.team.episode if stay else 0):
            episode = self._episode = self._episode + 1
            del self.descriptions[event["thread"]]
        team = Team(event["parallel_data"], stay, event["flags"], episode)
        event["team"] = self._teams[team.id] = team
        event["episode"] = episode
        if team.is_league:
            self._starting_leagues[event["thread"]] = team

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
        if "ompt_cancel_discarded_task" in event["flags"]:
            self._task_flags.pop(event["task_data"], None)
        if event["member"] and "ompt_cancel_parallel" in event["flags"]:
            event["member"].team.cancelled = True

    def _thread_end(self, event: Event) -> None:
        self._members.pop(event["thread"], None)
        del self.descriptions[event["thread"]]
