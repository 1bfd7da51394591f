"""What each kind of step does."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ompt_lint.model.reference.devices import device_construct, device_end
from ompt_lint.model.reference.machine import (
    Activity,
    Cancelled,
    Group,
    Machine,
    Task,
    Team,
    Thread,
)
from ompt_lint.model.scenario import Scenario
from ompt_lint.model.steps import Step
from ompt_lint.trace.events import BEGIN, END, Event

_VARIABLE_BYTES = 8
_ADDRESSES = 1 << 12
_WORKSHARE_BARRIER = "ompt_sync_region_barrier_implicit_workshare"


@dataclass
class Block:
    """One run of a step's body. `tasks` are the ones that its own steps created."""

    task: Task
    token: int
    value: int
    locks: dict[Step, int]
    tasks: dict[Step, Task] = field(default_factory=dict)

    @property
    def variables(self) -> int:
        return self.token * _ADDRESSES


@dataclass(frozen=True)
class Visit:
    """One task's passage through one step."""

    step: Step
    block: Block
    token: int

    @property
    def task(self) -> Task:
        return self.block.task

    @property
    def shared(self) -> dict[str, Any]:
        """The team's state for a worksharing step."""
        return self.task.team.constructs.setdefault(self.step, {})


class Interpreter(Machine):
    def __init__(self, scenario: Scenario, seed: int) -> None:
        super().__init__(scenario, seed)
        self._held: set[int] = set()
        self._named_mutexes: dict[object, int] = {}

    def run(self) -> list[Event]:
        return self.execute(self._program)

    def _program(self, thread: Thread) -> Activity:
        task = Task(self.new_id(), Team(self.new_id(), 1, self.scenario.root), thread, index=1)
        yield self._implicit(task, BEGIN, ("ompt_task_initial",))
        yield from self._visit(self.scenario.root, Block(task, 0, 0, {}))
        yield from device_end(self)
        yield self._implicit(task, END, ("ompt_task_initial",))

    def _implicit(self, task: Task, endpoint: str, flags: tuple[str, ...]) -> Event:
        begins = endpoint == BEGIN
        event = self.bound("implicit_task", task, endpoint, index=task.index, flags=flags)
        if not begins:
            event["parallel_data"] = None
        return {**event, "actual_parallelism": task.team.size if begins else 0}

    def _marked(self, opening: Event, closing: str, activity: Activity) -> Activity:
        yield {"event": "mark", **opening}
        try:
            yield from activity
        except Cancelled:
            yield {"event": "mark", "phase": closing, "token": opening["token"]}
            raise
        yield {"event": "mark", "phase": closing, "token": opening["token"]}

    def _visit(self, step: Step, block: Block) -> Activity:
        visit = Visit(step, block, self.new_id())
        run: Callable[[Visit], Activity] = getattr(self, f"_{step.kind}")
        mark = {"phase": "enter", "step": step.number, "token": visit.token, "parent": block.token}
        mark["value"] = block.variables if step["depends"] else 0
        return self._marked(mark, "leave", run(visit))

    def _body(
        self, visit: Visit, value: int = 0, task: Task | None = None, lock: int = 0
    ) -> Activity:
        task = task or visit.task
        locks = {**visit.block.locks, visit.step: lock}
        block = Block(task, self.new_id(), value, locks)
        mark = self.bound("mark", task, phase="begin", step=visit.step.number, token=block.token)
        mark |= {"parent": visit.token, "value": value, "size": task.team.size}
        return self._marked(mark, "end", self._steps(visit.step, block))

    def _steps(self, owner: Step, block: Block) -> Activity:
        for step in owner.steps:
            if step["only"] in (None, block.value):
                yield from self._visit(step, block)
        if owner["detach"] == "self":
            yield from self.fulfill(block.task)

    def _until_cancelled(self, step: Step, activity: Activity) -> Activity:
        try:
            yield from activity
        except Cancelled as cancelled:
            if cancelled.step is not step:
                raise

    def _scenario(self, visit: Visit) -> Activity:
        kinds = ("ompt_mutex_lock", "ompt_mutex_nest_lock") if visit.step["shares_locks"] else ()
        for kind in kinds:
            yield {"event": "lock_init", "kind": kind, "hint": 0, "wait_id": self._mutex(kind)}
        yield from self._body(visit)
        for kind in kinds:
            yield {"event": "lock_destroy", "kind": kind, "wait_id": self._mutex(kind)}

    # Teams

    def _parallel(self, visit: Visit) -> Activity:
        step, levels = visit.step, visit.task.team.active_levels
        size = step["threads"] if step["if"] and levels < self.scenario.active_levels else 1
        team = Team(self.new_id(), size, step, levels + (size > 1))
        return self._region(visit, team, step["threads"], "ompt_parallel_team")

    def _teams(self, visit: Visit) -> Activity:
        team = Team(self.new_id(), visit.step["teams"], visit.step)
        return self._region(visit, team, team.size, "ompt_parallel_league")

    def _region(self, visit: Visit, team: Team, requested: int, flag: str) -> Activity:
        flags = (f"ompt_parallel_invoker_{'runtime' if self.chance() else 'program'}", flag)
        region = {"encountering_task_data": visit.task.id, "parallel_data": team.id, "flags": flags}
        yield {"event": "parallel_begin", **region, "requested_parallelism": requested}
        for index in range(1, team.size):
            self.hire(partial(self._member, visit, team, index))
        yield from self._member(visit, team, 0, visit.task.thread)
        yield {"event": "parallel_end", **region}

    def _member(self, visit: Visit, team: Team, index: int, thread: Thread) -> Activity:
        task, league = Task(self.new_id(), team, thread, index), visit.step.kind == "teams"
        flags = ("ompt_task_initial", "ompt_task_implicit")[not league :]
        yield self._implicit(task, BEGIN, flags)
        yield from self._until_cancelled(visit.step, self._body(visit, index, task))
        yield from self._reduce(visit.step, task)
        kind = f"ompt_sync_region_barrier_{'teams' if league else 'implicit_parallel'}"
        yield from self.barrier(task, kind, closing=True)
        yield self._implicit(task, END, flags)

    def _reduce(self, step: Step, task: Task) -> Activity:
        if step["reduction"] and (task.index == 0 or task.team.size == 1 or self.chance()):
            for endpoint in (BEGIN, END):
                yield self.bound("reduction", task, endpoint, kind="ompt_sync_region_reduction")

    def _masked(self, visit: Visit) -> Activity:
        if self._thread_number(visit.task) == visit.step["filter"]:
            yield self.bound("masked", visit.task, BEGIN)
            yield from self._body(visit)
            yield self.bound("masked", visit.task, END)

    def _thread_number(self, task: Task) -> int:
        return task.index if task.team.size > 1 else 0

    def _barrier(self, visit: Visit) -> Activity:
        return self.barrier(visit.task, "ompt_sync_region_barrier_explicit")

    _finish = _barrier

    # Worksharing

    def _work(self, visit: Visit, work_type: str, count: int, share: Activity) -> Activity:
        task, step = visit.task, visit.step
        yield self.bound("work", task, BEGIN, work_type=work_type, count=count)
        yield from self._until_cancelled(step, share)
        yield from self._reduce(step, task)
        waits = step["nowait"] is False
        early = waits and not step["may_skip"] and self.chance(usual=False)
        if early:
            yield from self.barrier(task, _WORKSHARE_BARRIER)
        yield self.bound(
            "work", task, END, work_type=work_type, count=count if self.chance() else 0
        )
        if waits and not early:
            yield from self.barrier(task, _WORKSHARE_BARRIER)

    def _chunks(self, visit: Visit, schedule: str, chunk: int | None) -> Iterator[tuple[int, int]]:
        total, size, me = visit.step["count"], visit.task.team.size, self._thread_number(visit.task)
        if schedule == "static":
            chunk = chunk or -(-total // size) or 1
            for start in range(me * chunk, total, size * chunk):
                yield start, min(chunk, total - start)
            return
        while (start := visit.shared.get("next", 0)) < total:
            share = (total - start) // size if schedule == "guided" else 0
            length = min(max(chunk or 1, share), total - start)
            visit.shared["next"] = start + length
            yield start, length

    def _iterate(
        self, visit: Visit, task: Task, chunks: Iterator[tuple[int, int]], kind: str, singly: bool
    ) -> Activity:
        for start, length in chunks:
            if not singly:
                yield self.bound("dispatch", task, kind=kind, start=start, iterations=length)
            for value in range(start, start + length) if visit.step["marked"] else ():
                if singly:
                    yield self.bound(
                        "dispatch", task, kind="ompt_dispatch_iteration", instance=value
                    )
                yield from self._body(visit, value, task)

    def _loop(self, visit: Visit) -> Activity:
        step = visit.step
        schedule = step["schedule"] if step["schedule"] in ("dynamic", "guided") else "static"
        named = visit.shared.setdefault("named", self.chance())
        singly = visit.shared.setdefault("singly", step["marked"] and self.chance(usual=False))
        chunks = self._chunks(visit, schedule, step["chunk"])
        share = self._iterate(visit, visit.task, chunks, "ompt_dispatch_ws_loop_chunk", singly)
        work_type = f"ompt_work_loop_{schedule}" if named else "ompt_work_loop"
        return self._work(visit, work_type, step["count"], share)

    def _distribute(self, visit: Visit) -> Activity:
        chunks = self._chunks(visit, "static", visit.step["chunk"])
        share = self._iterate(visit, visit.task, chunks, "ompt_dispatch_distribute_chunk", False)
        return self._work(visit, "ompt_work_distribute", visit.step["count"], share)

    def _sections(self, visit: Visit) -> Activity:
        def share() -> Activity:
            for section, _ in self._chunks(visit, "dynamic", 1):
                kind = "ompt_dispatch_section"
                yield self.bound("dispatch", visit.task, kind=kind, instance=_ADDRESSES + section)
                yield from self._body(visit, section)

        return self._work(visit, "ompt_work_sections", visit.step["count"], share())

    def _single(self, visit: Visit) -> Activity:
        executes = visit.shared.setdefault("executor", visit.task) is visit.task
        role = f"ompt_work_single_{'executor' if executes else 'other'}"
        yield from self._work(visit, role, 1, self._body(visit) if executes else _nothing())

    # Tasks

    def _create(self, visit: Visit, code: Callable[[Task], Activity]) -> Activity:
        step, parent = visit.step, visit.task
        task = Task(self.new_id(), parent.team, parent.thread, parent=parent, group=parent.group)
        task.step, task.code, task.fulfilled = step, code(task), not step["detach"]
        task.deferred = not step["undeferred"] and self.chance()
        self.adopt(parent, task)
        properties = {"undeferred": "undeferred", "untied": "untied", "is_final": "final"}
        flags = ["explicit", *(flag for fact, flag in properties.items() if step[fact])]
        flags += ["mergeable"] if step["mergeable"] else []
        yield from self._announce(visit, task, flags)
        visit.block.tasks[step] = task
        if task.deferred:
            parent.team.pending.append(task)
        else:
            yield from self.work_until(parent, task.is_ready)
            yield from self.run_task(parent, task)

    def _announce(self, visit: Visit, task: Task, flags: list[str]) -> Activity:
        step, block = visit.step, visit.block
        assert step.parent
        yield {
            "event": "task_create",
            "encountering_task_data": visit.task.id,
            "new_task_data": task.id,
            "flags": tuple(f"ompt_task_{flag}" for flag in flags),
            "has_dependences": int(step["depends"]),
        }
        if not step["depends"]:
            return
        deps = [
            {
                "variable": block.variables + step.parent.variables.index(name) * _VARIABLE_BYTES,
                "dependence_type": f"ompt_dependence_type_{kind}",
            }
            for name, kind in step.dependences.items()
        ]
        yield {"event": "dependences", "task_data": task.id, "deps": deps, "ndeps": len(deps)}
        task.antecedents = [block.tasks[earlier] for earlier in step.antecedents()]
        for other_step, other in block.tasks.items():
            if {*step.dependences.items()} & {*other_step.dependences.items()} - _not_exclusive(
                step
            ):
                task.rivals.append(other)
                other.rivals.append(task)
        for earlier in task.antecedents:
            if not earlier.complete:
                pair = {"src_task_data": earlier.id, "sink_task_data": task.id}
                yield {"event": "task_dependence", **pair}

    def _task(self, visit: Visit) -> Activity:
        def code(task: Task) -> Activity:
            return self._until_cancelled(visit.step, self._body(visit, task=task))

        yield from self._create(visit, code)
        if visit.step["detach"] == "parent":
            yield from self.fulfill(visit.block.tasks[visit.step])

    def _taskloop(self, visit: Visit) -> Activity:
        step, total = visit.step, visit.step["count"]
        parts = max(total // step["grainsize"], 1) if step["grainsize"] else step["num_tasks"] or 2
        parts = min(parts, total)
        singly = step["marked"] and self.chance(usual=False)

        def code(part: int, task: Task) -> Activity:
            start, end = part * total // parts, (part + 1) * total // parts
            chunks = iter([(start, end - start)])
            return self._iterate(visit, task, chunks, "ompt_dispatch_taskloop_chunk", singly)

        def creation() -> Activity:
            for part in range(parts):
                yield from self._create(visit, partial(code, part))

        work = self._work(visit, "ompt_work_taskloop", total, creation())
        return work if step["nogroup"] else self._group(visit.task, work)

    def _taskgroup(self, visit: Visit) -> Activity:
        return self._group(visit.task, self._body(visit))

    def _group(self, task: Task, block: Activity) -> Activity:
        kind = "ompt_sync_region_taskgroup"
        group = task.group = Group(task.group)
        yield self.bound("sync_region", task, BEGIN, kind=kind)
        yield from block
        yield from self.wait(task, kind, lambda: not group.unfinished)
        task.group = group.outer
        yield self.bound("sync_region", task, END, kind=kind)

    def _taskwait(self, visit: Visit) -> Activity:
        task, kind = visit.task, "ompt_sync_region_taskwait"
        if visit.step["depends"]:
            waiter = Task(self.new_id(), task.team, task.thread)
            yield from self._announce(visit, waiter, ["taskwait", "undeferred"])
            yield from self.work_until(task, waiter.is_ready)
            yield self.schedule(waiter, "ompt_taskwait_complete", None)
        else:
            yield self.bound("sync_region", task, BEGIN, kind=kind)
            yield from self.wait(task, kind, lambda: not task.children)
            yield self.bound("sync_region", task, END, kind=kind)

    def _taskyield(self, visit: Visit) -> Activity:
        task = visit.task
        ready = [t for t in task.team.pending if t.is_ready() and t.descends_from(task)]
        if task.deferred and task.step and task.step["untied"] and self.chance(usual=False):
            yield None
        elif ready and self.chance():
            task.team.pending.remove(ready[0])
            yield from self.run_task(task, ready[0], "ompt_task_yield")

    # Mutual exclusion

    def _mutex(self, name: object) -> int:
        return self._named_mutexes.setdefault(name, self.new_id())

    def _acquire(
        self, kind: str, wait_id: int, turn: Callable[[], bool] = lambda: True
    ) -> Activity:
        yield {"event": "mutex_acquire", "kind": kind, "wait_id": wait_id}
        while wait_id in self._held or not turn():
            yield lambda: wait_id not in self._held and turn()
        self._held.add(wait_id)
        yield {"event": "mutex_acquired", "kind": kind, "wait_id": wait_id}

    def _release(self, kind: str, wait_id: int) -> Activity:
        # The event follows the release, so another thread's acquisition may be reported first.
        self._held.remove(wait_id)
        yield lambda: True
        yield {"event": "mutex_released", "kind": kind, "wait_id": wait_id}

    def _lock(self, visit: Visit) -> Activity:
        step = visit.step
        plain = "ompt_mutex_nest_lock" if step["nest"] else "ompt_mutex_lock"
        kind = plain.replace("mutex_", "mutex_test_") if step["test"] else plain
        wait_id = self._mutex(plain) if step["shared"] else self.new_id()
        request = {"event": "mutex_acquire", "kind": kind, "wait_id": wait_id}
        if not step["shared"]:
            yield {
                "event": "lock_init",
                "kind": plain,
                "hint": step["hint_value"],
                "wait_id": wait_id,
            }
        if step["test"] and wait_id in self._held:
            yield request
            return
        yield from self._acquire(kind, wait_id)
        for _ in range(step["inner_depth"]):
            yield request
            yield {"event": "nest_lock", "endpoint": BEGIN, "wait_id": wait_id}
        yield from self._body(visit, lock=wait_id)
        for _ in range(step["inner_depth"]):
            yield {"event": "nest_lock", "endpoint": END, "wait_id": wait_id}
        yield from self._release(plain, wait_id)
        if not step["shared"]:
            yield {"event": "lock_destroy", "kind": plain, "wait_id": wait_id}

    def _failed_test(self, visit: Visit) -> Activity:
        kind = f"ompt_mutex_test_{'nest_' if visit.step['nest'] else ''}lock"
        yield {
            "event": "mutex_acquire",
            "kind": kind,
            "wait_id": visit.block.locks[visit.step["lock"]],
        }

    def _critical(self, visit: Visit) -> Activity:
        wait_id = self._mutex(("critical", visit.step["hint"]))
        yield from self._acquire("ompt_mutex_critical", wait_id)
        yield from self._body(visit)
        yield from self._release("ompt_mutex_critical", wait_id)

    def _atomic(self, visit: Visit) -> Activity:
        yield from self._acquire("ompt_mutex_atomic", self._mutex(visit.step))
        yield from self._release("ompt_mutex_atomic", self._mutex(visit.step))

    def _ordered(self, visit: Visit) -> Activity:
        wait_id = visit.shared.setdefault("wait_id", self.new_id())
        yield from self._acquire("ompt_mutex_ordered", wait_id, partial(_has_turn, visit))
        yield from self._body(visit)
        visit.shared["turn"] = visit.block.value + 1
        yield from self._release("ompt_mutex_ordered", wait_id)

    def _doacross(self, visit: Visit) -> Activity:
        def announce(kind: str, iteration: int) -> Event:
            deps = [{"variable": iteration, "dependence_type": f"ompt_dependence_type_{kind}"}]
            return {"event": "dependences", "task_data": visit.task.id, "deps": deps, "ndeps": 1}

        if iteration := visit.block.value:
            yield partial(_has_turn, visit)
            yield announce("sink", iteration - 1)
        yield from self._body(visit)
        yield announce("source", iteration)
        visit.shared["turn"] = iteration + 1

    def _flush(self, visit: Visit) -> Activity:
        yield {"event": "flush", "thread_data": visit.task.thread.data}

    # Cancellation

    def _is_cancelled(self, visit: Visit) -> bool:
        construct = visit.step["construct"]
        if construct in ("parallel", "taskgroup"):
            return visit.task.is_doomed()
        return visit.step.parent in visit.task.team.cancelled_constructs

    def _leave(self, visit: Visit, how: str) -> Activity:
        assert visit.step.parent
        yield self.cancel_event(visit.task, visit.step["construct"], how)
        visit.task.was_cancelled = True
        raise Cancelled(visit.step.parent)

    def _cancel(self, visit: Visit) -> Activity:
        task, construct = visit.task, visit.step["construct"]
        how = "detected" if self._is_cancelled(visit) and self.chance() else "activated"
        if construct == "parallel":
            task.team.cancelled = True
        elif construct == "taskgroup" and task.group:
            task.group.cancelled = True
        elif visit.step.parent:
            task.team.cancelled_constructs.add(visit.step.parent)
        yield from self._leave(visit, how)

    def _cancellation_point(self, visit: Visit) -> Activity:
        yield from (
            self._leave(visit, "detected") if self._is_cancelled(visit) else self._body(visit)
        )

    # Devices and the rest

    def _target(self, visit: Visit) -> Activity:
        step = visit.step
        kind = "ompt_target_nowait" if step["nowait"] else "ompt_target"
        ways = [f"transfer_{way}_device" for way in ("to", "from") if way in step["map"]]
        before = ["alloc", *(way for way in ways if "_to_" in way)]
        after = [*(way for way in ways if "_from_" in way), "delete"]
        return device_construct(self, visit.task, step, kind, [*before, None, *after])

    def _target_data(self, visit: Visit) -> Activity:
        run = partial(device_construct, self, visit.task, visit.step)
        yield from run("ompt_target_enter_data", ["alloc", "transfer_to_device"])
        if visit.step["update"]:
            yield from run("ompt_target_update", ["transfer_to_device"])
        yield from run("ompt_target_exit_data", ["transfer_from_device", "delete"])

    def _error(self, visit: Visit) -> Activity:
        text = {"message": visit.step["message"], "length": visit.step["length"]}
        yield {"event": "error", "severity": "ompt_warning", **text}

    def _control_tool(self, visit: Visit) -> Activity:
        yield {"event": "control_tool", **{k: visit.step[k] for k in ("command", "modifier")}}


def _nothing() -> Activity:
    yield from ()


def _has_turn(visit: Visit) -> bool:
    return bool(visit.shared.get("turn", 0) == visit.block.value)


def _not_exclusive(step: Step) -> set[tuple[str, str]]:
    return {item for item in step.dependences.items() if item[1] != "mutexinoutset"}
