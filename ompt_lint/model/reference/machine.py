"""Threads, teams and tasks. A thread is a generator that yields an event or a condition."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import TYPE_CHECKING, Any

from ompt_lint.model.steps import Step
from ompt_lint.trace.events import BEGIN, END, Event, settable_callbacks

if TYPE_CHECKING:
    from ompt_lint.model.scenario import Scenario


# None asks the thread to set an untied task aside.
Action = Event | Callable[[], object] | None
Activity = Generator[Action, None, None]


class Cancelled(Exception):
    """Leaves the region of `step`."""

    def __init__(self, step: Step) -> None:
        self.step = step


@dataclass(eq=False)
class Thread:
    number: int
    data: int
    job: Activity | None = None
    idle: bool = False


@dataclass(eq=False)
class Team:
    id: int
    size: int
    step: Step
    active_levels: int = 0
    cancelled: bool = False
    cancelled_constructs: set[Step] = field(default_factory=set)
    pending: list["Task"] = field(default_factory=list)
    unfinished: int = 0
    arrivals: dict[int, int] = field(default_factory=dict)
    constructs: dict[Step, dict[str, Any]] = field(default_factory=dict)


@dataclass(eq=False)
class Group:
    outer: "Group | None"
    unfinished: int = 0
    cancelled: bool = False


@dataclass(eq=False)
class Task:
    id: int
    team: Team
    thread: Thread
    index: int = 0
    parent: "Task | None" = None
    group: Group | None = None
    step: Step | None = None
    code: Activity | None = None
    antecedents: list["Task"] = field(default_factory=list)
    rivals: list["Task"] = field(default_factory=list)
    member_of: list[Group] = field(default_factory=list)
    children: int = 0
    barriers: int = 0
    deferred: bool = False
    started: bool = False
    detached: bool = False
    fulfilled: bool = True
    was_cancelled: bool = False
    complete: bool = False

    @property
    def thread_number(self) -> int:
        return self.index if self.team.size > 1 else 0

    def groups(self) -> list[Group]:
        found, group = [], self.group
        while group:
            found.append(group)
            group = group.outer
        return found

    def is_doomed(self) -> bool:
        return self.team.cancelled or any(group.cancelled for group in self.groups())

    def is_ready(self) -> bool:
        excluded = any(rival.started and not rival.complete for rival in self.rivals)
        return self.started or (all(task.complete for task in self.antecedents) and not excluded)

    def descends_from(self, ancestor: "Task") -> bool:
        return bool(
            self.parent and (self.parent is ancestor or self.parent.descends_from(ancestor))
        )


class Machine:
    def __init__(self, scenario: "Scenario", seed: int) -> None:
        self.scenario = scenario
        self.random = Random(seed)
        self._is_device_ready: dict[int, bool] = {}
        self._interleave = seed != 0
        self._ids = count(1)
        self._running: dict[Thread, Activity] = {}
        self._workers: list[Thread] = []
        self._closing = False
        self._threads = count(1)
        self._held: set[int] = set()
        self._named_mutexes: dict[object, int] = {}

    def new_id(self) -> int:
        return next(self._ids)

    def chance(self, usual: bool = True) -> bool:
        """A free choice. Seed 0 takes the usual one."""
        return self.random.random() < 0.5 if self._interleave else usual

    def execute(self, program: Callable[[Task], Activity]) -> list[Event]:
        main = Thread(next(self._threads), self.new_id())
        self._running[main] = self._main(main, program)
        silent = set(settable_callbacks()) - set(self.scenario.callbacks)
        events: list[Event] = []
        waiting: dict[Thread, Callable[[], object]] = {}
        thread = main
        while self._running:
            if self._interleave or thread in waiting or thread not in self._running:
                ready = [t for t in self._running if t not in waiting or waiting[t]()]
                assert ready, "the scenario deadlocks"
                thread = self.random.choice(ready) if self._interleave else ready[0]
            waiting.pop(thread, None)
            action = next(self._running[thread], None)
            if action is None:
                del self._running[thread]
            elif not isinstance(action, dict):
                waiting[thread] = action
            elif action["event"] not in silent:
                events.append({**action, "thread": thread.number, "line": len(events) + 2})
        return events

    def _main(self, thread: Thread, program: Callable[[Task], Activity]) -> Activity:
        yield from self._initial(thread, self.scenario.root, program)
        self._closing = True
        yield lambda: len(self._running) == 1
        yield {"event": "thread_end", "thread_data": thread.data}
        yield {"event": "finalize"}

    def _initial(self, thread: Thread, step: Step, code: Callable[[Task], Activity]) -> Activity:
        kind = "ompt_thread_initial"
        yield {"event": "thread_begin", "thread_type": kind, "thread_data": thread.data}
        task = Task(self.new_id(), Team(self.new_id(), 1, step), thread, index=1)
        yield self.implicit(task, BEGIN, ("ompt_task_initial",))
        yield from code(task)
        yield self.implicit(task, END, ("ompt_task_initial",))

    def second_initial_thread(self, step: Step, code: Callable[[Task], Activity]) -> Activity:
        """Starts a thread of the program's own, and waits for its end."""
        thread = Thread(next(self._threads), self.new_id())

        def life() -> Activity:
            yield from self._initial(thread, step, code)
            yield {"event": "thread_end", "thread_data": thread.data}

        self._running[thread] = life()
        yield lambda: thread not in self._running

    def hire(self, job: Callable[[Thread], Activity]) -> None:
        thread = next((worker for worker in self._workers if worker.idle), None)
        if not thread:
            thread = Thread(next(self._threads), self.new_id())
            self._workers.append(thread)
            self._running[thread] = self._worker(thread)
        thread.idle, thread.job = False, job(thread)

    def _worker(self, thread: Thread) -> Activity:
        yield {
            "event": "thread_begin",
            "thread_type": "ompt_thread_worker",
            "thread_data": thread.data,
        }
        while thread.job:
            yield from thread.job
            thread.idle, thread.job = True, None
            yield lambda: thread.job or self._closing
        thread.idle = False
        yield {"event": "thread_end", "thread_data": thread.data}

    def bound(self, name: str, task: Task, endpoint: str | None = None, **more: Any) -> Event:
        ends = {"endpoint": endpoint} if endpoint else {}
        return {"event": name, **ends, "parallel_data": task.team.id, "task_data": task.id, **more}

    def implicit(self, task: Task, endpoint: str, flags: tuple[str, ...]) -> Event:
        event = self.bound("implicit_task", task, endpoint, index=task.index, flags=flags)
        if endpoint == BEGIN:
            return {**event, "actual_parallelism": task.team.size}
        return {**event, "parallel_data": None, "actual_parallelism": 0}

    def schedule(self, prior: Task, status: str, following: Task | None) -> Event:
        return {
            "event": "task_schedule",
            "prior_task_data": prior.id,
            "prior_task_status": status,
            "next_task_data": following and following.id,
        }

    def wait(
        self, task: Task, kind: str, done: Callable[[], object], closing: bool = False
    ) -> Activity:
        """The waiting interval of a region, which need not be reported if there is no wait."""
        if done() and self.chance(usual=False):
            return
        yield self.bound("sync_region_wait", task, BEGIN, kind=kind)
        yield from self.work_until(task, done, any_task="barrier" in kind)
        region = {"parallel_data": None} if closing and self.chance() else {}
        yield self.bound("sync_region_wait", task, END, kind=kind, **region)

    def work_until(
        self, task: Task, done: Callable[[], object], any_task: bool = False
    ) -> Activity:
        def choices() -> list[Task]:
            return [
                other
                for other in task.team.pending
                if other.is_ready() and (any_task or other.descends_from(task))
            ]

        while not done():
            if ready := choices():
                chosen = self.random.choice(ready) if self._interleave else ready[0]
                task.team.pending.remove(chosen)
                yield from self.run_task(task, chosen)
            else:
                yield lambda: done() or choices()

    def run_task(self, current: Task, task: Task, status: str = "ompt_task_switch") -> Activity:
        assert task.code
        discarded = not task.started and task.is_doomed() and self.chance()
        task.started, task.thread = True, current.thread
        if discarded:
            yield {
                "event": "cancel",
                "task_data": task.id,
                "flags": ("ompt_cancel_discarded_task",),
            }
            self.complete(task)
            return
        yield self.schedule(current, status, task)
        for action in task.code:
            if action is None:
                yield self.schedule(task, "ompt_task_yield", current)
                task.team.pending.append(task)
                return
            yield action
        task.detached = not task.fulfilled
        finished = "ompt_task_cancel" if task.was_cancelled else "ompt_task_complete"
        yield self.schedule(task, "ompt_task_detach" if task.detached else finished, current)
        if not task.detached:
            self.complete(task)

    def fulfill(self, task: Task) -> Activity:
        task.fulfilled = True
        late = task.detached
        yield self.schedule(task, f"ompt_task_{'late' if late else 'early'}_fulfill", None)
        if late:
            self.complete(task)

    def adopt(self, parent: Task, task: Task) -> None:
        parent.children += 1
        parent.team.unfinished += 1
        task.member_of = task.groups()
        for group in task.member_of:
            group.unfinished += 1

    def complete(self, task: Task) -> None:
        assert task.parent
        task.complete = True
        task.parent.children -= 1
        task.team.unfinished -= 1
        for group in task.member_of:
            group.unfinished -= 1

    def barrier(self, task: Task, kind: str, closing: bool = False) -> Activity:
        """A cancelled team's threads meet only at the closing barrier."""
        team = task.team
        task.barriers += 1
        number = 0 if closing else task.barriers

        def done() -> bool:
            passed = team.arrivals[number] < 0
            if not passed and team.arrivals[number] == team.size and not team.unfinished:
                team.arrivals[number], passed = -1, True
            return passed or (team.cancelled and not closing)

        yield self.bound("sync_region", task, BEGIN, kind=kind)
        team.arrivals[number] = team.arrivals.get(number, 0) + 1
        yield from self.wait(task, kind, done, closing)
        left_early = team.arrivals[number] >= 0
        if left_early:
            yield self.cancel_event(task, "parallel", "detected")
        region = {"parallel_data": None} if closing else {}
        yield self.bound("sync_region", task, END, kind=kind, **region)
        if left_early:
            raise Cancelled(team.step)

    def cancel_event(self, task: Task, construct: str, how: str) -> Event:
        flags = (f"ompt_cancel_{construct}", f"ompt_cancel_{how}")
        return {"event": "cancel", "task_data": task.id, "flags": flags}

    def mutex(self, name: object) -> int:
        return self._named_mutexes.setdefault(name, self.new_id())

    def is_held(self, wait_id: int) -> bool:
        return wait_id in self._held

    def acquire(
        self, kind: str, wait_id: int, turn: Callable[[], bool] = lambda: True, **more: Any
    ) -> Activity:
        yield {"event": "mutex_acquire", "kind": kind, "wait_id": wait_id, **more}
        while wait_id in self._held or not turn():
            yield lambda: wait_id not in self._held and turn()
        self._held.add(wait_id)
        yield {"event": "mutex_acquired", "kind": kind, "wait_id": wait_id}

    def release(self, kind: str, wait_id: int) -> Activity:
        # The event follows the release, so another thread's acquisition may be reported first.
        self._held.remove(wait_id)
        yield lambda: True
        yield {"event": "mutex_released", "kind": kind, "wait_id": wait_id}

    def start_device(self, device: int) -> Activity:
        if device not in self._is_device_ready:
            self._is_device_ready[device] = False
            yield {"event": "device_initialize", "device_num": device, "type": "reference"}
            yield {"event": "device_load", "device_num": device, "module_id": 1}
            self._is_device_ready[device] = True
        yield lambda: self._is_device_ready[device]

    def stop_devices(self) -> Activity:
        for device in self._is_device_ready:
            yield {"event": "device_unload", "device_num": device, "module_id": 1}
            yield {"event": "device_finalize", "device_num": device}
