"""Explicit tasks, and the constructs that wait for them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from ompt_lint.model.code.syntax import Lines
from ompt_lint.model.code.writer import Writer
from ompt_lint.model.constructs.base import (
    OFF,
    ON,
    STEPS,
    Construct,
    Place,
    choice,
    number,
    written_steps,
)
from ompt_lint.model.constructs.loops import INDEX, ITERATIONS, SIZE, STRIDE, AnyLoop
from ompt_lint.model.constructs.worksharing import work
from ompt_lint.model.reference.machine import Activity, Group, Task
from ompt_lint.model.reference.visit import Visit
from ompt_lint.model.steps import ALL_MEMORY, Options, Step
from ompt_lint.trace.events import BEGIN, END

MAX_TASKLOOP_TASKS = 256
VARIABLE_BYTES = 8
DEPENDENCE_TYPES = ("in", "out", "inout", "mutexinoutset", "inoutset")
_DEPEND = {
    "type": "array",
    "maxItems": 4,
    "default": [],
    "items": {
        "type": "object",
        "minProperties": 1,
        "maxProperties": 1,
        "additionalProperties": False,
        "properties": {
            kind: {"type": "string", "pattern": "^[a-z][a-z0-9]{0,15}$"}
            for kind in DEPENDENCE_TYPES
        },
    },
}
_PROPERTIES = {"if": ON, "final": OFF, "untied": OFF, "mergeable": OFF}
_TASKGROUP = "ompt_sync_region_taskgroup"


class Dependent(Construct):
    """May have depend clauses."""

    derived = ["depends", "is_final", "undeferred"]

    def derive(self, facts: Options) -> dict[str, Any]:
        depends = bool(facts.get("depend") or facts.get("all_memory"))
        return {**super().derive(facts), "depends": depends}

    def features(self, facts: Options) -> set[str]:
        types = {kind for item in facts.get("depend", ()) for kind in item}
        depends = {"depend"} if facts["depends"] else set()
        newer = types - {"in", "out", "inout"}
        return super().features(facts) | depends | newer | {f"{self.kind}_{each}" for each in newer}

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        if len(step.dependences) < len(step["depend"] or ()):
            yield "names a dependence variable twice"
        if step["all_memory"] and step["depend"]:
            yield "takes depend or all_memory, not both"
        yield from super().objections(step, place)

    def clauses(self, step: Step, w: Writer) -> Iterator[str]:
        s, variables = w.syntax, step.outer.variables
        if step["if"] is False:
            yield f"if({s.false})"
        yield from (name for name in ("untied", "mergeable", "nogroup") if step[name])
        if step["final"]:
            yield f"final({s.true})"
        if self.creates_tasks:
            kept = (
                f"kept{inner.number}" for inner in step.steps if inner["about"] == "task_memory"
            )
            deps = [f"deps{step.outer.number}"] * (step["depends"] and w.checks)
            # The creator waits, so no copy is needed, and gfortran's would go wrong on libomp.
            if step["if"] is False and s.captured(deps):
                yield f"shared({deps.pop()})"
            yield s.captured([*[f"s{step.number}"] * w.marks, *deps, *kept])
        for name, kind in step.dependences.items():
            item = s.element(f"deps{step.outer.number}", variables.index(name))
            yield f"depend({kind}: {name if name == ALL_MEMORY else item})"

    def done_flag(self, task: Step, w: Writer) -> str:
        slot = len(task.outer.variables) + task.outer.steps.index(task)
        return w.syntax.element(f"deps{task.outer.number}", slot)

    def antecedents_done(self, step: Step, w: Writer) -> Iterator[str]:
        for earlier in () if step["may_skip"] else step.antecedents():
            flag = self.done_flag(earlier, w)
            yield from w.check(step, "the completion of an antecedent task", 1, flag)

    def announce(self, visit: Visit, task: Task, flags: list[str]) -> Activity:
        step, block = visit.step, visit.block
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
                "variable": block.variables + step.outer.variables.index(name) * VARIABLE_BYTES,
                "dependence_type": f"ompt_dependence_type_{kind}",
            }
            if name != ALL_MEMORY
            else {"variable": 0, "dependence_type": f"ompt_dependence_type_{kind}_all_memory"}
            for name, kind in step.dependences.items()
        ]
        yield {"event": "dependences", "task_data": task.id, "deps": deps, "ndeps": len(deps)}
        task.antecedents = [block.tasks[earlier] for earlier in step.antecedents()]
        exclusive = {item for item in step.dependences.items() if item[1] == "mutexinoutset"}
        for other_step, other in block.tasks.items():
            if exclusive & {*other_step.dependences.items()}:
                task.rivals.append(other)
                other.rivals.append(task)
        for earlier in task.antecedents:
            if not earlier.complete:
                pair = {"src_task_data": earlier.id, "sink_task_data": task.id}
                yield {"event": "task_dependence", **pair}


class Generating(Dependent):
    creates_tasks = True
    counts_work = True

    def place_facts(self, step: Step, place: Place) -> dict[str, Any]:
        undeferred = bool(place.final) or not step["if"]
        return {"is_final": step["final"] or place.final, "undeferred": undeferred}

    def enter(self, step: Step, place: Place) -> Place:
        shared = replace(place, whole_team=False, divided=True, sequential=False)
        return replace(shared, final=step["is_final"], untied=step["untied"], lock_is_foreign=True)

    def create(self, visit: Visit, code: Callable[[Task], Activity]) -> Activity:
        machine, step, parent = visit.machine, visit.step, visit.task
        task = Task(machine.new_id(), parent.team, parent.thread, parent=parent, group=parent.group)
        task.step, task.code, task.fulfilled = step, code(task), not step["detach"]
        task.deferred = not step["undeferred"] and machine.chance()
        machine.adopt(parent, task)
        properties = {"undeferred": "undeferred", "untied": "untied", "is_final": "final"}
        flags = ["explicit", *(flag for fact, flag in properties.items() if step[fact])]
        yield from self.announce(visit, task, flags + ["mergeable"] * step["mergeable"])
        visit.block.tasks[step] = task
        if task.deferred:
            parent.team.pending.append(task)
        else:
            yield from machine.work_until(parent, task.is_ready)
            yield from machine.run_task(parent, task)


class ExplicitTask(Generating):
    kind = "task"
    options = {
        **_PROPERTIES,
        "detach": choice("self", "parent"),
        "depend": _DEPEND,
        "all_memory": choice("out", "inout"),
        "in_reduction": OFF,
        "steps": STEPS,
    }
    derived = ["serial_task", "outliving_task"]
    feature_options = ("detach", "all_memory", "untied", "mergeable", "final", *derived)

    def place_facts(self, step: Step, place: Place) -> dict[str, Any]:
        """An outliving task may start after its creator's variables are gone or have changed."""
        facts, outer = super().place_facts(step, place), step.outer
        later = list(written_steps(outer.written))[step.position[-1] + 1 :]
        awaited = facts["undeferred"] or any(kind in ("taskwait", "barrier") for kind, _ in later)
        outlives = not awaited and outer.kind in ("parallel", "task", "loop", "taskloop")
        return {**facts, "serial_task": not step.team.parent, "outliving_task": outlives}

    def enter(self, step: Step, place: Place) -> Place:
        return replace(super().enter(step, place), lock=place.lock if step["undeferred"] else None)

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        if step["detach"] and step["mergeable"]:
            yield "takes detach or mergeable, not both"
        if step["in_reduction"] and not (
            step.outer.kind == "taskgroup" and step.outer["reduction"]
        ):
            yield "takes in_reduction only directly in a taskgroup with reduction"
        yield from super().objections(step, place)

    def code(self, step: Step, w: Writer) -> Lines:
        s, event, total = w.syntax, f"event{step.number}", f"sum{step.outer.number}"
        fulfil = s.call("omp_fulfill_event", event)
        first = [*self.antecedents_done(step, w), *[s.add(total, 1)] * step["in_reduction"]]
        last = [s.assign(self.done_flag(step, w), 1)] if step["depends"] and w.checks else []
        body = w.body(step, first=first, last=last + [fulfil] * (step["detach"] == "self"))
        clauses = (
            *self.clauses(step, w),
            step["detach"] and f"detach({event})",
            step["in_reduction"] and f"in_reduction(+: {total})",
        )
        yield from w.due(step, 1)
        yield from s.variable("event", event) if step["detach"] else ()
        yield from (line for inner in step.steps for line in inner.definition.captures(inner, w))
        yield from s.construct("task", clauses, body)
        yield from [fulfil] * (step["detach"] == "parent")

    def run(self, visit: Visit) -> Activity:
        def code(task: Task) -> Activity:
            last = visit.machine.fulfill(task) if visit.step["detach"] == "self" else None
            return visit.until_cancelled(visit.body(task=task, last=last))

        yield from self.create(visit, code)
        if visit.step["detach"] == "parent":
            yield from visit.machine.fulfill(visit.block.tasks[visit.step])


class Taskloop(Generating, AnyLoop):
    kind = "taskloop"
    options = {
        "iterations": ITERATIONS,
        "grainsize": SIZE,
        "num_tasks": number(1, 64),
        "stride": STRIDE,
        "down": OFF,
        "index": INDEX,
        "nogroup": OFF,
        "reduction": OFF,
        **_PROPERTIES,
        "steps": STEPS,
    }
    chunk_kind = "ompt_dispatch_taskloop_chunk"

    def enter(self, step: Step, place: Place) -> Place:
        return replace(super().enter(step, place), taskgroup=None, lock=None)

    def chunk_limit(self, step: Step, place: Place) -> tuple[int, int]:
        return step["count"] // (step["grainsize"] or step["count"] or 1), MAX_TASKLOOP_TASKS

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        if step["grainsize"] and step["num_tasks"]:
            yield "takes grainsize or num_tasks, not both"
        if step["reduction"] and (step["nogroup"] or not step["marked"] or place.untied):
            yield "takes a reduction only in a short loop without nogroup, outside untied tasks"
        yield from super().objections(step, place)

    def code(self, step: Step, w: Writer) -> Lines:
        s, n = w.syntax, step.number
        sizes = (
            f"{key}({s.literal(step[key])})" for key in ("grainsize", "num_tasks") if step[key]
        )
        clauses = [*sizes, *self.clauses(step, w), w.reduction(step)]
        if step["marked"]:
            yield from s.variable("long", f"sum{n}", 0) if step["reduction"] else ()
            yield from self.loop_code(step, w, "taskloop", clauses, (), "")
            if step["reduction"]:
                yield from w.check(step, "the reduction", step["count"], f"sum{n}")
            return
        index, stride = self.index_type(step), step["increment"]
        loop = s.loop(index, f"i{n}", step["count"], stride, s.scope(()), declares=False)
        yield from s.variable(index, f"i{n}", 0)
        yield from s.construct("taskloop", [*clauses, f"lastprivate(i{n})"], loop)
        if not step["may_skip"]:
            yield from w.check(step, "the final index", step["count"], self.logical(step, s))

    def run(self, visit: Visit) -> Activity:
        step, total = visit.step, visit.step["count"]
        parts = max(total // step["grainsize"], 1) if step["grainsize"] else step["num_tasks"] or 2
        parts = min(parts, total)
        singly = step["marked"] and visit.machine.chance(usual=False)

        def code(part: int, task: Task) -> Activity:
            start, end = part * total // parts, (part + 1) * total // parts
            return self.iterate(visit, task, [(start, end - start)], singly)

        def creation() -> Activity:
            for part in range(parts):
                yield from self.create(visit, partial(code, part))

        region = work(visit, "ompt_work_taskloop", total, creation())
        return region if step["nogroup"] else _group(visit, region)


def _group(visit: Visit, block: Activity) -> Activity:
    task = visit.task
    group = task.group = Group(task.group)
    yield visit.event("sync_region", BEGIN, kind=_TASKGROUP)
    yield from block
    yield from visit.machine.wait(task, _TASKGROUP, lambda: not group.unfinished)
    task.group = group.outer
    yield from visit.reduce(task, certain=True)
    yield visit.event("sync_region", END, kind=_TASKGROUP)


class Taskgroup(Construct):
    kind = "taskgroup"
    options = {"reduction": OFF, "steps": STEPS}

    def is_cancelled(self, written: Options) -> bool:
        for kind, inner in written_steps(written):
            if kind == "task" and any(held == "cancel" for held, _ in written_steps(inner)):
                return True
            if kind not in ("parallel", "taskgroup", "taskloop") and self.is_cancelled(inner):
                return True
        return False

    def features(self, facts: Options) -> set[str]:
        wanted = {"in_untied": "taskgroup_in_untied_task", "reduction": "task_reduction"}
        return {self.kind, *(name for fact, name in wanted.items() if facts.get(fact))}

    def enter(self, step: Step, place: Place) -> Place:
        # A cancelled team leaves at its barriers; it must not leave a taskgroup open.
        return replace(place, taskgroup=step, whole_team=place.whole_team and not place.cancelled)

    def code(self, step: Step, w: Writer) -> Lines:
        total, reduces = f"sum{step.number}", step["reduction"]
        clauses = [reduces and f"task_reduction(+: {total})"]
        yield from w.syntax.variable("long", total, 0) if reduces else ()
        yield from w.syntax.construct("taskgroup", clauses, w.body(step))
        if reduces:
            parts = sum(bool(inner["in_reduction"]) for inner in step.steps)
            yield from w.check(step, "the reduction", parts, total)

    def run(self, visit: Visit) -> Activity:
        return _group(visit, visit.body())


class Taskwait(Dependent):
    kind = "taskwait"
    options = {"depend": _DEPEND}

    def objections(self, step: Step, place: Place) -> Iterator[str]:
        if "mutexinoutset" in step.dependences.values():
            yield "cannot have a mutexinoutset dependence"
        yield from super().objections(step, place)

    def code(self, step: Step, w: Writer) -> Lines:
        wait = w.syntax.directive("taskwait", *self.clauses(step, w))
        return [wait, *self.antecedents_done(step, w)]

    def run(self, visit: Visit) -> Activity:
        machine, task, kind = visit.machine, visit.task, "ompt_sync_region_taskwait"
        if visit.step["depends"]:
            waiter = Task(machine.new_id(), task.team, task.thread)
            yield from self.announce(visit, waiter, ["taskwait", "undeferred"])
            yield from machine.work_until(task, waiter.is_ready)
            yield machine.schedule(waiter, "ompt_taskwait_complete", None)
        else:
            yield visit.event("sync_region", BEGIN, kind=kind)
            yield from machine.wait(task, kind, lambda: not task.children)
            yield visit.event("sync_region", END, kind=kind)


class Taskyield(Construct):
    kind = "taskyield"

    def code(self, step: Step, w: Writer) -> Lines:
        return [w.syntax.directive("taskyield")]

    def run(self, visit: Visit) -> Activity:
        machine, task = visit.machine, visit.task
        ready = [t for t in task.team.pending if t.is_ready() and t.descends_from(task)]
        if task.deferred and task.step and task.step["untied"] and machine.chance(usual=False):
            yield None
        elif ready and machine.chance():
            task.team.pending.remove(ready[0])
            yield from machine.run_task(task, ready[0], "ompt_task_yield")
